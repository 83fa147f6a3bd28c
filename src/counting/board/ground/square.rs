//! Squares, their codes as choices, rectangles of them, and tables keyed by them.

use rustc_hash::FxHashMap;

use crate::counting::tree::Choice;

/// `(x, y)`, or a step `(dx, dy)`.
pub(crate) type Square = (i128, i128);

/// No coordinate that is written may be larger.
pub(super) const LARGEST: i128 = 1_000_000_000_000_000_000;

/// No path may stray farther, so that one more step still has a code.
pub(crate) const FARTHEST: i128 = 3 * LARGEST;

const BIAS: i128 = 1 << 62;

/// The choice that stands for a square. Codes are positive, below 2^126, and in the order of their squares.
pub(crate) fn code((x, y): Square) -> Choice {
    ((x + BIAS) << 63) + y + BIAS
}

pub(crate) fn square_of(code: Choice) -> Square {
    ((code >> 63) - BIAS, (code & (2 * BIAS - 1)) - BIAS)
}

pub(crate) fn plus(a: Square, b: Square) -> Square {
    (a.0 + b.0, a.1 + b.1)
}

pub(crate) fn minus(a: Square, b: Square) -> Square {
    (a.0 - b.0, a.1 - b.1)
}

pub(crate) fn dot(a: Square, b: Square) -> i128 {
    a.0 * b.0 + a.1 * b.1
}

pub(crate) fn cross(a: Square, b: Square) -> i128 {
    a.0 * b.1 - a.1 * b.0
}

/// The squares from `low` to `high`, both included. It is empty if they are the wrong way round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rectangle {
    pub low: Square,
    pub high: Square,
}

impl Rectangle {
    pub fn spanning(a: Square, b: Square) -> Rectangle {
        Rectangle {
            low: (a.0.min(b.0), a.1.min(b.1)),
            high: (a.0.max(b.0), a.1.max(b.1)),
        }
    }

    pub fn contains(&self, (x, y): Square) -> bool {
        self.low.0 <= x && x <= self.high.0 && self.low.1 <= y && y <= self.high.1
    }

    pub fn width(&self) -> i128 {
        (self.high.0 - self.low.0 + 1).max(0)
    }

    pub fn height(&self) -> i128 {
        (self.high.1 - self.low.1 + 1).max(0)
    }

    pub fn area(&self) -> i128 {
        self.width() * self.height()
    }

    pub fn overlap(&self, other: &Rectangle) -> Rectangle {
        Rectangle {
            low: (self.low.0.max(other.low.0), self.low.1.max(other.low.1)),
            high: (self.high.0.min(other.high.0), self.high.1.min(other.high.1)),
        }
    }

    /// The least rectangle that holds both.
    pub fn around(&self, other: &Rectangle) -> Rectangle {
        Rectangle {
            low: (self.low.0.min(other.low.0), self.low.1.min(other.low.1)),
            high: (self.high.0.max(other.high.0), self.high.1.max(other.high.1)),
        }
    }

    pub fn grown(&self, margin: Square) -> Rectangle {
        Rectangle {
            low: minus(self.low, margin),
            high: plus(self.high, margin),
        }
    }

    /// What is left without `other`, as rectangles that do not overlap.
    pub fn without(self, other: &Rectangle) -> Vec<Rectangle> {
        let cut = self.overlap(other);
        if cut.area() == 0 {
            return vec![self];
        }
        let sides = [
            (self.low, (cut.low.0 - 1, self.high.1)),
            ((cut.high.0 + 1, self.low.1), self.high),
            ((cut.low.0, self.low.1), (cut.high.0, cut.low.1 - 1)),
            ((cut.low.0, cut.high.1 + 1), (cut.high.0, self.high.1)),
        ];
        sides
            .into_iter()
            .map(|(low, high)| Rectangle { low, high })
            .filter(|side| side.area() > 0)
            .collect()
    }

    pub fn squares(self) -> impl Iterator<Item = Square> {
        (self.low.0..=self.high.0)
            .flat_map(move |x| (self.low.1..=self.high.1).map(move |y| (x, y)))
    }
}

/// A small number for each of some squares. It is kept in tiles, so that neighbours share memory wherever they lie.
#[derive(Default)]
pub(crate) struct SquareMap(FxHashMap<(i64, i64), Box<[u32; 64]>>);

impl SquareMap {
    const ABSENT: u32 = u32::MAX;

    fn place((x, y): Square) -> ((i64, i64), usize) {
        (
            ((x >> 3) as i64, (y >> 3) as i64),
            ((x & 7) * 8 + (y & 7)) as usize,
        )
    }

    pub fn get(&self, square: Square) -> Option<u32> {
        let (tile, at) = Self::place(square);
        self.0
            .get(&tile)
            .map(|tile| tile[at])
            .filter(|number| *number != Self::ABSENT)
    }

    pub fn insert(&mut self, square: Square, number: u32) {
        let (tile, at) = Self::place(square);
        self.0
            .entry(tile)
            .or_insert_with(|| Box::new([Self::ABSENT; 64]))[at] = number;
    }

    pub fn bytes(&self) -> f64 {
        self.0.len() as f64 * 320.0
    }
}
