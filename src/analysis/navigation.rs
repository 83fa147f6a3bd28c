//! Where the user's names are defined and used, and how to rename one without changing what the script means.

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
        match self.definition_at(offset).zip(self.meanings().at(offset)) {
            Some((
                Definition {
                    role: Role::Item, ..
                },
                _,
            )) => {
                Err("an item cannot be renamed safely, since texts may speak of it too".to_owned())
            }
            Some((_, (word, _))) => Ok(word),
            None => Err("only a name of your own can be renamed".to_owned()),
        }
    }

    /// The words to replace, or why the new name will not do.
    pub fn rename(&self, offset: usize, new_name: &str) -> Result<Vec<Span>, String> {
        self.renamable_at(offset)?;
        let whole = Span {
            start: 0,
            end: new_name.len(),
        };
        if syntax::tokens(new_name)
            != [Token {
                kind: TokenKind::Word,
                span: whole,
            }]
        {
            return Err(format!(
                "`{new_name}` is not a name, which is a letter and then letters, digits or `_`"
            ));
        }
        let words = self.references_at(offset);
        let (mut renamed, mut done) = (String::new(), 0);
        for word in &words {
            renamed.extend([&self.text()[done..word.start], new_name]);
            done = word.end;
        }
        let renamed = Script::new(&(renamed + &self.text()[done..]), &self.names);
        if renamed.sense().eq(self.sense()) && renamed.soundness().eq(self.soundness()) {
            Ok(words)
        } else {
            Err(format!(
                "`{new_name}` has a meaning here already, so the script would change"
            ))
        }
    }

    /// What the words mean, however the user's own are spelt.
    fn sense(&self) -> impl Iterator<Item = Meaning> {
        self.meanings().words.iter().map(|(_, meaning)| *meaning)
    }

    fn soundness(&self) -> impl Iterator<Item = bool> {
        self.parts.iter().map(|part| matches!(part, Part::Sound(_)))
    }
}
