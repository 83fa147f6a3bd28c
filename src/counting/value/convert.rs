//! Making values, and taking one as the sort that a place wants.

use std::sync::Arc;

use super::text::Ranking;
use super::types::{Bulk, Collection, Kind, List, ListStyle, Origin, Value};
use crate::counting::fault::{Fault, Result};
use crate::counting::number::Number;

impl Value {
    pub fn number(number: impl Into<Number>) -> Value {
        Value::Number(number.into())
    }

    /// A text with no order but that of its characters.
    pub fn text(characters: &Arc<str>) -> Value {
        Value::Text(characters.clone().into())
    }

    pub fn list(entries: impl IntoIterator<Item = Value>) -> Value {
        Value::styled(ListStyle::Brackets, entries)
    }

    /// A list that prints in this style.
    pub fn styled(style: ListStyle, entries: impl IntoIterator<Item = Value>) -> Value {
        let mut list = List::of(entries);
        list.bulk.has_dominoes |= style == ListStyle::Domino;
        Value::List(List { style, ..list })
    }

    /// A member whose entries are the sizes of boxes with these contents. Two such are equal only if
    /// their boxes are.
    pub fn with_boxes(sizes: &[Value], contents: Value, style: ListStyle) -> Value {
        let mut list = List::of(sizes.iter().cloned());
        list.bulk.has_boxes = true;
        list.origin = Some(Arc::new(Origin::Boxes(contents)));
        Value::List(List { style, ..list })
    }

    /// This text, or each text in this collection, in the order of `ranking`.
    pub fn ranked(&self, ranking: Option<&Arc<Ranking>>) -> Value {
        match self {
            Value::Text(text) => Value::Text(text.ranked(ranking)),
            Value::Collection(items) => Collection::clone(items).ranked(ranking).into(),
            other => other.clone(),
        }
    }

    /// A list of two that prints as `(a,b)`.
    pub fn pair(first: Value, second: Value) -> Value {
        Value::styled(ListStyle::Pair, [first, second])
    }

    /// A character as an item: a digit is its number.
    pub fn character(character: char) -> Value {
        match character.to_digit(10) {
            Some(digit) => Value::number(i64::from(digit)),
            None => Value::Text(character.to_string().into()),
        }
    }

    /// The same value, but that a text of one digit is that number.
    pub fn into_item(self) -> Value {
        match &self {
            Value::Text(text) if matches!(text.as_bytes(), [b'0'..=b'9']) => {
                text.chars().next().map_or(self, Value::character)
            }
            _ => self,
        }
    }

    /// The fault of finding this value where `wanted` belongs.
    pub fn is_not(&self, wanted: &str) -> Fault {
        let found = match self {
            Value::Missing => "the entry asked for does not exist".to_owned(),
            _ => format!("`{}` is {}", self.brief(), self.sort_name()),
        };
        Fault::undefined(format!("expected {wanted}, but {found}"))
    }

    pub fn as_number(&self) -> Result<&Number> {
        match self {
            Value::Number(number) => Ok(number),
            Value::Surd(_) => Err(self.is_not("a rational number")),
            other => Err(other.is_not("a number")),
        }
    }

    pub fn as_integer(&self) -> Result<&Number> {
        let number = self.as_number()?;
        if number.is_integer() {
            return Ok(number);
        }
        let found = self.brief();
        Err(Fault::undefined(format!(
            "expected a whole number, but `{found}` is a fraction"
        )))
    }

    pub fn as_bool(&self) -> Result<bool> {
        match self {
            Value::Bool(truth) => Ok(*truth),
            other => Err(other.is_not("true or false")),
        }
    }

    /// The entries of a list, the characters of a string, or every copy in a collection.
    pub fn to_entries(&self) -> Result<Arc<[Value]>> {
        match self {
            Value::List(list) => Ok(list.entries.clone()),
            Value::Text(text) => Ok(text.chars().map(Value::character).collect()),
            Value::Collection(collection) => Ok(collection.to_vec()?.into()),
            other => Err(other.is_not("a list or a collection")),
        }
    }

    /// This value where a collection is expected: a number n is `1..n`.
    pub fn to_collection(&self) -> Result<Arc<Collection>> {
        let collection = match self {
            Value::Collection(collection) => return Ok(collection.clone()),
            Value::Number(size) if size.is_negative() => {
                let size = self.brief();
                let message = format!("a size cannot be negative, but this one is {size}");
                return Err(Fault::undefined(message));
            }
            Value::Number(_) => Collection::range(&Number::ONE, self.as_integer()?),
            // In capitals, it is more likely a word to take anagrams of.
            Value::Text(name) if Kind::named_by(self).is_some() && name.ends_with('s') => {
                let message = format!("`{name}` is one item here, and not all of its kind");
                return Err(Fault::undefined(message).with_help(Kind::HOW_TO_COLLECT));
            }
            Value::Text(text) => Collection::of_string(text),
            Value::List(list) => list.to_collection(),
            Value::Kind(_) => {
                return Err(self.is_not("a collection").with_help(Kind::HOW_TO_COLLECT));
            }
            other => return Err(other.is_not("a collection")),
        };
        Ok(Arc::new(collection))
    }

    /// The number, if it is an integer that fits.
    pub fn to_i128(&self) -> Option<i128> {
        match self {
            Value::Number(number) => number.to_i128(),
            _ => None,
        }
    }

    /// Whether this is a tile or an edge, whose entries have no order.
    pub fn is_domino(&self) -> bool {
        matches!(self, Value::List(list) if list.style == ListStyle::Domino)
    }

    /// The two integers of a square or a step.
    pub fn to_pair(&self) -> Option<(i128, i128)> {
        let Value::List(list) = self else { return None };
        let [x, y] = &*list.entries else { return None };
        x.to_i128().zip(y.to_i128())
    }
}

impl List {
    pub(super) fn of(entries: impl IntoIterator<Item = Value>) -> List {
        let entries: Arc<[Value]> = entries.into_iter().collect();
        List {
            bulk: Bulk::around(&*entries),
            entries,
            style: ListStyle::Brackets,
            origin: None,
        }
    }
}
