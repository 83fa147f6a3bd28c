//! `tilings dominoes`: exact covers of the free squares.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;
use smallvec::smallvec;

use super::solver::Solver;
use crate::counting::board::ground::{Board, Rectangle, Square, code, square_of};
use crate::counting::fault::Result;
use crate::counting::tree::{Choice, Counter, Facts, Layout, Members, State, Tree};
use crate::counting::value::{ListStyle, Value};

/// A choice is a domino that covers the first square not yet covered.
pub(crate) fn tilings(board: Board) -> Result<Tilings> {
    let size = board.finite("a tiling")?;
    Ok(Tilings { board, size })
}

/// A state is the first square not yet covered, and then the ranks whose next square is covered already.
/// Those come 64 to an entry, beside the entry's number, so that a tall board costs nothing until it is used.
/// The empty state is a whole tiling.
pub(crate) struct Tilings {
    pub board: Board,
    /// The board's width and height.
    pub size: (i128, i128),
}

/// The choice for the domino on two neighbouring squares.
pub(super) fn domino(a: Square, b: Square) -> Choice {
    code(a.min(b)) * 2 + i128::from(a.0 != b.0)
}

pub(super) fn halves(domino: Choice) -> [Square; 2] {
    let (x, y) = square_of(domino >> 1);
    [(x, y), (x + (domino & 1), y + 1 - (domino & 1))]
}

fn find_rank(state: &State, rank: i128) -> std::result::Result<usize, usize> {
    state[1..]
        .binary_search_by_key(&(rank / 64), |entry| entry >> 64)
        .map(|at| at + 1)
        .map_err(|at| at + 1)
}

fn is_covered(state: &State, rank: i128) -> bool {
    find_rank(state, rank).is_ok_and(|at| state[at] >> (rank % 64) & 1 == 1)
}

fn toggle(state: &mut State, rank: i128) {
    let bit = 1 << (rank % 64);
    match find_rank(state, rank) {
        Ok(at) if state[at] as u64 == bit as u64 => drop(state.remove(at)),
        Ok(at) => state[at] ^= bit,
        Err(at) => state.insert(at, (rank / 64) << 64 | bit),
    }
}

impl Tilings {
    /// Whether the free squares are half dark and half light, as those under dominoes are.
    pub(super) fn is_balanced(&self) -> bool {
        let excess = |part: &Rectangle| {
            part.area() % 2
                * if (part.low.0 + part.low.1) % 2 == 0 {
                    1
                } else {
                    -1
                }
        };
        excess(&self.board.bounds()) == self.board.avoided().iter().map(excess).sum()
    }

    fn domino_value(&self, halves: [Square; 2]) -> Value {
        Value::styled(
            ListStyle::Domino,
            halves.map(|half| self.board.square_value(half)),
        )
    }

    fn choice_of(&self, entry: &Value) -> Option<Choice> {
        let Value::List(list) = entry else {
            return None;
        };
        let (a, b) = list
            .entries
            .iter()
            .map(|half| self.board.code_of(half).map(square_of))
            .collect_tuple()?;
        a.zip(b)
            .filter(|(a, b)| (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1)
            .map(|(a, b)| domino(a, b))
    }
}

impl Tree for Tilings {
    fn root(&self) -> State {
        if !self.is_balanced() {
            // No domino starts off the board.
            return smallvec![code((0, 0))];
        }
        self.board.next_free((1, 1)).map(code).into_iter().collect()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let Some(first) = state.first() else {
            return Ok(None);
        };
        Ok([first * 2, first * 2 + 1]
            .into_iter()
            .filter(|domino| *domino >= from)
            .find(|domino| {
                let [_, other] = halves(*domino);
                self.board.is_free(other) && !is_covered(state, other.1)
            }))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        let [(x, y), other] = halves(choice);
        // A domino that lies across marks its rank for the next file, which is met after every other rank.
        toggle(state, other.1);
        for square in self.board.free_squares((x, y + 1)) {
            if !is_covered(state, square.1) {
                state[0] = code(square);
                return Ok(());
            }
            toggle(state, square.1);
        }
        state.clear();
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        state.is_empty()
    }
}

impl Members for Tilings {
    fn entry(&self, _: &State, choice: Choice) -> Result<Option<Value>> {
        Ok(Some(self.domino_value(halves(choice))))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        let dominoes: Option<Vec<Choice>> =
            entries.iter().map(|entry| self.choice_of(entry)).collect();
        Ok(dominoes.map(|dominoes| dominoes.into_iter().sorted().collect()))
    }

    fn read_entry(&self, text: &str) -> Option<Value> {
        let (a, b) = text
            .split('-')
            .map(|half| self.board.read(half)?.to_pair())
            .collect_tuple()?;
        Some(self.domino_value([a?, b?]))
    }

    fn layout(&self) -> Layout {
        Layout::joined_by(" ")
    }

    fn facts(&self) -> Facts {
        let size = usize::try_from(self.board.free_count() / 2).ok();
        Facts {
            size,
            longest: size,
            ..Facts::default()
        }
    }

    fn reading(&self) -> Result<String> {
        Ok(format!("domino tilings of {}", self.board))
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        Ok(Some(Box::new(TilingCounter {
            tilings: self,
            solver: None,
        })))
    }
}

struct TilingCounter {
    tilings: Arc<Tilings>,
    solver: Option<Solver>,
}

impl Counter for TilingCounter {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let solver = match &mut self.solver {
            Some(solver) => solver,
            None => self
                .solver
                .insert(Solver::new(self.tilings.puzzle(|square| square)?)),
        };
        solver.extending(None, prefix)
    }

    /// On a wide board the sweep is as slow as a search.
    fn searches(&self) -> bool {
        self.tilings.size.0.min(self.tilings.size.1) > 16 && self.tilings.is_balanced()
    }
}
