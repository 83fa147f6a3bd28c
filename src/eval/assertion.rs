//! `assert CLAIM`, and the error that says where and why a claim is false.

use itertools::Itertools;

use super::scope::Scope;
use super::stop::{At, Result, refuse};
use super::written::{bare, operands};
use crate::counting::value::Value;
use crate::diagnostic::Problem;
use crate::syntax::tree::{Binding, Expr, ExprKind};

/// How the message of a false claim begins.
pub(crate) const FALSE_ASSERTION: &str = "this assertion is false";

impl Scope {
    /// Refuses a claim that is false on this pass of the statement's `for`, if it has one.
    pub fn assert(&self, claim: &Expr, table: &[Binding]) -> Result<()> {
        let truth = self.settle(self.test(claim)?, claim.span)?;
        if truth.as_bool().at(claim.span)? {
            return Ok(());
        }
        let mut message = FALSE_ASSERTION.to_owned();
        if !table.is_empty() {
            message += &format!(" for {}", self.describe_pass(table)?);
        }
        let culprit = self.false_part(claim);
        if let Some(sides) = self.describe_sides(culprit) {
            message += &format!(": {sides}");
        }
        refuse(Problem::error(culprit.span, message))
    }

    /// The first part of a false claim that is false, going down through each `and`.
    fn false_part<'a>(&self, claim: &'a Expr) -> &'a Expr {
        let is_false = |part: &&Expr| matches!(self.value(part), Ok(Value::Bool(false)));
        let mut claim = bare(claim);
        while let ExprKind::And(parts) = &claim.kind
            && let Some(part) = parts.iter().find(is_false)
        {
            claim = bare(part);
        }
        claim
    }

    /// The values of the sides in words, if the claim is a comparison.
    fn describe_sides(&self, claim: &Expr) -> Option<String> {
        let ExprKind::Compare(first, rest) = &claim.kind else {
            return None;
        };
        let describe = |side: &Expr| match self.value(side) {
            Ok(value) => value.brief(),
            Err(_) => "nothing".to_owned(),
        };
        let sides = operands(first, rest).map(describe).collect_vec();
        Some(match &sides[..] {
            [left, right] => format!("the left side is {left} and the right side is {right}"),
            _ => format!("the sides are {}", sides.join(", ")),
        })
    }
}
