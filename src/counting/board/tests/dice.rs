//! Seeded random numbers, boards and pieces.

use std::hash::{DefaultHasher, Hash, Hasher};

use itertools::iproduct;

use crate::counting::board::{Board, Piece, Square};

/// Holds its seed, and then the last number that was drawn.
pub(super) struct Dice(pub u64);

/// A number that looks random, and is the same for the same seed.
pub(super) fn scramble(seed: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    seed.hash(&mut hasher);
    hasher.finish()
}

impl Dice {
    /// From `low` to `high`, both included.
    pub fn roll(&mut self, low: i128, high: i128) -> i128 {
        self.0 = scramble(self.0);
        low + i128::from(self.0) % (high - low + 1)
    }

    pub fn one_in(&mut self, chances: i128) -> bool {
        self.roll(1, chances) == 1
    }

    /// A place in a list of this length.
    pub fn index(&mut self, length: usize) -> usize {
        self.roll(1, length as i128) as usize - 1
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.index(options.len())].clone()
    }

    /// A board of at most this area, half of the time with holes, and its free squares in order.
    pub fn board(&mut self, least_side: i128, area: i128) -> (Board, Vec<Square>) {
        let width = self.roll(least_side, 6);
        let height = self.roll(least_side, (area / width.max(1)).min(7));
        let mut board = Board::sized(width, height).unwrap();
        let mut free: Vec<Square> = iproduct!(1..=width, 1..=height).collect();
        if free.is_empty() || self.one_in(2) {
            return (board, free);
        }
        for _ in 0..self.roll(1, 3) {
            let left = self.roll(1, width);
            let bottom = self.roll(1, height);
            let right = (left + self.roll(0, 3) / 3).min(width);
            let top = (bottom + self.roll(0, 3) / 3).min(height);
            board.avoid((right, top), (left, bottom)).unwrap();
            free.retain(|(x, y)| !((left..=right).contains(x) && (bottom..=top).contains(y)));
        }
        (board, free)
    }

    /// A leaper, a list of steps, or a piece with a name.
    pub fn piece(&mut self) -> Piece {
        let names = [
            "king", "king", "knight", "rook", "bishop", "queen", "wazir", "wazir", "lattice",
        ];
        match self.roll(0, 5) {
            0 => Piece::leaper(self.roll(0, 2), self.roll(-1, 3)).unwrap(),
            1 | 2 => Piece::steps(self.steps()).unwrap(),
            _ => Piece::named(self.pick(&names)).unwrap(),
        }
    }

    fn steps(&mut self) -> Vec<Square> {
        let mut steps = Vec::new();
        for _ in 0..self.roll(0, 6) {
            steps.push((self.roll(-1, 2), self.roll(-2, 1)));
        }
        steps
    }
}
