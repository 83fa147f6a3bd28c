//! Which built-in, or function of the user's, is being written at the cursor.

use itertools::Itertools;

use super::script::{Part, Script, last_statement};
use crate::builtins::{self, Builtin, Category};
use crate::diagnostic::Span;
use crate::syntax::{self, TokenKind};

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
        const SEPARATOR: &str = ", ";
        let call = self.text.strip_suffix(')');
        let Some((name, inside)) = call.and_then(|call| call.split_once('(')) else {
            return Vec::new();
        };
        let mut spans = Vec::new();
        let mut start = name.len() + "(".len();
        for parameter in inside.split(SEPARATOR).filter(|text| !text.is_empty()) {
            spans.push(Span::new(start, start + parameter.len()));
            start += parameter.len() + SEPARATOR.len();
        }
        spans
    }
}

/// A bracket that is still open at the cursor.
#[derive(Clone, Copy)]
struct OpenBracket {
    offset: usize,
    /// How many commas stand directly inside it so far.
    commas: usize,
}

impl Script {
    /// The nearest word before the cursor that takes operands, leaving out what has been closed in
    /// brackets. The statement is scanned backwards, since it need not parse.
    pub fn signature_at(&self, cursor: usize) -> Option<Signature> {
        let (earlier, stretch) = self.around(cursor);
        let tokens = syntax::tokens_in(self.text(), Span::new(stretch.start, cursor));
        let mut closed = 0_usize;
        let mut commas = 0;
        let mut open_bracket = None;
        for token in last_statement(self.text(), &tokens).iter().rev() {
            match token.kind {
                kind if kind.is_closing_bracket() => closed += 1,
                kind if kind.is_opening_bracket() && closed > 0 => closed -= 1,
                kind if kind.is_opening_bracket() => {
                    let offset = token.span.start;
                    open_bracket = Some(OpenBracket { offset, commas });
                    commas = 0;
                }
                TokenKind::Sign(",") if closed == 0 => commas += 1,
                TokenKind::Word if closed == 0 => {
                    let signature = self.signature_of(token.span, open_bracket, earlier);
                    if !signature.forms.is_empty() {
                        return Some(signature);
                    }
                }
                _ => {}
            }
        }
        None
    }

    /// The forms of the word at this span, which has none if it takes no operands there.
    fn signature_of(
        &self,
        span: Span,
        bracket: Option<OpenBracket>,
        earlier: &[Part],
    ) -> Signature {
        let word = self.quote(span);
        let after = &self.text()[span.end..];
        let is_call = after.starts_with('(');
        let own_bracket = bracket.filter(|bracket| is_call && bracket.offset == span.end);
        let is_operand = is_call || after.trim_start().starts_with(['=', '<', '>', '!']);
        let forms = match own_bracket {
            Some(_) => self.forms_of_call(word, earlier),
            None if is_operand || self.names.is_bound(word) => Vec::new(),
            None => forms(builtins::find_all(word).filter(|row| takes_operands(row))).collect(),
        };
        let argument = own_bracket.map(|bracket| bracket.commas);
        Signature { forms, argument }
    }

    /// The user's function of this name, or else the built-in forms that have arguments.
    fn forms_of_call(&self, word: &str, earlier: &[Part]) -> Vec<Form> {
        let in_script = earlier.iter().rev().find_map(|part| heading_of(word, part));
        match in_script.or_else(|| self.names.signature_of(word)) {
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

/// `f(n, k)`, if the part defines the function of this name.
fn heading_of(function: &str, part: &Part) -> Option<String> {
    let parameters = part.parameters()?;
    if !part.defined().iter().any(|name| &*name.text == function) {
        return None;
    }
    let parameters = parameters.iter().format(", ");
    Some(format!("{function}({parameters})"))
}

/// Whether operands follow the word with no brackets.
fn takes_operands(row: &Builtin) -> bool {
    match row.category {
        Category::Family | Category::Verb | Category::Statement => true,
        Category::Clause | Category::Symmetry => row.snippet.contains('<'),
        _ => false,
    }
}

/// Each way to write each of the rows.
fn forms(rows: impl Iterator<Item = &'static Builtin>) -> impl Iterator<Item = Form> {
    rows.flat_map(|row| {
        row.signature.split(" | ").map(|text| Form {
            text: text.to_owned(),
            help: row.help,
        })
    })
}
