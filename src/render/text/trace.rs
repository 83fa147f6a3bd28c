//! The search tree in characters, with what has been chosen and what is marked as used beside each step.

use itertools::Itertools;

use super::Room;
use super::line::Line;
use crate::eval::picture::{Trace, TraceLine};
use crate::render::style::Style;

const GAP: usize = 2;

pub(super) fn tree(trace: &Trace, room: Room) -> Vec<Line> {
    let column = |heading: &str, cell: &dyn Fn(&TraceLine) -> Line| {
        [Line::of(Style::Aside, heading)]
            .into_iter()
            .chain(trace.lines.iter().map(cell))
            .collect_vec()
    };
    let so_far = column("so far", &|line| Line::of(style_of(line), &line.so_far));
    let used = if trace.items.is_empty() {
        Vec::new()
    } else {
        column("[used]", &|line| marks(trace, line))
    };
    let outcomes = column("", &outcome);
    let (wide, narrow) = (branches(trace, "─"), branches(trace, ""));
    let layouts: [&[&[Line]]; 4] = [
        &[&wide, &so_far, &used, &outcomes],
        &[&narrow, &so_far, &used, &outcomes],
        &[&narrow, &so_far, &outcomes],
        &[&narrow, &outcomes],
    ];
    let mut drawn = layouts.into_iter().map(side_by_side);
    let fitting = drawn.find(|lines| lines.iter().all(|line| line.width() <= room.columns));
    // As a last resort, each outcome follows its step at once.
    fitting.unwrap_or_else(|| {
        let joined = |(step, outcome): (&Line, &Line)| {
            side_by_side(&[step, outcome].map(std::slice::from_ref))
        };
        narrow.iter().zip(&outcomes).flat_map(joined).collect()
    })
}

fn side_by_side(columns: &[&[Line]]) -> Vec<Line> {
    let (mut lines, mut start) = (vec![Line::default(); columns[0].len()], 0);
    for column in columns.iter().filter(|column| !column.is_empty()) {
        for (line, cell) in lines.iter_mut().zip(*column) {
            line.pad_to(start);
            line.append(cell);
        }
        start += column.iter().map(Line::width).max().unwrap_or(0) + GAP;
    }
    lines
}

fn branches(trace: &Trace, twig: &str) -> Vec<Line> {
    let blank = " ".repeat(twig.chars().count() + 1);
    let trunk = |goes_on: &bool| format!("{}{blank}", if *goes_on { '│' } else { ' ' });
    let lines = trace
        .lines
        .iter()
        .zip(trace.trunks())
        .map(|(line, trunks)| {
            let Some((own, above)) = trunks.split_last() else {
                return Line::of(Style::Plain, &line.action);
            };
            let joint = match (line.is_back, own) {
                (true, _) => format!("{}← ", trunk(own)),
                (_, true) => format!("├{twig} "),
                (_, false) => format!("└{twig} "),
            };
            Line::of(Style::Aside, &(above.iter().map(trunk).join("") + &joint))
                .with(style_of(line), &line.action)
        });
    [Line::of(Style::Aside, "step")]
        .into_iter()
        .chain(lines)
        .collect()
}

fn style_of(line: &TraceLine) -> Style {
    match &line.outcome {
        Some(outcome) if outcome.is_member => Style::Result,
        _ if line.is_back => Style::Aside,
        _ => Style::Plain,
    }
}

fn marks(trace: &Trace, line: &TraceLine) -> Line {
    trace
        .items
        .iter()
        .zip(&line.used)
        .fold(Line::default(), |marks, (item, is_used)| match is_used {
            true => marks.with(Style::Number, &format!("[{item}]")),
            false => marks.with(Style::Aside, &format!(" {item} ")),
        })
}

fn outcome(line: &TraceLine) -> Line {
    line.outcome
        .as_ref()
        .map_or_else(Line::default, |outcome| match outcome.is_member {
            true => Line::of(Style::Result, &format!("✓ {}", outcome.words)),
            false => Line::of(Style::Failure, &format!("✗ {}", outcome.words)),
        })
}
