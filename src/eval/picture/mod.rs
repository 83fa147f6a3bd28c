//! What `show` and `trace` give, as plain data. `render` draws it, as text or as shapes.

mod board;
mod chart;
mod graph;
mod member;
mod trace;

pub(crate) use crate::counting::board::Square;
pub(crate) use board::{Heat, HeatMap, Patch, Stop};
pub(crate) use chart::{Bar, Chart, Triangle, TriangleEntry, TriangleRow};
pub(crate) use graph::{Link, Network, Node};
pub(crate) use member::{BEAD_COLOURS, Bead, Panel, Shape, Tile, Venn};
pub(crate) use trace::{Outcome, Trace, TraceLine};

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
