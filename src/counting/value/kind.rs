//! Kinds: the names of the built-in ones, and the test of an entry against any kind.

use std::fmt;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::cards::card;
use super::compare::is_same_item;
use super::types::{Collection, Kind, Value};
use crate::counting::fault::Result;
use crate::counting::number::{self, Number};

const NAMED: [(&str, Kind); 18] = [
    ("even", Kind::Even),
    ("odd", Kind::Odd),
    ("prime", Kind::Prime),
    ("composite", Kind::Composite),
    ("square", Kind::Square),
    ("integer", Kind::Integer),
    ("vowel", Kind::Vowel),
    ("consonant", Kind::Consonant),
    ("hearts", Kind::Suit('H')),
    ("spades", Kind::Suit('S')),
    ("clubs", Kind::Suit('C')),
    ("diamonds", Kind::Suit('D')),
    ("aces", Kind::Face(14)),
    ("kings", Kind::Face(13)),
    ("queens", Kind::Face(12)),
    ("jacks", Kind::Face(11)),
    ("heads", Kind::Heads),
    ("tails", Kind::Tails),
];

/// Whether `entry` is of the kind that `kind` stands for: a built-in kind, a collection or list
/// that holds it, or the item itself.
pub(crate) fn belongs(entry: &Value, kind: &Value) -> Result<bool> {
    match kind {
        Value::Kind(kind) => kind.holds(entry),
        Value::Collection(items) if items.contains(entry) => Ok(true),
        Value::Collection(items) => Ok(holds_other_spelling(items, entry)),
        Value::List(list) => {
            Ok(is_same_item(entry, kind)
                || list.entries.iter().any(|item| is_same_item(entry, item)))
        }
        item => Ok(entry == item),
    }
}

/// Whether a collection that lacks `entry` holds the same item, spelt otherwise.
fn holds_other_spelling(items: &Collection, entry: &Value) -> bool {
    let Value::List(list) = entry else {
        return false;
    };
    if !items.bulk.has_other_spellings() && !list.bulk.has_other_spellings() {
        return false;
    }
    let has_boxes = items.bulk.has_boxes || list.bulk.has_boxes;
    // An edge has only one other spelling, so a large graph need not be gone through.
    if let [one, other] = &*list.entries
        && list.bulk.depth == 1
        && !has_boxes
    {
        let turned = items.own(&Value::pair(other.clone(), one.clone()));
        return turned.is_some_and(|turned| is_same_item(entry, &turned));
    }
    items.runs.iter().any(|run| is_same_item(entry, &run.first))
}

impl Kind {
    pub const HOW_TO_COLLECT: &str = "a kind only tests items; to collect them, filter, as in \
        `{c in deck: c in hearts}` or `{x in 1..20: x in even}`";

    /// The kind of this lower-case name, singular or plural.
    pub fn named(name: &str) -> Option<Kind> {
        let singular = |name| str::strip_suffix(name, 's').unwrap_or(name);
        let row = NAMED
            .iter()
            .find(|(known, _)| singular(known) == singular(name));
        row.map(|(_, kind)| kind.clone())
    }

    /// The kind that a bare item is named after, in the plural. Heads and tails are single items anyway.
    pub fn named_by(item: &Value) -> Option<Kind> {
        let Value::Text(name) = item else {
            return None;
        };
        if !name.ends_with(['s', 'S']) || !name.is_bare() {
            return None;
        }
        Kind::named(&name.to_lowercase()).filter(|kind| !matches!(kind, Kind::Heads | Kind::Tails))
    }

    pub fn is_of_numbers(&self) -> bool {
        use Kind::{Composite, Even, Integer, Odd, Prime, Square};
        matches!(self, Even | Odd | Prime | Composite | Square | Integer)
    }

    fn holds(&self, entry: &Value) -> Result<bool> {
        Ok(match (self, entry) {
            (Kind::Union(kinds), _) => belongs_to_any(entry, kinds)?,
            (_, Value::Number(number)) if number.is_integer() => self.holds_integer(number)?,
            (Kind::Suit(wanted), _) => card(entry).is_some_and(|(_, suit)| suit == *wanted),
            (Kind::Face(wanted), _) => card(entry).is_some_and(|(face, _)| face == *wanted),
            (_, Value::Text(text)) => {
                let letter = text.chars().exactly_one();
                letter.is_ok_and(|letter| self.holds_letter(letter))
            }
            _ => false,
        })
    }

    fn holds_integer(&self, integer: &Number) -> Result<bool> {
        Ok(match self {
            Kind::Integer => true,
            Kind::Even => integer.modulo(&Number::from(2))?.is_zero(),
            Kind::Odd => !integer.modulo(&Number::from(2))?.is_zero(),
            Kind::Prime => primality(integer)? == Some(true),
            Kind::Composite => primality(integer)? == Some(false),
            Kind::Square => {
                let natural = integer.to_natural();
                natural.is_some_and(|natural| number::isqrt(&natural).pow(2) == natural)
            }
            _ => false,
        })
    }

    fn holds_letter(&self, letter: char) -> bool {
        // An accented letter goes with its base letter.
        let base = letter.nfd().next().unwrap_or(letter);
        let is_vowel = "AEIOUaeiou".contains(base);
        match self {
            Kind::Vowel => is_vowel,
            Kind::Consonant => letter.is_alphabetic() && !is_vowel,
            Kind::Heads => letter == 'H',
            Kind::Tails => letter == 'T',
            _ => false,
        }
    }
}

fn belongs_to_any(entry: &Value, kinds: &[Value]) -> Result<bool> {
    for kind in kinds {
        if belongs(entry, kind)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether an integer is prime or composite. One below 2 is neither.
fn primality(integer: &Number) -> Result<Option<bool>> {
    let natural = integer.to_natural().filter(|_| *integer > Number::ONE);
    natural
        .map(|natural| number::is_prime(&natural))
        .transpose()
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Kind::Union(kinds) = self {
            return write!(out, "{{{}}}", kinds.iter().map(Value::brief).format(", "));
        }
        let row = NAMED.iter().find(|(_, kind)| kind == self);
        out.write_str(row.map_or("", |(name, _)| name))
    }
}
