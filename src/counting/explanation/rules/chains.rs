//! Entries that are compared with each other, or that have their place by being sorted.

use itertools::Itertools;

use super::slots::Row;
use crate::counting::explanation::condition::only_place;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::counted;
use crate::counting::explanation::formula::{
    Formula, binomial, factorial, falling, number, power, powers,
};
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::method::{PRODUCT_RULE, SYMMETRY};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::measure::{Op, Term, Test};

/// Places in a line, and how each is related to the next.
struct Chain {
    places: Vec<usize>,
    links: Vec<Test>,
}

/// The tests as chains that share no place, with a chain of one for each place that they leave alone.
fn chains(row: &Row) -> Option<Vec<Chain>> {
    let mut chains = (0..row.slots.len())
        .map(|place| Chain {
            places: vec![place],
            links: Vec::new(),
        })
        .collect_vec();
    let mut open = row.rest.iter().collect_vec();
    while let Some(test) = open.pop() {
        let Term::Apply(Op::Test(link), sides) = test else {
            return None;
        };
        let (low, high) = sides
            .iter()
            .map(|side| side.position(None))
            .collect::<Option<Vec<_>>>()?
            .into_iter()
            .collect_tuple()?;
        let later = chains.remove(
            chains
                .iter()
                .position(|chain| chain.places.first() == Some(&high))?,
        );
        let earlier = chains
            .iter_mut()
            .find(|chain| chain.places.last() == Some(&low))?;
        earlier.places.extend(later.places);
        earlier.links.extend([*link].into_iter().chain(later.links));
    }
    Some(chains)
}

pub(super) fn of_entries(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let row =
        Row::of(problem).filter(|row| !row.rest.is_empty() && row.objects.iter().all_unique())?;
    let (tied, loose): (Vec<Chain>, Vec<Chain>) = chains(&row)?
        .into_iter()
        .partition(|chain| !chain.links.is_empty());
    let loose = loose
        .into_iter()
        .flat_map(|chain| chain.places)
        .collect_vec();
    if !row.repeats {
        return without_repeats(solver, &row, &tied);
    }
    let options = |place: &usize| row.slots.get(*place).map_or(0, Vec::len) as i128;
    let rest = (!loose.is_empty()).then(|| {
        (
            format!("Pick {} freely", solver.wording.entries(&loose)),
            powers(loose.iter().map(|place| number(options(place)))),
        )
    });
    let factors = tied
        .iter()
        .map(|chain| with_repeats(solver, &row, chain))
        .collect::<Option<Vec<_>>>()?;
    Some(Derivation::multiplying(factors.into_iter().chain(rest)))
}

fn with_repeats(
    solver: &Solver,
    row: &Row,
    Chain { places, links }: &Chain,
) -> Option<(String, Formula)> {
    let options = places
        .iter()
        .filter_map(|place| row.slots.get(*place))
        .all_equal_value()
        .ok()?
        .len() as i128;
    let names = solver
        .wording
        .entries(&places.iter().copied().sorted().collect_vec());
    let [equal, unequal, less, at_most] = [Test::Equal, Test::NotEqual, Test::Less, Test::AtMost]
        .map(|link| links.iter().filter(|used| **used == link).count() as i128);
    let size = less + at_most + 1;
    Some(match (unequal, less, at_most) {
        _ if options == 0 || equal + unequal + less + at_most < links.len() as i128 => return None,
        (0, 0, 0) => (
            format!("Pick one of {options} values for all of {names}"),
            number(options),
        ),
        (_, 0, 0) => (
            format!(
                "Pick {names} in turn, with {options} choices at first, and {} wherever one must differ from the one before",
                options - 1
            ),
            number(options) * power(options - 1, unequal),
        ),
        (0, _, 0) => (
            format!(
                "Choose {size} different values of the {options} for {names}, whose order is then forced"
            ),
            binomial(options, size),
        ),
        (0, ..) => (
            format!(
                "For {names}, make each `<=` a `<` by adding 1 to all that follows it. Then choose {size} different values of {}, whose order is forced",
                options + at_most
            ),
            binomial(options + at_most, size),
        ),
        _ => return None,
    })
}

fn without_repeats(solver: &Solver, row: &Row, tied: &[Chain]) -> Option<Derivation> {
    let is_rising = |chain: &Chain| {
        chain
            .links
            .iter()
            .all(|link| matches!(link, Test::Less | Test::AtMost))
    };
    (row.slots.iter().all(|slot| slot.len() == row.objects.len())
        && tied.iter().all(is_rising)
        && tied.len() <= 6)
        .then_some(())?;
    let (stock, size) = (row.objects.len() as i128, row.slots.len() as i128);
    let all = Derivation::one_step(
        SYMMETRY,
        format!("With no condition, fill the {size} places from the {stock} items"),
        falling(stock, size),
    );
    Some(tied.iter().fold(all, |all, Chain { places, .. }| {
        let (names, size) = (
            solver
                .wording
                .entries(&places.iter().copied().sorted().collect_vec()),
            places.len() as i128,
        );
        all.followed_by(
            format!("Of the {size}! equally common orders of {names}, one is wanted"),
            |all| all / factorial(size),
        )
    }))
}

/// A selection with some of its sorted entries known. The others lie in the stretches between those.
pub(super) fn in_selection(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw().filter(|draw| {
        !draw.is_ordered && !draw.repeats && !draw.items.has_copies() && draw.size <= 100
    })?;
    let (objects, size) = (draw.objects()?, draw.size as usize);
    (!problem.tests.is_empty()
        && problem
            .tests
            .iter()
            .all(|test| only_place(test).is_some_and(|place| place < size)))
    .then_some(())?;
    let slot = |place: usize| {
        let tests = problem
            .partition_tests(|test| only_place(test) == Some(place))
            .0;
        try_filter(0..objects.len(), |at| {
            problem.passes(&tests, vec![objects.get(*at)?.clone(); place + 1])
        })
    };
    let slots = (0..size).map(slot).collect::<Option<Vec<_>>>()?;
    let known = slots
        .iter()
        .enumerate()
        .filter(|(_, slot)| slot.len() == 1)
        .map(|(place, slot)| (place, slot[0]));
    let (mut factors, mut next_place, mut next_object) = (Vec::new(), 0, 0);
    for (place, object) in known.chain([(size, objects.len())]) {
        if object < next_object {
            return Some(Derivation::impossible(
                "The entries of a selection rise, so it cannot have those",
            ));
        }
        let (between, places) = (next_object..object, (next_place..place).collect_vec());
        let fitting = |place: &usize| {
            slots[*place]
                .iter()
                .filter(|at| between.contains(at))
                .map(|at| objects[*at].clone())
                .collect_vec()
        };
        if !places.is_empty() {
            let usable = places.iter().map(fitting).max_by_key(Vec::len)?;
            places
                .iter()
                .all(|place| fitting(place) == usable)
                .then_some(())?;
            let (stock, names) = (usable.len() as i128, solver.wording.entries(&places));
            let ways = if places.len() == 1 {
                number(stock)
            } else {
                binomial(stock, places.len() as i128)
            };
            factors.push((
                format!(
                    "Choose {names} from the {} that fit, {}",
                    counted(stock, "item"),
                    solver.wording.set(&usable)
                ),
                ways,
            ));
        }
        (next_place, next_object) = (place + 1, object + 1);
    }
    Some(match factors.is_empty() {
        true => Derivation::one_step(PRODUCT_RULE, "That settles the whole selection", number(1)),
        false => Derivation::multiplying(factors).prefaced("Put the selection in rising order"),
    })
}
