//! Puts the situations of a rule on neighbours into words, in the plainest way that fits them.

use itertools::Itertools;

use super::alternation::Camps;
use super::situations::Situations;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::{counted, either, listed};
use crate::counting::explanation::formula::{Formula, number, power};
use crate::counting::explanation::method::{PRODUCT_RULE, RECURRENCE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::rules::recurrence::{LONGEST, LinearRecurrence, multiple_of};
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::explanation::wording::Wording;
use crate::counting::number::Number;
use crate::counting::value::Value;

const MOST_OBJECTS: i128 = 200;

/// Words of one length under a rule on neighbours: a product if the number of choices never
/// varies, or else one recurrence, or else a recurrence for each situation.
pub fn by_recurrence(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw()?;
    let is_small = (1..=LONGEST).contains(&draw.size) && draw.stock <= MOST_OBJECTS;
    if !(draw.is_ordered && draw.repeats && is_small) {
        return None;
    }
    let situations = Situations::of(problem, &draw)?;
    let wording = &solver.wording;
    let choices = situations.choices();
    let (first, later) = choices.split_first()?;
    if later.is_empty() {
        return Some(same_choices_throughout(wording, *first, draw.size));
    }
    if situations.never_returns()
        && let Ok(later) = later.iter().all_equal_value()
    {
        let reason = match Camps::of(problem, &problem.tests) {
            Some(camps) => camps.claim(wording),
            None => wording.clauses(&problem.tests),
        };
        return Some(same_choices_after_first(
            wording,
            &reason,
            [*first, *later],
            draw.size,
        ));
    }
    match situations.first_returns() {
        Some(returns) => {
            let rule = wording.clauses(&problem.tests);
            by_first_return(wording, &rule, &situations, &returns, draw.size)
        }
        None => by_situation(wording, &situations, draw.size),
    }
}

fn same_choices_throughout(wording: &Wording, choices: i128, size: i128) -> Derivation {
    let words = format!(
        "Whatever came before, each of the {} has {}",
        wording.counted_entries(size),
        counted(choices, "choice")
    );
    Derivation::one_step(PRODUCT_RULE, words, power(choices, size))
}

fn same_choices_after_first(
    wording: &Wording,
    reason: &str,
    [first, later]: [i128; 2],
    size: i128,
) -> Derivation {
    let others = size - 1;
    let rest = power(later, others);
    let words = format!(
        "Since {reason}, each of the other {others} has {}, whatever came before it",
        counted(later, "choice")
    );
    let steps = [
        Step::gives(format!("Pick {}", wording.entry(0)), &number(first)),
        Step::gives(words, &rest),
    ];
    Derivation::new(PRODUCT_RULE, steps, number(first) * rest).concluding("Multiply")
}

/// Cases on when a word first comes back to the situation of the empty word, from where it goes
/// on like a shorter word. `returns` counts those openings for each length from 1.
fn by_first_return(
    wording: &Wording,
    rule: &str,
    situations: &Situations,
    returns: &[i128],
    size: i128,
) -> Option<Derivation> {
    let recurrence = LinearRecurrence {
        first_terms: situations.counts().take(returns.len()).collect(),
        weights: returns.iter().copied().map(Number::from).collect(),
    };
    let openings = match &situations.openings {
        Some(words) => either(words.iter().cloned()),
        None => format!("one of a few openings ({})", counts_by_length(returns)),
    };
    let lengths = (1_usize..)
        .zip(returns)
        .filter(|(_, openings)| **openings > 0);
    let rest = either(lengths.map(|(length, _)| format!("# - {length}")));
    let reason = format!(
        "Sort them by how they start, which must be with {openings}. The rest then has length \
         {rest}, and can be filled in as many ways as a whole sequence of that length"
    );
    let meaning = format!("the sequences of length # in which {rule}");
    recurrence.derive(wording, &meaning, &reason, size)
}

/// Such as `9 of length 1 and 9 of length 2`.
fn counts_by_length(counts: &[i128]) -> String {
    let present = (1_usize..).zip(counts).filter(|(_, count)| **count > 0);
    listed(present.map(|(length, count)| format!("{count} of length {length}")))
}

/// The transfer matrix, written as a recurrence with a case for each situation.
fn by_situation(wording: &Wording, situations: &Situations, size: i128) -> Option<Derivation> {
    let [f, n, s] = ["f", "n", "s"].map(|name| wording.unused_name(name));
    let right_sides = situations
        .matrix
        .iter()
        .map(|row| right_side(&f, &n, row))
        .collect_vec();

    let (last, earlier) = right_sides.split_last()?;
    let mut definition = format!("({n}, {s}) = if {n} = 0 then 1 else ");
    for (situation, side) in earlier.iter().enumerate() {
        definition += &format!("if {s} = {situation} then {side} else ");
    }
    definition += last;
    let value = situations.counts().nth(usize::try_from(size).ok()?)?;
    let count = Formula::recurrence(&f, &definition, &[size, 0], value);

    let words = format!(
        "What may come next depends on what came last, and there are {} situations. \
         Let {f}({n}, {s}) count the ways to add {n} more in situation {s}",
        right_sides.len()
    );
    let headings = [s.clone(), "such as".to_owned(), format!("{f}({n}, {s})")];
    let rows = situations
        .examples
        .iter()
        .zip(right_sides)
        .enumerate()
        .map(|(situation, (ending, side))| vec![situation.to_string(), name_of(ending), side]);
    let start = format!("Start from {f}(0, {s}) = 1, and work up to {size}");
    let steps = [
        Step::says(words).with_table(headings, rows),
        Step::gives(start, &count),
    ];
    Some(Derivation::new(RECURRENCE, steps, count))
}

/// A row of the transfer matrix, as in `f(n - 1, 0) + 2 * f(n - 1, 1)`.
fn right_side(f: &str, n: &str, row: &[i128]) -> String {
    if row.iter().all(|objects| *objects == 0) {
        return "0".to_owned();
    }
    row.iter()
        .enumerate()
        .filter(|(_, objects)| **objects > 0)
        .map(|(to, objects)| multiple_of(&Number::from(*objects), &format!("{f}({n} - 1, {to})")))
        .join(" + ")
}

/// Names a situation by how some word in it ends.
fn name_of(ending: &[Value]) -> String {
    if ending.is_empty() {
        return "the start".to_owned();
    }
    format!("after {}", ending.iter().map(Value::brief).join(" "))
}
