//! The search tree as shapes, in parts that each fit a page.

use super::{Anchor, Colour, Drawing, TEXT_SIZE};
use crate::eval::picture::{Trace, TraceLine};

const ROW: f64 = 20.0;
const INDENT: f64 = 20.0;
const GAP: f64 = 20.0;
const LINES_TO_A_PAGE: usize = 41;
/// Wide enough that two parts never stand side by side.
const NARROWEST: f64 = 480.0;

/// Where each column after the first starts.
struct Columns {
    so_far: f64,
    used: f64,
    outcome: f64,
    item_width: f64,
}

pub(super) fn tree(trace: &Trace) -> Vec<Drawing> {
    let (columns, trunks) = (Columns::of(trace), trace.trunks());
    let page = |(lines, trunks): (&[TraceLine], &[Vec<bool>])| {
        let mut drawing = Drawing {
            width: NARROWEST.max(columns.outcome),
            ..Drawing::default()
        };
        let used = if trace.items.is_empty() { "" } else { "used" };
        for (x, heading) in [
            (0.0, "step"),
            (columns.so_far, "so far"),
            (columns.used, used),
        ] {
            drawing.label((x, ROW / 2.0), Anchor::Start, heading, Colour::FAINT);
        }
        for ((line, trunks), row) in lines.iter().zip(trunks).zip(1..) {
            let mut drawn = branches(line, trunks);
            columns.fill(&mut drawn, &trace.items, line);
            drawing.place((0.0, f64::from(row) * ROW), drawn);
        }
        drawing
    };
    trace
        .lines
        .chunks(LINES_TO_A_PAGE)
        .zip(trunks.chunks(LINES_TO_A_PAGE))
        .map(page)
        .collect()
}

fn branches(line: &TraceLine, trunks: &[bool]) -> Drawing {
    let (mut drawing, y) = (Drawing::default(), ROW / 2.0);
    let across = |level: usize| 6.0 + level as f64 * INDENT;
    for (level, _) in trunks.iter().enumerate().filter(|(_, goes_on)| **goes_on) {
        drawing.stroke(
            vec![(across(level), 0.0), (across(level), ROW)],
            1.0,
            Colour::FAINT,
        );
    }
    let start = action_start(line);
    if line.is_back {
        drawing.stroke(
            vec![(start - 5.0, y), (start - 12.0, y)],
            1.0,
            Colour::FAINT,
        );
        let head = vec![
            (start - 17.0, y),
            (start - 12.0, y - 2.5),
            (start - 12.0, y + 2.5),
        ];
        drawing.polygon(head, Colour::FAINT, Colour::FAINT);
    } else if let Some(x) = line.depth.checked_sub(1).map(across) {
        drawing.stroke(vec![(x, 0.0), (x, y), (start - 4.0, y)], 1.0, Colour::FAINT);
    }
    drawing
}

fn action_start(line: &TraceLine) -> f64 {
    (line.depth + usize::from(line.is_back)) as f64 * INDENT
}

impl Columns {
    fn of(trace: &Trace) -> Columns {
        let end =
            |line: &TraceLine| action_start(line) + Drawing::text_width(&line.action, TEXT_SIZE);
        let so_far = trace.lines.iter().map(end).fold(0.0, f64::max) + GAP;
        let used =
            so_far + Drawing::widest(trace.lines.iter().map(|line| &line.so_far)).max(52.0) + GAP;
        let item_width = Drawing::widest(&trace.items) + 9.0;
        let marks = if trace.items.is_empty() {
            0.0
        } else {
            item_width * trace.items.len() as f64 + GAP
        };
        Columns {
            so_far,
            used,
            outcome: used + marks,
            item_width,
        }
    }

    fn fill(&self, drawing: &mut Drawing, items: &[String], line: &TraceLine) {
        let (y, ink) = (
            ROW / 2.0,
            if line.is_back {
                Colour::FAINT
            } else {
                Colour::INK
            },
        );
        drawing.label((action_start(line), y), Anchor::Start, &line.action, ink);
        drawing.label((self.so_far, y), Anchor::Start, &line.so_far, ink);
        for (at, (item, is_used)) in items.iter().zip(&line.used).enumerate() {
            let (left, width) = (
                self.used + at as f64 * self.item_width,
                self.item_width - 2.0,
            );
            let (fill, ink) = if *is_used {
                (Colour::BLUE, Colour::PAPER)
            } else {
                (Colour::PAPER, Colour::FAINT)
            };
            drawing.rectangle((left, 2.0), (left + width, ROW - 2.0), fill, Colour::RULE);
            drawing.label((left + width / 2.0, y), Anchor::Middle, item, ink);
        }
        if let Some(outcome) = &line.outcome {
            let colour = if outcome.is_member {
                Colour::GREEN
            } else {
                Colour::RED
            };
            drawing.label((self.outcome, y), Anchor::Start, &outcome.words, colour);
        }
    }
}
