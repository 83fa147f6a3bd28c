//! A real draw, in which each member comes with its chance under `prob`.
//!
//! What a seed gives is promised for good. The members lie side by side in their order, each as wide as
//! its weight, and a draw is the one under a uniform point. Where all weigh the same, that is `sample`.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::definition::Query;
use super::sample::{Take, refuse_none};
use crate::counting::budget;
use crate::counting::family::{Family, Nested};
use crate::counting::fault::{Fault, OrInternal, Result};
use crate::counting::measure::{Reduce, Sort, Term, Test};
use crate::counting::number::Random;
use crate::counting::plan::{self, Rows};
use crate::counting::question::Question;
use crate::counting::tree::{Choice, state_after};
use crate::counting::value::{Collection, Value};

/// A family of no more members than this is listed, which is quicker than a descent for each draw.
const FEW: u32 = 20_000;

impl Query {
    /// Hands over so many independent draws.
    pub fn draw(&self, draws: u128, random: &mut Random, take: Take) -> Result<()> {
        self.check_chances()?;
        if !self.is_uneven() {
            return self.sample(draws, random, take);
        }
        let can_descend = self.question.family.pool().is_some()
            || matches!(self.question.family, Family::Tuples(_));
        if can_descend && self.window.is_whole() && !self.is_plain && self.count()? > FEW.into() {
            self.draw_by_descent(draws, random, take)
        } else {
            self.draw_from_listing(draws, random, take)
        }
    }

    /// Whether a real draw gives some members more often than others. Classes are all alike.
    pub fn is_uneven(&self) -> bool {
        self.symmetry.is_none() && self.question.family.is_uneven()
    }

    /// Refuses weights in a family that is no draw with replacement, unless they are copies.
    pub(super) fn check_chances(&self) -> Result<()> {
        let family = &self.question.family;
        if sources_of(family).any(|items| items.notes.has_lost_weights) {
            let message = "two of these items are equal but for their chances, so they are one";
            let help = "pick one by its number, as in `tuples i in 1..2, x in [c, d][i]`";
            return Err(Fault::undefined(message).with_help(help));
        }
        if self.is_uneven() && !family.has_chances() && takes_out_weighted_items(family) {
            let message = "some of these items are more likely than others, \
                           so a draw that does not put them back has no one meaning";
            let help = "draw with `words` or `tuples`, and add `given unique` for different items";
            return Err(Fault::undefined(message).with_help(help));
        }
        if family.has_chances() && family.facts().size.is_none() {
            let fault = Fault::undefined("chances do not say how many items are drawn");
            return Err(fault.with_help("draw one number of items, as in `words 3 of …`"));
        }
        let is_put_back = match family {
            Family::Arrangements(_) | Family::Selections(_) => {
                family.facts().longest <= Some(1) && family.is_uneven()
            }
            Family::Distributions(_) => false,
            _ => true,
        };
        if !family.has_chances()
            || is_put_back && self.symmetry.is_none() && !has_weightless_source(family)
        {
            return Ok(());
        }
        let fault = Fault::undefined("chances are for draws in which each item is put back");
        Err(fault.with_help("draw with `words`, `dice` or `tuples`, and without `up to`"))
    }

    fn draw_from_listing(&self, draws: u128, random: &mut Random, take: Take) -> Result<()> {
        let mut members = Vec::new();
        let mut total = BigUint::ZERO;
        self.for_each(|member| {
            total += self.question.family.draws(member)?;
            members.push((member.to_vec(), total.clone()));
            budget::poll()
        })?;
        refuse_none(&total)?;
        for _ in 0..draws {
            budget::poll()?;
            let point = random.below(&total);
            let (member, _) = &members[members.partition_point(|(_, end)| *end <= point)];
            take(member)?;
        }
        Ok(())
    }

    fn draw_by_descent(&self, draws: u128, random: &mut Random, take: Take) -> Result<()> {
        let question = self.question.drawn();
        let total = plan::count(&question)?;
        refuse_none(&total)?;
        let mut weights = Weights {
            question,
            branches: FxHashMap::default(),
        };
        for _ in 0..draws {
            take(&weights.member_under(random.below(&total))?)?;
        }
        Ok(())
    }
}

/// Whether it draws several items without replacement, whose weights make a difference.
fn takes_out_weighted_items(family: &Family) -> bool {
    let (Family::Arrangements(_) | Family::Selections(_), Some(pool)) = (family, family.pool())
    else {
        return false;
    };
    let are_alike = pool.items.has_equal_weights() && pool.size().is_some();
    pool.items.has_weights() && !are_alike && *pool.sizes.end() > 1
}

/// Whether it draws from the members of a family whose own chances say nothing.
fn has_weightless_source(family: &Family) -> bool {
    sources_of(family).any(|items| !items.is_empty() && items.total_weight() == Ok(BigUint::ZERO))
}

/// The collections that a family is known to draw from.
fn sources_of(family: &Family) -> impl Iterator<Item = &Collection> {
    let sources = match family {
        Family::Tuples(tuples) => &tuples.sources[..],
        _ => &[],
    };
    let laid_out = sources
        .iter()
        .filter_map(|source| match source.items.constant()? {
            Value::Collection(items) => Some(&**items),
            _ => None,
        });
    laid_out.chain(family.pool().map(|pool| &*pool.items))
}

/// The weight under each choice of a family whose choices are its size, if it has a pool, and then its
/// entries. They come from one tally of the next entry for each prefix.
struct Weights {
    question: Question,
    /// For each prefix met so far, its choices in order with their weights.
    branches: FxHashMap<Vec<Choice>, Vec<(Choice, BigUint)>>,
}

impl Weights {
    fn member_under(&mut self, mut point: BigUint) -> Result<Vec<Choice>> {
        let family = self.question.family.clone();
        let mut prefix = Vec::new();
        let mut state = family.root();
        while !family.is_member(&state) {
            budget::poll()?;
            let mut branches = self.branches_of(&prefix)?.iter();
            let choice = loop {
                let (choice, weight) = branches
                    .next()
                    .or_internal("the weights add up to their total")?;
                if point < *weight {
                    break *choice;
                }
                point -= weight;
            };
            family.advance(&mut state, choice)?;
            prefix.push(choice);
        }
        Ok(prefix)
    }

    fn branches_of(&mut self, prefix: &[Choice]) -> Result<&[(Choice, BigUint)]> {
        const MOST_KEPT: usize = 1 << 12;
        if self.branches.len() > MOST_KEPT {
            self.branches.clear();
        }
        if !self.branches.contains_key(prefix) {
            let mut branches = Vec::new();
            for (value, weight) in self.tally_after(prefix)? {
                branches.push((self.choice_for(prefix, value)?, weight));
            }
            branches.sort_unstable();
            self.branches.insert(prefix.to_vec(), branches);
        }
        Ok(&self.branches[prefix])
    }

    /// The weight of each size, or of each next entry, among the members that start with `prefix`.
    fn tally_after(&self, prefix: &[Choice]) -> Result<Rows> {
        let family = &self.question.family;
        let it = Term::Entries(Sort::Unknown);
        let size = Term::of(Reduce::Size, [it.clone()]);
        let is = |term: Term, value: Value| Term::of(Test::Equal, [term, Term::Const(value)]);
        let mut tests = Vec::new();
        if family.pool().is_some() {
            let Some(chosen) = prefix.first() else {
                return plan::tally(&self.question, &size);
            };
            tests.push(is(size, Value::number(*chosen)));
        }
        let entries = family.member(prefix)?.entries.to_entries()?;
        for (entry, index) in entries.iter().zip(1_usize..) {
            tests.push(is(it.at(index), entry.clone()));
        }
        tests.push(self.question.condition.clone());
        plan::tally(
            &self.question.with_condition(Term::all(tests)),
            &it.at(entries.len() + 1),
        )
    }

    /// The choice after `prefix` that gives this size or entry.
    fn choice_for(&self, prefix: &[Choice], value: Value) -> Result<Choice> {
        let choice = match &self.question.family {
            Family::Tuples(tuples) => tuples.letter_of(&state_after(&**tuples, prefix)?, &value)?,
            _ if prefix.is_empty() => value.to_i128(),
            family => family.pool().and_then(|pool| pool.items.letter_of(&value)),
        };
        choice.or_internal("an entry of a member has a choice")
    }
}

impl Nested for Query {
    fn members(&self) -> Result<Value> {
        Query::members(self)
    }

    fn tally(&self, key: &Term, as_drawn: bool) -> Result<Rows> {
        // A class is one item, with the entries of the member that stands for it.
        if self.symmetry.is_some() {
            return self.tally_of_representatives(key);
        }
        Query::tally(self, key, as_drawn)
    }

    fn is_uneven(&self) -> bool {
        Query::is_uneven(self)
    }
}
