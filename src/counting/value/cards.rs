//! The deck of cards. A card is a text such as `TH`: its face, and then its suit.

use itertools::{Itertools, iproduct};

use super::text::{FACES, SUITS};
use super::types::{Collection, Value};

/// The face, from 2 to 14, and the suit of a card.
pub(crate) fn card(value: &Value) -> Option<(i64, char)> {
    let Value::Text(text) = value else {
        return None;
    };
    let (face, suit) = text.chars().collect_tuple()?;
    let face = FACES.find(face)? as i64 + 2;
    SUITS.contains(suit).then_some((face, suit))
}

/// The 52 cards, suit by suit.
pub(crate) fn deck() -> Collection {
    let name = |(suit, face)| Value::Text(format!("{face}{suit}").into());
    iproduct!(SUITS.chars(), FACES.chars()).map(name).collect()
}
