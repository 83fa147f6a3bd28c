//! The headings of the table that a query prints.

use super::scope::Scope;
use super::written::pattern_span;
use crate::syntax::tree::{Binding, Expr, ExprKind, Verb};

/// The headings of `QUERY for BINDINGS`: the names that are bound, and then the query's own.
pub(super) fn table_headings(scope: &Scope, query: &Expr, bindings: &[Binding]) -> Vec<String> {
    let name = |binding: &Binding| scope.text(pattern_span(&binding.pattern)).to_owned();
    let names = bindings.iter().map(name);
    names.chain(headings_of(scope, query)).collect()
}

/// The headings of the columns that the query itself fills.
pub(super) fn headings_of(scope: &Scope, query: &Expr) -> Vec<String> {
    let verb = match &query.kind {
        ExprKind::Verb(verb) => Some(&**verb),
        _ => scope.rounded_by(query).and(scope.table_verb(query)),
    };
    let words = match verb {
        Some(Verb::By { key, .. }) => vec![scope.text(key.span), "count"],
        Some(Verb::ProbBy { key, .. }) => vec![scope.text(key.span), "probability"],
        Some(Verb::Check(_)) => vec!["fast", "listed", "check"],
        Some(Verb::Explain(_)) => vec!["working", "value"],
        _ => vec!["value"],
    };
    words.into_iter().map(str::to_owned).collect()
}
