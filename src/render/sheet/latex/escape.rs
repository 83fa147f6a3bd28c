//! Text for LaTeX, in which no character is a command, and none stops the compiler.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use crate::render::style::one_line;

/// A longer word may break across lines.
const LONGEST_UNBROKEN_WORD: usize = 30;
const LETTERS_TO_A_PIECE: usize = 10;
/// The line end keeps the lines of the file short, and TeX ignores it after a command.
const MAY_BREAK: &str = "\\allowbreak\n";

/// The combining accents that the standard fonts have.
const ACCENTS: &str =
    "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30b}\u{30c}\u{327}\u{328}";
const OTHER_KNOWN_LETTERS: &str = "ßæÆøØœŒłŁı¡¿–—‘’“”«»\u{a0}";
const END_OF_LATIN_LETTERS: char = '\u{180}';

/// Text in which each character has its own glyph, and long words can break.
pub(super) fn escaped(text: &str) -> String {
    let text: String = one_line(text).nfc().collect();
    let spelt = text.split(' ').map(breakable_word).join(" ");
    // Two hyphens or two commas would join in a ligature. A replacement skips every other pair.
    let parted = |text: String| text.replace("--", "-{}-").replace(",,", ",{},");
    parted(parted(spelt))
}

/// The same for a typewriter face, where every space counts.
pub(super) fn typewritten(text: &str) -> String {
    escaped(text).replace("  ", " \\ ")
}

fn breakable_word(word: &str) -> String {
    let letters = word.chars().map(spelt).collect_vec();
    if letters.len() <= LONGEST_UNBROKEN_WORD {
        return letters.concat();
    }
    let pieces = letters.chunks(LETTERS_TO_A_PIECE);
    pieces.map(|piece| piece.concat()).join(MAY_BREAK)
}

fn spelt(letter: char) -> String {
    if let Some(command) = mathematical_sign(letter) {
        return format!("\\ensuremath{{{command}}}");
    }
    let command = match letter {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => return format!("\\{letter}"),
        '\\' => r"\textbackslash{}",
        '^' => r"\textasciicircum{}",
        '~' => r"\textasciitilde{}",
        '<' => r"\textless{}",
        '>' => r"\textgreater{}",
        '|' => r"\textbar{}",
        '"' => r"\textquotedbl{}",
        '\'' => r"\textquotesingle{}",
        '`' => r"\textasciigrave{}",
        _ => return letter.to_string(),
    };
    command.to_owned()
}

fn mathematical_sign(letter: char) -> Option<&'static str> {
    Some(match letter {
        '…' => r"\ldots",
        '→' => r"\to",
        '×' => r"\times",
        '·' => r"\cdot",
        '÷' => r"\div",
        '−' => "-",
        '±' => r"\pm",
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

/// pdfLaTeX has only Latin letters, so there each other character of the body shows as its code
/// point. The Unicode engines take them all, from whatever font is set.
pub(super) fn preamble_for(body: &str) -> String {
    let unknown = body.chars().filter(|letter| !is_known_to_pdflatex(*letter));
    let declarations: String = unknown.unique().map(declaration).collect();
    if declarations.is_empty() {
        return declarations;
    }
    format!("\\usepackage{{iftex}}\n\\ifPDFTeX\n{declarations}\\fi\n")
}

fn is_known_to_pdflatex(letter: char) -> bool {
    if letter.is_ascii() || OTHER_KNOWN_LETTERS.contains(letter) {
        return true;
    }
    let is_known_part = |part: char| part.is_ascii() || ACCENTS.contains(part);
    letter < END_OF_LATIN_LETTERS && letter.nfd().all(is_known_part)
}

fn declaration(letter: char) -> String {
    let code = format!("{:04X}", u32::from(letter));
    format!("  \\DeclareUnicodeCharacter{{{code}}}{{\\fbox{{\\tiny U+{code}}}}}\n")
}
