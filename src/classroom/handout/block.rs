//! A `ways` block as HTML, for the teacher or for a student.

use itertools::Itertools;

use crate::classroom::passage::{Passage, is_tall, passages};
use crate::classroom::sheet::{Block, Role, Sheet};
use crate::classroom::variants::Variant;
use crate::render::sheet::html;
use crate::syntax::tree::StatementKind;

/// Each query, with its result under it.
pub(super) fn answered(sheet: &Sheet, block: Block, variant: &Variant) -> String {
    if block.role == Role::Hidden {
        return String::new();
    }
    let mut boxes = Boxes::default();
    for passage in passages(sheet, block.code) {
        let query = with_draws(&passage, variant);
        let line = [&[query.as_str()], &passage.asides[..]].concat();
        boxes.add_code(&passage.comments, &line.join("  "));
        let exhibit = passage.query_span();
        if let Some(exhibit) = exhibit.and_then(|span| variant.exhibit_in(span)) {
            boxes.close(&html::answer(&exhibit.parts));
        }
    }
    boxes.finish()
}

/// Room to write in. Of the variant, only the draws that a block on show makes are used.
pub(super) fn unanswered(sheet: &Sheet, block: Block, variant: &Variant) -> String {
    match block.role {
        Role::Hidden => String::new(),
        Role::Answer => html::blank(sheet.queries_in(block.code).any(is_tall)),
        Role::Shown => queries_with_room(&passages(sheet, block.code), variant),
    }
}

/// Leaves out the places where a teacher might note a result: an `assert`, and any comment that
/// follows a query instead of leading up to one.
fn queries_with_room(passages: &[Passage], variant: &Variant) -> String {
    let is_kept = |passage: &&Passage| match passage.statement {
        Some(statement) => !matches!(statement.kind, StatementKind::Assert { .. }),
        None => passages.len() == 1,
    };
    let mut boxes = Boxes::default();
    for passage in passages.iter().filter(is_kept) {
        boxes.add_code(&passage.comments, &with_draws(passage, variant));
        if passage.query_span().is_some() {
            boxes.close(&html::blank(passage.statement.is_some_and(is_tall)));
        }
    }
    boxes.finish()
}

/// A statement with a note of what it drew, without which nobody could work it out.
fn with_draws(passage: &Passage, variant: &Variant) -> String {
    let statement = passage.statement.into_iter();
    let draws = statement.flat_map(|statement| variant.draws_in(statement.span));
    match draws.map(|draw| &draw.value).join(", ") {
        values if values.is_empty() => passage.query.clone(),
        values => format!("{}  # drawn: {values}", passage.query),
    }
}

/// Boxes of code. Code with nothing under it shares a box with the code that follows.
#[derive(Default)]
struct Boxes {
    html: String,
    /// The lines of the box that is still open.
    lines: Vec<String>,
}

impl Boxes {
    fn add_code(&mut self, comments: &[&str], code: &str) {
        self.lines
            .extend(comments.iter().map(|line| line.to_string()));
        self.lines.push(code.to_owned());
    }

    /// Ends the open box, and puts some HTML under it.
    fn close(&mut self, under: &str) {
        self.html += &html::query(self.lines.drain(..).join("\n").trim_end());
        self.html += under;
    }

    fn finish(mut self) -> String {
        if !self.lines.is_empty() {
            self.close("");
        }
        self.html
    }
}
