//! The families that draw items from collections, and how often a real draw gives each member.

use std::rc::Rc;

use itertools::Itertools;

use super::arithmetic::{self, ONE, Rational, multiply, whole};
use super::collections::{note_names, pool_of, with_roster};
use super::order::equal;
use super::scope::Scope;
use super::sequences::{check_size, sequences, times};
use super::stop::{Result, Stop, mistake, unsettled, unsettled_if_missing};
use super::value::{Collection, Family, Item, Member, Traits, Value};
use crate::syntax::tree::{Binding, Pattern};

#[derive(Clone, Copy, PartialEq)]
pub enum Draw {
    Orders,
    Selections,
    SelectionsWithRepeats,
    Words,
}

pub fn draw(manner: Draw, sizes: &[usize], mut pool: Collection) -> Result<Family> {
    // Items that are equally likely are as plain ones, which matters where the size varies.
    if !pool.has_chances && pool.items.iter().map(|item| item.weight).all_equal() {
        pool.items.iter_mut().for_each(|item| item.weight = ONE);
    }
    let may_follow = |drawn: &[usize], next: usize| {
        let is_left = times(next, drawn) < pool.items[next].copies;
        let is_in_order = drawn.last().is_none_or(|last| *last <= next);
        match manner {
            Draw::Orders => is_left,
            Draw::Selections => is_left && is_in_order,
            Draw::SelectionsWithRepeats => is_in_order,
            Draw::Words => true,
        }
    };
    let mut members = Vec::new();
    for size in sizes {
        for drawn in sequences(pool.items.len(), *size, may_follow)? {
            let entries = drawn.iter().map(|item| pool.items[*item].value.clone());
            members.push(Member::new(
                entries.collect(),
                weight(manner, &drawn, &pool),
            ));
        }
    }
    let traits = Traits {
        has_chances: pool.has_chances,
        pool,
        ..Traits::default()
    };
    Ok(Family::new(traits, members))
}

/// The ways to draw these items if every copy could be told apart, each with its own weight.
fn weight(manner: Draw, drawn: &[usize], pool: &Collection) -> Result<Rational> {
    if manner == Draw::SelectionsWithRepeats {
        if pool.items.iter().any(|item| item.weight != ONE) {
            return unsettled("a selection with repeats of items that have weights");
        }
        return Ok(ONE);
    }
    if pool.has_chances && manner != Draw::Words && drawn.len() > 1 {
        return mistake("chances in a draw of several without replacement");
    }
    let are_alike = pool
        .items
        .iter()
        .all(|item| item.weight == pool.items[0].weight);
    if !are_alike && manner != Draw::Words && drawn.len() > 1 {
        return unsettled("weights in a draw of several without replacement");
    }
    let mut weight = ONE;
    for (place, choice) in drawn.iter().enumerate() {
        let item = &pool.items[*choice];
        let taken = times(*choice, &drawn[..place]);
        let ways = match manner {
            Draw::Orders => whole(item.copies - taken),
            Draw::Selections => whole(item.copies - taken) / whole(taken + 1),
            _ => whole(item.copies),
        };
        weight = multiply(weight, multiply(ways, item.weight)?)?;
    }
    Ok(weight)
}

/// The first entries of a tuple.
#[derive(Clone)]
struct Prefix {
    scope: Scope,
    entries: Vec<Value>,
    /// The named items of the sources so far, in the order first written.
    names: Vec<Rc<str>>,
    /// The product of what the entries weigh.
    weight: Rational,
    /// The product of what their sources weigh in all.
    whole_weight: Rational,
}

impl Scope {
    pub fn tuples(&self, bindings: &[Binding]) -> Result<Family> {
        let mut traits = Traits::default();
        let mut prefixes = vec![Prefix {
            scope: self.clone(),
            entries: Vec::new(),
            names: Vec::new(),
            weight: ONE,
            whole_weight: ONE,
        }];
        for binding in bindings {
            let Pattern::Name(name) = &binding.pattern else {
                return unsettled("a pattern in `tuples`");
            };
            traits.entry_names.push(Rc::from(&*name.text));
            if prefixes.is_empty() && matches!(self.evaluate(&binding.source), Err(Stop::Missing)) {
                return unsettled("a missing source after an empty one");
            }
            for mut prefix in std::mem::take(&mut prefixes) {
                let source = unsettled_if_missing(prefix.scope.evaluate(&binding.source))?;
                let source = prefix.joined(pool_of(&source)?);
                note_source(&source, &mut traits);
                prefixes.extend(prefix.extended(&name.text, &source)?);
                check_size(prefixes.len())?;
            }
        }
        let has_chances = traits.has_chances;
        let members = prefixes
            .into_iter()
            .map(|prefix| prefix.into_member(has_chances));
        Ok(Family::new(traits, members))
    }
}

impl Prefix {
    /// The source, with its new names put after those of the earlier sources.
    fn joined(&mut self, source: Collection) -> Collection {
        for item in &source.items {
            note_names(&item.value, &mut self.names);
        }
        with_roster(source, &self.names.clone().into())
    }

    /// This prefix followed by each item of a source.
    fn extended(&self, name: &str, source: &Collection) -> Result<Vec<Prefix>> {
        let weight_of = |item: &Item| item.weight * whole(item.copies);
        let whole_weight = arithmetic::total(source.items.iter().map(weight_of))?;
        let mut longer = Vec::new();
        for item in &source.items {
            let mut prefix = self.clone();
            prefix.scope = self.scope.with_variable(name, item.value.clone());
            prefix.entries.push(item.value.clone());
            prefix.weight = multiply(self.weight, weight_of(item))?;
            prefix.whole_weight = multiply(self.whole_weight, whole_weight)?;
            longer.push(prefix);
        }
        Ok(longer)
    }

    /// With written chances, each name is drawn in turn from its own source.
    fn into_member(self, has_chances: bool) -> Member {
        let divisor = if has_chances { self.whole_weight } else { ONE };
        Member::new(self.entries, arithmetic::divide(self.weight, divisor))
    }
}

/// Lets the conditions of the family name the items and kinds of one of its sources.
fn note_source(source: &Collection, traits: &mut Traits) {
    traits.has_chances |= source.has_chances;
    traits.pool.kinds.extend(source.kinds.iter().cloned());
    for item in &source.items {
        let is_nameable = !matches!(item.value, Value::Number(_));
        if is_nameable
            && !traits
                .pool
                .items
                .iter()
                .any(|known| equal(&known.value, &item.value))
        {
            traits.pool.items.push(item.clone());
        }
    }
}
