//! A handout: a Markdown file as one HTML page, with the answers to its `ways` blocks in place or left blank.

mod contain;

use std::path::Path;

use itertools::Itertools;
use pulldown_cmark::{Event, Tag, TagEnd};

use super::markdown::{self, Piece};
use super::passage::{Passage, is_tall, passages};
use crate::render::sheet::{Exhibit, html};
use crate::render::style::harmless;
use crate::session::{self, Failure, Session, Source};
use crate::syntax::tree::{Statement, StatementKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reader {
    Teacher,
    Student,
}

pub(crate) struct Handout {
    /// What the places in errors refer to.
    pub source: Source,
}

impl Handout {
    pub fn of(file: &Source) -> Handout {
        Handout {
            source: markdown::as_script(file),
        }
    }

    /// Runs the blocks with `gather`, whoever the page is for. Images are looked for from `folder`.
    pub fn page(
        &self,
        session: &mut Session,
        reader: Reader,
        folder: &Path,
        gather: impl FnOnce(&mut Session, &Source) -> (Result<(), Failure>, Vec<Exhibit>),
    ) -> Result<String, Failure> {
        let (statements, _) =
            session::parse(self.source.code(), session.names()).map_err(Failure::Errors)?;
        let (outcome, exhibits) = gather(session, &self.source);
        outcome?;
        let mut container = contain::Container::new(folder);
        let events = markdown::pieces(&self.source).map(|(piece, span)| match piece {
            Piece::Prose(event) => container
                .admit(event, span)
                .map_err(|problem| Failure::Errors(vec![problem])),
            Piece::Code(part) => {
                let passages = passages(self.source.code(), part, &statements);
                let block = match reader {
                    Reader::Teacher => answered(&passages, &exhibits),
                    Reader::Student => unanswered(&passages),
                };
                Ok(Event::Html(block.into()))
            }
        });
        let events: Vec<Event> = events.try_collect()?;
        let (title, mut body) = (title(&events), String::new());
        pulldown_cmark::html::push_html(&mut body, events.into_iter());
        Ok(html::page(&title, &harmless(&body)))
    }
}

fn answered(passages: &[Passage], exhibits: &[Exhibit]) -> String {
    let written = |passage: &Passage| {
        let line = std::iter::once(passage.query.as_str())
            .chain(passage.asides.iter().copied())
            .join("  ");
        passage
            .comments
            .iter()
            .copied()
            .chain([line.as_str()])
            .join("\n")
    };
    let answer = |passage: &Passage| {
        let span = passage
            .statement
            .filter(|statement| prints(statement))?
            .span;
        Some(html::answer(
            &exhibits.iter().find(|exhibit| exhibit.span == span)?.parts,
        ))
    };
    laid_out(
        passages
            .iter()
            .map(|passage| (written(passage), answer(passage))),
    )
}

/// Never sees a result. It also leaves out the places where a teacher might note one: an `assert`, and any comment
/// that follows a query instead of leading up to one.
fn unanswered(passages: &[Passage]) -> String {
    let is_kept = |passage: &&Passage| match passage.statement {
        Some(statement) => !matches!(statement.kind, StatementKind::Assert { .. }),
        None => passages.len() == 1,
    };
    let written = |passage: &Passage| {
        passage
            .comments
            .iter()
            .copied()
            .chain([passage.query.as_str()])
            .join("\n")
    };
    let blank = |passage: &Passage| {
        passage
            .statement
            .filter(|query| prints(query))
            .map(is_tall)
            .map(html::blank)
    };
    laid_out(
        passages
            .iter()
            .filter(is_kept)
            .map(|passage| (written(passage), blank(passage))),
    )
}

fn prints(statement: &Statement) -> bool {
    matches!(statement.kind, StatementKind::Query { .. })
}

/// Code with nothing under it shares a box with the code that follows.
fn laid_out(passages: impl Iterator<Item = (String, Option<String>)>) -> String {
    let boxes = passages.coalesce(|earlier, later| match earlier {
        (code, None) => Ok((format!("{code}\n{}", later.0), later.1)),
        earlier => Err((earlier, later)),
    });
    boxes
        .map(|(code, under)| html::query(code.trim_end()) + &under.unwrap_or_default())
        .collect()
}

/// The words of the first heading.
fn title(events: &[Event]) -> String {
    let heading = events
        .iter()
        .skip_while(|event| !matches!(event, Event::Start(Tag::Heading { .. })));
    let words = heading.take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
    let words = words.filter_map(|event| {
        if let Event::Text(text) | Event::Code(text) = event {
            Some(text)
        } else {
            None
        }
    });
    Some(words.format("").to_string())
        .filter(|title| !title.is_empty())
        .unwrap_or_else(|| "Handout".to_owned())
}
