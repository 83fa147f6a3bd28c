//! Bar charts and triangles as shapes.

use itertools::Itertools;

use super::canvas::{Anchor, Drawing, Point};
use super::colour::Colour;
use crate::eval::picture::{Chart, Triangle, TriangleEntry};
use crate::render::number;

const ROW: f64 = 22.0;
const GAP: f64 = 14.0;
const LONGEST_BAR: f64 = 360.0;
const BAR_THICKNESS: f64 = 15.0;
const MOST_DIGITS_BESIDE_A_BAR: usize = 24;
const MOST_DIGITS_IN_A_CELL: usize = 9;
const CELL_PADDING: f64 = 6.0;
const NARROWEST_CELL: f64 = 30.0;

/// A row for each bar, after its label and value. Negative values reach left of a common axis.
pub(super) fn bars(chart: &Chart) -> Drawing {
    let [label_heading, value_heading] = &chart.headings;
    let values = chart.bars.iter();
    let values = values
        .map(|bar| number::rounded(&bar.value, MOST_DIGITS_BESIDE_A_BAR))
        .collect_vec();
    let labels = chart.bars.iter().map(|bar| &bar.label);
    let label_end = Drawing::widest(labels.chain([label_heading]));
    let value_end = label_end + GAP + Drawing::widest(values.iter().chain([value_heading]));
    let percentage_end = match chart.percentages().next() {
        Some(_) => value_end + GAP + Drawing::widest(chart.percentages()),
        None => value_end,
    };
    let (left, right) = chart.extent();
    let scale = LONGEST_BAR / (left + right).max(1.0);
    let axis = percentage_end + GAP + left * scale;

    let mut drawing = Drawing::default();
    for (end, heading) in [(label_end, label_heading), (value_end, value_heading)] {
        drawing.label((end, middle_of(0)), Anchor::End, heading, Colour::FAINT);
    }
    for ((bar, value), row) in chart.bars.iter().zip(&values).zip(1..) {
        let y = middle_of(row);
        drawing.label((label_end, y), Anchor::End, &bar.label, Colour::INK);
        drawing.label((value_end, y), Anchor::End, value, Colour::INK);
        if let Some(percentage) = &bar.percentage {
            drawing.label((percentage_end, y), Anchor::End, percentage, Colour::FAINT);
        }
        if bar.length != 0.0 {
            add_bar(&mut drawing, (axis, y), bar.length * scale);
        }
    }
    let foot = ROW * (chart.bars.len() + 1) as f64;
    drawing.stroke(vec![(axis, ROW), (axis, foot)], 1.0, Colour::FAINT);
    drawing
}

fn add_bar(drawing: &mut Drawing, (axis, y): Point, length: f64) {
    let colour = if length < 0.0 {
        Colour::RED
    } else {
        Colour::BLUE
    };
    let top = y - BAR_THICKNESS / 2.0;
    let bottom = y + BAR_THICKNESS / 2.0;
    drawing.rectangle((axis, top), (axis + length, bottom), colour.solid());
}

/// Each entry is a cell, coloured by its size.
pub(super) fn triangle(triangle: &Triangle) -> Drawing {
    let corner = triangle.corner();
    let labels = triangle.rows.iter().map(|row| &row.label);
    let margin = Drawing::widest(labels.chain([&corner]));
    let entries = triangle.rows.iter().flat_map(|row| &row.entries);
    let values = entries.map(cell_text).collect_vec();
    let widest = Drawing::widest(values.iter().chain(triangle.shown_columns()));
    let half_cell = (widest / 2.0 + CELL_PADDING).max(NARROWEST_CELL / 2.0);
    let centre_after = |half_cells: usize| margin + GAP + (half_cells + 1) as f64 * half_cell;

    let mut drawing = Drawing::default();
    drawing.label((margin, middle_of(0)), Anchor::End, &corner, Colour::FAINT);
    for (at, heading) in triangle.shown_columns().iter().enumerate() {
        let centre = (centre_after(2 * at), middle_of(0));
        drawing.label(centre, Anchor::Middle, heading, Colour::FAINT);
    }
    for (row, number) in triangle.rows.iter().zip(1..) {
        let y = middle_of(number);
        drawing.label((margin, y), Anchor::End, &row.label, Colour::FAINT);
        for (at, entry) in row.entries.iter().enumerate() {
            let x = centre_after(triangle.indent(row, at));
            add_cell(&mut drawing, (x, y), half_cell, entry);
        }
    }
    drawing
}

fn add_cell(drawing: &mut Drawing, (x, y): Point, half_width: f64, entry: &TriangleEntry) {
    let fill = entry.warmth.map_or(Colour::PAPER, Colour::heat);
    let top_left = (x - half_width, y - ROW / 2.0);
    let bottom_right = (x + half_width, y + ROW / 2.0);
    drawing.rectangle(top_left, bottom_right, fill.outlined(Colour::RULE));
    drawing.label((x, y), Anchor::Middle, &cell_text(entry), Colour::INK);
}

fn cell_text(entry: &TriangleEntry) -> String {
    number::rounded(&entry.value, MOST_DIGITS_IN_A_CELL)
}

/// How far down the middle of a row is. Row 0 has the headings.
fn middle_of(row: usize) -> f64 {
    (row as f64 + 0.5) * ROW
}
