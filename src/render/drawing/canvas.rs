//! A drawing, and the four kinds of mark that it is made of.

use unicode_width::UnicodeWidthStr;

use super::colour::{Colour, Paint};
use crate::render::style::one_line;

/// Across, and down.
pub(in crate::render) type Point = (f64, f64);

pub(in crate::render) const TEXT_SIZE: f64 = 14.0;

// The measurements of the typeface, as shares of its size. The last two are from a line's middle.
const LETTER_WIDTH: f64 = 0.61;
const DROP_TO_BASELINE: f64 = 0.35;
const DROP_TO_FOOT: f64 = 0.7;

/// It grows to hold whatever is put on it. Later marks cover earlier ones.
#[derive(Clone, Debug, Default)]
pub(in crate::render) struct Drawing {
    pub width: f64,
    pub height: f64,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug)]
pub(in crate::render) enum Mark {
    Polygon {
        corners: Vec<Point>,
        paint: Paint,
    },
    Disc {
        centre: Point,
        radius: f64,
        paint: Paint,
    },
    Stroke {
        points: Vec<Point>,
        thickness: f64,
        colour: Colour,
    },
    Label(Label),
}

/// One line in a typeface of fixed width, centred on the height of its point.
#[derive(Clone, Debug)]
pub(in crate::render) struct Label {
    pub at: Point,
    pub anchor: Anchor,
    pub text: String,
    pub size: f64,
    pub colour: Colour,
}

/// Which part of a label lies at its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::render) enum Anchor {
    Start,
    Middle,
    End,
}

impl Drawing {
    pub fn text_width(text: &str, size: f64) -> f64 {
        one_line(text).width() as f64 * size * LETTER_WIDTH
    }

    /// The width of the widest text, at the usual size.
    pub fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> f64 {
        texts
            .into_iter()
            .map(|text| Drawing::text_width(text, TEXT_SIZE))
            .fold(0.0, f64::max)
    }

    /// Makes the drawing large enough to hold a point.
    pub fn grow_to(&mut self, (x, y): Point) {
        self.width = self.width.max(x);
        self.height = self.height.max(y);
    }

    pub fn polygon(&mut self, corners: Vec<Point>, paint: Paint) {
        for (x, y) in &corners {
            self.grow_to((x + 1.0, y + 1.0));
        }
        self.marks.push(Mark::Polygon { corners, paint });
    }

    pub fn rectangle(&mut self, (left, top): Point, (right, bottom): Point, paint: Paint) {
        let corners = vec![(left, top), (right, top), (right, bottom), (left, bottom)];
        self.polygon(corners, paint);
    }

    pub fn disc(&mut self, centre: Point, radius: f64, paint: Paint) {
        self.grow_to((centre.0 + radius + 1.0, centre.1 + radius + 1.0));
        self.marks.push(Mark::Disc {
            centre,
            radius,
            paint,
        });
    }

    /// Joins the points with straight lines.
    pub fn stroke(&mut self, points: Vec<Point>, thickness: f64, colour: Colour) {
        for (x, y) in &points {
            self.grow_to((x + thickness, y + thickness));
        }
        self.marks.push(Mark::Stroke {
            points,
            thickness,
            colour,
        });
    }

    /// Writes a text at the usual size.
    pub fn label(&mut self, at: Point, anchor: Anchor, text: &str, colour: Colour) {
        self.sized_label(at, anchor, text, TEXT_SIZE, colour);
    }

    /// Writes a text. An empty one leaves no mark, but takes its room.
    pub fn sized_label(
        &mut self,
        at: Point,
        anchor: Anchor,
        text: &str,
        size: f64,
        colour: Colour,
    ) {
        let share_to_the_right = match anchor {
            Anchor::Start => 1.0,
            Anchor::Middle => 0.5,
            Anchor::End => 0.0,
        };
        let right = at.0 + share_to_the_right * Drawing::text_width(text, size);
        self.grow_to((right, at.1 + DROP_TO_FOOT * size));
        if text.is_empty() {
            return;
        }
        self.marks.push(Mark::Label(Label {
            at,
            anchor,
            text: one_line(text),
            size,
            colour,
        }));
    }

    /// Puts another drawing with its top left corner at a point.
    pub fn place(&mut self, (left, top): Point, mut part: Drawing) {
        for (x, y) in part.marks.iter_mut().flat_map(Mark::points_mut) {
            *x += left;
            *y += top;
        }
        self.grow_to((left + part.width, top + part.height));
        self.marks.append(&mut part.marks);
    }
}

impl Mark {
    /// The points that say where it is.
    fn points_mut(&mut self) -> &mut [Point] {
        match self {
            Mark::Polygon { corners, .. } => corners,
            Mark::Stroke { points, .. } => points,
            Mark::Disc { centre, .. } => std::slice::from_mut(centre),
            Mark::Label(label) => std::slice::from_mut(&mut label.at),
        }
    }
}

impl Label {
    /// The point of the anchor on the line that the letters stand on.
    pub fn baseline(&self) -> Point {
        (self.at.0, self.at.1 + DROP_TO_BASELINE * self.size)
    }
}
