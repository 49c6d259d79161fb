//! The memory that tables lie in. Unsafe because a mapped file could change under us; but our files are only ever
//! replaced by renaming, which leaves a mapping as it is.

use bytemuck::Pod;
use memmap2::{Mmap, MmapMut, MmapOptions};
use std::fs::File;
use std::io;
use std::ops::{Deref, DerefMut};

/// A table that is being filled, in huge pages where the system grants them.
pub struct Buffer(MmapMut);

/// A finished table.
pub struct Table(Mmap);

impl Buffer {
    pub fn zeroed(len: usize) -> Self {
        let out_of_memory =
            |_| std::alloc::handle_alloc_error(std::alloc::Layout::array::<u8>(len).expect("a sane size"));
        let memory = MmapMut::map_anon(len).unwrap_or_else(out_of_memory);
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Self(memory)
    }

    pub fn from_slice<T: Pod>(items: &[T]) -> Self {
        let mut buffer = Self::zeroed(size_of_val(items));
        buffer.view_mut().copy_from_slice(items);
        buffer
    }

    pub fn view<T: Pod>(&self) -> &[T] {
        bytemuck::cast_slice(self)
    }

    pub fn view_mut<T: Pod>(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(self)
    }

    /// The buffer as words that several threads can write.
    pub fn atomics(&mut self) -> &[std::sync::atomic::AtomicU64] {
        let words: &mut [u64] = self.view_mut();
        // The two types have one layout, a mapping is aligned for both, and the borrow is exclusive.
        unsafe { std::slice::from_raw_parts(words.as_mut_ptr().cast(), words.len()) }
    }
}

impl Table {
    pub(super) fn map(file: &File, len: usize) -> io::Result<Self> {
        unsafe { MmapOptions::new().len(len).populate().map(file) }.map(Self)
    }
}

impl From<Buffer> for Table {
    fn from(buffer: Buffer) -> Self {
        Self(buffer.0.make_read_only().expect("our own memory can be protected"))
    }
}

impl Deref for Buffer {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

impl Deref for Table {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}
