//! `perm` and `words`, entry by entry, drawing from classes of items. The state says how many items of each class have
//! been drawn how often, but not which, so 200 guests of whom two are named have a few hundred states.

mod lens;

use std::collections::BTreeMap;

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Candidate, Edge, MOST_EDGES, Model, Origin, Start, Task, tallying};
use crate::counting::automaton::{Classes, Event, Field, Lookahead, Node, Program};
use crate::counting::family::{Arrangements, Family, Supply, Words, orders};
use crate::counting::fault::{Fault, Result};
use crate::counting::number::{self, Number};
use crate::counting::tree::{Choice, Pool, natural};
use crate::counting::value::Letter;
use lens::{Lens, Lenses};

pub(crate) struct Bag {
    family: Family,
    pool: Pool,
    classes: Classes,
    /// For each class and number of copies, how many items there are.
    heaps: IndexMap<(usize, i128), i128>,
    /// Items are used up, as in `perm`.
    is_limited: bool,
    as_drawn: bool,
    /// An item's draws are counted up to this.
    memory: u32,
    follows_last: bool,
    /// A position that the condition does not look at is filled at the end, from what is left.
    may_defer: bool,
    lenses: Lenses,
    /// Heaps are merged as soon as what is left of the condition cannot tell them apart.
    merges: bool,
    events: FxHashMap<(Sort, bool, i128), Event>,
    fillings: FxHashMap<(Supply, u32), Number>,
}

/// The items of one heap that have been drawn so many times.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Sort {
    heap: u32,
    seen: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Key {
    left: u32,
    deferred: u32,
    last: Option<Sort>,
    /// How many items there are of each sort, in order, leaving out those never drawn.
    drawn: SmallVec<[(Sort, u32); 4]>,
    /// Where heaps merge: what is left of the condition, and how they have merged.
    node: Option<Node>,
    lens: Lens,
}

impl Key {
    /// Changes how many items there are of a sort.
    fn add(&mut self, sort: Sort, change: i32) {
        match self.drawn.binary_search_by_key(&sort, |drawn| drawn.0) {
            Ok(at) if self.drawn[at].1 == 1 && change < 0 => drop(self.drawn.remove(at)),
            Ok(at) => self.drawn[at].1 = self.drawn[at].1.saturating_add_signed(change),
            Err(at) => self.drawn.insert(at, (sort, change as u32)),
        }
    }
}

impl Bag {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        Bag::of(task, false)?.map_or(Ok(None), |(bag, program, cost)| {
            bag.candidate(program, cost)
        })
    }

    /// For a condition that tells many items apart, but only at some positions.
    pub fn plan_merging(task: Task) -> Result<Option<Candidate>> {
        const MOST_HEAPS: usize = 3000;
        // How much merging saves cannot be told beforehand.
        const DEAREST: f64 = 1e13;
        let Some((mut bag, mut program, cost)) =
            Bag::of(task, true)?.filter(|(bag, ..)| bag.heaps.len() <= MOST_HEAPS)
        else {
            return Ok(None);
        };
        let views = program.folds.lasting_views(program.root);
        let last = bag.lenses.for_views(&mut program, Lens::CLEAR, views);
        if 2 * bag.lenses.firsts(last).iter().unique().count() > bag.heaps.len() {
            return Ok(None);
        }
        bag.candidate(program, (1e3 * cost.sqrt()).min(DEAREST))
    }

    fn of(task: Task, merges: bool) -> Result<Option<(Bag, Program, f64)>> {
        const MOST_RANKED: i128 = 12;
        let family = &task.question.family;
        let arrangements = family.downcast::<Arrangements>();
        let pool = family.pool().filter(|pool| {
            (arrangements.is_some() || family.downcast::<Words>().is_some())
                && *pool.sizes.end() < 1 << 30
        });
        let Some(pool) = pool else { return Ok(None) };
        // If every item is drawn in the end, the smaller ones that are left are the inversions of an entry.
        let may_rank = arrangements.is_some_and(|family| family.strides.is_empty())
            && pool.items.size() == (*pool.sizes.start()).into()
            && pool.items.letters() <= MOST_RANKED
            && !merges;
        let marks = [Field::Fresh, Field::Seen, Field::Repeats, Field::Inversions];
        let Some(mut program) = task.compile(&marks[..3 + usize::from(may_rank)], false) else {
            return Ok(None);
        };
        let classes = if program.reads(Field::Inversions) {
            Classes::one_each
        } else {
            Classes::of
        };
        let Some(classes) = classes(&mut program, &pool.items)? else {
            return Ok(None);
        };
        let (is_limited, as_drawn) = (arrangements.is_some(), task.question.as_drawn);
        let mut heaps: IndexMap<(usize, i128), i128> = IndexMap::new();
        for ((class, copies), items) in classes.supply(0) {
            *heaps
                .entry((class, if is_limited || as_drawn { copies } else { 1 }))
                .or_default() += items;
        }
        let memory = if is_limited || program.reads(Field::Seen) {
            u32::MAX
        } else {
            u32::from(program.reads(Field::Fresh))
        };
        let follows_last = program.reads(Field::Repeats);
        let may_defer = arrangements.is_some_and(|family| family.strides.is_empty())
            && !marks.iter().any(|field| program.reads(*field));
        let size = *pool.sizes.end() as f64;
        let spread = |((_, copies), items): (&(usize, i128), &i128)| {
            (*items as f64 + 1.0).min(size + 1.0).powf(if is_limited {
                (*copies as f64).min(4.0)
            } else {
                memory.min(4).into()
            })
        };
        let cost = size
            * heaps.len() as f64
            * heaps.iter().map(spread).product::<f64>()
            * tallying(&program, size);
        let (family, pool) = (family.clone(), pool.clone());
        let lenses = Lenses::new(
            heaps
                .keys()
                .map(|(class, copies)| (classes.entries[*class], *copies))
                .collect(),
        );
        let bag = Bag {
            family,
            pool,
            classes,
            heaps,
            is_limited,
            as_drawn,
            memory,
            follows_last,
            may_defer,
            lenses,
            merges,
            events: FxHashMap::default(),
            fillings: FxHashMap::default(),
        };
        Ok(Some((bag, program, cost)))
    }

    fn heap(&self, sort: Sort) -> (usize, i128) {
        self.heaps
            .get_index(sort.heap as usize)
            .map_or((0, 0), |(heap, _)| *heap)
    }

    fn heap_of(&self, key: &Key, class: usize, copies: i128) -> u32 {
        let heap = self.heaps.get_index_of(&(
            class,
            if self.is_limited || self.as_drawn {
                copies
            } else {
                1
            },
        ));
        heap.map_or(0, |heap| self.lenses.firsts(key.lens)[heap])
    }

    fn sort_of(&self, key: &Key, letter: Letter, seen: u32) -> Sort {
        let heap = self.heap_of(
            key,
            self.classes.class_of(letter),
            self.pool.items.copies(letter),
        );
        Sort {
            heap,
            seen: seen.min(self.memory),
        }
    }

    fn stride(&self, key: &Key) -> u32 {
        self.family
            .downcast::<Arrangements>()
            .map_or(1, |family| family.stride(key.left.into()) as u32)
    }

    /// How many items there are of each sort.
    fn stock(&self, key: &Key) -> Vec<(Sort, i128)> {
        let mut stock = Vec::with_capacity(self.heaps.len() + key.drawn.len());
        stock.extend((0..self.heaps.len() as u32).map(|heap| (Sort { heap, seen: 0 }, 0)));
        for (items, first) in self.heaps.values().zip(self.lenses.firsts(key.lens)) {
            stock[*first as usize].1 += items;
        }
        for (sort, items) in &key.drawn {
            stock[sort.heap as usize].1 -= i128::from(*items);
            stock.push((*sort, (*items).into()));
        }
        stock
    }

    /// Draws one of so many items of a sort, unless they have run out.
    fn draw(
        &mut self,
        program: &mut Program,
        key: &Key,
        sort: Sort,
        repeats: bool,
        items: i128,
    ) -> Option<Edge<Key>> {
        let ((class, copies), stride) = (self.heap(sort), self.stride(key));
        let spare = if self.is_limited {
            copies - i128::from(sort.seen)
        } else {
            copies
        };
        (items > 0 && (!self.is_limited || spare >= stride.into())).then_some(())?;
        let smaller = if program.reads(Field::Inversions) {
            self.spare_before(key, sort.heap)
        } else {
            0
        };
        let event = *self
            .events
            .entry((sort, repeats, smaller))
            .or_insert_with(|| {
                let marks = [
                    (Field::Fresh, (sort.seen == 0).into()),
                    (Field::Seen, sort.seen.into()),
                ];
                let more = [
                    (Field::Repeats, repeats.into()),
                    (Field::Inversions, smaller),
                ];
                program.event(self.classes.entries[class], marks.into_iter().chain(more))
            });
        let after = Sort {
            seen: sort.seen.saturating_add(stride).min(self.memory),
            ..sort
        };
        let may_repeat = self.follows_last && (!self.is_limited || spare > stride.into());
        let drawn = SmallVec::from_slice(&key.drawn);
        let mut next = Key {
            left: key.left - 1,
            last: may_repeat.then_some(after),
            drawn,
            ..*key
        };
        if sort != after {
            next.add(after, 1);
            if sort.seen > 0 {
                next.add(sort, -1);
            }
        }
        let edge = Edge::new(event, self.merged(program, next, event), items);
        Some(if self.as_drawn {
            Edge {
                weight: &edge.weight * &spare.into(),
                ..edge
            }
        } else {
            edge
        })
    }

    /// How many copies are left in the heaps before this one.
    fn spare_before(&self, key: &Key, heap: u32) -> i128 {
        let earlier = self
            .stock(key)
            .into_iter()
            .filter(|(sort, _)| sort.heap < heap);
        earlier
            .map(|(sort, items)| items * (self.heap(sort).1 - i128::from(sort.seen)))
            .sum()
    }

    /// Follows the condition past an entry, and merges the heaps that it can no longer tell apart.
    fn merged(&mut self, program: &mut Program, key: Key, entry: Event) -> Key {
        let Some(node) = key.node.map(|node| program.folds.step(node, entry)) else {
            return key;
        };
        let node = program.folds.detach_known(node).1;
        let lens = self.lenses.for_node(program, key.lens, node);
        let merge = |sort: Sort| Sort {
            heap: self.lenses.firsts(lens)[sort.heap as usize],
            ..sort
        };
        let mut merged = Key {
            node: Some(node),
            lens,
            last: key.last.map(merge),
            drawn: SmallVec::new(),
            ..key
        };
        key.drawn
            .iter()
            .for_each(|(sort, items)| merged.add(merge(*sort), *items as i32));
        merged
    }

    /// The draws from some of the stock, which may hold the last item drawn.
    fn draws(
        &mut self,
        program: &mut Program,
        key: &Key,
        stock: Vec<(Sort, i128)>,
        holds_last: bool,
        edges: &mut Vec<Edge<Key>>,
    ) {
        for (sort, items) in stock.into_iter().filter(|(_, items)| *items > 0) {
            if !self.classes.barred[self.heap(sort).0] {
                let repeats = i128::from(holds_last && key.last == Some(sort));
                edges.extend(self.draw(program, key, sort, true, repeats));
                edges.extend(self.draw(program, key, sort, false, items - repeats));
            }
        }
    }

    /// The state after a size and some letters, and how often each letter was drawn.
    fn follow(
        &mut self,
        program: &mut Program,
        size: Choice,
        letters: &[Letter],
    ) -> Result<(Start<Key>, FxHashMap<Letter, u32>)> {
        let (node, drawn) = (self.merges.then_some(program.root), SmallVec::new());
        let key = Key {
            left: size as u32,
            deferred: 0,
            last: None,
            drawn,
            node,
            lens: Lens::CLEAR,
        };
        let mut start = Start::at(key, program.root);
        let (mut seen, mut last) = (FxHashMap::default(), None);
        for letter in letters {
            let times: &mut u32 = seen.entry(*letter).or_default();
            let sort = self.sort_of(&start.key, *letter, *times);
            *times += self.stride(&start.key);
            let edge = self.draw(
                program,
                &start.key,
                sort,
                last.replace(letter) == Some(letter),
                1,
            );
            start = edge
                .and_then(|edge| edge.start(program, start.node))
                .ok_or_else(Fault::outgrown)?;
        }
        Ok((start, seen))
    }

    /// The ways to fill so many positions from what is left, with no condition.
    fn fill(&mut self, key: &Key, positions: u32) -> Result<Number> {
        let mut supply = Supply::new();
        for (sort, items) in self.stock(key) {
            let spare = self.heap(sort).1 - if self.is_limited { sort.seen.into() } else { 0 };
            let (copies, items) = if self.as_drawn {
                (1, spare.saturating_mul(items))
            } else {
                (spare, items)
            };
            if copies > 0 && items > 0 {
                *supply.entry(copies).or_default() += items;
            }
        }
        let wanted = (supply, positions);
        if let Some(known) = self.fillings.get(&wanted) {
            return Ok(known.clone());
        }
        let ways = if self.is_limited {
            orders(&wanted.0, positions.into())?
        } else {
            number::power(&natural(wanted.0.values().sum()), &positions.into())?
        };
        Ok(self.fillings.entry(wanted).or_insert(ways.into()).clone())
    }
}

impl Model for Bag {
    type Key = Key;

    fn starts(&mut self, program: &mut Program, prefix: &[Choice]) -> Result<Vec<Start<Key>>> {
        match prefix.split_first() {
            Some((size, letters)) => Ok(vec![self.follow(program, *size, letters)?.0]),
            None if self.pool.sizes.end() - self.pool.sizes.start() > MOST_EDGES as i128 => {
                Err(Fault::outgrown())
            }
            None => self
                .pool
                .sizes
                .clone()
                .map(|size| Ok(self.follow(program, size, &[])?.0))
                .collect(),
        }
    }

    fn starts_below(
        &mut self,
        program: &mut Program,
        prefix: &[Choice],
        bound: Choice,
    ) -> Result<Option<Vec<Start<Key>>>> {
        let Some((size, letters)) = prefix.split_first().filter(|_| {
            8 * self.heaps.len() as i128 <= self.pool.items.letters() || self.heaps.len() <= 3
        }) else {
            return Ok(None);
        };
        let (Start { key, node, .. }, seen) = self.follow(program, *size, letters)?;
        let (mut stock, mut edges) = (BTreeMap::<Sort, i128>::new(), Vec::new());
        for (((class, copies), all), (_, later)) in
            self.classes.supply(0).zip(self.classes.supply(bound))
        {
            *stock
                .entry(Sort {
                    heap: self.heap_of(&key, class, copies),
                    seen: 0,
                })
                .or_default() += all - later;
        }
        for (letter, times) in seen.into_iter().filter(|(letter, _)| *letter < bound) {
            *stock.entry(self.sort_of(&key, letter, 0)).or_default() -= 1;
            *stock.entry(self.sort_of(&key, letter, times)).or_default() += 1;
        }
        if key.left > 0 {
            self.draws(
                program,
                &key,
                stock.into_iter().collect(),
                letters.last().is_some_and(|last| *last < bound),
                &mut edges,
            );
        }
        Ok(Some(
            edges
                .into_iter()
                .filter_map(|edge| edge.start(program, node))
                .collect(),
        ))
    }

    fn expand(
        &mut self,
        program: &mut Program,
        key: &Key,
        edges: &mut Vec<Edge<Key>>,
    ) -> Result<()> {
        let heeds = key.node.map(|node| program.folds.reads_next(node));
        let (draws, defers) = (
            !self.may_defer || heeds != Some(false),
            self.may_defer && heeds != Some(true),
        );
        if key.left > 0 && draws {
            self.draws(program, key, self.stock(key), true, edges);
        }
        if key.left > 0 && defers {
            edges
                .iter_mut()
                .for_each(|edge| edge.from = Origin::Heedful);
            let unseen = program.event(Node::MISSING, []);
            let later = self.merged(
                program,
                Key {
                    left: key.left - 1,
                    deferred: key.deferred + 1,
                    ..key.clone()
                },
                unseen,
            );
            edges.push(Edge {
                from: if draws { Origin::Heedless } else { Origin::All },
                ..Edge::new(unseen, later, 1)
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
        let has_strides = self
            .family
            .downcast::<Arrangements>()
            .is_some_and(|family| !family.strides.is_empty());
        (!has_strides)
            .then(|| self.fill(key, key.left + key.deferred))
            .transpose()
    }

    fn level(&self, key: &Key) -> Option<i128> {
        Some(-i128::from(key.left))
    }
}
