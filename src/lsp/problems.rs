//! Diagnostics, and the quick fixes that come with them.

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, Diagnostic, DiagnosticSeverity, TextEdit,
    WorkspaceEdit,
};

use super::document::{Document, Stage};
use super::reply::{Asked, Refusal, Reply};
use crate::analysis::fix_title;
use crate::diagnostic::{Fix, Problem};

pub(super) fn diagnostics(document: &Document) -> Vec<Diagnostic> {
    document
        .problems()
        .map(|problem| diagnostic(problem, document))
        .collect()
}

fn diagnostic(problem: &Problem, document: &Document) -> Diagnostic {
    let severity = if problem.is_warning {
        DiagnosticSeverity::Warning
    } else {
        DiagnosticSeverity::Error
    };
    let message = match &problem.help {
        Some(help) => format!("{}\n{help}", problem.message),
        None => problem.message.clone(),
    };
    Diagnostic {
        range: document.text.range(problem.span),
        severity: Some(severity),
        source: Some("ways".to_owned()),
        message: message.into(),
        ..Diagnostic::default()
    }
}

/// The fixes of the problems on the lines of a range. Some editors send the cursor's place alone.
pub(super) fn quick_fixes(asked: Asked, params: CodeActionParams) -> Reply<Vec<CodeAction>> {
    let mut actions = Vec::new();
    if !asked.client.takes_quick_fixes {
        return Ok(actions);
    }
    if let Some(kinds) = params.context.only
        && !kinds.contains(&CodeActionKind::QuickFix)
    {
        return Ok(actions);
    }
    if asked.document.stage < Stage::QuickRound {
        return Err(Refusal::NotYet);
    }
    for problem in asked.document.problems() {
        let range = asked.document.text.range(problem.span);
        if range.start.line <= params.range.end.line && params.range.start.line <= range.end.line {
            actions.extend(problem.fixes.iter().map(|fix| action(fix, problem, asked)));
        }
    }
    Ok(actions)
}

/// One fix of a problem, as the editor offers it.
fn action(fix: &Fix, problem: &Problem, asked: Asked) -> CodeAction {
    let edit = TextEdit {
        range: asked.document.text.range(fix.span),
        new_text: fix.text.clone(),
    };
    CodeAction {
        title: fix_title(asked.script().quote(fix.span), &fix.text),
        kind: Some(CodeActionKind::QuickFix),
        diagnostics: Some(vec![diagnostic(problem, asked.document)]),
        is_preferred: Some(problem.fixes.len() == 1).filter(|_| asked.client.prefers_fixes),
        edit: Some(WorkspaceEdit {
            changes: Some([(asked.uri.clone(), vec![edit])].into()),
            ..WorkspaceEdit::default()
        }),
        ..CodeAction::default()
    }
}
