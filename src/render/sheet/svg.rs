//! SVG: one drawing as an image, and a whole run set out down one image.

use itertools::Itertools;

use super::{Exhibit, Part, Table, numeric_columns};
use crate::render::drawing::{self, Anchor, Colour, Drawing, Mark, Point, TEXT_SIZE};
use crate::render::explanation;
use crate::render::style::{Palette, Style, harmless};
use crate::render::text::Line;

const MARGIN: f64 = 16.0;
const GAP: f64 = 22.0;
const ROW: f64 = 20.0;
const COLUMNS: usize = 90;
/// Parts of a figure stand side by side up to this width.
const MEASURE: f64 = 800.0;

pub(super) fn document(exhibits: &[Exhibit]) -> String {
    let mut page = Drawing::default();
    for exhibit in exhibits.iter().filter(|exhibit| !exhibit.parts.is_empty()) {
        page.height += if page.marks.is_empty() { 0.0 } else { GAP };
        // A picture has a caption instead, and an explanation its question.
        if !matches!(
            exhibit.parts[..],
            [Part::Picture(_) | Part::Explanation(_), ..]
        ) {
            exhibit
                .query
                .lines()
                .for_each(|line| write(&mut page, line, Colour::BLUE));
        }
        exhibit.parts.iter().for_each(|part| add(&mut page, part));
    }
    let mut sheet = Drawing::default();
    let far_corner = (page.width + 2.0 * MARGIN, page.height + 2.0 * MARGIN);
    sheet.rectangle((0.0, 0.0), far_corner, Colour::PAPER, Colour::PAPER);
    sheet.place((MARGIN, MARGIN), page);
    image(&sheet, r#" xmlns="http://www.w3.org/2000/svg""#) + "\n"
}

fn add(page: &mut Drawing, part: &Part) {
    match part {
        Part::Value(value) => write(page, value, Colour::INK),
        Part::Remark(remark) => write(page, remark, Colour::FAINT),
        Part::Members(members) => members
            .iter()
            .for_each(|member| write(page, member, Colour::INK)),
        Part::Table(table) => page.place((0.0, page.height), self::table(table)),
        Part::Explanation(worked) => {
            let text = explanation::text(worked, Palette::COLOURLESS, Some(COLUMNS));
            text.lines()
                .for_each(|line| add_line(page, line, Colour::INK));
        }
        Part::Picture(picture) => {
            write(page, &picture.caption, Colour::INK);
            let mut corner = (0.0, page.height + 8.0);
            for part in drawing::parts(&picture.figure) {
                if corner.0 > 0.0 && corner.0 + part.width > MEASURE {
                    corner = (0.0, page.height + GAP / 2.0);
                }
                let next = (corner.0 + part.width + GAP, corner.1);
                page.place(std::mem::replace(&mut corner, next), part);
            }
            page.height += 8.0;
            picture
                .notes
                .iter()
                .for_each(|note| write(page, note, Colour::FAINT));
        }
    }
}

/// Adds a paragraph at the foot of the page.
fn write(page: &mut Drawing, text: &str, colour: Colour) {
    Line::of(Style::Plain, text)
        .folded(COLUMNS)
        .iter()
        .for_each(|line| add_line(page, &line.to_string(), colour));
}

fn add_line(page: &mut Drawing, line: &str, colour: Colour) {
    page.label((0.0, page.height + ROW / 2.0), Anchor::Start, line, colour);
}

fn table(table: &Table) -> Drawing {
    let (mut drawing, mut left) = (Drawing::default(), 0.0);
    for (column, is_numeric) in numeric_columns(table).into_iter().enumerate() {
        let cells = || {
            std::iter::once(&table.headings)
                .chain(&table.rows)
                .filter_map(|row| row.get(column))
        };
        let right = left + Drawing::widest(cells());
        let (x, anchor) = if is_numeric {
            (right, Anchor::End)
        } else {
            (left, Anchor::Start)
        };
        for (row, cell) in cells().enumerate() {
            let colour = if row == 0 { Colour::FAINT } else { Colour::INK };
            drawing.label((x, (row as f64 + 0.5) * ROW), anchor, cell, colour);
        }
        left = right + GAP;
    }
    drawing.stroke(vec![(0.0, ROW), (drawing.width, ROW)], 1.0, Colour::RULE);
    drawing
}

/// `attributes` go in the opening tag.
pub(super) fn image(drawing: &Drawing, attributes: &str) -> String {
    let (width, height) = (drawing.width.ceil(), drawing.height.ceil());
    let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
    let typeface = format!(
        r#"font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="{TEXT_SIZE}""#
    );
    let marks = drawing.marks.iter().map(element).join("\n");
    format!("<svg{attributes} {size} {typeface} stroke-linejoin=\"round\">\n{marks}\n</svg>")
}

fn element(mark: &Mark) -> String {
    let listed = |points: &[Point]| {
        points
            .iter()
            .map(|(x, y)| format!("{x:.1},{y:.1}"))
            .join(" ")
    };
    let paint = |fill: &Colour, outline: &Colour| {
        format!(r##"fill="#{}" stroke="#{}""##, fill.hex(), outline.hex())
    };
    match mark {
        Mark::Polygon {
            corners,
            fill,
            outline,
        } => {
            format!(
                r#"<polygon points="{}" {}/>"#,
                listed(corners),
                paint(fill, outline)
            )
        }
        Mark::Disc {
            centre: (x, y),
            radius,
            fill,
            outline,
        } => {
            format!(
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" {}/>"#,
                paint(fill, outline)
            )
        }
        Mark::Stroke {
            points,
            thickness,
            colour,
        } => {
            let (points, colour) = (listed(points), colour.hex());
            format!(
                r##"<polyline points="{points}" fill="none" stroke="#{colour}" stroke-width="{thickness}"/>"##
            )
        }
        Mark::Label {
            at: (x, y),
            anchor,
            text,
            size,
            colour,
        } => {
            let anchor = match anchor {
                Anchor::Start => "",
                Anchor::Middle => r#" text-anchor="middle""#,
                Anchor::End => r#" text-anchor="end""#,
            };
            let (baseline, colour, text) = (y + 0.35 * size, colour.hex(), escaped(text));
            let size = if *size == TEXT_SIZE {
                String::new()
            } else {
                format!(r#" font-size="{size:.1}""#)
            };
            // Chromium heeds this only on the text itself.
            let spaces = if text.starts_with(' ') || text.contains("  ") {
                r#" xml:space="preserve""#
            } else {
                ""
            };
            format!(
                r##"<text x="{x:.1}" y="{baseline:.1}"{anchor}{size}{spaces} fill="#{colour}">{text}</text>"##
            )
        }
    }
}

/// Text for XML or HTML, between tags or in an attribute.
pub(super) fn escaped(text: &str) -> String {
    // XML has no way to write these two.
    let text = harmless(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
