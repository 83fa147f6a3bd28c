//! The error for a token that cannot stand where it does, with the best guess at what was meant.

use itertools::Itertools;

use super::lookahead::leading_keywords;
use super::mistakes::{offer, shortened};
use super::{Parser, Stance};
use crate::builtins::{self, Category};
use crate::diagnostic::{Problem, Span, nearest};
use crate::syntax::lexer::TokenKind;
use crate::syntax::tree::Name;

/// Signs from other languages, with what is written here. One that starts with another comes before it.
#[rustfmt::skip]
const FOREIGN_SIGNS: &[(&str, &str)] = &[
    ("&&", "and"), ("&", "and"), ("∧", "and"), ("||", "or"), ("∨", "or"), ("¬", "not"), ("∈", "in"), ("∉", "not in"),
    ("<>", "!="), ("/=", "!="), ("===", "="), ("=<", "<="), ("=>", ">="), (":=", "="), ("—", "-"),
    ("²", "^2"), ("³", "^3"),
];

/// The keyword that a word is a slip for. Most keywords are short, so this is stricter than `nearest`.
pub(super) fn slip_for(
    typed: &str,
    keywords: impl IntoIterator<Item = &'static str>,
) -> Option<&'static str> {
    let typed = typed.to_lowercase();
    let is_close = |keyword: &&str| {
        keyword.starts_with(char::is_alphabetic)
            && typed.len() <= 2 * keyword.len()
            && (typed.get(..1) == keyword.get(..1)
                || strsim::damerau_levenshtein(&typed, keyword) == 1)
    };
    nearest(&typed, keywords.into_iter().filter(is_close))
}

pub(super) fn not_a_binder(name: &Name) -> Problem {
    let binders = || builtins::of_category(Category::Binder).map(|row| row.name);
    let message = format!(
        "expected a binder such as `sum` or `all`, found `{}`",
        shortened(&name.text)
    );
    let problem = Problem::error(name.span, message);
    match slip_for(&name.text, binders()) {
        Some(binder) => problem.did_you_mean(binder),
        None => problem.with_help(format!(
            "these take `x in L: EXPR`: {}",
            binders().join(", ")
        )),
    }
}

impl Parser<'_> {
    pub(super) fn unexpected(&self, wanted: &str) -> Problem {
        if let Some(problem) = self
            .question_in_words()
            .or_else(|| self.misspelt_leading_keyword())
        {
            return problem;
        }
        let message = match self.current().kind {
            TokenKind::UnclosedText => {
                "expected a closing quote before the end of the line".to_owned()
            }
            TokenKind::LineEnd => format!(
                "expected {wanted} after `{}`",
                shortened(self.previous().text(self.source))
            ),
            _ => format!(
                "expected {wanted}, found `{}`",
                shortened(self.text(self.position))
            ),
        };
        let problem = Problem::error(self.current().span, message);
        if let Some(help) = self.textbook_wording() {
            problem.with_help(help)
        } else if let Some(keyword) = self.misspelt_keyword() {
            problem.did_you_mean(keyword)
        } else if let Some((span, sign)) = self.foreign_sign() {
            problem
                .with_help(format!(
                    "write `{}` for `{}`",
                    sign.trim(),
                    self.quote(span)
                ))
                .with_fix(span, sign)
        } else if let Some(help) = self.advice() {
            problem.with_help(help)
        } else if let Some(joints) = self.missing_joints() {
            self.offer_joints(problem, joints)
        } else if let Some(form) = self.context.form {
            problem.with_help(format!("the form is `{}`", form.signature))
        } else {
            problem
        }
    }

    pub(super) fn is_unknown_word(&self, position: usize) -> bool {
        self.is_name(position)
            && !self.is_bound(position)
            && builtins::find(self.text(position)).is_none()
    }

    /// A statement that opens with two unknown words in a row is most likely a sentence.
    fn question_in_words(&self) -> Option<Problem> {
        let start = self.statement_start;
        let is_prose = |&position: &usize| {
            let word = self.text(position);
            self.is_unknown_word(position)
                && word.len() > 1
                && word.chars().all(char::is_alphabetic)
        };
        let opening =
            (start..start + 4).take_while(|&position| self.token(position).kind == TokenKind::Word);
        let opens_with_keyword = leading_keywords().any(|row| row.is_called(self.text(start)));
        let is_sentence = opening
            .tuple_windows()
            .any(|(one, next)| is_prose(&one) && (is_prose(&next) || self.is(next, "of")));
        if !is_sentence || opens_with_keyword || self.position > start + 1 {
            return None;
        }
        let span = self
            .token(start)
            .span
            .to(self.token(self.statement_end()).span);
        let help = r#"a query names what to count, as in `perm "BANANA"`, `choose 2 of 5` or `dice 2d6 where sum = 7`"#;
        Some(Problem::error(span, "expected a query, found a question in words").with_help(help))
    }

    /// In `prem 3` it is the `3` that cannot stand there, but the word before it that is wrong.
    fn misspelt_leading_keyword(&self) -> Option<Problem> {
        let word = self
            .position
            .checked_sub(1)
            .filter(|&word| self.is_unknown_word(word))?;
        if !self.follows_operand() || self.misspelt_keyword().is_some() {
            return None;
        }
        let openers = ["let", "assert"]
            .into_iter()
            .filter(|_| word == self.statement_start);
        let keywords = leading_keywords()
            .flat_map(|row| row.spellings())
            .chain(openers)
            .chain(["not"]);
        let keyword = slip_for(self.text(word), keywords)?;
        let message = format!(
            "expected a keyword such as `{keyword}`, found `{}`",
            self.text(word)
        );
        Some(Problem::error(self.previous().span, message).did_you_mean(keyword))
    }

    fn misspelt_keyword(&self) -> Option<&'static str> {
        let here = self.position;
        if self.is(here, "from") && self.tried.contains(&"of") {
            return Some("of");
        }
        let has_meaning =
            self.follows_operand() && self.context.form.is_none() && !self.is_unknown_word(here);
        if !self.is_name(here) || self.is_call(here) || has_meaning {
            return None;
        }
        slip_for(self.text(here), self.tried.iter().copied())
    }

    /// Whether one operand stands straight after another.
    fn follows_operand(&self) -> bool {
        self.tried.contains(&"^") && self.starts_operand(self.position)
    }

    fn follows_condition(&self) -> bool {
        self.context.in_condition || (self.tried.contains(&"where") && !self.tried.contains(&"up"))
    }

    fn foreign_sign(&self) -> Option<(Span, String)> {
        if self.is(self.position, ",") && !self.context.in_brackets && self.follows_condition() {
            return Some((
                self.current().span,
                if self.touches(self.position + 1) {
                    " and "
                } else {
                    " and"
                }
                .to_owned(),
            ));
        }
        [self.previous(), self.current()]
            .into_iter()
            .find_map(|token| {
                let (start, rest) = (token.span.start, self.source.get(token.span.start..)?);
                let (foreign, ours) = FOREIGN_SIGNS
                    .iter()
                    .find(|(foreign, _)| rest.starts_with(foreign))?;
                let is_cramped =
                    ours.starts_with(char::is_alphabetic) && self.touches(self.position);
                let sign = if is_cramped {
                    format!(" {ours} ")
                } else {
                    (*ours).to_owned()
                };
                Some((
                    Span {
                        start,
                        end: start + foreign.len(),
                    },
                    sign,
                ))
            })
    }

    /// Advice for a query that is worded as a textbook would put it.
    fn textbook_wording(&self) -> Option<String> {
        let (here, before) = (self.position, self.position.wrapping_sub(1));
        let opens_with = |word| self.is(self.statement_start, word);
        let is_leading =
            |position| leading_keywords().any(|row| row.is_called(self.text(position)));
        let is_among = |words: &[&str]| self.current().is_among(words, self.source);
        let is_after_operand = self.tried.contains(&"^");
        let help = if here == self.statement_start && is_among(&["where", "given", "and", "or"]) {
            format!(
                "to go on from the line above, put `{}` at the end of that line",
                self.text(here)
            )
        } else if self.is(here, "where")
            && (self.statement_start..here).any(|earlier| self.is(earlier, "by"))
        {
            "the condition comes before `by`, as in `dice 2d6 where has(6) by sum`".to_owned()
        } else if !is_after_operand {
            return None;
        } else if self.is(here, "of") && is_leading(before) && !self.is_bound(before) {
            format!(
                "`of` follows a size, as in `perm 2 of S`; with no size, write `{} S`",
                self.text(before)
            )
        } else if self.is(here, "with")
            && self.text(here + 1).starts_with("rep")
            && !self.tried.contains(&"with")
        {
            "`with repeats` belongs to `choose`; for sequences with repeats, write `words n of S`"
                .to_owned()
        } else if self.is(here, "distinct")
            && opens_with("distribute")
            && !self.context.in_brackets
            && !self.follows_condition()
        {
            "items and boxes are distinct unless they are called `identical`, so leave this out"
                .to_owned()
        } else if self.is(here, "identical") && opens_with("groups") {
            "groups are always unnamed, so leave this out; for identical items, write `partitions n`".to_owned()
        } else if self.follows_condition()
            && is_among(&["before", "adjacent", "opposite"])
            && !self.is_call(here)
        {
            format!("the name comes first, as in `{}(A, B)`", self.text(here))
        } else if self.follows_condition() && self.is(here, "is") {
            "write `=` for one value, or `in` for a kind, as in `first in even`".to_owned()
        } else if self.is(here, ",") && !self.context.in_brackets && self.tried.contains(&"up") {
            "several items go in braces, as in `perm {a, b, c}`".to_owned()
        } else if self.previous().kind == TokenKind::Number
            && self.is_name(here)
            && self.tried.contains(&":")
        {
            format!(
                "copies follow the name, as in `{{{}: {}}}`",
                self.text(here),
                self.text(before)
            )
        } else {
            return None;
        };
        Some(help)
    }

    fn advice(&self) -> Option<String> {
        let (here, before) = (self.position, self.position.wrapping_sub(1));
        let (found, word) = (self.text(here), self.text(before));
        let keyword = leading_keywords().find(|row| row.is_called(word));
        let takes_brackets =
            |row: &&builtins::Builtin| row.signature.contains(&format!("{}(", row.name));
        if self.follows_operand() && (self.is_bound(before) || keyword.is_some()) {
            return keyword
                .map(|_| format!("`{word}` is your own name here, which hides the keyword"));
        }
        if self.follows_operand()
            && !self.is(before.wrapping_sub(1), "^")
            && self.token(before.wrapping_sub(1)).kind != TokenKind::Number
            && let Some(function) = builtins::find_all(word).find(takes_brackets)
        {
            return Some(format!(
                "put brackets directly after the name: `{}`",
                function.signature
            ));
        }
        let wants_value = self.tried.contains(&"true");
        if let Some(keyword) =
            keyword.filter(|_| self.tried.contains(&"^") && !self.is_bound(before))
        {
            Some(format!("the form is `{}`", keyword.signature))
        } else if self.is(before, "!=") && self.is(here, "=") {
            Some("write `!=` for \"is not equal to\", or `! =` after a factorial".to_owned())
        } else if wants_value && self.is(here, "..") && self.is(before, ",") {
            Some("write a range by its two ends, as in `1..9`".to_owned())
        } else if wants_value
            && self.context.in_condition
            && self.current().is_reserved(self.source)
        {
            Some(format!(
                "`{found}` is reserved; an item of that name is written `\"{found}\"`"
            ))
        } else if self.is(here, "where") && !wants_value && self.context.form.is_none() {
            Some("`where` follows a family, as in `numbers 1..9 where value in odd`".to_owned())
        } else if wants_value
            && self.is(here, "+")
            && self.token(here + 1).kind == TokenKind::Number
        {
            Some("a positive number is written without a sign".to_owned())
        } else if wants_value && found == "." && self.token(here + 1).kind == TokenKind::Number {
            Some(format!("write `0.{}`", self.text(here + 1)))
        } else if self.is(here, "given") && !wants_value {
            Some("`given` belongs to `prob F where A given B`".to_owned())
        } else if self.is(here, "for") && !wants_value && self.context.stance == Stance::Free {
            Some(
                "`for` ends a query and makes a table; a list of values is `[n in 1..5: n^2]`"
                    .to_owned(),
            )
        } else {
            None
        }
    }

    /// What could be missing between two operands.
    fn missing_joints(&self) -> Option<&'static [&'static str]> {
        let could_be = |joint| self.tried.contains(&joint);
        match self.current().kind {
            _ if !self.follows_operand() => None,
            _ if could_be("->") => Some(&[" -> "]),
            _ if could_be("of") => Some(&[" of "]),
            _ if self.context.form.is_some() => None,
            _ if self.is(self.position.wrapping_sub(2), "^") => Some(&[" * "]),
            _ if could_be(",") && could_be("}") => Some(&[", "]),
            _ if could_be(",") => Some(&[", ", " * "]),
            TokenKind::Word if self.follows_condition() => Some(&[" and ", " * "]),
            TokenKind::Number | TokenKind::Word | TokenKind::Sign("(") => Some(&[" * "]),
            _ => None,
        }
    }

    fn offer_joints(&self, problem: Problem, joints: &[&str]) -> Problem {
        let after = self
            .current()
            .span
            .to(self.token(self.statement_end()).span);
        let before = self.span_from(self.statement_start);
        let texts = joints
            .iter()
            .map(|joint| format!("{}{joint}{}", self.quote(before), self.quote(after)));
        offer(problem, before.to(after), texts)
    }

    /// A clause that comes too late, after the family that starts at `start`.
    pub(super) fn clause_out_of_order(&self, start: usize) -> Problem {
        let (family, clause) = (
            shortened(self.quote(self.span_from(start))),
            self.text(self.position),
        );
        let message = format!(
            "expected `up to`, then `where`, then one `skip` and one `limit`, found `{clause}` late"
        );
        let help = match self.is(self.position, "up") {
            // Brackets would read the condition along a row, where a ring was most likely meant.
            true => {
                "move it forward, as in `perm 6 up to rotation where adjacent(1, 2)`".to_owned()
            }
            false => format!(
                "move it forward, or put what comes before it in brackets: `({family}) {clause} …`"
            ),
        };
        Problem::error(self.current().span, message).with_help(help)
    }
}
