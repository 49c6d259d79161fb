//! The grammar that both notations share: sequences, brackets, powers and primes.

use super::Notation;
use super::names::{self, Named};
use crate::algorithm::Node;
use crate::error::{Error, Result, quoted};
use crate::{Metric, Move, Puzzle, limits};
use rustc_hash::FxHashMap;
use std::ops::Range;

const PRIMES: [char; 8] = ['\'', '’', '‘', '′', '`', '´', 'ʼ', '＇'];
/// From this byte of a text on, remembering words pays; and how many are remembered, of how many bytes.
pub const LONG_TEXT: usize = 1024;
const MOST_KNOWN: usize = 1 << 17;
const LONGEST_KNOWN: usize = 16;

/// Gives up, with none, once the text has more than `most` moves.
pub fn parse(puzzle: &Puzzle, text: &str, notation: Notation, most: usize) -> Result<Option<Node>> {
    let (text, known) = (text.trim_end(), FxHashMap::default());
    let mut parser = Parser { puzzle, text, notation, at: 0, depth: 0, groups: 0, moves: 0, most, known };
    let root = match parser.sequence(false) {
        _ if parser.moves > most => return Ok(None),
        root => root?,
    };
    match parser.peek() {
        None => Ok(Some(root)),
        Some(':') => parser.fault(parser.at..parser.at + 1, "a colon belongs in square brackets, as in [F: R U]"),
        Some(bracket) => parser.fault(parser.at..parser.at + 1, format!("this `{bracket}` closes no bracket")),
    }
}

struct Parser<'a> {
    puzzle: &'a Puzzle,
    text: &'a str,
    notation: Notation,
    at: usize,
    depth: usize,
    /// The powers, inverses, commutators and conjugates so far. Each takes a hundred times the memory of its text.
    groups: usize,
    /// The moves so far as they are written, and how many there may be.
    moves: usize,
    most: usize,
    /// The words so far that were one whole move. No move depends on what lies beyond the white space round it.
    known: FxHashMap<&'a [u8], Move>,
}

/// A sequence as it is read. Plain moves are kept in runs, at a few bytes each.
#[derive(Default)]
struct Sequence {
    nodes: Vec<Node>,
    run: Vec<Move>,
}

impl Sequence {
    fn push(&mut self, node: Node) {
        match node {
            Node::Moves(moves) => self.run.extend(moves),
            _ if node.is_empty() => {}
            _ => {
                self.end_run();
                self.nodes.push(node);
            }
        }
    }

    fn end_run(&mut self) {
        if !self.run.is_empty() {
            self.nodes.push(Node::Moves(std::mem::take(&mut self.run).into()));
        }
    }

    fn finish(mut self) -> Node {
        self.end_run();
        <[Node; 1]>::try_from(self.nodes).map_or_else(Node::Sequence, |[only]| only)
    }
}

impl<'a> Parser<'a> {
    /// Reads up to a closing bracket or a colon. A comma ends it too where it would make a commutator.
    fn sequence(&mut self, ends_at_comma: bool) -> Result<Node> {
        let mut sequence = Sequence::default();
        loop {
            self.skip_blanks(!ends_at_comma);
            let start = self.at;
            match self.peek() {
                _ if self.moves > self.most => return Err(Error::new("there are too many moves")),
                None | Some(')' | ']' | ':' | ',') => return Ok(sequence.finish()),
                Some('(') if self.skip_length_note(&sequence)? => {}
                Some(open @ ('(' | '[')) => {
                    let node = self.bracket(open)?;
                    let (times, undone) = self.amount(true, start)?;
                    sequence.push(self.repeated(node, times, undone)?);
                }
                Some(_) if start < LONG_TEXT => self.turn(&mut sequence)?,
                Some(_) => self.turns_by_word(&mut sequence)?,
            }
        }
    }

    /// Reads all the known words that come next, or else one move, whose word it then knows.
    fn turns_by_word(&mut self, sequence: &mut Sequence) -> Result<()> {
        let (start, bytes) = (self.at, self.text.as_bytes());
        let word_at = |at: usize| {
            let is_first = bytes[at - 1].is_ascii_whitespace();
            let len = is_first.then(|| bytes[at..].iter().take(LONGEST_KNOWN).position(u8::is_ascii_whitespace))??;
            Some(&bytes[at..at + len])
        };
        while let Some((word, &turn)) = word_at(self.at).and_then(|word| self.known.get_key_value(word)) {
            sequence.run.push(turn);
            (self.at, self.moves) = (self.at + word.len() + 1, self.moves + 1);
            if self.moves > self.most {
                break;
            }
        }
        if self.at == start {
            let count = sequence.run.len();
            self.turn(sequence)?;
            let word = word_at(start).filter(|word| self.at == start + word.len() && self.known.len() < MOST_KNOWN);
            self.known.extend(word.zip(sequence.run.get(count).copied()));
        }
        Ok(())
    }

    /// Reads a move with its amount. In standard notation, that folds into the move itself.
    fn turn(&mut self, sequence: &mut Sequence) -> Result<()> {
        let (start, is_layers) = (self.at, self.notation == Notation::Layers);
        let Named { turn, len } = self.name()?;
        (self.at, self.moves) = (self.at + len, self.moves + 1);
        let (axis, (times, undone)) = (self.puzzle.axis(turn), self.amount(!is_layers, start)?);
        if is_layers && times != 1 {
            sequence.push(self.repeated(Node::Moves([turn].into()), times, undone)?);
        } else if (times, undone, axis.unit) == (1, false, 1) {
            // The commonest case needs none of the divisions below, which take a third of the time.
            sequence.run.push(turn);
        } else if times % axis.unit as u64 == 0 {
            let times = (times / axis.unit as u64 % axis.order as u64) as i64;
            sequence.run.push(axis.repeated(turn, if undone { -times } else { times }));
        } else {
            let name = self.text[start..self.at].trim_end_matches(|c: char| !c.is_alphabetic());
            return self.fault(start..self.at, format!("this side only takes half turns: write {name}2"));
        }
        Ok(())
    }

    fn name(&self) -> Result<Named> {
        names::read(self.puzzle, self.rest(), self.notation).or_else(|problem| {
            let word =
                self.rest().split(|c: char| c.is_whitespace() || "()[],:".contains(c)).next().unwrap_or_default();
            self.fault(self.at..self.at + word.len(), format!("{} {problem}", quoted(word)))
        })
    }

    fn bracket(&mut self, open: char) -> Result<Node> {
        let start = self.at;
        self.at += 1;
        let node = if open == '(' { self.nested(|parser| parser.sequence(false))? } else { self.nested(Self::square)? };
        let close = if open == '(' { ')' } else { ']' };
        match self.peek() {
            Some(found) if found == close => self.at += 1,
            Some(found) => return self.fault(self.at..self.at + 1, format!("expected `{close}`, not `{found}`")),
            None => return self.fault(start..start + 1, format!("this `{open}` is never closed")),
        }
        if let [b'[', b'u' | b'r' | b'f' | b'd' | b'l' | b'b', b']'] | [b'[', b'a'..=b'u', b'\'' | b'2', b']'] =
            self.text.as_bytes()[start..self.at]
        {
            return self.fault(start..self.at, "this is a wide turn to some and a rotation to others: write Rw or x");
        }
        Ok(node)
    }

    /// The inside of `[A]`, `[A, B]`, `[A: B]` or `[A: B, C]`.
    fn square(&mut self) -> Result<Node> {
        let first = self.sequence(true)?;
        let node = if self.eat(&[',']) {
            Node::Commutator(Box::new([first, self.sequence(true)?]))
        } else if self.eat(&[':']) {
            Node::Conjugate(Box::new([first, self.nested(Self::square)?]))
        } else {
            return Ok(first);
        };
        self.group(node)
    }

    fn repeated(&mut self, node: Node, times: u64, undone: bool) -> Result<Node> {
        let node = if undone { self.group(Node::Inverse(Box::new(node)))? } else { node };
        if times == 1 { Ok(node) } else { self.group(Node::Power(Box::new(node), times)) }
    }

    fn group(&mut self, node: Node) -> Result<Node> {
        self.groups += 1;
        if self.groups > limits::GROUPS {
            let message = format!("a text has at most {} powers, inverses, commutators and conjugates", limits::GROUPS);
            return self.fault(self.at..self.at, message);
        }
        Ok(node)
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Result<Node>) -> Result<Node> {
        if self.depth == limits::NESTING {
            return self.fault(self.at - 1..self.at, format!("brackets nest at most {} deep", limits::NESTING));
        }
        self.depth += 1;
        let node = read(self);
        self.depth -= 1;
        node
    }

    /// Reads how many times what came before is made, and whether it is undone.
    fn amount(&mut self, takes_bare_number: bool, start: usize) -> Result<(u64, bool)> {
        let mut undone = self.eat(&PRIMES);
        let mut times = None;
        if self.eat(&['^']) {
            undone ^= self.eat(&['-']);
            times = self.number()?;
            if times.is_none() {
                return self.fault(start..self.at, "a number must follow `^`");
            }
        } else if self.eat(&['²']) {
            times = Some(2);
        } else if takes_bare_number && self.has_amount(undone, start)? {
            times = self.number()?;
        }
        if times.is_some() {
            undone ^= self.eat(&PRIMES);
        }
        Ok((times.unwrap_or(1), undone))
    }

    /// Whether the digits that come next are an amount, and not the layer of a move written with no space before it.
    fn has_amount(&self, after_prime: bool, start: usize) -> Result<bool> {
        let digits = self.rest().bytes().take_while(u8::is_ascii_digit).count();
        let is_deep = |layers: usize| layers > 3;
        if !self.rest()[digits..].starts_with(|c: char| c.is_ascii_alphabetic() || c == '-')
            || !self.puzzle.0.axes.iter().any(|axis| is_deep(axis.layers))
        {
            return Ok(digits > 0);
        }
        let as_next_move = |skipped: usize| {
            let named = names::read(self.puzzle, &self.rest()[skipped..], self.notation).ok()?;
            is_deep(self.puzzle.axis(named.turn).layers).then_some(skipped + named.len)
        };
        match (digits.saturating_sub(5)..digits).find_map(as_next_move) {
            None => Ok(digits > 0),
            Some(_) if after_prime => Ok(false),
            Some(len) => self
                .fault(start..self.at + len, "this can be read two ways: put a space before the number, or after it"),
        }
    }

    fn number(&mut self) -> Result<Option<u64>> {
        let start = self.at;
        self.at += self.rest().bytes().take_while(u8::is_ascii_digit).count();
        match self.text[start..self.at].parse() {
            Ok(number) => Ok(Some(number)),
            Err(_) if start == self.at => Ok(None),
            Err(_) => self.fault(start..self.at, format!("a power is at most {}", u64::MAX)),
        }
    }

    /// Skips the `(18f)` that solvers print after an answer.
    fn skip_length_note(&mut self, before: &Sequence) -> Result<bool> {
        if self.depth > 0 || self.notation == Notation::Layers || self.rest().len() > 16 {
            return Ok(false);
        }
        let note = self.rest().strip_prefix('(').and_then(|note| note.strip_suffix(')')).unwrap_or_default();
        let (number, unit) = note.split_at(note.bytes().take_while(u8::is_ascii_digit).count());
        let (Ok(stated), unit @ ("" | "f" | "h" | "q" | "s")) = (number.parse::<u128>(), unit.trim_end_matches('*'))
        else {
            return Ok(false);
        };
        let cost = |turn| if unit == "q" { Metric::Qtm.cost(self.puzzle, turn) as u128 } else { 1 };
        let in_run: u128 = before.run.iter().map(|&turn| cost(turn)).sum();
        let counted = before.nodes.iter().fold(in_run, |sum, node| sum.saturating_add(node.sum(&cost)));
        let is_a_move = names::read(self.puzzle, note, self.notation).is_ok_and(|named| named.len == note.len());
        if is_a_move && (counted != stated || self.puzzle.cube_size().is_none_or(|size| size > 3)) {
            return Ok(false);
        }
        if counted != stated {
            let span = self.at..self.at + note.len() + 2;
            return self.fault(span, format!("this says {stated} moves, but {counted} stand before it"));
        }
        self.at = self.text.len();
        Ok(true)
    }

    fn skip_blanks(&mut self, commas_too: bool) {
        let is_blank = |c: char| {
            c.is_whitespace()
                || matches!(c, '.' | '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}')
                || commas_too && c == ','
        };
        loop {
            self.at = self.text.len() - self.rest().trim_start_matches(is_blank).len();
            let is_comment = matches!(self.rest().as_bytes(), [b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..]);
            if !is_comment || self.is_fenced_inline() {
                break;
            }
            self.at += self.rest().find(['\n', '\r']).unwrap_or(self.rest().len());
        }
    }

    /// A fence with moves on its own line must not be skipped, or they would be lost.
    fn is_fenced_inline(&self) -> bool {
        let line = self.rest().strip_prefix("```").and_then(|rest| rest.split(['\n', '\r']).next());
        line.is_some_and(|language| !language.trim().chars().all(|c| c.is_ascii_lowercase()))
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn eat(&mut self, any_of: &[char]) -> bool {
        let found = self.peek().filter(|c| any_of.contains(c));
        self.at += found.map_or(0, char::len_utf8);
        found.is_some()
    }

    fn fault<T>(&self, span: Range<usize>, message: impl Into<String>) -> Result<T> {
        Err(Error::new(message).at(self.text, span))
    }
}
