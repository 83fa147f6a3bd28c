//! The values of the language: numbers, texts, lists, collections and kinds.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use itertools::Itertools;

use super::number::Number;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    Number(Number),
    Bool(bool),
    Text(Arc<str>),
    List(List),
    /// What does not exist, such as `first` of no entries. It makes the nearest test false.
    Missing,
}

/// A list remembers how it was written, but only its entries decide equality.
#[derive(Clone, Debug)]
pub(crate) struct List {
    pub entries: Arc<[Value]>,
    pub style: ListStyle,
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
        Value::List(List { entries: entries.into_iter().collect(), style })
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
            Value::Missing => out.write_str("nothing"),
        }
    }
}

/// The letters of a board's file: 1 is `a`, 26 is `z`, 27 is `aa`.
pub(crate) fn file_name(file: i128) -> String {
    let files = std::iter::successors(Some(file), |rest| Some((rest - 1) / 26)).take_while(|rest| *rest > 0);
    let letters: Vec<char> = files.map(|rest| char::from(b'a' + ((rest - 1) % 26) as u8)).collect();
    letters.into_iter().rev().collect()
}

/// Reads `a4` or `AB12` as the square `(x, y)`.
pub(crate) fn read_square(name: &str) -> Option<(i128, i128)> {
    let (file, rank) = name.split_at(name.find(|letter: char| !letter.is_ascii_alphabetic()).filter(|at| *at > 0)?);
    let x = file.bytes().try_fold(0_i128, |x, letter| x.checked_mul(26)?.checked_add(i128::from(letter % 32)))?;
    rank.bytes().all(|digit| digit.is_ascii_digit()).then_some((x, rank.parse().ok()?))
}
