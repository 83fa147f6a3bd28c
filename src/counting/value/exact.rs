//! Values as keys, where equality is too coarse: `{1, 2}` equals `{2, 1}`, but `fixed` and `S[1]`
//! can tell such apart.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::types::{Collection, Kind, List, Value};

/// It equals only a value that nothing in the language can tell from it.
#[derive(Clone, Debug)]
pub(crate) struct Exact(pub Value);

impl PartialEq for Exact {
    fn eq(&self, other: &Exact) -> bool {
        is_same(&self.0, &other.0)
    }
}

impl Eq for Exact {}

impl Hash for Exact {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Text(a), Value::Text(b)) => a.is_same(b),
        (Value::List(a), Value::List(b)) => {
            a.style == b.style && has_same_origin(a, b) && are_same(&a.entries, &b.entries)
        }
        (Value::Kind(Kind::Union(a)), Value::Kind(Kind::Union(b))) => are_same(a, b),
        (Value::Collection(a), Value::Collection(b)) => Arc::ptr_eq(a, b) || is_written_alike(a, b),
        _ => a == b,
    }
}

fn are_same(a: &[Value], b: &[Value]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
}

fn is_written_alike(a: &Collection, b: &Collection) -> bool {
    let mut firsts = a.runs.iter().zip(&b.runs);
    let has_same_runs = a.runs == b.runs && firsts.all(|(a, b)| is_same(&a.first, &b.first));
    has_same_runs && a.written == b.written && a.surplus == b.surplus && a.notes == b.notes
}

fn has_same_origin(a: &List, b: &List) -> bool {
    match (&a.origin, &b.origin) {
        (Some(own), Some(other)) => {
            Arc::ptr_eq(own, other) || a.boxes().is_some() && a.boxes() == b.boxes()
        }
        (own, other) => own.is_none() && other.is_none(),
    }
}
