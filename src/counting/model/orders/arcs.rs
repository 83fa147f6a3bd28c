//! Fixed points together with inversions, by Biane's bijection with Motzkin paths.
//!
//! Draw an arc from each position to the home of its item. All that matters after some positions is
//! how many arcs are open each way, which is the path's height. An inversion is two arcs that cross
//! or nest, or an arc over a fixed point, and is counted when one of them opens or closes. That makes
//! n^2 / 4 states, each with about three edges for each open arc.

use super::fit::Orders;
use super::partial::homes;
use crate::counting::automaton::{Field, Node, Program};
use crate::counting::fault::Result;
use crate::counting::model::candidate::Candidate;
use crate::counting::model::graph::{Edge, Model, Start, one_if};
use crate::counting::model::task::Task;
use crate::counting::number::Number;
use crate::counting::tree::Choice;

pub(crate) struct Arcs {
    size: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    /// How many positions are still to come.
    left: u32,
    height: u32,
}

impl Arcs {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        let Some(orders) = Orders::permutations(task).filter(|_| !task.needs_prefixes) else {
            return Ok(None);
        };
        let Some(program) = task.compile(&[Field::Home, Field::Inversions]) else {
            return Ok(None);
        };
        let reads_both = program.reads(Field::Home) && program.reads(Field::Inversions);
        // Only the totals are right, and not the position at which an inversion is counted.
        let reads_totals =
            !program.reads(Field::Entry) && program.store.ignores_order(program.root);
        if !reads_both || !reads_totals || !homes(orders.pool).is_sorted() {
            return Ok(None);
        }
        let cost = (orders.size as f64).powi(3);
        let size = orders.size as u32;
        Ok(Some(Candidate::new(Arcs { size }, program, cost)))
    }
}

impl Model for Arcs {
    type Key = Key;

    fn starts(&mut self, program: &mut Program, _: &[Choice]) -> Result<Vec<Start<Key>>> {
        let key = Key {
            left: self.size,
            height: 0,
        };
        Ok(vec![Start::at(key, program.root)])
    }

    fn expand(
        &mut self,
        program: &mut Program,
        key: &Key,
        edges: &mut Vec<Edge<Key>>,
    ) -> Result<()> {
        let Some(left) = key.left.checked_sub(1) else {
            return Ok(());
        };
        let open = key.height;
        let mut step = |height, is_home: bool, inversions: u32, ways: u32| {
            // Every arc must close in the end.
            if height <= left {
                let fields = [
                    (Field::Home, is_home.into()),
                    (Field::Inversions, inversions.into()),
                ];
                let entry = program.event(Node::MISSING, fields);
                edges.push(Edge::new(entry, Key { left, height }, i64::from(ways)));
            }
        };
        step(open + 1, false, 2 * open + 1, 1);
        step(open, true, 2 * open, 1);
        // One of the arcs that go one way closes, and another opens.
        for crossed in 0..open {
            step(open, false, open + crossed, 2);
        }
        // One closes each way, and what the two cross adds up as two dice do.
        for crossed in 0..(2 * open).saturating_sub(1) {
            step(
                open - 1,
                false,
                crossed,
                (crossed + 1).min(2 * open - 1 - crossed),
            );
        }
        Ok(())
    }

    fn ending(&mut self, key: &Key) -> Result<Number> {
        Ok(one_if(key.left == 0))
    }
}
