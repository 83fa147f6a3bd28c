//! What `show` and `trace` give, as plain data. `render` draws it, as text or as shapes.

pub(crate) use crate::counting::board::{Rectangle, Square};
use crate::counting::value::file_name;

#[derive(Clone, Debug)]
pub(crate) struct Picture {
    /// What is drawn, in words.
    pub caption: String,
    pub figure: Figure,
    /// Sentences that go underneath: how to read the figure, and what it leaves out.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Figure {
    HeatMap(HeatMap),
    Members(Vec<Panel>),
    Bars(Chart),
    Triangle(Triangle),
    Trace(Trace),
}

/// The part of a board, or of the plane, that is drawn.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub area: Rectangle,
    pub is_plane: bool,
    pub avoided: Vec<Square>,
}

impl Patch {
    pub fn file_label(&self, x: i128) -> String {
        if self.is_plane {
            x.to_string()
        } else {
            file_name(x)
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct HeatMap {
    pub patch: Patch,
    /// In the order of the squares.
    pub squares: Vec<Heat>,
    pub stops: Vec<(Square, Stop)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Heat {
    pub square: Square,
    pub ways: String,
    /// From 0 for one way to 1 for the most, on a logarithmic scale.
    pub warmth: f64,
}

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

/// One member.
#[derive(Clone, Debug)]
pub(crate) struct Panel {
    pub printed: String,
    pub shape: Shape,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// The member has no picture but its text.
    Text,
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
    Dominoes {
        patch: Patch,
        dominoes: Vec<(Square, Square)>,
    },
    Ferrers(Vec<usize>),
    StarsAndBars(Vec<usize>),
    /// Clockwise from the top.
    Necklace(Vec<Bead>),
}

#[derive(Clone, Debug)]
pub(crate) struct Bead {
    pub label: String,
    /// Equal items have equal numbers, in every member of the family.
    pub kind: usize,
}

/// The colour that each kind of bead is drawn in.
pub(crate) const BEAD_COLOURS: [&str; 7] =
    ["blue", "yellow", "green", "red", "purple", "black", "white"];

#[derive(Clone, Debug)]
pub(crate) struct Chart {
    /// Of the labels, and of the values.
    pub headings: [String; 2],
    pub bars: Vec<Bar>,
}

impl Chart {
    /// How far the bars reach to the left of their axis, and to the right.
    pub fn extent(&self) -> (f64, f64) {
        let extent = |sign: f64| {
            self.bars
                .iter()
                .map(|bar| sign * bar.length)
                .fold(0.0, f64::max)
        };
        (extent(-1.0), extent(1.0))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Bar {
    pub label: String,
    pub value: String,
    /// From -1 to 1, as a share of the longest bar.
    pub length: f64,
}

/// A table with two indices. Its rows are centred if each is longer than the last, and else set in columns.
#[derive(Clone, Debug)]
pub(crate) struct Triangle {
    /// The name of the rows' index, and of the columns'.
    pub headings: [String; 2],
    pub columns: Vec<String>,
    pub rows: Vec<TriangleRow>,
    pub is_centred: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct TriangleRow {
    pub label: String,
    pub entries: Vec<TriangleEntry>,
}

#[derive(Clone, Debug)]
pub(crate) struct TriangleEntry {
    pub column: usize,
    pub value: String,
    /// As on a heat map. A zero, or a value that is no number, has none.
    pub warmth: Option<f64>,
}

impl Triangle {
    /// The heading above the rows' labels.
    pub fn corner(&self) -> String {
        if self.is_centred {
            self.headings[0].clone()
        } else {
            self.headings.join(" \\ ")
        }
    }

    pub fn shown_columns(&self) -> &[String] {
        if self.is_centred { &[] } else { &self.columns }
    }

    /// The most entries that stand side by side.
    pub fn breadth(&self) -> usize {
        if self.is_centred {
            self.rows.last().map_or(0, |row| row.entries.len())
        } else {
            self.columns.len()
        }
    }

    /// How many half columns stand to the left of an entry.
    pub fn indent(&self, row: &TriangleRow, at: usize) -> usize {
        if self.is_centred {
            self.breadth() - row.entries.len() + 2 * at
        } else {
            2 * row.entries[at].column
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Trace {
    /// The items that can be used up, once for each copy.
    pub items: Vec<String>,
    pub lines: Vec<TraceLine>,
}

impl Trace {
    /// For each line, and each depth from 1 to its own, whether a trunk goes on down to a later choice.
    pub fn trunks(&self) -> Vec<Vec<bool>> {
        let mut trunks = Vec::new();
        let beside = |line: &TraceLine| {
            trunks.truncate(line.depth.saturating_sub(1));
            trunks.extend((line.depth > 0).then_some(line.has_sibling));
            trunks.clone()
        };
        self.lines.iter().map(beside).collect()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct TraceLine {
    /// The start has depth 0. A step back has the depth of the last choice that it takes back.
    pub depth: usize,
    pub is_back: bool,
    /// Whether the choice at this depth is followed by another in its place.
    pub has_sibling: bool,
    pub action: String,
    pub so_far: String,
    /// For each of the items, whether it is marked after this step.
    pub used: Vec<bool>,
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub is_member: bool,
    pub words: String,
}
