//! A sentence of help for the well-known ways to put a token where it cannot stand. Each list is
//! searched from the top, and the first case that fits is given.

use super::suggestions::shortened;
use crate::builtins::{self, Builtin};
use crate::syntax::parser::input::Input;
use crate::syntax::parser::state::ClauseOwner;

impl Input<'_> {
    /// Advice for a query that is worded as a textbook would put it.
    pub(super) fn advice_on_wording(self) -> Option<String> {
        if self.starts_statement() && self.is_any(&["where", "given", "and", "or"]) {
            let word = self.text();
            return Some(format!(
                "to go on from the line above, put `{word}` at the end of that line"
            ));
        }
        if self.is("where") && self.statement_start().until(self).any(|word| word.is("by")) {
            let help = "the condition comes before `by`, as in `dice 2d6 where has(6) by sum`";
            return Some(help.into());
        }
        if !self.follows_operand() {
            return None;
        }
        self.wording_of_a_base()
            .or_else(|| self.wording_of_a_condition())
            .or_else(|| self.wording_of_a_collection())
    }

    fn wording_of_a_base(self) -> Option<String> {
        let before = self.previous();
        if self.is("of") && before.as_leading_keyword().is_some() && !before.is_bound() {
            let keyword = before.text();
            if before.is_any(&["mean", "variance", "median", "stddev", "values", "distinct"]) {
                let family = shortened(self.next().text_until(self.statement_end()));
                return Some(format!(
                    "say what is measured, as in `{keyword} sum of {family}`"
                ));
            }
            if before.is_any(&["prob", "count", "list", "sample", "draw", "show"]) {
                return Some(format!(
                    "leave out `of`: the family follows `{keyword}` directly"
                ));
            }
            return Some(format!(
                "`of` follows a size, as in `perm 2 of S`; with no size, write `{keyword} S`"
            ));
        }
        if self.is("with") && self.next().text().starts_with("rep") && !self.could_be("with") {
            let help = "`with repeats` belongs to `choose`; \
                        for sequences with repeats, write `words n of S`";
            return Some(help.into());
        }
        let opening = self.statement_start();
        let is_in_base = !self.context().in_brackets && !self.follows_condition();
        if self.is("distinct") && opening.is("distribute") && is_in_base {
            let help = "items and boxes are distinct unless they are called `identical`, \
                        so leave this out";
            return Some(help.into());
        }
        if self.is("identical") && opening.is("groups") {
            let help = "groups are always unnamed, so leave this out; \
                        for identical items, write `partitions n`";
            return Some(help.into());
        }
        None
    }

    fn wording_of_a_condition(self) -> Option<String> {
        if !self.follows_condition() {
            return None;
        }
        if self.is_any(&["before", "adjacent", "opposite"]) && !self.is_call() {
            return Some(format!(
                "the name comes first, as in `{}(A, B)`",
                self.text()
            ));
        }
        if self.is("is") {
            let help = "write `=` for one value, or `in` for a kind, as in `first in even`";
            return Some(help.into());
        }
        None
    }

    fn wording_of_a_collection(self) -> Option<String> {
        if self.is(",") && !self.context().in_brackets && self.could_be("up") {
            return Some("several items go in braces, as in `perm {a, b, c}`".into());
        }
        if self.previous().is_number() && self.is_name() && self.could_be(":") {
            let item = self.text();
            let copies = self.previous().text();
            return Some(format!(
                "copies follow the name, as in `{{{item}: {copies}}}`"
            ));
        }
        None
    }

    /// Advice for a slip in the use of the language's own words and signs.
    pub(super) fn advice_on_syntax(self) -> Option<String> {
        let before = self.previous();
        let keyword = before.as_leading_keyword();
        if self.is_second_operand() && keyword.is_some() {
            let word = before.text();
            return Some(format!(
                "`{word}` is your own name here, which hides the keyword"
            ));
        }
        if self.is_second_operand() && before.is_bound() {
            return None;
        }
        if let Some(function) = self.function_without_brackets() {
            let form = function.signature;
            return Some(format!("put brackets directly after the name: `{form}`"));
        }
        if let Some(keyword) = keyword
            && self.follows_operand()
            && !before.is_bound()
        {
            return Some(format!("the form is `{}`", keyword.signature));
        }
        if before.is("!=") && self.is("=") {
            return Some("write `!=` for \"is not equal to\", or `! =` after a factorial".into());
        }
        // `true` is tried wherever a value may start.
        if self.could_be("true") {
            self.advice_on_a_value()
        } else {
            self.advice_on_a_clause().map(str::to_owned)
        }
    }

    /// The function whose name stands before this operand, as in `gcd 4`.
    fn function_without_brackets(self) -> Option<&'static Builtin> {
        let name = self.previous();
        let is_exponent_or_factor = name.previous().is("^") || name.previous().is_number();
        if !self.is_second_operand() || is_exponent_or_factor {
            return None;
        }
        let takes_brackets = |row: &&Builtin| row.signature.contains(&format!("{}(", row.name));
        builtins::find_all(name.text()).find(takes_brackets)
    }

    /// For a token that stands where a value should.
    fn advice_on_a_value(self) -> Option<String> {
        let found = self.text();
        let next = self.next();
        if self.is("..") && self.previous().is(",") {
            Some("write a range by its two ends, as in `1..9`".into())
        } else if self.context().in_condition && self.is_reserved() {
            Some(format!(
                "`{found}` is reserved; an item of that name is written `\"{found}\"`"
            ))
        } else if self.is("+") && next.is_number() {
            Some("a positive number is written without a sign".into())
        } else if found == "√" {
            Some("a square root is `sqrt(x)`".into())
        } else if found == "." && next.is_number() {
            Some(format!("write `0.{}`", next.text()))
        } else {
            None
        }
    }

    /// For a clause that has nothing to belong to.
    fn advice_on_a_clause(self) -> Option<&'static str> {
        let context = self.context();
        if self.is("where") && context.form.is_none() {
            Some("`where` follows a family, as in `numbers 1..9 where value in odd`")
        } else if self.is("given") {
            Some("`given` belongs to `prob F where A given B`")
        } else if self.is("for") && context.clause_owner == ClauseOwner::AnyOperand {
            Some("`for` ends a query and makes a table; a list of values is `[n in 1..5: n^2]`")
        } else {
            None
        }
    }
}
