//! Hovers: help on a word, and what its statement comes to, which may have to be waited for.

use itertools::Itertools;
use lsp_types::{Hover, MarkupContent, MarkupKind, TextDocumentPositionParams};

use super::document::{Document, Stage};
use super::reply::{Asked, Refusal, Reply};
use crate::analysis::{Outcome, Role, Script, Subject, shortened};
use crate::diagnostic::Span;

const LONGEST_DEFINITION: usize = 400;
pub(super) const GIVEN_UP: &str =
    "This is too much work for the editor. Run the script to see the value.";

pub(super) fn hover(asked: Asked, params: TextDocumentPositionParams) -> Reply<Option<Hover>> {
    let document = asked.document;
    let Some(hover) = asked.script().hover(asked.offset(&params)) else {
        return Ok(None);
    };
    let mut blocks = describe(&hover.subject, asked.script());
    if let Some(statement) = hover.statement {
        if is_worth_waiting(document, statement, &hover.subject) {
            return Err(Refusal::NotYet);
        }
        if document.is_settled(statement)
            && let Some(answer) = document.answer(statement)
        {
            blocks.extend(result(&answer.outcome));
        }
    }
    if blocks.is_empty() {
        return Ok(None);
    }
    let in_markdown = asked.client.hovers_in_markdown;
    let kind = if in_markdown {
        MarkupKind::Markdown
    } else {
        MarkupKind::PlainText
    };
    let mut paragraphs = blocks.iter().map(|block| block.written(in_markdown));
    let value = paragraphs.join("\n\n");
    Ok(Some(Hover {
        contents: MarkupContent { kind, value }.into(),
        range: Some(document.text.range(hover.span)),
    }))
}

/// A query waits for its value. Help on a word is worth a moment's wait for that, but no more.
fn is_worth_waiting(document: &Document, statement: Span, subject: &Subject) -> bool {
    match subject {
        Subject::Query => !document.is_settled(statement),
        _ => document.stage <= Stage::QuickRound && document.answer(statement).is_none(),
    }
}

/// The help on a built-in word, or the definition of one of the user's names.
fn describe(subject: &Subject, script: &Script) -> Vec<Block> {
    match subject {
        Subject::Builtin(row) => vec![
            Block::Code(row.signature.replace(" | ", "\n")),
            Block::Prose(format!("{}\n\nExample: `{}`", row.help, row.example)),
        ],
        Subject::Defined(definition) if matches!(definition.role, Role::Value | Role::Function) => {
            let statement = script.quote(definition.statement);
            vec![Block::Code(shortened(statement, LONGEST_DEFINITION))]
        }
        Subject::Defined(definition) => vec![
            Block::Code(definition.name.text.to_string()),
            Block::Prose(format!("This is {}.", definition.role.describe())),
        ],
        Subject::Query => Vec::new(),
    }
}

/// What a statement came to, if there is anything to say.
fn result(outcome: &Outcome) -> Option<Block> {
    Some(match outcome {
        Outcome::Value { text, reading } => Block::Output(match reading {
            Some(reading) => format!("= {text}\n{reading}"),
            None => format!("= {text}"),
        }),
        Outcome::Lines { lines, .. } if lines.is_empty() => {
            Block::Prose("This prints nothing.".to_owned())
        }
        Outcome::Lines { lines, is_cut } => {
            let ending = if *is_cut { "\n…" } else { "" };
            Block::Output(lines.join("\n") + ending)
        }
        Outcome::GivenUp => Block::Prose(GIVEN_UP.to_owned()),
        Outcome::Nothing => return None,
    })
}

/// A paragraph of a hover. All that the user wrote goes in code or output, where Markdown has no
/// meaning.
enum Block {
    Code(String),
    Output(String),
    Prose(String),
}

impl Block {
    fn written(&self, in_markdown: bool) -> String {
        let (language, text) = match self {
            Block::Code(text) if in_markdown => ("ways", text),
            Block::Output(text) if in_markdown => ("text", text),
            Block::Code(text) | Block::Output(text) | Block::Prose(text) => return text.clone(),
        };
        // A fence longer than any run of backticks inside cannot be closed early.
        let runs = text.split(|letter| letter != '`').map(str::len);
        let fence = "`".repeat(runs.fold(2, usize::max) + 1);
        format!("{fence}{language}\n{text}\n{fence}")
    }
}
