//! The queries that print as tables: `by`, `prob … by`, and `decimal` of either.

use super::scope::Scope;
use super::stop::{At, Result};
use super::written::{bare, verb_of};
use crate::counting::value::Value;
use crate::syntax::tree::{Expr, ExprKind, Verb};

impl Scope {
    /// The verb that makes the table, if the query is one.
    pub fn table_verb<'e>(&self, query: &'e Expr) -> Option<&'e Verb> {
        let table = self.rounded_by(query).unwrap_or(query);
        verb_of(table).filter(|verb| matches!(verb, Verb::By { .. } | Verb::ProbBy { .. }))
    }

    /// The X of `decimal(X, places)`.
    pub fn rounded_by<'e>(&self, query: &'e Expr) -> Option<&'e Expr> {
        let ExprKind::Call(name, arguments) = &bare(query).kind else {
            return None;
        };
        let is_built_in = self.defined_function(&name.text).is_none();
        match &arguments[..] {
            [rounded, _] if is_built_in && name.text.eq_ignore_ascii_case("decimal") => {
                Some(rounded)
            }
            _ => None,
        }
    }

    /// The rows of a query that has a [`table_verb`](Scope::table_verb).
    pub fn table_rows(&self, query: &Expr) -> Result<Vec<Vec<Value>>> {
        let table = self.value(query)?.to_entries().at(query.span)?;
        let cells = |row: &Value| Ok(row.to_entries().at(query.span)?.to_vec());
        table.iter().map(cells).collect()
    }
}
