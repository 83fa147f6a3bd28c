//! Partitions of a number: by how often each part is used, or by the recurrence on how many parts
//! there are.

use itertools::Itertools;

use super::usable::{LARGEST_TOTAL, usable_parts, usable_sizes};
use crate::counting::explanation::condition::is;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::choice_of;
use crate::counting::explanation::formula::{Formula, series};
use crate::counting::explanation::method::RECURRENCE;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::rules::equation::{Unknown, solve};
use crate::counting::explanation::rules::recurrence::{equation_step, table_of_values};
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::explanation::wording::Wording;
use crate::counting::family::{Family, Partitions};
use crate::counting::measure::{Reduce, Term};
use crate::counting::number::{Number, partitions_into};
use crate::counting::tree::natural;
use crate::counting::value::Value;

pub fn partitions(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let Family::Partitions(family) = &problem.family else {
        return None;
    };
    let total = family.total;
    if !(1..=LARGEST_TOTAL).contains(&total) {
        return None;
    }
    if family.parts.is_some() {
        return SetNumberOfParts::of(problem, family)?.derive(&solver.wording);
    }
    match usable_sizes(&problem.tests, total) {
        Some(sizes) => into_parts(&solver.wording, total, &sizes),
        None => by_multiplicities(solver, problem, total),
    }
}

/// Whether the parts must differ, and the other tests.
fn without_unique(problem: &Problem) -> (bool, Vec<Term>) {
    let (unique, rest) = problem.partition_tests(|test| is(test, Reduce::Unique));
    (!unique.is_empty(), rest)
}

/// An equation with an unknown for how often each part is used.
fn by_multiplicities(solver: &Solver, problem: &Problem, total: i128) -> Option<Derivation> {
    let (are_distinct, rest) = without_unique(problem);
    let mut unknowns = Vec::new();
    for part in usable_parts(problem, &rest, total)? {
        unknowns.push(Unknown {
            name: format!("the part {part}"),
            least: 0,
            stride: part,
            cap: are_distinct.then_some(1),
        });
    }
    let what = if are_distinct {
        "which parts are used, each once at most"
    } else {
        "how often each part is used"
    };
    let words = format!("A partition is settled by {what}, and the parts must make {total}");
    Some(solve(solver, unknowns, total)?.prefaced(words))
}

/// Partitions into so many parts, each of which is at least `least`.
struct SetNumberOfParts {
    total: i128,
    parts: i128,
    /// It is 0 where the parts are boxes that may stay empty.
    least: i128,
    are_distinct: bool,
}

impl SetNumberOfParts {
    fn of(problem: &Problem, family: &Partitions) -> Option<SetNumberOfParts> {
        let total = family.total;
        let parts = family
            .parts
            .filter(|parts| (1..=LARGEST_TOTAL).contains(parts))?;
        let (are_distinct, rest) = without_unique(problem);
        let usable = usable_parts(problem, &rest, total)?;
        let may_be_empty = family.are_boxes && problem.passes(&rest, [Value::number(0)])?;
        let least = if may_be_empty { 0 } else { *usable.first()? };
        if !usable.into_iter().eq(least.max(1)..=total) {
            return None;
        }
        Some(SetNumberOfParts {
            total,
            parts,
            least,
            are_distinct,
        })
    }

    /// Two bijections lead to plain partitions: shift every part so that the least is 1, and take
    /// a staircase 0, 1, 2, … off parts that must differ.
    fn derive(&self, wording: &Wording) -> Option<Derivation> {
        let SetNumberOfParts {
            total,
            parts,
            least,
            are_distinct,
        } = *self;
        if least == 0 && !are_distinct {
            return into_at_most(wording, total, parts);
        }
        let staircase = if are_distinct {
            parts * (parts - 1) / 2
        } else {
            0
        };
        let left = total - (least - 1) * parts - staircase;
        let mut derivation = if left < parts {
            Derivation::impossible("There is too little to go round")
        } else {
            into_parts(wording, left, &[parts])?
        };
        if staircase > 0 {
            derivation = derivation.prefaced(format!(
                "Take 0 from the smallest part, 1 from the next, and so on. \
                 Now the parts may be equal, and they make {left}"
            ));
        }
        let shift = match least {
            1 => return Some(derivation),
            0 => format!("Add 1 to each of the {parts} parts, so that none is empty"),
            _ => format!(
                "Take {} from each of the {parts} parts, so that each need only be positive",
                least - 1
            ),
        };
        Some(derivation.prefaced(shift))
    }
}

fn into_at_most(wording: &Wording, total: i128, parts: i128) -> Option<Derivation> {
    let sizes = (1..=parts.min(total)).collect_vec();
    let words = format!(
        "The boxes are alike, so only their sizes matter: \
         this is a partition of {total} into at most {parts} parts"
    );
    Some(into_parts(wording, total, &sizes)?.prefaced(words))
}

/// The partitions whose number of parts is one of `sizes`, by cases on whether some part is 1.
fn into_parts(wording: &Wording, total: i128, sizes: &[i128]) -> Option<Derivation> {
    let [f, n, k] = ["f", "n", "k"].map(|name| wording.unused_name(name));
    let right_side = format!("{f}({n} - 1, {k} - 1) + {f}({n} - {k}, {k})");
    let definition = format!(
        "({n}, {k}) = if {n} = {k} then 1 else if {n} < {k} or {k} = 0 then 0 else {right_side}"
    );
    let count = series(&k, sizes, |parts| call(&f, &definition, total, &parts));
    let words = format!(
        "Let {f}({n}, {k}) count the partitions of {n} into exactly {k} parts, so {f}(0, 0) = 1. \
         Either one part is 1 and can be removed, or every part can be made 1 smaller"
    );
    let closing = format!("Read off row {total}, for {} parts", choice_of(sizes));
    let steps = [
        equation_step(words, format!("{f}({n}, {k}) = {right_side}")),
        table_of_values([&n, &k], 1..=total, 1..=*sizes.last()?, count_partitions)?,
        Step::gives(closing, &count),
    ];
    Some(Derivation::new(RECURRENCE, steps, count))
}

/// The formula `f(total, parts)`, where `parts` may be written with a letter.
fn call(f: &str, definition: &str, total: i128, parts: &Formula) -> Formula {
    let mut call = Formula::recurrence(f, definition, &[], Number::ZERO);
    call.text = format!("{f}({total}, {})", parts.text);
    let parts = parts.value.as_ref().and_then(Number::to_i128);
    call.value = parts.and_then(|parts| count_partitions(total, parts));
    call
}

fn count_partitions(total: i128, parts: i128) -> Option<Number> {
    let count = partitions_into(&natural(total), &natural(parts)).ok()?;
    Some(count.into())
}
