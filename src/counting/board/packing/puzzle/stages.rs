//! A puzzle: a row of stages, each of which offers items that need and mark resources.
//!
//! An item is a piece or a tile. Under a symmetry it is a whole orbit of them, and the solutions
//! are the members that the symmetry fixes.

use itertools::Itertools;
use smallvec::SmallVec;

use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::tree::Choice;

/// A stage, with what the solver keeps for it.
const BYTES_PER_STAGE: f64 = 800.0;

pub(crate) type Puzzle = Vec<Stage>;

/// At most one of its items is taken.
pub(crate) struct Stage {
    /// In the order of their first choices.
    pub items: Vec<Item>,
    /// One must be taken, unless this is marked already.
    pub covers: Option<Resource>,
}

pub(crate) struct Item {
    /// The choices that it adds to a member, ascending. There is at least one.
    pub choices: SmallVec<[Choice; 1]>,
    /// No earlier item may have marked these.
    pub needs: Resources,
    pub marks: Resources,
}

/// Names something that only one item can have, such as a square or a line.
pub(crate) type Resource = i128;

type Resources = SmallVec<[Resource; 4]>;

impl Item {
    /// An item that keeps these resources to itself.
    pub fn holding(
        choices: SmallVec<[Choice; 1]>,
        resources: impl IntoIterator<Item = Resource>,
    ) -> Item {
        let needs: Resources = resources.into_iter().sorted().dedup().collect();
        Item {
            choices,
            marks: needs.clone(),
            needs,
        }
    }

    /// How many entries it adds to a member.
    pub fn size(&self) -> u64 {
        self.choices.len() as u64
    }

    /// The choice that gives the item its place in member order.
    pub fn first_choice(&self) -> Choice {
        self.choices[0]
    }

    fn holds(&self, resource: Resource) -> bool {
        self.needs.contains(&resource) && self.marks.contains(&resource)
    }
}

impl Stage {
    /// A stage whose one item may be taken or left.
    pub fn optional(item: Item) -> Stage {
        Stage {
            items: vec![item],
            covers: None,
        }
    }

    /// The resources whose marks matter to this stage, perhaps with repeats.
    pub fn needs(&self) -> impl Iterator<Item = Resource> {
        let of_items = self.items.iter().flat_map(|item| &item.needs);
        of_items.copied().chain(self.covers)
    }

    /// The resources that this stage may mark, perhaps with repeats.
    pub fn marks(&self) -> impl Iterator<Item = Resource> {
        self.items.iter().flat_map(|item| &item.marks).copied()
    }

    fn all_items_hold(&self, resource: Resource) -> bool {
        self.items.iter().all(|item| item.holds(resource))
    }

    /// The resources that are held whichever item is taken.
    fn always_held(&self) -> Resources {
        let Some(first) = self.items.first() else {
            return Resources::new();
        };
        let needs = first.needs.iter().copied();
        needs.filter(|need| self.all_items_hold(*need)).collect()
    }
}

/// Refuses to write out a puzzle with so many stages, if it would not fit in memory.
pub(crate) fn reserve_stages(stages: i128) -> Result<()> {
    let bytes = stages as f64 * BYTES_PER_STAGE;
    budget::reserve(bytes, "the table of the board's squares")
}

/// For each stage and for the end: no more than this size can be added from there on.
///
/// A run of stages whose items all hold one resource, as the rooks of a file do, gives one item at
/// most. The runs are found greedily from the end.
pub(super) fn room(puzzle: &Puzzle) -> Vec<u64> {
    let mut room = vec![0; puzzle.len() + 1];
    let mut held_by_run = Resources::new();
    let mut room_after_run = 0;
    for (at, stage) in puzzle.iter().enumerate().rev() {
        held_by_run.retain(|resource| stage.all_items_hold(*resource));
        if held_by_run.is_empty() {
            held_by_run = stage.always_held();
            room_after_run = room[at + 1];
        }
        let largest = stage.items.iter().map(Item::size).fold(0, u64::max);
        room[at] = room[at + 1].max(room_after_run + largest);
    }
    room
}
