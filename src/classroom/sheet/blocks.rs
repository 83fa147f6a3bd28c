//! Takes the `ways` and `math` blocks out of a file, and finds the other parts that are not prose.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Tag};

use super::dialects;
use super::divs::opens_solution;
use super::draft::{Draft, lines_in, without_container_marks};
use super::nodes::parser;
use super::slot::{Block, Formula, Role, Slot};
use crate::diagnostic::{Problem, Span, nearest};

const FENCE_LETTERS: [char; 2] = ['`', '~'];
/// Elements whose contents are not prose.
const VERBATIM_HTML: [&str; 4] = ["<!--", "<pre", "<script", "<style"];

/// The parts of a file in which a dollar or a colon means nothing special. Each list is in order.
#[derive(Default)]
pub(super) struct Verbatim {
    /// Whole lines: blocks of code, and comments.
    pub blocks: Vec<Span>,
    /// Tags and addresses within a line. A formula may still enclose what looks like one.
    pub inlines: Vec<Span>,
}

/// Reads the part of the file that comes after its front matter.
pub(super) fn take_blocks(draft: &mut Draft, body: Span) -> Result<Verbatim, Problem> {
    let text = draft.text;
    let in_file = |range: Range<usize>| Span::new(body.start + range.start, body.start + range.end);
    let events = parser(body.text_in(text)).into_offset_iter();
    let mut events = events.map(|(event, range)| (event, in_file(range)));
    let mut verbatim = Verbatim::default();
    while let Some((event, span)) = events.next() {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                let lines = lines_of_block(&mut events);
                take_fenced(draft, &info, span, &lines)?;
                verbatim.blocks.push(span);
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => {
                check_indented(text, span)?;
                verbatim.blocks.push(span);
            }
            Event::Start(Tag::HtmlBlock) if is_verbatim_html(span.text_in(text)) => {
                verbatim.blocks.push(span);
            }
            Event::Start(Tag::HtmlBlock) => check_html(text, span)?,
            Event::InlineHtml(_)
            | Event::Start(Tag::Link {
                link_type: LinkType::Autolink,
                ..
            }) => verbatim.inlines.push(span),
            Event::Start(Tag::BlockQuote(_)) => dialects::label_callout(draft, span),
            Event::Start(Tag::Heading { .. }) => dialects::drop_heading_attributes(draft, span),
            Event::Start(Tag::Image { .. }) => dialects::drop_attributes_at(draft, span.end),
            Event::Start(Tag::Paragraph) => dialects::take_page_break(draft, span),
            _ => {}
        }
    }
    Ok(verbatim)
}

/// Reads to the end of a block. The spans leave out the marks of any list or quotation around it.
fn lines_of_block<'a>(events: impl Iterator<Item = (Event<'a>, Span)>) -> Vec<Span> {
    let texts = events.take_while(|(event, _)| matches!(event, Event::Text(_)));
    texts.map(|(_, span)| span).collect()
}

/// If the block is ours, empties it and puts its marker in the place of its language.
fn take_fenced(draft: &mut Draft, info: &str, block: Span, lines: &[Span]) -> Result<(), Problem> {
    let info_span = info_span(draft.text, block);
    let slot = if info.trim() == "math" {
        Slot::Formula(Formula {
            span: block,
            is_display: true,
            delimiters: ("", ""),
            tex: lines.iter().map(|line| line.text_in(draft.text)).collect(),
        })
    } else if is_ways(info) {
        let role = role_of(info, info_span)?;
        let code = keep_code(draft, lines).unwrap_or(Span::empty_at(info_span.end));
        Slot::Block(Block { role, code })
    } else {
        return Ok(());
    };
    let marker = draft.add(slot);
    draft.replace(info_span, marker);
    for line in lines {
        let line_ends = line.text_in(draft.text).matches('\n').collect();
        draft.replace(*line, line_ends);
    }
    Ok(())
}

/// Makes the lines code, and gives their span if there are any.
fn keep_code(draft: &mut Draft, lines: &[Span]) -> Option<Span> {
    for line in lines {
        draft.keep_as_code(*line);
    }
    let code = lines.first()?.to(*lines.last()?);
    draft.end_statement_at(code.end);
    Some(code)
}

/// The rest of a block's first line, after the fence.
fn info_span(text: &str, block: Span) -> Span {
    let written = block.text_in(text);
    let line = written.split_once('\n').map_or(written, |(line, _)| line);
    let info = line.trim_start().trim_start_matches(FENCE_LETTERS);
    let end = block.start + line.len();
    Span::new(end - info.len(), end)
}

/// The words after a fence, as in `ways answer`, `{ways}` or `{#first .ways .answer}`.
fn words_of(info: &str) -> impl Iterator<Item = String> {
    let words = info.split(|letter: char| letter.is_whitespace() || ",{}".contains(letter));
    words
        .filter(|word| !word.is_empty() && !word.starts_with('#'))
        .map(|word| word.trim_start_matches('.').to_lowercase())
}

fn is_ways(info: &str) -> bool {
    words_of(info).next().is_some_and(|word| word == "ways")
}

/// A misspelt role is an error, since the students would be shown the block.
fn role_of(info: &str, span: Span) -> Result<Role, Problem> {
    for word in words_of(info).skip(1) {
        match nearest(&word, ["answer", "hidden"]) {
            Some("answer") if word == "answer" => return Ok(Role::Answer),
            Some("hidden") if word == "hidden" => return Ok(Role::Hidden),
            Some(role) => {
                let problem = Problem::error(span, format!("`{word}` is no kind of block"));
                return Err(problem.did_you_mean(&format!("ways {role}")));
            }
            None => {}
        }
    }
    Ok(Role::Shown)
}

fn is_verbatim_html(html: &str) -> bool {
    let html = html.trim_start().to_lowercase();
    VERBATIM_HTML.iter().any(|start| html.starts_with(start))
}

/// Refuses a block that Markdown takes for part of some HTML, since it would be printed as it is.
fn check_html(text: &str, html: Span) -> Result<(), Problem> {
    let Some(line) = lines_in(text, html).find(|line| opens_ways(line.text_in(text))) else {
        return Ok(());
    };
    let message = "Markdown reads this block as part of the HTML above it";
    Err(Problem::error(line, message).with_help("leave an empty line before it"))
}

/// Refuses a block or a solution that is indented so far that it would be printed as it is.
fn check_indented(text: &str, code: Span) -> Result<(), Problem> {
    let is_ours =
        |line: &Span| opens_ways(line.text_in(text)) || opens_solution(line.text_in(text));
    let Some(line) = lines_in(text, code).find(is_ours) else {
        return Ok(());
    };
    let message = "this is indented so far that Markdown would print it as it is";
    Err(Problem::error(line, message).with_help("line it up with the text above it"))
}

pub(super) fn opens_ways(line: &str) -> bool {
    let fence = without_container_marks(line);
    let is_fence = fence.starts_with("```") || fence.starts_with("~~~");
    is_fence && is_ways(fence.trim_start_matches(FENCE_LETTERS))
}
