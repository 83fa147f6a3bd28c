//! The error for a token that cannot stand where it does, with a fix where one can be guessed.

use itertools::Itertools;

use super::suggestions::{offer, shortened, slip_for};
use crate::builtins::{self, Category};
use crate::diagnostic::{Fix, Problem, Span};
use crate::syntax::lexer::TokenKind;
use crate::syntax::parser::input::Input;
use crate::syntax::parser::lookahead::leading_keywords;
use crate::syntax::tree::Name;

/// Signs from other languages, with what is written here. One that starts with another comes
/// before it.
#[rustfmt::skip]
const FOREIGN_SIGNS: &[(&str, &str)] = &[
    ("&&", "and"), ("&", "and"), ("∧", "and"), ("||", "or"), ("∨", "or"), ("¬", "not"),
    ("∈", "in"), ("∉", "not in"), ("<>", "!="), ("/=", "!="), ("===", "="), ("=<", "<="),
    ("=>", ">="), (":=", "="), ("—", "-"),
];

/// How many words at the start of a statement are searched for signs of a sentence.
const WORDS_OF_AN_OPENING: usize = 4;

impl<'a> Input<'a> {
    /// The error "expected `wanted`, found …" for this token, with the likeliest help.
    pub(in crate::syntax::parser) fn unexpected(self, wanted: &str) -> Problem {
        if let Some(problem) = self
            .roll_in_other_words()
            .or_else(|| self.pasted_notation())
        {
            return problem;
        }
        if let Some(problem) = self.question_in_words() {
            return problem;
        }
        if let Some(problem) = self.misspelt_leading_keyword() {
            return problem;
        }
        let problem = Problem::error(self.span(), self.mismatch(wanted));
        if let Some(help) = self.advice_on_wording() {
            problem.with_help(help)
        } else if let Some(keyword) = self.misspelt_keyword() {
            problem.did_you_mean(keyword)
        } else if let Some(Fix { span, text }) = self.foreign_sign() {
            let help = format!("write `{}` for `{}`", text.trim(), self.quote(span));
            problem.with_help(help).with_fix(span, text)
        } else if let Some(help) = self.advice_on_syntax() {
            problem.with_help(help)
        } else if let Some(separators) = self.missing_separators() {
            self.offer_separators(problem, separators)
        } else if let Some(form) = self.context().form {
            problem.with_help(format!("the form is `{}`", form.signature))
        } else {
            problem
        }
    }

    /// The error for a token that should be a name to bind.
    pub(in crate::syntax::parser) fn missing_name(self) -> Problem {
        let problem = self.unexpected("a name");
        if !self.is_reserved() {
            return problem;
        }
        problem.with_help(format!(
            "`{}` is reserved, so choose another name",
            self.text()
        ))
    }

    /// The error for a token that should be the colon after bindings.
    pub(in crate::syntax::parser) fn missing_body(self) -> Problem {
        let problem = self.unexpected("`:`");
        if problem.help.is_some() {
            return problem;
        }
        problem.with_help(
            "a leading `x in L` names each entry, as in `count(x in L: x > 2)`; \
             as a test it needs brackets",
        )
    }

    /// The error for a clause here that comes too late in the family at `family_start`.
    pub(in crate::syntax::parser) fn clause_out_of_order(self, family_start: Input<'a>) -> Problem {
        let clause = self.text();
        let message = format!(
            "expected `up to`, then `where`, then one `skip` and one `limit`, found `{clause}` late"
        );
        let problem = Problem::error(self.span(), message);
        if self.is("up") {
            // Brackets would read the condition along a row, where a ring was most likely meant.
            let help = "move it forward, as in `perm 6 up to rotation where adjacent(1, 2)`";
            return problem.with_help(help);
        }
        let family = shortened(family_start.text_until(self));
        problem.with_help(format!(
            "move it forward, or put what comes before it in brackets: `({family}) {clause} …`"
        ))
    }

    fn mismatch(self, wanted: &str) -> String {
        match self.kind() {
            TokenKind::UnclosedText => "expected a closing quote before the end of the line".into(),
            TokenKind::LineEnd => {
                let last = shortened(self.previous().text());
                format!("expected {wanted} after `{last}`")
            }
            _ => format!("expected {wanted}, found `{}`", shortened(self.text())),
        }
    }

    /// A statement that opens with two unknown words in a row is most likely a sentence.
    fn question_in_words(self) -> Option<Problem> {
        let start = self.statement_start();
        if self.position > start.position + 1 || start.as_leading_keyword().is_some() {
            return None;
        }
        let opening = start.until(start.at(start.position + WORDS_OF_AN_OPENING));
        let mut pairs = opening.take_while(|word| word.is_word()).tuple_windows();
        if !pairs.any(|(one, next)| one.is_prose() && (next.is_prose() || next.is("of"))) {
            return None;
        }
        let span = start.span().to(self.statement_end().span());
        let help = "a query names what to count, as in `perm \"BANANA\"`, `choose 2 of 5` \
                    or `dice 2d6 where sum = 7`";
        Some(Problem::error(span, "expected a query, found a question in words").with_help(help))
    }

    /// Whether the token looks like a word of English, and means nothing in the language.
    fn is_prose(self) -> bool {
        let word = self.text();
        self.is_unknown_word() && word.len() > 1 && word.chars().all(char::is_alphabetic)
    }

    /// In `prem 3` it is the `3` that cannot stand there, but the word before it that is wrong.
    fn misspelt_leading_keyword(self) -> Option<Problem> {
        let word = self.previous();
        if !word.is_unknown_word() || !self.is_second_operand() {
            return None;
        }
        if self.misspelt_keyword().is_some() {
            return None;
        }
        let mut keywords = leading_keywords()
            .flat_map(|row| row.spellings())
            .collect_vec();
        if word.starts_statement() {
            keywords.extend(["let", "assert"]);
        }
        keywords.push("not");
        let typed = word.text();
        let keyword = slip_for(typed, keywords)?;
        let message = format!("expected a keyword such as `{keyword}`, found `{typed}`");
        Some(Problem::error(word.span(), message).did_you_mean(keyword))
    }

    /// The keyword that could stand here, and that the token is a slip for.
    fn misspelt_keyword(self) -> Option<&'static str> {
        if self.is("from") && self.could_be("of") {
            return Some("of");
        }
        let has_own_meaning =
            self.is_second_operand() && self.context().form.is_none() && !self.is_unknown_word();
        if !self.is_name() || self.is_call() || has_own_meaning {
            return None;
        }
        slip_for(self.text(), self.tried())
    }

    /// Whether an operand ends just before the token, which is when `^` could stand here.
    pub(super) fn follows_operand(self) -> bool {
        self.could_be("^")
    }

    /// Whether the token starts an operand straight after another.
    pub(super) fn is_second_operand(self) -> bool {
        self.follows_operand() && self.starts_operand()
    }

    /// Whether the token is in a condition or just after one.
    pub(super) fn follows_condition(self) -> bool {
        self.context().in_condition || (self.could_be("where") && !self.could_be("up"))
    }

    /// The fix for a sign from another language that starts at this token or the one before.
    fn foreign_sign(self) -> Option<Fix> {
        if self.is(",") && !self.context().in_brackets && self.follows_condition() {
            let is_cramped = self.next().touches_previous();
            let text = if is_cramped { " and " } else { " and" };
            return Some(Fix::new(self.span(), text));
        }
        self.foreign_sign_at(self.previous().span().start)
            .or_else(|| self.foreign_sign_at(self.span().start))
    }

    fn foreign_sign_at(self, offset: usize) -> Option<Fix> {
        let rest = self.state.source.get(offset..)?;
        let (foreign, ours) = FOREIGN_SIGNS
            .iter()
            .find(|(sign, _)| rest.starts_with(sign))?;
        let span = Span::new(offset, offset + foreign.len());
        if ours.starts_with(char::is_alphabetic) && self.touches_previous() {
            return Some(Fix::new(span, format!(" {ours} ")));
        }
        Some(Fix::new(span, *ours))
    }

    /// What could be missing between two operands.
    fn missing_separators(self) -> Option<&'static [&'static str]> {
        if !self.is_second_operand() {
            return None;
        }
        match self.kind() {
            _ if self.could_be("->") => Some(&[" -> "]),
            _ if self.could_be("of") => Some(&[" of "]),
            _ if self.context().form.is_some() => None,
            _ if self.previous().previous().is("^") => Some(&[" * "]),
            _ if self.could_be(",") && self.could_be("}") => Some(&[", "]),
            _ if self.could_be(",") => Some(&[", ", " * "]),
            TokenKind::Word if self.follows_condition() => Some(&[" and ", " * "]),
            TokenKind::Number | TokenKind::Word | TokenKind::Sign("(") => Some(&[" * "]),
            _ => None,
        }
    }

    /// Offers the whole statement with each of the separators put in before this token.
    fn offer_separators(self, problem: Problem, separators: &[&str]) -> Problem {
        let before = self.statement_start().span_until(self);
        let after = self.span().to(self.statement_end().span());
        let with = |separator| format!("{}{separator}{}", self.quote(before), self.quote(after));
        offer(problem, before.to(after), separators.iter().map(with))
    }
}

/// The error for `name(x in L: EXPR)`, where the name is no binder.
pub(in crate::syntax::parser) fn not_a_binder(name: &Name) -> Problem {
    let binders = || builtins::of_category(Category::Binder).map(|row| row.name);
    let found = shortened(&name.text);
    let message = format!("expected a binder such as `sum` or `all`, found `{found}`");
    let problem = Problem::error(name.span, message);
    if let Some(binder) = slip_for(&name.text, binders()) {
        return problem.did_you_mean(binder);
    }
    let binders = binders().join(", ");
    problem.with_help(format!("these take `x in L: EXPR`: {binders}"))
}
