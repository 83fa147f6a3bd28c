//! Mathematics as MathML, which a browser sets with no script and no network.

use itertools::Itertools;
use math_core::{LatexToMathML, MathDisplay};

use super::markup::is_number;
use super::tex;
use crate::host;

/// The converter recurses once for each level of nesting, and a level takes at least one byte.
const LONGEST_TEX: usize = 8000;
const STACK_FOR_A_BYTE: usize = 8 << 10;
/// A formula of the language with no more characters than this is one element.
const LONGEST_UNBROKEN: usize = 30;

/// Environments that the converter lacks, each with its nearest kin.
const STAND_INS: [(&str, &str); 6] = [
    ("{split}", "{aligned}"),
    ("{smallmatrix}", "{matrix}"),
    ("\\begin{eqnarray}", "\\begin{darray}{rcl}"),
    ("\\begin{eqnarray*}", "\\begin{darray}{rcl}"),
    ("\\end{eqnarray}", "\\end{darray}"),
    ("\\end{eqnarray*}", "\\end{darray}"),
];

/// Sets the formulas of one page, whose equations are numbered in turn.
#[derive(Default)]
pub(crate) struct Typesetter {
    converter: LatexToMathML,
}

impl Typesetter {
    /// A formula in TeX, within its line or on a line of its own. Fails with what is wrong in it.
    pub fn set(&mut self, tex: &str, is_display: bool) -> Result<String, String> {
        if tex.trim().is_empty() {
            return Ok(String::new());
        }
        if tex.len() > LONGEST_TEX {
            return Err(format!("it is longer than {LONGEST_TEX} bytes"));
        }
        let tex = in_known_terms(tex);
        let display = if is_display {
            MathDisplay::Block
        } else {
            MathDisplay::Inline
        };
        let convert = || self.converter.convert_with_global_state(&tex, display);
        match host::with_stack(tex.len() * STACK_FOR_A_BYTE, convert) {
            Ok(converted) => Ok(converted.mathml),
            Err(error) => Err(error.error_message()),
        }
    }
}

/// A formula by itself. Fails with what is wrong in it.
pub(crate) fn from_tex(tex: &str, is_display: bool) -> Result<String, String> {
    Typesetter::default().set(tex, is_display)
}

/// The same formula, written as the converter needs it.
fn in_known_terms(tex: &str) -> String {
    let replace = |tex: String, (unknown, known): (&str, &str)| tex.replace(unknown, known);
    let tex = STAND_INS.into_iter().fold(without_dollars(tex), replace);
    let numbered = [
        "\\begin{equation",
        "\\begin{align}",
        "\\begin{align*}",
        "\\begin{gather",
    ];
    let can_have_tags = numbered.iter().any(|opening| tex.contains(opening));
    if tex.contains("\\tag") && !can_have_tags {
        return format!("\\begin{{equation*}}{tex}\\end{{equation*}}");
    }
    tex
}

/// `\text{if }x\text{ is odd}` for `\text{if $x$ is odd}`, whose dollars the converter would print.
fn without_dollars(tex: &str) -> String {
    let mut plain = String::new();
    let mut is_within_dollars = false;
    for letter in tex.chars() {
        if letter != '$' || plain.ends_with('\\') {
            plain.push(letter);
            continue;
        }
        plain += if is_within_dollars { "\\text{" } else { "}" };
        is_within_dollars = !is_within_dollars;
    }
    plain
}

/// A formula of the language. Browsers never break a `math` element, so there is one for each
/// piece. None if it has no usual form in mathematics.
pub(super) fn from_formula(text: &str) -> Option<String> {
    // The empty group keeps the space after a sign that ends a piece.
    let convert = |piece: &String| from_tex(&format!("\\displaystyle {piece} {{}}"), false).ok();
    let mut pieces = tex::formula(text)?;
    if text.len() <= LONGEST_UNBROKEN {
        pieces = vec![pieces.join(" ")];
    }
    let elements: Option<Vec<String>> = pieces.iter().map(convert).collect();
    Some(elements?.join("<wbr>"))
}

/// A printed value as TeX, to stand inside a formula. What is not a number stays text. As the
/// base of a power or a factorial, a fraction or a negative number gets brackets.
pub(crate) fn value_as_tex(printed: &str, is_base: bool) -> String {
    if is_number(printed) && is_base && printed.contains(['-', '/']) {
        return format!("{{\\left({}\\right)}}", tex::number(printed));
    }
    if is_number(printed) {
        return format!("{{{}}}", tex::number(printed));
    }
    let letters = printed.chars().map(as_tex_text).join("");
    format!("{{\\text{{{letters}}}}}")
}

fn as_tex_text(letter: char) -> String {
    match letter {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{letter}"),
        // The converter has no commands for these, so each has a twin that looks the same.
        '\\' => "\u{2216}".to_owned(),
        '^' => "\u{2c6}".to_owned(),
        '~' => "\u{223c}".to_owned(),
        _ => letter.to_string(),
    }
}
