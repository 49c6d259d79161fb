//! How the length of an answer falls with time, and how it grows with the size of the cube.

use crate::Options;
use crate::process::{Cache, lengths};

/// A puzzle, a metric, the number of states, and the seconds for each. 0 stands for no time limit.
const BY_TIME: [(&str, &str, usize, &[f64]); 11] = [
    ("4x4x4", "qstm", 6, &[0.0, 1.0, 10.0]),
    ("5x5x5", "qstm", 4, &[0.0, 1.0, 10.0]),
    ("7x7x7", "qstm", 3, &[0.0, 1.0, 10.0]),
    ("10x10x10", "qstm", 3, &[0.0, 1.0, 10.0]),
    ("19x19x19", "qstm", 1, &[0.0, 1.0, 10.0, 60.0]),
    ("33x33x33", "qstm", 1, &[0.0, 1.0, 10.0, 60.0]),
    ("4x4x4", "htm", 6, &[0.0, 1.0, 10.0]),
    ("5x5x5", "htm", 4, &[0.0, 1.0, 10.0]),
    ("7x7x7", "htm", 6, &[0.0, 1.0, 10.0]),
    ("21x21x21", "htm", 1, &[0.0, 1.0, 10.0]),
    ("megaminx", "htm", 6, &[0.0, 1.0, 10.0]),
];
const SIZES: [usize; 19] = [4, 5, 6, 7, 10, 12, 14, 19, 20, 21, 26, 33, 40, 41, 48, 56, 64, 80, 100];

pub fn by_time(options: &Options) {
    let cache = Cache::kept_in(options.cache.as_deref());
    for (puzzle, metric, count, times) in BY_TIME {
        for &seconds in times {
            measure(&cache, puzzle, metric, count, seconds);
        }
    }
}

pub fn by_size(options: &Options) {
    let cache = Cache::kept_in(options.cache.as_deref());
    for metric in ["htm", "qtm", "stm", "qstm"] {
        for size in SIZES {
            measure(&cache, &format!("{size}x{size}x{size}"), metric, if size < 10 { 4 } else { 1 }, 0.0);
        }
    }
}

/// Prints a line of tab-separated values: the puzzle, the metric, the limit, the mean and the greatest length, and the
/// seconds that a state took.
fn measure(cache: &Cache, puzzle: &str, metric: &str, count: usize, seconds: f64) {
    cache.run(&["tables", "build", "-p", puzzle], "");
    let states =
        cache.run(&["scramble", "-p", puzzle, "--seed", "1", "--count", &count.to_string(), "--format", "json"], "");
    let limit = seconds.to_string();
    let mut arguments = vec!["solve", "-p", puzzle, "--batch", "-", "--json", "--threads", "1", "--metric", metric];
    if seconds > 0.0 {
        arguments.extend(["--time", &limit]);
    }
    let ran = cache.run(&arguments, &states.text);
    let lengths = lengths(&ran);
    let mean = lengths.iter().sum::<u64>() as f64 / count as f64;
    println!(
        "{puzzle}\t{metric}\t{seconds}\t{mean:.1}\t{}\t{:.2}",
        lengths.iter().max().unwrap(),
        ran.seconds / count as f64
    );
}
