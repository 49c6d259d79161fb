//! Readers that know nothing of twistlab, and answer from the prompt alone.

mod common;
use common::*;
use serde_json::Value;
use std::collections::BTreeMap;
use twistlab_arena::{Kind, Rules, Shown, Spec, TaskSet};
use twistlab_puzzle::{Notation, Puzzle};

/// Each sticker by its face, row and position.
type Stickers = BTreeMap<(String, usize, usize), String>;
type Faces = BTreeMap<String, Vec<Vec<String>>>;

fn line_after<'a>(prompt: &'a str, label: &str) -> &'a str {
    prompt.split_once(label).unwrap().1.lines().next().unwrap()
}

fn stickers(json: &str) -> Stickers {
    let mut stickers = Stickers::new();
    for (face, rows) in serde_json::from_str::<Faces>(json).unwrap() {
        for (row, colours) in rows.into_iter().enumerate() {
            stickers.extend(colours.into_iter().enumerate().map(|(at, colour)| ((face.clone(), row, at), colour)));
        }
    }
    stickers
}

/// Answers a sequence task, making each move with `turn`.
fn answer(prompt: &str, turn: impl Fn(&Stickers, &str) -> Stickers) -> String {
    let (mut state, mut states) = (stickers(line_after(prompt, "Start:\n")), Vec::new());
    for name in line_after(prompt, "one after another: ").split(' ') {
        state = turn(&state, name);
        let mut faces = Faces::new();
        for ((face, row, _), colour) in &state {
            let rows = faces.entry(face.clone()).or_default();
            rows.resize(row + 1, Vec::new());
            rows[*row].push(colour.clone());
        }
        states.push(faces);
    }
    tagged(serde_json::to_string_pretty(&states).unwrap())
}

type Vector = [i32; 3];

fn toward(face: &str) -> Vector {
    let index = "RLUDFB".find(face).unwrap();
    std::array::from_fn(|axis| if axis == index / 2 { [1, -1][index % 2] } else { 0 })
}

fn dot(a: Vector, b: Vector) -> i32 {
    (0..3).map(|i| a[i] * b[i]).sum()
}

fn cross(a: Vector, b: Vector) -> Vector {
    std::array::from_fn(|i| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3])
}

/// A cube in space, built from the words of the prompt.
fn turn_in_space(state: &Stickers, name: &str, is_layers: bool) -> Stickers {
    let size = (state.len() as i32 / 6).isqrt();
    let position = |(face, row, column): &(String, usize, usize)| -> Vector {
        let (out, up) = (
            toward(face),
            toward(match face.as_str() {
                "U" => "B",
                "D" => "F",
                _ => "U",
            }),
        );
        let [down, right] = [row, column].map(|&index| 2 * index as i32 + 1 - size);
        std::array::from_fn(|i| out[i] * size - up[i] * down + cross(up, out)[i] * right)
    };
    let (before, after) = name.split_at(name.find(char::is_uppercase).unwrap());
    let (axis, number) = (toward(&after[..1]), after[1..].trim_end_matches('\'').parse().unwrap_or(0));
    let layers =
        if is_layers { number..=number } else { 0..=before.parse().unwrap_or(1 + i32::from(after.contains('w'))) - 1 };
    let quarters = if name.ends_with('\'') {
        3
    } else if !is_layers && name.ends_with('2') {
        2
    } else {
        1
    };
    let places: BTreeMap<Vector, _> = state.keys().map(|place| (position(place), place.clone())).collect();
    let moved = |(place, colour): (_, &String)| {
        let mut at = position(place);
        if layers.contains(&((size - dot(at, axis)) / 2).min(size - 1)) {
            (0..quarters).for_each(|_| at = std::array::from_fn(|i| axis[i] * dot(at, axis) - cross(axis, at)[i]));
        }
        (places[&at].clone(), colour.clone())
    };
    state.iter().map(moved).collect()
}

#[test]
fn the_words_for_cubes_are_enough() {
    for puzzle in ["2x2x2", "3x3x3", "4x4x4", "7x7x7", "mirror"] {
        for notation in [Notation::Layers, Notation::Standard] {
            for task in tasks(puzzle, Kind::Sequence, 4, |spec| {
                (spec.notation, spec.distance) = (Some(notation), Some(25..=25))
            }) {
                let is_layers = task.prompt().contains("a layer number");
                assert!(
                    task.score(&answer(task.prompt(), |state, name| turn_in_space(state, name, is_layers))).correct
                );
            }
        }
    }
}

/// The text that defines the move `name`, and how often to make that.
fn definition<'a>(prompt: &'a str, name: &str) -> (&'a str, usize) {
    let repeated = prompt.split_once(&format!(" {name} is ")).filter(|_| !prompt.contains(&format!("\n{name}: ")));
    let words: Vec<&str> = repeated.map_or(vec![name, "made", "1"], |(_, rest)| rest.split(' ').take(3).collect());
    (line_after(prompt, &format!("\n{}: ", words[0])), words[2].parse().unwrap())
}

fn turn_by_cycles(prompt: &str, state: &Stickers, name: &str) -> Stickers {
    let ((cycles, times), mut state) = (definition(prompt, name), state.clone());
    let place = |word: &str| {
        let parts: Vec<&str> = word.split(['[', ',', ']']).collect();
        ((parts[0].to_owned(), parts[1].parse().unwrap(), parts[2].parse().unwrap()), parts[3].parse().unwrap_or(0u8))
    };
    for cycle in cycles.trim_matches(['(', ')']).split(") (").flat_map(|cycle| vec![cycle; times]) {
        let (places, old): (Vec<_>, _) = (cycle.split(' ').map(place).collect(), state.clone());
        for (index, (from, added)) in places.iter().enumerate() {
            let (letter, digit) = old[from].split_at(1);
            let digit = digit.parse::<u8>().map_or(String::new(), |digit| ((digit + added) % 4).to_string());
            state.insert(places[(index + 1) % places.len()].0.clone(), format!("{letter}{digit}"));
        }
    }
    state
}

#[test]
fn the_cycles_for_other_puzzles_are_enough() {
    for puzzle in PUZZLES.into_iter().filter(|name| Puzzle::named(name).unwrap().cube_size().is_none()) {
        for task in tasks(puzzle, Kind::Sequence, 12, |_| {}) {
            assert!(
                task.score(&answer(task.prompt(), |state, name| turn_by_cycles(task.prompt(), state, name))).correct,
                "{puzzle}"
            );
        }
    }
}

#[test]
fn the_rule_for_a_kpuzzle_is_enough() {
    let puzzle = Puzzle::from_definition(&Puzzle::cube(3).unwrap().to_kpuzzle().unwrap()).unwrap();
    for task in first(&TaskSet::new(Spec::new(puzzle, Kind::Move)).unwrap(), 20) {
        let (json, times) =
            definition(task.prompt(), line_after(task.prompt(), "Make the move ").split(' ').next().unwrap());
        let turn: BTreeMap<String, Value> = serde_json::from_str(json).unwrap();
        let mut state: BTreeMap<String, BTreeMap<String, Vec<u64>>> =
            serde_json::from_str(line_after(task.prompt(), "Start:\n")).unwrap();
        for (name, orbit) in (0..times).flat_map(|_| &turn) {
            for (field, values) in state.get_mut(name).unwrap() {
                let number = |list: &str, i: usize| orbit[list][i].as_u64().unwrap();
                let moved = (0..values.len())
                    .map(|i| (values[number("permutation", i) as usize], number("orientationDelta", i)));
                let turns = orbit["numOrientations"].as_u64().unwrap();
                *values = moved
                    .map(|(old, delta)| if field == "orientation" { (old + delta) % turns } else { old })
                    .collect();
            }
        }
        assert!(task.score(&tagged(serde_json::to_string(&state).unwrap())).correct);
    }
}

#[test]
fn the_examples_are_enough() {
    for puzzle in ["2x2x2", "3x3x3", "5x5x5", "pyraminx", "skewb", "megaminx", "dino", "hexprism"] {
        for task in tasks(puzzle, Kind::Sequence, 5, |spec| spec.rules = Rules::Examples) {
            let prompt = task.prompt();
            let count = (1..).take_while(|number| prompt.contains(&format!("Example {number}:"))).count();
            let shown = |suffix: &str| {
                (1..=count)
                    .map(|number| stickers(line_after(prompt, &format!("Example {number}{suffix}:\n"))))
                    .collect::<Vec<_>>()
            };
            let turn = |state: &Stickers, name: &str| {
                let (before, after) = (shown(""), shown(&format!(" after only {name}")));
                let colours =
                    |states: &[Stickers], place| states.iter().map(|state| state[place].clone()).collect::<Vec<_>>();
                let changed: Vec<_> =
                    state.keys().filter(|place| colours(&before, place) != colours(&after, place)).collect();
                let source =
                    |place| *changed.iter().find(|source| colours(&before, source) == colours(&after, place)).unwrap();
                state
                    .clone()
                    .into_iter()
                    .chain(changed.iter().map(|&place| (place.clone(), state[source(place)].clone())))
                    .collect()
            };
            assert!(count <= 6 && !prompt.contains("clockwise"), "{puzzle}: {count}");
            assert!(task.score(&answer(prompt, turn)).correct, "{puzzle}");
        }
    }
}

#[test]
fn a_prompt_names_each_of_its_pictures_and_spells_none_of_its_own_states() {
    for (puzzle, kind, pictures) in [("3x3x3", Kind::Move, 1), ("mirror", Kind::Path, 2), ("skewb", Kind::Path, 5)] {
        let task = &tasks(puzzle, kind, 1, |spec| spec.shown = Shown::Picture)[0];
        assert_eq!((task.pictures().unwrap().len(), task.prompt().matches(": picture ").count()), (pictures, pictures));
        assert!(!task.prompt().contains(&json(task)["start"].to_string()));
    }
}
