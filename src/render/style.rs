//! Colour by meaning, decided for each stream, and text that is safe to send to a terminal.

use std::borrow::Cow;
use std::env;
use std::io::IsTerminal;

use crate::eval::picture::BEAD_COLOURS;

/// What a piece of text means, which decides its colour.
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

/// Backgrounds from a terminal's 256 colours. Each is light enough for black text, whatever the
/// terminal's own theme.
const HEAT: [u8; 6] = [230, 229, 222, 215, 209, 203];
const TINTS: [u8; BEAD_COLOURS.len()] = [153, 222, 151, 210, 183, 246, 231];
const BLACK: u8 = 16;

impl Style {
    /// `warmth` is from 0 to 1.
    pub fn heat(warmth: f64) -> Style {
        Style::Heat(level(warmth))
    }

    /// `warmth` is from 0 to 1.
    pub fn solid(warmth: f64) -> Style {
        Style::Solid(level(warmth))
    }
}

/// The place in [`HEAT`] of a warmth from 0 to 1.
fn level(warmth: f64) -> usize {
    (warmth * (HEAT.len() - 1) as f64).round() as usize
}

/// How one stream shows styles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Palette {
    pub has_colour: bool,
}

impl Palette {
    pub const COLOURLESS: Palette = Palette { has_colour: false };

    /// The text made [`harmless`], in its colour.
    pub fn paint(self, style: Style, text: &str) -> String {
        let text = harmless(text);
        #[cfg(feature = "command")]
        if self.has_colour && !text.is_empty() {
            return coloured(style, &text).to_string();
        }
        #[cfg(not(feature = "command"))]
        let _ = style;
        text.into_owned()
    }

    /// Colour if the stream can show it, unless the environment refuses or forces that.
    pub fn of(stream: &impl IsTerminal) -> Palette {
        let setting = |name: &str| env::var_os(name).filter(|value| !value.is_empty());
        let has_colour = if setting("NO_COLOR").is_some() {
            false
        } else if setting("CLICOLOR_FORCE").is_some_and(|value| value != "0") {
            true
        } else {
            obeys_escapes(stream) && setting("CLICOLOR").is_none_or(|value| value != "0")
        };
        Palette { has_colour }
    }
}

#[cfg(feature = "command")]
fn coloured(style: Style, text: &str) -> colored::ColoredString {
    use colored::Colorize;
    let shaded = |shades: &[u8], at: usize| {
        let background = shades[at % shades.len()];
        text.ansi_color(BLACK).on_ansi_color(background)
    };
    match style {
        Style::Plain => text.normal(),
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
    }
}

/// Takes the choice away from `colored`, which would make it once, from standard output alone.
#[cfg(feature = "command")]
pub(crate) fn leave_colour_to_palettes() {
    colored::control::set_override(true);
    #[cfg(windows)]
    let _ = colored::control::set_virtual_terminal(true);
}

/// Whether a stream is a terminal that can show colour and move its cursor.
pub(crate) fn obeys_escapes(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// The terminal's columns and rows, or the customary size if there is none.
pub(crate) fn screen_size() -> (usize, usize) {
    #[cfg(feature = "command")]
    if let Some((width, height)) = terminal_size::terminal_size() {
        return (width.0.into(), height.0.into());
    }
    (80, 24)
}

pub(crate) fn screen_columns() -> usize {
    screen_size().0
}

pub(crate) fn screen_rows() -> usize {
    screen_size().1
}

/// Replaces each character that a terminal would obey, but for tabs and newlines, with one that it
/// will show.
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

/// What to show in place of a character, if a terminal would obey it.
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
