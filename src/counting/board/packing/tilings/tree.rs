//! Tilings as a tree. A choice is a domino that covers the first square not yet covered.

use std::sync::Arc;

use itertools::Itertools;
use smallvec::smallvec;

use super::counter::TilingCounter;
use super::domino::{domino, dominoes_from, halves};
use super::family::Tilings;
use crate::counting::board::ground::{A1, Square, code, minus, square_of};
use crate::counting::fault::Result;
use crate::counting::tree::{Choice, Counter, Facts, Layout, Members, State, Tree};
use crate::counting::value::{ListStyle, Value};

impl Tree for Tilings {
    fn root(&self) -> State {
        if !self.is_balanced() {
            // A dead end, since no domino starts off the board.
            return smallvec![code((0, 0))];
        }
        match self.board.next_free(A1) {
            Some(first) => smallvec![code(first)],
            None => State::new(),
        }
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let Some(first) = state.first_uncovered() else {
            return Ok(None);
        };
        let fits = |domino: &Choice| {
            let [_, second_half] = halves(*domino);
            self.board.is_free(second_half) && !state.is_covered(second_half.1)
        };
        let dominoes = dominoes_from(first).into_iter();
        Ok(dominoes.filter(|domino| *domino >= from).find(fits))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        let [(x, y), second_half] = halves(choice);
        // A domino that lies across marks its rank for the next file, which is met after every
        // other rank.
        state.toggle(second_half.1);
        for square in self.board.free_squares((x, y + 1)) {
            if !state.is_covered(square.1) {
                state.set_first_uncovered(square);
                return Ok(());
            }
            state.toggle(square.1);
        }
        state.clear();
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        state.first_uncovered().is_none()
    }
}

/// The state of a tiling. It is empty once the tiling is whole. Until then it is the code of the
/// first square not yet covered, and after that the ranks whose next square is covered already.
///
/// Those come in blocks of 64, ascending. An entry has a block's number in its high half and a bit
/// for each rank in its low half. Empty blocks are left out, so a tall board costs nothing.
trait TilingState {
    fn first_uncovered(&self) -> Option<Choice>;

    fn set_first_uncovered(&mut self, square: Square);

    /// Whether the next square of this rank is covered.
    fn is_covered(&self, rank: i128) -> bool;

    /// Flips what `is_covered` says of this rank.
    fn toggle(&mut self, rank: i128);
}

const RANKS_PER_BLOCK: i128 = 64;
const RANK_BITS: i128 = (1 << RANKS_PER_BLOCK) - 1;

/// Where the blocks start in a state.
const FIRST_BLOCK: usize = 1;

impl TilingState for State {
    fn first_uncovered(&self) -> Option<Choice> {
        self.first().copied()
    }

    fn set_first_uncovered(&mut self, square: Square) {
        self[0] = code(square);
    }

    fn is_covered(&self, rank: i128) -> bool {
        find_block(self, rank).is_ok_and(|at| self[at] & bit_of(rank) != 0)
    }

    fn toggle(&mut self, rank: i128) {
        let bit = bit_of(rank);
        match find_block(self, rank) {
            Ok(at) if self[at] & RANK_BITS == bit => {
                self.remove(at);
            }
            Ok(at) => self[at] ^= bit,
            Err(at) => self.insert(at, (rank / RANKS_PER_BLOCK) << RANKS_PER_BLOCK | bit),
        }
    }
}

fn bit_of(rank: i128) -> i128 {
    1 << (rank % RANKS_PER_BLOCK)
}

/// Where in the state the block of this rank is, or else where it belongs.
fn find_block(state: &State, rank: i128) -> std::result::Result<usize, usize> {
    state[FIRST_BLOCK..]
        .binary_search_by_key(&(rank / RANKS_PER_BLOCK), |entry| entry >> RANKS_PER_BLOCK)
        .map(|at| at + FIRST_BLOCK)
        .map_err(|at| at + FIRST_BLOCK)
}

impl Tilings {
    /// A domino as an entry of a member, which prints as `a1-a2`.
    fn domino_value(&self, halves: [Square; 2]) -> Value {
        let squares = halves.map(|half| self.board.square_value(half));
        Value::styled(ListStyle::Domino, squares)
    }

    /// The choice for an entry, if it is two neighbouring squares of the board.
    fn choice_of(&self, entry: &Value) -> Option<Choice> {
        let Value::List(list) = entry else {
            return None;
        };
        let (a, b) = list.entries.iter().collect_tuple()?;
        let a = square_of(self.board.code_of(a)?);
        let b = square_of(self.board.code_of(b)?);
        let (dx, dy) = minus(a, b);
        (dx.abs() + dy.abs() == 1).then(|| domino(a, b))
    }
}

impl Members for Tilings {
    fn entry(&self, _: &State, choice: Choice) -> Result<Option<Value>> {
        Ok(Some(self.domino_value(halves(choice))))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        let dominoes = entries.iter().map(|entry| self.choice_of(entry));
        Ok(dominoes.sorted().collect())
    }

    fn read_entry(&self, text: &str) -> Option<Value> {
        let (a, b) = text.split('-').collect_tuple()?;
        let a = self.board.read(a)?.to_pair()?;
        let b = self.board.read(b)?.to_pair()?;
        Some(self.domino_value([a, b]))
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
        Ok(Some(Box::new(TilingCounter::new(self))))
    }
}
