//! What one name of `tuples` ranges over.

use std::sync::{Arc, OnceLock};

use num_bigint::BigUint;

use crate::counting::fault::Result;
use crate::counting::measure::{Callable, Function, Member, Op, Reduce, Sort, Term};
use crate::counting::value::{Collection, Value};

#[derive(Clone)]
pub(crate) struct Source {
    pub name: Arc<str>,
    /// The collection, in which `it[i]` is the ith name.
    pub items: Term,
    /// The family whose members those are, if they are one's.
    pub nested: Option<Arc<dyn Nested>>,
}

/// A family inside `tuples`.
pub(crate) trait Nested: Send + Sync {
    /// Every member, each with its weight in a real draw.
    fn members(&self) -> Result<Value>;

    /// Each value of `key`, with how many members have it or, if `as_drawn`, their weight.
    fn tally(&self, key: &Term, as_drawn: bool) -> Result<Vec<(Value, BigUint)>>;

    /// Whether a real draw gives some members more often than others.
    fn is_uneven(&self) -> bool;
}

impl Source {
    pub fn of(name: Arc<str>, items: Term) -> Source {
        Source {
            name,
            items,
            nested: None,
        }
    }

    /// A family whose members are not laid out until something needs them one by one.
    pub fn lazy(name: Arc<str>, nested: Arc<dyn Nested>) -> Source {
        let family = nested.clone();
        let laid_out = OnceLock::new();
        let members = move |_: &[Value]| {
            if let Some(members) = laid_out.get() {
                return Ok(Value::clone(members));
            }
            let members = Value::Collection(family.members()?.to_collection()?);
            Ok(laid_out.get_or_init(|| members).clone())
        };
        let items = Term::Call(Callable(Arc::new(members)), Vec::new());
        Source {
            name,
            items,
            nested: Some(nested),
        }
    }

    /// Whether its collection is at hand.
    pub fn is_laid_out(&self) -> bool {
        self.items.constant().is_some()
    }

    /// The collection of a source that depends on no name.
    pub fn laid_out(&self) -> Result<Arc<Collection>> {
        self.items.evaluate(&Member::of([]))?.to_collection()
    }

    /// Whether a real draw may give some of its items more often than others.
    pub(super) fn may_be_uneven(&self) -> bool {
        match &self.nested {
            Some(nested) => nested.is_uneven(),
            None => may_be_uneven(&self.items),
        }
    }
}

/// It errs towards true, which costs only time.
fn may_be_uneven(items: &Term) -> bool {
    match items {
        Term::Const(items) => items.to_collection().is_ok_and(|items| items.is_uneven()),
        Term::Apply(Op::Range | Op::Function(Function::Divisors), _) => false,
        Term::Apply(Op::Without, sides) => sides.first().is_some_and(may_be_uneven),
        Term::Apply(Op::If, parts) => parts.iter().skip(1).any(may_be_uneven),
        Term::Apply(Op::Reduce(Reduce::Filter), list) => match &list[..] {
            [Term::Map(sources, _)] => sources.iter().any(|(_, source)| may_be_uneven(source)),
            _ => true,
        },
        // A number n stands for 1..n.
        other => other.sort() != Sort::Number,
    }
}
