//! The family's own tree as a model, with equal states merged. It serves any family whose entries come choice by choice.

use super::{Candidate, Edge, MOST_EDGES, Model, Start, Task, tallying};
use crate::counting::automaton::{Lookahead, Program, Reader};
use crate::counting::board::Square;
use crate::counting::budget;
use crate::counting::family::{Arrangements, Family};
use crate::counting::fault::{Fault, Result};
use crate::counting::number::Number;
use crate::counting::tree::{Choice, State};

pub(crate) struct OwnTree {
    family: Family,
    reader: Reader,
}

/// A state of the tree, and the last square if the condition reads moves.
type Key = (State, Option<Square>);

impl OwnTree {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        let (family, facts) = (&task.question.family, task.question.family.facts());
        let reads_member = !task.question.is_unconditional() || task.key.is_some();
        let is_unfit = facts.rarely_merges
            || task.question.as_drawn
            || family.gatherer().is_some() && reads_member;
        let program = (!is_unfit).then(|| {
            let offers = Reader::offers(family);
            task.compile(offers.fields, offers.is_grouped)
        });
        let Some(program) = program.flatten() else {
            return Ok(None);
        };
        let (letters, size) = (
            family
                .alphabet()
                .map_or(8.0, |items| items.letters() as f64),
            facts.longest.unwrap_or(30) as f64,
        );
        let states = if family.downcast::<Arrangements>().is_some() {
            letters.exp2()
        } else {
            size * letters
        };
        let cost = if family.gatherer().is_some() {
            size * size
        } else {
            2.0 * states * letters * tallying(&program, size)
        };
        OwnTree {
            family: family.clone(),
            reader: Reader::default(),
        }
        .candidate(program, cost)
    }

    fn take(
        &mut self,
        program: &mut Program,
        (mut state, mut square): Key,
        choice: Choice,
    ) -> Result<Edge<Key>> {
        budget::poll()?;
        let entry = self
            .reader
            .event(program, &self.family, &state, choice, &mut square)?;
        self.family.advance(&mut state, choice)?;
        Ok(Edge::new(entry, (state, square), 1))
    }
}

impl Model for OwnTree {
    type Key = Key;

    fn starts(&mut self, program: &mut Program, prefix: &[Choice]) -> Result<Vec<Start<Key>>> {
        let mut start = Start::at((self.family.root(), None), program.root);
        for choice in prefix {
            start = self
                .take(program, start.key, *choice)?
                .start(program, start.node)
                .ok_or_else(Fault::outgrown)?;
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
        while let Some(choice) = self.family.next_choice(&key.0, from)? {
            // One look far ahead spares a million steps where a range of numbers is too wide.
            let is_wide = edges.len() == 1000 && self.family.alphabet().is_some();
            if edges.len() >= MOST_EDGES
                || is_wide
                    && self
                        .family
                        .next_choice(&key.0, choice + MOST_EDGES as Choice)?
                        .is_some()
            {
                return Err(Fault::outgrown());
            }
            edges.push(self.take(program, key.clone(), choice)?);
            from = choice + 1;
        }
        Ok(())
    }

    fn lookahead(&mut self, program: &Program, key: &Key) -> Option<Lookahead> {
        let (fewest, most) = self.family.entries_left(&key.0)?;
        program.lookahead(fewest, most)
    }

    fn ending(&mut self, key: &Key) -> Result<Number> {
        Ok(i64::from(self.family.is_member(&key.0)).into())
    }

    fn level(&self, key: &Key) -> Option<i128> {
        self.family.progress(&key.0)
    }
}
