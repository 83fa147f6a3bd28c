//! The states of a sweep over a grid, and the edges between them.

use indexmap::IndexSet;

use super::diagram::{BROKEN, Diagram, KEPT, Vertex};
use crate::counting::automaton::{Event, Lookahead, Program};
use crate::counting::fault::Result;
use crate::counting::model::graph::{Edge, Model, Start, letters_of, one_if};
use crate::counting::number::Number;
use crate::counting::tree::Choice;

pub(crate) struct Lines {
    pub(super) diagram: Diagram,
    pub(super) course: Course,
    /// For each letter.
    pub(super) events: Vec<Event>,
    /// Whether an item can be used only once.
    pub(super) is_limited: bool,
    /// The letters of the prefixes that have been asked about, where the sweep is by columns.
    pub(super) prefixes: IndexSet<Vec<Choice>>,
}

/// The order in which the cells are met, and the rules that read each.
pub(super) struct Course {
    /// For each cell, its position in the member.
    pub positions: Vec<usize>,
    pub readers: Vec<Vec<Reader>>,
    /// How many cells are in a line of the sweep. The rules across the lines have the first slots.
    pub breadth: usize,
    /// What is in each slot at first.
    pub roots: Box<[Vertex]>,
    /// Whether only the multiset of the first slots matters.
    pub merges: bool,
    pub is_in_member_order: bool,
}

/// A rule that reads a cell. It has a slot of the state from its first cell to its last.
#[derive(Clone, Copy)]
pub(super) struct Reader {
    pub slot: usize,
    /// The rule's root, if this is its first cell.
    pub opens: Option<Vertex>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    cell: u32,
    /// The place among the prefixes of the one that the cells must agree with.
    prefix: Option<u32>,
    /// A bit for each letter that is used up.
    used: u64,
    slots: Box<[Vertex]>,
}

impl Lines {
    /// The state after a letter, unless that breaks a rule.
    fn after(&self, key: &Key, letter: usize) -> Option<Key> {
        let readers = &self.course.readers[key.cell as usize];
        let next = |reader: &Reader| {
            let node = reader.opens.unwrap_or(key.slots[reader.slot]);
            self.diagram.after(node, letter)
        };
        let bit = u64::from(self.is_limited) << letter;
        if key.used & bit != 0 || readers.iter().any(|reader| next(reader) == BROKEN) {
            return None;
        }
        let mut after = key.clone();
        after.cell += 1;
        after.used |= bit;
        for reader in readers {
            after.slots[reader.slot] = next(reader);
        }
        Some(after)
    }

    /// Sorts the columns that have their cell in this line, and likewise the others.
    fn merged(&self, mut key: Key) -> Key {
        if self.course.merges && key.prefix.is_none() {
            let breadth = self.course.breadth;
            let (done, to_do) = key.slots[..breadth].split_at_mut(key.cell as usize % breadth);
            done.sort_unstable();
            to_do.sort_unstable();
        }
        key
    }

    /// The letter that the prefix sets for the next cell, if it does.
    fn set_letter(&self, key: &Key) -> Option<Choice> {
        let prefix = &self.prefixes[key.prefix? as usize];
        prefix
            .get(self.course.positions[key.cell as usize])
            .copied()
    }

    fn cells_left(&self, key: &Key) -> usize {
        self.course.positions.len() - key.cell as usize
    }
}

impl Model for Lines {
    type Key = Key;

    fn starts(&mut self, program: &mut Program, prefix: &[Choice]) -> Result<Vec<Start<Key>>> {
        let letters = letters_of(prefix);
        let mut key = Key {
            cell: 0,
            prefix: None,
            used: 0,
            slots: self.course.roots.clone(),
        };
        let mut node = program.root;
        if self.course.is_in_member_order {
            for letter in letters {
                let Some(after) = self.after(&key, *letter as usize) else {
                    return Ok(Vec::new());
                };
                key = after;
                node = program.step(node, self.events[*letter as usize]);
            }
        } else if !letters.is_empty() {
            key.prefix = Some(self.prefixes.insert_full(letters.to_vec()).0 as u32);
        }
        Ok(vec![Start::at(self.merged(key), node)])
    }

    fn expand(&mut self, _: &mut Program, key: &Key, edges: &mut Vec<Edge<Key>>) -> Result<()> {
        if self.cells_left(key) == 0 {
            return Ok(());
        }
        let set_letter = self.set_letter(key);
        for (letter, event) in self.events.iter().enumerate() {
            if set_letter.is_none_or(|set| set == letter as Choice)
                && let Some(after) = self.after(key, letter)
            {
                edges.push(Edge::new(*event, self.merged(after), 1));
            }
        }
        Ok(())
    }

    /// After its last cell a rule is either broken or kept.
    fn ending(&mut self, key: &Key) -> Result<Number> {
        let are_kept = || key.slots.iter().all(|node| *node == KEPT);
        Ok(one_if(self.cells_left(key) == 0 && are_kept()))
    }

    fn lookahead(&mut self, program: &Program, key: &Key) -> Option<Lookahead> {
        let left = self.cells_left(key) as i128;
        program.lookahead(left, left)
    }

    fn level(&self, key: &Key) -> Option<i128> {
        Some(key.cell.into())
    }
}
