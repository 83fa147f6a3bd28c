//! Lays a sheet out as the things to show and to run, in order.

use std::collections::VecDeque;
use std::iter::{once, repeat};

use crate::classroom::html::{Reader, Token, decoded, prose_as_html, tokens};
use crate::classroom::passage::{Passage, is_tall, passages};
use crate::classroom::sheet::{Block, Marked, Role, Sheet, Slot, split_at_markers};
use crate::diagnostic::Span;
use crate::render::style::Style;
use crate::render::text::Line;

pub(super) enum Item {
    /// A tag of the prose, as the sanitiser writes it. It may hold markers.
    Tag(String),
    Text(String),
    /// The index of a formula's or a value's slot.
    Inline(usize),
    /// Comments and code.
    Lines(Vec<Line>),
    /// A statement that runs when Enter is pressed.
    Query(Span),
    /// The last query of an answer block, and the lines that show it.
    Question(Span, Vec<Line>),
    /// A wait for Enter, since the next words would push a tall answer off the screen.
    Pause,
}

pub(super) fn items(sheet: &Sheet) -> VecDeque<Item> {
    let html = prose_as_html(sheet, sheet.prose.whole(), Reader::Teacher);
    let mut items = VecDeque::new();
    for token in tokens(&html) {
        match token {
            Token::Tag(tag) => items.push_back(Item::Tag(tag.0.to_owned())),
            Token::Text(text) => {
                for stretch in split_at_markers(text) {
                    items.extend(items_of_stretch(sheet, stretch));
                }
            }
        }
    }
    items
}

/// The statements that run without being shown, in order: values, hidden blocks, and all of an
/// answer block but its last query.
pub(super) fn quiet_statements(sheet: &Sheet) -> VecDeque<Span> {
    let mut quiet: Vec<Span> = sheet.values().collect();
    quiet.extend(sheet.blocks(Role::Hidden).map(|block| block.code));
    for block in sheet.blocks(Role::Answer) {
        if let Some(query) = sheet.question_in(block) {
            quiet.extend([block.code.before(query), block.code.after(query)]);
        }
    }
    quiet.retain(|span| !sheet.statements_in(*span).is_empty());
    quiet.sort_by_key(|span| span.start);
    quiet.into()
}

fn items_of_stretch(sheet: &Sheet, stretch: Marked) -> Vec<Item> {
    match stretch {
        Marked::Text(text) => vec![Item::Text(decoded(text))],
        Marked::Slot(index) => match sheet.slots.get(index) {
            Some(Slot::Block(block)) => items_of_block(sheet, *block),
            _ => vec![Item::Inline(index)],
        },
    }
}

fn items_of_block(sheet: &Sheet, block: Block) -> Vec<Item> {
    let passages = passages(sheet, block.code);
    match block.role {
        Role::Hidden => Vec::new(),
        Role::Shown => passages.iter().flat_map(items_of_passage).collect(),
        Role::Answer => {
            let question = |passage: &Passage| {
                Some(Item::Question(passage.query_span()?, query_lines(passage)))
            };
            passages
                .iter()
                .rev()
                .find_map(question)
                .into_iter()
                .collect()
        }
    }
}

fn items_of_passage(passage: &Passage) -> Vec<Item> {
    let comments = passage.comments.iter().chain(&passage.asides);
    let words = comments.map(|comment| comment.trim_start_matches('#').trim_start());
    let mut lines: Vec<Line> = words.map(|words| Line::of(Style::Plain, words)).collect();
    lines.extend(query_lines(passage));
    let mut items = vec![Item::Lines(lines)];
    if let Some(statement) = passage.statement {
        items.push(Item::Query(statement.span));
        if is_tall(statement) {
            items.push(Item::Pause);
        }
    }
    items
}

fn query_lines(passage: &Passage) -> Vec<Line> {
    let leads = once("» ").chain(repeat("  "));
    let lines = passage.query.lines().zip(leads);
    lines
        .map(|(line, lead)| Line::of(Style::Aside, lead).with(Style::Builtin, line))
        .collect()
}
