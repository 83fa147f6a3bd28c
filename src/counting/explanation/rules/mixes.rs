//! A condition that ignores order: list the selections that pass, and count the ways to draw each.

use indexmap::IndexMap;
use itertools::Itertools;

use crate::counting::explanation::condition::only_place;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::formula::{
    Formula, binomial, factorial, multinomial, number, power, product,
};
use crate::counting::explanation::listing::{bounded_compositions, try_filter};
use crate::counting::explanation::method::LISTING;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::symmetry::Group;
use crate::counting::value::Value;

const MOST_ROWS: usize = 10;

pub(super) fn listed_out(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let is_weighted = |draw: &Draw| draw.is_ordered || draw.items.has_copies() && !draw.is_multiset;
    let draw = problem
        .draw()
        .filter(|draw| is_weighted(draw) && (2..=30).contains(&draw.size) && problem.splits == 0)?;
    let (leading, blind) =
        problem.partition_tests(|test| draw.is_ordered && only_place(test) == Some(0));
    let items = draw.copies().filter(|items| {
        items.len() <= 60
            && blind
                .iter()
                .all(|test| Group::Listed(Vec::new()).keeps(test))
    })?;
    let may_lead = items
        .iter()
        .map(|(item, _)| problem.passes(&leading, [item.clone()]))
        .collect::<Option<Vec<_>>>()?;
    let entries = |mix: &Vec<i128>| {
        items
            .iter()
            .zip(mix)
            .flat_map(|((item, _), taken)| vec![item.clone(); *taken as usize])
            .collect_vec()
    };
    let limits = items
        .iter()
        .map(|(_, copies)| if draw.repeats { draw.size } else { *copies })
        .collect_vec();
    let mixes = try_filter(
        bounded_compositions(draw.size, &limits)?.into_iter().rev(),
        |mix| problem.passes(&blind, entries(mix)),
    )?;
    let ways = |mix: &Vec<i128>| {
        let leaders = mix
            .iter()
            .zip(&may_lead)
            .filter(|(_, may_lead)| **may_lead)
            .map(|(taken, _)| taken)
            .sum::<i128>();
        let all = drawings(&draw, &items, mix);
        if leaders == draw.size {
            all
        } else {
            all * leaders / draw.size
        }
    };
    let is_long = mixes.len() > MOST_ROWS / 2;
    let mut rows: IndexMap<String, (Vec<String>, Formula)> = IndexMap::new();
    for (mix, ways) in mixes
        .iter()
        .map(|mix| (mix, ways(mix)))
        .filter(|(_, ways)| !ways.is_zero())
    {
        let selection = format!("{{{}}}", entries(mix).iter().map(Value::brief).join(", "));
        rows.entry(if is_long {
            ways.text.clone()
        } else {
            selection.clone()
        })
        .or_insert((Vec::new(), ways))
        .0
        .push(selection);
    }
    (1..=MOST_ROWS).contains(&rows.len()).then_some(())?;
    let row = |(selections, ways): (Vec<String>, Formula)| {
        let more = if selections.len() > 3 {
            format!(" and {} more", selections.len() - 3)
        } else {
            String::new()
        };
        (
            vec![selections.iter().take(3).join(" ") + &more],
            number(selections.len()) * ways,
        )
    };
    let aim = if draw.is_ordered {
        "put each in order"
    } else {
        "pick the copies of each"
    };
    let share = if may_lead.contains(&false) {
        format!(". Keep the share in which {} fits", solver.wording.entry(0))
    } else {
        String::new()
    };
    let words =
        format!("List the selections that meet the condition, and count the ways to {aim}{share}");
    Some(
        Derivation::tabulating(
            words,
            &["selections"],
            rows.into_values().map(row).collect(),
        )
        .with_method(LISTING),
    )
}

/// The ways to draw so many of each item.
fn drawings(draw: &Draw, items: &[(Value, i128)], mix: &[i128]) -> Formula {
    let orders = multinomial(&mix.iter().copied().sorted().rev().collect_vec());
    let copies = items.iter().zip(mix).filter(|((_, copies), _)| *copies > 1);
    match (draw.repeats, draw.is_ordered) {
        _ if draw.is_multiset => orders,
        (true, _) => orders * product(copies.map(|((_, copies), taken)| power(*copies, *taken))),
        (false, is_ordered) => {
            product(copies.map(|((_, copies), taken)| binomial(*copies, *taken)))
                * factorial(if is_ordered { draw.size } else { 0 })
        }
    }
}
