//! Stars and bars with upper limits, by inclusion-exclusion over the unknowns that take too many.
//!
//! The solutions in which some given unknowns pass their caps are counted by giving each of those
//! one more than its cap first, and sharing out the rest freely.

use indexmap::IndexMap;
use itertools::Itertools;

use super::stars::{stars_and_bars, ways_to_share};
use super::unknown::Unknown;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::listed;
use crate::counting::explanation::formula::{Formula, alternating, binomial, number};
use crate::counting::explanation::method::{COMBINATIONS, INCLUSION_EXCLUSION};
use crate::counting::explanation::step::{Step, Table};
use crate::counting::explanation::wording::Wording;

/// Caps that differ need a term for each subset of them, so there may be only this many.
const MOST_UNEQUAL_CAPS: usize = 5;
const MOST_NAMED: usize = 3;

/// So many unknowns that add up to `total`, of which some have caps.
struct CappedSum<'a> {
    unknowns: i128,
    total: i128,
    caps: Vec<Cap<'a>>,
}

struct Cap<'a> {
    name: &'a str,
    most: i128,
}

/// The ways for unknowns that go up from 0 in ones to add up to `total`.
pub(super) fn with_caps(
    wording: &Wording,
    unknowns: &[Unknown],
    total: i128,
) -> Option<Derivation> {
    let capped = CappedSum::of(unknowns, total);
    let size = capped.unknowns;
    if capped.caps.is_empty() {
        return Some(stars_and_bars(total, size));
    }
    let common_cap = capped.caps.iter().map(|cap| cap.most).all_equal_value();
    let (words, count) = match common_cap {
        Ok(0 | 1) if capped.caps.len() == unknowns.len() => {
            let words =
                format!("Each of the {size} takes 1 more or none, so choose the {total} that do");
            let count = binomial(size, total);
            return Some(Derivation::one_step(COMBINATIONS, words, count));
        }
        Ok(most) => (
            capped.about_equal_caps(most),
            capped.count_with_equal_caps(&wording.unused_name("j"), most),
        ),
        Err(_) if capped.caps.len() <= MOST_UNEQUAL_CAPS => (
            capped.about_unequal_caps(),
            capped.count_with_unequal_caps(),
        ),
        Err(_) => return None,
    };
    let mut derivation = stars_and_bars(total, size);
    let table = capped.table_of_excesses();
    derivation.steps.push(Step {
        table,
        ..Step::says(words)
    });
    let derivation = derivation.followed_by(capped.about_signs(), |_| count);
    Some(derivation.under_method(INCLUSION_EXCLUSION))
}

impl CappedSum<'_> {
    fn of(unknowns: &[Unknown], total: i128) -> CappedSum<'_> {
        let mut caps = Vec::new();
        for Unknown { name, cap, .. } in unknowns {
            if let Some(most) = *cap {
                caps.push(Cap { name, most });
            }
        }
        CappedSum {
            unknowns: unknowns.len() as i128,
            total,
            caps,
        }
    }

    /// With equal caps, all that matters is how many of the unknowns pass them.
    fn count_with_equal_caps(&self, letter: &str, most: i128) -> Formula {
        alternating(letter, self.most_passing(most), |passing| {
            self.with_passing(passing, most)
        })
    }

    /// How many unknowns can pass a cap of `most` at once.
    fn most_passing(&self, most: i128) -> i128 {
        (self.caps.len() as i128).min(self.total / (most + 1))
    }

    /// The ways to pick so many unknowns to pass a cap of `most`, and to share out the rest.
    fn with_passing(&self, passing: Formula, most: i128) -> Formula {
        let left = number(self.total) - passing.clone() * (most + 1);
        let shares = ways_to_share(left.evaluated(), self.unknowns);
        match self.caps.len() as i128 {
            1 => shares,
            capped => binomial(capped, passing) * shares,
        }
    }

    /// A row for each number of unknowns that can pass equal caps, if those are few.
    fn table_of_excesses(&self) -> Option<Table> {
        const MOST_ROWS: i128 = 4;
        let most = self
            .caps
            .iter()
            .map(|cap| cap.most)
            .all_equal_value()
            .ok()?;
        let last = self.most_passing(most);
        let row = |passing: i128| {
            let left = self.total - passing * (most + 1);
            let ways = self.with_passing(number(passing), most);
            vec![passing.to_string(), left.to_string(), ways.working()]
        };
        (1..=MOST_ROWS).contains(&last).then(|| Table {
            headings: ["over the limit", "stars left", "ways"]
                .map(str::to_owned)
                .into(),
            rows: (1..=last).map(row).collect(),
        })
    }

    /// A term for each subset of the caps that can be passed at once, with like terms collected.
    fn count_with_unequal_caps(&self) -> Formula {
        let mut like_terms: IndexMap<(bool, i128), i128> = IndexMap::new();
        for passed in self.caps.iter().powerset() {
            let is_added = passed.len() % 2 == 0;
            let left = self.total - passed.iter().map(|cap| cap.most + 1).sum::<i128>();
            if left >= 0 {
                *like_terms.entry((is_added, left)).or_insert(0) += 1;
            }
        }
        let mut count = number(0);
        for ((is_added, left), alike) in like_terms {
            let term = number(alike) * ways_to_share(number(left), self.unknowns);
            count = if is_added { count + term } else { count - term };
        }
        count
    }

    fn about_equal_caps(&self, most: i128) -> String {
        let capped = self.caps.len();
        let who = if capped as i128 == self.unknowns {
            "each".to_owned()
        } else if capped > MOST_NAMED {
            format!("each of the {capped} that have a limit")
        } else {
            listed(self.caps.iter().map(|cap| cap.name.to_owned()))
        };
        let passing = if capped == 1 {
            "it takes too many, give it"
        } else {
            "some take too many, give each of those"
        };
        format!(
            "But {who} may take at most {most} of the stars. \
             To count the ways in which {passing} {} first and share out the rest",
            most + 1
        )
    }

    fn about_unequal_caps(&self) -> String {
        let caps = self.caps.iter();
        let limits = listed(caps.map(|cap| format!("{} for {}", cap.most, cap.name)));
        format!(
            "But the most allowed of those is {limits}. To count the ways in which \
             some take too many, give each of them one more than its limit first"
        )
    }

    /// Says how far the adding and taking away goes.
    fn about_signs(&self) -> &'static str {
        let too_many = self.caps.iter().map(|cap| cap.most + 1);
        let least_for_two: i128 = too_many.k_smallest(2).sum();
        if self.caps.len() == 1 {
            "Take those ways away"
        } else if least_for_two > self.total {
            "There are too few stars for two to do so at once, so take away the ways for one"
        } else {
            "Take away the ways for one, add back those for two, and so on"
        }
    }
}
