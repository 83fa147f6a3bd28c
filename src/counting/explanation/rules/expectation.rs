//! The mean of a total is the total of the means. For independent terms, the same goes for the variance.

use crate::counting::explanation::condition::{is, measure_of, standard};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::{binomial, number, power};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::step::Step;
use crate::counting::explanation::wording::Wording;
use crate::counting::measure::{Measure, Reduce, Term};
use crate::counting::number::Number;
use crate::counting::query::Query;

/// The mean of `key` over a real draw with no condition, if it is a sum with a term for each entry or each pair.
pub(crate) fn expectation(query: &Query, key: &Term, wording: &Wording) -> Option<Derivation> {
    let problem = Problem {
        is_labelled: true,
        ..Problem::of(query)
    };
    let is_plain =
        problem.tests.is_empty() && problem.symmetry.is_none() && query.window.is_whole();
    let draw = problem
        .draw()
        .filter(|draw| is_plain && (draw.is_ordered || !draw.repeats) && draw.size > 0)?;
    let (key, noun, stock) = (standard(key, None, None), wording.noun, draw.stock);
    let entries = (
        format!("the {}", wording.counted_entries(draw.size)),
        number(draw.size),
    );
    let (words, each, (terms, times)) = match measure_of(&key) {
        _ if is(&key, Reduce::Sum) => {
            let total = draw.objects()?.iter().try_fold(Number::ZERO, |sum, next| {
                Some(&sum + next.as_number().ok()?)
            })?;
            let words = format!(
                "One {noun} is equally likely to be any of the {stock} items, which add up to {total}. Its mean is"
            );
            (words, number(total) / stock, entries)
        }
        Some((Measure::CountOf, kind)) => {
            let wanted = draw.of_kind(kind.first()?)?.len();
            let words = format!(
                "One {noun} is equally likely to be any of the {stock} items, and {wanted} of those count. Its chance to count is"
            );
            (words, number(wanted) / stock, entries)
        }
        _ if !draw.is_permutation() || draw.items.has_copies() => return None,
        Some((Measure::Fixed, _)) => (
            "The chance that one place holds its own item is".to_owned(),
            number(1) / stock,
            entries,
        ),
        Some((
            measure @ (Measure::Inversions
            | Measure::Descents { ring: false }
            | Measure::Ascents { ring: false }),
            _,
        )) => {
            let pairs = match measure {
                Measure::Inversions => ("the pairs of places", binomial(stock, 2)),
                _ => ("the pairs of neighbours", number(stock) - 1),
            };
            (
                "Two places are as likely to be in order as not, so the chance that a pair counts is".to_owned(),
                number(1) / 2,
                (pairs.0.to_owned(), pairs.1),
            )
        }
        _ => return None,
    };
    let total = times * each.clone();
    let steps = [
        Step::gives(words, &each),
        Step::gives(
            format!("Means add up, even where the terms depend on each other. Add over {terms}"),
            &total,
        ),
    ];
    Some(Derivation::new("linearity of expectation", steps, total))
}

/// The variance of a sum or a count over entries that are drawn independently, with no condition.
pub(crate) fn variance(query: &Query, key: &Term, wording: &Wording) -> Option<Derivation> {
    let problem = Problem {
        is_labelled: true,
        ..Problem::of(query)
    };
    let is_plain =
        problem.tests.is_empty() && problem.symmetry.is_none() && query.window.is_whole();
    let draw = problem
        .draw()
        .filter(|draw| is_plain && draw.is_ordered && draw.repeats && draw.size > 0)?;
    let (key, noun, stock) = (standard(key, None, None), wording.noun, draw.stock);
    let (mut steps, each) = match measure_of(&key) {
        _ if is(&key, Reduce::Sum) => {
            let (mut total, mut squares) = (Number::ZERO, Number::ZERO);
            for object in draw.objects()? {
                let value = object.as_number().ok()?;
                (total, squares) = (&total + value, &squares + &value.times(value).ok()?);
            }
            let opening = format!(
                "One {noun} is equally likely to be any of the {stock} items, which add up to {total}. Its mean is"
            );
            let second = format!(
                "The squares of the items add up to {squares}, so the mean of its square is"
            );
            let (mean, mean_square) = (number(total) / stock, number(squares) / stock);
            let steps = vec![
                Step::gives(opening, &mean),
                Step::gives(second, &mean_square),
            ];
            (steps, mean_square - power(mean, 2))
        }
        Some((Measure::CountOf, kind)) => {
            let wanted = draw.of_kind(kind.first()?)?.len();
            let words = format!(
                "One {noun} adds 1 for {wanted} of the {stock} items, and otherwise 0. So it and its square have the mean"
            );
            let chance = number(wanted) / stock;
            (
                vec![Step::gives(words, &chance)],
                chance.clone() - power(chance, 2),
            )
        }
        _ => return None,
    };
    steps.push(Step::gives(
        "Its variance is the mean of its square, less the square of its mean",
        &each,
    ));
    let total = number(draw.size) * each;
    let words = format!(
        "The variances of independent terms add up. Add over the {}",
        wording.counted_entries(draw.size)
    );
    steps.extend((draw.size > 1).then(|| Step::gives(words, &total)));
    Some(Derivation::new("adding variances", steps, total))
}
