//! Counts and finds the solutions of a puzzle in member order, whatever the order of its stages.
//!
//! A prefix settles every item up to its last choice: those that it names are taken, and the others
//! are not. So the solutions that extend it are those of the puzzle with some branches forbidden.
//! Only what differs from the last prefix is settled anew.

use num_bigint::BigUint;

use super::allowed::Allowed;
use super::diagram::Diagram;
use super::profile::{Profile, Sizes, too_wide};
use super::search::Search;
use super::stages::Puzzle;
use crate::counting::board::prefix::shared_start;
use crate::counting::fault::Result;
use crate::counting::tree::Choice;

pub(crate) struct Solver {
    puzzle: Puzzle,
    /// `None` if the board is too wide to sweep.
    profile: Option<Profile>,
    /// Built when the first prefix is asked about.
    diagram: Option<Diagram>,
    /// Every item, in member order.
    places: Vec<Place>,
    /// The first choices of the items that are taken.
    taken: Vec<Choice>,
    /// For each of the first places that are settled, what its stage allowed before.
    settled: Vec<Allowed>,
    /// For each stage.
    allowed: Vec<Allowed>,
}

/// Where an item is in the puzzle, and the first choice that it makes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    choice: Choice,
    stage: usize,
    item: usize,
}

impl Solver {
    pub fn new(puzzle: Puzzle) -> Solver {
        Solver {
            profile: Profile::of(&puzzle),
            diagram: None,
            places: places_in_member_order(&puzzle),
            taken: Vec::new(),
            settled: Vec::new(),
            allowed: vec![Allowed::ANYTHING; puzzle.len()],
            puzzle,
        }
    }

    /// How many solutions of this size, or of any, start with the items whose first choices are
    /// `prefix`.
    pub fn extending(&mut self, size: Option<u64>, prefix: &[Choice]) -> Result<BigUint> {
        let shared = shared_start(&self.taken, prefix);
        self.keep_taken(shared);
        for &choice in &prefix[shared..] {
            if !self.take(choice) {
                return Ok(BigUint::ZERO);
            }
        }
        self.count(size)
    }

    /// How many solutions there are of each size, unless the profile is too wide.
    pub fn by_size(&self) -> Result<Option<Vec<BigUint>>> {
        let Some(profile) = &self.profile else {
            return Ok(None);
        };
        profile.by_size(Sizes::UpTo(u64::MAX)).map(Some)
    }

    /// The choices of the solution at `index`, which is below their number. It costs one count for
    /// each item, since the solutions with an item come before those without.
    pub fn member_at(&mut self, size: Option<u64>, index: &BigUint) -> Result<Vec<Choice>> {
        let mut index = index.clone();
        let mut prefix = Vec::new();
        let mut member = Vec::new();
        for place in self.places.clone() {
            if size == Some(member.len() as u64) {
                break;
            }
            prefix.push(place.choice);
            let with_item = self.extending(size, &prefix)?;
            if index < with_item {
                member.extend(&self.puzzle[place.stage].items[place.item].choices);
            } else {
                index -= with_item;
                prefix.pop();
            }
        }
        member.sort_unstable();
        Ok(member)
    }

    /// Unsettles every item that comes after the first so many that were taken.
    fn keep_taken(&mut self, kept: usize) {
        self.taken.truncate(kept);
        let still_settled = match self.taken.last() {
            Some(last) => self.places.partition_point(|place| place.choice <= *last),
            None => 0,
        };
        while self.settled.len() > still_settled {
            self.unsettle_last();
        }
    }

    /// Takes the item with this first choice and leaves out those before it. False if there is no
    /// such item.
    fn take(&mut self, choice: Choice) -> bool {
        while let Some(&next) = self.places.get(self.settled.len())
            && next.choice <= choice
        {
            let before = self.allowed[next.stage];
            self.settled.push(before);
            if next.choice == choice {
                self.allow(next.stage, before.requiring(next.item));
                self.taken.push(choice);
                return true;
            }
            self.allow(next.stage, before.forbidding(next.item));
        }
        false
    }

    fn unsettle_last(&mut self) {
        if let Some(before) = self.settled.pop() {
            let place = self.places[self.settled.len()];
            self.allow(place.stage, before);
        }
    }

    fn allow(&mut self, stage: usize, allowed: Allowed) {
        self.allowed[stage] = allowed;
        if let Some(diagram) = &mut self.diagram {
            diagram.spoil(stage);
        }
    }

    /// How many solutions of this size, or of any, agree with what is settled.
    fn count(&mut self, size: Option<u64>) -> Result<BigUint> {
        let Some(profile) = &self.profile else {
            let size = size.ok_or_else(too_wide)?;
            let mut search = Search::new(&self.puzzle, &self.allowed);
            return Ok(search.count(0, size)?.into());
        };
        let sizes = size.map_or(Sizes::Any, Sizes::Exactly);
        if self.settled.is_empty() {
            return count_all(profile, size);
        }
        let reusable = self.diagram.take().filter(|old| old.sizes == sizes);
        let diagram = match reusable {
            Some(diagram) => diagram,
            None => Diagram::new(profile, sizes)?,
        };
        self.diagram.insert(diagram).count(&self.allowed)
    }
}

/// The solutions of this size, or of any, by one sweep that keeps no diagram.
fn count_all(profile: &Profile, size: Option<u64>) -> Result<BigUint> {
    let Some(size) = size else {
        return Ok(profile.by_size(Sizes::Any)?.into_iter().sum());
    };
    let by_size = profile.by_size(Sizes::Exactly(size))?;
    let of_that_size = (0..).zip(by_size).filter(|(at, _)| *at == size);
    Ok(of_that_size.map(|(_, ways)| ways).sum())
}

fn places_in_member_order(puzzle: &Puzzle) -> Vec<Place> {
    let mut places = Vec::new();
    for (stage, offered) in puzzle.iter().enumerate() {
        for (item, offer) in offered.items.iter().enumerate() {
            places.push(Place {
                choice: offer.first_choice(),
                stage,
                item,
            });
        }
    }
    places.sort();
    places
}
