//! When two values are equal, and which of two is the less.

use std::cell::Cell;
use std::cmp::Ordering;

use super::kinds::place_in_deck;
use super::squares;
use super::stop::{Result, mistake, unsettled};
use super::value::{Form, Text, Value};

thread_local! {
    static SUPPOSED: Cell<Option<Ordering>> = const { Cell::new(None) };
}

/// Does some work as if any two texts with no order in common had this one.
pub fn supposing<T>(ordering: Ordering, work: impl FnOnce() -> T) -> T {
    SUPPOSED.set(Some(ordering));
    let result = work();
    SUPPOSED.set(None);
    result
}

pub fn equal(one: &Value, other: &Value) -> bool {
    use Value::{BoxName, Collection, List, Truth};
    match (one, other) {
        (Truth(one), Truth(other)) => one == other,
        (Value::Text(one), Value::Text(other) | BoxName(other, _))
        | (BoxName(one, _), Value::Text(other)) => one.spelling == other.spelling,
        (List(_, Form::Boxes(one)), List(_, Form::Boxes(other))) => all_equal(one, other),
        (List(squares, Form::Domino), List(other, _))
        | (List(other, _), List(squares, Form::Domino)) => {
            let turned = [squares[1].clone(), squares[0].clone()];
            all_equal(squares, other) || all_equal(&turned, other)
        }
        (List(one, _), List(other, _)) => all_equal(one, other),
        (list @ List(..), Value::Text(text)) | (Value::Text(text), list @ List(..)) => {
            equal(list, &as_list(text))
        }
        (Collection(one), Collection(other)) => {
            let (one, other) = (one.copies(), other.copies());
            let is_as_often = |item| occurrences(item, &one) == occurrences(item, &other);
            one.len() == other.len() && one.iter().all(is_as_often)
        }
        _ => one.to_number().is_ok() && one.to_number() == other.to_number(),
    }
}

pub fn all_equal(one: &[Value], other: &[Value]) -> bool {
    one.len() == other.len() && one.iter().zip(other).all(|(a, b)| equal(a, b))
}

pub fn occurrences(wanted: &Value, values: &[Value]) -> usize {
    values.iter().filter(|value| equal(value, wanted)).count()
}

pub fn position(wanted: &Value, values: &[Value]) -> Option<usize> {
    values.iter().position(|value| equal(value, wanted))
}

/// The `=` of the language, which refuses two values whose types could never be equal.
pub fn test_equal(one: &Value, other: &Value) -> Result<bool> {
    use Value::{Collection, List, Number};
    match (one, other) {
        (List(..), Collection(_)) | (Collection(_), List(..)) => mistake("a list against a set"),
        (List(..), Number(_)) | (Number(_), List(..)) => mistake("a number against a list"),
        _ => Ok(equal(one, other)),
    }
}

/// What a text is beside a list: the square that it names, or else its characters.
fn as_list(text: &Text) -> Value {
    match squares::square_of(&Value::Text(text.clone())) {
        Some(square) => squares::value_of(square),
        None => Value::list(text.characters()),
    }
}

pub fn compare(one: &Value, other: &Value) -> Result<Ordering> {
    use Value::{BoxName, List, Number, Truth};
    match (one, other) {
        (Truth(one), Truth(other)) => Ok(one.cmp(other)),
        (Value::Text(one), Value::Text(other) | BoxName(other, _))
        | (BoxName(one, _), Value::Text(other)) => compare_texts(one, other),
        (List(_, Form::Domino), List(squares, Form::Plain)) => {
            let squares = sorted(squares)?.into();
            compare(one, &List(squares, Form::Domino))
        }
        (List(_, Form::Plain), List(_, Form::Domino)) => compare(other, one).map(Ordering::reverse),
        (List(entries, _), List(others, _)) => {
            let ordering = compare_lists(entries, others)?;
            if ordering.is_eq() != equal(one, other) {
                return unsettled("the order of lists whose entries do not tell them apart");
            }
            Ok(ordering)
        }
        (List(..), Value::Text(text)) => compare(one, &as_list(text)),
        (Value::Text(text), List(..)) => compare(&as_list(text), other),
        (Number(_), Value::Text(text)) if text.roster.is_some() || text.letter().is_some() => {
            Ok(Ordering::Less)
        }
        (Value::Text(_), Number(_)) => compare(other, one).map(Ordering::reverse),
        (List(..), Number(_)) | (Number(_), List(..)) => mistake("a number against a list"),
        _ => Ok(one.to_number()?.cmp(&other.to_number()?)),
    }
}

/// Dictionary order.
fn compare_lists(one: &[Value], other: &[Value]) -> Result<Ordering> {
    for (a, b) in one.iter().zip(other) {
        let ordering = compare(a, b)?;
        if ordering.is_ne() {
            return Ok(ordering);
        }
    }
    Ok(one.len().cmp(&other.len()))
}

fn compare_texts(one: &Text, other: &Text) -> Result<Ordering> {
    if one.spelling == other.spelling {
        return Ok(Ordering::Equal);
    }
    if let (Some(one), Some(other)) = (place_in_deck(one), place_in_deck(other)) {
        return Ok(one.cmp(&other));
    }
    let as_written_with = |named: &Text| {
        let roster = named.roster.as_ref()?;
        let place = |text: &Text| roster.iter().position(|name| *name == text.spelling);
        Some(place(one)?.cmp(&place(other)?))
    };
    match (as_written_with(one), as_written_with(other)) {
        (Some(a), Some(b)) if a != b => return unsettled("names written in two orders"),
        (Some(ordering), _) | (_, Some(ordering)) => return Ok(ordering),
        (None, None) => {}
    }
    if let (Some(one), Some(other)) = (one.letter(), other.letter()) {
        return Ok(one.cmp(&other));
    }
    if [one, other]
        .iter()
        .any(|text| text.is_bare && text.roster.is_some())
    {
        return match SUPPOSED.get() {
            Some(ordering) => Ok(ordering),
            None => mistake("a named item against a text that it was not written with"),
        };
    }
    if place_in_deck(one).is_some() || place_in_deck(other).is_some() {
        return unsettled("a card against another text");
    }
    Ok(one.spelling.cmp(&other.spelling))
}

/// An insertion sort by the value that `key` gives, since a comparison may fail.
pub fn sorted_by<T>(things: Vec<T>, key: impl Fn(&T) -> &Value) -> Result<Vec<T>> {
    let mut sorted: Vec<T> = Vec::new();
    for thing in things {
        let mut place = sorted.len();
        while place > 0 && compare(key(&sorted[place - 1]), key(&thing))?.is_gt() {
            place -= 1;
        }
        let is_above = |earlier: &T| compare(key(earlier), key(&thing)) == Ok(Ordering::Greater);
        if sorted[..place].iter().any(is_above) {
            return unsettled("texts whose orders go round in a circle");
        }
        sorted.insert(place, thing);
    }
    Ok(sorted)
}

/// A quoted word among them is the named item that it spells, if that is there too.
pub fn sorted(values: &[Value]) -> Result<Vec<Value>> {
    let as_named = |value: &Value| {
        let is_named = |other: &&Value| matches!(other, Value::Text(text) if text.roster.is_some());
        let mut named = values.iter().filter(is_named);
        let is_quoted = matches!(value, Value::Text(text) if text.roster.is_none());
        let spelt = named.find(|named| is_quoted && equal(named, value));
        spelt.unwrap_or(value).clone()
    };
    sorted_by(values.iter().map(as_named).collect(), |value| value)
}
