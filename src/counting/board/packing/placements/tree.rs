//! Placements as a tree. A choice is the code of a square, and the squares ascend. If the question
//! gives no number of pieces, the first choice is that number.

use std::sync::Arc;

use itertools::Itertools;
use smallvec::smallvec;

use super::counter::PlacementCounter;
use super::family::{Kind, Placements};
use super::line::{line, rank_in_file};
use crate::counting::board::ground::{A1, Square, code, plus, square_of};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::tree::{Choice, Counter, Facts, Layout, Members, State, Tree};
use crate::counting::value::Value;

/// A state, read.
enum Position<'a> {
    /// The empty state: the number of pieces is still to be chosen.
    Unsized,
    Placing {
        /// How many pieces are to come: at least one.
        left: i128,
        /// The code of the first square that is still open.
        first: Choice,
        /// What is attacked from that square on, ascending: a leaper's squares or a slider's lines.
        threats: &'a [i128],
    },
    /// No piece can follow. The state starts with the number that are missing.
    Over,
}

/// Where the threats start in a state.
const FIRST_THREAT: usize = 2;

impl Position<'_> {
    fn of(state: &State) -> Position<'_> {
        match &state[..] {
            [] => Position::Unsized,
            [left, first, threats @ ..] if *left > 0 => Position::Placing {
                left: *left,
                first: *first,
                threats,
            },
            _ => Position::Over,
        }
    }
}

/// The state of a whole placement.
fn finished() -> State {
    smallvec![0]
}

impl Tree for Placements {
    fn root(&self) -> State {
        match self.number {
            Some(number) => self.starting_with(number.into()),
            None => State::new(),
        }
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        match Position::of(state) {
            Position::Unsized => {
                let number = from.max(0);
                Ok((number <= self.most()).then_some(number))
            }
            Position::Placing {
                left,
                first,
                threats,
            } => self.next_safe_square(square_of(from.max(first)), left, threats),
            Position::Over => Ok(None),
        }
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        *state = match Position::of(state) {
            Position::Unsized => self.starting_with(choice),
            Position::Placing { left: 1, .. } | Position::Over => finished(),
            Position::Placing { left, threats, .. } => {
                self.after_placing(square_of(choice), left - 1, threats)
            }
        };
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        let missing = state.first();
        missing == Some(&0)
    }
}

impl Placements {
    /// The state of the empty board, with so many pieces to place. Too many are a dead end.
    fn starting_with(&self, pieces: i128) -> State {
        if pieces > self.most() {
            smallvec![pieces]
        } else {
            smallvec![pieces, code(A1)]
        }
    }

    /// The code of the first square from `first` on that can take the next of `left` pieces.
    fn next_safe_square(
        &self,
        first: Square,
        left: i128,
        threats: &[i128],
    ) -> Result<Option<Choice>> {
        for square in self.board.free_squares(first) {
            if self.room(square) < left {
                break;
            }
            if !self.is_threatened(square, threats) && self.sieve.passes_square(square) {
                return Ok(Some(code(square)));
            }
            budget::poll()?;
        }
        Ok(None)
    }

    /// The state once a piece stands on `square` and `left` more are to come. Threats that reach no
    /// later square are dropped, so that more states are equal.
    fn after_placing(&self, square: Square, left: i128, threats: &[i128]) -> State {
        let first = self.after(square);
        let mut state: State = smallvec![left, code(first)];
        let old = threats.iter().copied();
        if self.piece.slides {
            let (_, height) = self.size;
            let is_on_board = |line: &i128| (1..=height).contains(&rank_in_file(*line, first.0));
            state.extend(old.chain(self.lines_through(square)).filter(is_on_board));
            state[FIRST_THREAT..].sort_unstable();
        } else {
            let attacked = self.piece.forward_steps().map(|step| plus(square, step));
            let new = attacked.filter(|it| self.board.is_free(*it)).map(code);
            let all = old.merge(new).dedup();
            state.extend(all.filter(|threat| *threat >= code(first)));
        }
        state
    }

    /// The lines that a slider attacks from this square, but for the file, which it leaves behind.
    fn lines_through(&self, square: Square) -> impl Iterator<Item = i128> {
        let axes = self.piece.forward_steps().filter(|(dx, _)| *dx == 1);
        axes.map(move |axis| line(square, axis))
    }

    fn is_threatened(&self, square: Square, threats: &[i128]) -> bool {
        let is_threat = |name: i128| threats.binary_search(&name).is_ok();
        if self.piece.slides {
            self.lines_through(square).any(is_threat)
        } else {
            is_threat(code(square))
        }
    }
}

impl Members for Placements {
    fn entry(&self, state: &State, choice: Choice) -> Result<Option<Value>> {
        if let Position::Unsized = Position::of(state) {
            return Ok(None);
        }
        Ok(Some(self.board.square_value(square_of(choice))))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        let Some(mut choices) = self.board.codes_of(entries) else {
            return Ok(None);
        };
        choices.sort_unstable();
        if self.number.is_none() {
            choices.insert(0, entries.len() as Choice);
        }
        Ok(Some(choices))
    }

    fn read_entry(&self, text: &str) -> Option<Value> {
        self.board.read(text)
    }

    fn layout(&self) -> Layout {
        Layout::SELECTION
    }

    fn facts(&self) -> Facts {
        let size = self.number.and_then(|number| usize::try_from(number).ok());
        let longest = size.or_else(|| usize::try_from(self.most()).ok());
        Facts {
            size,
            longest,
            wraps: false,
            rarely_merges: self.kind == Kind::Queens,
        }
    }

    fn reading(&self) -> Result<String> {
        let name = &self.piece.name;
        let pieces = match self.number {
            Some(1) => format!("1 {name}"),
            Some(number) => format!("{number} identical {name}s"),
            None => format!("any number of identical {name}s"),
        };
        let rule = match self.kind {
            Kind::Stones => "",
            _ => ", no two attacking",
        };
        Ok(format!("placements of {pieces}{rule}, on {}", self.board))
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        Ok(Some(Box::new(PlacementCounter::new(self))))
    }
}
