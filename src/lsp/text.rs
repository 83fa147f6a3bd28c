//! A document's text, and the way between byte offsets and the protocol's lines and characters.

use std::sync::Arc;

use itertools::{Itertools, chain};
use lsp_types::{Position, Range};

use crate::diagnostic::Span;

/// What the `character` of a position counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    pub const ALL: [Encoding; 3] = [Encoding::Utf8, Encoding::Utf16, Encoding::Utf32];

    pub fn name(self) -> &'static str {
        match self {
            Encoding::Utf8 => "utf-8",
            Encoding::Utf16 => "utf-16",
            Encoding::Utf32 => "utf-32",
        }
    }

    /// How many units of this encoding a text takes.
    pub fn length(self, text: &str) -> usize {
        text.chars().map(|letter| self.units(letter)).sum()
    }

    fn units(self, letter: char) -> usize {
        match self {
            Encoding::Utf8 => letter.len_utf8(),
            Encoding::Utf16 => letter.len_utf16(),
            Encoding::Utf32 => 1,
        }
    }
}

#[derive(Clone)]
pub(super) struct Text {
    pub content: Arc<str>,
    pub encoding: Encoding,
    line_starts: Vec<usize>,
    /// The end of each character beyond ASCII, with how many more bytes than units there are up to
    /// it.
    surplus: Vec<(usize, usize)>,
}

impl Text {
    pub fn new(content: &str, encoding: Encoding) -> Text {
        Text {
            content: content.into(),
            encoding,
            line_starts: line_starts(content),
            surplus: surplus(content, encoding),
        }
    }

    /// A copy, with `replacement` in place of the range.
    pub fn with_edit(&self, range: Range, replacement: &str) -> Text {
        let Span { start, end } = self.span(range);
        Text::new(
            &[&self.content[..start], replacement, &self.content[end..]].concat(),
            self.encoding,
        )
    }

    /// A position beyond the end of its line, or of the text, is that end. One inside a character
    /// is its start.
    pub fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.line_starts.get(position.line as usize) else {
            return self.content.len();
        };
        let mut units = 0;
        for (at, letter) in self.content[start..].char_indices() {
            units += self.encoding.units(letter);
            if matches!(letter, '\r' | '\n') || units > position.character as usize {
                return start + at;
            }
        }
        self.content.len()
    }

    /// The bytes of a range, whichever way round its ends are given.
    pub fn span(&self, range: Range) -> Span {
        let one = self.offset(range.start);
        let other = self.offset(range.end);
        Span {
            start: one.min(other),
            end: one.max(other),
        }
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.content.floor_char_boundary(offset);
        let line = self.line_starts.partition_point(|start| *start <= offset) - 1;
        let character = self.units_before(offset) - self.units_before(self.line_starts[line]);
        Position {
            line: line as u32,
            character: character as u32,
        }
    }

    pub fn range(&self, span: Span) -> Range {
        Range {
            start: self.position(span.start),
            end: self.position(span.end.max(span.start)),
        }
    }

    /// How many units of the encoding come before a byte offset.
    fn units_before(&self, offset: usize) -> usize {
        let passed = &self.surplus[..self.surplus.partition_point(|(end, _)| *end <= offset)];
        offset - passed.last().map_or(0, |(_, surplus)| *surplus)
    }
}

fn line_starts(content: &str) -> Vec<usize> {
    let breaks = content
        .bytes()
        .positions(|byte| matches!(byte, b'\r' | b'\n'));
    let line_ends = breaks.filter(|&at| !content[at..].starts_with("\r\n"));
    chain!([0], line_ends.map(|at| at + 1)).collect()
}

fn surplus(content: &str, encoding: Encoding) -> Vec<(usize, usize)> {
    let mut surplus = Vec::new();
    if content.is_ascii() {
        return surplus;
    }
    let mut total = 0;
    for (at, letter) in content.match_indices(|letter: char| !letter.is_ascii()) {
        total += letter.len() - encoding.length(letter);
        surplus.push((at + letter.len(), total));
    }
    surplus
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_units_of_the_encoding_under_any_line_ends() {
        let content = "a\r\né😀x\rb\n";
        for (encoding, character) in Encoding::ALL.into_iter().zip([6, 3, 2]) {
            let text = Text::new(content, encoding);
            let x = content.find('x').unwrap();
            assert_eq!(
                (text.position(x), text.offset(Position::new(1, character))),
                (Position::new(1, character), x)
            );
            assert_eq!(
                [text.position(11), text.position(13)],
                [Position::new(2, 0), Position::new(3, 0)]
            );
        }
    }

    #[test]
    fn a_position_that_is_not_in_the_text_is_moved_into_it() {
        let text = Text::new("a\r\n😀\n", Encoding::Utf16);
        assert_eq!(
            [(0, 9), (1, 1), (9, 0)].map(|(line, unit)| text.offset(Position::new(line, unit))),
            [1, 3, 8]
        );
    }
}
