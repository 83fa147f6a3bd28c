//! The bases that split a number into parts: `compositions` and `partitions`.

use crate::builtins::FamilyWord;
use crate::counting::family::{Compositions, Partitions};
use crate::counting::value::Value;
use crate::diagnostic::Problem;
use crate::eval::scope::Scope;
use crate::eval::stop::{Result, refuse};
use crate::eval::subject::Subject;
use crate::syntax::tree::{Expr, ExprKind};

impl Scope {
    /// `compositions total [into parts]`
    pub(super) fn compositions(&self, total: &Expr, parts: Option<&Expr>) -> Result<Subject> {
        let family = Compositions {
            total: self.size(total)?,
            parts: self.number_of_parts(parts)?,
        };
        Ok(Subject::of(FamilyWord::Compositions, family))
    }

    /// `partitions total [into parts]`
    pub(super) fn partitions(&self, total: &Expr, parts: Option<&Expr>) -> Result<Subject> {
        let value = self.value(total)?;
        if matches!(value, Value::Collection(_) | Value::Text(_)) {
            let message = "`partitions` splits a number into parts, not a collection";
            let items = self.text(total.span);
            let help = format!("to split a collection, write `groups {items}`");
            return refuse(Problem::error(total.span, message).with_help(help));
        }
        let family = Partitions {
            total: self.size_of(&value, total.span)?,
            parts: self.number_of_parts(parts)?,
            are_boxes: false,
        };
        Ok(Subject::of(FamilyWord::Partitions, family))
    }

    /// What follows `into`, if there is one.
    fn number_of_parts(&self, parts: Option<&Expr>) -> Result<Option<i128>> {
        let Some(parts) = parts else {
            return Ok(None);
        };
        if let ExprKind::Range(..) = parts.kind {
            let range = self.text(parts.span);
            let help = format!("leave it out, and write `where size in {range}`");
            let problem = Problem::error(parts.span, "`into` takes one number of parts");
            return refuse(problem.with_help(help));
        }
        self.size(parts).map(Some)
    }
}
