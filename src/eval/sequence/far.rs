//! One far term of a count or a recurrence, modulo a number, in about log n steps.
//!
//! The huge size is left open, so that the proofs of `formula` give the recurrence. That is checked
//! against the first real terms before it is used.

use std::sync::Arc;

use num_bigint::BigUint;

use super::calls::Recursion;
use super::solution::{Aim, Solution};
use super::terms::Terms;
use crate::counting::fault::unless_outgrown;
use crate::counting::number::Number;
use crate::eval::scope::Scope;
use crate::eval::stop::{At, Result};
use crate::syntax::tree::Expr;

/// The open name of a query that has no `for`. No user can write it.
pub(in crate::eval) const FAR_NAME: &str = "n'";

impl Scope {
    /// Whether the function of this name obeys a linear recurrence, or gives a family.
    pub fn is_linear_or_family(&self, name: &str) -> bool {
        self.defined_function(name).is_some_and(|function| {
            function.gives_family || Recursion::of(function, FAR_NAME, self).is_some()
        })
    }

    /// The value of a query in [`FAR_NAME`] where that is `index`, if a recurrence with constant
    /// coefficients is proved for it.
    pub fn far_term(
        &self,
        query: &Expr,
        index: &BigUint,
        modulus: &BigUint,
    ) -> Result<Option<Number>> {
        let earlier = self.context.take_warnings();
        let solution = self.recurrence_of(query);
        earlier.into_iter().for_each(|warning| self.warn(warning));
        let Some(sequence) = solution?.and_then(|solution| solution.sequence) else {
            return Ok(None);
        };
        if Number::from(index.clone()) < sequence.start().into() {
            return Ok(None);
        }
        let term = unless_outgrown(sequence.term_modulo(index, modulus)).at(query.span)?;
        Ok(term.flatten().map(Number::from))
    }

    fn recurrence_of(&self, query: &Expr) -> Result<Option<Solution>> {
        let name: Arc<str> = FAR_NAME.into();
        let source = |scope: &Scope| scope.term_of_sequence(query);
        // An error at a small size says nothing of the size that was asked for.
        let Ok(mut terms) = Terms::first(self, name, query.span, None, &source) else {
            return Ok(None);
        };
        terms.skip_gaps()?;
        let solution = Solution::prove(self, query, &mut terms, Aim::Recurrence)?;
        terms.restore_warnings();
        Ok(solution)
    }
}
