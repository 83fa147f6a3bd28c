//! Colour by meaning, decided for each stream, and text that is safe to send to a terminal.

use std::borrow::Cow;
use std::env;
use std::io::IsTerminal;

use colored::Colorize;

use crate::eval::picture::BEAD_COLOURS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Plain,
    Result,
    /// Readings, hints and comments.
    Aside,
    Heading,
    Keyword,
    Builtin,
    Number,
    Text,
    MatchedBracket,
    Failure,
    /// A background from [`HEAT`].
    Heat(usize),
    /// The same for text and background, since the text is only there for a screen without colour.
    Solid(usize),
    /// A background that tells one kind of thing from another.
    Tint(usize),
}

/// Backgrounds from a terminal's 256 colours. Each is light enough for black text, whatever the terminal's own theme.
const HEAT: [u8; 6] = [230, 229, 222, 215, 209, 203];
const TINTS: [u8; BEAD_COLOURS.len()] = [153, 222, 151, 210, 183, 246, 231];
const BLACK: u8 = 16;

impl Style {
    /// `warmth` is from 0 to 1.
    pub fn heat(warmth: f64) -> Style {
        Style::Heat(level(warmth))
    }

    pub fn solid(warmth: f64) -> Style {
        Style::Solid(level(warmth))
    }
}

fn level(warmth: f64) -> usize {
    (warmth * (HEAT.len() - 1) as f64).round() as usize
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Palette {
    pub has_colour: bool,
}

impl Palette {
    pub const COLOURLESS: Palette = Palette { has_colour: false };

    pub fn of(stream: &impl IsTerminal) -> Palette {
        Palette {
            has_colour: obeys_escapes(stream)
                && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
        }
    }

    /// The text made [`harmless`], in its colour.
    pub fn paint(self, style: Style, text: &str) -> String {
        let text = harmless(text);
        let shaded = |shades: &[u8], at: usize| {
            text.ansi_color(BLACK)
                .on_ansi_color(shades[at % shades.len()])
        };
        let painted = match style {
            _ if !self.has_colour || text.is_empty() => return text.into_owned(),
            Style::Plain => return text.into_owned(),
            Style::Result => text.green().bold(),
            Style::Aside => text.dimmed(),
            Style::Heading => text.bold(),
            Style::Keyword => text.magenta(),
            Style::Builtin => text.blue().bold(),
            Style::Number => text.cyan(),
            Style::Text => text.green(),
            Style::MatchedBracket => text.bold().underline(),
            Style::Failure => text.red(),
            Style::Heat(level) => shaded(&HEAT, level),
            Style::Solid(level) => shaded(&HEAT, level).ansi_color(HEAT[level % HEAT.len()]),
            Style::Tint(kind) => shaded(&TINTS, kind),
        };
        painted.to_string()
    }
}

/// Takes the choice away from `colored`, which would make it once, from standard output alone.
pub(crate) fn leave_colour_to_palettes() {
    colored::control::set_override(true);
    #[cfg(windows)]
    colored::control::set_virtual_terminal(true).unwrap_or_default();
}

pub(crate) fn obeys_escapes(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Columns and rows.
pub(crate) fn screen_size() -> (usize, usize) {
    terminal_size::terminal_size().map_or((80, 24), |(width, height)| {
        (width.0.into(), height.0.into())
    })
}

/// Replaces each character that a terminal would obey, but for tabs and newlines, with one that it will show.
pub(crate) fn harmless(text: &str) -> Cow<'_, str> {
    if text.chars().all(|letter| stand_in(letter).is_none()) {
        return text.into();
    }
    text.chars()
        .map(|letter| stand_in(letter).unwrap_or(letter))
        .collect()
}

/// The text made [`harmless`], with spaces for its tabs and newlines.
pub(crate) fn one_line(text: &str) -> String {
    harmless(text).replace(['\t', '\n'], " ")
}

fn stand_in(letter: char) -> Option<char> {
    match letter {
        '\t' | '\n' => None,
        // Unicode has a picture for each of these.
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(letter)),
        // The other controls, and the marks that reorder a line.
        '\x7f'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            Some(char::REPLACEMENT_CHARACTER)
        }
        _ => None,
    }
}
