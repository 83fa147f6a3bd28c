//! Names for the entries and items of a question, taken from the user where there are any.

use std::sync::Arc;

use itertools::Itertools;

use super::english::{capitalised, counted, either, listed, ordinal, plural, singular};
use super::listing::MOST_LISTED;
use super::sets::written;
use crate::counting::measure::{Term, unfolded};
use crate::counting::question::Question;
use crate::counting::value::{Collection, Kind, Value, belongs, card};

/// The user's names and spellings.
#[derive(Clone, Default)]
pub(crate) struct Wording {
    /// What one entry is called, such as "digit".
    pub noun: &'static str,
    /// The name of each entry, if they have names.
    pub entries: Vec<String>,
    /// The sets of a Venn diagram, whose regions are the entries.
    pub sets: Vec<Arc<str>>,
    /// The collections that have names, such as `boys`.
    pub kinds: Vec<(Arc<str>, Arc<Collection>)>,
    /// Tests in normal form, each with the text that it was written as.
    pub spellings: Vec<(Term, Arc<str>)>,
    /// Names that a formula must not use.
    pub taken: Vec<String>,
    /// The values that an entry may have, where those are known.
    pub items: Option<Arc<Collection>>,
    /// Whether an item may be drawn more often than it has copies.
    pub repeats: bool,
    /// Whether the question is about a real draw, in which each copy is an object of its own.
    pub is_drawn: bool,
    /// Whether the entries are listed in rising order, as those of a selection are.
    pub is_sorted: bool,
    /// The place, from 0, of the last entry, if every member has the same.
    pub last: Option<usize>,
    /// The letters that the sentence at hand has introduced.
    pub letters: Vec<(Term, &'static str)>,
    /// The method that the user asked for.
    pub method: Option<&'static str>,
}

impl Wording {
    /// The same names, with the spellings of this question's tests.
    pub fn quoting(&self, question: &Question) -> Wording {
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
            None if self.last == Some(0) => format!("the {}", self.noun),
            None => format!("the {} {}", self.place(place), self.noun),
        }
    }

    /// `first`, `second`, `last`. In a selection they are `smallest`, `second smallest`, `largest`.
    fn place(&self, place: usize) -> String {
        match (self.is_sorted, self.last == Some(place)) {
            (false, false) => ordinal(place + 1),
            (false, true) if place == 1 => ordinal(2),
            (false, true) => "last".to_owned(),
            (true, true) => "largest".to_owned(),
            (true, false) if place == 0 => "smallest".to_owned(),
            (true, false) => format!("{} smallest", ordinal(place + 1)),
        }
    }

    /// Several entries together, such as "the first and third digits".
    pub(super) fn entries(&self, places: &[usize]) -> String {
        const MOST_NAMED: usize = 6;
        if let [place] = places {
            return self.entry(*place);
        }
        if let Some(stretch) = self.stretch(places) {
            return stretch;
        }
        if places.len() > MOST_NAMED {
            return self.counted_entries(places.len() as i128);
        }
        if !self.entries.is_empty() {
            return listed(places.iter().map(|place| self.entry(*place)));
        }
        let is_plain_row = !self.is_sorted && !matches!(places, [0, _]);
        let name = |place: &usize| {
            if is_plain_row {
                ordinal(place + 1)
            } else {
                self.place(*place)
            }
        };
        let ordinals = listed(places.iter().map(name));
        format!("the {ordinals} {}", plural(self.noun))
    }

    /// Such as "the last 4 digits", for more than two places side by side at an end of a row.
    fn stretch(&self, places: &[usize]) -> Option<String> {
        let [first, _, .., last] = *places else {
            return None;
        };
        if self.is_sorted || !self.entries.is_empty() || !places.iter().copied().eq(first..=last) {
            return None;
        }
        let which = match (first, self.last == Some(last)) {
            (0, true) => "the",
            (0, false) => "the first",
            (_, true) => "the last",
            (_, false) => return None,
        };
        Some(format!(
            "{which} {}",
            self.counted_entries(places.len() as i128)
        ))
    }

    /// Such as "3 digits".
    pub(super) fn counted_entries(&self, number: i128) -> String {
        counted(number, self.noun)
    }

    /// What one of the places of a row is called.
    pub(super) fn place_noun(&self) -> &'static str {
        match self.noun {
            "die" | "toss" | "input" => self.noun,
            _ => "place",
        }
    }

    /// Says that so many places are each filled from `source`. They are "the" or "the other" ones.
    pub(super) fn filling(&self, which: &str, places: i128, source: &str) -> String {
        let noun = self.place_noun();
        let verb = match noun {
            "die" | "toss" => "shows",
            "input" => "goes to",
            _ => "holds",
        };
        let subject = match places {
            1 => capitalised(&format!("{which} {noun}")),
            _ => format!("Each of {which} {}", counted(places, noun)),
        };
        format!("{subject} {verb} one of {source}")
    }

    /// What one of the things that are drawn from is called.
    pub(super) fn item(&self) -> &'static str {
        match self.noun {
            "digit" | "letter" | "character" | "card" | "person" | "number" | "square" | "edge"
            | "vertex" | "thing" => self.noun,
            "die" => "face",
            "input" => "value",
            _ => "item",
        }
    }

    /// The name of an item, a collection or a kind: `S`, `boys`, `{a, b}`, `even numbers`.
    pub(super) fn kind(&self, kind: &Value) -> String {
        match kind {
            Value::Collection(items) => self.name_of(items).unwrap_or_else(|| written(items)),
            Value::Kind(Kind::Union(kinds)) => either(kinds.iter().map(|one| self.kind(one))),
            Value::Kind(kind @ (Kind::Vowel | Kind::Consonant)) => format!("{kind}s"),
            Value::Kind(kind) if kind.is_of_numbers() => format!("{kind} numbers"),
            other => other.brief(),
        }
    }

    /// Such as "the ace of spades", if the entries are cards.
    pub(super) fn card_name(&self, item: &Value) -> Option<String> {
        let (face, suit) = card(item).filter(|_| self.noun == "card")?;
        let face = match Kind::Face(face).to_string() {
            name if name.is_empty() => face.to_string(),
            name => singular(&name),
        };
        Some(format!("the {face} of {}", Kind::Suit(suit)))
    }

    /// Whether the entries are the sizes of boxes.
    pub(super) fn has_sizes(&self) -> bool {
        ["box", "group"].contains(&self.noun)
    }

    /// Whether a value is one that an entry may have.
    pub(super) fn is_item(&self, value: &Value) -> bool {
        self.items
            .as_ref()
            .is_some_and(|items| items.contains(value))
    }

    /// Whether a kind is one item that no member has twice.
    pub(super) fn is_single(&self, kind: &Value) -> bool {
        let copies = |items: &Arc<Collection>| Some(items.copies(items.letter_of(kind)?));
        let has_copies = self.items.as_ref().and_then(copies) > Some(1);
        is_one_item(kind) && !self.repeats && !has_copies
    }

    /// The things of a kind, taken together: `the boys`, `the S's`, `{a, b}`.
    pub(super) fn group(&self, kind: &Value) -> String {
        match kind {
            Value::Collection(items) if self.name_of(items).is_none() => written(items),
            _ => format!("the {}", self.thing(kind).many),
        }
    }

    /// These objects, taken together: `S`, `the S's`, `the boys`, `{a, b}`.
    pub(super) fn group_of(&self, values: &[Value]) -> String {
        match values {
            [only] => only.brief(),
            _ => self.group(&self.kind_of(values)),
        }
    }

    /// The same, with a few objects named one by one: `a and b`.
    pub(super) fn names_of(&self, values: &[Value]) -> String {
        const MOST_NAMED: usize = 4;
        let among = self.among(values);
        match values {
            [only] => only.brief(),
            _ if !among.contains('{') => format!("the {among}"),
            _ if values.len() <= MOST_NAMED => listed(values.iter().map(Value::brief)),
            _ => self.set(values),
        }
    }

    /// The name of these objects: `S`, `boys`, `{a, a, b}`.
    pub(super) fn set(&self, values: &[Value]) -> String {
        self.kind(&self.kind_of(values))
    }

    /// What follows "the 5": `boys`, `S's`, or `letters from {a, b, c, d, e}`.
    pub(super) fn among(&self, values: &[Value]) -> String {
        self.thing(&self.kind_of(values)).many
    }

    /// The kind that these objects make up: one item, a built-in kind, or a collection.
    pub(super) fn kind_of(&self, values: &[Value]) -> Value {
        if let Ok(only) = values.iter().all_equal_value() {
            return only.clone();
        }
        let objects: Collection = values.iter().cloned().collect();
        self.built_in_kind(&objects)
            .unwrap_or_else(|| objects.into())
    }

    /// The built-in kind that is just these objects, unless the user has a name for them.
    pub(super) fn built_in_kind(&self, objects: &Collection) -> Option<Value> {
        let built_in = [
            "vowels",
            "consonants",
            "hearts",
            "spades",
            "clubs",
            "diamonds",
        ];
        let built_in = built_in
            .into_iter()
            .chain(["aces", "kings", "queens", "jacks", "odd", "even"]);
        let mut kinds = built_in.filter_map(Kind::named).map(Value::Kind);
        kinds
            .find(|kind| self.is_all_of(kind, objects))
            .filter(|_| self.name_of(objects).is_none())
    }

    /// Whether these are just the letters, cards or numbers of the question that are of a kind.
    fn is_all_of(&self, kind: &Value, objects: &Collection) -> bool {
        const FEWEST_NUMBERS_NAMED: i128 = 3;
        let Some(items) = &self.items else {
            return false;
        };
        let agrees = |item: Value| belongs(&item, kind) == Ok(objects.contains(&item));
        let is_worth_a_name = match self.noun {
            "letter" | "card" => true,
            "number" | "digit" | "die" => objects.letters() >= FEWEST_NUMBERS_NAMED,
            _ => false,
        };
        is_worth_a_name
            && items.letters() <= MOST_LISTED
            && (1..items.letters()).contains(&objects.letters())
            && items.items().all(agrees)
    }

    /// The user's name for a collection with just these items, if there is one.
    pub(super) fn name_of(&self, items: &Collection) -> Option<String> {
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
