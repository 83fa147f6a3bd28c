//! Text for LaTeX, in which no character is a command, and none stops the compiler.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::render::style::one_line;

pub(super) fn escaped(text: &str) -> String {
    spelt(text, |letter| {
        let command = match letter {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => return Some(format!("\\{letter}")),
            '\\' => r"\textbackslash{}",
            '^' => r"\textasciicircum{}",
            '~' => r"\textasciitilde{}",
            '<' => r"\textless{}",
            '>' => r"\textgreater{}",
            '|' => r"\textbar{}",
            '"' => r#"\texttt{"}"#,
            // These would join the next character in a ligature.
            '-' => "-{}",
            '`' => "{}`{}",
            _ => return None,
        };
        Some(command.to_owned())
    })
}

/// For a typewriter face, which has a glyph for every sign.
pub(super) fn typewritten(text: &str) -> String {
    let spelt = spelt(text, |letter| match letter {
        '#' | '$' | '%' | '&' => Some(format!("\\{letter}")),
        '_' | '{' | '}' | '\\' | '^' | '~' => Some(format!("\\symbol{{{}}}", u32::from(letter))),
        '`' => Some("{}`".to_owned()),
        _ => None,
    });
    spelt.replace("  ", " \\ ")
}

fn spelt(text: &str, special: impl Fn(char) -> Option<String>) -> String {
    let spell = |letter: char| match sign(letter) {
        Some(command) => format!("\\ensuremath{{{command}}}"),
        None => special(letter).unwrap_or_else(|| letter.to_string()),
    };
    one_line(text).nfc().map(spell).collect()
}

fn sign(letter: char) -> Option<&'static str> {
    Some(match letter {
        '…' => r"\ldots",
        '→' => r"\to",
        '×' => r"\times",
        '·' => r"\cdot",
        '÷' => r"\div",
        '−' => "-",
        '≤' => r"\le",
        '≥' => r"\ge",
        '≠' => r"\ne",
        '≈' => r"\approx",
        '★' => r"\star",
        '♠' => r"\spadesuit",
        '♥' => r"\heartsuit",
        '♦' => r"\diamondsuit",
        '♣' => r"\clubsuit",
        _ => return None,
    })
}

/// pdfLaTeX has only Latin letters, so there each other character shows as its code point. The Unicode engines take
/// them all, from whatever font is set.
pub(super) fn preamble_for(body: &str) -> String {
    // The ogonek is the one common accent that the standard fonts lack.
    let is_accent = |letter: char| {
        "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30b}\u{30c}\u{327}"
            .contains(letter)
    };
    let is_known = |letter: char| {
        let is_accented =
            letter < '\u{180}' && letter.nfd().all(|part| part.is_ascii() || is_accent(part));
        is_accented || "ßæÆøØœŒłŁı¡¿–—‘’“”\u{a0}".contains(letter)
    };
    let declare = |letter: char| {
        format!(
            "  \\DeclareUnicodeCharacter{{{0:04X}}}{{\\fbox{{\\tiny U+{0:04X}}}}}\n",
            u32::from(letter)
        )
    };
    let unknown = body
        .chars()
        .filter(|letter| !letter.is_ascii())
        .unique()
        .filter(|letter| !is_known(*letter));
    let declarations: String = unknown.map(declare).collect();
    if declarations.is_empty() {
        declarations
    } else {
        format!("\\usepackage{{iftex}}\n\\ifPDFTeX\n{declarations}\\fi\n")
    }
}
