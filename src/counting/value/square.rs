//! The names of squares, such as `a4`.

use super::types::{ListStyle, Value};

const LETTERS: i128 = 26;

impl Value {
    /// Whether this is a square that prints by name, or a list or collection that starts with one.
    pub fn has_squares(&self) -> bool {
        let first = match self {
            Value::List(list) if list.style == ListStyle::Square => return true,
            Value::List(list) => list.entries.first(),
            Value::Collection(items) => items.runs().first().map(|run| &run.first),
            _ => None,
        };
        first.is_some_and(Value::has_squares)
    }
}

/// The letters of a board's file: 1 is `a`, 26 is `z`, 27 is `aa`.
pub(crate) fn file_name(mut file: i128) -> String {
    let mut name = String::new();
    while file > 0 {
        name.insert(0, char::from(b'a' + ((file - 1) % LETTERS) as u8));
        file = (file - 1) / LETTERS;
    }
    name
}

/// Reads `a4` or `AB12` as the square `(x, y)`.
pub(crate) fn read_square(name: &str) -> Option<(i128, i128)> {
    let (file, rank) = name.split_at(name.find(|letter: char| !letter.is_ascii_alphabetic())?);
    if file.is_empty() || !rank.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let mut x: i128 = 0;
    for letter in file.bytes() {
        let place_in_alphabet = letter.to_ascii_lowercase() - b'a' + 1;
        x = x
            .checked_mul(LETTERS)?
            .checked_add(place_in_alphabet.into())?;
    }
    Some((x, rank.parse().ok()?))
}
