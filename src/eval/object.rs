//! What an expression stands for: a term or a family.

use std::sync::Arc;

use super::subject::Subject;
use crate::counting::fault::Result;
use crate::counting::measure::Term;
use crate::counting::value::{Value, check_nesting};

#[derive(Clone)]
pub(super) enum Object {
    Term(Term),
    Family(Arc<Subject>),
}

/// What a family stands for, where a value is needed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Want {
    Count,
    Members,
}

impl Object {
    /// The value, unless this is a family or depends on a member.
    pub fn constant(&self) -> Option<&Value> {
        match self {
            Object::Term(term) => term.constant(),
            Object::Family(_) => None,
        }
    }

    /// The term, if it depends on a member.
    pub fn open_term(&self) -> Option<&Term> {
        match self {
            Object::Term(term) if term.constant().is_none() => Some(term),
            _ => None,
        }
    }

    /// Refuses what has been nested too deep by way of names, where the parser cannot see it.
    pub fn check_bulk(&self) -> Result<()> {
        match self {
            Object::Term(term) => term.constant().map_or(Ok(()), Value::check_bulk),
            Object::Family(subject) => {
                check_nesting(subject.clauses.len(), "the clauses of this family")?;
                match &subject.vocabulary.items {
                    Some(items) => Value::Collection(items.clone()).check_bulk(),
                    None => Ok(()),
                }
            }
        }
    }
}

impl From<Value> for Object {
    fn from(value: Value) -> Object {
        Object::Term(Term::Const(value))
    }
}
