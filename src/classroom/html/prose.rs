//! Turns a part of a sheet's prose into sanitised HTML, with its footnotes at the end. The slots
//! are still markers.

use indexmap::IndexSet;
use pulldown_cmark::Event;

use super::sanitise::{is_allowed, sanitised};
use super::solutions::without_solutions;
use super::tokens::Tag;
use crate::classroom::sheet::{Node, Sheet};
use crate::render::style::harmless;

/// Whom a page is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reader {
    Teacher,
    Student,
}

/// A student's HTML has no solution, nor any footnote that only a solution refers to.
pub(in crate::classroom) fn prose_as_html<'a>(
    sheet: &Sheet,
    nodes: impl IntoIterator<Item = &'a Node>,
    reader: Reader,
) -> String {
    let mut writer = Writer {
        reader,
        footnotes: IndexSet::new(),
    };
    let mut html = writer.html(nodes);
    let mut notes = String::new();
    // A footnote may refer to others, which makes the list longer.
    let mut done = 0;
    while let Some(label) = writer.footnotes.get_index(done) {
        done += 1;
        let link = format!("href=\"#note-{done}\"");
        if html.contains(&link) || notes.contains(&link) {
            let note = writer.html(sheet.prose.footnotes.get(label).into_iter().flatten());
            notes += &format!("<li id=\"note-{done}\" value=\"{done}\">{note}</li>\n");
        }
    }
    if !notes.is_empty() {
        html += &format!("<ol class=\"footnotes\">\n{notes}</ol>\n");
    }
    html
}

struct Writer {
    reader: Reader,
    /// The labels that have been referred to, in order.
    footnotes: IndexSet<String>,
}

impl Writer {
    fn html<'a>(&mut self, nodes: impl IntoIterator<Item = &'a Node>) -> String {
        let mut events = Vec::new();
        for node in nodes {
            if self.reader == Reader::Teacher || !node.is_solution {
                events.push(self.event_for(node));
            }
        }
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, events.into_iter());
        let html = sanitised(&harmless(&html));
        match self.reader {
            Reader::Teacher => html,
            Reader::Student => without_solutions(&html),
        }
    }

    fn event_for(&mut self, node: &Node) -> Event<'static> {
        match &node.event {
            Event::FootnoteReference(label) => {
                let (place, _) = self.footnotes.insert_full(label.to_lowercase());
                let number = place + 1;
                let link = format!("<a href=\"#note-{number}\">{number}</a>");
                Event::InlineHtml(format!("<sup class=\"footnote\">{link}</sup>").into())
            }
            Event::InlineHtml(tag) if is_meant_as_text(tag) => Event::Text(tag.clone()),
            event => event.clone(),
        }
    }
}

/// Whether something that looks like a tag is none that we know, as in `perm <n>`. The sanitiser
/// would drop it without a word.
fn is_meant_as_text(tag: &str) -> bool {
    !tag.starts_with("<!--") && !is_allowed(&Tag(tag).name().to_lowercase())
}
