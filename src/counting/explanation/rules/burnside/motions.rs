//! The kinds of symmetry in a group, and what each is called in Burnside's table.
//!
//! A *motion* is a symmetry as a permutation of the places.

use indexmap::IndexMap;
use itertools::Itertools;
use num_integer::Integer;

use crate::counting::board::BoardSymmetry;
use crate::counting::budget;
use crate::counting::explanation::english::{choice_of, counted};
use crate::counting::family::Family;
use crate::counting::symmetry::{CubePart, GridMotions, Group, Motion, cycles_of};
use crate::counting::tied::Tied;

/// A motion of more places than this is not written out.
const MOST_PLACES_WRITTEN: usize = 12;

const IDENTITY: &str = "doing nothing";
const QUARTER_TURN: &str = "a quarter turn";
const HALF_TURN: &str = "a half turn";
const MIDDLE_FLIP: &str = "a flip across a middle line";
const DIAGONAL_FLIP: &str = "a flip across a diagonal";

/// Symmetries that act alike.
pub(super) struct MotionKind {
    pub name: String,
    /// How many of them there are.
    pub symmetries: usize,
    /// The ascending lengths of the cycles in which each moves the places. A board has none here.
    pub cycles: Vec<i128>,
    /// Their cycles in words or, where they have no usual name, one of them in cycle notation.
    pub example: String,
}

/// The kinds of symmetry of a family's members with `size` places, in the engine's order.
pub(super) fn motion_kinds(family: &Family, group: &Group, size: usize) -> Option<Vec<MotionKind>> {
    let figure = Figure::of(group);
    let mut kinds = Vec::new();
    for (motion, symmetries) in group.kinds(size).ok()? {
        budget::poll().ok()?;
        let mut cycles = Tied::of(family, &motion)?.lengths;
        cycles.sort_unstable();
        let example = match figure {
            Figure::Unknown if size <= MOST_PLACES_WRITTEN => {
                format!("like {}", written_out(&motion))
            }
            _ => lengths_in_words(&cycles),
        };
        kinds.push(MotionKind {
            name: figure.name(&motion, &cycles),
            example,
            symmetries: symmetries.try_into().ok()?,
            cycles,
        });
    }
    Some(kinds)
}

impl MotionKind {
    /// One symmetry of a board. Those that swap the axes are quarter turns or diagonal flips.
    pub fn of_board(symmetry: &BoardSymmetry) -> MotionKind {
        let name = match (symmetry.is_flip(), symmetry.swaps) {
            (true, true) => DIAGONAL_FLIP,
            (true, false) => MIDDLE_FLIP,
            (false, true) => QUARTER_TURN,
            (false, false) if symmetry.reverses_x => HALF_TURN,
            (false, false) => IDENTITY,
        };
        MotionKind {
            name: name.to_owned(),
            symmetries: 1,
            cycles: Vec::new(),
            example: String::new(),
        }
    }
}

/// Such as `(1)(2 4 3)`, with the places from 1, or its cycles in words if that would be long.
pub(super) fn written_out(motion: &Motion) -> String {
    let cycles = cycles_of(motion);
    if motion.len() > MOST_PLACES_WRITTEN {
        let lengths = cycles.iter().map(|cycle| cycle.len() as i128);
        return lengths_in_words(&lengths.sorted().collect_vec());
    }
    let written = |cycle: &Vec<usize>| format!("({})", cycle.iter().map(|at| at + 1).join(" "));
    cycles.iter().map(written).collect()
}

/// Whether a group is known only by its permutations.
pub(super) fn is_abstract(group: &Group) -> bool {
    matches!(Figure::of(group), Figure::Unknown)
}

/// The average over the symmetries of a product with a factor `xk` for each cycle of length k.
pub(super) fn cycle_index(kinds: &[MotionKind]) -> String {
    let mut terms: IndexMap<&[i128], usize> = IndexMap::new();
    for kind in kinds {
        *terms.entry(&kind.cycles).or_default() += kind.symmetries;
    }
    let factor = |(alike, length): (usize, &i128)| match alike {
        1 => format!("x{length}"),
        _ => format!("x{length}^{alike}"),
    };
    let term = |(cycles, times): (&&[i128], &usize)| {
        let times = (*times > 1).then(|| times.to_string());
        let factors = cycles.iter().dedup_with_count().map(factor);
        times.into_iter().chain(factors).join(" * ")
    };
    let order: usize = terms.values().sum();
    format!("({}) / {order}", terms.iter().map(term).join(" + "))
}

/// Such as "2 of length 1, 1 of length 4".
pub(super) fn lengths_in_words(cycles: &[i128]) -> String {
    let runs = cycles.iter().dedup_with_count();
    runs.map(|(alike, length)| format!("{alike} of length {length}"))
        .join(", ")
}

/// The thing that a group moves.
enum Figure<'a> {
    Ring,
    Row,
    /// With all its turns.
    Cube(&'a [Motion]),
    Grid,
    Unknown,
}

impl Figure<'_> {
    /// A listed group is known by comparing it with those of the cube and of each grid of its size.
    fn of(group: &Group) -> Figure<'_> {
        let motions = match group.of_positions() {
            Group::Ring { turns: true, .. } => return Figure::Ring,
            Group::Ring { .. } => return Figure::Row,
            Group::Listed(motions) => motions,
            _ => return Figure::Unknown,
        };
        let is_same = |other| matches!(other, Ok(Group::Listed(other)) if other == *motions);
        let cube_parts = [CubePart::Faces, CubePart::Edges, CubePart::Vertices];
        if cube_parts.into_iter().map(Group::cube).any(is_same) {
            return Figure::Cube(motions);
        }
        let Some(cells) = group.positions().map(|cells| cells as i128) else {
            return Figure::Unknown;
        };
        let mut widths = (2..cells).filter(|width| cells % width == 0);
        if widths.any(|width| {
            is_same(Group::grid(
                width,
                cells / width,
                GridMotions::TurnsAndFlips,
            ))
        }) {
            return Figure::Grid;
        }
        Figure::Unknown
    }

    /// The usual name of a motion that has cycles of these lengths.
    fn name(&self, motion: &Motion, cycles: &[i128]) -> String {
        // The order of a motion is how often it must be done to restore every place.
        let order = cycles.iter().fold(1, |order, length| length.lcm(&order));
        match self {
            _ if order == 1 => IDENTITY.to_owned(),
            Figure::Ring if is_turn(motion) => name_of_turn(motion.len() as i128, order),
            Figure::Ring | Figure::Row => name_of_flip(cycles),
            Figure::Cube(turns) => name_on_cube(motion, order, turns).to_owned(),
            Figure::Grid => name_on_grid(motion, order).to_owned(),
            Figure::Unknown => format!("one of order {order}"),
        }
    }
}

/// Whether a motion of a ring keeps each place just before the next.
fn is_turn(motion: &Motion) -> bool {
    let mut neighbours = motion.iter().tuple_windows();
    neighbours.all(|(place, next)| (place + 1) % motion.len() == *next)
}

/// Names all the turns of this order together. A turn by s has order size / gcd(s, size).
fn name_of_turn(size: i128, order: i128) -> String {
    let steps = (1..size).filter(|steps| steps.gcd(&size) == size / order);
    let steps = steps.collect_vec();
    let noun = if steps == [1] { "place" } else { "places" };
    format!("a turn by {} {noun}", choice_of(&steps))
}

/// A flip is named by how many places lie on its axis.
fn name_of_flip(cycles: &[i128]) -> String {
    match cycles.iter().filter(|length| **length == 1).count() {
        0 => "a flip between places".to_owned(),
        on_axis => format!("a flip through {}", counted(on_axis as i128, "place")),
    }
}

/// Of the half turns, only those about a face axis are another turn done twice.
fn name_on_cube(motion: &Motion, order: i128, turns: &[Motion]) -> &'static str {
    let twice = |turn: &Motion| turn.iter().map(|place| turn[*place]).collect_vec();
    match order {
        4 => "a quarter turn about a face axis",
        3 => "a third of a turn about a corner axis",
        _ if turns.iter().any(|turn| twice(turn) == *motion) => "a half turn about a face axis",
        _ => "a half turn about an edge axis",
    }
}

/// A half turn reverses the order of the cells. Only a diagonal flip keeps a corner: it keeps the
/// first cell, or swaps that with the last and so keeps the other two corners.
fn name_on_grid(motion: &Motion, order: i128) -> &'static str {
    match motion.first() {
        _ if order == 4 => QUARTER_TURN,
        _ if motion.iter().rev().is_sorted() => HALF_TURN,
        Some(&first) if first == 0 || first == motion.len() - 1 => DIAGONAL_FLIP,
        _ => MIDDLE_FLIP,
    }
}
