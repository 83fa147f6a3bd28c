//! Bar charts and triangles in characters.

use itertools::Itertools;

use super::line::{Line, centred, set_right, widest, widest_line, width};
use super::room::Room;
use crate::eval::picture::{Chart, Triangle, TriangleRow};
use crate::render::number;
use crate::render::style::Style;

const GAP: usize = 2;
const SHORTEST_BAR: usize = 8;
const LONGEST_BAR: usize = 60;
/// A longer heading does not widen the column of labels.
const WIDEST_HEADING: usize = 12;
/// The end of a bar, by how many eighths of a column it fills.
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
/// No number in a triangle is rounded to fewer characters.
const NARROWEST_NUMBER: usize = 5;

/// A line for each bar, after its label and value. Negative values reach left of a common axis.
pub(super) fn bars(chart: &Chart, room: Room) -> Vec<Line> {
    let [label_heading, value_heading] = &chart.headings;
    let values = chart.bars.iter();
    let values = values
        .map(|bar| number::rounded(&bar.value, room.columns / 3))
        .collect_vec();
    let labels = chart.bars.iter().map(|bar| &bar.label);
    let label_width = widest(labels).max(width(label_heading).min(WIDEST_HEADING));
    let value_width = GAP + widest(values.iter().chain([value_heading]));
    let percentage_width = match widest(chart.percentages()) {
        0 => 0,
        widest => GAP + widest,
    };
    let bars_start = label_width + value_width + percentage_width + GAP;

    let spare = room.text_width().saturating_sub(bars_start + 1);
    let (left, right) = chart.extent();
    let scale = spare.clamp(SHORTEST_BAR, LONGEST_BAR) as f64 / (left + right).max(1.0);
    let axis = bars_start + (left * scale).ceil() as usize;

    let heading = set_right(label_heading, label_width) + &set_right(value_heading, value_width);
    let mut lines = vec![Line::of(Style::Aside, &heading)];
    for (bar, value) in chart.bars.iter().zip(&values) {
        let mut line = Line::of(Style::Plain, &set_right(&bar.label, label_width));
        line.push(Style::Result, &set_right(value, value_width));
        if let Some(percentage) = &bar.percentage {
            line.push(Style::Aside, &set_right(percentage, percentage_width));
        }
        add_bar(&mut line, axis, bar.length * scale);
        lines.push(line);
    }
    lines
}

/// `length` is in columns. Only a bar to the right can end in part of one.
fn add_bar(line: &mut Line, axis: usize, length: f64) {
    let eighths = (length.abs() * 8.0).ceil() as usize;
    if length < 0.0 {
        let columns = eighths.div_ceil(8);
        line.pad_to(axis - columns);
        line.push(Style::Keyword, &"█".repeat(columns));
        return;
    }
    line.pad_to(axis);
    let bar = "█".repeat(eighths / 8) + EIGHTHS[eighths % 8];
    line.push(Style::Number, &bar);
}

/// Leaves out whole rows or columns to make it fit, since a number that is cut short would mislead.
pub(super) fn triangle(whole: &Triangle, room: Room) -> Vec<Line> {
    let mut shown = whole.clone();
    let mut lines = triangle_lines(&shown, room);
    while shown.breadth() > 1 && widest_line(&lines) > room.columns {
        let breadth = (shown.breadth() - 1).min(room.columns);
        narrow(&mut shown, breadth);
        lines = triangle_lines(&shown, room);
    }
    if shown.breadth() < whole.breadth() {
        let noun = if whole.is_centred { "rows" } else { "columns" };
        let note = format!("… the other {noun} need a wider screen");
        lines.push(Line::of(Style::Aside, &note));
    }
    lines
}

/// Drops the last columns, or the last rows if the rows are centred.
fn narrow(triangle: &mut Triangle, breadth: usize) {
    triangle.columns.truncate(breadth);
    if triangle.is_centred {
        triangle.rows.retain(|row| row.entries.len() <= breadth);
    }
    for row in &mut triangle.rows {
        row.entries.retain(|entry| entry.column < breadth);
    }
}

fn triangle_lines(triangle: &Triangle, room: Room) -> Vec<Line> {
    let table = TriangleTable::fitting(triangle, room);
    let mut lines = vec![table.heading()];
    lines.extend(triangle.rows.iter().map(|row| table.row(row)));
    lines
}

/// A triangle, with the widths that it is set in.
struct TriangleTable<'a> {
    triangle: &'a Triangle,
    label_width: usize,
    /// A longer number is rounded.
    longest_number: usize,
    cell_width: usize,
    /// Half the distance from one cell to the next, so that a row can sit half a cell along.
    half_stride: usize,
}

impl TriangleTable<'_> {
    fn fitting(triangle: &Triangle, room: Room) -> TriangleTable<'_> {
        let labels = triangle.rows.iter().map(|row| &row.label);
        let label_width = widest(labels).max(width(&triangle.corner()));
        let share = room.columns.saturating_sub(label_width + GAP) / triangle.breadth().max(1);
        let longest_number = share.saturating_sub(1).max(NARROWEST_NUMBER);
        let entries = triangle.rows.iter().flat_map(|row| &row.entries);
        let values = entries
            .map(|entry| number::rounded(&entry.value, longest_number))
            .collect_vec();
        let cell_width = widest(values.iter().chain(triangle.shown_columns()));
        let roomy = (cell_width + GAP).div_ceil(2);
        let tight = (cell_width + 1).div_ceil(2);
        let has_room = label_width + GAP + 2 * roomy * triangle.breadth() <= room.columns;
        TriangleTable {
            triangle,
            label_width,
            longest_number,
            cell_width,
            half_stride: if has_room { roomy } else { tight },
        }
    }

    fn heading(&self) -> Line {
        let mut line = self.label(&self.triangle.corner());
        for (at, column) in self.triangle.shown_columns().iter().enumerate() {
            self.add_cell(&mut line, 2 * at, Style::Aside, column);
        }
        line
    }

    fn row(&self, row: &TriangleRow) -> Line {
        let mut line = self.label(&row.label);
        for (at, entry) in row.entries.iter().enumerate() {
            let style = match entry.warmth {
                Some(_) => Style::Result,
                None => Style::Aside,
            };
            let value = number::rounded(&entry.value, self.longest_number);
            self.add_cell(&mut line, self.triangle.indent(row, at), style, &value);
        }
        line
    }

    fn label(&self, text: &str) -> Line {
        Line::of(Style::Aside, &set_right(text, self.label_width))
    }

    /// `indent` is in half strides.
    fn add_cell(&self, line: &mut Line, indent: usize, style: Style, text: &str) {
        let padded = if self.triangle.is_centred {
            centred(text, self.cell_width)
        } else {
            set_right(text, self.cell_width)
        };
        line.pad_to(self.label_width + GAP + indent * self.half_stride);
        line.push(style, &padded);
    }
}
