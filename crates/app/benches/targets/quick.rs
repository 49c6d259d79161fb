use crate::Options;
use crate::process::{Cache, lengths, measure, median, peer};
use std::process::Command;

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
        median(3, || cache.run(&["solve", "--batch", "-", "--max-length", "20", "--json", "--threads", threads], cubes))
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
        let commands: String = cubes.lines().map(|cube| format!("solve {cube}\n")).collect();
        // It often has its answer and still sleeps out its time limit, so the limit is short and only work is counted.
        let work =
            |commands: &str| measure(peer(program).args(["-l", "20", "-m", "30", "-t", "1"]), commands).user_seconds;
        let start = work("").min(work(""));
        compare("rob-twophase", work(&commands) - start);
    }
}
