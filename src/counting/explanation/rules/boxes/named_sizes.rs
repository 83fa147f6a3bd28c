//! Different items in named boxes, by cases on the sizes of the boxes.
//!
//! The few items that the tests name are placed first, in every way that passes. For given sizes,
//! a multinomial coefficient then counts the ways to deal the others into the room that is left.

use indexmap::IndexMap;
use itertools::Itertools;

use super::family::{kind_asked_about, of_different_items, sees_items};
use super::unnamed_sizes::{MOST_ROWS, MULTINOMIAL, in_unnamed_boxes};
use crate::counting::explanation::condition::MeasureTest;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::listed;
use crate::counting::explanation::formula::{Formula, multinomial, number, power, sum};
use crate::counting::explanation::listing::{MOST_LISTED, bounded_compositions, try_filter};
use crate::counting::explanation::method::{CASES, PRODUCT_RULE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::family::{Boxes, Distributions};
use crate::counting::measure::{Member, Term};
use crate::counting::value::{Value, belongs};

const MOST_BOXES: i128 = 30;
/// The most ways to place the named items that are tried.
const MOST_PLACINGS: i128 = 5000;
/// The most pairs of a placing and a list of sizes.
const MOST_CASES: usize = 100_000;

/// The items that the tests name, and the ways to place them that pass.
struct NamedItems {
    items: Vec<Value>,
    /// Each holds the box of each item, from 0.
    placings: Vec<Vec<i128>>,
}

/// The cases that leave the same room in the boxes, up to their order.
struct Case {
    /// The room in each box, in the first such case.
    room: Vec<i128>,
    alike: i128,
}

impl Case {
    fn ways(&self) -> Formula {
        number(self.alike) * multinomial(&self.room)
    }
}

/// Cases on the sizes of the boxes, whether or not they have names.
pub fn by_sizes(_: &Solver, problem: &Problem) -> Option<Derivation> {
    let family = of_different_items(problem).filter(|family| family.size <= MOST_LISTED)?;
    let Boxes::Named(boxes @ 1..=MOST_BOXES) = family.boxes else {
        return in_unnamed_boxes(problem, family);
    };
    let (of_items, of_sizes) = problem.partition_tests(sees_items);
    let named = NamedItems::of(&of_items, family, boxes)?;
    let others = family.size - named.items.len() as i128;
    if of_sizes.is_empty() && family.sizes.is_none() {
        return Some(with_others_anywhere(&named, others, boxes));
    }
    let sizes = passing_sizes(problem, &of_sizes, family, boxes)?;
    by_cases(&named, others, &cases(&sizes, &named.placings)?)
}

impl NamedItems {
    /// Tries each placing of the named items, if the tests see no others.
    fn of(tests: &[Term], family: &Distributions, boxes: i128) -> Option<NamedItems> {
        let measures = MeasureTest::of(tests, |part| kind_asked_about(part).is_some())?.measures;
        let kinds = measures.iter().filter_map(kind_asked_about).collect_vec();
        let is_named = |item: &Value| kinds.iter().any(|kind| belongs(item, kind) == Ok(true));
        let items = family.items.iter().filter(is_named).collect_vec();
        if boxes.checked_pow(u32::try_from(items.len()).ok()?)? > MOST_PLACINGS {
            return None;
        }
        let condition = Term::all(tests.to_vec());
        let every_placing = items.iter().map(|_| 0..boxes).multi_cartesian_product();
        let placings = try_filter(every_placing, |placing| {
            let member = member_with(&items, placing, boxes);
            let outcome = condition.evaluate(&member).ok()?;
            outcome.as_bool().ok()
        })?;
        Some(NamedItems { items, placings })
    }

    fn names(&self) -> String {
        listed(self.items.iter().map(Value::brief))
    }
}

/// The member whose boxes hold just these items, each where the placing says.
fn member_with(items: &[Value], placing: &[i128], boxes: i128) -> Member {
    let contents_of = |wanted: i128| {
        let held = items.iter().zip(placing).filter(|(_, own)| **own == wanted);
        Value::list(held.map(|(item, _)| item.clone()))
    };
    Member {
        entries: Value::Missing,
        contents: Value::list((0..boxes).map(contents_of)),
    }
}

/// The lists of sizes that hold all the items and pass the tests.
fn passing_sizes(
    problem: &Problem,
    tests: &[Term],
    family: &Distributions,
    boxes: i128,
) -> Option<Vec<Vec<i128>>> {
    let candidates = match &family.sizes {
        Some(sizes) => vec![sizes.clone()],
        None => {
            let limits = (0..boxes).map(|_| family.size).collect_vec();
            bounded_compositions(family.size, &limits)?
        }
    };
    try_filter(candidates, |sizes| {
        let holds_all = sizes.iter().sum::<i128>() == family.size;
        Some(holds_all && problem.passes(tests, sizes.iter().copied().map(Value::number))?)
    })
}

/// The room that each placing leaves within each list of sizes, where it fits. Cases that differ
/// only in the order of the boxes have the same count, so they are taken together.
fn cases(size_lists: &[Vec<i128>], placings: &[Vec<i128>]) -> Option<Vec<Case>> {
    if size_lists.len() * placings.len() > MOST_CASES {
        return None;
    }
    let mut cases: IndexMap<Vec<i128>, Case> = IndexMap::new();
    for (sizes, placing) in size_lists.iter().rev().cartesian_product(placings) {
        let taken = |wanted: i128| placing.iter().filter(|own| **own == wanted).count() as i128;
        let room = (0..)
            .zip(sizes)
            .map(|(index, size)| size - taken(index))
            .collect_vec();
        if room.iter().all(|room| *room >= 0) {
            let in_order = room.iter().copied().sorted().collect();
            cases
                .entry(in_order)
                .or_insert(Case { room, alike: 0 })
                .alike += 1;
        }
    }
    Some(cases.into_values().collect())
}

/// With no test of the sizes, the items that are not named may go anywhere.
fn with_others_anywhere(named: &NamedItems, others: i128, boxes: i128) -> Derivation {
    let placed = number(named.placings.len());
    let rest = power(boxes, others);
    let first = format!(
        "Put {} into boxes first. The ways that meet the condition number",
        named.names()
    );
    let second = format!("Each of the other {others} items goes into any of the {boxes} boxes");
    let steps = [Step::gives(first, &placed), Step::gives(second, &rest)];
    Derivation::new(PRODUCT_RULE, steps, placed * rest).concluding("Multiply")
}

fn by_cases(named: &NamedItems, others: i128, cases: &[Case]) -> Option<Derivation> {
    let other = if named.items.is_empty() { "" } else { "other " };
    let items = format!("the {other}{others} items");
    let derivation = match cases {
        [] => {
            return Some(Derivation::impossible(
                "No sizes of the boxes meet the condition",
            ));
        }
        [only] => one_case(&items, only),
        _ if cases.len() <= MOST_ROWS => table_of_cases(&items, cases),
        _ => return None,
    };
    if named.items.is_empty() {
        return Some(derivation);
    }
    Some(derivation.prefaced(format!(
        "Place {} first, as the condition allows, and see what room is left",
        named.names()
    )))
}

fn one_case(items: &str, case: &Case) -> Derivation {
    let sizes = listed(case.room.iter().map(i128::to_string));
    let piles = case.room.iter().filter(|room| **room > 0).count();
    let how = if piles > 2 {
        "Line them up, cut the line, and divide by the orders within each pile, which do not matter"
    } else {
        "Choose which go into the first"
    };
    let words = format!("Deal {items} into piles of {sizes}. {how}");
    let dealt = Derivation::one_step(MULTINOMIAL, words, multinomial(&case.room));
    let alike = case.alike;
    if alike == 1 {
        return dealt;
    }
    let words = format!("There are {alike} ways for the boxes to take piles of those sizes");
    dealt.followed_by(words, |_| case.ways())
}

fn table_of_cases(items: &str, cases: &[Case]) -> Derivation {
    let rows = cases.iter().map(|case| {
        let piles = case.room.iter().join(" + ");
        vec![piles, case.alike.to_string(), case.ways().working()]
    });
    let count = sum(cases.iter().map(Case::ways));
    let words = format!(
        "List the ways to divide {items} among the boxes by number, and deal them out for each"
    );
    let table = Step::says(words).with_table(["piles", "cases like it", "ways"], rows);
    let closing = Step {
        working: Some(count.summary()),
        ..Step::says("The cases do not overlap, so add")
    };
    Derivation::new(CASES, [table, closing], count)
}
