//! The finished words of every level, in the form that is cached.

use super::alphabet::{Alphabet, Letter, Place};
use super::levels::{Levels, Outline};
use super::pools::Pools;
use crate::tables::{Buffer, Table};
use bytemuck::cast_slice as bytes;
use std::ops::Range;
use twistlab_puzzle::Puzzle;

/// A table starts with the size in bytes of each section. Those of wider numbers come first, so that all are aligned.
const SECTIONS: usize = 5;
const KEYS: usize = 0;
/// Where each word starts among the letters.
const STARTS: usize = 1;
/// The level, cost and end of each class.
const CLASSES: usize = 2;
const LETTERS: usize = 3;
const OUTLINES: usize = 4;

/// The words of one level and one cost, in the order of their keys.
pub struct Class {
    pub cost: usize,
    pub words: Range<usize>,
}

pub struct Dictionary {
    pub levels: Levels,
    /// By level, the cheapest first.
    pub classes: Vec<Vec<Class>>,
    table: Table,
    sections: [Range<usize>; SECTIONS],
}

pub fn write(pools: &Pools<'_>) -> Buffer {
    let (mut keys, mut starts, mut classes, mut letters) = (Vec::new(), vec![0u32], Vec::new(), Vec::new());
    for (level, pool) in pools.all.iter().enumerate() {
        for (&cost, class) in &pool.classes {
            for &entry in class {
                keys.push(entry.key);
                letters.extend_from_slice(pool.word(entry));
                starts.push(letters.len() as u32);
            }
            classes.extend([level, cost, keys.len()].map(|number| number as u32));
        }
    }
    let mut outlines: Vec<Place> = Vec::new();
    for Outline { base, orbits, odd_orbits } in pools.levels.all.iter().map(|level| &level.outline) {
        outlines.extend([*base, odd_orbits.len() as Place].iter().chain(orbits).chain(odd_orbits));
    }
    let sections: [&[u8]; SECTIONS] =
        [bytes(&keys), bytes(&starts), bytes(&classes), bytes(&letters), bytes(&outlines)];
    let sizes = sections.map(|section| section.len() as u64);
    let mut buffer = Buffer::zeroed(size_of_val(&sizes) + sizes.iter().sum::<u64>() as usize);
    let mut end = 0;
    for part in [bytes(&sizes)].into_iter().chain(sections) {
        buffer[end..][..part.len()].copy_from_slice(part);
        end += part.len();
    }
    buffer
}

impl Dictionary {
    pub fn read(puzzle: &Puzzle, alphabet: &Alphabet, table: Table) -> Self {
        let mut end = size_of::<[u64; SECTIONS]>();
        let sections = bytemuck::from_bytes::<[u64; SECTIONS]>(&table[..end]).map(|size| {
            end += size as usize;
            end - size as usize..end
        });
        let mut outlines = Vec::new();
        let mut unread: &[Place] = bytemuck::cast_slice(&table[sections[OUTLINES].clone()]);
        while let [base, odd_count, rest @ ..] = unread {
            let (orbits, rest) = rest.split_at(alphabet.places);
            let (odd_orbits, rest) = rest.split_at(usize::from(*odd_count));
            outlines.push(Outline { base: *base, orbits: orbits.to_vec(), odd_orbits: odd_orbits.to_vec() });
            unread = rest;
        }
        let levels = Levels::new(puzzle, alphabet, outlines);
        let mut classes: Vec<Vec<Class>> = levels.all.iter().map(|_| Vec::new()).collect();
        let mut start = 0;
        for class in bytemuck::cast_slice::<_, [u32; 3]>(&table[sections[CLASSES].clone()]) {
            let [level, cost, end] = class.map(|number| number as usize);
            classes[level].push(Class { cost, words: start..end });
            start = end;
        }
        Self { levels, classes, table, sections }
    }

    pub fn keys(&self) -> &[u64] {
        self.section(KEYS)
    }

    pub fn word(&self, index: usize) -> &[Letter] {
        let starts: &[u32] = self.section(STARTS);
        &self.section(LETTERS)[starts[index] as usize..starts[index + 1] as usize]
    }

    fn section<T: bytemuck::Pod>(&self, index: usize) -> &[T] {
        bytemuck::cast_slice(&self.table[self.sections[index].clone()])
    }
}
