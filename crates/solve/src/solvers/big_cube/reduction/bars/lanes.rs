//! Numbers that are worked on side by side. Each operation is one plain loop, which compilers turn into one instruction.

use std::ops::{Add, Sub};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Lanes<const COUNT: usize>(pub [i16; COUNT]);

impl<const COUNT: usize> Lanes<COUNT> {
    #[inline(always)]
    pub fn all(value: i16) -> Self {
        Self([value; COUNT])
    }

    pub fn lane(self, number: usize) -> Lanes<1> {
        Lanes([self.0[number]])
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, i16::max)
    }

    /// `value` where the two are equal, and 0 elsewhere.
    #[inline(always)]
    pub fn if_equal(self, other: Self, value: i16) -> Self {
        self.zip(other, |a, b| i16::from(a == b).wrapping_neg() & value)
    }

    #[inline(always)]
    fn zip(mut self, other: Self, operation: impl Fn(i16, i16) -> i16) -> Self {
        for lane in 0..COUNT {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }
}

impl<const COUNT: usize> Add for Lanes<COUNT> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, i16::wrapping_add)
    }
}

impl<const COUNT: usize> Sub for Lanes<COUNT> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, i16::wrapping_sub)
    }
}
