//! Rules for any family: cases, the complement and inclusion-exclusion.

use indexmap::IndexMap;
use itertools::Itertools;

use crate::counting::board::Paths;
use crate::counting::explanation::condition::{
    FALSE, IT, allowed, denied, is, is_of_each, measure_of, not, replaced,
};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::formula::{Formula, alternating, number, signed_sum, sum};
use crate::counting::explanation::method::{CASES, INCLUSION_EXCLUSION, SUM_RULE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::solver::{LONGEST_FORMULA, SHORT, length, shortest};
use crate::counting::explanation::step::Step;
use crate::counting::family::Compositions;
use crate::counting::measure::{Measure, Op, Reduce, Term, Test};
use crate::counting::tree::Pool;

const COMPLEMENT: &str = "the complement";
const MOST_CASES: usize = 12;
const MOST_SETS: usize = 6;

pub(super) fn impossible(_: &Solver, problem: &Problem) -> Option<Derivation> {
    let is_contradicted = problem
        .tests
        .iter()
        .filter_map(denied)
        .any(|test| problem.tests.contains(test));
    (problem.tests.contains(&FALSE) || is_contradicted)
        .then(|| Derivation::impossible("The condition can never hold"))
}

/// Adds up cases that do not overlap, each under a few words that say what it is.
pub(super) fn cases(
    solver: &Solver,
    opening: &str,
    cases: Vec<(String, Problem)>,
) -> Option<Derivation> {
    let solved = cases
        .into_iter()
        .map(|(words, case)| Some((words, solver.solve(&case)?)));
    added(opening, solved.collect::<Option<_>>()?)
}

pub(super) fn added(opening: &str, mut cases: Vec<(String, Derivation)>) -> Option<Derivation> {
    cases.retain(|(_, case)| !case.formula.is_zero());
    let total = sum(cases.iter().map(|(_, case)| case.formula.clone()));
    match cases.len() {
        0 => Some(Derivation::impossible(format!(
            "{opening}. No case has any"
        ))),
        1 => cases
            .pop()
            .map(|(words, only)| only.prefaced(format!("{words}, since no other case has any"))),
        2..=MOST_CASES => Some(
            Derivation::of_parts(CASES, cases, total)
                .prefaced(opening)
                .concluding("Add the cases"),
        ),
        _ => None,
    }
}

pub(super) fn by_size(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let sizes = match (
        problem.family.pool(),
        problem.family.downcast::<Compositions>(),
    ) {
        (Some(pool), _) if pool.sizes.start() != pool.sizes.end() => pool.sizes.clone(),
        (_, Some(&Compositions { total, parts: None })) => 0..=total,
        _ => return None,
    };
    let (of_size, rest) = problem.partition_tests(|test| {
        allowed(
            std::slice::from_ref(test),
            |part| is(part, Reduce::Size),
            0..=0,
        )
        .is_some()
    });
    let sizes = allowed(&of_size, |part| is(part, Reduce::Size), sizes)
        .filter(|sizes| sizes.len() <= 2 * MOST_CASES)?;
    let case = |size: i128| {
        let rest = replaced(&rest, &Term::of(Reduce::Size, [IT]), &Term::number(size));
        let case = match (
            problem.family.pool(),
            problem.family.downcast::<Compositions>(),
        ) {
            (Some(Pool { items, .. }), _) => problem.drawing(
                &problem.draw_of_any_size()?,
                Pool {
                    items: items.clone(),
                    sizes: size..=size,
                },
                rest,
            ),
            (_, whole) => problem.with_family(
                Compositions {
                    total: whole?.total,
                    parts: Some(size),
                },
                rest,
            ),
        };
        Some((
            format!("Take those with {}", solver.wording.counted_entries(size)),
            case,
        ))
    };
    cases(
        solver,
        "Take each size in turn",
        sizes.into_iter().map(case).collect::<Option<_>>()?,
    )
}

/// Takes a condition apart. Inclusion-exclusion reads better than a complement that needs another inside it, so the
/// complement must be much the shorter.
pub(super) fn by_parts(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let sieved = either(solver, problem).or_else(|| inclusion_exclusion(solver, problem));
    match sieved.filter(|sieved| {
        sieved.formula.value.is_some() && sieved.formula.text.len() <= LONGEST_FORMULA
    }) {
        Some(sieved) if length(&sieved) <= SHORT => Some(sieved),
        Some(sieved) => {
            let is_clearer = |other: &Derivation| {
                let is_nested = other
                    .methods
                    .iter()
                    .filter(|method| [COMPLEMENT, INCLUSION_EXCLUSION].contains(method))
                    .count()
                    > 1;
                length(other)
                    * if is_nested && sieved.brute_force_parts() == 0 {
                        3
                    } else {
                        1
                    }
                    < length(&sieved)
            };
            complement(solver, problem)
                .filter(is_clearer)
                .or(Some(sieved))
        }
        None => complement(solver, problem),
    }
}

/// `A or B`: add the counts, and take away what is counted twice.
fn either(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let (at, options) = problem
        .tests
        .iter()
        .enumerate()
        .find_map(|(at, test)| match test {
            Term::Apply(Op::Or, options) if options.len() <= MOST_SETS => Some((at, options)),
            _ => None,
        })?;
    let overlaps = Overlaps::of(solver, &problem.with(problem.tests_except(at)), options)?;
    let total = overlaps.signed(number(0), 1);
    Some(match overlaps.0.len() {
        0 => Derivation::impossible("None of the alternatives can hold"),
        1 => Derivation::of_parts(SUM_RULE, overlaps.parts(solver, "Count", "Count"), total)
            .concluding("No member is counted twice, so add"),
        _ => Derivation::of_parts(
            INCLUSION_EXCLUSION,
            overlaps.parts(solver, "Add", "Take away"),
            total,
        )
        .concluding("Now each is counted exactly once"),
    })
}

/// Counts all, and takes away those that fail one test, or that fail the whole condition.
fn complement(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let without = |rest: Vec<Term>, test: Term| {
        let (all, broken) = (problem.with(rest), not(&test));
        let bad = solver.solve(&all.and([broken.clone()]))?;
        let whole = solver.solve(&all)?;
        if bad.formula.is_zero() {
            return Some(
                Derivation {
                    methods: [whole.methods.clone(), bad.methods].concat(),
                    ..whole
                }
                .prefaced(format!(
                    "It cannot happen that {}",
                    solver.wording.clause(&broken)
                )),
            );
        }
        let difference = whole.formula.clone() - bad.formula.clone();
        let first = match all.tests.is_empty() {
            true => "Ignore the condition at first".to_owned(),
            false => format!(
                "For now, allow those where {}",
                solver.wording.clause(&broken)
            ),
        };
        let parts = vec![
            (first, whole),
            (
                format!(
                    "Count the unwanted ones, where {}",
                    solver.wording.clause(&broken)
                ),
                bad,
            ),
        ];
        Some(Derivation::of_parts(COMPLEMENT, parts, difference).concluding("Take those away"))
    };
    let awkward = problem
        .tests
        .iter()
        .positions(|test| is_easier_denied(problem, test))
        .collect_vec();
    shortest(
        awkward
            .into_iter()
            .take(2)
            .filter_map(|at| without(problem.tests_except(at), problem.tests.get(at)?.clone())),
    )
}

/// Whether the opposite of a test may be easier to count. The opposite of such a test is never such a test.
fn is_easier_denied(problem: &Problem, test: &Term) -> bool {
    if let Some(inner) = denied(test) {
        return !is_easier_denied(problem, inner);
    }
    match (measure_of(test), test) {
        (Some((Measure::Has, _)), _) => problem.family.downcast::<Paths>().is_none(),
        (Some((Measure::Contains { .. }, _)), _) => problem.draw().is_some_and(|draw| draw.repeats),
        (Some((Measure::Apart { .. }, kinds)), _) => {
            let draw = problem.draw().filter(Draw::is_permutation);
            draw.zip(kinds.first())
                .and_then(|(draw, kind)| draw.of_kind(kind))
                .is_some_and(|kept| kept.len() == 2)
        }
        (_, Term::Apply(Op::Test(Test::Less | Test::AtMost), _)) => !is_of_each(test),
        (
            _,
            Term::Apply(
                Op::Test(Test::NotEqual | Test::NotIn) | Op::Or | Op::Reduce(Reduce::Any),
                _,
            ),
        ) => true,
        _ => false,
    }
}

/// Several things that must not happen: start from all, and correct for each set of them that does.
fn inclusion_exclusion(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let (awkward, rest) = problem.partition_tests(|test| is_easier_denied(problem, test));
    let faults = Some(awkward.iter().map(not).collect_vec())
        .filter(|faults| (2..=MOST_SETS).contains(&faults.len()))?;
    let all = problem.with(rest);
    let whole = solver.solve(&all)?;
    let overlaps = Overlaps::of(solver, &all, &faults)?;
    let total = overlaps.signed(whole.formula.clone(), 0);
    let first = match all.tests.is_empty() {
        true => "Ignore the condition at first".to_owned(),
        false => format!(
            "At first require only that {}",
            solver.wording.clauses(&all.tests)
        ),
    };
    let parts = [
        vec![(first, whole)],
        overlaps.parts(solver, "Take away", "Add back"),
    ]
    .concat();
    Some(
        Derivation::of_parts(INCLUSION_EXCLUSION, parts, total)
            .concluding("Now only the wanted ones are counted"),
    )
}

/// The ways in which one, two, three… of some tests can hold at once. Those with the same formula are kept together.
struct Overlaps(Vec<Vec<Overlap>>);

struct Overlap {
    tests: Vec<Term>,
    derivation: Derivation,
    /// Every set of tests with this formula.
    alike: Vec<Vec<Term>>,
}

impl Overlaps {
    fn of(solver: &Solver, problem: &Problem, tests: &[Term]) -> Option<Overlaps> {
        let mut levels = Vec::new();
        for size in 1..=tests.len() {
            let mut level: IndexMap<String, Overlap> = IndexMap::new();
            for tests in tests.iter().cloned().combinations(size) {
                let derivation = solver.solve(&problem.and(tests.clone()))?;
                if !derivation.formula.is_zero() {
                    level
                        .entry(derivation.formula.script())
                        .or_insert(Overlap {
                            tests: tests.clone(),
                            derivation,
                            alike: Vec::new(),
                        })
                        .alike
                        .push(tests);
                }
            }
            if level.is_empty() {
                break;
            }
            levels.push(level.into_values().collect());
        }
        Some(Overlaps(levels))
    }

    fn each(&self) -> impl Iterator<Item = &Overlap> {
        self.0.iter().flatten()
    }

    /// Adds to `start` the overlaps of a number of tests that has this parity, and takes away the others.
    fn signed(&self, start: Formula, parity: usize) -> Formula {
        let term = |Overlap {
                        tests,
                        derivation,
                        alike,
                    }: &Overlap| {
            (
                tests.len() % 2 == parity,
                number(alike.len()) * derivation.formula.clone(),
            )
        };
        signed_sum(std::iter::once((true, start)).chain(self.each().map(term)))
    }

    fn parts(&self, solver: &Solver, odd: &str, even: &str) -> Vec<(String, Derivation)> {
        let part = |Overlap {
                        tests,
                        derivation,
                        alike,
                    }: &Overlap| {
            let words = format!(
                "{} those where {}",
                if tests.len() % 2 == 1 { odd } else { even },
                solver.wording.clauses(tests)
            );
            let same = match (&alike[..], tests.len()) {
                ([_], _) => return (words, derivation.clone()),
                ([_, other], 1) => {
                    let same = format!(
                        "There are as many where {}, so double that",
                        solver.wording.clauses(other)
                    );
                    let both =
                        format!("{words}, and those where {}", solver.wording.clauses(other));
                    return (
                        both,
                        derivation
                            .clone()
                            .followed_by(same, |each| number(2) * each),
                    );
                }
                (_, 1) => format!(
                    "There are as many for each of {} such conditions",
                    alike.len()
                ),
                (_, 2) => format!(
                    "There are as many for each of {} such pairs of conditions",
                    alike.len()
                ),
                (_, size) => format!(
                    "There are as many for each of {} such sets of {size} conditions",
                    alike.len()
                ),
            };
            let same = same + ", so multiply";
            (
                format!("{words}, and the like"),
                derivation
                    .clone()
                    .followed_by(same, |each| number(alike.len()) * each),
            )
        };
        self.each().map(part).collect()
    }
}

/// Inclusion-exclusion over `faults` things that must not happen. `term` counts the ways for a given number to happen,
/// and the two sentences say why, for none and for any number.
pub(super) fn sieve(
    letter: &str,
    faults: i128,
    [all, each]: [String; 2],
    term: impl Fn(Formula) -> Formula,
) -> Derivation {
    const WORDS: &str = "Take away and add back in turn, so that each unwanted member cancels out";
    let (total, all, each) = (
        alternating(letter, faults, &term),
        Step::gives(all, &term(number(0))),
        Step::says(each),
    );
    if !(2..=7).contains(&faults) {
        return Derivation::new(
            INCLUSION_EXCLUSION,
            [all, each, Step::gives(WORDS, &total)],
            total,
        );
    }
    let terms = (0..=faults)
        .map(|faults| (faults % 2 == 0, term(number(faults))))
        .collect_vec();
    let rows = terms
        .iter()
        .enumerate()
        .skip(1)
        .map(|(faults, (_, ways))| vec![faults.to_string(), ways.working()]);
    let each = each.with_table([letter, "ways"], rows);
    let last = Step {
        working: Some(signed_sum(terms).summary()),
        ..Step::says(WORDS)
    };
    Derivation::new(INCLUSION_EXCLUSION, [all, each, last], total)
}
