//! Tests of a subset that look only at how far apart its neighbouring items are.

use super::arrangement::Arrangement;
use super::domain::Domain;
use super::linear::Linear;
use super::piecewise::{Piecewise, Reading, Variables};
use super::question::{OpenQuestion, Summand};
use crate::counting::measure::{Measure, Op, Reduce, Term, Variable};
use crate::counting::value::Value;

const WIDEST_GAP: usize = 200;

/// Whether each gap from 1 is allowed. The last stands for all the wider ones.
pub(super) struct Gaps(Vec<bool>);

impl Gaps {
    /// Takes out of a condition each test `all((a, b) in pairs: …)`. It declines if one of those
    /// depends on more than b - a.
    pub fn take_from(
        condition: &mut Term,
        question: &OpenQuestion,
        domain: &Domain,
    ) -> Option<Gaps> {
        let mut tests = Vec::new();
        let mut others = Vec::new();
        for part in condition.conjuncts() {
            match test_of_each_pair(part) {
                Some(test) => tests.push(test),
                None => others.push(part.clone()),
            }
        }
        let mut widest = 1;
        for (pair, test) in &tests {
            widest = widest.max(first_lasting_gap(pair, test, question, domain)?);
        }
        let mut allowed = vec![true; widest];
        for (is_allowed, gap) in allowed.iter_mut().zip(1_usize..) {
            for (pair, test) in &tests {
                let neighbours = Value::pair(Value::number(0), Value::number(gap));
                *is_allowed &= test.evaluate_at(pair, neighbours).ok()?.as_bool().ok()?;
            }
        }
        *condition = Term::all(others);
        Some(Gaps(allowed))
    }

    pub fn allows(&self, gap: usize) -> bool {
        self.0.get(gap - 1) == Some(&true)
    }

    /// The gap after one more item is passed over.
    pub fn wider(&self, gap: usize) -> usize {
        (gap + 1).min(self.0.len())
    }
}

/// The variable for the pair, and what must hold of it. `not any(…)` is such a test too.
fn test_of_each_pair(test: &Term) -> Option<(Variable, Term)> {
    let (reduction, wanted) = match test.denied() {
        Some(denied) => (denied, Reduce::Any),
        None => (test, Reduce::All),
    };
    let Term::Apply(op, lists) = reduction else {
        return None;
    };
    let [Term::Map(sources, body)] = &lists[..] else {
        return None;
    };
    let [(pair, source)] = &sources[..] else {
        return None;
    };
    if *op != Op::Reduce(wanted) || !source.is_of_entries(Measure::Pairs { ring: false }) {
        return None;
    }
    let body = match wanted {
        Reduce::Any => body.negated(),
        _ => Term::clone(body),
    };
    Some((pair.clone(), body))
}

/// A gap from which on the test is always the same.
fn first_lasting_gap(
    variable: &Variable,
    test: &Term,
    question: &OpenQuestion,
    domain: &Domain,
) -> Option<usize> {
    let of_one_pair = OpenQuestion {
        condition: test.clone(),
        summand: Summand::One,
        ..question.clone()
    };
    let mut arrangement = Arrangement::default();
    let mut pair = Pair {
        variable,
        items: [arrangement.new_variable(), arrangement.new_variable()],
    };
    Reading::new(&of_one_pair, domain.name(), &mut pair, &mut arrangement).settle_question()?;
    let lasting = usize::try_from(arrangement.furthest_difference()? + 1).ok()?;
    (lasting <= WIDEST_GAP).then_some(lasting)
}

/// Two neighbours, and nothing else of the member.
struct Pair<'a> {
    variable: &'a Variable,
    items: [Linear; 2],
}

impl Variables for Pair<'_> {
    fn read(&mut self, term: &Term, _: &mut Arrangement) -> Option<Piecewise> {
        if !matches!(term, Term::Var(variable) if variable == self.variable) {
            return None;
        }
        let items = self.items.clone().map(|item| Piecewise::OneOf(vec![item]));
        Some(Piecewise::List(items.into()))
    }
}
