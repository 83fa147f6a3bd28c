//! The search for the shortest derivation that the rules can give.

use std::cell::Cell;

use super::derivation::Derivation;
use super::method::DIRECT;
use super::problem::Problem;
use super::step;
use super::wording::Wording;
use crate::counting::budget;

/// How many problems may be looked at for one question.
const PATIENCE: usize = 1500;
/// How many of those a rule may use to better a derivation from reasons. One that needs more is seldom the clearer.
const PATIENCE_FOR_A_RIVAL: usize = 60;
const DEEPEST: usize = 7;
pub(super) const LONGEST_FORMULA: usize = 260;
/// A derivation as short as this ends the search for a shorter one.
pub(super) const SHORT: usize = 70;

pub(super) type Rule = fn(&Solver, &Problem) -> Option<Derivation>;
pub(super) type Tiers = &'static [&'static [Rule]];

pub(super) struct Solver {
    rules_for: fn(&Problem) -> Tiers,
    pub wording: Wording,
    patience: Cell<usize>,
    depth: Cell<usize>,
}

impl Solver {
    pub fn new(rules_for: fn(&Problem) -> Tiers, wording: Wording) -> Solver {
        Solver {
            rules_for,
            wording,
            patience: Cell::new(PATIENCE),
            depth: Cell::new(0),
        }
    }

    pub fn solve(&self, problem: &Problem) -> Option<Derivation> {
        const MOST_TESTS: usize = 200;
        self.patience.set(self.patience.get().checked_sub(1)?);
        let depth = self.depth.get();
        if depth > DEEPEST || problem.tests.len() > MOST_TESTS || budget::poll().is_err() {
            return None;
        }
        self.depth.set(depth + 1);
        let best = (self.rules_for)(problem)
            .iter()
            .fold(None, |best: Option<Derivation>, tier| match best {
                Some(best) if best.brute_force_parts() == 0 => Some(best),
                best => shortest(best.into_iter().chain(self.best_of(tier, problem))),
            });
        self.depth.set(depth);
        best
    }

    /// Solves a problem whose entries are not those of the question, so that they need another word.
    pub fn solve_as(&self, noun: &'static str, problem: &Problem) -> Option<Derivation> {
        let wording = Wording {
            noun,
            entries: Vec::new(),
            ..self.wording.clone()
        };
        let solver = Solver {
            rules_for: self.rules_for,
            wording,
            patience: self.patience.clone(),
            depth: self.depth.clone(),
        };
        let derivation = solver.solve(problem);
        self.patience.set(solver.patience.get());
        derivation
    }

    fn best_of(&self, rules: &[Rule], problem: &Problem) -> Option<Derivation> {
        let mut best: Option<Derivation> = None;
        for rule in rules {
            let is_rival = best
                .as_ref()
                .is_some_and(|best| best.brute_force_parts() == 0);
            let held_back = if is_rival {
                self.patience.get().saturating_sub(PATIENCE_FOR_A_RIVAL)
            } else {
                0
            };
            self.patience.set(self.patience.get() - held_back);
            let offered = rule(self, problem).filter(|derivation| {
                derivation.formula.value.is_some()
                    && derivation.formula.text.len() <= LONGEST_FORMULA
            });
            self.patience.set(self.patience.get() + held_back);
            best = shortest(best.into_iter().chain(offered));
            if best.as_ref().is_some_and(|best| length(best) <= SHORT) {
                break;
            }
        }
        best
    }
}

/// The first of the shortest.
pub(super) fn shortest(arguments: impl IntoIterator<Item = Derivation>) -> Option<Derivation> {
    arguments.into_iter().min_by_key(length)
}

/// How much there is to take in. A sum over a range hides its terms, and a direct count hides its reasons.
pub(super) fn length(derivation: &Derivation) -> usize {
    let (script, is_direct) = (
        derivation.formula.script(),
        derivation.methods.contains(&DIRECT),
    );
    let hidden = 40 * script.matches("sum(").count()
        + 200 * derivation.brute_force_parts()
        + 600 * usize::from(is_direct);
    script.len() + 8 * step::lines(&derivation.steps) + hidden
}
