//! The four kinds of mark that every drawing is made of, and their colours.

use unicode_width::UnicodeWidthStr;

use crate::eval::picture::BEAD_COLOURS;
use crate::render::style::one_line;

pub(in crate::render) type Point = (f64, f64);

pub(in crate::render) const TEXT_SIZE: f64 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::render) struct Colour(pub [u8; 3]);

impl Colour {
    pub const INK: Colour = Colour([0x1f, 0x23, 0x28]);
    pub const FAINT: Colour = Colour([0x65, 0x6d, 0x76]);
    pub const RULE: Colour = Colour([0xc4, 0xc9, 0xcf]);
    pub const SHADE: Colour = Colour([0xee, 0xf0, 0xf2]);
    pub const PAPER: Colour = Colour([0xff, 0xff, 0xff]);
    pub const BLUE: Colour = Colour([0x1f, 0x5f, 0xb0]);
    pub const GREEN: Colour = Colour([0x1a, 0x73, 0x37]);
    pub const RED: Colour = Colour([0xb4, 0x23, 0x2c]);

    /// From pale yellow at 0 to orange at 1, always light enough to write on.
    pub fn heat(warmth: f64) -> Colour {
        let mix = |(cold, hot): (f64, f64)| (cold + (hot - cold) * warmth).round() as u8;
        Colour([(255.0, 244.0), (247.0, 122.0), (204.0, 72.0)].map(mix))
    }

    /// Light colours that differ in grey too.
    pub fn tint(kind: usize) -> Colour {
        const TINTS: [[u8; 3]; BEAD_COLOURS.len()] = [
            [134, 184, 238],
            [255, 230, 160],
            [150, 214, 160],
            [244, 140, 140],
            [208, 190, 245],
            [150; 3],
            [255; 3],
        ];
        Colour(TINTS[kind % TINTS.len()])
    }

    pub fn hex(self) -> String {
        self.0.map(|part| format!("{part:02X}")).concat()
    }
}

/// Which part of a label lies at its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::render) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug)]
pub(in crate::render) enum Mark {
    Polygon {
        corners: Vec<Point>,
        fill: Colour,
        outline: Colour,
    },
    Disc {
        centre: Point,
        radius: f64,
        fill: Colour,
        outline: Colour,
    },
    Stroke {
        points: Vec<Point>,
        thickness: f64,
        colour: Colour,
    },
    /// One line in a typeface of fixed width, centred on the height of its point.
    Label {
        at: Point,
        anchor: Anchor,
        text: String,
        size: f64,
        colour: Colour,
    },
}

/// It grows to hold whatever is put on it.
#[derive(Clone, Debug, Default)]
pub(in crate::render) struct Drawing {
    pub width: f64,
    pub height: f64,
    pub marks: Vec<Mark>,
}

impl Drawing {
    pub fn text_width(text: &str, size: f64) -> f64 {
        one_line(text).width() as f64 * size * 0.61
    }

    /// The width of the widest, at the usual size.
    pub fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> f64 {
        texts
            .into_iter()
            .map(|text| Drawing::text_width(text, TEXT_SIZE))
            .fold(0.0, f64::max)
    }

    pub fn reach(&mut self, (x, y): Point) {
        (self.width, self.height) = (self.width.max(x), self.height.max(y));
    }

    pub fn polygon(&mut self, corners: Vec<Point>, fill: Colour, outline: Colour) {
        corners
            .iter()
            .for_each(|(x, y)| self.reach((x + 1.0, y + 1.0)));
        self.marks.push(Mark::Polygon {
            corners,
            fill,
            outline,
        });
    }

    pub fn rectangle(
        &mut self,
        (left, top): Point,
        (right, bottom): Point,
        fill: Colour,
        outline: Colour,
    ) {
        self.polygon(
            vec![(left, top), (right, top), (right, bottom), (left, bottom)],
            fill,
            outline,
        );
    }

    pub fn disc(&mut self, centre: Point, radius: f64, fill: Colour, outline: Colour) {
        self.reach((centre.0 + radius + 1.0, centre.1 + radius + 1.0));
        self.marks.push(Mark::Disc {
            centre,
            radius,
            fill,
            outline,
        });
    }

    pub fn stroke(&mut self, points: Vec<Point>, thickness: f64, colour: Colour) {
        points
            .iter()
            .for_each(|(x, y)| self.reach((x + thickness, y + thickness)));
        self.marks.push(Mark::Stroke {
            points,
            thickness,
            colour,
        });
    }

    pub fn label(&mut self, at: Point, anchor: Anchor, text: &str, colour: Colour) {
        self.sized_label(at, anchor, text, TEXT_SIZE, colour);
    }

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
        self.reach((
            at.0 + share_to_the_right * Drawing::text_width(text, size),
            at.1 + 0.7 * size,
        ));
        if !text.is_empty() {
            self.marks.push(Mark::Label {
                at,
                anchor,
                text: one_line(text),
                size,
                colour,
            });
        }
    }

    /// Puts another drawing with its top left corner at a point.
    pub fn place(&mut self, (dx, dy): Point, mut part: Drawing) {
        for mark in &mut part.marks {
            let points = match mark {
                Mark::Polygon {
                    corners: points, ..
                }
                | Mark::Stroke { points, .. } => &mut points[..],
                Mark::Disc { centre: point, .. } | Mark::Label { at: point, .. } => {
                    std::slice::from_mut(point)
                }
            };
            points
                .iter_mut()
                .for_each(|point| *point = (point.0 + dx, point.1 + dy));
        }
        self.reach((dx + part.width, dy + part.height));
        self.marks.append(&mut part.marks);
    }
}
