//! The question that `tilings` asks, its tiles as choices and as entries, and the arithmetic that
//! can show at once that there is no tiling.
//!
//! A *piece* is a tile of one colour that lies one way round. A choice is a piece at a place: the
//! number of its first square, times the number of pieces, plus its own number.

use std::sync::Arc;

use itertools::Itertools;
use num_integer::Integer;

use super::tile::{Shape, Tile};
use crate::counting::board::ground::{A1, Board, Rectangle, Square};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::tree::Choice;
use crate::counting::value::{Collection, ListStyle, Value};

/// The most squares in all the pieces together.
const MOST_SQUARES_IN_PIECES: i128 = 60_000;

#[derive(Debug)]
pub(crate) struct Tilings {
    pub board: Board,
    /// The board's width and height.
    pub size: (i128, i128),
    /// The names of the colours, in the order written.
    pub colours: Vec<Arc<str>>,
    /// Ascending, and each once.
    pub(super) pieces: Vec<Piece>,
    /// No piece has a square more than so many numbers after its first. It is at least 1.
    pub(super) span: i128,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Piece {
    pub shape: Shape,
    /// Its place among the colours.
    pub colour: Option<usize>,
}

/// The tilings of a board. The plane is refused.
pub(crate) fn tilings(tiles: &[Tile], board: Board) -> Result<Tilings> {
    let (width, height) = board.finite("a tiling")?;
    let colours = tiles.iter().filter_map(|tile| tile.colour.clone());
    let colours = colours.unique().collect_vec();
    let mut pieces = Vec::new();
    for tile in tiles {
        let is_own = |name: &Arc<str>| tile.colour.as_ref() == Some(name);
        let colour = colours.iter().position(is_own);
        pieces.extend(
            tile.shape
                .orientations()
                .map(|shape| Piece { shape, colour }),
        );
    }
    pieces.sort();
    pieces.dedup();
    let squares: i128 = pieces.iter().map(|piece| piece.shape.area()).sum();
    if squares > MOST_SQUARES_IN_PIECES {
        return Err(Fault::limit(format!(
            "the tiles, turned every way, are limited to {MOST_SQUARES_IN_PIECES} squares in all"
        )));
    }
    let choices = (width * height + 2).checked_mul(pieces.len() as i128);
    if choices.is_none() {
        return Err(Fault::limit("this board is too large for so many tiles"));
    }
    let steps = pieces.iter().flat_map(|piece| &piece.shape.0);
    let span = steps.map(|(x, y)| x * height + y).fold(1, i128::max);
    Ok(Tilings {
        board,
        size: (width, height),
        colours,
        pieces,
        span,
    })
}

impl Tilings {
    /// The number of a square of the board, from 0, file by file.
    pub(super) fn number_of(&self, (x, y): Square) -> i128 {
        (x - 1) * self.size.1 + (y - 1)
    }

    /// The inverse of `number_of`.
    pub(super) fn square_numbered(&self, number: i128) -> Square {
        let (file, rank) = number.div_rem(&self.size.1);
        (file + 1, rank + 1)
    }

    /// Each piece with its first square here, on the board or not, ascending.
    pub(super) fn choices_from(&self, first: Square) -> impl Iterator<Item = (Choice, &Piece)> {
        (self.number_of(first) * self.pieces.len() as i128..).zip(&self.pieces)
    }

    /// The first square of a choice, and its piece.
    pub(super) fn placed(&self, choice: Choice) -> (Square, &Piece) {
        let (square, piece) = choice.div_rem(&(self.pieces.len() as i128));
        (self.square_numbered(square), &self.pieces[piece as usize])
    }

    /// The squares under a choice, ascending.
    pub fn squares_under(&self, choice: Choice) -> impl Iterator<Item = Square> + Clone {
        let (first, piece) = self.placed(choice);
        piece.shape.at(first)
    }

    /// The choice that covers these squares of the board in this colour, if there is such a piece.
    pub(super) fn choice_on(&self, squares: &[Square], colour: Option<usize>) -> Option<Choice> {
        let first = squares.iter().min()?;
        let shape = Shape::of(squares.iter().copied());
        let piece = self.pieces.binary_search(&Piece { shape, colour }).ok()?;
        Some(self.number_of(*first) * self.pieces.len() as i128 + piece as i128)
    }

    /// What a symmetry of the board makes of a choice. The pieces hold every turn and flip.
    pub fn image(&self, choice: Choice, image: impl Fn(Square) -> Square) -> Choice {
        let (first, piece) = self.placed(choice);
        let squares = piece.shape.at(first).map(image).collect_vec();
        self.choice_on(&squares, piece.colour).unwrap_or(choice)
    }

    /// Every choice that lies on free squares alone, ascending.
    pub fn possible_choices(&self) -> impl Iterator<Item = Choice> {
        self.board.free_squares(A1).flat_map(move |first| {
            let fits = move |piece: &Piece| piece.shape.at(first).all(|at| self.board.is_free(at));
            let choices = self.choices_from(first);
            choices.filter_map(move |(choice, piece)| fits(piece).then_some(choice))
        })
    }

    /// A choice as an entry: its squares, as in `a1-a2`, or a pair of its colour and those.
    pub fn entry_of(&self, choice: Choice) -> Value {
        let (first, piece) = self.placed(choice);
        let squares = piece.shape.at(first).map(|at| self.board.square_value(at));
        let squares = Value::styled(ListStyle::Domino, squares);
        match piece.colour {
            Some(colour) => Value::pair(Value::text(&self.colours[colour]), squares),
            None => squares,
        }
    }

    /// Every entry that has this colour, if it is one.
    pub fn entries_coloured(&self, name: &str) -> Result<Option<Collection>> {
        const BYTES_OF_A_SQUARE: f64 = 200.0;
        let Some(colour) = self.colours.iter().position(|colour| **colour == *name) else {
            return Ok(None);
        };
        let squares: i128 = self.pieces.iter().map(|piece| piece.shape.area()).sum();
        let bytes = self.board.free_count() as f64 * squares as f64 * BYTES_OF_A_SQUARE;
        budget::reserve(bytes, "the places of the tiles of this colour")?;
        let choices = self.possible_choices();
        let coloured = choices.filter(|choice| self.placed(*choice).1.colour == Some(colour));
        Ok(Some(coloured.map(|choice| self.entry_of(choice)).collect()))
    }

    /// The name of a tile's colour, if it has one.
    pub fn colour_of(&self, choice: Choice) -> Option<&str> {
        let (_, piece) = self.placed(choice);
        Some(&self.colours[piece.colour?])
    }

    /// A small number that tiles share if they have one colour, or else if they are one piece.
    pub fn kind_of(&self, choice: Choice) -> usize {
        let piece = (choice % self.pieces.len() as i128) as usize;
        let later_pieces = self.pieces.len() - 1 - piece;
        let colour = self.pieces[piece].colour;
        colour.unwrap_or(self.colours.len() + later_pieces)
    }

    /// The greatest number that divides the area of every tile.
    pub fn common_area(&self) -> i128 {
        self.areas().fold(0, |divisor, area| area.gcd(&divisor))
    }

    /// Whether the only tile is a domino with no colour.
    pub fn is_by_dominoes(&self) -> bool {
        let is_domino = |piece: &Piece| piece.shape.area() == 2 && piece.colour.is_none();
        !self.pieces.is_empty() && self.pieces.iter().all(is_domino)
    }

    /// The number of squares under each piece.
    pub(super) fn areas(&self) -> impl Iterator<Item = i128> {
        self.pieces.iter().map(|piece| piece.shape.area())
    }

    /// Whether the areas of the tiles can add up to that of the board, as far as divisibility and
    /// the colours of a chessboard show.
    pub(super) fn may_be_tiled(&self) -> bool {
        let divisor = self.common_area();
        let are_balanced = self.pieces.iter().all(|piece| piece.shape.is_balanced());
        self.board.free_count().is_multiple_of(&divisor) && (!are_balanced || self.is_balanced())
    }

    /// Whether the free squares are half dark and half light.
    fn is_balanced(&self) -> bool {
        let in_holes: i128 = self.board.avoided().iter().map(dark_excess).sum();
        dark_excess(&self.board.bounds()) == in_holes
    }
}

/// The dark squares less the light ones. An odd rectangle has one more of its corners' colour.
fn dark_excess(rectangle: &Rectangle) -> i128 {
    let (x, y) = rectangle.low;
    let odd_square = rectangle.area() % 2;
    if (x + y) % 2 == 0 {
        odd_square
    } else {
        -odd_square
    }
}
