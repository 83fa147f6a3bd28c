//! Text pasted from a book or a web page: LaTeX, numbers in groups of digits, and names with spaces.

use itertools::Itertools;

use super::suggestions::{mistake, offer};
use crate::diagnostic::{Problem, Span};
use crate::syntax::parser::input::Input;

/// Commands of LaTeX, as this language says them. `#` stands for the next argument in braces.
#[rustfmt::skip]
const LATEX: &[(&str, &str)] = &[
    ("binom", "C(#, #)"), ("dbinom", "C(#, #)"), ("tbinom", "C(#, #)"),
    ("frac", "(#)/(#)"), ("dfrac", "(#)/(#)"), ("tfrac", "(#)/(#)"), ("sqrt", "sqrt(#)"),
    ("cdot", "*"), ("times", "*"), ("div", "/"), ("choose", "choose"), ("bmod", "mod"),
    ("le", "<="), ("leq", "<="), ("ge", ">="), ("geq", ">="), ("ne", "!="), ("neq", "!="),
    ("in", "in"), ("notin", "not in"), ("to", "->"), ("ldots", ".."), ("dots", ".."),
    ("lfloor", "floor("), ("rfloor", ")"), ("lceil", "ceil("), ("rceil", ")"),
];

impl<'a> Input<'a> {
    /// The error for this token, if it is part of something pasted that has a spelling here.
    pub(super) fn pasted_notation(self) -> Option<Problem> {
        self.latex_command()
            .or_else(|| self.digits_after_a_space())
            .or_else(|| self.rest_of_a_name())
    }

    /// `\binom{5}{2}`, at the backslash.
    fn latex_command(self) -> Option<Problem> {
        let message = "expected a query, found LaTeX";
        if self.text() == "$" && self.starts_statement() {
            let help = "leave out the `$` signs, and write `C(5, 2)` for `\\binom{5}{2}`";
            return Some(Problem::error(self.span(), message).with_help(help));
        }
        let command = self.next();
        if self.text() != "\\" || !command.is_word() || !command.touches_previous() {
            return None;
        }
        let (_, pattern) = LATEX.iter().find(|(name, _)| *name == command.text())?;
        let mut pieces = pattern.split('#');
        let mut meant = pieces.next()?.to_owned();
        let mut rest = command.next();
        for piece in pieces {
            if !rest.is("{") {
                return None;
            }
            let closer = rest.past().previous();
            meant += self.quote(rest.span().gap_to(closer.span()));
            meant += piece;
            rest = rest.past();
        }
        Some(mistake(self.span_until(rest), message, [meant]))
    }

    /// `1 000 000`, at its second group.
    fn digits_after_a_space(self) -> Option<Problem> {
        let first = self.previous();
        if !first.could_lead_thousands() || !self.is_three_digits() {
            return None;
        }
        let groups = first.rest_of_level().skip(1);
        let last = groups.take_while(|group| group.is_three_digits()).last()?;
        let joined = |separator| first.until(last.next()).map(Input::text).join(separator);
        let mut meant = vec![joined("_")];
        if self.could_be(",") {
            meant.push(joined(", "));
        }
        let message = "a number is written without spaces";
        Some(mistake(first.span().to(last.span()), message, meant))
    }

    /// `{Ann B, Cy D}`, at the second word of an item. Every item of several words gets quotes.
    fn rest_of_a_name(self) -> Option<Problem> {
        let first = self.previous();
        let is_in_braces = self.could_be("}") && first.previous().is_any(&["{", ","]);
        let is_more_words = self.is_word() || self.is_number();
        if !is_in_braces || !first.is_name() || first.is_bound() || !is_more_words {
            return None;
        }
        let mut names = Vec::new();
        let starts = first.rest_of_level();
        for start in starts.filter(|here| here.previous().is_any(&["{", ","])) {
            names.extend(start.name_of_several_words());
        }
        // Without a comma anywhere, it is the commas that are missing, as in `{a b c}`.
        let has_comma = first.previous().is(",") || first.rest_of_level().any(|here| here.is(","));
        let whole = names.first()?.to(*names.last()?);
        if !has_comma || whole.start != first.span().start {
            return None;
        }
        let mut meant = format!("\"{}\"", self.quote(names[0]));
        for (before, name) in names.iter().tuple_windows() {
            meant += self.quote(before.gap_to(*name));
            meant += &format!("\"{}\"", self.quote(*name));
        }
        let with_comma = format!("{}, {}", first.text(), self.quote(self.span().to(whole)));
        let message = "an item with a space in its name needs quotes";
        let others = (names.len() == 1).then_some(with_comma);
        Some(mistake(whole, message, [meant].into_iter().chain(others)))
    }

    /// The span of the item that starts here, if it is two or more words and nothing else.
    fn name_of_several_words(self) -> Option<Span> {
        let words = self.rest_of_level();
        let last = words
            .take_while(|here| here.is_word() || here.is_number())
            .last()?;
        let is_whole_item = self.is_name() && last.next().is_any(&[",", ":", "}"]);
        if !is_whole_item || last.position == self.position {
            return None;
        }
        Some(self.span().to(last.span()))
    }

    /// Warns of `{12,050}`, at the bracket. A comma there parts two numbers, so it is suspect only
    /// if no one would write them so: with a leading zero, with cents, or spaced unlike the others.
    pub(in crate::syntax::parser) fn warn_of_grouped_digits(self) {
        let inside = || self.next().rest_of_level();
        let has_spaced_comma = inside().any(|here| here.is(",") && !here.next().touches_previous());
        let starts_number = |here: &Input| {
            let is_later_group = here.previous().starts_thousands() && here.follows_digits();
            here.could_lead_thousands() && here.next().starts_thousands() && !is_later_group
        };
        for first in inside().filter(starts_number) {
            let last = first.last_group_of_digits();
            let mut groups = first.next().until(last.next());
            let has_leading_zero = groups.any(|group| group.text().starts_with('0'));
            let has_cents = last.text().find('.') == last.text().len().checked_sub(3);
            if has_leading_zero || has_cents || has_spaced_comma {
                return self.report(first.grouped_digits_taken_apart(last));
            }
        }
    }

    /// Whether a number and a comma come before the token.
    fn follows_digits(self) -> bool {
        self.previous().previous().is_number()
    }

    fn grouped_digits_taken_apart(self, last: Input<'a>) -> Problem {
        let span = self.span().to(last.span());
        let written = self.quote(span);
        let meant = [written.replace(',', "_"), written.replace(',', ", ")];
        let message = "a comma parts two numbers here, and does not mark thousands";
        offer(Problem::warning(span, message), span, meant)
    }

    /// Whether the token is one to three digits, of which the first is not 0.
    fn could_lead_thousands(self) -> bool {
        let digits = self.text();
        self.is_number() && digits.len() <= 3 && !digits.starts_with('0') && !digits.contains('.')
    }
}
