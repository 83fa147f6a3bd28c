//! A whole run set out down one SVG image.

use std::iter::once;

use super::exhibit::{Exhibit, Part};
use super::markup::numeric_columns;
use super::svg;
use crate::eval::explain::Table;
use crate::eval::picture::Picture;
use crate::render::drawing::{self, Anchor, Colour, Drawing};
use crate::render::explanation;
use crate::render::style::{Palette, Style};
use crate::render::text::Line;

const MARGIN: f64 = 16.0;
const GAP: f64 = 22.0;
const GAP_ROUND_A_FIGURE: f64 = 8.0;
const ROW: f64 = 20.0;
/// Text is wrapped at this many characters.
const COLUMNS: usize = 90;
/// Parts of a figure stand side by side up to this width.
const WIDEST_FIGURE: f64 = 800.0;

/// Each query that printed something, with its results under it, on white.
pub(super) fn document(exhibits: &[Exhibit]) -> String {
    let mut page = Drawing::default();
    for exhibit in exhibits.iter().filter(|exhibit| !exhibit.parts.is_empty()) {
        if !page.marks.is_empty() {
            page.height += GAP;
        }
        add_exhibit(&mut page, exhibit);
    }
    let mut sheet = Drawing::default();
    let far_corner = (page.width + 2.0 * MARGIN, page.height + 2.0 * MARGIN);
    sheet.rectangle((0.0, 0.0), far_corner, Colour::PAPER.solid());
    sheet.place((MARGIN, MARGIN), page);
    svg::file(&sheet)
}

fn add_exhibit(page: &mut Drawing, exhibit: &Exhibit) {
    // A picture has a caption in place of its query, and an explanation has its question.
    let first = exhibit.parts.first();
    if !matches!(first, Some(Part::Picture(_) | Part::Explanation(_))) {
        for line in exhibit.query.lines() {
            add_paragraph(page, line, Colour::BLUE);
        }
    }
    for part in &exhibit.parts {
        add_part(page, part);
    }
}

fn add_part(page: &mut Drawing, part: &Part) {
    match part {
        Part::Value(value) | Part::Formula(value) => add_paragraph(page, value, Colour::INK),
        Part::Remark(remark) => add_paragraph(page, remark, Colour::FAINT),
        Part::Members(members) => {
            for member in members {
                add_paragraph(page, member, Colour::INK);
            }
        }
        Part::Table(rows) => page.place((0.0, page.height), table(rows)),
        Part::Explanation(worked) => {
            for line in explanation::text(worked, Palette::COLOURLESS, Some(COLUMNS)).lines() {
                add_line(page, line, Colour::INK);
            }
        }
        Part::Picture(picture) => add_picture(page, picture),
    }
}

/// The caption, the parts of the figure in rows, and the notes.
fn add_picture(page: &mut Drawing, picture: &Picture) {
    add_paragraph(page, &picture.caption, Colour::INK);
    let mut left = 0.0;
    let mut top = page.height + GAP_ROUND_A_FIGURE;
    for part in drawing::parts(&picture.figure) {
        let width = part.width;
        if left > 0.0 && left + width > WIDEST_FIGURE {
            left = 0.0;
            top = page.height + GAP / 2.0;
        }
        page.place((left, top), part);
        left = left + width + GAP;
    }
    page.height += GAP_ROUND_A_FIGURE;
    for note in &picture.notes {
        add_paragraph(page, note, Colour::FAINT);
    }
}

fn add_paragraph(page: &mut Drawing, text: &str, colour: Colour) {
    for line in Line::of(Style::Plain, text).wrapped(COLUMNS) {
        add_line(page, &line.to_string(), colour);
    }
}

fn add_line(page: &mut Drawing, line: &str, colour: Colour) {
    page.label((0.0, page.height + ROW / 2.0), Anchor::Start, line, colour);
}

fn table(table: &Table) -> Drawing {
    let mut drawing = Drawing::default();
    let mut left = 0.0;
    for (column, is_numeric) in numeric_columns(table).into_iter().enumerate() {
        let rows = once(&table.headings).chain(&table.rows);
        let cells = rows.filter_map(|row| row.get(column));
        let right = left + Drawing::widest(cells.clone());
        let (x, anchor) = if is_numeric {
            (right, Anchor::End)
        } else {
            (left, Anchor::Start)
        };
        for (row, cell) in cells.enumerate() {
            let colour = if row == 0 { Colour::FAINT } else { Colour::INK };
            drawing.label((x, (row as f64 + 0.5) * ROW), anchor, cell, colour);
        }
        left = right + GAP;
    }
    drawing.stroke(vec![(0.0, ROW), (drawing.width, ROW)], 1.0, Colour::RULE);
    drawing
}
