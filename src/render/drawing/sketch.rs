//! The small pictures that stand beside the steps of an explanation.

use super::canvas::{Anchor, Drawing, Point, TEXT_SIZE};
use super::colour::Colour;
use super::member::star;
use crate::eval::explain::{Sketch, Token};

/// The side of a slot, the height of a row, and the distance between two branches.
const UNIT: f64 = 28.0;
const MARGIN: f64 = 4.0;
const MIDDLE: f64 = MARGIN + UNIT / 2.0;

/// The width of a sign or a small thing.
const SIGN: f64 = 18.0;

pub(in crate::render) fn sketch(sketch: &Sketch) -> Drawing {
    match sketch {
        Sketch::Slots(choices) => slots(choices),
        Sketch::Row(tokens) => row(tokens),
        Sketch::Tree(cases) => tree(cases),
        Sketch::Mirror { heights, edge } => mirror(heights, *edge),
    }
}

fn slots(choices: &[String]) -> Drawing {
    let mut drawing = Drawing::default();
    let mut left = MARGIN;
    for (place, number) in choices.iter().enumerate() {
        if place > 0 {
            drawing.label(
                (left + SIGN / 2.0, MIDDLE),
                Anchor::Middle,
                "×",
                Colour::FAINT,
            );
            left += SIGN;
        }
        left = boxed(&mut drawing, left, number);
    }
    drawing
}

/// Draws a text in a box, and gives the box's right side.
fn boxed(drawing: &mut Drawing, left: f64, text: &str) -> f64 {
    let right = left + UNIT.max(Drawing::text_width(text, TEXT_SIZE) + 2.0 * MARGIN);
    let paint = Colour::SHADE.outlined(Colour::BLUE);
    drawing.rectangle((left, MARGIN), (right, MARGIN + UNIT), paint);
    drawing.label(
        (f64::midpoint(left, right), MIDDLE),
        Anchor::Middle,
        text,
        Colour::INK,
    );
    right
}

fn row(tokens: &[Token]) -> Drawing {
    let mut drawing = Drawing::default();
    let mut left = MARGIN;
    for token in tokens {
        let centre = left + SIGN / 2.0;
        let foot = MARGIN + UNIT;
        match token {
            Token::Block(names) => {
                left = boxed(&mut drawing, left, names) + MARGIN;
                continue;
            }
            Token::Thing => drawing.disc((centre, MIDDLE), SIGN / 3.0, Colour::FAINT.solid()),
            Token::Star => drawing.polygon(star((centre, MIDDLE)), Colour::FAINT.solid()),
            Token::Bar => drawing.stroke(vec![(centre, MARGIN), (centre, foot)], 2.0, Colour::BLUE),
            Token::Gap => {
                drawing.stroke(vec![(left, foot), (left + SIGN, foot)], 2.0, Colour::BLUE)
            }
        }
        left += SIGN + MARGIN;
    }
    drawing
}

fn tree(cases: &[(String, String)]) -> Drawing {
    let mut drawing = Drawing::default();
    let root = (MARGIN, cases.len() as f64 * UNIT / 2.0);
    let names_from = 2.0 * UNIT;
    let counts_from = names_from + Drawing::widest(cases.iter().map(|(name, _)| name)) + SIGN;
    for (branch, (name, count)) in cases.iter().enumerate() {
        let level = (branch as f64 + 0.5) * UNIT;
        drawing.stroke(vec![root, (names_from - MARGIN, level)], 1.5, Colour::FAINT);
        drawing.label((names_from, level), Anchor::Start, name, Colour::FAINT);
        drawing.label((counts_from, level), Anchor::Start, count, Colour::BLUE);
    }
    drawing
}

/// The path, the line that it reaches, and the rest of the path mirrored in that line.
fn mirror(heights: &[i128], edge: i128) -> Drawing {
    let above_edge = heights.iter().map(|height| height - edge);
    let reach = above_edge.clone().map(i128::abs).fold(0, i128::max);
    let point = |moves: usize, above_edge: i128| -> Point {
        let across = 2.0 * MARGIN + moves as f64 * UNIT;
        (across, 2.0 * MARGIN + (reach - above_edge) as f64 * UNIT)
    };
    let path = above_edge.enumerate();
    let image = path.clone().skip_while(|(_, above)| *above != 0);
    let image = image.map(|(at, above)| point(at, -above)).collect();
    let path = path.map(|(at, above)| point(at, above)).collect();
    let mut drawing = Drawing::default();
    let (right, level) = point(heights.len(), 0);
    drawing.stroke(vec![point(0, 0), (right, level)], 1.0, Colour::FAINT);
    drawing.label(
        (right + MARGIN, level),
        Anchor::Start,
        "just off the board",
        Colour::FAINT,
    );
    trail(&mut drawing, image, "mirrored", Colour::RED);
    trail(&mut drawing, path, "end", Colour::BLUE);
    drawing
}

/// A path with a dot on each square, and a name beside the last.
fn trail(drawing: &mut Drawing, squares: Vec<Point>, name: &str, colour: Colour) {
    for square in &squares {
        drawing.disc(*square, MARGIN, colour.solid());
    }
    if let Some((right, level)) = squares.last() {
        drawing.label((right + 2.0 * MARGIN, *level), Anchor::Start, name, colour);
    }
    drawing.stroke(squares, 2.0, colour);
}
