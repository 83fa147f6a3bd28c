//! Tilings as a tree. A choice is a tile that covers the first square not yet covered.

use std::sync::Arc;

use itertools::Itertools;
use smallvec::smallvec;

use super::counter::TilingCounter;
use super::family::Tilings;
use crate::counting::board::ground::{A1, Square};
use crate::counting::fault::Result;
use crate::counting::tree::{Choice, Counter, Facts, Layout, Members, State, Tree, plural};
use crate::counting::value::{ListStyle, Value};

/// Stands for the first square in the state of a board that has no tiling.
const NO_SQUARE: i128 = -1;

impl Tree for Tilings {
    fn root(&self) -> State {
        if !self.may_be_tiled() {
            return smallvec![NO_SQUARE];
        }
        match self.board.next_free(A1) {
            Some(first) => smallvec![self.number_of(first)],
            None => State::new(),
        }
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let Some(first) = state.first_uncovered().filter(|first| *first != NO_SQUARE) else {
            return Ok(None);
        };
        let first = self.square_numbered(first);
        let is_open = |square| self.board.is_free(square) && !state.is_covered(self.slot(square));
        let mut choices = self.choices_from(first);
        let fitting = choices
            .find(|(choice, piece)| *choice >= from && piece.shape.at(first).skip(1).all(is_open));
        Ok(fitting.map(|(choice, _)| choice))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        let ((x, y), piece) = self.placed(choice);
        for square in piece.shape.at((x, y)).skip(1) {
            state.toggle(self.slot(square));
        }
        for square in self.board.free_squares((x, y + 1)) {
            if !state.is_covered(self.slot(square)) {
                state.set_first_uncovered(self.number_of(square));
                return Ok(());
            }
            state.toggle(self.slot(square));
        }
        state.clear();
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        state.first_uncovered().is_none()
    }

    /// Tiles of several sizes can cover the same squares in several numbers.
    fn progress(&self, state: &State) -> Option<i128> {
        Some(state.first_uncovered().unwrap_or(i128::MAX - 1))
    }
}

/// The state of a tiling. It is empty once the tiling is whole. Until then it is the number of the
/// first square not yet covered, and after that the slots of the later squares that are.
///
/// Those come in blocks of 64, ascending. An entry has a block's number in its high half and a bit
/// for each slot in its low half. Empty blocks are left out, so a tall board costs nothing.
trait TilingState {
    fn first_uncovered(&self) -> Option<i128>;

    fn set_first_uncovered(&mut self, square: i128);

    /// Whether the next square that has this slot is covered.
    fn is_covered(&self, slot: i128) -> bool;

    /// Flips what `is_covered` says of this slot.
    fn toggle(&mut self, slot: i128);
}

const SLOTS_PER_BLOCK: i128 = 64;
const SLOT_BITS: i128 = (1 << SLOTS_PER_BLOCK) - 1;

/// Where the blocks start in a state.
const FIRST_BLOCK: usize = 1;

impl TilingState for State {
    fn first_uncovered(&self) -> Option<i128> {
        self.first().copied()
    }

    fn set_first_uncovered(&mut self, square: i128) {
        self[0] = square;
    }

    fn is_covered(&self, slot: i128) -> bool {
        find_block(self, slot).is_ok_and(|at| self[at] & bit_of(slot) != 0)
    }

    fn toggle(&mut self, slot: i128) {
        let bit = bit_of(slot);
        match find_block(self, slot) {
            Ok(at) if self[at] & SLOT_BITS == bit => {
                self.remove(at);
            }
            Ok(at) => self[at] ^= bit,
            Err(at) => self.insert(at, (slot / SLOTS_PER_BLOCK) << SLOTS_PER_BLOCK | bit),
        }
    }
}

fn bit_of(slot: i128) -> i128 {
    1 << (slot % SLOTS_PER_BLOCK)
}

/// Where in the state the block of this slot is, or else where it belongs.
fn find_block(state: &State, slot: i128) -> std::result::Result<usize, usize> {
    state[FIRST_BLOCK..]
        .binary_search_by_key(&(slot / SLOTS_PER_BLOCK), |entry| entry >> SLOTS_PER_BLOCK)
        .map(|at| at + FIRST_BLOCK)
        .map_err(|at| at + FIRST_BLOCK)
}

impl Tilings {
    /// Where a state notes that a square is covered. The squares that a tile can have reached have
    /// different slots.
    fn slot(&self, square: Square) -> i128 {
        self.number_of(square) % self.span
    }

    /// The choice for an entry, if it is a tile on the board.
    fn choice_of(&self, entry: &Value) -> Option<Choice> {
        let parts = entry.to_entries().ok()?;
        let (colour, squares) = match &parts[..] {
            [Value::Text(name), squares] => {
                let colour = self.colours.iter().position(|colour| **colour == **name)?;
                (Some(colour), squares.to_entries().ok()?)
            }
            _ => (None, parts),
        };
        let on_board = |square: &Value| self.board.code_of(square).and(square.to_pair());
        let squares: Option<Vec<Square>> = squares.iter().map(on_board).collect();
        self.choice_on(&squares?, colour)
    }

    /// Reads `a1-a2`.
    fn read_squares(&self, text: &str) -> Option<Value> {
        let squares = text.split('-').map(|square| self.board.read(square));
        let squares: Option<Vec<Value>> = squares.collect();
        Some(Value::styled(ListStyle::Domino, squares?))
    }
}

impl Members for Tilings {
    fn entry(&self, _: &State, choice: Choice) -> Result<Option<Value>> {
        Ok(Some(self.entry_of(choice)))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        let tiles = entries.iter().map(|entry| self.choice_of(entry));
        Ok(tiles.sorted().collect())
    }

    fn read_entry(&self, text: &str) -> Option<Value> {
        let coloured = || {
            let (colour, squares) = text.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
            let colour = Value::text(&colour.trim().into());
            Some(Value::pair(colour, self.read_squares(squares)?))
        };
        self.read_squares(text).or_else(coloured)
    }

    fn layout(&self) -> Layout {
        Layout::joined_by(" ")
    }

    fn facts(&self) -> Facts {
        let tiles_of = |area: i128| usize::try_from(self.board.free_count() / area).ok();
        Facts {
            size: self.areas().all_equal_value().ok().and_then(tiles_of),
            longest: self.areas().min().and_then(tiles_of),
            ..Facts::default()
        }
    }

    fn reading(&self) -> Result<String> {
        if self.is_by_dominoes() {
            return Ok(format!("domino tilings of {}", self.board));
        }
        let pieces = self.pieces.iter();
        let tiles = pieces.filter(|piece| piece.shape.orientations().all(|way| piece.shape <= way));
        let tiles = plural(tiles.count(), "kind");
        Ok(format!(
            "tilings by {tiles} of tile, which may be turned and flipped, on {}",
            self.board
        ))
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        if self.has_long_tiles() {
            return Ok(None);
        }
        Ok(Some(Box::new(TilingCounter::new(self))))
    }
}
