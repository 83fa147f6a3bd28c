//! Equality and order of values. Texts and lists that are items of the family at hand take its order.

use std::cmp::Ordering;

use super::{Collection, Value};
use crate::counting::fault::{Fault, Result};

/// The items of the family at hand, if there is one.
pub(crate) type Order<'a> = Option<&'a Collection>;

/// `=` of the language, in which a string stands for the list of its characters.
pub(crate) fn equal(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::List(list), Value::Text(text)) | (Value::Text(text), Value::List(list)) => text
            .chars()
            .map(Value::character)
            .eq(list.entries.iter().cloned()),
        (number @ Value::Number(_), text @ Value::Text(_))
        | (text @ Value::Text(_), number @ Value::Number(_)) => text.clone().into_item() == *number,
        _ => a == b,
    }
}

/// `<` of the language.
pub(crate) fn compare(a: &Value, b: &Value, order: Order) -> Result<Ordering> {
    if let (Value::Number(a), Value::Number(b)) = (a, b) {
        return Ok(a.cmp(b));
    }
    let are_items = order.is_some_and(|items| items.contains(a) && items.contains(b));
    match (a, b) {
        (Value::Text(_), Value::Text(_)) | (Value::List(_), Value::List(_)) => {
            Ok(arrange(a, b, order))
        }
        _ if are_items => Ok(arrange(a, b, order)),
        (Value::Text(_), Value::List(_)) | (Value::List(_), Value::Text(_)) => {
            let [a, b] = [a, b].map(|side| {
                side.to_entries()
                    .map(|entries| Value::list(entries.iter().cloned()))
            });
            Ok(arrange(&a?, &b?, order))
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

/// Sorts values of any sorts: numbers first, then the family's items, then the rest.
pub(crate) fn sort<T>(values: &mut [T], key: impl Fn(&T) -> &Value, order: Order) {
    values.sort_by(|a, b| arrange(key(a), key(b), order));
}

/// A total order that agrees with `compare` on the items of a family, and on values that are none.
fn arrange(a: &Value, b: &Value, order: Order) -> Ordering {
    let place = |value: &Value| match (value, order.and_then(|items| items.letter_of(value))) {
        (Value::Number(_), _) => (0, 0),
        (_, Some(letter)) => (1, letter),
        (Value::Bool(truth), _) => (2, i128::from(*truth)),
        (Value::Text(_), _) => (3, 0),
        (Value::List(_), _) => (4, 0),
        _ => (5, 0),
    };
    let in_dictionary = |a: &mut dyn Iterator<Item = Value>, b: &mut dyn Iterator<Item = Value>| loop {
        match (a.next(), b.next()) {
            (Some(a), Some(b)) if a == b => {}
            (Some(a), Some(b)) => return arrange(&a, &b, order),
            (a, b) => return a.is_some().cmp(&b.is_some()),
        }
    };
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.cmp(b),
        (Value::Text(x), Value::Text(y)) => place(a).cmp(&place(b)).then_with(|| x.cmp(y)),
        (Value::List(x), Value::List(y)) => place(a).cmp(&place(b)).then_with(|| {
            in_dictionary(
                &mut x.entries.iter().cloned(),
                &mut y.entries.iter().cloned(),
            )
        }),
        (Value::Collection(x), Value::Collection(y)) => in_dictionary(&mut x.iter(), &mut y.iter()),
        _ => place(a).cmp(&place(b)),
    }
}
