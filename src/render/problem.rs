//! An error or warning, with its line and the place underlined.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use unicode_width::UnicodeWidthStr;

use super::style::{Palette, harmless};
use crate::diagnostic::{Problem, Span};
use crate::session::Source;

/// How many characters of a long line are shown before the place, and from it on.
const SHOWN_BEFORE: usize = 70;
const SHOWN_FROM: usize = 90;
/// A message can quote the user's text, which may be of any length.
const LONGEST_MESSAGE: usize = 1000;
/// On a narrower screen, lines overflow rather than break at every word.
const LEAST_ROOM: usize = 20;

/// The message, the line with the place underlined, and any help.
pub(crate) fn describe(problem: &Problem, source: &Source, palette: Palette) -> String {
    let place = source.place(problem.span.start);
    let span = Span {
        start: place.offset,
        end: problem.span.end,
    };
    let (line, underlined) = excerpt(source.text(), place.bounds, span);
    let shown_column = line[..underlined.start].chars().count() + 1;
    let name = source.name().map(harmless);
    let snippet = Snippet::source(line)
        .path(name.as_deref())
        .line_start(place.line);
    let level = if problem.is_warning {
        Level::WARNING
    } else {
        Level::ERROR
    };
    let help = problem.help.as_deref().map(shortened);
    let group = Group::with_title(level.primary_title(shortened(&problem.message)))
        .element(snippet.annotation(AnnotationKind::Primary.span(underlined)))
        .elements(help.map(|help| Level::HELP.message(help)));
    // The renderer counts columns from the start of the excerpt.
    let position = |column| format!(":{}:{column}\n", place.line);
    render(group, palette).replacen(&position(shown_column), &position(place.column), 1)
}

/// A message that has no place in a script.
pub(crate) fn describe_placeless(level: Level, message: &str, palette: Palette) -> String {
    render(
        Group::with_title(level.primary_title(shortened(message))),
        palette,
    )
}

/// Breaks a message between words, into lines that fit in so many columns.
pub(crate) fn wrapped(message: &str, room: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in message.split(' ') {
        match lines.last_mut() {
            Some(line) if line.width() + 1 + word.width() <= room.max(LEAST_ROOM) => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}

fn render(group: Group, palette: Palette) -> String {
    let renderer = if palette.has_colour {
        Renderer::styled()
    } else {
        Renderer::plain()
    };
    // Lines have been cut already.
    renderer.term_width(10_000).render(&[group])
}

/// The part of a line around a span, and the span within that.
fn excerpt(text: &str, line: Range<usize>, span: Span) -> (String, Range<usize>) {
    let before = text[line.start..span.start]
        .char_indices()
        .nth_back(SHOWN_BEFORE);
    let start = before.map_or(line.start, |(at, _)| line.start + at);
    let end = text[span.start..line.end]
        .char_indices()
        .nth(SHOWN_FROM)
        .map_or(line.end, |(at, _)| span.start + at);
    let span_end = text.floor_char_boundary(span.end.clamp(span.start, end));
    let cut_mark = |is_cut| if is_cut { "..." } else { "" };

    let mut shown = format!(
        "{}{}",
        cut_mark(start > line.start),
        harmless(&text[start..span.start])
    );
    let underline_start = shown.len();
    shown += &harmless(&text[span.start..span_end]);
    let underlined = underline_start..shown.len();
    shown += &harmless(&text[span_end..end]);
    (shown + cut_mark(end < line.end), underlined)
}

/// A message made harmless, with its middle left out if it is very long.
fn shortened(message: &str) -> String {
    if message.len() <= LONGEST_MESSAGE {
        return harmless(message).into_owned();
    }
    let head = &message[..message.floor_char_boundary(LONGEST_MESSAGE / 2)];
    let tail = &message[message.floor_char_boundary(message.len() - LONGEST_MESSAGE / 2)..];
    format!("{}...{}", harmless(head), harmless(tail))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str, start: usize, end: usize) -> String {
        let problem = Problem::error(Span { start, end }, "wrong").with_help("mend it");
        describe(
            &problem,
            &Source::new(Some("a.ways".into()), text),
            Palette::COLOURLESS,
        )
    }

    #[test]
    fn the_underline_allows_for_tabs_and_wide_characters() {
        let shown = shown("1\r\t数 + kign\r2", 9, 13);
        assert!(shown.contains("a.ways:2:6"), "{shown}");
        assert!(
            shown.contains("2 |     数 + kign\n  |          ^^^^\n"),
            "{shown}"
        );
    }

    #[test]
    fn a_long_warning_is_wrapped_under_its_start() {
        let message = wrapped("this search would take years: no shortcut is known", 32);
        let shown = describe_placeless(Level::WARNING, &message, Palette::COLOURLESS);
        assert_eq!(
            shown,
            "warning: this search would take years: no\n         shortcut is known"
        );
    }

    #[test]
    fn a_long_line_is_cut_around_the_place() {
        let shown = shown(
            &format!("{0}oops{0}", "1+".repeat(50_000)),
            100_000,
            100_004,
        );
        assert!(
            shown.contains("a.ways:1:100001") && shown.contains("1+oops1+") && shown.len() < 500,
            "{shown}"
        );
    }

    #[test]
    fn any_span_is_shown_without_raw_controls() {
        for text in ["", "\n", "é\u{1b}[2J\r\n\r\n数\u{9b}e\u{301}\t👩‍👩‍👧\n"] {
            for (start, end) in itertools::iproduct!(0..text.len() + 3, 0..text.len() + 3) {
                let shown = shown(text, start, end);
                assert!(
                    shown.contains("mend it") && !shown.contains(['\u{1b}', '\u{9b}', '\r']),
                    "{shown}"
                );
            }
        }
    }
}
