//! Descents, ascents and inversions, by the Lehmer code.
//!
//! All that matters of the next entry is its rank among the items that are left: that is its number
//! of inversions, and it falls if that is below the rank of the last entry. So the state is that
//! rank, and how many items are left in each run of one class: about n² states for one run.

use smallvec::SmallVec;

use super::fit::Orders;
use crate::counting::automaton::{Classes, Event, Field, Lookahead, Node, Program};
use crate::counting::fault::{OrInternal, Result};
use crate::counting::model::candidate::Candidate;
use crate::counting::model::graph::{Edge, Model, Start, letters_of, one_if};
use crate::counting::model::task::Task;
use crate::counting::number::Number;
use crate::counting::tree::Choice;

const MOST_RUNS: usize = 12;

pub(crate) struct Ranks {
    size: u32,
    /// In item order.
    runs: Vec<Run>,
}

/// Consecutive items of one class.
struct Run {
    /// The item that stands for them.
    entry: Node,
    length: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    /// How many entries are still to come.
    left: u32,
    /// How many items are left in each run.
    stock: SmallVec<[u32; 4]>,
    cursor: Cursor,
}

/// After an entry, a cursor moves down or up from its rank until it stops at the next entry.
/// Prefixes that end at different ranks then merge on the way, which saves a factor of n, just as
/// prefix sums would.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cursor {
    /// The last entry does not matter.
    Free,
    Falling(u32),
    Rising(u32),
}

impl Cursor {
    /// The cursor at the next rank down, if there is one.
    fn below(rank: u32) -> Option<Cursor> {
        rank.checked_sub(1).map(Cursor::Falling)
    }

    /// The cursor that rises from this rank, if so many items have it.
    fn rising_from(rank: u32, items: u32) -> Option<Cursor> {
        (rank < items).then_some(Cursor::Rising(rank))
    }
}

impl Key {
    fn items(&self) -> u32 {
        self.stock.iter().sum()
    }

    fn with_cursor(&self, cursor: Cursor) -> Key {
        Key {
            cursor,
            ..self.clone()
        }
    }

    /// The run of the item that has this rank among those left.
    fn run_of(&self, rank: u32) -> Option<usize> {
        let mut passed = 0;
        for (run, items) in self.stock.iter().enumerate() {
            passed += items;
            if rank < passed {
                return Some(run);
            }
        }
        None
    }

    /// The states with each cursor that can set out once the item of this rank has been taken.
    fn onwards(self, program: &Program, rank: u32) -> impl Iterator<Item = Key> + use<> {
        let cursors = if self.left > 0 && program.reads(Field::Falls) {
            [Cursor::below(rank), Cursor::rising_from(rank, self.items())]
        } else {
            [Some(Cursor::Free), None]
        };
        cursors
            .into_iter()
            .flatten()
            .map(move |cursor| self.with_cursor(cursor))
    }
}

impl Ranks {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        let Some(orders) = Orders::of(task) else {
            return Ok(None);
        };
        // A smaller item that is left makes an inversion only if it is sure to come.
        let fields: &[Field] = if orders.are_permutations {
            &[Field::Falls, Field::Inversions]
        } else {
            &[Field::Falls]
        };
        let Some(mut program) = orders.compile_reading(fields) else {
            return Ok(None);
        };
        let Some(classes) = Classes::of(&mut program, &orders.pool.items)? else {
            return Ok(None);
        };
        let Some(class_runs) = classes.runs().filter(|runs| runs.len() <= MOST_RUNS) else {
            return Ok(None);
        };
        let mut runs = Vec::new();
        for run in class_runs {
            runs.push(Run {
                entry: classes.entries[run.class],
                length: (run.letters.end - run.letters.start) as u32,
            });
        }
        let stocks: f64 = runs.iter().map(|run| f64::from(run.length) + 1.0).product();
        let cost = orders.size as f64 * stocks;
        let size = orders.size as u32;
        Ok(Some(Candidate::new(Ranks { size, runs }, program, cost)))
    }

    /// Takes the item of this rank out of the stock, and gives its arrival.
    fn take(&self, program: &mut Program, key: &mut Key, rank: u32, falls: bool) -> Result<Event> {
        let run = key
            .run_of(rank)
            .or_internal("an item of each rank is left")?;
        key.left -= 1;
        key.stock[run] -= 1;
        let fields = [
            (Field::Falls, falls.into()),
            (Field::Inversions, rank.into()),
        ];
        Ok(program.event(self.runs[run].entry, fields))
    }
}

impl Model for Ranks {
    type Key = Key;

    fn starts(&mut self, program: &mut Program, prefix: &[Choice]) -> Result<Vec<Start<Key>>> {
        let mut key = Key {
            left: self.size,
            stock: self.runs.iter().map(|run| run.length).collect(),
            cursor: Cursor::Free,
        };
        let mut node = program.root;
        let mut used_sorted = Vec::new();
        let mut last_letter = Choice::MIN;
        let mut rank = 0;
        for letter in letters_of(prefix) {
            let smaller = used_sorted.partition_point(|used| used < letter);
            used_sorted.insert(smaller, *letter);
            rank = *letter as u32 - smaller as u32;
            let entry = self.take(program, &mut key, rank, *letter < last_letter)?;
            node = program.step(node, entry);
            last_letter = *letter;
        }
        let keys = key.onwards(program, rank);
        Ok(keys.map(|key| Start::at(key, node)).collect())
    }

    /// The cursor moves on, or the item at it is taken.
    fn expand(
        &mut self,
        program: &mut Program,
        key: &Key,
        edges: &mut Vec<Edge<Key>>,
    ) -> Result<()> {
        let (ranks, moved) = match key.cursor {
            Cursor::Free if key.left == 0 => return Ok(()),
            Cursor::Free => (0..key.items(), None),
            Cursor::Falling(rank) => (rank..rank + 1, Cursor::below(rank)),
            Cursor::Rising(rank) => (rank..rank + 1, Cursor::rising_from(rank + 1, key.items())),
        };
        if let Some(cursor) = moved {
            edges.push(Edge::new(None, key.with_cursor(cursor), 1));
        }
        let falls = matches!(key.cursor, Cursor::Falling(_));
        for rank in ranks {
            let mut next = key.clone();
            let entry = self.take(program, &mut next, rank, falls)?;
            edges.extend(
                next.onwards(program, rank)
                    .map(|to| Edge::new(entry, to, 1)),
            );
        }
        Ok(())
    }

    fn lookahead(&mut self, program: &Program, key: &Key) -> Option<Lookahead> {
        program.lookahead(key.left.into(), key.left.into())
    }

    fn ending(&mut self, key: &Key) -> Result<Number> {
        Ok(one_if(key.left == 0))
    }

    /// By entries taken, and then by how far the cursor has gone its own way.
    fn level(&self, key: &Key) -> Option<i128> {
        let moved = match key.cursor {
            Cursor::Free => 0,
            Cursor::Falling(rank) => -i128::from(rank),
            Cursor::Rising(rank) => rank.into(),
        };
        Some(moved - (i128::from(key.left) << u32::BITS))
    }
}
