//! An expression about one member, with every name resolved and every constant worked out.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use smallvec::SmallVec;

use super::{Op, Reduce, Reducer};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::value::{Order, Value};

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

/// What can be told of a value before there is one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Number,
    Bool,
    Text,
    List(Box<Sort>),
    Collection(Box<Sort>),
    Kind,
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Variable {
    pub id: u32,
    pub sort: Sort,
}

type Code = dyn Fn(&[Value]) -> Result<Value> + Send + Sync;

/// Code that the core cannot see into, such as a user's function. It depends on its arguments alone.
#[derive(Clone)]
pub(crate) struct Callable(pub Arc<Code>);

/// A whole member, as a condition sees it.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub entries: Value,
    /// For `distribute` and `groups`, the list of each box's items.
    pub contents: Value,
}

impl Member {
    pub fn of(entries: impl IntoIterator<Item = Value>) -> Member {
        Member {
            entries: Value::list(entries),
            contents: Value::Missing,
        }
    }
}

impl Variable {
    pub fn fresh(sort: Sort) -> Variable {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        Variable {
            id: NEXT.fetch_add(1, Ordering::Relaxed),
            sort,
        }
    }
}

impl Sort {
    pub fn of(value: &Value) -> Sort {
        match value {
            Value::Number(_) => Sort::Number,
            Value::Bool(_) => Sort::Bool,
            Value::Text(_) => Sort::Text,
            Value::List(list) => Sort::common(list.entries.iter().map(Sort::of)).list(),
            Value::Collection(items) => Sort::Collection(Box::new(Sort::common(
                items.runs().iter().map(|run| Sort::of(&run.first)),
            ))),
            Value::Kind(_) => Sort::Kind,
            Value::Missing => Sort::Unknown,
        }
    }

    pub fn common(sorts: impl IntoIterator<Item = Sort>) -> Sort {
        let join = |a, b| match (a, b) {
            (Sort::List(a), Sort::List(b)) => Sort::common([*a, *b]).list(),
            (a, b) if a == b => a,
            _ => Sort::Unknown,
        };
        sorts.into_iter().reduce(join).unwrap_or(Sort::Unknown)
    }

    pub fn name(&self) -> &'static str {
        match self {
            Sort::Number => "a number",
            Sort::Bool => "true or false",
            Sort::Text => "a text",
            Sort::List(_) => "a list",
            Sort::Collection(_) => "a collection",
            Sort::Kind => "a kind",
            Sort::Unknown => "nothing",
        }
    }

    pub fn may_equal(&self, other: &Sort) -> bool {
        *self == Sort::Unknown
            || *other == Sort::Unknown
            || std::mem::discriminant(self) == std::mem::discriminant(other)
    }

    pub fn list(self) -> Sort {
        Sort::List(Box::new(self))
    }

    /// The sort of what a list or a collection holds.
    pub fn inner(&self) -> Sort {
        match self {
            Sort::List(inner) | Sort::Collection(inner) => Sort::clone(inner),
            _ => Sort::Unknown,
        }
    }
}

impl Term {
    pub const TRUE: Term = Term::Const(Value::Bool(true));

    pub fn number(number: impl Into<crate::counting::number::Number>) -> Term {
        Term::Const(Value::number(number))
    }

    pub fn of(op: impl Into<Op>, arguments: impl Into<Vec<Term>>) -> Term {
        Term::Apply(op.into(), arguments.into())
    }

    pub fn constant(&self) -> Option<&Value> {
        match self {
            Term::Const(value) => Some(value),
            _ => None,
        }
    }

    pub fn all(terms: impl IntoIterator<Item = Term>) -> Term {
        let mut terms: Vec<Term> = terms
            .into_iter()
            .filter(|term| *term != Term::TRUE)
            .collect();
        if terms.len() > 1 {
            Term::of(Op::And, terms)
        } else {
            terms.pop().unwrap_or(Term::TRUE)
        }
    }

    /// The tests that must all hold for this one to.
    pub fn conjuncts(&self) -> Vec<&Term> {
        match self {
            Term::Const(Value::Bool(true)) => Vec::new(),
            Term::Apply(Op::And, parts) => parts.iter().flat_map(Term::conjuncts).collect(),
            Term::Apply(Op::Reduce(Reduce::All), list) => match &list[..] {
                [Term::Apply(Op::List(_), parts)] => {
                    parts.iter().flat_map(Term::conjuncts).collect()
                }
                _ => vec![self],
            },
            _ => vec![self],
        }
    }

    pub fn sort(&self) -> Sort {
        match self {
            Term::Const(value) => Sort::of(value),
            Term::Entries(entry) => entry.clone().list(),
            Term::Contents => Sort::Unknown.list().list(),
            Term::Var(variable) => variable.sort.clone(),
            Term::Apply(op, arguments) => op.sort(arguments),
            Term::Map(_, body) => body.sort().list(),
            Term::Fail(_) | Term::Call(..) => Sort::Unknown,
        }
    }

    /// Whether this term or any inside it passes `test`.
    pub fn has(&self, test: &impl Fn(&Term) -> bool) -> bool {
        test(self)
            || match self {
                Term::Apply(_, parts) | Term::Call(_, parts) => {
                    parts.iter().any(|part| part.has(test))
                }
                Term::Map(sources, body) => {
                    sources.iter().any(|(_, source)| source.has(test)) || body.has(test)
                }
                _ => false,
            }
    }

    /// How deep the first arguments nest.
    pub fn nesting(&self) -> usize {
        std::iter::successors(Some(self), |term| {
            if let Term::Apply(_, parts) = term {
                parts.first()
            } else {
                None
            }
        })
        .count()
    }

    /// Whether this is `op` applied to `it`, and to nothing else that depends on the member.
    pub fn is_of_entries(&self, op: impl Into<Op>) -> bool {
        let Term::Apply(applied, arguments) = self else {
            return false;
        };
        *applied == op.into()
            && matches!(&arguments[..], [Term::Entries(_), rest @ ..] if rest.iter().all(|argument| argument.constant().is_some()))
    }

    /// The position, from 0, of the entry that this is. Where the size is known, it may count from the end.
    pub fn position(&self, size: Option<usize>) -> Option<usize> {
        let Term::Apply(Op::Index, sides) = self else {
            return None;
        };
        let [Term::Entries(_), Term::Const(place)] = &sides[..] else {
            return None;
        };
        let place = place.to_i128()?;
        let at = usize::try_from(if place < 0 {
            size? as i128 + place
        } else {
            place - 1
        })
        .ok()?;
        size.is_none_or(|size| at < size).then_some(at)
    }

    pub fn reads_member(&self) -> bool {
        self.has(&|term| matches!(term, Term::Entries(_) | Term::Contents))
    }

    /// Whether every variable in it is bound in it.
    pub fn is_closed(&self) -> bool {
        let binds = |part: &Term, variable: &Variable| matches!(part, Term::Map(sources, _) if sources.iter().any(|(bound, _)| bound == variable));
        !self.has(&|part| matches!(part, Term::Var(variable) if !self.has(&|outer| binds(outer, variable))))
    }

    /// A copy in which each outermost part that `replace` has a term for is replaced by it.
    pub fn rewrite(&self, replace: &mut impl FnMut(&Term) -> Option<Term>) -> Term {
        replace(self).unwrap_or_else(|| match self {
            Term::Apply(op, parts) => Term::Apply(
                *op,
                parts.iter().map(|part| part.rewrite(replace)).collect(),
            ),
            Term::Call(code, parts) => Term::Call(
                code.clone(),
                parts.iter().map(|part| part.rewrite(replace)).collect(),
            ),
            Term::Map(sources, body) => {
                let sources = sources
                    .iter()
                    .map(|(variable, source)| (variable.clone(), source.rewrite(replace)))
                    .collect();
                Term::Map(sources, Box::new(body.rewrite(replace)))
            }
            leaf => leaf.clone(),
        })
    }

    /// The ordinary evaluator.
    pub fn evaluate(&self, member: &Member, order: Order) -> Result<Value> {
        self.evaluate_with(member, order, Vec::new())
    }

    /// Evaluates a term whose free variables have these values.
    pub fn evaluate_with(
        &self,
        member: &Member,
        order: Order,
        variables: Vec<(u32, Value)>,
    ) -> Result<Value> {
        Evaluator {
            member,
            order,
            variables,
        }
        .value(self)
    }
}

struct Evaluator<'a> {
    member: &'a Member,
    order: Order<'a>,
    variables: Vec<(u32, Value)>,
}

impl Evaluator<'_> {
    fn value(&mut self, term: &Term) -> Result<Value> {
        match term {
            Term::Const(value) => Ok(value.clone()),
            Term::Fail(fault) => Err(fault.clone()),
            Term::Entries(_) => Ok(self.member.entries.clone()),
            Term::Contents => Ok(self.member.contents.clone()),
            Term::Var(Variable { id, .. }) => Ok(self
                .variables
                .iter()
                .rfind(|(bound, _)| bound == id)
                .map_or(Value::Missing, |(_, value)| value.clone())),
            Term::Apply(op, arguments) => self.apply(*op, arguments),
            Term::Map(..) => self.reduce(Reduce::List, term),
            Term::Call(code, arguments) => code.call(&self.values(arguments)?),
        }
    }

    fn values(&mut self, terms: &[Term]) -> Result<SmallVec<[Value; 3]>> {
        terms.iter().map(|term| self.value(term)).collect()
    }

    fn apply(&mut self, op: Op, arguments: &[Term]) -> Result<Value> {
        match (op, arguments) {
            (Op::And | Op::Or, _) => {
                let decisive = op == Op::Or;
                for argument in arguments {
                    if self.value(argument)?.as_bool()? == decisive {
                        return Ok(Value::Bool(decisive));
                    }
                }
                Ok(Value::Bool(!decisive))
            }
            (Op::If, [test, then, otherwise]) => match self.value(test)?.as_bool()? {
                true => self.value(then),
                false => self.value(otherwise),
            },
            (Op::Reduce(reduce), [list @ (Term::Map(..) | Term::Apply(Op::List(_), _))]) => {
                self.reduce(reduce, list)
            }
            _ => op.apply(&self.values(arguments)?, self.order),
        }
    }

    /// Reduces a list as it is made, so that `all` and `any` evaluate only what they need.
    fn reduce(&mut self, reduce: Reduce, list: &Term) -> Result<Value> {
        let mut reducer = Reducer::new(reduce, self.order);
        match list {
            Term::Map(sources, body) => self.feed(&mut reducer, sources, body)?,
            Term::Apply(_, entries) => entries
                .iter()
                .try_for_each(|entry| self.feed(&mut reducer, &[], entry))?,
            _ => {}
        }
        reducer.finish()
    }

    fn feed(
        &mut self,
        reducer: &mut Reducer,
        sources: &[(Variable, Term)],
        body: &Term,
    ) -> Result<()> {
        let Some(((variable, source), later)) = sources.split_first() else {
            return if reducer.is_settled() {
                Ok(())
            } else {
                reducer.push(self.value(body)?)
            };
        };
        let source = self.value(source)?;
        let mut visit = |value| -> Result<bool> {
            budget::poll()?;
            self.variables.push((variable.id, value));
            self.feed(reducer, later, body)?;
            self.variables.pop();
            Ok(reducer.is_settled())
        };
        let outcome = match &source {
            Value::Missing => return reducer.spoil(),
            Value::List(list) => list
                .entries
                .iter()
                .cloned()
                .map(&mut visit)
                .find(|settled| *settled != Ok(false)),
            Value::Text(text) => text
                .chars()
                .map(Value::character)
                .map(&mut visit)
                .find(|settled| *settled != Ok(false)),
            other => other
                .to_collection()?
                .iter()
                .map(&mut visit)
                .find(|settled| *settled != Ok(false)),
        };
        outcome.transpose().map(|_| ())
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
