//! A necklace in characters: a ring of beads, joined by their thread.

use std::cmp::Ordering;

use super::line::{Line, centred, widest};
use crate::eval::picture::Bead;
use crate::render::style::Style;

/// A ring of more beads than this has straight sides.
const MOST_IN_A_SMALL_RING: usize = 7;

/// The first bead is at the top. Each row below has a bead of the left side and one of the right.
pub(super) fn necklace(beads: &[Bead]) -> Vec<Line> {
    let count = beads.len();
    let bead_width = widest(beads.iter().map(|bead| &bead.label)) + "()".len();
    let last_row = count / 2;
    let reach_of = |row| reach(row, count, bead_width);
    let middle = (0..=last_row).map(reach_of).fold(0, usize::max);
    let mut lines = Vec::new();
    for row in 0..=last_row {
        let reach = reach_of(row);
        if row > 0 {
            lines.push(thread(middle + bead_width / 2, reach_of(row - 1), reach));
        }
        let mut line = Line::default();
        if reach > 0 {
            add_bead(&mut line, middle - reach, &beads[count - row], bead_width);
        }
        if reach > 0 && row == last_row {
            line.push(Style::Aside, &"─".repeat(2 * reach - bead_width));
        }
        add_bead(&mut line, middle + reach, &beads[row], bead_width);
        lines.push(line);
    }
    lines
}

/// How many columns from the middle a row's beads are, in a ring of `count`. The sides lean out,
/// run straight, and lean in again. A row of one bead has 0.
fn reach(row: usize, count: usize, bead_width: usize) -> usize {
    if row == 0 || 2 * row == count {
        return 0;
    }
    if count > MOST_IN_A_SMALL_RING {
        let is_near_an_end = row == 1 || 2 * row + 2 >= count;
        return bead_width + if is_near_an_end { 1 } else { 3 };
    }
    let is_bottom_pair = count > 3 && 2 * row + 1 == count;
    if is_bottom_pair {
        return bead_width / 2 + 2;
    }
    bead_width + 1
}

fn add_bead(line: &mut Line, column: usize, bead: &Bead, bead_width: usize) {
    let text = centred(&format!("({})", bead.label), bead_width);
    line.pad_to(column);
    line.push(Style::Tint(bead.kind), &text);
}

/// The string between two rows of beads, which reach so far from the middle.
fn thread(middle: usize, above: usize, below: usize) -> Line {
    let (left, right) = match above.cmp(&below) {
        Ordering::Less => ("╱", "╲"),
        Ordering::Equal => ("│", "│"),
        Ordering::Greater => ("╲", "╱"),
    };
    let reach = (above + below).div_ceil(2).max(1);
    let mut line = Line::default();
    line.pad_to(middle - reach);
    line.push(Style::Aside, left);
    line.pad_to(middle + reach);
    line.push(Style::Aside, right);
    line
}
