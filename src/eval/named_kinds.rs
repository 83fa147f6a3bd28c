//! Names of kinds that were put in braces away from the items that they are tested on.
//!
//! In `let red = {hearts, diamonds}` the two words are new items, since nothing says otherwise. Where
//! `red` is used as a kind, and there are no such items, they mean what they would if written there.

use std::sync::Arc;

use itertools::Itertools;

use super::object::Object;
use super::scope::Scope;
use super::stop::{At, Result};
use super::written::is_several_characters;
use crate::counting::fault;
use crate::counting::measure::{Op, Term};
use crate::counting::value::{Collection, Kind, Text, Value, is_card};
use crate::diagnostic::Span;

/// A larger collection is one of items, and is not looked through.
const MOST_NAMES: usize = 32;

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
            return Ok(kind);
        };
        let names = match value {
            Value::Text(name) => vec![name],
            Value::Collection(items) if items.runs().len() <= MOST_NAMES => items.texts().collect(),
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
        let are_plain = names.iter().any(|name| is_plain_name(name));
        let is_item = |name: &Text| {
            known
                .iter()
                .any(|items| items.contains(&Value::Text(name.clone())))
        };
        for name in names.into_iter().filter(|name| !is_item(name)) {
            let declared = self.declared_kind(name, &known).at(span)?;
            if let Some(kind) = declared.or_else(|| built_in(name).filter(|_| !are_plain)) {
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

    /// The kind that is declared with this name, as in `{men: 4 distinct}`, or the tiles of this colour.
    pub fn declared_kind(
        &self,
        name: &str,
        known: &[&Arc<Collection>],
    ) -> fault::Result<Option<Value>> {
        // An inner family or a loop has only the items, so the collection is looked for by its `let`.
        let bound = self.context.names.values.values().filter_map(as_collection);
        let at_hand = known.iter().copied().chain(&self.items_at_hand);
        let kinds = at_hand.chain(bound).flat_map(|items| &items.notes.kinds);
        // Several may declare it, and `men3` is one of the men in any of them.
        let declared = kinds.filter(|(kind, _)| **kind == *name);
        if let Some((_, items)) = declared.max_by_key(|(_, items)| items.letters()) {
            return Ok(Some(Value::Collection(items.clone())));
        }
        let coloured = self
            .tilings_at_hand()
            .map(|tilings| tilings.entries_coloured(name));
        Ok(coloured.transpose()?.flatten().map(Value::from))
    }
}

/// Whether a collection would be read with some built-in kind, if it were used as a kind.
pub(super) fn names_kinds(items: &Collection) -> bool {
    let has_kind = || items.texts().any(|name| built_in(name).is_some());
    items.runs().len() <= MOST_NAMES && has_kind() && !items.texts().any(is_plain_name)
}

fn as_collection(object: &Object) -> Option<&Arc<Collection>> {
    match object.constant()? {
        Value::Collection(items) => Some(items),
        _ => None,
    }
}

/// The kind that a word without quotes names.
fn built_in(name: &Text) -> Option<Value> {
    let kind = Kind::named(&name.to_lowercase()).filter(|_| name.is_bare());
    kind.map(Value::Kind)
}

/// Whether a word shows that those beside it are only names, as `circle` does in `{square, circle}`.
fn is_plain_name(name: &Text) -> bool {
    name.is_bare() && is_several_characters(name) && !is_card(name) && built_in(name).is_none()
}
