//! Which built-in, or function of the user's, is being written at the cursor.

use itertools::Itertools;

use super::script::{Part, Script, last_statement};
use crate::builtins::{self, Builtin, Category};
use crate::diagnostic::Span;
use crate::syntax::TokenKind;
use crate::syntax::tree::{Statement, StatementKind};

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Signature {
    pub forms: Vec<Form>,
    /// In a call, which argument has the cursor, from 0.
    pub argument: Option<usize>,
}

/// One way of writing it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Form {
    pub text: String,
    pub help: &'static str,
}

impl Form {
    /// Where in the text each argument of a call stands.
    pub fn parameters(&self) -> Vec<Span> {
        let Some((name, inside)) = self
            .text
            .strip_suffix(')')
            .and_then(|call| call.split_once('('))
        else {
            return Vec::new();
        };
        let mut start = name.len() + 1;
        let spans = inside
            .split(", ")
            .filter(|parameter| !parameter.is_empty())
            .map(|parameter| {
                let span = Span {
                    start,
                    end: start + parameter.len(),
                };
                start = span.end + ", ".len();
                span
            });
        spans.collect()
    }
}

impl Script {
    /// The nearest word before the cursor that takes operands, leaving out what has been closed in brackets.
    pub fn signature_at(&self, cursor: usize) -> Option<Signature> {
        let (earlier, stretch) = self.around(cursor);
        let tokens = self.tokens_in(Span {
            end: cursor,
            ..stretch
        });
        let (mut closed, mut commas, mut open_call) = (0_usize, 0, None);
        for token in last_statement(self.text(), &tokens).iter().rev() {
            match token.kind {
                TokenKind::Sign(")" | "]" | "}") => closed += 1,
                TokenKind::Sign("(" | "[" | "{") if closed > 0 => closed -= 1,
                TokenKind::Sign("(" | "[" | "{") => {
                    open_call = Some((token.span.start, std::mem::take(&mut commas)))
                }
                TokenKind::Sign(",") if closed == 0 => commas += 1,
                TokenKind::Word if closed == 0 => {
                    let (word, after) = (self.quote(token.span), &self.text()[token.span.end..]);
                    let is_operand = after.starts_with('(')
                        || after.trim_start().starts_with(['=', '<', '>', '!']);
                    let argument = open_call
                        .filter(|(at, _)| after.starts_with('(') && *at == token.span.end)
                        .map(|(_, nth)| nth);
                    let forms = match argument {
                        Some(_) => self.forms_of_call(word, earlier),
                        None if is_operand || self.names.is_bound(word) => Vec::new(),
                        None => forms(builtins::find_all(word).filter(|row| leads(row))).collect(),
                    };
                    if !forms.is_empty() {
                        return Some(Signature { forms, argument });
                    }
                }
                _ => {}
            }
        }
        None
    }

    fn forms_of_call(&self, word: &str, earlier: &[Part]) -> Vec<Form> {
        let defined = earlier.iter().rev().find_map(|part| match part {
            Part::Sound(Statement {
                kind:
                    StatementKind::Function {
                        name, parameters, ..
                    },
                ..
            }) if *name.text == *word => Some(format!(
                "{word}({})",
                parameters
                    .iter()
                    .map(|parameter| &parameter.text)
                    .format(", ")
            )),
            _ => None,
        });
        match defined.or_else(|| self.names.signature_of(word)) {
            Some(text) => vec![Form {
                text,
                help: "A function of your own.",
            }],
            None => forms(builtins::find_all(word))
                .filter(|form| !form.parameters().is_empty())
                .collect(),
        }
    }
}

fn leads(row: &Builtin) -> bool {
    match row.category {
        Category::Family | Category::Verb | Category::Statement => true,
        Category::Clause | Category::Symmetry => row.snippet.contains('<'),
        _ => false,
    }
}

fn forms(rows: impl Iterator<Item = &'static Builtin>) -> impl Iterator<Item = Form> {
    rows.flat_map(|row| {
        row.signature.split(" | ").map(|text| Form {
            text: text.to_owned(),
            help: row.help,
        })
    })
}
