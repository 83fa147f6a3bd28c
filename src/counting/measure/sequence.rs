//! Measures of a list of entries, each by its definition.

use itertools::Itertools;
use num_integer::Integer;

use super::Sort;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::number::{self, Number};
use crate::counting::value::{Collection, ListStyle, Order, Value, belongs, compare};

/// The first argument of each is the list. A `ring` has its last entry next to its first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Measure {
    /// With a kind.
    CountOf,
    Has,
    AllOf,
    Position,
    Together {
        ring: bool,
    },
    Apart {
        ring: bool,
    },
    /// With two kinds.
    Before,
    Adjacent {
        ring: bool,
    },
    Opposite,
    /// With a list.
    Contains {
        ring: bool,
    },
    Occurrences {
        ring: bool,
    },
    Starts,
    Ends,
    Avoids,
    /// With a kind, or without.
    Runs {
        ring: bool,
    },
    /// With the collection that the entries are drawn from.
    Onto,
    Fixed,
    CycleType,
    /// With nothing more.
    Pairs {
        ring: bool,
    },
    Sums,
    Value,
    Trend(Trend),
    Palindrome,
    Inversions,
    Descents {
        ring: bool,
    },
    Ascents {
        ring: bool,
    },
    Steps,
    Turns,
    /// Of `boxes`, with a kind.
    ShareBox,
    SplitUp,
    /// Of `boxes`, with an item or a box's name, and then the boxes' names.
    BoxOf,
    ContentsOf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Trend {
    Increasing,
    Decreasing,
    Nondecreasing,
    Nonincreasing,
}

impl Measure {
    pub fn is_test(self) -> bool {
        use Measure::*;
        matches!(
            self,
            Has | AllOf
                | Together { .. }
                | Apart { .. }
                | Before
                | Adjacent { .. }
                | Opposite
                | Contains { .. }
        ) || matches!(
            self,
            Starts | Ends | Avoids | Onto | Trend(_) | Palindrome | ShareBox | SplitUp
        )
    }

    pub fn sort(self, list: Sort) -> Sort {
        match self {
            Measure::Runs { .. } | Measure::CycleType | Measure::Sums => Sort::Number.list(),
            Measure::Pairs { .. } => list.inner().list().list(),
            Measure::Steps => Sort::Number.list().list(),
            Measure::ContentsOf => Sort::Unknown.list(),
            Measure::BoxOf => Sort::Unknown,
            _ => Sort::Number,
        }
    }

    pub fn apply(self, list: &Value, arguments: &[Value], order: Order) -> Result<Value> {
        if let (
            Measure::CountOf | Measure::Has | Measure::AllOf,
            Value::Collection(items),
            [kind],
        ) = (self, list, arguments)
        {
            return self.of_collection(items, kind);
        }
        let entries = &*list.to_entries()?;
        let marks = |kind| {
            entries
                .iter()
                .map(|entry| belongs(entry, kind))
                .collect::<Result<Vec<bool>>>()
        };
        let count_pairs = |ring, test: fn(std::cmp::Ordering) -> bool| {
            neighbours(entries, ring)
                .map(|(a, b)| Ok(usize::from(test(compare(a, b, order)?))))
                .sum::<Result<usize>>()
        };
        Ok(match (self, arguments) {
            (Measure::CountOf, [kind]) => Value::number(count_of(entries, kind)?),
            (Measure::Has, [kind]) => Value::Bool(count_of(entries, kind)? > 0),
            (Measure::AllOf, [kind]) => Value::Bool(count_of(entries, kind)? == entries.len()),
            (Measure::Position, [kind]) => marks(kind)?
                .iter()
                .position(|is| *is)
                .map_or(Value::Missing, |at| Value::number(at + 1)),
            (Measure::Together { ring }, [kind]) => Value::Bool(
                runs(&marks(kind)?, ring)
                    .iter()
                    .filter(|(is, _)| **is)
                    .count()
                    <= 1,
            ),
            (Measure::Apart { ring }, [kind]) => {
                Value::Bool(!adjacent(&marks(kind)?, &marks(kind)?, ring))
            }
            (Measure::Adjacent { ring }, [a, b]) => {
                Value::Bool(adjacent(&marks(a)?, &marks(b)?, ring))
            }
            (Measure::Before, [a, b]) => {
                let ends = marks(a)?
                    .iter()
                    .rposition(|is| *is)
                    .zip(marks(b)?.iter().position(|is| *is));
                Value::Bool(ends.is_none_or(|(last_a, first_b)| last_a < first_b))
            }
            (Measure::Opposite, [a, b]) => {
                let (a, b, size) = (marks(a)?, marks(b)?, entries.len());
                Value::Bool(size % 2 == 0 && (0..size).any(|at| a[at] && b[(at + size / 2) % size]))
            }
            (Measure::Contains { ring }, [run]) => {
                Value::Bool(occurrences(entries, &run.to_entries()?, ring) > 0)
            }
            (Measure::Occurrences { ring }, [run]) => {
                Value::number(occurrences(entries, &run.to_entries()?, ring))
            }
            (Measure::Starts, [run]) => Value::Bool(entries.starts_with(&run.to_entries()?)),
            (Measure::Ends, [run]) => Value::Bool(entries.ends_with(&run.to_entries()?)),
            (Measure::Avoids, [pattern]) => Value::Bool(!embeds(
                entries,
                &pattern.to_entries()?,
                &mut Vec::new(),
                order,
            )?),
            (Measure::Runs { ring }, kind) => {
                let mut lengths = Vec::new();
                for (entry, length) in runs(entries, ring) {
                    if kind.first().map_or(Ok(true), |kind| belongs(entry, kind))? {
                        lengths.push(Value::number(length));
                    }
                }
                Value::list(lengths)
            }
            (Measure::Onto, [Value::Collection(items)]) => {
                Value::Bool(items.items().all(|item| entries.contains(&item)))
            }
            (Measure::Fixed, [Value::Collection(items)]) => Value::number(
                items
                    .as_written()
                    .zip(entries)
                    .filter(|(a, b)| a == *b)
                    .count(),
            ),
            (Measure::CycleType, [Value::Collection(items)]) => {
                Value::list(cycle_lengths(entries, items).into_iter().map(Value::number))
            }
            (Measure::Pairs { ring }, []) => {
                Value::list(neighbours(entries, ring).map(|(a, b)| pair(a.clone(), b.clone())))
            }
            (Measure::Sums, []) => {
                let mut total = Number::ZERO;
                let sums = entries.iter().map(|entry| {
                    total = &total + entry.as_number()?;
                    Ok(Value::Number(total.clone()))
                });
                Value::list(sums.collect::<Result<Vec<_>>>()?)
            }
            (Measure::Value, []) => decimal_value(entries)?,
            (Measure::Trend(trend), []) => Value::Bool(
                0 == match trend {
                    Trend::Increasing => count_pairs(false, std::cmp::Ordering::is_ge)?,
                    Trend::Decreasing => count_pairs(false, std::cmp::Ordering::is_le)?,
                    Trend::Nondecreasing => count_pairs(false, std::cmp::Ordering::is_gt)?,
                    Trend::Nonincreasing => count_pairs(false, std::cmp::Ordering::is_lt)?,
                },
            ),
            (Measure::Palindrome, []) => Value::Bool(entries.iter().eq(entries.iter().rev())),
            (Measure::Inversions, []) => {
                let pairs = entries
                    .iter()
                    .enumerate()
                    .flat_map(|(at, a)| entries[at..].iter().map(move |b| (a, b)));
                Value::number(
                    pairs
                        .map(|(a, b)| {
                            budget::poll()
                                .and_then(|()| Ok(usize::from(compare(a, b, order)?.is_gt())))
                        })
                        .sum::<Result<usize>>()?,
                )
            }
            (Measure::Descents { ring }, []) => {
                Value::number(count_pairs(ring, std::cmp::Ordering::is_gt)?)
            }
            (Measure::Ascents { ring }, []) => {
                Value::number(count_pairs(ring, std::cmp::Ordering::is_lt)?)
            }
            (Measure::Steps, []) => Value::list(
                steps(entries).map(|(dx, dy)| pair(Value::number(dx), Value::number(dy))),
            ),
            (Measure::Turns, []) => Value::number(
                steps(entries)
                    .map(direction)
                    .tuple_windows()
                    .filter(|(a, b)| a != b)
                    .count(),
            ),
            _ => self.of_boxes(entries, arguments)?,
        })
    }

    fn of_collection(self, items: &Collection, kind: &Value) -> Result<Value> {
        let count = match kind {
            Value::Number(_) | Value::Collection(_) => &items.size() - &items.without(kind)?.size(),
            _ => items
                .iter()
                .map(|item| {
                    budget::poll()
                        .and_then(|()| belongs(&item, kind))
                        .map(u64::from)
                })
                .sum::<Result<u64>>()?
                .into(),
        };
        Ok(match self {
            Measure::Has => Value::Bool(!count.is_zero()),
            Measure::AllOf => Value::Bool(count == items.size()),
            _ => Value::Number(count),
        })
    }

    fn of_boxes(self, boxes: &[Value], arguments: &[Value]) -> Result<Value> {
        let held = |kind| {
            boxes
                .iter()
                .map(|contents| count_of(&contents.to_entries()?, kind))
                .collect::<Result<Vec<usize>>>()
        };
        Ok(match (self, arguments) {
            (Measure::ShareBox, [kind]) => {
                Value::Bool(held(kind)?.iter().filter(|held| **held > 0).count() <= 1)
            }
            (Measure::SplitUp, [kind]) => Value::Bool(held(kind)?.iter().all(|held| *held <= 1)),
            (Measure::BoxOf, [item, Value::Collection(names)]) => {
                let held = held(item)?;
                if held.iter().sum::<usize>() > 1 {
                    return Err(Fault::undefined(format!(
                        "`{}` is more than one item, so it has no one box",
                        item.brief()
                    )));
                }
                held.iter()
                    .position(|held| *held > 0)
                    .map_or(Value::Missing, |at| names.item(at as i128))
            }
            (Measure::ContentsOf, [name, Value::Collection(names)]) => names
                .letter_of(name)
                .and_then(|at| boxes.get(usize::try_from(at).ok()?))
                .cloned()
                .unwrap_or(Value::Missing),
            _ => return Err(Fault::mistake("wrong number of arguments")),
        })
    }
}

fn pair(a: Value, b: Value) -> Value {
    Value::styled(ListStyle::Pair, [a, b])
}

fn count_of(entries: &[Value], kind: &Value) -> Result<usize> {
    entries
        .iter()
        .map(|entry| belongs(entry, kind).map(usize::from))
        .sum()
}

fn neighbours<T>(entries: &[T], ring: bool) -> impl Iterator<Item = (&T, &T)> {
    entries
        .iter()
        .tuple_windows()
        .chain(entries.last().zip(entries.first()).filter(move |_| ring))
}

fn adjacent(a: &[bool], b: &[bool], ring: bool) -> bool {
    let places: Vec<usize> = (0..a.len()).collect();
    neighbours(&places, ring).any(|(&i, &j)| i != j && (a[i] && b[j] || a[j] && b[i]))
}

/// Each maximal run's entry and length, in order of their starts.
fn runs<T: PartialEq>(entries: &[T], ring: bool) -> Vec<(&T, usize)> {
    let mut runs: Vec<(&T, usize)> = entries
        .chunk_by(|a, b| a == b)
        .map(|run| (&run[0], run.len()))
        .collect();
    if let [first, .., last] = &mut runs[..]
        && ring
        && first.0 == last.0
    {
        last.1 += first.1;
        runs.remove(0);
    }
    runs
}

fn occurrences(entries: &[Value], run: &[Value], ring: bool) -> usize {
    let Some(spare) = entries.len().checked_sub(run.len()) else {
        return 0;
    };
    let starts = if ring && !entries.is_empty() {
        entries.len()
    } else {
        spare + 1
    };
    (0..starts)
        .filter(|start| {
            run.iter()
                .zip(*start..)
                .all(|(wanted, at)| entries[at % entries.len()] == *wanted)
        })
        .count()
}

/// Whether `entries` go on from the entries `chosen` so far to a subsequence that is ordered like `pattern`.
fn embeds<'a>(
    entries: &'a [Value],
    pattern: &[Value],
    chosen: &mut Vec<&'a Value>,
    order: Order,
) -> Result<bool> {
    let Some(wanted) = pattern.get(chosen.len()) else {
        return Ok(true);
    };
    'entries: for (at, entry) in entries.iter().enumerate() {
        budget::poll()?;
        for (earlier, model) in chosen.iter().zip(pattern) {
            if compare(earlier, entry, order)? != compare(model, wanted, None)? {
                continue 'entries;
            }
        }
        chosen.push(entry);
        if budget::deeper(|| embeds(&entries[at + 1..], pattern, chosen, order))? {
            return Ok(true);
        }
        chosen.pop();
    }
    Ok(false)
}

/// The lengths, largest first, of the cycles that take the items as written to the entries.
fn cycle_lengths(entries: &[Value], items: &Collection) -> Vec<usize> {
    let mut images: rustc_hash::FxHashMap<Value, &Value> =
        items.as_written().zip(entries).collect();
    let mut lengths = Vec::new();
    for start in entries {
        let length =
            std::iter::successors(images.remove(start), |image| images.remove(*image)).count();
        lengths.extend((length > 0).then_some(length));
    }
    lengths.into_iter().sorted().rev().collect()
}

fn decimal_value(entries: &[Value]) -> Result<Value> {
    let digit = |entry: &Value| match entry.to_i128() {
        Some(digit @ 0..=9) => Ok(char::from(b'0' + digit as u8)),
        _ => Err(Fault::undefined(format!(
            "`value` reads the entries as digits, but `{}` is not one of 0..9",
            entry.brief()
        ))),
    };
    let digits = entries.iter().map(digit).collect::<Result<String>>()?;
    let small = digits.parse::<i64>().ok().map(Value::number);
    Ok(small
        .or_else(|| {
            number::from_decimal(&digits)
                .filter(|_| !digits.is_empty())
                .map(Value::number)
        })
        .unwrap_or(Value::Missing))
}

fn steps(squares: &[Value]) -> impl Iterator<Item = (i128, i128)> {
    squares
        .iter()
        .filter_map(Value::to_pair)
        .tuple_windows()
        .map(|((x, y), (next_x, next_y))| (next_x - x, next_y - y))
}

/// A move with its length taken out, so that two slides along one line have the same direction.
pub(crate) fn direction((dx, dy): (i128, i128)) -> (i128, i128) {
    let length = dx.gcd(&dy).max(1);
    (dx / length, dy / length)
}
