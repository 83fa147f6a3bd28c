//! The family's own tree as a model. Equal states have equal subtrees, so they are merged. It
//! serves any family whose entries come choice by choice, at an edge for each choice in each state.

use std::sync::Arc;

use super::candidate::{Candidate, counter_states};
use super::graph::{Edge, MOST_EDGES, Model, Start, one_if};
use super::task::Task;
use crate::counting::automaton::{Lookahead, Program, Reader};
use crate::counting::board::Square;
use crate::counting::budget;
use crate::counting::family::{Family, Tuples};
use crate::counting::fault::{Fault, OrInternal, Result};
use crate::counting::number::Number;
use crate::counting::tree::{Choice, State};

pub(crate) struct OwnTree {
    family: Family,
    reader: Reader,
    /// The same family, if its choices count by their weights.
    weighted: Option<Arc<Tuples>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Key {
    state: State,
    /// The last square, if the condition reads moves.
    square: Option<Square>,
}

impl OwnTree {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        let family = &task.question.family;
        let reads_member = !task.question.is_unconditional() || task.key.is_some();
        // A family with a gatherer has no entries until the member is whole.
        let hides_entries = reads_member && family.gatherer().is_some();
        let weighted = match family {
            _ if !task.question.as_drawn => None,
            Family::Tuples(tuples) => Some(tuples.clone()),
            _ => return Ok(None),
        };
        if family.facts().rarely_merges || hides_entries {
            return Ok(None);
        }
        let Some(program) = task.compile_for(Reader::offers(family)) else {
            return Ok(None);
        };
        let cost = guess_cost(family, &program);
        let tree = OwnTree {
            family: family.clone(),
            reader: Reader::default(),
            weighted,
        };
        Ok(Some(Candidate::new(tree, program, cost)))
    }

    /// The edge of one choice.
    fn edge(&mut self, program: &mut Program, mut key: Key, choice: Choice) -> Result<Edge<Key>> {
        budget::poll()?;
        let entry =
            self.reader
                .event(program, &self.family, &key.state, choice, &mut key.square)?;
        let weight = match &self.weighted {
            Some(tuples) => tuples.weight(&key.state, choice)?.into(),
            None => Number::ONE,
        };
        self.family.advance(&mut key.state, choice)?;
        Ok(Edge::new(entry, key, weight))
    }

    /// Whether a state has too many choices, once `made` edges have been made and `choice` is next.
    fn is_too_wide(&self, state: &State, made: usize, choice: Choice) -> Result<bool> {
        const EDGES_BEFORE_PROBE: usize = 1000;
        // One look far ahead spares a million steps where a range of numbers is too wide.
        if made == EDGES_BEFORE_PROBE && self.family.alphabet().is_some() {
            let far_choice = self
                .family
                .next_choice(state, choice + MOST_EDGES as Choice)?;
            return Ok(far_choice.is_some());
        }
        Ok(made >= MOST_EDGES)
    }
}

fn guess_cost(family: &Family, program: &Program) -> f64 {
    const LETTERS_IF_UNKNOWN: f64 = 8.0;
    const SIZE_IF_UNKNOWN: usize = 30;
    let size = family.facts().longest.unwrap_or(SIZE_IF_UNKNOWN) as f64;
    if family.gatherer().is_some() {
        return size * size;
    }
    let letters = family
        .alphabet()
        .map_or(LETTERS_IF_UNKNOWN, |items| items.letters() as f64);
    // An arrangement's state is the set of items used. Most other states hold a number or two.
    let remembers_set = matches!(family, Family::Arrangements(_));
    let states = if remembers_set {
        letters.exp2()
    } else {
        size * letters
    };
    2.0 * states * letters * counter_states(program, size)
}

impl Model for OwnTree {
    type Key = Key;

    fn starts(&mut self, program: &mut Program, prefix: &[Choice]) -> Result<Vec<Start<Key>>> {
        let root = Key {
            state: self.family.root(),
            square: None,
        };
        let mut start = Start::at(root, program.root);
        for choice in prefix {
            let edge = self.edge(program, start.key, *choice)?;
            start = edge
                .start(program, start.node)
                .or_internal("a choice leads to a state")?;
        }
        Ok(vec![start])
    }

    fn expand(
        &mut self,
        program: &mut Program,
        key: &Key,
        edges: &mut Vec<Edge<Key>>,
    ) -> Result<()> {
        let mut from = Choice::MIN;
        while let Some(choice) = self.family.next_choice(&key.state, from)? {
            if self.is_too_wide(&key.state, edges.len(), choice)? {
                return Err(Fault::outgrown());
            }
            edges.push(self.edge(program, key.clone(), choice)?);
            from = choice + 1;
        }
        Ok(())
    }

    fn lookahead(&mut self, program: &Program, key: &Key) -> Option<Lookahead> {
        let (fewest, most) = self.family.entries_left(&key.state)?;
        program.lookahead(fewest, most)
    }

    fn ending(&mut self, key: &Key) -> Result<Number> {
        Ok(one_if(self.family.is_member(&key.state)))
    }

    fn level(&self, key: &Key) -> Option<i128> {
        self.family.progress(&key.state)
    }
}
