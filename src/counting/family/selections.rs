//! `choose k of S`, with or without repeats, and `subsets S`: entries in item order.

use std::collections::BTreeMap;
use std::sync::Arc;

use num_bigint::BigUint;
use smallvec::smallvec;

use crate::counting::algebra::Series;
use crate::counting::fault::Result;
use crate::counting::number;
use crate::counting::tree::{
    Choice, Counter, Facts, Layout, Members, Pool, State, Tree, natural, state_after,
};
use crate::counting::value::{Letter, Value};

/// After the size, the state is how many entries are left, the least letter still open, and its copies used.
pub(crate) struct Selections {
    pub pool: Pool,
    pub with_repeats: bool,
    /// For each run of the items: its first letter, its copies, and all the copies from there on.
    tails: Vec<(Letter, i128, i128)>,
}

impl Selections {
    pub fn new(pool: Pool, with_repeats: bool) -> Selections {
        let mut later: i128 = 0;
        let spans: Vec<_> = pool.items.spans().collect();
        let mut tails: Vec<_> = spans
            .into_iter()
            .rev()
            .map(|(letters, copies)| {
                later = later.saturating_add(copies.saturating_mul(letters.end - letters.start));
                (letters.start, copies, later)
            })
            .collect();
        tails.reverse();
        Selections {
            pool: if with_repeats && !pool.items.is_empty() {
                pool
            } else {
                pool.without_repeats()
            },
            with_repeats,
            tails,
        }
    }

    /// Whether these are the selections of every size.
    pub fn is_subsets(&self) -> bool {
        !self.with_repeats
            && *self.pool.sizes.start() == 0
            && self.pool.items.size() == (*self.pool.sizes.end()).into()
    }

    fn copies_from(&self, letter: Letter) -> i128 {
        let tail = self
            .tails
            .partition_point(|tail| tail.0 <= letter)
            .checked_sub(1)
            .map(|at| self.tails[at]);
        tail.map_or(0, |(first, copies, all)| {
            all.saturating_sub(copies.saturating_mul(letter - first))
        })
    }

    /// The selections of `size` from the letters from `from` on, of which the first has `used` copies gone.
    fn count(&self, size: i128, from: Letter, used: i128) -> Result<BigUint> {
        let items = &self.pool.items;
        let letters = items.different() - natural(from.min(items.letters()));
        if size == 0 || letters == BigUint::ZERO {
            return Ok(u8::from(size == 0).into());
        } else if self.with_repeats {
            return number::binomial(&(letters + natural(size - 1)), &natural(size));
        } else if !items.has_copies() {
            return number::binomial(&letters, &natural(size));
        }
        let mut supply: BTreeMap<i128, i128> = BTreeMap::from([(items.copies(from) - used, 1)]);
        items.spans().for_each(|(letters, copies)| {
            *supply.entry(copies).or_default() += (letters.end - letters.start.max(from + 1)).max(0)
        });
        let mut series = Series::up_to(size);
        supply
            .iter()
            .try_for_each(|(copies, letters)| series.exclude(copies.saturating_add(1), *letters))?;
        series.over_ones(items.letters() - from)
    }

    /// How many selections are smaller than `bound`.
    fn smaller_than(&self, bound: i128) -> Result<BigUint> {
        let (least, most) = (
            *self.pool.sizes.start(),
            bound.saturating_sub(1).min(*self.pool.sizes.end()),
        );
        let (items, letters) = (&self.pool.items, self.pool.items.different());
        if most <= least {
            self.pool.sum_sizes(bound, |size| self.count(size, 0, 0))
        } else if self.is_subsets() && most == *self.pool.sizes.end() {
            number::product(
                items
                    .spans()
                    .map(|(letters, copies)| {
                        number::power(&natural(copies + 1), &natural(letters.end - letters.start))
                    })
                    .collect::<Result<_>>()?,
            )
        } else if self.with_repeats {
            let at_most = |size: i128| {
                if size < 0 {
                    Ok(BigUint::ZERO)
                } else {
                    number::binomial(&(&letters + natural(size)), &letters)
                }
            };
            Ok(at_most(most)? - at_most(least - 1)?)
        } else if let (false, Ok(terms)) = (items.has_copies(), u64::try_from(most - least + 1)) {
            // The largest term is sized first, so that a sum with too many digits is refused at once.
            self.count((items.letters() / 2).clamp(least, most), 0, 0)?;
            number::ratio_sum(&self.count(least, 0, 0)?, terms, |at| {
                (&letters - natural(least) - at, natural(least + 1) + at)
            })
        } else {
            self.pool.sum_sizes(bound, |size| self.count(size, 0, 0))
        }
    }
}

impl Tree for Selections {
    fn root(&self) -> State {
        State::new()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let [left, least, used] = state[..] else {
            return self.pool.next_size(from);
        };
        let letter = from.max(least);
        let is_enough = || {
            self.with_repeats
                || self.copies_from(letter) - if letter == least { used } else { 0 } >= left
        };
        Ok(Some(letter)
            .filter(|letter| left > 0 && *letter < self.pool.items.letters() && is_enough()))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        *state = match state[..] {
            [1, ..] => smallvec![0, 0, 0],
            [left, ..] if self.with_repeats => smallvec![left - 1, choice, 0],
            [left, least, used] => match if choice == least { used + 1 } else { 1 } {
                used if used == self.pool.items.copies(choice) => {
                    smallvec![left - 1, choice + 1, 0]
                }
                used => smallvec![left - 1, choice, used],
            },
            _ => smallvec![choice, 0, 0],
        };
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        state.first() == Some(&0)
    }
}

impl Members for Selections {
    fn entry(&self, state: &State, choice: Choice) -> Result<Option<Value>> {
        Ok(state.first().map(|_| self.pool.items.item(choice)))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        let mut choices = self.pool.spell(entries);
        choices
            .iter_mut()
            .for_each(|choices| choices[1..].sort_unstable());
        Ok(choices)
    }

    fn read_entry(&self, text: &str) -> Option<Value> {
        self.pool.items.read(text)
    }

    fn layout(&self) -> Layout {
        Layout::SELECTION
    }

    fn facts(&self) -> Facts {
        Facts {
            size: self.pool.size(),
            longest: self.pool.longest(),
            ..Facts::default()
        }
    }

    fn reading(&self) -> Result<String> {
        let sizes = self.pool.describe_sizes();
        Ok(match self.with_repeats {
            true => format!(
                "selections of {sizes} from {}, repeats allowed",
                self.pool.items.without_copies().brief()
            ),
            false if self.is_subsets() => {
                format!("selections of any size from {}", self.pool.describe_items())
            }
            false => format!("selections of {sizes} from {}", self.pool.describe_items()),
        })
    }

    fn pool(&self) -> Option<&Pool> {
        Some(&self.pool)
    }

    fn is_uneven(&self) -> bool {
        !self.with_repeats && self.pool.items.has_copies()
    }

    fn draws(&self, member: &[Choice]) -> Result<BigUint> {
        self.pool.draws(member, number::binomial)
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        Ok(Some(Box::new(Binomials(self))))
    }
}

struct Binomials(Arc<Selections>);

impl Counter for Binomials {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        match state_after(&*self.0, prefix)?[..] {
            [left, least, used] => self.0.count(left, least, used),
            _ => self.0.smaller_than(Choice::MAX),
        }
    }

    fn below(&mut self, prefix: &[Choice], bound: Choice) -> Result<Option<BigUint>> {
        Ok(Some(match state_after(&*self.0, prefix)?[..] {
            [_, least, _] if bound <= least => BigUint::ZERO,
            [left, least, used] => {
                self.0.count(left, least, used)? - self.0.count(left, bound, 0)?
            }
            _ => self.0.smaller_than(bound)?,
        }))
    }
}
