//! The grammar that both notations share: sequences, brackets, powers and primes.

use super::Notation;
use super::names::{self, Named};
use crate::algorithm::Node;
use crate::error::{Error, Result, quoted};
use crate::{Metric, Puzzle, limits};
use std::ops::Range;

const PRIMES: [char; 8] = ['\'', '’', '‘', '′', '`', '´', 'ʼ', '＇'];

pub fn parse(puzzle: &Puzzle, text: &str, notation: Notation) -> Result<Node> {
    let mut parser = Parser { puzzle, text, notation, at: 0, depth: 0 };
    let root = parser.sequence(false)?;
    match parser.peek() {
        None => Ok(root),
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
}

impl<'a> Parser<'a> {
    /// Reads up to a closing bracket or a colon. A comma ends it too where it would make a commutator.
    fn sequence(&mut self, ends_at_comma: bool) -> Result<Node> {
        let mut nodes = Vec::new();
        loop {
            self.skip_blanks(!ends_at_comma);
            let start = self.at;
            let (node, unit) = match self.peek() {
                None | Some(')' | ']' | ':' | ',') => return Ok(Node::Sequence(nodes)),
                Some('(') if self.skip_length_note(&nodes)? => continue,
                Some(open @ ('(' | '[')) => (self.bracket(open)?, None),
                Some(_) => {
                    let Named { turn, len } = self.name()?;
                    self.at += len;
                    let unit = (self.notation != Notation::Layers).then(|| self.puzzle.axis(turn).unit);
                    (Node::Move(turn), unit)
                }
            };
            nodes.push(self.repeated(node, unit, start)?);
        }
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
        Ok(if self.eat(&[',']) {
            Node::Commutator(Box::new([first, self.sequence(true)?]))
        } else if self.eat(&[':']) {
            Node::Conjugate(Box::new([first, self.nested(Self::square)?]))
        } else {
            first
        })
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

    /// Reads the amount and prime after `node`. Where `unit` is given, they fold into the move itself.
    fn repeated(&mut self, node: Node, unit: Option<usize>, start: usize) -> Result<Node> {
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
        } else if (unit.is_some() || !matches!(node, Node::Move(_))) && self.has_amount(undone, start)? {
            times = self.number()?;
        }
        if times.is_some() {
            undone ^= self.eat(&PRIMES);
        }
        let times = times.unwrap_or(1);
        Ok(match (node, unit) {
            (Node::Move(turn), Some(unit)) => {
                if times % unit as u64 != 0 {
                    let name = self.text[start..self.at].trim_end_matches(|c: char| !c.is_alphabetic());
                    return self.fault(start..self.at, format!("this side only takes half turns: write {name}2"));
                }
                let axis = self.puzzle.axis(turn);
                let times = (times / unit as u64 % axis.order as u64) as i64;
                Node::Move(axis.repeated(turn, if undone { -times } else { times }))
            }
            (Node::Move(turn), None) if times == 1 => Node::Move(if undone { self.puzzle.undo(turn) } else { turn }),
            (node, _) => {
                let node = if undone { Node::Inverse(Box::new(node)) } else { node };
                if times == 1 { node } else { Node::Power(Box::new(node), times) }
            }
        })
    }

    /// Whether the digits that come next are an amount, and not the layer of a move written with no space before it.
    fn has_amount(&self, after_prime: bool, start: usize) -> Result<bool> {
        let digits = self.rest().bytes().take_while(u8::is_ascii_digit).count();
        let as_next_move = |skipped: usize| {
            let named = names::read(self.puzzle, &self.rest()[skipped..], self.notation).ok()?;
            (self.puzzle.axis(named.turn).layers > 3).then_some(skipped + named.len)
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
    fn skip_length_note(&mut self, before: &[Node]) -> Result<bool> {
        if self.depth > 0 || self.notation == Notation::Layers || self.rest().trim_end().len() > 16 {
            return Ok(false);
        }
        let note = self.rest().trim_end().strip_prefix('(').and_then(|note| note.strip_suffix(')')).unwrap_or_default();
        let (number, unit) = note.split_at(note.bytes().take_while(u8::is_ascii_digit).count());
        let (Ok(stated), unit @ ("" | "f" | "h" | "q" | "s")) = (number.parse::<u128>(), unit.trim_end_matches('*'))
        else {
            return Ok(false);
        };
        let cost = |turn| if unit == "q" { Metric::Qtm.cost(self.puzzle, turn) as u128 } else { 1 };
        let counted = before.iter().fold(0u128, |sum, node| sum.saturating_add(node.sum(&cost)));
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
            if !["//", "#", "```"].iter().any(|comment| self.rest().starts_with(comment)) || self.is_fenced_inline() {
                break;
            }
            self.at += self.rest().find(['\n', '\r']).unwrap_or(self.rest().len());
        }
    }

    /// A fence with moves on its own line must not be skipped, or they would be lost.
    fn is_fenced_inline(&self) -> bool {
        let line = self.rest().strip_prefix("```").and_then(|rest| rest.lines().next());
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
