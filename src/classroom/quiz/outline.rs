//! Finds the prose that belongs to each `ways answer` block.
//!
//! A rule or a heading starts a new section. A question is the prose from the start of its section,
//! or from the answer block before it. A solution belongs to the answer block before it in its
//! section, or else to the first.

use pulldown_cmark::{Event, Tag};

use crate::classroom::sheet::{Node, Sheet};
use crate::diagnostic::Span;

/// One question of the sheet.
pub(super) struct Outline<'a> {
    pub prose: Vec<&'a Node>,
    /// The last query of its block.
    pub query: Span,
    pub solution: Vec<&'a Node>,
}

pub(super) fn outlines(sheet: &Sheet) -> Vec<Outline<'_>> {
    let sections = sheet.prose.body.chunk_by(|_, next| !starts_section(next));
    sections
        .flat_map(|section| outlines_in(sheet, section))
        .collect()
}

fn starts_section(node: &Node) -> bool {
    !node.is_solution && matches!(node.event, Event::Rule | Event::Start(Tag::Heading { .. }))
}

fn outlines_in<'a>(sheet: &Sheet, section: &'a [Node]) -> Vec<Outline<'a>> {
    let mut outlines: Vec<Outline> = Vec::new();
    let mut prose = Vec::new();
    let mut early_solution = Vec::new();
    for node in section {
        let question = sheet
            .block_at(node)
            .and_then(|block| sheet.question_in(block));
        if node.is_solution {
            match outlines.last_mut() {
                Some(last) => last.solution.push(node),
                None => early_solution.push(node),
            }
        } else if let Some(query) = question {
            outlines.push(Outline {
                prose: std::mem::take(&mut prose),
                query,
                solution: std::mem::take(&mut early_solution),
            });
        } else if node.event != Event::Rule {
            prose.push(node);
        }
    }
    outlines
}
