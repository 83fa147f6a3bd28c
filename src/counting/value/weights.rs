//! How likely each item of a collection is in a real draw.
//!
//! An item weighs as much as it has copies, unless it was written with a chance, or is a member of a
//! family that gives some members more often than others.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;
use rustc_hash::FxHashSet;

use super::builder::Builder;
use super::types::{Collection, Letter, List, Origin, Run, Value};
use crate::counting::fault::{OrInternal, Result};
use crate::counting::number::Number;

impl Collection {
    /// Each of these items once, with its weight.
    pub fn weighted(items: impl IntoIterator<Item = (Value, BigUint)>) -> Collection {
        let mut builder = Builder::default();
        for (item, weight) in items {
            builder.add_weighted(item, weight.into());
        }
        builder.finish()
    }

    /// Items with chances that are not negative. The weights are their numerators over one denominator.
    pub fn with_chances(items: Vec<(Value, Number)>) -> Result<Collection> {
        let denominators = items
            .iter()
            .map(|(_, chance)| chance.to_ratio().into_raw().1);
        let denominator = denominators
            .reduce(|all, next| all.lcm(&next))
            .map_or(Number::ONE, Number::from);
        let mut builder = Builder::default();
        for (item, chance) in items {
            builder.add_weighted(item, chance.times(&denominator)?);
        }
        builder.notes.has_chances = true;
        Ok(builder.finish())
    }

    /// Whether some items weigh more or less than their copies.
    pub fn has_weights(&self) -> bool {
        !self.surplus.is_empty()
    }

    /// Whether each item is there once, and all weigh the same.
    pub fn has_equal_weights(&self) -> bool {
        let are_all_weighed = self.surplus.len() as Letter == self.letters();
        !self.has_copies && are_all_weighed && self.surplus.values().all_equal()
    }

    /// Whether a real draw may give some items more often than others.
    pub fn is_uneven(&self) -> bool {
        self.has_copies || self.has_weights()
    }

    /// The weight of the item with this letter, all its copies together.
    pub fn weight(&self, letter: Letter) -> Result<BigUint> {
        let mut weight = Number::from(self.copies(letter));
        if let Some(surplus) = self.surplus.get(&self.item(letter)) {
            weight = &weight + surplus;
        }
        weight
            .to_natural()
            .or_internal("a weight is a natural number")
    }

    /// The weight of each of these entries. The first copy of an item stands for all.
    fn weights_of(&self, entries: &[Value]) -> Result<Vec<BigUint>> {
        let mut seen = FxHashSet::default();
        let weight = |entry: &Value| match self.letter_of(&entry.clone().into_item()) {
            Some(letter) if seen.insert(letter) => self.weight(letter),
            _ => Ok(BigUint::ZERO),
        };
        entries.iter().map(weight).collect()
    }

    pub fn total_weight(&self) -> Result<BigUint> {
        let total = self
            .surplus
            .values()
            .fold(self.size(), |total, surplus| &total + surplus);
        total
            .to_natural()
            .or_internal("a weight is a natural number")
    }

    /// The letters that weigh more or less than their copies, each with the difference.
    pub fn surpluses(&self) -> impl Iterator<Item = (Letter, &Number)> {
        let lettered = |(item, surplus)| Some((self.letter_of(item)?, surplus));
        self.surplus.iter().filter_map(lettered)
    }

    /// Each item with as many copies as it weighs, which is the same draw if items are put back. `None` if
    /// a weight is too large for that.
    pub fn with_weights_as_copies(&self) -> Option<Collection> {
        let mut builder = Builder::default();
        for run in &self.runs {
            for item in run.items() {
                let weight = self.weight(self.letter_of(&item)?).ok()?;
                builder.add_run(Run::single(item, i64::try_from(weight).ok()?.into()));
            }
        }
        builder.written = self.written.clone();
        Some(builder.finish())
    }

    /// These items, with the weights that they have in `whole`, from which they were picked.
    pub fn weighed_as_in(&self, whole: &Collection) -> Collection {
        let mut builder = Builder::default();
        builder.splice(self);
        builder.surplus = whole.surplus.clone();
        builder.notes.has_chances = whole.notes.has_chances;
        builder.finish()
    }
}

impl Value {
    /// The list of a family's members, which become items of these weights.
    pub fn weighted_list(members: Vec<Value>, weights: Vec<BigUint>, has_chances: bool) -> Value {
        let origin = Origin::Family {
            weights,
            has_chances,
        };
        let list = List::of(members);
        Value::List(List {
            origin: Some(Arc::new(origin)),
            ..list
        })
    }

    /// What `pick` makes of a list that it reorders or cuts, with the weight that each entry had.
    pub fn picked_by(&self, pick: impl Fn(&Value) -> Result<Value>) -> Result<Value> {
        let picked = pick(self)?;
        if !self.has_weights() {
            return Ok(picked);
        }
        let weights = Value::list(self.weights_in_order()?.into_iter().map(Value::number));
        let weights = pick(&weights)?.to_entries()?;
        let weights = weights
            .iter()
            .map(|weight| weight.as_number().ok()?.to_natural());
        let weights = weights
            .collect::<Option<_>>()
            .or_internal("a weight is a natural number")?;
        let entries = picked.to_entries()?.to_vec();
        Ok(Value::weighted_list(entries, weights, self.has_chances()))
    }

    /// The same for an order that depends on the entries themselves.
    pub fn sorted_by(&self, sort: impl Fn(&Value) -> Result<Value>) -> Result<Value> {
        let sorted = sort(self)?;
        if !self.has_weights() {
            return Ok(sorted);
        }
        let entries = sorted.to_entries()?.to_vec();
        let weights = self.to_collection()?.weights_of(&entries)?;
        Ok(Value::weighted_list(entries, weights, self.has_chances()))
    }

    /// What each entry of a list, or each copy in a collection, weighs. The first copy of an item
    /// stands for all.
    pub fn weights_in_order(&self) -> Result<Vec<BigUint>> {
        if let Value::List(list) = self
            && let Some(Origin::Family { weights, .. }) = list.origin.as_deref()
        {
            return Ok(weights.clone());
        }
        let items = self.to_collection()?;
        let entries = match self {
            Value::Number(_) => items.to_vec()?.into(),
            _ => self.to_entries()?,
        };
        items.weights_of(&entries)
    }

    /// Whether this is a collection or a list whose weights come from written chances.
    pub fn has_chances(&self) -> bool {
        match self {
            Value::Collection(items) => items.notes.has_chances,
            Value::List(list) => matches!(
                list.origin.as_deref(),
                Some(Origin::Family {
                    has_chances: true,
                    ..
                })
            ),
            _ => false,
        }
    }

    /// Whether this is a collection or a list whose items weigh more or less than their copies.
    pub fn has_weights(&self) -> bool {
        match self {
            Value::Collection(items) => items.has_weights() || items.notes.has_chances,
            Value::List(list) => matches!(list.origin.as_deref(), Some(Origin::Family { .. })),
            _ => false,
        }
    }
}

impl List {
    /// The entries as items, with their weights if they are a family's members.
    pub(super) fn to_collection(&self) -> Collection {
        let entries = self.entries.iter().cloned();
        let Some(Origin::Family {
            weights,
            has_chances,
        }) = self.origin.as_deref()
        else {
            return entries.collect();
        };
        let mut items = Collection::weighted(entries.zip(weights.iter().cloned()));
        items.notes.has_chances = *has_chances;
        items
    }
}
