//! Plurals, ordinals and lists.

use itertools::Itertools;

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

pub(super) fn ordinal(number: usize) -> String {
    const WORDS: [&str; 13] = [
        "zeroth", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth",
        "ninth", "tenth", "eleventh", "twelfth",
    ];
    let ending = match (number % 100, number % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    };
    WORDS
        .get(number)
        .map_or_else(|| format!("{number}{ending}"), |word| (*word).to_owned())
}

pub(super) fn plural(noun: &str) -> String {
    match noun {
        "die" => "dice".to_owned(),
        "entry" | "copy" | "symmetry" => format!("{}ies", noun.trim_end_matches('y')),
        "box" | "toss" => format!("{noun}es"),
        _ => format!("{noun}s"),
    }
}

/// `1 box`, `3 boxes`.
pub(super) fn counted(number: i128, noun: &str) -> String {
    format!(
        "{number} {}",
        if number == 1 {
            noun.to_owned()
        } else {
            plural(noun)
        }
    )
}

/// `a, b and c`.
pub(super) fn listed(parts: impl IntoIterator<Item = String>) -> String {
    match parts.into_iter().collect_vec().split_last() {
        Some((last, [])) => last.clone(),
        Some((last, earlier)) => format!("{} and {last}", earlier.join(", ")),
        None => String::new(),
    }
}

/// `3`, `1, 3 or 5`, `2 to 9`.
pub(super) fn choice_of(values: &[i128]) -> String {
    match values {
        [first, _, .., last] if last - first + 1 == values.len() as i128 => {
            format!("{first} to {last}")
        }
        [first, second, _, _, _, _, .., last] => format!("{first}, {second}, …, {last}"),
        [earlier @ .., last] if !earlier.is_empty() => {
            format!("{} or {last}", earlier.iter().join(", "))
        }
        _ => values.iter().join(""),
    }
}
