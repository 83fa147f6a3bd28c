//! Compositions and partitions of a number.

use itertools::Itertools;
use num_bigint::BigUint;

use super::equation::{Unknown, solve};
use super::recurrence::Linear;
use crate::counting::explanation::condition::{allowed, is, is_of_each};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::choice_of;
use crate::counting::explanation::formula::{Formula, binomial, power, series};
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::method::{PRODUCT_RULE, RECURRENCE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::family::{Compositions, Partitions};
use crate::counting::measure::{Reduce, Term};
use crate::counting::number::{Number, partitions_into};
use crate::counting::tree::natural;
use crate::counting::value::Value;

const LARGEST_TOTAL: i128 = 2000;

fn usable_parts(problem: &Problem, tests: &[Term], total: i128) -> Option<Vec<i128>> {
    (total <= LARGEST_TOTAL && tests.iter().all(is_of_each)).then_some(())?;
    try_filter(1..=total, |part| {
        problem.passes(tests, [Value::number(*part)])
    })
}

pub(super) fn compositions(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let &Compositions {
        total: total @ 1..,
        parts: None,
    } = problem.family.downcast::<Compositions>()?
    else {
        return None;
    };
    let dots = format!(
        "Write {total} as a row of {total} dots, with {} gaps between them",
        total - 1
    );
    if problem.tests.is_empty() {
        return Some(
            Derivation::one_step(
                PRODUCT_RULE,
                "Each gap is either cut or not",
                power(2, total - 1),
            )
            .prefaced(dots),
        );
    } else if let Some(sizes) = allowed(&problem.tests, |part| is(part, Reduce::Size), 1..=total)
        .filter(|sizes| !sizes.is_empty())
    {
        let cuts = sizes.iter().map(|size| size - 1).collect_vec();
        let count = series(&solver.wording.unused_name("k"), &cuts, |cuts| {
            binomial(total - 1, cuts)
        });
        return Some(
            Derivation::one_step(
                "stars and bars",
                format!("Choose {} of the gaps to cut", choice_of(&cuts)),
                count,
            )
            .prefaced(dots),
        );
    }
    let parts = usable_parts(problem, &problem.tests, total)?;
    let (meaning, marks) = (
        "the ways to write # with such parts",
        |backs: &[i128], length: i128| {
            (1..=length)
                .map(|back| Number::from(backs.iter().filter(|used| **used == back).count()))
                .collect_vec()
        },
    );
    match (Unknown::of(String::new(), &parts, 1), &parts[..]) {
        (_, []) => Some(Derivation::impossible("No part is allowed")),
        (Some(Unknown { least, stride, .. }), [_, _, _, .., last])
            if last + stride > total && least.max(stride) <= 6 =>
        {
            let (length, plain) = (least.max(stride), marks(&parts, least.max(stride)));
            let mut first_terms = vec![Number::ONE];
            for _ in 0..length {
                first_terms.push(
                    plain
                        .iter()
                        .zip(first_terms.iter().rev())
                        .fold(Number::ZERO, |sum, (weight, term)| &sum + &(weight * term)),
                );
            }
            let reason = format!(
                "The first part is either {least}, and can be removed, or larger, and can be made {stride} smaller"
            );
            Linear {
                first_terms,
                weights: marks(&[least, stride], length),
            }
            .derive(solver, meaning, &reason, total)
        }
        (_, [.., last]) if parts.len() <= 10 => {
            let reason = format!(
                "The first part is {}, and the rest make up what is left",
                choice_of(&parts)
            );
            Linear {
                first_terms: vec![Number::ONE],
                weights: marks(&parts, *last),
            }
            .derive(solver, meaning, &reason, total)
        }
        _ => None,
    }
}

pub(super) fn partitions(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let &Partitions {
        total: total @ 1..=LARGEST_TOTAL,
        parts,
        are_boxes,
    } = problem.family.downcast::<Partitions>()?
    else {
        return None;
    };
    let (unique, rest) = problem.partition_tests(|test| is(test, Reduce::Unique));
    let Some(parts) = parts else {
        if let Some(sizes) = allowed(&problem.tests, |part| is(part, Reduce::Size), 1..=total)
            .filter(|_| !problem.tests.is_empty())
        {
            return into_parts(solver, total, &sizes);
        }
        let unknown = |part: i128| Unknown {
            name: format!("the part {part}"),
            least: 0,
            stride: part,
            cap: (!unique.is_empty()).then_some(1),
        };
        let often = if unique.is_empty() {
            "how often each part is used"
        } else {
            "which parts are used, each once at most"
        };
        let derivation = solve(
            solver,
            usable_parts(problem, &rest, total)?
                .into_iter()
                .map(unknown)
                .collect(),
            total,
        )?;
        return Some(derivation.prefaced(format!(
            "A partition is settled by {often}, and the parts must make {total}"
        )));
    };
    let usable = usable_parts(problem, &rest, total)
        .filter(|_| (1..=total.max(LARGEST_TOTAL)).contains(&parts))?;
    let least = if are_boxes && problem.passes(&rest, [Value::number(0)])? {
        0
    } else {
        *usable.first()?
    };
    usable
        .iter()
        .copied()
        .eq(least.max(1)..=total)
        .then_some(())?;
    if least == 0 && unique.is_empty() {
        let words = format!(
            "The boxes are alike, so only their sizes matter: this is a partition of {total} into at most {parts} parts"
        );
        return Some(
            into_parts(solver, total, &(1..=parts.min(total)).collect_vec())?.prefaced(words),
        );
    }
    let stairs = if unique.is_empty() {
        0
    } else {
        parts * (parts - 1) / 2
    };
    let left = total - (least - 1) * parts - stairs;
    let mut derivation = if left < parts {
        Derivation::impossible("There is too little to go round")
    } else {
        into_parts(solver, left, &[parts])?
    };
    if stairs > 0 {
        derivation = derivation.prefaced(format!("Take 0 from the smallest part, 1 from the next, and so on. Now the parts may be equal, and they make {left}"));
    }
    Some(match least {
        1 => derivation,
        0 => derivation.prefaced(format!(
            "Add 1 to each of the {parts} parts, so that none is empty"
        )),
        _ => derivation.prefaced(format!(
            "Take {} from each of the {parts} parts, so that each need only be positive",
            least - 1
        )),
    })
}

fn into_parts(solver: &Solver, total: i128, sizes: &[i128]) -> Option<Derivation> {
    let [f, n, k] = ["f", "n", "k"].map(|name| solver.wording.unused_name(name));
    let ways = |total: i128, parts: i128| {
        partitions_into(&natural(total), &natural(parts)).unwrap_or(BigUint::ZERO)
    };
    let step = format!("{f}({n} - 1, {k} - 1) + {f}({n} - {k}, {k})");
    let rule =
        format!("({n}, {k}) = if {n} = {k} then 1 else if {n} < {k} or {k} = 0 then 0 else {step}");
    let count = series(&k, sizes, |size| {
        let parts = size.value.as_ref().and_then(Number::to_i128).unwrap_or(0);
        let mut term = Formula::recurrence(&f, &rule, &[total, parts], ways(total, parts).into());
        term.text = format!("{f}({total}, {})", size.text);
        term
    });
    let words = format!(
        "Let {f}({n}, {k}) count the partitions of {n} into exactly {k} parts. Either one part is 1 and can be removed, or every part can be made 1 smaller"
    );
    let columns = 1..=(*sizes.last()?).min(8);
    let row = |total: i128| {
        std::iter::once(total.to_string())
            .chain(columns.clone().map(|parts| ways(total, parts).to_string()))
            .collect()
    };
    let headings =
        std::iter::once(n.clone()).chain(columns.clone().map(|parts| format!("{k} = {parts}")));
    let steps = [
        Step {
            working: Some(format!("{f}({n}, {k}) = {step}")),
            ..Step::says(words)
        },
        Step::says(format!(
            "Start from {f}(0, 0) = 1, and fill in a table row by row{}",
            if total > 8 { ". It begins" } else { "" }
        ))
        .with_table(headings, (1..=total.min(8)).map(row)),
        Step::gives(
            format!("Read off row {total}, for {} parts", choice_of(sizes)),
            &count,
        ),
    ];
    Some(Derivation::new(RECURRENCE, steps, count))
}
