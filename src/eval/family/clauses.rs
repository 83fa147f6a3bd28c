//! A whole family, which is a base with its symmetry, conditions and limits; and its query.

use num_bigint::BigUint;

use crate::counting::fault::{self, Fault};
use crate::counting::measure::{Op, Term};
use crate::counting::query::{Query, Window};
use crate::counting::value::Value;
use crate::diagnostic::{Problem, Span};
use crate::eval::object::Object;
use crate::eval::scope::Scope;
use crate::eval::stop::{At, Result, refuse};
use crate::eval::subject::Subject;
use crate::eval::written::bare;
use crate::syntax::tree::{Expr, ExprKind, Family};

impl Scope {
    /// The base, with each clause applied in turn.
    pub fn family(&self, family: &Family, span: Span) -> Result<Subject> {
        let mut subject = self
            .base(&family.base, family.base_span)
            .map_err(|stop| self.offer_whole(stop, family.base_span))?;
        if family.base.word().is_some() {
            refuse_irrational_items(&subject).at(family.base_span)?;
            self.warn_of_kinds_as_items(&subject, family.base_span);
        }
        if family.symmetry.is_some() || !family.conditions.is_empty() {
            // These apply to the members that a given family's own `skip` and `limit` leave.
            subject.query = self.query(&subject).unwindowed().at(family.base_span)?;
        }
        if let Some((symmetry, span)) = &family.symmetry {
            self.add_symmetry(&mut subject, symmetry, *span)?;
        }
        for condition in &family.conditions {
            self.add_condition(&mut subject, condition)?;
        }
        if !family.conditions.is_empty() {
            let test = &subject.query.question.condition;
            self.warn_of_dropped_members(&subject, test, &family.conditions);
        }
        self.add_slice(&mut subject, family)?;
        subject.source = self.text(span).into();
        self.add_kinds(&mut subject, span);
        Ok(subject)
    }

    /// An expression that must be a family.
    pub fn subject(&self, expr: &Expr) -> Result<Subject> {
        let term = match self.object(expr)? {
            Object::Family(subject) => return Ok(Subject::clone(&subject)),
            Object::Term(term) => term,
        };
        let text = self.text(expr.span);
        let message = format!("expected a family, but `{text}` is {}", term.sort().name());
        let help = format!(
            "say what to make of it, as in `perm {text}`, `choose 2 of {text}` \
             or `tuples x in {text}`"
        );
        refuse(Problem::error(expr.span, message).with_help(help))
    }

    /// Keeps the members that pass a condition, and remembers its wording for explanations.
    pub fn add_condition(&self, subject: &mut Subject, condition: &Expr) -> Result<()> {
        let test = self.inside(&subject.vocabulary).test(condition)?;
        for (part, written) in parts_as_written(&test, condition) {
            let wording = &mut subject.query.question.wording;
            wording.push((part.clone(), self.text(written.span).into()));
        }
        subject.tests.push((subject.clauses.len(), test.clone()));
        subject.require(test);
        let one_line = self.text_on_one_line(condition.span);
        subject.clauses.push(format!("where {one_line}"));
        Ok(())
    }

    /// Remembers the named collections that this text mentions, for the line of reading.
    fn add_kinds(&self, subject: &mut Subject, span: Span) {
        let is_break = |character: char| !character.is_alphanumeric() && character != '_';
        for word in self.text(span).split(is_break) {
            if let Some(Value::Collection(items)) = self.context.names.value_of(word)
                && subject.kinds.iter().all(|(name, _)| **name != *word)
            {
                subject.kinds.push((word.into(), items.clone()));
            }
        }
    }

    /// Applies the family's `skip` and `limit`. Both are worked out before either error is given,
    /// so that the warnings of both are seen.
    fn add_slice(&self, subject: &mut Subject, family: &Family) -> Result<()> {
        let skip = family.skip.as_ref().map(|skip| self.natural(skip));
        let limit = family.limit.as_ref().map(|limit| self.natural(limit));
        let window = Window {
            skip: skip.transpose()?.unwrap_or(BigUint::ZERO),
            limit: limit.transpose()?,
        };
        subject.query.window = subject.query.window.then(&window);
        if let Some(skip) = &family.skip {
            let skip = self.text(skip.span);
            subject.clauses.push(format!("after the first {skip}"));
        }
        if let Some(limit) = &family.limit {
            let limit = self.text(limit.span);
            subject.clauses.push(format!("at most {limit} of them"));
        }
        Ok(())
    }

    /// An expression that must be a whole number, of any size, and not negative.
    pub fn natural(&self, expr: &Expr) -> Result<BigUint> {
        let value = self.value(expr)?;
        let Some(natural) = value.as_integer().at(expr.span)?.to_natural() else {
            let message = format!("this cannot be negative, but it is {}", value.brief());
            return Err(Fault::undefined(message)).at(expr.span);
        };
        Ok(natural)
    }

    /// The query to put to the core.
    pub fn query(&self, subject: &Subject) -> Query {
        // Finding where a window starts is a count, which a dry run must not make.
        let window = if self.is_dry_run() {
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

    /// The query for a verb that takes copies to be identical. It gives the family's caveat, if
    /// any.
    pub fn counted(&self, subject: &Subject, span: Span) -> Query {
        if let Some(mut caveat) = subject.caveat.clone() {
            caveat.span = span;
            // Only in a dry run is a named family sure to come from this same text.
            if !self.is_dry_run() {
                caveat.fixes.clear();
            }
            self.warn(caveat);
        }
        self.query(subject)
    }
}

/// The routes take the numbers among the items to be rational, and to come first.
fn refuse_irrational_items(subject: &Subject) -> fault::Result<()> {
    let mut runs = subject
        .vocabulary
        .items
        .iter()
        .flat_map(|items| items.runs());
    let Some(run) = runs.find(|run| run.first.is_irrational()) else {
        return Ok(());
    };
    let help = "take the squares as items, and their roots in the condition, as in `sqrt(first)`";
    Err(run
        .first
        .is_not("an item that a family can hold")
        .with_help(help))
}

/// Each side of an `and` with its own text, if the sides still correspond; or else the whole.
fn parts_as_written<'a>(test: &'a Term, condition: &'a Expr) -> Vec<(&'a Term, &'a Expr)> {
    match (test, &bare(condition).kind) {
        (Term::Apply(Op::And, tests), ExprKind::And(parts)) if tests.len() == parts.len() => {
            tests.iter().zip(parts).collect()
        }
        _ => vec![(test, condition)],
    }
}
