//! The forms that a node can take, and the store that keeps each node once.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::bounds::Bounds;
use super::step::{Event, Happening};
use crate::counting::fault::{Fault, Result};
use crate::counting::measure::{Callable, Op};
use crate::counting::number::Number;
use crate::counting::value::{Collection, Exact, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Node(u32);

pub(super) type Nodes = SmallVec<[Node; 4]>;

impl Node {
    pub const FALSE: Node = Node(0);
    pub const TRUE: Node = Node(1);
    pub const MISSING: Node = Node(2);
    /// The largest of no values, and the key of a member that fails the condition.
    pub const NOTHING: Node = Node(3);
    pub(super) const ZERO: Node = Node(4);
    pub(super) const ONE: Node = Node(5);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What can be read of one entry. A model that does not tell entries apart can still supply the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Field {
    Entry,
    /// 1 if it equals the entry before it.
    Repeats,
    /// 1 if it is less than the entry before it.
    Falls,
    /// 1 if no earlier entry equals it.
    Fresh,
    /// How many earlier entries equal it.
    Seen,
    /// How many later entries are less.
    Inversions,
    /// 1 if it stands where it was written.
    Home,
    /// 1 if it closes a cycle.
    Closes,
    /// The length of the cycle that it closes.
    Cycle,
    /// The move that led to this square, and that move's direction.
    Step,
    Direction,
    /// The items in this box. No model supplies them, so they must be asked about through `Held`.
    Contents,
    /// How many items of the program's nth kind are in this box.
    Held(usize),
}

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

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Form {
    Const(Exact),
    Nothing,
    Fail(Fault),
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
    Linear(Number, Box<[(Node, Number)]>),
    Join(Join, Nodes),
    If(Node, Node, Node),
    Apply(Op, Nodes),
    Call(usize, Nodes),
    /// Its node, but that the extreme of no values does not exist.
    Settle(Node),
    /// The join of the body, started at each entry still to come.
    Each(Join, Node),
    /// `result`, started at the first entry at which `stop` holds; plus the entries up to there if it `counts`.
    /// It is `sure` if `stop` is known to hold in the end.
    Until {
        stop: Node,
        result: Node,
        counts: bool,
        sure: bool,
    },
    /// The body, with the variable standing for the value.
    Let {
        var: Node,
        value: Node,
        body: Node,
    },
    /// A total that `update` changes at each entry: the last total, or the join of a body over every total.
    Scan {
        total: Node,
        var: Node,
        update: Node,
        each: Option<(Join, Node)>,
    },
}

/// What is known of a node from its parts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Info {
    /// How many entries go by before one matters.
    pub earliest: u32,
    /// A bit for each variable in it, shared among those 64 apart.
    pub vars: u64,
    pub depends: Dependence,
    pub bounds: Bounds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dependence {
    Constant,
    /// It is a *view*: a function of this one read of an entry.
    View(Node),
    Other,
}

/// The nodes of one condition, and the steps between them that have been worked out.
pub(crate) struct Folds {
    forms: IndexSet<Form, FxBuildHasher>,
    infos: Vec<Info>,
    pub(super) order: Option<Arc<Collection>>,
    pub(super) entries: Bounds,
    pub(super) longest: i128,
    pub(super) codes: Vec<Callable>,
    pub(super) events: IndexSet<Happening, FxBuildHasher>,
    pub(super) steps: FxHashMap<(Node, Event), Node>,
    /// The entries in the order in which a model passes them for good.
    pub(super) sequence: Vec<Node>,
    pub(super) expiries: FxHashMap<Node, usize>,
    /// How many times a node has been worked on.
    pub(super) reworked: u64,
    /// Some position was too far ahead for a node to hold.
    pub(super) has_overflowed: bool,
}

impl Folds {
    pub(super) fn new(
        order: Option<Arc<Collection>>,
        entries: Bounds,
        longest: Option<usize>,
    ) -> Folds {
        let mut folds = Folds {
            forms: IndexSet::default(),
            infos: Vec::new(),
            order,
            entries,
            longest: longest.map_or(i128::MAX, |longest| longest as i128),
            codes: Vec::new(),
            events: IndexSet::default(),
            steps: FxHashMap::default(),
            sequence: Vec::new(),
            expiries: FxHashMap::default(),
            reworked: 0,
            has_overflowed: false,
        };
        let constant = |value| Form::Const(Exact(value));
        let [no, yes, missing, zero, one] = [
            Value::Bool(false),
            Value::Bool(true),
            Value::Missing,
            Value::number(0),
            Value::number(1),
        ]
        .map(constant);
        for form in [no, yes, missing, Form::Nothing, zero, one] {
            folds.store(form);
        }
        folds
    }

    /// Roughly the memory in use.
    pub fn bytes(&self) -> usize {
        self.forms.len() * 300 + self.steps.len() * 30 + self.events.len() * 100
    }

    /// Stores a form as it is. Most forms should come through a constructor that simplifies.
    pub(super) fn store(&mut self, form: Form) -> Node {
        let (at, is_new) = self.forms.insert_full(form);
        let node = Node(at as u32);
        if is_new {
            self.infos.push(self.learn(node));
        }
        node
    }

    fn learn(&self, node: Node) -> Info {
        let form = self.form(node);
        let mut info = Info {
            earliest: u32::MAX,
            vars: 0,
            depends: Dependence::Constant,
            bounds: self.bounds_of(form),
        };
        for part in form.parts().into_iter().map(|part| self.info(part)) {
            (info.earliest, info.vars) = (info.earliest.min(part.earliest), info.vars | part.vars);
            info.depends = match (info.depends, part.depends) {
                (Dependence::Constant, only) | (only, Dependence::Constant) => only,
                (one, other) => {
                    if one == other {
                        one
                    } else {
                        Dependence::Other
                    }
                }
            };
        }
        match *form {
            Form::Read {
                ahead,
                field: Field::Entry,
                ..
            } => Info {
                earliest: ahead,
                depends: Dependence::View(node),
                ..info
            },
            Form::Read { ahead, .. } | Form::Exists(ahead) | Form::Delay(ahead, _) => Info {
                earliest: ahead,
                depends: Dependence::Other,
                ..info
            },
            Form::Each(..) | Form::Until { .. } | Form::Scan { .. } => Info {
                earliest: 0,
                depends: Dependence::Other,
                ..info
            },
            Form::Var(id, _) => Info {
                vars: 1 << (id % 64),
                depends: Dependence::Other,
                ..info
            },
            _ => info,
        }
    }

    pub(super) fn form(&self, node: Node) -> &Form {
        &self.forms[node.0 as usize]
    }

    pub(super) fn info(&self, node: Node) -> &Info {
        &self.infos[node.0 as usize]
    }

    pub fn constant(&mut self, value: Value) -> Node {
        self.store(Form::Const(Exact(value)))
    }

    pub fn number(&mut self, number: impl Into<Number>) -> Node {
        self.constant(Value::number(number))
    }

    pub(super) fn outcome(&mut self, outcome: Result<Value>) -> Node {
        match outcome {
            Ok(value) => self.constant(value),
            Err(fault) => self.store(Form::Fail(fault)),
        }
    }

    pub(super) fn value(&self, node: Node) -> Option<&Value> {
        if let Form::Const(Exact(value)) = self.form(node) {
            Some(value)
        } else {
            None
        }
    }

    pub fn as_number(&self, node: Node) -> Option<&Number> {
        if let Some(Value::Number(number)) = self.value(node) {
            Some(number)
        } else {
            None
        }
    }

    pub(super) fn is_fail(&self, node: Node) -> bool {
        matches!(self.form(node), Form::Fail(_))
    }

    pub(super) fn fresh_var(&mut self, bounds: Bounds) -> Node {
        self.store(Form::Var(self.forms.len() as u32, Box::new(bounds)))
    }

    /// Every node inside `root`, each once. It does not look inside those that `is_leaf` picks.
    pub(super) fn inside(
        &self,
        root: Node,
        is_leaf: impl Fn(Node) -> bool,
    ) -> IndexSet<Node, FxBuildHasher> {
        let (mut found, mut next) = (IndexSet::from_iter([root]), 0);
        while let Some(node) = found.get_index(next).copied() {
            if !is_leaf(node) {
                found.extend(self.form(node).parts());
            }
            next += 1;
        }
        found
    }
}

impl Form {
    pub fn parts(&self) -> Nodes {
        match self {
            Form::Const(..)
            | Form::Nothing
            | Form::Fail(_)
            | Form::Var(..)
            | Form::Read { .. }
            | Form::Exists(_) => Nodes::new(),
            Form::Delay(_, part) | Form::Settle(part) | Form::Each(_, part) => [*part][..].into(),
            Form::Linear(_, terms) => terms.iter().map(|term| term.0).collect(),
            Form::Join(_, parts) | Form::Apply(_, parts) | Form::Call(_, parts) => parts.clone(),
            Form::If(test, then, otherwise) => [*test, *then, *otherwise][..].into(),
            Form::Until { stop, result, .. } => [*stop, *result][..].into(),
            Form::Let { value, body, .. } => [*value, *body][..].into(),
            Form::Scan {
                total,
                update,
                each,
                ..
            } => [*total, *update]
                .into_iter()
                .chain(each.map(|each| each.1))
                .collect(),
        }
    }
}
