//! The text around the cursor, and what can be read from it without a whole statement to parse.

use rustc_hash::FxHashSet;

use crate::analysis::script::{Part, Script, last_statement};
use crate::builtins::{self, Builtin, Category, FamilyWord};
use crate::syntax::{self, Expected, TokenKind};

/// The cursor's own statement, and what came before it.
pub(super) struct Surroundings<'a> {
    pub script: &'a Script,
    /// The parts that are over before the cursor's statement.
    pub earlier: &'a [Part],
    /// A stretch of the script that holds the cursor's statement.
    pub text: &'a str,
    /// Where in the script `text` starts.
    pub offset: usize,
    /// Where in `text` the word being typed starts.
    pub start: usize,
    pub typed: &'a str,
}

impl<'a> Surroundings<'a> {
    /// There are none in a string, a number or a comment.
    pub fn of(script: &'a Script, cursor: usize) -> Option<Surroundings<'a>> {
        let (earlier, stretch) = script.around(cursor);
        let text = script.quote(stretch);
        let (start, typed) = word_before(text.get(..cursor - stretch.start)?)?;
        Some(Surroundings {
            script,
            earlier,
            text,
            offset: stretch.start,
            start,
            typed,
        })
    }

    /// The text up to the word being typed.
    pub fn before(&self) -> &'a str {
        &self.text[..self.start]
    }

    /// What the parser expects in a text that comes after the earlier parts.
    pub fn expected_at(&self, text: &str, cursor: usize) -> Expected {
        let names = self.earlier.iter().flat_map(Part::defined);
        let defined: FxHashSet<&str> = names.map(|name| &*name.text).collect();
        let is_bound = |name: &str| defined.contains(name) || self.script.names.is_bound(name);
        syntax::expected_at(text, cursor, &is_bound)
    }
}

/// The start of the word being typed at the end of a text, and that word, which may be empty. In a
/// string, a number or a comment there is none.
pub(crate) fn word_before(text: &str) -> Option<(usize, &str)> {
    let last = syntax::tokens(text).pop();
    let Some(token) = last.filter(|token| token.span.end == text.len()) else {
        return Some((text.len(), ""));
    };
    match token.kind {
        TokenKind::Comment | TokenKind::UnclosedText | TokenKind::Number => None,
        TokenKind::Word => Some((token.span.start, token.text(text))),
        _ => Some((text.len(), "")),
    }
}

/// The family that is being written at the end of a text, as far as its words tell.
pub(super) fn last_family(text: &str) -> Option<FamilyWord> {
    FamilyWord::named(last_word_of(Category::Family, text)?.name)
}

/// The last word of a category in the last statement of a text, outside any closed bracket.
pub(super) fn last_word_of(category: Category, text: &str) -> Option<&'static Builtin> {
    let mut closed = 0_usize;
    for token in last_statement(text, &syntax::tokens(text)).iter().rev() {
        if token.kind.is_closing_bracket() {
            closed += 1;
        } else if token.kind.is_opening_bracket() {
            closed = closed.saturating_sub(1);
        } else if closed == 0
            && let Some(row) = builtins::find_in(category, token.text(text))
        {
            return Some(row);
        }
    }
    None
}
