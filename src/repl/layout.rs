//! How the REPL's own words are laid out, and where they go.

use std::io::{self, IsTerminal, Write};

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::render::style::{self, Palette, Style};
use crate::render::text::Line;

pub(super) const PROMPT: &str = "ways> ";

/// A longer term pushes only its own meaning along.
const WIDEST_ALIGNED_TERM: usize = 40;
/// The spaces before a term and after it.
const MARGINS: usize = 4;
/// On a narrower screen, a meaning overflows rather than breaks at every word.
const LEAST_ROOM: usize = 20;

/// Writes the REPL's own words, which never go into a pipe with the results.
pub(super) fn tell(text: &str) -> io::Result<()> {
    if io::stdout().is_terminal() {
        writeln!(io::stdout(), "{text}")
    } else {
        writeln!(io::stderr(), "{text}")
    }
}

/// The palette of the stream that [`tell`] writes to.
pub(super) fn palette() -> Palette {
    if io::stdout().is_terminal() {
        Palette::of(&io::stdout())
    } else {
        Palette::of(&io::stderr())
    }
}

/// Terms, with their meanings lined up and wrapped beside them.
pub(super) fn columns<'a>(
    rows: impl Iterator<Item = (&'a str, &'a str)> + Clone,
    palette: Palette,
) -> String {
    let widths = rows.clone().map(|(term, _)| term.width());
    let aligned = widths.filter(|width| *width <= WIDEST_ALIGNED_TERM);
    let width = aligned.fold(0, usize::max);
    rows.map(|(term, meaning)| row(term, meaning, width, palette))
        .join("\n")
}

/// A term padded to `width`, and its meaning.
fn row(term: &str, meaning: &str, width: usize, palette: Palette) -> String {
    let padding = " ".repeat(width.saturating_sub(term.width()));
    let used = width.max(term.width()) + MARGINS;
    let room = style::screen_columns().saturating_sub(used).max(LEAST_ROOM);
    let lines = Line::of(Style::Plain, meaning).wrapped(room);
    let line_break = format!("\n{}", " ".repeat(width + MARGINS));
    let mut lines = lines.iter().map(|line| line.painted(palette));
    let term = palette.paint(Style::Heading, term);
    format!("  {term}{padding}  {}", lines.join(&line_break))
}

/// A sentence that is indented as a term is, and wrapped to fit the screen.
pub(super) fn indented(text: &str) -> String {
    let room = style::screen_columns().saturating_sub(MARGINS);
    let lines = Line::of(Style::Plain, text).wrapped(room.max(LEAST_ROOM));
    lines.iter().map(|line| format!("  {line}")).join("\n")
}

/// One harmless line of at most `columns`, ending in an ellipsis if it was cut.
pub(super) fn fitted(text: &str, columns: usize) -> String {
    Line::of(Style::Plain, text).clipped(columns).to_string()
}
