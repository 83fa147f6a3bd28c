//! Bar charts and triangles in characters.

use itertools::Itertools;

use super::Room;
use super::line::{Line, centred, set_right, widest};
use crate::eval::picture::{Chart, Triangle};
use crate::render::number;
use crate::render::style::Style;

const LONGEST_BAR: usize = 60;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

pub(super) fn bars(chart: &Chart, room: Room) -> Vec<Line> {
    let [label_heading, value_heading] = &chart.headings;
    let values = chart
        .bars
        .iter()
        .map(|bar| number::rounded(&bar.value, room.columns / 3))
        .collect_vec();
    let label_width =
        widest(chart.bars.iter().map(|bar| &bar.label)).max(widest([label_heading]).min(12));
    let value_width = widest(values.iter().chain([value_heading]));
    let columns = |label: &str, value: &str| {
        [
            set_right(label, label_width),
            set_right(value, value_width + 2),
        ]
    };
    // Negative values reach to the left of a common axis.
    let (left, right) = chart.extent();
    let spare = room
        .measure()
        .saturating_sub(label_width + value_width + 5)
        .clamp(8, LONGEST_BAR);
    let scale = spare as f64 / (left + right).max(1.0);
    let axis = label_width + value_width + 4 + (left * scale).ceil() as usize;
    let heading = Line::of(
        Style::Aside,
        &columns(label_heading, value_heading).concat(),
    );
    let lines = chart.bars.iter().zip(&values).map(|(bar, value)| {
        let [label, value] = columns(&bar.label, value);
        let mut line = Line::of(Style::Plain, &label).with(Style::Result, &value);
        let eighths = (bar.length.abs() * scale * 8.0).ceil() as usize;
        if bar.length < 0.0 {
            line.pad_to(axis - eighths.div_ceil(8));
            return line.with(Style::Keyword, &"█".repeat(eighths.div_ceil(8)));
        }
        line.pad_to(axis);
        line.with(
            Style::Number,
            &("█".repeat(eighths / 8) + EIGHTHS[eighths % 8]),
        )
    });
    [heading].into_iter().chain(lines).collect()
}

/// Whole rows or columns are left out to make it fit, since a number that is cut short would mislead.
pub(super) fn triangle(whole: &Triangle, room: Room) -> Vec<Line> {
    let mut triangle = whole.clone();
    let mut lines = entries(&triangle, room);
    while triangle.breadth() > 1 && lines.iter().any(|line| line.width() > room.columns) {
        let breadth = (triangle.breadth() - 1).min(room.columns);
        triangle.columns.truncate(breadth);
        triangle
            .rows
            .retain(|row| !whole.is_centred || row.entries.len() <= breadth);
        triangle
            .rows
            .iter_mut()
            .for_each(|row| row.entries.retain(|entry| entry.column < breadth));
        lines = entries(&triangle, room);
    }
    let noun = if whole.is_centred { "rows" } else { "columns" };
    let note = Line::of(
        Style::Aside,
        &format!("… the other {noun} need a wider screen"),
    );
    lines
        .into_iter()
        .chain((triangle.breadth() < whole.breadth()).then_some(note))
        .collect()
}

fn entries(triangle: &Triangle, room: Room) -> Vec<Line> {
    let (corner, headings) = (triangle.corner(), triangle.shown_columns());
    let margin = widest(triangle.rows.iter().map(|row| &row.label).chain([&corner]));
    let fair_share = (room.columns.saturating_sub(margin + 2) / triangle.breadth().max(1))
        .saturating_sub(1)
        .max(5);
    let spell = |value: &str| number::rounded(value, fair_share);
    let values = triangle
        .rows
        .iter()
        .flat_map(|row| &row.entries)
        .map(|entry| spell(&entry.value))
        .collect_vec();
    let columns = widest(values.iter().chain(headings));
    // An even stride lets a row sit exactly half a column along.
    let half = (columns + 2).div_ceil(2);
    let half = if margin + 2 + 2 * half * triangle.breadth() <= room.columns {
        half
    } else {
        (columns + 1).div_ceil(2)
    };
    let set = |text: &str| {
        if triangle.is_centred {
            centred(text, columns)
        } else {
            set_right(text, columns)
        }
    };
    let mut heading = Line::of(Style::Aside, &set_right(&corner, margin));
    for (at, column) in headings.iter().enumerate() {
        heading.pad_to(margin + 2 + 2 * at * half);
        heading.push(Style::Aside, &set(column));
    }
    let lines = triangle.rows.iter().map(|row| {
        let mut line = Line::of(Style::Aside, &set_right(&row.label, margin));
        for (at, entry) in row.entries.iter().enumerate() {
            line.pad_to(margin + 2 + triangle.indent(row, at) * half);
            line.push(
                if entry.warmth.is_some() {
                    Style::Result
                } else {
                    Style::Aside
                },
                &set(&spell(&entry.value)),
            );
        }
        line
    });
    [heading].into_iter().chain(lines).collect()
}
