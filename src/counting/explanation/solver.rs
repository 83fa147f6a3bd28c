//! The search for the lightest derivation that the rules can give.
//!
//! It is a depth-first search with no memory. Its cost is bounded by the number of problems that
//! it may look at, and by the polls of the budget.

use std::cell::Cell;

use itertools::Itertools;

use super::derivation::Derivation;
use super::method::{BASIC, DIRECT, Method};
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
const LONGEST_FORMULA: usize = 320;
/// A derivation whose [`weight`] is at most this ends the search for a lighter one.
pub(super) const LIGHT: usize = 70;

/// Derives the count of the whole problem, or declines it.
pub(super) type Rule = fn(&Solver, &Problem) -> Option<Derivation>;

/// Lists of rules. A later list is tried only if the earlier ones offer nothing, or brute force.
pub(super) type Tiers = &'static [&'static [Rule]];

/// Tries the rules on a problem. Rules call it in turn for their smaller problems.
#[derive(Clone)]
pub(crate) struct Solver {
    pub wording: Wording,
    rules_for: fn(&Problem) -> Tiers,
    /// On so many levels from the top, every rule is tried and the methods are compared.
    compared_levels: usize,
    /// The rules that are tried only then.
    extra_rules: &'static [Rule],
    problems_left: Cell<usize>,
    depth: Cell<usize>,
}

impl Solver {
    pub(super) fn new(rules_for: fn(&Problem) -> Tiers, wording: Wording) -> Solver {
        Solver {
            wording,
            rules_for,
            compared_levels: 0,
            extra_rules: &[],
            problems_left: Cell::new(MOST_PROBLEMS),
            depth: Cell::new(0),
        }
    }

    /// The same solver, set to compare methods on so many levels. The first levels of a problem
    /// often only restate it.
    pub(super) fn comparing(self, levels: usize, extra_rules: &'static [Rule]) -> Solver {
        Solver {
            compared_levels: levels,
            extra_rules,
            ..self
        }
    }

    /// Whether the problem at hand is a part of a larger one, and so is best put briefly.
    pub fn is_inside_another(&self) -> bool {
        self.depth.get() > 1
    }

    /// The lightest derivation that the rules offer, unless the search has run out.
    pub fn solve(&self, problem: &Problem) -> Option<Derivation> {
        let problems_left = self.problems_left.get().checked_sub(1)?;
        self.problems_left.set(problems_left);
        let depth = self.depth.get();
        if depth > DEEPEST || problem.tests.len() > MOST_TESTS {
            return None;
        }
        budget::poll().ok()?;

        self.depth.set(depth + 1);
        let best = if depth < self.compared_levels {
            self.compare_methods(problem)
        } else {
            self.tier_by_tier(problem)
        };
        self.depth.set(depth);
        best
    }

    fn tier_by_tier(&self, problem: &Problem) -> Option<Derivation> {
        let mut best = None;
        for tier in (self.rules_for)(problem) {
            let offered = self.best_of(tier, problem);
            best = lightest(best.into_iter().chain(offered));
            if best.as_ref().is_some_and(Derivation::is_reasoned) {
                break;
            }
        }
        best
    }

    /// Tries every rule. It gives the lightest derivation, by the method that the user wants if
    /// there is one, and notes the methods of the others that are not much heavier.
    fn compare_methods(&self, problem: &Problem) -> Option<Derivation> {
        let wanted = self.wording.method;
        let tiers = (self.rules_for)(problem);
        let tiers = tiers
            .iter()
            .take(if wanted.is_some() { tiers.len() } else { 1 });
        let extra_rules = self
            .extra_rules
            .iter()
            .filter(|_| problem.symmetry.is_none());
        let offer = |rule: &Rule| match wanted {
            Some(_) => rule(self, problem),
            None => self.try_as_rival(*rule, problem),
        };
        let rules = tiers.copied().flatten().chain(extra_rules);
        let offers = rules.filter_map(offer).filter(is_presentable).collect_vec();
        let is_unwanted = |offer: &Derivation| wanted.is_some_and(|method| !offer.uses(method));
        let best = offers
            .iter()
            .min_by_key(|offer| (is_unwanted(offer), weight(offer)))?;
        let is_fair = |offer: &&Derivation| {
            let agrees = offer.formula.value == best.formula.value;
            agrees && offer.is_reasoned() && weight(offer) <= 2 * weight(best) + LIGHT
        };
        let methods = offers.iter().filter(is_fair);
        let methods = methods.flat_map(|offer| offer.methods.iter().take(1).chain(&offer.rivals));
        let named = methods.filter(|name| !BASIC.contains(name) && Method::named(name).is_some());
        Some(Derivation {
            rivals: named.copied().unique().collect(),
            ..best.clone()
        })
    }

    /// Solves a problem whose entries are not those of the question, and so need another noun.
    pub fn solve_as(&self, noun: &'static str, problem: &Problem) -> Option<Derivation> {
        let wording = Wording {
            noun,
            entries: Vec::new(),
            last: None,
            ..self.wording.clone()
        };
        self.solve_in(wording, problem)
    }

    /// Solves a problem whose entries are some of the question's, which have these names.
    pub fn solve_naming(&self, entries: Vec<String>, problem: &Problem) -> Option<Derivation> {
        let wording = Wording {
            entries,
            last: None,
            ..self.wording.clone()
        };
        self.solve_in(wording, problem)
    }

    /// Solves a problem in other words than those of the question.
    pub fn solve_in(&self, wording: Wording, problem: &Problem) -> Option<Derivation> {
        let mut solver = self.clone();
        solver.wording = wording;
        let derivation = solver.solve(problem);
        self.problems_left.set(solver.problems_left.get());
        derivation
    }

    /// Tries the rules in order until one gives a short derivation, and keeps the lightest.
    fn best_of(&self, rules: &[Rule], problem: &Problem) -> Option<Derivation> {
        let mut best: Option<Derivation> = None;
        for rule in rules {
            let offered = if best.as_ref().is_some_and(Derivation::is_reasoned) {
                self.try_as_rival(*rule, problem)
            } else {
                rule(self, problem)
            };
            best = lightest(best.into_iter().chain(offered.filter(is_presentable)));
            if best.as_ref().is_some_and(|best| weight(best) <= LIGHT) {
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

/// The first of those with the least [`weight`].
pub(super) fn lightest(derivations: impl IntoIterator<Item = Derivation>) -> Option<Derivation> {
    derivations.into_iter().min_by_key(weight)
}

/// How much a reader must hold in mind, in characters of formula. Each further method and each
/// level of inner steps is one more thing to keep track of. A sum over a range hides its terms and
/// brute force hides its reasons, so those cost extra too.
pub(super) fn weight(derivation: &Derivation) -> usize {
    const PER_LINE: usize = 8;
    const PER_FURTHER_METHOD: usize = 10;
    const PER_LEVEL: usize = 10;
    const PER_SUM_OVER_A_RANGE: usize = 40;
    const PER_BRUTE_FORCE_PART: usize = 200;
    const FOR_A_DIRECT_COUNT: usize = 600;
    let script = derivation.formula.script();
    let is_direct = derivation.methods.contains(&DIRECT);
    script.len()
        + PER_LINE * step::lines(&derivation.steps)
        + PER_FURTHER_METHOD * derivation.notable_methods().len().saturating_sub(1)
        + PER_LEVEL * step::depth(&derivation.steps)
        + PER_SUM_OVER_A_RANGE * script.matches("sum(").count()
        + PER_BRUTE_FORCE_PART * derivation.brute_force_parts()
        + FOR_A_DIRECT_COUNT * usize::from(is_direct)
}
