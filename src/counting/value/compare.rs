//! Equality and order of values. Texts and lists that are items of the family at hand take its
//! order.

use std::cmp::Ordering;

use super::types::{Collection, Letter, Value};
use crate::counting::fault::{Fault, Result};

/// The items of the family at hand, if there is one.
pub(crate) type Order<'a> = Option<&'a Collection>;

/// `=` of the language, in which a string stands for the list of its characters.
pub(crate) fn equal(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::List(list), Value::Text(text)) | (Value::Text(text), Value::List(list)) => {
            let characters = text.chars().map(Value::character);
            characters.eq(list.entries.iter().cloned())
        }
        (number @ Value::Number(_), text @ Value::Text(_))
        | (text @ Value::Text(_), number @ Value::Number(_)) => text.clone().into_item() == *number,
        _ => a == b,
    }
}

/// `<` of the language. Values of different sorts have an order only as items of one family.
pub(crate) fn compare(a: &Value, b: &Value, order: Order) -> Result<Ordering> {
    let are_items = || order.is_some_and(|items| items.contains(a) && items.contains(b));
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => Ok(a.cmp(b)),
        (Value::Text(_), Value::Text(_)) | (Value::List(_), Value::List(_)) => {
            Ok(arrange(a, b, order))
        }
        _ if are_items() => Ok(arrange(a, b, order)),
        (Value::Text(_), Value::List(_)) | (Value::List(_), Value::Text(_)) => {
            Ok(arrange(&as_list(a)?, &as_list(b)?, order))
        }
        _ => Err(Fault::undefined(format!(
            "`{}` is {} and `{}` is {}, so neither is less than the other",
            a.brief(),
            a.sort_name(),
            b.brief(),
            b.sort_name()
        ))),
    }
}

fn as_list(value: &Value) -> Result<Value> {
    Ok(Value::list(value.to_entries()?.iter().cloned()))
}

/// Sorts values of any sorts: numbers first, then the family's items, then the rest.
pub(crate) fn sort<T>(values: &mut [T], key: impl Fn(&T) -> &Value, order: Order) {
    values.sort_by(|a, b| arrange(key(a), key(b), order));
}

/// A total order that agrees with `compare` on the items of a family, and on values that are none.
fn arrange(a: &Value, b: &Value, order: Order) -> Ordering {
    let by_tier = || Tier::of(a, order).cmp(&Tier::of(b, order));
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.cmp(b),
        (Value::Text(a), Value::Text(b)) => by_tier().then_with(|| a.cmp(b)),
        (Value::List(a), Value::List(b)) => by_tier().then_with(|| {
            in_dictionary(a.entries.iter().cloned(), b.entries.iter().cloned(), order)
        }),
        (Value::Collection(a), Value::Collection(b)) => in_dictionary(a.iter(), b.iter(), order),
        _ => by_tier(),
    }
}

/// By the first entries that differ, or else the shorter first.
fn in_dictionary(
    mut a: impl Iterator<Item = Value>,
    mut b: impl Iterator<Item = Value>,
    order: Order,
) -> Ordering {
    loop {
        match (a.next(), b.next()) {
            (Some(a), Some(b)) if a == b => {}
            (Some(a), Some(b)) => return arrange(&a, &b, order),
            (a, b) => return a.is_some().cmp(&b.is_some()),
        }
    }
}

/// The coarse order of values, from the least.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Tier {
    Number,
    Item(Letter),
    Truth(bool),
    Text,
    List,
    Other,
}

impl Tier {
    fn of(value: &Value, order: Order) -> Tier {
        match (value, order.and_then(|items| items.letter_of(value))) {
            (Value::Number(_), _) => Tier::Number,
            (_, Some(letter)) => Tier::Item(letter),
            (Value::Bool(truth), _) => Tier::Truth(*truth),
            (Value::Text(_), _) => Tier::Text,
            (Value::List(_), _) => Tier::List,
            _ => Tier::Other,
        }
    }
}
