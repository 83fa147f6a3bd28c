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

/// The nouns of explanations that follow no rule.
const IRREGULAR: [(&str, &str); 8] = [
    ("die", "dice"),
    ("person", "people"),
    ("man", "men"),
    ("woman", "women"),
    ("child", "children"),
    ("freshman", "freshmen"),
    ("wife", "wives"),
    ("vertex", "vertices"),
];

/// The plural of a phrase that ends in its noun.
pub(super) fn plural(phrase: &str) -> String {
    let noun = phrase.rsplit(' ').next().unwrap_or(phrase);
    match IRREGULAR.iter().find(|(one, _)| *one == noun) {
        Some((_, many)) => format!("{}{many}", phrase.trim_end_matches(noun)),
        None if ["s", "x", "ch", "sh"]
            .iter()
            .any(|ending| noun.ends_with(*ending)) =>
        {
            format!("{phrase}es")
        }
        None if ["ry", "dy", "ny", "py"]
            .iter()
            .any(|ending| noun.ends_with(*ending)) =>
        {
            format!("{}ies", phrase.trim_end_matches('y'))
        }
        None => format!("{phrase}s"),
    }
}

/// The singular of a word that [`is_plural`].
pub(super) fn singular(many: &str) -> String {
    if let Some((one, _)) = IRREGULAR.iter().find(|(_, known)| *known == many) {
        return (*one).to_owned();
    }
    if let Some(stem) = many.strip_suffix("ies") {
        let keeps_its_e = ["t", "p", "cook", "mov"].contains(&stem);
        return format!("{stem}{}", if keeps_its_e { "ie" } else { "y" });
    }
    let takes_es = ["ches", "shes", "sses", "xes"]
        .iter()
        .any(|ending| many.ends_with(ending));
    let ending = if takes_es { "es" } else { "s" };
    many.strip_suffix(ending).unwrap_or(many).to_owned()
}

/// Whether a name reads as a plural noun, as `boys` does and `red` and `physics` do not.
pub(super) fn is_plural(name: &str) -> bool {
    let is_singular = ["ss", "us", "is", "ics"]
        .iter()
        .any(|ending| name.ends_with(ending));
    let is_regular = is_word(name) && name.len() > 3 && name.ends_with('s') && !is_singular;
    is_regular || IRREGULAR.iter().any(|(_, many)| *many == name)
}

/// `two`, `twelve`, `13`.
pub(super) fn in_words(number: i128) -> String {
    const WORDS: [&str; 13] = [
        "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
        "eleven", "twelve",
    ];
    let word = usize::try_from(number).ok().and_then(|at| WORDS.get(at));
    word.map_or(number.to_string(), |word| (*word).to_owned())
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
    joined_by("and", parts)
}

/// `a, b or c`.
pub(super) fn either(parts: impl IntoIterator<Item = String>) -> String {
    joined_by("or", parts)
}

fn joined_by(word: &str, parts: impl IntoIterator<Item = String>) -> String {
    match parts.into_iter().collect_vec().split_last() {
        Some((last, [])) => last.clone(),
        Some((last, earlier)) => format!("{} {word} {last}", earlier.join(", ")),
        None => String::new(),
    }
}

/// Ascending values as `3`, `1, 3 or 5`, `2 to 9`, or `2, 4, …, 20`. Dots stand only for values
/// that go up evenly.
pub(super) fn choice_of(values: &[i128]) -> String {
    const MOST_BEFORE_DOTS: usize = 6;
    const MOST_WRITTEN_OUT: usize = 16;
    let neighbours = values.iter().tuple_windows();
    let gap = neighbours
        .map(|(value, next)| next - value)
        .all_equal_value();
    match (values, gap) {
        ([first, _, _, _, .., last], Ok(1)) => format!("{first} to {last}"),
        ([first, second, .., last], Ok(_)) if values.len() > MOST_BEFORE_DOTS => {
            format!("{first}, {second}, …, {last}")
        }
        ([first, .., last], _) if values.len() > MOST_WRITTEN_OUT => {
            format!("one of {} values between {first} and {last}", values.len())
        }
        _ => either(values.iter().map(i128::to_string)),
    }
}

/// The same text with a capital letter, unless it starts with something of the user's.
pub(super) fn capitalised(text: &str) -> String {
    match text.strip_prefix("the ") {
        Some(rest) => format!("The {rest}"),
        None => text.to_owned(),
    }
}

/// Whether a name reads as a noun.
fn is_word(name: &str) -> bool {
    name.len() > 2
        && name
            .chars()
            .all(|letter| letter.is_alphabetic() || letter == ' ')
}

/// Groups of equal things by their sizes, the largest first, such as "three of a kind and a pair".
/// Those that stand alone are not named.
pub(super) fn matches_in_words(sizes: &[i128]) -> String {
    let groups = sizes.iter().filter(|size| **size > 1).dedup_with_count();
    let groups = groups.map(|(alike, size)| match (alike, size) {
        (1, 2) => "a pair".to_owned(),
        (1, _) => format!("{} of a kind", in_words(*size)),
        (_, 2) => format!("{} pairs", in_words(alike as i128)),
        _ => format!(
            "{} sets of {} of a kind",
            in_words(alike as i128),
            in_words(*size)
        ),
    });
    match listed(groups) {
        words if words.is_empty() => "no match".to_owned(),
        words if sizes.contains(&1) => format!("{words}, with no other match"),
        words => words,
    }
}
