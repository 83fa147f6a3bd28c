//! Placements and tilings in one form: take items that do not clash, stage by stage.
//!
//! Under a symmetry an item is a whole orbit of pieces or dominoes, and the solutions are the members that it fixes.

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::placements::{Placements, line};
use super::tilings::{Tilings, domino, halves};
use crate::counting::board::ground::{Square, code, plus};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::tree::Choice;

/// Names something that only one item can have, such as a square or a line.
pub(super) type Resource = i128;

pub(super) type Resources = SmallVec<[Resource; 4]>;

pub(super) struct Item {
    /// The choices that it adds to a member, ascending. Their number is its size.
    pub choices: SmallVec<[Choice; 1]>,
    /// No earlier item may have marked these.
    pub needs: Resources,
    pub marks: Resources,
}

/// At most one of its items is taken.
pub(super) struct Stage {
    pub items: Vec<Item>,
    /// One must be taken, unless this is marked already.
    pub covers: Option<Resource>,
}

pub(super) type Puzzle = Vec<Stage>;

impl Item {
    /// An item that keeps these resources to itself.
    pub fn holding(
        choices: SmallVec<[Choice; 1]>,
        resources: impl Iterator<Item = Resource>,
    ) -> Item {
        let needs: Resources = resources.sorted().dedup().collect();
        Item {
            choices,
            marks: needs.clone(),
            needs,
        }
    }
}

fn orbit<T: Copy + Ord>(first: T, image: impl Fn(T) -> T) -> SmallVec<[T; 4]> {
    std::iter::successors(Some(first), |last| {
        Some(image(*last)).filter(|next| *next != first)
    })
    .sorted()
    .collect()
}

/// Orders squares so that a sweep runs along the board, with its profile across the shorter side.
fn sweep_order((width, height): (i128, i128), (x, y): Square) -> Square {
    if height <= width { (x, y) } else { (y, x) }
}

fn reserve(squares: i128) -> Result<()> {
    budget::reserve(squares as f64 * 800.0, "the table of the board's squares")
}

impl Placements {
    /// The placements that `image` maps to themselves.
    pub(super) fn puzzle(&self, image: impl Fn(Square) -> Square) -> Result<Puzzle> {
        reserve(self.board.free_count())?;
        let (squares, order) = (self.squares()?, |square: &Square| {
            sweep_order(self.size, *square)
        });
        let leader = |square: Square| {
            orbit(square, &image)
                .into_iter()
                .min_by_key(order)
                .unwrap_or(square)
        };
        let mut stages = Vec::new();
        for square in squares
            .iter()
            .copied()
            .sorted_by_key(order)
            .filter(|square| leader(*square) == *square)
        {
            budget::poll()?;
            let pieces = orbit(square, &image);
            let clashes = pieces.iter().any(|other| self.attacks(square, *other));
            if clashes
                || pieces
                    .iter()
                    .any(|piece| squares.binary_search(piece).is_err())
            {
                continue;
            }
            let choices = pieces.iter().copied().map(code).collect();
            let item = if self.piece.slides {
                let lines = pieces
                    .iter()
                    .flat_map(|piece| self.piece.forward_steps().map(|axis| line(*piece, axis)));
                Item::holding(choices, lines)
            } else {
                let hit = self
                    .piece
                    .steps
                    .iter()
                    .map(|step| plus(square, *step))
                    .filter(|hit| self.board.is_free(*hit));
                let later = hit.map(leader).filter(|hit| order(hit) > order(&square));
                Item {
                    choices,
                    needs: smallvec![code(square)],
                    marks: later.map(code).collect(),
                }
            };
            stages.push(Stage {
                items: vec![item],
                covers: None,
            });
        }
        Ok(stages)
    }
}

impl Tilings {
    /// The tilings that `image` maps to themselves.
    pub(super) fn puzzle(&self, image: impl Fn(Square) -> Square) -> Result<Puzzle> {
        if !self.is_balanced() {
            return Ok(vec![Stage {
                items: Vec::new(),
                covers: Some(0),
            }]);
        }
        reserve(self.board.free_count())?;
        let order = |square: &Square| sweep_order(self.size, *square);
        let leader = |square: Square| {
            orbit(square, &image)
                .into_iter()
                .min_by_key(order)
                .unwrap_or(square)
        };
        let item = |square: Square, other: Square| {
            let dominoes = orbit(domino(square, other), |choice| domino_image(choice, &image));
            let covered = || dominoes.iter().copied().flat_map(halves);
            covered().all_unique().then(|| {
                Item::holding(
                    dominoes.iter().copied().collect(),
                    covered().map(leader).map(code),
                )
            })
        };
        let leaders = self
            .board
            .free_squares((1, 1))
            .filter(|square| leader(*square) == *square)
            .sorted_by_key(order);
        let stage = |square: Square| {
            let beside = [(0, 1), (1, 0), (0, -1), (-1, 0)]
                .into_iter()
                .map(|step| plus(square, step));
            let later = beside.filter(|other| {
                self.board.is_free(*other) && order(&leader(*other)) >= order(&square)
            });
            let items = later
                .filter_map(|other| item(square, other))
                .unique_by(|item| item.choices[0])
                .collect();
            budget::poll().map(|()| Stage {
                items,
                covers: Some(code(square)),
            })
        };
        leaders.map(stage).collect()
    }
}

pub(super) fn domino_image(choice: Choice, image: impl Fn(Square) -> Square) -> Choice {
    let [a, b] = halves(choice).map(image);
    domino(a, b)
}

/// For each stage and for the end: no more than this size can be added from there on.
pub(super) fn room(puzzle: &Puzzle) -> Vec<u64> {
    let mut room = vec![0; puzzle.len() + 1];
    // A run of stages whose items all keep one resource to themselves gives one item at most.
    let (mut shared, mut after_run) = (Resources::new(), 0);
    for (at, stage) in puzzle.iter().enumerate().rev() {
        let is_held = |resource: &Resource| {
            stage
                .items
                .iter()
                .all(|item| item.needs.contains(resource) && item.marks.contains(resource))
        };
        shared.retain(|resource| is_held(resource));
        if shared.is_empty() {
            shared = stage
                .items
                .iter()
                .take(1)
                .flat_map(|item| item.needs.iter().copied())
                .filter(is_held)
                .collect();
            after_run = room[at + 1];
        }
        let largest = stage
            .items
            .iter()
            .map(|item| item.choices.len() as u64)
            .fold(0, u64::max);
        room[at] = room[at + 1].max(after_run + largest);
    }
    room
}
