//! The measures of a list of entries, each by its definition.

use std::cmp::Ordering;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::sort::Sort;
use super::{boxes, patterns, steps};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::number::{self, Number};
use crate::counting::value::{Collection, Value, belongs, compare};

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
    /// Whether its result is true or false.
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
                | Starts
                | Ends
                | Avoids
                | Onto
                | Trend(_)
                | Palindrome
                | ShareBox
                | SplitUp
        )
    }

    /// Whether it asks which of two entries is the less.
    pub fn reads_order(self) -> bool {
        use Measure::*;
        matches!(
            self,
            Trend(_) | Inversions | Descents { .. } | Ascents { .. } | Avoids
        )
    }

    /// Whether it is the same however the entries are rearranged.
    pub fn ignores_order(self) -> bool {
        use Measure::*;
        matches!(self, CountOf | Has | AllOf | Onto)
    }

    /// Whether it looks at neighbours, and does not take the last entry to touch the first.
    pub fn is_of_a_line(self) -> bool {
        use Measure::*;
        match self {
            Adjacent { ring }
            | Apart { ring }
            | Ascents { ring }
            | Contains { ring }
            | Descents { ring }
            | Occurrences { ring }
            | Pairs { ring }
            | Runs { ring }
            | Together { ring } => !ring,
            _ => false,
        }
    }

    /// The sort of its result, where it is no test.
    pub fn sort(self, list: Sort) -> Sort {
        match self {
            Measure::Runs { .. } | Measure::CycleType | Measure::Sums => Sort::Number.list(),
            Measure::Pairs { .. } => list.inner().list().list(),
            Measure::Steps => Sort::Number.list().list(),
            Measure::ContentsOf => Sort::Unknown.list(),
            _ => Sort::Number,
        }
    }

    pub fn apply(self, list: &Value, arguments: &[Value]) -> Result<Value> {
        if let (Value::Collection(items), [kind]) = (list, arguments)
            && matches!(self, Measure::CountOf | Measure::Has | Measure::AllOf)
        {
            return self.of_collection(items, kind);
        }
        let entries = &*list.to_entries()?;
        if self.is_test() {
            self.holds(entries, arguments).map(Value::Bool)
        } else {
            self.value(entries, arguments)
        }
    }

    /// The measures that are tests.
    fn holds(self, entries: &[Value], arguments: &[Value]) -> Result<bool> {
        let marks = |kind| marks_of(entries, kind);
        Ok(match (self, arguments) {
            (Measure::Has, [kind]) => count_of(entries, kind)? > 0,
            (Measure::AllOf, [kind]) => count_of(entries, kind)? == entries.len(),
            (Measure::Together { ring }, [kind]) => patterns::are_together(&marks(kind)?, ring),
            (Measure::Apart { ring }, [kind]) => {
                let marks = marks(kind)?;
                !patterns::are_adjacent(&marks, &marks, ring)
            }
            (Measure::Adjacent { ring }, [a, b]) => {
                patterns::are_adjacent(&marks(a)?, &marks(b)?, ring)
            }
            (Measure::Before, [a, b]) => patterns::are_before(&marks(a)?, &marks(b)?),
            (Measure::Opposite, [a, b]) => patterns::are_opposite(&marks(a)?, &marks(b)?),
            (Measure::Contains { ring }, [run]) => {
                patterns::occurrences(entries, &run.to_entries()?, ring) > 0
            }
            (Measure::Starts, [run]) => patterns::starts(entries, &run.to_entries()?),
            (Measure::Ends, [run]) => patterns::ends(entries, &run.to_entries()?),
            (Measure::Avoids, [pattern]) => {
                !patterns::has_pattern(entries, &pattern.to_entries()?)?
            }
            (Measure::Onto, [Value::Collection(items)]) => {
                items.items().all(|item| entries.contains(&item))
            }
            (Measure::Trend(trend), []) => count_steps(entries, false, trend.broken_by())? == 0,
            (Measure::Palindrome, []) => entries.iter().eq(entries.iter().rev()),
            (Measure::ShareBox, [kind]) => boxes::share_a_box(entries, kind)?,
            (Measure::SplitUp, [kind]) => boxes::are_split_up(entries, kind)?,
            _ => return Err(Fault::mistake("wrong number of arguments")),
        })
    }

    /// The measures that are no tests.
    fn value(self, entries: &[Value], arguments: &[Value]) -> Result<Value> {
        Ok(match (self, arguments) {
            (Measure::CountOf, [kind]) => Value::number(count_of(entries, kind)?),
            (Measure::Position, [kind]) => {
                let position = marks_of(entries, kind)?
                    .iter()
                    .position(|is_marked| *is_marked);
                position.map_or(Value::Missing, |position| Value::number(position + 1))
            }
            (Measure::Occurrences { ring }, [run]) => {
                Value::number(patterns::occurrences(entries, &run.to_entries()?, ring))
            }
            (Measure::Runs { ring }, kind) => run_lengths(entries, kind.first(), ring)?,
            (Measure::Fixed, [Value::Collection(items)]) => {
                let homes = items.as_written().zip(entries);
                Value::number(homes.filter(|(home, entry)| home == *entry).count())
            }
            (Measure::CycleType, [Value::Collection(items)]) => cycle_lengths(entries, items),
            (Measure::Pairs { ring }, []) => {
                let neighbours = patterns::neighbours(entries, ring);
                Value::list(neighbours.map(|(a, b)| Value::pair(a.clone(), b.clone())))
            }
            (Measure::Sums, []) => running_totals(entries)?,
            (Measure::Value, []) => decimal_value(entries)?,
            (Measure::Inversions, []) => Value::number(inversions(entries)?),
            (Measure::Descents { ring }, []) => {
                Value::number(count_steps(entries, ring, Ordering::is_gt)?)
            }
            (Measure::Ascents { ring }, []) => {
                Value::number(count_steps(entries, ring, Ordering::is_lt)?)
            }
            (Measure::Steps, []) => steps::as_list(entries),
            (Measure::Turns, []) => Value::number(steps::turns(entries)),
            (Measure::BoxOf, [item, Value::Collection(names)]) => {
                boxes::box_of(entries, item, names)?
            }
            (Measure::ContentsOf, [name, Value::Collection(names)]) => {
                boxes::contents_of(entries, name, names)
            }
            _ => return Err(Fault::mistake("wrong number of arguments")),
        })
    }

    /// `count`, `has` or `all` of a collection, whose ranges are laid out only for a built-in kind.
    fn of_collection(self, items: &Collection, kind: &Value) -> Result<Value> {
        let count = if matches!(kind, Value::Number(_) | Value::Collection(_)) {
            &items.size() - &items.without(kind)?.size()
        } else {
            let mut count = 0_u64;
            for item in items.iter() {
                budget::poll()?;
                count += u64::from(belongs(&item, kind)?);
            }
            count.into()
        };
        Ok(match self {
            Measure::Has => Value::Bool(!count.is_zero()),
            Measure::AllOf => Value::Bool(count == items.size()),
            _ => Value::Number(count),
        })
    }
}

impl Trend {
    /// The test of how an entry compares with the next, for a step that goes against the trend.
    fn broken_by(self) -> fn(Ordering) -> bool {
        match self {
            Trend::Increasing => Ordering::is_ge,
            Trend::Decreasing => Ordering::is_le,
            Trend::Nondecreasing => Ordering::is_gt,
            Trend::Nonincreasing => Ordering::is_lt,
        }
    }
}

/// For each entry, whether it is of the kind.
fn marks_of(entries: &[Value], kind: &Value) -> Result<Vec<bool>> {
    entries.iter().map(|entry| belongs(entry, kind)).collect()
}

fn count_of(entries: &[Value], kind: &Value) -> Result<usize> {
    entries
        .iter()
        .map(|entry| belongs(entry, kind).map(usize::from))
        .sum()
}

/// How many entries compare with the next in a way that passes `test`.
fn count_steps(entries: &[Value], ring: bool, test: fn(Ordering) -> bool) -> Result<usize> {
    let mut count = 0;
    for (entry, next) in patterns::neighbours(entries, ring) {
        count += usize::from(test(compare(entry, next)?));
    }
    Ok(count)
}

/// How many pairs of entries have the greater first.
fn inversions(entries: &[Value]) -> Result<u64> {
    let mut count = 0;
    for (at, entry) in entries.iter().enumerate() {
        for later in &entries[at..] {
            budget::poll()?;
            count += u64::from(compare(entry, later)?.is_gt());
        }
    }
    Ok(count)
}

/// The lengths of the blocks of equal entries, or of those that are of a kind.
fn run_lengths(entries: &[Value], kind: Option<&Value>, ring: bool) -> Result<Value> {
    let mut lengths = Vec::new();
    for (entry, length) in patterns::runs(entries, ring) {
        if kind.map_or(Ok(true), |kind| belongs(entry, kind))? {
            lengths.push(Value::number(length));
        }
    }
    Ok(Value::list(lengths))
}

/// The lengths, largest first, of the cycles that take the items as written to the entries.
fn cycle_lengths(entries: &[Value], items: &Collection) -> Value {
    let mut images: FxHashMap<Value, &Value> = items.as_written().zip(entries).collect();
    let mut lengths = Vec::new();
    for start in entries {
        // An item is removed as it is passed, so each cycle is followed once.
        let length =
            std::iter::successors(images.remove(start), |image| images.remove(*image)).count();
        if length > 0 {
            lengths.push(length);
        }
    }
    Value::list(lengths.into_iter().sorted().rev().map(Value::number))
}

fn running_totals(entries: &[Value]) -> Result<Value> {
    let mut total = Number::ZERO;
    let mut totals = Vec::new();
    for entry in entries {
        total = &total + entry.as_number()?;
        totals.push(Value::Number(total.clone()));
    }
    Ok(Value::list(totals))
}

/// The number that has these digits. With none, it is missing.
fn decimal_value(entries: &[Value]) -> Result<Value> {
    if entries.is_empty() {
        return Ok(Value::Missing);
    }
    let digits: String = entries.iter().map(as_digit).collect::<Result<_>>()?;
    if let Ok(small) = digits.parse::<i64>() {
        return Ok(Value::number(small));
    }
    Ok(number::from_decimal(&digits).map_or(Value::Missing, Value::number))
}

fn as_digit(entry: &Value) -> Result<char> {
    match entry.to_i128() {
        Some(digit @ 0..=9) => Ok(char::from(b'0' + digit as u8)),
        _ => Err(Fault::undefined(format!(
            "`value` reads the entries as digits, but `{}` is not one of 0..9",
            entry.brief()
        ))),
    }
}
