//! A sheet while it is being read: its slots so far, its code, and the edits that leave its prose.

use super::macros::Macros;
use super::slot::{Slot, marker};
use crate::diagnostic::Span;

pub(super) struct Draft<'a> {
    pub text: &'a str,
    pub slots: Vec<Slot>,
    pub macros: Macros,
    /// As long as the text, and blank but for the code.
    code: Vec<u8>,
    /// They do not overlap.
    edits: Vec<(Span, String)>,
}

impl<'a> Draft<'a> {
    pub fn of(text: &'a str) -> Draft<'a> {
        let blank = |byte| if byte == b'\n' { byte } else { b' ' };
        Draft {
            text,
            slots: Vec::new(),
            macros: Macros::default(),
            code: text.bytes().map(blank).collect(),
            edits: Vec::new(),
        }
    }

    /// Adds a slot, and gives its marker.
    pub fn add(&mut self, slot: Slot) -> String {
        self.slots.push(slot);
        marker(self.slots.len() - 1)
    }

    /// Puts other words in the prose in the place of a span.
    pub fn replace(&mut self, span: Span, words: String) {
        self.edits.push((span, words));
    }

    pub fn keep_as_code(&mut self, span: Span) {
        let bytes = &self.text.as_bytes()[span.start..span.end];
        self.code[span.start..span.end].copy_from_slice(bytes);
    }

    /// Keeps a span as code that goes on over its line ends.
    pub fn keep_as_one_line(&mut self, span: Span) {
        let line = span.text_in(self.text).replace('\n', " ");
        self.code[span.start..span.end].copy_from_slice(line.as_bytes());
    }

    /// Ends any statement here, so that an unfinished one does not run on into the next block.
    pub fn end_statement_at(&mut self, offset: usize) {
        if let Some(byte) = self.code.get_mut(offset) {
            *byte = b';';
        }
    }

    pub fn code(&self) -> String {
        String::from_utf8_lossy(&self.code).into_owned()
    }

    /// A part of the text, with the edits in it made.
    pub fn edited(&mut self, part: Span) -> String {
        self.edits.sort_by_key(|(span, _)| span.start);
        let mut edited = String::new();
        let mut done = part.start;
        for (span, words) in &self.edits {
            if span.start >= done && span.end <= part.end {
                edited += &self.text[done..span.start];
                edited += words;
                done = span.end;
            }
        }
        edited + &self.text[done..part.end]
    }
}

/// Each line of a part of the text, without its line end.
pub(super) fn lines_in(text: &str, part: Span) -> impl Iterator<Item = Span> {
    let mut start = part.start;
    part.text_in(text).split('\n').map(move |line| {
        let span = Span::new(start, start + line.len());
        start = span.end + 1;
        span
    })
}

/// A line without the marks of the lists and quotations that it is in.
pub(super) fn without_container_marks(line: &str) -> &str {
    line.trim_start_matches(|letter| "-*+>.)0123456789 \t".contains(letter))
}
