//! A selection with some of its sorted entries known, as in "the third smallest is 7".
//!
//! The known entries cut the items into stretches. The other entries are chosen within their own
//! stretch, independently of the other stretches, so the product rule applies.

use std::ops::Range;

use itertools::Itertools;

use crate::counting::explanation::condition::only_place;
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::english::counted;
use crate::counting::explanation::formula::{Formula, binomial, number};
use crate::counting::explanation::listing::try_filter;
use crate::counting::explanation::method::PRODUCT_RULE;
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::rules::slots::Slot;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::wording::Wording;
use crate::counting::value::Value;

const MOST_PLACES: usize = 100;

/// What the known entries leave to be chosen.
enum Layout {
    /// The known entries do not rise.
    OutOfOrder,
    Stretches(Vec<Stretch>),
}

/// The places between two known entries, and the objects that each of them may hold.
struct Stretch {
    places: Vec<usize>,
    usable: Slot,
}

/// A set of different items, each of whose tests sees one of its sorted entries.
pub(crate) fn in_selection(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let draw = problem.draw().filter(Draw::is_set_of_different_items)?;
    let size = usize::try_from(draw.size).ok()?;
    let is_of_one_place = |test| only_place(test).is_some_and(|place| place < size);
    if size > MOST_PLACES || problem.tests.is_empty() || !problem.tests.iter().all(is_of_one_place)
    {
        return None;
    }
    let objects = draw.objects()?;
    let mut slots = Vec::new();
    for place in 0..size {
        let (tests, _) = problem.partition_tests(|test| only_place(test) == Some(place));
        let fits = |at: &usize| problem.passes_at(&tests, place, &objects[*at]);
        slots.push(try_filter(0..objects.len(), fits)?);
    }
    Some(Layout::of(&slots, objects.len())?.derivation(&solver.wording, &objects))
}

impl Layout {
    /// Cuts the places at those whose slot has one object, of the `stock` that there are.
    fn of(slots: &[Slot], stock: usize) -> Option<Layout> {
        let known = slots.iter().enumerate().filter(|(_, slot)| slot.len() == 1);
        let cuts = known.map(|(place, slot)| (place, slot[0]));
        let past_the_end = (slots.len(), stock);
        let mut stretches = Vec::new();
        let mut next_place = 0;
        let mut next_object = 0;
        for (place, object) in cuts.chain([past_the_end]) {
            if object < next_object {
                return Some(Layout::OutOfOrder);
            }
            if next_place < place {
                stretches.push(Stretch::of(slots, next_place..place, next_object..object)?);
            }
            next_place = place + 1;
            next_object = object + 1;
        }
        Some(Layout::Stretches(stretches))
    }

    fn derivation(&self, wording: &Wording, objects: &[Value]) -> Derivation {
        let Layout::Stretches(stretches) = self else {
            let words = "The entries of a selection rise, so it cannot have those";
            return Derivation::impossible(words);
        };
        if stretches.is_empty() {
            let words = "That settles the whole selection";
            return Derivation::one_step(PRODUCT_RULE, words, number(1));
        }
        let factors = stretches
            .iter()
            .map(|stretch| stretch.factor(wording, objects));
        Derivation::multiplying(factors).prefaced("Put the selection in rising order")
    }
}

impl Stretch {
    /// `None` unless all of these places allow the same ones of these objects.
    fn of(slots: &[Slot], places: Range<usize>, objects: Range<usize>) -> Option<Stretch> {
        let within = |slot: &Slot| {
            slot.iter()
                .copied()
                .filter(|at| objects.contains(at))
                .collect_vec()
        };
        let usable = slots[places.clone()]
            .iter()
            .map(within)
            .all_equal_value()
            .ok()?;
        Some(Stretch {
            places: places.collect(),
            usable,
        })
    }

    /// The ways to fill it, and the sentence for that.
    fn factor(&self, wording: &Wording, objects: &[Value]) -> (String, Formula) {
        let stock = self.usable.len() as i128;
        let ways = match self.places.len() {
            1 => number(stock),
            size => binomial(stock, size as i128),
        };
        let usable = self
            .usable
            .iter()
            .map(|at| objects[*at].clone())
            .collect_vec();
        let words = format!(
            "Choose {} from the {} that fit, {}",
            wording.entries(&self.places),
            counted(stock, "item"),
            wording.set(&usable)
        );
        (words, ways)
    }
}
