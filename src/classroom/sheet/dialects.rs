//! Marks that only some kinds of Markdown have, and that would otherwise be printed as they are:
//! the callouts of GitHub and Obsidian, and Pandoc's attributes, lettered parts and page breaks.

use super::draft::{Draft, lines_in};
use crate::diagnostic::Span;

const PAGE_BREAKS: [&str; 4] = [
    "\\newpage",
    "\\pagebreak",
    "\\clearpage",
    "{{< pagebreak >}}",
];

/// Turns the `[!note]` that opens a quotation into its label.
pub(super) fn label_callout(draft: &mut Draft, quotation: Span) {
    let written = quotation.text_in(draft.text);
    let opening = written.trim_start_matches(['>', ' ']);
    let Some((kind, rest)) = (opening.strip_prefix("[!")).and_then(|rest| rest.split_once(']'))
    else {
        return;
    };
    if !kind.chars().all(char::is_alphabetic) {
        return;
    }
    // A sign after it says whether the callout starts out folded.
    let rest = rest.strip_prefix(['+', '-']).unwrap_or(rest);
    let mark = Span::new(quotation.end - opening.len(), quotation.end - rest.len());
    let kind = kind.to_lowercase();
    draft.replace(mark, format!("<b class=\"callout\">{kind}</b>"));
}

/// Drops the `{#first .unnumbered}` that ends a heading.
pub(super) fn drop_heading_attributes(draft: &mut Draft, heading: Span) {
    let written = heading.text_in(draft.text).trim_end();
    if let Some(start) = written.rfind(" {")
        && written.ends_with('}')
    {
        drop_attributes_at(draft, heading.start + start + " ".len());
    }
}

/// Drops the attributes that start at an offset, such as `{width=50%}`. A set is left as it is.
pub(super) fn drop_attributes_at(draft: &mut Draft, start: usize) {
    let line = draft.text[start..].lines().next().unwrap_or("");
    let Some((inside, _)) = (line.strip_prefix('{')).and_then(|rest| rest.split_once('}')) else {
        return;
    };
    let starts = ["#", ".", "width=", "height=", "fig-"];
    let is_attribute = |start: &str| {
        let rest = inside.strip_prefix(start);
        rest.is_some_and(|rest| {
            rest.starts_with(|next: char| next.is_alphanumeric() || next == '"')
        })
    };
    if inside == "-" || starts.into_iter().any(is_attribute) {
        let end = start + inside.len() + "{}".len();
        draft.replace(Span::new(start, end), String::new());
    }
}

/// Makes a paragraph a page break, if that is all it says.
pub(super) fn take_page_break(draft: &mut Draft, paragraph: Span) {
    let written = paragraph.text_in(draft.text).trim_end();
    if PAGE_BREAKS.contains(&written) {
        let span = Span::new(paragraph.start, paragraph.start + written.len());
        draft.replace(span, "<div class=\"page-break\"></div>".to_owned());
    }
}

/// Keeps each of the parts `(a)`, `(b)`, … on a line of its own, if a paragraph has several.
pub(super) fn break_before_parts(draft: &mut Draft, paragraph: Span) {
    let text = draft.text;
    let lines = lines_in(text, paragraph).filter(|line| starts_part(line.text_in(text)));
    let parts: Vec<Span> = lines.collect();
    if parts.len() < 2 {
        return;
    }
    for part in parts.iter().filter(|part| part.start > paragraph.start) {
        let label = part.end - part.text_in(text).trim_start().len();
        draft.replace(Span::empty_at(label), "<br>".to_owned());
    }
}

/// Whether a line starts with `(a) `, `a) `, `a. ` or the same with a small Roman number.
fn starts_part(line: &str) -> bool {
    let Some((label, _)) = line.trim_start().split_once(' ') else {
        return false;
    };
    let Some(label) = label.trim_start_matches('(').strip_suffix([')', '.']) else {
        return false;
    };
    let is_letter = matches!(label.as_bytes(), [b'a'..=b'z']);
    is_letter || matches!(label, "ii" | "iii" | "iv" | "vi" | "vii" | "viii" | "ix")
}
