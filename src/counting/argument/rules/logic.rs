//! Rules for any family: cases, the complement and inclusion-exclusion.

use indexmap::IndexMap;
use itertools::Itertools;

use crate::counting::argument::clue::{FALSE, IT, allowed, denied, is, is_of_each, measure_of, not, replaced};
use crate::counting::argument::formula::{Formula, number, sum};
use crate::counting::argument::problem::{Draw, Problem};
use crate::counting::argument::step::{CASES, INCLUSION_EXCLUSION, SUM_RULE};
use crate::counting::argument::{Argument, Step, Tutor, shortest};
use crate::counting::board::Paths;
use crate::counting::family::{Compositions, Pool};
use crate::counting::measure::{Measure, Op, Reduce, Term, Test};

const MOST_CASES: usize = 12;
const MOST_SETS: usize = 6;

pub(super) fn impossible(_: &Tutor, problem: &Problem) -> Option<Argument> {
    let is_contradicted = problem.tests.iter().filter_map(denied).any(|test| problem.tests.contains(test));
    (problem.tests.contains(&FALSE) || is_contradicted).then(|| Argument::none("The condition can never hold"))
}

/// Adds up cases that do not overlap, each under a few words that say what it is.
pub(super) fn cases(tutor: &Tutor, opening: &str, cases: Vec<(String, Problem)>) -> Option<Argument> {
    let solved = cases.into_iter().map(|(words, case)| Some((words, tutor.solve(&case)?)));
    added(opening, solved.collect::<Option<_>>()?)
}

pub(super) fn added(opening: &str, mut cases: Vec<(String, Argument)>) -> Option<Argument> {
    cases.retain(|(_, case)| !case.formula.is_zero());
    let total = sum(cases.iter().map(|(_, case)| case.formula.clone()));
    match cases.len() {
        0 => Some(Argument::none(format!("{opening}. No case has any"))),
        1 => cases.pop().map(|(words, only)| only.after(format!("{opening}. Only one case has any. {words}"))),
        ..=MOST_CASES => {
            Some(Argument::of_parts(CASES, cases, total).after(opening).then("Add the cases", |total| total))
        }
        _ => None,
    }
}

pub(super) fn by_size(tutor: &Tutor, problem: &Problem) -> Option<Argument> {
    let sizes = match (problem.family.pool(), problem.family.downcast::<Compositions>()) {
        (Some(pool), _) if pool.sizes.start() != pool.sizes.end() => pool.sizes.clone(),
        (_, Some(&Compositions { total, parts: None })) => 0..=total,
        _ => return None,
    };
    let (of_size, rest) =
        problem.split(|test| allowed(std::slice::from_ref(test), |part| is(part, Reduce::Size), 0..=0).is_some());
    let sizes =
        allowed(&of_size, |part| is(part, Reduce::Size), sizes).filter(|sizes| sizes.len() <= 2 * MOST_CASES)?;
    let case = |size: i128| {
        let rest = replaced(&rest, &Term::of(Reduce::Size, [IT]), &Term::number(size));
        let case = match (problem.family.pool(), problem.family.downcast::<Compositions>()) {
            (Some(Pool { items, .. }), _) => {
                problem.drawing(&problem.draw_of_any_size()?, Pool { items: items.clone(), sizes: size..=size }, rest)
            }
            (_, whole) => problem.about(Compositions { total: whole?.total, parts: Some(size) }, rest),
        };
        Some((format!("With {}", tutor.voice.some(size)), case))
    };
    cases(tutor, "Take each size in turn", sizes.into_iter().map(case).collect::<Option<_>>()?)
}

/// `A or B`: add the counts, and take away what is counted twice.
pub(super) fn either(tutor: &Tutor, problem: &Problem) -> Option<Argument> {
    let (at, options) = problem.tests.iter().enumerate().find_map(|(at, test)| match test {
        Term::Apply(Op::Or, options) if options.len() <= MOST_SETS => Some((at, options)),
        _ => None,
    })?;
    let overlaps = Overlaps::of(tutor, &problem.with(problem.except(at)), options)?;
    let total = overlaps.signed(number(0), 1);
    Some(match overlaps.0.len() {
        0 => Argument::none("None of the alternatives can hold"),
        1 => Argument::of_parts(SUM_RULE, overlaps.parts(tutor, "Count", "Count"), total)
            .then("No member is counted twice, so add", |total| total),
        _ => Argument::of_parts(INCLUSION_EXCLUSION, overlaps.parts(tutor, "Add", "Take away"), total)
            .then("Now each is counted exactly once", |total| total),
    })
}

/// Counts all, and takes away those that fail one test, or that fail the whole condition.
pub(super) fn complement(tutor: &Tutor, problem: &Problem) -> Option<Argument> {
    let without = |rest: Vec<Term>, test: Term| {
        let (all, broken) = (problem.with(rest), not(&test));
        let bad = tutor.solve(&all.and([broken.clone()]))?;
        let whole = tutor.solve(&all)?;
        if bad.formula.is_zero() {
            return Some(whole.after(format!("It cannot happen that {}", tutor.voice.clause(&broken))));
        }
        let difference = whole.formula.clone() - bad.formula.clone();
        let first = match all.tests.is_empty() {
            true => "Count them all, ignoring the condition".to_owned(),
            false => format!("For now, do not require that {}", tutor.voice.clause(&test)),
        };
        let parts =
            vec![(first, whole), (format!("Count the unwanted ones, where {}", tutor.voice.clause(&broken)), bad)];
        Some(Argument::of_parts("the complement", parts, difference).then("Take those away", |left| left))
    };
    let awkward = problem.tests.iter().positions(|test| is_easier_denied(problem, test)).collect_vec();
    shortest(awkward.into_iter().take(2).filter_map(|at| without(problem.except(at), problem.tests.get(at)?.clone())))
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
            draw.zip(kinds.first()).and_then(|(draw, kind)| draw.of_kind(kind)).is_some_and(|kept| kept.len() == 2)
        }
        (_, Term::Apply(Op::Test(Test::Less | Test::AtMost), _)) => !is_of_each(test),
        (_, Term::Apply(Op::Test(Test::NotEqual | Test::NotIn) | Op::Or | Op::Reduce(Reduce::Any), _)) => true,
        _ => false,
    }
}

/// Several things that must not happen: start from all, and correct for each set of them that does.
pub(super) fn inclusion_exclusion(tutor: &Tutor, problem: &Problem) -> Option<Argument> {
    let (awkward, rest) = problem.split(|test| is_easier_denied(problem, test));
    let faults =
        Some(awkward.iter().map(not).collect_vec()).filter(|faults| (2..=MOST_SETS).contains(&faults.len()))?;
    let all = problem.with(rest);
    let whole = tutor.solve(&all)?;
    let overlaps = Overlaps::of(tutor, &all, &faults)?;
    let total = overlaps.signed(whole.formula.clone(), 0);
    let first = format!("Start with all of them, without requiring that {}", tutor.voice.clauses(&awkward));
    let parts = [vec![(first, whole)], overlaps.parts(tutor, "Take away", "Add back")].concat();
    Some(
        Argument::of_parts(INCLUSION_EXCLUSION, parts, total)
            .then("Now only the wanted ones are counted", |total| total),
    )
}

/// The ways in which one, two, three… of some tests can hold at once. Those with the same formula are kept together.
struct Overlaps(Vec<Vec<Overlap>>);

struct Overlap {
    tests: Vec<Term>,
    argument: Argument,
    alike: i128,
}

impl Overlaps {
    fn of(tutor: &Tutor, problem: &Problem, tests: &[Term]) -> Option<Overlaps> {
        let mut levels = Vec::new();
        for size in 1..=tests.len() {
            let mut level: IndexMap<String, Overlap> = IndexMap::new();
            for tests in tests.iter().cloned().combinations(size) {
                let argument = tutor.solve(&problem.and(tests.clone()))?;
                if !argument.formula.is_zero() {
                    level.entry(argument.formula.script()).or_insert(Overlap { tests, argument, alike: 0 }).alike += 1;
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
        self.each().fold(start, |total, Overlap { tests, argument, alike }| {
            let term = number(*alike) * argument.formula.clone();
            if tests.len() % 2 == parity { total + term } else { total - term }
        })
    }

    fn parts(&self, tutor: &Tutor, odd: &str, even: &str) -> Vec<(String, Argument)> {
        let part = |Overlap { tests, argument, alike }: &Overlap| {
            let words =
                format!("{} those where {}", if tests.len() % 2 == 1 { odd } else { even }, tutor.voice.clauses(tests));
            if *alike == 1 {
                return (words, argument.clone());
            }
            let sets = match tests.len() {
                1 => "conditions".to_owned(),
                2 => "pairs of conditions".to_owned(),
                size => format!("sets of {size} conditions"),
            };
            let each =
                argument.clone().then(format!("The same holds for {alike} {sets}"), |each| number(*alike) * each);
            match &argument.steps[..] {
                [Step { words: why, table: None, .. }] => {
                    let steps = vec![Step::gives(why, &each.formula)];
                    (format!("{words}, and likewise for {alike} {sets} in all"), Argument { steps, ..each })
                }
                _ => (format!("{words}, and the like"), each),
            }
        };
        self.each().map(part).collect()
    }
}
