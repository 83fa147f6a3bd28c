//! Hovers and inlay hints, which show what statements come to, and so may have to wait for that.

use itertools::Itertools;
use lsp_types::{
    Hover, InlayHint, InlayHintParams, MarkupContent, MarkupKind, TextDocumentPositionParams,
};

use super::document::Stage;
use super::requests::{Asked, Refusal, Reply};
use crate::analysis::{Answer, Outcome, Role, Subject, shortened, touches};

const LONGEST_HINT: usize = 70;
const LONGEST_DEFINITION: usize = 400;
const GIVEN_UP: &str = "This is too much work for the editor. Run the script to see the value.";

/// A paragraph of a hover. All that the user wrote goes in code or output, where Markdown has no meaning.
enum Block {
    Code(String),
    Output(String),
    Prose(String),
}

pub(super) fn hover(
    Asked {
        document, client, ..
    }: Asked,
    params: TextDocumentPositionParams,
) -> Reply<Option<Hover>> {
    let script = document.script();
    let Some(hover) = script.hover(document.text.offset(params.position)) else {
        return Ok(None);
    };
    // Help on a word is worth a moment's wait for the value, but no more.
    let may_go_without = !matches!(hover.subject, Subject::Query);
    let is_awaited = |statement| match may_go_without {
        true => document.stage <= Stage::QuickRound && document.answer(statement).is_none(),
        false => !document.is_settled(statement),
    };
    if hover.statement.is_some_and(is_awaited) {
        return Err(Refusal::NotYet);
    }
    let mut blocks = match hover.subject {
        Subject::Builtin(row) => vec![
            Block::Code(row.signature.replace(" | ", "\n")),
            Block::Prose(format!("{}\n\nExample: `{}`", row.help, row.example)),
        ],
        Subject::Defined(definition) if matches!(definition.role, Role::Value | Role::Function) => {
            vec![Block::Code(shortened(
                script.quote(definition.statement),
                LONGEST_DEFINITION,
            ))]
        }
        Subject::Defined(definition) => {
            vec![
                Block::Code(definition.name.text.to_string()),
                Block::Prose(format!("This is {}.", definition.role.describe())),
            ]
        }
        Subject::Query => Vec::new(),
    };
    let answer = hover
        .statement
        .filter(|statement| document.is_settled(*statement))
        .and_then(|statement| document.answer(statement));
    blocks.extend(answer.and_then(|answer| match &answer.outcome {
        Outcome::Value { text, reading } => Some(Block::Output(
            [&format!("= {text}")].into_iter().chain(reading).join("\n"),
        )),
        Outcome::Lines { lines, .. } if lines.is_empty() => {
            Some(Block::Prose("This prints nothing.".to_owned()))
        }
        Outcome::Lines { lines, is_cut } => Some(Block::Output(
            lines.join("\n") + if *is_cut { "\n…" } else { "" },
        )),
        Outcome::GivenUp => Some(Block::Prose(GIVEN_UP.to_owned())),
        Outcome::Nothing => None,
    }));
    let kind = if client.hovers_in_markdown {
        MarkupKind::Markdown
    } else {
        MarkupKind::PlainText
    };
    let value = blocks
        .iter()
        .map(|block| block.written(client.hovers_in_markdown))
        .join("\n\n");
    let range = Some(document.text.range(hover.span));
    Ok((!blocks.is_empty()).then(|| Hover {
        contents: MarkupContent { kind, value }.into(),
        range,
    }))
}

impl Block {
    fn written(&self, in_markdown: bool) -> String {
        let (language, text) = match self {
            Block::Code(text) if in_markdown => ("ways", text),
            Block::Output(text) if in_markdown => ("text", text),
            Block::Code(text) | Block::Output(text) | Block::Prose(text) => return text.clone(),
        };
        // A fence longer than any run of backticks inside cannot be closed early.
        let longest_run = text
            .split(|letter| letter != '`')
            .map(str::len)
            .max()
            .unwrap_or(0);
        let fence = "`".repeat(longest_run.max(2) + 1);
        format!("{fence}{language}\n{text}\n{fence}")
    }
}

pub(super) fn inlay_hints(
    Asked {
        document, client, ..
    }: Asked,
    params: InlayHintParams,
) -> Reply<Vec<InlayHint>> {
    // An editor that can be told to ask again gets the quick values first.
    if document.stage
        < if client.refreshes_hints {
            Stage::PatientRound
        } else {
            Stage::Settled
        }
    {
        return Err(Refusal::NotYet);
    }
    let wanted = document.text.span(params.range);
    let hints = document
        .answers()
        .filter(|answer| touches(wanted, answer.statement.end))
        .filter_map(|answer| {
            let (label, tooltip) = hint(answer, document.script().quote(answer.statement))?;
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
        });
    Ok(hints.collect())
}

/// The label and its tooltip. A value that the statement spells out, as `let n = 5` does, needs none.
fn hint(answer: &Answer, statement: &str) -> Option<(String, Option<String>)> {
    match &answer.outcome {
        Outcome::Value { text, .. }
            if statement
                .split_once('=')
                .map_or(statement, |(_, value)| value)
                .trim()
                == text =>
        {
            None
        }
        Outcome::Value { text, reading } => Some((
            format!("= {}", shortened(text, LONGEST_HINT)),
            reading.clone(),
        )),
        Outcome::Lines { lines, is_cut } if !lines.is_empty() => {
            let all = lines
                .iter()
                .map(|line| line.replace('\t', ": "))
                .join(" | ")
                + if *is_cut { " …" } else { "" };
            Some((shortened(&all, LONGEST_HINT), None))
        }
        Outcome::GivenUp => Some(("= …".to_owned(), Some(GIVEN_UP.to_owned()))),
        Outcome::Lines { .. } | Outcome::Nothing => None,
    }
}
