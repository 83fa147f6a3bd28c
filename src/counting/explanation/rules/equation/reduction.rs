//! Brings an equation to its plainest form, and picks the method that suits it.
//!
//! Each reduction keeps the number of solutions: give every unknown its least value, drop those
//! that can take no more, and divide by the common factor of the strides.

use itertools::Itertools;
use num_integer::Integer;

use super::caps::with_caps;
use super::generating_function::by_generating_function;
use super::stars::ways_to_share;
use super::unknown::Unknown;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::{choice_of, listed};
use crate::counting::explanation::formula::{number, series, span};
use crate::counting::explanation::method::{
    CASES, GENERATING_FUNCTION, INSPECTION, RANGE, STARS_AND_BARS,
};
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::wording::Wording;

const MOST_NAMED: usize = 3;
const MOST_CASES: i128 = 5000;

/// The ways for the unknowns to add up to `total`.
pub fn solve(solver: &Solver, unknowns: Vec<Unknown>, total: i128) -> Option<Derivation> {
    let wording = &solver.wording;
    if let [one, other] = &unknowns[..]
        && wording.method.is_none()
        && let Some(derivation) = of_two(one, other, total)
    {
        return Some(derivation);
    }
    let mut least_values = unknowns.iter().map(|unknown| unknown.least);
    let given = least_values.try_fold(0, i128::checked_add)?;
    let left = total.checked_sub(given)?;
    if left < 0 {
        let words =
            format!("The least values already add up to {given}, which is more than {total}");
        return Some(Derivation::impossible(words));
    }
    let prefaces = [
        about_least_values(wording, &unknowns, left),
        about_settled_unknowns(&unknowns, left),
    ];
    let derivation = in_common_unit(wording, still_open(unknowns, left), left)?;
    let last_first = prefaces.into_iter().flatten().rev();
    Some(last_first.fold(derivation, Derivation::prefaced))
}

/// Two unknowns with limits, as two dice are. The first settles the second, so count the values of
/// the first that keep both in range.
fn of_two(one: &Unknown, other: &Unknown, total: i128) -> Option<Derivation> {
    if one.stride != 1 || other.stride != 1 {
        return None;
    }
    let least = one.least.max(total - other.least - other.cap?);
    let most = (one.least + one.cap?).min(total - other.least);
    if least > most {
        return None;
    }
    let (first, second) = (&one.name, &other.name);
    if least == most {
        let rest = total - least;
        let words = format!("That works only if {first} is {least} and {second} is {rest}");
        return Some(Derivation::one_step(INSPECTION, words, number(1)));
    }
    let words = format!(
        "Once {first} is picked, {second} is forced. \
         That works exactly when {first} is from {least} to {most}"
    );
    Some(Derivation::one_step(RANGE, words, span(least, most)))
}

/// The sentence that hands out the least values, unless they are all 0.
fn about_least_values(wording: &Wording, unknowns: &[Unknown], left: i128) -> Option<String> {
    let mut least_values = unknowns.iter().map(|unknown| unknown.least);
    let receiving = unknowns.iter().filter(|unknown| unknown.least != 0);
    let shares = match least_values.all_equal_value() {
        _ if unknowns.is_empty() => return None,
        Ok(0) => return None,
        common if wording.is_sorted => {
            let amount =
                |unknown: &Unknown| format!("the {} that must be {}", unknown.least, unknown.name);
            let taken = common.map_or_else(
                |_| listed(receiving.map(amount)),
                |each| format!("{each} of each kind"),
            );
            return Some(format!("First take {taken}. That leaves {left} to choose"));
        }
        Ok(each) => {
            let all = wording.counted_entries(unknowns.len() as i128);
            format!("{each} to each of the {all}")
        }
        Err(_) => listed(receiving.map(|unknown| format!("{} to {}", unknown.least, unknown.name))),
    };
    Some(format!(
        "First give {shares}, the least allowed. That leaves {left} to share out"
    ))
}

/// The sentence that drops the unknowns that can take none of what is left, if some but not all
/// are like that.
fn about_settled_unknowns(unknowns: &[Unknown], left: i128) -> Option<String> {
    let settled = unknowns
        .iter()
        .filter(|unknown| !unknown.can_take_from(left))
        .map(|unknown| unknown.name.as_str())
        .collect_vec();
    if left == 0 || settled.is_empty() || settled.len() == unknowns.len() {
        return None;
    }
    Some(if settled.len() <= MOST_NAMED {
        format!("None of the {left} can go to {}", settled.join(" or "))
    } else {
        format!("Of those, {} cannot take any of the {left}", settled.len())
    })
}

/// The unknowns that can take some of what is left, without the caps that they cannot pass. The
/// caps stay if all are 1, since "in or out" is then the plainest way to see the question.
fn still_open(mut unknowns: Vec<Unknown>, left: i128) -> Vec<Unknown> {
    unknowns.retain(|unknown| unknown.can_take_from(left));
    if unknowns.iter().all(|unknown| unknown.cap == Some(1)) {
        return unknowns;
    }
    for unknown in &mut unknowns {
        unknown.cap = unknown.cap.filter(|cap| *cap < left / unknown.stride);
    }
    unknowns
}

/// Shares out `total`, counting in the greatest common divisor of the strides.
fn in_common_unit(
    wording: &Wording,
    mut unknowns: Vec<Unknown>,
    total: i128,
) -> Option<Derivation> {
    let strides = unknowns.iter().map(|unknown| unknown.stride);
    let unit = strides.fold(0, |unit, stride| stride.gcd(&unit));
    if unit <= 1 {
        return by_plainest_method(wording, &unknowns, total);
    }
    if total % unit != 0 {
        let words = format!("Every share is a multiple of {unit}, and {total} is not");
        return Some(Derivation::impossible(words));
    }
    for unknown in &mut unknowns {
        unknown.stride /= unit;
    }
    let units = total / unit;
    let words =
        format!("Every share is a multiple of {unit}, so count in {unit}s: the total is {units}");
    Some(by_plainest_method(wording, &unknowns, units)?.prefaced(words))
}

/// Shares out `total` among unknowns that start from 0.
fn by_plainest_method(wording: &Wording, unknowns: &[Unknown], total: i128) -> Option<Derivation> {
    let by_stars = if wording.method == Some(GENERATING_FUNCTION) {
        None
    } else if unknowns.iter().all(|unknown| unknown.stride == 1) {
        with_caps(wording, unknowns, total)
    } else {
        by_cases_on_one(wording, unknowns, total).or_else(|| by_cases_on_two(unknowns, total))
    };
    by_stars.or_else(|| by_generating_function(wording, unknowns, total))
}

/// Cases on the one unknown that has a larger stride, where the others are free to make up
/// the rest.
fn by_cases_on_one(wording: &Wording, unknowns: &[Unknown], total: i128) -> Option<Derivation> {
    let is_restricted = |unknown: &&Unknown| unknown.stride > 1 || unknown.cap.is_some();
    let restricted = unknowns.iter().filter(is_restricted).exactly_one().ok()?;
    let Unknown { name, stride, .. } = restricted;
    let most = restricted.most_strides(total);
    let others = unknowns.len() as i128 - 1;
    let opening = format!("Take cases on {name}, which can take from 0 to {most} lots of {stride}");
    if others == 1 {
        let words =
            format!("In each case the other is forced, so count the cases from 0 to {most}");
        return Some(Derivation::one_step(CASES, words, number(most) + 1).prefaced(opening));
    }
    if others == 0 || most >= MOST_CASES {
        return None;
    }
    let cases = (0..=most).collect_vec();
    let count = series(&wording.unused_name("k"), &cases, |strides| {
        let left = number(total) - strides * *stride;
        ways_to_share(left.evaluated(), others)
    });
    let words = format!(
        "In each case share what is left of {total} among the other {others} \
         by stars and bars, and add"
    );
    let derivation = Derivation::one_step(STARS_AND_BARS, words, count);
    Some(derivation.prefaced(opening).under_method(CASES))
}

/// Three unknowns with no caps, one of which goes up in ones, as with pennies, nickels and dimes.
/// There is a case for each value of the largest, in which the middle one settles the rest.
fn by_cases_on_two(unknowns: &[Unknown], total: i128) -> Option<Derivation> {
    const MOST_ROWS: i128 = 11;
    let by_stride = unknowns.iter().sorted_by_key(|unknown| unknown.stride);
    let (small, middle, large) = by_stride.collect_tuple()?;
    let most = total / large.stride;
    let is_large = most >= MOST_ROWS || total > MOST_CASES;
    if small.stride > 1 || is_large || unknowns.iter().any(|unknown| unknown.cap.is_some()) {
        return None;
    }
    let words = format!(
        "Take cases on how much {} adds. Then {} can add any multiple of {} that fits, from 0 up, \
         and {} makes up the rest",
        large.name, middle.name, middle.stride, small.name
    );
    let row = |strides: i128| {
        let added = strides * large.stride;
        let left = total - added;
        let largest = left / middle.stride;
        let multiples = (0..=largest).map(|times| times * middle.stride);
        let cells = vec![
            added.to_string(),
            left.to_string(),
            choice_of(&multiples.collect_vec()),
        ];
        (cells, number(largest + 1))
    };
    let [first, second] = [large, middle].map(|unknown| format!("{} adds", unknown.name));
    Some(Derivation::tabulating(
        words,
        &[&first, "left", &second],
        (0..=most).map(row).collect(),
    ))
}
