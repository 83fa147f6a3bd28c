//! Members as shapes, each under its printed form.

use std::f64::consts::TAU;

use super::{Anchor, Colour, Drawing, Point, TEXT_SIZE, board};
use crate::eval::picture::{Bead, Panel, Shape};
use crate::render::style::Style;
use crate::render::text::Line;

const STRIDE: f64 = 18.0;

/// All are equally wide, so that they line up in columns.
pub(super) fn gallery(panels: &[Panel]) -> Vec<Drawing> {
    let beads = panels.iter().flat_map(|panel| {
        if let Shape::Necklace(beads) = &panel.shape {
            &beads[..]
        } else {
            &[]
        }
    });
    let bead_radius = (Drawing::widest(beads.map(|bead| &bead.label)) / 2.0 + 4.0).max(12.0);
    let mut drawings: Vec<_> = panels
        .iter()
        .map(|panel| labelled(panel, bead_radius))
        .collect();
    let width = drawings
        .iter()
        .map(|drawing| drawing.width)
        .fold(0.0, f64::max);
    drawings
        .iter_mut()
        .for_each(|drawing| drawing.width = width);
    drawings
}

fn labelled(panel: &Panel, bead_radius: f64) -> Drawing {
    let shape = match &panel.shape {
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
        Shape::Dominoes { patch, dominoes } => board::dominoes(patch, dominoes),
        Shape::Ferrers(parts) => ferrers(parts),
        Shape::StarsAndBars(sizes) => stars_and_bars(sizes),
        Shape::Necklace(beads) => necklace(beads, bead_radius),
    };
    let label = Line::of(Style::Plain, &panel.printed);
    let lines = match panel.shape {
        Shape::Text => label.folded(80),
        _ => vec![
            label.clipped(((shape.width / Drawing::text_width("0", TEXT_SIZE)) as usize).max(24)),
        ],
    };
    let mut drawing = Drawing::default();
    for line in lines {
        drawing.label(
            (0.0, drawing.height + 10.0),
            Anchor::Start,
            &line.to_string(),
            Colour::INK,
        );
    }
    drawing.place((0.0, drawing.height + 2.0), shape);
    drawing
}

fn ferrers(parts: &[usize]) -> Drawing {
    let mut drawing = Drawing::default();
    for (row, column) in parts
        .iter()
        .enumerate()
        .flat_map(|(row, part)| (0..*part).map(move |column| (row, column)))
    {
        let centre = (7.0 + column as f64 * STRIDE, 7.0 + row as f64 * STRIDE);
        drawing.disc(centre, 6.0, Colour::BLUE, Colour::BLUE);
    }
    drawing
}

fn stars_and_bars(sizes: &[usize]) -> Drawing {
    let mut drawing = Drawing::default();
    let signs =
        itertools::Itertools::intersperse(sizes.iter().map(|size| vec![true; *size]), vec![false]);
    for (at, is_star) in signs.flatten().enumerate() {
        let x = (at as f64 + 0.5) * STRIDE;
        if is_star {
            let corner = |at: usize| {
                around(
                    (x, 12.0),
                    if at.is_multiple_of(2) { 8.0 } else { 3.3 },
                    at,
                    10,
                )
            };
            drawing.polygon((0..10).map(corner).collect(), Colour::BLUE, Colour::BLUE);
        } else {
            drawing.stroke(vec![(x, 1.0), (x, 22.0)], 2.0, Colour::INK);
        }
    }
    drawing
}

fn necklace(beads: &[Bead], bead_radius: f64) -> Drawing {
    let radius = (2.7 * bead_radius * beads.len() as f64 / TAU).max(1.9 * bead_radius);
    let (middle, mut drawing) = (radius + bead_radius + 1.0, Drawing::default());
    drawing.reach((2.0 * middle, 2.0 * middle));
    drawing.disc((middle, middle), radius, Colour::PAPER, Colour::FAINT);
    for (at, bead) in beads.iter().enumerate() {
        let centre = around((middle, middle), radius, at, beads.len());
        drawing.disc(centre, bead_radius, Colour::tint(bead.kind), Colour::INK);
        drawing.label(centre, Anchor::Middle, &bead.label, Colour::INK);
    }
    drawing
}

/// One of `count` points that are spread round a circle, clockwise from the top.
fn around((x, y): Point, radius: f64, at: usize, count: usize) -> Point {
    let (sine, cosine) = (TAU * at as f64 / count as f64).sin_cos();
    (x + radius * sine, y - radius * cosine)
}
