use super::*;
use crate::Control;
use std::cell::Cell;
use std::sync::mpsc::channel;
use std::time::Instant;

const NAME: &str = "test.v1";

fn context<'a>(tables: &'a Tables, control: &'a Control) -> Context<'a> {
    Context { tables, control, threads: 1, memory: 1 << 30, deadline: None }
}

fn late(context: Context<'_>) -> Context<'_> {
    Context { deadline: Some(Instant::now()), ..context }
}

fn cancelled() -> Control {
    let control = Control::default();
    control.cancel();
    control
}

fn contents() -> Result<Buffer> {
    Buffer::from_slice(&(0..1 << 20).collect::<Vec<u64>>())
}

fn never_built() -> Result<Buffer> {
    panic!("there is no call to build this table")
}

fn is_stopped<T>(result: Result<T>) -> bool {
    matches!(result, Err(Error::Stopped))
}

fn in_a_new_folder() -> (tempfile::TempDir, Tables) {
    let folder = tempfile::tempdir().unwrap();
    let tables = Tables::new(Some(folder.path().into()), 1);
    (folder, tables)
}

#[test]
fn loading_stops_part_of_the_way() {
    let ((_folder, tables), control) = (in_a_new_folder(), Control::default());
    let built = context(&tables, &control).table(NAME, contents).unwrap();
    let path = tables.path(NAME, "table").unwrap();
    for is_copied in [false, true] {
        let asked = Cell::new(0);
        let stopped = file::read(&path, NAME, |_| is_copied, || asked.replace(asked.get() + 1) < 2);
        assert_eq!(stopped.err().map(|error| error.kind()), Some(ErrorKind::Interrupted));
        assert!(*file::read(&path, NAME, |_| is_copied, || true).unwrap() == *built);
    }
    assert!(is_stopped(context(&tables, &cancelled()).table(NAME, never_built)));
}

#[test]
fn a_stopped_write_leaves_no_table_and_does_not_harm_the_next() {
    let (_folder, tables) = in_a_new_folder();
    let [partial, path] = ["partial", "table"].map(|kind| tables.path(NAME, kind).unwrap());
    let asked = Cell::new(0);
    assert!(file::write(&partial, &path, NAME, &contents().unwrap(), || asked.replace(asked.get() + 1) < 2).is_err());
    assert!(partial.exists() && !path.exists());
    file::write(&partial, &path, NAME, b"shorter", || true).unwrap();
    assert_eq!(&*file::read(&path, NAME, |_| false, || true).unwrap(), b"shorter");
}

#[test]
fn waiting_for_another_process_stops() {
    let ((_folder, tables), control) = (in_a_new_folder(), Control::default());
    let lock = tables.open_lock(NAME).unwrap();
    lock.lock().unwrap();
    assert!(is_stopped(late(context(&tables, &control)).table(NAME, never_built)));
    assert!(is_stopped(context(&tables, &cancelled()).table(NAME, never_built)));
}

#[test]
fn waiting_for_another_thread_stops_and_a_failed_maker_is_replaced() {
    let (tables, control) = (Tables::new(None, 1), Control::default());
    let context = context(&tables, &control);
    let ((started, has_started), (end, has_ended)) = (channel(), channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            context.shared::<u8>("key", || {
                started.send(()).unwrap();
                has_ended.recv().unwrap_err();
                Err(Error::Stopped)
            })
        });
        has_started.recv().unwrap();
        assert!(is_stopped(late(context).shared_in_time("key", || Ok(1u8))));
        assert!(is_stopped(Context { control: &cancelled(), ..context }.shared("key", || Ok(2u8))));
        drop(end);
        assert_eq!(*late(context).shared("key", || Ok(3u8)).unwrap(), 3);
    });
}

#[test]
fn one_build_does_not_wait_for_another() {
    let (tables, control) = (Tables::new(None, 1), Control::default());
    let context = context(&tables, &control);
    let ((started, has_started), (end, has_ended)) = (channel(), channel());
    std::thread::scope(|scope| {
        let slow = scope.spawn(|| {
            context.table("slow.v1", move || {
                started.send(()).unwrap();
                has_ended.recv_timeout(Duration::from_secs(60)).map_or(Err(Error::Stopped), |()| contents())
            })
        });
        has_started.recv().unwrap();
        context.table(NAME, contents).unwrap();
        end.send(()).unwrap();
        slow.join().unwrap().unwrap();
    });
}

#[test]
fn a_table_with_the_wrong_counts_is_neither_used_nor_cached() {
    let ((_folder, tables), control) = (in_a_new_folder(), Control::default());
    let context = context(&tables, &control);
    let build = || counts::check(&[0x10, 0x12], 4, &[1, 3], &context).and_then(|()| contents());
    let message = context.table(NAME, build).err().unwrap().to_string();
    assert!(message.ends_with("the table test.v1 came out wrong: its counts are [1, 2, 1], not [1, 3]"), "{message}");
    assert!(!context.has_table(NAME));
}

#[test]
#[cfg(target_os = "linux")]
fn a_table_that_is_copied_keeps_no_hold_on_its_file() {
    let ((folder, mut tables), control) = (in_a_new_folder(), Control::default());
    context(&tables, &control).table(NAME, contents).unwrap();
    for may_map in [true, false] {
        tables.may_map = may_map;
        let _table = context(&tables, &control).table(NAME, never_built).unwrap();
        let mappings = fs::read_to_string("/proc/self/maps").unwrap();
        assert_eq!(mappings.contains(folder.path().to_str().unwrap()), may_map);
    }
}

/// A name promises the contents, so the checksums are those in the first files that had these names.
#[test]
#[cfg(target_endian = "little")]
fn tables_of_earlier_releases_stay_usable() {
    crate::context::for_tests(|context| {
        crate::solvers::big_cube::build_tables(4, false, context).unwrap();
        let small = Context { memory: 128 << 20, ..*context };
        crate::solvers::cube3::optimal::build_tables(twistlab_puzzle::Metric::Htm, &small).unwrap();
        for (name, checksum) in [
            ("3x3x3-phase1.v1", 0xb207_7c30_4e97_220f),
            ("3x3x3-phase2.v1", 0x85f7_0767_b18c_db9e),
            ("3x3x3-htm-small.v2", 0xf51a_c887_8d0e_11e8),
            ("3x3x3-htm-within-8.v1", 0x9d6f_d02b_5aff_7c55),
            ("big-cube-four-1-0.v2", 0xffb4_6b0e_fb0a_85a3),
        ] {
            let bytes = fs::read(context.tables.path(name, "table").unwrap()).unwrap();
            let (table, trailer) = bytes.split_at(bytes.len() - 32);
            let words =
                [0x7477_6973_746c_6231, xxhash_rust::xxh3::xxh3_64(name.as_bytes()), table.len() as u64, checksum];
            assert_eq!(trailer, words.map(u64::to_le_bytes).concat(), "{name}");
        }
    });
}
