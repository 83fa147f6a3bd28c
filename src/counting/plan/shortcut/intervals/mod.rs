//! `tuples` of integers, or a few chosen from a range, under equations and bounds, by branch and
//! bound.
//!
//! A region gives each name a range. Interval arithmetic often shows that the condition holds on
//! all of a region or on none of it; otherwise the region is halved. Only regions along the edge of
//! the solutions are ever small, so the work is about that of solving for the last name. Linear
//! tests are solved for the last two, and tests of remainders are taken coset by coset.

mod code;
mod coprime;
mod coset;
mod fractions;
mod interval;
mod line;
mod polygon;
mod search;

use std::sync::atomic::AtomicU64;

use itertools::Itertools;
use num_bigint::BigUint;

use crate::counting::family::{Family, Selections, Tuples};
use crate::counting::fault::{OrInternal, Result};
use crate::counting::measure::{Op, Reduce, Sort, Term, Test};
use crate::counting::plan::forcing::is_forcing;
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::question::Question;
use crate::counting::tree::{Choice, Counter, state_after};
use crate::counting::value::{Collection, Value};
use code::Code;
use coprime::Coprime;
use coset::Coset;
use fractions::multiplied_out;
use interval::{Interval, Region, volume_of};
pub(super) use line::Line;

/// Where the edge may need more regions than this, it gives up after a few of them.
const MOST_REGIONS: f64 = 2e9;
const REGIONS_ON_TRIAL: u64 = 30_000_000;
/// Any route is quick for so few.
const FEW_MEMBERS: u128 = 10_000;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let question = request.question;
    if !request.is_plain_count() {
        return Ok(None);
    }
    let points = match &question.family {
        Family::Tuples(tuples) => Points::of_tuples(question, tuples),
        Family::Selections(chosen) if !request.needs_prefixes => {
            Points::of_selections(question, chosen)
        }
        _ => None,
    };
    let Some(Points { whole, condition }) = points else {
        return Ok(None);
    };
    if !request.needs_prefixes
        && (is_forcing() || volume_of(&whole) > FEW_MEMBERS)
        && let Some(coprime) = Coprime::of(&whole, &condition)
        && let Some(count) = coprime.count()?
    {
        return Ok(Some(Answer::count(count.into())));
    }
    let Some(regions) = Regions::of(&question.family, whole, &condition) else {
        return Ok(None);
    };
    if !is_forcing() && has_better_model(request, &regions)? {
        return Ok(None);
    }
    Ok(Some(Answer::counter(regions)))
}

/// A model merges the prefixes that have one running total. Under a sum, those are about as many as
/// the items that it tells apart, which is its cost; under products of names, few merge.
fn has_better_model(request: &Request, regions: &Regions) -> Result<bool> {
    const FEW_POLYGONS: f64 = 2e4;
    const STEPS_FOR_A_REGION: f64 = 50.0;
    let condition = &request.question.condition;
    if volume_of(&regions.whole) <= FEW_MEMBERS {
        return Ok(true);
    }
    let mut cosets = regions.cosets.iter();
    let is_linear = cosets.clone().all(|coset| coset.inequalities.is_some());
    if is_linear && regions.guess <= FEW_POLYGONS {
        return Ok(false);
    }
    let is_selection = matches!(regions.family, Family::Selections(_));
    if is_selection && !is_linear && condition.positions(regions.whole.len()).is_none() {
        return Ok(true);
    }
    if cosets.all(|coset| coset.code.has_thin_edge()) && condition.has(&multiplies_names) {
        return Ok(false);
    }
    let is_cheaper = |cost: f64| cost * cost <= STEPS_FOR_A_REGION * regions.guess;
    Ok(is_selection && !is_linear || request.model_cost()?.is_some_and(is_cheaper))
}

fn multiplies_names(term: &Term) -> bool {
    match term {
        Term::Apply(Op::Power | Op::Reduce(Reduce::Product), _) => true,
        Term::Apply(Op::Multiply, factors) => {
            factors
                .iter()
                .filter(|factor| factor.reads_member())
                .count()
                > 1
        }
        _ => false,
    }
}

struct Regions {
    family: Family,
    /// It holds every member.
    whole: Region,
    /// Their conditions include the tests that each name is in its source.
    cosets: Vec<Coset>,
    /// A guess at how many regions will be looked at.
    guess: f64,
}

fn name(position: usize) -> Term {
    Term::Entries(Sort::Number).at(position + 1)
}

/// The members, as the points of a region that meet a condition which cannot fail.
struct Points {
    whole: Region,
    condition: Term,
}

impl Points {
    fn of_tuples(question: &Question, tuples: &Tuples) -> Option<Points> {
        let mut whole = Region::new();
        let mut tests = Vec::new();
        for (position, source) in tuples.sources.iter().enumerate() {
            let [first, last] = ends_of(&source.items)?;
            let range = Code::range_of(&first, &whole)?.hull(Code::range_of(&last, &whole)?);
            if source.items.reads_member() {
                tests.push(Term::of(Test::AtMost, [first, name(position)]));
                tests.push(Term::of(Test::AtMost, [name(position), last]));
            }
            whole.push(range);
        }
        tests.push(question.condition.clone());
        Points::of(whole, &Term::all(tests))
    }

    /// A selection is a tuple whose names ascend.
    fn of_selections(question: &Question, chosen: &Selections) -> Option<Points> {
        const MOST_CHOSEN: usize = 4;
        let items = &chosen.pool.items;
        let size = chosen.pool.size()?;
        if !(2..=MOST_CHOSEN).contains(&size) || items.has_copies() {
            return None;
        }
        let [first, last] = ends_of_range(items)?;
        let range = Code::range_of(&first, &[])?.hull(Code::range_of(&last, &[])?);
        let order = if chosen.with_repeats {
            Test::AtMost
        } else {
            Test::Less
        };
        let links = (1..size).map(|later| Term::of(order, [name(later - 1), name(later)]));
        let condition = question.condition.rewrite(&mut |part| match part {
            _ if part.is_of_entries(Reduce::Min) => Some(name(0)),
            _ if part.is_of_entries(Reduce::Max) => Some(name(size - 1)),
            _ => None,
        });
        let condition = Term::all(links.chain([condition]));
        Points::of(Region::from_elem(range, size), &condition)
    }

    fn of(whole: Region, condition: &Term) -> Option<Points> {
        const LARGEST_VOLUME: f64 = 1e36;
        let names = whole.len();
        let volume: f64 = whole.iter().map(|range| range.size() as f64).product();
        if volume > LARGEST_VOLUME || names == 0 {
            return None;
        }
        let condition = condition.rewrite(&mut |part| match part {
            _ if part.is_of_entries(Reduce::Sum) => {
                Some(Term::of(Op::Add, (0..names).map(name).collect_vec()))
            }
            _ => part.position(Some(names)).map(name),
        });
        let condition = multiplied_out(&condition, &whole);
        (!condition.may_fail()).then_some(Points { whole, condition })
    }
}

impl Regions {
    fn of(family: &Family, whole: Region, condition: &Term) -> Option<Regions> {
        let cosets = Coset::all(condition, &whole)?;
        let guess_of = |coset: &Coset| Some(coset.guess(&coset.part_of(&whole)?));
        Some(Regions {
            family: family.clone(),
            guess: cosets.iter().filter_map(guess_of).sum(),
            whole,
            cosets,
        })
    }

    /// The region of the members that start with a prefix.
    fn region_after(&self, prefix: &[Choice]) -> Result<Region> {
        let mut region = self.whole.clone();
        if prefix.is_empty() {
            return Ok(region);
        }
        let entries = self.family.member(prefix)?.entries.to_entries()?;
        for (range, entry) in region.iter_mut().zip(&*entries) {
            *range = Interval::point(entry.to_i128().or_internal("each name is an integer")?);
        }
        Ok(region)
    }

    fn count_in(&self, region: Region) -> Result<BigUint> {
        let limit = if self.guess > MOST_REGIONS {
            REGIONS_ON_TRIAL
        } else {
            u64::MAX
        };
        let spent = AtomicU64::new(0);
        let mut count = 0;
        for coset in &self.cosets {
            if let Some(part) = coset.part_of(&region) {
                count += search::count(coset, part, &spent, limit)?;
            }
        }
        Ok(count.into())
    }
}

/// The first and the last integer of a source that is a range.
fn ends_of(source: &Term) -> Option<[Term; 2]> {
    match source {
        Term::Const(Value::Collection(items)) => ends_of_range(items),
        Term::Apply(Op::Range, ends) => ends.clone().try_into().ok(),
        _ => None,
    }
}

fn ends_of_range(items: &Collection) -> Option<[Term; 2]> {
    let (least, most) = items.bounds().filter(|_| items.runs().len() == 1)?;
    Some([Term::number(least), Term::number(most)])
}

impl Counter for Regions {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        self.count_in(self.region_after(prefix)?)
    }

    /// A range's letters ascend, so those below a bound are the numbers below the bound's.
    fn below(&mut self, prefix: &[Choice], bound: Choice) -> Result<Option<BigUint>> {
        let mut region = self.region_after(prefix)?;
        let first = self.family.entry(&state_after(&*self.family, prefix)?, 0)?;
        let (Some(range), Some(first)) = (
            region.get_mut(prefix.len()),
            first.and_then(|first| first.to_i128()),
        ) else {
            return Ok(Some(BigUint::ZERO));
        };
        range.high = range.high.min(first.saturating_add(bound) - 1);
        if range.high < range.low {
            return Ok(Some(BigUint::ZERO));
        }
        self.count_in(region).map(Some)
    }
}
