//! A line of text in several styles, which knows how wide it is on a screen.

use std::fmt;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::render::style::{Palette, Style, one_line};

/// Runs of text, each in one style. It holds no line end, tab or control character.
#[derive(Clone, Debug, Default)]
pub(crate) struct Line(Vec<(Style, String)>);

impl Line {
    pub fn of(style: Style, text: &str) -> Line {
        Line::default().with(style, text)
    }

    /// The line with this text at its end.
    pub fn with(mut self, style: Style, text: &str) -> Line {
        self.push(style, text);
        self
    }

    pub fn push(&mut self, style: Style, text: &str) {
        match self.0.last_mut() {
            Some((last, run)) if *last == style => *run += &one_line(text),
            _ => self.0.push((style, one_line(text))),
        }
    }

    pub fn append(&mut self, other: &Line) {
        for (style, text) in &other.0 {
            self.push(*style, text);
        }
    }

    /// Adds spaces up to a column, if the line is not past it.
    pub fn pad_to(&mut self, column: usize) {
        let missing = column.saturating_sub(self.width());
        self.push(Style::Plain, &" ".repeat(missing));
    }

    /// How many columns it takes.
    pub fn width(&self) -> usize {
        self.0.iter().map(|(_, text)| text.width()).sum()
    }

    /// The line without trailing spaces. If that is too wide, it is cut short and ends in `…`.
    pub fn clipped(mut self, columns: usize) -> Line {
        self.trim_end();
        if self.width() <= columns {
            return self;
        }
        let mut clipped = Line::default();
        let mut used = 0;
        for (style, letter) in self.letters() {
            used += letter_width(letter);
            if used >= columns {
                break;
            }
            clipped.push_letter(style, letter);
        }
        clipped.with(Style::Aside, "…")
    }

    /// Breaks the line at spaces, and within a word that is longer than a line.
    pub fn wrapped(&self, columns: usize) -> Vec<Line> {
        let mut lines: Vec<Line> = Vec::new();
        let mut used = 0;
        for word in self.words(columns) {
            used += word.width();
            match lines.last_mut() {
                Some(line) if used <= columns => line.append(&word),
                _ => {
                    used = word.width();
                    lines.push(word);
                }
            }
        }
        lines
    }

    /// The text in the palette's colours, without trailing spaces.
    pub fn painted(&self, palette: Palette) -> String {
        let runs = self.0.iter();
        let painted: String = runs
            .map(|(style, text)| palette.paint(*style, text))
            .collect();
        painted.trim_end().to_owned()
    }

    fn letters(&self) -> impl Iterator<Item = (Style, char)> {
        self.0
            .iter()
            .flat_map(|(style, text)| text.chars().map(|letter| (*style, letter)))
    }

    fn push_letter(&mut self, style: Style, letter: char) {
        self.push(style, letter.encode_utf8(&mut [0; 4]));
    }

    /// Removes plain spaces from the end. Spaces in another style may have a background.
    fn trim_end(&mut self) {
        while let Some((Style::Plain, text)) = self.0.last_mut() {
            text.truncate(text.trim_end().len());
            if !text.is_empty() {
                return;
            }
            self.0.pop();
        }
    }

    /// The words, each with the space after it. One that is wider than `columns` comes in pieces.
    fn words(&self, columns: usize) -> Vec<Line> {
        let mut words = Vec::new();
        let mut word = Line::default();
        let mut used = 0;
        for (style, letter) in self.letters() {
            word.push_letter(style, letter);
            used += letter_width(letter);
            if letter == ' ' || used >= columns {
                words.push(std::mem::take(&mut word));
                used = 0;
            }
        }
        words.push(word);
        words
    }
}

/// The text alone.
impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.painted(Palette::COLOURLESS))
    }
}

/// Only a control character has no width at all, and it takes no room.
fn letter_width(letter: char) -> usize {
    letter.width().unwrap_or(0)
}

/// How many columns a text takes in a [`Line`].
pub(super) fn width(text: &str) -> usize {
    one_line(text).width()
}

/// The width of the widest text.
pub(super) fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> usize {
    let widths = texts.into_iter().map(|text| width(text));
    widths.fold(0, usize::max)
}

/// The width of the widest line.
pub(super) fn widest_line<'a>(lines: impl IntoIterator<Item = &'a Line>) -> usize {
    lines.into_iter().map(Line::width).fold(0, usize::max)
}

/// Pads a text on both sides. An odd space goes on the left.
pub(super) fn centred(text: &str, columns: usize) -> String {
    let spare = columns.saturating_sub(width(text));
    let left = " ".repeat(spare.div_ceil(2));
    let right = " ".repeat(spare / 2);
    format!("{left}{text}{right}")
}

/// Pads a text on the left.
pub(super) fn set_right(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(width(text))) + text
}
