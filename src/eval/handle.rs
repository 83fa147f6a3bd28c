//! What a program needs of the evaluator besides running statements: the query that an expression
//! stands for, and a name bound to a value of its own.

use std::sync::Arc;

use super::definitions::Names;
use super::scope::Scope;
use crate::counting::query::Query;
use crate::counting::value::Value;
use crate::diagnostic::Problem;
use crate::syntax::tree::Expr;

/// The query of the family that `expr` stands for, and the warnings that are due if it is counted.
pub(crate) fn query_of(
    expr: &Expr,
    source: &str,
    names: &Names,
) -> Result<(Query, Vec<Problem>), Problem> {
    let scope = Scope::of_statement(names, source, expr.span);
    let subject = scope.subject(expr);
    let subject = subject.map_err(|stop| stop.into_problem(expr.span))?;
    let query = scope.counted(&subject, expr.span);
    Ok((query, scope.context.take_warnings()))
}

impl Names {
    /// Binds a name, as `let` does.
    pub fn bind_value(&mut self, name: Arc<str>, value: Value) {
        self.define(&name, value.into());
    }
}
