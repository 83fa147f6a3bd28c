//! A bag, and what happens to its state when an item is drawn.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::key::{Key, Pile};
use super::merging::Mergings;
use crate::counting::automaton::{Classes, Event, Field, Program};
use crate::counting::family::{Arrangements, Supply, orders};
use crate::counting::fault::{OrInternal, Result};
use crate::counting::model::graph::Edge;
use crate::counting::number::{self, Number};
use crate::counting::tree::{Pool, natural};
use crate::counting::value::Letter;

pub(crate) struct Bag {
    /// The family, if some of its positions take several copies at once.
    pub(super) strided: Option<Arc<Arrangements>>,
    pub(super) pool: Pool,
    pub(super) classes: Classes,
    /// How many items each heap has.
    pub(super) heaps: IndexMap<Heap, i128>,
    /// Items are used up, as in `perm`.
    pub(super) is_limited: bool,
    /// Each copy of an item counts as a different draw.
    pub(super) as_drawn: bool,
    /// An item's draws are counted up to this.
    pub(super) most_seen: u32,
    /// The condition asks whether an entry repeats the last.
    pub(super) follows_last: bool,
    /// A position that the condition does not look at is filled at the end, from what is left.
    pub(super) may_defer: bool,
    /// Heaps are merged as soon as what is left of the condition cannot tell them apart.
    pub(super) merges: bool,
    pub(super) mergings: Mergings,
    /// For each heap, how many positions at the end cannot take its items, if they must all be drawn.
    pub(super) closed_positions: Vec<u32>,
    /// Of a permutation, the most items at once that may have been drawn and may yet be.
    pub(super) width: Option<usize>,
    pub(super) events: FxHashMap<Draw, Event>,
    /// The ways to fill so many positions from a supply.
    pub(super) fillings: FxHashMap<(Supply, u32), Number>,
}

/// The items of one class that have one number of copies.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Heap {
    pub class: usize,
    pub copies: i128,
}

impl Heap {
    /// Where copies make no difference, every item is taken to have one.
    pub fn new(class: usize, copies: i128, minds_copies: bool) -> Heap {
        Heap {
            class,
            copies: if minds_copies { copies } else { 1 },
        }
    }
}

/// All that the condition is told of a draw.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Draw {
    pile: Pile,
    repeats: bool,
    inversions: i128,
}

/// Some piles, each with its number of items.
pub(super) type Stock = Vec<(Pile, i128)>;

impl Bag {
    fn heap(&self, pile: Pile) -> Heap {
        self.heaps.keys()[pile.heap as usize]
    }

    /// The pile of the items of a class, with so many copies, that have been drawn `seen` times.
    pub(super) fn pile(&self, key: &Key, class: usize, copies: i128, seen: u32) -> Result<Pile> {
        let heap = Heap::new(class, copies, self.is_limited || self.as_drawn);
        let index = self
            .heaps
            .get_index_of(&heap)
            .or_internal("every item is in a heap")?;
        Ok(Pile {
            heap: self.mergings.leaders(key.merging)[index],
            seen: seen.min(self.most_seen),
        })
    }

    /// The pile of a letter that has been drawn `seen` times.
    pub(super) fn pile_of(&self, key: &Key, letter: Letter, seen: u32) -> Result<Pile> {
        let class = self.classes.class_of(letter);
        self.pile(key, class, self.pool.items.copies(letter), seen)
    }

    /// How many copies the next position takes.
    pub(super) fn stride(&self, key: &Key) -> u32 {
        match &self.strided {
            Some(arrangements) => arrangements.stride(key.left.into()) as u32,
            None => 1,
        }
    }

    /// How many copies each item of a pile has left.
    fn spare_copies(&self, pile: Pile) -> i128 {
        let used = if self.is_limited { pile.seen.into() } else { 0 };
        self.heap(pile).copies - used
    }

    /// Every pile, some of which may be empty.
    pub(super) fn stock(&self, key: &Key) -> Stock {
        let mut stock = Stock::with_capacity(self.heaps.len() + key.drawn.len());
        // The items never drawn come first, each pile at the place of its heap.
        stock.extend((0..self.heaps.len() as u32).map(|heap| (Pile { heap, seen: 0 }, 0)));
        for (items, leader) in self.heaps.values().zip(self.mergings.leaders(key.merging)) {
            let (_, undrawn) = &mut stock[*leader as usize];
            *undrawn += items;
        }
        for (pile, items) in &key.drawn {
            let (_, undrawn) = &mut stock[pile.heap as usize];
            *undrawn -= i128::from(*items);
            stock.push((*pile, (*items).into()));
        }
        stock
    }

    /// Whether some of the stock must still be drawn, and no position that is left can take it.
    pub(super) fn has_overdue_item(&self, key: &Key, stock: &Stock) -> bool {
        let is_overdue = |(pile, items): &(Pile, i128)| {
            let is_closed = key.left <= self.closed_positions[pile.heap as usize];
            is_closed && *items > 0 && self.spare_copies(*pile) > 0
        };
        key.deferred == 0 && stock.iter().any(is_overdue)
    }

    /// Adds the draws from some of the stock, which may hold the last item drawn.
    pub(super) fn draws(
        &mut self,
        program: &mut Program,
        key: &Key,
        stock: Stock,
        holds_last: bool,
        edges: &mut Vec<Edge<Key>>,
    ) {
        for (pile, items) in stock {
            if items <= 0 || self.classes.barred[self.heap(pile).class] {
                continue;
            }
            let repeating = i128::from(holds_last && key.last == Some(pile));
            edges.extend(self.draw(program, key, pile, true, repeating));
            edges.extend(self.draw(program, key, pile, false, items - repeating));
        }
    }

    /// Draws one of so many items of a pile, unless they have run out. It `repeats` if that item is
    /// the last one drawn.
    pub(super) fn draw(
        &mut self,
        program: &mut Program,
        key: &Key,
        pile: Pile,
        repeats: bool,
        items: i128,
    ) -> Option<Edge<Key>> {
        let stride = self.stride(key);
        let spare = self.spare_copies(pile);
        if items <= 0 || self.is_limited && spare < stride.into() {
            return None;
        }
        let event = self.event(program, key, pile, repeats);
        let new_pile = Pile {
            seen: pile.seen.saturating_add(stride).min(self.most_seen),
            ..pile
        };
        let may_repeat = self.follows_last && (!self.is_limited || spare > stride.into());
        let mut next = Key {
            left: key.left - 1,
            last: may_repeat.then_some(new_pile),
            drawn: SmallVec::from_slice(&key.drawn),
            ..*key
        };
        if new_pile != pile {
            next.add(new_pile, 1);
            next.take_one(pile);
        }
        let mut edge = Edge::new(event, self.merged(program, next, event), items);
        if self.as_drawn {
            edge.weight = &edge.weight * &spare.into();
        }
        Some(edge)
    }

    /// The arrival of an item from a pile.
    fn event(&mut self, program: &mut Program, key: &Key, pile: Pile, repeats: bool) -> Event {
        let inversions = if program.reads(Field::Inversions) {
            self.copies_before(key, pile.heap)
        } else {
            0
        };
        let draw = Draw {
            pile,
            repeats,
            inversions,
        };
        if let Some(known) = self.events.get(&draw) {
            return *known;
        }
        let fields = [
            (Field::Fresh, (pile.seen == 0).into()),
            (Field::Seen, pile.seen.into()),
            (Field::Repeats, repeats.into()),
            (Field::Inversions, inversions),
        ];
        let event = program.event(self.classes.entries[self.heap(pile).class], fields);
        self.events.insert(draw, event);
        event
    }

    /// How many copies are left in the heaps before this one.
    fn copies_before(&self, key: &Key, heap: u32) -> i128 {
        let earlier = self
            .stock(key)
            .into_iter()
            .filter(|(pile, _)| pile.heap < heap);
        earlier
            .map(|(pile, items)| items * self.spare_copies(pile))
            .sum()
    }

    /// Where heaps merge: follows the condition past an entry, and merges those that it can no
    /// longer tell apart.
    pub(super) fn merged(&mut self, program: &mut Program, key: Key, entry: Event) -> Key {
        let Some(node) = key.node else { return key };
        let node = program.step(node, entry);
        let (_, node) = program.store.detach_known(node);
        let merging = self.mergings.for_node(program, key.merging, node);
        let leaders = self.mergings.leaders(merging);
        let merge = |pile: Pile| Pile {
            heap: leaders[pile.heap as usize],
            ..pile
        };
        let mut merged = Key {
            node: Some(node),
            merging,
            last: key.last.map(merge),
            drawn: SmallVec::new(),
            ..key
        };
        for (pile, items) in &key.drawn {
            merged.add(merge(*pile), *items);
        }
        merged
    }

    /// The ways to fill so many positions from what is left, with no condition.
    pub(super) fn fill(&mut self, key: &Key, positions: u32) -> Result<Number> {
        let wanted = (self.supply(key), positions);
        if let Some(known) = self.fillings.get(&wanted) {
            return Ok(known.clone());
        }
        let (supply, _) = &wanted;
        let ways: Number = if self.is_limited {
            orders(supply, positions.into())?.into()
        } else {
            number::power(&natural(supply.values().sum()), &positions.into())?.into()
        };
        self.fillings.insert(wanted, ways.clone());
        Ok(ways)
    }

    /// How many of the items that are left have each number of copies.
    fn supply(&self, key: &Key) -> Supply {
        let mut supply = Supply::new();
        for (pile, mut items) in self.stock(key) {
            let mut copies = self.spare_copies(pile);
            if self.as_drawn {
                items = copies.saturating_mul(items);
                copies = 1;
            }
            if copies > 0 && items > 0 {
                *supply.entry(copies).or_default() += items;
            }
        }
        supply
    }
}
