//! `words n of S`: sequences with any item any number of times. Also `dice`, `coins` and `functions`.

use std::sync::Arc;

use num_bigint::BigUint;
use smallvec::smallvec;

use crate::counting::fault::Result;
use crate::counting::number;
use crate::counting::tree::{Choice, Counter, Facts, Layout, Members, Pool, State, Tree, natural};
use crate::counting::value::Value;

/// The state is empty until the size is chosen, and then how many entries are left.
pub(crate) struct Words(pub Pool);

impl Tree for Words {
    fn root(&self) -> State {
        State::new()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        match state.first() {
            None => Ok(self
                .0
                .next_size(from)?
                .filter(|size| *size == 0 || !self.0.items.is_empty())),
            Some(left) => Ok(
                Some(from.max(0)).filter(|letter| *left > 0 && *letter < self.0.items.letters())
            ),
        }
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        *state = smallvec![state.first().map_or(choice, |left| left - 1)];
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        state.first() == Some(&0)
    }
}

impl Members for Words {
    fn entry(&self, state: &State, choice: Choice) -> Result<Option<Value>> {
        Ok(state.first().map(|_| self.0.items.item(choice)))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        Ok(self.0.spell(entries))
    }

    fn read_entry(&self, text: &str) -> Option<Value> {
        self.0.items.read(text)
    }

    fn layout(&self) -> Layout {
        Layout::joined_by(if self.0.items.notes.is_string {
            ""
        } else {
            " "
        })
    }

    fn facts(&self) -> Facts {
        Facts {
            size: self.0.size(),
            longest: self.0.longest(),
            ..Facts::default()
        }
    }

    fn reading(&self) -> Result<String> {
        Ok(format!(
            "sequences of {} from {}, repeats allowed",
            self.0.describe_sizes(),
            self.0.items.without_copies().brief()
        ))
    }

    fn pool(&self) -> Option<&Pool> {
        Some(&self.0)
    }

    fn is_uneven(&self) -> bool {
        self.0.items.has_copies()
    }

    fn draws(&self, member: &[Choice]) -> Result<BigUint> {
        self.0.draws(member, number::power)
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        Ok(Some(Box::new(Powers {
            letters: self.0.items.different(),
            words: self,
        })))
    }
}

struct Powers {
    words: Arc<Words>,
    letters: BigUint,
}

impl Powers {
    fn of_size(&self, size: i128) -> Result<BigUint> {
        number::power(&self.letters, &natural(size))
    }

    /// How many words are shorter than `bound`: a geometric series.
    fn shorter_than(&self, bound: i128) -> Result<BigUint> {
        let sizes = &self.words.0.sizes;
        let (least, beyond) = (*sizes.start(), bound.min(sizes.end() + 1));
        match u8::try_from(&self.letters) {
            _ if beyond <= least => Ok(BigUint::ZERO),
            _ if beyond == least + 1 => self.of_size(least),
            Ok(0) => Ok(u8::from(least == 0).into()),
            Ok(1) => Ok(natural(beyond - least)),
            _ => Ok((self.of_size(beyond)? - self.of_size(least)?) / (&self.letters - 1_u8)),
        }
    }

    fn radices(&self, size: usize) -> Vec<u128> {
        vec![self.words.0.items.letters().unsigned_abs(); size]
    }
}

impl Counter for Powers {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        match prefix.split_first() {
            None => self.shorter_than(Choice::MAX),
            Some((size, letters)) => self.of_size(size - letters.len() as i128),
        }
    }

    fn below(&mut self, prefix: &[Choice], bound: Choice) -> Result<Option<BigUint>> {
        Ok(Some(match prefix.split_first() {
            None => self.shorter_than(bound)?,
            Some((size, letters)) if *size == letters.len() as i128 => BigUint::ZERO,
            Some((size, letters)) => {
                self.of_size(size - letters.len() as i128 - 1)?
                    * natural(bound.min(self.words.0.items.letters()))
            }
        }))
    }

    fn member_at(&mut self, index: &BigUint) -> Result<Option<Vec<Choice>>> {
        let Some(size) = self.words.0.size() else {
            return Ok(None);
        };
        self.words.0.next_size(0)?;
        let letters = number::to_mixed_radix(index, &self.radices(size))?;
        Ok(Some(
            std::iter::once(size as Choice)
                .chain(letters.into_iter().map(|letter| letter as Choice))
                .collect(),
        ))
    }

    fn index_of(&mut self, member: &[Choice]) -> Result<Option<BigUint>> {
        let Some((size, letters)) = member.split_first() else {
            return Ok(None);
        };
        let digits: Vec<u128> = letters.iter().map(|letter| letter.unsigned_abs()).collect();
        Ok(Some(
            self.shorter_than(*size)?
                + number::from_mixed_radix(&digits, &self.radices(digits.len()))?,
        ))
    }
}
