//! The values of the language: numbers, texts, lists, collections and kinds.

mod bulk;
mod collection;
mod compare;
mod exact;
mod kind;
mod square;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::io::{self, Write};
use std::sync::Arc;

use itertools::Itertools;

use super::budget;
use super::fault::{Fault, Result};
use super::number::Number;
use bulk::Bulk;
pub(crate) use bulk::check_nesting;
pub(crate) use collection::{Builder, Collection, Letter, Run};
pub(crate) use compare::{Order, compare, equal, sort};
pub(crate) use exact::Exact;
pub(crate) use kind::{Kind, belongs, card, deck};
pub(crate) use square::{file_name, read_square};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    Number(Number),
    Bool(bool),
    Text(Arc<str>),
    List(List),
    Collection(Arc<Collection>),
    Kind(Kind),
    /// What does not exist, such as `first` of no entries. It makes the nearest test false.
    Missing,
}

/// A list remembers how it was written, but only its entries decide equality.
#[derive(Clone, Debug)]
pub(crate) struct List {
    pub entries: Arc<[Value]>,
    pub style: ListStyle,
    bulk: Bulk,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ListStyle {
    /// `[3, 2]`
    Brackets,
    /// `(0,3)`
    Pair,
    /// `a4`
    Square,
    /// `a1-a2`
    Domino,
}

impl Value {
    pub fn number(number: impl Into<Number>) -> Value {
        Value::Number(number.into())
    }

    pub fn list(entries: impl IntoIterator<Item = Value>) -> Value {
        Value::styled(ListStyle::Brackets, entries)
    }

    pub fn styled(style: ListStyle, entries: impl IntoIterator<Item = Value>) -> Value {
        let entries: Arc<[Value]> = entries.into_iter().collect();
        Value::List(List {
            bulk: Bulk::around(&*entries),
            entries,
            style,
        })
    }

    /// A character as an item: a digit is its number.
    pub fn character(character: char) -> Value {
        match character.to_digit(10) {
            Some(digit) => Value::number(i64::from(digit)),
            None => Value::Text(character.to_string().into()),
        }
    }

    /// The number, text or list of those that prints as `text`.
    pub fn read(text: &str) -> Option<Value> {
        Value::read_within(text, 0)
    }

    fn read_within(text: &str, depth: usize) -> Option<Value> {
        check_nesting(depth, "lists").ok()?;
        let inside = |open, close| text.strip_prefix(open)?.strip_suffix(close);
        match inside('[', ']').or(inside('(', ')')) {
            Some(entries) => entries
                .split_terminator(',')
                .map(|entry| Value::read_within(entry.trim(), depth + 1))
                .collect::<Option<Vec<_>>>()
                .map(Value::list),
            None if text.contains(['[', ']', '(', ')']) => None,
            None => Some(
                text.parse::<num_rational::BigRational>()
                    .map_or_else(|_| Value::Text(text.into()), Value::number),
            ),
        }
    }

    /// The same value, but that a text of one digit is that number.
    pub fn into_item(self) -> Value {
        match &self {
            Value::Text(text) if text.len() == 1 => {
                text.chars().next().map_or(self, Value::character)
            }
            _ => self,
        }
    }

    /// What sort of value this is, for messages.
    pub fn sort_name(&self) -> &'static str {
        match self {
            Value::Number(_) => "a number",
            Value::Bool(_) => "true or false",
            Value::Text(_) => "a text",
            Value::List(_) => "a list",
            Value::Collection(_) => "a collection",
            Value::Kind(_) => "a kind",
            Value::Missing => "nothing",
        }
    }

    /// The value as a message shows it: short, and without the work of printing a huge one.
    pub fn brief(&self) -> String {
        let text = match self {
            Value::Number(Number::Big(big)) if big.bits() > 400 => {
                return format!(
                    "a number of about {:.0} digits",
                    big.bits() as f64 * std::f64::consts::LOG10_2
                );
            }
            Value::Collection(collection) => collection.brief(),
            other => {
                // Writing stops when the buffer is full.
                let mut start = io::Cursor::new([0; 600]);
                write!(start, "{other}").unwrap_or_default();
                String::from_utf8_lossy(&start.get_ref()[..start.position() as usize]).into_owned()
            }
        };
        match text.char_indices().nth(130) {
            Some((cut, _)) => format!("{}…", &text[..cut]),
            None => text,
        }
    }

    /// The fault of finding this value where `wanted` belongs.
    pub fn is_not(&self, wanted: &str) -> Fault {
        match self {
            Value::Missing => Fault::undefined(format!(
                "expected {wanted}, but the entry asked for does not exist"
            )),
            _ => Fault::undefined(format!(
                "expected {wanted}, but `{}` is {}",
                self.brief(),
                self.sort_name()
            )),
        }
    }

    pub fn as_number(&self) -> Result<&Number> {
        match self {
            Value::Number(number) => Ok(number),
            other => Err(other.is_not("a number")),
        }
    }

    pub fn as_integer(&self) -> Result<&Number> {
        match self.as_number()? {
            whole if whole.is_integer() => Ok(whole),
            _ => Err(Fault::undefined(format!(
                "expected a whole number, but `{}` is a fraction",
                self.brief()
            ))),
        }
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
        match self {
            Value::Collection(collection) => Ok(collection.clone()),
            Value::Number(size) if size.is_negative() => Err(Fault::undefined(format!(
                "a size cannot be negative, but this one is {}",
                self.brief()
            ))),
            Value::Number(_) => Ok(Arc::new(Collection::range(
                &Number::ONE,
                self.as_integer()?,
            ))),
            Value::Text(text) => Ok(Arc::new(Collection::of_string(text))),
            Value::List(list) => Ok(Arc::new(list.entries.iter().cloned().collect())),
            Value::Kind(_) => Err(self.is_not("a collection").with_help(Kind::HOW_TO_COLLECT)),
            other => Err(other.is_not("a collection")),
        }
    }

    pub fn to_i128(&self) -> Option<i128> {
        match self {
            Value::Number(number) => number.to_i128(),
            _ => None,
        }
    }

    /// The two integers of a square or a step.
    pub fn to_pair(&self) -> Option<(i128, i128)> {
        let Value::List(list) = self else { return None };
        let [x, y] = &*list.entries else { return None };
        x.to_i128().zip(y.to_i128())
    }
}

impl From<Collection> for Value {
    fn from(collection: Collection) -> Value {
        Value::Collection(Arc::new(collection))
    }
}

impl PartialEq for List {
    fn eq(&self, other: &List) -> bool {
        self.entries == other.entries
    }
}

impl Eq for List {}

impl Hash for List {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.entries.hash(state);
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Number(number) => number.fmt(out),
            Value::Bool(truth) => truth.fmt(out),
            Value::Text(text) => text.fmt(out),
            Value::List(list) => match (list.style, self.to_pair()) {
                (ListStyle::Square, Some((x, y))) => write!(out, "{}{y}", file_name(x)),
                (ListStyle::Domino, _) => write!(out, "{}", list.entries.iter().format("-")),
                (ListStyle::Brackets, _) => write!(out, "[{}]", list.entries.iter().format(", ")),
                _ => write!(out, "({})", list.entries.iter().format(",")),
            },
            // Once the query has been stopped, nobody sees the text.
            Value::Collection(items) => {
                write!(
                    out,
                    "{{{}}}",
                    items
                        .iter()
                        .take_while(|_| budget::poll().is_ok())
                        .format(", ")
                )
            }
            Value::Kind(kind) => kind.fmt(out),
            Value::Missing => out.write_str("nothing"),
        }
    }
}
