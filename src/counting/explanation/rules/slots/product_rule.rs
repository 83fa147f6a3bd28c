//! The product rule: fill the places of a row in turn, the most restricted first.
//!
//! The rule needs the number of choices at each place not to depend on the earlier choices. With
//! repeats that always holds. Without them, it holds if each earlier slot lies wholly inside the
//! later one, so that its object is sure to be gone, or wholly outside it.

use indexmap::IndexMap;
use itertools::Itertools;

use super::row::{Row, Slot};
use crate::counting::explanation::condition::{entry, is_among, only_place};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::effort::spend;
use crate::counting::explanation::english::{capitalised, counted, either, listed, plural};
use crate::counting::explanation::formula::{Formula, falling, number, power, product};
use crate::counting::explanation::method::LISTING;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::rules::logic::cases;
use crate::counting::explanation::sketch::Sketch;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::wording::Wording;
use crate::counting::measure::{Op, Term, Test};
use crate::counting::value::Value;

/// Places with the same slot, which are filled together.
struct Stage<'a> {
    places: Vec<usize>,
    slot: &'a Slot,
    /// How many of the slot's objects the earlier stages leave.
    free: i128,
}

/// A row whose slots account for all of its tests.
pub(crate) fn product_rule(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let wording = &solver.wording;
    let row = Row::of(problem)?.without_idle_bars();
    if let Some(place) = row.slots.iter().position(Vec::is_empty) {
        let words = format!("No value fits {}", wording.entry(place));
        return Some(Derivation::impossible(words));
    }
    if !row.rest.is_empty() || row.slots.is_empty() {
        return None;
    }
    if let Some(derivation) = all_but_a_few(wording, &row) {
        return Some(derivation);
    }
    let stages = stages(&row.slots, row.repeats)?;
    let factor = |stage: &Stage| {
        (
            stage.sentence(wording, problem, &row),
            stage.ways(row.repeats),
        )
    };
    let mut derivation = Derivation::multiplying(stages.iter().map(factor));
    let first_places = stages.iter().filter_map(|stage| stage.places.first());
    let has_a_choice = stages.first().is_some_and(|stage| stage.free > 1);
    if !row.repeats && has_a_choice && !first_places.is_sorted() {
        derivation = derivation.prefaced("Fill the most restricted places first");
    }
    let derivation = derivation.sketched(sketch(&stages, &row));
    // With one place, all that was done was to try each value.
    if row.slots.len() == 1 && !problem.tests.is_empty() {
        return Some(derivation.with_method(LISTING));
    }
    Some(derivation)
}

/// One place that refuses only a few of many objects.
fn all_but_a_few(wording: &Wording, row: &Row) -> Option<Derivation> {
    const MOST_NAMED: usize = 24;
    const MOST_LISTED: usize = 16;
    let [slot] = &row.slots[..] else {
        return None;
    };
    let refused = row.values(&row.refused_by(slot));
    let are_few = (1..=MOST_NAMED).contains(&refused.len()) && 2 * refused.len() < slot.len();
    if !are_few || slot.len() <= MOST_LISTED {
        return None;
    }
    let stock = row.objects.len();
    let words = format!(
        "Of the {stock} values of {}, all will do but {}",
        wording.entry(0),
        listed(refused.iter().map(Value::brief))
    );
    let count = number(stock) - number(refused.len());
    Some(Derivation::one_step(LISTING, words, count))
}

/// The number of choices at each place.
fn sketch(stages: &[Stage], row: &Row) -> Option<Sketch> {
    let mut choices = vec![0; row.slots.len()];
    for stage in stages {
        for (used, place) in (0_i128..).zip(&stage.places) {
            choices[*place] = if row.repeats {
                stage.free
            } else {
                (stage.free - used).max(0)
            };
        }
    }
    Sketch::slots(&choices)
}

/// The ways to fill places with these slots, if the product rule applies.
pub(crate) fn ways_to_fill(slots: &[Slot], repeats: bool) -> Option<Formula> {
    let stages = stages(slots, repeats)?;
    Some(product(stages.iter().map(|stage| stage.ways(repeats))))
}

/// The stages in an order for which the product rule holds, if there is one.
fn stages(slots: &[Slot], repeats: bool) -> Option<Vec<Stage<'_>>> {
    let mut places_by_slot: IndexMap<&Slot, Vec<usize>> = IndexMap::new();
    for (place, slot) in slots.iter().enumerate() {
        places_by_slot.entry(slot).or_default().push(place);
    }
    // With repeats any order will do, so only the places that have no choice move forward.
    let priority = |slot: &Slot| {
        if repeats {
            slot.len().min(2)
        } else {
            slot.len()
        }
    };
    let mut stages: Vec<Stage> = Vec::new();
    for (slot, places) in places_by_slot
        .into_iter()
        .sorted_by_key(|(slot, _)| priority(slot))
    {
        let used = if repeats { 0 } else { used_up(slot, &stages)? };
        let free = slot.len().saturating_sub(used) as i128;
        stages.push(Stage { places, slot, free });
    }
    Some(stages)
}

/// How many of a slot's objects the earlier stages take. `None` if that depends on their choices.
fn used_up(slot: &Slot, earlier: &[Stage]) -> Option<usize> {
    let mut used = 0;
    for stage in earlier {
        match in_common(stage.slot, slot) {
            0 => {}
            shared if shared == stage.slot.len() => used += stage.places.len(),
            _ => return None,
        }
    }
    Some(used)
}

/// How many objects both slots allow.
fn in_common(one: &Slot, other: &Slot) -> usize {
    one.iter()
        .filter(|at| other.binary_search(at).is_ok())
        .count()
}

impl Stage<'_> {
    fn ways(&self, repeats: bool) -> Formula {
        let places = self.places.len() as i128;
        if repeats {
            power(self.free, places)
        } else {
            falling(self.free, places)
        }
    }

    /// Whether earlier stages have used none of its objects.
    fn is_untouched(&self) -> bool {
        self.free == self.slot.len() as i128
    }

    fn allows_all(&self, row: &Row) -> bool {
        self.slot.len() == row.objects.len()
    }

    /// Says how its places are filled.
    fn sentence(&self, wording: &Wording, problem: &Problem, row: &Row) -> String {
        let names = self.names(wording, row);
        if self.is_untouched() && self.free == 1 {
            return format!(
                "{} must be {}",
                capitalised(&names),
                wording.set(&row.values(self.slot))
            );
        }
        if self.free == 1 && self.places.len() == 1 && !self.allows_all(row) {
            let allowed = wording.group_of(&row.values(self.slot));
            return format!("Only one of {allowed} is left for {names}");
        }
        let takes_all_left = self.free == self.places.len() as i128 && self.free > 1;
        if !self.is_untouched() && self.allows_all(row) && takes_all_left {
            let remaining = counted(self.free, wording.item());
            return format!("Arrange the remaining {remaining} in the other places");
        }
        if self.places.len() == row.slots.len()
            && self.places.len() > 1
            && !row.repeats
            && self.allows_all(row)
        {
            return format!(
                "With no repeats, there are {} choices for {}, one fewer for the next, and so on",
                self.free,
                wording.entry(0)
            );
        }
        let source = self.source(wording, row);
        if let Some(barred) = self.barred(wording, problem, row) {
            let used = if self.is_untouched() {
                ""
            } else {
                " or one already used"
            };
            let choices = counted(self.free, "choice");
            return format!(
                "{} cannot be {barred}{used}, which leaves {choices}",
                capitalised(&names)
            );
        }
        // A kind that has a name is its own reason.
        match self
            .reason(wording, problem)
            .filter(|_| source.contains('{'))
        {
            Some(reason) => format!("Since {reason}, pick it from {source}"),
            None => format!("Pick {names} from {source}"),
        }
    }

    /// The one or two items that its only place refuses, if it allows more than that.
    fn barred(&self, wording: &Wording, problem: &Problem, row: &Row) -> Option<String> {
        let refused = row.values(&row.refused_by(self.slot));
        let is_draw = problem.draw().is_some() && wording.noun != "die";
        let are_few = (1..=2).contains(&refused.len()) && self.slot.len() > 2;
        (is_draw && are_few && self.places.len() == 1)
            .then(|| either(refused.iter().map(Value::brief).dedup()))
    }

    /// What the tests ask of its only place, unless they just name the items.
    fn reason(&self, wording: &Wording, problem: &Problem) -> Option<String> {
        let [place] = self.places[..] else {
            return None;
        };
        let names_items = |test: &Term| matches!(test, Term::Apply(Op::Test(Test::In), sides) if matches!(sides[..], [_, Term::Const(Value::Collection(_))]));
        let (own, _) =
            problem.partition_tests(|test| only_place(test) == Some(place) && !names_items(test));
        if own.is_empty() {
            return None;
        }
        wording.in_english(&Term::all(own))
    }

    /// Such as "the first and third digits", or "the other 4 digits" for those with no test.
    fn names(&self, wording: &Wording, row: &Row) -> String {
        let count = self.places.len();
        let is_the_rest = self.allows_all(row) && count < row.slots.len();
        if is_the_rest && count > 2 && wording.entries.is_empty() {
            return format!("the other {count} {}", plural(wording.noun));
        }
        wording.entries(&self.places)
    }

    /// What its places are filled from, such as "the 4 vowels not yet used".
    fn source(&self, wording: &Wording, row: &Row) -> String {
        let free = self.free;
        let values = row.values(self.slot);
        if !self.is_untouched() {
            if self.allows_all(row) {
                return format!("the {free} not yet used");
            }
            let set = wording.set(&values);
            if set.starts_with('{') {
                return format!("the {free} of {set} not yet used");
            }
            return format!("the {free} {} not yet used", wording.among(&values));
        }
        let set = wording.set(&values);
        match self.places.len() {
            1 if set.starts_with('{') => set,
            1 => format!("the {free} {}", wording.among(&values)),
            _ if row.repeats => format!(
                "{}, with {} for each",
                wording.group_of(&values),
                counted(free, "choice")
            ),
            _ if set.starts_with('{') => format!("{set}, with no repeats"),
            _ => format!("the {free} {}, with no repeats", wording.among(&values)),
        }
    }
}

/// Two slots overlap in part, so what goes in one decides how many are left for the other. Take two
/// cases, for an object outside the other slot and one inside it, and in each the overlap is gone.
pub(crate) fn overlap(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let row = Row::of(problem)?;
    if row.repeats || !row.rest.is_empty() {
        return None;
    }
    let (place, other) = first_crossing(&row.slots)?;
    let is_inside = |at: &&usize| row.slots[other].binary_search(at).is_ok();
    let (inside, outside): (Slot, Slot) = row.slots[place].iter().partition(is_inside);

    let name = solver.wording.entry(place);
    let mut both = Vec::new();
    for part in [outside, inside] {
        let values = row.values(&part);
        let verb = if values.len() > 1 { "is one of" } else { "is" };
        let words = format!("When {name} {verb} {}", solver.wording.group_of(&values));
        both.push((words, problem.and([is_among(entry(place), values)])));
    }
    let opening = format!(
        "What is left for {} depends on {name}, so take cases",
        solver.wording.entry(other)
    );
    cases(solver, &opening, both)
}

/// Two places whose slots overlap in part, with the smaller slot first and as small as can be.
fn first_crossing(slots: &[Slot]) -> Option<(usize, usize)> {
    const OBJECTS_PER_STEP: usize = 16;
    let by_size = (0..slots.len()).sorted_by_key(|place| slots[*place].len());
    for [place, other] in by_size.array_combinations() {
        let slot = &slots[place];
        if *slot == slots[other] {
            continue;
        }
        spend(1 + slot.len() / OBJECTS_PER_STEP)?;
        if (1..slot.len()).contains(&in_common(slot, &slots[other])) {
            return Some((place, other));
        }
    }
    None
}
