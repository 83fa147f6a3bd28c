//! Draws with repeats that must use a set number of different items, or all of them.

use itertools::Itertools;

use crate::counting::explanation::condition::{allowed, is, measure_of};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::english::{counted, plural};
use crate::counting::explanation::formula::{binomial, number, power};
use crate::counting::explanation::method::COMPLEMENT;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::rules::equation::stars_and_bars;
use crate::counting::explanation::rules::logic::sieve;
use crate::counting::explanation::solver::Solver;
use crate::counting::measure::{Measure, Reduce, Term};
use crate::counting::value::Value;

/// Chooses the items to be used, and counts the draws that use every one of those.
pub(crate) fn onto(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw()?;
    if !draw.repeats || draw.items.has_copies() {
        return None;
    }
    let used = items_used(&problem.tests, &draw)?;
    if used < 2 || used >= draw.size {
        return None;
    }
    let using_all = using_all(solver, &draw, used);
    let stock = draw.stock;
    if used == stock {
        return Some(using_all);
    }
    let opening = format!("Suppose that the {used} values to be used are already chosen");
    let choosing = format!("Multiply by the ways to choose those {used} values from the {stock}");
    Some(
        using_all
            .prefaced(opening)
            .followed_by(choosing, |each| binomial(stock, used) * each),
    )
}

/// The number of different items in a member, if the tests settle that and ask nothing else.
fn items_used(tests: &[Term], draw: &Draw) -> Option<i128> {
    if let [test] = tests
        && let Some((Measure::Onto, targets)) = measure_of(test)
        && let [Value::Collection(targets)] = targets[..]
        && targets.letters() == draw.items.letters()
    {
        return Some(draw.stock);
    }
    let possible = 0..=draw.stock.min(draw.size);
    let passing = allowed(tests, |part| is(part, Reduce::Distinct), possible)?;
    passing.into_iter().exactly_one().ok()
}

/// The draws from `used` items that miss none: surjections, or stars and bars if order is ignored.
fn using_all(solver: &Solver, draw: &Draw, used: i128) -> Derivation {
    if draw.is_ordered {
        return surjections(solver, draw.size, used, (solver.wording.noun, "value"));
    }
    let left = draw.size - used;
    let words = format!("Take one each of the {used} items, which leaves {left} to choose freely");
    stars_and_bars(left, used).prefaced(words)
}

/// The ways to send each of `things` to one of `targets` so that none is missed, by
/// inclusion-exclusion over the targets that are missed. `thing` and `target` are their nouns.
pub(crate) fn surjections(
    solver: &Solver,
    things: i128,
    targets: i128,
    (thing, target): (&str, &str),
) -> Derivation {
    let j = solver.wording.unused_name("j");
    let all = format!(
        "With no condition, each of the {} has {} to choose from",
        counted(things, thing),
        counted(targets, target)
    );
    if targets == 2 && things > 0 {
        let words = format!("Take away the 2 ways that use only one {target}");
        return Derivation::one_step(COMPLEMENT, all, power(2, things))
            .followed_by(words, |all| all - 2);
    }
    let each = format!(
        "Count those that leave out {j} given {}. There are C({targets}, {j}) ways to pick which, \
         and then ({targets} - {j})^{things} ways to use only the rest",
        plural(target)
    );
    sieve(&j, targets - 1, [all, each], |missed| {
        let left = (number(targets) - missed.clone()).evaluated();
        binomial(targets, missed) * power(left, things)
    })
}
