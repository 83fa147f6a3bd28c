//! `partitions`, part by part from the largest: how many of this size, then how many of the next.
//!
//! With weights it also serves compositions, boxes and groups, when the condition minds only which sizes there are.

use std::collections::hash_map::Entry;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Candidate, Edge, Model, Origin, Start, Task};
use crate::counting::automaton::{Classes, Event, Field, Lookahead, Program};
use crate::counting::family::{Boxes, Compositions, Distributions, Partitions, Solutions};
use crate::counting::fault::{Fault, Result};
use crate::counting::number::{self, Number};
use crate::counting::tree::{Choice, natural};

pub(crate) struct Parts {
    family: Partitions,
    classes: Classes,
    /// For each size, the largest that is no larger and is not barred.
    open_sizes: Vec<Option<i32>>,
    minds_repeats: bool,
    weights: Weights,
    binomials: FxHashMap<(i32, i32), Number>,
}

/// Which members one partition stands for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Weights {
    /// One for each order of its parts.
    is_arranged: bool,
    /// One for each way to fill its parts with different items.
    is_filled: bool,
}

/// The partitions that a family's members come down to, if their entries are sorted.
fn sorted(task: Task) -> Option<(Partitions, Weights)> {
    let (family, arranged) = (
        &task.question.family,
        Weights {
            is_arranged: true,
            is_filled: false,
        },
    );
    if let Some(partitions) = family.downcast::<Partitions>() {
        Some((Partitions { ..*partitions }, Weights::default()))
    } else if task.needs_prefixes {
        None
    } else if let Some(&Compositions { total, parts }) = family.downcast() {
        Some((
            Partitions {
                total,
                parts,
                are_boxes: false,
            },
            arranged,
        ))
    } else if let Some(sum) = family.downcast::<Solutions>() {
        (!sum.at_most && sum.total >= 0 && sum.terms.iter().all(|term| term.1 == 1)).then_some((
            Partitions {
                total: sum.total,
                parts: Some(sum.unknowns),
                are_boxes: true,
            },
            arranged,
        ))
    } else {
        let Distributions {
            items,
            size,
            boxes,
            sizes: None,
        } = family.downcast()?
        else {
            return None;
        };
        let partitions = Partitions {
            total: *size,
            parts: boxes.number(),
            are_boxes: !matches!(boxes, Boxes::Groups(_)),
        };
        (!items.has_copies() || task.question.as_drawn).then_some((
            partitions,
            Weights {
                is_arranged: boxes.are_named(),
                is_filled: true,
            },
        ))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key {
    left: i32,
    parts: Option<i32>,
    /// The size to decide on next, if any is left, and how many parts of it there are already.
    size: Option<i32>,
    seen: i32,
    /// How many parts there are so far, if that is needed to count their orders.
    placed: i32,
}

impl Parts {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        const LARGEST: i128 = 1 << 18;
        let (family, marks) = (
            &task.question.family,
            [Field::Fresh, Field::Seen, Field::Repeats],
        );
        let fits = |(family, _): &(Partitions, Weights)| {
            family.total <= LARGEST && family.parts <= Some(LARGEST)
        };
        let Some((partitions, weights)) = sorted(task).filter(fits) else {
            return Ok(None);
        };
        let is_plain = weights == Weights::default();
        let Some(mut program) = task
            .compile(&marks, true)
            .filter(|program| is_plain || !program.is_ordered)
        else {
            return Ok(None);
        };
        let Some(classes) = Classes::of(&mut program, &family.alphabet().unwrap_or_default())?
        else {
            return Ok(None);
        };
        let (least, total) = (partitions.least_part(), partitions.total);
        let entry = |size: i128| classes.class_of(size - least);
        let open_sizes = (0..=total).scan(None, |open, size| {
            *open = if size >= least && !classes.barred[entry(size)] {
                Some(size as i32)
            } else {
                *open
            };
            Some(*open)
        });
        let open_sizes = open_sizes.collect();
        program.folds.set_schedule(
            (least..=total)
                .rev()
                .map(|size| classes.entries[entry(size)])
                .collect(),
        );
        let minds_repeats = marks.iter().any(|mark| program.reads(*mark));
        let cost = (total * total) as f64
            * if is_plain {
                1.0
            } else {
                4.0 * partitions.parts.unwrap_or(total) as f64
            };
        Parts {
            family: partitions,
            classes,
            open_sizes,
            minds_repeats,
            weights,
            binomials: FxHashMap::default(),
        }
        .candidate(program, cost)
    }

    /// From the ways to take `taken` parts of a size to the ways to take one more.
    fn grow(&mut self, mut ways: Number, key: &Key, size: i32, taken: i32) -> Result<Number> {
        let (
            Weights {
                is_arranged,
                is_filled,
            },
            left,
        ) = (self.weights, key.left - taken * size);
        if is_filled {
            ways = ways.times(match self.binomials.entry((left, size)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new
                    .insert(number::binomial(&natural(left.into()), &natural(size.into()))?.into()),
            })?;
        }
        if is_arranged {
            ways = ways.times(
                &i64::from(
                    key.parts
                        .map_or(key.placed + taken + 1, |parts| parts - taken),
                )
                .into(),
            )?;
        }
        if is_arranged || is_filled && size > 0 {
            ways.over(&i64::from(taken + 1).into())
        } else {
            Ok(ways)
        }
    }

    fn entry(&self, program: &mut Program, size: i32, seen: i32) -> Event {
        let class = self
            .classes
            .class_of(i128::from(size) - self.family.least_part());
        program.event(
            self.classes.entries[class],
            [
                (Field::Fresh, (seen == 0).into()),
                (Field::Seen, seen.into()),
                (Field::Repeats, (seen > 0).into()),
            ],
        )
    }

    /// The state in which no part is above `largest`, unless no partition is left.
    fn key(&self, left: i32, parts: Option<i32>, largest: i32) -> Option<Key> {
        let (least, key) = (
            self.family.least_part() as i32,
            Key {
                left,
                parts,
                size: None,
                seen: 0,
                placed: 0,
            },
        );
        if left == 0 && parts.unwrap_or(0) == 0 {
            return Some(key);
        }
        let largest = largest
            .min(left - parts.map_or(0, |parts| (parts - 1) * least))
            .min(left);
        let size = (*self.open_sizes.get(usize::try_from(largest).ok()?)?)?;
        parts
            .is_none_or(|parts| parts > 0 && i64::from(parts) * i64::from(size) >= left.into())
            .then_some(Key {
                size: Some(size),
                ..key
            })
    }

    fn gone(&self, program: &mut Program, key: Key) -> Option<Event> {
        program
            .folds
            .exhausted((self.family.total - i128::from(key.size?)) as usize)
    }

    /// The start of a prefix, with no next part above `largest`.
    fn start(
        &mut self,
        program: &mut Program,
        prefix: &[Choice],
        largest: i128,
    ) -> Result<Option<Start<Key>>> {
        let sizes = prefix
            .iter()
            .map(|choice| self.family.flip(*choice) as i32)
            .collect_vec();
        let (mut node, mut last) = (program.root, (0, self.family.total as i32));
        for (times, size) in sizes.iter().dedup_with_count() {
            for seen in 0..times as i32 {
                let entry = self.entry(program, *size, seen);
                node = program.folds.step(node, entry);
            }
            last = (times as i32, *size);
        }
        let (left, parts) = (
            self.family.total as i32 - sizes.iter().sum::<i32>(),
            self.family
                .parts
                .map(|parts| parts as i32 - sizes.len() as i32),
        );
        let largest =
            i32::try_from(largest.clamp(-1, last.1.into())).map_err(|_| Fault::outgrown())?;
        let Some(key) = self.key(left, parts, largest) else {
            return Ok(None);
        };
        let node = self
            .gone(program, key)
            .map_or(node, |gone| program.folds.step(node, gone));
        Ok(Some(Start::at(
            Key {
                seen: if key.size == Some(last.1) && self.minds_repeats {
                    last.0
                } else {
                    0
                },
                ..key
            },
            node,
        )))
    }
}

impl Model for Parts {
    type Key = Key;

    fn starts(&mut self, program: &mut Program, prefix: &[Choice]) -> Result<Vec<Start<Key>>> {
        Ok(self
            .start(program, prefix, i128::MAX)?
            .into_iter()
            .collect())
    }

    fn starts_below(
        &mut self,
        program: &mut Program,
        prefix: &[Choice],
        bound: Choice,
    ) -> Result<Option<Vec<Start<Key>>>> {
        let small = self.start(
            program,
            prefix,
            self.family.flip(bound) - i128::from(self.family.are_boxes),
        )?;
        Ok(Some(match self.family.are_boxes {
            true => small.into_iter().collect(),
            false => self
                .start(program, prefix, i128::MAX)?
                .into_iter()
                .chain(small.map(|start| Start {
                    weight: (-1).into(),
                    ..start
                }))
                .collect(),
        }))
    }

    fn expand(
        &mut self,
        program: &mut Program,
        key: &Key,
        edges: &mut Vec<Edge<Key>>,
    ) -> Result<()> {
        let Some(size) = key.size else { return Ok(()) };
        let most = key
            .left
            .checked_div(size)
            .unwrap_or(i32::MAX)
            .min(key.parts.unwrap_or(i32::MAX));
        let (mut entry, mut gone, mut ways) = (None, (None, None), Number::ONE);
        let counts_parts = self.weights.is_arranged && key.parts.is_none();
        for taken in 0..=most {
            if taken > 0 {
                ways = self.grow(ways, key, size, taken - 1)?;
            }
            if taken > 0 && (taken <= 2 || program.reads(Field::Seen)) {
                entry = Some(self.entry(program, size, key.seen + taken - 1));
            }
            let to = self.key(
                key.left - taken * size,
                key.parts.map(|parts| parts - taken),
                size - 1,
            );
            let to = to.map(|to| Key {
                placed: if counts_parts && to.size.is_some() {
                    key.placed + taken
                } else {
                    0
                },
                ..to
            });
            if let Some(to) = to.filter(|to| to.size != gone.0) {
                gone = (to.size, self.gone(program, to));
            }
            edges.push(Edge {
                entry,
                from: if taken == 0 {
                    Origin::All
                } else {
                    Origin::Chain
                },
                then: gone.1,
                to,
                weight: ways.clone(),
            });
        }
        Ok(())
    }

    fn lookahead(&mut self, program: &Program, key: &Key) -> Option<Lookahead> {
        program.lookahead(
            key.parts.unwrap_or(0).into(),
            key.parts.unwrap_or(key.left).into(),
        )
    }

    fn ending(&mut self, key: &Key) -> Result<Number> {
        Ok(i64::from(key.size.is_none()).into())
    }

    fn level(&self, key: &Key) -> Option<i128> {
        Some(-i128::from(key.size.unwrap_or(-1)))
    }
}
