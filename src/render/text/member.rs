//! Members in characters, side by side.

use itertools::Itertools;

use super::board;
use super::graph::graph;
use super::line::{Line, centred, widest, widest_line};
use super::necklace::necklace;
use super::room::Room;
use super::venn::venn;
use crate::eval::picture::{Bead, Panel, Shape};
use crate::render::style::Style;

const GAP: usize = 4;
/// A label is cut to the width of its picture, but to no less than this.
const NARROWEST_LABEL: usize = 24;

/// Sets the members in rows, as many to a row as fit.
pub(super) fn gallery(panels: &[Panel], room: Room) -> Vec<Line> {
    let label_width = widest(panels.iter().map(|panel| &panel.printed));
    let blocks = panels
        .iter()
        .map(|panel| labelled(panel, label_width, room))
        .collect_vec();
    let stride = widest_line(blocks.iter().flatten()) + GAP;
    let blocks_to_a_row = match panels.first().map(|panel| &panel.shape) {
        Some(Shape::StarsAndBars(_)) => 1,
        _ => ((room.text_width() + GAP) / stride).max(1),
    };
    let is_tall = blocks.iter().any(|block| block.len() > 1);
    let mut lines = Vec::new();
    for row in blocks.chunks(blocks_to_a_row) {
        if is_tall && !lines.is_empty() {
            lines.push(Line::default());
        }
        lines.extend(side_by_side(row, stride));
    }
    lines
}

/// Joins blocks of lines, each of which starts `stride` columns after the one before.
fn side_by_side(blocks: &[Vec<Line>], stride: usize) -> Vec<Line> {
    let height = blocks.iter().map(Vec::len).fold(0, usize::max);
    let mut lines = vec![Line::default(); height];
    for (at, block) in blocks.iter().enumerate() {
        for (line, part) in lines.iter_mut().zip(block) {
            line.pad_to(at * stride);
            line.append(part);
        }
    }
    lines
}

/// A member's printed form, with its picture under it. Stars and bars go beside it instead.
fn labelled(panel: &Panel, label_width: usize, room: Room) -> Vec<Line> {
    let mut label = Line::of(Style::Result, &panel.printed);
    let mut lines = match &panel.shape {
        Shape::Text => return label.wrapped(room.columns),
        Shape::StarsAndBars(sizes) => {
            label.pad_to(label_width + 2);
            add_stars_and_bars(&mut label, sizes);
            return vec![label];
        }
        Shape::Route { patch, squares, .. } => board::route(patch, squares, room),
        Shape::Pieces {
            patch,
            letter,
            squares,
        } => board::pieces(patch, *letter, squares, room),
        Shape::Tiles { patch, tiles } => board::tiles(patch, tiles),
        Shape::Grid(rows) => framed(rows),
        Shape::Venn(diagram) => venn(diagram),
        Shape::Ferrers(parts) => parts.iter().copied().map(row_of_dots).collect(),
        Shape::Necklace(beads) => necklace(beads),
        Shape::Graph(network) => graph(network),
    };
    let room_for_label = widest_line(&lines).max(NARROWEST_LABEL);
    lines.insert(0, label.clipped(room_for_label));
    lines
}

/// The cells of a grid, in a frame.
fn framed(rows: &[Vec<Bead>]) -> Vec<Line> {
    let cell_width = widest(rows.iter().flatten().map(|cell| &cell.label)) + 2;
    let rule = "─".repeat(cell_width * rows.first().map_or(0, Vec::len));
    let mut lines = vec![Line::of(Style::Aside, &format!("┌{rule}┐"))];
    for row in rows {
        let mut line = Line::of(Style::Aside, "│");
        for cell in row {
            line.push(Style::Tint(cell.kind), &centred(&cell.label, cell_width));
        }
        lines.push(line.with(Style::Aside, "│"));
    }
    lines.push(Line::of(Style::Aside, &format!("└{rule}┘")));
    lines
}

/// One row of a Ferrers diagram.
fn row_of_dots(part: usize) -> Line {
    if part == 0 {
        return Line::of(Style::Number, "·");
    }
    Line::of(Style::Number, &vec!["●"; part].join(" "))
}

fn add_stars_and_bars(line: &mut Line, sizes: &[usize]) {
    for (at, size) in sizes.iter().enumerate() {
        let bar = if at == 0 { "" } else { " |" };
        line.push(Style::Heading, bar);
        line.push(Style::Number, &" ★".repeat(*size));
    }
}
