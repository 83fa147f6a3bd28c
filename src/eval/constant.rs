//! Expressions that must not depend on a member: values, collections, whole numbers and sizes.

use std::sync::Arc;

use super::object::Want;
use super::scope::Scope;
use super::stop::{At, Result, Stop};
use crate::counting::fault::Fault;
use crate::counting::measure::Term;
use crate::counting::value::{Collection, Value};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::Expr;

/// Far beyond any size that could be worked through, and leaves room in an `i128` for sums.
const LARGEST_SMALL: u128 = 10_u128.pow(36);

impl Scope {
    /// The value of an expression. A family stands for its count.
    pub fn value(&self, expr: &Expr) -> Result<Value> {
        self.settle(self.term(expr)?, expr.span)
    }

    /// The value of a term, which must exist and must not depend on a member.
    pub fn settle(&self, term: Term, span: Span) -> Result<Value> {
        match term {
            Term::Const(Value::Missing) => Err(Stop::Missing(self.does_not_exist(span))),
            Term::Const(value) => Ok(value),
            Term::Fail(fault) => Err(fault).at(span),
            _ => Err(Stop::NeedsMember(self.level)),
        }
    }

    fn does_not_exist(&self, span: Span) -> Problem {
        let fault = Fault::undefined(format!("`{}` does not exist", self.text(span)));
        let help = "an entry was asked for that the list does not have; positions count from 1";
        Problem::at(span, &fault).with_help(help)
    }

    /// An expression as a collection. A family stands for its members.
    pub fn collection(&self, expr: &Expr) -> Result<Arc<Collection>> {
        let term = self.term_as(expr, Want::Members)?;
        self.settle(term, expr.span)?.to_collection().at(expr.span)
    }

    /// An expression as a whole number of machine size.
    pub fn integer(&self, expr: &Expr) -> Result<i128> {
        self.small(&self.value(expr)?, expr.span)
    }

    /// A value as a whole number of machine size.
    pub fn small(&self, value: &Value, span: Span) -> Result<i128> {
        match value.as_integer().at(span)?.to_i128() {
            Some(small) if small.unsigned_abs() <= LARGEST_SMALL => Ok(small),
            _ => {
                let message = "a size, total or coordinate is limited to 10^36";
                Err(Fault::limit(message)).at(span)
            }
        }
    }

    /// An expression as a whole number of machine size that is not negative.
    pub fn size(&self, expr: &Expr) -> Result<i128> {
        self.size_of(&self.value(expr)?, expr.span)
    }

    /// A value as a whole number of machine size that is not negative.
    pub fn size_of(&self, value: &Value, span: Span) -> Result<i128> {
        if value.as_integer().at(span)?.is_negative() {
            let size = value.brief();
            let message = format!("a size cannot be negative, but this one is {size}");
            return Err(Fault::undefined(message)).at(span);
        }
        self.small(value, span)
    }
}
