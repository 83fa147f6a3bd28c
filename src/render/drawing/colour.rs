//! The colours of drawings.

use crate::eval::picture::BEAD_COLOURS;

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::render) struct Colour(pub [u8; 3]);

/// The colours of a closed shape.
#[derive(Clone, Copy, Debug)]
pub(in crate::render) struct Paint {
    pub fill: Colour,
    pub outline: Colour,
}

const COLDEST: Colour = Colour([255, 247, 204]);
const HOTTEST: Colour = Colour([244, 122, 72]);
const TINTS: [Colour; BEAD_COLOURS.len()] = [
    Colour([134, 184, 238]),
    Colour([255, 230, 160]),
    Colour([150, 214, 160]),
    Colour([244, 140, 140]),
    Colour([208, 190, 245]),
    Colour([150, 150, 150]),
    Colour([255, 255, 255]),
];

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
        Colour(std::array::from_fn(|channel| {
            let cold = f64::from(COLDEST.0[channel]);
            let hot = f64::from(HOTTEST.0[channel]);
            (cold + (hot - cold) * warmth).round() as u8
        }))
    }

    /// Light colours that tell kinds apart, and differ in grey too.
    pub fn tint(kind: usize) -> Colour {
        TINTS[kind % TINTS.len()]
    }

    /// Six hexadecimal digits.
    pub fn hex(self) -> String {
        self.0.map(|channel| format!("{channel:02X}")).concat()
    }

    /// This colour inside, and another round the edge.
    pub fn outlined(self, outline: Colour) -> Paint {
        let fill = self;
        Paint { fill, outline }
    }

    /// This colour inside and round the edge.
    pub fn solid(self) -> Paint {
        self.outlined(self)
    }
}
