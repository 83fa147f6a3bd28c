//! A quantity that some linear equations settle, as the regions of a Venn diagram do.
//!
//! If its coefficients are a sum of multiples of the equations' left sides, then on every solution
//! it is the same sum of their right sides. Gaussian elimination finds the multiples.

use std::cmp::Reverse;

use itertools::Itertools;

use super::logic::IN_ALL;
use super::recurrence::multiple_of;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::listed;
use crate::counting::explanation::formula::{Formula, number, signed_sum, sum};
use crate::counting::explanation::method::INCLUSION_EXCLUSION;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::step::Step;
use crate::counting::explanation::wording::Wording;
use crate::counting::family::Family;
use crate::counting::measure::{LinearForm, Term, Test};
use crate::counting::number::Number;
use crate::counting::query::Query;

const MOST_UNKNOWNS: i128 = 16;
const MOST_EQUATIONS: usize = 20;

/// An equation, and how many times it is added.
struct Multiple {
    equation: LinearForm,
    times: Number,
}

/// The value of `key` on every solution, if the equations settle it.
pub(crate) fn by_elimination(query: &Query, key: &Term, wording: &Wording) -> Option<Derivation> {
    let problem = Problem::of(query);
    let equations = equations(&problem)?;
    let key = LinearForm::of(key, equations.first()?.coefficients.len())?;
    let multiples = multiples_that_make(&key, equations)?;

    let is_survey = matches!(&problem.family, Family::Solutions(family) if !family.sets.is_empty());
    if is_survey
        && key.constant.is_zero()
        && let Some(derivation) = in_sentences(wording, &multiples)
    {
        return Some(derivation);
    }
    let (method, words) = if is_survey {
        let words = "Add and take away the given sizes so that each wanted region is counted once, \
                     and no other is counted";
        (INCLUSION_EXCLUSION, words)
    } else {
        let words = "Every solution gives the same value. Add up these multiples of the equations, \
                     and only the wanted unknowns are left";
        ("adding up equations", words)
    };
    let rows = multiples.iter().map(|Multiple { equation, times }| {
        let written = if is_survey {
            equation.as_given(query)
        } else {
            equation.written(wording)
        };
        vec![written, times.to_string()]
    });
    let table = Step::says(words).with_table(["equation", "times"], rows);
    let value = sum_of_right_sides(key.constant, &multiples);
    let derivation = Derivation::new(method, [table], value);
    Some(derivation.followed_by("Do the same to the right sides", |value| value))
}

/// A survey's sizes, added and taken away in a step for each sort of set, the widest first. It
/// declines if one of them has no name.
fn in_sentences(wording: &Wording, multiples: &[Multiple]) -> Option<Derivation> {
    let width = |multiple: &&Multiple| {
        multiple
            .equation
            .coefficients
            .iter()
            .filter(|times| !times.is_zero())
            .count()
    };
    let sort = |multiple: &&Multiple| (multiple.times.clone(), width(multiple));
    let widest_first = multiples
        .iter()
        .sorted_by_key(|multiple| Reverse((width(multiple), multiple.times.clone())))
        .collect_vec();
    let mut so_far = vec![Number::ZERO; multiples.first()?.equation.coefficients.len()];
    let mut steps = Vec::new();
    let mut terms = Vec::new();
    for alike in widest_first.chunk_by(|one, next| sort(one) == sort(next)) {
        let times = &alike.first()?.times;
        let mut parts = Vec::new();
        for Multiple { equation, .. } in alike.iter().copied() {
            parts.push(format!(
                "the {} {}",
                equation.right_side(),
                wording.regions(&equation.coefficients)?
            ));
        }
        let verb = match (times.is_negative(), steps.is_empty()) {
            (true, _) => "Take away",
            (false, true) => "Start with",
            (false, false) => "Add",
        };
        let mut words = format!("{verb} {}", listed(parts));
        if times.abs() != Number::ONE {
            words += &format!(", {} times over", times.abs());
        }
        let mut reasons = alike.iter().map(|multiple| correction(&so_far, multiple));
        words += reasons.all_equal_value().unwrap_or("");
        let amount = number(times.abs())
            * sum(alike
                .iter()
                .map(|multiple| number(multiple.equation.right_side())));
        steps.push(if amount.text == amount.working() {
            Step::says(words)
        } else {
            Step::gives(words, &amount)
        });
        terms.push((!times.is_negative(), amount));
        for multiple in alike {
            add_multiple(&mut so_far, times, &multiple.equation.coefficients);
        }
    }
    let closing = match wording.regions(&so_far) {
        Some(wanted) => format!("Now each member {wanted} is counted once, and no other is"),
        None => IN_ALL.to_owned(),
    };
    Some(Derivation::new(INCLUSION_EXCLUSION, steps, signed_sum(terms)).concluding(&closing))
}

/// Why a size is added or taken away, given how often each region has been counted so far. It is
/// empty unless the same holds for all of its regions.
fn correction(so_far: &[Number], multiple: &Multiple) -> &'static str {
    let own = so_far.iter().zip(&multiple.equation.coefficients);
    let counts = own
        .filter(|(_, times)| !times.is_zero())
        .map(|(count, _)| count);
    let Some((least, most)) = counts.minmax().into_option() else {
        return "";
    };
    match multiple.times.is_negative() {
        true if *least > Number::ONE => ", as they were counted more than once",
        false if most.is_negative() => ", as they were taken away more than once",
        _ => "",
    }
}

/// The equation of a `solutions`, and then the linear equations among its tests.
pub(super) fn equations(problem: &Problem) -> Option<Vec<LinearForm>> {
    let Family::Solutions(family) = &problem.family else {
        return None;
    };
    if family.at_most || family.unknowns > MOST_UNKNOWNS {
        return None;
    }
    let unknowns = usize::try_from(family.unknowns).ok()?;
    let coefficients = (0..family.unknowns).map(|place| Number::from(family.coefficient(place)));
    let mut equations = vec![LinearForm {
        coefficients: coefficients.collect(),
        constant: Number::from(-family.total),
    }];
    let tests = problem.tests.iter();
    equations.extend(tests.filter_map(|test| LinearForm::of_equation(test, unknowns)));
    equations.truncate(MOST_EQUATIONS);
    Some(equations)
}

/// A quantity as a sum of multiples of the right sides, if the equations settle it.
pub(super) fn settled(quantity: &LinearForm, equations: &[LinearForm]) -> Option<Formula> {
    let multiples = multiples_that_make(quantity, equations.to_vec())?;
    Some(sum_of_right_sides(quantity.constant.clone(), &multiples))
}

/// The constant, and then each multiple of a right side, with those that are added first.
fn sum_of_right_sides(constant: Number, multiples: &[Multiple]) -> Formula {
    let mut terms = vec![(true, number(constant))];
    for Multiple { equation, times } in multiples {
        let amount = number(times.abs()) * number(equation.right_side());
        terms.push((!times.is_negative(), amount));
    }
    terms.sort_by_key(|(is_added, _)| !is_added);
    signed_sum(terms)
}

/// A row of the elimination, with a record of the multiples of the equations that went into it.
struct TrackedRow {
    coefficients: Vec<Number>,
    multiples: Vec<Number>,
}

/// The multiples, other than 0, of the equations whose sum has the coefficients of `key`.
///
/// Each unknown in turn is eliminated from the key and from the other equations, at a cost that is
/// cubic in their number. The key is such a sum just if nothing is left of it.
fn multiples_that_make(key: &LinearForm, equations: Vec<LinearForm>) -> Option<Vec<Multiple>> {
    let untracked = |form: &LinearForm| TrackedRow {
        coefficients: form.coefficients.clone(),
        multiples: vec![Number::ZERO; equations.len()],
    };
    let mut rows = equations.iter().map(untracked).collect_vec();
    for (index, row) in rows.iter_mut().enumerate() {
        row.multiples[index] = Number::ONE;
    }
    let mut remainder = untracked(key);
    for unknown in 0..key.coefficients.len() {
        let Some(index) = rows
            .iter()
            .position(|row| !row.coefficients[unknown].is_zero())
        else {
            continue;
        };
        let pivot = rows.remove(index);
        for row in rows.iter_mut().chain([&mut remainder]) {
            row.eliminate(unknown, &pivot)?;
        }
    }
    if !remainder.coefficients.iter().all(Number::is_zero) {
        return None;
    }
    let mut multiples = Vec::new();
    for (equation, cancelling) in equations.into_iter().zip(&remainder.multiples) {
        if !cancelling.is_zero() {
            let times = negative(cancelling);
            multiples.push(Multiple { equation, times });
        }
    }
    Some(multiples)
}

impl TrackedRow {
    /// Adds the multiple of `pivot` that makes the coefficient of an unknown 0.
    fn eliminate(&mut self, unknown: usize, pivot: &TrackedRow) -> Option<()> {
        let ratio = self.coefficients[unknown]
            .over(&pivot.coefficients[unknown])
            .ok()?;
        let times = negative(&ratio);
        add_multiple(&mut self.coefficients, &times, &pivot.coefficients);
        add_multiple(&mut self.multiples, &times, &pivot.multiples);
        Some(())
    }
}

impl LinearForm {
    /// The left side of a linear equation, less its right side.
    fn of_equation(test: &Term, unknowns: usize) -> Option<LinearForm> {
        match LinearForm::of_comparison(test, unknowns)? {
            (Test::Equal, form) => Some(form.negated()),
            _ => None,
        }
    }

    /// What the multiples of the unknowns add up to, where this is an equation.
    fn right_side(&self) -> Number {
        negative(&self.constant)
    }

    /// As the user wrote it. The one that is not written is the total.
    fn as_given(&self, query: &Query) -> String {
        let unknowns = self.coefficients.len();
        let is_this = |test: &Term| LinearForm::of_equation(test, unknowns).as_ref() == Some(self);
        match query
            .question
            .wording
            .iter()
            .find(|(test, _)| is_this(test))
        {
            Some((_, text)) => text.to_string(),
            None if self.coefficients.iter().all(|times| *times == Number::ONE) => {
                format!("everyone = {}", self.right_side())
            }
            None => format!("a given size = {}", self.right_side()),
        }
    }

    /// As an equation, such as `x + 2 * y = 10`.
    fn written(&self, wording: &Wording) -> String {
        let left_side = self
            .coefficients
            .iter()
            .enumerate()
            .filter(|(_, times)| !times.is_zero())
            .map(|(place, times)| multiple_of(times, &wording.entry(place)))
            .join(" + ");
        format!("{left_side} = {}", self.right_side())
    }
}

fn add_multiple(totals: &mut [Number], times: &Number, others: &[Number]) {
    for (total, other) in totals.iter_mut().zip(others) {
        *total = &*total + &(times * other);
    }
}

fn negative(value: &Number) -> Number {
    &Number::ZERO - value
}
