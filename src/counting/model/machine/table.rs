//! Backwards: how many members follow from each state. Every answer is kept, so later prefixes cost little.

use std::hash::Hash;
use std::rc::Rc;

use indexmap::IndexMap;
use num_bigint::BigUint;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::weight::Weight;
use crate::counting::budget;
use crate::counting::fault::{Cause, Fault, Result};
use crate::counting::fold::{Node, Program};
use crate::counting::model::{Edge, Model, Origin, Start};
use crate::counting::number::Number;
use crate::counting::value::Value;

pub(super) struct Table<K> {
    places: IndexMap<K, Place, FxBuildHasher>,
    pub bytes: usize,
}

/// What is known of one state of the model.
#[derive(Default)]
struct Place {
    /// Its ending, and its edges with their ends numbered.
    ways_on: Option<Rc<(Number, Vec<Edge<u32>>)>>,
    counts: FxHashMap<Node, Weight>,
}

struct Filling<'a, M: Model> {
    table: &'a mut Table<M::Key>,
    model: &'a mut M,
    program: &'a mut Program,
    spent: u64,
    allowed: u64,
}

/// Why the filling stopped.
enum Halt {
    OutOfWork,
    Fault(Fault),
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Halt {
        Halt::Fault(fault)
    }
}

impl<K: Clone + Eq + Hash> Table<K> {
    pub fn new() -> Table<K> {
        Table { places: IndexMap::default(), bytes: 0 }
    }

    fn number(&mut self, key: K) -> u32 {
        let entry = self.places.entry(key);
        let at = entry.index();
        entry.or_insert_with(|| {
            self.bytes += 2 * size_of::<K>() + 120;
            Place::default()
        });
        at as u32
    }

    pub fn count<M: Model<Key = K>>(
        &mut self,
        model: &mut M,
        program: &mut Program,
        starts: Vec<Start<K>>,
        work: u64,
    ) -> Result<Option<BigUint>> {
        let allowed = work.saturating_add(program.folds.effort());
        let (mut filling, mut total) = (Filling { table: self, model, program, spent: 0, allowed }, Weight::ZERO);
        for start in starts {
            let place = filling.table.number(start.key);
            match filling.add_to(&mut total, place as usize, start.node, &start.weight) {
                Err(Halt::OutOfWork) => return Ok(None),
                // A signed model may meet an error on a path that stands for no member.
                Err(Halt::Fault(fault))
                    if M::IS_SIGNED && matches!(fault.cause(), Cause::Undefined | Cause::Mistake) =>
                {
                    return Err(Fault::outgrown());
                }
                Err(Halt::Fault(fault)) => return Err(fault),
                Ok(()) => {}
            }
        }
        Ok(Some(total.into_number().to_natural().unwrap_or_default()))
    }
}

impl<M: Model> Filling<'_, M> {
    #[inline]
    fn add_to(
        &mut self,
        total: &mut Weight,
        place: usize,
        node: Node,
        factor: &Number,
    ) -> std::result::Result<(), Halt> {
        self.spent += 1;
        if node == self.program.dead {
            return Ok(());
        } else if let Some(known) = self.table.places[place].counts.get(&node) {
            total.add(known, factor);
            return Ok(());
        }
        let count = budget::deeper(|| self.work_out(place, node))?;
        total.add(&count, factor);
        self.table.bytes += 90 + count.bytes();
        self.table.places[place].counts.insert(node, count);
        Ok(())
    }

    fn work_out(&mut self, place: usize, node: Node) -> std::result::Result<Weight, Halt> {
        budget::poll()?;
        if self.spent + self.program.folds.effort() > self.allowed {
            return Err(Halt::OutOfWork);
        }
        let mut count = Weight::ZERO;
        if self.program.folds.is_settled(node)
            && let Some((key, _)) = self.table.places.get_index(place)
            && let Some(completions) = self.model.completions(key)?
        {
            return self.end(&mut count, node, &completions).map(|()| count);
        }
        let ways_on = self.ways_on(place)?;
        self.end(&mut count, node, &ways_on.0)?;
        let mut last = node;
        for edge in ways_on.1.iter() {
            if edge.from == Origin::Chain && last == self.program.dead {
                continue;
            }
            last = edge.carry(self.program, node, last);
            if let Some(to) = edge.to {
                let next = edge.then.map_or(last, |then| self.program.folds.step(last, then));
                self.add_to(&mut count, to as usize, next, &edge.weight)?;
            }
        }
        Ok(count)
    }

    fn end(&mut self, count: &mut Weight, node: Node, members: &Number) -> std::result::Result<(), Halt> {
        if !members.is_zero() && self.program.folds.finish(node)? == Some(Value::Bool(true)) {
            count.add(&Weight::ONE, members);
        }
        Ok(())
    }

    fn ways_on(&mut self, place: usize) -> Result<Rc<(Number, Vec<Edge<u32>>)>> {
        let (key, known) = self.table.places.get_index(place).ok_or_else(Fault::outgrown)?;
        if let Some(known) = &known.ways_on {
            return Ok(known.clone());
        }
        let (ending, mut edges) = (self.model.ending(key)?, Vec::new());
        self.model.expand(self.program, key, &mut edges)?;
        self.spent += 10 + 5 * edges.len() as u64;
        self.table.bytes += 200 + edges.len() * size_of::<Edge<u32>>();
        let numbered = |Edge { entry, from, then, to, weight }| Edge {
            entry,
            from,
            then,
            weight,
            to: Option::map(to, |key| self.table.number(key)),
        };
        let mut edges: Vec<Edge<u32>> = edges.into_iter().map(numbered).collect();
        edges.shrink_to_fit();
        Ok(self.table.places[place].ways_on.insert(Rc::new((ending, edges))).clone())
    }
}
