//! Pictures made of shapes, for SVG and LaTeX. Lengths are in pixels, and y grows downwards.

mod board;
mod canvas;
mod chart;
mod colour;
mod graph;
mod member;
mod sketch;
mod trace;
mod venn;

pub(super) use canvas::{Anchor, Drawing, Label, Mark, Point, TEXT_SIZE};
pub(super) use colour::{Colour, Paint};
pub(super) use sketch::sketch;

use crate::eval::picture::Figure;

/// The parts of a figure, which may be set side by side or on different pages.
pub(super) fn parts(figure: &Figure) -> Vec<Drawing> {
    match figure {
        Figure::HeatMap(map) => vec![board::heat_map(map)],
        Figure::Members(panels) => member::gallery(panels),
        Figure::Bars(chart) => vec![chart::bars(chart)],
        Figure::Triangle(triangle) => vec![chart::triangle(triangle)],
        Figure::Trace(trace) => trace::tree(trace),
    }
}
