//! A table on disk: its bytes, then a trailer with their checksum. With nothing before them, the bytes are aligned.

use super::memory::{Buffer, Table};
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// The number is read in the machine's own byte order, as the tables are, so a foreign file fails the check.
const MAGIC: u64 = u64::from_be_bytes(*b"twistlb1");
/// Small enough to be summed while it is still in the cache.
const CHUNK: usize = 256 << 10;

type Trailer = [u64; 4];

fn trailer(name: &str, len: usize, checksum: u64) -> Trailer {
    [MAGIC, xxh3_64(name.as_bytes()), len as u64, checksum]
}

fn add_chunk(checksum: u64, chunk: &[u8]) -> u64 {
    xxh3_64_with_seed(&xxh3_64(chunk).to_le_bytes(), checksum)
}

/// Fails with `InvalidData` if the table is damaged. `is_copied` says, from its size, whether to read or to map it.
pub fn read(path: &Path, name: &str, is_copied: impl Fn(u64) -> bool) -> io::Result<Table> {
    let mut file = File::open(path)?;
    let len = file.metadata()?.len().checked_sub(size_of::<Trailer>() as u64).ok_or(io::ErrorKind::InvalidData)?;
    let mut stored = Trailer::default();
    file.seek(SeekFrom::Start(len))?;
    file.read_exact(bytemuck::bytes_of_mut(&mut stored))?;
    if stored[..3] != trailer(name, len as usize, 0)[..3] {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let (table, checksum) = if is_copied(len) {
        let (mut buffer, mut checksum) = (Buffer::zeroed(len as usize), 0);
        file.rewind()?;
        for chunk in buffer.chunks_mut(CHUNK) {
            file.read_exact(chunk)?;
            checksum = add_chunk(checksum, chunk);
        }
        (buffer.into(), checksum)
    } else {
        let table = Table::map(&file, len as usize)?;
        let checksum = table.chunks(CHUNK).fold(0, add_chunk);
        (table, checksum)
    };
    if checksum == stored[3] { Ok(table) } else { Err(io::ErrorKind::InvalidData.into()) }
}

/// There is no sync: after a power cut the checksum fails, and the table is built again.
pub fn write(partial: &Path, path: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
    let written = File::create(partial).and_then(|mut file| {
        file.write_all(bytes)?;
        file.write_all(bytemuck::bytes_of(&trailer(name, bytes.len(), bytes.chunks(CHUNK).fold(0, add_chunk))))?;
        fs::rename(partial, path)
    });
    if written.is_err() {
        let _ = fs::remove_file(partial);
    }
    written
}
