//! Sorts the items into classes that a condition cannot tell apart (alphabet compression).
//!
//! Two items are in one class if every view of the condition is the same for both. One period of
//! each piece of a range is inspected, so the cost does not grow with the length of the range.

use std::ops::Range;

use indexmap::IndexSet;
use itertools::Itertools;

use super::cuts::{MOST_INSPECTED, Piece, pieces};
use super::node::Node;
use super::program::Program;
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::value::{Collection, Letter};

pub(crate) struct Classes {
    /// One item of each class, which stands for it.
    pub entries: Vec<Node>,
    /// For each class, whether the condition forbids it everywhere.
    pub barred: Vec<bool>,
    /// In order of their letters.
    pub stretches: Vec<Stretch>,
}

/// Consecutive letters with the same number of copies, whose classes repeat a pattern.
pub(crate) struct Stretch {
    pub letters: Range<Letter>,
    pub copies: i128,
    pub pattern: Vec<usize>,
}

/// Consecutive letters of one class, with the same number of copies.
pub(crate) struct ClassRun {
    pub letters: Range<Letter>,
    pub class: usize,
    pub copies: i128,
}

/// So many different items of one class, with the same number of copies.
pub(crate) struct Batch {
    pub class: usize,
    pub copies: i128,
    pub items: i128,
}

impl Classes {
    /// The classes, unless there would be too many to find.
    pub fn of(program: &mut Program, items: &Collection) -> Result<Option<Classes>> {
        let views = program.store.views(program.root);
        Classes::by_views(program, items, &views)
    }

    /// A class for each item.
    pub fn one_each(program: &mut Program, items: &Collection) -> Result<Option<Classes>> {
        let whole_entry = program.store.next_entry();
        Classes::by_views(program, items, &[whole_entry])
    }

    fn by_views(
        program: &mut Program,
        items: &Collection,
        views: &[Node],
    ) -> Result<Option<Classes>> {
        let store = &mut program.store;
        let Some(pieces) = pieces(store, items, views) else {
            return Ok(None);
        };
        let mut signatures = IndexSet::new();
        let mut classes = Classes {
            entries: Vec::new(),
            barred: Vec::new(),
            stretches: Vec::new(),
        };
        for Piece { letters, period } in pieces {
            let mut pattern = Vec::new();
            for letter in letters.clone().take(period as usize) {
                budget::poll()?;
                let entry = store.constant(items.item(letter));
                let (class, is_new) = signatures.insert_full(store.signature(views, entry));
                if is_new {
                    classes.entries.push(entry);
                }
                pattern.push(class);
            }
            let copies = items.copies(letters.start);
            classes.push(Stretch {
                letters,
                copies,
                pattern,
            });
        }
        let required = store.required_views(program.condition);
        for entry in &classes.entries {
            let fails = |view: &Node| store.view_at(*view, *entry) == Node::FALSE;
            classes.barred.push(required.iter().any(fails));
        }
        Ok(Some(classes))
    }

    /// Adds the next stretch, or lengthens the last if both are all of one class.
    fn push(&mut self, mut stretch: Stretch) {
        if stretch.pattern.iter().all_equal() {
            stretch.pattern.truncate(1);
        }
        if let Some(last) = self.stretches.last_mut()
            && stretch.pattern.len() == 1
            && last.pattern == stretch.pattern
            && last.copies == stretch.copies
        {
            last.letters.end = stretch.letters.end;
            return;
        }
        self.stretches.push(stretch);
    }

    /// A letter past the last is given the first class.
    pub fn class_of(&self, letter: Letter) -> usize {
        let at = self
            .stretches
            .partition_point(|stretch| stretch.letters.end <= letter);
        self.stretches
            .get(at)
            .map_or(0, |stretch| stretch.class_of(letter))
    }

    /// The item that stands for the class of a letter.
    pub fn entry_of(&self, letter: Letter) -> Node {
        self.entries[self.class_of(letter)]
    }

    /// The class that has the most different items.
    pub fn largest(&self) -> Option<usize> {
        let mut items = vec![0; self.entries.len()];
        for batch in self.batches() {
            items[batch.class] += batch.items;
        }
        items.into_iter().position_max()
    }

    /// All the items, in batches. A class and a number of copies may come up more than once.
    pub fn batches(&self) -> impl Iterator<Item = Batch> {
        self.batches_in(0..Letter::MAX)
    }

    /// The same batches, counting only these letters, so that some may be empty.
    pub fn batches_in(&self, letters: Range<Letter>) -> impl Iterator<Item = Batch> {
        self.stretches
            .iter()
            .flat_map(move |stretch| stretch.batches_in(letters.clone()))
    }

    /// The runs of letters of one class in item order, unless there are too many.
    pub fn runs(&self) -> Option<Vec<ClassRun>> {
        let most = MOST_INSPECTED as usize;
        let runs = self
            .stretches
            .iter()
            .flat_map(Stretch::runs)
            .take(most)
            .collect_vec();
        (runs.len() < most).then_some(runs)
    }
}

impl Stretch {
    pub fn period(&self) -> i128 {
        self.pattern.len() as i128
    }

    fn class_of(&self, letter: Letter) -> usize {
        self.pattern[((letter - self.letters.start) % self.period()) as usize]
    }

    /// A batch for each place in the pattern.
    fn batches_in(&self, letters: Range<Letter>) -> impl Iterator<Item = Batch> {
        let places = self.pattern.iter().zip(self.letters.start..);
        places.map(move |(class, first)| Batch {
            class: *class,
            copies: self.copies,
            items: self.count_below(first, letters.end) - self.count_below(first, letters.start),
        })
    }

    /// How many of the letters `first`, `first` + period, … of the stretch are below `bound`.
    fn count_below(&self, first: Letter, bound: Letter) -> i128 {
        let span = (bound.min(self.letters.end) - first).max(0);
        (span + self.period() - 1) / self.period()
    }

    /// The whole stretch if it is of one class, and otherwise each letter.
    fn runs(&self) -> impl Iterator<Item = ClassRun> {
        let Range { start, end } = self.letters;
        let length = if self.period() == 1 { end - start } else { 1 };
        let starts = std::iter::successors(Some(start), move |start| Some(start + length));
        starts
            .take_while(move |start| *start < end)
            .map(move |start| ClassRun {
                letters: start..start + length,
                class: self.class_of(start),
                copies: self.copies,
            })
    }
}
