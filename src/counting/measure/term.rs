//! An expression about one member, with every name resolved and every constant worked out.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::function::Function;
use super::graph::GraphMeasure;
use super::op::{Op, Test};
use super::reduce::Reduce;
use super::sequence::Measure;
use super::sort::Sort;
use crate::counting::fault::{Fault, Result};
use crate::counting::number::Number;
use crate::counting::value::Value;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term {
    Const(Value),
    /// A constant that has no value. It is an error only if a member reaches it.
    Fail(Fault),
    /// `it`, with the sort of its entries.
    Entries(Sort),
    /// `boxes`
    Contents,
    Var(Variable),
    Apply(Op, Vec<Term>),
    /// The list of the body's values, as each variable runs over its source.
    Map(Vec<(Variable, Term)>, Box<Term>),
    Call(Callable, Vec<Term>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Variable {
    pub id: u32,
    pub sort: Sort,
}

/// Code that the core cannot see into, such as a user's function. It depends on its arguments
/// alone.
#[derive(Clone)]
pub(crate) struct Callable(pub Arc<Code>);

type Code = dyn Fn(&[Value]) -> Result<Value> + Send + Sync;

/// Making terms.
impl Term {
    pub const TRUE: Term = Term::Const(Value::Bool(true));
    pub const FALSE: Term = Term::Const(Value::Bool(false));

    pub fn number(number: impl Into<Number>) -> Term {
        Term::Const(Value::number(number))
    }

    pub fn of(op: impl Into<Op>, arguments: impl Into<Vec<Term>>) -> Term {
        Term::Apply(op.into(), arguments.into())
    }

    /// The test that all of these hold.
    pub fn all(tests: impl IntoIterator<Item = Term>) -> Term {
        let mut tests: Vec<Term> = tests
            .into_iter()
            .filter(|test| *test != Term::TRUE)
            .collect();
        if tests.len() > 1 {
            return Term::of(Op::And, tests);
        }
        tests.pop().unwrap_or(Term::TRUE)
    }

    /// The opposite test. Two `not`s cancel.
    pub fn negated(&self) -> Term {
        match self.denied() {
            Some(test) => test.clone(),
            None => Term::of(Op::Not, [self.clone()]),
        }
    }

    /// `self[index]`, which counts from 1, or from the end if it is negative.
    pub fn at(&self, index: impl Into<Number>) -> Term {
        Term::of(Op::Index, [self.clone(), Term::number(index)])
    }

    /// The same term for a member whose entries ascend, so that `sorted(it)` is `it`.
    pub fn as_if_sorted(&self) -> Term {
        self.rewrite(&mut |part| match part {
            Term::Apply(_, list) if part.is_of_entries(Reduce::Sorted) => list.first().cloned(),
            _ => None,
        })
    }

    /// A copy in which each outermost part that `replace` has a term for is replaced by it.
    pub fn rewrite(&self, replace: &mut impl FnMut(&Term) -> Option<Term>) -> Term {
        if let Some(replacement) = replace(self) {
            return replacement;
        }
        let mut rewrite = |part: &Term| part.rewrite(replace);
        match self {
            Term::Apply(op, parts) => Term::Apply(*op, parts.iter().map(rewrite).collect()),
            Term::Call(code, parts) => {
                Term::Call(code.clone(), parts.iter().map(rewrite).collect())
            }
            Term::Map(sources, body) => {
                let sources = sources
                    .iter()
                    .map(|(name, source)| (name.clone(), rewrite(source)));
                Term::Map(sources.collect(), Box::new(rewrite(body)))
            }
            leaf => leaf.clone(),
        }
    }
}

/// Asking about terms.
impl Term {
    pub fn constant(&self) -> Option<&Value> {
        match self {
            Term::Const(value) => Some(value),
            _ => None,
        }
    }

    /// The test under a `not`, if this is one.
    pub fn denied(&self) -> Option<&Term> {
        match self {
            Term::Apply(Op::Not, inner) => inner.first(),
            _ => None,
        }
    }

    /// The tests that must all hold for this one to.
    pub fn conjuncts(&self) -> Vec<&Term> {
        let parts = match self {
            Term::Const(Value::Bool(true)) => return Vec::new(),
            Term::Apply(Op::And, parts) => parts,
            Term::Apply(Op::Reduce(Reduce::All), list) => match &list[..] {
                [Term::Apply(Op::List(_), parts)] => parts,
                _ => return vec![self],
            },
            _ => return vec![self],
        };
        parts.iter().flat_map(Term::conjuncts).collect()
    }

    pub fn sort(&self) -> Sort {
        match self {
            Term::Const(value) => Sort::of(value),
            Term::Entries(entry) => entry.clone().list(),
            Term::Contents => Sort::Unknown.list().list(),
            Term::Var(variable) => variable.sort.clone(),
            Term::Apply(op, arguments) => op.sort(arguments.iter().map(Term::sort)),
            Term::Map(_, body) => body.sort().list(),
            Term::Fail(_) | Term::Call(..) => Sort::Unknown,
        }
    }

    /// The outermost and leftmost part that passes `test`, which may be the whole.
    pub fn find(&self, test: &impl Fn(&Term) -> bool) -> Option<&Term> {
        if test(self) {
            return Some(self);
        }
        match self {
            Term::Apply(_, parts) | Term::Call(_, parts) => {
                parts.iter().find_map(|part| part.find(test))
            }
            Term::Map(sources, body) => {
                let in_sources = sources.iter().find_map(|(_, source)| source.find(test));
                in_sources.or_else(|| body.find(test))
            }
            _ => None,
        }
    }

    /// Whether this term or any inside it passes `test`.
    pub fn has(&self, test: &impl Fn(&Term) -> bool) -> bool {
        self.find(test).is_some()
    }

    /// How deep the first arguments nest.
    pub fn nesting(&self) -> usize {
        let inward = std::iter::successors(Some(self), |term| match term {
            Term::Apply(_, parts) => parts.first(),
            _ => None,
        });
        inward.count()
    }

    /// Whether this is `op` applied to `it`, and to nothing else that depends on the member.
    pub fn is_of_entries(&self, op: impl Into<Op>) -> bool {
        let Term::Apply(applied, arguments) = self else {
            return false;
        };
        let [Term::Entries(_), others @ ..] = &arguments[..] else {
            return false;
        };
        *applied == op.into() && others.iter().all(|other| other.constant().is_some())
    }

    /// Whether this is `max(runs)`, of a row of entries.
    pub fn is_longest_run(&self) -> bool {
        let Term::Apply(Op::Reduce(Reduce::Max), lists) = self else {
            return false;
        };
        matches!(&lists[..], [Term::Apply(Op::Measure(Measure::Runs { ring: false }), list)]
            if matches!(list[..], [Term::Entries(_)]))
    }

    /// The position, from 0, of the entry that this is. Where the size is known, it may count from
    /// the end.
    pub fn position(&self, size: Option<usize>) -> Option<usize> {
        let Term::Apply(Op::Index, sides) = self else {
            return None;
        };
        let [Term::Entries(_), Term::Const(index)] = &sides[..] else {
            return None;
        };
        let index = index.to_i128()?;
        let position = if index < 0 {
            size? as i128 + index
        } else {
            index - 1
        };
        let position = usize::try_from(position).ok()?;
        // Counted from 1, it must still fit.
        (position < size.unwrap_or(usize::MAX)).then_some(position)
    }

    pub fn reads_member(&self) -> bool {
        self.has(&|term| matches!(term, Term::Entries(_) | Term::Contents))
    }

    /// Whether some part of it asks which of two values is the less.
    pub fn reads_order(&self) -> bool {
        self.has(&|term| matches!(term, Term::Apply(op, _) if op.reads_order()))
    }

    /// Whether every variable in it is bound in it.
    pub fn is_closed(&self) -> bool {
        !self.has(&|part| matches!(part, Term::Var(variable) if !self.binds(variable)))
    }

    fn binds(&self, variable: &Variable) -> bool {
        self.has(&|part| match part {
            Term::Map(sources, _) => sources.iter().any(|(bound, _)| bound == variable),
            _ => false,
        })
    }

    /// Whether it takes a square root, or holds one.
    pub fn may_be_irrational(&self) -> bool {
        self.has(&|part| {
            matches!(
                part,
                Term::Const(Value::Surd(_)) | Term::Apply(Op::Function(Function::Sqrt), _)
            )
        })
    }

    /// Whether some part of it can be an error for some whole numbers and not for others.
    pub fn may_fail(&self) -> bool {
        self.has(&is_partial)
    }
}

/// Whether the outermost operation of a term is undefined for some whole numbers.
fn is_partial(term: &Term) -> bool {
    let (op, arguments) = match term {
        Term::Apply(op, arguments) => (op, arguments),
        Term::Call(..) | Term::Fail(_) | Term::Const(Value::Missing) => return true,
        _ => return false,
    };
    let right = arguments.last().and_then(Term::constant);
    let whole_right = right.and_then(Value::to_i128);
    match op {
        Op::Divide | Op::Modulo => whole_right.is_none_or(|divisor| divisor <= 0),
        Op::Power => whole_right.is_none_or(|exponent| !(1..=100).contains(&exponent)),
        Op::Function(Function::Gcd) | Op::Test(Test::Divides) => term.has(&may_be_fraction),
        Op::Function(Function::Abs | Function::Floor | Function::Ceil) => false,
        Op::Function(_) | Op::Range | Op::Slice | Op::Graph(GraphMeasure::Degree) => true,
        Op::Index => right.is_none(),
        _ => false,
    }
}

fn may_be_fraction(term: &Term) -> bool {
    match term {
        Term::Const(Value::Number(number)) => !number.is_integer(),
        _ if term.may_be_irrational() => true,
        _ => matches!(term, Term::Apply(Op::Divide, _)),
    }
}

impl Variable {
    /// A variable that is no other.
    pub fn fresh(sort: Sort) -> Variable {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        Variable {
            id: NEXT.fetch_add(1, Ordering::Relaxed),
            sort,
        }
    }
}

impl Callable {
    pub fn call(&self, arguments: &[Value]) -> Result<Value> {
        (self.0)(arguments)
    }
}

impl PartialEq for Callable {
    fn eq(&self, other: &Callable) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Callable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Callable")
    }
}
