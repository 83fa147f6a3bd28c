//! A line of text in several styles, which knows how wide it is on a screen.

use std::fmt;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::render::style::{Palette, Style, one_line};

#[derive(Clone, Debug, Default)]
pub(crate) struct Line(Vec<(Style, String)>);

impl Line {
    pub fn of(style: Style, text: &str) -> Line {
        Line::default().with(style, text)
    }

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
        other
            .0
            .iter()
            .for_each(|(style, text)| self.push(*style, text));
    }

    /// Adds spaces up to a column, if the line is not past it.
    pub fn pad_to(&mut self, column: usize) {
        self.push(
            Style::Plain,
            &" ".repeat(column.saturating_sub(self.width())),
        );
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|(_, text)| text.width()).sum()
    }

    fn letters(&self) -> impl Iterator<Item = (Style, char)> {
        self.0
            .iter()
            .flat_map(|(style, text)| text.chars().map(|letter| (*style, letter)))
    }

    pub fn clipped(mut self, columns: usize) -> Line {
        while let Some((Style::Plain, text)) = self.0.last_mut() {
            text.truncate(text.trim_end().len());
            if self.0.pop_if(|(_, text)| text.is_empty()).is_none() {
                break;
            }
        }
        if self.width() <= columns {
            return self;
        }
        let (mut clipped, mut used) = (Line::default(), 0);
        for (style, letter) in self.letters() {
            used += letter.width().unwrap_or(0);
            if used >= columns {
                break;
            }
            clipped.push(style, letter.encode_utf8(&mut [0; 4]));
        }
        clipped.with(Style::Aside, "…")
    }

    /// Breaks the line at spaces, and within a word that is longer than a line.
    pub fn folded(&self, columns: usize) -> Vec<Line> {
        let (mut words, mut word, mut used) = (Vec::new(), Line::default(), 0);
        for (style, letter) in self.letters() {
            word.push(style, letter.encode_utf8(&mut [0; 4]));
            used += letter.width().unwrap_or(0);
            if letter == ' ' || used >= columns {
                words.push(std::mem::take(&mut word));
                used = 0;
            }
        }
        words.push(word);
        let (mut lines, mut filled) = (Vec::<Line>::new(), 0);
        for word in words {
            filled += word.width();
            match lines.last_mut().filter(|_| filled <= columns) {
                Some(line) => line.append(&word),
                None => {
                    filled = word.width();
                    lines.push(word);
                }
            }
        }
        lines
    }

    pub fn painted(&self, palette: Palette) -> String {
        let painted: String = self
            .0
            .iter()
            .map(|(style, text)| palette.paint(*style, text))
            .collect();
        painted.trim_end().to_owned()
    }
}

/// The text alone.
impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.painted(Palette::COLOURLESS))
    }
}

/// How many columns a text takes in a [`Line`].
pub(super) fn width(text: &str) -> usize {
    one_line(text).width()
}

pub(super) fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> usize {
    texts.into_iter().map(|text| width(text)).max().unwrap_or(0)
}

pub(super) fn centred(text: &str, columns: usize) -> String {
    let spare = columns.saturating_sub(width(text));
    format!(
        "{}{text}{}",
        " ".repeat(spare.div_ceil(2)),
        " ".repeat(spare / 2)
    )
}

pub(super) fn set_right(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(width(text))) + text
}
