//! The fallback for a part of a condition that builds a family or a collection out of the member.
//!
//! No operator of the core does that, so the part becomes a term that calls the evaluator back for
//! each member. The core cannot see into it, and so has to search.

use std::sync::Arc;

use super::object::Want;
use super::scope::{Frame, Local, Scope};
use super::stop::Result;
use crate::counting::measure::{Member, Sort, Term};
use crate::counting::value::Value;
use crate::syntax::tree::Expr;

/// An expression that waits for the values that it depends on.
struct Closure {
    expr: Expr,
    want: Want,
    /// The locals that depend on the member, in the order of the arguments.
    names: Vec<Arc<str>>,
}

impl Scope {
    /// A term that evaluates `expr` afresh for each member. Its arguments are the locals that
    /// depend on the member, and then, in a condition, the member's entries and contents.
    #[inline(never)]
    pub fn for_each_member(&self, expr: &Expr, want: Want) -> Term {
        let mut names = Vec::new();
        let mut arguments = Vec::new();
        for local in self.each_local() {
            if local.level == self.level
                && !self.is_hidden(local)
                && let Some(term) = local.object.open_term()
            {
                names.push(local.name.clone());
                arguments.push(term.clone());
            }
        }
        if let Some(frame) = &self.frame
            && frame.level == self.level
        {
            arguments.extend([Term::Entries(Sort::Unknown), Term::Contents]);
        }
        let closure = Closure {
            expr: expr.clone(),
            want,
            names,
        };
        let scope = self.with_mood(|mood| mood.is_mixed = true);
        let code = scope.callback(move |scope, values| closure.evaluate(scope, values));
        Term::Call(code, arguments)
    }

    /// Whether an inner local has the same name.
    fn is_hidden(&self, local: &Local) -> bool {
        let innermost = self.local(&local.name);
        !innermost.is_some_and(|innermost| std::ptr::eq(innermost, local))
    }
}

impl Closure {
    /// The expression's value, given the values of the term's arguments for one member.
    fn evaluate(&self, outer: &Scope, values: &[Value]) -> Result<Value> {
        let mut scope = outer.clone();
        let (of_names, of_member) = values.split_at(self.names.len());
        for (name, value) in self.names.iter().zip(of_names) {
            scope.bind(name.clone(), value.clone().into(), false);
        }
        if let (Some(frame), [entries, contents]) = (&outer.frame, of_member) {
            let member = Member {
                entries: entries.clone(),
                contents: contents.clone(),
            };
            scope.frame = Some(Arc::new(Frame {
                vocabulary: frame.vocabulary.clone(),
                level: frame.level,
                member: Some(member),
                outer: frame.outer.clone(),
            }));
        }
        let object = scope.object_as(&self.expr, self.want)?;
        let term = scope.coerce(object, self.want, self.expr.span)?;
        scope.settle(term, self.expr.span)
    }
}
