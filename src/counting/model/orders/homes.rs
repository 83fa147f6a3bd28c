//! Fixed points, by inclusion and exclusion. An item is at *home* at the position where it was
//! written.
//!
//! A position takes any item and is said not to be a home; or it is made to take its own item,
//! which adds the members in which it is one and takes away those counted wrongly just before. A
//! state has two numbers for each class, so a class of n items multiplies the states by about n²/2.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::fit::Orders;
use crate::counting::automaton::{Classes, Event, Field, Lookahead, Program};
use crate::counting::fault::Result;
use crate::counting::model::candidate::Candidate;
use crate::counting::model::graph::{Edge, Model, Start, letters_of};
use crate::counting::model::lists::{List, Lists};
use crate::counting::model::task::Task;
use crate::counting::number::{self, Number};
use crate::counting::tree::Choice;
use crate::counting::value::Letter;

const MOST_CLASSES: usize = 12;

pub(crate) struct Homes {
    classes: Classes,
    /// The letter whose home each position is.
    owners: Vec<Letter>,
    /// Lists of positions, each with the class of its own item if that is still to be had.
    lists: Lists<Option<usize>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    /// The positions still to come.
    positions: List,
    stocks: Stocks,
}

/// One for each class.
type Stocks = SmallVec<[Stock; 3]>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Stock {
    /// The items of the class that are not yet spoken for.
    items: u32,
    /// The positions that take any item of it. Which items they take is counted at the end.
    free: u32,
}

impl Key {
    /// The state after the next position takes an item of a class, which then has so many free
    /// ones.
    fn after(&self, positions: List, class: usize, free: u32) -> Key {
        let mut stocks = self.stocks.clone();
        let items = stocks[class].items - 1;
        // With no item to spare, the free positions have no choice left, and can be forgotten.
        let free = if items > 0 { free } else { 0 };
        stocks[class] = Stock { items, free };
        Key { positions, stocks }
    }
}

impl Homes {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        let Some(orders) = Orders::of(task) else {
            return Ok(None);
        };
        let Some(mut program) = orders.compile_reading(&[Field::Home]) else {
            return Ok(None);
        };
        let items = &orders.pool.items;
        let Some(classes) = Classes::of(&mut program, items)? else {
            return Ok(None);
        };
        if classes.entries.len() > MOST_CLASSES {
            return Ok(None);
        }
        let written = items.as_written().take(orders.size);
        let homes = Homes {
            classes,
            owners: written.filter_map(|item| items.letter_of(&item)).collect(),
            lists: Lists::new(),
        };
        let states = |stock: &Stock| (f64::from(stock.items) + 1.0).powi(2) / 2.0;
        let cost = homes.full_stocks().iter().map(states).product();
        Ok(Some(Candidate::new(homes, program, cost)))
    }

    fn full_stocks(&self) -> Stocks {
        let empty = Stock { items: 0, free: 0 };
        let mut stocks: Stocks = smallvec![empty; self.classes.entries.len()];
        for batch in self.classes.batches() {
            stocks[batch.class].items += batch.items as u32;
        }
        stocks
    }

    fn entry(&self, program: &mut Program, class: usize, is_home: bool) -> Event {
        program.event(self.classes.entries[class], [(Field::Home, is_home.into())])
    }
}

impl Model for Homes {
    type Key = Key;

    const IS_SIGNED: bool = true;

    fn starts(&mut self, program: &mut Program, prefix: &[Choice]) -> Result<Vec<Start<Key>>> {
        let letters = letters_of(prefix);
        let mut stocks = self.full_stocks();
        let mut node = program.root;
        for (letter, owner) in letters.iter().zip(&self.owners) {
            let class = self.classes.class_of(*letter);
            let entry = self.entry(program, class, letter == owner);
            node = program.step(node, entry);
            stocks[class].items -= 1;
        }
        let used: FxHashSet<&Letter> = letters.iter().collect();
        let class_if_unused =
            |owner: &Letter| (!used.contains(owner)).then(|| self.classes.class_of(*owner));
        let mut positions = self.owners[letters.len()..]
            .iter()
            .map(class_if_unused)
            .collect_vec();
        // In one order, prefixes that leave as many homes open share a table.
        if program.store.ignores_order(node) {
            positions.sort_unstable();
        }
        let positions = self.lists.intern(positions);
        Ok(vec![Start::at(Key { positions, stocks }, node)])
    }

    fn expand(
        &mut self,
        program: &mut Program,
        key: &Key,
        edges: &mut Vec<Edge<Key>>,
    ) -> Result<()> {
        let Some((&own_class, later)) = self.lists.split(key.positions) else {
            return Ok(());
        };
        for (class, Stock { items, free }) in key.stocks.iter().copied().enumerate() {
            if items == 0 {
                continue;
            }
            let away = self.entry(program, class, false);
            let home = self.entry(program, class, true);
            // These factors multiply up to the orders in which the free positions take their items.
            let ways = i64::from(free) + 1;
            edges.push(Edge::new(away, key.after(later, class, free + 1), ways));
            if own_class == Some(class) {
                edges.push(Edge::new(home, key.after(later, class, free), 1));
                edges.push(Edge::new(away, key.after(later, class, free), -1));
            }
        }
        Ok(())
    }

    fn lookahead(&mut self, program: &Program, key: &Key) -> Option<Lookahead> {
        let left = key.positions.length.into();
        program.lookahead(left, left)
    }

    /// The ways for the free positions to pick their items, from all that went to no home.
    fn ending(&mut self, key: &Key) -> Result<Number> {
        if key.positions != List::EMPTY {
            return Ok(Number::ZERO);
        }
        let picks = |stock: &Stock| {
            number::binomial(&(stock.items + stock.free).into(), &stock.free.into())
        };
        let ways: Result<num_bigint::BigUint> = key.stocks.iter().map(picks).product();
        Ok(ways?.into())
    }
}
