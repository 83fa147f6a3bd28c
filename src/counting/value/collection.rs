//! Looking into a collection: its size, its items in order, and where an item stands.

use std::ops::Range;

use itertools::Itertools;
use num_bigint::BigUint;

use super::text::Text;
use super::types::{Collection, Letter, MOST_LETTERS, Run, Value};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::number::Number;

impl Collection {
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// Each run's letters, with the copies of each.
    pub fn spans(&self) -> impl Iterator<Item = (Range<Letter>, i128)> {
        let letters = self
            .starts
            .iter()
            .tuple_windows()
            .map(|(start, end)| *start..*end);
        letters.zip(self.runs.iter().map(|run| run.copies))
    }

    /// How many different items there are, as far as letters go.
    pub fn letters(&self) -> Letter {
        self.starts.last().map_or(0, |end| *end)
    }

    /// How many different items there are, however many that is.
    pub fn different(&self) -> BigUint {
        self.runs
            .iter()
            .filter_map(|run| run.length.to_natural())
            .sum()
    }

    /// How many items there are, copies included.
    pub fn size(&self) -> Number {
        self.runs
            .iter()
            .fold(Number::ZERO, |size, run| &size + &run.size())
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
        let least = self.runs.first()?.numbers()?.start;
        let beyond = self.runs.last()?.numbers()?.end;
        Some((least, &beyond - &Number::ONE))
    }

    /// The item with this letter. It is missing if there is none.
    pub fn item(&self, letter: Letter) -> Value {
        match self.run_at(letter) {
            Some((run, offset)) => run.item(offset),
            None => Value::Missing,
        }
    }

    /// How many copies there are of the item with this letter.
    pub fn copies(&self, letter: Letter) -> i128 {
        self.run_at(letter).map_or(0, |(run, _)| run.copies)
    }

    /// The run in which a letter falls, and how far into it.
    fn run_at(&self, letter: Letter) -> Option<(&Run, i128)> {
        let started = self.starts.partition_point(|start| *start <= letter);
        let at = started.checked_sub(1)?;
        Some((self.runs.get(at)?, letter - self.starts[at]))
    }

    pub fn contains(&self, item: &Value) -> bool {
        self.find(item).is_some()
    }

    /// The item that equals this one, with the order that it has here.
    pub fn own(&self, item: &Value) -> Option<Value> {
        match item {
            Value::Number(_) => self.contains(item).then(|| item.clone()),
            _ => self.run_holding(item).map(|run| run.first.clone()),
        }
    }

    /// The items that are texts, in item order.
    pub fn texts(&self) -> impl Iterator<Item = &Text> + Clone {
        self.runs.iter().filter_map(Run::text)
    }

    pub fn letter_of(&self, item: &Value) -> Option<Letter> {
        let (at, offset) = self.find(item)?;
        self.starts[at].checked_add(offset.to_i128()?)
    }

    pub(super) fn run_holding(&self, item: &Value) -> Option<&Run> {
        self.find(item).map(|(at, _)| &self.runs[at])
    }

    /// The index of the run that holds `item`, and how far into it. A number is found by bisection.
    fn find(&self, item: &Value) -> Option<(usize, Number)> {
        let Value::Number(number) = item else {
            return Some((*self.places.get(item)?, Number::ZERO));
        };
        let has_started = |run: &Run| matches!(&run.first, Value::Number(first) if first <= number);
        let at = self.runs.partition_point(has_started).checked_sub(1)?;
        let offset = number - self.runs[at].first.as_number().ok()?;
        let is_inside = offset.is_integer() && offset < self.runs[at].length;
        is_inside.then_some((at, offset))
    }

    /// The copy at `index`, from 0, in item order.
    pub fn at(&self, mut index: Number) -> Option<Value> {
        for run in &self.runs {
            let size = run.size();
            if index >= size {
                index = &index - &size;
                continue;
            }
            let Value::Number(first) = &run.first else {
                return Some(run.first.clone());
            };
            let offset = index.over(&run.copies.into()).ok()?.floor();
            return Some(Value::Number(first + &offset));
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

    /// Each different item once, in item order.
    pub fn items(&self) -> impl Iterator<Item = Value> {
        self.runs.iter().flat_map(Run::items)
    }

    /// Every copy, in item order, unless they are too many to hold.
    pub fn to_vec(&self) -> Result<Vec<Value>> {
        self.reserve()?;
        Ok(self.iter().collect())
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

    /// Refuses a collection whose items cannot all be told by a letter.
    pub fn check_letters(&self) -> Result<()> {
        if self.letters() < MOST_LETTERS {
            return Ok(());
        }
        Err(Fault::limit(
            "a collection of 10^36 items or more can be counted from, but only with no condition",
        ))
    }

    /// Refuses numbers of copies so large that adding or multiplying them may have saturated.
    pub fn with_copies_checked(self) -> Result<Collection> {
        if self.runs.iter().any(|run| run.copies > MOST_LETTERS) {
            return Err(Fault::limit("the copies of one item are limited to 10^36"));
        }
        Ok(self)
    }
}

impl Run {
    /// So many copies of one item.
    pub(super) fn single(item: Value, copies: i128) -> Run {
        Run {
            first: item,
            length: Number::ONE,
            copies,
        }
    }

    pub(super) fn text(&self) -> Option<&Text> {
        match &self.first {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The numbers that it covers, unless its item is no number.
    pub(super) fn numbers(&self) -> Option<Range<Number>> {
        let Value::Number(first) = &self.first else {
            return None;
        };
        Some(first.clone()..first + &self.length)
    }

    /// How many different items it has, as far as letters go.
    pub(super) fn letters(&self) -> Letter {
        self.length
            .to_i128()
            .map_or(MOST_LETTERS, |length| length.min(MOST_LETTERS))
    }

    pub(super) fn items(&self) -> impl Iterator<Item = Value> {
        (0..self.letters()).map(|offset| self.item(offset))
    }

    fn size(&self) -> Number {
        &self.length * &self.copies.into()
    }

    fn item(&self, offset: i128) -> Value {
        match &self.first {
            Value::Number(first) if offset != 0 => Value::Number(first + &offset.into()),
            first => first.clone(),
        }
    }

    fn every_copy(&self) -> impl Iterator<Item = Value> {
        let copies_of = move |offset| (0..self.copies).map(move |_| self.item(offset));
        (0..self.letters()).flat_map(copies_of)
    }
}
