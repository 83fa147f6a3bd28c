//! An ordered draw or a tuple as a row of places, each with the objects that it may hold.

use std::slice;

use indexmap::IndexSet;
use itertools::Itertools;

use crate::counting::budget;
use crate::counting::explanation::condition::{is, is_of_each, only_place};
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::listing::{MOST_LISTED, try_filter};
use crate::counting::explanation::problem::Problem;
use crate::counting::family::{Family, Tuples};
use crate::counting::measure::{Reduce, Term};
use crate::counting::value::Value;

const MOST_PLACES: usize = 200;

/// The objects that a place may hold, as their ascending positions in a list of objects.
pub(crate) type Slot = Vec<usize>;

/// Places in a row, each with the objects that the tests of it alone allow.
pub(crate) struct Row {
    pub objects: Vec<Value>,
    /// One for each place.
    pub slots: Vec<Slot>,
    /// An object may stand in several places.
    pub repeats: bool,
    /// The tests that the slots and `repeats` do not account for.
    pub rest: Vec<Term>,
}

impl Row {
    /// It tries each test of one place, or of every entry, on each object.
    pub fn of(problem: &Problem) -> Option<Row> {
        let mut row = match &problem.family {
            Family::Tuples(tuples) => Row::of_tuples(tuples)?,
            _ => Row::of_draw(&problem.draw()?)?,
        };
        for test in &problem.tests {
            row.require(problem, test)?;
        }
        Some(row)
    }

    /// With no repeats, an object that one place must hold need not be barred from the others. A
    /// place that bars no other object is then like any free place.
    pub fn without_idle_bars(mut self) -> Row {
        if self.repeats {
            return self;
        }
        let settled = self.slots.iter().filter(|slot| slot.len() == 1);
        let forced = settled.flatten().copied().collect_vec();
        for place in 0..self.slots.len() {
            let slot = &self.slots[place];
            if slot.len() > 1 && self.refused_by(slot).iter().all(|at| forced.contains(at)) {
                self.slots[place] = (0..self.objects.len()).collect();
            }
        }
        self
    }

    /// The objects at these positions in the list.
    pub fn values(&self, slot: &[usize]) -> Vec<Value> {
        slot.iter().map(|at| self.objects[*at].clone()).collect()
    }

    /// The positions of the objects that are not in a slot.
    pub fn refused_by(&self, slot: &[usize]) -> Vec<usize> {
        let all = 0..self.objects.len();
        all.filter(|at| slot.binary_search(at).is_err()).collect()
    }

    /// The places that do not allow every object.
    pub fn restricted_places(&self) -> Vec<usize> {
        let slots = self.slots.iter();
        slots
            .positions(|slot| slot.len() < self.objects.len())
            .collect()
    }

    fn of_draw(draw: &Draw) -> Option<Row> {
        let size = usize::try_from(draw.size).ok()?;
        if !draw.is_ordered || draw.is_multiset || size > MOST_PLACES {
            return None;
        }
        let objects = draw.objects()?;
        Some(Row {
            slots: vec![(0..objects.len()).collect(); size],
            objects,
            repeats: draw.repeats,
            rest: Vec::new(),
        })
    }

    /// The objects are the items of all the sources. No source may depend on an earlier entry.
    fn of_tuples(tuples: &Tuples) -> Option<Row> {
        let mut objects = IndexSet::new();
        let mut slots = Vec::new();
        for source in &tuples.sources {
            let items = source.items.constant()?.to_collection().ok()?;
            if items.letters() > MOST_LISTED {
                return None;
            }
            let mut slot = Slot::new();
            for item in items.items() {
                budget::poll().ok()?;
                let (at, _) = objects.insert_full(item);
                slot.push(at);
            }
            slot.sort_unstable();
            slots.push(slot);
        }
        Some(Row {
            objects: objects.into_iter().collect(),
            slots,
            repeats: true,
            rest: Vec::new(),
        })
    }

    /// Accounts for a test if it can, and otherwise adds it to the rest.
    fn require(&mut self, problem: &Problem, test: &Term) -> Option<()> {
        let fits = |place: usize, at: usize| {
            problem.passes_at(slice::from_ref(test), place, &self.objects[at])
        };
        if let Some(place) = only_place(test) {
            let slot = self.slots.get_mut(place)?;
            *slot = try_filter(slot.clone(), |at| fits(place, *at))?;
        } else if is_of_each(test) && !self.slots.is_empty() {
            for slot in &mut self.slots {
                *slot = try_filter(slot.clone(), |at| fits(0, *at))?;
            }
        } else if is(test, Reduce::Unique) && self.objects.iter().all_unique() {
            self.repeats = false;
        } else {
            self.rest.push(test.clone());
        }
        Some(())
    }
}
