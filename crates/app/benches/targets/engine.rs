use crate::process::Cache;
use std::hint::black_box;
use std::time::Instant;
use twistlab_puzzle::{Cubies, Dice, Metric, Move, Puzzle};

fn seconds_each(times: usize, mut work: impl FnMut(usize)) -> f64 {
    let started = Instant::now();
    (0..times).for_each(&mut work);
    started.elapsed().as_secs_f64() / times as f64
}

pub fn run() {
    let ran = Cache::new().run(&["apply", "-p", "4096x4096", "R 7U 100Fw", "--format", "facelets"], "");
    println!(
        "N = 4096: `apply` takes {:.2} s and {:.2} bytes a sticker",
        ran.seconds,
        ran.megabytes * 1e6 / (6.0 * 4096.0 * 4096.0)
    );

    let (turns, mut dice) = (Metric::Htm.moves(&Puzzle::cube(3).unwrap()), Dice::new(1, 0));
    let steps: Vec<Cubies> = (0..1000).map(|_| Cubies::of_move(turns[dice.below(turns.len())])).collect();
    let mut cubies = Cubies::SOLVED;
    let as_list = seconds_each(300_000, |_| cubies = cubies.then_all(black_box(&steps))) / steps.len() as f64;
    let singly = seconds_each(100_000, |_| black_box(&steps).iter().for_each(|step| cubies = cubies.then(step)))
        / steps.len() as f64;
    black_box(cubies);
    println!(
        "composing 3x3x3 moves: {:.0} million a second as a list, {:.0} million one by one",
        1e-6 / as_list,
        1e-6 / singly
    );

    for size in [64, 256, 1024, 4096] {
        let mut state = Puzzle::cube(size).unwrap().solved();
        let mut time = |layer: &dyn Fn(usize) -> usize| {
            seconds_each(3000, |index| state.turn(Move::new(index % 3, layer(index), layer(index), 1)))
        };
        let (outer, inner) = (time(&|_| 0), time(&|index| 1 + index * 7 % (size - 2)));
        let per_layer = |seconds: f64| seconds * 1e9 / size as f64;
        println!(
            "N = {size}: an outer layer takes {:.1} N ns, an inner one {:.1} N ns",
            per_layer(outer),
            per_layer(inner)
        );
    }
}
