//! Lowers a family: its base, then its symmetry, conditions and limits.

mod boards;
mod boxes;
mod draws;
mod sums;
mod symmetry;

use num_bigint::BigUint;

use super::expression::bare;
use super::scope::{At, Object, Result, Scope, refuse};
use super::subject::Subject;
use crate::counting::fault::Fault;
use crate::counting::measure::{Op, Term};
use crate::counting::query::{Query, Window};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Base, Expr, ExprKind, Family};

impl Scope {
    pub fn family(&self, family: &Family, span: Span) -> Result<Subject> {
        let mut subject = self
            .base(&family.base, family.base_span)
            .map_err(|stop| self.offer_whole(stop, family.base_span))?;
        if family.symmetry.is_some() || !family.conditions.is_empty() {
            subject.query = self.query(&subject).unwindowed().at(family.base_span)?;
        }
        if let Some((symmetry, span)) = &family.symmetry {
            self.add_symmetry(&mut subject, symmetry, *span)?;
        }
        for condition in &family.conditions {
            self.add_condition(&mut subject, condition)?;
        }
        let [skip, limit] = [&family.skip, &family.limit]
            .map(|clause| clause.as_ref().map(|expr| self.natural(expr)).transpose());
        let window = Window {
            skip: skip?.unwrap_or_default(),
            limit: limit?,
        };
        subject.query.window = subject.query.window.then(&window);
        subject.clauses.extend(
            family
                .skip
                .iter()
                .map(|skip| format!("after the first {}", self.text(skip.span))),
        );
        subject.clauses.extend(
            family
                .limit
                .iter()
                .map(|limit| format!("at most {} of them", self.text(limit.span))),
        );
        subject.source = self.text(span).into();
        Ok(subject)
    }

    pub(super) fn base(&self, base: &Base, span: Span) -> Result<Subject> {
        match base {
            Base::Given(expr) => self.subject(expr),
            Base::Perm { size, items } => self.perm(size.as_ref(), items),
            Base::Choose {
                size,
                items,
                with_repeats,
            } => self.choose(Some(size), items, *with_repeats),
            Base::Subsets { items } => self.choose(None, items, false),
            Base::Words { size, items } => self.words("words", size, items, ""),
            Base::Dice { dice, sides } => self.words("dice", dice, sides, ""),
            Base::Coins { coins } => self.coins(coins),
            Base::Functions { from, to } => self.functions(from, to),
            Base::Necklaces { size, items, flips } => {
                self.necklaces(size.as_ref(), items, *flips, span)
            }
            Base::Numbers { range } => self.numbers(range),
            Base::Tuples { bindings } => self.tuples(bindings),
            Base::Solutions {
                left,
                relation,
                right,
            } => self.solutions(left, *relation, right),
            Base::Compositions { total, parts } => self.compositions(total, parts.as_ref()),
            Base::Partitions { total, parts } => self.partitions(total, parts.as_ref()),
            Base::Distribute {
                items,
                identical_items,
                boxes,
                identical_boxes,
            } => self.distribute(items, *identical_items, boxes, *identical_boxes),
            Base::Groups { items, into } => self.groups(items, into.as_ref()),
            Base::Paths { .. } | Base::Tours { .. } | Base::Place { .. } | Base::Tilings { .. } => {
                self.on_board(base, span)
            }
        }
    }

    /// An expression that must be a family.
    pub fn subject(&self, expr: &Expr) -> Result<Subject> {
        match self.object(expr)? {
            Object::Family(subject) => Ok(Subject::clone(&subject)),
            Object::Term(term) => {
                let text = self.text(expr.span);
                let problem = Problem::error(
                    expr.span,
                    format!("expected a family, but `{text}` is {}", term.sort().name()),
                );
                refuse(problem.with_help(format!(
                    "say what to make of it, as in `perm {text}`, `choose 2 of {text}` or `tuples x in {text}`"
                )))
            }
        }
    }

    pub fn add_condition(&self, subject: &mut Subject, condition: &Expr) -> Result<()> {
        let test = self.inside(&subject.vocabulary).test(condition)?;
        let written = match (&test, &bare(condition).kind) {
            (Term::Apply(Op::And, tests), ExprKind::And(parts)) if tests.len() == parts.len() => {
                tests.iter().zip(parts).collect()
            }
            _ => vec![(&test, condition)],
        };
        subject.query.question.wording.extend(
            written
                .into_iter()
                .map(|(test, part)| (test.clone(), self.text(part.span).into())),
        );
        subject.require(test);
        subject.clauses.push(format!(
            "where {}",
            itertools::join(self.text(condition.span).split_whitespace(), " ")
        ));
        Ok(())
    }

    pub fn natural(&self, expr: &Expr) -> Result<BigUint> {
        let value = self.value(expr)?;
        let negative = || {
            Fault::undefined(format!(
                "this cannot be negative, but it is {}",
                value.brief()
            ))
        };
        value
            .as_integer()
            .and_then(|integer| integer.to_natural().ok_or_else(negative))
            .at(expr.span)
    }

    /// The query to put to the core.
    pub fn query(&self, subject: &Subject) -> Query {
        // Finding where a window starts is a count, which a rehearsal must not make.
        let window = if self.mood.is_rehearsal {
            Window::default()
        } else {
            subject.query.window.clone()
        };
        Query {
            is_plain: self.mood.is_plain,
            window,
            ..subject.query.clone()
        }
    }

    /// The same, for a verb that takes copies to be identical.
    pub fn counted(&self, subject: &Subject, span: Span) -> Query {
        if let Some(mut caveat) = subject.caveat.clone() {
            caveat.span = span;
            // Only in a rehearsal is a named family sure to come from this same text.
            caveat.fixes.retain(|_| self.mood.is_rehearsal);
            self.warn(caveat);
        }
        self.query(subject)
    }
}

impl Subject {
    pub fn require(&mut self, test: Term) {
        let condition = &mut self.query.question.condition;
        *condition = Term::all([std::mem::replace(condition, Term::TRUE), test]);
    }
}
