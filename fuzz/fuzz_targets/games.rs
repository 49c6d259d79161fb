#![no_main]

use twistlab_fuzz::{accepted, check_state};
use twistlab_puzzle::{Metric, SavedGame};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(mut game) = accepted(text, SavedGame::parse(text)) else { return };
    let (state, written) = (game.state(), game.to_string());
    let again = SavedGame::parse(&written).unwrap();
    assert_eq!((again.state(), again.to_string(), again.slips()), (state.clone(), written, game.slips()));
    if state.check().is_ok() {
        check_state(&state);
    }

    let moves = Metric::Stm.moves(state.puzzle());
    let turn = [moves[text.len() % moves.len()]];
    game.extend(&turn);
    assert_eq!(SavedGame::parse(&game.to_string()).unwrap().state(), state.after(&turn));
});
