//! `compositions n [into k]`: ordered sums of positive parts. Each choice is the next part.

use std::sync::Arc;

use num_bigint::BigUint;
use smallvec::smallvec;

use crate::counting::fault::Result;
use crate::counting::number;
use crate::counting::tree::{
    Choice, Counter, Facts, Layout, Members, State, Tree, first_open, natural, plural,
    read_integer, state_after,
};
use crate::counting::value::{Collection, Value};

pub(crate) struct Compositions {
    pub total: i128,
    /// How many parts there are, if that is set.
    pub parts: Option<i128>,
}

/// A state: what is still to be written as a sum, and in how many parts if that is set.
#[derive(Clone, Copy)]
struct Rest {
    total: i128,
    parts: Option<i128>,
}

impl Rest {
    #[inline]
    fn of(state: &State) -> Rest {
        Rest {
            total: state[0],
            parts: state.get(1).copied(),
        }
    }

    #[inline]
    fn to_state(self) -> State {
        match self.parts {
            Some(parts) => smallvec![self.total, parts],
            None => smallvec![self.total],
        }
    }

    fn is_finished(self) -> bool {
        self.total == 0 && matches!(self.parts, None | Some(0))
    }

    /// The ways to finish. A composition of n cuts some of the n - 1 gaps in a row of n ones, and
    /// one with k parts cuts k - 1 of them.
    fn count(self) -> Result<BigUint> {
        if self.total <= 0 || self.parts == Some(0) {
            return Ok(u8::from(self.is_finished()).into());
        }
        let gaps = natural(self.total - 1);
        match self.parts {
            Some(parts) => number::binomial(&gaps, &natural(parts - 1)),
            None => number::power(&natural(2), &gaps),
        }
    }
}

impl Tree for Compositions {
    fn root(&self) -> State {
        let whole = Rest {
            total: self.total,
            parts: self.parts,
        };
        whole.to_state()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let Rest { total, parts } = Rest::of(state);
        let open = match parts {
            Some(0) => return Ok(None),
            Some(1) => total.max(1)..=total,
            // Each later part needs at least 1.
            Some(parts) => 1..=total - (parts - 1),
            None => 1..=total,
        };
        Ok(first_open(open, from))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        let before = Rest::of(state);
        let after = Rest {
            total: before.total - choice,
            parts: before.parts.map(|parts| parts - 1),
        };
        *state = after.to_state();
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        Rest::of(state).is_finished()
    }

    fn progress(&self, state: &State) -> Option<i128> {
        Some(-Rest::of(state).total)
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
        read_integer(text)
    }

    fn layout(&self) -> Layout {
        Layout::joined_by("+")
    }

    fn facts(&self) -> Facts {
        Facts::of_parts(self.parts, self.total)
    }

    fn reading(&self) -> Result<String> {
        let total = self.total;
        let parts = match self.parts {
            Some(parts) => plural(parts, "positive part"),
            None => "positive parts".to_owned(),
        };
        Ok(format!(
            "ways to write {total} as an ordered sum of {parts}"
        ))
    }

    fn entries_left(&self, state: &State) -> Option<(i128, i128)> {
        let rest = Rest::of(state);
        Some(match rest.parts {
            Some(parts) => (parts, parts),
            None => (0, rest.total),
        })
    }

    fn alphabet(&self) -> Option<Arc<Collection>> {
        Some(Arc::new(Collection::range(&1.into(), &self.total.into())))
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        Ok(Some(Box::new(CompositionCounter(self))))
    }
}

/// Counts with one binomial coefficient or power for each prefix.
struct CompositionCounter(Arc<Compositions>);

impl Counter for CompositionCounter {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        Rest::of(&state_after(&*self.0, prefix)?).count()
    }

    /// All, less those whose next part is at least `bound`. Taking `bound - 1` off that part
    /// matches those with the compositions of a smaller total.
    fn below(&mut self, prefix: &[Choice], bound: Choice) -> Result<Option<BigUint>> {
        let rest = Rest::of(&state_after(&*self.0, prefix)?);
        if bound > rest.total {
            return rest.count().map(Some);
        }
        let smaller = Rest {
            total: rest.total - (bound.max(1) - 1),
            ..rest
        };
        let too_large = smaller.count()?;
        Ok(Some(rest.count()? - too_large))
    }
}
