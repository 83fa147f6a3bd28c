//! Rectangles of squares.

use super::square::{Square, minus, plus};

/// The squares from `low` to `high`, both included. It is empty if they are the wrong way round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rectangle {
    pub low: Square,
    pub high: Square,
}

impl Rectangle {
    /// The rectangle with these opposite corners, in either order.
    pub fn spanning(a: Square, b: Square) -> Rectangle {
        Rectangle {
            low: lower_left(a, b),
            high: upper_right(a, b),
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

    /// The squares that are in both.
    pub fn overlap(&self, other: &Rectangle) -> Rectangle {
        Rectangle {
            low: upper_right(self.low, other.low),
            high: lower_left(self.high, other.high),
        }
    }

    /// The least rectangle that holds both.
    pub fn around(&self, other: &Rectangle) -> Rectangle {
        Rectangle {
            low: lower_left(self.low, other.low),
            high: upper_right(self.high, other.high),
        }
    }

    /// With so many more files on either side, and so many more ranks above and below.
    pub fn grown(&self, margin: Square) -> Rectangle {
        Rectangle {
            low: minus(self.low, margin),
            high: plus(self.high, margin),
        }
    }

    /// What is left without `other`, as up to four rectangles that do not overlap.
    pub fn without(self, other: &Rectangle) -> Vec<Rectangle> {
        let cut = self.overlap(other);
        if cut.area() == 0 {
            return vec![self];
        }
        let left = (self.low, (cut.low.0 - 1, self.high.1));
        let right = ((cut.high.0 + 1, self.low.1), self.high);
        let below = ((cut.low.0, self.low.1), (cut.high.0, cut.low.1 - 1));
        let above = ((cut.low.0, cut.high.1 + 1), (cut.high.0, self.high.1));
        [left, right, below, above]
            .into_iter()
            .map(|(low, high)| Rectangle { low, high })
            .filter(|side| side.area() > 0)
            .collect()
    }

    /// In order, file by file.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        let file = move |x| (self.low.1..=self.high.1).map(move |y| (x, y));
        (self.low.0..=self.high.0).flat_map(file)
    }
}

fn lower_left(a: Square, b: Square) -> Square {
    (a.0.min(b.0), a.1.min(b.1))
}

fn upper_right(a: Square, b: Square) -> Square {
    (a.0.max(b.0), a.1.max(b.1))
}
