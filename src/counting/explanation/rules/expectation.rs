//! The mean and variance of a total that has a term for each entry or each pair of entries.
//!
//! By linearity of expectation, the mean of a total is the total of the means, even where the terms
//! depend on each other. For independent terms, the same goes for the variance.

use crate::counting::explanation::condition::{is, measure_of};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::formula::{Formula, binomial, number, power};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::step::Step;
use crate::counting::explanation::wording::Wording;
use crate::counting::measure::{Measure, Reduce, Term, unfolded};
use crate::counting::number::Number;
use crate::counting::query::Query;
use crate::counting::value::Value;

/// A total as a number of terms with one mean.
struct Terms {
    /// Such as "the 3 dice".
    name: String,
    how_many: Formula,
    mean: Formula,
    /// The sentence that leads to `mean`.
    reason: String,
}

/// The mean of `key` over a real draw with no condition, if it is such a total.
pub(crate) fn expectation(query: &Query, key: &Term, wording: &Wording) -> Option<Derivation> {
    let draw = real_draw(query)?;
    // Where selections with repeats are equally likely, no real draw is taking place.
    if !draw.is_ordered && draw.repeats {
        return None;
    }
    let terms = terms_of(&unfolded(key, None), &draw, wording)?;
    let total = terms.how_many * terms.mean.clone();
    let adding = format!(
        "Means add up, even where the terms depend on each other. Add over {}",
        terms.name
    );
    let steps = [
        Step::gives(terms.reason, &terms.mean),
        Step::gives(adding, &total),
    ];
    Some(Derivation::new("linearity of expectation", steps, total))
}

/// The variance of a sum or a count over entries that are drawn independently, with no condition.
pub(crate) fn variance(query: &Query, key: &Term, wording: &Wording) -> Option<Derivation> {
    let draw = real_draw(query).filter(Draw::is_word)?;
    let key = unfolded(key, None);
    let of_one_entry = match measure_of(&key) {
        Some((Measure::CountOf, kinds)) => variance_of_count(&draw, kinds.first()?, wording)?,
        _ if is(&key, Reduce::Sum) => variance_of_value(&draw, wording)?,
        _ => return None,
    };
    if draw.size == 1 {
        return Some(of_one_entry);
    }
    let entries = wording.counted_entries(draw.size);
    let words = format!("The variances of independent terms add up. Add over the {entries}");
    Some(of_one_entry.followed_by(words, |each| number(draw.size) * each))
}

/// The query as a draw of at least one object, with copies told apart, if nothing restricts it.
fn real_draw(query: &Query) -> Option<Draw> {
    let mut problem = Problem::of(query);
    problem.is_labelled = true;
    if !problem.tests.is_empty() || problem.symmetry.is_some() || !query.window.is_whole() {
        return None;
    }
    problem.draw().filter(|draw| draw.size > 0)
}

/// A measure as a total of terms with one mean, if it is one that is known to be.
fn terms_of(key: &Term, draw: &Draw, wording: &Wording) -> Option<Terms> {
    if is(key, Reduce::Sum) {
        return values_of_entries(draw, wording);
    }
    let (measure, kinds) = measure_of(key)?;
    if measure == Measure::CountOf {
        return entries_of_kind(draw, kinds.first()?, wording);
    }
    if !draw.is_permutation() || draw.items.has_copies() {
        return None;
    }
    match measure {
        Measure::Fixed => {
            let reason = "A place is as likely to hold one item as another, so the chance that it holds its own is".to_owned();
            Some(Terms::of_entries(
                draw,
                wording,
                number(1) / draw.stock,
                reason,
            ))
        }
        Measure::Inversions => Some(Terms::of_pairs(
            "the pairs of places",
            binomial(draw.stock, 2),
        )),
        Measure::Descents { ring: false } | Measure::Ascents { ring: false } => Some(
            Terms::of_pairs("the pairs of neighbours", number(draw.stock) - 1),
        ),
        _ => None,
    }
}

/// The terms of `sum`: the value of each entry.
fn values_of_entries(draw: &Draw, wording: &Wording) -> Option<Terms> {
    let stock = draw.stock;
    let total = total_over_objects(draw, |value| Some(value.clone()))?;
    let reason = format!(
        "Each {} is equally likely to be any of {stock} values, which add up to {total}. So its \
         mean is",
        wording.noun
    );
    Some(Terms::of_entries(
        draw,
        wording,
        number(total) / stock,
        reason,
    ))
}

/// The terms of `count`: 1 for each entry of the kind, and 0 for each other.
fn entries_of_kind(draw: &Draw, kind: &Value, wording: &Wording) -> Option<Terms> {
    let stock = draw.stock;
    let wanted = draw.of_kind(kind)?.len();
    let reason = format!(
        "Each {} adds 1 if it is {}, and otherwise 0. So its mean is the chance of that, which \
         is {wanted} in {stock}",
        wording.noun,
        wording.thing(kind).indefinite()
    );
    Some(Terms::of_entries(
        draw,
        wording,
        number(wanted) / stock,
        reason,
    ))
}

impl Terms {
    fn of_entries(draw: &Draw, wording: &Wording, mean: Formula, reason: String) -> Terms {
        Terms {
            name: format!("the {}", wording.counted_entries(draw.size)),
            how_many: number(draw.size),
            mean,
            reason,
        }
    }

    /// Pairs of places in a permutation, each of which counts if it is in one of its two orders.
    fn of_pairs(name: &str, how_many: Formula) -> Terms {
        let reason = "Two places are as likely to be in order as not, \
                      so the chance that a pair counts is";
        Terms {
            name: name.to_owned(),
            how_many,
            mean: number(1) / 2,
            reason: reason.to_owned(),
        }
    }
}

/// The variance of the value of one entry.
fn variance_of_value(draw: &Draw, wording: &Wording) -> Option<Derivation> {
    let Terms { mean, reason, .. } = values_of_entries(draw, wording)?;
    let squares = total_over_objects(draw, |value| value.times(value).ok())?;
    let words =
        format!("The squares of the items add up to {squares}, so the mean of its square is");
    let mean_square = number(squares) / draw.stock;
    let steps = vec![Step::gives(reason, &mean), Step::gives(words, &mean_square)];
    Some(variance_from_means(steps, mean, mean_square))
}

/// The variance of what one entry adds to the count of a kind.
fn variance_of_count(draw: &Draw, kind: &Value, wording: &Wording) -> Option<Derivation> {
    let stock = draw.stock;
    let wanted = draw.of_kind(kind)?.len();
    let words = format!(
        "Each {} adds 1 if it is {}, and otherwise 0. So it and its square have as their mean the \
         chance of that, which is {wanted} in {stock}",
        wording.noun,
        wording.thing(kind).indefinite()
    );
    let chance = number(wanted) / stock;
    let steps = vec![Step::gives(words, &chance)];
    Some(variance_from_means(steps, chance.clone(), chance))
}

/// Goes on from the steps that find the two means: Var X = E[X²] - E[X]².
fn variance_from_means(mut steps: Vec<Step>, mean: Formula, mean_square: Formula) -> Derivation {
    let variance = mean_square - power(mean, 2);
    let words = "Its variance is the mean of its square, less the square of its mean";
    steps.push(Step::gives(words, &variance));
    Derivation::new("adding variances", steps, variance)
}

/// The sum of `term` over the objects of a draw, if they are all numbers.
fn total_over_objects(draw: &Draw, term: impl Fn(&Number) -> Option<Number>) -> Option<Number> {
    let mut total = Number::ZERO;
    for object in draw.objects()? {
        total = &total + &term(object.as_number().ok()?)?;
    }
    Some(total)
}
