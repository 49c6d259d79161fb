mod common;
use common::*;
use serde_json::json;
use std::io::{BufRead, BufReader};

const SCRAMBLE: &str = "D' R2 F U2 B L' D R B2 U F' L2 D2 B' R U' L F2";

fn facelets(moves: &str) -> String {
    out(&["apply", moves, "--format", "facelets"])
}

#[test]
fn a_piped_solution_is_one_plain_line_that_solves() {
    let state = out(&["apply", SCRAMBLE, "--json"]);
    for solution in [out(&["solve", SCRAMBLE]), out(&["solve", "--from", &state]), out(&["solve", &facelets(SCRAMBLE)])]
    {
        assert_eq!(facelets(&format!("{SCRAMBLE} {solution}")), facelets(""));
    }
    assert_eq!(run(&["solve", "R R'"]).out, "\n");
    assert_eq!(json(&["solve", "U R'"]), json!({"solution": "R U'", "length": 2, "metric": "htm", "optimal": true}));
}

#[test]
fn answers_come_in_the_notation_that_was_asked_in() {
    let ran = run(&["solve", "R0 U1'", "--json"]);
    assert!(
        ran.err.contains("layers") && ran.out.contains(r#""solution":"U1 R0'""#) && ran.out.contains("qstm"),
        "{ran:?}"
    );
    assert_eq!(fed(twistlab(&["solve", "R1 U2"]).env("TWISTLAB_NOTATION", "layers"), b"").out, "D0 R1'\n");
    assert_eq!(out(&["solve", "R1 U2", "--notation", "standard"]), "U2 R'");
}

#[test]
fn steps_give_the_state_after_each_move() {
    let expected = [facelets("R"), facelets("R U2")];
    assert_eq!(out(&["apply", "R U^2", "--steps", "--format", "facelets"]), expected.join("\n"));
    assert_eq!(json(&["apply", "R U2", "--steps"]), json!([json(&["apply", "R"]), json(&["apply", "R U2"])]));
    assert_eq!(json(&["apply", "", "--steps"]), json!([]));
}

#[test]
fn a_batch_answers_in_order_and_goes_on_past_bad_lines() {
    let lines =
        format!("\u{feff}1. R U\r\nR Q\r\n{}\r\n\r\n{}\r\n\"F\"\r\n\r\n", facelets("D"), &facelets(SCRAMBLE)[1..]);
    let utf16: Vec<u8> = lines.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [lines.as_bytes(), &utf16] {
        let ran = fed(&mut twistlab(&["solve", "--batch", "-"]), input);
        let answers: Vec<&str> = ran.out.lines().collect();
        assert_eq!((ran.status, answers.len()), (2, 6), "{ran:?}");
        assert_eq!([answers[0], answers[2], answers[3], answers[5]], ["U' R'", "D'", "", "F'"]);
        assert!(
            answers[1].starts_with(r#"{"error":"line 2, column 3"#) && answers[4].contains("53 stickers"),
            "{ran:?}"
        );
    }
}

#[test]
fn answers_do_not_depend_on_threads_or_on_the_vector_path() {
    let states = out(&["scramble", "--seed", "3", "--count", "60", "--format", "facelets"]);
    let batch = |threads, portable| {
        fed(
            twistlab(&["solve", "--batch", "-", "--threads", threads]).env("TWISTLAB_PORTABLE", portable),
            states.as_bytes(),
        )
        .out
    };
    assert_eq!(batch("1", "0").lines().count(), 60);
    assert_eq!(batch("1", "0"), batch("3", "1"));
    for method in ["auto", "search"] {
        let list = |threads, portable| {
            let arguments =
                ["solve", "R2 L2 U2 D2 F2 B2 R U F' L D", "--all", "--method", method, "--threads", threads];
            fed(twistlab(&arguments).env("TWISTLAB_PORTABLE", portable), b"").out
        };
        assert!(list("1", "0").lines().count() > 1);
        assert_eq!(list("1", "0"), list("3", "1"));
    }
}

#[test]
fn a_seed_gives_the_same_state_in_every_release() {
    assert_eq!(
        out(&["scramble", "--seed", "1", "--format", "facelets"]),
        "UULFUUFBLFLUBRLRLDULDRFDDDBFRUBDFLRBFURFLFBRRBBLDBDRUD"
    );
    assert_eq!(facelets(&out(&["scramble", "--seed", "1"])), out(&["scramble", "--seed", "1", "--format", "facelets"]));
}

#[test]
fn exit_statuses_tell_no_solution_from_bad_input() {
    for (arguments, status, message) in [
        (&["solve", "R U F", "--max-length", "2"][..], 1, "(proved)"),
        (&["solve", "R Q"], 2, "column 3"),
        (&["solve", "--from", "missing.json"], 2, "cannot read `missing.json`"),
        (&["solve", "--from", &facelets("").replacen("UR", "RU", 1)], 2, "cannot be solved"),
        (&["solve", "R", "--memory", "9000TiB", "--optimal"], 2, "this machine has"),
        (&["solve", "R", "--time", "nan"], 2, "seconds"),
        (&["solve", "R", "--to", "crosss"], 2, "no named goal"),
        (&["apply", "R", "-p", "4097x4097"], 2, "1 to 4096"),
        (&["apply", "\x1b[2J"], 2, "\u{fffd}"),
        (&["apply", "(R U)^1000000000", "--steps"], 2, "at most"),
        (&["show", "-o", "picture.gif"], 2, ".svg or .png"),
        (&["show", "-p", "200x200", "-o", "picture.png"], 2, "too big"),
    ] {
        let ran = run(arguments);
        assert!(ran.status == status && ran.err.contains(message) && ran.out.is_empty(), "{arguments:?}: {ran:?}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = twistlab(&["apply", "(R U)1000000", "--steps"]).spawn().unwrap();
    drop(child.stdout.take());
    let ran = finish(child);
    assert_eq!((ran.status, &*ran.err), (0, ""));
}

#[cfg(unix)]
#[test]
fn ctrl_c_and_time_give_the_best_solution_and_the_proved_bound() {
    let superflip = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";
    let arguments = ["solve", superflip, "--optimal", "--json", "--memory", "512MiB"];
    let mut child = twistlab(&arguments).spawn().unwrap();
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(log.any(|line| line.unwrap().starts_with("proved")));
    clean("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    for ran in [finish(child), run(&[&arguments[..], &["--time", "0.5"]].concat())] {
        let answer: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!((ran.status, &answer["optimal"]), (0, &json!(false)));
        assert!((8..20).contains(&answer["lower_bound"].as_u64().unwrap()), "{answer}");
        assert_eq!(facelets(&format!("{superflip} {}", answer["solution"].as_str().unwrap())), facelets(""));
    }
}

#[test]
fn colour_is_for_people_only() {
    let show = |name, value| fed(twistlab(&["show", "R"]).env("CLICOLOR_FORCE", "1").env(name, value), b"").out;
    assert!(show("TERM", "xterm").contains("\x1b[48;5;"));
    assert_eq!(show("NO_COLOR", "1"), run(&["apply", "R"]).out);
}

#[test]
fn a_solved_xdino_game_keeps_its_moves() {
    let game = out(&["apply", "-p", "dino", "UFR DFL'", "--format", "xdino"]);
    let solved = out(&["solve", "--from", &game, "--format", "xdino"]);
    assert!(solved.contains("moves: 4") && solved.contains(game.split("con\n").nth(1).unwrap()), "{solved}");
    assert_eq!(out(&["solve", "--from", &solved]), "");
}

#[test]
fn a_batch_keeps_empty_lines_but_for_those_at_its_end() {
    let ran = fed(&mut twistlab(&["solve", "-p", "2x2x2", "--batch", "-"]), b"R\r\r\n\n \nU\r\rF\r\n\n\r\n\x1a");
    assert_eq!((ran.status, &*ran.out), (0, "R'\n\n\nU'\n\nF'\n"));
}
