use crate::Options;
use crate::process::{Cache, lengths, measure, median, peer};
use std::io::{BufRead, BufReader, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

const CUBES: usize = 2000;

pub fn run(options: &Options) {
    let cache = Cache::new();
    let random = |count: usize| {
        cache.run(&["scramble", "--seed", "1", "--count", &count.to_string(), "--format", "facelets"], "").text
    };
    let cubes = random(CUBES);
    let mut each = cubes.lines();
    let mut solve_next = || cache.run(&["solve", "--from", each.next().unwrap()], "");
    let (first, later) = (solve_next(), median(101, solve_next));
    println!(
        "the first solve: {:.2} s; a later one: {:.1} ms and {:.0} MB",
        first.seconds,
        later.seconds * 1e3,
        later.megabytes
    );

    let batch = |cubes: &str, threads| {
        median(5, || cache.run(&["solve", "--batch", "-", "--max-length", "20", "--json", "--threads", threads], cubes))
    };
    let ours = batch(&cubes, "1");
    assert!(lengths(&ours).len() == CUBES && lengths(&ours).iter().all(|&length| length <= 20));
    println!(
        "{CUBES} cubes in 20 moves, one thread: {:.3} ms a cube, start included",
        ours.seconds * 1e3 / CUBES as f64
    );
    let many = random(10 * CUBES);
    let (few, lots) =
        (ours.seconds / batch(&cubes, "2").seconds, batch(&many, "1").seconds / batch(&many, "2").seconds);
    println!("two threads: {few:.2} times one; on {} cubes, {lots:.2} times", 10 * CUBES);

    let compare = |name: &str, seconds: f64| {
        println!(
            "{name}: {:.3} ms a cube, start not included; twistlab is {:.2} times as fast",
            seconds * 1e3 / CUBES as f64,
            seconds / ours.seconds
        );
    };
    if let Some(classes) = &options.min2phase {
        let timer = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/targets/Min2phaseTimer.java");
        compare(
            "min2phase",
            measure(Command::new("java").arg("-cp").arg(classes).arg(timer), &cubes).text.trim().parse().unwrap(),
        );
    }
    if let Some(program) = &options.rob_twophase {
        compare("rob-twophase", rob_twophase(program, &cubes));
    }
}

/// The sum of the times that it reports. It does not end with its input, so it is stopped after the last answer.
fn rob_twophase(program: &Path, cubes: &str) -> f64 {
    let mut commands = tempfile::tempfile().unwrap();
    cubes.lines().try_for_each(|cube| writeln!(commands, "solve {cube}")).and_then(|()| commands.rewind()).unwrap();
    let mut child = peer(program)
        .args(["-l", "20", "-m", "2000", "-t", "1"])
        .stdin(commands)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let times: Vec<f64> = lines.filter_map(|line| line.strip_suffix("ms")?.parse().ok()).take(CUBES).collect();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(times.len() == CUBES && times.iter().all(|&milliseconds| milliseconds < 2000.0), "it ran out of time");
    times.iter().sum::<f64>() / 1e3
}
