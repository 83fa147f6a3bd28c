//! How a course system is to mark an answer.
//!
//! Those systems compare numbers in floating point, and Moodle forgives an error of one part in
//! 10^14. So only a modest integer is marked as a number, and any other answer as text.

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;

use crate::render::number::split_sign;
use crate::render::sheet::{Exhibit, is_decimal, is_number};

/// With no more digits than this, an integer that is out by 1 is marked wrong.
const MOST_NUMERIC_DIGITS: usize = 12;
/// A fraction is also taken as a decimal, if that is exact within so many places.
const MOST_DECIMAL_PLACES: u32 = 12;
const DIGITS_IN_A_GROUP: usize = 3;

pub(super) enum Key {
    Integer(String),
    /// Any of these spellings is right.
    Text(Vec<String>),
    /// The teacher marks it.
    Essay,
}

impl Key {
    /// The key, and a sentence that tells the student how to write the answer.
    pub fn of(answer: &Exhibit) -> (Key, Option<&'static str>) {
        let Some(value) = answer.single_value() else {
            return (Key::Essay, None);
        };
        if !is_number(value) {
            return Key::of_text(value);
        }
        if let Some((above, below)) = value.split_once('/') {
            let mut spellings = vec![value.to_owned(), format!("{above} / {below}")];
            spellings.extend(exact_decimal(above, below));
            let advice = "Give your answer as a fraction a/b in lowest terms.";
            return (Key::Text(spellings), Some(advice));
        }
        if value.trim_start_matches('-').len() <= MOST_NUMERIC_DIGITS {
            return (Key::Integer(value.to_owned()), None);
        }
        let spellings = ["", ",", " ", "_"].map(|separator| grouped(value, separator));
        let advice = "Give your answer exactly, with all its digits.";
        (Key::Text(spellings.into()), Some(advice))
    }

    /// A decimal, a word or a row of entries has few spellings. A formula or a set has too many.
    fn of_text(value: &str) -> (Key, Option<&'static str>) {
        let is_plain = |letter: char| letter.is_alphanumeric() || letter == ' ';
        if is_decimal(value) {
            let advice = "Give your answer as a decimal, rounded as the question says.";
            return (Key::Text(vec![value.to_owned()]), Some(advice));
        }
        if !value.chars().all(is_plain) {
            return (Key::Essay, None);
        }
        let spellings = [" ", ", ", ","].map(|separator| value.replace(' ', separator));
        let advice = value
            .contains(' ')
            .then_some("Put a space between the entries.");
        (Key::Text(spellings.into_iter().unique().collect()), advice)
    }
}

/// An integer with a separator between its thousands.
fn grouped(integer: &str, separator: &str) -> String {
    let (sign, digits) = split_sign(integer);
    let groups = digits.as_bytes().rchunks(DIGITS_IN_A_GROUP).rev();
    sign.to_owned() + &groups.map(String::from_utf8_lossy).join(separator)
}

/// A fraction in lowest terms as a decimal, if that ends soon.
fn exact_decimal(above: &str, below: &str) -> Option<String> {
    let (sign, above) = split_sign(above);
    let above: BigUint = above.parse().ok()?;
    let below: BigUint = below.parse().ok()?;
    let scale = |places| BigUint::from(10_u8).pow(places);
    let places = (1..=MOST_DECIMAL_PLACES).find(|places| (scale(*places) % &below).is_zero())?;
    let (whole, part) = (above * scale(places) / below).div_rem(&scale(places));
    let width = places as usize;
    Some(format!("{sign}{whole}.{part:0width$}"))
}
