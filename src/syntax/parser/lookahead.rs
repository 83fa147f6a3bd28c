//! What is settled by looking ahead, so that nothing is read twice: mostly, whether a word is a keyword.

use super::{Parser, Stance};
use crate::builtins::{self, Builtin, Category};
use crate::syntax::lexer::{TokenKind, UNRESERVED_OPERATORS};

/// The words that start a family or a verb.
pub(super) fn leading_keywords() -> impl Iterator<Item = &'static Builtin> {
    builtins::all().filter(|row| leads(row))
}

fn leads(row: &Builtin) -> bool {
    matches!(row.category, Category::Family | Category::Verb) && row.name != "by"
}

impl Parser<'_> {
    /// The family or verb that starts here, if the word is one and is not meant as a name.
    pub(super) fn leading_keyword(&self, here: usize) -> Option<&'static Builtin> {
        let next = here + 1;
        let row = builtins::find_all(self.text(here)).find(|row| leads(row))?;
        if !self.is_name(here) || !self.starts_argument(next) || self.is_bound(here) {
            return None;
        }
        let of_follows = || self.is(self.past(next), "of");
        let is_keyword = match row.name {
            "count" => !self.is_call(here),
            // In `mean distinct(it) of F` the `of` is spoken for.
            "distinct" if self.is_call(here) => of_follows() && self.context.stance == Stance::Free,
            // `distinct -1` is arithmetic on the measure, unless it opens a bracket that has an `of` for it.
            "distinct" if self.context.in_condition => {
                let may_be_operator =
                    self.is(next, "-") || self.is(next, "choose") || self.cursor == Some(next);
                !may_be_operator || self.holds(here.wrapping_sub(1), "of")
            }
            "choose" if self.is(here, "choose") && self.is_call(here) => {
                of_follows() && !self.holds(next, ",")
            }
            _ => true,
        };
        is_keyword.then_some(row)
    }

    /// Whether the token, coming after a word, is the start of its argument and not an operator.
    pub(super) fn starts_argument(&self, position: usize) -> bool {
        if self.is(position, "-") || self.is(position, "!") {
            return self.leans_right(position);
        }
        let may_be_infix = self
            .token(position)
            .is_among(&["implies", "divides", "seed"], self.source);
        self.starts_operand(position) && !(may_be_infix && self.starts_operand(position + 1))
    }

    pub(super) fn starts_operand(&self, position: usize) -> bool {
        let token = self.token(position);
        match token.kind {
            TokenKind::Number
            | TokenKind::Text
            | TokenKind::UnclosedText
            | TokenKind::Sign("(" | "[" | "{") => true,
            TokenKind::Word if self.is(position, "not") => !self.is(position + 1, "in"),
            TokenKind::Word => {
                self.is_name(position) || token.is_among(&["if", "true", "false"], self.source)
            }
            _ => self.cursor == Some(position),
        }
    }

    /// Whether a sign is spaced as a prefix, like the minus of `count -5..5` and unlike that of `distinct - 1`.
    pub(super) fn leans_right(&self, position: usize) -> bool {
        let is_doubled_minus = self.is(position, "-") && self.is(position + 1, "-");
        !self.touches(position)
            && self.touches(position + 1)
            && (is_doubled_minus || self.starts_operand(position + 1))
    }

    /// Whether an unwritten `*` stands before the next token.
    pub(super) fn at_unwritten_times(&self) -> bool {
        let here = self.position;
        let is_number = self.current().kind == TokenKind::Number;
        let is_factor = || self.is(here, "(") || (self.is_name(here) && !self.is_infix_word(here));
        match self.previous().kind {
            TokenKind::Number => self.touches(here) && is_factor(),
            TokenKind::Sign("!") if is_number || self.is(here, "(") => true,
            TokenKind::Sign(")" | "!") => self.touches(here) && (is_number || is_factor()),
            _ => false,
        }
    }

    fn is_infix_word(&self, position: usize) -> bool {
        let is_operator = self
            .token(position)
            .is_among(UNRESERVED_OPERATORS, self.source);
        let is_binomial =
            self.is(position, "choose") && self.is_call(position) && self.holds(position + 1, ",");
        (is_operator || self.is(position, "identical")) && !is_binomial && !self.is_bound(position)
    }

    /// Whether names or patterns, and then `in`, start at this position.
    pub(super) fn starts_binding(&self, mut position: usize) -> bool {
        let mut open = 0_usize;
        loop {
            while self.is(position, "(") {
                (open, position) = (open + 1, position + 1);
            }
            if !self.is_name(position) {
                return false;
            }
            position += 1;
            while open > 0 && self.is(position, ")") {
                (open, position) = (open - 1, position + 1);
            }
            if !self.is(position, ",") {
                return open == 0 && self.is(position, "in");
            }
            position += 1;
        }
    }

    pub(super) fn is_name(&self, position: usize) -> bool {
        let token = self.token(position);
        token.kind == TokenKind::Word && !token.is_reserved(self.source)
    }

    pub(super) fn is_call(&self, position: usize) -> bool {
        self.is(position + 1, "(") && self.touches(position + 1)
    }

    /// Whether no space parts the token from the one before.
    pub(super) fn touches(&self, position: usize) -> bool {
        self.token(position.wrapping_sub(1)).span.end == self.token(position).span.start
    }

    /// The position after a token, or after all that it brackets.
    pub(super) fn past(&self, position: usize) -> usize {
        self.layout.closers.get(&position).unwrap_or(&position) + 1
    }

    /// The positions from `start` to the end of its bracket or statement, without those in inner brackets.
    pub(super) fn level_from(&self, start: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(start), |&position| Some(self.past(position))).take_while(
            |&position| {
                !matches!(
                    self.token(position).kind,
                    TokenKind::LineEnd | TokenKind::Sign(")" | "]" | "}")
                )
            },
        )
    }

    /// Whether a sign stands directly inside the bracket that opens at `opener`.
    pub(super) fn holds(&self, opener: usize, sign: &str) -> bool {
        self.layout.closers.contains_key(&opener)
            && self
                .level_from(opener + 1)
                .any(|inner| self.is(inner, sign))
    }
}
