//! `distribute` and `groups`, box by box: each box takes so many items from each lot that the condition cannot tell
//! apart. An unnamed box must take the first item that is left.

use std::collections::hash_map::Entry;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::chain::{Chain, Chains};
use super::{Candidate, Edge, MOST_EDGES, Model, Start, Task};
use crate::counting::automaton::{Classes, Field, Lookahead, Program};
use crate::counting::budget;
use crate::counting::family::{Boxes, Distributions, Family};
use crate::counting::fault::{Fault, Result};
use crate::counting::number::{self, Number};
use crate::counting::tree::Choice;
use crate::counting::value::belongs;

pub(crate) struct BoxByBox {
    family: Family,
    boxes: Boxes,
    /// The classes of the sizes that a box can have, from `least_size` up.
    classes: Classes,
    least_size: u32,
    largest_size: u32,
    lots: Vec<Lot>,
    /// The lot of each item in turn.
    items: Vec<usize>,
    chains: Chains<Begun>,
    binomials: FxHashMap<u32, Vec<Number>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Lot {
    /// Whether its items are of each kind that the condition asks about.
    kinds: Vec<bool>,
    /// Its items are copies of one.
    is_identical: bool,
    /// Keeps apart lots that are otherwise alike.
    mark: i128,
}

type Counts = SmallVec<[u32; 4]>;

/// A box that is sure to exist, with what a prefix has put in it.
#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Begun {
    size: u32,
    held: Counts,
    wanted_size: Option<i128>,
    /// It can take no more of this lot, since copies go to boxes in order.
    passed_by: Option<usize>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Key {
    begun: Chain,
    stock: Counts,
    /// How many unnamed boxes are still to begin, if that is set.
    more: Option<u32>,
    /// The sizes that unnamed boxes have yet to take, if they are set.
    sizes: Option<Counts>,
}

impl BoxByBox {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        const LARGEST: i128 = 100_000;
        let (family, as_drawn) = (&task.question.family, task.question.as_drawn);
        let is_fit = |family: &&Distributions| {
            family.size <= LARGEST
                && family.boxes.number() <= Some(LARGEST)
                && (family.boxes.are_named() || !family.items.has_copies() || as_drawn)
        };
        let Some((spread, mut program)) = family
            .downcast::<Distributions>()
            .filter(is_fit)
            .and_then(|spread| Some((spread, task.compile(&[Field::Contents], false)?)))
        else {
            return Ok(None);
        };
        let Some(classes) = Classes::of(&mut program, &family.alphabet().unwrap_or_default())?
        else {
            return Ok(None);
        };
        // Where the order of unnamed boxes matters, so does the order of the items that begin them.
        let keeps_order = program.is_ordered && !spread.boxes.are_named();
        if keeps_order && spread.items.has_copies() {
            return Ok(None);
        }
        let (mut lots, mut items) = (IndexSet::<Lot>::new(), Vec::new());
        for letter in spread.letters() {
            let kinds: Vec<bool> = program
                .kinds
                .iter()
                .map(|kind| belongs(&spread.items.item(letter), kind))
                .collect::<Result<_>>()?;
            let is_identical = spread.items.copies(letter) > 1 && !as_drawn;
            let goes_on = lots
                .last()
                .filter(|last| last.kinds == kinds)
                .map(|last| last.mark);
            let mark = if is_identical {
                letter
            } else if keeps_order {
                goes_on.unwrap_or(letter)
            } else {
                -1
            };
            items.push(
                lots.insert_full(Lot {
                    kinds,
                    is_identical,
                    mark,
                })
                .0,
            );
        }
        let least_size = u32::from(matches!(spread.boxes, Boxes::Groups(_)));
        let largest_size = (least_size..=spread.size as u32)
            .rfind(|size| !classes.barred[classes.class_of((size - least_size).into())])
            .unwrap_or(0);
        let cost = items
            .iter()
            .counts()
            .values()
            .map(|items| (*items as f64 + 1.0).powi(2))
            .product::<f64>()
            * spread.boxes.number().unwrap_or(1) as f64;
        let (family, boxes, lots) = (family.clone(), spread.boxes, lots.into_iter().collect());
        BoxByBox {
            family,
            boxes,
            classes,
            least_size,
            largest_size,
            lots,
            items,
            chains: Chains::new(),
            binomials: FxHashMap::default(),
        }
        .candidate(program, cost)
    }

    fn binomial(&mut self, n: u32, k: u32) -> Result<Number> {
        const LONGEST_ROW: u32 = 1500;
        if k == 0 || k == n {
            return Ok(Number::ONE);
        } else if n > LONGEST_ROW {
            return number::binomial(&n.into(), &k.into()).map(Number::from);
        } else if let Entry::Vacant(row) = self.binomials.entry(n) {
            row.insert(
                number::binomial_row(n as usize)?
                    .into_iter()
                    .map(Number::from)
                    .collect(),
            );
        }
        Ok(self.binomials[&n][k as usize].clone())
    }

    /// Puts so many items of a lot in a box.
    fn fill(&self, begun: &mut Begun, lot: usize, items: u32) {
        begun.size += items;
        begun
            .held
            .iter_mut()
            .zip(&self.lots[lot].kinds)
            .for_each(|(held, is_of_kind)| *held += items * u32::from(*is_of_kind));
    }

    fn empty(program: &Program) -> Begun {
        Begun {
            held: smallvec::smallvec![0; program.kinds.len()],
            ..Begun::default()
        }
    }

    /// The edge for a box that takes `taken` of each lot, and must take the first of the `leading` one.
    fn edge(
        &mut self,
        program: &mut Program,
        mut next: Key,
        mut begun: Begun,
        taken: &[u32],
        leading: Option<usize>,
    ) -> Result<Option<Edge<Key>>> {
        taken
            .iter()
            .enumerate()
            .for_each(|(lot, items)| self.fill(&mut begun, lot, *items));
        let class = self
            .classes
            .class_of(begun.size.saturating_sub(self.least_size).into());
        if self.classes.barred[class]
            || begun
                .wanted_size
                .is_some_and(|wanted| wanted != begun.size.into())
        {
            return Ok(None);
        }
        if let Some(sizes) = &mut next.sizes {
            let Some(at) = sizes.iter().position(|size| *size == begun.size) else {
                return Ok(None);
            };
            sizes.remove(at);
        }
        let mut weight = Number::ONE;
        for (lot, (stock, taken)) in next.stock.iter_mut().zip(taken).enumerate() {
            let led = u32::from(leading == Some(lot));
            weight = if self.lots[lot].is_identical {
                weight
            } else {
                &weight * &self.binomial(*stock - led, taken - led)?
            };
            *stock -= taken;
        }
        let entry = program.event(
            self.classes.entries[class],
            begun
                .held
                .iter()
                .enumerate()
                .map(|(kind, held)| (Field::Held(kind), (*held).into())),
        );
        Ok(Some(Edge::new(entry, next, weight)))
    }
}

impl Model for BoxByBox {
    type Key = Key;

    fn starts(&mut self, program: &mut Program, prefix: &[Choice]) -> Result<Vec<Start<Key>>> {
        let Some(spread) = self
            .family
            .downcast::<Distributions>()
            .filter(|spread| spread.is_possible())
        else {
            return Ok(Vec::new());
        };
        let used = if let Boxes::Named(boxes) = self.boxes {
            boxes
        } else {
            prefix.iter().max().map_or(0, |last| last + 1)
        };
        let (mut begun, mut stock) = (
            vec![BoxByBox::empty(program); used as usize],
            Counts::from_elem(0, self.lots.len()),
        );
        prefix
            .iter()
            .zip(&self.items)
            .for_each(|(chosen, lot)| self.fill(&mut begun[*chosen as usize], *lot, 1));
        self.items[prefix.len()..]
            .iter()
            .for_each(|lot| stock[*lot] += 1);
        if let Some((chosen, lot)) = prefix
            .iter()
            .zip(&self.items)
            .next_back()
            .filter(|(_, lot)| self.lots[**lot].is_identical)
        {
            begun[..*chosen as usize]
                .iter_mut()
                .for_each(|passed| passed.passed_by = Some(*lot));
        }
        let (named_sizes, sizes) = if self.boxes.are_named() {
            (spread.sizes.as_ref(), None)
        } else {
            (None, spread.sizes.as_ref())
        };
        begun
            .iter_mut()
            .zip(named_sizes.into_iter().flatten())
            .for_each(|(named, size)| named.wanted_size = Some(*size));
        if !program.reads(Field::Entry) && spread.sizes.is_none() {
            begun.iter_mut().for_each(|unread| unread.size = 0);
        }
        // In one order, prefixes that differ only in which box is which share a table.
        if !program.is_ordered {
            begun.sort_unstable_by(|a, b| b.cmp(a));
        }
        let (more, sizes) = (
            self.boxes.number().map(|boxes| (boxes - used) as u32),
            sizes.map(|sizes| sizes.iter().map(|size| *size as u32).collect()),
        );
        Ok(vec![Start::at(
            Key {
                begun: self.chains.of(begun.into_iter()),
                stock,
                more,
                sizes,
            },
            program.root,
        )])
    }

    fn expand(
        &mut self,
        program: &mut Program,
        key: &Key,
        edges: &mut Vec<Edge<Key>>,
    ) -> Result<()> {
        let first_lot = key.stock.iter().position(|items| *items > 0);
        let (begun, next, leading) = match self.chains.split(key.begun) {
            Some((begun, rest)) => (
                begun.clone(),
                Key {
                    begun: rest,
                    ..key.clone()
                },
                None,
            ),
            None if key.more == Some(0) || first_lot.is_none() && self.least_size > 0 => {
                return Ok(());
            }
            None => (
                BoxByBox::empty(program),
                Key {
                    more: key.more.map(|more| more - 1),
                    ..key.clone()
                },
                first_lot,
            ),
        };
        let is_last = next.begun == Chain::EMPTY && next.more == Some(0);
        let largest = begun
            .wanted_size
            .map(|size| size as u32)
            .or_else(|| key.sizes.as_ref()?.first().copied())
            .unwrap_or(u32::MAX)
            .min(self.largest_size);
        let Some(room) = largest.checked_sub(begun.size) else {
            return Ok(());
        };
        // Each way to take from the lots so far, with how many items that is.
        let mut ways: Vec<(Counts, u32)> = vec![(Counts::new(), 0)];
        for (lot, stock) in key.stock.iter().copied().enumerate() {
            let (least, most) = (
                if is_last {
                    stock
                } else {
                    u32::from(leading == Some(lot))
                },
                if begun.passed_by == Some(lot) {
                    0
                } else {
                    stock
                },
            );
            let longer = ways.iter().flat_map(|(taken, items)| {
                (least..=most.min(room - items))
                    .map(move |more| (taken.iter().copied().chain([more]).collect(), items + more))
            });
            ways = Some(longer.take(MOST_EDGES).collect_vec())
                .filter(|ways| ways.len() < MOST_EDGES)
                .ok_or_else(Fault::outgrown)?;
        }
        for (taken, _) in ways {
            budget::poll()?;
            edges.extend(self.edge(program, next.clone(), begun.clone(), &taken, leading)?);
        }
        Ok(())
    }

    fn lookahead(&mut self, program: &Program, key: &Key) -> Option<Lookahead> {
        let sure = i128::from(key.begun.length + key.more.unwrap_or(0));
        program.lookahead(
            sure,
            sure + if key.more.is_none() {
                key.stock.iter().sum::<u32>().into()
            } else {
                0
            },
        )
    }

    fn ending(&mut self, key: &Key) -> Result<Number> {
        Ok(i64::from(
            key.begun == Chain::EMPTY
                && key.more.unwrap_or(0) == 0
                && key.stock.iter().all(|items| *items == 0),
        )
        .into())
    }

    fn level(&self, key: &Key) -> Option<i128> {
        let boxes = i128::from(key.begun.length + key.more.unwrap_or(0));
        Some(
            -(boxes << 32)
                - if key.more.is_none() {
                    key.stock.iter().sum::<u32>().into()
                } else {
                    0
                },
        )
    }
}
