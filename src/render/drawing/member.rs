//! Members as shapes, each under its printed form.

use std::f64::consts::TAU;
use std::iter::repeat_n;

use itertools::Itertools;

use super::board;
use super::canvas::{Anchor, Drawing, Point, TEXT_SIZE};
use super::colour::Colour;
use super::graph::graph;
use super::venn::venn;
use crate::eval::picture::{Bead, Panel, Shape};
use crate::render::style::Style;
use crate::render::text::Line;

/// From one dot, star or bar to the next.
const STRIDE: f64 = 18.0;
const DOT_RADIUS: f64 = 6.0;
const STAR_RADIUS: f64 = 8.0;
const STAR_INNER_RADIUS: f64 = 3.3;
const STAR_CORNERS: usize = 10;
const SMALLEST_BEAD_RADIUS: f64 = 12.0;
/// From one bead to the next along the thread, in radii of a bead.
const BEAD_SPACING: f64 = 2.7;
/// In radii of a bead.
const SMALLEST_RING_RADIUS: f64 = 1.9;
/// A member with no picture is wrapped at this many characters.
const TEXT_COLUMNS: usize = 80;
/// A label is cut to the width of its picture, but to no fewer characters than this.
const NARROWEST_LABEL: usize = 44;

/// A drawing for each member. All are equally wide, so that they line up in columns.
pub(super) fn gallery(panels: &[Panel]) -> Vec<Drawing> {
    let bead_labels = panels.iter().flat_map(beads_of).map(|bead| &bead.label);
    let bead_radius = (Drawing::widest(bead_labels) / 2.0 + 4.0).max(SMALLEST_BEAD_RADIUS);
    let mut drawings = panels
        .iter()
        .map(|panel| labelled(panel, bead_radius))
        .collect_vec();
    let widths = drawings.iter().map(|drawing| drawing.width);
    let widest = widths.fold(0.0, f64::max);
    for drawing in &mut drawings {
        drawing.width = widest;
    }
    drawings
}

fn beads_of(panel: &Panel) -> &[Bead] {
    match &panel.shape {
        Shape::Necklace(beads) => beads,
        _ => &[],
    }
}

/// A member's printed form, with its picture under it.
fn labelled(panel: &Panel, bead_radius: f64) -> Drawing {
    let picture = picture_of(&panel.shape, bead_radius);
    let label = Line::of(Style::Plain, &panel.printed);
    let lines = if let Shape::Text = panel.shape {
        label.wrapped(TEXT_COLUMNS)
    } else {
        let columns = (picture.width / Drawing::text_width("0", TEXT_SIZE)) as usize;
        vec![label.clipped(columns.max(NARROWEST_LABEL))]
    };
    let mut drawing = Drawing::default();
    for line in lines {
        let at = (0.0, drawing.height + 10.0);
        drawing.label(at, Anchor::Start, &line.to_string(), Colour::INK);
    }
    drawing.place((0.0, drawing.height + 2.0), picture);
    drawing
}

fn picture_of(shape: &Shape, bead_radius: f64) -> Drawing {
    match shape {
        Shape::Text => Drawing::default(),
        Shape::Route {
            patch,
            squares,
            is_closed,
        } => board::route(patch, squares, *is_closed),
        Shape::Pieces {
            patch,
            letter,
            squares,
        } => board::pieces(patch, *letter, squares),
        Shape::Tiles { patch, tiles } => board::tiles(patch, tiles),
        Shape::Grid(rows) => grid(rows),
        Shape::Venn(diagram) => venn(diagram),
        Shape::Ferrers(parts) => ferrers(parts),
        Shape::StarsAndBars(sizes) => stars_and_bars(sizes),
        Shape::Necklace(beads) => necklace(beads, bead_radius),
        Shape::Graph(network) => graph(network),
    }
}

/// A tinted square for each cell, which is wide enough for any label.
fn grid(rows: &[Vec<Bead>]) -> Drawing {
    let labels = rows.iter().flatten().map(|cell| &cell.label);
    let side = (Drawing::widest(labels) + 8.0).max(2.0 * TEXT_SIZE);
    let mut drawing = Drawing::default();
    for (row, cells) in rows.iter().enumerate() {
        for (column, cell) in cells.iter().enumerate() {
            let left = 1.0 + column as f64 * side;
            let top = 1.0 + row as f64 * side;
            let paint = Colour::tint(cell.kind).outlined(Colour::INK);
            drawing.rectangle((left, top), (left + side, top + side), paint);
            let centre = (left + side / 2.0, top + side / 2.0);
            drawing.label(centre, Anchor::Middle, &cell.label, Colour::INK);
        }
    }
    drawing
}

/// A row of dots for each part.
fn ferrers(parts: &[usize]) -> Drawing {
    let position = |index: usize| DOT_RADIUS + 1.0 + index as f64 * STRIDE;
    let mut drawing = Drawing::default();
    for (row, part) in parts.iter().enumerate() {
        for column in 0..*part {
            let centre = (position(column), position(row));
            drawing.disc(centre, DOT_RADIUS, Colour::BLUE.solid());
        }
    }
    drawing
}

#[derive(Clone, Copy)]
enum Sign {
    Star,
    Bar,
}

/// So many stars for each size, with a bar between one group and the next.
fn stars_and_bars(sizes: &[usize]) -> Drawing {
    let groups = sizes.iter().map(|size| repeat_n(Sign::Star, *size));
    let signs = Itertools::intersperse(groups, repeat_n(Sign::Bar, 1)).flatten();
    let mut drawing = Drawing::default();
    for (at, sign) in signs.enumerate() {
        let x = (at as f64 + 0.5) * STRIDE;
        match sign {
            Sign::Star => drawing.polygon(star((x, 12.0)), Colour::BLUE.solid()),
            Sign::Bar => drawing.stroke(vec![(x, 1.0), (x, 22.0)], 2.0, Colour::INK),
        }
    }
    drawing
}

/// The corners of a five-pointed star.
pub(super) fn star(centre: Point) -> Vec<Point> {
    let radii = [STAR_RADIUS, STAR_INNER_RADIUS].into_iter().cycle();
    (0..STAR_CORNERS)
        .zip(radii)
        .map(|(at, radius)| around(centre, radius, at, STAR_CORNERS))
        .collect()
}

fn necklace(beads: &[Bead], bead_radius: f64) -> Drawing {
    let circumference = BEAD_SPACING * bead_radius * beads.len() as f64;
    let radius = (circumference / TAU).max(SMALLEST_RING_RADIUS * bead_radius);
    let middle = radius + bead_radius + 1.0;
    let mut drawing = Drawing::default();
    drawing.grow_to((2.0 * middle, 2.0 * middle));
    let thread = Colour::PAPER.outlined(Colour::FAINT);
    drawing.disc((middle, middle), radius, thread);
    for (at, bead) in beads.iter().enumerate() {
        let centre = around((middle, middle), radius, at, beads.len());
        let paint = Colour::tint(bead.kind).outlined(Colour::INK);
        drawing.disc(centre, bead_radius, paint);
        drawing.label(centre, Anchor::Middle, &bead.label, Colour::INK);
    }
    drawing
}

/// One of `count` points that are spread round a circle, clockwise from the top.
fn around((x, y): Point, radius: f64, at: usize, count: usize) -> Point {
    let (sine, cosine) = (TAU * at as f64 / count as f64).sin_cos();
    (x + radius * sine, y - radius * cosine)
}
