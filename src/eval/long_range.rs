//! A filter on a range that is too long to go through, as in `{x in 1..10^12: x > 5}`. The bounds
//! that its test sets are applied to the ends, and what is left must be short enough to try.

use super::object::Object;
use super::scope::Scope;
use super::stop::{At, Result};
use crate::counting::fault::Fault;
use crate::counting::measure::{Sort, Term, Variable, bounds_on};
use crate::counting::number::Number;
use crate::counting::value::{Collection, Value};
use crate::syntax::tree::{Binding, Expr};

/// A range of no more items is simply gone through.
const SHORT: i64 = 100_000;
/// No filter tests more items than this.
const MOST_TESTED: i64 = 1_000_000_000;

/// The part of a filter's source that its test leaves open.
pub(super) struct Narrowed {
    pub source: Object,
    /// Every item of it passes.
    pub is_exact: bool,
}

impl Scope {
    /// Narrows the `source` of a binding to the bounds that `test` sets.
    pub fn narrowed(&self, source: Object, binding: &Binding, test: &Expr) -> Result<Narrowed> {
        let bounded = match source.constant() {
            Some(Value::Collection(items)) => self.within_bounds(items, binding, test),
            _ => None,
        };
        let narrowed = bounded.unwrap_or(Narrowed {
            source,
            is_exact: false,
        });
        if let Some(Value::Collection(items)) = narrowed.source.constant()
            && !narrowed.is_exact
            && items.size() > MOST_TESTED.into()
        {
            let fault = Fault::limit("a filter tests at most 10^9 items").with_help(
                "a family is not laid out, so write `tuples x in A..B where TEST` to count or list them",
            );
            return Err(fault).at(binding.source.span);
        }
        Ok(narrowed)
    }

    /// None unless the items are one long range, and the test compares the name with constants.
    fn within_bounds(
        &self,
        items: &Collection,
        binding: &Binding,
        test: &Expr,
    ) -> Option<Narrowed> {
        if items.runs().len() != 1 || items.has_copies() || items.size() <= SHORT.into() {
            return None;
        }
        let (least, most) = items.bounds()?;
        let item = Term::Var(Variable::fresh(Sort::Number));
        let mut scope = self.with_mood(|mood| mood.reads_braces = true);
        scope
            .bind_pattern(&binding.pattern, item.clone(), false)
            .ok()?;
        // An error in the test is met again when the items are tried.
        let test = scope.test(test).ok()?;
        let (allowed, rest) = bounds_on(&test, |measure| *measure == item)?;
        let least = match *allowed.start() {
            i128::MIN => least,
            bound => least.max(Number::from(bound)),
        };
        let most = match *allowed.end() {
            i128::MAX => most,
            bound => most.min(Number::from(bound)),
        };
        Some(Narrowed {
            source: Value::from(Collection::range(&least, &most)).into(),
            is_exact: rest == Term::TRUE,
        })
    }
}
