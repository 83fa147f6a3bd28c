//! `partitions n [into k]`: unordered sums, largest part first. Identical items in identical boxes are the same thing.

use std::sync::Arc;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::counting::algebra::Series;
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number;
use crate::counting::tree::{
    Choice, Counter, Facts, Layout, Members, State, Tree, natural, plural, state_after,
};
use crate::counting::value::{Collection, Value};

/// The state is what is left of the total, the largest part allowed, and then how many parts are left if that is set.
pub(crate) struct Partitions {
    pub total: i128,
    pub parts: Option<i128>,
    /// The parts are boxes, so they may be 0, and members come in ascending order.
    pub are_boxes: bool,
}

impl Partitions {
    pub fn least_part(&self) -> i128 {
        i128::from(!self.are_boxes)
    }

    /// Turns a choice into its part, and a part into its choice. Partitions descend, so their choices are negated.
    pub fn flip(&self, number: i128) -> i128 {
        if self.are_boxes {
            number
        } else {
            number.saturating_neg()
        }
    }

    /// The ways to finish with no part above `largest`.
    fn count(&self, left: i128, largest: i128, parts: Option<i128>) -> Result<BigUint> {
        let Some(parts) = parts else {
            if largest >= left {
                return number::partitions(&natural(left));
            }
            budget::reserve(largest as f64 * 16.0, "the table of partitions")?;
            return Series::up_to(left).over((1..=largest).collect());
        };
        // With the least part taken off each, they are the partitions that fit in a rectangle.
        let (left, height) = (
            left - parts * self.least_part(),
            largest - self.least_part(),
        );
        if left < 0 || parts > 0 && height < 0 {
            return Ok(BigUint::ZERO);
        } else if height >= left {
            return number::partitions_into(&natural(left + parts), &natural(parts));
        }
        let (short, long) = (height.min(parts).max(0), height.max(parts));
        let mut series = Series::up_to(left);
        (1..=short).try_for_each(|row| series.exclude(long + row, 1))?;
        series.over((1..=short).collect())
    }
}

impl Tree for Partitions {
    fn root(&self) -> State {
        [self.total, self.total]
            .into_iter()
            .chain(self.parts)
            .collect()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let (least, most) = match state[..] {
            [_, _, 0] => return Ok(None),
            [left, largest, parts] => (
                ((left + parts - 1) / parts).max(self.least_part()),
                largest.min(left - (parts - 1) * self.least_part()),
            ),
            _ => (1, state[1]),
        };
        let (first, last) = if self.are_boxes {
            (least, most)
        } else {
            (-most, -least)
        };
        Ok(Some(from.max(first)).filter(|choice| *choice <= last))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        state[0] -= self.flip(choice);
        state[1] = self.flip(choice).min(state[0]);
        state[2..].iter_mut().for_each(|parts| *parts -= 1);
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        state.iter().all(|left| *left == 0)
    }

    fn progress(&self, state: &State) -> Option<i128> {
        self.parts.is_none().then_some(-state[0])
    }
}

impl Members for Partitions {
    fn entry(&self, _state: &State, choice: Choice) -> Result<Option<Value>> {
        Ok(Some(Value::number(self.flip(choice))))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        Ok(entries
            .iter()
            .map(|part| part.to_i128().map(|part| self.flip(part)))
            .collect())
    }

    fn read_entry(&self, text: &str) -> Option<Value> {
        text.parse::<i128>().ok().map(Value::number)
    }

    fn layout(&self) -> Layout {
        Layout::joined_by(if self.are_boxes { " " } else { "+" })
    }

    fn facts(&self) -> Facts {
        let size = self.parts.and_then(|parts| usize::try_from(parts).ok());
        Facts {
            size,
            longest: size.or(usize::try_from(self.total).ok()),
            ..Facts::default()
        }
    }

    fn reading(&self) -> Result<String> {
        Ok(match self.parts {
            Some(boxes) if self.are_boxes => {
                format!(
                    "ways to put {} in {}, empty boxes allowed",
                    plural(self.total, "identical item"),
                    plural(boxes, "identical box")
                )
            }
            Some(parts) => {
                format!(
                    "ways to write {} as a sum of {}, in no order",
                    self.total,
                    plural(parts, "positive part")
                )
            }
            None => format!(
                "ways to write {} as a sum of positive parts, in no order",
                self.total
            ),
        })
    }

    fn alphabet(&self) -> Option<Arc<Collection>> {
        Some(Arc::new(Collection::range(
            &self.least_part().into(),
            &self.total.into(),
        )))
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        Ok(Some(Box::new(Rectangles {
            partitions: self,
            known: FxHashMap::default(),
        })))
    }
}

struct Rectangles {
    partitions: Arc<Partitions>,
    known: FxHashMap<State, BigUint>,
}

impl Rectangles {
    fn count(&mut self, state: State) -> Result<BigUint> {
        if let Some(count) = self.known.get(&state) {
            return Ok(count.clone());
        }
        let count = self
            .partitions
            .count(state[0], state[1], state.get(2).copied())?;
        self.known.insert(state, count.clone());
        Ok(count)
    }
}

impl Counter for Rectangles {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        self.count(state_after(&*self.partitions, prefix)?)
    }

    fn below(&mut self, prefix: &[Choice], bound: Choice) -> Result<Option<BigUint>> {
        let state = state_after(&*self.partitions, prefix)?;
        let mut lowered = state.clone();
        lowered[1] = state[1]
            .min(self.partitions.flip(bound) - i128::from(self.partitions.are_boxes))
            .max(-1);
        let small = self.count(lowered)?;
        Ok(Some(if self.partitions.are_boxes {
            small
        } else {
            self.count(state)? - small
        }))
    }
}
