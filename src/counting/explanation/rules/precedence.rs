//! Who comes before whom, by symmetry.
//!
//! If the other tests cannot tell some items apart, those items stand in each of their orders
//! equally often. So a test of their order keeps the same fraction of the members as of the orders.

use itertools::Itertools;

use super::seating::{fits_at, seating};
use crate::counting::explanation::condition::{MeasureTest, is, measure_of, only_place};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::english::listed;
use crate::counting::explanation::formula::{Formula, factorial, factorials, number, power};
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::method::SYMMETRY;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::wording::Wording;
use crate::counting::measure::{Measure, Term};
use crate::counting::value::{Value, belongs};

/// The most items whose orders are all tried.
const MOST_TRIED: usize = 5;
const MOST_ORDERS_SHOWN: usize = 8;

/// Tests of order that are linked by the objects that they name.
struct Component {
    tests: Vec<Term>,
    objects: Vec<Value>,
}

/// The orders of a component's objects that pass its tests.
enum PassingOrders {
    /// All of one kind come before all of the next, and so on. The order within a kind is free.
    Chain(Vec<Vec<Value>>),
    Listed(Vec<Vec<Value>>),
}

/// The fraction of the members that a component keeps, and why.
struct Fraction {
    words: String,
    passing: Formula,
    all: Formula,
}

pub(super) fn by_symmetry(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = seating(problem)?.draw;
    let is_of_order =
        |test: &Term| objects_ordered_by(test, &draw).is_some_and(|all| all.len() > 1);
    let (mut of_order, rest) = problem.partition_tests(is_of_order);
    if of_order.is_empty() {
        return None;
    }
    let mut fractions = Vec::new();
    while !of_order.is_empty() {
        let component = Component::take_from(&mut of_order, &draw)?;
        let is_blind = |test| treats_alike(problem, test, &component.objects);
        if !rest.iter().all(is_blind) {
            return None;
        }
        let orders = component
            .as_chain(&draw)
            .or_else(|| component.by_trying(problem))?;
        fractions.push(Fraction::of(&solver.wording, &component.objects, &orders));
    }
    let unordered = solver
        .solve(&problem.with(rest))?
        .prefaced("For now, ignore the required order")
        .under_method(SYMMETRY);
    Some(times_fractions(unordered, fractions))
}

/// Multiplies by each fraction, with one step for a run of equal ones.
fn times_fractions(mut derivation: Derivation, fractions: Vec<Fraction>) -> Derivation {
    let is_same =
        |one: &Fraction, other: &Fraction| one.passing == other.passing && one.all == other.all;
    for (alike, fraction) in fractions.into_iter().dedup_by_with_count(is_same) {
        let Fraction {
            mut words,
            passing,
            all,
        } = fraction;
        if alike > 1 {
            words += &format!(". The same goes for each of {alike} such sets of items");
        }
        let passing = power(passing, alike as i128);
        let all = power(all, alike as i128);
        derivation = derivation.followed_by(words, |count| count * passing / all);
    }
    derivation
}

impl Fraction {
    fn of(wording: &Wording, objects: &[Value], orders: &PassingOrders) -> Fraction {
        let (passing, outcome) = match orders {
            PassingOrders::Chain(kinds) => {
                let within_kinds = factorials(kinds.iter().map(|kind| kind.len() as i128));
                let order = kinds.iter().map(|kind| wording.set(kind)).join(" before ");
                (within_kinds, format!("put {order}"))
            }
            PassingOrders::Listed(orders) => {
                let written = |order: &Vec<Value>| order.iter().map(Value::brief).join(" ");
                let shown = listed(orders.iter().map(|order| format!("({})", written(order))));
                (number(orders.len()), format!("do, namely {shown}"))
            }
        };
        let size = objects.len() as i128;
        let words = format!(
            "Look only at {}. Those {size} come in each of their {size}! orders equally often, \
             and only {} of those will {outcome}",
            wording.names_of(objects),
            passing.text
        );
        Fraction {
            words,
            passing,
            all: factorial(size),
        }
    }
}

impl Component {
    /// Takes out the first test, and all that are linked to it, directly or through others.
    fn take_from(tests: &mut Vec<Term>, draw: &Draw) -> Option<Component> {
        let mut component = Component {
            tests: Vec::new(),
            objects: objects_ordered_by(tests.first()?, draw)?,
        };
        while let Some(index) = tests
            .iter()
            .position(|test| component.is_linked_to(test, draw))
        {
            let test = tests.remove(index);
            let named = objects_ordered_by(&test, draw)?;
            let mut objects = draw.objects()?;
            objects.retain(|object| component.objects.contains(object) || named.contains(object));
            component.objects = objects;
            component.tests.push(test);
        }
        Some(component)
    }

    fn is_linked_to(&self, test: &Term, draw: &Draw) -> bool {
        let mut named = objects_ordered_by(test, draw).into_iter().flatten();
        named.any(|object| self.objects.contains(&object))
    }

    /// It applies if the tests put one kind before the next, and that before a third, and so on.
    fn as_chain(&self, draw: &Draw) -> Option<PassingOrders> {
        let links = self.tests.iter().map(|test| kinds_in(test, draw));
        let mut links: Vec<Vec<Vec<Value>>> = links.collect::<Option<_>>()?;
        let follows_another = |kind| links.iter().any(|link| link.last() == kind);
        let start = links
            .iter()
            .position(|link| !follows_another(link.first()))?;
        let mut chain = links.remove(start);
        while let Some(next) = links.iter().position(|link| link.first() == chain.last()) {
            chain.extend(links.remove(next).pop());
        }
        let are_disjoint = chain
            .iter()
            .flat_map(|kind| kind.iter().unique())
            .all_unique();
        if !links.is_empty() || !are_disjoint || chain.iter().any(Vec::is_empty) {
            return None;
        }
        Some(PassingOrders::Chain(chain))
    }

    /// Tries every order of a few different objects, of which only a few may pass.
    fn by_trying(&self, problem: &Problem) -> Option<PassingOrders> {
        let size = self.objects.len();
        if size > MOST_TRIED || !self.objects.iter().all_unique() {
            return None;
        }
        let every_order = self.objects.iter().cloned().permutations(size);
        let orders = try_filter(every_order, |order| {
            problem.passes(&self.tests, order.clone())
        })?;
        let are_few = (1..=MOST_ORDERS_SHOWN).contains(&orders.len());
        are_few.then_some(PassingOrders::Listed(orders))
    }
}

/// The objects of each kind that a measure names.
fn kinds_in(measure: &Term, draw: &Draw) -> Option<Vec<Vec<Value>>> {
    let (_, kinds) = measure_of(measure)?;
    kinds.iter().map(|kind| draw.of_kind(kind)).collect()
}

/// The objects that a test names, if it asks only which come before which.
fn objects_ordered_by(test: &Term, draw: &Draw) -> Option<Vec<Value>> {
    let is_before = |part: &Term| is(part, Measure::Before);
    let measures = MeasureTest::of(std::slice::from_ref(test), is_before)?.measures;
    let kinds = measures
        .iter()
        .filter_map(measure_of)
        .flat_map(|(_, kinds)| kinds)
        .collect_vec();
    let mut objects = draw.objects()?;
    objects.retain(|object| kinds.iter().any(|kind| belongs(object, kind) == Ok(true)));
    Some(objects)
}

/// Whether a test is sure not to notice these objects changing places with each other.
fn treats_alike(problem: &Problem, test: &Term, objects: &[Value]) -> bool {
    if let Some(place) = only_place(test) {
        let fits = |object| fits_at(problem, test, place, object);
        return objects.iter().map(fits).all_equal();
    }
    let Some((Measure::Adjacent { .. } | Measure::Together { .. } | Measure::Apart { .. }, kinds)) =
        measure_of(test.denied().unwrap_or(test))
    else {
        return false;
    };
    let holds_all_or_none = |kind: &Value| {
        objects
            .iter()
            .map(|one| belongs(one, kind).ok())
            .all_equal()
    };
    kinds.into_iter().all(holds_all_or_none)
}
