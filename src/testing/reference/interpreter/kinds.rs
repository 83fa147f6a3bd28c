//! The built-in kinds, and the deck of cards.

use itertools::iproduct;

use super::value::{Text, Value};

const FACES: &str = "23456789TJQKA";
const SUITS: &str = "CDHS";

/// The built-in kind with this name, in the singular or the plural.
pub fn named(name: &str) -> Option<Value> {
    let test: fn(&Value) -> bool = match name.strip_suffix('s').unwrap_or(name) {
        "even" => |value| is_integer_that(value, |n| n % 2 == 0),
        "odd" => |value| is_integer_that(value, |n| n % 2 != 0),
        "prime" => |value| is_integer_that(value, |n| n > 1 && !has_factor(n)),
        "composite" => |value| is_integer_that(value, |n| n > 1 && has_factor(n)),
        "square" => |value| is_integer_that(value, |n| n >= 0 && n.isqrt().pow(2) == n),
        "integer" => |value| is_integer_that(value, |_| true),
        "vowel" => |value| is_letter_that(value, is_vowel),
        "consonant" => |value| is_letter_that(value, |letter| !is_vowel(letter)),
        "head" => |value| is_letter_that(value, |letter| letter == 'H'),
        "tail" => |value| is_letter_that(value, |letter| letter == 'T'),
        "club" => |value| suit(value) == Some('C'),
        "diamond" => |value| suit(value) == Some('D'),
        "heart" => |value| suit(value) == Some('H'),
        "spade" => |value| suit(value) == Some('S'),
        "jack" => |value| face(value) == Some(11),
        "queen" => |value| face(value) == Some(12),
        "king" => |value| face(value) == Some(13),
        "ace" => |value| face(value) == Some(14),
        _ => return None,
    };
    Some(Value::Kind(test))
}

fn is_integer_that(value: &Value, test: fn(i64) -> bool) -> bool {
    value.to_integer().is_ok_and(test)
}

fn has_factor(n: i64) -> bool {
    (2..=n.isqrt()).any(|factor| n % factor == 0)
}

fn is_letter_that(value: &Value, test: fn(char) -> bool) -> bool {
    let Value::Text(text) = value else {
        return false;
    };
    text.letter()
        .is_some_and(|letter| letter.is_alphabetic() && test(letter))
}

fn is_vowel(letter: char) -> bool {
    "AEIOUaeiou".contains(letter)
}

pub fn deck() -> Vec<Value> {
    let card = |(suit, face)| Value::text(&format!("{face}{suit}"));
    iproduct!(SUITS.chars(), FACES.chars()).map(card).collect()
}

/// From 0, if the text is a card.
pub fn place_in_deck(text: &Text) -> Option<usize> {
    let &[face, suit] = text.spelling.as_bytes() else {
        return None;
    };
    Some(SUITS.find(char::from(suit))? * FACES.len() + FACES.find(char::from(face))?)
}

fn place_of_card(value: &Value) -> Option<usize> {
    match value {
        Value::Text(text) => place_in_deck(text),
        _ => None,
    }
}

/// From 2 to 14 for an ace.
pub fn face(card: &Value) -> Option<usize> {
    Some(place_of_card(card)? % FACES.len() + 2)
}

pub fn suit(card: &Value) -> Option<char> {
    SUITS.chars().nth(place_of_card(card)? / FACES.len())
}
