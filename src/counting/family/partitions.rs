//! `partitions n [into k]`: unordered sums, largest part first. Identical items in identical boxes
//! are the same thing.

use std::sync::Arc;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use crate::counting::algebra::Series;
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number;
use crate::counting::tree::{
    Choice, Counter, Facts, Layout, Members, State, Tree, first_open, natural, plural,
    read_integer, state_after,
};
use crate::counting::value::{Collection, Value};

/// Each choice stands for the next part: see [`Partitions::flip`].
pub(crate) struct Partitions {
    pub total: i128,
    /// How many parts there are, if that is set.
    pub parts: Option<i128>,
    /// The parts are boxes, so they may be 0, and members come in ascending order.
    pub are_boxes: bool,
}

/// A state: what is still to be written as a sum.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Rest {
    total: i128,
    /// No later part may be larger than this.
    largest: i128,
    /// How many parts are still to come, if that is set.
    parts: Option<i128>,
}

impl Rest {
    #[inline]
    fn of(state: &State) -> Rest {
        Rest {
            total: state[0],
            largest: state[1],
            parts: state.get(2).copied(),
        }
    }

    #[inline]
    fn to_state(self) -> State {
        match self.parts {
            Some(parts) => smallvec![self.total, self.largest, parts],
            None => smallvec![self.total, self.largest],
        }
    }
}

impl Partitions {
    /// 0 for a box, and otherwise 1.
    pub fn least_part(&self) -> i128 {
        i128::from(!self.are_boxes)
    }

    /// Turns a choice into its part, and a part into its choice. Partitions descend, so their
    /// choices are negated.
    pub fn flip(&self, number: i128) -> i128 {
        if self.are_boxes {
            number
        } else {
            number.saturating_neg()
        }
    }

    /// The ways to finish.
    fn count(&self, rest: Rest) -> Result<BigUint> {
        let Some(parts) = rest.parts else {
            return with_parts_up_to(rest.largest, rest.total);
        };
        // With the least part taken off each, they are the partitions that fit in a rectangle.
        let total = rest.total - parts * self.least_part();
        let height = rest.largest - self.least_part();
        in_rectangle(total, parts, height)
    }
}

/// The partitions of `total` with no part above `largest`. Each size of part gives their generating
/// function a factor 1 / (1 - x^part).
fn with_parts_up_to(largest: i128, total: i128) -> Result<BigUint> {
    if largest >= total {
        return number::partitions(&natural(total));
    }
    let bytes = largest as f64 * size_of::<i128>() as f64;
    budget::reserve(bytes, "the table of partitions")?;
    Series::up_to(total).over((1..=largest).collect())
}

/// The partitions of `total` into at most `width` parts, none above `height`.
///
/// Their generating function is a Gaussian binomial coefficient: the product of (1 - x^(long + i))
/// / (1 - x^i), for i from 1 to the rectangle's short side.
fn in_rectangle(total: i128, width: i128, height: i128) -> Result<BigUint> {
    if total < 0 || (width > 0 && height < 0) {
        return Ok(BigUint::ZERO);
    }
    if height >= total {
        // The height is no limit, and 1 more in each column makes exactly `width` parts.
        return number::partitions_into(&natural(total + width), &natural(width));
    }
    let short = height.min(width).max(0);
    let long = height.max(width);
    let mut series = Series::up_to(total);
    for row in 1..=short {
        series.exclude(long + row, 1)?;
    }
    series.over((1..=short).collect())
}

impl Tree for Partitions {
    fn root(&self) -> State {
        let whole = Rest {
            total: self.total,
            largest: self.total,
            parts: self.parts,
        };
        whole.to_state()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let rest = Rest::of(state);
        let mut least = 1;
        let mut most = rest.largest;
        if let Some(parts) = rest.parts {
            if parts == 0 {
                return Ok(None);
            }
            // The largest part is at least the mean, and must leave enough for the others.
            let mean_rounded_up = (rest.total + parts - 1) / parts;
            least = mean_rounded_up.max(self.least_part());
            most = most.min(rest.total - (parts - 1) * self.least_part());
        }
        let open = if self.are_boxes {
            least..=most
        } else {
            -most..=-least
        };
        Ok(first_open(open, from))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        let part = self.flip(choice);
        if let [total, largest, parts @ ..] = &mut state[..] {
            *total -= part;
            *largest = part.min(*total);
            if let [parts] = parts {
                *parts -= 1;
            }
        }
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        let rest = Rest::of(state);
        rest.total == 0 && rest.largest == 0 && matches!(rest.parts, None | Some(0))
    }

    fn progress(&self, state: &State) -> Option<i128> {
        self.parts.is_none().then_some(-Rest::of(state).total)
    }
}

impl Members for Partitions {
    fn entry(&self, _state: &State, choice: Choice) -> Result<Option<Value>> {
        Ok(Some(Value::number(self.flip(choice))))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        let choice_of = |part: &Value| Some(self.flip(part.to_i128()?));
        Ok(entries.iter().map(choice_of).collect())
    }

    fn read_entry(&self, text: &str) -> Option<Value> {
        read_integer(text)
    }

    fn layout(&self) -> Layout {
        let separator = if self.are_boxes { " " } else { "+" };
        Layout::joined_by(separator)
    }

    fn facts(&self) -> Facts {
        Facts::of_parts(self.parts, self.total)
    }

    fn reading(&self) -> Result<String> {
        let total = self.total;
        Ok(match self.parts {
            Some(boxes) if self.are_boxes => {
                let items = plural(total, "identical item");
                let boxes = plural(boxes, "identical box");
                format!("ways to put {items} in {boxes}, empty boxes allowed")
            }
            Some(parts) => {
                let parts = plural(parts, "positive part");
                format!("ways to write {total} as a sum of {parts}, in no order")
            }
            None => format!("ways to write {total} as a sum of positive parts, in no order"),
        })
    }

    fn alphabet(&self) -> Option<Arc<Collection>> {
        let parts = Collection::range(&self.least_part().into(), &self.total.into());
        Some(Arc::new(parts))
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        Ok(Some(Box::new(PartitionCounter {
            partitions: self,
            known: FxHashMap::default(),
        })))
    }
}

/// Counts by generating functions, and remembers each count.
struct PartitionCounter {
    partitions: Arc<Partitions>,
    known: FxHashMap<Rest, BigUint>,
}

impl PartitionCounter {
    fn count(&mut self, rest: Rest) -> Result<BigUint> {
        if let Some(count) = self.known.get(&rest) {
            return Ok(count.clone());
        }
        let count = self.partitions.count(rest)?;
        self.known.insert(rest, count.clone());
        Ok(count)
    }

    /// The ways to finish with no part above `cap`.
    fn count_capped(&mut self, rest: Rest, cap: i128) -> Result<BigUint> {
        // All negative caps are alike, so they share one remembered count.
        let largest = rest.largest.min(cap).max(-1);
        self.count(Rest { largest, ..rest })
    }
}

impl Counter for PartitionCounter {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let state = state_after(&*self.partitions, prefix)?;
        self.count(Rest::of(&state))
    }

    fn below(&mut self, prefix: &[Choice], bound: Choice) -> Result<Option<BigUint>> {
        let rest = Rest::of(&state_after(&*self.partitions, prefix)?);
        let part = self.partitions.flip(bound);
        if self.partitions.are_boxes {
            return self.count_capped(rest, part - 1).map(Some);
        }
        // The earlier choices are the larger parts.
        let not_earlier = self.count_capped(rest, part)?;
        Ok(Some(self.count(rest)? - not_earlier))
    }
}
