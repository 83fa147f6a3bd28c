//! The names of squares, such as `a4`.

use super::{ListStyle, Value};

impl Value {
    /// Whether this is a square that prints by name, or a list or collection that starts with one.
    pub fn has_squares(&self) -> bool {
        match self {
            Value::List(list) => {
                list.style == ListStyle::Square
                    || list.entries.first().is_some_and(Value::has_squares)
            }
            Value::Collection(items) => items
                .runs()
                .first()
                .is_some_and(|run| run.first.has_squares()),
            _ => false,
        }
    }
}

/// The letters of a board's file: 1 is `a`, 26 is `z`, 27 is `aa`.
pub(crate) fn file_name(file: i128) -> String {
    let files = std::iter::successors(Some(file), |rest| Some((rest - 1) / 26))
        .take_while(|rest| *rest > 0);
    let letters: Vec<char> = files
        .map(|rest| char::from(b'a' + ((rest - 1) % 26) as u8))
        .collect();
    letters.into_iter().rev().collect()
}

/// Reads `a4` or `AB12` as the square `(x, y)`.
pub(crate) fn read_square(name: &str) -> Option<(i128, i128)> {
    let (file, rank) = name.split_at(
        name.find(|letter: char| !letter.is_ascii_alphabetic())
            .filter(|at| *at > 0)?,
    );
    let x = file.bytes().try_fold(0_i128, |x, letter| {
        x.checked_mul(26)?.checked_add(i128::from(letter % 32))
    })?;
    rank.bytes()
        .all(|digit| digit.is_ascii_digit())
        .then_some((x, rank.parse().ok()?))
}
