//! Where the user's names are defined and used, and how to rename one without changing what the
//! script means.

use super::meaning::{Definition, Meaning, Role};
use super::script::{Part, Script};
use crate::diagnostic::Span;
use crate::syntax::{self, Token, TokenKind};

impl Script {
    /// The definition of the word at the offset.
    pub fn definition_at(&self, offset: usize) -> Option<&Definition> {
        let (_, Meaning::Defined(definition)) = self.meanings().at(offset)? else {
            return None;
        };
        Some(&self.meanings().definitions[definition])
    }

    /// Every word that means what the one at the offset does, its definition included.
    pub fn references_at(&self, offset: usize) -> Vec<Span> {
        let Some((_, meant @ Meaning::Defined(_))) = self.meanings().at(offset) else {
            return Vec::new();
        };
        self.meanings()
            .words
            .iter()
            .filter(|(_, meaning)| *meaning == meant)
            .map(|(span, _)| *span)
            .collect()
    }

    /// The definitions made by `let`.
    pub fn outline(&self) -> impl Iterator<Item = &Definition> {
        self.meanings()
            .definitions
            .iter()
            .filter(|definition| matches!(definition.role, Role::Value | Role::Function))
    }

    /// The word at the offset, or why it cannot be renamed.
    pub fn renamable_at(&self, offset: usize) -> Result<Span, String> {
        let Some((word, Meaning::Defined(definition))) = self.meanings().at(offset) else {
            return Err("only a name of your own can be renamed".into());
        };
        if self.meanings().definitions[definition].role == Role::Item {
            return Err("an item cannot be renamed safely, since texts may speak of it too".into());
        }
        Ok(word)
    }

    /// The words to replace, or why the new name will not do. It is tried out on a copy of the
    /// script, in which every word must mean what it did before.
    pub fn rename(&self, offset: usize, new_name: &str) -> Result<Vec<Span>, String> {
        self.renamable_at(offset)?;
        if !is_one_word(new_name) {
            return Err(format!(
                "`{new_name}` is not a name, which is a letter and then letters, digits or `_`"
            ));
        }
        let words = self.references_at(offset);
        let renamed = Script::new(&replaced(self.text(), &words, new_name), &self.names);
        if !renamed.means_the_same_as(self) {
            return Err(format!(
                "`{new_name}` has a meaning here already, so the script would change"
            ));
        }
        Ok(words)
    }

    /// Whether the two scripts are one, but for how the user's names are spelt.
    fn means_the_same_as(&self, other: &Script) -> bool {
        let soundness = self.parts.iter().map(Part::is_sound);
        self.each_meaning().eq(other.each_meaning())
            && soundness.eq(other.parts.iter().map(Part::is_sound))
    }

    fn each_meaning(&self) -> impl Iterator<Item = Meaning> {
        self.meanings().words.iter().map(|(_, meaning)| *meaning)
    }
}

fn is_one_word(text: &str) -> bool {
    let whole = Token {
        kind: TokenKind::Word,
        span: Span::new(0, text.len()),
    };
    syntax::tokens(text) == [whole]
}

/// The text with a new word at each of the spans, which are in order.
fn replaced(text: &str, words: &[Span], new_word: &str) -> String {
    let mut result = String::new();
    let mut done = 0;
    for word in words {
        result += &text[done..word.start];
        result += new_word;
        done = word.end;
    }
    result + &text[done..]
}
