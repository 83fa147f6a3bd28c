//! `tuples` of integers under equations and bounds, by branch and bound.
//!
//! A region gives each name a range. Interval arithmetic often shows that the condition holds on
//! all of a region or on none of it; otherwise the region is halved. Only regions along the edge of
//! the solutions are ever small, so the work is about that of solving for the last name.

mod code;
mod interval;

use std::sync::atomic::{AtomicU64, Ordering};

use num_bigint::BigUint;
use smallvec::SmallVec;

use crate::counting::budget::{self, Budget};
use crate::counting::family::{Family, Tuples};
use crate::counting::fault::{Fault, OrInternal, Result};
use crate::counting::measure::{Member, Op, Reduce, Sort, Term, Test};
use crate::counting::plan::forcing::is_forcing;
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::question::Question;
use crate::counting::tree::{Choice, Counter, state_after};
use crate::counting::value::Value;
use crate::host;
use code::{Code, Verdict};
use interval::Interval;

/// Where the edge may need more regions than this, it gives up after a few of them.
const MOST_REGIONS: f64 = 2e9;
const REGIONS_ON_TRIAL: u64 = 30_000_000;
/// The work is cut into about so many parts for the cores to share.
const PARTS: usize = 64;

type Region = SmallVec<[Interval; 4]>;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let question = request.question;
    let Family::Tuples(tuples) = &question.family else {
        return Ok(None);
    };
    if !request.is_plain_count() || question.condition.may_fail() {
        return Ok(None);
    }
    let Some(regions) = Regions::of(question, tuples) else {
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
    const FEW_MEMBERS: u128 = 10_000;
    const STEPS_FOR_A_REGION: f64 = 50.0;
    if volume_of(&regions.whole) <= FEW_MEMBERS {
        return Ok(true);
    }
    if regions.code.has_thin_edge() && regions.condition.has(&multiplies_names) {
        return Ok(false);
    }
    let is_cheaper = |cost: f64| cost * cost <= STEPS_FOR_A_REGION * regions.guess;
    Ok(request.model_cost()?.is_some_and(is_cheaper))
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

fn volume_of(region: &[Interval]) -> u128 {
    region.iter().map(|range| range.size()).product()
}

struct Regions {
    family: Family,
    /// It holds every member.
    whole: Region,
    /// The condition, with the tests that each name is in its source.
    condition: Term,
    code: Code,
    /// A guess at how many regions will be looked at.
    guess: f64,
}

impl Regions {
    fn of(question: &Question, tuples: &Tuples) -> Option<Regions> {
        let mut whole = Region::new();
        let mut tests = Vec::new();
        for (position, source) in tuples.sources.iter().enumerate() {
            let [first, last] = ends_of(&source.items)?;
            let range = Code::range_of(&first, &whole)?.hull(Code::range_of(&last, &whole)?);
            let name = Term::Entries(Sort::Number).at(position + 1);
            if source.items.reads_member() {
                tests.push(Term::of(Test::AtMost, [first, name.clone()]));
                tests.push(Term::of(Test::AtMost, [name, last]));
            }
            whole.push(range);
        }
        tests.push(question.condition.clone());
        let condition = Term::all(tests);
        let code = Code::of_test(&condition, &whole)?;
        let sizes = whole.iter().map(|range| range.size() as f64);
        let volume: f64 = sizes.clone().product();
        if volume > 1e36 {
            return None;
        }
        let guess = if code.has_thin_edge() {
            volume / sizes.fold(1.0, f64::max)
        } else {
            volume
        };
        Some(Regions {
            family: question.family.clone(),
            whole,
            condition,
            code,
            guess,
        })
    }

    /// The region of the members that start with a prefix.
    fn region_after(&self, prefix: &[Choice]) -> Result<Region> {
        let mut region = self.whole.clone();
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
        let budget = Budget::current();
        let mut counter = Search {
            regions: self,
            stack: Vec::new(),
            open: Vec::new(),
        };
        let mut count = counter.judge(region)?;
        // The largest first, so that the parts are of about one size.
        while !counter.open.is_empty() && counter.open.len() < PARTS {
            let region = counter.open.remove(0);
            count += counter.halve(region)?;
        }
        let count_part = |part: &Region| {
            let mut search = Search {
                regions: self,
                stack: Vec::new(),
                open: vec![part.clone()],
            };
            budget.enter(|| search.finish(&spent, limit))
        };
        Ok((count + host::try_sum(&counter.open, count_part)?).into())
    }
}

/// The first and the last integer of a source that is a range.
fn ends_of(source: &Term) -> Option<[Term; 2]> {
    match source {
        Term::Const(Value::Collection(items)) if items.runs().len() == 1 => {
            let (least, most) = items.bounds()?;
            Some([Term::number(least), Term::number(most)])
        }
        Term::Apply(Op::Range, ends) => ends.clone().try_into().ok(),
        _ => None,
    }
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

/// One core's share of the work.
struct Search<'a> {
    regions: &'a Regions,
    /// Room for the code to work in.
    stack: Vec<Interval>,
    /// The regions on which the condition is not yet settled.
    open: Vec<Region>,
}

impl Search<'_> {
    /// Counts the members in all the open regions. It gives up once so many regions are `spent`.
    fn finish(&mut self, spent: &AtomicU64, limit: u64) -> Result<u128> {
        const BATCH: u64 = 256;
        let mut count = 0;
        while !self.open.is_empty() {
            budget::poll()?;
            if spent.fetch_add(BATCH, Ordering::Relaxed) > limit {
                return Err(Fault::outgrown());
            }
            for _ in 0..BATCH {
                if let Some(region) = self.open.pop() {
                    count += self.halve(region)?;
                }
            }
        }
        Ok(count)
    }

    /// Cuts an open region in two, and gives the members that this settles.
    fn halve(&mut self, mut lower: Region) -> Result<u128> {
        let name = self.name_to_halve(&mut lower);
        let mut upper = lower.clone();
        lower[name].high = lower[name].middle();
        upper[name].low = lower[name].high + 1;
        Ok(self.judge(lower)? + self.judge(upper)?)
    }

    /// The name whose range leaves the most in doubt, as seen by fixing each in turn.
    fn name_to_halve(&mut self, region: &mut Region) -> usize {
        let mut best = 0;
        let mut least_doubt = f64::INFINITY;
        let has_choice = region.iter().filter(|range| range.size() > 1).count() > 1;
        for name in 0..region.len() {
            let range = region[name];
            if range.size() == 1 {
                continue;
            }
            if !has_choice {
                return name;
            }
            region[name] = Interval::point(range.middle());
            let doubt = self.regions.code.doubt(region, &mut self.stack);
            region[name] = range;
            if doubt < least_doubt || doubt == least_doubt && range.size() > region[best].size() {
                best = name;
                least_doubt = doubt;
            }
        }
        best
    }

    /// The members in a region, if that can be told. If not, the region stays open.
    fn judge(&mut self, region: Region) -> Result<u128> {
        match self.regions.code.verdict(&region, &mut self.stack) {
            Verdict::Never => Ok(0),
            Verdict::Always => Ok(volume_of(&region)),
            Verdict::Unknown if volume_of(&region) == 1 => {
                let member = Member::of(region.iter().map(|range| Value::number(range.low)));
                Ok(self.regions.condition.evaluate(&member)?.as_bool()?.into())
            }
            Verdict::Unknown => {
                self.open.push(region);
                Ok(0)
            }
        }
    }
}
