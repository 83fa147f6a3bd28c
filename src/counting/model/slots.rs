//! Class by class: how many of these, then how many of those. It serves `choose` and `subsets`, and also `perm` and
//! `words` when the condition does not mind the order. A count of one kind is settled as soon as its class has gone by.

use std::collections::BTreeMap;
use std::ops::Range;

use itertools::Itertools;

use super::chain::{Chain, Chains};
use super::{Candidate, Edge, MOST_EDGES, Model, Origin, Start, Task};
use crate::counting::automaton::{Classes, Event, Field, Lookahead, Node, Program};
use crate::counting::budget;
use crate::counting::family::{Arrangements, Family, Selections, Words};
use crate::counting::fault::{Fault, Result};
use crate::counting::number::Number;
use crate::counting::tree::{Choice, Pool, state_after};
use crate::counting::value::Letter;

pub(crate) struct Slots {
    family: Family,
    pool: Pool,
    classes: Classes,
    /// The runs of letters of one class, if they go by in item order. Otherwise each class goes by at once.
    runs: Option<Vec<(Range<Letter>, usize, i128)>>,
    with_repeats: bool,
    /// Each selection counts once for each of its orders.
    is_arranged: bool,
    as_drawn: bool,
    /// The condition asks which entries are equal.
    minds_repeats: bool,
    chains: Chains<Slot>,
    /// The value of each class, if the condition watches the sum.
    values: Option<Vec<i128>>,
    /// The last chain that was looked at for that, as its values in order, each with its room.
    ladder: (Chain, Vec<(i128, i128)>),
}

/// Some items of one class, of which any number may be taken.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Slot {
    class: usize,
    /// Its place in the sequence that the condition was told of.
    rank: usize,
    items: i128,
    copies: i128,
    /// Of a single item: how many copies were taken before, and whether the condition has yet to hear of them.
    taken: i128,
    is_untold: bool,
    /// How many entries this slot and those after it can give.
    capacity: i128,
    /// How many entries the condition has yet to hear of, in this slot and those after it.
    untold: i128,
}

/// The slots still to come, and how many entries are left if the size is set.
type Key = (Chain, Option<i128>);

const MOST_SLOTS: i128 = 300_000;

impl Slots {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        let family = &task.question.family;
        let (with_repeats, is_arranged) = match (
            family.downcast::<Selections>(),
            family.downcast::<Arrangements>(),
        ) {
            (Some(selections), _) => (selections.with_repeats, false),
            (_, Some(arrangements)) if arrangements.strides.is_empty() => (false, true),
            _ if family.downcast::<Words>().is_some() => (true, true),
            _ => return Ok(None),
        };
        let marks = [Field::Fresh, Field::Seen, Field::Repeats];
        let Some((pool, mut program)) = family.pool().zip(
            task.compile(&marks, true)
                .filter(|program| !(is_arranged && program.is_ordered)),
        ) else {
            return Ok(None);
        };
        let Some(classes) = Classes::of(&mut program, &pool.items)? else {
            return Ok(None);
        };
        // Runs in item order give prefixes the same slots to come, so that they share a table.
        let wants_runs = program.is_ordered || task.needs_prefixes && !is_arranged;
        let runs = wants_runs
            .then(|| classes.in_order())
            .flatten()
            .filter(|runs| program.is_ordered || runs.len() < 5000);
        if program.is_ordered && runs.is_none() {
            return Ok(None);
        }
        let sequence = runs.as_ref().map_or(classes.entries.clone(), |runs| {
            runs.iter().map(|run| classes.entries[run.1]).collect()
        });
        let size = *pool.sizes.end() as f64;
        let minds_repeats = marks.iter().any(|mark| program.reads(*mark));
        let slots = if minds_repeats {
            pool.items.letters() as f64
        } else {
            sequence.len() as f64
        };
        let cost = slots
            * size
            * if is_arranged {
                size * if task.needs_prefixes {
                    size * slots
                } else {
                    1.0
                }
            } else {
                1.0
            };
        program.folds.set_schedule(sequence);
        let (family, pool, as_drawn) = (family.clone(), pool.clone(), task.question.as_drawn);
        let value = |entry: &Node| program.folds.as_number(*entry)?.to_i128();
        let values = program
            .tests_total()
            .then(|| classes.entries.iter().map(value).collect())
            .flatten();
        let (chains, ladder) = (Chains::new(), (Chain::EMPTY, Vec::new()));
        Slots {
            family,
            pool,
            classes,
            runs,
            with_repeats,
            is_arranged,
            as_drawn,
            minds_repeats,
            chains,
            values,
            ladder,
        }
        .candidate(program, cost)
    }

    fn rank_of(&self, letter: Letter) -> usize {
        self.runs.as_ref().map_or_else(
            || self.classes.class_of(letter),
            |runs| runs.partition_point(|run| run.0.end <= letter),
        )
    }

    /// The slots for the letters from `from` on. A letter in `taken` has had so many copies taken already.
    fn slots(
        &mut self,
        from: Letter,
        taken: &BTreeMap<Letter, i128>,
        is_one_by_one: bool,
    ) -> Result<Chain> {
        let mut heaps: BTreeMap<(usize, usize, i128), i128> = BTreeMap::new();
        match &self.runs {
            Some(runs) => heaps.extend(runs.iter().enumerate().skip(self.rank_of(from)).map(
                |(rank, (letters, class, copies))| {
                    (
                        (rank, *class, *copies),
                        letters.end - letters.start.max(from),
                    )
                },
            )),
            None => self
                .classes
                .supply(from)
                .for_each(|((class, copies), items)| {
                    *heaps.entry((class, class, copies)).or_default() += items
                }),
        }
        let slot = |(rank, class, copies), items| Slot {
            class,
            rank,
            items,
            copies,
            taken: 0,
            is_untold: false,
            capacity: 0,
            untold: 0,
        };
        let mut slots = Vec::new();
        for (letter, taken) in taken {
            let heap = (
                self.rank_of(*letter),
                self.classes.class_of(*letter),
                self.pool.items.copies(*letter),
            );
            heaps.entry(heap).and_modify(|items| *items -= 1);
            slots.push(Slot {
                taken: *taken,
                is_untold: self.is_arranged,
                ..slot(heap, 1)
            });
        }
        for (heap @ (_, class, copies), items) in heaps.into_iter().filter(|(_, items)| *items > 0)
        {
            let is_single = is_one_by_one
                || if self.with_repeats {
                    self.minds_repeats
                } else {
                    copies > 1 && (self.minds_repeats || !self.as_drawn)
                };
            match is_single {
                _ if self.classes.barred[class] => {}
                true if items + slots.len() as i128 > MOST_SLOTS => return Err(Fault::outgrown()),
                true => slots.extend((0..items).map(|_| slot(heap, 1))),
                false => slots.push(slot(heap, items)),
            }
        }
        if self.is_arranged {
            slots.sort_by_key(|slot| slot.rank);
        }
        // From here on a slot's rank is the least of any that is still to come.
        let (mut capacity, mut rank, mut untold) = (0_i128, usize::MAX, 0);
        for slot in slots.iter_mut().rev() {
            (capacity, rank) = (
                capacity.saturating_add(self.room(slot)),
                rank.min(slot.rank),
            );
            untold += if slot.is_untold { slot.taken } else { 0 };
            (slot.capacity, slot.rank, slot.untold) = (capacity, rank, untold);
        }
        Ok(self.chains.of(slots.into_iter()))
    }

    fn room(&self, slot: &Slot) -> i128 {
        if self.with_repeats {
            i128::MAX
        } else {
            slot.items.saturating_mul(slot.copies) - slot.taken
        }
    }

    /// The least and the most that so many entries from these slots can add up to.
    fn totals(&mut self, chain: Chain, entries: i128) -> Option<(i128, i128)> {
        let values = self.values.as_ref()?;
        if self.ladder.0 != chain {
            let slots = std::iter::successors(self.chains.split(chain), |(_, rest)| {
                self.chains.split(*rest)
            });
            self.ladder = (
                chain,
                slots
                    .map(|(slot, _)| (values[slot.class], self.room(slot)))
                    .sorted()
                    .collect(),
            );
        }
        let fill = |rungs: &mut dyn Iterator<Item = &(i128, i128)>| {
            let taken = rungs.scan(entries, |left, (value, room)| {
                let taken = (*left).min(*room);
                (std::mem::replace(left, *left - taken) > 0).then_some(taken * value)
            });
            taken.sum()
        };
        Some((
            fill(&mut self.ladder.1.iter()),
            fill(&mut self.ladder.1.iter().rev()),
        ))
    }

    fn entry(&self, program: &mut Program, class: usize, seen: i128) -> Event {
        program.event(
            self.classes.entries[class],
            [
                (Field::Fresh, (seen == 0).into()),
                (Field::Seen, seen),
                (Field::Repeats, (seen > 0).into()),
            ],
        )
    }

    /// From the ways to take `taken` items of a slot to the ways to take one more: a numerator and a denominator.
    fn growth(&self, slot: &Slot, taken: i128, left: i128) -> (Number, Number) {
        let objects = if self.as_drawn {
            slot.items.saturating_mul(slot.copies)
        } else {
            slot.items
        };
        let (more, same) = match (self.with_repeats, self.is_arranged) {
            _ if objects == 1 => (1, 1),
            (true, true) => (objects, 1),
            (true, false) => (objects + taken, taken + 1),
            (false, true) => (objects - taken, 1),
            (false, false) => (objects - taken, taken + 1),
        };
        let (positions, filled) = if self.is_arranged {
            (left - taken, taken + 1)
        } else {
            (1, 1)
        };
        (
            &Number::from(more) * &positions.into(),
            &Number::from(same) * &filled.into(),
        )
    }

    /// The condition after the entries of a selection's prefix.
    fn tell(&self, program: &mut Program, letters: &[Letter]) -> Node {
        let seen = letters
            .iter()
            .dedup_with_count()
            .flat_map(|(times, letter)| (0..times as i128).map(|seen| (*letter, seen)));
        seen.fold(program.root, |node, (letter, seen)| {
            let entry = self.entry(program, self.classes.class_of(letter), seen);
            program.folds.step(node, entry)
        })
    }

    /// The start of a selection's prefix, with no next letter below `floor`.
    fn start_from(
        &mut self,
        program: &mut Program,
        prefix: &[Choice],
        floor: Letter,
    ) -> Result<Start<Key>> {
        let [left, least, used] = state_after(&*self.family, prefix)?[..] else {
            return Err(Fault::outgrown());
        };
        let used = if self.with_repeats {
            prefix[1..]
                .iter()
                .filter(|letter| **letter == least)
                .count() as i128
        } else {
            used
        };
        let taken = (used > 0 && floor <= least)
            .then_some((least, used))
            .into_iter()
            .collect();
        let chain = if left == 0 {
            Chain::EMPTY
        } else {
            self.slots(least.max(floor), &taken, false)?
        };
        let (node, gone) = (self.tell(program, &prefix[1..]), self.gone(program, chain));
        Ok(Start::at(
            (chain, Some(left)),
            gone.map_or(node, |gone| program.folds.step(node, gone)),
        ))
    }

    fn gone(&self, program: &mut Program, to_come: Chain) -> Option<Event> {
        program.folds.exhausted(self.chains.split(to_come)?.0.rank)
    }
}

impl Model for Slots {
    type Key = Key;

    fn starts(&mut self, program: &mut Program, prefix: &[Choice]) -> Result<Vec<Start<Key>>> {
        match prefix.split_first() {
            Some(_) if !self.is_arranged => Ok(vec![self.start_from(program, prefix, 0)?]),
            Some((size, letters)) => {
                let taken = letters
                    .iter()
                    .counts()
                    .into_iter()
                    .map(|(letter, times)| (*letter, times as i128))
                    .collect();
                Ok(vec![Start::at(
                    (
                        self.slots(0, &taken, false)?,
                        Some(size - letters.len() as i128),
                    ),
                    program.root,
                )])
            }
            None if self
                .family
                .downcast::<Selections>()
                .is_some_and(Selections::is_subsets) =>
            {
                Ok(vec![Start::at(
                    (self.slots(0, &BTreeMap::new(), true)?, None),
                    program.root,
                )])
            }
            None if self.pool.sizes.end() - self.pool.sizes.start() > MOST_EDGES as i128 => {
                Err(Fault::outgrown())
            }
            None => {
                let chain = self.slots(0, &BTreeMap::new(), false)?;
                Ok(self
                    .pool
                    .sizes
                    .clone()
                    .map(|size| Start::at((chain, Some(size)), program.root))
                    .collect())
            }
        }
    }

    fn starts_below(
        &mut self,
        program: &mut Program,
        prefix: &[Choice],
        bound: Choice,
    ) -> Result<Option<Vec<Start<Key>>>> {
        if self.is_arranged || prefix.is_empty() {
            return Ok(None);
        }
        let later = Start {
            weight: (-1).into(),
            ..self.start_from(program, prefix, bound)?
        };
        Ok(Some(vec![self.start_from(program, prefix, 0)?, later]))
    }

    fn expand(
        &mut self,
        program: &mut Program,
        &(chain, left): &Key,
        edges: &mut Vec<Edge<Key>>,
    ) -> Result<()> {
        let Some((&slot, rest)) = self.chains.split(chain) else {
            return Ok(());
        };
        let (most, later) = (
            self.room(&slot).min(left.unwrap_or(i128::MAX)),
            self.chains.split(rest).map_or(0, |(next, _)| next.capacity),
        );
        if most as f64 * (slot.items as f64).log2().max(1.0) > 2e5 {
            return Err(Fault::outgrown());
        }
        let (then, link) = (self.gone(program, rest), |entry, from| Edge {
            entry,
            from,
            then: None,
            to: None,
            weight: Number::ZERO,
        });
        edges.push(link(None, Origin::All));
        edges.extend(
            (0..slot.taken)
                .filter(|_| slot.is_untold)
                .map(|seen| link(Some(self.entry(program, slot.class, seen)), Origin::Chain)),
        );
        let (mut weight, mut entry) = (Number::ONE, None);
        for taken in 0..=most {
            budget::poll()?;
            let left = left.map(|left| left - taken);
            let to = match left {
                Some(0) if !self.is_arranged => Some((Chain::EMPTY, left)),
                _ => left
                    .is_none_or(|left| left <= later)
                    .then_some((rest, left)),
            };
            edges.push(Edge {
                then,
                to,
                weight: weight.clone(),
                ..link(entry, Origin::Chain)
            });
            if taken < most {
                let (more, same) = self.growth(&slot, taken, left.map_or(0, |left| left + taken));
                weight = weight.times(&more)?.over(&same)?;
                entry = if taken == 0 || self.minds_repeats {
                    Some(self.entry(
                        program,
                        slot.class,
                        if slot.items == 1 {
                            slot.taken + taken
                        } else {
                            0
                        },
                    ))
                } else {
                    entry
                };
            }
        }
        Ok(())
    }

    fn lookahead(&mut self, program: &Program, &(chain, left): &Key) -> Option<Lookahead> {
        let (next, _) = self.chains.split(chain)?;
        let lookahead = program.lookahead(
            left.unwrap_or(0) + next.untold,
            left.unwrap_or(next.capacity).saturating_add(next.untold),
        )?;
        let totals = left
            .filter(|_| next.untold == 0)
            .and_then(|left| self.totals(chain, left));
        Some(match totals {
            Some((least, most)) => lookahead.adding_up_to(least, most),
            None => lookahead,
        })
    }

    fn ending(&mut self, (chain, left): &Key) -> Result<Number> {
        Ok(i64::from(*chain == Chain::EMPTY && left.unwrap_or(0) == 0).into())
    }

    fn level(&self, (chain, _): &Key) -> Option<i128> {
        Some(-i128::from(chain.length))
    }
}
