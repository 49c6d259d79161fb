//! Where text comes from: an argument, a file or standard input, in whatever encoding it was saved.

use crate::failure::{Failure, Result};
use crate::options::Common;
use crate::output::note;
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use twistlab_puzzle::{Notation, Puzzle, SavedGame, State, quoted};

/// The biggest cube as JSON takes 403 MB.
const MOST_BYTES: u64 = 512 << 20;

/// A state to start from, with what else its input said.
pub struct Start {
    pub state: State,
    /// The game that it ends, if it was read from one.
    pub game: Option<SavedGame>,
    /// The notation of its scramble, or else the one that was asked for.
    pub notation: Notation,
}

/// A name as it stands in a message.
pub fn shown(name: impl AsRef<Path>) -> String {
    if name.as_ref() == Path::new("-") { "standard input".into() } else { quoted(&name.as_ref().to_string_lossy()) }
}

/// A file, or standard input for `-`, with UTF-16 turned into UTF-8.
pub fn open(path: &Path, most: u64) -> Result<impl BufRead + Send + use<>> {
    static STDIN_IS_TAKEN: AtomicBool = AtomicBool::new(false);
    let fault = |why: String| Failure::BadInput(format!("cannot read {}: {why}", shown(path)));
    let source: Box<dyn Read + Send> = if path == Path::new("-") {
        if STDIN_IS_TAKEN.swap(true, Ordering::Relaxed) {
            return Err(fault("only one argument can be `-`".into()));
        }
        Box::new(io::stdin())
    } else {
        let file = File::open(path).map_err(|error| fault(error.to_string()))?;
        match file.metadata()? {
            about if about.is_dir() => return Err(fault("it is a folder".into())),
            about if about.len() > most => return Err(fault(format!("it has more than {most} bytes"))),
            _ => Box::new(file),
        }
    };
    Ok(BufReader::with_capacity(
        1 << 16,
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source),
    ))
}

/// What is not UTF-8 was most likely saved by Windows.
fn decoded(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| encoding_rs::WINDOWS_1252.decode(error.as_bytes()).0.into_owned())
}

pub fn read_file(path: &Path, most: u64) -> Result<String> {
    let mut reader = open(path, most)?;
    let fault = |why: &str| Err(Failure::BadInput(format!("cannot read {}: {why}", shown(path))));
    if reader.fill_buf()?.trim_ascii_end().split_last().is_some_and(|(_, head)| head.contains(&0)) {
        return fault("it is not text");
    }
    let mut bytes = Vec::with_capacity(path.metadata().map_or(0, |about| about.len() as usize));
    if reader.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return fault(&format!("it has more than {most} bytes"));
    }
    Ok(decoded(bytes))
}

/// The lines of a file as they arrive, whatever ends them. Empty lines at its end are left out.
pub fn lines(mut reader: impl BufRead) -> impl Iterator<Item = Result<String>> {
    let (mut text, mut next, mut has_failed) = (String::new(), None, false);
    let all = std::iter::from_fn(move || {
        if next.is_none() && !has_failed {
            let bytes = up_to_line_feed(&mut reader).inspect_err(|_| has_failed = true);
            text = match bytes.map(decoded) {
                Ok(read) if read.is_empty() => return None,
                Ok(read) => read,
                Err(failure) => return Some(Err(failure)),
            };
            text.truncate(text.trim_end_matches(['\n', '\r', '\u{1a}']).len());
            next = Some(0);
        }
        let start = next?;
        let end = text[start..].find('\r').map(|len| start + len);
        next = end.map(|end| end + 1);
        // A line may be a huge cube, and is not copied if it is all of the text.
        let is_all = start == 0 && end.is_none();
        Some(Ok(if is_all { std::mem::take(&mut text) } else { text[start..end.unwrap_or(text.len())].to_owned() }))
    });
    let mut held_back = 0;
    all.fuse().flat_map(move |line| {
        let is_empty = line.as_ref().is_ok_and(|line| line.trim().is_empty());
        held_back += usize::from(is_empty);
        let released = if is_empty { 0 } else { std::mem::take(&mut held_back) };
        (0..released).map(|_| Ok(String::new())).chain((!is_empty).then_some(line))
    })
}

/// The room doubles from a power of two, so that a line too long never takes more than the limit.
fn up_to_line_feed(reader: &mut impl BufRead) -> Result<Vec<u8>> {
    let (mut bytes, mut room) = (Vec::new(), 128);
    while (bytes.len() as u64) < MOST_BYTES {
        bytes.reserve_exact(room);
        if reader.take(room as u64).read_until(b'\n', &mut bytes)? < room || bytes.ends_with(b"\n") {
            return Ok(bytes);
        }
        room = bytes.len();
    }
    Err(Failure::BadInput(format!("a line has more than {MOST_BYTES} bytes")))
}

/// The text of a MOVES argument.
pub fn moves(argument: &str) -> Result<String> {
    if argument == "-" { read_file(Path::new("-"), MOST_BYTES / 8) } else { Ok(argument.into()) }
}

/// The text of a STATE argument, and what to call it in a message.
pub fn state_text(flag: &str, argument: &str) -> Result<(String, String)> {
    let path = Path::new(argument);
    let looks_like_a_name = !argument.contains(['\n', ':', '{']) && argument.contains(['.', '/', '\\']);
    if argument == "-" || path.exists() || looks_like_a_name {
        return Ok((read_file(path, MOST_BYTES)?, shown(path)));
    }
    Ok((argument.into(), format!("the text of {flag}")))
}

impl Start {
    /// The state of `--from`, or else the solved puzzle.
    pub fn from_argument(from: Option<&str>, common: &Common) -> Result<Self> {
        let puzzle = common.named_puzzle()?;
        match from {
            Some(argument) => {
                let (text, source) = state_text("--from", argument)?;
                Self::from_state(&text, puzzle.as_ref(), common).map_err(|failure| failure.within(&source))
            }
            None => Self::from_scramble("", puzzle.as_ref(), common),
        }
    }

    fn from_state(text: &str, puzzle: Option<&Puzzle>, common: &Common) -> Result<Self> {
        let state = State::parse(text, puzzle)?;
        let game = SavedGame::is_meant(text).then(|| SavedGame::parse(text)).transpose()?;
        let slips: Vec<String> =
            game.iter().flat_map(SavedGame::slips).take(20).map(|number| number.to_string()).collect();
        if !slips.is_empty() {
            note(&format!(
                "note: xdino gives two faces an extra half turn on move {}, which no real puzzle does; the game is read with that slip",
                slips.join(", ")
            ));
        }
        Ok(Self { notation: common.notation(state.puzzle())?.unwrap_or_default(), state, game })
    }

    fn from_scramble(text: &str, puzzle: Option<&Puzzle>, common: &Common) -> Result<Self> {
        let puzzle = puzzle.cloned().map_or_else(|| Puzzle::cube(3), Ok)?;
        let algorithm = common.algorithm(&puzzle, text)?;
        let mut state = puzzle.solved();
        state.apply(&algorithm);
        Ok(Self { state, game: None, notation: algorithm.notation() })
    }

    /// Reads a scramble or a state. Facelets are also a string of moves, so what looks like a state is one.
    pub fn from_either(text: &str, puzzle: Option<&Puzzle>, common: &Common) -> Result<Self> {
        const FEWEST_STICKERS: usize = 24;
        if text.contains('{') {
            return Self::from_state(text, puzzle, common);
        }
        let words = || text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        let is_letters = words().all(|word| word.bytes().all(|letter| letter.is_ascii_alphabetic()));
        let letters =
            || text.bytes().filter(u8::is_ascii_alphabetic).fold(0u32, |seen, letter| seen | 1 << (letter % 32));
        let is_run_together = || text.trim().len() >= FEWEST_STICKERS && words().all(|word| word.len() >= 4);
        if is_letters && is_run_together() && letters().count_ones() >= 6 {
            return Self::from_state(text, puzzle, common);
        }
        let as_state = || Self::from_state(text, puzzle, common).ok();
        match Self::from_scramble(text, puzzle, common) {
            Ok(scrambled) if is_letters && words().count() >= FEWEST_STICKERS => {
                Ok(as_state().filter(|start| start.state.check().is_ok()).unwrap_or(scrambled))
            }
            Err(failure) => as_state().ok_or(failure),
            scrambled => scrambled,
        }
    }

    /// The saved game that moves from here are added to.
    pub fn game(&self) -> Result<SavedGame> {
        Ok(self.game.clone().map_or_else(|| SavedGame::new(&self.state), Ok)?)
    }
}
