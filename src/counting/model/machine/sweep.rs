//! Forwards, level by level, adding up the weights that reach each state. Only the levels ahead are kept.

use std::collections::{BTreeMap, hash_map};
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::weight::Weight;
use super::{Moments, Outcome};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::fold::{Node, Program};
use crate::counting::model::{Edge, Model, Origin};
use crate::counting::number::Number;
use crate::counting::value::Value;

pub(super) struct Sweep<K> {
    ahead: BTreeMap<i128, FxHashMap<K, Row>>,
    level: i128,
    current: hash_map::IntoIter<K, Row>,
    finished: Row,
    moments: Moments,
    /// Each node with the known part of its key taken out, where moments are kept.
    detached: FxHashMap<Node, (Number, Node)>,
    pub bytes: usize,
}

/// The states of the condition that go with one state of the model.
#[derive(Default)]
struct Row {
    totals: FxHashMap<Node, Total>,
    bytes: usize,
}

struct Total {
    members: Weight,
    /// Of the known part of the key, and of its square.
    sums: Option<Box<[Weight; 2]>>,
}

impl Total {
    const NONE: Total = Total { members: Weight::ZERO, sums: None };

    fn is_zero(&self) -> bool {
        self.members.is_zero() && self.sums.as_ref().is_none_or(|sums| sums.iter().all(Weight::is_zero))
    }

    /// Adds `factor` times the members of `part`, each with `more` added to its key.
    #[inline]
    fn add(&mut self, part: &Total, factor: &Number, more: &Number, moments: Moments) {
        self.members.add(&part.members, factor);
        if moments == Moments::None {
            return;
        }
        let [sum, squares] = &mut **self.sums.get_or_insert_with(|| Box::new([Weight::ZERO; 2]));
        let ([old_sum, old_squares], scaled) = (part.sums.as_deref().unwrap_or(&[Weight::ZERO; 2]), factor * more);
        sum.add(old_sum, factor);
        sum.add(&part.members, &scaled);
        if moments == Moments::Squares {
            squares.add(old_squares, factor);
            squares.add(old_sum, &(&scaled + &scaled));
            squares.add(&part.members, &(&scaled * more));
        }
    }
}

impl<K: Clone + Eq + Hash> Sweep<K> {
    pub fn start(model: &mut impl Model<Key = K>, program: &mut Program, moments: Moments) -> Result<Sweep<K>> {
        let current = FxHashMap::default().into_iter();
        let mut sweep = Sweep {
            ahead: BTreeMap::new(),
            level: 0,
            current,
            finished: Row::default(),
            moments,
            detached: FxHashMap::default(),
            bytes: 0,
        };
        let one = [(Node::TRUE, Total { members: Weight::ONE, sums: None })];
        for start in model.starts(program, &[])? {
            sweep.arrive(program, model.level(&start.key), start.key, &one, &[(0, start.node)], &start.weight);
        }
        Ok(sweep)
    }

    /// Moves some totals, each to its node, in the row of `key`.
    fn arrive(
        &mut self,
        program: &mut Program,
        level: Option<i128>,
        key: K,
        totals: &[(Node, Total)],
        moves: &[(usize, Node)],
        factor: &Number,
    ) {
        const BYTES_FOR_A_ROW: usize = 250;
        const BYTES_FOR_A_TOTAL: usize = 110;
        let row = self.ahead.entry(level.unwrap_or(self.level + 1)).or_default().entry(key).or_default();
        let before = row.bytes;
        row.bytes = before.max(BYTES_FOR_A_ROW);
        for (at, node) in moves.iter().copied() {
            let (more, node) = match self.moments {
                Moments::None => (&Number::ZERO, node),
                _ => {
                    let (more, node) = self.detached.entry(node).or_insert_with(|| program.folds.detach(node));
                    (&*more, *node)
                }
            };
            let part = &totals[at].1;
            let total = row.totals.entry(node).or_insert_with(|| {
                row.bytes += (BYTES_FOR_A_TOTAL + part.members.bytes()) * if part.sums.is_some() { 3 } else { 1 };
                Total::NONE
            });
            total.add(part, factor, more, self.moments);
        }
        self.bytes += row.bytes - before;
    }

    pub fn resume(
        &mut self,
        model: &mut impl Model<Key = K>,
        program: &mut Program,
        work: u64,
    ) -> Result<Option<Vec<Outcome>>> {
        let (mut spent, effort) = (0, program.folds.effort());
        let (mut totals, mut edges) = (Vec::new(), Vec::new());
        while spent + (program.folds.effort() - effort) < work {
            let Some((key, row)) = self.current.next() else {
                let Some((level, rows)) = self.ahead.pop_first() else { return self.outcomes(program).map(Some) };
                (self.level, self.current) = (level, rows.into_iter());
                continue;
            };
            self.bytes -= row.bytes;
            totals.clear();
            totals.extend(row.totals.into_iter().filter(|(_, total)| !total.is_zero()));
            self.settle(model, program, &key, &mut totals)?;
            edges.clear();
            if !totals.is_empty() {
                model.expand(program, &key, &mut edges)?;
            }
            spent += 10 + 3 * edges.len() as u64 + self.spread(model, program, &totals, &mut edges)?;
        }
        Ok(None)
    }

    /// Counts the members that end here, and takes out the totals that need go no further.
    fn settle(
        &mut self,
        model: &mut impl Model<Key = K>,
        program: &Program,
        key: &K,
        totals: &mut Vec<(Node, Total)>,
    ) -> Result<()> {
        let mut finish = |(node, total): &(Node, Total), factor: &Number| {
            self.finished.totals.entry(*node).or_insert(Total::NONE).add(total, factor, &Number::ZERO, self.moments);
        };
        if totals.iter().any(|(node, _)| program.folds.is_settled(*node))
            && let Some(completions) = model.completions(key)?
        {
            totals
                .extract_if(.., |(node, _)| program.folds.is_settled(*node))
                .for_each(|settled| finish(&settled, &completions));
        }
        if let Some(ending) =
            (!totals.is_empty()).then(|| model.ending(key)).transpose()?.filter(|ending| !ending.is_zero())
        {
            totals.iter().for_each(|total| finish(total, &ending));
        }
        Ok(())
    }

    /// Sends the totals along each edge, and says how much work that was.
    fn spread(
        &mut self,
        model: &impl Model<Key = K>,
        program: &mut Program,
        totals: &[(Node, Total)],
        edges: &mut Vec<Edge<K>>,
    ) -> Result<u64> {
        let (mut alive, mut moves, mut work) = (Vec::new(), Vec::new(), 0);
        let heft = 1 + totals.first().map_or(0, |(_, total)| total.members.bytes() as u64 / 256);
        for edge in edges.drain(..) {
            if edge.from != Origin::Chain {
                alive.clear();
                alive.extend(totals.iter().map(|(node, _)| *node).enumerate());
            }
            budget::poll()?;
            work += alive.len() as u64 * heft;
            alive.retain_mut(|(_, node)| {
                *node = edge.carry(program, *node, *node);
                *node != program.dead
            });
            let Some(key) = edge.to else { continue };
            moves.clear();
            moves.extend(
                alive.iter().map(|(at, node)| (*at, edge.then.map_or(*node, |then| program.folds.step(*node, then)))),
            );
            moves.retain(|(_, node)| *node != program.dead);
            if !moves.is_empty() {
                self.arrive(program, model.level(&key), key, totals, &moves, &edge.weight);
            }
        }
        Ok(work)
    }

    fn outcomes(&mut self, program: &mut Program) -> Result<Vec<Outcome>> {
        // Weights with signs are added up first, so that a value or an error that no member has cancels out.
        let mut by_value: FxHashMap<Result<Option<Value>>, Total> = FxHashMap::default();
        for (node, total) in self.finished.totals.drain() {
            budget::poll()?;
            by_value.entry(program.folds.finish(node)).or_insert(Total::NONE).add(
                &total,
                &Number::ONE,
                &Number::ZERO,
                self.moments,
            );
        }
        let mut outcomes = Vec::new();
        for (value, total) in by_value.into_iter().filter(|(_, total)| !total.is_zero()) {
            let [sum, squares] = total.sums.map_or([Weight::ZERO; 2], |sums| *sums);
            let sums = [total.members, sum, squares].map(Weight::into_number);
            outcomes.extend(value?.map(|value| Outcome { value, sums }));
        }
        Ok(outcomes)
    }
}
