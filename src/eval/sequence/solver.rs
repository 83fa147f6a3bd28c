//! Finds each form of an answer: by a proof if there is one, and otherwise by a guess.

use super::findings::{Finding, Form};
use super::solution::{Aim, Solution};
use super::terms::Terms;
use crate::eval::scope::Scope;
use crate::eval::stop::Result;
use crate::syntax::tree::Expr;

/// Each round of guessing wants so many terms, and may take so many more steps for them.
const ROUNDS: [(usize, i64); 3] = [(32, 100_000), (64, 1_000_000), (128, 4_000_000)];

pub(super) struct Solver<'a> {
    pub terms: Terms<'a>,
    proof: Option<Solution>,
    /// The inner `None` is a guess that was tried and not found.
    guess: Option<Option<Solution>>,
}

impl<'a> Solver<'a> {
    /// A solver that can only guess.
    pub fn of_list(terms: Terms<'a>) -> Solver<'a> {
        Solver {
            terms,
            proof: None,
            guess: None,
        }
    }

    /// Looks for a proof, and for one that gives a recurrence if that is needed.
    pub fn of_query(
        scope: &Scope,
        query: &Expr,
        mut terms: Terms<'a>,
        aim: Aim,
    ) -> Result<Solver<'a>> {
        let mut proof = Solution::prove(scope, query, &mut terms, aim)?;
        if aim == Aim::Both && proof.as_ref().is_some_and(|proof| proof.sequence.is_none()) {
            proof = Solution::prove(scope, query, &mut terms, Aim::Recurrence)?.or(proof);
        }
        Ok(Solver {
            proof,
            ..Solver::of_list(terms)
        })
    }

    /// The form, and the solution that it comes from.
    pub fn find(&mut self, form: Form) -> Result<Option<(Finding, &Solution)>> {
        let is_proved = match &self.proof {
            Some(proof) => proof.sequence.is_some() || form == Form::Formula,
            None => false,
        };
        if !is_proved && self.guess.is_none() {
            self.guess = Some(self.guess_in_rounds()?);
        }
        let solution = match is_proved {
            true => self.proof.as_ref(),
            false => self.guess.as_ref().and_then(Option::as_ref),
        };
        let Some(solution) = solution else {
            return Ok(None);
        };
        let finding = solution.finding(form, &self.terms)?;
        Ok(finding.map(|finding| (finding, solution)))
    }

    fn guess_in_rounds(&mut self) -> Result<Option<Solution>> {
        let mut tried = 0;
        for (count, steps) in ROUNDS {
            self.terms.gather(count, steps)?;
            if self.terms.values.len() > tried
                && let Some(guess) = Solution::guess(&self.terms)?
            {
                return Ok(Some(guess));
            }
            tried = self.terms.values.len();
        }
        Ok(None)
    }

    /// For a sequence with no closed form, a text that still gives term n: the coefficient of its
    /// series, or else its recurrence. The notes say so, and give the other.
    pub fn indirect_formula(&mut self) -> Result<Option<(Finding, Vec<String>)>> {
        let Some((recurrence, _)) = self.find(Form::Recurrence)? else {
            return Ok(None);
        };
        let name = self.terms.name.clone();
        let series = self.find(Form::Series)?.filter(|_| &*name != "x");
        let (text, note) = match series {
            Some((series, _)) => (
                format!("coeff x^{name} of ({})", series.text),
                format!(
                    "no closed form was found; the recurrence is {}",
                    recurrence.text
                ),
            ),
            None => (
                format!("{}; a({name})", recurrence.text),
                "no closed form was found".to_owned(),
            ),
        };
        let finding = Finding {
            form: Form::Formula,
            text,
            ..recurrence
        };
        Ok(Some((finding, vec![note])))
    }
}
