//! The chances that a list made by `[x in S: …]` takes over from its sources.

use itertools::Itertools;
use num_bigint::BigUint;

use super::object::{Object, Want};
use super::scope::Scope;
use super::stop::{At, Result};
use crate::counting::value::Value;
use crate::diagnostic::Span;
use crate::syntax::tree::Binding;

impl Object {
    /// Whether some items of this source may weigh more or less than their copies.
    pub fn has_weights(&self) -> bool {
        match self {
            Object::Family(subject) => subject.query.is_uneven(),
            Object::Term(term) => term.has(&|part| part.constant().is_some_and(Value::has_weights)),
        }
    }
}

impl Scope {
    /// A list with a value for each pass over `first` and the `later` bindings, in which each value
    /// weighs the product of what its items do. None if no source has weights.
    ///
    /// If a later source depends on an earlier name, no value has a chance, so that a draw from the
    /// list is refused.
    pub fn weighed_by_sources(
        &self,
        list: &Value,
        first: Object,
        later: &[Binding],
        span: Span,
    ) -> Result<Option<Value>> {
        let later = later
            .iter()
            .filter_map(|binding| self.source_of(binding).ok());
        let sources = std::iter::once(first).chain(later).collect_vec();
        if !sources.iter().any(Object::has_weights) {
            return Ok(None);
        }
        let values = list.to_entries().at(span)?.to_vec();
        let mut factors = Vec::new();
        let mut has_chances = false;
        for source in sources {
            let items = self.settle(self.coerce(source, Want::Members, span)?, span)?;
            has_chances |= items.has_chances();
            factors.push(items.weights_in_order().at(span)?);
        }
        let passes = factors.iter().map(Vec::len).fold(1, usize::saturating_mul);
        if passes != values.len() {
            let weights = vec![BigUint::ZERO; values.len()];
            return Ok(Some(Value::weighted_list(values, weights, true)));
        }
        let weights = factors.iter().multi_cartesian_product();
        let weights = weights
            .map(|factors| factors.into_iter().product())
            .collect();
        Ok(Some(Value::weighted_list(values, weights, has_chances)))
    }
}
