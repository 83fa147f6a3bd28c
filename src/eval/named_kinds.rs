//! Names of kinds that were put in braces away from the items that they are tested on.
//!
//! In `let red = {hearts, diamonds}` the two words are new items, since nothing says otherwise. Where
//! `red` is used as a kind, and there are no such items, they mean what they would if written there.

use std::sync::Arc;

use itertools::Itertools;

use super::lookup::item_or_kind;
use super::scope::Scope;
use super::stop::{At, Result};
use crate::counting::fault;
use crate::counting::measure::{Callable, Op, Sort, Term};
use crate::counting::value::{Collection, Kind, Text, Value};
use crate::diagnostic::Span;

impl Scope {
    /// Reads the names of kinds in a kind. `tested` is what it is tested on, if that is known, and
    /// `is_for_entries` says that it is the member.
    pub fn with_named_kinds(
        &self,
        kind: Term,
        tested: &Option<Arc<Collection>>,
        is_for_entries: bool,
        span: Span,
    ) -> Result<Term> {
        let Term::Const(value) = &kind else {
            return Ok(self.with_kind_of_entry(kind));
        };
        let names = match value {
            Value::Text(name) => vec![name],
            Value::Collection(items) => items.texts().collect(),
            _ => return Ok(kind),
        };
        let of_setting = self.setting.iter().map(|setting| &setting.items);
        let of_frames = self.each_frame().map(|frame| &frame.vocabulary.items);
        let known = of_frames
            .chain(of_setting)
            .chain([tested])
            .flatten()
            .collect_vec();
        let mut parts = Vec::new();
        let mut read = Vec::new();
        for name in names {
            if let Some(kind) = self.kind_named(name, &known).at(span)? {
                parts.push(kind);
                read.push(Value::Text(name.clone()));
            }
        }
        if parts.is_empty() {
            return Ok(kind);
        }
        let mut others = Op::Braces.apply(std::slice::from_ref(value)).at(span)?;
        // Otherwise the names stay, since what is tested may be one of them.
        if is_for_entries || tested.is_some() {
            others = Op::Without.apply(&[others, Value::list(read)]).at(span)?;
        }
        parts.push(others);
        parts.retain(|part| !matches!(part, Value::Collection(items) if items.is_empty()));
        Op::Braces.apply(&parts).map(Term::Const).at(span)
    }

    /// A declared kind, a colour of tiles or a built-in kind, unless some item has this name. Quotes keep
    /// a word from being the last.
    fn kind_named(&self, name: &Text, known: &[&Arc<Collection>]) -> fault::Result<Option<Value>> {
        let is_bare = name.is_bare();
        let name = name.to_arc();
        match known
            .iter()
            .find_map(|items| item_or_kind(Some(items), &name))
        {
            Some(Term::Const(declared @ Value::Collection(_))) => return Ok(Some(declared)),
            Some(_) => return Ok(None),
            None => {}
        }
        let coloured = self
            .tilings_at_hand()
            .map(|tilings| tilings.entries_coloured(&name));
        Ok(match coloured.transpose()?.flatten() {
            Some(tiles) => Some(tiles.into()),
            None => built_in(&name).filter(|_| is_bare),
        })
    }

    /// In `tuples s in {hearts, spades}, c in deck where c in s`, an entry names the kind.
    fn with_kind_of_entry(&self, kind: Term) -> Term {
        let names_kind = |item: &Text| item.is_bare() && built_in(item).is_some();
        let items = self.vocabulary().and_then(|known| known.items.as_ref());
        if !matches!(kind.sort(), Sort::Text | Sort::Unknown)
            || !items.is_some_and(|items| items.texts().any(names_kind))
        {
            return kind;
        }
        let read = |values: &[Value]| {
            let named = match values {
                [Value::Text(name)] if name.is_bare() => built_in(name),
                _ => None,
            };
            match named {
                Some(named) => Op::Braces.apply(&[values, &[named]].concat()),
                None => Ok(values.first().cloned().unwrap_or(Value::Missing)),
            }
        };
        Term::Call(Callable(Arc::new(read)), vec![kind])
    }
}

fn built_in(name: &str) -> Option<Value> {
    Kind::named(&name.to_lowercase()).map(Value::Kind)
}
