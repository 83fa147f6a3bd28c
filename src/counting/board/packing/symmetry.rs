//! The turns and flips of a board, and what they do to placements and tilings.

use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::fixed::{FixedMembers, Solutions, SolutionsBySize};
use super::placements::Placements;
use super::puzzle::{Puzzle, Swept};
use super::tilings::Tilings;
use crate::counting::board::ground::{A1, Board, Rectangle, Square, code, square_of};
use crate::counting::fault::{Fault, OrInternal, Result};
use crate::counting::tree::Choice;
use crate::counting::value::Value;

/// Swaps x and y or not, and then reverses either or both.
#[derive(Clone, Debug)]
pub(crate) struct BoardSymmetry {
    pub swaps: bool,
    pub reverses_x: bool,
    pub reverses_y: bool,
    size: (i128, i128),
    spelling: Spelling,
}

/// What a member's choices are.
#[derive(Clone, Debug)]
enum Spelling {
    Squares,
    NumberThenSquares,
    Tiles(Arc<Tilings>),
}

/// A family that fills a board, so that the board's symmetries act on its members.
#[derive(Clone, Copy)]
pub(crate) enum Packing<'a> {
    Placements(&'a Placements),
    Tilings(&'a Arc<Tilings>),
}

impl<'a> Packing<'a> {
    fn board(self) -> &'a Board {
        match self {
            Packing::Placements(placements) => &placements.board,
            Packing::Tilings(tilings) => &tilings.board,
        }
    }

    fn size(self) -> (i128, i128) {
        match self {
            Packing::Placements(placements) => placements.size,
            Packing::Tilings(tilings) => tilings.size,
        }
    }

    fn spelling(self) -> Spelling {
        match self {
            Packing::Placements(placements) if placements.number.is_some() => Spelling::Squares,
            Packing::Placements(_) => Spelling::NumberThenSquares,
            Packing::Tilings(tilings) => Spelling::Tiles(tilings.clone()),
        }
    }

    /// How many entries each member must have, if that is set.
    fn number(self) -> Option<u64> {
        match self {
            Packing::Placements(placements) => placements.number,
            Packing::Tilings(_) => None,
        }
    }

    /// The members that `image` maps to themselves.
    fn puzzle(self, image: impl Fn(Square) -> Square) -> Result<Puzzle> {
        match self {
            Packing::Placements(placements) => placements.puzzle(image),
            Packing::Tilings(tilings) => tilings.puzzle(image),
        }
    }

    /// The square or the tile that a choice stands for.
    pub fn entry(self, choice: Choice) -> Value {
        match self {
            Packing::Placements(placements) => placements.board.square_value(square_of(choice)),
            Packing::Tilings(tilings) => tilings.entry_of(choice),
        }
    }

    /// The choice of every square or tile that the board has room for, unless they may be more than
    /// `most`.
    pub fn possible_entries(self, most: usize) -> Option<Vec<Choice>> {
        if self.board().free_count() > most as i128 {
            return None;
        }
        let choices = match self {
            Packing::Placements(_) => self.board().free_squares(A1).map(code).collect_vec(),
            Packing::Tilings(tilings) => tilings.possible_choices().take(most + 1).collect(),
        };
        (choices.len() <= most).then_some(choices)
    }

    /// The members, or those that a symmetry leaves as they are, with their entries in the order of
    /// a sweep. `None` if the board is too wide for one.
    pub fn swept(self, symmetry: Option<&BoardSymmetry>) -> Result<Option<Swept>> {
        let puzzle = self.puzzle(|square| symmetry.map_or(square, |it| it.apply(square)))?;
        Ok(Swept::of(&puzzle, self.number(), |choice| {
            self.entry(choice)
        }))
    }
}

/// The turns, and perhaps the flips, that keep the board and its avoided squares. The identity is
/// first, and no two move the squares alike. `None` is a family of another kind, and is refused.
pub(crate) fn symmetries(family: Option<Packing>, flips: bool) -> Result<Vec<BoardSymmetry>> {
    let family = family.ok_or_else(has_no_symmetry)?;
    let board = family.board();
    let mut group: Vec<BoardSymmetry> = Vec::new();
    for (swaps, reverses_x, reverses_y) in iproduct!([false, true], [false, true], [false, true]) {
        let symmetry = BoardSymmetry {
            swaps,
            reverses_x,
            reverses_y,
            size: family.size(),
            spelling: family.spelling(),
        };
        let is_wanted = flips || !symmetry.is_flip();
        let is_new = !group.iter().any(|old| old.acts_like(&symmetry, board));
        if is_wanted && is_new && symmetry.keeps(board) {
            group.push(symmetry);
        }
    }
    Ok(group)
}

fn has_no_symmetry() -> Fault {
    Fault::mistake("the symmetries of a board apply only to `place` and `tilings`")
}

impl BoardSymmetry {
    /// Each of the three is a flip, and two flips make a turn.
    pub fn is_flip(&self) -> bool {
        self.swaps ^ self.reverses_x ^ self.reverses_y
    }

    pub fn apply(&self, (x, y): Square) -> Square {
        let (width, height) = self.size;
        let (x, y) = if self.swaps { (y, x) } else { (x, y) };
        let x = if self.reverses_x { width + 1 - x } else { x };
        let y = if self.reverses_y { height + 1 - y } else { y };
        (x, y)
    }

    /// Whether it maps the board, and the avoided squares, onto themselves.
    fn keeps(&self, board: &Board) -> bool {
        let (width, height) = self.size;
        if self.swaps && width != height {
            return false;
        }
        board.avoided().iter().all(|hole| {
            let image = Rectangle::spanning(self.apply(hole.low), self.apply(hole.high));
            board.avoided_in(&image) == hole.area()
        })
    }

    /// Whether the two move every square alike, as some do on a board that is one square wide.
    /// Three corners decide it.
    fn acts_like(&self, other: &BoardSymmetry, board: &Board) -> bool {
        let (width, height) = self.size;
        let corners = [A1, (width, 1), (1, height)];
        let agrees = |corner| self.apply(corner) == other.apply(corner);
        corners.into_iter().all(agrees) || board.free_count() == 0
    }

    /// The choices of the member that this one is mapped to.
    pub fn image(&self, member: &[Choice]) -> Vec<Choice> {
        let first_entry = usize::from(matches!(self.spelling, Spelling::NumberThenSquares));
        let (number, entries) = member.split_at(first_entry.min(member.len()));
        let images = entries.iter().map(|entry| self.image_of_entry(*entry));
        number.iter().copied().chain(images.sorted()).collect()
    }

    /// The choice of the square or the tile that this one is mapped to.
    pub fn image_of_entry(&self, choice: Choice) -> Choice {
        match &self.spelling {
            Spelling::Tiles(tilings) => tilings.image(choice, |square| self.apply(square)),
            Spelling::Squares | Spelling::NumberThenSquares => code(self.apply(square_of(choice))),
        }
    }

    /// The members of the family that this symmetry maps to themselves.
    pub fn fixed(&self, family: Packing) -> Result<Box<dyn FixedMembers>> {
        let puzzle = family.puzzle(|square| self.apply(square))?;
        match family {
            Packing::Placements(placements) if placements.number.is_none() => {
                let largest = u64::try_from(placements.most())
                    .or_internal("a board whose squares were listed holds few pieces")?;
                Ok(Box::new(SolutionsBySize::new(puzzle, largest)))
            }
            _ => Ok(Box::new(Solutions::new(puzzle, family.number()))),
        }
    }
}
