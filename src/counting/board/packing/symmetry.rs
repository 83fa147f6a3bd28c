//! The turns and flips of a board, and the placements and tilings that each leaves as they are.

use itertools::{Itertools, iproduct};
use num_bigint::BigUint;

use super::placements::Placements;
use super::puzzle::domino_image;
use super::solver::Solver;
use super::tilings::Tilings;
use crate::counting::board::ground::{Rectangle, Square, code, square_of};
use crate::counting::fault::{Fault, Result};
use crate::counting::tree::Choice;

/// Swaps x and y or not, and then reverses either or both.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoardSymmetry {
    pub swaps: bool,
    pub reverses_x: bool,
    pub reverses_y: bool,
    size: (i128, i128),
    spelling: Spelling,
}

/// What a member's choices are.
#[derive(Clone, Copy, Debug)]
enum Spelling {
    Squares,
    NumberThenSquares,
    Dominoes,
}

/// The members that a symmetry maps to themselves, in member order.
pub(crate) trait FixedMembers {
    fn count(&mut self) -> Result<BigUint>;

    /// The index is from 0, and below the count.
    fn member_at(&mut self, index: &BigUint) -> Result<Vec<Choice>>;
}

/// A family that fills a board, so that the board's symmetries act on its members.
#[derive(Clone, Copy)]
pub(crate) enum Packing<'a> {
    Placements(&'a Placements),
    Tilings(&'a Tilings),
}

fn has_no_symmetry() -> Fault {
    Fault::mistake("the symmetries of a board apply only to `place` and `tilings`")
}

/// The turns, and perhaps the flips, that keep the board and its avoided squares. The identity is first.
pub(crate) fn symmetries(family: Option<Packing>, flips: bool) -> Result<Vec<BoardSymmetry>> {
    let (board, size, spelling) = match family {
        Some(Packing::Placements(it)) => (
            &it.board,
            it.size,
            it.number
                .map_or(Spelling::NumberThenSquares, |_| Spelling::Squares),
        ),
        Some(Packing::Tilings(it)) => (&it.board, it.size, Spelling::Dominoes),
        None => return Err(has_no_symmetry()),
    };
    let keeps_holes = |symmetry: &BoardSymmetry| {
        let image = |hole: &Rectangle| {
            Rectangle::spanning(symmetry.apply(hole.low), symmetry.apply(hole.high))
        };
        board
            .avoided()
            .iter()
            .all(|hole| board.avoided_in(&image(hole)) == hole.area())
    };
    let corners = [(1, 1), (size.0, 1), (1, size.1)];
    Ok(iproduct!([false, true], [false, true], [false, true])
        .map(|(swaps, reverses_x, reverses_y)| BoardSymmetry {
            swaps,
            reverses_x,
            reverses_y,
            size,
            spelling,
        })
        .filter(|symmetry| (flips || !symmetry.is_flip()) && (!symmetry.swaps || size.0 == size.1))
        .filter(keeps_holes)
        .unique_by(|symmetry| {
            (board.free_count() > 0).then(|| corners.map(|corner| symmetry.apply(corner)))
        })
        .collect())
}

impl BoardSymmetry {
    pub fn is_flip(&self) -> bool {
        self.swaps ^ self.reverses_x ^ self.reverses_y
    }

    pub fn apply(&self, (x, y): Square) -> Square {
        let (x, y) = if self.swaps { (y, x) } else { (x, y) };
        (
            if self.reverses_x {
                self.size.0 + 1 - x
            } else {
                x
            },
            if self.reverses_y {
                self.size.1 + 1 - y
            } else {
                y
            },
        )
    }

    /// The choices of the member that this one is mapped to.
    pub fn image(&self, member: &[Choice]) -> Vec<Choice> {
        let skipped = usize::from(matches!(self.spelling, Spelling::NumberThenSquares));
        let (number, entries) = member.split_at(skipped.min(member.len()));
        let image = |choice: &Choice| match self.spelling {
            Spelling::Dominoes => domino_image(*choice, |square| self.apply(square)),
            _ => code(self.apply(square_of(*choice))),
        };
        number
            .iter()
            .copied()
            .chain(entries.iter().map(image).sorted())
            .collect()
    }

    pub fn fixed(&self, family: Option<Packing>) -> Result<Box<dyn FixedMembers>> {
        let image = |square| self.apply(square);
        let (puzzle, size, most) = match family {
            Some(Packing::Placements(it)) => (
                it.puzzle(image)?,
                it.number,
                it.number.is_none().then(|| it.most() as u64),
            ),
            Some(Packing::Tilings(it)) => (it.puzzle(image)?, None, None),
            None => return Err(has_no_symmetry()),
        };
        Ok(Box::new(Fixed {
            solver: Solver::new(puzzle),
            size,
            most,
            by_size: Vec::new(),
        }))
    }
}

struct Fixed {
    solver: Solver,
    size: Option<u64>,
    /// The largest size, if the size is the first choice.
    most: Option<u64>,
    by_size: Vec<BigUint>,
}

impl FixedMembers for Fixed {
    fn count(&mut self) -> Result<BigUint> {
        self.solver.extending(self.size, &[])
    }

    fn member_at(&mut self, index: &BigUint) -> Result<Vec<Choice>> {
        let Some(most) = self.most else {
            return self.solver.member_at(self.size, index);
        };
        let mut index = index.clone();
        for size in 0..=most {
            if self.by_size.len() as u64 == size {
                self.by_size.push(self.solver.extending(Some(size), &[])?);
            }
            if index < self.by_size[size as usize] {
                return Ok([size.into()]
                    .into_iter()
                    .chain(self.solver.member_at(Some(size), &index)?)
                    .collect());
            }
            index -= &self.by_size[size as usize];
        }
        Err(Fault::undefined(
            "no member that this symmetry fixes has so high an index",
        ))
    }
}
