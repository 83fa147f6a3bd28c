//! The forms that a node can take. Positions count from the next entry, which is 0 ahead.

use smallvec::smallvec;

use super::bounds::Bounds;
use super::event::Field;
use super::node::{Node, Nodes};
use crate::counting::fault::Fault;
use crate::counting::measure::Op;
use crate::counting::number::Number;
use crate::counting::value::Exact;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Form {
    Const(Exact),
    /// The extreme of no values.
    Nothing,
    /// An error, which is reported only if a member ends with it.
    Fail(Fault),
    /// A variable: its number, and what is known of its value.
    Var(u32, Box<Bounds>),
    /// A field of the entry so many after the next. It is `sure` if that entry is known to exist.
    Read {
        ahead: u32,
        field: Field,
        sure: bool,
    },
    /// Whether there is an entry so many after the next.
    Exists(u32),
    /// A node that starts after so many entries.
    Delay(u32, Node),
    /// A constant plus some nodes, each with its factor.
    Linear(Number, Box<[(Node, Number)]>),
    Join(Join, Nodes),
    If(Node, Node, Node),
    Apply(Op, Nodes),
    /// The store's nth callable, with its arguments.
    Call(usize, Nodes),
    /// An extreme, which does not exist if it turns out to be of no values.
    MissingIfEmpty(Node),
    /// The join of the body, started at each entry still to come.
    Each(Join, Node),
    Until(Until),
    /// The body, with the variable standing for the value.
    Let {
        var: Node,
        value: Node,
        body: Node,
    },
    Scan(Scan),
}

/// An associative way to combine values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Join {
    All,
    Any,
    Sum,
    Product,
    Max,
    Min,
    /// Of lists: one after another.
    Chain,
    /// Of lists: their entries, sorted.
    Bag,
    /// Of lists: their different entries, sorted.
    Set,
}

/// `result`, started at the first entry at which `stop` holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Until {
    pub stop: Node,
    pub result: Node,
    /// The number of entries up to and including that one is added.
    pub counts: bool,
    /// `stop` is known to hold in the end.
    pub sure: bool,
}

/// A running total. Its value is the last total, unless there is an `each`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Scan {
    pub total: Node,
    /// Stands for the total in `update` and in `each`.
    pub var: Node,
    /// The total after the next entry.
    pub update: Node,
    /// With this, the value is the join of a body over every total still to come.
    pub each: Option<(Join, Node)>,
}

impl Form {
    /// The nodes directly inside it, but for the variable that it binds.
    pub fn parts(&self) -> Nodes {
        match self {
            Form::Const(..)
            | Form::Nothing
            | Form::Fail(_)
            | Form::Var(..)
            | Form::Read { .. }
            | Form::Exists(_) => Nodes::new(),
            Form::Delay(_, part) | Form::MissingIfEmpty(part) | Form::Each(_, part) => {
                smallvec![*part]
            }
            Form::Linear(_, terms) => terms.iter().map(|(term, _)| *term).collect(),
            Form::Join(_, parts) | Form::Apply(_, parts) | Form::Call(_, parts) => parts.clone(),
            Form::If(test, then, otherwise) => smallvec![*test, *then, *otherwise],
            Form::Until(until) => smallvec![until.stop, until.result],
            Form::Let { value, body, .. } => smallvec![*value, *body],
            Form::Scan(scan) => match scan.each {
                Some((_, body)) => smallvec![scan.total, scan.update, body],
                None => smallvec![scan.total, scan.update],
            },
        }
    }

    /// Whether it starts again at every entry, and so is not tied to set positions.
    pub fn is_loop(&self) -> bool {
        matches!(self, Form::Each(..) | Form::Until(_) | Form::Scan(_))
    }
}

impl Join {
    pub fn is_extreme(self) -> bool {
        matches!(self, Join::Max | Join::Min)
    }
}
