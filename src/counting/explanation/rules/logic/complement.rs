//! Taking a condition apart at its `or` and `not`, by the complement and by inclusion-exclusion.

use itertools::Itertools;

use super::overlaps::Overlaps;
use super::sieve::{IN_ALL, OddOverlaps};
use crate::counting::explanation::condition::{
    IT, bounds, is, is_of_each, kind_counted, measure_of,
};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::formula::number;
use crate::counting::explanation::method::{COMPLEMENT, INCLUSION_EXCLUSION, SUM_RULE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::{LIGHT, Solver, is_presentable, lightest, weight};
use crate::counting::family::Family;
use crate::counting::measure::{Measure, Op, Reduce, Term, Test};
use crate::counting::value::Value;

/// Inclusion-exclusion over n tests solves up to 2^n problems.
const MOST_SETS: usize = 6;

/// How the step opens that counts a family with no condition, before the unwanted are taken away.
pub(crate) const COUNT_ALL: &str = "First count them all";

/// "At least one of a kind" is all the draws, less those with none. Other tests may only narrow the
/// pool. A single item is better put in first, as it is in a selection with repeats.
pub(crate) fn by_absence(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem
        .draw_of_any_size()
        .filter(|draw| !draw.is_multiset)?;
    let (mut tests, others) = problem.partition_tests(is_of_each);
    let kind = kind_required_by(others.iter().exactly_one().ok()?)?;
    let has_several = draw.is_word() || (!draw.repeats && draw.of_kind(kind)?.len() > 1);
    if !has_several || *problem.sizes()?.end() < 2 {
        return None;
    }
    let at = tests.len();
    tests.push(Term::of(Measure::Has, [IT, Term::Const(kind.clone())]));
    complement_of(solver, &problem.with(tests), at)
}

/// The kind of `has(K)`, `count(K) >= 1` or `count(K) > 0`.
fn kind_required_by(test: &Term) -> Option<&Value> {
    if is(test, Measure::Has) {
        return kind_counted(test);
    }
    let count = test.find(&|part| is(part, Measure::CountOf))?;
    kind_counted(count).filter(|_| bounds(test, count) == Some((1, i128::MAX)))
}

/// The clearer of inclusion-exclusion and the complement.
pub(crate) fn by_parts(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let sieved = by_sieving(solver, problem);
    let Some(sieved) = sieved.filter(is_presentable) else {
        return complement(solver, problem);
    };
    if weight(&sieved) <= LIGHT {
        return Some(sieved);
    }
    match complement(solver, problem) {
        Some(other) if is_clearer(&other, &sieved) => Some(other),
        _ => Some(sieved),
    }
}

/// Inclusion-exclusion, over the alternatives of an `or` or over things that must not happen.
pub(crate) fn by_sieving(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    at_least_one(solver, problem).or_else(|| none_of_several(solver, problem))
}

/// The complement of one of the first tests, easier or not, unless that only leads back again.
pub(crate) fn by_any_complement(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    const MOST_TRIED: usize = 3;
    let is_direct = |derivation: &Derivation| {
        derivation
            .methods
            .iter()
            .positions(|method| *method == COMPLEMENT)
            .eq([0])
    };
    let tried = 0..problem.tests.len().min(MOST_TRIED);
    lightest(
        tried
            .filter_map(|at| complement_of(solver, problem, at))
            .filter(is_direct),
    )
}

/// Inclusion-exclusion reads better than a complement that needs another inside it, so such a
/// complement must be much the lighter.
fn is_clearer(complement: &Derivation, sieved: &Derivation) -> bool {
    const HANDICAP: usize = 3;
    let subtracts = |method: &&&str| [COMPLEMENT, INCLUSION_EXCLUSION].contains(method);
    let is_nested = complement.methods.iter().filter(subtracts).count() > 1;
    if is_nested && sieved.is_reasoned() {
        HANDICAP * weight(complement) < weight(sieved)
    } else {
        weight(complement) < weight(sieved)
    }
}

/// `A or B`, by inclusion-exclusion: add the counts, and take away what is counted twice. If no
/// two alternatives hold at once, that is the sum rule.
fn at_least_one(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let mut tests = problem.tests.iter().enumerate();
    let (at, alternatives) = tests.find_map(|(at, test)| Some((at, alternatives_of(test)?)))?;
    let rest = problem.with(problem.tests_except(at));
    let overlaps = Overlaps::of(solver, &rest, alternatives)?;
    let total = overlaps.total(number(0), OddOverlaps::Added);
    let parts = overlaps.parts(&solver.wording, OddOverlaps::Added, "those");
    let derivation = match overlaps.most_at_once() {
        0 => Derivation::impossible("None of the alternatives can hold"),
        1 => Derivation::of_parts(SUM_RULE, parts, total)
            .concluding("The cases do not overlap, so add"),
        _ => Derivation::of_parts(INCLUSION_EXCLUSION, parts, total).concluding(IN_ALL),
    };
    if rest.tests.is_empty() {
        return Some(derivation);
    }
    let required = solver.wording.clauses(&rest.tests);
    Some(derivation.prefaced(format!("Throughout, keep to those where {required}")))
}

/// The parts of an `or`, if they are few.
fn alternatives_of(test: &Term) -> Option<&[Term]> {
    match test {
        Term::Apply(Op::Or, alternatives) if alternatives.len() <= MOST_SETS => Some(alternatives),
        _ => None,
    }
}

/// Several things that must not happen, by inclusion-exclusion: start from all, and correct for
/// each set of them that does happen.
fn none_of_several(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let (awkward, rest) = problem.partition_tests(|test| is_easier_denied(problem, test));
    if !(2..=MOST_SETS).contains(&awkward.len()) {
        return None;
    }
    let unwanted = awkward.iter().map(Term::negated).collect_vec();
    let relaxed = problem.with(rest);
    let all = solver.solve(&relaxed)?;
    let overlaps = Overlaps::of(solver, &relaxed, &unwanted)?;
    let total = overlaps.total(all.formula.clone(), OddOverlaps::TakenAway);

    let those = if relaxed.tests.is_empty() {
        "those"
    } else {
        "those of them"
    };
    let mut parts = vec![(opening(solver, &relaxed), all)];
    parts.extend(overlaps.parts(&solver.wording, OddOverlaps::TakenAway, those));
    let derivation = Derivation::of_parts(INCLUSION_EXCLUSION, parts, total);
    let closing = match overlaps.most_at_once() {
        0 | 1 => "The unwanted cases do not overlap, so just subtract",
        _ => IN_ALL,
    };
    Some(derivation.concluding(closing))
}

/// The lighter of the complements of the first two tests that are easier to count when denied.
fn complement(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    const MOST_TRIED: usize = 2;
    let awkward = problem
        .tests
        .iter()
        .positions(|test| is_easier_denied(problem, test));
    lightest(
        awkward
            .take(MOST_TRIED)
            .filter_map(|at| complement_of(solver, problem, at)),
    )
}

/// Counts without the test at this place in the list, and takes away the members that fail it.
fn complement_of(solver: &Solver, problem: &Problem, at: usize) -> Option<Derivation> {
    let test = problem.tests.get(at)?;
    let broken = test.negated();
    let relaxed = problem.with(problem.tests_except(at));
    let unwanted = solver.solve(&relaxed.and([broken.clone()]))?;
    let mut all = solver.solve(&relaxed)?;

    let clause = solver.wording.clause(&broken);
    if unwanted.formula.is_zero() {
        all.methods.extend(unwanted.methods);
        if relaxed.tests.is_empty() {
            return Some(all.prefaced(format!("It cannot happen that {clause}")));
        }
        let premise = solver.wording.clauses(&relaxed.tests);
        let consequence = solver.wording.clause(test);
        return Some(all.prefaced(format!("If {premise}, then {consequence} anyway")));
    }
    let difference = all.formula.clone() - unwanted.formula.clone();
    let heading = if relaxed.tests.is_empty() {
        format!("Count the unwanted ones, where {clause}")
    } else {
        format!("Among these, count the unwanted ones, where also {clause}")
    };
    let parts = vec![(opening(solver, &relaxed), all), (heading, unwanted)];
    Some(
        Derivation::of_parts(COMPLEMENT, parts, difference)
            .concluding("The wanted ones are all the rest, so subtract"),
    )
}

/// The heading of the count from which the unwanted members are then taken away.
fn opening(solver: &Solver, relaxed: &Problem) -> String {
    if relaxed.tests.is_empty() {
        return COUNT_ALL.to_owned();
    }
    format!(
        "First count those where {}",
        solver.wording.clauses(&relaxed.tests)
    )
}

/// Whether the opposite of a test may be easier to count. This never holds for both a test and
/// its opposite, so the complement cannot go round in a circle.
fn is_easier_denied(problem: &Problem, test: &Term) -> bool {
    if let Some(opposite) = test.denied() {
        return !is_easier_denied(problem, opposite);
    }
    if let Some((measure, kinds)) = measure_of(test) {
        return match (measure, &kinds[..]) {
            // A path through a square is just two lighter paths, which is easy already.
            (Measure::Has, _) => !matches!(problem.family, Family::Paths(_)),
            (Measure::Contains { .. }, _) => problem.draw().is_some_and(|draw| draw.repeats),
            (Measure::Apart { .. }, [kind, ..]) => is_pair_in_permutation(problem, kind),
            _ => false,
        };
    }
    match test {
        Term::Apply(Op::Test(Test::Less | Test::AtMost), _) => !is_of_each(test),
        Term::Apply(Op::Test(Test::NotEqual | Test::NotIn), _) => true,
        Term::Apply(Op::Or | Op::Reduce(Reduce::Any), _) => true,
        _ => false,
    }
}

/// Whether a permutation has just two objects of a kind. If those are not apart, they are a block.
fn is_pair_in_permutation(problem: &Problem, kind: &Value) -> bool {
    let Some(draw) = problem.draw().filter(Draw::is_permutation) else {
        return false;
    };
    draw.of_kind(kind).is_some_and(|objects| objects.len() == 2)
}
