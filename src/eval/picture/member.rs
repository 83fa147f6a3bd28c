//! The picture of one member, as data.

use super::board::Patch;
use super::graph::Network;
use crate::counting::board::Square;

/// One member.
#[derive(Clone, Debug)]
pub(crate) struct Panel {
    /// As it is in a listing.
    pub printed: String,
    pub shape: Shape,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// The member has no picture but its text.
    Text,
    /// A path or a tour. A closed one goes on from its last square to its first.
    Route {
        patch: Patch,
        squares: Vec<Square>,
        is_closed: bool,
    },
    /// `letter` is the piece's initial in chess notation, or `O` for a stone.
    Pieces {
        patch: Patch,
        letter: char,
        squares: Vec<Square>,
    },
    Tiles {
        patch: Patch,
        tiles: Vec<Tile>,
    },
    /// The rows, from the top.
    Grid(Vec<Vec<Bead>>),
    Venn(Venn),
    /// The number of dots in each row.
    Ferrers(Vec<usize>),
    /// The number of stars in each group between bars.
    StarsAndBars(Vec<usize>),
    /// Clockwise from the top.
    Necklace(Vec<Bead>),
    Graph(Network),
}

#[derive(Clone, Debug)]
pub(crate) struct Bead {
    pub label: String,
    /// Equal items have equal numbers, in every member of the family.
    pub kind: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Tile {
    pub squares: Vec<Square>,
    /// The label is the initial of its colour, if it has one.
    pub paint: Bead,
}

/// A Venn diagram of two or three sets.
#[derive(Clone, Debug)]
pub(crate) struct Venn {
    pub sets: Vec<String>,
    /// The regions count from 1 in binary, with a bit for each set. The last is outside them all.
    pub sizes: Vec<String>,
}

/// The colour that each kind of bead is drawn in.
pub(crate) const BEAD_COLOURS: [&str; 7] =
    ["blue", "yellow", "green", "red", "purple", "black", "white"];
