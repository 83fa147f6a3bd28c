//! Phrases for the sentence in which a family says how its question was read.

use crate::counting::value::{Collection, Letter, Value};

/// A collection with copies is spelt out item by item if it has no more different items than this.
const MOST_SPELT_OUT: i128 = 8;

/// The items in words that say whether they are identical, such as
/// `one M, 4 identical I and 2 identical P`.
pub(crate) fn describe(items: &Collection) -> String {
    if !items.has_copies() {
        return describe_different(items);
    }
    if items.letters() > MOST_SPELT_OUT {
        return format!("{}, whose copies are identical", items.brief());
    }
    join_with_and((0..items.letters()).map(|letter| describe_copies(items, letter)))
}

/// Items without copies: by their named kinds if those cover them all, or else by their number.
fn describe_different(items: &Collection) -> String {
    let kinds = &items.notes.kinds;
    let in_kinds: i128 = kinds.iter().map(|(_, kind)| kind.letters()).sum();
    if kinds.is_empty() || in_kinds != items.letters() {
        let number = Value::Number(items.size()).brief();
        return format!("{} ({})", items.brief(), plural(number, "different item"));
    }
    let phrases = kinds
        .iter()
        .map(|(name, kind)| format!("{} distinct {name}", kind.letters()));
    join_with_and(phrases)
}

/// `one M`, `4 identical I`.
fn describe_copies(items: &Collection, letter: Letter) -> String {
    let item = items.item(letter);
    match items.copies(letter) {
        1 => format!("one {item}"),
        copies => format!("{copies} identical {item}"),
    }
}

/// `a`, `a and b`, `a, b and c`.
fn join_with_and(phrases: impl Iterator<Item = String>) -> String {
    let phrases: Vec<String> = phrases.collect();
    match &phrases[..] {
        [] | [_] => phrases.concat(),
        [earlier @ .., last] => format!("{} and {last}", earlier.join(", ")),
    }
}

/// `1 part`, `3 parts`, `2 boxes`.
pub(crate) fn plural(number: impl ToString, noun: &str) -> String {
    let number = number.to_string();
    let ending = if number == "1" {
        ""
    } else if noun.ends_with('x') {
        "es"
    } else {
        "s"
    };
    format!("{number} {noun}{ending}")
}
