//! `place N PIECES`: selections of squares, no two of which attack each other.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use smallvec::smallvec;

use super::placed::PlacementCounter;
use crate::counting::board::ground::{
    Board, Piece, Sieve, Square, SquareTest, code, cross, plus, square_of,
};
use crate::counting::board::sweep::cached;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::tree::{Choice, Counter, Facts, Layout, Members, State, Tree};
use crate::counting::value::Value;

/// A choice is the code of a square, but without a number the first choice is the number.
pub(crate) fn placements(pieces: &str, number: Option<u64>, board: Board) -> Result<Placements> {
    let name = pieces.to_ascii_lowercase();
    let name = name.strip_suffix('s').unwrap_or(&name);
    let kind = match name {
        "queen" => Kind::Queens,
        "rook" => Kind::Rooks,
        "bishop" => Kind::Bishops,
        "knight" => Kind::Knights,
        "king" => Kind::Kings,
        "stone" => Kind::Stones,
        _ => {
            return Err(Fault::mistake(format!("`{pieces}` cannot be placed"))
                .with_help("place queens, rooks, bishops, knights, kings or stones"));
        }
    };
    let piece = Piece::named(name).unwrap_or(Piece {
        name: name.to_owned(),
        steps: Vec::new(),
        slides: false,
    });
    let size = board.finite("placing pieces")?;
    Ok(Placements {
        kind,
        piece,
        number,
        board,
        size,
        sieve: Sieve::default(),
        squares: OnceLock::new(),
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Queens,
    Rooks,
    Bishops,
    Knights,
    Kings,
    Stones,
}

/// A state is the number of pieces left, the first square still open, and the threats that reach it or a later one:
/// attacked squares for a leaper, and attacked lines for a slider.
#[derive(Clone)]
pub(crate) struct Placements {
    pub kind: Kind,
    pub piece: Piece,
    pub number: Option<u64>,
    pub board: Board,
    /// The board's width and height.
    pub size: (i128, i128),
    pub sieve: Sieve,
    squares: OnceLock<Vec<Square>>,
}

/// Names the line through a square along a step that leads forward.
pub(super) fn line(square: Square, axis: Square) -> i128 {
    cross(square, axis) * 4 + if axis.0 == 0 { 3 } else { axis.1 + 1 }
}

impl Placements {
    pub fn narrowed(&self, square: Option<SquareTest>) -> Placements {
        Placements {
            sieve: self.sieve.and(square, None),
            squares: OnceLock::new(),
            ..self.clone()
        }
    }

    /// The squares that may hold a piece, in order.
    pub(super) fn squares(&self) -> Result<&[Square]> {
        let squares = cached(&self.squares, || {
            budget::reserve(
                self.board.free_count() as f64 * 64.0,
                "the table of the board's squares",
            )?;
            let passing = self
                .board
                .free_squares((1, 1))
                .filter(|square| self.sieve.passes_square(*square));
            passing
                .map(|square| budget::poll().map(|()| square))
                .collect()
        });
        squares.map(Vec::as_slice)
    }

    pub(super) fn attacks(&self, a: Square, b: Square) -> bool {
        self.piece.covers((a.0 - b.0, a.1 - b.1))
    }

    /// No placement has more pieces.
    pub(super) fn most(&self) -> i128 {
        let (width, height) = self.size;
        let by_kind = match self.kind {
            Kind::Bishops if width == height && width > 1 => 2 * width - 2,
            Kind::Knights if width.min(height) > 2 => (width * height + 1) / 2,
            Kind::Knights if width.min(height) == 2 => width.max(height) + 2,
            _ => self.room((1, 1)),
        };
        by_kind.min(self.board.free_count())
    }

    /// No more pieces fit on this square and those after it.
    fn room(&self, (x, y): Square) -> i128 {
        let (files, height) = (self.size.0 - x + 1, self.size.1);
        let halved = |length: i128| (length + 1) / 2;
        match self.kind {
            Kind::Queens | Kind::Rooks => files.min(height),
            Kind::Bishops => (files + height - 1).max(0),
            Kind::Kings => files / 2 * halved(height) + files % 2 * halved(height - y + 1),
            Kind::Knights | Kind::Stones => self.board.free_from((x, y)),
        }
    }

    /// The first square that is not ruled out by order, or by sharing a file, once a piece stands on this one.
    pub(super) fn after(&self, (x, y): Square) -> Square {
        if y == self.size.1 || matches!(self.kind, Kind::Queens | Kind::Rooks) {
            (x + 1, 1)
        } else {
            (x, y + 1)
        }
    }

    fn slanted_axes(&self) -> impl Iterator<Item = Square> {
        self.piece.forward_steps().filter(|axis| axis.0 == 1)
    }

    fn is_threatened(&self, square: Square, threats: &[i128]) -> bool {
        if self.piece.slides {
            self.slanted_axes()
                .any(|axis| threats.binary_search(&line(square, axis)).is_ok())
        } else {
            threats.binary_search(&code(square)).is_ok()
        }
    }

    fn starting_with(&self, pieces: i128) -> State {
        if pieces > self.most() {
            smallvec![pieces]
        } else {
            smallvec![pieces, code((1, 1))]
        }
    }
}

impl Tree for Placements {
    fn root(&self) -> State {
        self.number
            .map_or_else(State::new, |number| self.starting_with(number.into()))
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let (left, first, threats) = match &state[..] {
            [] => return Ok(Some(from.max(0)).filter(|number| *number <= self.most())),
            [left @ 1..=i128::MAX, first, threats @ ..] => (*left, *first, threats),
            _ => return Ok(None),
        };
        for square in self
            .board
            .free_squares(square_of(from.max(first)))
            .take_while(|square| self.room(*square) >= left)
        {
            if !self.is_threatened(square, threats) && self.sieve.passes_square(square) {
                return Ok(Some(code(square)));
            }
            budget::poll()?;
        }
        Ok(None)
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        let square = square_of(choice);
        *state = match &state[..] {
            [left @ 2..=i128::MAX, _, threats @ ..] => {
                let (first, old) = (self.after(square), threats.iter().copied());
                let mut next: State = smallvec![left - 1, code(first)];
                if self.piece.slides {
                    let rank_at_first = |line: &i128| first.0 * ((line & 3) - 1) - (line >> 2);
                    let lines = old.chain(self.slanted_axes().map(|axis| line(square, axis)));
                    next.extend(
                        lines.filter(|line| (1..=self.size.1).contains(&rank_at_first(line))),
                    );
                    next[2..].sort_unstable();
                } else {
                    let hit = self.piece.forward_steps().map(|step| plus(square, step));
                    let squares = old
                        .merge(hit.filter(|hit| self.board.is_free(*hit)).map(code))
                        .dedup();
                    next.extend(squares.filter(|threat| *threat >= code(first)));
                }
                next
            }
            [] => self.starting_with(choice),
            _ => smallvec![0],
        };
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        state.first() == Some(&0)
    }
}

impl Members for Placements {
    fn entry(&self, state: &State, choice: Choice) -> Result<Option<Value>> {
        Ok((!state.is_empty()).then(|| self.board.square_value(square_of(choice))))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        let number = self.number.is_none().then_some(entries.len() as Choice);
        let squares: Option<Vec<Choice>> = entries
            .iter()
            .map(|entry| self.board.code_of(entry))
            .collect();
        Ok(squares.map(|squares| {
            number
                .into_iter()
                .chain(squares.into_iter().sorted())
                .collect()
        }))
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
        let pieces = match self.number {
            Some(1) => format!("1 {}", self.piece.name),
            Some(number) => format!("{number} identical {}s", self.piece.name),
            None => format!("any number of identical {}s", self.piece.name),
        };
        let rule = if self.kind == Kind::Stones {
            ""
        } else {
            ", no two attacking"
        };
        Ok(format!("placements of {pieces}{rule}, on {}", self.board))
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        Ok(Some(Box::new(PlacementCounter::new(self))))
    }
}
