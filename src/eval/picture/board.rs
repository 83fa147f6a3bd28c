//! The part of a board that a picture shows, and the heat map that is drawn on it.

use crate::counting::board::{Rectangle, Square};
use crate::counting::value::file_name;

/// The part of a board, or of the plane, that is drawn.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub area: Rectangle,
    pub is_plane: bool,
    pub avoided: Vec<Square>,
}

impl Patch {
    /// The heading of a column: its letter on a board, and its number on the plane.
    pub fn file_label(&self, x: i128) -> String {
        if self.is_plane {
            x.to_string()
        } else {
            file_name(x)
        }
    }
}

/// A count of paths on each square that has any.
#[derive(Clone, Debug)]
pub(crate) struct HeatMap {
    pub patch: Patch,
    /// In the order of the squares.
    pub squares: Vec<Heat>,
    pub stops: Vec<(Square, Stop)>,
}

/// One square of a heat map.
#[derive(Clone, Debug)]
pub(crate) struct Heat {
    pub square: Square,
    pub ways: String,
    /// From 0 for one way to 1 for the most, on a logarithmic scale.
    pub warmth: f64,
}

/// The part that a square named in the query has in the paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Start,
    Via,
    End,
}

impl Stop {
    pub fn name(self) -> &'static str {
        match self {
            Stop::Start => "start",
            Stop::Via => "via",
            Stop::End => "end",
        }
    }
}
