//! The parts of a sheet that are not prose, and the markers that stand for them in the prose.

use crate::diagnostic::Span;

// Unicode keeps these code points for a program's own use, so no text has a right to them.
const MARKER_START: char = '\u{fdd0}';
const MARKER_END: char = '\u{fdd1}';
pub(super) const SOLUTION_START: char = '\u{fdd2}';
pub(super) const SOLUTION_END: char = '\u{fdd3}';
pub(super) const RESERVED: [char; 4] = [MARKER_START, MARKER_END, SOLUTION_START, SOLUTION_END];

pub(in crate::classroom) enum Slot {
    Block(Block),
    Formula(Formula),
    /// `` `{ways} n + 1` ``, with the span of its expression.
    Value(Span),
}

/// A `ways` block.
#[derive(Clone, Copy)]
pub(in crate::classroom) struct Block {
    pub role: Role,
    pub code: Span,
}

/// Who sees a block's queries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::classroom) enum Role {
    /// Everyone.
    Shown,
    /// The teacher. A student is asked for the result of its last query.
    Answer,
    /// Nobody.
    Hidden,
}

/// A formula in TeX.
pub(in crate::classroom) struct Formula {
    /// With its delimiters.
    pub span: Span,
    pub is_display: bool,
    pub delimiters: (&'static str, &'static str),
    /// It has a marker for each value in it.
    pub tex: String,
}

/// A stretch of text with markers in it.
pub(in crate::classroom) enum Marked<'a> {
    Text(&'a str),
    /// The index of a slot.
    Slot(usize),
}

/// What stands in the prose for the slot with this index.
pub(super) fn marker(index: usize) -> String {
    format!("{MARKER_START}{index}{MARKER_END}")
}

/// The markers of a text, and the stretches between them.
pub(in crate::classroom) fn split_at_markers(text: &str) -> Vec<Marked<'_>> {
    let mut stretches = Vec::new();
    for piece in text.split(MARKER_START) {
        let marked = piece.split_once(MARKER_END);
        match marked.map(|(index, rest)| (index.parse(), rest)) {
            Some((Ok(index), rest)) => stretches.extend([Marked::Slot(index), Marked::Text(rest)]),
            _ => stretches.push(Marked::Text(piece)),
        }
    }
    stretches
}
