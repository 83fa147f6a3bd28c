//! Names for the entries and items of a question, taken from the user where there are any.

use std::sync::Arc;

use itertools::Itertools;

use super::english::{among, counted, is_word, listed, ordinal, plural};
use crate::counting::measure::{Term, unfolded};
use crate::counting::question::Question;
use crate::counting::value::{Collection, Kind, Value};

/// The user's names and spellings.
#[derive(Clone, Default)]
pub(crate) struct Wording {
    /// What one entry is called, such as "digit".
    pub noun: &'static str,
    /// The name of each entry, if they have names.
    pub entries: Vec<String>,
    /// The collections that have names, such as `boys`.
    pub kinds: Vec<(Arc<str>, Arc<Collection>)>,
    /// Tests in normal form, each with the text that it was written as.
    pub spellings: Vec<(Term, Arc<str>)>,
    /// Names that a formula must not use.
    pub taken: Vec<String>,
}

impl Wording {
    /// The same names, with the spellings of this question's tests.
    pub(super) fn quoting(&self, question: &Question) -> Wording {
        let size = question.family.facts().size;
        let written = question.wording.iter();
        let spellings = written.map(|(test, text)| (unfolded(test, size), text.clone()));
        Wording {
            spellings: spellings.collect(),
            ..self.clone()
        }
    }

    /// A name for a formula's own index or recurrence: `k`, or `k1` if the user has a `k`.
    pub(super) fn unused_name(&self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        let mut suffix = 0;
        while self.taken.contains(&name) {
            suffix += 1;
            name = format!("{wanted}{suffix}");
        }
        name
    }

    /// The entry at a place from 0: its name, or such as "the first digit".
    pub(super) fn entry(&self, place: usize) -> String {
        match self.entries.get(place) {
            Some(name) => name.clone(),
            None => format!("the {} {}", ordinal(place + 1), self.noun),
        }
    }

    /// Several entries together, such as "the first and third digits".
    pub(super) fn entries(&self, places: &[usize]) -> String {
        const MOST_NAMED: usize = 6;
        if let [place] = places {
            return self.entry(*place);
        }
        if places.len() > MOST_NAMED {
            return self.counted_entries(places.len() as i128);
        }
        if !self.entries.is_empty() {
            return listed(places.iter().map(|place| self.entry(*place)));
        }
        let ordinals = listed(places.iter().map(|place| ordinal(place + 1)));
        format!("the {ordinals} {}", plural(self.noun))
    }

    /// Such as "3 digits".
    pub(super) fn counted_entries(&self, number: i128) -> String {
        counted(number, self.noun)
    }

    /// What one of the things that are drawn from is called.
    pub(super) fn item(&self) -> &'static str {
        match self.noun {
            "digit" | "letter" | "card" => self.noun,
            _ => "item",
        }
    }

    /// The name of an item, a collection or a kind: `S`, `boys`, `{a, b}`, `even numbers`.
    pub(super) fn kind(&self, kind: &Value) -> String {
        match kind {
            Value::Collection(items) => self.name_of(items).unwrap_or_else(|| items.brief()),
            Value::Kind(kind @ (Kind::Vowel | Kind::Consonant)) => format!("{kind}s"),
            Value::Kind(kind) if kind.is_of_numbers() => format!("{kind} numbers"),
            other => other.brief(),
        }
    }

    /// The things of a kind, taken together: `the boys`, `the copies of S`, `{a, b}`.
    pub(super) fn group(&self, kind: &Value) -> String {
        let name = self.kind(kind);
        if is_one_item(kind) {
            format!("the copies of {name}")
        } else if is_word(&name) {
            format!("the {name}")
        } else {
            name
        }
    }

    /// These objects, taken together: `S`, `the copies of S`, `the boys`, `{a, b}`.
    pub(super) fn group_of(&self, values: &[Value]) -> String {
        match values.iter().all_equal_value() {
            Ok(only) if values.len() == 1 => only.brief(),
            Ok(only) => self.group(only),
            Err(_) => self.group(&values.iter().cloned().collect::<Collection>().into()),
        }
    }

    /// The different items among these objects: `S`, `boys`, `{a, b}`.
    pub(super) fn set(&self, values: &[Value]) -> String {
        if let Ok(only) = values.iter().all_equal_value() {
            return only.brief();
        }
        let objects: Collection = values.iter().cloned().collect();
        self.kind(&objects.without_copies().into())
    }

    /// What follows "the 5": `boys`, `copies of S`, or `in {a, b, c, d, e}`.
    pub(super) fn among(&self, values: &[Value]) -> String {
        let name = self.set(values);
        if values.len() > 1 && values.iter().all_equal() && !is_word(&name) {
            return format!("copies of {name}");
        }
        among(&name)
    }

    /// The user's name for a collection with just these items, if there is one.
    fn name_of(&self, items: &Collection) -> Option<String> {
        const MOST_COMPARED: usize = 5000;
        let is_same = |named: &Collection| {
            let mut compared = items.items().take(MOST_COMPARED);
            named.letters() == items.letters() && compared.all(|item| named.contains(&item))
        };
        let (name, _) = self.kinds.iter().find(|(_, named)| is_same(named))?;
        Some(name.to_string())
    }
}

/// Whether a kind is a single item, and not a collection or a kind such as `vowel`.
pub(super) fn is_one_item(kind: &Value) -> bool {
    !matches!(kind, Value::Collection(_) | Value::Kind(_))
}
