//! Expressions: arithmetic, logic, lists, and what a family stands for among them.

use std::sync::Arc;

use super::comparison::Side;
use super::scope::{At, Frame, Object, Result, Scope, Stop, refuse};
use crate::counting::budget;
use crate::counting::fault::{self, Cause, Fault};
use crate::counting::measure::{Callable, Function, Member, Op, Sort, Term};
use crate::counting::value::{Collection, ListStyle, Value};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Expr, ExprKind, Factor, Sign};

/// What a family stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Want {
    Count,
    Members,
}

/// An expression without the brackets around it.
pub(super) fn bare(expr: &Expr) -> &Expr {
    match &expr.kind {
        ExprKind::Group(inner) => bare(inner),
        _ => expr,
    }
}

impl Scope {
    pub fn term(&self, expr: &Expr) -> Result<Term> {
        self.term_as(expr, Want::Count)
    }

    pub fn term_as(&self, expr: &Expr, want: Want) -> Result<Term> {
        match self.object_as(expr, want) {
            Ok(Object::Term(term))
                if want == Want::Members && self.is_count_of_family(expr, &term) =>
            {
                Ok(self.for_each_member(expr, want))
            }
            Ok(object) => self.coerce(object, want, expr.span),
            Err(Stop::Missing(_)) if self.frame.is_some() || self.depth > 0 => {
                Ok(Term::Const(Value::Missing))
            }
            Err(Stop::NeedsMember(level)) if level == self.level => {
                Ok(self.for_each_member(expr, want))
            }
            Err(stop) => Err(stop),
        }
    }

    /// Where members are wanted, a list before `+` or `-` stands for a collection.
    pub fn object_as(&self, expr: &Expr, want: Want) -> Result<Object> {
        match (want, &bare(expr).kind) {
            (Want::Members, ExprKind::Sum(first, rest)) => budget::deeper(|| {
                self.sum(first, rest, want, bare(expr).span)
                    .map(Object::Term)
            }),
            _ => self.object(expr),
        }
    }

    #[inline(never)]
    pub fn coerce(&self, object: Object, want: Want, span: Span) -> Result<Term> {
        Ok(match (object, want) {
            (Object::Term(term), _) => term,
            (Object::Family(subject), _) if self.mood.is_rehearsal => {
                self.counted(&subject, span);
                self.rehearse_count(want)?
            }
            (Object::Family(subject), Want::Count) => {
                Term::number(self.counted(&subject, span).count().at(span)?)
            }
            (Object::Family(subject), Want::Members) => {
                Term::Const(self.counted(&subject, span).members().at(span)?)
            }
        })
    }

    /// The value of a term, which must not depend on a member.
    pub fn settle(&self, term: Term, span: Span) -> Result<Value> {
        match term {
            Term::Const(Value::Missing) => Err(Stop::Missing(
                Problem::at(
                    span,
                    &Fault::undefined(format!("`{}` does not exist", self.text(span))),
                )
                .with_help(
                    "an entry was asked for that the list does not have; positions count from 1",
                ),
            )),
            Term::Const(value) => Ok(value),
            Term::Fail(fault) => Err(fault).at(span),
            _ => Err(Stop::NeedsMember(self.level)),
        }
    }

    pub fn value(&self, expr: &Expr) -> Result<Value> {
        self.settle(self.term(expr)?, expr.span)
    }

    pub fn collection(&self, expr: &Expr) -> Result<Arc<Collection>> {
        self.settle(self.term_as(expr, Want::Members)?, expr.span)?
            .to_collection()
            .at(expr.span)
    }

    /// A whole number of machine size, though far beyond any that could be worked through.
    pub fn integer(&self, expr: &Expr) -> Result<i128> {
        self.small(&self.value(expr)?, expr.span)
    }

    pub fn small(&self, value: &Value, span: Span) -> Result<i128> {
        let small = value
            .as_integer()
            .at(span)?
            .to_i128()
            .filter(|small| small.unsigned_abs() <= 10_u128.pow(36));
        small
            .ok_or_else(|| Fault::limit("a size, total or coordinate is limited to 10^36"))
            .at(span)
    }

    pub fn size(&self, expr: &Expr) -> Result<i128> {
        self.size_of(&self.value(expr)?, expr.span)
    }

    pub fn size_of(&self, value: &Value, span: Span) -> Result<i128> {
        match value.as_integer().at(span)?.is_negative() {
            true => Err(Fault::undefined(format!(
                "a size cannot be negative, but this one is {}",
                value.brief()
            )))
            .at(span),
            false => self.small(value, span),
        }
    }

    /// An expression that must be true or false.
    pub fn test(&self, expr: &Expr) -> Result<Term> {
        let term = self.term_of_sort(expr, Sort::Bool)?;
        let (text, sort) = (self.text(expr.span), term.sort());
        let problem = || {
            Problem::error(
                expr.span,
                format!(
                    "expected a test that is true or false, but `{text}` is {}",
                    sort.name()
                ),
            )
        };
        match sort {
            Sort::Bool | Sort::Unknown => Ok(term),
            Sort::Number if matches!(expr.kind, ExprKind::Family(_)) => refuse(problem().with_help(
                "a condition reaches as far right as it can, so put the family in brackets: `(perm 4 where fixed = 0) = 9`",
            )),
            Sort::Number if matches!(expr.kind, ExprKind::Number(_)) => refuse(problem().with_help(
                "each side of `and` and `or` is a whole test; for one of several values, write `first in {1, 2}`",
            )),
            Sort::Number => {
                refuse(problem().with_help(format!("compare it with something, as in `{text} = 1` or `{text} > 0`")))
            }
            Sort::Kind if self.is_among_numbers() => refuse(problem().with_help(format!(
                "for the number write `value in {text}`, and for its digits `all({text})` or `has({text})`"
            ))),
            Sort::Kind | Sort::Text | Sort::Collection(_) if self.frame.is_some() => refuse(problem().with_help(
                format!("say what is to be of that kind: `has({text})`, `all({text})` or `first in {text}`"),
            )),
            _ => refuse(problem()),
        }
    }

    /// An operator on terms, worked out now if they are all constants.
    pub fn apply(
        &self,
        op: impl Into<Op>,
        arguments: impl Into<Vec<Term>>,
        span: Span,
    ) -> Result<Term> {
        let (op, arguments) = (op.into(), arguments.into());
        match arguments
            .iter()
            .map(|argument| argument.constant().cloned())
            .collect::<Option<smallvec::SmallVec<[Value; 3]>>>()
        {
            Some(values) if self.mood.is_rehearsal => self.rehearse_operator(op, &values, span),
            Some(values) => op.apply(&values, self.order()).map(Term::Const).at(span),
            None => Ok(Term::Apply(op, arguments)),
        }
    }

    pub fn terms(&self, exprs: &[Expr]) -> Result<Vec<Term>> {
        exprs.iter().map(|expr| self.term(expr)).collect()
    }

    pub fn object(&self, expr: &Expr) -> Result<Object> {
        budget::deeper(|| match &expr.kind {
            ExprKind::Name(name) => self.name(name, expr.span),
            ExprKind::Group(inner) => self.object(inner),
            ExprKind::If {
                test,
                then,
                otherwise,
            } => match self.test(test)? {
                Term::Const(truth) => self.object(if truth.as_bool().at(test.span)? {
                    then
                } else {
                    otherwise
                }),
                test => Ok(Object::Term(Term::of(
                    Op::If,
                    [
                        test,
                        put_off(self.term(then))?,
                        put_off(self.term(otherwise))?,
                    ],
                ))),
            },
            ExprKind::Call(name, arguments) => self.call(name, arguments, expr.span),
            ExprKind::Sum(first, rest) => self
                .sum(first, rest, Want::Count, expr.span)
                .map(Object::Term),
            ExprKind::Product(first, rest) => self.product(first, rest).map(Object::Term),
            _ => self.rarer_object(expr),
        })
    }

    // A recurrence may have `object` on the stack a million times over, so what would widen its frame stays out of line.
    #[inline(never)]
    fn rarer_object(&self, expr: &Expr) -> Result<Object> {
        match &expr.kind {
            ExprKind::Family(family) => Ok(Object::Family(Arc::new(
                self.nested().family(family, expr.span)?,
            ))),
            ExprKind::Verb(verb) if self.mood.is_rehearsal => self.nested().rehearse_verb(verb),
            ExprKind::Verb(verb) => self.nested().verb_value(verb, expr.span).map(Object::from),
            _ => self.operation(expr).map(Object::Term),
        }
    }

    fn operation(&self, expr: &Expr) -> Result<Term> {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Number(number) => Ok(Term::number(number.clone())),
            ExprKind::Bool(truth) => Ok(Term::Const(Value::Bool(*truth))),
            ExprKind::Text(text) | ExprKind::Card(text) => {
                Ok(Term::Const(Value::Text(text.clone())))
            }
            ExprKind::Tuple(parts) => {
                self.apply(Op::List(ListStyle::Pair), self.terms(parts)?, span)
            }
            ExprKind::List(parts) => {
                self.apply(Op::List(ListStyle::Brackets), self.terms(parts)?, span)
            }
            ExprKind::Braces(elements) => self.braces(elements, span),
            ExprKind::Filter(binding, test) => self.filter(binding, test, span),
            ExprKind::Comprehension(bindings, body) => self.comprehension(bindings, body, span),
            ExprKind::Binder(name, bindings, body) => self.binder(name, bindings, body, span),
            ExprKind::Range(first, last) => self.range(first, last, span),
            ExprKind::Negate(inner) => self.apply(Op::Negate, [self.number(inner)?], span),
            ExprKind::Power(base, exponent) => self.apply(
                Op::Power,
                [self.number(base)?, self.number(exponent)?],
                span,
            ),
            ExprKind::Factorial(inner) => {
                self.apply(Function::Factorial, [self.number(inner)?], span)
            }
            ExprKind::DoubleFactorial(inner) => {
                self.apply(Function::DoubleFactorial, [self.number(inner)?], span)
            }
            ExprKind::Compare(first, rest) => self.comparison(first, rest),
            ExprKind::Not(inner) => self.apply(Op::Not, [self.test(inner)?], span),
            ExprKind::And(parts) => {
                connect(Op::And, parts.iter().map(|part| self.test(part)), span)
            }
            ExprKind::Or(parts) => connect(Op::Or, parts.iter().map(|part| self.test(part)), span),
            ExprKind::Implies(premise, conclusion) => {
                let denied = self.apply(Op::Not, [self.test(premise)?], span);
                connect(
                    Op::Or,
                    std::iter::once(denied).chain(std::iter::once_with(|| self.test(conclusion))),
                    span,
                )
            }
            ExprKind::Index(list, index) => match &index.kind {
                ExprKind::Range(from, to) => self.apply(
                    Op::Slice,
                    [self.list(list)?, self.number(from)?, self.number(to)?],
                    span,
                ),
                _ => self.index(list, index, span),
            },
            _ => self.term(expr),
        }
    }

    fn index(&self, list: &Expr, index: &Expr, span: Span) -> Result<Term> {
        if matches!(&index.kind, ExprKind::Number(zero) if zero.is_zero()) {
            let mut problem =
                Problem::error(index.span, "positions count from 1, so there is no entry 0")
                    .did_you_mean("1");
            // In a condition, what does not exist only makes a test false.
            if self.frame.is_none() {
                return refuse(problem);
            }
            problem.is_warning = true;
            self.warn(problem);
        }
        self.apply(Op::Index, [self.list(list)?, self.term(index)?], span)
    }

    /// An expression that must be a number.
    pub fn number(&self, expr: &Expr) -> Result<Term> {
        self.as_number(self.term_of_sort(expr, Sort::Number)?, expr.span)
    }

    pub fn as_number(&self, term: Term, span: Span) -> Result<Term> {
        let sort = term.sort();
        if matches!(sort, Sort::Number | Sort::Unknown) {
            return Ok(term);
        }
        let text = self.text(span);
        let mut problem = Problem::error(
            span,
            format!("expected a number, but `{text}` is {}", sort.name()),
        );
        if term.constant().is_some() && self.mood.is_mixed {
            problem.cause = Cause::Undefined;
        }
        refuse(match sort {
            Sort::Text | Sort::Kind | Sort::Collection(_) if self.frame.is_some() => {
                problem.did_you_mean(&format!("count({text})"))
            }
            Sort::List(_) if matches!(term, Term::Entries(_)) && self.is_among_numbers() => {
                problem.did_you_mean("value")
            }
            Sort::List(_) | Sort::Collection(_) => {
                problem.with_help(format!("`size({text})` and `sum({text})` are numbers"))
            }
            Sort::Bool => problem.did_you_mean(&format!("(if {text} then 1 else 0)")),
            _ => problem,
        })
    }

    #[inline(never)]
    fn sum(&self, first: &Expr, rest: &[(Sign, Expr)], want: Want, span: Span) -> Result<Term> {
        let head = self.term(first)?;
        if let Some(domino) = self.domino(&head, rest, span)? {
            return Ok(domino);
        }
        if matches!(
            head.sort(),
            Sort::Collection(_) | Sort::List(_) | Sort::Text
        ) && !self.is_bare_item(first, &head)
        {
            return self.combine(
                Side {
                    expr: first,
                    term: head,
                },
                rest,
                want,
            );
        }
        let mut terms = vec![self.as_number(head, first.span)?];
        for (sign, expr) in rest {
            let term = self.term(expr)?;
            if matches!(term.sort(), Sort::Collection(_) | Sort::Kind) && self.frame.is_none() {
                return refuse(self.number_beside_collection(first, *sign, expr));
            }
            let term = self.as_number(term, expr.span)?;
            terms.push(if *sign == Sign::Minus {
                self.apply(Op::Negate, [term], expr.span)?
            } else {
                term
            });
        }
        self.apply(Op::Add, terms, span)
    }

    #[inline(never)]
    fn product(&self, first: &Expr, rest: &[(Factor, Expr)]) -> Result<Term> {
        let start = self.number(first)?;
        // The first operand's own depth is no part of the chain, unless it holds a long chain itself.
        let deepest = start.nesting().min(200) + 1000;
        rest.iter().try_fold(start, |mut left, (factor, expr)| {
            let (right, span) = (self.number(expr)?, first.span.to(expr.span));
            let is_too_deep = left.nesting() >= deepest;
            match (factor, &mut left) {
                (Factor::Times, Term::Apply(Op::Multiply, factors)) => {
                    factors.push(right);
                    Ok(left)
                }
                _ if is_too_deep => refuse(Problem::at(
                    span,
                    &Fault::limit(
                        "a chain of more than 1000 divisions is too long for a condition",
                    ),
                )),
                (Factor::Times, _) => self.apply(Op::Multiply, [left, right], span),
                (Factor::Over, _) => self.apply(Op::Divide, [left, right], span),
                (Factor::Mod, _) => self.apply(Op::Modulo, [left, right], span),
                (Factor::Choose, _) => self.apply(Function::Binomial, [left, right], span),
            }
        })
    }

    /// A term that evaluates `expr` afresh for each member, since it builds a family or a collection out of one.
    #[inline(never)]
    fn for_each_member(&self, expr: &Expr, want: Want) -> Term {
        let open = |local: &&super::scope::Local| {
            local.level == self.level
                && self
                    .local(&local.name)
                    .is_some_and(|seen| std::ptr::eq(seen, *local))
        };
        let (names, mut arguments): (Vec<Arc<str>>, Vec<Term>) = self
            .each_local()
            .filter(open)
            .filter_map(|local| match &local.object {
                Object::Term(term) if term.constant().is_none() => {
                    Some((local.name.clone(), term.clone()))
                }
                _ => None,
            })
            .unzip();
        if self
            .frame
            .as_ref()
            .is_some_and(|frame| frame.level == self.level)
        {
            arguments.extend([Term::Entries(Sort::Unknown), Term::Contents]);
        }
        let (outer, expr) = (self.clone(), expr.clone());
        let code = move |values: &[Value]| {
            let mut scope = outer.with_mood(|mood| mood.is_mixed = true);
            names
                .iter()
                .zip(values)
                .for_each(|(name, value)| scope.bind(name.clone(), value.clone().into(), false));
            if let (Some(frame), [entries, contents]) = (&outer.frame, &values[names.len()..]) {
                let member = Some(Member {
                    entries: entries.clone(),
                    contents: contents.clone(),
                });
                scope.frame = Some(Arc::new(Frame {
                    vocabulary: frame.vocabulary.clone(),
                    level: frame.level,
                    member,
                    outer: frame.outer.clone(),
                }));
            }
            let term = scope
                .object_as(&expr, want)
                .and_then(|object| scope.coerce(object, want, expr.span));
            for_the_core(term.and_then(|term| scope.settle(term, expr.span)))
        };
        Term::Call(Callable(Arc::new(code)), arguments)
    }
}

/// The outcome of a `Callable`. The core deals with what does not exist.
pub(super) fn for_the_core(outcome: Result<Value>) -> fault::Result<Value> {
    match outcome {
        Err(Stop::Missing(_)) => Ok(Value::Missing),
        other => other.map_err(Stop::into_fault),
    }
}

/// Keeps an error in a branch for the members that take that branch.
pub(super) fn put_off(branch: Result<Term>) -> Result<Term> {
    match branch {
        Err(Stop::Problem(problem) | Stop::Missing(problem))
            if problem.cause == Cause::Undefined =>
        {
            Ok(Term::Fail(Stop::Problem(problem).into_fault()))
        }
        other => other,
    }
}

/// `and` or `or`, evaluating only what it needs.
pub(super) fn connect(
    op: Op,
    parts: impl Iterator<Item = Result<Term>>,
    span: Span,
) -> Result<Term> {
    let (decisive, mut open) = (op == Op::Or, Vec::new());
    for part in parts {
        match if open.is_empty() {
            part?
        } else {
            put_off(part)?
        } {
            Term::Const(truth) if truth.as_bool().at(span)? != decisive => {}
            Term::Const(truth) if open.is_empty() => return Ok(Term::Const(truth)),
            term => open.push(term),
        }
    }
    Ok(match &open[..] {
        [] => Term::Const(Value::Bool(!decisive)),
        [only] if only.sort() == Sort::Bool => only.clone(),
        _ => Term::of(op, open),
    })
}
