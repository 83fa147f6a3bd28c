//! A Venn diagram as circles in a frame, with the size of each region in it.

use std::f64::consts::TAU;

use super::canvas::{Anchor, Drawing, Point, TEXT_SIZE};
use super::colour::Colour;
use crate::eval::picture::Venn;

const SMALLEST_RADIUS: f64 = 60.0;
/// A number may be this wide in the narrowest region, in radii.
const ROOM_FOR_A_NUMBER: f64 = 0.55;
const CORNERS_OF_A_CIRCLE: u32 = 60;
const INKS: [Colour; 3] = [Colour::BLUE, Colour::RED, Colour::GREEN];

/// Where things go, in radii from the middle between the first two circles.
struct Plan {
    centres: &'static [Point],
    /// Of each region but the one outside.
    sizes: &'static [Point],
}

const TWO_SETS: Plan = Plan {
    centres: &[(-0.55, 0.0), (0.55, 0.0)],
    sizes: &[(-1.0, 0.0), (1.0, 0.0), (0.0, 0.0)],
};

const THREE_SETS: Plan = Plan {
    centres: &[(-0.55, 0.0), (0.55, 0.0), (0.0, 0.95)],
    sizes: &[
        (-0.98, -0.2),
        (0.98, -0.2),
        (0.0, -0.33),
        (0.0, 1.42),
        (-0.58, 0.66),
        (0.58, 0.66),
        (0.0, 0.3),
    ],
};

pub(super) fn venn(diagram: &Venn) -> Drawing {
    let plan = if diagram.sets.len() == 2 {
        TWO_SETS
    } else {
        THREE_SETS
    };
    let radius = (Drawing::widest(&diagram.sizes) / ROOM_FOR_A_NUMBER)
        .max(Drawing::widest(&diagram.sets) / 1.4)
        .max(SMALLEST_RADIUS);
    let margin = 2.0 * TEXT_SIZE;
    let middle = (1.55 * radius + TEXT_SIZE, radius + margin);
    let at = |(x, y): Point| (middle.0 + x * radius, middle.1 + y * radius);
    let lowest = plan.centres.iter().map(|(_, y)| *y).fold(0.0, f64::max);
    let (right, bottom) = (2.0 * middle.0, at((0.0, lowest + 1.0)).1 + margin);

    let mut drawing = Drawing::default();
    drawing.rectangle(
        (1.0, 1.0),
        (right, bottom),
        Colour::PAPER.outlined(Colour::FAINT),
    );
    for ((centre, name), ink) in plan.centres.iter().zip(&diagram.sets).zip(INKS) {
        drawing.stroke(circle(at(*centre), radius), 2.0, ink);
        let is_below = centre.1 > 0.0;
        let down = if is_below {
            bottom - TEXT_SIZE
        } else {
            TEXT_SIZE
        };
        let (across, _) = at((1.4 * centre.0, 0.0));
        drawing.label((across, down), Anchor::Middle, name, ink);
    }
    for (place, size) in plan.sizes.iter().zip(&diagram.sizes) {
        drawing.label(at(*place), Anchor::Middle, size, Colour::INK);
    }
    if let Some(outside) = diagram.sizes.last() {
        let corner = (right - TEXT_SIZE / 2.0, bottom - TEXT_SIZE);
        drawing.label(corner, Anchor::End, outside, Colour::INK);
    }
    drawing
}

/// A disc would hide what lies under it, so a circle is a closed line.
fn circle((x, y): Point, radius: f64) -> Vec<Point> {
    let corner = |at: u32| {
        let (sine, cosine) = (TAU * f64::from(at) / f64::from(CORNERS_OF_A_CIRCLE)).sin_cos();
        (x + radius * cosine, y + radius * sine)
    };
    (0..=CORNERS_OF_A_CIRCLE).map(corner).collect()
}
