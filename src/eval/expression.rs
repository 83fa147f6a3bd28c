//! Lowers an expression, by handing each kind of node to the method for it.

use std::sync::Arc;

use smallvec::SmallVec;

use super::object::{Object, Want};
use super::scope::Scope;
use super::stop::{At, Result, Stop, defer_error, refuse};
use super::subject::Subject;
use super::written::bare;
use crate::counting::budget;
use crate::counting::measure::{Function, Op, Term};
use crate::counting::value::{ListStyle, Value};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Expr, ExprKind};

impl Scope {
    /// What an expression stands for, which may be a family.
    pub fn object(&self, expr: &Expr) -> Result<Object> {
        budget::deeper(|| match &expr.kind {
            ExprKind::Name(name) => self.name(name, expr.span),
            ExprKind::Group(inner) => self.object(inner),
            ExprKind::If {
                test,
                then,
                otherwise,
            } => self.conditional(test, then, otherwise),
            ExprKind::Call(name, arguments) => self.call(name, arguments, expr.span),
            ExprKind::Sum(first, rest) => self
                .sum(first, rest, Want::Count, expr.span)
                .map(Object::Term),
            ExprKind::Product(first, rest) => self.product(first, rest).map(Object::Term),
            _ => self.rarer_object(expr),
        })
    }

    /// The same, but where members are wanted, a list before `+` or `-` stands for a collection.
    pub fn object_as(&self, expr: &Expr, want: Want) -> Result<Object> {
        let inner = bare(expr);
        match (want, &inner.kind) {
            (Want::Members, ExprKind::Sum(first, rest)) => {
                budget::deeper(|| self.sum(first, rest, want, inner.span).map(Object::Term))
            }
            _ => self.object(expr),
        }
    }

    /// The term of an expression. A family stands for its count.
    pub fn term(&self, expr: &Expr) -> Result<Term> {
        self.term_as(expr, Want::Count)
    }

    pub fn terms(&self, exprs: &[Expr]) -> Result<Vec<Term>> {
        exprs.iter().map(|expr| self.term(expr)).collect()
    }

    /// The term of an expression, where a family stands for what is wanted of it. What cannot be
    /// lowered without knowing the member becomes a term that is evaluated afresh for each one.
    pub fn term_as(&self, expr: &Expr, want: Want) -> Result<Term> {
        self.as_term(self.object_as(expr, want), expr, want)
    }

    /// `term_as`, given what `object_as` made of the expression.
    #[inline(always)]
    pub fn as_term(&self, outcome: Result<Object>, expr: &Expr, want: Want) -> Result<Term> {
        match outcome {
            Ok(Object::Term(term))
                if want == Want::Members && self.is_count_of_family(expr, &term) =>
            {
                Ok(self.for_each_member(expr, want))
            }
            Ok(object) => self.coerce(object, want, expr.span),
            Err(Stop::Missing(_)) if self.is_in_condition() || self.depth > 0 => {
                Ok(Term::Const(Value::Missing))
            }
            Err(Stop::NeedsMember(level)) if level == self.level => {
                Ok(self.for_each_member(expr, want))
            }
            Err(stop) => Err(stop),
        }
    }

    /// Turns an object into a term, by counting or listing it if it is a family.
    #[inline(never)]
    pub fn coerce(&self, object: Object, want: Want, span: Span) -> Result<Term> {
        match object {
            Object::Term(term) => Ok(term),
            Object::Family(subject) => self.count_or_members(&subject, want, span),
        }
    }

    fn count_or_members(&self, subject: &Subject, want: Want, span: Span) -> Result<Term> {
        let query = self.counted(subject, span);
        match want {
            _ if self.is_dry_run() => self.dry_run_family(want),
            Want::Count => query.count().map(Term::number).at(span),
            Want::Members => {
                self.warn_of_two_orders(&subject.vocabulary, span);
                query.members().map(Term::Const).at(span)
            }
        }
    }

    /// An operator on terms, worked out at once if they are all constants.
    pub fn apply(
        &self,
        op: impl Into<Op>,
        arguments: impl Into<Vec<Term>>,
        span: Span,
    ) -> Result<Term> {
        let op = op.into();
        let arguments = arguments.into();
        let constants: Option<SmallVec<[Value; 3]>> = arguments
            .iter()
            .map(|argument| argument.constant().cloned())
            .collect();
        match constants {
            Some(values) if self.is_dry_run() => self.dry_run_operator(op, &values, span),
            Some(values) => op.apply(&values).map(Term::Const).at(span),
            None => Ok(Term::Apply(op, arguments)),
        }
    }

    /// `if … then … else …`. If the test is constant, only the branch that it picks is looked at.
    #[inline(always)]
    fn conditional(&self, test: &Expr, then: &Expr, otherwise: &Expr) -> Result<Object> {
        match self.test(test)? {
            Term::Const(truth) if truth.as_bool().at(test.span)? => self.object(then),
            Term::Const(_) => self.object(otherwise),
            test => self.open_conditional(test, then, otherwise),
        }
    }

    /// An `if` whose test depends on the member.
    #[inline(never)]
    fn open_conditional(&self, test: Term, then: &Expr, otherwise: &Expr) -> Result<Object> {
        let then = defer_error(self.term(then))?;
        let otherwise = defer_error(self.term(otherwise))?;
        Ok(Object::Term(Term::of(Op::If, [test, then, otherwise])))
    }

    /// The rest of `object`. A recurrence may have that on the stack a million times over, so what
    /// would widen its frame stays out of line.
    #[inline(never)]
    fn rarer_object(&self, expr: &Expr) -> Result<Object> {
        match &expr.kind {
            ExprKind::Family(family) => {
                let subject = self.nested().family(family, expr.span)?;
                Ok(Object::Family(Arc::new(subject)))
            }
            ExprKind::Verb(verb) if self.is_dry_run() => self.nested().dry_run_verb(verb),
            ExprKind::Verb(verb) => self.nested().verb_value(verb, expr.span).map(Object::from),
            _ => self.operation(expr).map(Object::Term),
        }
    }

    /// A literal, or an operator whose result is never a family.
    fn operation(&self, expr: &Expr) -> Result<Term> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Number(number) => Ok(Term::number(number.clone())),
            ExprKind::Bool(truth) => Ok(Term::Const(Value::Bool(*truth))),
            ExprKind::Text(text) | ExprKind::Card(text) => Ok(Term::Const(Value::text(text))),
            ExprKind::Tuple(parts) => {
                let terms = self.as_coloured_tile(parts, self.terms(parts)?);
                let pair = self.apply(Op::List(ListStyle::Pair), terms, span)?;
                Ok(self.read_among_dominoes(&pair).unwrap_or(pair))
            }
            ExprKind::List(parts) => {
                self.apply(Op::List(ListStyle::Brackets), self.terms(parts)?, span)
            }
            ExprKind::Braces(elements) => {
                self.warn_of_bound_keys(elements);
                self.warn_of_sets_in_braces(elements, span);
                self.braces(elements, span)
            }
            ExprKind::Filter(binding, test) => self.filter(binding, test, span),
            ExprKind::Comprehension(bindings, body) => self.comprehension(bindings, body, span),
            ExprKind::Binder(name, bindings, body) => self.binder(name, bindings, body, span),
            ExprKind::Range(first, last) => self.range(first, last, span),
            ExprKind::Negate(inner) => self.apply(Op::Negate, [self.number(inner)?], span),
            ExprKind::Power(base, exponent) => {
                let sides = [self.number(base)?, self.number(exponent)?];
                self.apply(Op::Power, sides, span)
            }
            ExprKind::Factorial(inner) => {
                self.apply(Function::Factorial, [self.number(inner)?], span)
            }
            ExprKind::DoubleFactorial(inner) => {
                self.apply(Function::DoubleFactorial, [self.number(inner)?], span)
            }
            ExprKind::Compare(first, rest) => self.comparison(first, rest),
            ExprKind::Not(inner) => self.apply(Op::Not, [self.test(inner)?], span),
            ExprKind::And(parts) => self.connected(Op::And, parts, span),
            ExprKind::Or(parts) => self.connected(Op::Or, parts, span),
            ExprKind::Implies(premise, conclusion) => self.implication(premise, conclusion, span),
            ExprKind::Index(list, index) => self.index(list, index, span),
            // `object` has an arm for each of these.
            ExprKind::Name(_)
            | ExprKind::Group(_)
            | ExprKind::If { .. }
            | ExprKind::Call(..)
            | ExprKind::Sum(..)
            | ExprKind::Product(..)
            | ExprKind::Family(_)
            | ExprKind::Verb(_) => self.term(expr),
        }
    }

    /// `L[i]`, or the slice `L[a..b]`.
    fn index(&self, list: &Expr, index: &Expr, span: Span) -> Result<Term> {
        match &index.kind {
            ExprKind::Range(from, to) => {
                let arguments = [self.list(list)?, self.number(from)?, self.number(to)?];
                return self.apply(Op::Slice, arguments, span);
            }
            _ if let Some(graph) = self.coloured_by(list) => {
                let arguments = [self.list(list)?, self.position_of_vertex(index, graph)?];
                return self.apply(Op::Index, arguments, span);
            }
            ExprKind::Number(number) if number.is_zero() => self.report_index_zero(index.span)?,
            _ => {}
        }
        let list = self.list(list)?;
        if list.constant().is_none() {
            self.warn_of_lost_order(&list, span);
        }
        let position = self.position_in(&list, index)?;
        self.apply(Op::Index, [list, position], span)
    }

    /// `L[0]` is an error. In a condition, where what does not exist only makes a test false, it is
    /// a warning.
    fn report_index_zero(&self, span: Span) -> Result<()> {
        let message = "positions count from 1, so there is no entry 0";
        if !self.is_in_condition() {
            return refuse(Problem::error(span, message).did_you_mean("1"));
        }
        self.warn(Problem::warning(span, message).did_you_mean("1"));
        Ok(())
    }
}
