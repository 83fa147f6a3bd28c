//! Numbers for a person to read: grouped so that they paste back, abbreviated when huge, fractions
//! with their decimal.
//!
//! Everything here works on a number as it is printed, so the cost does not depend on arithmetic.

use itertools::Itertools;

/// Up to this many digits are read at a glance.
const MOST_UNGROUPED: usize = 6;
const MOST_UNABBREVIATED: usize = 300;
/// Of a number that only says how long a listing is.
const MOST_EXACT_DIGITS: usize = 15;
const KEPT_AT_EACH_END: usize = 20;
const SIGNIFICANT_DIGITS: i64 = 6;
/// A smaller decimal is written with a power of ten.
const LEAST_PLAIN_EXPONENT: i64 = -7;
/// More than a float can hold.
const LEADING_DIGITS: usize = 20;

/// `-1234567/2` as `-1_234_567/2`.
pub(crate) fn grouped(number: &str) -> String {
    each_part(number, |digits| {
        if digits.len() <= MOST_UNGROUPED {
            return digits.to_owned();
        }
        digits
            .as_bytes()
            .rchunks(3)
            .rev()
            .map(String::from_utf8_lossy)
            .join("_")
    })
}

/// The first and last digits and how many there are, if the number is huge.
pub(crate) fn abbreviated(number: &str) -> Option<String> {
    let mut parts = number.trim_start_matches('-').split('/');
    if parts.all(|digits| digits.len() <= MOST_UNABBREVIATED) {
        return None;
    }
    Some(each_part(number, abbreviated_digits))
}

fn abbreviated_digits(digits: &str) -> String {
    if digits.len() <= MOST_UNABBREVIATED {
        return grouped(digits);
    }
    let first = &digits[..KEPT_AT_EACH_END];
    let last = &digits[digits.len() - KEPT_AT_EACH_END..];
    let length = grouped(&digits.len().to_string());
    format!("{first}…{last} ({length} digits)")
}

/// Abbreviated if it is huge, and otherwise grouped.
pub(crate) fn brief(number: &str) -> String {
    abbreviated(number).unwrap_or_else(|| grouped(number))
}

/// The length of a listing: grouped, or as `about 1.2e20` if its digits would not be read.
pub(crate) fn roughly(digits: &str) -> String {
    if digits.len() <= MOST_EXACT_DIGITS {
        return grouped(digits);
    }
    format!("about {}", rounded(digits, MOST_EXACT_DIGITS))
}

/// A number that is longer than `room`, as `1.2e9`. Any other text stays as it is.
pub(crate) fn rounded(number: &str, room: usize) -> String {
    match with_exponent(number) {
        Some(short) if number.len() > room && short.len() < number.len() => short,
        _ => number.to_owned(),
    }
}

/// A number as `1.2e9`, if the text is one.
fn with_exponent(number: &str) -> Option<String> {
    let (sign, magnitude) = split_sign(number);
    let (above, below) = magnitude.split_once('/').unwrap_or((magnitude, "1"));
    let mut bytes = above.bytes().chain(below.bytes());
    if !bytes.all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let (mantissa, exponent) = scientific(above, below, 1)?;
    Some(format!("{sign}{mantissa}e{exponent}"))
}

/// The mantissa, to so many places, and the exponent of a fraction.
fn scientific(above: &str, below: &str, places: usize) -> Option<(String, i64)> {
    let (above_lead, above_scale) = leading(above)?;
    let (below_lead, below_scale) = leading(below)?;
    let written = format!("{:.*e}", places, above_lead / below_lead);
    let (mantissa, exponent) = written.split_once('e')?;
    let exponent = exponent.parse::<i64>().ok()? + above_scale - below_scale;
    Some((mantissa.to_owned(), exponent))
}

/// `= 0.25` or `≈ 0.166667`, if the number is a fraction.
pub(crate) fn decimal(number: &str) -> Option<String> {
    let (sign, magnitude) = split_sign(number);
    let (above, below) = magnitude.split_once('/')?;
    let (mantissa, exponent) = scientific(above, below, SIGNIFICANT_DIGITS as usize - 1)?;
    if !(LEAST_PLAIN_EXPONENT..SIGNIFICANT_DIGITS).contains(&exponent) {
        return Some(format!("≈ {sign}{mantissa} * 10^{exponent}"));
    }
    let places = SIGNIFICANT_DIGITS - 1 - exponent;
    let value: f64 = format!("{mantissa}e{exponent}").parse().ok()?;
    let digits = format!("{value:.*}", places as usize);
    let is_exact = below
        .parse::<u64>()
        .is_ok_and(|below| 10_u64.pow(places as u32).is_multiple_of(below));
    Some(if is_exact {
        format!("= {sign}{}", digits.trim_end_matches('0'))
    } else {
        format!("≈ {sign}{digits}")
    })
}

/// The first digits as a float, and how many follow them.
fn leading(digits: &str) -> Option<(f64, i64)> {
    let (first, rest) = digits.split_at_checked(digits.len().min(LEADING_DIGITS))?;
    Some((first.parse().ok()?, rest.len() as i64))
}

/// Rewrites the digits of the numerator, and of the denominator if there is one.
fn each_part(number: &str, rewrite: impl Fn(&str) -> String) -> String {
    let (sign, magnitude) = split_sign(number);
    format!("{sign}{}", magnitude.split('/').map(rewrite).join("/"))
}

pub(crate) fn split_sign(number: &str) -> (&str, &str) {
    number
        .strip_prefix('-')
        .map_or(("", number), |magnitude| ("-", magnitude))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_numbers_are_grouped() {
        assert_eq!(
            ["362880", "3628800", "-1/123456789"].map(grouped),
            ["362880", "3_628_800", "-1/123_456_789"]
        );
    }

    #[test]
    fn huge_numbers_are_abbreviated() {
        assert_eq!(abbreviated(&format!("-{}", "7".repeat(300))), None);
        let expected = format!("1/1{}…{}2 (301 digits)", "0".repeat(19), "0".repeat(19));
        assert_eq!(
            abbreviated(&format!("1/1{}2", "0".repeat(299))),
            Some(expected)
        );
    }

    #[test]
    fn only_long_numbers_are_rounded() {
        let rounded =
            ["12345", "126000", "-1/30000000", "9999999", "abcdefgh"].map(|text| rounded(text, 5));
        assert_eq!(rounded, ["12345", "1.3e5", "-3.3e-8", "1.0e7", "abcdefgh"]);
    }

    #[test]
    fn fractions_have_a_decimal() {
        let tiny = format!("1/3{}", "0".repeat(400));
        for (fraction, expected) in [
            ("1/6", "≈ 0.166667"),
            ("-7/2", "= -3.5"),
            ("1/1024", "≈ 0.000976562"),
            ("9999999/10000000", "≈ 1.00000"),
            ("1000001/2", "≈ 500000"),
            (&tiny, "≈ 3.33333 * 10^-401"),
        ] {
            assert_eq!(decimal(fraction).as_deref(), Some(expected));
        }
        assert_eq!(decimal("7"), None);
    }
}
