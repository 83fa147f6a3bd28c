//! Plurals, ordinals and lists.

use itertools::Itertools;

/// `1 box`, `3 boxes`.
pub(super) fn counted(number: i128, noun: &str) -> String {
    if number == 1 {
        format!("1 {noun}")
    } else {
        format!("{number} {}", plural(noun))
    }
}

/// It knows only the irregular nouns that explanations use.
pub(super) fn plural(noun: &str) -> String {
    match noun {
        "die" => "dice".to_owned(),
        "entry" | "copy" | "symmetry" => format!("{}ies", noun.trim_end_matches('y')),
        "box" | "toss" => format!("{noun}es"),
        _ => format!("{noun}s"),
    }
}

/// `first`, `twelfth`, `13th`.
pub(super) fn ordinal(number: usize) -> String {
    const WORDS: [&str; 13] = [
        "zeroth", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth",
        "ninth", "tenth", "eleventh", "twelfth",
    ];
    if let Some(word) = WORDS.get(number) {
        return (*word).to_owned();
    }
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

/// `a, b and c`.
pub(super) fn listed(parts: impl IntoIterator<Item = String>) -> String {
    match parts.into_iter().collect_vec().split_last() {
        Some((last, [])) => last.clone(),
        Some((last, earlier)) => format!("{} and {last}", earlier.join(", ")),
        None => String::new(),
    }
}

/// Ascending values as `3`, `1, 3 or 5`, `2 to 9`, or `2, 4, …, 20`.
pub(super) fn choice_of(values: &[i128]) -> String {
    const MOST_WRITTEN_OUT: usize = 6;
    match values {
        [] => String::new(),
        [only] => only.to_string(),
        [first, _, .., last] if last - first + 1 == values.len() as i128 => {
            format!("{first} to {last}")
        }
        [first, second, .., last] if values.len() > MOST_WRITTEN_OUT => {
            format!("{first}, {second}, …, {last}")
        }
        [earlier @ .., last] => format!("{} or {last}", earlier.iter().join(", ")),
    }
}

/// Whether a name reads as a noun.
pub(super) fn is_word(name: &str) -> bool {
    name.len() > 2
        && name
            .chars()
            .all(|letter| letter.is_alphabetic() || letter == ' ')
}

/// What follows "the 5": `boys`, or `in {a, b, c, d, e}`.
pub(super) fn among(name: &str) -> String {
    if is_word(name) {
        name.to_owned()
    } else {
        format!("in {name}")
    }
}
