//! Groups that are made from a few generators: those of a cube and a grid, and the user's own.

use itertools::{Itertools, iproduct};

use super::group::Group;
use super::motion::{Motion, composed};
use super::permutations::Permutations;
use crate::counting::budget;
use crate::counting::fault::{OrInternal, Result};
use crate::counting::graph::{Graph, automorphisms};
use crate::counting::number;

/// A group with no more elements than this is listed.
const MOST_LISTED: u32 = 200;

/// Which symmetries of a grid are meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum GridMotions {
    Turns,
    /// The flip from left to right.
    Mirror,
    TurnsAndFlips,
}

/// What the positions of a sequence stand for on a cube.
#[derive(Clone, Copy)]
pub(crate) enum CubePart {
    Faces,
    Edges,
    Vertices,
}

/// The middle of a part of the cube whose corners are (±1, ±1, ±1).
type Point = [i8; 3];

impl Group {
    /// The 24 turns of a cube, which quarter turns about two of its axes generate.
    pub fn cube(part: CubePart) -> Result<Group> {
        let points = part.points();
        let about_z = motion_of(&points, |[x, y, z]| [-y, x, z])?;
        let about_x = motion_of(&points, |[x, y, z]| [x, -z, y])?;
        Group::generated(vec![about_z, about_x])
    }

    /// The automorphisms of a graph, on positions that stand for its vertices.
    pub fn of_vertices(graph: &Graph) -> Result<Group> {
        let identity = (0..graph.order()).collect();
        Group::generated([vec![identity], automorphisms(graph)?].concat())
    }

    /// Symmetries of a grid whose cells are numbered row by row.
    pub fn grid(width: i128, height: i128, motions: GridMotions) -> Result<Group> {
        const WHAT: &str = "the symmetries of this grid";
        const BYTES_OF_A_CELL: f64 = 128.0;
        budget::reserve(width as f64 * height as f64 * BYTES_OF_A_CELL, WHAT)?;
        if width == 0 || height == 0 {
            return Group::generated(vec![Motion::new()]);
        }
        let width = number::to_length(width, WHAT)?;
        let height = number::to_length(height, WHAT)?;
        let motion = |source: &dyn Fn(usize, usize) -> usize| -> Motion {
            let cells = iproduct!(0..height, 0..width);
            cells.map(|(row, column)| source(row, column)).collect()
        };
        let top_to_bottom = motion(&|row, column| (height - 1 - row) * width + column);
        let left_to_right = motion(&|row, column| row * width + (width - 1 - column));
        // Unless the grid is square, the least turn is a half turn.
        let other_flip = if width == height {
            motion(&|row, column| column * width + row)
        } else {
            top_to_bottom
        };
        Group::generated(match motions {
            GridMotions::Turns => vec![composed(&other_flip, &left_to_right)],
            GridMotions::Mirror => vec![left_to_right],
            GridMotions::TurnsAndFlips => vec![left_to_right, other_flip],
        })
    }

    /// All the products of these permutations, which are equally long.
    pub fn generated(generators: Vec<Motion>) -> Result<Group> {
        let positions = generators.first().map_or(0, Vec::len);
        let group = Permutations::generated(positions, generators)?;
        if group.order()? > MOST_LISTED.into() {
            return Ok(Group::Large(group));
        }
        Group::listing(&group)
    }

    /// The same group, with every element listed.
    pub(super) fn listing(group: &Permutations) -> Result<Group> {
        let mut elements = Vec::new();
        group.each_element(&mut |element| {
            elements.push(element.clone());
            Ok(true)
        })?;
        elements.sort_unstable();
        Ok(Group::Listed(elements))
    }
}

impl CubePart {
    /// In the order of the positions that stand for them.
    fn points(self) -> Vec<Point> {
        match self {
            CubePart::Faces => vec![
                [0, 0, 1],
                [0, 0, -1],
                [0, -1, 0],
                [0, 1, 0],
                [-1, 0, 0],
                [1, 0, 0],
            ],
            CubePart::Edges => points_with_zeros(1),
            CubePart::Vertices => points_with_zeros(0),
        }
    }
}

/// The points with so many coordinates 0 and the others ±1, in dictionary order.
fn points_with_zeros(zeros: usize) -> Vec<Point> {
    iproduct!(-1..=1, -1..=1, -1..=1)
        .map(Point::from)
        .filter(|point| point.iter().filter(|at| **at == 0).count() == zeros)
        .collect_vec()
}

/// The permutation of the points that a turn makes.
fn motion_of(points: &[Point], turn: fn(Point) -> Point) -> Result<Motion> {
    let place_of = |point: Point| points.iter().position(|other| *other == point);
    let motion: Option<Motion> = points.iter().map(|point| place_of(turn(*point))).collect();
    motion.or_internal("a turn maps the cube onto itself")
}
