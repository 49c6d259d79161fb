use crate::Options;
use crate::process::{Cache, Ran, lengths, measure, median, number_after, peer};
use std::io::{BufRead, BufReader, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

const CUBES: usize = 2000;
/// A solution of 19 moves takes about forty times as long to find.
const CUBES_IN_19: usize = 500;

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

    let within = |longest: u64, cubes: &str, threads| {
        let arguments = ["solve", "--batch", "-", "--json", "--max-length", &longest.to_string(), "--threads", threads];
        let ran = cache.run(&arguments, cubes);
        assert!(lengths(&ran).len() == cubes.lines().count() && lengths(&ran).iter().all(|&length| length <= longest));
        ran
    };
    let batch = |cubes: &str, threads| median(5, || within(20, cubes, threads));
    let ours = batch(&cubes, "1");
    println!(
        "{CUBES} cubes in 20 moves, one thread: {:.3} ms a cube, start included",
        ours.seconds * 1e3 / CUBES as f64
    );
    let many = random(10 * CUBES);
    let (few, lots) =
        (ours.seconds / batch(&cubes, "2").seconds, batch(&many, "1").seconds / batch(&many, "2").seconds);
    println!("two threads: {few:.2} times one; on {} cubes, {lots:.2} times", 10 * CUBES);

    let compare = |name: &str, seconds: f64, ours: &Ran| {
        let (each, times) = (seconds * 1e3 / lengths(ours).len() as f64, seconds / ours.seconds);
        println!("{name}: {each:.3} ms a cube, start not included; twistlab is {times:.2} times as fast");
    };
    if let Some(classes) = &options.min2phase {
        let timer = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/targets/Min2phaseTimer.java");
        compare(
            "min2phase",
            measure(Command::new("java").arg("-cp").arg(classes).arg(timer), &cubes).text.trim().parse().unwrap(),
            &ours,
        );
    }
    if let Some(program) = &options.rob_twophase {
        compare("rob-twophase", rob_twophase(program, 20, &cubes), &ours);
    }

    let cubes = random(CUBES_IN_19);
    let ours = within(19, &cubes, "1");
    println!("{CUBES_IN_19} cubes in 19 moves, one thread: {:.1} ms a cube", ours.seconds * 1e3 / CUBES_IN_19 as f64);
    if let Some(program) = &options.rob_twophase {
        compare("rob-twophase", rob_twophase(program, 19, &cubes), &ours);
    }

    let build = Cache::new().run(&["tables", "build", "--threads", "1"], "");
    println!("building the tables on one thread: {:.1} s", build.seconds);
    if let Some(program) = &options.rob_twophase {
        // In an empty folder it builds its table first.
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let mut child =
            peer(program).current_dir(&folder).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let done = printed(&mut child).find(|line| line.starts_with("Done. ")).unwrap();
        child.kill().and_then(|()| child.wait()).unwrap();
        println!("rob-twophase builds its table in {:.1} s", number_after("Done. ", &done));
    }
}

fn printed(child: &mut Child) -> impl Iterator<Item = String> {
    BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap)
}

/// The sum of the times that it reports. It does not end with its input, so it is stopped after the last answer.
fn rob_twophase(program: &Path, longest: usize, cubes: &str) -> f64 {
    const MILLISECONDS: f64 = 60_000.0;
    let mut commands = tempfile::tempfile().unwrap();
    cubes.lines().try_for_each(|cube| writeln!(commands, "solve {cube}")).and_then(|()| commands.rewind()).unwrap();
    let mut child = peer(program)
        .args(["-l", &longest.to_string(), "-m", &MILLISECONDS.to_string(), "-t", "1"])
        .stdin(commands)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let count = cubes.lines().count();
    let times: Vec<f64> =
        printed(&mut child).filter_map(|line| line.strip_suffix("ms")?.parse().ok()).take(count).collect();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(
        times.len() == count && times.iter().all(|&milliseconds| milliseconds < MILLISECONDS),
        "it ran out of time"
    );
    times.iter().sum::<f64>() / 1e3
}
