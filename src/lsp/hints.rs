//! Inlay hints, which show what statements come to, and so may have to wait for that.

use itertools::Itertools;
use lsp_types::{InlayHint, InlayHintParams};

use super::document::{Document, Stage};
use super::hover::GIVEN_UP;
use super::reply::{Asked, Refusal, Reply};
use crate::analysis::{Answer, Outcome, shortened, touches};

const LONGEST_HINT: usize = 70;

/// A hint at the end of each statement in the range that has something to show.
pub(super) fn inlay_hints(asked: Asked, params: InlayHintParams) -> Reply<Vec<InlayHint>> {
    let document = asked.document;
    // An editor that can be told to ask again gets the quick values first.
    let awaited = if asked.client.refreshes_hints {
        Stage::PatientRound
    } else {
        Stage::Settled
    };
    if document.stage < awaited {
        return Err(Refusal::NotYet);
    }
    let wanted = document.text.span(params.range);
    let hints = document
        .answers()
        .filter(|answer| touches(wanted, answer.statement.end))
        .filter_map(|answer| hint(answer, document));
    Ok(hints.collect())
}

fn hint(answer: &Answer, document: &Document) -> Option<InlayHint> {
    let label = label(&answer.outcome, document.script().quote(answer.statement))?;
    let tooltip = match &answer.outcome {
        Outcome::Value { reading, .. } => reading.clone(),
        Outcome::GivenUp => Some(GIVEN_UP.to_owned()),
        Outcome::Lines { .. } | Outcome::Nothing => None,
    };
    Some(InlayHint {
        position: document.text.position(answer.statement.end),
        label: label.into(),
        tooltip: tooltip.map(Into::into),
        padding_left: Some(true),
        padding_right: None,
        kind: None,
        text_edits: None,
        data: None,
    })
}

/// The text of a hint. A value that the statement spells out, as `let n = 5` does, needs none.
fn label(outcome: &Outcome, statement: &str) -> Option<String> {
    let written = match statement.split_once('=') {
        Some((_, value)) => value,
        None => statement,
    };
    match outcome {
        Outcome::Value { text, .. } if written.trim() == text => None,
        Outcome::Value { text, .. } => Some(format!("= {}", shortened(text, LONGEST_HINT))),
        Outcome::Lines { lines, is_cut } if !lines.is_empty() => {
            let mut all = lines.iter().join(" | ").replace('\t', ": ");
            if *is_cut {
                all += " …";
            }
            Some(shortened(&all, LONGEST_HINT))
        }
        Outcome::GivenUp => Some("= …".to_owned()),
        Outcome::Lines { .. } | Outcome::Nothing => None,
    }
}
