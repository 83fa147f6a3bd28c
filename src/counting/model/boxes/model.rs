//! The graph of boxes: from each state, an edge for each way that the next box can take from the
//! lots.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::key::{Begun, Counts, Key, Lot};
use crate::counting::automaton::{Classes, Field, Lookahead, Program};
use crate::counting::budget;
use crate::counting::family::{Boxes, Distributions};
use crate::counting::fault::{Fault, Result};
use crate::counting::model::graph::{Edge, MOST_EDGES, Model, Start, one_if};
use crate::counting::model::lists::{List, Lists};
use crate::counting::number::{self, Number};
use crate::counting::tree::Choice;

pub(crate) struct BoxByBox {
    pub(super) distributions: Arc<Distributions>,
    /// The classes of the sizes that a box can have, from `least_size` up.
    pub(super) classes: Classes,
    pub(super) least_size: u32,
    /// The largest size that the condition does not bar.
    pub(super) largest_size: u32,
    pub(super) lots: Vec<Lot>,
    pub(super) lot_of_item: Vec<usize>,
    pub(super) lists: Lists<Begun>,
    pub(super) binomial_rows: FxHashMap<u32, Vec<Number>>,
}

/// The box that is about to be filled.
#[derive(Clone)]
struct NextBox {
    begun: Begun,
    /// The lot whose first item it must take.
    leading: Option<usize>,
    /// The state after it, but for what it takes.
    after: Key,
}

/// One way for a box to take from the lots so far.
struct Share {
    taken: Counts,
    /// The sum of those.
    items: u32,
}

impl Model for BoxByBox {
    type Key = Key;

    /// A prefix says which box each of the first items is in. No box is whole yet, so the condition
    /// is fed nothing.
    fn starts(&mut self, program: &mut Program, prefix: &[Choice]) -> Result<Vec<Start<Key>>> {
        let distributions = &self.distributions;
        if !distributions.is_possible() {
            return Ok(Vec::new());
        }
        let mut begun = self.begun_boxes(prefix, program.kinds.len());
        if !program.reads(Field::Entry) && distributions.sizes.is_none() {
            // No one asks their sizes, so prefixes that differ only in those share a table.
            for unread in &mut begun {
                unread.size = 0;
            }
        }
        // In one order, prefixes that differ only in which box is which share a table.
        if !program.is_ordered {
            begun.sort_unstable_by(|one, other| other.cmp(one));
        }
        let mut stock = Counts::from_elem(0, self.lots.len());
        for lot in &self.lot_of_item[prefix.len()..] {
            stock[*lot] += 1;
        }
        let boxes = distributions.boxes;
        let more = boxes
            .number()
            .map(|boxes| (boxes - begun.len() as i128) as u32);
        let sizes = distributions.sizes.as_ref().filter(|_| !boxes.are_named());
        let sizes = sizes.map(|sizes| sizes.iter().map(|size| *size as u32).collect());
        let key = Key {
            begun: self.lists.intern(begun),
            stock,
            more,
            sizes,
        };
        Ok(vec![Start::at(key, program.root)])
    }

    fn expand(
        &mut self,
        program: &mut Program,
        key: &Key,
        edges: &mut Vec<Edge<Key>>,
    ) -> Result<()> {
        let Some(next) = self.next_box(key, program.kinds.len()) else {
            return Ok(());
        };
        let Some(room) = self.room(&next) else {
            return Ok(());
        };
        for share in shares(&next, room)? {
            budget::poll()?;
            edges.extend(self.edge(program, next.clone(), &share.taken)?);
        }
        Ok(())
    }

    fn lookahead(&mut self, program: &Program, key: &Key) -> Option<Lookahead> {
        let sure = key.sure_boxes();
        program.lookahead(sure, sure + key.possible_boxes())
    }

    fn ending(&mut self, key: &Key) -> Result<Number> {
        let is_all_placed = key.stock.iter().all(|items| *items == 0);
        Ok(one_if(key.sure_boxes() == 0 && is_all_placed))
    }

    /// Each edge uses up a box that was sure to come, or else some items.
    fn level(&self, key: &Key) -> Option<i128> {
        Some(-(key.sure_boxes() << u32::BITS) - key.possible_boxes())
    }
}

impl BoxByBox {
    /// The boxes that are named or that a prefix has used, with what it has put in them.
    fn begun_boxes(&self, prefix: &[Choice], kinds: usize) -> Vec<Begun> {
        let boxes = self.distributions.boxes;
        let used = match boxes {
            Boxes::Named(named) => named,
            _ => prefix.iter().max().map_or(0, |last| last + 1),
        };
        let mut begun = vec![Begun::empty(kinds); used as usize];
        let mut placings = prefix.iter().zip(&self.lot_of_item);
        for (chosen, lot) in placings.clone() {
            begun[*chosen as usize].fill(&self.lots[*lot], 1);
        }
        if let Some((chosen, lot)) = placings.next_back()
            && self.lots[*lot].is_identical
        {
            for passed in &mut begun[..*chosen as usize] {
                passed.passed_by = Some(*lot);
            }
        }
        if boxes.are_named()
            && let Some(sizes) = &self.distributions.sizes
        {
            for (named, size) in begun.iter_mut().zip(sizes) {
                named.wanted_size = Some(*size);
            }
        }
        begun
    }

    /// The first box that is begun, or else a new one if one may begin.
    fn next_box(&self, key: &Key, kinds: usize) -> Option<NextBox> {
        if let Some((begun, rest)) = self.lists.split(key.begun) {
            return Some(NextBox {
                begun: begun.clone(),
                leading: None,
                after: Key {
                    begun: rest,
                    ..key.clone()
                },
            });
        }
        let leading = key.stock.iter().position(|items| *items > 0);
        if key.more == Some(0) || leading.is_none() && self.least_size > 0 {
            return None;
        }
        let more = key.more.map(|more| more - 1);
        Some(NextBox {
            begun: Begun::empty(kinds),
            leading,
            after: Key {
                more,
                ..key.clone()
            },
        })
    }

    /// How many more items a box can take, unless it has too many already.
    fn room(&self, next: &NextBox) -> Option<u32> {
        let largest_set = match next.begun.wanted_size {
            Some(size) => Some(size as u32),
            None => next
                .after
                .sizes
                .as_ref()
                .and_then(|sizes| sizes.first().copied()),
        };
        let largest = largest_set.map_or(self.largest_size, |size| size.min(self.largest_size));
        largest.checked_sub(next.begun.size)
    }

    /// The edge for a box that takes so many of each lot, if it may have that size.
    fn edge(
        &mut self,
        program: &mut Program,
        next: NextBox,
        taken: &[u32],
    ) -> Result<Option<Edge<Key>>> {
        let NextBox {
            mut begun,
            leading,
            mut after,
        } = next;
        for (lot, items) in self.lots.iter().zip(taken) {
            begun.fill(lot, *items);
        }
        let letter = begun.size.saturating_sub(self.least_size);
        let class = self.classes.class_of(letter.into());
        let has_wanted_size = begun
            .wanted_size
            .is_none_or(|size| size == begun.size.into());
        if self.classes.barred[class] || !has_wanted_size {
            return Ok(None);
        }
        if !after.use_size(begun.size) {
            return Ok(None);
        }
        let mut weight = Number::ONE;
        for (lot, (stock, taken)) in after.stock.iter_mut().zip(taken).enumerate() {
            if !self.lots[lot].is_identical {
                let forced = u32::from(leading == Some(lot));
                weight = &weight * &self.binomial(*stock - forced, taken - forced)?;
            }
            *stock -= taken;
        }
        let held = begun.held.iter().enumerate();
        let fields = held.map(|(kind, held)| (Field::Held(kind), (*held).into()));
        let entry = program.event(self.classes.entries[class], fields);
        Ok(Some(Edge::new(entry, after, weight)))
    }

    /// C(n, k), from a row of Pascal's triangle that is kept if it is short.
    fn binomial(&mut self, n: u32, k: u32) -> Result<Number> {
        const LONGEST_ROW: u32 = 1500;
        if k == 0 || k == n {
            return Ok(Number::ONE);
        }
        if n > LONGEST_ROW {
            return number::binomial(&n.into(), &k.into()).map(Number::from);
        }
        let row = match self.binomial_rows.entry(n) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let row = number::binomial_row(n as usize)?;
                new.insert(row.into_iter().map(Number::from).collect())
            }
        };
        Ok(row[k as usize].clone())
    }
}

/// Each way for a box to take at most `room` items from the lots. The last box must take them all.
fn shares(next: &NextBox, room: u32) -> Result<Vec<Share>> {
    let is_last = next.after.begun == List::EMPTY && next.after.more == Some(0);
    let mut shares = vec![Share {
        taken: Counts::new(),
        items: 0,
    }];
    for (lot, stock) in next.after.stock.iter().copied().enumerate() {
        let least = if is_last {
            stock
        } else {
            u32::from(next.leading == Some(lot))
        };
        let most = if next.begun.passed_by == Some(lot) {
            0
        } else {
            stock
        };
        let mut longer = Vec::new();
        for share in &shares {
            for more in least..=most.min(room - share.items) {
                longer.push(share.and(more));
                if longer.len() >= MOST_EDGES {
                    return Err(Fault::outgrown());
                }
            }
        }
        shares = longer;
    }
    Ok(shares)
}

impl Share {
    /// The same, with so many from the next lot.
    fn and(&self, more: u32) -> Share {
        Share {
            taken: self.taken.iter().copied().chain([more]).collect(),
            items: self.items + more,
        }
    }
}
