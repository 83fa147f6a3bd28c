//! The search tree as shapes, in parts that each fit a page.

use super::canvas::{Anchor, Drawing, TEXT_SIZE};
use super::colour::Colour;
use crate::eval::picture::{Trace, TraceLine};

const ROW: f64 = 20.0;
const MIDDLE: f64 = ROW / 2.0;
const INDENT: f64 = 20.0;
const GAP: f64 = 20.0;
const FIRST_TRUNK: f64 = 6.0;
/// Room for the heading "so far".
const NARROWEST_CHOICES: f64 = 52.0;
const ITEM_PADDING: f64 = 9.0;
const LINES_TO_A_PAGE: usize = 41;
/// Wide enough that two parts never stand side by side.
const NARROWEST: f64 = 480.0;

/// A drawing for each page of the trace, each with the headings.
pub(super) fn tree(trace: &Trace) -> Vec<Drawing> {
    let table = TraceTable::of(trace);
    let trunks = trace.trunks();
    let pages = trace.lines.chunks(LINES_TO_A_PAGE);
    pages
        .zip(trunks.chunks(LINES_TO_A_PAGE))
        .map(|(lines, trunks)| table.page(lines, trunks))
        .collect()
}

/// The items of a trace, and where each column after the tree starts.
struct TraceTable<'a> {
    items: &'a [String],
    item_width: f64,
    so_far: f64,
    used: f64,
    outcome: f64,
}

impl TraceTable<'_> {
    fn of(trace: &Trace) -> TraceTable<'_> {
        let so_far = trace.lines.iter().map(action_end).fold(0.0, f64::max) + GAP;
        let choices_width = Drawing::widest(trace.lines.iter().map(|line| &line.so_far));
        let used = so_far + choices_width.max(NARROWEST_CHOICES) + GAP;
        let item_width = Drawing::widest(&trace.items) + ITEM_PADDING;
        let used_width = match trace.items.len() {
            0 => 0.0,
            count => item_width * count as f64 + GAP,
        };
        TraceTable {
            items: &trace.items,
            item_width,
            so_far,
            used,
            outcome: used + used_width,
        }
    }

    fn page(&self, lines: &[TraceLine], trunks: &[Vec<bool>]) -> Drawing {
        let mut page = Drawing {
            width: NARROWEST.max(self.outcome),
            ..Drawing::default()
        };
        let used = if self.items.is_empty() { "" } else { "used" };
        for (x, heading) in [(0.0, "step"), (self.so_far, "so far"), (self.used, used)] {
            write(&mut page, x, heading, Colour::FAINT);
        }
        for ((line, trunks), number) in lines.iter().zip(trunks).zip(1..) {
            page.place((0.0, f64::from(number) * ROW), self.row(line, trunks));
        }
        page
    }

    fn row(&self, line: &TraceLine, trunks: &[bool]) -> Drawing {
        let mut row = branches(line, trunks);
        let ink = if line.is_back {
            Colour::FAINT
        } else {
            Colour::INK
        };
        write(&mut row, action_start(line), &line.action, ink);
        write(&mut row, self.so_far, &line.so_far, ink);
        self.add_items(&mut row, &line.used);
        if let Some(outcome) = &line.outcome {
            let colour = if outcome.is_member {
                Colour::GREEN
            } else {
                Colour::RED
            };
            write(&mut row, self.outcome, &outcome.words, colour);
        }
        row
    }

    /// Each item in a box, which is filled if the item is used.
    fn add_items(&self, row: &mut Drawing, used: &[bool]) {
        let width = self.item_width - 2.0;
        for (at, (item, is_used)) in self.items.iter().zip(used).enumerate() {
            let left = self.used + at as f64 * self.item_width;
            let (fill, ink) = if *is_used {
                (Colour::BLUE, Colour::PAPER)
            } else {
                (Colour::PAPER, Colour::FAINT)
            };
            let paint = fill.outlined(Colour::RULE);
            row.rectangle((left, 2.0), (left + width, ROW - 2.0), paint);
            row.label((left + width / 2.0, MIDDLE), Anchor::Middle, item, ink);
        }
    }
}

/// The trunks that pass a row, and the twig or the arrow that leads to its step.
fn branches(line: &TraceLine, trunks: &[bool]) -> Drawing {
    let mut row = Drawing::default();
    for (depth, goes_on) in trunks.iter().enumerate() {
        if *goes_on {
            let x = trunk_position(depth);
            row.stroke(vec![(x, 0.0), (x, ROW)], 1.0, Colour::FAINT);
        }
    }
    let start = action_start(line);
    if line.is_back {
        add_back_arrow(&mut row, start);
    } else if line.depth > 0 {
        let x = trunk_position(line.depth - 1);
        let twig = vec![(x, 0.0), (x, MIDDLE), (start - 4.0, MIDDLE)];
        row.stroke(twig, 1.0, Colour::FAINT);
    }
    row
}

/// An arrow that points left, just before the words that begin at `start`.
fn add_back_arrow(row: &mut Drawing, start: f64) {
    let tail = start - 5.0;
    let neck = start - 12.0;
    let tip = start - 17.0;
    row.stroke(vec![(tail, MIDDLE), (neck, MIDDLE)], 1.0, Colour::FAINT);
    let head = vec![(tip, MIDDLE), (neck, MIDDLE - 2.5), (neck, MIDDLE + 2.5)];
    row.polygon(head, Colour::FAINT.solid());
}

fn write(row: &mut Drawing, x: f64, text: &str, colour: Colour) {
    row.label((x, MIDDLE), Anchor::Start, text, colour);
}

fn trunk_position(depth: usize) -> f64 {
    FIRST_TRUNK + depth as f64 * INDENT
}

/// Where the words of a step begin. A step back is indented once more, for its arrow.
fn action_start(line: &TraceLine) -> f64 {
    (line.depth + usize::from(line.is_back)) as f64 * INDENT
}

fn action_end(line: &TraceLine) -> f64 {
    action_start(line) + Drawing::text_width(&line.action, TEXT_SIZE)
}
