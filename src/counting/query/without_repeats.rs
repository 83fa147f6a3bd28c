//! `sample … without repeats`: different members, with every sequence of them equally likely.
//!
//! What a seed gives is promised for good, as in `sample`.

use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use super::definition::Query;
use super::sample::{Take, take_listed};
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::number::Random;
use crate::counting::plan::Index;
use crate::counting::tree::{Choice, plural};
use crate::counting::value::Value;

/// About how much memory it takes to remember one draw.
const BYTES_PER_DRAW: f64 = 100.0;
/// So many members are looked up together, which a search does in one pass.
const BATCH: u128 = 1 << 12;

impl Query {
    /// Hands over so many different members. It is an error if there are fewer.
    pub fn sample_without_repeats(
        &self,
        draws: u128,
        random: &mut Random,
        take: Take,
    ) -> Result<()> {
        let count = self.count()?;
        if count < draws.into() {
            return Err(too_few_members(count, draws));
        }
        budget::reserve(draws as f64 * BYTES_PER_DRAW, "remembering these draws")?;
        // Where most classes are wanted, most draws would be repeats, and listing costs no more.
        if self.is_unindexed() && count > (2 * draws).into() {
            return self.draw_until_different(draws, random, take);
        }
        let mut shuffle = Shuffle::of(count);
        let deal = || shuffle.deal(random);
        if self.is_unindexed() {
            take_listed(&self.choices_of_all()?, draws, deal, take)
        } else {
            self.take_indexed(Index::of(&self.question)?, draws, BATCH, deal, take)
        }
    }

    /// Rejection: independent draws, less those that came before. Since fewer than half of the
    /// members are wanted, each round at least halves, on average, how many are still missing.
    fn draw_until_different(&self, draws: u128, random: &mut Random, take: Take) -> Result<()> {
        let mut seen: FxHashSet<Vec<Choice>> = FxHashSet::default();
        while let missing @ 1.. = draws - seen.len() as u128 {
            self.sample(missing, random, &mut |member| {
                if seen.insert(member.to_vec()) {
                    take(member)?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}

/// The Fisher-Yates shuffle of `0..count`, one step at a time. It holds only the places whose
/// numbers have moved, so a deal costs the same however large the count.
struct Shuffle {
    /// How many numbers are left. They stand in the places below this.
    left: BigUint,
    moved: FxHashMap<BigUint, BigUint>,
}

impl Shuffle {
    fn of(count: BigUint) -> Shuffle {
        Shuffle {
            left: count,
            moved: FxHashMap::default(),
        }
    }

    /// Takes the number at a random place, and moves the last into that place. One must be left.
    fn deal(&mut self, random: &mut Random) -> BigUint {
        let place = random.below(&self.left);
        self.left -= 1_u8;
        let last = self.moved.remove(&self.left);
        let last = last.unwrap_or_else(|| self.left.clone());
        if place == self.left {
            return last;
        }
        self.moved.insert(place.clone(), last).unwrap_or(place)
    }
}

fn too_few_members(count: BigUint, draws: u128) -> Fault {
    let members = plural(Value::number(count).brief(), "member");
    let message = format!("the family has {members}, so {draws} different ones cannot be drawn");
    Fault::undefined(message).with_help("ask for fewer, or leave out `without repeats`")
}
