#![allow(dead_code)]

use std::sync::LazyLock;
use twistlab_arena::{Kind, Spec, Task, TaskSet};
use twistlab_puzzle::Puzzle;
use twistlab_solve::{Control, Settings, Solver};

pub static SOLVER: LazyLock<Solver> = LazyLock::new(|| {
    let mut settings = Settings::default();
    settings.cache = Some(concat!(env!("CARGO_TARGET_TMPDIR"), "/tables").into());
    settings.memory = Some(900 << 20);
    Solver::new(settings).unwrap()
});

pub const KINDS: [Kind; 3] = [Kind::Move, Kind::Sequence, Kind::Path];
pub const PUZZLES: [&str; 14] = [
    "2x2x2",
    "3x3x3",
    "4x4x4",
    "5x5x5",
    "15x15x15",
    "2x2x3",
    "mirror",
    "pyraminx",
    "pyraminx:4",
    "skewb",
    "megaminx",
    "hexprism",
    "dino",
    "dino:both:orient",
];

pub fn spec(puzzle: &str, kind: Kind, change: impl FnOnce(&mut Spec)) -> Spec {
    let mut spec = Spec::new(Puzzle::named(puzzle).unwrap(), kind);
    change(&mut spec);
    spec
}

pub fn first(set: &TaskSet, count: u64) -> Vec<Task> {
    (0..count).map(|index| set.task(index, &SOLVER, &Control::default()).unwrap()).collect()
}

pub fn tasks(puzzle: &str, kind: Kind, count: u64, change: impl FnOnce(&mut Spec)) -> Vec<Task> {
    first(&TaskSet::new(spec(puzzle, kind, change)).unwrap(), count)
}

pub fn tagged(answer: impl std::fmt::Display) -> String {
    format!("<answer>{answer}</answer>")
}

pub fn json(task: &Task) -> serde_json::Value {
    serde_json::from_str(&task.to_json()).unwrap()
}
