//! Pieces: the steps that each may take, and whether it slides along them.

use itertools::Itertools;

use super::board::check_coordinates;
use super::square::Square;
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
    King,
    Wazir,
    Lattice,
}

fn all_eight((a, b): Square) -> impl Iterator<Item = Square> {
    [(a, b), (b, a)]
        .into_iter()
        .flat_map(|(x, y)| [(x, y), (x, -y), (-x, y), (-x, -y)])
}

impl Piece {
    fn new(name: String, steps: impl IntoIterator<Item = Square>, slides: bool) -> Piece {
        Piece {
            name,
            steps: steps.into_iter().sorted().dedup().collect(),
            slides,
        }
    }

    pub fn named(name: &str) -> Option<Piece> {
        let name = name.to_ascii_lowercase();
        let (leaps, slides): (&[Square], bool) = match name.as_str() {
            "king" => (&[(1, 0), (1, 1)], false),
            "knight" => (&[(1, 2)], false),
            "wazir" => (&[(1, 0)], false),
            "rook" => (&[(1, 0)], true),
            "bishop" => (&[(1, 1)], true),
            "queen" => (&[(1, 0), (1, 1)], true),
            "lattice" => return Some(Piece::new(name, [(0, 1), (1, 0)], false)),
            _ => return None,
        };
        Some(Piece::new(
            name,
            leaps.iter().copied().flat_map(all_eight),
            slides,
        ))
    }

    pub fn leaper(a: i128, b: i128) -> Result<Piece> {
        check_coordinates((a, b))?;
        Ok(Piece::new(
            format!("leaper({a}, {b})"),
            all_eight((a, b)),
            false,
        ))
    }

    pub fn steps(steps: Vec<Square>) -> Result<Piece> {
        steps.iter().copied().try_for_each(check_coordinates)?;
        let name = format!(
            "steps {{{}}}",
            steps
                .iter()
                .unique()
                .map(|(x, y)| format!("({x},{y})"))
                .format(", ")
        );
        Ok(Piece::new(name, steps, false))
    }

    pub fn gait(&self) -> Option<Gait> {
        match self.steps.as_slice() {
            _ if self.slides => None,
            [
                (-1, -1),
                (-1, 0),
                (-1, 1),
                (0, -1),
                (0, 1),
                (1, -1),
                (1, 0),
                (1, 1),
            ] => Some(Gait::King),
            [(-1, 0), (0, -1), (0, 1), (1, 0)] => Some(Gait::Wazir),
            [(0, 1), (1, 0)] => Some(Gait::Lattice),
            _ => None,
        }
    }

    /// The piece whose moves undo this one's.
    pub fn reversed(&self) -> Piece {
        Piece::new(
            self.name.clone(),
            self.steps.iter().map(|(x, y)| (-x, -y)),
            self.slides,
        )
    }

    /// The most that one step changes a coordinate.
    pub fn stride(&self) -> i128 {
        self.steps
            .iter()
            .map(|(x, y)| x.abs().max(y.abs()))
            .max()
            .unwrap_or(0)
    }

    /// The steps that lead to later squares. For a slider, that is one for each line through a square.
    pub fn forward_steps(&self) -> impl Iterator<Item = Square> {
        self.steps.iter().copied().filter(|step| *step > (0, 0))
    }

    /// Whether one move has this effect on an empty board.
    pub fn covers(&self, (dx, dy): Square) -> bool {
        if self.slides {
            (dx == 0 || dy == 0 || dx.abs() == dy.abs())
                && self.steps.contains(&(dx.signum(), dy.signum()))
        } else {
            self.steps.binary_search(&(dx, dy)).is_ok()
        }
    }
}
