//! Making a collection: gathering items as they are written, and putting them in item order.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::compare::arranged;
use super::text::Ranking;
use super::types::{Bulk, Collection, Letter, MOST_LETTERS, Notes, Run, Value};
use crate::counting::number::Number;

/// Gathers items in the order written.
#[derive(Default)]
pub(crate) struct Builder {
    /// The runs that settle item order: an item that is no number ranks where it first comes.
    pub(super) ordered: Vec<Run>,
    pub(super) written: Vec<Run>,
    pub(super) surplus: FxHashMap<Value, Number>,
    pub notes: Notes,
}

impl Builder {
    pub fn add(&mut self, item: Value, copies: i128) {
        self.add_run(Run::single(item.into_item(), copies));
    }

    /// Adds one copy of an item, which has this weight in a real draw.
    pub fn add_weighted(&mut self, item: Value, weight: Number) {
        let item = item.into_item();
        self.add_surplus(&item, &(&weight - &Number::ONE));
        self.add(item, 1);
    }

    fn add_surplus(&mut self, item: &Value, more: &Number) {
        let surplus = self.surplus.entry(item.clone()).or_insert(Number::ZERO);
        *surplus = &*surplus + more;
    }

    /// Adds a run, unless it is empty.
    pub fn add_run(&mut self, run: Run) {
        if run.copies > 0 && run.length > Number::ZERO {
            self.ordered.push(run.clone());
            self.written.push(run);
        }
    }

    /// Adds every item of another collection, with the kinds that it declares.
    pub fn splice(&mut self, other: &Collection) {
        self.ordered.extend_from_slice(&other.runs);
        self.written.extend_from_slice(&other.written);
        self.notes.kinds.extend_from_slice(&other.notes.kinds);
        self.notes
            .squares_if_on_board
            .extend_from_slice(&other.notes.squares_if_on_board);
        for (item, surplus) in &other.surplus {
            self.add_surplus(item, surplus);
        }
        self.notes.has_chances |= other.notes.has_chances;
        self.notes.has_lost_weights |= other.notes.has_lost_weights;
        self.notes.counted |= other.notes.counted;
        self.notes.ambiguous |= other.notes.ambiguous;
    }

    /// Puts the numbers first, ascending, and then the other items as they first came. Its texts are given
    /// one ranking.
    pub fn finish(self) -> Collection {
        let is_number = |run: &Run| matches!(run.first, Value::Number(_));
        let (numbers, others): (Vec<Run>, Vec<Run>) = self.ordered.into_iter().partition(is_number);
        let mut runs = merge_numbers(&numbers);
        let ranking = Ranking::joint(others.iter().filter_map(Run::text), !numbers.is_empty());
        let has_lost_weights = self.notes.has_lost_weights || differ_only_in_weights(&others);
        let others = merge_equal_items(others);
        let places = others.keys().cloned().zip(runs.len()..).collect();
        runs.extend(
            others
                .into_iter()
                .map(|(item, copies)| Run::single(item, copies)),
        );
        let mut collection = Collection {
            surplus: FxHashMap::default(),
            has_copies: runs.iter().any(|run| run.copies > 1),
            bulk: Bulk::around(runs.iter().map(|run| &run.first)),
            starts: starts_of(&runs),
            runs,
            places,
            written: self.written,
            // Edges go by letters, which may have changed.
            notes: Notes {
                graph: None,
                has_lost_weights,
                ..self.notes
            },
        };
        let mut surplus = self.surplus;
        surplus.retain(|item, surplus| !surplus.is_zero() && collection.contains(item));
        collection.surplus = surplus;
        collection.ranked(ranking.as_ref())
    }
}

impl Collection {
    /// The integers from `first` to `last`, both included.
    pub fn range(first: &Number, last: &Number) -> Collection {
        let whole = Run {
            first: Value::Number(first.clone()),
            length: &(last - first) + &Number::ONE,
            copies: 1,
        };
        // Most queries make one, and it has nothing for a builder to sort or merge.
        let runs = Vec::from_iter((first <= last).then_some(whole));
        Collection {
            bulk: Bulk::around(runs.iter().map(|run| &run.first)),
            starts: starts_of(&runs),
            written: runs.clone(),
            runs,
            ..Collection::default()
        }
    }

    /// The characters of a string, whose item order is that of their code points.
    pub fn of_string(text: &str) -> Collection {
        let mut collection: Collection = text.chars().sorted().map(Value::character).collect();
        let written = text.chars().map(Value::character);
        let own = |item: Value| collection.own(&item).unwrap_or(item);
        collection.written = written.map(|item| Run::single(own(item), 1)).collect();
        collection.notes.is_string = true;
        collection
    }

    /// The same collection, with its texts in the order of `ranking`.
    pub(super) fn ranked(mut self, ranking: Option<&Arc<Ranking>>) -> Collection {
        for run in self.runs.iter_mut().chain(&mut self.written) {
            if let Value::Text(text) = &mut run.first {
                *text = text.ranked(ranking);
            }
        }
        for (_, kind) in &mut self.notes.kinds {
            *kind = Arc::new(Collection::clone(kind).ranked(ranking));
        }

        self
    }

    /// The same collection, with the order of `<` as its item order, as far as there is one.
    pub fn in_ascending_order(&self) -> Collection {
        let builder = Builder {
            ordered: arranged(self.runs.clone(), |run| &run.first),
            written: self.written.clone(),
            surplus: self.surplus.clone(),
            notes: self.notes.clone(),
        };
        builder.finish()
    }

    /// The same items, each once and equally likely.
    pub fn without_copies(&self) -> Collection {
        let once = |run: &Run| Run {
            copies: 1,
            ..run.clone()
        };
        let builder = Builder {
            ordered: self.runs.iter().map(once).collect(),
            written: self.written.clone(),
            surplus: FxHashMap::default(),
            notes: Notes {
                has_chances: false,
                ..self.notes.clone()
            },
        };
        builder.finish()
    }
}

impl FromIterator<Value> for Collection {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Collection {
        let mut builder = Builder::default();
        for item in items {
            builder.add(item, 1);
        }
        builder.finish()
    }
}

/// The letter at which each run starts, and after them the number of letters.
fn starts_of(runs: &[Run]) -> Vec<Letter> {
    let mut starts = vec![0];
    let mut start = 0;
    for run in runs {
        start = MOST_LETTERS.min(start + run.letters());
        starts.push(start);
    }
    starts
}

/// The copies of each item, in the order in which the items first come.
fn merge_equal_items(runs: Vec<Run>) -> IndexMap<Value, i128, FxBuildHasher> {
    let mut copies = IndexMap::default();
    for run in runs {
        let total: &mut i128 = copies.entry(run.first).or_default();
        *total = total.saturating_add(run.copies);
    }
    copies
}

/// Puts runs of numbers in order, adds up the copies where they overlap, and joins those that
/// touch.
///
/// It is a sweep along the number line, over the points at which the number of copies changes, so n
/// runs take n log n steps however long they are.
fn merge_numbers(numbers: &[Run]) -> Vec<Run> {
    if let Some(runs) = joined_if_ascending(numbers) {
        return runs;
    }
    let mut changes = BTreeMap::new();
    let mut fractions = BTreeMap::new();
    for run in numbers {
        let Some(covered) = run.numbers() else {
            continue;
        };
        if covered.start.is_integer() {
            add_at(&mut changes, covered.start, run.copies);
            add_at(&mut changes, covered.end, -run.copies);
        } else {
            add_at(&mut fractions, covered.start, run.copies);
        }
    }
    changes.retain(|_, change| *change != 0);
    // A fraction cuts the range that it falls in.
    for fraction in fractions.keys() {
        add_at(&mut changes, fraction.ceil(), 0);
    }
    let mut runs = BTreeMap::new();
    for (fraction, copies) in fractions {
        runs.insert(
            fraction.clone(),
            Run::single(Value::Number(fraction), copies),
        );
    }
    let mut copies: i128 = 0;
    for ((first, change), (beyond, _)) in changes.iter().tuple_windows() {
        copies = copies.saturating_add(*change);
        if copies > 0 {
            let run = Run {
                first: Value::Number(first.clone()),
                length: beyond - first,
                copies,
            };
            runs.insert(first.clone(), run);
        }
    }
    runs.into_values().collect()
}

/// Most runs come in order and do not overlap. Then one pass joins those that touch.
fn joined_if_ascending(numbers: &[Run]) -> Option<Vec<Run>> {
    let mut runs: Vec<Run> = Vec::with_capacity(numbers.len());
    let mut end: Option<Number> = None;
    for run in numbers {
        let covered = run.numbers()?;
        if !covered.start.is_integer() || run.copies <= 0 || covered.is_empty() {
            return None;
        }
        match (runs.last_mut(), end.map(|end| covered.start.cmp(&end))) {
            (_, Some(Ordering::Less)) => return None,
            (Some(last), Some(Ordering::Equal)) if last.copies == run.copies => {
                last.length = &last.length + &run.length;
            }
            _ => runs.push(run.clone()),
        }
        end = Some(covered.end);
    }
    Some(runs)
}

fn add_at(totals: &mut BTreeMap<Number, i128>, at: Number, amount: i128) {
    let total = totals.entry(at).or_default();
    *total = total.saturating_add(amount);
}

/// Whether some equal items would give different draws.
fn differ_only_in_weights(runs: &[Run]) -> bool {
    if !runs.iter().any(|run| run.first.has_weights()) {
        return false;
    }
    let mut weights = FxHashMap::default();
    runs.iter().any(|Run { first: item, .. }| {
        let own = item.to_collection().map(|items| items.surplus.clone()).ok();
        *weights.entry(item).or_insert_with(|| own.clone()) != own
    })
}
