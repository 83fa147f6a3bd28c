//! What messages are made of: the user's own words, and the offer of better ones.

use itertools::Itertools;

use super::scope::Scope;
use super::stop::Stop;
use crate::diagnostic::{Fix, Problem, Span};
use crate::syntax::tree::Expr;

/// A text of this many bytes or more is too long to repeat in "did you mean".
const TOO_LONG_TO_REPEAT: usize = 60;

impl Scope {
    /// The user's own words.
    pub fn text(&self, span: Span) -> &str {
        self.context.excerpt.quote(span)
    }

    /// The text from one byte of the source up to another.
    pub fn text_between(&self, start: usize, end: usize) -> &str {
        self.text(Span { start, end })
    }

    /// The user's words, on one line and with single spaces.
    pub fn text_on_one_line(&self, span: Span) -> String {
        self.text(span).split_whitespace().join(" ")
    }

    /// The expressions as they are written, with commas between them.
    pub fn text_of_each(&self, exprs: &[Expr]) -> String {
        exprs.iter().map(|expr| self.text(expr.span)).join(", ")
    }

    /// `has(a) and has(b)`, for the word `has` and the arguments `a` and `b`.
    pub fn call_of_each(&self, word: &str, arguments: &[Expr]) -> String {
        let call = |argument: &Expr| format!("{word}({})", self.text(argument.span));
        arguments.iter().map(call).join(" and ")
    }

    /// Keeps a warning, to be reported before the statement's next output.
    pub fn warn(&self, warning: Problem) {
        self.context.warn(warning);
    }

    /// Where a problem offers new words for a part of this short text, shows them in their place.
    pub fn offer_whole(&self, stop: Stop, whole: Span) -> Stop {
        let Stop::Problem(problem) = &stop else {
            return stop;
        };
        let (Some(help), [Fix { span, text }]) = (&problem.help, &problem.fixes[..]) else {
            return stop;
        };
        let is_plain_offer = help.ends_with("`?");
        let is_inside = whole.cover(*span) == whole;
        if !is_plain_offer || !is_inside || self.text(whole).len() >= TOO_LONG_TO_REPEAT {
            return stop;
        }
        let before = self.text_between(whole.start, span.start);
        let after = self.text_between(span.end, whole.end);
        let help = format!("did you mean `{before}{text}{after}`?");
        problem.clone().with_help(help).into()
    }
}
