//! Stars and bars with upper limits, by inclusion-exclusion over the unknowns that take too many.
//!
//! The solutions in which some given unknowns pass their caps are counted by giving each of those
//! one more than its cap first, and sharing out the rest freely.

use itertools::Itertools;

use super::stars::{stars_and_bars, ways_to_share};
use super::unknown::Unknown;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::{counted, in_words, listed};
use crate::counting::explanation::formula::{Formula, alternating, binomial, number, signed_sum};
use crate::counting::explanation::method::{COMBINATIONS, INCLUSION_EXCLUSION};
use crate::counting::explanation::rules::logic::{IN_ALL, OddOverlaps};
use crate::counting::explanation::step::Step;
use crate::counting::explanation::wording::Wording;

/// Caps that differ need a step for each subset of them, so there may be only this many.
const MOST_UNEQUAL_CAPS: usize = 4;

/// Equal caps have a step for each number that pass them, up to this many.
const MOST_STEPS: i128 = 4;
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

/// One term of inclusion-exclusion: the ways in which so many unknowns pass their caps at once.
struct Excess {
    at_once: usize,
    /// Which those are, as in "x gets 5 or more".
    who: String,
    /// How they are counted.
    how: String,
    ways: Formula,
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
    let caps = capped.caps.iter().map(|cap| cap.most);
    let are_all_capped = capped.caps.len() == unknowns.len();
    if are_all_capped && caps.clone().fold(0, i128::saturating_add) < total {
        return Some(Derivation::impossible(
            "Even the largest values add up to too little",
        ));
    }
    let mut derivation = stars_and_bars(total, size).under_method(INCLUSION_EXCLUSION);
    derivation.steps.push(Step::says(capped.limits()));
    let excesses = match caps.clone().all_equal_value() {
        Ok(1) if are_all_capped => {
            let words =
                format!("Each of the {size} takes 1 more or none, so choose the {total} that do");
            return Some(Derivation::one_step(
                COMBINATIONS,
                words,
                binomial(size, total),
            ));
        }
        Ok(most) if capped.most_passing(most) > MOST_STEPS => {
            return Some(capped.in_one_sum(derivation, &wording.unused_name("j"), most));
        }
        Ok(most) if capped.caps.len() > 1 => capped.excesses_by_number(most),
        _ if capped.caps.len() <= MOST_UNEQUAL_CAPS => capped.excesses_by_name(),
        _ => return None,
    };
    Some(capped.term_by_term(derivation, excesses))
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

    /// How many unknowns can pass a cap of `most` at once.
    fn most_passing(&self, most: i128) -> i128 {
        (self.caps.len() as i128).min(self.total / (most + 1))
    }

    /// The ways to pick so many unknowns to pass a cap of `most`, and to share out the rest.
    fn with_passing(&self, passing: Formula, most: i128) -> Formula {
        let left = number(self.total) - passing.clone() * (most + 1);
        binomial(self.caps.len() as i128, passing) * ways_to_share(left.evaluated(), self.unknowns)
    }

    /// With equal caps, all that matters is how many of the unknowns pass them.
    fn excesses_by_number(&self, most: i128) -> Vec<Excess> {
        let over = most + 1;
        let excess = |passing: i128| {
            let (verb, whom) = if passing == 1 {
                ("share gets", "it")
            } else {
                ("shares get", "each")
            };
            let left = counted(self.total - passing * over, "star");
            Excess {
                at_once: passing as usize,
                who: format!("{} such {verb} {over} or more", in_words(passing)),
                how: format!("Choose which, give {whom} {over}, and share out the {left} left"),
                ways: self.with_passing(number(passing), most),
            }
        };
        (1..=self.most_passing(most)).map(excess).collect()
    }

    /// A term for each set of the caps that can be passed at once.
    fn excesses_by_name(&self) -> Vec<Excess> {
        let mut excesses = Vec::new();
        for passed in self.caps.iter().powerset().skip(1) {
            let needed: i128 = passed.iter().map(|cap| cap.most + 1).sum();
            let left = self.total - needed;
            if left < 0 {
                continue;
            }
            let names = listed(passed.iter().map(|cap| cap.name.to_owned()));
            excesses.push(Excess {
                at_once: passed.len(),
                who: match passed.len() {
                    1 => format!("{names} gets {needed} or more"),
                    _ => format!("{names} get too many"),
                },
                how: format!(
                    "That uses up {needed}, and leaves {} to share out",
                    counted(left, "star")
                ),
                ways: ways_to_share(number(left), self.unknowns),
            });
        }
        excesses
    }

    /// Goes on from the count with no caps, with a step for each term.
    fn term_by_term(&self, mut derivation: Derivation, excesses: Vec<Excess>) -> Derivation {
        let most_at_once = excesses.last().map_or(0, |excess| excess.at_once);
        let mut terms = vec![(true, derivation.formula.clone())];
        for Excess {
            at_once,
            who,
            how,
            ways,
        } in excesses
        {
            let what =
                OddOverlaps::TakenAway.instruction(at_once, &format!("the rows in which {who}"));
            derivation
                .steps
                .push(Step::gives(format!("{what}. {how}"), &ways));
            terms.push((at_once % 2 == 0, ways));
        }
        let closing = match self.caps.len() {
            1 => "That leaves".to_owned(),
            capped if capped == most_at_once => IN_ALL.to_owned(),
            _ => format!(
                "There are too few stars for {} to go over at once, so that leaves",
                in_words(most_at_once as i128 + 1)
            ),
        };
        derivation.formula = signed_sum(terms);
        derivation.concluding(&closing)
    }

    /// The same for many equal caps, as a sum over `letter`.
    fn in_one_sum(&self, derivation: Derivation, letter: &str, most: i128) -> Derivation {
        let words = format!(
            "To count the rows in which {letter} of them get too many, choose which, give each {}, \
             and share out the rest. By inclusion-exclusion, take away and add back in turn",
            most + 1
        );
        let term = |passing| self.with_passing(passing, most);
        derivation.followed_by(words, |_| {
            alternating(letter, self.most_passing(most), term)
        })
    }

    /// Such as "But x has room for only 4 of the stars, and y for 6".
    fn limits(&self) -> String {
        let capped = self.caps.len();
        match self.caps.iter().map(|cap| cap.most).all_equal_value() {
            Ok(most) if capped as i128 == self.unknowns => {
                format!("But each share has room for only {most} of the stars")
            }
            Ok(most) if capped > MOST_NAMED => {
                format!("But {capped} of the shares have room for only {most} of the stars each")
            }
            _ => {
                let limit = |(at, Cap { name, most }): (usize, &Cap)| match at {
                    0 => format!("{name} has room for only {most} of the stars"),
                    _ => format!("{name} for {most}"),
                };
                format!("But {}", listed(self.caps.iter().enumerate().map(limit)))
            }
        }
    }
}
