//! Items that can be told apart, put into boxes or groups.

use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;

use super::equation::stars_and_bars;
use super::logic::sieve;
use super::shapes::surjections;
use crate::counting::explanation::condition::{IT, MeasureTest, is_of_each};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::{choice_of, counted, listed};
use crate::counting::explanation::formula::{
    Formula, binomial, factorial, factorials, falling, multinomial, number, power, product, series,
    sum,
};
use crate::counting::explanation::listing::{
    MOST_LISTED, bounded_compositions, partitions, try_filter,
};
use crate::counting::explanation::method::{CASES, INSPECTION, PRODUCT_RULE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::family::{Boxes, Distributions};
use crate::counting::measure::{Measure, Member, Op, Reduce, Term, Test};
use crate::counting::symmetry::Group;
use crate::counting::value::{Value, belongs};

const MOST_ROWS: usize = 12;
const STIRLING: &str = "Stirling numbers";

fn of_different_items(problem: &Problem) -> Option<&Distributions> {
    problem
        .family
        .downcast::<Distributions>()
        .filter(|family| problem.is_labelled || !family.items.has_copies())
}

pub(super) fn unconditional(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let Distributions {
        items, size, boxes, ..
    } = problem
        .family
        .downcast::<Distributions>()
        .filter(|family| family.sizes.is_none())?;
    let size = *size;
    if let (None, Boxes::Named(boxes), []) =
        (of_different_items(problem), boxes, &problem.tests[..])
    {
        let letters = Some(items.letters()).filter(|letters| *letters <= 12)?;
        let part = |letter| {
            (
                format!(
                    "Share out the {} of {}",
                    items.copies(letter),
                    items.item(letter).brief()
                ),
                stars_and_bars(items.copies(letter), *boxes),
            )
        };
        let parts = (0..letters).map(part).collect_vec();
        let total = product(parts.iter().map(|(_, part)| part.formula.clone()));
        return Some(
            Derivation::of_parts(PRODUCT_RULE, parts, total)
                .concluding("Each item is shared out by itself, so multiply"),
        );
    }
    of_different_items(problem).filter(|_| size > 0)?;
    let sizes = if problem.tests.is_empty() {
        None
    } else {
        Some(allowed_sizes(problem, &problem.tests, size)?)
    };
    let is_full = sizes
        .as_ref()
        .is_some_and(|sizes| sizes.iter().copied().eq(1..=size));
    let groups = |numbers: &[i128]| {
        let count = series(&solver.wording.unused_name("k"), numbers, |groups| {
            Formula::call("stirling2", [number(size), groups])
        });
        let why = "The last of n items is in a group by itself, or joins one of the k groups of the others. So the splits into k groups are counted by stirling2(n, k) = stirling2(n - 1, k - 1) + k * stirling2(n - 1, k)";
        Derivation::one_step(
            STIRLING,
            format!("Here {size} items go into {} groups", choice_of(numbers)),
            count,
        )
        .prefaced(why)
    };
    Some(match (*boxes, sizes.as_deref()) {
        (Boxes::Named(boxes), None) => Derivation::one_step(
            PRODUCT_RULE,
            format!("Each of the {} goes into one of {}", counted(size, "item"), counted(boxes, "box")),
            power(boxes, size),
        ),
        (Boxes::Named(boxes @ 1..), _) if is_full => surjections(solver, size, boxes, ("item", "box")),
        (Boxes::Named(boxes @ 1..), Some([0, 1])) => Derivation::one_step(
            PRODUCT_RULE,
            format!("Each of the {size} items in turn takes one of the {boxes} boxes that is still empty"),
            falling(boxes, size),
        ),
        (Boxes::Identical(boxes @ 1..=MOST_LISTED), None) => groups(&(1..=boxes.min(size)).collect_vec())
            .prefaced("The boxes are alike, so all that matters is which items are together. Some boxes may stay empty"),
        (Boxes::Identical(boxes), _) if is_full => groups(&[boxes]),
        (Boxes::Groups(Some(number)), None) => groups(&[number]),
        (Boxes::Groups(None), None) => {
            let why = "Choose which k of the other n - 1 items stay out of the first item's group, and split those in any way. So the splits are counted by bell(n) = sum(k in 0..n - 1: C(n - 1, k) * bell(k))";
            Derivation::one_step(
                "Bell numbers",
                format!("Here there are {size} items"),
                Formula::call("bell", [number(size)]),
            )
            .prefaced(why)
        }
        _ => return None,
    })
}

fn sees_items(test: &Term) -> bool {
    test.has(&|part| *part == Term::Contents)
}

/// The kind that `box`, `together` or `apart` asks about.
fn kind_followed(term: &Term) -> Option<&Value> {
    let Term::Apply(Op::Measure(Measure::BoxOf | Measure::ShareBox | Measure::SplitUp), parts) =
        term
    else {
        return None;
    };
    let [Term::Contents, Term::Const(kind), ..] = &parts[..] else {
        return None;
    };
    Some(kind)
}

/// Cases on the sizes of the boxes, after placing the few items that the tests name.
pub(super) fn by_sizes(_: &Solver, problem: &Problem) -> Option<Derivation> {
    let family = of_different_items(problem).filter(|family| family.size <= MOST_LISTED)?;
    let Boxes::Named(boxes @ 1..=30) = family.boxes else {
        return unnamed(family, problem);
    };
    let (of_items, of_sizes) = problem.partition_tests(sees_items);
    let measure_test = MeasureTest::of(&of_items, |part| kind_followed(part).is_some())?;
    let is_named = |item: &Value| {
        measure_test
            .measures
            .iter()
            .filter_map(kind_followed)
            .any(|kind| belongs(item, kind) == Ok(true))
    };
    let named = family.items.iter().filter(is_named).collect_vec();
    boxes
        .checked_pow(named.len() as u32)
        .filter(|placings| *placings <= 5000)?;
    let fits = |placing: &Vec<i128>| {
        let held = |own: i128| {
            Value::list(
                named
                    .iter()
                    .zip(placing)
                    .filter(|(_, at)| **at == own)
                    .map(|(item, _)| item.clone()),
            )
        };
        let member = Member {
            entries: Value::Missing,
            contents: Value::list((0..boxes).map(held)),
        };
        Term::all(of_items.clone())
            .evaluate(&member, problem.order.as_deref())
            .ok()?
            .as_bool()
            .ok()
    };
    let placings = try_filter(
        named.iter().map(|_| 0..boxes).multi_cartesian_product(),
        fits,
    )?;
    let (left, names) = (
        family.size - named.len() as i128,
        listed(named.iter().map(Value::brief)),
    );
    if of_sizes.is_empty() && family.sizes.is_none() {
        let (placed, others) = (number(placings.len()), power(boxes, left));
        let steps = [
            Step::gives(
                format!("Put {names} into boxes first. The ways that meet the condition number"),
                &placed,
            ),
            Step::gives(
                format!("Each of the other {left} items goes into any of the {boxes} boxes"),
                &others,
            ),
        ];
        return Some(Derivation::new(PRODUCT_RULE, steps, placed * others).concluding("Multiply"));
    }
    let every = family.sizes.clone().map_or_else(
        || bounded_compositions(family.size, &vec![family.size; boxes as usize]),
        |sizes| Some(vec![sizes]),
    )?;
    let passing = try_filter(every, |sizes| {
        Some(
            sizes.iter().sum::<i128>() == family.size
                && problem.passes(&of_sizes, sizes.iter().copied().map(Value::number))?,
        )
    })?;
    (passing.len() * placings.len() <= 100_000).then_some(())?;
    let mut rows: IndexMap<Vec<i128>, (Vec<i128>, i128)> = IndexMap::new();
    for (sizes, placing) in passing.iter().rev().cartesian_product(&placings) {
        let room = sizes
            .iter()
            .zip(0..)
            .map(|(size, own)| size - placing.iter().filter(|at| **at == own).count() as i128)
            .collect_vec();
        if room.iter().all(|room| *room >= 0) {
            rows.entry(room.iter().copied().sorted().collect())
                .or_insert((room, 0))
                .1 += 1;
        }
    }
    let ways = |(room, alike): &(Vec<i128>, i128)| number(*alike) * multinomial(room);
    let (rest, opening) = match named.is_empty() {
        true => (format!("the {left} items"), None),
        false => (
            format!("the other {left} items"),
            Some(Step::says(format!(
                "Place {names} first, as the condition allows, and see what room is left"
            ))),
        ),
    };
    let (steps, total) = match &rows.values().collect_vec()[..] {
        [] => {
            return Some(Derivation::impossible(
                "No sizes of the boxes meet the condition",
            ));
        }
        [row @ (room, alike)] => {
            let sizes = listed(room.iter().map(i128::to_string));
            let how = if room.iter().filter(|room| **room > 0).count() > 2 {
                "Line them up and cut the line; the order within a box does not matter"
            } else {
                "Choose which go into the first"
            };
            let dealt = Step::gives(
                format!("Deal {rest} into piles of {sizes}. {how}"),
                &multinomial(room),
            );
            let again = (*alike > 1).then(|| {
                Step::gives(
                    format!("There are {alike} ways for the boxes to take piles of those sizes"),
                    &ways(row),
                )
            });
            ([dealt].into_iter().chain(again).collect_vec(), ways(row))
        }
        rows if rows.len() <= MOST_ROWS => {
            let cells = rows.iter().map(|row| {
                vec![
                    row.0.iter().join(" + "),
                    row.1.to_string(),
                    ways(row).working(),
                ]
            });
            let total = sum(rows.iter().map(|row| ways(row)));
            let table = Step::says(format!(
                "List the ways to divide {rest} among the boxes by number, and deal them out for each"
            ));
            (
                vec![
                    table.with_table(["piles", "cases like it", "ways"], cells),
                    Step {
                        working: Some(total.summary()),
                        ..Step::says("Add the cases")
                    },
                ],
                total,
            )
        }
        _ => return None,
    };
    let method = if rows.len() == 1 {
        "a multinomial coefficient"
    } else {
        CASES
    };
    Some(Derivation::new(
        method,
        opening.into_iter().chain(steps).collect_vec(),
        total,
    ))
}

/// Whether a test would say the same if the boxes were numbered in another order.
fn ignores_numbering(test: &Term) -> bool {
    let is_blind = |part: &Term| {
        matches!(
            part,
            Term::Apply(Op::Measure(Measure::ShareBox | Measure::SplitUp), _)
        ) && kind_followed(part).is_some()
    };
    let test = test.rewrite(&mut |part| is_blind(part).then_some(Term::TRUE));
    !sees_items(&test) && Group::Listed(Vec::new()).keeps(&test)
}

fn unnamed(family: &Distributions, problem: &Problem) -> Option<Derivation> {
    (!family.boxes.are_named()
        && problem
            .tests
            .iter()
            .all(|test| ignores_numbering(test) && !sees_items(test)))
    .then_some(())?;
    let (size, wanted) = (family.size, family.boxes.number());
    let piles = family
        .sizes
        .as_ref()
        .map(|sizes| sizes.iter().copied().filter(|size| *size > 0).collect_vec());
    let every = piles.map_or_else(
        || partitions(size, wanted.unwrap_or(size)),
        |piles| Some(vec![piles]),
    )?;
    let passes = |sizes: &Vec<i128>| {
        let (mut sizes, used) = (
            sizes.clone(),
            sizes.iter().filter(|size| **size > 0).count() as i128,
        );
        match family.boxes {
            Boxes::Identical(boxes) => sizes.resize(
                usize::try_from(boxes).ok().filter(|boxes| *boxes < 5000)?,
                0,
            ),
            _ if wanted.is_some_and(|wanted| wanted != used) => return Some(false),
            _ => {}
        }
        Some(
            sizes.iter().sum::<i128>() == size
                && problem.passes(&problem.tests, sizes.into_iter().map(Value::number))?,
        )
    };
    let swaps = |sizes: &[i128]| {
        factorials(
            sizes
                .iter()
                .filter(|size| **size > 0)
                .dedup_with_count()
                .map(|(alike, _)| alike as i128),
        )
    };
    let dealt = |sizes: &[i128]| match sizes.iter().all_equal_value() {
        Ok(each) if sizes.len() > 3 => {
            factorial(size) / power(factorial(*each), sizes.len() as i128)
        }
        _ => multinomial(sizes),
    };
    match &try_filter(every, passes)?[..] {
        [] => Some(Derivation::impossible(
            "No sizes of the groups meet the condition",
        )),
        [sizes] if sizes.is_empty() => Some(Derivation::one_step(
            INSPECTION,
            "With no items there is no choice",
            number(1),
        )),
        [sizes] => {
            let words = format!(
                "Deal the {size} items into piles of {}, as if the piles had names",
                listed(sizes.iter().map(i128::to_string))
            );
            let named = Derivation::one_step("a multinomial coefficient", words, dealt(sizes));
            Some(match swaps(sizes) {
                swaps if swaps.text == "1" => named.followed_by(
                    "The piles differ in size, so no split is counted twice",
                    |named| named,
                ),
                swaps => named.followed_by(
                    format!(
                        "Piles of one size can swap names, so each split was counted {} times",
                        swaps.text
                    ),
                    |named| named / swaps.clone(),
                ),
            })
        }
        rows if rows.len() <= MOST_ROWS => {
            let ways = |sizes: &Vec<i128>| dealt(sizes) / swaps(sizes);
            let table = Step::says(
                "List the sizes that meet the condition. For each, deal the items into piles, and divide by the orders of piles of one size",
            );
            let table = table.with_table(
                ["sizes", "ways"],
                rows.iter()
                    .map(|sizes| vec![sizes.iter().join(" + "), ways(sizes).working()]),
            );
            Some(
                Derivation::new(CASES, [table], sum(rows.iter().map(ways)))
                    .concluding("Add the cases"),
            )
        }
        _ => None,
    }
}

/// A set number of groups: give them names, and divide by the ways to name them.
pub(super) fn naming_groups(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let family =
        of_different_items(problem).filter(|_| problem.tests.iter().all(ignores_numbering))?;
    let Boxes::Groups(Some(groups @ 1..=30)) = family.boxes else {
        return None;
    };
    let sizes = |sizes: &Vec<i128>| {
        Term::of(
            Test::Equal,
            [
                Term::of(Reduce::Sorted, [IT]),
                Term::Const(Value::list(
                    sizes.iter().sorted().copied().map(Value::number),
                )),
            ],
        )
    };
    let filled = Term::of(Test::AtMost, [Term::number(1), Term::of(Reduce::Min, [IT])]);
    let tests = problem
        .tests
        .iter()
        .cloned()
        .chain([filled])
        .chain(family.sizes.iter().map(sizes));
    let named = problem.with_family(
        Distributions::new(
            family.items.clone(),
            family.size,
            Boxes::Named(groups),
            None,
        ),
        tests,
    );
    let derivation = solver.solve(&named)?.prefaced(format!(
        "Pretend at first that the {groups} groups are boxes with names, none of them empty"
    ));
    Some(
        derivation
            .followed_by(
                format!("The names can be given in {groups}! ways, so divide"),
                |named| named / factorial(groups),
            )
            .under_method("the division rule"),
    )
}

/// The sizes that a box may have, for tests that ask the same of each box.
fn allowed_sizes(problem: &Problem, tests: &[Term], most: i128) -> Option<Vec<i128>> {
    (most <= MOST_LISTED
        && tests
            .iter()
            .all(|test| is_of_each(test) && !sees_items(test)))
    .then_some(())?;
    try_filter(0..=most, |size| {
        problem.passes(tests, [Value::number(*size)])
    })
}

/// Items that must share a box act as one item. Two that must not are all the ways, less those in which they do.
pub(super) fn glue(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let family = of_different_items(problem).filter(|family| family.sizes.is_none())?;
    let (named, rest) = problem.partition_tests(sees_items);
    let test = named.iter().exactly_one().ok()?;
    let kind = kind_followed(test)?;
    // Gluing changes the sizes of the boxes, but not which of them are empty.
    allowed_sizes(problem, &rest, family.size)?
        .into_iter()
        .filter(|size| *size > 0)
        .eq(1..=family.size)
        .then_some(())?;
    let block = try_filter(family.items.iter(), |item| belongs(item, kind).ok())
        .filter(|block| block.len() > 1)?;
    let size = family.size - block.len() as i128 + 1;
    let items = Arc::new((1..=size).map(Value::number).collect());
    let glued = solver.solve(&problem.with_family(
        Distributions::new(items, size, family.boxes, None),
        rest.clone(),
    ))?;
    let names = solver.wording.group_of(&block);
    let glued = glued
        .prefaced(format!("Glue {names} into one item, which leaves {size}"))
        .under_method("gluing a block");
    match test {
        Term::Apply(Op::Measure(Measure::ShareBox), _) => Some(glued),
        Term::Apply(Op::Measure(Measure::SplitUp), _) if block.len() == 2 => {
            let all = solver.solve(&problem.with(rest))?;
            let left = all.formula.clone() - glued.formula.clone();
            let parts = vec![
                (format!("For now, let {names} go anywhere"), all),
                (
                    "Count the ways in which they are together".to_owned(),
                    glued,
                ),
            ];
            Some(Derivation::of_parts("the complement", parts, left).concluding("Take those away"))
        }
        _ => None,
    }
}

/// Items with copies, and no box empty.
pub(super) fn filling_with_copies(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let family = problem
        .family
        .downcast::<Distributions>()
        .filter(|family| family.sizes.is_none() && of_different_items(problem).is_none())?;
    let Boxes::Named(boxes @ 2..=MOST_LISTED) = family.boxes else {
        return None;
    };
    (family.items.letters() <= 12
        && allowed_sizes(problem, &problem.tests, family.size)?
            .into_iter()
            .eq(1..=family.size))
    .then_some(())?;
    let (j, copies) = (
        solver.wording.unused_name("j"),
        (0..family.items.letters())
            .map(|letter| family.items.copies(letter))
            .collect_vec(),
    );
    let all = format!(
        "With no condition, share out the copies of each item among the {boxes} boxes by stars and bars"
    );
    let each = format!(
        "There are C({boxes}, {j}) ways to pick {j} boxes to stay empty, and then the same is done with the rest"
    );
    Some(sieve(&j, boxes - 1, [all, each], |empty| {
        let shared = copies.iter().map(|copies| {
            binomial(
                (number(copies + boxes - 1) - empty.clone()).evaluated(),
                *copies,
            )
        });
        binomial(boxes, empty.clone()) * product(shared)
    }))
}
