//! Tests that see a member only through a few of its measures, and so can be tried on the values
//! of those measures with no member at hand.

use std::ops::RangeInclusive;
use std::slice;

use itertools::Itertools;

use super::terms::is;
use crate::counting::explanation::effort::spend_on;
use crate::counting::explanation::listing::try_filter;
use crate::counting::measure::{Measure, Member, Reduce, Sort, Term, Variable};
use crate::counting::value::Value;

/// A condition as a function of some measures.
pub(crate) struct MeasureTest {
    /// Each once, in the order in which the condition names them.
    pub measures: Vec<Term>,
    /// One for each measure.
    variables: Vec<Variable>,
    /// The condition, with the variables in place of the measures.
    test: Term,
}

impl MeasureTest {
    /// `None` if the tests see anything of a member but the parts that pass `is_measure`, or the
    /// search has run out of steps.
    pub fn of(tests: &[Term], is_measure: impl Fn(&Term) -> bool) -> Option<MeasureTest> {
        let mut found = MeasureTest {
            measures: Vec::new(),
            variables: Vec::new(),
            test: Term::TRUE,
        };
        let condition = Term::all(tests.iter().cloned());
        spend_on(&condition)?;
        found.test = condition.rewrite(&mut |part| {
            if !is_measure(part) {
                return None;
            }
            Some(Term::Var(found.variable_for(part)))
        });
        (!found.test.reads_member()).then_some(found)
    }

    /// The variable that stands for a measure, which is added if it is new.
    fn variable_for(&mut self, measure: &Term) -> Variable {
        if let Some(at) = self.measures.iter().position(|known| known == measure) {
            return self.variables[at].clone();
        }
        let variable = Variable::fresh(Sort::Unknown);
        self.measures.push(measure.clone());
        self.variables.push(variable.clone());
        variable
    }

    /// Whether the tests hold when the measures have these values. `None` if they fail to tell,
    /// or the search has run out of steps.
    pub fn holds(&self, values: impl IntoIterator<Item = Value>) -> Option<bool> {
        spend_on(&self.test)?;
        let ids = self.variables.iter().map(|variable| variable.id);
        let bindings = ids.zip(values).collect();
        let outcome = self.test.evaluate_with(&Member::of([]), bindings);
        outcome.ok()?.as_bool().ok()
    }
}

/// The values in a range that pass, for tests that see one whole number and nothing else. Each
/// value is tried, so a long range gives `None`.
pub(crate) fn allowed(
    tests: &[Term],
    is_measure: impl Fn(&Term) -> bool,
    range: RangeInclusive<i128>,
) -> Option<Vec<i128>> {
    const MOST_TRIED: i128 = 20_000;
    let test = MeasureTest::of(tests, is_measure)?;
    let width = range.end().checked_sub(*range.start())?;
    if test.measures.len() > 1 || width > MOST_TRIED {
        return None;
    }
    try_filter(range, |value| test.holds([Value::number(*value)]))
}

/// The places, from 0, of the entries that a test sees, if it sees nothing else.
pub(crate) fn places(test: &Term) -> Option<Vec<usize>> {
    let place_of = |part: &Term| part.position(None);
    let seen = MeasureTest::of(slice::from_ref(test), |part| place_of(part).is_some())?;
    Some(seen.measures.iter().filter_map(place_of).unique().collect())
}

/// The place, from 0, of the one entry that a test sees, if it sees nothing else.
pub(crate) fn only_place(test: &Term) -> Option<usize> {
    places(test)?.into_iter().exactly_one().ok()
}

/// Whether a test sees which items occur, but not where or how often.
pub(crate) fn sees_only_which(test: &Term) -> bool {
    MeasureTest::of(slice::from_ref(test), is_of_the_set_of_items).is_some()
}

fn is_of_the_set_of_items(measure: &Term) -> bool {
    is(measure, Reduce::Distinct)
        || is(measure, Measure::Has)
        || is(measure, Measure::AllOf)
        || is(measure, Measure::Onto)
}
