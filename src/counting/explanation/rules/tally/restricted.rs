//! Tests of counts on a row in which a few places are restricted.
//!
//! Take a case for each way to give those places a class, and within it a case for each mix (so
//! many of each class) in the other places. The counts are then known, so a case passes or fails
//! as a whole, and the product rule counts it.

use itertools::Itertools;

use super::classes::Tally;
use super::table::{MOST_ROWS, NO_MIX, how_to_draw, naming_the_classes, shares_in_words};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::english::{listed, plural};
use crate::counting::explanation::formula::{Formula, factorial, number, sum};
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::method::CASES;
use crate::counting::explanation::rules::slots::{Row, Slot, ways_to_fill};
use crate::counting::explanation::step::Step;

const MOST_STARTS: usize = 64;

/// The objects of one class that a restricted place allows.
#[derive(Clone)]
struct Part {
    class: usize,
    objects: Slot,
}

/// One row of the table.
struct Case {
    /// What each restricted place holds.
    start: Vec<Slot>,
    /// How many of each class the other places hold.
    mix: Vec<i128>,
    ways_to_start: Formula,
    ways_to_go_on: Formula,
}

impl Case {
    fn ways(&self) -> Formula {
        self.ways_to_start.clone() * self.ways_to_go_on.clone()
    }
}

/// Counts the rows that pass, unless there are too many cases.
pub(super) fn derive(tally: &Tally, row: &Row) -> Option<Derivation> {
    let places = row.restricted_places();
    let parts = places
        .iter()
        .map(|place| parts_of(tally, &row.slots[*place]));
    let starts = parts
        .multi_cartesian_product()
        .take(MOST_STARTS + 1)
        .collect_vec();
    if starts.len() > MOST_STARTS {
        return None;
    }
    let mut cases = Vec::new();
    for start in starts {
        cases.extend(cases_after(tally, &start)?);
        if cases.len() > MOST_ROWS {
            return None;
        }
    }
    if cases.is_empty() {
        return Some(Derivation::impossible(NO_MIX));
    }
    let mut steps = naming_the_classes(tally);
    if let [only] = &cases[..]
        && places.len() < row.slots.len()
    {
        let mut derivation = of_one_case(tally, row, &places, only);
        derivation.steps.splice(..0, steps);
        return Some(derivation);
    }
    steps.push(table(tally, row, &places, &cases));
    let total = sum(cases.iter().map(Case::ways));
    Some(Derivation::new(CASES, steps, total).concluding("The cases do not overlap, so add"))
}

/// Splits a slot by class.
fn parts_of(tally: &Tally, slot: &Slot) -> Vec<Part> {
    let mut parts = Vec::new();
    for (at, class) in tally.classes.iter().enumerate() {
        let mut objects = class.objects.clone();
        objects.retain(|object| slot.binary_search(object).is_ok());
        if !objects.is_empty() {
            parts.push(Part { class: at, objects });
        }
    }
    parts
}

/// The cases that pass, among those in which the restricted places hold these parts.
fn cases_after(tally: &Tally, start: &[Part]) -> Option<Vec<Case>> {
    let repeats = tally.draw.repeats;
    let slots = start.iter().map(|part| part.objects.clone()).collect_vec();
    let ways_to_start = ways_to_fill(&slots, repeats)?;
    if ways_to_start.is_zero() {
        return Some(Vec::new());
    }
    let other_places = tally.draw.size - start.len() as i128;
    let mut stocks = tally.stocks();
    let mut orders = number(1);
    if !repeats {
        for part in start {
            stocks[part.class] -= 1;
        }
        orders = factorial(other_places);
    }
    let passes = |mix: &Vec<i128>| tally.passes(&together_with(mix, start));
    let mixes = try_filter(tally.mixes(other_places, &stocks)?, passes)?;
    if mixes.len() > MOST_ROWS {
        return None;
    }
    let cases = mixes.into_iter().map(|mix| Case {
        start: slots.clone(),
        ways_to_start: ways_to_start.clone(),
        ways_to_go_on: tally.ways(&mix, &stocks) * orders.clone(),
        mix,
    });
    Some(cases.collect())
}

/// The mix of the whole row, from that of the other places.
fn together_with(mix: &[i128], start: &[Part]) -> Vec<i128> {
    let mut whole = mix.to_vec();
    for part in start {
        whole[part.class] += 1;
    }
    whole
}

/// The product rule, for the only case that passes. `places` are the restricted ones.
fn of_one_case(tally: &Tally, row: &Row, places: &[usize], case: &Case) -> Derivation {
    let wording = tally.wording;
    let holds = |(place, slot): (&usize, &Slot)| {
        let kind = wording.kind_of(&row.values(slot));
        format!("{} is {}", wording.entry(*place), wording.belonging(&kind))
    };
    let start = listed(places.iter().zip(&case.start).map(holds));
    let rest = tally.amounts(&tally.shares(&case.mix));
    let mut factors = Vec::new();
    if case.ways_to_start.text != "1" {
        let words = format!("Pick {}", wording.entries(places));
        factors.push((words, case.ways_to_start.clone()));
    }
    let words = format!("For the rest, {}", how_to_go_on(tally));
    factors.push((words, case.ways_to_go_on.clone()));
    Derivation::multiplying(factors).prefaced(format!(
        "The condition holds just when {start}, and the rest make up {rest}"
    ))
}

/// The clause that says how the places with no restriction are filled.
fn how_to_go_on(tally: &Tally) -> String {
    if tally.draw.repeats {
        return how_to_draw(tally);
    }
    "choose that many of each kind from those not yet used, and put them in order".to_owned()
}

/// The step that lists the cases. `places` are the restricted ones.
fn table(tally: &Tally, row: &Row, places: &[usize], cases: &[Case]) -> Step {
    let wording = tally.wording;
    let restricted = wording.entries(places);
    let others = format!("other {}", plural(wording.noun));
    let words = format!(
        "Take cases on {restricted}, and on what the {others} are. For those, {}",
        how_to_go_on(tally)
    );
    let mut rows = Vec::new();
    for case in cases {
        let mut sets = case.start.iter().map(|slot| wording.set(&row.values(slot)));
        let mix = shares_in_words(tally, &case.mix).join(", ");
        rows.push(vec![sets.join("; "), mix, case.ways().working()]);
    }
    let headings = [restricted.trim_start_matches("the "), &others, "ways"];
    Step::says(words).with_table(headings, rows)
}
