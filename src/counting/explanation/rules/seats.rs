//! A condition that names a few people in a row or round a table: seat those one by one, and then the rest.

use itertools::Itertools;

use super::seating::seating;
use crate::counting::budget;
use crate::counting::explanation::condition::{MeasureTest, measure_of};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::choice_of;
use crate::counting::explanation::formula::{factorial, number};
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::method::TRYING;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::measure::{Measure, Term};
use crate::counting::value::{Value, belongs};

const MOST_TRIED: usize = 6000;

/// It applies if the number of seats that fit one person never depends on where the earlier ones sit.
pub(super) fn one_by_one(_: &Solver, problem: &Problem) -> Option<Derivation> {
    let (draw, is_circle) =
        seating(problem).filter(|(draw, _)| draw.size <= 40 && !draw.items.has_copies())?;
    let measure_test = MeasureTest::of(&problem.tests, |part| kinds_placed(part).is_some())?;
    let kinds = measure_test
        .measures
        .iter()
        .filter_map(kinds_placed)
        .flatten()
        .collect_vec();
    let named = kinds
        .iter()
        .map(|kind| draw.of_kind(kind))
        .collect::<Option<Vec<_>>>()?
        .concat();
    let named = Some(named.into_iter().unique().collect_vec()).filter(|named| named.len() > 1)?;
    let others = try_filter(draw.objects()?, |object| {
        Some(!kinds.iter().any(|kind| belongs(object, kind) == Ok(true)))
    })?;
    let held = usize::from(is_circle);
    let plans = (held..draw.size as usize)
        .permutations(named.len() - held)
        .map(|seats| [vec![0; held], seats].concat());
    let plans =
        Some(plans.take(MOST_TRIED + 1).collect_vec()).filter(|plans| plans.len() <= MOST_TRIED)?;
    let plans = try_filter(plans, |seats| {
        budget::poll().ok()?;
        let mut row = others.clone();
        seats
            .iter()
            .zip(&named)
            .sorted_by_key(|(seat, _)| **seat)
            .for_each(|(seat, who)| row.insert(*seat, who.clone()));
        problem.passes(&problem.tests, row)
    })?;
    let (example, mut factors) = (plans.first()?, Vec::new());
    for (at, who) in named.iter().enumerate().skip(held) {
        let starts = plans
            .iter()
            .map(|seats| &seats[..=at])
            .dedup()
            .collect_vec();
        let options = starts
            .iter()
            .map(|seats| &seats[..at])
            .dedup_with_count()
            .map(|(options, _)| options);
        let options = { options }.all_equal_value().ok()?;
        let seats = choice_of(
            &starts
                .iter()
                .take(options)
                .map(|seats| seats[at] as i128 + 1)
                .collect_vec(),
        );
        let earlier = named
            .iter()
            .zip(example)
            .take(at)
            .skip(held)
            .map(|(who, seat)| format!("{} in seat {}", who.brief(), seat + 1))
            .join(", ");
        let words = match starts.len() == options {
            true => format!(
                "For the condition to hold, {} must take seat {seats}",
                who.brief()
            ),
            false => format!(
                "With {earlier}, {} must take seat {seats}. Other cases leave as many",
                who.brief()
            ),
        };
        factors.push((words, number(options)));
    }
    let rest = others.len() as i128;
    factors.extend((rest > 0).then(|| {
        (
            format!("Arrange the other {rest} in the seats that are left"),
            factorial(rest),
        )
    }));
    let mut derivation = Derivation::multiplying(factors);
    derivation.methods.push(TRYING);
    Some(match is_circle {
        true => derivation.prefaced(format!(
            "Turning the circle changes nothing, so hold {} in seat 1",
            named.first()?.brief()
        )),
        false => derivation,
    })
}

/// The kinds that a measure speaks of, if it sees only where they stand.
fn kinds_placed(term: &Term) -> Option<Vec<&Value>> {
    use Measure::{Adjacent, Apart, Before, Opposite, Position, Together};
    let (measure, kinds) = measure_of(term)?;
    matches!(
        measure,
        Adjacent { .. } | Apart { .. } | Together { .. } | Before | Opposite | Position
    )
    .then_some(kinds)
}
