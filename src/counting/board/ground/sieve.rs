//! The part of a condition that is built into a family on a board: tests of squares and of moves.

use std::sync::Arc;

use super::square::Square;

pub(crate) type SquareTest = Arc<dyn Fn(Square) -> bool + Send + Sync>;

/// Takes the square left and the square landed on.
pub(crate) type StepTest = Arc<dyn Fn(Square, Square) -> bool + Send + Sync>;

/// Tests that every square and every move of a member must pass. Unlike avoided squares, they
/// block no slide.
#[derive(Clone, Default)]
pub(crate) struct Sieve {
    squares: Vec<SquareTest>,
    steps: Vec<StepTest>,
}

impl Sieve {
    /// This sieve with up to two more tests.
    pub fn and(&self, square: Option<SquareTest>, step: Option<StepTest>) -> Sieve {
        let mut both = self.clone();
        both.squares.extend(square);
        both.steps.extend(step);
        both
    }

    /// Whether it has no tests.
    pub fn passes_all(&self) -> bool {
        self.squares.is_empty() && self.steps.is_empty()
    }

    pub fn passes_square(&self, square: Square) -> bool {
        self.squares.iter().all(|test| test(square))
    }

    pub fn passes_step(&self, from: Square, to: Square) -> bool {
        self.steps.iter().all(|test| test(from, to))
    }
}
