//! Characters at random, and damage that knows nothing of what a text means.

use itertools::Itertools;

use crate::testing::properties::chance::Chance;

const ODD_CHARACTERS: &str = "\0\t\r\n\u{1b}\u{85}\u{a0}\u{301}\u{200b}\u{202e}\u{2028}\u{fdd0}\u{feff}\u{10ffff}éİß数👩“”‘’→×…≠";

pub fn odd_character(chance: &Chance) -> char {
    chance.pick(&ODD_CHARACTERS.chars().collect_vec())
}

fn character(chance: &Chance) -> char {
    if chance.one_in(5) {
        odd_character(chance)
    } else {
        char::from(chance.between(32, 126) as u8)
    }
}

pub fn text(chance: &Chance) -> String {
    (0..chance.below(40)).map(|_| character(chance)).collect()
}

/// The text as it is, or after a slip or two: something left out, repeated or put in.
pub fn with_slips(text: String, chance: &Chance) -> String {
    let slips = chance.pick(&[0, 0, 1, 2]);
    (0..slips).fold(text, |text, _| with_slip(&text, chance))
}

fn with_slip(text: &str, chance: &Chance) -> String {
    let start = text.floor_char_boundary(chance.below(text.len() + 1));
    let end = text.floor_char_boundary(start + chance.pick(&[1, 1, 4, 30]));
    let stretch = &text[start..end];
    let instead = match chance.below(3) {
        0 => String::new(),
        1 => stretch.repeat(chance.pick(&[2, 2, 3, 250])),
        _ => format!("{}{stretch}", character(chance)),
    };
    [&text[..start], &instead, &text[end..]].concat()
}
