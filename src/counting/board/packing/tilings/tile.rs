//! The shapes of tiles: how they are drawn, and how they can be turned and flipped.

use std::sync::Arc;

use itertools::{Itertools, iproduct};

use crate::counting::board::ground::{Square, minus, plus};
use crate::counting::fault::{Fault, Result};

/// The most squares in one tile.
const LARGEST: usize = 100;

pub(super) const TO_NEIGHBOURS: [Square; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// The sets of tiles that have names, as each tile is drawn.
const NAMED: [(&str, &[&str]); 4] = [
    ("dominoes", &["##"]),
    ("trominoes", &["###", "##/#."]),
    (
        "tetrominoes",
        &["####", "##/##", "###/.#.", "###/#..", "##./.##"],
    ),
    (
        "pentominoes",
        &[
            "#####",
            "####/#...",
            "####/.#..",
            "###./..##",
            "###/##.",
            "###/#.#",
            "###/#../#..",
            "###/.#./.#.",
            "##./.##/.#.",
            "#../##./.##",
            ".#./###/.#.",
            "##./.#./.##",
        ],
    ),
];

/// A tile as it lies one way round: the steps from its first square to each of its squares,
/// ascending.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Shape(pub(super) Vec<Square>);

/// Tiles with one shape and one colour are alike.
#[derive(Clone, Debug)]
pub(crate) struct Tile {
    pub shape: Shape,
    pub colour: Option<Arc<str>>,
}

impl Shape {
    /// The shape of some squares, wherever they lie.
    pub(super) fn of(squares: impl IntoIterator<Item = Square>) -> Shape {
        let squares = squares.into_iter().sorted().collect_vec();
        let steps = squares.iter().map(|square| minus(*square, squares[0]));
        Shape(steps.collect())
    }

    /// The tiles of a set such as `tetrominoes`, by its name in lower case.
    pub fn named(name: &str) -> Option<Vec<Shape>> {
        let (_, drawings) = NAMED.iter().find(|(known, _)| *known == name)?;
        let shapes = drawings.iter().map(|drawing| Shape::drawn(drawing).ok());
        shapes.collect()
    }

    /// Reads a drawing such as `##/#.`, which has `#` for a square and `/` between rows.
    pub fn drawn(drawing: &str) -> Result<Shape> {
        const HELP: &str = "draw a tile with `#` for a square, `.` for a gap and `/` between rows, \
                            as in \"##/#.\"";
        let mistake = |message: String| Err(Fault::mistake(message).with_help(HELP));
        let mut squares = Vec::new();
        for (row, line) in (0..).zip(drawing.split('/')) {
            for (column, sign) in (0..).zip(line.chars()) {
                match sign {
                    '#' => squares.push((column, -row)),
                    '.' | ' ' => {}
                    _ => return mistake(format!("a tile cannot have `{sign}` in it")),
                }
            }
        }
        if squares.len() > LARGEST {
            return Err(Fault::limit(format!(
                "a tile is limited to {LARGEST} squares"
            )));
        }
        if squares.is_empty() {
            return mistake("this tile has no squares".to_owned());
        }
        if !is_connected(&squares) {
            let message = "this tile is not connected: its squares must be joined side to side";
            return mistake(message.to_owned());
        }
        Ok(Shape::of(squares))
    }

    /// Its eight turns and flips, some of which may be the same.
    pub(super) fn orientations(&self) -> impl Iterator<Item = Shape> {
        iproduct!([false, true], [1, -1], [1, -1]).map(|(swaps, across, up)| {
            Shape::of(self.0.iter().map(|&(x, y)| {
                let (x, y) = if swaps { (y, x) } else { (x, y) };
                (across * x, up * y)
            }))
        })
    }

    /// Its squares, if the first is this one.
    pub(super) fn at(&self, first: Square) -> impl Iterator<Item = Square> + Clone {
        self.0.iter().map(move |step| plus(first, *step))
    }

    pub(super) fn area(&self) -> i128 {
        self.0.len() as i128
    }

    /// How many files after its first it reaches into.
    pub(super) fn reach(&self) -> i128 {
        self.0.last().map_or(0, |(files, _)| *files)
    }

    /// Whether it covers as many dark squares as light ones.
    pub(super) fn is_balanced(&self) -> bool {
        let dark = self.0.iter().filter(|(x, y)| (x + y) % 2 == 0);
        2 * dark.count() == self.0.len()
    }
}

fn is_connected(squares: &[Square]) -> bool {
    let mut unreached = squares.to_vec();
    let mut waiting = Vec::from_iter(unreached.pop());
    while let Some(square) = waiting.pop() {
        let touches = |other: &mut Square| TO_NEIGHBOURS.contains(&minus(*other, square));
        waiting.extend(unreached.extract_if(.., touches));
    }
    unreached.is_empty()
}
