//! Descents, ascents and inversions. All that matters of the next entry is its rank among the items that are left.

use smallvec::SmallVec;

use super::reading;
use crate::counting::automaton::{Classes, Event, Field, Lookahead, Node, Program};
use crate::counting::fault::Result;
use crate::counting::model::{Candidate, Edge, Model, Start, Task};
use crate::counting::number::Number;
use crate::counting::tree::Choice;

pub(crate) struct Ranks {
    size: u32,
    /// Each run of items of one class, in item order: an item of it, and its length.
    runs: Vec<(Node, u32)>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    left: u32,
    /// How many items are left in each run.
    stock: SmallVec<[u32; 4]>,
    hand: Hand,
}

/// After an entry, a hand moves down or up from its rank until it stops at the next entry. Prefixes that end at
/// different ranks then merge on the way, which saves a factor of n.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Hand {
    /// The last entry does not matter.
    Free,
    Falling(u32),
    Rising(u32),
}

impl Ranks {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        const MOST_RUNS: usize = 12;
        let read = reading(task, |family| {
            if family.is_permutations() {
                &[Field::Falls, Field::Inversions]
            } else {
                &[Field::Falls]
            }
        });
        let Some((pool, size, mut program)) = read else {
            return Ok(None);
        };
        let runs = Classes::of(&mut program, &pool.items)?.and_then(|classes| {
            let runs = classes.in_order().filter(|runs| runs.len() <= MOST_RUNS)?;
            Some(
                runs.into_iter()
                    .map(|(letters, class, _)| {
                        (classes.entries[class], (letters.end - letters.start) as u32)
                    })
                    .collect::<Vec<_>>(),
            )
        });
        let Some(runs) = runs else { return Ok(None) };
        let cost = size as f64
            * runs
                .iter()
                .map(|run| f64::from(run.1) + 1.0)
                .product::<f64>();
        Ranks {
            size: size as u32,
            runs,
        }
        .candidate(program, cost)
    }

    /// Takes the item of this rank out of the stock.
    fn take(&self, program: &mut Program, key: &mut Key, rank: u32, falls: bool) -> Event {
        let run = key
            .stock
            .iter()
            .scan(0, |passed, items| {
                Some(*passed + items).inspect(|sum| *passed = *sum)
            })
            .position(|passed| rank < passed)
            .unwrap_or(0);
        (key.left, key.stock[run]) = (key.left - 1, key.stock[run] - 1);
        program.event(
            self.runs[run].0,
            [
                (Field::Falls, falls.into()),
                (Field::Inversions, rank.into()),
            ],
        )
    }

    /// Where the hand goes after an entry of this rank.
    fn onwards(program: &Program, key: Key, rank: u32) -> impl Iterator<Item = Key> + use<> {
        let hands = match key.left > 0 && program.reads(Field::Falls) {
            true => [
                rank.checked_sub(1).map(Hand::Falling),
                (rank < key.stock.iter().sum()).then_some(Hand::Rising(rank)),
            ],
            false => [Some(Hand::Free), None],
        };
        hands.into_iter().flatten().map(move |hand| Key {
            hand,
            ..key.clone()
        })
    }
}

impl Model for Ranks {
    type Key = Key;

    fn starts(&mut self, program: &mut Program, prefix: &[Choice]) -> Result<Vec<Start<Key>>> {
        let mut key = Key {
            left: self.size,
            stock: self.runs.iter().map(|run| run.1).collect(),
            hand: Hand::Free,
        };
        let (mut node, mut used, mut last) = (program.root, Vec::new(), (Choice::MIN, 0));
        for letter in prefix.iter().skip(1) {
            let smaller = used.partition_point(|used| used < letter);
            used.insert(smaller, *letter);
            let rank = *letter as u32 - smaller as u32;
            let entry = self.take(program, &mut key, rank, *letter < last.0);
            (node, last) = (program.folds.step(node, entry), (*letter, rank));
        }
        Ok(Ranks::onwards(program, key, last.1)
            .map(|key| Start::at(key, node))
            .collect())
    }

    fn expand(
        &mut self,
        program: &mut Program,
        key: &Key,
        edges: &mut Vec<Edge<Key>>,
    ) -> Result<()> {
        let items: u32 = key.stock.iter().sum();
        let (ranks, moved) = match key.hand {
            Hand::Free => (0..if key.left > 0 { items } else { 0 }, None),
            Hand::Falling(rank) => (rank..rank + 1, rank.checked_sub(1).map(Hand::Falling)),
            Hand::Rising(rank) => (
                rank..rank + 1,
                (rank + 1 < items).then_some(Hand::Rising(rank + 1)),
            ),
        };
        edges.extend(moved.map(|hand| {
            Edge::new(
                None,
                Key {
                    hand,
                    ..key.clone()
                },
                1,
            )
        }));
        for rank in ranks {
            let mut next = key.clone();
            let entry = self.take(
                program,
                &mut next,
                rank,
                matches!(key.hand, Hand::Falling(_)),
            );
            edges.extend(Ranks::onwards(program, next, rank).map(|to| Edge::new(entry, to, 1)));
        }
        Ok(())
    }

    fn lookahead(&mut self, program: &Program, key: &Key) -> Option<Lookahead> {
        program.lookahead(key.left.into(), key.left.into())
    }

    fn ending(&mut self, key: &Key) -> Result<Number> {
        Ok(i64::from(key.left == 0).into())
    }

    fn level(&self, key: &Key) -> Option<i128> {
        let moved = match key.hand {
            Hand::Free => 0,
            Hand::Falling(rank) => -i128::from(rank),
            Hand::Rising(rank) => rank.into(),
        };
        Some(moved - (i128::from(key.left) << 32))
    }
}
