//! What the writers of documents share: telling numbers and code from words, and escaping for XML.

use crate::eval::explain::Table;
use crate::render::style::harmless;

/// For each column, whether it holds only numbers, which are set to the right.
pub(super) fn numeric_columns(table: &Table) -> Vec<bool> {
    let is_numeric = |column: usize| {
        let mut cells = table.rows.iter().filter_map(|row| row.get(column));
        cells.all(|cell| is_number(cell))
    };
    (0..table.headings.len()).map(is_numeric).collect()
}

/// Whether a text is an integer or a fraction, as those are printed.
pub(crate) fn is_number(text: &str) -> bool {
    let mut parts = text.strip_prefix('-').unwrap_or(text).splitn(2, '/');
    parts.all(|digits| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Whether a text is a number with a decimal point.
pub(crate) fn is_decimal(text: &str) -> bool {
    text.contains('.') && is_number(&text.replacen('.', "", 1))
}

/// Whether a printed value is a formula in n, with its comment, or a polynomial.
pub(crate) fn is_symbolic(printed: &str) -> bool {
    [" # proved", " # guessed", "x^", " * x"]
        .iter()
        .any(|sign| printed.contains(sign))
}

/// A printed value that is worth typesetting, and the comment after it, which may be empty.
pub(super) fn formula_and_comment(printed: &str) -> Option<(&str, &str)> {
    if !is_symbolic(printed) && !printed.contains("sqrt(") {
        return None;
    }
    let (formula, comment) = printed.split_once(" # ").unwrap_or((printed, ""));
    Some((formula.trim_end(), comment))
}

/// Whether a cell of an explanation's table is a formula with its value, such as `3^2 = 9`.
pub(super) fn is_working(cell: &str) -> bool {
    cell.rsplit_once(" = ")
        .is_some_and(|(_, value)| is_number(value))
}

/// Sets what a sentence quotes between backticks with `code`, and the rest with `words`.
pub(super) fn prose(sentence: &str, words: fn(&str) -> String, code: fn(&str) -> String) -> String {
    let are_ticks_paired = sentence.matches('`').count().is_multiple_of(2);
    if !are_ticks_paired {
        return words(sentence);
    }
    sentence
        .split('`')
        .zip([words, code].iter().cycle())
        .map(|(run, set)| set(run))
        .collect()
}

/// Text for XML or HTML, between tags or in an attribute.
pub(crate) fn xml_escaped(text: &str) -> String {
    // XML has no way to write these two.
    let text = harmless(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
