//! What a model must say of its graph: where paths start, the edges from a state, and where they
//! end.

use std::hash::Hash;

use crate::counting::automaton::{Event, Lookahead, Node, Program};
use crate::counting::fault::Result;
use crate::counting::number::Number;
use crate::counting::tree::Choice;

/// A model gives up rather than make more edges than this from one state.
pub(super) const MOST_EDGES: usize = 1 << 20;

pub(super) trait Model: 'static {
    /// A state of the model.
    type Key: Clone + Eq + Hash;

    /// Whether some weights are negative, so that a path need not stand for any member.
    const IS_SIGNED: bool = false;

    /// Where the members that extend `prefix` start, with its entries already fed to the condition.
    fn starts(&mut self, program: &mut Program, prefix: &[Choice])
    -> Result<Vec<Start<Self::Key>>>;

    /// The same for those whose next choice is below `bound`, if that beats asking choice by
    /// choice.
    fn starts_below(
        &mut self,
        _program: &mut Program,
        _prefix: &[Choice],
        _bound: Choice,
    ) -> Result<Option<Vec<Start<Self::Key>>>> {
        Ok(None)
    }

    /// Puts the edges from a state in `edges`, which is empty.
    fn expand(
        &mut self,
        program: &mut Program,
        key: &Self::Key,
        edges: &mut Vec<Edge<Self::Key>>,
    ) -> Result<()>;

    /// How many members end here.
    fn ending(&mut self, key: &Self::Key) -> Result<Number>;

    /// How many members end here or later, if a formula says. A condition that is settled then
    /// needs no more steps.
    fn completions(&mut self, _key: &Self::Key) -> Result<Option<Number>> {
        Ok(None)
    }

    /// What is known of the entries still to come, by which some tests can be decided early.
    fn lookahead(&mut self, _program: &Program, _key: &Self::Key) -> Option<Lookahead> {
        None
    }

    /// The work that it has done besides making edges.
    fn effort(&self) -> u64 {
        0
    }

    /// A number that rises along every edge. Without one, the number of edges taken serves.
    fn level(&self, _key: &Self::Key) -> Option<i128> {
        None
    }
}

/// A state of the model and a state of the condition, at which paths start with some weight.
pub(super) struct Start<K> {
    pub key: K,
    pub node: Node,
    pub weight: Number,
}

pub(super) struct Edge<K> {
    /// The entry that arrives, if one does.
    pub entry: Option<Event>,
    pub from: Origin,
    /// What then happens, as when some items can no longer come.
    pub then: Option<Event>,
    /// An edge that leads nowhere only feeds its entry, for the next edge to go on from.
    pub to: Option<K>,
    pub weight: Number,
}

/// Which states of the condition take an edge.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    All,
    /// Those after the entry of the edge before it. Edges for one, two, three copies of an entry
    /// then cost one step each.
    Previous,
    /// Those that read the next entry.
    Reading,
    NotReading,
}

impl<K> Start<K> {
    /// A start with weight 1.
    pub fn at(key: K, node: Node) -> Start<K> {
        Start {
            key,
            node,
            weight: Number::ONE,
        }
    }

    /// The same members, to be taken away from a count.
    pub fn negated(self) -> Start<K> {
        Start {
            weight: -&self.weight,
            ..self
        }
    }
}

impl<K> Edge<K> {
    /// An edge that every state of the condition takes.
    pub fn new(entry: impl Into<Option<Event>>, to: K, weight: impl Into<Number>) -> Edge<K> {
        Edge {
            entry: entry.into(),
            from: Origin::All,
            then: None,
            to: Some(to),
            weight: weight.into(),
        }
    }

    /// An edge that leads nowhere.
    pub fn link(entry: Option<Event>, from: Origin) -> Edge<K> {
        Edge {
            entry,
            from,
            then: None,
            to: None,
            weight: Number::ZERO,
        }
    }

    /// The start that is reached by taking this edge from `node`.
    pub fn start(self, program: &mut Program, node: Node) -> Option<Start<K>> {
        let node = step_if_any(program, node, self.entry);
        Some(Start {
            key: self.to?,
            node,
            weight: self.weight,
        })
    }
}

/// The starts that are reached by taking each edge from `node`.
pub(super) fn starts_along<K>(
    program: &mut Program,
    node: Node,
    edges: Vec<Edge<K>>,
) -> Vec<Start<K>> {
    edges
        .into_iter()
        .filter_map(|edge| edge.start(program, node))
        .collect()
}

/// The node after an event, if there is one.
pub(super) fn step_if_any(program: &mut Program, node: Node, event: Option<Event>) -> Node {
    match event {
        Some(event) => program.step(node, event),
        None => node,
    }
}

/// The `ending` of a state at which one member ends, or none.
pub(super) fn one_if(ends: bool) -> Number {
    i64::from(ends).into()
}

/// The letters of a prefix in a family with a pool, whose first choice is the size.
pub(super) fn letters_of(prefix: &[Choice]) -> &[Choice] {
    match prefix {
        [] => &[],
        [_size, letters @ ..] => letters,
    }
}
