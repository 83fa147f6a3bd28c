//! A graph as discs and lines, with a member picked out in colour.

use super::canvas::{Anchor, Drawing, Point};
use super::colour::Colour;
use crate::eval::picture::{Link, Network};

const SMALLEST_RADIUS: f64 = 12.0;

/// From one vertex to the next, in radii of a vertex.
const SPACING: f64 = 4.4;

const ARROW_LENGTH: f64 = 9.0;
const NOTE_SIZE: f64 = 10.0;

/// An edge that would run through another vertex bends aside by this many radii.
const BEND: f64 = 1.8;
const PIECES_OF_A_BEND: u8 = 12;

pub(super) fn graph(network: &Network) -> Drawing {
    let labels = network.vertices.iter().map(|node| &node.label);
    let radius = (Drawing::widest(labels) / 2.0 + 4.0).max(SMALLEST_RADIUS);
    let margin = (BEND + 0.2) * radius;
    let on_page = |(x, y): Point| (margin + x * SPACING * radius, margin + y * SPACING * radius);
    let centres: Vec<Point> = network
        .vertices
        .iter()
        .map(|node| on_page(node.place))
        .collect();
    let mut drawing = Drawing::default();
    for is_chosen in [false, true] {
        let (thickness, colour) = match (is_chosen, network.has_chosen_links) {
            (true, _) => (3.5, Colour::BLUE),
            (false, true) => (1.2, Colour::RULE),
            (false, false) => (1.4, Colour::INK),
        };
        for link in network
            .links
            .iter()
            .filter(|link| link.is_chosen == is_chosen)
        {
            let course = course(link, &centres, radius);
            if network.is_directed {
                drawing.polygon(arrowhead(&course, radius), colour.solid());
            }
            drawing.stroke(course, thickness, colour);
        }
    }
    for (node, &centre) in network.vertices.iter().zip(&centres) {
        let fill = node.tint.map_or(Colour::PAPER, Colour::tint);
        drawing.disc(centre, radius, fill.outlined(Colour::INK));
        drawing.label(centre, Anchor::Middle, &node.label, Colour::INK);
        if let Some(note) = &node.note {
            let beside = (centre.0 + 0.8 * radius, centre.1 - 1.15 * radius);
            drawing.sized_label(beside, Anchor::Start, note, NOTE_SIZE, Colour::RED);
        }
    }
    drawing
}

/// The points of an edge, from one centre to the other.
fn course(link: &Link, centres: &[Point], radius: f64) -> Vec<Point> {
    let (from, to) = (centres[link.from], centres[link.to]);
    let (length, along) = heading(from, to);
    let is_in_the_way = |centre: &Point| {
        let offset = (centre.0 - from.0, centre.1 - from.1);
        let ahead = offset.0 * along.0 + offset.1 * along.1;
        let aside = offset.0 * along.1 - offset.1 * along.0;
        (radius..length - radius).contains(&ahead) && aside.abs() < radius / 2.0
    };
    if !centres.iter().any(is_in_the_way) {
        return vec![from, to];
    }
    let point = |piece: u8| {
        let share = f64::from(piece) / f64::from(PIECES_OF_A_BEND);
        let aside = 4.0 * share * (1.0 - share) * BEND * radius;
        let ahead = share * length;
        (
            from.0 + ahead * along.0 + aside * along.1,
            from.1 + ahead * along.1 - aside * along.0,
        )
    };
    (0..=PIECES_OF_A_BEND).map(point).collect()
}

/// A triangle whose tip touches the disc at the end of an edge.
fn arrowhead(course: &[Point], radius: f64) -> Vec<Point> {
    let [.., before, end] = *course else {
        return Vec::new();
    };
    let (_, back) = heading(end, before);
    let corner = |behind: f64, aside: f64| {
        (
            end.0 + behind * back.0 + aside * back.1,
            end.1 + behind * back.1 - aside * back.0,
        )
    };
    let base = radius + ARROW_LENGTH;
    let half_width = ARROW_LENGTH / 2.5;
    vec![
        corner(radius, 0.0),
        corner(base, half_width),
        corner(base, -half_width),
    ]
}

/// How far it is from one point to another, and a step of length 1 that way.
fn heading(from: Point, to: Point) -> (f64, Point) {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let length = across.hypot(down).max(f64::EPSILON);
    (length, (across / length, down / length))
}
