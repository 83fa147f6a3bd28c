//! The graph of a bag: from each state, an edge for each pile, weighted by its number of items.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::draws::{Bag, Stock};
use super::key::{Key, Pile};
use crate::counting::automaton::{Lookahead, Node, Program};
use crate::counting::fault::{Fault, Result};
use crate::counting::model::graph::{Edge, MOST_EDGES, Model, Origin, Start, starts_along};
use crate::counting::number::Number;
use crate::counting::tree::Choice;
use crate::counting::value::Letter;

/// How many copies of each letter a prefix has drawn.
type Seen = FxHashMap<Letter, u32>;

impl Model for Bag {
    type Key = Key;

    fn starts(&mut self, program: &mut Program, prefix: &[Choice]) -> Result<Vec<Start<Key>>> {
        if let Some((size, letters)) = prefix.split_first() {
            let (start, _) = self.follow(program, *size, letters)?;
            return Ok(vec![start]);
        }
        let sizes = self.pool.sizes.clone();
        if sizes.end() - sizes.start() > MOST_EDGES as i128 {
            return Err(Fault::outgrown());
        }
        Ok(sizes.map(|size| self.start(program, size)).collect())
    }

    fn starts_below(
        &mut self,
        program: &mut Program,
        prefix: &[Choice],
        bound: Choice,
    ) -> Result<Option<Vec<Start<Key>>>> {
        let Some((size, letters)) = prefix.split_first() else {
            return Ok(None);
        };
        if !self.has_few_heaps() {
            return Ok(None);
        }
        let (start, seen) = self.follow(program, *size, letters)?;
        let mut edges = Vec::new();
        if start.key.left > 0 {
            let stock = self.stock_below(&start.key, &seen, bound)?;
            let holds_last = letters.last().is_some_and(|last| *last < bound);
            self.draws(program, &start.key, stock, holds_last, &mut edges);
        }
        Ok(Some(starts_along(program, start.node, edges)))
    }

    fn expand(
        &mut self,
        program: &mut Program,
        key: &Key,
        edges: &mut Vec<Edge<Key>>,
    ) -> Result<()> {
        if key.left == 0 {
            return Ok(());
        }
        let stock = self.stock(key);
        if self.has_overdue_item(key, &stock) {
            return Ok(());
        }
        // It is known only where the key holds the node. Otherwise both sorts of edge are made.
        let is_read = key.node.map(|node| program.store.reads_next(node));
        let draws = !self.may_defer || is_read != Some(false);
        let defers = self.may_defer && is_read != Some(true);
        if draws {
            self.draws(program, key, stock, true, edges);
        }
        if defers {
            for edge in edges.iter_mut() {
                edge.from = Origin::Reading;
            }
            let from = if draws {
                Origin::NotReading
            } else {
                Origin::All
            };
            edges.push(Edge {
                from,
                ..self.defer(program, key)
            });
        }
        Ok(())
    }

    fn lookahead(&mut self, program: &Program, key: &Key) -> Option<Lookahead> {
        program.lookahead(key.left.into(), key.left.into())
    }

    fn ending(&mut self, key: &Key) -> Result<Number> {
        match (key.left, key.deferred) {
            (0, 0) => Ok(Number::ONE),
            (0, deferred) => self.fill(key, deferred),
            _ => Ok(Number::ZERO),
        }
    }

    fn completions(&mut self, key: &Key) -> Result<Option<Number>> {
        if self.strided.is_some() {
            return Ok(None);
        }
        self.fill(key, key.left + key.deferred).map(Some)
    }

    fn level(&self, key: &Key) -> Option<i128> {
        Some(-i128::from(key.left))
    }
}

impl Bag {
    /// The start of all the members of one size.
    fn start(&self, program: &Program, size: Choice) -> Start<Key> {
        let node = self.merges.then_some(program.root);
        Start::at(Key::first(size as u32, node), program.root)
    }

    /// The start after a size and some letters, and how often each letter was drawn.
    fn follow(
        &mut self,
        program: &mut Program,
        size: Choice,
        letters: &[Letter],
    ) -> Result<(Start<Key>, Seen)> {
        let mut start = self.start(program, size);
        let mut seen = Seen::default();
        let mut last = None;
        for letter in letters {
            let times = seen.entry(*letter).or_default();
            let pile = self.pile_of(&start.key, *letter, *times)?;
            *times += self.stride(&start.key);
            let edge = self.draw(program, &start.key, pile, last == Some(letter), 1);
            let next = edge.and_then(|edge| edge.start(program, start.node));
            start = next.ok_or_else(Fault::outgrown)?;
            last = Some(letter);
        }
        Ok((start, seen))
    }

    /// Whether a start for each heap beats asking letter by letter.
    fn has_few_heaps(&self) -> bool {
        const ALWAYS_FEW: i128 = 3;
        const LETTERS_PER_HEAP: i128 = 8;
        let heaps = self.heaps.len() as i128;
        heaps <= ALWAYS_FEW || LETTERS_PER_HEAP * heaps <= self.pool.items.letters()
    }

    /// The piles, counting only the letters below `bound`.
    fn stock_below(&self, key: &Key, seen: &Seen, bound: Letter) -> Result<Stock> {
        let mut stock = BTreeMap::<Pile, i128>::new();
        for batch in self.classes.batches_in(0..bound) {
            let pile = self.pile(key, batch.class, batch.copies, 0)?;
            *stock.entry(pile).or_default() += batch.items;
        }
        for (letter, times) in seen.iter().filter(|(letter, _)| **letter < bound) {
            *stock.entry(self.pile_of(key, *letter, 0)?).or_default() -= 1;
            *stock
                .entry(self.pile_of(key, *letter, *times)?)
                .or_default() += 1;
        }
        Ok(stock.into_iter().collect())
    }

    /// The edge that passes a position without filling it.
    fn defer(&mut self, program: &mut Program, key: &Key) -> Edge<Key> {
        let unread = program.event(Node::MISSING, []);
        let next = Key {
            left: key.left - 1,
            deferred: key.deferred + 1,
            ..key.clone()
        };
        Edge::new(unread, self.merged(program, next, unread), 1)
    }
}
