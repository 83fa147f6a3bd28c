//! A quantity that some equations settle, as the regions of a Venn diagram do.

use itertools::Itertools;

use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::{number, signed_sum};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::step::Step;
use crate::counting::explanation::wording::Wording;
use crate::counting::family::Solutions;
use crate::counting::measure::{Op, Term, Test};
use crate::counting::number::Number;
use crate::counting::query::Query;

const MOST_UNKNOWNS: i128 = 16;

/// A coefficient for each unknown, and then a constant.
type Linear = Vec<Number>;

/// The value of `key` on every solution, if it is a sum of multiples of the equations.
pub(crate) fn by_elimination(query: &Query, key: &Term, wording: &Wording) -> Option<Derivation> {
    let problem = Problem::of(query);
    let whole = problem
        .family
        .downcast::<Solutions>()
        .filter(|sum| !sum.at_most && sum.unknowns <= MOST_UNKNOWNS)?;
    let size = whole.unknowns as usize;
    let equation = |test: &Term| match test {
        Term::Apply(Op::Test(Test::Equal), sides) => Some(less(
            &linear(sides.first()?, size)?,
            &Number::ONE,
            &linear(sides.last()?, size)?,
        )),
        _ => None,
    };
    let first = (0..whole.unknowns)
        .map(|place| whole.coefficient(place))
        .chain([-whole.total])
        .map(Number::from)
        .collect();
    let equations: Vec<Linear> = std::iter::once(first)
        .chain(problem.tests.iter().filter_map(equation))
        .take(20)
        .collect();
    let mut key = linear(key, size)?;
    let weights = combination(&equations, &key, size)?;
    let used = equations
        .iter()
        .zip(&weights)
        .filter(|(_, weight)| !weight.is_zero())
        .collect_vec();
    let total = |equation: &Linear| {
        equation
            .last()
            .map_or(Number::ZERO, |constant| &Number::ZERO - constant)
    };
    let row = |(equation, weight): &(&Linear, &Number)| {
        let term = |(place, times): (usize, &Number)| {
            format!(
                "{}{}",
                if *times == Number::ONE {
                    String::new()
                } else {
                    format!("{times} * ")
                },
                wording.entry(place)
            )
        };
        let left = equation
            .iter()
            .take(size)
            .enumerate()
            .filter(|(_, times)| !times.is_zero())
            .map(term)
            .join(" + ");
        vec![format!("{left} = {}", total(equation)), weight.to_string()]
    };
    let words = "Every solution gives the same value. Add up these multiples of the equations, and only the wanted unknowns are left";
    let table = Step::says(words).with_table(["equation", "times"], used.iter().map(row));
    let terms = used.iter().map(|(equation, weight)| {
        (
            !weight.is_negative(),
            number(weight.abs()) * number(total(equation)),
        )
    });
    let terms = std::iter::once((true, number(key.pop()?)))
        .chain(terms.sorted_by_key(|(is_added, _)| !is_added));
    Some(
        Derivation::new("adding up equations", [table], signed_sum(terms))
            .followed_by("Do the same to the right sides", |total| total),
    )
}

/// The multiple of each equation, if their sum has the coefficients of `key`.
fn combination(equations: &[Linear], key: &Linear, size: usize) -> Option<Vec<Number>> {
    // Each row carries, after its coefficients, how it was made from the equations.
    let row = |linear: &Linear, own: Option<usize>| -> Linear {
        linear
            .iter()
            .take(size)
            .cloned()
            .chain((0..equations.len()).map(|at| i128::from(Some(at) == own).into()))
            .collect()
    };
    let mut rows = equations
        .iter()
        .enumerate()
        .map(|(at, equation)| row(equation, Some(at)))
        .collect_vec();
    let mut left = row(key, None);
    for place in 0..size {
        let Some(pivot) = rows
            .iter()
            .position(|row| !row[place].is_zero())
            .map(|at| rows.remove(at))
        else {
            continue;
        };
        for row in rows.iter_mut().chain([&mut left]) {
            *row = less(row, &row[place].over(&pivot[place]).ok()?, &pivot);
        }
    }
    let weights = left.split_off(size);
    left.iter().all(Number::is_zero).then(|| {
        weights
            .iter()
            .map(|weight| &Number::ZERO - weight)
            .collect()
    })
}

fn less(from: &Linear, times: &Number, other: &Linear) -> Linear {
    from.iter()
        .zip(other)
        .map(|(from, other)| from - &(times * other))
        .collect()
}

fn linear(term: &Term, size: usize) -> Option<Linear> {
    let only = |place: usize, value: &Number| {
        (0..=size)
            .map(|at| {
                if at == place {
                    value.clone()
                } else {
                    Number::ZERO
                }
            })
            .collect()
    };
    let (zero, minus_one) = (only(size, &Number::ZERO), Number::from(-1));
    match term {
        Term::Const(value) => Some(only(size, value.as_number().ok()?)),
        Term::Apply(Op::Add, terms) => terms.iter().try_fold(zero, |sum, term| {
            Some(less(&sum, &minus_one, &linear(term, size)?))
        }),
        Term::Apply(Op::Negate, inner) => {
            Some(less(&zero, &Number::ONE, &linear(inner.first()?, size)?))
        }
        Term::Apply(Op::Multiply, factors) => {
            let [Term::Const(times), other] = &factors[..] else {
                return None;
            };
            Some(less(
                &zero,
                &(&minus_one * times.as_number().ok()?),
                &linear(other, size)?,
            ))
        }
        _ => term
            .position(None)
            .filter(|place| *place < size)
            .map(|place| only(place, &Number::ONE)),
    }
}
