//! Rules about a few entries, as one reduced decision diagram. Two nodes are the same just if the
//! same entries complete them, even in different rules.

use indexmap::IndexSet;
use itertools::{Itertools, iproduct};
use rustc_hash::FxBuildHasher;

use crate::counting::automaton::{Offers, Program};
use crate::counting::budget;
use crate::counting::family::{Family, Words};
use crate::counting::fault::{Fault, Result};
use crate::counting::measure::Term;
use crate::counting::tree::Pool;
use crate::counting::value::Value;

/// The rules may take so many steps of their automata between them.
const MOST_STEPS: usize = 400_000;

pub(super) type Vertex = u32;

/// The rule is broken, whatever comes.
pub(super) const BROKEN: Vertex = 0;
/// The rule is kept, whatever comes.
pub(super) const KEPT: Vertex = 1;

pub(super) struct Diagram {
    pool: Pool,
    /// For each node, the one after each letter.
    nodes: IndexSet<Box<[Vertex]>, FxBuildHasher>,
    /// Each test that has been added, with its number of entries.
    known: Vec<(Term, usize, Rule)>,
    steps: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Rule {
    pub root: Vertex,
    /// The most nodes that it has between two entries.
    pub width: usize,
    pub ignores_order: bool,
}

impl Diagram {
    /// For entries from a pool with at least one item.
    pub fn new(pool: &Pool, letters: usize) -> Diagram {
        let settled = [BROKEN, KEPT].map(|node| vec![node; letters].into());
        Diagram {
            pool: pool.clone(),
            nodes: IndexSet::from_iter(settled),
            known: Vec::new(),
            steps: 0,
        }
    }

    #[inline]
    pub fn after(&self, node: Vertex, letter: usize) -> Vertex {
        self.nodes[node as usize][letter]
    }

    /// The rule that a test of so many entries is. It gives up if the test has no automaton, or a
    /// large one, or is an error for some entries.
    pub fn rule(&mut self, test: Term, entries: usize) -> Result<Rule> {
        let is_same = |(known, size, _): &&(Term, usize, Rule)| *size == entries && *known == test;
        if let Some((_, _, rule)) = self.known.iter().rfind(is_same) {
            return Ok(*rule);
        }
        let levels = self.levels(&test, entries)?;
        let with_two_to_come = levels[..entries.saturating_sub(1)].iter().flatten();
        let rule = Rule {
            root: levels[0][0],
            width: levels.iter().map(Vec::len).fold(1, usize::max),
            ignores_order: with_two_to_come.copied().all(|node| self.commutes(node)),
        };
        self.steps += self.known.len();
        self.known.push((test, entries, rule));
        Ok(rule)
    }

    /// The nodes before each entry and after the last. The test's automaton is run forwards, and
    /// its states are then merged from the end back.
    fn levels(&mut self, test: &Term, entries: usize) -> Result<Vec<Vec<Vertex>>> {
        let family = Family::from(Words(self.pool.of_size(entries as i128)));
        let program = Program::compile(&family, test, None, Offers::default());
        let mut program = program.ok_or_else(Fault::outgrown)?;
        let mut events = Vec::new();
        for item in self.pool.items.items() {
            let item = program.constant(item);
            events.push(program.event(item, []));
        }
        let mut states: IndexSet<_, FxBuildHasher> = IndexSet::from_iter([program.root]);
        let mut moves = Vec::new();
        for _ in 0..entries {
            self.steps += states.len() * events.len();
            if self.steps > MOST_STEPS {
                return Err(Fault::outgrown());
            }
            let mut targets = Vec::new();
            for (state, event) in iproduct!(std::mem::take(&mut states), &events) {
                budget::poll()?;
                targets.push(states.insert_full(program.step(state, *event)).0);
            }
            moves.push(targets);
        }
        let mut nodes = Vec::new();
        for state in states {
            nodes.push(match program.finish(state) {
                Ok(Some(Value::Bool(true))) => KEPT,
                Ok(Some(Value::Bool(false))) => BROKEN,
                _ => return Err(Fault::outgrown()),
            });
        }
        let mut levels = vec![nodes.clone()];
        for targets in moves.iter().rev() {
            let node = |targets: &[usize]| {
                let children = targets.iter().map(|target| nodes[*target]).collect();
                self.nodes.insert_full(children).0 as Vertex
            };
            nodes = targets.chunks(events.len()).map(node).collect();
            levels.push(nodes.iter().copied().unique().collect());
        }
        levels.reverse();
        Ok(levels)
    }

    /// Whether the next two entries may come either way round.
    fn commutes(&self, node: Vertex) -> bool {
        let after_both = |one, other| self.after(self.after(node, one), other);
        let mut pairs = (0..self.nodes[0].len()).array_combinations();
        pairs.all(|[a, b]| after_both(a, b) == after_both(b, a))
    }
}
