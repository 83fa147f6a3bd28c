//! Sentences, code and formulas within a line of LaTeX.

use super::escape::{escaped, typewritten};
use crate::render::sheet::markup::prose;
use crate::render::sheet::tex;

/// Words that may quote code between backticks.
pub(super) fn sentence(words: &str) -> String {
    prose(words, escaped, code)
}

pub(super) fn code(text: &str) -> String {
    format!("\\texttt{{{}}}", typewritten(text))
}

/// A formula of the language, typeset if it can be. `style` is TeX that goes at its start.
pub(super) fn formula(text: &str, style: &str) -> String {
    match tex::formula(text) {
        Some(pieces) => format!("${style}{}$", pieces.join("\\allowbreak\n")),
        None => code(text),
    }
}
