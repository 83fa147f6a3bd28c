//! The search tree in characters. Beside each step stand the choices so far, the items that are
//! marked as used, and how the branch ends.

use std::iter::once;
use std::slice::from_ref;

use itertools::Itertools;

use super::line::{Line, widest_line};
use super::room::Room;
use crate::eval::picture::{Trace, TraceLine};
use crate::render::style::Style;

const GAP: usize = 2;

/// Draws the tree with as many of its columns as there is room for.
pub(super) fn tree(trace: &Trace, room: Room) -> Vec<Line> {
    let wide = branches(trace, "─");
    let narrow = branches(trace, "");
    let so_far = column(trace, "so far", |line| {
        Line::of(style_of(line), &line.so_far)
    });
    let used = if trace.items.is_empty() {
        Vec::new()
    } else {
        column(trace, "[used]", |line| used_items(trace, line))
    };
    let outcomes = column(trace, "", outcome);
    let layouts: [&[&[Line]]; 4] = [
        &[&wide, &so_far, &used, &outcomes],
        &[&narrow, &so_far, &used, &outcomes],
        &[&narrow, &so_far, &outcomes],
        &[&narrow, &outcomes],
    ];
    for layout in layouts {
        let lines = side_by_side(layout);
        if widest_line(&lines) <= room.columns {
            return lines;
        }
    }
    // As a last resort, each outcome follows its step at once.
    let rows = narrow.iter().zip(&outcomes);
    rows.flat_map(|(step, outcome)| side_by_side(&[from_ref(step), from_ref(outcome)]))
        .collect()
}

/// A heading, and under it a cell for each line of the trace.
fn column(trace: &Trace, heading: &str, cell: impl Fn(&TraceLine) -> Line) -> Vec<Line> {
    let heading = Line::of(Style::Aside, heading);
    once(heading).chain(trace.lines.iter().map(cell)).collect()
}

/// Joins columns of equal height into lines. An empty column takes no room.
fn side_by_side(columns: &[&[Line]]) -> Vec<Line> {
    let mut lines = vec![Line::default(); columns[0].len()];
    let mut start = 0;
    for column in columns.iter().filter(|column| !column.is_empty()) {
        for (line, cell) in lines.iter_mut().zip(*column) {
            line.pad_to(start);
            line.append(cell);
        }
        start += widest_line(*column) + GAP;
    }
    lines
}

/// The column of the tree itself. `twig` is drawn between a trunk and its step.
fn branches(trace: &Trace, twig: &str) -> Vec<Line> {
    let mut lines = vec![Line::of(Style::Aside, "step")];
    for (line, trunks) in trace.lines.iter().zip(trace.trunks()) {
        lines.push(branch(line, &trunks, twig));
    }
    lines
}

/// One step, after the trunks that pass it. `trunks` says for each depth whether one goes on down.
fn branch(line: &TraceLine, trunks: &[bool], twig: &str) -> Line {
    let Some((goes_on, outer)) = trunks.split_last() else {
        return Line::of(Style::Plain, &line.action);
    };
    let blank = " ".repeat(twig.chars().count() + 1);
    let trunk = |goes_on: &bool| {
        let sign = if *goes_on { '│' } else { ' ' };
        format!("{sign}{blank}")
    };
    let joint = if line.is_back {
        format!("{}← ", trunk(goes_on))
    } else if *goes_on {
        format!("├{twig} ")
    } else {
        format!("└{twig} ")
    };
    let lead = outer.iter().map(trunk).join("") + &joint;
    Line::of(Style::Aside, &lead).with(style_of(line), &line.action)
}

fn style_of(line: &TraceLine) -> Style {
    match &line.outcome {
        Some(outcome) if outcome.is_member => Style::Result,
        _ if line.is_back => Style::Aside,
        _ => Style::Plain,
    }
}

/// Every item, in brackets if it is used after this step.
fn used_items(trace: &Trace, line: &TraceLine) -> Line {
    let mut items = Line::default();
    for (item, is_used) in trace.items.iter().zip(&line.used) {
        if *is_used {
            items.push(Style::Number, &format!("[{item}]"));
        } else {
            items.push(Style::Aside, &format!(" {item} "));
        }
    }
    items
}

fn outcome(line: &TraceLine) -> Line {
    match &line.outcome {
        None => Line::default(),
        Some(end) if end.is_member => Line::of(Style::Result, &format!("✓ {}", end.words)),
        Some(end) => Line::of(Style::Failure, &format!("✗ {}", end.words)),
    }
}
