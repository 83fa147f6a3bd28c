//! Pieces: the steps that each may take, and whether it slides along them.

use itertools::Itertools;

use super::square::{Square, check_coordinates, king_distance, times};
use crate::counting::fault::Result;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    /// As it is written in a query.
    pub name: String,
    /// In order, and none twice.
    pub steps: Vec<Square>,
    /// One move repeats a step any number of times.
    pub slides: bool,
}

/// The step sets whose distances and shortest paths have formulas, however they were written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gait {
    /// One square in any of the eight directions.
    King,
    /// One square along a file or a rank.
    Wazir,
    /// One square up or to the right.
    Lattice,
}

const KING_STEPS: &[Square] = &[
    (-1, -1),
    (-1, 0),
    (-1, 1),
    (0, -1),
    (0, 1),
    (1, -1),
    (1, 0),
    (1, 1),
];
const WAZIR_STEPS: &[Square] = &[(-1, 0), (0, -1), (0, 1), (1, 0)];
const LATTICE_STEPS: &[Square] = &[(0, 1), (1, 0)];

impl Piece {
    /// A piece that takes one of these steps in a move.
    pub fn leaping(name: String, steps: impl IntoIterator<Item = Square>) -> Piece {
        Piece {
            name,
            steps: steps.into_iter().sorted().dedup().collect(),
            slides: false,
        }
    }

    /// A piece that repeats one of these steps as often as it likes in a move.
    fn sliding(name: String, steps: impl IntoIterator<Item = Square>) -> Piece {
        Piece {
            slides: true,
            ..Piece::leaping(name, steps)
        }
    }

    pub fn named(name: &str) -> Option<Piece> {
        let name = name.to_ascii_lowercase();
        let piece = match name.as_str() {
            "king" => Piece::leaping(name, KING_STEPS.iter().copied()),
            "knight" => Piece::leaping(name, turns_and_flips((1, 2))),
            "wazir" => Piece::leaping(name, WAZIR_STEPS.iter().copied()),
            "lattice" => Piece::leaping(name, LATTICE_STEPS.iter().copied()),
            "rook" => Piece::sliding(name, WAZIR_STEPS.iter().copied()),
            "bishop" => Piece::sliding(name, turns_and_flips((1, 1))),
            "queen" => Piece::sliding(name, KING_STEPS.iter().copied()),
            _ => return None,
        };
        Some(piece)
    }

    /// `leaper(a, b)`, which goes a squares one way and b at a right angle to it.
    pub fn leaper(a: i128, b: i128) -> Result<Piece> {
        check_coordinates((a, b))?;
        let name = format!("leaper({a}, {b})");
        Ok(Piece::leaping(name, turns_and_flips((a, b))))
    }

    /// `steps {…}`, which takes just the steps that are listed.
    pub fn steps(steps: Vec<Square>) -> Result<Piece> {
        for step in &steps {
            check_coordinates(*step)?;
        }
        let written = steps.iter().unique().map(|(x, y)| format!("({x},{y})"));
        let name = format!("steps {{{}}}", written.format(", "));
        Ok(Piece::leaping(name, steps))
    }

    pub fn gait(&self) -> Option<Gait> {
        if self.slides {
            return None;
        }
        match self.steps.as_slice() {
            KING_STEPS => Some(Gait::King),
            WAZIR_STEPS => Some(Gait::Wazir),
            LATTICE_STEPS => Some(Gait::Lattice),
            _ => None,
        }
    }

    /// The piece whose moves undo this one's.
    pub fn reversed(&self) -> Piece {
        let steps = self.steps.iter().map(|step| times(-1, *step));
        Piece {
            slides: self.slides,
            ..Piece::leaping(self.name.clone(), steps)
        }
    }

    /// The most that one step changes a coordinate.
    pub fn stride(&self) -> i128 {
        let lengths = self.steps.iter().copied().map(king_distance);
        lengths.fold(0, i128::max)
    }

    /// The steps that lead to later squares. A slider has one for each line through a square.
    pub fn forward_steps(&self) -> impl Iterator<Item = Square> {
        self.steps.iter().copied().filter(|step| *step > (0, 0))
    }

    /// Whether one move has this effect on an empty board.
    pub fn covers(&self, (dx, dy): Square) -> bool {
        if !self.slides {
            return self.steps.binary_search(&(dx, dy)).is_ok();
        }
        let is_on_a_line = dx == 0 || dy == 0 || dx.abs() == dy.abs();
        is_on_a_line && self.steps.contains(&(dx.signum(), dy.signum()))
    }
}

/// The eight images of a step, some of which may be equal.
fn turns_and_flips((a, b): Square) -> impl Iterator<Item = Square> {
    let with_all_signs = |(x, y): Square| [(x, y), (x, -y), (-x, y), (-x, -y)];
    [(a, b), (b, a)].into_iter().flat_map(with_all_signs)
}
