//! `choose k of S`, with or without repeats, and `subsets S`.
//!
//! The first choice is the size, and each later one is the letter of an item. The letters never
//! descend, so each selection comes once.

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
use crate::counting::value::{Collection, Letter, Value};

pub(crate) struct Selections {
    pub pool: Pool,
    pub with_repeats: bool,
    /// In order of their letters.
    runs: Vec<Run>,
}

/// Consecutive letters that have equally many copies.
struct Run {
    first: Letter,
    /// How many copies each letter has.
    copies: i128,
    /// All the copies in this run and the later ones.
    copies_onward: i128,
}

/// A state once the size is chosen. Before that the state is empty.
#[derive(Clone, Copy)]
struct Rest {
    /// How many entries are still to come.
    size: i128,
    /// The least letter that is still open.
    least: Letter,
    /// How many copies of that letter are gone.
    used: i128,
}

impl Rest {
    #[inline]
    fn of(state: &State) -> Option<Rest> {
        match state[..] {
            [size, least, used] => Some(Rest { size, least, used }),
            _ => None,
        }
    }

    /// So many entries from the letters from `least` on, none of which has been used.
    #[inline]
    fn fresh(size: i128, least: Letter) -> Rest {
        Rest {
            size,
            least,
            used: 0,
        }
    }

    /// How many copies are gone of a letter that is still open.
    #[inline]
    fn used_of(self, letter: Letter) -> i128 {
        if letter == self.least { self.used } else { 0 }
    }
}

impl Selections {
    pub fn new(pool: Pool, with_repeats: bool) -> Selections {
        let runs = runs_of(&pool.items);
        let pool = if with_repeats && !pool.items.is_empty() {
            pool
        } else {
            pool.without_repeats()
        };
        Selections {
            pool,
            with_repeats,
            runs,
        }
    }

    /// Whether these are the selections of every size.
    pub fn is_subsets(&self) -> bool {
        !self.with_repeats
            && *self.pool.sizes.start() == 0
            && self.pool.items.size() == (*self.pool.sizes.end()).into()
    }

    /// All the copies of this letter and the later ones.
    fn copies_from(&self, letter: Letter) -> i128 {
        let begun = self.runs.partition_point(|run| run.first <= letter);
        let Some(run) = self.runs[..begun].last() else {
            return 0;
        };
        let passed = run.copies.saturating_mul(letter - run.first);
        run.copies_onward.saturating_sub(passed)
    }

    /// The state after one more entry.
    #[inline]
    fn after_letter(&self, rest: Rest, letter: Letter) -> Rest {
        let size = rest.size - 1;
        if size == 0 {
            // All finished selections share one state.
            return Rest::fresh(0, 0);
        }
        if self.with_repeats {
            return Rest::fresh(size, letter);
        }
        let used = rest.used_of(letter) + 1;
        if used == self.pool.items.copies(letter) {
            return Rest::fresh(size, letter + 1);
        }
        Rest {
            size,
            least: letter,
            used,
        }
    }
}

fn runs_of(items: &Collection) -> Vec<Run> {
    let spans: Vec<_> = items.spans().collect();
    let mut runs = Vec::with_capacity(spans.len());
    let mut copies_onward: i128 = 0;
    for (letters, copies) in spans.into_iter().rev() {
        let in_run = copies.saturating_mul(letters.end - letters.start);
        copies_onward = copies_onward.saturating_add(in_run);
        runs.push(Run {
            first: letters.start,
            copies,
            copies_onward,
        });
    }
    runs.reverse();
    runs
}

impl Tree for Selections {
    fn root(&self) -> State {
        State::new()
    }

    fn next_choice(&self, state: &State, from: Choice) -> Result<Option<Choice>> {
        let Some(rest) = Rest::of(state) else {
            return self.pool.next_size(from);
        };
        let letter = from.max(rest.least);
        if rest.size <= 0 || letter >= self.pool.items.letters() {
            return Ok(None);
        }
        let can_finish =
            self.with_repeats || self.copies_from(letter) - rest.used_of(letter) >= rest.size;
        Ok(can_finish.then_some(letter))
    }

    fn advance(&self, state: &mut State, choice: Choice) -> Result<()> {
        let after = match Rest::of(state) {
            None => Rest::fresh(choice, 0),
            Some(rest) => self.after_letter(rest, choice),
        };
        *state = smallvec![after.size, after.least, after.used];
        Ok(())
    }

    fn is_member(&self, state: &State) -> bool {
        Rest::of(state).is_some_and(|rest| rest.size == 0)
    }
}

impl Members for Selections {
    fn entry(&self, state: &State, choice: Choice) -> Result<Option<Value>> {
        Ok(Rest::of(state).map(|_| self.pool.items.item(choice)))
    }

    fn choices_of(&self, entries: &[Value]) -> Result<Option<Vec<Choice>>> {
        let mut choices = self.pool.spell(entries);
        if let Some([_size, letters @ ..]) = choices.as_deref_mut() {
            letters.sort_unstable();
        }
        Ok(choices)
    }

    fn read_entry(&self, text: &str) -> Option<Value> {
        self.pool.items.read(text)
    }

    fn layout(&self) -> Layout {
        Layout::SELECTION
    }

    fn facts(&self) -> Facts {
        self.pool.facts()
    }

    fn reading(&self) -> Result<String> {
        let sizes = if self.is_subsets() {
            "any size".to_owned()
        } else {
            self.pool.describe_sizes()
        };
        let items = if self.with_repeats {
            let different = self.pool.items.without_copies().brief();
            format!("{different}, repeats allowed")
        } else {
            self.pool.describe_items()
        };
        Ok(format!("selections of {sizes} from {items}"))
    }

    fn pool(&self) -> Option<&Pool> {
        Some(&self.pool)
    }

    fn is_uneven(&self) -> bool {
        !self.with_repeats && self.pool.items.is_uneven()
    }

    fn draws(&self, member: &[Choice]) -> Result<BigUint> {
        self.pool.draws(member, number::binomial)
    }

    fn counter(self: Arc<Self>) -> Result<Option<Box<dyn Counter>>> {
        Ok(Some(Box::new(SelectionCounter(self))))
    }
}

/// Counts by binomial coefficients, or by a generating function where items have copies.
struct SelectionCounter(Arc<Selections>);

impl Counter for SelectionCounter {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        match Rest::of(&state_after(&*self.0, prefix)?) {
            Some(rest) => self.count(rest),
            None => self.smaller_than(Choice::MAX),
        }
    }

    /// All, less those that use only the letters from `bound` on.
    fn below(&mut self, prefix: &[Choice], bound: Choice) -> Result<Option<BigUint>> {
        Ok(Some(match Rest::of(&state_after(&*self.0, prefix)?) {
            Some(rest) if bound <= rest.least => BigUint::ZERO,
            Some(rest) => self.count(rest)? - self.count(Rest::fresh(rest.size, bound))?,
            None => self.smaller_than(bound)?,
        }))
    }
}

impl SelectionCounter {
    /// The ways to finish.
    fn count(&self, rest: Rest) -> Result<BigUint> {
        let items = &self.0.pool.items;
        let letters = items.different() - natural(rest.least.min(items.letters()));
        if rest.size == 0 || letters == BigUint::ZERO {
            return Ok(u8::from(rest.size == 0).into());
        }
        if self.0.with_repeats {
            // Stars and bars.
            return number::binomial(&(letters + natural(rest.size - 1)), &natural(rest.size));
        }
        if items.has_copies() {
            return count_with_copies(items, rest);
        }
        number::binomial(&letters, &natural(rest.size))
    }

    fn of_size(&self, size: i128) -> Result<BigUint> {
        self.count(Rest::fresh(size, 0))
    }

    /// How many selections have fewer entries than `bound`.
    fn smaller_than(&self, bound: i128) -> Result<BigUint> {
        let pool = &self.0.pool;
        let least = *pool.sizes.start();
        let most = bound.saturating_sub(1).min(*pool.sizes.end());
        if least < most {
            if self.0.is_subsets() && most == *pool.sizes.end() {
                return count_subsets(&pool.items);
            }
            if self.0.with_repeats {
                return Ok(self.with_repeats_up_to(most)? - self.with_repeats_up_to(least - 1)?);
            }
            if !pool.items.has_copies()
                && let Ok(terms) = u64::try_from(most - least + 1)
            {
                return self.sum_of_binomials(least, terms);
            }
        }
        pool.sum_sizes(bound, |size| self.of_size(size))
    }

    /// The selections with repeats of at most `size` entries: stars and bars, with one more share
    /// for the places left empty.
    fn with_repeats_up_to(&self, size: i128) -> Result<BigUint> {
        if size < 0 {
            return Ok(BigUint::ZERO);
        }
        let letters = self.0.pool.items.different();
        number::binomial(&(&letters + natural(size)), &letters)
    }

    /// C(n, least) + C(n, least + 1) + …, for n different items. Each term comes from the one
    /// before, as C(n, k + 1) = C(n, k) (n - k) / (k + 1).
    fn sum_of_binomials(&self, least: i128, terms: u64) -> Result<BigUint> {
        let items = &self.0.pool.items;
        let letters = items.different();
        let most = least + i128::from(terms - 1);
        // The largest term is sized first, so that a sum with too many digits is refused at once.
        self.of_size((items.letters() / 2).clamp(least, most))?;
        let ratio = |step| (&letters - natural(least) - step, natural(least + 1) + step);
        number::ratio_sum(&self.of_size(least)?, terms, ratio)
    }
}

/// The selections of every size. An item with c copies is taken from 0 to c times.
fn count_subsets(items: &Collection) -> Result<BigUint> {
    let mut factors = Vec::new();
    for (letters, copies) in items.spans() {
        let alike = natural(letters.end - letters.start);
        factors.push(number::power(&natural(copies + 1), &alike)?);
    }
    number::product(factors)
}

/// The ways to finish where items have copies. A letter with c copies left gives their generating
/// function the factor 1 + x + … + x^c, which is (1 - x^(c + 1)) / (1 - x).
fn count_with_copies(items: &Collection, rest: Rest) -> Result<BigUint> {
    let left_of_least = items.copies(rest.least) - rest.used;
    let mut letters_by_copies = BTreeMap::from([(left_of_least, 1)]);
    for (letters, copies) in items.spans() {
        let later = letters.end - letters.start.max(rest.least + 1);
        *letters_by_copies.entry(copies).or_insert(0) += later.max(0);
    }
    let mut series = Series::up_to(rest.size);
    for (copies, letters) in letters_by_copies {
        series.exclude(copies.saturating_add(1), letters)?;
    }
    series.over_ones(items.letters() - rest.least)
}
