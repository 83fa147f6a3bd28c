//! The store that keeps each node once, with what is known of it. The other files of this folder
//! add its methods: the constructors that simplify, and the derivatives.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::bounds::Bounds;
use super::event::{Event, Field, Happening};
use super::form::Form;
use super::node::Node;
use crate::counting::fault::Result;
use crate::counting::measure::Callable;
use crate::counting::number::Number;
use crate::counting::value::{Exact, Value};

/// The nodes of one condition, and the moves between them that have been worked out.
pub(crate) struct Store {
    forms: IndexSet<Form, FxBuildHasher>,
    infos: Vec<Info>,
    /// What is known of every entry.
    pub(super) entries: Bounds,
    /// The most entries that a member can have.
    pub(super) longest: i128,
    pub(super) callables: Vec<Callable>,
    pub(super) events: IndexSet<Happening, FxBuildHasher>,
    pub(super) steps: FxHashMap<(Node, Event), Node>,
    /// The items, in the order in which a model uses them up.
    pub(super) schedule: Vec<Node>,
    /// For a node, how much of the schedule must be used up before it can be simplified.
    pub(super) expiries: FxHashMap<Node, usize>,
    /// How many nodes have been rebuilt, as a measure of work.
    pub(super) rebuilt: u64,
    /// Some position was too far ahead for a node to hold.
    pub(super) has_overflowed: bool,
}

/// What is known of a node from its parts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Info {
    /// How many entries go by before one matters, or `NEVER`.
    pub earliest: u32,
    /// A bit for each variable in it, shared among those 64 apart.
    pub vars: u64,
    pub depends: Dependence,
    pub bounds: Bounds,
}

/// The `earliest` of a node that no entry can change.
pub(super) const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dependence {
    Constant,
    /// It is a *view*: a function of this one read of an entry.
    View(Node),
    Other,
}

impl Dependence {
    /// The dependence of a node that has both parts.
    fn and(self, other: Dependence) -> Dependence {
        match (self, other) {
            (Dependence::Constant, only) | (only, Dependence::Constant) => only,
            _ if self == other => self,
            _ => Dependence::Other,
        }
    }
}

impl Store {
    pub(super) fn new(entries: Bounds, longest: Option<usize>) -> Store {
        let mut store = Store {
            forms: IndexSet::default(),
            infos: Vec::new(),
            entries,
            longest: longest.map_or(i128::MAX, |longest| longest as i128),
            callables: Vec::new(),
            events: IndexSet::default(),
            steps: FxHashMap::default(),
            schedule: Vec::new(),
            expiries: FxHashMap::default(),
            rebuilt: 0,
            has_overflowed: false,
        };
        // In the order of the constants of `Node`.
        store.constant(Value::Bool(false));
        store.constant(Value::Bool(true));
        store.constant(Value::Missing);
        store.intern(Form::Nothing);
        store.number(0);
        store.number(1);
        store
    }

    /// Roughly the memory in use.
    pub fn bytes(&self) -> usize {
        const NODE_BYTES: usize = 300;
        const STEP_BYTES: usize = 30;
        const EVENT_BYTES: usize = 100;
        self.forms.len() * NODE_BYTES
            + self.steps.len() * STEP_BYTES
            + self.events.len() * EVENT_BYTES
    }

    /// The work of taking derivatives so far, in units of one move that is already known.
    pub fn effort(&self) -> u64 {
        const WORK_TO_REBUILD: u64 = 30;
        WORK_TO_REBUILD * self.rebuilt
    }

    /// The node of a form just as it is. Most forms should come through a constructor that
    /// simplifies.
    pub(super) fn intern(&mut self, form: Form) -> Node {
        let (index, is_new) = self.forms.insert_full(form);
        let node = Node(index as u32);
        if is_new {
            self.infos.push(self.work_out_info(node));
        }
        node
    }

    fn work_out_info(&self, node: Node) -> Info {
        let form = self.form(node);
        let mut info = Info {
            earliest: NEVER,
            vars: 0,
            depends: Dependence::Constant,
            bounds: self.bounds_of(form),
        };
        for part in form.parts() {
            let part = self.info(part);
            info.earliest = info.earliest.min(part.earliest);
            info.vars |= part.vars;
            info.depends = info.depends.and(part.depends);
        }
        match *form {
            Form::Read {
                ahead,
                field: Field::Entry,
                ..
            } => {
                info.earliest = ahead;
                info.depends = Dependence::View(node);
            }
            Form::Read { ahead, .. } | Form::Exists(ahead) | Form::Delay(ahead, _) => {
                info.earliest = ahead;
                info.depends = Dependence::Other;
            }
            Form::Each(..) | Form::Until(_) | Form::Scan(_) => {
                info.earliest = 0;
                info.depends = Dependence::Other;
            }
            Form::Var(id, _) => {
                info.vars = 1 << (id % u64::BITS);
                info.depends = Dependence::Other;
            }
            _ => {}
        }
        info
    }

    pub(super) fn form(&self, node: Node) -> &Form {
        &self.forms[node.index()]
    }

    pub(super) fn info(&self, node: Node) -> &Info {
        &self.infos[node.index()]
    }

    pub(super) fn bounds(&self, node: Node) -> Bounds {
        self.info(node).bounds
    }

    /// Whether no entry can change the node any more.
    pub fn is_settled(&self, node: Node) -> bool {
        self.info(node).earliest == NEVER
    }

    /// Whether it matters to the node what the next entry is.
    pub fn reads_next(&self, node: Node) -> bool {
        self.info(node).earliest == 0
    }

    pub fn constant(&mut self, value: Value) -> Node {
        self.intern(Form::Const(Exact(value)))
    }

    pub fn number(&mut self, number: impl Into<Number>) -> Node {
        self.constant(Value::number(number))
    }

    /// The node of a value, or of the error that came in its place.
    pub(super) fn outcome(&mut self, outcome: Result<Value>) -> Node {
        match outcome {
            Ok(value) => self.constant(value),
            Err(fault) => self.intern(Form::Fail(fault)),
        }
    }

    /// The value of a node that is a constant.
    pub(super) fn value(&self, node: Node) -> Option<&Value> {
        match self.form(node) {
            Form::Const(Exact(value)) => Some(value),
            _ => None,
        }
    }

    pub fn as_number(&self, node: Node) -> Option<&Number> {
        match self.value(node) {
            Some(Value::Number(number)) => Some(number),
            _ => None,
        }
    }

    pub(super) fn is_constant(&self, node: Node) -> bool {
        matches!(self.form(node), Form::Const(_))
    }

    pub(super) fn is_fail(&self, node: Node) -> bool {
        matches!(self.form(node), Form::Fail(_))
    }

    /// The first part that is an error or does not exist.
    pub(super) fn first_undefined(&self, parts: &[Node]) -> Option<Node> {
        parts
            .iter()
            .copied()
            .find(|part| *part == Node::MISSING || self.is_fail(*part))
    }

    /// A variable unlike any other, for a value within these bounds.
    pub(super) fn fresh_var(&mut self, bounds: Bounds) -> Node {
        self.intern(Form::Var(self.forms.len() as u32, Box::new(bounds)))
    }

    /// `root` and every node inside it, each once.
    pub(super) fn all_inside(&self, root: Node) -> IndexSet<Node, FxBuildHasher> {
        self.inside(root, |_| false)
    }

    /// The same, breadth first, without looking inside the nodes that `is_leaf` picks.
    pub(super) fn inside(
        &self,
        root: Node,
        is_leaf: impl Fn(Node) -> bool,
    ) -> IndexSet<Node, FxBuildHasher> {
        let mut found = IndexSet::from_iter([root]);
        let mut next = 0;
        while let Some(node) = found.get_index(next).copied() {
            if !is_leaf(node) {
                found.extend(self.form(node).parts());
            }
            next += 1;
        }
        found
    }
}
