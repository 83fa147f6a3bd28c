//! Kinds: what an entry can be tested against. Also the deck of cards, which some kinds speak of.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::{Collection, Value};
use crate::counting::fault::Result;
use crate::counting::number::{self, Number};

/// The kinds that are not simply an item or a collection.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Even,
    Odd,
    Prime,
    Composite,
    Square,
    Integer,
    Vowel,
    Consonant,
    Suit(char),
    Face(i64),
    Heads,
    Tails,
    /// Of any of these kinds.
    Union(Arc<[Value]>),
}

const FACES: &str = "23456789TJQKA";
const SUITS: &str = "CDHS";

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

impl Kind {
    pub const HOW_TO_COLLECT: &str = "a kind only tests items; to collect them, filter, as in `{c in deck: c in hearts}` or `{x in 1..20: x in even}`";

    /// The kind of this lower-case name, singular or plural.
    pub fn named(name: &str) -> Option<Kind> {
        let singular = |name| str::strip_suffix(name, 's').unwrap_or(name);
        NAMED
            .iter()
            .find(|(known, _)| singular(known) == singular(name))
            .map(|(_, kind)| kind.clone())
    }

    pub fn is_of_numbers(&self) -> bool {
        matches!(
            self,
            Kind::Even | Kind::Odd | Kind::Prime | Kind::Composite | Kind::Square | Kind::Integer
        )
    }

    fn holds(&self, entry: &Value) -> Result<bool> {
        match (self, entry) {
            (Kind::Union(kinds), _) => kinds
                .iter()
                .map(|kind| belongs(entry, kind))
                .find(|found| *found != Ok(false))
                .unwrap_or(Ok(false)),
            (_, Value::Number(number)) if number.is_integer() => self.holds_integer(number),
            (Kind::Suit(suit), _) => Ok(card(entry).is_some_and(|card| card.1 == *suit)),
            (Kind::Face(face), _) => Ok(card(entry).is_some_and(|card| card.0 == *face)),
            (_, Value::Text(text)) => Ok(text
                .chars()
                .exactly_one()
                .is_ok_and(|letter| self.holds_letter(letter))),
            _ => Ok(false),
        }
    }

    fn holds_integer(&self, integer: &Number) -> Result<bool> {
        Ok(match self {
            Kind::Integer => true,
            Kind::Even | Kind::Odd => {
                integer.modulo(&Number::from(2))?.is_zero() == (*self == Kind::Even)
            }
            Kind::Prime | Kind::Composite => match integer.to_natural() {
                Some(natural) if *integer > Number::ONE => {
                    number::is_prime(&natural)? == (*self == Kind::Prime)
                }
                _ => false,
            },
            Kind::Square => integer
                .to_natural()
                .is_some_and(|natural| number::isqrt(&natural).pow(2) == natural),
            _ => false,
        })
    }

    fn holds_letter(&self, letter: char) -> bool {
        // An accented letter goes with its base letter.
        let base = unicode_normalization::UnicodeNormalization::nfd(std::iter::once(letter))
            .next()
            .unwrap_or(letter);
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

/// Whether `entry` is of the kind that `kind` stands for.
pub(crate) fn belongs(entry: &Value, kind: &Value) -> Result<bool> {
    match kind {
        Value::Kind(kind) => kind.holds(entry),
        Value::Collection(collection) => Ok(collection.contains(entry)),
        Value::List(list) => Ok(entry == kind || list.entries.contains(entry)),
        item => Ok(entry == item),
    }
}

/// The face, from 2 to 14, and the suit of a card.
pub(crate) fn card(value: &Value) -> Option<(i64, char)> {
    let Value::Text(text) = value else {
        return None;
    };
    let (face, suit) = text.chars().collect_tuple()?;
    Some((FACES.find(face)? as i64 + 2, suit)).filter(|_| SUITS.contains(suit))
}

pub(crate) fn deck() -> Collection {
    SUITS
        .chars()
        .cartesian_product(FACES.chars())
        .map(|(suit, face)| Value::Text(format!("{face}{suit}").into()))
        .collect()
}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Kind::Union(kinds) => {
                write!(out, "{{{}}}", kinds.iter().map(Value::brief).format(", "))
            }
            _ => out.write_str(
                NAMED
                    .iter()
                    .find(|(_, kind)| kind == self)
                    .map_or("", |(name, _)| name),
            ),
        }
    }
}
