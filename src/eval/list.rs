//! Arguments that must be a list: one to look in, or a pattern of entries to look for.

use itertools::Itertools;

use super::object::Want;
use super::scope::Scope;
use super::stop::{At, Result, refuse};
use super::written::{Side, bare, is_several_characters};
use crate::counting::measure::{Measure, Sort, Term};
use crate::counting::value::{Kind, ListStyle, Value};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Element, Expr, ExprKind};

impl Scope {
    /// An expression that must be a list, a string or a collection. A family gives its members.
    pub fn list(&self, expr: &Expr) -> Result<Term> {
        let term = self.term_as(expr, Want::Members)?;
        let text = self.text(expr.span);
        let is_rather = |what: &str| {
            let message = format!("expected a list or a collection, but `{text}` is {what}");
            Problem::error(expr.span, message)
        };
        refuse(match (term.sort(), &bare(expr).kind) {
            (Sort::Number, ExprKind::Name(name)) if self.is_box(name) => {
                is_rather("the size of a box").did_you_mean(&format!("contents({text})"))
            }
            (Sort::Number, _) => is_rather("a number").did_you_mean(&format!("digits({text})")),
            (Sort::Text, _) if self.is_bare_item(bare(expr), &term) => {
                is_rather("one item").with_help(format!("`count({text})` says how often it occurs"))
            }
            (Sort::Kind, _) => is_rather("a kind").with_help(Kind::HOW_TO_COLLECT),
            (Sort::Bool, _) => is_rather(Sort::Bool.name()),
            _ => return Ok(term),
        })
    }

    /// The list of `runs(steps)`, or none if the argument is a kind. In a condition, a list is a kind
    /// if it is written out, bound by `let`, or one entry of a row.
    pub fn list_rather_than_kind(&self, expr: &Expr) -> Result<Option<Term>> {
        if !self.is_in_condition() {
            return self.list(expr).map(Some);
        }
        let may_be_list = match &bare(expr).kind {
            ExprKind::Name(name) => self.local(name).is_some() || !self.is_bound(name),
            ExprKind::Call(..) | ExprKind::Comprehension(..) | ExprKind::Index(..) => true,
            _ => false,
        };
        if !may_be_list {
            return Ok(None);
        }
        let side = Side {
            expr,
            term: self.term(expr)?,
        };
        let is_list = matches!(side.term.sort(), Sort::List(_));
        let is_square = side.term.constant().is_some_and(
            |value| matches!(value, Value::List(list) if list.style == ListStyle::Square),
        );
        Ok((is_list && !is_square && !self.is_entry_of_row(&side)).then_some(side.term))
    }

    /// The run of entries that `contains`, `starts` and their like look for. `word` is the name of
    /// the measure.
    pub fn pattern(&self, word: &str, measure: Measure, expr: &Expr, call: Span) -> Result<Term> {
        // The pattern of `avoids` gives only the relative order of entries, and not items.
        let is_of_items = measure != Measure::Avoids;
        let term = self.with_squares(self.term(expr)?, None, expr.span)?;
        let term = self.with_dominoes(term);
        match &expr.kind {
            ExprKind::Braces(elements) if !elements.is_empty() => {
                return refuse(self.pattern_in_braces(word, elements, call));
            }
            ExprKind::List(parts) => self.check_single_items(word, parts)?,
            _ => {}
        }
        if self.is_long_item(&term) || term.sort() == Sort::Number {
            let text = self.text(expr.span);
            let entries = self.entries_meant(text, &term, is_of_items);
            let message = format!("`{word}` takes a list or a string, but `{text}` is one item");
            let meant = format!("{word}([{entries}])");
            return refuse(Problem::error(call, message).did_you_mean(&meant));
        }
        if is_of_items {
            self.check_quoted(expr)?;
            self.check_pattern(word, expr, &term, call)?;
        }
        let Term::Const(pattern) = term else {
            return Ok(term);
        };
        let entries = pattern.to_entries().at(expr.span)?;
        Ok(Term::Const(Value::list(entries.iter().cloned())))
    }

    /// Whether this is an item such as `red`, and not a string that spells a run of other items.
    fn is_long_item(&self, term: &Term) -> bool {
        let Term::Const(Value::Text(text)) = term else {
            return false;
        };
        let is_item = |character: char| self.is_item(&character.to_string());
        is_several_characters(text)
            && self.is_item(text)
            && (text.is_ranked() || !text.chars().all(is_item))
    }

    /// The entries meant by a pattern written as one item. `123` means `1, 2, 3`, unless the family
    /// has it as an item.
    fn entries_meant(&self, text: &str, term: &Term, is_of_items: bool) -> String {
        let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
        match term.constant() {
            Some(number) if is_digits && !(is_of_items && self.family_has(number)) => {
                text.chars().join(", ")
            }
            _ => text.to_owned(),
        }
    }

    /// The error for `contains({1, 2})`.
    fn pattern_in_braces(&self, word: &str, elements: &[Element], call: Span) -> Problem {
        let mut items = elements.iter().map(|element| self.text(element.item.span));
        let items = items.join(", ");
        let message = format!("`{word}` takes a list or a string, and braces have no order");
        Problem::error(call, message).with_help(format!(
            "for these in a row write `{word}([{items}])`; \
             for any one of them, `has({{{items}}})` or `first in {{{items}}}`"
        ))
    }

    /// Refuses `contains([heads, tails])`, whose parts are kinds.
    fn check_single_items(&self, word: &str, parts: &[Expr]) -> Result<()> {
        for part in parts {
            if let sort @ (Sort::Kind | Sort::Collection(_)) = self.term(part)?.sort() {
                let text = self.text(part.span);
                let found = sort.name();
                let message = format!("`{word}` looks for single items, but `{text}` is {found}");
                let help =
                    "for neighbours of two kinds, write `any((a, b) in pairs: a in A and b in B)`";
                return refuse(Problem::error(part.span, message).with_help(help));
            }
        }
        Ok(())
    }
}
