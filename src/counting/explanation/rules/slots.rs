//! The product rule: fill the places of a row one at a time, the most restricted first.

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;

use super::logic::cases;
use crate::counting::explanation::condition::{
    entry, is, is_among, is_of_each, measure_of, only_place, places, replaced,
};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::{counted, is_word, plural};
use crate::counting::explanation::formula::{Formula, falling, number, power, sum};
use crate::counting::explanation::listing::{MOST_LISTED, try_filter};
use crate::counting::explanation::method::{LISTING, TRYING};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::solver::shortest;
use crate::counting::family::{Solutions, Tuples};
use crate::counting::measure::{Measure, Reduce, Term, Test};
use crate::counting::value::Value;

/// The objects that a place may hold, as their ascending numbers in a list.
pub(super) type Slot = Vec<usize>;

/// Places in a row, each with the objects that the tests of it alone allow.
pub(super) struct Row {
    pub objects: Vec<Value>,
    pub slots: Vec<Slot>,
    pub repeats: bool,
    /// The tests that the slots do not account for.
    pub rest: Vec<Term>,
}

impl Row {
    pub fn of(problem: &Problem) -> Option<Row> {
        let mut row = match problem.family.downcast::<Tuples>() {
            Some(tuples) => Row::of_tuples(tuples)?,
            None => {
                let draw = problem
                    .draw()
                    .filter(|draw| draw.is_ordered && !draw.is_multiset && draw.size <= 200)?;
                let objects = draw.objects()?;
                Row {
                    slots: vec![(0..objects.len()).collect(); draw.size as usize],
                    objects,
                    repeats: draw.repeats,
                    rest: Vec::new(),
                }
            }
        };
        for test in &problem.tests {
            let (tests, objects) = (std::slice::from_ref(test), &row.objects);
            let narrow = |slot: &mut Slot, length: usize| {
                let fits =
                    |at: &usize| problem.passes(tests, vec![objects.get(*at)?.clone(); length]);
                try_filter(slot.clone(), fits).map(|fitting| *slot = fitting)
            };
            match only_place(test) {
                Some(place) => narrow(row.slots.get_mut(place)?, place + 1)?,
                None if is_of_each(test) && !row.slots.is_empty() => {
                    row.slots.iter_mut().try_for_each(|slot| narrow(slot, 1))?
                }
                None if is(test, Reduce::Unique) && objects.iter().all_unique() => {
                    row.repeats = false
                }
                None => row.rest.push(test.clone()),
            }
        }
        Some(row)
    }

    fn of_tuples(tuples: &Tuples) -> Option<Row> {
        let mut objects = IndexSet::new();
        let slot = |source: &Term| {
            let items = source
                .constant()?
                .to_collection()
                .ok()
                .filter(|items| items.letters() <= MOST_LISTED)?;
            Some(
                items
                    .items()
                    .map(|item| objects.insert_full(item).0)
                    .sorted()
                    .collect(),
            )
        };
        let slots = tuples.sources.iter().map(slot).collect::<Option<_>>()?;
        Some(Row {
            objects: objects.into_iter().collect(),
            slots,
            repeats: true,
            rest: Vec::new(),
        })
    }

    pub fn values(&self, slot: &[usize]) -> Vec<Value> {
        slot.iter()
            .filter_map(|at| self.objects.get(*at))
            .cloned()
            .collect()
    }
}

/// Places with the same slot, which are filled together.
pub(super) struct Stage<'a> {
    places: Vec<usize>,
    slot: &'a Slot,
    /// How many of the slot's objects are still free.
    free: i128,
    pub ways: Formula,
}

fn shared(a: &Slot, b: &Slot) -> usize {
    a.iter().filter(|at| b.binary_search(at).is_ok()).count()
}

/// The order in which to fill the slots, if there is one in which no number of choices depends on an earlier choice.
pub(super) fn stages(slots: &[Slot], repeats: bool) -> Option<Vec<Stage<'_>>> {
    let mut alike: IndexMap<&Slot, Vec<usize>> = IndexMap::new();
    slots
        .iter()
        .enumerate()
        .for_each(|(place, slot)| alike.entry(slot).or_default().push(place));
    let mut stages: Vec<Stage> = Vec::new();
    for (slot, places) in alike.into_iter().sorted_by_key(|(slot, _)| {
        if repeats {
            slot.len().min(2)
        } else {
            slot.len()
        }
    }) {
        let mut free = slot.len() as i128;
        for earlier in stages.iter().filter(|_| !repeats) {
            match shared(earlier.slot, slot) {
                0 => {}
                all if all == earlier.slot.len() => {
                    free = (free - earlier.places.len() as i128).max(0)
                }
                _ => return None,
            }
        }
        let ways = if repeats {
            power(free, places.len() as i128)
        } else {
            falling(free, places.len() as i128)
        };
        stages.push(Stage {
            places,
            slot,
            free,
            ways,
        });
    }
    Some(stages)
}

pub(super) fn product_rule(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let row = Row::of(problem)?;
    if let Some(place) = row.slots.iter().position(Vec::is_empty) {
        return Some(Derivation::impossible(format!(
            "No value fits {}",
            solver.wording.entry(place)
        )));
    }
    let stages = stages(&row.slots, row.repeats).filter(|_| row.rest.is_empty())?;
    let step = |Stage {
                    places,
                    slot,
                    free,
                    ways,
                }: &Stage| {
        let is_rest = stages.len() > 1
            && places.len() > 2
            && slot.len() == row.objects.len()
            && solver.wording.entries.is_empty();
        let filled = match is_rest {
            true => format!("the other {} {}", places.len(), plural(solver.wording.noun)),
            false => solver.wording.entries(places),
        };
        let (set, used) = (
            solver.wording.set(&row.values(slot)),
            slot.len() as i128 - free,
        );
        let source = match (slot.len(), used) {
            (1, 0) => return (format!("Set {filled} to {set}"), ways.clone()),
            (all, 1..)
                if all == row.objects.len() && *free == places.len() as i128 && *free > 1 =>
            {
                return (
                    format!(
                        "Arrange the remaining {} in the other places",
                        counted(*free, solver.wording.item())
                    ),
                    ways.clone(),
                );
            }
            (_, 0) if places.len() == 1 && is_word(&set) => format!("from the {free} {set}"),
            (_, 0) if places.len() == 1 && row.values(slot).iter().all_equal() => {
                format!("from the {free} copies of {set}")
            }
            (_, 0) if places.len() == 1 => format!("from {set}"),
            (_, 0) if row.repeats => {
                format!("from {set}, with {} for each", counted(*free, "choice"))
            }
            (_, 0) => format!(
                "from the {free} {}, with no repeats",
                solver.wording.among(&row.values(slot))
            ),
            (all, _) if all == row.objects.len() => format!("from the {free} not yet used"),
            _ => format!(
                "from the {free} {} not yet used",
                solver.wording.among(&row.values(slot))
            ),
        };
        (format!("Pick {filled} {source}"), ways.clone())
    };
    let derivation = Derivation::multiplying(stages.iter().map(step));
    (!stages.is_empty()).then(|| {
        if row.slots.len() == 1 && !problem.tests.is_empty() {
            derivation.with_method(LISTING)
        } else {
            derivation
        }
    })
}

/// Two slots that overlap in part: what goes in one decides how many are left for the other.
pub(super) fn overlap(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let row = Row::of(problem).filter(|row| !row.repeats && row.rest.is_empty())?;
    let by_size = row
        .slots
        .iter()
        .enumerate()
        .sorted_by_key(|(_, slot)| slot.len())
        .collect_vec();
    let (place, slot, other) = by_size.iter().enumerate().find_map(|(at, (place, slot))| {
        let crossing = by_size
            .iter()
            .skip(at + 1)
            .find(|(_, other)| (1..slot.len()).contains(&shared(slot, other)))?;
        Some((*place, *slot, crossing.1))
    })?;
    let (inside, outside): (Slot, Slot) =
        slot.iter().partition(|at| other.binary_search(at).is_ok());
    let case = |part: Slot| {
        let (values, name) = (row.values(&part), solver.wording.entry(place));
        let words = format!(
            "When {name} is {}{}",
            if part.len() > 1 { "in " } else { "" },
            solver.wording.set(&values)
        );
        (words, problem.and([is_among(entry(place), values)]))
    };
    let opening = format!(
        "The choice of {} changes what is left for another place, so take cases",
        solver.wording.entry(place)
    );
    cases(solver, &opening, vec![case(outside), case(inside)])
}

/// A test that ties entries together: try each value of one of them.
pub(super) fn by_entry(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    const MOST_VALUES: [usize; 2] = [40, 10];
    let most = *MOST_VALUES.get(usize::from(problem.splits))?;
    let tied = problem
        .tests
        .iter()
        .filter_map(places)
        .filter(|places| places.len() > 1)
        .collect_vec();
    let is_sorted = problem
        .tests
        .iter()
        .any(|test| matches!(measure_of(test), Some((Measure::Trend(_), _))));
    let tied = if tied.is_empty() && is_sorted {
        problem.tests.iter().filter_map(places).collect()
    } else {
        tied
    };
    let counts = tied.iter().flatten().counts();
    let values = |place: usize| match problem.family.downcast::<Solutions>() {
        Some(sum) => Some(
            (0..=sum.total / sum.coefficient(place as i128))
                .take(most + 1)
                .map(Value::number)
                .collect_vec(),
        ),
        None if problem.draw().is_some_and(|draw| !draw.is_ordered) => {
            Some(problem.draw()?.items.items().take(most + 1).collect())
        }
        None => Row::of(problem).and_then(|row| {
            Some(
                row.values(row.slots.get(place)?)
                    .into_iter()
                    .unique()
                    .collect(),
            )
        }),
    };
    let busiest = counts
        .iter()
        .sorted_by_key(|(place, count)| (std::cmp::Reverse(**count), **place))
        .map(|(place, _)| **place);
    let open = busiest
        .filter_map(|place| Some((place, values(place)?)))
        .filter(|(_, values)| values.len() <= most);
    let tried = if problem.splits == 0 { 3 } else { 1 };
    shortest(
        open.take(tried)
            .filter_map(|(place, values)| each_value(solver, problem, place, values)),
    )
}

fn each_value(
    solver: &Solver,
    problem: &Problem,
    place: usize,
    values: Vec<Value>,
) -> Option<Derivation> {
    const MOST_ROWS: usize = 14;
    let mut rows: IndexMap<String, (Vec<Value>, Derivation)> = IndexMap::new();
    for value in values {
        let fixed = Term::Const(value.clone());
        let tests = replaced(&problem.tests, &entry(place), &fixed);
        let case = problem.with(
            tests
                .into_iter()
                .chain([Term::of(Test::Equal, [entry(place), fixed])]),
        );
        let derivation = solver.solve(&Problem {
            splits: problem.splits + 1,
            ..case
        })?;
        if !derivation.formula.is_zero() {
            rows.entry(derivation.formula.script())
                .or_insert((Vec::new(), derivation))
                .0
                .push(value);
        }
    }
    let name = solver.wording.entry(place);
    let Some((values, example)) = rows
        .values()
        .next()
        .filter(|_| rows.len() <= MOST_ROWS)
        .cloned()
    else {
        return rows
            .is_empty()
            .then(|| Derivation::impossible(format!("No value of {name} leaves a way to go on")));
    };
    let ways =
        |(values, case): &(Vec<Value>, Derivation)| number(values.len()) * case.formula.clone();
    let (set, first, total) = (
        solver.wording.set(&values),
        values.first()?.brief(),
        sum(rows.values().map(ways)),
    );
    if rows.len() == 1 && example.formula.text == "1" {
        let words =
            format!("Try each value of {name}. Only {set} can be finished, in just one way");
        let numbers = values
            .iter()
            .map(Value::to_i128)
            .collect::<Option<Vec<_>>>()
            .unwrap_or_default();
        let count = match numbers[..] {
            [first, _, _, .., last]
                if problem.splits == 0 && numbers.iter().copied().eq(first..=last) =>
            {
                number(last) - first + 1
            }
            _ => total,
        };
        return Some(Derivation::one_step(TRYING, words, count));
    }
    let example = example.into_step(format!("Take cases on {name}. Suppose that it is {first}"));
    let mut derivation = match rows.len() {
        1 => Derivation::one_step(
            TRYING,
            format!("Each of {set} leaves as many ways, and no other value leaves any"),
            total,
        ),
        _ => {
            let cells = rows
                .values()
                .map(|row| (vec![solver.wording.set(&row.0)], ways(row)))
                .collect();
            Derivation::tabulating(
                "Do the same for each value that leaves any way",
                &[name.trim_start_matches("the ")],
                cells,
            )
            .with_method(TRYING)
        }
    };
    derivation.steps.insert(0, example);
    Some(derivation)
}
