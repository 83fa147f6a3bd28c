//! `words n of S`: sequences with any item any number of times. Also `dice`, `coins` and
//! `functions`.
//!
//! The first choice is the size, and each later one is the letter of an item.

use std::sync::Arc;

use num_bigint::BigUint;
use smallvec::smallvec;

use crate::counting::fault::Result;
use crate::counting::number;
use crate::counting::tree::{Choice, Counter, Facts, Layout, Members, Pool, State, Tree, natural};
use crate::counting::value::Value;

pub(crate) struct Words(pub Pool);

/// How many entries are still to come, which is all of a state. It is empty until the size is
/// chosen.
#[inline]
fn entries_to_come(state: &State) -> Option<i128> {
    state.first().copied()
}

impl Tree for Words {
    fn root(&self) -> State {
        State::new()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let Words(pool) = self;
        let Some(left) = entries_to_come(state) else {
            let size = pool.next_size(from)?;
            return Ok(size.filter(|size| *size == 0 || !pool.items.is_empty()));
        };
        let letter = from.max(0);
        Ok((left > 0 && letter < pool.items.letters()).then_some(letter))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        let left = match entries_to_come(state) {
            None => choice,
            Some(left) => left - 1,
        };
        *state = smallvec![left];
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        entries_to_come(state) == Some(0)
    }
}

impl Members for Words {
    fn entry(&self, state: &State, choice: Choice) -> Result<Option<Value>> {
        Ok(entries_to_come(state).map(|_| self.0.items.item(choice)))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        Ok(self.0.spell(entries))
    }

    fn read_entry(&self, text: &str) -> Option<Value> {
        self.0.items.read(text)
    }

    fn layout(&self) -> Layout {
        self.0.sequence_layout()
    }

    fn facts(&self) -> Facts {
        self.0.facts()
    }

    fn reading(&self) -> Result<String> {
        let sizes = self.0.describe_sizes();
        let items = self.0.items.without_copies().brief();
        if let Some((width, cells)) = self.0.items.notes.row_length.zip(self.0.size()) {
            let height = cells / width;
            return Ok(format!("{width}x{height} grids of {items}, row by row"));
        }
        Ok(format!(
            "sequences of {sizes} from {items}, repeats allowed"
        ))
    }

    fn pool(&self) -> Option<&Pool> {
        Some(&self.0)
    }

    fn is_uneven(&self) -> bool {
        self.0.items.is_uneven()
    }

    fn draws(&self, member: &[Choice]) -> Result<BigUint> {
        self.0.draws(member, number::power)
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        Ok(Some(Box::new(WordCounter {
            pool: self.0.clone(),
            base: self.0.items.different(),
        })))
    }
}

/// Counts by powers. Among the words of one size, the letters of a word are the digits of its
/// index.
struct WordCounter {
    pool: Pool,
    /// How many different items there are.
    base: BigUint,
}

impl WordCounter {
    fn of_size(&self, size: i128) -> Result<BigUint> {
        number::power(&self.base, &natural(size))
    }

    /// How many words are shorter than `bound`: a geometric series.
    fn shorter_than(&self, bound: i128) -> Result<BigUint> {
        let least = *self.pool.sizes.start();
        let beyond = bound.min(self.pool.sizes.end() + 1);
        if beyond <= least {
            return Ok(BigUint::ZERO);
        }
        if beyond == least + 1 {
            return self.of_size(least);
        }
        match u8::try_from(&self.base) {
            Ok(0) => Ok(u8::from(least == 0).into()),
            Ok(1) => Ok(natural(beyond - least)),
            _ => Ok((self.of_size(beyond)? - self.of_size(least)?) / (&self.base - 1_u8)),
        }
    }

    /// The base once for each digit of an index.
    fn radices(&self, size: usize) -> Vec<u128> {
        vec![self.pool.items.letters().unsigned_abs(); size]
    }
}

impl Counter for WordCounter {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        match prefix.split_first() {
            None => self.shorter_than(Choice::MAX),
            Some((size, letters)) => self.of_size(size - letters.len() as i128),
        }
    }

    fn below(&mut self, prefix: &[Choice], bound: Choice) -> Result<Option<BigUint>> {
        let Some((size, letters)) = prefix.split_first() else {
            return self.shorter_than(bound).map(Some);
        };
        let left = size - letters.len() as i128;
        if left == 0 {
            return Ok(Some(BigUint::ZERO));
        }
        let next_letters = natural(bound.min(self.pool.items.letters()));
        Ok(Some(self.of_size(left - 1)? * next_letters))
    }

    fn member_at(&mut self, index: &BigUint) -> Result<Option<Vec<Choice>>> {
        let Some(size) = self.pool.size() else {
            return Ok(None);
        };
        // This refuses a word that is too long to hold.
        self.pool.next_size(0)?;
        let digits = number::to_mixed_radix(index, &self.radices(size))?;
        let mut member = vec![size as Choice];
        member.extend(digits.into_iter().map(|digit| digit as Choice));
        Ok(Some(member))
    }

    fn index_of(&mut self, member: &[Choice]) -> Result<Option<BigUint>> {
        let Some((size, letters)) = member.split_first() else {
            return Ok(None);
        };
        let digits: Vec<u128> = letters.iter().map(|letter| letter.unsigned_abs()).collect();
        let shorter = self.shorter_than(*size)?;
        let earlier = number::from_mixed_radix(&digits, &self.radices(digits.len()))?;
        Ok(Some(shorter + earlier))
    }
}
