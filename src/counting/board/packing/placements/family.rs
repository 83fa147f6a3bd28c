//! The question that `place` asks, and the bounds on how many pieces fit.
//!
//! Pieces attack across avoided squares, which only may not hold one.

use std::sync::OnceLock;

use crate::counting::board::cached::cached;
use crate::counting::board::ground::{A1, Board, Piece, Sieve, Square, SquareTest, minus};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};

const BYTES_PER_SQUARE: f64 = 64.0;

#[derive(Clone)]
pub(crate) struct Placements {
    pub kind: Kind,
    pub piece: Piece,
    /// `None` is any number.
    pub number: Option<u64>,
    pub board: Board,
    /// The board's width and height.
    pub size: (i128, i128),
    pub sieve: Sieve,
    squares: OnceLock<Vec<Square>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Queens,
    Rooks,
    Bishops,
    Knights,
    Kings,
    /// They attack nothing.
    Stones,
}

/// The placements of the pieces with this name, singular or plural. The plane is refused.
pub(crate) fn placements(pieces: &str, number: Option<u64>, board: Board) -> Result<Placements> {
    let name = pieces.to_ascii_lowercase();
    let name = name.strip_suffix('s').unwrap_or(&name);
    let Some(kind) = Kind::named(name) else {
        return Err(Fault::mistake(format!("`{pieces}` cannot be placed"))
            .with_help("place queens, rooks, bishops, knights, kings or stones"));
    };
    let stone = || Piece::leaping(name.to_owned(), []);
    Ok(Placements {
        kind,
        piece: Piece::named(name).unwrap_or_else(stone),
        number,
        size: board.finite("placing pieces")?,
        board,
        sieve: Sieve::default(),
        squares: OnceLock::new(),
    })
}

impl Kind {
    fn named(singular: &str) -> Option<Kind> {
        match singular {
            "queen" => Some(Kind::Queens),
            "rook" => Some(Kind::Rooks),
            "bishop" => Some(Kind::Bishops),
            "knight" => Some(Kind::Knights),
            "king" => Some(Kind::Kings),
            "stone" => Some(Kind::Stones),
            _ => None,
        }
    }
}

impl Placements {
    /// Those whose squares all pass the test.
    pub fn narrowed(&self, square: Option<SquareTest>) -> Placements {
        Placements {
            sieve: self.sieve.and(square, None),
            squares: OnceLock::new(),
            ..self.clone()
        }
    }

    /// The squares that may hold a piece, in order.
    pub(super) fn squares(&self) -> Result<&[Square]> {
        cached(&self.squares, || self.list_squares()).map(Vec::as_slice)
    }

    fn list_squares(&self) -> Result<Vec<Square>> {
        let bytes = self.board.free_count() as f64 * BYTES_PER_SQUARE;
        budget::reserve(bytes, "the table of the board's squares")?;
        let mut squares = Vec::new();
        for square in self.board.free_squares(A1) {
            if self.sieve.passes_square(square) {
                budget::poll()?;
                squares.push(square);
            }
        }
        Ok(squares)
    }

    /// The squares that may hold a piece and are not before `first`, in order.
    pub(super) fn squares_from(&self, first: Square) -> Result<&[Square]> {
        let squares = self.squares()?;
        let before = squares.partition_point(|square| *square < first);
        Ok(&squares[before..])
    }

    pub(super) fn attacks(&self, a: Square, b: Square) -> bool {
        self.piece.covers(minus(a, b))
    }

    /// No placement has more pieces.
    pub fn most(&self) -> i128 {
        let (width, height) = self.size;
        let on_whole_board = match self.kind {
            // Of the 2n - 1 parallel diagonals, the first and last are corners that see each other.
            Kind::Bishops if width == height && width > 1 => 2 * width - 2,
            // The squares pair off by knight's moves, but for one.
            Kind::Knights if width.min(height) > 2 => (width * height + 1) / 2,
            // The moves form four paths, and each holds half of its squares, rounded up.
            Kind::Knights if width.min(height) == 2 => width.max(height) + 2,
            _ => self.room(A1),
        };
        on_whole_board.min(self.board.free_count())
    }

    /// No more pieces fit on this square and those after it.
    pub(super) fn room(&self, (x, y): Square) -> i128 {
        let (width, height) = self.size;
        let files = width - x + 1;
        match self.kind {
            // One for each file, and for each rank.
            Kind::Queens | Kind::Rooks => files.min(height),
            // One for each diagonal.
            Kind::Bishops => (files + height - 1).max(0),
            // One for each block of 2 by 2. If the files are odd, this one is left over.
            Kind::Kings => {
                let in_two_files = (height + 1) / 2;
                let in_rest_of_file = (height - y + 2) / 2;
                files / 2 * in_two_files + files % 2 * in_rest_of_file
            }
            Kind::Knights | Kind::Stones => self.board.free_from((x, y)),
        }
    }

    /// The first square that is not ruled out by order, or by sharing a file, once a piece stands
    /// on this one.
    pub(super) fn after(&self, (x, y): Square) -> Square {
        let (_, height) = self.size;
        if y == height || matches!(self.kind, Kind::Queens | Kind::Rooks) {
            (x + 1, 1)
        } else {
            (x, y + 1)
        }
    }
}
