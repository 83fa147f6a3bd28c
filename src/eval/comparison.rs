//! Comparisons, and refusing those whose sides can never be equal or ordered.

use itertools::Itertools;

use super::expression::{bare, connect};
use super::kind::can_belong;
use super::scope::{Result, Scope, refuse};
use crate::counting::measure::{Op, Sort, Term, Test};
use crate::counting::value::{Collection, Value};
use crate::diagnostic::Problem;
use crate::syntax::tree::{Expr, ExprKind, Relation};

pub(super) struct Side<'a> {
    pub expr: &'a Expr,
    pub term: Term,
}

pub(super) fn is_box_call(expr: &Expr) -> bool {
    match &bare(expr).kind {
        ExprKind::Call(name, _) => name.text.eq_ignore_ascii_case("box"),
        ExprKind::List(parts) | ExprKind::Tuple(parts) => parts.iter().any(is_box_call),
        ExprKind::Comprehension(_, body) => is_box_call(body),
        _ => false,
    }
}

impl Scope {
    pub fn comparison(&self, first: &Expr, rest: &[(Relation, Expr)]) -> Result<Term> {
        if !self.mood.names_boxes
            && (is_box_call(first) || rest.iter().any(|(_, expr)| is_box_call(expr)))
        {
            return self
                .with_mood(|mood| mood.names_boxes = true)
                .comparison(first, rest);
        }
        let mut left = Side {
            expr: first,
            term: self.term(first)?,
        };
        let links = rest.iter().map(|(relation, expr)| {
            let term = match relation {
                Relation::In | Relation::NotIn => {
                    let kind = self.kind_for(expr, None, self.is_entry(&left))?;
                    self.as_spellings(&left.term, &kind).unwrap_or(kind)
                }
                _ => self.term(expr)?,
            };
            let right = Side { expr, term };
            let link = self.link(&left, *relation, &right);
            left = right;
            link
        });
        connect(Op::And, links, first.span)
    }

    /// In `it in {"HT", "TH"}`, each string stands for the list of its characters.
    fn as_spellings(&self, list: &Term, strings: &Term) -> Option<Term> {
        let (Sort::List(_), Sort::Collection(inner) | Sort::List(inner)) =
            (list.sort(), strings.sort())
        else {
            return None;
        };
        let may_be_squares =
            self.board_at_hand().is_some() || list.constant().is_some_and(Value::has_squares);
        let is_of_strings = *inner == Sort::Text && !may_be_squares;
        let strings = strings
            .constant()
            .filter(|_| is_of_strings)?
            .to_entries()
            .ok()?;
        let spelt = |string: &Value| {
            let is_an_item = self
                .vocabulary()
                .is_some_and(|vocabulary| vocabulary.has_item(string));
            let letters = string
                .to_entries()
                .ok()
                .filter(|letters| letters.len() > 1 && !is_an_item)?;
            Some(Value::list(letters.iter().cloned()))
        };
        strings
            .iter()
            .map(spelt)
            .collect::<Option<Collection>>()
            .map(|lists| Term::Const(lists.into()))
    }

    fn link(&self, left: &Side, relation: Relation, right: &Side) -> Result<Term> {
        let span = left.expr.span.to(right.expr.span);
        self.check_link(left, relation, right)?;
        let item = |side: &Side, other: &Side| match &side.term {
            _ if other.term.sort() == Sort::Text
                && let Some(item) = self.truth_as_item(side.expr) =>
            {
                item
            }
            Term::Const(value) if !matches!(other.term.sort(), Sort::List(_)) => {
                Term::Const(value.clone().into_item())
            }
            term => term.clone(),
        };
        let a = self.with_squares(item(left, right), right.term.constant(), span)?;
        let b = self.with_squares(item(right, left), left.term.constant(), span)?;
        if !(self.mood.is_mixed && (a.constant().is_some() || b.constant().is_some())) {
            let (left, right) = (
                Side {
                    expr: left.expr,
                    term: a.clone(),
                },
                Side {
                    expr: right.expr,
                    term: b.clone(),
                },
            );
            match relation {
                Relation::Equal | Relation::NotEqual => {
                    self.check_equal(&left, relation, &right)
                        .and(self.check_equal(&right, relation, &left))?
                }
                Relation::In | Relation::NotIn => self.check_belongs(&left, relation, &right)?,
                Relation::Divides => drop((
                    self.as_number(a.clone(), left.expr.span)?,
                    self.as_number(b.clone(), right.expr.span)?,
                )),
                _ => self.check_ordered(&left, &right)?,
            }
        }
        match relation {
            Relation::Equal => self.apply(Test::Equal, [a, b], span),
            Relation::NotEqual => self.apply(Test::NotEqual, [a, b], span),
            Relation::Less => self.apply(Test::Less, [a, b], span),
            Relation::AtMost => self.apply(Test::AtMost, [a, b], span),
            Relation::Greater => self.apply(Test::Less, [b, a], span),
            Relation::AtLeast => self.apply(Test::AtMost, [b, a], span),
            Relation::In => self.apply(Test::In, [a, b], span),
            Relation::NotIn => self.apply(Test::NotIn, [a, b], span),
            Relation::Divides => self.apply(Test::Divides, [a, b], span),
        }
    }

    pub fn is_entry(&self, side: &Side) -> bool {
        matches!(&side.term, Term::Apply(Op::Index, parts) if matches!(parts.first(), Some(Term::Entries(_))))
            || matches!(&bare(side.expr).kind, ExprKind::Name(name) if self.local(name).is_some_and(|local| local.is_entry))
    }

    /// Looks at `one = other` from the side of `one`. It is called both ways round.
    fn check_equal(&self, one: &Side, relation: Relation, other: &Side) -> Result<()> {
        let (a, b) = (self.text(one.expr.span), self.text(other.expr.span));
        let (sign, within) = if relation == Relation::Equal {
            ("=", "in")
        } else {
            ("!=", "not in")
        };
        if self.is_entry(one) || matches!(one.term, Term::Entries(_)) {
            self.check_quoted(other.expr)?;
        }
        let is_kind = |side: &Side| {
            self.frame.is_some()
                && side.term.constant().is_some()
                && matches!(
                    side.term.sort(),
                    Sort::Text | Sort::Kind | Sort::Collection(_)
                )
        };
        let is_word = matches!(&other.term, Term::Const(Value::Text(text)) if text.chars().count() > 1 && !self.is_item(text));
        let meant = match (one.term.sort(), other.term.sort()) {
            (Sort::List(_), Sort::Text)
                if self.is_bare_item(bare(other.expr), &other.term) && b.chars().count() > 1 =>
            {
                Some(format!("first {sign} {b}"))
            }
            (Sort::List(_), Sort::Text) | (Sort::Text, Sort::List(_)) => return Ok(()),
            (Sort::Text, Sort::Text)
                if is_word
                    && self.is_entry(one)
                    && matches!(bare(other.expr).kind, ExprKind::Text(_)) =>
            {
                Some(format!("{a} {within} {b}"))
            }
            (mine, theirs) if mine.may_equal(&theirs) => return Ok(()),
            (Sort::List(_), Sort::Collection(_)) => Some(format!(
                "{a} {sign} [{}]",
                other.term.constant().map_or("…".to_owned(), spell_out)
            )),
            (Sort::List(_), Sort::Number) if matches!(one.term, Term::Entries(_)) => {
                Some(format!("value {sign} {b}"))
            }
            (Sort::List(_), Sort::Number) => Some(format!("size({a}) {sign} {b}")),
            (_, Sort::Number) if is_kind(one) && other.term.constant().is_some() => {
                Some(format!("count({a}) {sign} {b}"))
            }
            (Sort::Number | Sort::Text, Sort::Collection(_) | Sort::Kind)
                if !is_kind(other) || one.term.constant().is_none() =>
            {
                Some(format!("{a} {within} {b}"))
            }
            // The other way round has the better advice.
            (Sort::Collection(_) | Sort::Kind, Sort::Number | Sort::Text | Sort::List(_))
            | (Sort::Number, Sort::List(_))
                if one.expr.span.start < other.expr.span.start =>
            {
                return Ok(());
            }
            (Sort::Number, _)
                if is_kind(other)
                    && one.expr.span.start < other.expr.span.start
                    && one.term.constant().is_some() =>
            {
                return Ok(());
            }
            _ => None,
        };
        let span = one.expr.span.cover(other.expr.span);
        let problem = match is_word && one.term.sort() == Sort::Text {
            true => Problem::error(
                span,
                format!("`{a}` is one entry and {b} is several, so they can never be equal"),
            ),
            false => Problem::error(
                span,
                format!(
                    "`{a}` is {} and `{b}` is {}, so they can never be equal",
                    one.term.sort().name(),
                    other.term.sort().name()
                ),
            ),
        };
        refuse(
            meant
                .iter()
                .fold(problem, |problem, meant| problem.did_you_mean(meant)),
        )
    }

    fn check_belongs(&self, entry: &Side, relation: Relation, kind: &Side) -> Result<()> {
        let sort = entry.term.sort();
        let is_settled = entry.term.constant().is_some()
            && kind.term.constant().is_some()
            && !matches!(sort, Sort::List(_) | Sort::Collection(_) | Sort::Kind);
        if is_settled || can_belong(&sort, &kind.term) {
            return Ok(());
        }
        let (a, b, within) = (
            self.text(entry.expr.span),
            self.text(kind.expr.span),
            if relation == Relation::In {
                "in"
            } else {
                "not in"
            },
        );
        let problem = Problem::error(
            entry.expr.span.to(kind.expr.span),
            format!("`{a}` is {}, so it can never be in `{b}`", sort.name()),
        );
        refuse(match (&entry.term, sort) {
            (Term::Entries(Sort::Number), _) => {
                let meant = format!("value {within} {b}");
                problem.did_you_mean(&meant).with_help(format!(
                    "did you mean `{meant}`? To test every entry, write `all({b})`"
                ))
            }
            (Term::Entries(_), _) => problem.did_you_mean(&format!("all({b})")),
            (_, Sort::Kind) if relation == Relation::In => {
                problem.did_you_mean(&format!("has({a}, {b})"))
            }
            (_, Sort::List(_) | Sort::Collection(_)) => {
                problem.did_you_mean(&format!("all({b}, {a})"))
            }
            _ => problem,
        })
    }

    fn check_ordered(&self, left: &Side, right: &Side) -> Result<()> {
        for (one, other) in [(left, right), (right, left)] {
            if self.is_entry(one) && self.is_entry(other) {
                return Ok(());
            }
            match (one.term.sort(), other.term.sort()) {
                (Sort::Bool | Sort::Kind | Sort::Collection(_), _)
                | (Sort::Text | Sort::List(_), Sort::Number) => {
                    let is_misread = one.term.constant().is_some() || one.term.sort() != Sort::Text;
                    let (a, b) = (self.text(one.expr.span), self.text(other.expr.span));
                    is_misread
                        .then(|| self.as_number(one.term.clone(), one.expr.span))
                        .transpose()?;
                    let message = format!(
                        "`{a}` is a text and `{b}` is a number, so neither is less than the other"
                    );
                    return refuse(
                        Problem::error(left.expr.span.to(right.expr.span), message).with_help(
                            "for the rank of a card use `face`, and for the place of an item `pos`",
                        ),
                    );
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn spell_out(collection: &Value) -> String {
    let items = collection
        .to_collection()
        .map(|items| items.iter().take(13).collect_vec())
        .unwrap_or_default();
    items
        .iter()
        .enumerate()
        .map(|(at, item)| {
            if at < 12 {
                item.brief()
            } else {
                "…".to_owned()
            }
        })
        .join(", ")
}
