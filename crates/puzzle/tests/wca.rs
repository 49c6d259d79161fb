//! Competition scrambles, held against what cubing.js 0.63 shows: the colours on each face.

mod common;
use common::*;
use twistlab_puzzle::Format;

#[test]
fn scrambles_give_the_states_of_cubing_js() {
    let megaminx = "R++ D-- R++ D++ R++ D++ R-- D++ R-- D-- U\nR-- D++ R++ D-- R++ D-- R++ D++ R++ D++ U\n\
                    R-- D++ R++ D-- R++ D++ R++ D++ R-- D-- U\nR-- D++ R-- D-- R-- D++ R-- D++ R-- D-- U'\n\
                    R-- D++ R-- D++ R++ D-- R++ D-- R-- D++ U'\nR++ D++ R++ D-- R-- D++ R-- D++ R-- D++ U'\n\
                    R++ D++ R-- D++ R++ D++ R-- D-- R-- D++ U'";
    for (name, scramble, faces, expected) in [
        ("pyraminx", "B R' L' L' B' B' B' L' L B' U' u l' r' b", "D F L R", "BGGGRYYYY BBGGRRRRY BBGGRRRRY BBBBGGYYY"),
        ("skewb", "B' U' R' B' U B B' R B U B", "U D F B L R", "ORRWW BGOOR GGGOY RWWYY BBOWY BBGRY"),
        (
            "megaminx",
            megaminx,
            "U D F B L R",
            "AABBGMMMORY BEGGGMOPRRR ACMOOPPWYYY CCEGIMPPRRY AABBEIMOOWY BCCGGIIMWYY",
        ),
    ] {
        let net = after(name, scramble).to_text(Format::Json);
        let colours = |face: &str| {
            let rows = net.split(&format!("\"{face}\":")).nth(1).unwrap().split("]]").next().unwrap();
            let mut letters: Vec<char> = rows.chars().filter(char::is_ascii_uppercase).collect();
            letters.sort_unstable();
            String::from_iter(letters)
        };
        assert_eq!(faces.split(' ').map(colours).collect::<Vec<_>>().join(" "), expected, "{name}");
    }
}
