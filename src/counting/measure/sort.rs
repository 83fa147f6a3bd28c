//! Sorts: the types of the language, which are what can be told of a value before there is one.

use itertools::Itertools;

use crate::counting::value::{Collection, Value};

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

impl Sort {
    pub fn of(value: &Value) -> Sort {
        match value {
            Value::Number(_) | Value::Surd(_) => Sort::Number,
            Value::Bool(_) => Sort::Bool,
            Value::Text(_) => Sort::Text,
            Value::List(list) => Sort::common(list.entries.iter().map(Sort::of)).list(),
            Value::Collection(items) => {
                let sorts = items.runs().iter().map(|run| Sort::of(&run.first));
                Sort::common(sorts).collection()
            }
            Value::Kind(_) => Sort::Kind,
            Value::Missing => Sort::Unknown,
        }
    }

    /// The most that can be said of a value that has one of these sorts.
    pub fn common(sorts: impl IntoIterator<Item = Sort>) -> Sort {
        let join = |a, b| match (a, b) {
            (Sort::List(a), Sort::List(b)) => Sort::common([*a, *b]).list(),
            (Sort::Collection(a), Sort::Collection(b)) => Sort::common([*a, *b]).collection(),
            (a, b) if a == b => a,
            _ => Sort::Unknown,
        };
        sorts.into_iter().reduce(join).unwrap_or(Sort::Unknown)
    }

    /// The sort in words, for messages.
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

    /// Whether values of the two sorts can be equal, other than by being empty.
    pub fn may_equal(&self, other: &Sort) -> bool {
        match (self, other) {
            (Sort::Unknown, _) | (_, Sort::Unknown) => true,
            (Sort::List(a), Sort::List(b)) | (Sort::Collection(a), Sort::Collection(b)) => {
                // A list of some numbers and some texts may be of either alone, by chance.
                a.may_equal(b) || a.is_single() && b.is_single()
            }
            _ => self == other,
        }
    }

    /// Whether this is a number or a text, of which one collection often holds both.
    pub fn is_single(&self) -> bool {
        matches!(self, Sort::Number | Sort::Text)
    }

    /// The sort that is left when every list and collection has been looked into.
    pub fn innermost(&self) -> Sort {
        match self {
            Sort::List(inner) | Sort::Collection(inner) => inner.innermost(),
            sort => sort.clone(),
        }
    }

    /// Whether some items differ from others in more than being numbers or texts.
    pub fn is_ragged(items: &Collection) -> bool {
        let shapes = items.runs().iter().map(|run| Sort::of(&run.first).list());
        let is_vague = |shape: &Sort| shape.innermost() == Sort::Unknown;
        let mut neighbours = shapes.tuple_windows();
        neighbours.any(|(a, b)| is_vague(&a) || is_vague(&b) || !a.may_equal(&b))
    }

    /// A list of values of this sort.
    pub fn list(self) -> Sort {
        Sort::List(Box::new(self))
    }

    /// A collection of items of this sort.
    pub fn collection(self) -> Sort {
        Sort::Collection(Box::new(self))
    }

    /// The sort of what a list or a collection holds.
    pub fn inner(&self) -> Sort {
        match self {
            Sort::List(inner) | Sort::Collection(inner) => Sort::clone(inner),
            _ => Sort::Unknown,
        }
    }
}
