//! The measures that need to know the family: its items, its boxes, or whether it is a ring.

use std::cmp::Ordering;

use itertools::{Itertools, iproduct};
use num_integer::Integer;

use super::collections::{entries_of, is_of_kind};
use super::lists::{self, count_pairs, every_pair, places_of};
use super::order::{all_equal, compare, equal, position};
use super::scope::Subject;
use super::squares::{self, Square};
use super::stop::{Result, Stop, unsettled};
use super::value::{Form, Value};

impl Subject {
    /// None if there is no such measure.
    pub fn measure(&self, name: &str, arguments: &[Value]) -> Result<Option<Value>> {
        if let Form::Boxes(contents) = &self.member.form
            && let Some(value) = self.measure_of_boxes(name, arguments, contents)?
        {
            return Ok(Some(value));
        }
        let entries = self.entries();
        let pair = |(one, other): (&Value, &Value)| Value::list([one.clone(), other.clone()]);
        Ok(Some(match (name, arguments) {
            ("it", []) => Value::list(entries.to_vec()),
            ("onto", []) => {
                let mut items = self.traits.pool.items.iter();
                Value::Truth(items.all(|item| position(&item.value, entries).is_some()))
            }
            ("pairs", []) => Value::list(self.neighbours().map(pair)),
            ("descents", []) => Value::count(count_pairs(self.neighbours(), Ordering::is_gt)?),
            ("ascents", []) => Value::count(count_pairs(self.neighbours(), Ordering::is_lt)?),
            ("runs", [] | [_]) => Value::list(self.runs(arguments.first())),
            ("fixed", []) => {
                let facing = entries.iter().zip(self.written()?);
                Value::count(facing.filter(|(entry, item)| equal(entry, item)).count())
            }
            ("cycles", []) => Value::count(self.cycle_lengths()?.len()),
            ("cycletype", []) => Value::list(self.cycle_lengths()?.into_iter().map(Value::count)),
            ("moves", []) => Value::count(self.steps()?.len()),
            ("steps", []) => Value::list(self.steps()?.into_iter().map(squares::value_of)),
            ("turns", []) => {
                let directions = self.steps()?.into_iter().map(direction);
                Value::count(directions.dedup().count().saturating_sub(1))
            }
            ("before" | "adjacent" | "opposite", [one, other]) => {
                Value::Truth(self.are_placed(name, one, other)?)
            }
            ("together", [_, ..]) => Value::Truth(self.blocks(arguments) <= 1),
            ("apart", [_, ..]) => {
                let is_among = |entry| is_of_any(entry, arguments);
                let touch = self
                    .neighbours()
                    .any(|(one, other)| is_among(one) && is_among(other));
                Value::Truth(entries.len() < 2 || !touch)
            }
            ("contains", [run]) => Value::Truth(self.occurrences(&entries_of(run)?)? > 0),
            ("occurrences", [run]) => Value::count(self.occurrences(&entries_of(run)?)?),
            ("starts" | "ends", [run]) => {
                let run = entries_of(run)?;
                let length = run.len().min(entries.len());
                let start = if name == "starts" {
                    0
                } else {
                    entries.len() - length
                };
                Value::Truth(all_equal(&entries[start..start + length], &run))
            }
            ("avoids", [pattern]) => Value::Truth(self.avoids(&entries_of(pattern)?)?),
            (_, []) => return lists::measure(name, entries),
            (_, [argument]) => return lists::measure_with(name, argument, entries),
            _ => return Ok(None),
        }))
    }

    fn measure_of_boxes(
        &self,
        name: &str,
        arguments: &[Value],
        contents: &[Value],
    ) -> Result<Option<Value>> {
        let among = |items: &Value| -> Result<usize> {
            Ok(entries_of(items)?
                .iter()
                .filter(|item| is_of_any(item, arguments))
                .count())
        };
        let shares = || contents.iter().map(among).collect::<Result<Vec<usize>>>();
        Ok(Some(match (name, arguments) {
            ("boxes", []) => Value::list(contents.to_vec()),
            ("together", [_, ..]) => {
                Value::Truth(shares()?.iter().filter(|share| **share > 0).count() <= 1)
            }
            ("apart", [_, ..]) => Value::Truth(shares()?.iter().all(|share| *share <= 1)),
            ("box", [_]) => {
                let shares = shares()?;
                if shares.iter().sum::<usize>() != 1 {
                    return unsettled("the box of what is not one item");
                }
                let place = shares.iter().take_while(|share| **share == 0).count();
                let label = self.traits.boxes.get(place).cloned();
                label.unwrap_or(Value::count(place + 1))
            }
            ("contents", [label]) => {
                let place = match label {
                    Value::Number(_) => label.to_size()?.checked_sub(1),
                    _ => position(label, &self.traits.boxes),
                };
                let items = place.and_then(|place| contents.get(place));
                items
                    .ok_or(Stop::Unsettled("the contents of no box"))?
                    .clone()
            }
            _ => return Ok(None),
        }))
    }

    fn entries(&self) -> &[Value] {
        &self.member.entries
    }

    /// Each entry with the next. In a ring, the first follows the last.
    fn neighbours(&self) -> impl Iterator<Item = (&Value, &Value)> {
        let wrapped = self.entries().first().filter(|_| self.traits.is_ring);
        self.entries()
            .iter()
            .zip(self.entries().iter().skip(1).chain(wrapped))
    }

    /// The lengths of the runs of equal entries, perhaps only of those of one kind.
    fn runs(&self, kind: Option<&Value>) -> Vec<Value> {
        let mut runs = self
            .entries()
            .iter()
            .dedup_by_with_count(|a, b| equal(a, b))
            .collect_vec();
        if self.traits.is_ring
            && let [(length, first), .., (last_length, last)] = &mut runs[..]
            && equal(first, last)
        {
            *last_length += *length;
            runs.remove(0);
        }
        runs.retain(|(_, entry)| kind.is_none_or(|kind| is_of_kind(entry, kind)));
        runs.into_iter()
            .map(|(length, _)| Value::count(length))
            .collect()
    }

    /// How many unbroken blocks the entries of these kinds form. A whole ring has none.
    fn blocks(&self, kinds: &[Value]) -> usize {
        let is_among = |entry| is_of_any(entry, kinds);
        let ends = self
            .neighbours()
            .filter(|(entry, next)| is_among(entry) && !is_among(next))
            .count();
        let ends_line = !self.traits.is_ring && self.entries().last().is_some_and(is_among);
        ends + usize::from(ends_line)
    }

    /// `before`, `adjacent` or `opposite`, of two kinds.
    fn are_placed(&self, name: &str, one: &Value, other: &Value) -> Result<bool> {
        let length = self.entries().len();
        let mut places = iproduct!(
            places_of(one, self.entries()),
            places_of(other, self.entries())
        );
        let is_across_join = |gap| self.traits.is_ring && gap > 0 && gap + 1 == length;
        match name {
            "before" => Ok(places.all(|(a, b)| a < b)),
            "adjacent" => {
                Ok(places.any(|(a, b)| a.abs_diff(b) == 1 || is_across_join(a.abs_diff(b))))
            }
            _ if length % 2 == 1 => unsettled("opposite places among an odd number"),
            _ => Ok(places.any(|(a, b)| 2 * a.abs_diff(b) == length)),
        }
    }

    fn occurrences(&self, run: &[Value]) -> Result<usize> {
        let entries = self.entries();
        if run.is_empty() || (self.traits.is_ring && run.len() > entries.len()) {
            return unsettled("a pattern that is empty, or longer than its ring");
        }
        let laps = if self.traits.is_ring { 2 } else { 1 };
        let unrolled = vec![entries; laps].concat();
        let windows = unrolled.windows(run.len()).take(entries.len());
        Ok(windows.filter(|window| all_equal(window, run)).count())
    }

    /// Whether no subsequence has all its pairs ordered as those of the pattern are.
    fn avoids(&self, pattern: &[Value]) -> Result<bool> {
        let orderings = |values: &[Value]| -> Result<Vec<Ordering>> {
            every_pair(values)
                .map(|(one, other)| compare(one, other))
                .collect()
        };
        for subsequence in self.entries().iter().cloned().combinations(pattern.len()) {
            if orderings(&subsequence)? == orderings(pattern)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn written(&self) -> Result<&[Value]> {
        let written = self.traits.pool.written.as_deref();
        written.ok_or(Stop::Unsettled("the order in which a filter is written"))
    }

    /// Of the map from each item as written to the entry in its place, the longest first.
    fn cycle_lengths(&self) -> Result<Vec<usize>> {
        let written = self.written()?;
        let images = self
            .entries()
            .iter()
            .filter_map(|entry| position(entry, written))
            .collect_vec();
        if images.len() != written.len() || !images.iter().all_unique() {
            return unsettled("the cycles of what is no permutation");
        }
        let mut lengths = Vec::new();
        for start in 0..images.len() {
            let onward = std::iter::successors(Some(images[start]), |place| Some(images[*place]));
            let others = onward.take_while(|place| *place != start).collect_vec();
            if others.iter().all(|place| *place > start) {
                lengths.push(others.len() + 1);
            }
        }
        Ok(lengths.into_iter().sorted().rev().collect())
    }

    /// The moves of a path, each as `(dx, dy)`.
    fn steps(&self) -> Result<Vec<Square>> {
        if self.traits.is_ring {
            return unsettled("the moves of a closed tour");
        }
        let squares = self.entries().iter().filter_map(squares::square_of);
        Ok(squares
            .tuple_windows()
            .map(|((x, y), (u, v))| (u - x, v - y))
            .collect())
    }
}

fn is_of_any(value: &Value, kinds: &[Value]) -> bool {
    kinds.iter().any(|kind| is_of_kind(value, kind))
}

/// The shortest step that goes the same way.
fn direction((dx, dy): Square) -> Square {
    let length = dx.gcd(&dy);
    (dx / length, dy / length)
}
