//! Making collections, and reading other values as collections, lists of entries or kinds.

use std::rc::Rc;

use super::arithmetic::{ONE, Rational};
use super::kinds::place_in_deck;
use itertools::Itertools;

use super::order::{equal, position};
use super::stop::{Result, Stop, unsettled};
use super::value::{Collection, Family, Form, Item, Roster, Text, Value};

const LONGEST_RANGE: i64 = 2000;

/// Joins the parts of one collection, in the order written.
pub struct Builder {
    collection: Collection,
    names: Vec<Rc<str>>,
    /// The texts that came with no roster.
    quoted: Vec<Rc<str>>,
}

impl Builder {
    pub fn new() -> Builder {
        let collection = Collection {
            written: Some(Vec::new()),
            ..Collection::default()
        };
        Builder {
            collection,
            names: Vec::new(),
            quoted: Vec::new(),
        }
    }

    /// Adds copies of one item. A text of several letters that is no card becomes a named item.
    pub fn add(&mut self, value: Value, copies: usize, weight: Rational) -> Result<()> {
        if let Value::Text(text) = &value
            && text.roster.is_none()
        {
            self.quoted.push(text.spelling.clone());
        }
        let value = match value {
            Value::Text(text) if is_long_plain_text(&text) => Value::Text(Text {
                roster: Some([text.spelling.clone()].into()),
                ..text
            }),
            other => other,
        };
        if let Some(written) = &mut self.collection.written {
            written.extend(vec![value.clone(); copies]);
        }
        self.add_item(Item {
            value,
            copies,
            weight,
        })
    }

    pub fn add_all(&mut self, part: &Collection) -> Result<()> {
        let written = self.collection.written.take().zip(part.written.clone());
        self.collection.written = written.map(|(earlier, later)| [earlier, later].concat());
        self.collection.kinds.extend(part.kinds.iter().cloned());
        self.collection.has_chances |= part.has_chances;
        for item in &part.items {
            self.add_item(item.clone())?;
        }
        Ok(())
    }

    fn add_item(&mut self, item: Item) -> Result<()> {
        if let Value::Text(Text {
            roster: Some(roster),
            ..
        }) = &item.value
            && roster.len() > 1
            && roster.iter().any(|name| self.quoted.contains(name))
        {
            return unsettled("a quoted text ahead of the named item that it spells");
        }
        note_names(&item.value, &mut self.names);
        let items = &mut self.collection.items;
        match items.iter_mut().find(|known| is_same(known, &item)) {
            Some(known) if known.weight == item.weight => known.copies += item.copies,
            Some(_) => return unsettled("one item with two weights"),
            None if item.copies > 0 => items.push(item),
            None => {}
        }
        Ok(())
    }

    /// Numbers come first, ascending, and the names are ordered among one another.
    pub fn finish(self) -> Collection {
        let mut collection = self.collection;
        collection.items.sort_by_key(|item| match item.value {
            Value::Number(number) => (false, Some(number)),
            _ => (true, None),
        });
        let texts = collection
            .items
            .iter_mut()
            .filter_map(|item| match &mut item.value {
                Value::Text(text) => Some(text),
                _ => None,
            });
        let mut texts: Vec<&mut Text> = texts.collect();
        let names = with_letters_in_order(&texts, self.names);
        let are_just_letters =
            names.iter().all(|name| name.chars().count() == 1) && names.is_sorted();
        let is_plain =
            are_just_letters && names.len() > 1 || texts.iter().all(|text| text.roster.is_none());
        let roster: Roster = names.into();
        for text in texts
            .iter_mut()
            .filter(|text| text.roster.is_some() || text.letter().is_some())
        {
            text.roster = (!is_plain).then(|| roster.clone());
        }
        with_roster(collection, &roster)
    }
}

/// The names, among which the plain letters take their own order in the places that they hold.
fn with_letters_in_order(texts: &[&mut Text], mut names: Vec<Rc<str>>) -> Vec<Rc<str>> {
    let is_plain = |text: &Text| text.roster.is_none() && text.letter().is_some();
    let plain = texts.iter().filter(|text| is_plain(text));
    let mut letters = plain.map(|text| text.spelling.clone()).sorted();
    let mut merged = Vec::new();
    for text in texts {
        match &text.roster {
            Some(roster) => merged.extend(roster.iter().cloned()),
            None if is_plain(text) => merged.extend(letters.next()),
            None => {}
        }
    }
    merged.append(&mut names);
    merged.into_iter().unique().collect()
}

/// Two boxes are two items, even when their sizes are equal. A member is not the list of its sizes.
fn is_same(one: &Item, other: &Item) -> bool {
    match (&one.value, &other.value) {
        (Value::BoxName(one, _), Value::BoxName(other, _)) => one.spelling == other.spelling,
        (Value::BoxName(..), _) | (_, Value::BoxName(..)) => false,
        (Value::Text(_), Value::List(..)) | (Value::List(..), Value::Text(_)) => false,
        (Value::List(_, Form::Boxes(_)), Value::List(_, Form::Plain))
        | (Value::List(_, Form::Plain), Value::List(_, Form::Boxes(_))) => false,
        (one, other) => equal(one, other),
    }
}

fn is_long_plain_text(text: &Text) -> bool {
    text.roster.is_none() && text.letter().is_none() && place_in_deck(text).is_none()
}

/// A name that has so far been written with no other.
pub fn named_item(name: &str) -> Value {
    Value::Text(Text {
        spelling: name.into(),
        roster: Some([name.into()].into()),
        is_bare: true,
    })
}

/// Adds to `names` the new ones that the named items in a value were written with.
pub fn note_names(value: &Value, names: &mut Vec<Rc<str>>) {
    match value {
        Value::Text(text) => {
            for name in text.roster.iter().flat_map(|roster| roster.iter()) {
                if !names.contains(name) {
                    names.push(name.clone());
                }
            }
        }
        Value::List(entries, _) => {
            for entry in entries.iter() {
                note_names(entry, names);
            }
        }
        _ => {}
    }
}

/// Gives every named item, at any depth, its order from this roster.
pub fn with_roster(mut collection: Collection, roster: &Roster) -> Collection {
    if !roster.is_empty() {
        for item in &mut collection.items {
            item.value = enrolled(&item.value, roster);
        }
    }
    collection
}

fn enrolled(value: &Value, roster: &Roster) -> Value {
    match value {
        Value::Text(text) if text.roster.is_some() => Value::Text(Text {
            roster: Some(roster.clone()),
            ..text.clone()
        }),
        Value::List(entries, form) => {
            let entries = entries.iter().map(|entry| enrolled(entry, roster));
            Value::List(entries.collect(), form.clone())
        }
        other => other.clone(),
    }
}

pub fn of_values(values: impl IntoIterator<Item = Value>) -> Result<Collection> {
    let mut builder = Builder::new();
    for value in values {
        builder.add(value, 1, ONE)?;
    }
    Ok(builder.finish())
}

/// A collection of values that are known to be different, and in item order.
pub fn of_different(values: Vec<Value>) -> Collection {
    let item = |value: &Value| Item {
        value: value.clone(),
        copies: 1,
        weight: ONE,
    };
    Collection {
        items: values.iter().map(item).collect(),
        written: Some(values),
        ..Collection::default()
    }
}

pub fn of_integers(low: i64, high: i64) -> Result<Collection> {
    if high.saturating_sub(low) > LONGEST_RANGE {
        return unsettled("a long range");
    }
    Ok(of_different((low..=high).map(Value::integer).collect()))
}

/// What a value stands for where a family wants a collection.
pub fn collection_of(value: &Value) -> Result<Collection> {
    match value {
        Value::Collection(collection) => Ok(Collection::clone(collection)),
        Value::List(entries, _) => of_values(entries.iter().cloned().map(Value::or_size)),
        Value::Family(family) => of_members(family),
        Value::Text(text) => {
            let mut collection = of_values(text.characters())?;
            collection.items.sort_by_key(|item| match &item.value {
                Value::Text(text) => text.letter(),
                _ => None,
            });
            Ok(collection)
        }
        _ => of_integers(1, value.to_size()? as i64),
    }
}

/// The same, for the items of a family.
pub fn pool_of(value: &Value) -> Result<Collection> {
    let pool = collection_of(value)?;
    let values = || pool.items.iter().map(|item| &item.value);
    let is_twin = |value: &Value| {
        matches!(value, Value::BoxName(..)) && values().filter(|it| equal(it, value)).count() > 1
    };
    if values().any(is_twin) {
        return unsettled("a box among a family's items, beside another of its size");
    }
    Ok(pool)
}

/// Each member stays itself, and keeps its weight.
fn of_members(family: &Family) -> Result<Collection> {
    let mut collection = of_different(members_as_lists(family));
    for (item, member) in collection.items.iter_mut().zip(family.counted()) {
        item.weight = match member.weight {
            Err(Stop::Mistake(_)) => return unsettled("inner members that have no chance"),
            weight => weight?,
        };
    }
    collection.has_chances = family.traits.has_chances;
    Ok(collection)
}

fn members_as_lists(family: &Family) -> Vec<Value> {
    let members = family.counted().into_iter();
    members
        .map(|member| Value::List(member.entries.clone(), member.form.clone()))
        .collect()
}

/// What a binder or a measure runs through. A list and a string keep their own order.
pub fn entries_of(value: &Value) -> Result<Vec<Value>> {
    match value {
        Value::List(entries, _) => Ok(entries.to_vec()),
        Value::Text(text) => Ok(text.characters()),
        Value::Family(family) => Ok(members_as_lists(family)),
        _ => Ok(collection_of(value)?.copies()),
    }
}

/// `A - B`: every copy of whatever is of this kind goes.
pub fn without(mut collection: Collection, kind: &Value) -> Collection {
    collection
        .items
        .retain(|item| !is_of_kind(&item.value, kind));
    if let Some(written) = &mut collection.written {
        written.retain(|value| !is_of_kind(value, kind));
    }
    collection
}

/// Whether the value is this item, or is in this collection, string or built-in kind.
pub fn is_of_kind(value: &Value, kind: &Value) -> bool {
    match kind {
        Value::Kind(test) => test(value),
        Value::Collection(collection) => collection.items.iter().any(|item| match item.value {
            Value::Kind(test) => test(value),
            _ => equal(value, &item.value),
        }),
        Value::Family(family) => position(value, &members_as_lists(family)).is_some(),
        Value::Text(text) if is_long_plain_text(text) => {
            equal(value, kind) || position(value, &text.characters()).is_some()
        }
        _ => equal(value, kind),
    }
}
