//! A sequence in which each term is a sum of multiples of earlier ones.

use itertools::Itertools;

use crate::counting::budget;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::Formula;
use crate::counting::explanation::method::RECURRENCE;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::number::Number;

pub(super) const LONGEST: i128 = 20_000;

/// `f(n) = weights[0] * f(n - 1) + weights[1] * f(n - 2) + …`, after its first terms.
pub(super) struct Linear {
    pub first_terms: Vec<Number>,
    pub weights: Vec<Number>,
}

impl Linear {
    /// `meaning` says what the nth term counts, with `#` for n, and `reason` why the rule holds.
    pub fn derive(
        &self,
        solver: &Solver,
        meaning: &str,
        reason: &str,
        wanted: i128,
    ) -> Option<Derivation> {
        (wanted <= LONGEST).then_some(())?;
        let mut terms = self.first_terms.clone();
        while terms.len() <= wanted as usize {
            budget::poll().ok()?;
            terms.push(
                self.weights
                    .iter()
                    .zip(terms.iter().rev())
                    .fold(Number::ZERO, |sum, (weight, term)| &sum + &(weight * term)),
            );
        }
        let [f, n] = ["f", "n"].map(|name| solver.wording.unused_name(name));
        let part = |(weight, back): (&Number, usize)| {
            let times = if weight.abs() == Number::ONE {
                String::new()
            } else {
                format!("{} * ", weight.abs())
            };
            format!(
                "{} {times}{f}({n} - {back})",
                if weight.is_negative() { '-' } else { '+' }
            )
        };
        let parts = self
            .weights
            .iter()
            .zip(1..)
            .filter(|(weight, _)| !weight.is_zero())
            .map(part)
            .join(" ");
        let step = Some(parts.trim_start_matches("+ ")).filter(|step| !step.is_empty())?;
        let floor = if self.weights.len() > self.first_terms.len() {
            format!("if {n} < 0 then 0 else ")
        } else {
            String::new()
        };
        let starts = self
            .first_terms
            .iter()
            .enumerate()
            .map(|(at, term)| format!("if {n} = {at} then {term} else "))
            .join("");
        let count = Formula::recurrence(
            &f,
            &format!("({n}) = {floor}{starts}{step}"),
            &[wanted],
            terms.get(wanted as usize)?.clone(),
        );
        let shown = terms
            .iter()
            .take(self.first_terms.len().max(9))
            .collect_vec();
        let headings = std::iter::once(n.clone()).chain((0..shown.len()).map(|at| at.to_string()));
        let row = std::iter::once(format!("{f}({n})"))
            .chain(shown.iter().map(ToString::to_string))
            .collect();
        let start = self
            .first_terms
            .iter()
            .enumerate()
            .map(|(at, term)| format!("{f}({at}) = {term}"))
            .join(", ");
        let start = if floor.is_empty() {
            start
        } else {
            format!("{start}, with 0 for any {n} below 0")
        };
        let steps = [
            Step {
                working: Some(format!("{f}({n}) = {step}")),
                ..Step::says(format!(
                    "Let {f}({n}) count {}. {reason}",
                    meaning.replace('#', &n)
                ))
            },
            Step::says(format!("Start from {start}, and work up")).with_table(headings, [row]),
            Step::gives(format!("Read off the term for {wanted}"), &count),
        ];
        Some(Derivation::new(RECURRENCE, steps, count))
    }
}
