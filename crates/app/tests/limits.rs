//! Past each limit of `docs/limits.md`, input is refused within 1 GiB of memory. `--nocapture` shows how soon.
#![cfg(target_os = "linux")]

mod common;
use common::*;
use std::path::Path;
use std::time::Instant;

/// Runs a line of shell, with `input` to read.
fn assert_refused(line: &str, input: &str, message: &str) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("input"), input).unwrap();
    let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let (script, started) = (format!("ulimit -v 1048576; {line}"), Instant::now());
    let ran = fed(clean("sh").args(["-c", &script]).env("PATH", path).current_dir(&folder), b"");
    println!("{:.2} s: {line}: {message}", started.elapsed().as_secs_f64());
    assert!(ran.status == 2 && ran.err.contains(message), "{line}: {ran:?}");
}

#[test]
fn arguments() {
    for (arguments, message) in [
        ("apply R -p 4097x4097", "1 to 4096"),
        ("apply R2 -p 129x2x3", "1 to 128"),
        ("apply U -p pyraminx:129", "2 to 128"),
        ("show -p 129x129 -o a.svg", "98304 stickers"),
        ("explain R -p 129x129", "98304 stickers"),
        ("solve U -p pyraminx:90", "at most 32000"),
        ("solve U -p pyraminx:17 --optimal", "at most 1024"),
        ("scramble -p pyraminx:17", "at most 1024"),
        ("info -p pyraminx:17 --depth 1", "at most 1024"),
        ("solve R -p 4096x4096 --optimal", "at most 1024"),
        ("solve R -p 14x14 --all", "at most 1024"),
        ("solve R -p 14x14 --moves R", "at most 1024"),
        ("solve -p 14x14 --effect '(UFR) => (UFR)'", "at most 1024"),
        ("solve R -p 14x14 --to $(printf %1176s | tr ' ' '?')", "at most 1024"),
        ("scramble -p 14x14 --distance 2", "at most 1024"),
        ("info -p 14x14 --depth 1", "at most 1024"),
        ("info -p 257x257", "up to 256 layers"),
        ("apply $(printf %101s | tr ' ' '(')", "at most 100 deep"),
        ("apply '(R)18446744073709551616'", "a power is at most"),
        ("apply '(R)10000001' --steps", "at most 10000000"),
        ("solve R --moves '(R)10000001'", "more than 10000000"),
        ("show '(R)500' --steps -o a.svg", "500 pictures"),
        ("show '(R)5' -p 128x128 --steps -o a.svg", "500000 stickers"),
        ("info --depth 256", "at most 255"),
        ("info --depth 30", "more memory"),
        ("scramble -p skewb --distance 256", "at most 255"),
        ("solve R --memory 127MiB", "tables need 128 MiB"),
        ("tables build --memory 2GiB", "this machine has 1024 MiB"),
        ("solve R --threads 1025", "1 to 1024"),
    ] {
        assert_refused(&format!("twistlab {arguments}"), "", message);
    }
}

#[test]
fn a_puzzle_that_is_too_big_to_count_is_still_described() {
    let info = common::json(&["info", "-p", "pyraminx:17"]);
    assert_eq!((&info["stickers"], &info["positions"]), (&1156.into(), &serde_json::Value::Null));
}

#[test]
fn endless_input() {
    for (line, message) in [
        ("yes R | twistlab apply -", "more than 67108864 bytes"),
        ("yes W | twistlab apply R --from -", "more than 536870912 bytes"),
        ("twistlab solve --batch - < /dev/zero", "more than 536870912 bytes"),
        ("yes '#' | twistlab info -p /dev/stdin", "more than 33554432 bytes"),
    ] {
        assert_refused(line, "", message);
    }
}

#[test]
fn moves_that_are_all_written() {
    for word in ["R ", "R"] {
        assert_refused("twistlab apply - --steps < input", &word.repeat(32 << 20), "at most 10000000");
    }
}

#[test]
fn groups_of_moves() {
    for group in ["(R)2".into(), "R0^2".into(), format!("[{}R]", "R:".repeat(90))] {
        assert_refused("twistlab apply - < input", &group.repeat((60 << 20) / group.len()), "at most 2000000 powers");
    }
}

#[test]
fn states() {
    let row = format!("[{}],", "'W',".repeat(4097));
    for (state, message) in [
        ("U:\n".repeat(20_000_000), "at most 20 faces"),
        (format!("{{{}}}", "U:[],".repeat(20_000_000)), "at most 20 faces"),
        (format!("{{U:[{}]}}", "[],".repeat(40_000_000)), "at most 4096 layers"),
        (format!("U:{}", "W/".repeat(40_000_000)), "at most 4096 layers"),
        (format!("{{U:[{}", row.repeat(100)), "at most 4096 layers"),
    ] {
        assert_refused("twistlab apply R --from input", &state, message);
    }
}

#[test]
fn definitions() {
    let each = |count: usize, item: &dyn Fn(usize) -> String| (1..=count).map(item).collect::<String>();
    let name =
        |number: usize| String::from_iter([number / 26, number % 26].map(|letter| char::from(b'a' + letter as u8)));
    let cube = |cuts: String, moves: String| format!("solid cube\ncuts {cuts} turn 90\nmoves U\n{moves}");
    let kpuzzle = |orbits, turns: u8| {
        let orbit = |number| format!("{{orbitName:'A{number}',numPieces:255,numOrientations:{turns}}},");
        format!("{{orbits:[{}],defaultPattern:{{}},moves:{{R:{{}}}}}}", each(orbits, &orbit))
    };
    for (definition, message) in [
        (each(21, &|face| format!("face {} (1,{face},0)\n", name(face))), "at most 20 faces"),
        (cube(each(65, &|axis| format!("(1,{axis},0) ")), "".into()), "at most 64 axes"),
        (cube(format!("U at {}", each(513, &|cut| format!("{cut}/600 "))), "".into()), "at most 512 cuts"),
        (
            cube(format!("U R F at {}", each(128, &|cut| format!("{}/129 ", 2 * cut as i64 - 129))), "".into()),
            "98304 stickers",
        ),
        (cube("U at 0".into(), each(250, &|number| format!("move {} U\n", name(number)))), "at most 250 moves"),
        ("solid cube\ncuts U at 0 turn 2".into(), "from 2 to 120"),
        (kpuzzle(1, 63), "1 to 16000"),
        (kpuzzle(70_000, 1), "1 to 250 orbits"),
    ] {
        assert_refused("twistlab info -p input", &definition, message);
    }
}
