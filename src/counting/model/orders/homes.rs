//! Fixed points, by inclusion and exclusion. A position takes any item and is not at home; or it is made to take its own
//! item, which adds the members in which it is at home and takes away those counted wrongly just before.

use itertools::Itertools;
use smallvec::SmallVec;

use super::reading;
use crate::counting::automaton::{Classes, Field, Lookahead, Program};
use crate::counting::fault::Result;
use crate::counting::model::chain::{Chain, Chains};
use crate::counting::model::{Candidate, Edge, Model, Start, Task};
use crate::counting::number::{self, Number};
use crate::counting::tree::{Choice, natural};
use crate::counting::value::Letter;

pub(crate) struct Homes {
    classes: Classes,
    /// The letter whose home each position is.
    owners: Vec<Letter>,
    /// Lists of positions, each with the class of its own item if that is still to be had.
    chains: Chains<Option<usize>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    positions: Chain,
    /// For each class: the items not yet spoken for, and the positions that take any item of it.
    stock: SmallVec<[(u32, u32); 3]>,
}

impl Homes {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        const MOST_CLASSES: usize = 12;
        let Some((pool, size, mut program)) = reading(task, |_| &[Field::Home]) else {
            return Ok(None);
        };
        let Some(classes) = Classes::of(&mut program, &pool.items)?
            .filter(|classes| classes.entries.len() <= MOST_CLASSES)
        else {
            return Ok(None);
        };
        let owners = pool
            .items
            .as_written()
            .take(size)
            .filter_map(|item| pool.items.letter_of(&item))
            .collect();
        let homes = Homes {
            classes,
            owners,
            chains: Chains::new(),
        };
        let cost = homes
            .stock()
            .iter()
            .map(|(items, _)| (f64::from(*items) + 1.0).powi(2) / 2.0)
            .product();
        homes.candidate(program, cost)
    }

    fn stock(&self) -> SmallVec<[(u32, u32); 3]> {
        let mut stock: SmallVec<[(u32, u32); 3]> =
            smallvec::smallvec![(0, 0); self.classes.entries.len()];
        self.classes
            .supply(0)
            .for_each(|((class, _), items)| stock[class].0 += items as u32);
        stock
    }
}

impl Model for Homes {
    type Key = Key;

    const IS_SIGNED: bool = true;

    fn starts(&mut self, program: &mut Program, prefix: &[Choice]) -> Result<Vec<Start<Key>>> {
        let (letters, mut stock, mut node) = (
            prefix.get(1..).unwrap_or_default(),
            self.stock(),
            program.root,
        );
        for (letter, owner) in letters.iter().zip(&self.owners) {
            let class = self.classes.class_of(*letter);
            let entry = program.event(
                self.classes.entries[class],
                [(Field::Home, (letter == owner).into())],
            );
            (node, stock[class].0) = (program.folds.step(node, entry), stock[class].0 - 1);
        }
        let used: rustc_hash::FxHashSet<&Letter> = letters.iter().collect();
        let mut positions = self.owners[letters.len()..]
            .iter()
            .map(|owner| (!used.contains(owner)).then(|| self.classes.class_of(*owner)))
            .collect_vec();
        // In one order, prefixes that leave as many homes open share a table.
        if program.folds.ignores_order(node) {
            positions.sort_unstable();
        }
        Ok(vec![Start::at(
            Key {
                positions: self.chains.of(positions.into_iter()),
                stock,
            },
            node,
        )])
    }

    fn expand(
        &mut self,
        program: &mut Program,
        key: &Key,
        edges: &mut Vec<Edge<Key>>,
    ) -> Result<()> {
        let Some((&own, positions)) = self.chains.split(key.positions) else {
            return Ok(());
        };
        for (class, (items, free)) in key
            .stock
            .iter()
            .copied()
            .enumerate()
            .filter(|(_, (items, _))| *items > 0)
        {
            let after = |free| {
                let mut stock = key.stock.clone();
                stock[class] = (items - 1, if items > 1 { free } else { 0 });
                Key { positions, stock }
            };
            let [away, home] = [0, 1]
                .map(|home| program.event(self.classes.entries[class], [(Field::Home, home)]));
            // The free positions of a class take their items in any order, which these factors multiply up to.
            edges.push(Edge::new(away, after(free + 1), i64::from(free) + 1));
            if own == Some(class) {
                edges.extend([
                    Edge::new(home, after(free), 1),
                    Edge::new(away, after(free), -1),
                ]);
            }
        }
        Ok(())
    }

    fn lookahead(&mut self, program: &Program, key: &Key) -> Option<Lookahead> {
        program.lookahead(key.positions.length.into(), key.positions.length.into())
    }

    fn ending(&mut self, key: &Key) -> Result<Number> {
        let picks = key.stock.iter().map(|(items, free)| {
            number::binomial(&natural((items + free).into()), &natural((*free).into()))
        });
        Ok(if key.positions == Chain::EMPTY {
            picks.product::<Result<num_bigint::BigUint>>()?.into()
        } else {
            Number::ZERO
        })
    }
}
