//! The search for the shortest derivation that the rules can give.
//!
//! It is a depth-first search with no memory. Its cost is bounded by the number of problems that
//! it may look at, and by the polls of the budget.

use std::cell::Cell;

use super::derivation::Derivation;
use super::method::DIRECT;
use super::problem::Problem;
use super::step;
use super::wording::Wording;
use crate::counting::budget;

/// How many problems may be looked at for one question.
const MOST_PROBLEMS: usize = 1500;
/// How many of those a rule may use to better a derivation that needs no brute force. One that
/// needs more is seldom the clearer.
const MOST_PROBLEMS_FOR_A_RIVAL: usize = 60;
/// How deep problems may nest.
const DEEPEST: usize = 7;
const MOST_TESTS: usize = 200;
/// In bytes. A longer formula explains nothing.
const LONGEST_FORMULA: usize = 260;
/// A derivation whose [`length`] is at most this ends the search for a shorter one.
pub(super) const SHORT: usize = 70;

/// Derives the count of the whole problem, or declines it.
pub(super) type Rule = fn(&Solver, &Problem) -> Option<Derivation>;

/// Lists of rules. A later list is tried only if the earlier ones offer nothing, or brute force.
pub(super) type Tiers = &'static [&'static [Rule]];

/// Tries the rules on a problem. Rules call it in turn for their smaller problems.
#[derive(Clone)]
pub(crate) struct Solver {
    pub wording: Wording,
    rules_for: fn(&Problem) -> Tiers,
    problems_left: Cell<usize>,
    depth: Cell<usize>,
}

impl Solver {
    pub(super) fn new(rules_for: fn(&Problem) -> Tiers, wording: Wording) -> Solver {
        Solver {
            wording,
            rules_for,
            problems_left: Cell::new(MOST_PROBLEMS),
            depth: Cell::new(0),
        }
    }

    /// The shortest derivation that the rules offer, unless the search has run out.
    pub fn solve(&self, problem: &Problem) -> Option<Derivation> {
        let problems_left = self.problems_left.get().checked_sub(1)?;
        self.problems_left.set(problems_left);
        let depth = self.depth.get();
        if depth > DEEPEST || problem.tests.len() > MOST_TESTS {
            return None;
        }
        budget::poll().ok()?;

        self.depth.set(depth + 1);
        let mut best = None;
        for tier in (self.rules_for)(problem) {
            let offered = self.best_of(tier, problem);
            best = shortest(best.into_iter().chain(offered));
            if best.as_ref().is_some_and(Derivation::is_reasoned) {
                break;
            }
        }
        self.depth.set(depth);
        best
    }

    /// Solves a problem whose entries are not those of the question, and so need another noun.
    pub fn solve_as(&self, noun: &'static str, problem: &Problem) -> Option<Derivation> {
        let mut solver = self.clone();
        solver.wording.noun = noun;
        solver.wording.entries.clear();
        let derivation = solver.solve(problem);
        self.problems_left.set(solver.problems_left.get());
        derivation
    }

    /// Tries the rules in order until one gives a short derivation, and keeps the shortest.
    fn best_of(&self, rules: &[Rule], problem: &Problem) -> Option<Derivation> {
        let mut best: Option<Derivation> = None;
        for rule in rules {
            let offered = if best.as_ref().is_some_and(Derivation::is_reasoned) {
                self.try_as_rival(*rule, problem)
            } else {
                rule(self, problem)
            };
            best = shortest(best.into_iter().chain(offered.filter(is_presentable)));
            if best.as_ref().is_some_and(|best| length(best) <= SHORT) {
                break;
            }
        }
        best
    }

    /// Tries a rule with only a few of the problems that are left.
    fn try_as_rival(&self, rule: Rule, problem: &Problem) -> Option<Derivation> {
        let left = &self.problems_left;
        let held_back = left.get().saturating_sub(MOST_PROBLEMS_FOR_A_RIVAL);
        left.set(left.get() - held_back);
        let offered = rule(self, problem);
        left.set(left.get() + held_back);
        offered
    }
}

/// Whether the formula has a value, and is short enough to show.
pub(super) fn is_presentable(derivation: &Derivation) -> bool {
    derivation.formula.value.is_some() && derivation.formula.text.len() <= LONGEST_FORMULA
}

/// The first of those with the least [`length`].
pub(super) fn shortest(derivations: impl IntoIterator<Item = Derivation>) -> Option<Derivation> {
    derivations.into_iter().min_by_key(length)
}

/// How much there is to take in, in characters of formula. A sum over a range hides its terms
/// and brute force hides its reasons, so each costs extra.
pub(super) fn length(derivation: &Derivation) -> usize {
    const PER_LINE: usize = 8;
    const PER_SUM_OVER_A_RANGE: usize = 40;
    const PER_BRUTE_FORCE_PART: usize = 200;
    const FOR_A_DIRECT_COUNT: usize = 600;
    let script = derivation.formula.script();
    let is_direct = derivation.methods.contains(&DIRECT);
    script.len()
        + PER_LINE * step::lines(&derivation.steps)
        + PER_SUM_OVER_A_RANGE * script.matches("sum(").count()
        + PER_BRUTE_FORCE_PART * derivation.brute_force_parts()
        + FOR_A_DIRECT_COUNT * usize::from(is_direct)
}
