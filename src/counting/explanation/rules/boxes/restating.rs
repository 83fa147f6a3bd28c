//! Rules that turn a distribution into a simpler one: by naming its groups, or by gluing items.

use std::sync::Arc;

use itertools::Itertools;

use super::family::{
    allowed_sizes, ignores_numbering, kind_asked_about, of_different_items, sees_items,
};
use crate::counting::explanation::condition::IT;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::formula::{binomial, factorial, product};
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::method::{COMBINATIONS, PRODUCT_RULE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::family::{Boxes, Distributions};
use crate::counting::measure::{Measure, Op, Reduce, Term, Test};
use crate::counting::value::{Value, belongs};

const MOST_GROUPS: i128 = 30;

/// A set number of groups, by the division rule. Groups of different items all differ, so each
/// split into k groups can be given names in exactly k! ways.
pub fn naming_groups(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let family = of_different_items(problem)?;
    let Boxes::Groups(Some(groups @ 1..=MOST_GROUPS)) = family.boxes else {
        return None;
    };
    if !problem.tests.iter().all(ignores_numbering) {
        return None;
    }
    let named = solver.solve(&with_named_boxes(problem, family, groups))?;
    let opening = format!(
        "Pretend at first that the {groups} groups are boxes with names, none of them empty"
    );
    let closing = format!("The names can be given in {groups}! ways, so divide");
    let derivation = named
        .prefaced(opening)
        .followed_by(closing, |named| named / factorial(groups));
    Some(derivation.under_method("the division rule"))
}

/// The same problem with a named box for each group. What was true of groups becomes tests.
fn with_named_boxes(problem: &Problem, family: &Distributions, groups: i128) -> Problem {
    let mut tests = problem.tests.clone();
    let smallest = Term::of(Reduce::Min, [IT]);
    tests.push(Term::of(Test::AtMost, [Term::number(1), smallest]));
    if let Some(sizes) = &family.sizes {
        let wanted = Value::list(sizes.iter().sorted().copied().map(Value::number));
        let in_order = Term::of(Reduce::Sorted, [IT]);
        tests.push(Term::of(Test::Equal, [in_order, Term::Const(wanted)]));
    }
    let boxes = Distributions::new(
        family.items.clone(),
        family.size,
        Boxes::Named(groups),
        None,
    );
    problem.with_family(boxes, tests)
}

/// Groups of one size, where a few items must be together or two must be apart. Fill the group of
/// the first of those, and split what is left with no condition.
pub fn by_one_group(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let family = of_different_items(problem).filter(|family| !family.boxes.are_named())?;
    let sizes = family.sizes.as_ref().filter(|sizes| sizes.len() > 1)?;
    let each = *sizes.iter().all_equal_value().ok()?;
    let test = problem.tests.iter().exactly_one().ok()?;
    let kind = kind_asked_about(test)?;
    let named = try_filter(family.items.iter(), |item| belongs(item, kind).ok())?;
    let (inside, but) = match (test, &named[..]) {
        (Term::Apply(Op::Measure(Measure::ShareBox), _), [_, ..]) => (&named[..], String::new()),
        (Term::Apply(Op::Measure(Measure::SplitUp), _), [_, other]) => {
            (&named[..1], format!(", leaving out {}", other.brief()))
        }
        _ => return None,
    };
    let joining = each - inside.len() as i128;
    if joining < 0 || each * sizes.len() as i128 != family.size {
        return None;
    }
    let others = family.size - named.len() as i128;
    let words = format!(
        "Complete the group of {}{but}. Choose {joining} of the other {others} to join it",
        solver.wording.names_of(inside)
    );
    let mut first = Derivation::one_step(COMBINATIONS, words, binomial(others, joining));
    let left = family.size - each;
    let groups = sizes.len() as i128 - 1;
    if groups == 1 {
        first.steps.push(Step::says(format!(
            "The {left} that are left make the other group"
        )));
        return Some(first);
    }
    let items = Arc::new((1..=left).map(Value::number).collect());
    let rest = Distributions::new(
        items,
        left,
        Boxes::Groups(Some(groups)),
        Some(sizes[1..].to_vec()),
    );
    let rest = solver.solve(&problem.with_family(rest, []))?;
    let count = product([first.formula, rest.formula.clone()]);
    let words = format!("Split the {left} that are left into {groups} groups");
    let steps = [first.steps, vec![rest.into_step(words)]].concat();
    Some(Derivation::new(PRODUCT_RULE, steps, count).concluding("Multiply"))
}

/// Items that must share a box act as one item. Two that must not are all the ways, less those in
/// which they do.
pub fn glue(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let family = of_different_items(problem).filter(|family| family.sizes.is_none())?;
    let (of_items, rest) = problem.partition_tests(sees_items);
    let test = of_items.iter().exactly_one().ok()?;
    let block = block_to_glue(problem, family, test, &rest)?;

    let size = family.size - block.len() as i128 + 1;
    let items = Arc::new((1..=size).map(Value::number).collect());
    let fewer_items = Distributions::new(items, size, family.boxes, None);
    let names = solver.wording.names_of(&block);
    let together = solver
        .solve(&problem.with_family(fewer_items, rest.clone()))?
        .prefaced(format!("Glue {names} into one item, which leaves {size}"))
        .under_method("gluing a block");
    match test {
        Term::Apply(Op::Measure(Measure::ShareBox), _) => Some(together),
        Term::Apply(Op::Measure(Measure::SplitUp), _) if block.len() == 2 => {
            let all = solver.solve(&problem.with(rest))?;
            Some(kept_apart(&names, all, together))
        }
        _ => None,
    }
}

/// The items that `test` names, if there are several. Gluing them changes the sizes of the boxes,
/// but not which are empty, so that is all that the other tests may see.
fn block_to_glue(
    problem: &Problem,
    family: &Distributions,
    test: &Term,
    other_tests: &[Term],
) -> Option<Vec<Value>> {
    let kind = kind_asked_about(test)?;
    let sizes = allowed_sizes(problem, other_tests, family.size)?;
    let positive_sizes = sizes.into_iter().filter(|size| *size > 0);
    if !positive_sizes.eq(1..=family.size) {
        return None;
    }
    let block = try_filter(family.items.iter(), |item| belongs(item, kind).ok())?;
    (block.len() > 1).then_some(block)
}

fn kept_apart(names: &str, all: Derivation, together: Derivation) -> Derivation {
    let count = all.formula.clone() - together.formula.clone();
    let parts = vec![
        (format!("For now, let {names} go anywhere"), all),
        (
            "Count the ways in which they are together".to_owned(),
            together,
        ),
    ];
    Derivation::of_parts("the complement", parts, count).concluding("Take those away")
}
