//! Models: ways to run through a family's members in bulk, each feeding entries to a condition.
//!
//! A model is a graph with weights. A path through it stands for many members at once, all of which the condition must
//! judge alike. The machine walks a model and a condition together, and merges what reaches the same pair of states.

mod bag;
mod boxes;
mod chain;
mod machine;
mod orders;
mod parts;
mod product;
mod slots;
mod sums;
mod tree;

use std::hash::Hash;

use super::automaton::{Event, Field, Lookahead, Node, Offers, Program};
use super::fault::Result;
use super::measure::Term;
use super::number::Number;
use super::question::Question;
use crate::counting::tree::Choice;
pub(super) use machine::{Machine, Moments, Outcome};
pub(super) use {
    bag::Bag, boxes::BoxByBox, orders::*, parts::Parts, product::Product, slots::Slots, sums::Sums,
    tree::OwnTree,
};

/// What a model is to be built for.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub question: &'a Question,
    pub key: Option<&'a Term>,
    /// Counts of the members that extend a prefix will be wanted, and not just the total.
    pub needs_prefixes: bool,
}

/// A model and its condition, ready to run, with a guess at how many steps that takes.
pub(super) struct Candidate {
    pub machine: Box<dyn Machine>,
    pub cost: f64,
}

trait Model: Sized + 'static {
    type Key: Clone + Eq + Hash;

    /// Whether some weights are negative, so that a path need not stand for any member.
    const IS_SIGNED: bool = false;

    /// Where the members that extend `prefix` start, with its entries already fed to the condition.
    fn starts(&mut self, program: &mut Program, prefix: &[Choice])
    -> Result<Vec<Start<Self::Key>>>;

    /// The same for those whose next choice is below `bound`, if that beats asking choice by choice.
    fn starts_below(
        &mut self,
        _program: &mut Program,
        _prefix: &[Choice],
        _bound: Choice,
    ) -> Result<Option<Vec<Start<Self::Key>>>> {
        Ok(None)
    }

    fn expand(
        &mut self,
        program: &mut Program,
        key: &Self::Key,
        edges: &mut Vec<Edge<Self::Key>>,
    ) -> Result<()>;

    /// How many members end here.
    fn ending(&mut self, key: &Self::Key) -> Result<Number>;

    /// How many members end here or later, if a formula says. A condition that is settled then needs no more steps.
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

    fn candidate(self, program: Program, cost: f64) -> Result<Option<Candidate>> {
        Ok(Some(Candidate {
            cost: cost * program.burden,
            machine: machine::of(self, program),
        }))
    }
}

struct Start<K> {
    key: K,
    node: Node,
    weight: Number,
}

struct Edge<K> {
    /// The entry that arrives, if one does.
    entry: Option<Event>,
    from: Origin,
    /// What then happens, as when some items can no longer come.
    then: Option<Event>,
    /// An edge that leads nowhere is only a link in a chain.
    to: Option<K>,
    weight: Number,
}

/// Which states of the condition an edge takes on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    All,
    /// Those after the entry of the edge before it, so that a chain of edges can feed one, two, three entries.
    Chain,
    /// Those that will look at this entry.
    Heedful,
    Heedless,
}

impl<K> Start<K> {
    fn at(key: K, node: Node) -> Start<K> {
        Start {
            key,
            node,
            weight: Number::ONE,
        }
    }
}

impl<K> Edge<K> {
    fn new(entry: impl Into<Option<Event>>, to: K, weight: impl Into<Number>) -> Edge<K> {
        Edge {
            entry: entry.into(),
            from: Origin::All,
            then: None,
            to: Some(to),
            weight: weight.into(),
        }
    }

    /// The same edge, to be taken at the start.
    fn start(self, program: &mut Program, node: Node) -> Option<Start<K>> {
        let node = self
            .entry
            .map_or(node, |entry| program.folds.step(node, entry));
        Some(Start {
            key: self.to?,
            node,
            weight: self.weight,
        })
    }
}

impl Task<'_> {
    fn compile(&self, fields: &[Field], is_grouped: bool) -> Option<Program> {
        let Question {
            family,
            order,
            condition,
            ..
        } = self.question;
        Program::compile(
            family,
            order.clone(),
            condition,
            self.key,
            Offers { fields, is_grouped },
        )
    }
}

/// How many more states a condition has if its counts of kinds all run at once over so many entries.
fn tallying(program: &Program, entries: f64) -> f64 {
    (entries / 4.0)
        .max(1.0)
        .powi(program.counters.saturating_sub(1).min(30) as i32)
}

/// A model gives up rather than make more edges than this from one state.
const MOST_EDGES: usize = 1 << 20;
