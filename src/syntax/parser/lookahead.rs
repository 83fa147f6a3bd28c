//! What is settled by looking ahead, so that nothing is read twice: mostly, whether a word is a
//! keyword.

use super::input::Input;
use super::state::ClauseOwner;
use crate::builtins::{self, Builtin, Category};
use crate::diagnostic::Span;
use crate::syntax::lexer::{TokenKind, UNRESERVED_OPERATORS, without_exponent};
use crate::syntax::names::name_at;
use crate::syntax::tree::Name;

/// The words that start a family or a verb.
pub(super) fn leading_keywords() -> impl Iterator<Item = &'static Builtin> {
    builtins::all().filter(|row| is_leading(row))
}

fn is_leading(row: &Builtin) -> bool {
    matches!(row.category, Category::Family | Category::Verb) && row.name != "by"
}

impl<'a> Input<'a> {
    /// The family or verb that starts here, if the word is one and is not meant as a name.
    pub(super) fn leading_keyword(self) -> Option<&'static Builtin> {
        let has_argument =
            || self.next().starts_argument() || self.is("tours") && self.next().is("on");
        if !self.is_name() || !has_argument() {
            return None;
        }
        let row = self.as_leading_keyword()?;
        let is_keyword = !self.is_bound() && !self.is_namesake_of_keyword();
        is_keyword.then_some(row)
    }

    /// The family or verb that has this spelling, whatever is meant here.
    pub(super) fn as_leading_keyword(self) -> Option<&'static Builtin> {
        builtins::find_all(self.text()).find(|row| is_leading(row))
    }

    /// Whether `count`, `distinct` or `choose` is here the measure or function of that name.
    fn is_namesake_of_keyword(self) -> bool {
        let next = self.next();
        if self.is("count") {
            return self.is_call();
        }
        if self.is("choose") && self.is_call() {
            return !next.past().is("of") || next.encloses(",");
        }
        if self.is("distinct") && self.is_call() {
            // In `mean distinct(it) of F` the `of` is spoken for.
            let is_of_free = self.context().clause_owner == ClauseOwner::AnyOperand;
            return !(next.past().is("of") && is_of_free);
        }
        if self.is("distinct") && self.context().in_condition {
            // `distinct -1` is arithmetic, unless it opens a bracket that has an `of` for it.
            let may_be_operator = next.is_any(&["-", "choose"]) || next.is_cursor();
            return may_be_operator && !self.previous().encloses("of");
        }
        false
    }

    /// Whether the token, coming after a word, is the start of its argument and not an operator.
    pub(super) fn starts_argument(self) -> bool {
        if self.is_any(&["-", "!"]) {
            return self.is_spaced_as_prefix();
        }
        let may_be_infix = self.is_any(&["implies", "divides", "seed", "without", "using"]);
        self.starts_operand() && !(may_be_infix && self.next().starts_operand())
    }

    pub(super) fn starts_operand(self) -> bool {
        match self.kind() {
            TokenKind::Number | TokenKind::Text | TokenKind::UnclosedText => true,
            TokenKind::Word if self.is("not") => !self.next().is("in"),
            TokenKind::Word => self.is_name() || self.is_any(&["if", "true", "false"]),
            kind => kind.is_opening_bracket() || self.is_cursor(),
        }
    }

    /// Whether a sign is spaced like the minus of `count -5..5`, and unlike that of `distinct - 1`.
    pub(super) fn is_spaced_as_prefix(self) -> bool {
        let next = self.next();
        let is_doubled_minus = self.is("-") && next.is("-");
        !self.touches_previous()
            && next.touches_previous()
            && (is_doubled_minus || next.starts_operand())
    }

    /// Whether an unwritten `*` stands before the token.
    pub(super) fn follows_unwritten_times(self) -> bool {
        let is_factor = || self.is("(") || (self.is_name() && !self.is_infix_word());
        match self.previous().kind() {
            TokenKind::Number => self.touches_previous() && is_factor(),
            TokenKind::Sign("!") if self.is_number() || self.is("(") => true,
            TokenKind::Sign(")" | "!") => {
                self.touches_previous() && (self.is_number() || is_factor())
            }
            _ => false,
        }
    }

    /// Whether an unreserved word carries on from the operand before it, as in `5choose 2`.
    fn is_infix_word(self) -> bool {
        let is_infix = self.is_any(UNRESERVED_OPERATORS) || self.is("identical");
        let is_binomial = self.is("choose") && self.is_call() && self.next().encloses(",");
        is_infix && !is_binomial && !self.is_bound()
    }

    /// Whether names or patterns, and then `in`, start here.
    pub(super) fn starts_binding(self) -> bool {
        let mut here = self;
        let mut open_brackets = 0_usize;
        loop {
            while here.is("(") {
                open_brackets += 1;
                here = here.next();
            }
            if !here.is_name() {
                return false;
            }
            here = here.next();
            while open_brackets > 0 && here.is(")") {
                open_brackets -= 1;
                here = here.next();
            }
            if !here.is(",") {
                return open_brackets == 0 && here.is("in");
            }
            here = here.next();
        }
    }

    /// Whether the token is a name that is neither bound nor built in.
    pub(super) fn is_unknown_word(self) -> bool {
        self.is_name() && !self.is_bound() && builtins::find(self.text()).is_none()
    }

    /// The `n` of `n²`, unless the user has bound the whole word.
    pub(super) fn name_before_exponent(self) -> Option<Name> {
        let length = without_exponent(self.text()).len();
        if !self.is_word() || length == self.text().len() || self.is_bound() {
            return None;
        }
        let start = self.span().start;
        Some(name_at(self.state.source, Span::new(start, start + length)))
    }

    /// Whether `(` follows the token with no space.
    pub(super) fn is_call(self) -> bool {
        self.next().is("(") && self.next().touches_previous()
    }

    /// Whether the token is the suit of a card, as in `7H`.
    pub(super) fn is_suit(self) -> bool {
        matches!(self.text(), "C" | "D" | "H" | "S")
            && self.touches_previous()
            && !self.is_call()
            && !self.is_bound()
    }

    /// Where the digits are, if the token is this letter and then digits, as the `x8` of `8x8` is.
    pub(super) fn digits_after(self, letter: &str) -> Option<Span> {
        let (head, digits) = self.text().split_at_checked(letter.len())?;
        let is_digits =
            |run: &str| !run.is_empty() && run.bytes().all(|byte| byte.is_ascii_digit());
        let fits = head.eq_ignore_ascii_case(letter) && digits.split('_').all(is_digits);
        if !fits || !self.is_name() {
            return None;
        }
        let Span { start, end } = self.span();
        Some(Span::new(start + letter.len(), end))
    }

    /// Whether no space parts the token from the one before.
    pub(super) fn touches_previous(self) -> bool {
        self.previous().span().end == self.span().start
    }

    /// The place after the token or, if it is an opening bracket, after its partner.
    pub(super) fn past(self) -> Input<'a> {
        self.closer().unwrap_or(self).next()
    }

    /// The bracket that closes this one.
    fn closer(self) -> Option<Input<'a>> {
        let closer = self.state.layout.closer_of(self.position)?;
        Some(self.at(closer))
    }

    /// The places from here to the end of the bracket or statement, but not in inner brackets.
    pub(super) fn rest_of_level(self) -> impl Iterator<Item = Input<'a>> {
        let is_inside =
            |here: &Input| here.kind() != TokenKind::LineEnd && !here.kind().is_closing_bracket();
        std::iter::successors(Some(self), |here| Some(here.past())).take_while(is_inside)
    }

    /// Whether the token opens a bracket that has this sign or word directly inside it.
    pub(super) fn encloses(self, wanted: &str) -> bool {
        self.closer().is_some() && self.next().rest_of_level().any(|inner| inner.is(wanted))
    }
}
