//! Members in characters, side by side.

use itertools::Itertools;

use super::line::{Line, centred, widest};
use super::{Room, board};
use crate::eval::picture::{Bead, Panel, Shape};
use crate::render::style::Style;

const GAP: usize = 4;

pub(super) fn gallery(panels: &[Panel], room: Room) -> Vec<Line> {
    let label_width = widest(panels.iter().map(|panel| &panel.printed));
    let blocks = panels
        .iter()
        .map(|panel| block(panel, label_width, room))
        .collect_vec();
    let stride = blocks.iter().flatten().map(Line::width).max().unwrap_or(0) + GAP;
    let is_tall = blocks.iter().any(|block| block.len() > 1);
    let is_list = matches!(
        panels,
        [
            Panel {
                shape: Shape::StarsAndBars(_),
                ..
            },
            ..
        ]
    );
    let mut lines = Vec::new();
    for row in blocks.chunks(if is_list {
        1
    } else {
        ((room.measure() + GAP) / stride).max(1)
    }) {
        lines.extend((is_tall && !lines.is_empty()).then(Line::default));
        for level in 0..row.iter().map(Vec::len).max().unwrap_or(0) {
            let mut line = Line::default();
            for (at, part) in row
                .iter()
                .enumerate()
                .filter_map(|(at, block)| Some((at, block.get(level)?)))
            {
                line.pad_to(at * stride);
                line.append(part);
            }
            lines.push(line);
        }
    }
    lines
}

fn block(panel: &Panel, label_width: usize, room: Room) -> Vec<Line> {
    let mut label = Line::of(Style::Result, &panel.printed);
    let drawn = match &panel.shape {
        Shape::Text => return label.folded(room.columns),
        Shape::StarsAndBars(sizes) => {
            label.pad_to(label_width + 2);
            return vec![stars_and_bars(label, sizes)];
        }
        Shape::Route { patch, squares, .. } => board::route(patch, squares, room),
        Shape::Pieces {
            patch,
            letter,
            squares,
        } => board::pieces(patch, *letter, squares, room),
        Shape::Dominoes { patch, dominoes } => board::dominoes(patch, dominoes),
        Shape::Ferrers(parts) => ferrers(parts),
        Shape::Necklace(beads) => necklace(beads),
    };
    let room_for_label = drawn.iter().map(Line::width).max().unwrap_or(0).max(24);
    [label.clipped(room_for_label)]
        .into_iter()
        .chain(drawn)
        .collect()
}

fn ferrers(parts: &[usize]) -> Vec<Line> {
    let row = |part: &usize| {
        if *part == 0 {
            "·".to_owned()
        } else {
            vec!["●"; *part].join(" ")
        }
    };
    parts
        .iter()
        .map(|part| Line::of(Style::Number, &row(part)))
        .collect()
}

fn stars_and_bars(mut line: Line, sizes: &[usize]) -> Line {
    for (at, size) in sizes.iter().enumerate() {
        line.push(Style::Heading, if at == 0 { "" } else { " |" });
        line.push(Style::Number, &" ★".repeat(*size));
    }
    line
}

/// The first bead is at the top. Each row below has a bead of the right side and one of the left.
fn necklace(beads: &[Bead]) -> Vec<Line> {
    let (count, columns) = (
        beads.len(),
        widest(beads.iter().map(|bead| &bead.label)) + 2,
    );
    let last_row = count / 2;
    // How far a row's beads are from the middle. The sides lean out, run straight, and lean in again.
    let reach = |row: usize| match row {
        0 => 0,
        _ if 2 * row == count => 0,
        _ if count > 7 && (row == 1 || 2 * row + 2 >= count) => columns + 1,
        _ if count > 7 => columns + 3,
        _ if count > 3 && 2 * row + 1 == count => columns / 2 + 2,
        _ => columns + 1,
    };
    let middle = (0..=last_row).map(reach).max().unwrap_or(0);
    let put = |line: &mut Line, column: usize, bead: &Bead| {
        line.pad_to(column);
        line.push(
            Style::Tint(bead.kind),
            &centred(&format!("({})", bead.label), columns),
        );
    };
    let mut lines = Vec::new();
    for row in 0..=last_row {
        if row > 0 {
            lines.push(thread(middle + columns / 2, reach(row - 1), reach(row)));
        }
        let mut line = Line::default();
        if reach(row) > 0 {
            put(&mut line, middle - reach(row), &beads[count - row]);
        }
        if reach(row) > 0 && row == last_row {
            line.push(Style::Aside, &"─".repeat(2 * reach(row) - columns));
        }
        put(&mut line, middle + reach(row), &beads[row]);
        lines.push(line);
    }
    lines
}

/// The string between two rows of beads, which reach so far from the middle.
fn thread(middle: usize, above: usize, below: usize) -> Line {
    let (left, right) = match above.cmp(&below) {
        std::cmp::Ordering::Less => ("╱", "╲"),
        std::cmp::Ordering::Equal => ("│", "│"),
        std::cmp::Ordering::Greater => ("╲", "╱"),
    };
    let reach = (above + below).div_ceil(2).max(1);
    let mut line = Line::default();
    for (column, sign) in [(middle - reach, left), (middle + reach, right)] {
        line.pad_to(column);
        line.push(Style::Aside, sign);
    }
    line
}
