//! A Markdown file as a script: its `ways` blocks, each left where it stands so that an error names the file's line.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};
use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::Span;
use crate::session::Source;

pub(super) enum Piece<'a> {
    Prose(Event<'a>),
    /// A `ways` block, with the bytes of its lines.
    Code(Range<usize>),
}

/// The file with one kind of line end and of accent, and with only its `ways` blocks as code.
pub(super) fn as_script(file: &Source) -> Source {
    let text: String = file
        .text()
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .nfc()
        .collect();
    let text: String = text.split_inclusive('\n').map(with_plain_marks).collect();
    let mut code: Vec<u8> = text
        .bytes()
        .map(|byte| if byte == b'\n' { byte } else { b' ' })
        .collect();
    let mut events = parser(&text).into_offset_iter();
    while events.any(|(event, _)| opens_code(&event)) {
        let lines = lines_of_block(&mut events);
        lines
            .iter()
            .for_each(|line| code[line.clone()].copy_from_slice(&text.as_bytes()[line.clone()]));
        // A statement that is left unfinished must not run on into the next block.
        if let Some(after) = lines.last().and_then(|last| code.get_mut(last.end)) {
            *after = b';';
        }
    }
    Source::new(file.name().map(str::to_owned), text).with_code(&String::from_utf8_lossy(&code))
}

/// A no-break space among the marks that open a line would turn a heading, an item or a fence into plain words.
fn with_plain_marks(line: &str) -> String {
    let words = line.trim_start_matches(|letter| "#-*+>.)`~0123456789 \t\u{a0}".contains(letter));
    line[..line.len() - words.len()].replace('\u{a0}', " ") + words
}

pub(super) fn pieces(script: &Source) -> impl Iterator<Item = (Piece<'_>, Span)> {
    let mut events = parser(script.text()).into_offset_iter();
    std::iter::from_fn(move || {
        let (event, Range { start, end }) = events.next()?;
        let span = Span { start, end };
        if !opens_code(&event) {
            return Some((Piece::Prose(event), span));
        }
        let lines = lines_of_block(&mut events);
        Some((
            Piece::Code(
                lines
                    .into_iter()
                    .reduce(|first, last| first.start..last.end)
                    .unwrap_or_default(),
            ),
            span,
        ))
    })
}

fn parser(text: &str) -> Parser<'_> {
    let extensions = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    Parser::new_ext(text, extensions)
}

fn opens_code(event: &Event) -> bool {
    let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event else {
        return false;
    };
    info.split([' ', '\t', ','])
        .next()
        .is_some_and(|language| language.eq_ignore_ascii_case("ways"))
}

/// Reads to the end of a block. The ranges leave out the marks of any list or quotation around it.
fn lines_of_block<'a>(
    events: &mut impl Iterator<Item = (Event<'a>, Range<usize>)>,
) -> Vec<Range<usize>> {
    events
        .map_while(|(event, range)| matches!(event, Event::Text(_)).then_some(range))
        .collect()
}
