//! Arguments that must be a kind or a list, and the mistakes that would make them match nothing without a word.

use std::sync::Arc;

use itertools::Itertools;

use super::expression::{Want, bare};
use super::scope::{Result, Scope, refuse};
use crate::counting::measure::{Callable, Op, Sort, Term};
use crate::counting::value::{Collection, Kind, Value};
use crate::diagnostic::{Problem, Span, nearest};
use crate::syntax::tree::{Expr, ExprKind};

/// Whether anything of this sort can be of that kind.
pub(super) fn can_belong(entry: &Sort, kind: &Term) -> bool {
    match (kind, kind.sort()) {
        (Term::Const(Value::Kind(Kind::Union(kinds))), _) => kinds
            .iter()
            .any(|kind| can_belong(entry, &Term::Const(kind.clone()))),
        (Term::Const(Value::Kind(kind)), _) => entry.may_equal(if kind.is_of_numbers() {
            &Sort::Number
        } else {
            &Sort::Text
        }),
        (_, Sort::Kind) => true,
        (_, Sort::Collection(inner)) => entry.may_equal(&inner),
        (_, Sort::List(inner)) => entry.may_equal(&inner) || entry.may_equal(&inner.list()),
        (_, sort) => entry.may_equal(&sort),
    }
}

/// What a string that is no item stands for, where a kind is expected.
fn string_as_kind(value: &Value, is_for_entries: bool) -> Option<Value> {
    let Value::Text(text) = value else {
        return None;
    };
    Some(match text.chars().count() {
        1 => value.clone().into_item(),
        _ if is_for_entries => Collection::of_string(text).into(),
        _ => Value::Kind(Kind::Union(
            [value.clone(), Collection::of_string(text).into()].into(),
        )),
    })
}

/// Whether a term may give a text of the user's own, and not an entry of the member.
fn may_be_a_string(term: &Term) -> bool {
    let picks = match term {
        Term::Apply(Op::Index, sides) => {
            sides.first().is_some_and(|list| list.constant().is_some())
        }
        _ => matches!(term, Term::Call(..) | Term::Apply(Op::If, _)),
    };
    picks && matches!(term.sort(), Sort::Text | Sort::Unknown)
}

impl Scope {
    /// A kind that the entries of `list` are tested against.
    pub fn kind(&self, expr: &Expr, list: &Term) -> Result<Term> {
        let kind = self.kind_for(
            expr,
            list.constant(),
            matches!(list, Term::Entries(_) | Term::Contents),
        )?;
        let is_sure =
            list.constant().is_none() && !(self.mood.is_mixed && kind.constant().is_some());
        if is_sure && !matches!(list, Term::Contents) && !can_belong(&list.sort().inner(), &kind) {
            let problem = Problem::error(
                expr.span,
                format!(
                    "each entry here is {}, so none can be `{}`",
                    list.sort().inner().name(),
                    self.text(expr.span)
                ),
            );
            return refuse(match self.vocabulary() {
                Some(vocabulary) if vocabulary.has_contents() => {
                    problem.with_help("the entries are the sizes of the boxes; for the items use `box`, `contents`, `together` or `apart`")
                }
                Some(vocabulary) if vocabulary.base == "tilings" => {
                    problem.with_help("the entries are dominoes, as in `has(a1-a2)`")
                }
                _ if matches!(kind, Term::Apply(..)) && matches!(kind.sort(), Sort::List(_)) => {
                    problem.with_help(format!("for the length of a list, write `size({})`", self.text(expr.span)))
                }
                _ if kind.sort() == Sort::Bool => problem.with_help("to test each entry, name it, as in `all(x in it: x > 2)`"),
                _ => problem,
            });
        }
        Ok(kind)
    }

    /// A kind. `tested` is what it will be tested against, if that is known already.
    pub fn kind_for(
        &self,
        expr: &Expr,
        tested: Option<&Value>,
        is_for_entries: bool,
    ) -> Result<Term> {
        let mut scope = self.with_mood(|mood| mood.reads_braces = true);
        let items = tested.and_then(|tested| tested.to_collection().ok());
        if self.frame.is_none() && self.items_at_hand.is_none() {
            scope.items_at_hand = items
                .clone()
                .filter(|_| !matches!(bare(expr).kind, ExprKind::Braces(_)));
        }
        let kind = self
            .truth_as_item(expr)
            .map_or_else(|| scope.term_as(expr, Want::Members), Ok)?;
        let kind = self.with_squares(kind, tested, expr.span)?;
        if is_for_entries {
            self.check_quoted(expr)?;
            self.check_on_board(expr, &kind)?;
            self.warn_of_long_digit(expr);
        }
        let is_item = |text: &Value| {
            self.vocabulary()
                .is_some_and(|vocabulary| vocabulary.has_item(text))
                || items.as_ref().is_some_and(|items| items.contains(text))
        };
        Ok(match &kind {
            Term::Const(text) if !is_item(text) && !self.is_bare_item(bare(expr), &kind) => {
                string_as_kind(text, is_for_entries).map_or(kind, Term::Const)
            }
            _ if may_be_a_string(&kind) => {
                let vocabularies = self
                    .each_frame()
                    .map(|frame| frame.vocabulary.clone())
                    .collect_vec();
                let read = move |value: &Value| {
                    let is_item = vocabularies
                        .iter()
                        .any(|vocabulary| vocabulary.has_item(value))
                        || items.as_ref().is_some_and(|items| items.contains(value));
                    string_as_kind(value, is_for_entries)
                        .filter(|_| !is_item)
                        .unwrap_or_else(|| value.clone())
                };
                Term::Call(
                    Callable(Arc::new(move |values| {
                        Ok(values.first().map_or(Value::Missing, &read))
                    })),
                    vec![kind],
                )
            }
            _ => kind,
        })
    }

    /// Refuses a quoted text that is no item of the family and is not made of its items.
    pub fn check_quoted(&self, expr: &Expr) -> Result<()> {
        match &bare(expr).kind {
            ExprKind::Text(text) | ExprKind::Card(text) => {
                let Some(items) = self
                    .vocabulary()
                    .and_then(|vocabulary| vocabulary.items.as_ref())
                else {
                    return Ok(());
                };
                if items.contains(&Value::Text(text.clone()))
                    || text
                        .chars()
                        .all(|character| items.contains(&Value::character(character)))
                {
                    return Ok(());
                }
                let problem = Problem::error(
                    expr.span,
                    format!("`{text}` is no item of this family, and is not made of its items"),
                );
                let names = self.item_names();
                let recased = [text.to_uppercase(), text.to_lowercase()]
                    .into_iter()
                    .find(|text| {
                        text.chars()
                            .all(|letter| items.contains(&Value::character(letter)))
                    });
                refuse(
                    match (recased, nearest(text, names.iter().map(|name| &**name))) {
                        (Some(text), _) => problem.did_you_mean(&format!("\"{text}\"")),
                        (_, Some(near)) if near.chars().all(char::is_alphanumeric) => {
                            problem.did_you_mean(near)
                        }
                        (_, Some(near)) => problem.did_you_mean(&format!("\"{near}\"")),
                        _ => problem.with_help(format!("its items are {}", items.brief())),
                    },
                )
            }
            ExprKind::List(parts) | ExprKind::Tuple(parts)
                if self
                    .vocabulary()
                    .is_some_and(|vocabulary| vocabulary.entry == Sort::Text) =>
            {
                parts.iter().try_for_each(|part| self.check_quoted(part))
            }
            ExprKind::Braces(elements) => elements
                .iter()
                .try_for_each(|element| self.check_quoted(&element.item)),
            _ => Ok(()),
        }
    }

    /// A list, a string or a collection.
    pub fn list(&self, expr: &Expr) -> Result<Term> {
        let (term, text) = (self.term_as(expr, Want::Members)?, self.text(expr.span));
        let problem = |what: &str| {
            Problem::error(
                expr.span,
                format!("expected a list or a collection, but `{text}` is {what}"),
            )
        };
        match term.sort() {
            Sort::Number if matches!(&bare(expr).kind, ExprKind::Name(name) if self.is_box(name)) => {
                refuse(problem("the size of a box").did_you_mean(&format!("contents({text})")))
            }
            Sort::Number => refuse(problem("a number").did_you_mean(&format!("digits({text})"))),
            Sort::Text if self.is_bare_item(bare(expr), &term) => refuse(
                problem("one item").with_help(format!("`count({text})` says how often it occurs")),
            ),
            Sort::Kind => refuse(problem("a kind").with_help(Kind::HOW_TO_COLLECT)),
            Sort::Bool => refuse(problem(Sort::Bool.name())),
            _ => Ok(term),
        }
    }

    pub fn is_box(&self, name: &str) -> bool {
        self.vocabulary()
            .and_then(|vocabulary| vocabulary.boxes.as_ref())
            .is_some_and(|boxes| boxes.contains(&Value::Text(name.into())))
    }

    /// The run of entries that `contains`, `starts` and their like look for.
    pub fn pattern(&self, measure: &str, expr: &Expr, call: Span) -> Result<Term> {
        let (term, text) = (
            self.with_squares(self.term(expr)?, None, expr.span)?,
            self.text(expr.span),
        );
        self.check_run(measure, expr, call)?;
        let is_one_item = matches!(&term, Term::Const(Value::Text(item)) if item.chars().count() > 1 && self.is_item(item) && !item.chars().all(|letter| self.is_item(&letter.to_string())));
        if is_one_item || term.sort() == Sort::Number {
            let is_digits = text.bytes().all(|digit| digit.is_ascii_digit())
                && term.constant().is_some_and(|number| {
                    measure == "avoids"
                        || self
                            .vocabulary()
                            .is_some_and(|vocabulary| !vocabulary.has_item(number))
                });
            let entries = if is_digits {
                itertools::join(text.chars(), ", ")
            } else {
                text.to_owned()
            };
            return refuse(
                Problem::error(
                    call,
                    format!("`{measure}` takes a list or a string, but `{text}` is one item"),
                )
                .did_you_mean(&format!("{measure}([{entries}])")),
            );
        }
        if measure != "avoids" {
            self.check_quoted(expr)?;
        }
        match term {
            Term::Const(run) => run
                .to_entries()
                .map(|run| Term::Const(Value::list(run.iter().cloned())))
                .map_err(|fault| Problem::at(expr.span, &fault).into()),
            run => Ok(run),
        }
    }

    /// Refuses `contains({1, 2})` and `contains([heads, tails])`.
    fn check_run(&self, measure: &str, expr: &Expr, call: Span) -> Result<()> {
        match &expr.kind {
            ExprKind::Braces(elements) if !elements.is_empty() => {
                let items = itertools::join(elements.iter().map(|element| self.text(element.item.span)), ", ");
                let problem =
                    Problem::error(call, format!("`{measure}` takes a list or a string, and braces have no order"));
                refuse(problem.with_help(format!(
                    "for these in a row write `{measure}([{items}])`; for any one of them, `has({{{items}}})` or `first in {{{items}}}`"
                )))
            }
            ExprKind::List(parts) => parts.iter().try_for_each(|part| match self.term(part)?.sort() {
                sort @ (Sort::Kind | Sort::Collection(_)) => {
                    let message = format!(
                        "`{measure}` looks for single items, but `{}` is {}",
                        self.text(part.span),
                        sort.name()
                    );
                    let help = "for neighbours of two kinds, write `any((a, b) in pairs: a in A and b in B)`";
                    refuse(Problem::error(part.span, message).with_help(help))
                }
                _ => Ok(()),
            }),
            _ => Ok(()),
        }
    }

    /// One kind, or several single items.
    pub fn kind_or_items(
        &self,
        measure: &str,
        arguments: &[Expr],
        list: &Term,
        call: Span,
    ) -> Result<Term> {
        let mut kinds = arguments
            .iter()
            .map(|argument| self.kind(argument, list))
            .collect::<Result<Vec<_>>>()?;
        let is_item = |kind: &Term| match kind.sort() {
            Sort::Collection(_) | Sort::Kind => false,
            Sort::List(_) => !matches!(list.sort().inner(), Sort::Number | Sort::Text),
            _ => true,
        };
        if kinds.len() == 1 {
            return Ok(kinds.swap_remove(0));
        } else if kinds.iter().all(is_item) {
            return self.apply(Op::Braces, kinds, call);
        }
        let texts: Vec<&str> = arguments
            .iter()
            .map(|argument| self.text(argument.span))
            .collect();
        let each = itertools::join(
            texts.iter().map(|text| format!("{measure}({text})")),
            " and ",
        );
        let meant = if measure == "apart" && texts.len() == 2 && !matches!(list, Term::Contents) {
            format!("not adjacent({})", texts.join(", "))
        } else {
            each
        };
        let help = format!(
            "did you mean `{meant}`? For all of them as one kind, write `{measure}({{{}}})`",
            texts.join(", ")
        );
        refuse(
            Problem::error(
                call,
                format!("`{measure}` takes one kind, or several single items"),
            )
            .with_help(help)
            .with_fix(call, meant),
        )
    }
}
