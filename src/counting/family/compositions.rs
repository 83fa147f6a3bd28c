//! `compositions n [into k]`: ordered sums of positive parts.

use std::sync::Arc;

use num_bigint::BigUint;
use smallvec::smallvec;

use crate::counting::fault::Result;
use crate::counting::number;
use crate::counting::tree::{
    Choice, Counter, Facts, Layout, Members, State, Tree, natural, plural, state_after,
};
use crate::counting::value::{Collection, Value};

/// The state is what is left of the total, and then how many parts are left if that is set.
pub(crate) struct Compositions {
    pub total: i128,
    pub parts: Option<i128>,
}

fn count(left: i128, parts: Option<i128>) -> Result<BigUint> {
    match parts {
        _ if left <= 0 || parts == Some(0) => {
            Ok(u8::from(left == 0 && parts.unwrap_or(0) == 0).into())
        }
        Some(parts) => number::binomial(&natural(left - 1), &natural(parts - 1)),
        None => number::power(&natural(2), &natural(left - 1)),
    }
}

impl Tree for Compositions {
    fn root(&self) -> State {
        std::iter::once(self.total).chain(self.parts).collect()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let (least, most) = match state[..] {
            [_, 0] => return Ok(None),
            [left, 1] => (left.max(1), left),
            [left, parts] => (1, left - (parts - 1)),
            _ => (1, state[0]),
        };
        Ok(Some(from.max(least)).filter(|part| *part <= most))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        *state = match state[..] {
            [left, parts] => smallvec![left - choice, parts - 1],
            _ => smallvec![state[0] - choice],
        };
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        state.iter().all(|left| *left == 0)
    }

    fn progress(&self, state: &State) -> Option<i128> {
        Some(-state[0])
    }
}

impl Members for Compositions {
    fn entry(&self, _state: &State, choice: Choice) -> Result<Option<Value>> {
        Ok(Some(Value::number(choice)))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        Ok(entries.iter().map(Value::to_i128).collect())
    }

    fn read_entry(&self, text: &str) -> Option<Value> {
        text.parse::<i128>().ok().map(Value::number)
    }

    fn layout(&self) -> Layout {
        Layout::joined_by("+")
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
        let parts = self.parts.map_or("positive parts".to_owned(), |parts| {
            plural(parts, "positive part")
        });
        Ok(format!(
            "ways to write {} as a sum of {parts}, where order matters",
            self.total
        ))
    }

    fn entries_left(&self, state: &State) -> Option<(i128, i128)> {
        Some(state.get(1).map_or((0, state[0]), |parts| (*parts, *parts)))
    }

    fn alphabet(&self) -> Option<Arc<Collection>> {
        Some(Arc::new(Collection::range(&1.into(), &self.total.into())))
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        Ok(Some(Box::new(Cuts(self))))
    }
}

struct Cuts(Arc<Compositions>);

impl Counter for Cuts {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let state = state_after(&*self.0, prefix)?;
        count(state[0], state.get(1).copied())
    }

    fn below(&mut self, prefix: &[Choice], bound: Choice) -> Result<Option<BigUint>> {
        let state = state_after(&*self.0, prefix)?;
        let (left, parts) = (state[0], state.get(1).copied());
        // Those whose first part is at least `bound` are the compositions of what is left when it is cut down to 1.
        let rest = if bound > left {
            BigUint::ZERO
        } else {
            count(left - (bound.max(1) - 1), parts)?
        };
        Ok(Some(count(left, parts)? - rest))
    }
}
