//! What each symmetry is called in Burnside's table.

use itertools::Itertools;
use num_integer::Integer;

use crate::counting::board::BoardSymmetry;
use crate::counting::explanation::english::{choice_of, counted};
use crate::counting::symmetry::{CubePart, Group, Motion};

/// The thing that a group moves.
pub(super) enum Shape<'a> {
    Ring,
    Row,
    /// With all its turns.
    Cube(&'a [Motion]),
    Grid,
    Unknown,
}

impl Shape<'_> {
    pub fn of(group: &Group) -> Shape<'_> {
        let elements = match group {
            Group::Ring { turns: true, .. } => return Shape::Ring,
            Group::Ring { .. } => return Shape::Row,
            Group::Board(_) => return Shape::Unknown,
            Group::Listed(elements) => elements,
        };
        let is_same = |other| matches!(other, Ok(Group::Listed(other)) if other == *elements);
        let cells = group.positions().unwrap_or(0) as i128;
        let mut widths = (2..cells).filter(|width| cells % width == 0);
        if [CubePart::Faces, CubePart::Edges, CubePart::Vertices]
            .into_iter()
            .map(Group::cube)
            .any(is_same)
        {
            Shape::Cube(elements)
        } else if widths.any(|width| is_same(Group::grid(width, cells / width))) {
            Shape::Grid
        } else {
            Shape::Unknown
        }
    }

    /// A motion's name, and the lengths of its cycles.
    pub fn describe(&self, motion: &Motion, cycles: &[i128]) -> String {
        let lengths = cycles
            .iter()
            .dedup_with_count()
            .map(|(alike, length)| format!("{alike} of length {length}"))
            .join(", ");
        let (size, order) = (
            motion.len() as i128,
            cycles.iter().fold(1, |order, length| length.lcm(&order)),
        );
        let is_turn = motion
            .iter()
            .tuple_windows()
            .all(|(a, b)| (a + 1) % motion.len() == *b);
        let is_done_twice = |half: &Motion| {
            half.iter()
                .map(|at| half.get(*at))
                .eq(motion.iter().map(Some))
        };
        let still = cycles.iter().filter(|length| **length == 1).count() as i128;
        let name = match (self, order) {
            (_, 1) => "doing nothing",
            (Shape::Ring, _) if is_turn => {
                let steps = (1..size)
                    .filter(|steps| steps.gcd(&size) == size / order)
                    .collect_vec();
                &format!("a turn by {}", choice_of(&steps))
            }
            (Shape::Ring | Shape::Row, _) if still == 0 => "a flip between places",
            (Shape::Ring | Shape::Row, _) => &format!("a flip through {}", counted(still, "place")),
            (Shape::Cube(_), 4) => "a quarter turn about a face axis",
            (Shape::Cube(_), 3) => "a third of a turn about a corner axis",
            (Shape::Cube(turns), _) if turns.iter().any(is_done_twice) => {
                "a half turn about a face axis"
            }
            (Shape::Cube(_), _) => "a half turn about an edge axis",
            (Shape::Grid, 4) => "a quarter turn",
            (Shape::Grid, _) if motion.iter().rev().is_sorted() => "a half turn",
            // Only a flip across a diagonal keeps a corner in place.
            (Shape::Grid, _) if keeps_a_corner(motion) => "a flip across a diagonal",
            (Shape::Grid, _) => "a flip across a middle line",
            (Shape::Unknown, 2) => "one that undoes itself",
            (Shape::Unknown, _) => &format!("one that must be done {order} times to restore all"),
        };
        format!("{name} ({lengths})")
    }
}

/// Whether a flip of a grid keeps the first cell, or swaps it with the last and so keeps the other two corners.
fn keeps_a_corner(flip: &Motion) -> bool {
    flip.first()
        .is_some_and(|first| [0, flip.len() - 1].contains(first))
}

pub(super) fn board_motion(element: &BoardSymmetry) -> &'static str {
    match (element.swaps, element.is_flip(), element.reverses_x) {
        (false, false, false) => "doing nothing",
        (false, false, true) => "a half turn",
        (true, false, _) => "a quarter turn",
        (false, true, _) => "a flip across a middle line",
        (true, true, _) => "a flip across a diagonal",
    }
}
