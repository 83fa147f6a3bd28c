//! Collections as they are written: braces, ranges, and `+` and `-` between them.

use std::sync::Arc;

use itertools::Itertools;

use super::comparison::Side;
use super::expression::{Want, bare};
use super::scope::{At, Result, Scope, Stop, refuse};
use crate::counting::measure::{Op, Sort, Term};
use crate::counting::value::{Builder, Collection, ListStyle, Run, Value, deck};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Element, Expr, ExprKind, Likeness, Sign};

impl Scope {
    pub fn braces(&self, elements: &[Element], span: Span) -> Result<Term> {
        if elements.iter().all(|element| element.copies.is_none()) {
            let parts = elements
                .iter()
                .map(|element| self.element(&element.item))
                .collect::<Result<Vec<_>>>()?;
            return self.apply(Op::Braces, parts, span);
        }
        let mut builder = Builder::default();
        for Element { item, copies } in elements {
            let (copies, likeness) = match copies {
                Some((copies, likeness)) => (self.size(copies)?, Some(*likeness)),
                None => (1, None),
            };
            builder.notes.counted |=
                likeness.is_some_and(|likeness| likeness != Likeness::Distinct) && copies > 1;
            builder.notes.ambiguous |= likeness == Some(Likeness::Unsaid) && copies > 1;
            match (likeness, &item.kind) {
                (Some(Likeness::Distinct), ExprKind::Name(name) | ExprKind::Text(name)) => {
                    crate::counting::budget::reserve(copies as f64 * 400.0, "this collection")
                        .at(item.span)?;
                    let kind: Collection = (1..=copies)
                        .map(|number| Value::Text(format!("{name}{number}").into()))
                        .collect();
                    builder.splice(&kind);
                    builder.notes.kinds.push((name.clone(), Arc::new(kind)));
                }
                (Some(Likeness::Distinct), _) => {
                    return refuse(Problem::error(
                        item.span,
                        "`distinct` numbers a name, as in `{men: 4 distinct}`",
                    ));
                }
                _ => match self.settle(self.element(item)?, item.span)? {
                    Value::Collection(items) if likeness.is_none() => builder.splice(&items),
                    Value::Collection(items) => {
                        items.runs().iter().for_each(|run| {
                            builder.add_run(Run {
                                copies: run.copies.saturating_mul(copies),
                                ..run.clone()
                            })
                        });
                    }
                    kind @ Value::Kind(_) => return Err(kind.is_not("an item")).at(item.span),
                    item => builder.add(item, copies),
                },
            }
        }
        Ok(Term::Const(
            builder.finish().with_copies_checked().at(span)?.into(),
        ))
    }

    fn element(&self, expr: &Expr) -> Result<Term> {
        match &expr.kind {
            ExprKind::Name(name) if !self.is_bound(name) => {
                let as_item = Term::Const(Value::Text(name.clone()));
                match self.mood.reads_braces {
                    // With no items to check a name against, one that means nothing is a text.
                    true if self.frame.is_none() && self.items_at_hand.is_none() => {
                        self.term(expr).or(Ok(as_item))
                    }
                    true => self.term(expr),
                    // A family inside a condition may bring new items, but the member's own words keep their meaning.
                    false if self.frame.is_some() => match self.term(expr) {
                        Ok(term) if term.sort() != Sort::Kind => Ok(term),
                        Err(stop @ Stop::NeedsMember(_)) => Err(stop),
                        _ => Ok(as_item),
                    },
                    false if name.eq_ignore_ascii_case("deck") => Ok(Term::Const(deck().into())),
                    false => Ok(as_item),
                }
            }
            ExprKind::Bool(_) if !self.mood.reads_braces || self.truth_as_item(expr).is_some() => {
                Ok(Term::Const(Value::Text(self.text(expr.span).into())))
            }
            _ => self.term(expr),
        }
    }

    pub fn range(&self, first: &Expr, last: &Expr, span: Span) -> Result<Term> {
        if let Some(squares) = self.rectangle(first, last, span)? {
            return Ok(Term::Const(Value::Collection(squares)));
        }
        if let Some((first, last)) = self.text_ends(first, last) {
            return self.apply(
                Op::Range,
                [first, last].map(|end| Term::Const(Value::Text(end))),
                span,
            );
        }
        if let ExprKind::Sum(end, rest) = &last.kind {
            let is_collection = |(_, expr): &(Sign, Expr)| match &expr.kind {
                ExprKind::Braces(_) => true,
                ExprKind::Name(_) => self
                    .term(expr)
                    .is_ok_and(|term| matches!(term.sort(), Sort::Collection(_) | Sort::Kind)),
                _ => false,
            };
            if let Some(at) = rest
                .iter()
                .position(is_collection)
                .or(self.text_ends(first, end).map(|_| 0))
            {
                let range = first.span.to(at
                    .checked_sub(1)
                    .map_or(end.span, |before| rest[before].1.span));
                let meant = format!(
                    "({}){}",
                    self.text(range),
                    self.text(Span {
                        start: range.end,
                        end: span.end
                    })
                );
                return refuse(
                    Problem::error(
                        span,
                        "`+` and `-` bind tighter than `..`, so this changes the end of the range and not the range",
                    )
                    .did_you_mean(&meant),
                );
            }
        }
        self.apply(Op::Range, [self.term(first)?, self.term(last)?], span)
    }

    /// The ends of `a..e` or `b1..b5`.
    fn text_ends(&self, first: &Expr, last: &Expr) -> Option<(Arc<str>, Arc<str>)> {
        let (ExprKind::Name(first), ExprKind::Name(last)) = (&first.kind, &last.kind) else {
            return None;
        };
        let prefix = |name: &'_ Arc<str>| {
            Some(
                name.trim_end_matches(|digit: char| digit.is_ascii_digit())
                    .to_owned(),
            )
            .filter(|prefix| prefix.len() < name.len())
        };
        let are_letters = [first, last]
            .iter()
            .all(|name| name.chars().exactly_one().is_ok());
        let fits = are_letters || prefix(first).is_some() && prefix(first) == prefix(last);
        let are_numbers = self.is_bound(first)
            || self.is_bound(last)
            || self.is_size(first) && self.is_size(last);
        (fits && !are_numbers).then(|| (first.clone(), last.clone()))
    }

    /// `A + B - C`, where A is a collection.
    pub fn combine(&self, head: Side, rest: &[(Sign, Expr)], want: Want) -> Result<Term> {
        let (start, sort) = (head.expr.span, head.term.sort());
        let whole = rest.last().map_or(start, |(_, last)| start.to(last.span));
        let mut parts = vec![self.addend(&head, &Sort::Unknown)?];
        let mut may_be_arithmetic = want == Want::Count && matches!(sort, Sort::List(_));
        let mut check = |operand: &Expr, term: &Term| match std::mem::take(&mut may_be_arithmetic) {
            true if term.sort() == Sort::Number => {
                refuse(self.list_beside_number(&head, operand, whole))
            }
            _ => Ok(()),
        };
        let join = |parts: Vec<Term>, span| {
            if let [only] = &parts[..] {
                Ok(only.clone())
            } else {
                self.apply(Op::Join, parts, span)
            }
        };
        for (sign, expr) in rest {
            let span = start.to(expr.span);
            if *sign == Sign::Plus {
                let term = self
                    .with_mood(|mood| mood.reads_braces &= self.frame.is_some())
                    .term_as(expr, Want::Members)?;
                check(expr, &term)?;
                parts.push(self.addend(&Side { expr, term }, &sort)?);
                continue;
            }
            let items = join(parts, span)?;
            let mut scope = self.clone();
            scope.items_at_hand = items
                .constant()
                .map(Value::to_collection)
                .transpose()
                .at(span)?
                .or(scope.items_at_hand);
            let kind = scope.kind(expr, &items)?;
            check(expr, &kind)?;
            parts = vec![self.apply(Op::Without, [items, kind], span)?];
        }
        join(parts, whole)
    }

    /// Puts a single item in braces, where `+` would take it apart. `head` is the sort of what it is added to.
    fn addend(&self, part: &Side, head: &Sort) -> Result<Term> {
        let is_added_to_items = matches!(head, Sort::Collection(_));
        let is_item = match (part.term.constant(), part.term.sort()) {
            (Some(text), Sort::Text) => {
                let at_hand = self.items_at_hand.as_deref().filter(|_| is_added_to_items);
                self.is_bare_item(bare(part.expr), &part.term)
                    || [self.order(), at_hand]
                        .into_iter()
                        .flatten()
                        .any(|items| items.contains(text))
            }
            (None, Sort::Text) => true,
            (Some(Value::List(list)), _) if list.style == ListStyle::Square => is_added_to_items,
            (_, sort @ Sort::List(_)) => {
                is_added_to_items && (head.inner() == sort || self.is_entry(part))
            }
            (_, sort) => sort == Sort::Unknown && self.is_entry(part),
        };
        if is_item {
            self.apply(Op::Braces, [part.term.clone()], part.expr.span)
        } else {
            Ok(part.term.clone())
        }
    }

    /// The error for `ans + 1`, where `ans` is a list such as the digits of a member of `numbers`.
    fn list_beside_number(&self, list: &Side, number: &Expr, span: Span) -> Problem {
        let (text, after) = (
            self.text(list.expr.span),
            self.text(Span {
                start: list.expr.span.end,
                end: span.end,
            }),
        );
        let problem = Problem::error(
            span,
            format!(
                "`{text}` is a list, and `{}` is a number",
                self.text(number.span)
            ),
        );
        let as_items = format!("take the list as a collection, write `{{}} + {text}{after}`");
        let is_digit = |entry: &Value| matches!(entry.to_i128(), Some(0..=9));
        let meant = match &list.term {
            Term::Entries(Sort::Number) => format!("value{after}"),
            Term::Const(Value::List(list)) if list.entries.iter().all(is_digit) => {
                format!("value({text}){after}")
            }
            _ => return problem.with_help(format!("`size({text})` is a number; to {as_items}")),
        };
        problem
            .with_help(format!("did you mean `{meant}`? To {as_items}"))
            .with_fix(span, meant)
    }

    /// The error for `5 + {7}`, where the number was meant as `1..5`.
    pub fn number_beside_collection(
        &self,
        number: &Expr,
        sign: Sign,
        collection: &Expr,
    ) -> Problem {
        let (size, items) = (self.text(number.span), self.text(collection.span));
        let inside = items
            .strip_prefix('{')
            .and_then(|rest| rest.strip_suffix('}'))
            .unwrap_or(items);
        let meant = if sign == Sign::Plus {
            format!("{{1..{size}, {inside}}}")
        } else {
            format!("(1..{size}) - {items}")
        };
        Problem::error(
            number.span.to(collection.span),
            format!("`{size}` is a number here, and `{items}` is not"),
        )
        .did_you_mean(&meant)
    }
}
