//! The engine's automaton for a rule on neighbours, written out as a table.

use indexmap::{IndexMap, IndexSet};

use crate::counting::automaton::{Offers, Program};
use crate::counting::budget;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::rules::recurrence::LONGEST;
use crate::counting::family::{Family, Words};
use crate::counting::measure::Term;
use crate::counting::tree::Pool;
use crate::counting::value::Value;

/// The largest table that is written out.
const MOST_TRANSITIONS: usize = 200_000;
/// The most endings, times the number of objects, that are looked through to name the states.
const MOST_EXTENDED_ENDINGS: usize = 40_000;

/// The state of the empty word.
pub(super) const START: usize = 0;

/// A deterministic automaton whose walks from the start spell the words that obey the rule.
pub(super) struct Transitions {
    objects: Vec<Value>,
    /// For each state and each object, the next state, unless that object breaks the rule there.
    next: Vec<Vec<Option<usize>>>,
}

impl Transitions {
    /// Numbers the nodes of the engine's automaton by breadth-first search, in one step for each
    /// state and object. A word that breaks the rule cannot be mended, so only words that pass
    /// are followed.
    pub fn of(problem: &Problem, draw: &Draw) -> Option<Transitions> {
        let objects = draw.objects()?;
        let mut program = compile_for_any_length(problem, draw)?;
        let mut events = Vec::new();
        for object in &objects {
            let entry = program.constant(object.clone());
            events.push(program.event(entry, []));
        }
        let mut nodes = IndexSet::from([program.root]);
        let mut next = Vec::new();
        while let Some(&node) = nodes.get_index(next.len()) {
            budget::poll().ok()?;
            if nodes.len() * objects.len() > MOST_TRANSITIONS {
                return None;
            }
            let mut row = Vec::new();
            for event in &events {
                let after = program.step(node, *event);
                let passes = program.finish(after).ok()??.as_bool().ok()?;
                if passes {
                    let (state, _) = nodes.insert_full(after);
                    row.push(Some(state));
                } else {
                    row.push(None);
                }
            }
            next.push(row);
        }
        Some(Transitions { objects, next })
    }

    pub fn state_count(&self) -> usize {
        self.next.len()
    }

    pub fn objects(&self) -> &[Value] {
        &self.objects
    }

    /// Each object that may come next in a state, with the state that it leads to.
    pub fn leaving(&self, state: usize) -> impl Iterator<Item = (&Value, usize)> {
        let row = self.objects.iter().zip(&self.next[state]);
        row.filter_map(|(object, next)| Some((object, (*next)?)))
    }

    /// Every way for a word to end, as its last entries up to `length` of them, with the state of
    /// the first word that ends so. Short words come first. It declines if there are very many.
    pub fn endings(&self, length: usize) -> Option<IndexMap<Vec<Value>, usize>> {
        let mut endings = IndexMap::from([(Vec::new(), START)]);
        let mut extended = 0;
        while let Some((ending, &state)) = endings.get_index(extended) {
            if endings.len() * self.objects.len() > MOST_EXTENDED_ENDINGS {
                return None;
            }
            let kept = ending[(ending.len() + 1).saturating_sub(length)..].to_vec();
            for (object, next) in self.leaving(state) {
                let mut longer = kept.clone();
                longer.push(object.clone());
                endings.entry(longer).or_insert(next);
            }
            extended += 1;
        }
        Some(endings)
    }
}

/// The automaton of the tests. The length is left open, so that its states do not depend on it.
fn compile_for_any_length(problem: &Problem, draw: &Draw) -> Option<Program> {
    let words = Family::from(Words(Pool {
        items: draw.items.clone(),
        sizes: 0..=LONGEST,
    }));
    let condition = Term::all(problem.tests.iter().cloned());
    Program::compile(&words, &condition, None, Offers::default())
}
