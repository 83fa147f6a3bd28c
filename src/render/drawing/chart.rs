//! Bar charts and triangles as shapes.

use itertools::Itertools;

use super::{Anchor, Colour, Drawing};
use crate::eval::picture::{Chart, Triangle};
use crate::render::number;

const ROW: f64 = 22.0;
const GAP: f64 = 14.0;
const LONGEST_BAR: f64 = 360.0;

pub(super) fn bars(chart: &Chart) -> Drawing {
    let [label_heading, value_heading] = &chart.headings;
    let values = chart
        .bars
        .iter()
        .map(|bar| number::rounded(&bar.value, 24))
        .collect_vec();
    let label_end = Drawing::widest(
        chart
            .bars
            .iter()
            .map(|bar| &bar.label)
            .chain([label_heading]),
    );
    let value_end = label_end + GAP + Drawing::widest(values.iter().chain([value_heading]));
    let (left, right) = chart.extent();
    let scale = LONGEST_BAR / (left + right).max(1.0);
    let (axis, mut drawing) = (value_end + GAP + left * scale, Drawing::default());
    drawing.label(
        (label_end, middle(0)),
        Anchor::End,
        label_heading,
        Colour::FAINT,
    );
    drawing.label(
        (value_end, middle(0)),
        Anchor::End,
        value_heading,
        Colour::FAINT,
    );
    for ((bar, value), y) in chart.bars.iter().zip(&values).zip((1..).map(middle)) {
        drawing.label((label_end, y), Anchor::End, &bar.label, Colour::INK);
        drawing.label((value_end, y), Anchor::End, value, Colour::INK);
        let colour = if bar.length < 0.0 {
            Colour::RED
        } else {
            Colour::BLUE
        };
        if bar.length != 0.0 {
            drawing.rectangle(
                (axis, y - 7.5),
                (axis + bar.length * scale, y + 7.5),
                colour,
                colour,
            );
        }
    }
    drawing.stroke(
        vec![(axis, ROW), (axis, ROW * (chart.bars.len() + 1) as f64)],
        1.0,
        Colour::FAINT,
    );
    drawing
}

pub(super) fn triangle(triangle: &Triangle) -> Drawing {
    let (corner, spell) = (triangle.corner(), |value: &str| number::rounded(value, 9));
    let values = triangle
        .rows
        .iter()
        .flat_map(|row| &row.entries)
        .map(|entry| spell(&entry.value))
        .collect_vec();
    let margin = Drawing::widest(triangle.rows.iter().map(|row| &row.label).chain([&corner]));
    let half =
        (Drawing::widest(values.iter().chain(triangle.shown_columns())) / 2.0 + 6.0).max(15.0);
    let across = |indent: usize| margin + GAP + (indent + 1) as f64 * half;
    let mut drawing = Drawing::default();
    drawing.label((margin, middle(0)), Anchor::End, &corner, Colour::FAINT);
    for (at, column) in triangle.shown_columns().iter().enumerate() {
        drawing.label(
            (across(2 * at), middle(0)),
            Anchor::Middle,
            column,
            Colour::FAINT,
        );
    }
    for (row, y) in triangle.rows.iter().zip((1..).map(middle)) {
        drawing.label((margin, y), Anchor::End, &row.label, Colour::FAINT);
        for (at, entry) in row.entries.iter().enumerate() {
            let (x, fill) = (
                across(triangle.indent(row, at)),
                entry.warmth.map_or(Colour::PAPER, Colour::heat),
            );
            drawing.rectangle(
                (x - half, y - ROW / 2.0),
                (x + half, y + ROW / 2.0),
                fill,
                Colour::RULE,
            );
            drawing.label((x, y), Anchor::Middle, &spell(&entry.value), Colour::INK);
        }
    }
    drawing
}

fn middle(row: usize) -> f64 {
    (row as f64 + 0.5) * ROW
}
