//! Items with their copies, in item order. A range of integers is kept as its ends and never laid out.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Bulk, Value, belongs};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::number::Number;

/// The place of an item among the different items of a collection, from 0.
pub(crate) type Letter = i128;

/// Letters stop here, well short of overflow. Only counts by formula reach beyond.
const MOST_LETTERS: Letter = 10_i128.pow(36);

/// Consecutive integers, or one item of any sort, each with the same number of copies.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Run {
    pub first: Value,
    pub length: Number,
    pub copies: i128,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Collection {
    /// In item order, so the runs of numbers come first.
    runs: Vec<Run>,
    /// The letter at which each run starts, and after them the number of letters.
    starts: Vec<Letter>,
    /// The run of each item that is no number.
    places: FxHashMap<Value, usize>,
    pub(super) written: Vec<Run>,
    has_copies: bool,
    pub(super) bulk: Bulk,
    pub notes: Notes,
}

/// How a collection was written, where that changes how it is read or printed.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Notes {
    pub is_string: bool,
    /// `men: 4 distinct` makes `men` a kind.
    pub kinds: Vec<(Arc<str>, Arc<Collection>)>,
    /// Some item was written `name: copies`.
    pub counted: bool,
    /// … with neither `identical` nor `distinct`.
    pub ambiguous: bool,
}

impl Run {
    fn item(&self, offset: i128) -> Value {
        match &self.first {
            Value::Number(first) if offset != 0 => Value::Number(first + &offset.into()),
            first => first.clone(),
        }
    }

    fn letters(&self) -> Letter {
        self.length
            .to_i128()
            .unwrap_or(MOST_LETTERS)
            .min(MOST_LETTERS)
    }

    /// The first number, and the one after the last.
    fn ends(&self) -> Option<(&Number, Number)> {
        self.first
            .as_number()
            .ok()
            .map(|first| (first, first + &self.length))
    }

    fn every_copy(&self) -> impl Iterator<Item = Value> {
        (0..self.letters()).flat_map(move |offset| (0..self.copies).map(move |_| self.item(offset)))
    }
}

impl Collection {
    pub fn range(first: &Number, last: &Number) -> Collection {
        let mut builder = Builder::default();
        builder.add_run(Run {
            first: Value::Number(first.clone()),
            length: &(last - first) + &Number::ONE,
            copies: 1,
        });
        builder.finish()
    }

    pub fn of_string(text: &str) -> Collection {
        let mut collection: Collection = text.chars().sorted().map(Value::character).collect();
        collection.written = text
            .chars()
            .map(|letter| Run {
                first: Value::character(letter),
                length: Number::ONE,
                copies: 1,
            })
            .collect();
        collection.notes.is_string = true;
        collection
    }

    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// Each run's letters, with the copies of each.
    pub fn spans(&self) -> impl Iterator<Item = (std::ops::Range<Letter>, i128)> {
        self.starts
            .iter()
            .tuple_windows()
            .zip(&self.runs)
            .map(|((start, end), run)| (*start..*end, run.copies))
    }

    /// How many different items there are, as far as letters go.
    pub fn letters(&self) -> Letter {
        self.starts.last().copied().unwrap_or(0)
    }

    /// Refuses a collection whose items cannot all be told by a letter.
    pub fn check_letters(&self) -> Result<()> {
        match self.letters() < MOST_LETTERS {
            true => Ok(()),
            false => Err(Fault::limit(
                "a collection of 10^36 items or more can be counted from, but only with no condition",
            )),
        }
    }

    /// Refuses numbers of copies so large that adding or multiplying them may have saturated.
    pub fn with_copies_checked(self) -> Result<Collection> {
        match self.runs.iter().all(|run| run.copies <= MOST_LETTERS) {
            true => Ok(self),
            false => Err(Fault::limit("the copies of one item are limited to 10^36")),
        }
    }

    pub fn different(&self) -> BigUint {
        self.runs
            .iter()
            .filter_map(|run| run.length.to_natural())
            .sum()
    }

    /// How many items there are, copies included.
    pub fn size(&self) -> Number {
        self.runs.iter().fold(Number::ZERO, |size, run| {
            &size + &(&run.length * &run.copies.into())
        })
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    pub fn has_copies(&self) -> bool {
        self.has_copies
    }

    pub fn has_only_numbers(&self) -> bool {
        self.places.is_empty()
    }

    /// The least and the greatest item, if all are numbers.
    pub fn bounds(&self) -> Option<(Number, Number)> {
        let (least, beyond) = (self.runs.first()?.ends()?.0, self.runs.last()?.ends()?.1);
        Some((least.clone(), &beyond - &Number::ONE))
    }

    fn run_of(&self, letter: Letter) -> Option<(&Run, i128)> {
        let at = self
            .starts
            .partition_point(|start| *start <= letter)
            .checked_sub(1)?;
        Some((self.runs.get(at)?, letter - self.starts[at]))
    }

    pub fn item(&self, letter: Letter) -> Value {
        self.run_of(letter)
            .map_or(Value::Missing, |(run, offset)| run.item(offset))
    }

    pub fn copies(&self, letter: Letter) -> i128 {
        self.run_of(letter).map_or(0, |(run, _)| run.copies)
    }

    /// The run that holds `item`, and how far into it.
    fn find(&self, item: &Value) -> Option<(usize, Number)> {
        let Value::Number(number) = item else {
            return Some((*self.places.get(item)?, Number::ZERO));
        };
        let at = self
            .runs
            .partition_point(|run| matches!(&run.first, Value::Number(first) if first <= number))
            .checked_sub(1)?;
        let offset = number - self.runs[at].first.as_number().ok()?;
        (offset.is_integer() && offset < self.runs[at].length).then_some((at, offset))
    }

    pub fn contains(&self, item: &Value) -> bool {
        self.find(item).is_some()
    }

    pub fn letter_of(&self, item: &Value) -> Option<Letter> {
        let (at, offset) = self.find(item)?;
        self.starts[at].checked_add(offset.to_i128()?)
    }

    /// The item that prints as `text`.
    pub fn read(&self, text: &str) -> Option<Value> {
        let mut guesses = Value::read(text)
            .into_iter()
            .chain([Value::Text(text.into())]);
        guesses.find(|item| self.contains(item)).or_else(|| {
            self.places
                .keys()
                .find(|item| item.to_string() == text)
                .cloned()
        })
    }

    /// The copy at `index`, from 0, in item order.
    pub fn at(&self, mut index: Number) -> Option<Value> {
        for run in &self.runs {
            let copies = Number::from(run.copies);
            let size = &run.length * &copies;
            if index < size {
                let Value::Number(first) = &run.first else {
                    return Some(run.first.clone());
                };
                return Some(Value::Number(first + &index.over(&copies).ok()?.floor()));
            }
            index = &index - &size;
        }
        None
    }

    /// Every copy, in item order.
    pub fn iter(&self) -> impl Iterator<Item = Value> {
        self.runs.iter().flat_map(Run::every_copy)
    }

    /// Every copy, in the order written.
    pub fn as_written(&self) -> impl Iterator<Item = Value> {
        self.written.iter().flat_map(Run::every_copy)
    }

    /// Each different item once.
    pub fn items(&self) -> impl Iterator<Item = Value> {
        self.runs
            .iter()
            .flat_map(|run| (0..run.letters()).map(|offset| run.item(offset)))
    }

    /// Refuses at once if every copy cannot be held in memory.
    pub fn reserve(&self) -> Result<()> {
        let size = self
            .size()
            .to_i128()
            .map_or(f64::INFINITY, |size| size as f64);
        budget::reserve(
            size * size_of::<Value>() as f64,
            "laying out this collection",
        )
    }

    pub fn to_vec(&self) -> Result<Vec<Value>> {
        self.reserve()?;
        Ok(self.iter().collect())
    }

    /// The same items, each once.
    pub fn without_copies(&self) -> Collection {
        let ordered = self
            .runs
            .iter()
            .map(|run| Run {
                copies: 1,
                ..run.clone()
            })
            .collect();
        Builder {
            ordered,
            written: self.written.clone(),
            notes: self.notes.clone(),
        }
        .finish()
    }

    /// The collection less every entry of this kind.
    pub fn without(&self, kind: &Value) -> Result<Collection> {
        let keep = |runs: &[Run]| -> Result<Vec<Run>> {
            let mut kept = Vec::new();
            runs.iter()
                .try_for_each(|run| keep_outside(run, kind, &mut kept))
                .map(|()| kept)
        };
        let notes = Notes {
            is_string: false,
            ..self.notes.clone()
        };
        let mut builder = Builder {
            ordered: keep(&self.runs)?,
            written: keep(&self.written)?,
            notes,
        };
        builder.notes.counted &= builder.ordered.iter().any(|run| run.copies > 1);
        Ok(builder.finish())
    }

    /// A short form for readings and messages, such as `1..9` or `{a, b, c, …, z}`.
    pub fn brief(&self) -> String {
        let show = |run: &Run| match (run.ends(), run.copies) {
            (Some((first, beyond)), copies) if run.length > Number::from(3) => {
                let range = format!(
                    "{}..{}",
                    Value::Number(first.clone()).brief(),
                    Value::Number(&beyond - &Number::ONE).brief()
                );
                if copies == 1 {
                    range
                } else {
                    format!("{range} ({copies} of each)")
                }
            }
            (_, 1) => run.every_copy().map(|item| item.brief()).join(", "),
            (_, copies) => (0..run.letters())
                .map(|offset| format!("{}: {copies}", run.item(offset).brief()))
                .join(", "),
        };
        match &self.runs[..] {
            [run] if run.copies == 1 && run.length > Number::from(3) => show(run),
            [first, second, third, _, _, _, _, .., last] => {
                format!(
                    "{{{}, {}, {}, …, {}}}",
                    show(first),
                    show(second),
                    show(third),
                    show(last)
                )
            }
            runs => format!("{{{}}}", runs.iter().map(show).join(", ")),
        }
    }
}

/// Keeps the parts of `run` that are not of this kind, cutting ranges at their ends where it can.
fn keep_outside(run: &Run, kind: &Value, kept: &mut Vec<Run>) -> Result<()> {
    let holes = match kind {
        Value::Number(number) => Some(Arc::new(Collection::from_iter([Value::Number(
            number.clone(),
        )]))),
        Value::Collection(collection) => Some(collection.clone()),
        _ => None,
    };
    if let (Some(holes), Some((first, beyond)), true) =
        (holes, run.ends(), run.length != Number::ONE)
    {
        let mut from = first.clone();
        let whole = holes
            .runs
            .iter()
            .filter_map(Run::ends)
            .filter(|(start, _)| start.is_integer());
        for (start, end) in whole.chain([(&beyond, beyond.clone())]) {
            kept.push(Run {
                first: Value::Number(from.clone()),
                length: start.min(&beyond) - &from,
                copies: run.copies,
            });
            from = from.max(end);
        }
        kept.retain(|run| run.length > Number::ZERO);
        return Ok(());
    }
    budget::reserve(
        run.letters() as f64 * size_of::<Run>() as f64,
        "laying out this collection",
    )?;
    for item in (0..run.letters()).map(|offset| run.item(offset)) {
        budget::poll()?;
        if !belongs(&item, kind)? {
            kept.push(Run {
                first: item,
                length: Number::ONE,
                copies: run.copies,
            });
        }
    }
    Ok(())
}

/// Gathers items in the order written.
#[derive(Default)]
pub(crate) struct Builder {
    ordered: Vec<Run>,
    written: Vec<Run>,
    pub notes: Notes,
}

impl Builder {
    pub fn add(&mut self, item: Value, copies: i128) {
        self.add_run(Run {
            first: item.into_item(),
            length: Number::ONE,
            copies,
        });
    }

    pub fn add_run(&mut self, run: Run) {
        if run.copies > 0 && run.length > Number::ZERO {
            self.ordered.push(run.clone());
            self.written.push(run);
        }
    }

    pub fn splice(&mut self, other: &Collection) {
        self.ordered.extend_from_slice(&other.runs);
        self.written.extend_from_slice(&other.written);
        self.notes.kinds.extend_from_slice(&other.notes.kinds);
        self.notes.counted |= other.notes.counted;
        self.notes.ambiguous |= other.notes.ambiguous;
    }

    pub fn finish(self) -> Collection {
        let (numbers, others): (Vec<Run>, Vec<Run>) = self
            .ordered
            .into_iter()
            .partition(|run| run.ends().is_some());
        let mut runs = merge_numbers(&numbers);
        let mut copies: IndexMap<Value, i128, FxBuildHasher> = IndexMap::default();
        for run in others {
            let total = copies.entry(run.first).or_default();
            *total = total.saturating_add(run.copies);
        }
        let places = copies.keys().cloned().zip(runs.len()..).collect();
        runs.extend(copies.into_iter().map(|(first, copies)| Run {
            first,
            length: Number::ONE,
            copies,
        }));
        let mut starts = vec![0];
        starts.extend(runs.iter().scan(0, |start, run| {
            *start = MOST_LETTERS.min(*start + run.letters());
            Some(*start)
        }));
        Collection {
            has_copies: runs.iter().any(|run| run.copies > 1),
            bulk: Bulk::around(runs.iter().map(|run| &run.first)),
            runs,
            starts,
            places,
            written: self.written,
            notes: self.notes,
        }
    }
}

/// Puts runs of numbers in order, adds up the copies where they overlap, and joins those that touch.
fn merge_numbers(numbers: &[Run]) -> Vec<Run> {
    let mut changes: BTreeMap<Number, i128> = BTreeMap::new();
    let mut fractions: BTreeMap<Number, i128> = BTreeMap::new();
    let add = |map: &mut BTreeMap<Number, i128>, at: Number, copies: i128| {
        let total = map.entry(at).or_default();
        *total = total.saturating_add(copies);
    };
    for (run, (first, beyond)) in numbers.iter().filter_map(|run| Some((run, run.ends()?))) {
        if first.is_integer() {
            add(&mut changes, first.clone(), run.copies);
            add(&mut changes, beyond, -run.copies);
        } else {
            add(&mut fractions, first.clone(), run.copies);
        }
    }
    changes.retain(|_, change| *change != 0);
    // A fraction cuts the range that it falls in.
    fractions
        .keys()
        .for_each(|fraction| add(&mut changes, fraction.ceil(), 0));
    let mut copies: i128 = 0;
    let mut runs: Vec<(Number, Number, i128)> = fractions
        .into_iter()
        .map(|(at, copies)| (at, Number::ONE, copies))
        .collect();
    for ((first, change), (beyond, _)) in changes.iter().tuple_windows() {
        copies = copies.saturating_add(*change);
        if copies > 0 {
            runs.push((first.clone(), beyond - first, copies));
        }
    }
    runs.sort();
    runs.into_iter()
        .map(|(first, length, copies)| Run {
            first: Value::Number(first),
            length,
            copies,
        })
        .collect()
}

impl FromIterator<Value> for Collection {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Collection {
        let mut builder = Builder::default();
        items.into_iter().for_each(|item| builder.add(item, 1));
        builder.finish()
    }
}

/// Two collections are equal if they hold the same copies, in whatever order they were written.
impl PartialEq for Collection {
    fn eq(&self, other: &Collection) -> bool {
        let is_held = |run: &Run| {
            other
                .find(&run.first)
                .is_some_and(|(at, _)| other.runs[at] == *run)
        };
        std::ptr::eq(self, other)
            || self.runs.len() == other.runs.len() && self.runs.iter().all(is_held)
    }
}

impl Eq for Collection {}

impl Hash for Collection {
    fn hash<H: Hasher>(&self, state: &mut H) {
        use std::hash::BuildHasher;
        self.runs
            .iter()
            .fold(0_u64, |sum, run| {
                sum.wrapping_add(FxBuildHasher.hash_one(run))
            })
            .hash(state);
    }
}
