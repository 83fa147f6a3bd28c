//! Which questions set the total of their entries, and what that costs.

use super::model::{Sums, Total};
use crate::counting::automaton::Classes;
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::measure::{Reduce, Term, bounds_on};
use crate::counting::model::candidate::Candidate;
use crate::counting::model::task::Task;
use crate::counting::question::Question;

/// Each progression of values makes two edges from every state, so there may be only so many.
const MOST_PROGRESSIONS: usize = 300;

impl Sums {
    pub fn plan(task: Task) -> Result<Option<Candidate>> {
        let question = task.question;
        let family = &question.family;
        let Some(items) = family.alphabet() else {
            return Ok(None);
        };
        if question.as_drawn || items.runs().len() != 1 {
            return Ok(None);
        }
        let ends = items
            .bounds()
            .map(|(least, most)| (least.to_i128(), most.to_i128()));
        let Some((Some(least), Some(most))) = ends else {
            return Ok(None);
        };
        let size = family.facts().size.map(|size| size as i128);
        let Some((totals, condition)) = totals_of(question, size, least, most) else {
            return Ok(None);
        };
        let rest = Task {
            question: &question.with_condition(condition),
            ..task
        };
        let Some(mut program) = rest.compile(&[]) else {
            return Ok(None);
        };
        let Some(classes) = Classes::of(&mut program, &items)? else {
            return Ok(None);
        };
        if progressions(&classes) > MOST_PROGRESSIONS {
            return Ok(None);
        }
        let cost = guess_cost(&classes, &totals, size, most);
        let equation = match family {
            Family::Solutions(solutions) => Some(solutions.clone()),
            _ => None,
        };
        let sums = Sums {
            equation,
            has_pool: family.pool().is_some(),
            classes,
            size,
            least,
            shift: if size.is_some() { least } else { 0 },
            totals,
            effort: 0,
        };
        Ok(Some(Candidate::new(sums, program, cost)))
    }
}

/// The totals that a question sets for `size` entries between `least` and `most`, and the rest of
/// its condition.
fn totals_of(
    question: &Question,
    size: Option<i128>,
    least: i128,
    most: i128,
) -> Option<(Vec<Total>, Term)> {
    let total = match &question.family {
        Family::Solutions(solutions) if solutions.at_most => Total::at_most(solutions.total),
        Family::Solutions(solutions) => Total::exactly(solutions.total),
        Family::Compositions(compositions) if compositions.parts == size => {
            Total::exactly(compositions.total)
        }
        Family::Words(_) => return totals_of_words(&question.condition, size?, least, most),
        _ => return None,
    };
    Some((vec![total], question.condition.clone()))
}

/// The same from the bounds that a condition puts on `sum`.
fn totals_of_words(
    condition: &Term,
    size: i128,
    least: i128,
    most: i128,
) -> Option<(Vec<Total>, Term)> {
    // Sums are shifted and taken from one another, which must not overflow.
    const HEADROOM: i128 = 4;
    let fits = |end: i128| end.checked_mul(HEADROOM * size.max(1)).is_some();
    if !fits(least) || !fits(most) {
        return None;
    }
    let (sums, rest) = bounds_on(condition, |term| term.is_of_entries(Reduce::Sum))?;
    let low = (*sums.start()).max(size * least);
    let high = (*sums.end()).min(size * most);
    let totals = if low > high {
        Vec::new()
    } else if low == high {
        vec![Total::exactly(low)]
    } else {
        vec![Total::at_most(high), Total::at_most(low - 1).negated()]
    };
    Some((totals, rest))
}

/// Into how many arithmetic progressions of one class the values fall.
fn progressions(classes: &Classes) -> usize {
    classes
        .stretches
        .iter()
        .map(|stretch| stretch.pattern.len())
        .sum()
}

fn guess_cost(classes: &Classes, totals: &[Total], size: Option<i128>, most: i128) -> f64 {
    let entries = size.unwrap_or(most) as f64;
    let edges = entries * progressions(classes) as f64;
    if size.is_none() {
        return edges;
    }
    // What is left of the total depends on how many entries have come from each stretch.
    let by_stretches = entries.powi(classes.stretches.len() as i32);
    let by_total = totals.first().map_or(1, |total| total.sum.max(1)) as f64;
    edges * (entries * by_total.min(by_stretches))
}
