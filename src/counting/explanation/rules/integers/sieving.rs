//! The numbers in a range that are multiples of at least one of a few numbers, or of none.
//!
//! This is inclusion-exclusion, in which the multiples of several numbers at once are those of
//! their least common multiple.

use itertools::Itertools;
use num_integer::Integer;

use super::range::NumberRange;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::{in_words, listed};
use crate::counting::explanation::formula::{signed_sum, span, sum};
use crate::counting::explanation::method::INCLUSION_EXCLUSION;
use crate::counting::explanation::rules::logic::{COUNT_ALL, IN_ALL, OddOverlaps};
use crate::counting::explanation::step::Step;
use crate::counting::measure::{Op, Term};

const MOST_DIVISORS: usize = 4;

/// Divisors are below this, so that their product cannot overflow.
const DIVISOR_LIMIT: i128 = 1 << 30;

pub(super) fn by_sieving(range: &NumberRange) -> Option<Derivation> {
    let (odd, tests) = match &range.tests[..] {
        [Term::Apply(Op::Or, alternatives)] => (OddOverlaps::Added, alternatives.clone()),
        tests => (
            OddOverlaps::TakenAway,
            tests.iter().map(Term::negated).collect(),
        ),
    };
    if !(2..=MOST_DIVISORS).contains(&tests.len()) {
        return None;
    }
    let divisor = |test| {
        range
            .divisor_required_by(test)
            .filter(|divisor| *divisor < DIVISOR_LIMIT)
    };
    let divisors: Vec<i128> = tests.iter().map(divisor).collect::<Option<_>>()?;
    let mut steps = Vec::new();
    let mut terms = Vec::new();
    if odd == OddOverlaps::TakenAway {
        let all = span(range.first, range.last);
        steps.push(Step::gives(COUNT_ALL, &all));
        terms.push((true, all));
    }
    for at_once in 1..=divisors.len() {
        let sets = divisors.iter().combinations(at_once);
        let common = sets
            .map(|set| {
                set.into_iter()
                    .fold(1, |common, divisor| divisor.lcm(&common))
            })
            .collect_vec();
        let count = sum(common
            .iter()
            .map(|multiple| range.count_leaving(0, *multiple)));
        let mut step = Step::gives(sentence(odd, at_once, &common), &count);
        if common.len() > 1 {
            step.working = Some(format!("{} = {}", count.text, count.summary()));
        }
        steps.push(step);
        terms.push(((at_once % 2 == 1) == (odd == OddOverlaps::Added), count));
    }
    Some(Derivation::new(INCLUSION_EXCLUSION, steps, signed_sum(terms)).concluding(IN_ALL))
}

/// Says what is done with the multiples of so many divisors at once, which have these least common
/// multiples.
fn sentence(odd: OddOverlaps, at_once: usize, common: &[i128]) -> String {
    let multiples = format!(
        "the multiples {}",
        listed(common.iter().map(|multiple| format!("of {multiple}")))
    );
    let number = in_words(at_once as i128);
    let which = match (at_once, common.len()) {
        (1, _) => return odd.instruction(1, &multiples),
        (2, 1) => "both".to_owned(),
        (_, 1) => format!("all {number}"),
        _ => format!("{number} of them at once"),
    };
    let what = odd.instruction(at_once, &format!("the multiples of {which}"));
    format!("{what}. By least common multiples, those are {multiples}")
}
