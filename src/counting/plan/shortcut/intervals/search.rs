//! Halves the regions of one coset until each is settled, on every core.

use std::sync::atomic::{AtomicU64, Ordering};

use super::code::Verdict;
use super::coset::Coset;
use super::interval::{Interval, Region, volume_of};
use crate::counting::budget::{self, Budget};
use crate::counting::fault::{Fault, Result};
use crate::counting::measure::Member;
use crate::counting::value::Value;
use crate::host;

/// The work is cut into about so many parts for the cores to share.
const PARTS: usize = 64;

/// The members in a region of a coset. It gives up once more than `limit` regions are `spent`.
pub(super) fn count(coset: &Coset, region: Region, spent: &AtomicU64, limit: u64) -> Result<u128> {
    let search_of = |open: Vec<Region>| Search {
        coset,
        stack: Vec::new(),
        open,
    };
    let mut search = search_of(Vec::new());
    let mut count = search.judge(region)?;
    // The largest first, so that the parts are of about one size.
    while !search.open.is_empty() && search.open.len() < PARTS {
        budget::poll()?;
        let region = search.open.remove(0);
        count += search.halve(region)?;
    }
    let budget = Budget::current();
    let count_part =
        |part: &Region| budget.enter(|| search_of(vec![part.clone()]).finish(spent, limit));
    Ok(count + host::try_sum(&search.open, count_part)?)
}

/// One core's share of the work.
struct Search<'a> {
    coset: &'a Coset,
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

    /// The name whose range leaves the most in doubt, as seen by fixing each in turn. Under linear
    /// tests, the two widest are left for a polygon.
    fn name_to_halve(&mut self, region: &mut Region) -> usize {
        if let Some(inequalities) = &self.coset.inequalities
            && let Some(narrowest) = inequalities.open_names(region).first()
        {
            return *narrowest;
        }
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
            let doubt = self.coset.code.doubt(region, &mut self.stack);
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
        match self.coset.code.verdict(&region, &mut self.stack) {
            Verdict::Never => Ok(0),
            Verdict::Always => Ok(volume_of(&region)),
            Verdict::Unknown
                if let Some(inequalities) = &self.coset.inequalities
                    && let Some(count) = inequalities.count_in(&region) =>
            {
                Ok(count)
            }
            Verdict::Unknown if volume_of(&region) == 1 => {
                let member = Member::of(region.iter().map(|range| Value::number(range.low)));
                Ok(self.coset.condition.evaluate(&member)?.as_bool()?.into())
            }
            Verdict::Unknown => {
                self.open.push(region);
                Ok(0)
            }
        }
    }
}
