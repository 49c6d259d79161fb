//! Making and scoring tasks of the 3×3×3, on one thread.

use crate::process::{Cache, measure};
use serde_json::{Value, json};
use std::process::{Command, Stdio};
use std::time::Instant;
use wait4::Wait4;

const SCORED: usize = 50_000;

fn generate(cache: &Cache, settings: &str) -> Command {
    let mut command = cache.command(&["tasks", "generate", "--threads", "1"]);
    command.args(settings.split(' '));
    command
}

pub fn tasks() {
    let cache = Cache::new();
    // Builds the tables, which is no part of a rate.
    measure(&mut generate(&cache, "--kind path --distance 12 --count 2 --metric htm"), "");
    measure(&mut generate(&cache, "--kind path --distance 12 --count 2"), "");
    println!("| making tasks | count | a second | MB |\n|---|---|---|---|");
    let sets = [
        ("--kind move", 100_000),
        ("--kind move", 10_000_000),
        ("--kind path --distance 6", 20_000),
        ("--kind path --distance 10", 2000),
        ("--kind path --distance 12", 200),
        ("--kind path --distance 15 --metric htm", 20),
    ];
    for (settings, count) in sets {
        let (mut command, started) = (generate(&cache, &format!("{settings} --count {count}")), Instant::now());
        let usage = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap().wait4().unwrap();
        assert!(usage.status.success());
        let rate = f64::from(count) / started.elapsed().as_secs_f64();
        println!("| `{settings}` | {count} | {rate:.0} | {:.0} |", usage.rusage.maxrss as f64 / 1e6);
    }
}

pub fn scoring() {
    let cache = Cache::new();
    println!("| scoring replies, every other one right | a second |\n|---|---|");
    for settings in ["--kind move", "--kind path --distance 6"] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let set = measure(&mut generate(&cache, &format!("{settings} --count {SCORED}")), "").text;
        std::fs::write(&file, &set).unwrap();
        let mut other = Value::Null;
        let response = |(number, line): (usize, &str)| {
            let task: Value = serde_json::from_str(line).unwrap();
            if number % 2 == 0 {
                other = task["answer"].clone();
            }
            let answer = other.as_str().map_or_else(|| other.to_string().replace(',', ", "), String::from);
            let text = format!("{}<answer>{answer}</answer>", "I follow each sticker round the layer.\n".repeat(10));
            format!("{}\n", json!({ "id": task["id"], "response": text }))
        };
        let responses: String = set.lines().enumerate().map(response).collect();
        let ran = cache.run(&["tasks", "score", file.path().to_str().unwrap(), "-"], &responses);
        assert!(ran.err.starts_with(&format!("{} correct", SCORED / 2)), "{}", ran.err);
        println!("| `{settings}` | {:.0} |", SCORED as f64 / ran.seconds);
    }
}
