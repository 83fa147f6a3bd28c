//! The queries that a reader is likely to want next, each one click from a result.

use serde::Serialize;

use super::marks::Code;
use super::viewer::View;
use crate::eval::Names;
use crate::render::sheet::{Part, is_number};
use crate::syntax::tree::{Expr, ExprKind, OpenQuery, Statement, StatementKind, Verb, Wanted};

#[derive(Serialize)]
pub(super) struct FollowUp {
    verb: &'static str,
    query: Code,
}

/// `text` is the script that the statement is in.
pub(super) fn of(statement: &Statement, text: &str, view: &View, names: &Names) -> Vec<FollowUp> {
    let StatementKind::Query { query, .. } = &statement.kind else {
        return Vec::new();
    };
    let subject = if view.is_count {
        counted(query).span
    } else {
        statement.span
    };
    let follow_up = |verb: &&'static str| FollowUp {
        verb,
        query: Code::of(&format!("{verb} {}", subject.text_in(text)), names),
    };
    verbs_for(query, view).iter().map(follow_up).collect()
}

fn verbs_for(query: &Expr, view: &View) -> &'static [&'static str] {
    if view.is_count {
        return &["explain", "show", "list", "sample", "trace"];
    }
    match (view.parts.first(), verb_of(query)) {
        (_, Some(Verb::Open(open))) => verbs_for_open(open),
        (Some(Part::Value(_)), Some(Verb::Prob { .. } | Verb::Mean { .. })) => &["explain"],
        (Some(Part::Table(table)), None | Some(Verb::By { .. } | Verb::ProbBy { .. })) => {
            let ends_in_number = |row: &Vec<String>| row.last().is_some_and(|last| is_number(last));
            let is_chart = table.headings.len() <= 3 && table.rows.iter().all(ends_in_number);
            if is_chart { &["show"] } else { &[] }
        }
        _ => &[],
    }
}

/// `show` charts the terms in one name, and takes no `formula` or `series` after it.
fn verbs_for_open(open: &OpenQuery) -> &'static [&'static str] {
    match verb_of(&open.query) {
        Some(Verb::Explain(_) | Verb::Show(_)) => &[],
        _ if open.wanted == Wanted::Everything && open.names.len() == 1 => &["explain", "show"],
        _ => &["explain"],
    }
}

fn verb_of(query: &Expr) -> Option<&Verb> {
    match &query.kind {
        ExprKind::Verb(verb) => Some(&**verb),
        _ => None,
    }
}

/// The family of `count F` or `count(F)`. Any other count is written as its family.
fn counted(query: &Expr) -> &Expr {
    match &query.kind {
        ExprKind::Verb(verb) if let Verb::Count(family) = &**verb => family,
        ExprKind::Call(name, arguments)
            if name.text.eq_ignore_ascii_case("count")
                && let [family] = &arguments[..] =>
        {
            family
        }
        _ => query,
    }
}
