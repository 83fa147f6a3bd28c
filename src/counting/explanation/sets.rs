//! A collection as a textbook writes it. Dots stand only for items that follow one by one.

use itertools::Itertools;

use crate::counting::value::{Collection, Value};

/// A collection with more objects than this is written by its ranges.
const MOST_LAID_OUT: i128 = 500;
const MOST_PIECES: usize = 16;
const SHORTEST_ELIDED: usize = 7;

/// Such as `{A, A, B}`, `{1, 2, …, 9}` or `{ann, p1, p2, …, p8}`.
pub(crate) fn written(items: &Collection) -> String {
    let size = items.size().to_i128();
    if size.is_none_or(|size| size > MOST_LAID_OUT) {
        return by_ranges(items);
    }
    let objects = items.iter().collect_vec();
    let mut pieces = Vec::new();
    for stretch in objects.chunk_by(is_followed_by) {
        match stretch {
            [first, second, .., last] if stretch.len() >= SHORTEST_ELIDED => {
                pieces.push(format!(
                    "{}, {}, …, {}",
                    first.brief(),
                    second.brief(),
                    last.brief()
                ));
            }
            _ => pieces.extend(stretch.iter().map(Value::brief)),
        }
    }
    if pieces.len() > MOST_PIECES {
        const SHOWN: usize = 4;
        let start = objects.iter().take(SHOWN).map(Value::brief).join(", ");
        return format!("{{{start} and {} more}}", objects.len() - SHOWN);
    }
    format!("{{{}}}", pieces.join(", "))
}

/// Whether a phrase ends in a set of which [`written`] gave only the start.
pub(super) fn is_cut_short(phrase: &str) -> bool {
    phrase.ends_with(" more}")
}

fn by_ranges(items: &Collection) -> String {
    match (items.runs(), items.bounds()) {
        ([run], Some((_, last))) if run.copies == 1 => {
            let [first, second] = [0, 1].map(|letter| items.item(letter).brief());
            format!("{{{first}, {second}, …, {}}}", Value::Number(last).brief())
        }
        _ => items.brief(),
    }
}

/// Whether one item comes just before the other: 4 and 5, A and B, or p9 and p10.
fn is_followed_by(one: &Value, next: &Value) -> bool {
    match (numbered(one), numbered(next)) {
        (Some((stem, number)), Some((next_stem, next_number))) => {
            stem == next_stem && number.checked_add(1) == Some(next_number)
        }
        _ => false,
    }
}

/// An item as a stem and a number. The number of a single character is its code.
fn numbered(item: &Value) -> Option<(Option<String>, i128)> {
    let Value::Text(text) = item else {
        return Some((None, item.to_i128()?));
    };
    if let Ok(letter) = text.chars().exactly_one() {
        return Some((Some(String::new()), u32::from(letter).into()));
    }
    let stem = text.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let number = text.strip_prefix(stem)?.parse().ok()?;
    Some((Some(format!("{stem}#")), number))
}
