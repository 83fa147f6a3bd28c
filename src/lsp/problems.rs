//! Diagnostics, and the quick fixes that come with them.

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, Diagnostic, DiagnosticSeverity, TextEdit,
    WorkspaceEdit,
};

use super::document::{Document, Stage};
use super::requests::{Asked, Refusal, Reply};
use crate::analysis::shortened;
use crate::diagnostic::Problem;

const LONGEST_TITLE: usize = 80;

pub(super) fn diagnostics(document: &Document) -> Vec<Diagnostic> {
    document
        .problems()
        .map(|problem| diagnostic(problem, document))
        .collect()
}

fn diagnostic(problem: &Problem, document: &Document) -> Diagnostic {
    Diagnostic {
        range: document.text.range(problem.span),
        severity: Some(if problem.is_warning {
            DiagnosticSeverity::Warning
        } else {
            DiagnosticSeverity::Error
        }),
        source: Some("ways".to_owned()),
        message: itertools::join([&problem.message].into_iter().chain(&problem.help), "\n").into(),
        ..Diagnostic::default()
    }
}

pub(super) fn quick_fixes(
    Asked { uri, document, .. }: Asked,
    params: CodeActionParams,
) -> Reply<Vec<CodeAction>> {
    if params
        .context
        .only
        .is_some_and(|kinds| !kinds.contains(&CodeActionKind::QuickFix))
    {
        return Ok(Vec::new());
    } else if document.stage < Stage::QuickRound {
        return Err(Refusal::NotYet);
    }
    // Some editors send the cursor's place alone, so the fixes of its whole line are offered.
    let lines = params.range.start.line..=params.range.end.line;
    let is_near = |problem: &&Problem| {
        let range = document.text.range(problem.span);
        range.start.line <= *lines.end() && *lines.start() <= range.end.line
    };
    let actions = document.problems().filter(is_near).flat_map(|problem| {
        problem.fixes.iter().map(|fix| {
            let edit = TextEdit {
                range: document.text.range(fix.span),
                new_text: fix.text.clone(),
            };
            let (old, new) = (
                document.script().quote(fix.span),
                shortened(&fix.text, LONGEST_TITLE),
            );
            CodeAction {
                title: match (old.is_empty(), new.is_empty()) {
                    (true, _) => {
                        format!("Insert `{}`", if new.is_empty() { &fix.text } else { &new })
                    }
                    (false, true) => format!("Remove `{}`", shortened(old, LONGEST_TITLE)),
                    (false, false) => format!("Change to `{new}`"),
                },
                kind: Some(CodeActionKind::QuickFix),
                diagnostics: Some(vec![diagnostic(problem, document)]),
                is_preferred: Some(problem.fixes.len() == 1),
                edit: Some(WorkspaceEdit {
                    changes: Some([(uri.clone(), vec![edit])].into()),
                    ..WorkspaceEdit::default()
                }),
                ..CodeAction::default()
            }
        })
    });
    Ok(actions.collect())
}
