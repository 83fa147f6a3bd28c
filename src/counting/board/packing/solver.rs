//! Counts and finds the solutions of a puzzle in member order, whatever the order of its stages.

use itertools::Itertools;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::diagram::{Allowed, Diagram, SKIP};
use super::profile::{Profile, Sizes};
use super::puzzle::{Puzzle, Resource, room};
use crate::counting::board::sweep::shared_start;
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::tree::Choice;

/// An item, by the first choice that it makes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    choice: Choice,
    stage: usize,
    item: usize,
}

/// A prefix settles every item up to its last choice: those that it names are taken, and the others are not.
pub(super) struct Solver {
    puzzle: Puzzle,
    profile: Option<Profile>,
    diagram: Option<Diagram>,
    /// In member order.
    places: Vec<Place>,
    /// The first choices of the items that are taken.
    taken: Vec<Choice>,
    /// For each settled item, what its stage allowed before.
    settled: Vec<Allowed>,
    allowed: Vec<Allowed>,
}

impl Solver {
    pub fn new(puzzle: Puzzle) -> Solver {
        let places = puzzle.iter().enumerate().flat_map(|(stage, it)| {
            it.items.iter().enumerate().map(move |(item, it)| Place {
                choice: it.choices[0],
                stage,
                item,
            })
        });
        let (places, allowed) = (places.sorted().collect(), vec![Allowed::MAX; puzzle.len()]);
        let profile = Profile::of(&puzzle);
        Solver {
            puzzle,
            profile,
            diagram: None,
            places,
            taken: Vec::new(),
            settled: Vec::new(),
            allowed,
        }
    }

    /// How many solutions of this size, or of any, start with the items that `prefix` names.
    pub fn extending(&mut self, size: Option<u64>, prefix: &[Choice]) -> Result<BigUint> {
        let shared = shared_start(&self.taken, prefix);
        self.taken.truncate(shared);
        let still_settled = self.taken.last().map_or(0, |last| {
            self.places.partition_point(|it| it.choice <= *last)
        });
        while self.settled.len() > still_settled {
            self.unsettle();
        }
        for &choice in &prefix[shared..] {
            while self.next_place().is_some_and(|next| next.choice < choice) {
                self.settle(false);
            }
            if self.next_place().is_none_or(|next| next.choice != choice) {
                return Ok(BigUint::ZERO);
            }
            self.settle(true);
            self.taken.push(choice);
        }
        self.count(size)
    }

    /// How many solutions there are of each size, unless the profile is too wide.
    pub fn by_size(&self) -> Result<Option<Vec<BigUint>>> {
        self.profile
            .as_ref()
            .map(|profile| profile.by_size(Sizes::UpTo(u64::MAX)))
            .transpose()
    }

    /// The choices of the solution at `index`, which is below their number.
    pub fn member_at(&mut self, size: Option<u64>, index: &BigUint) -> Result<Vec<Choice>> {
        let (mut index, mut firsts, mut member) = (index.clone(), Vec::new(), Vec::new());
        for Place {
            choice,
            stage,
            item,
        } in self.places.clone()
        {
            if size == Some(member.len() as u64) {
                break;
            }
            firsts.push(choice);
            let with_it = self.extending(size, &firsts)?;
            if index < with_it {
                member.extend(&self.puzzle[stage].items[item].choices);
            } else {
                index -= with_it;
                firsts.pop();
            }
        }
        member.sort_unstable();
        Ok(member)
    }

    fn next_place(&self) -> Option<Place> {
        self.places.get(self.settled.len()).copied()
    }

    fn settle(&mut self, is_taken: bool) {
        let Place { stage, item, .. } = self.places[self.settled.len()];
        self.settled.push(self.allowed[stage]);
        self.allow(
            stage,
            self.allowed[stage] & if is_taken { 1 << item } else { !(1 << item) },
        );
    }

    fn unsettle(&mut self) {
        if let Some(before) = self.settled.pop() {
            self.allow(self.places[self.settled.len()].stage, before);
        }
    }

    fn allow(&mut self, stage: usize, allowed: Allowed) {
        self.allowed[stage] = allowed;
        self.diagram
            .iter_mut()
            .for_each(|diagram| diagram.spoil(stage));
    }

    fn count(&mut self, size: Option<u64>) -> Result<BigUint> {
        let sizes = size.map_or(Sizes::Any, Sizes::Exactly);
        let Some(profile) = &self.profile else {
            let too_wide =
                || budget::out_of_memory("the profiles across so wide a board", budget::caps());
            return Search::new(&self.puzzle, &self.allowed)
                .count(0, size.ok_or_else(too_wide)?)
                .map(BigUint::from);
        };
        if self.settled.is_empty() {
            return Ok(profile
                .by_size(sizes)?
                .into_iter()
                .nth(size.unwrap_or(0) as usize)
                .unwrap_or_default());
        }
        let diagram = match self.diagram.take().filter(|diagram| diagram.sizes == sizes) {
            Some(diagram) => diagram,
            None => Diagram::new(profile, sizes)?,
        };
        self.diagram.insert(diagram).count(&self.allowed)
    }
}

/// For a few pieces on a board too wide to sweep. Their stages have one item each, and nothing to cover.
struct Search<'a> {
    allowed: &'a [Allowed],
    sizes: Vec<u64>,
    room: Vec<u64>,
    /// The stages from here on need not take their item.
    optional_from: usize,
    /// For each stage, the resources that it marks; for each resource, the stages that need it.
    marks: Vec<Vec<usize>>,
    needed_by: Vec<Vec<usize>>,
    /// For each stage, how many marks rule it out.
    blocks: Vec<u8>,
}

impl<'a> Search<'a> {
    fn new(puzzle: &Puzzle, allowed: &'a [Allowed]) -> Search<'a> {
        let items = || puzzle.iter().flat_map(|stage| &stage.items);
        let needs = items()
            .enumerate()
            .flat_map(|(stage, item)| item.needs.iter().map(move |need| (*need, stage)));
        let (resources, needed_by): (Vec<Resource>, _) = needs.into_group_map().into_iter().unzip();
        let numbers: FxHashMap<Resource, usize> = resources.into_iter().zip(0..).collect();
        Search {
            allowed,
            sizes: items().map(|item| item.choices.len() as u64).collect(),
            room: room(puzzle),
            optional_from: allowed
                .iter()
                .rposition(|allowed| allowed & SKIP == 0)
                .map_or(0, |last| last + 1),
            marks: items()
                .map(|item| {
                    item.marks
                        .iter()
                        .filter_map(|it| numbers.get(it).copied())
                        .collect()
                })
                .collect(),
            needed_by,
            blocks: allowed.iter().map(|allowed| !allowed & 1).collect(),
        }
    }

    fn count(&mut self, first: usize, left: u64) -> Result<u128> {
        budget::poll()?;
        if left <= 1 && first >= self.optional_from {
            let fitting = self.blocks[first..]
                .iter()
                .zip(&self.sizes[first..])
                .filter(|it| it == &(&0, &1));
            return Ok(if left == 0 {
                1
            } else {
                fitting.count() as u128
            });
        }
        let mut ways = 0;
        for stage in first..self.sizes.len() {
            if self.room[stage] < left {
                break;
            }
            if self.blocks[stage] == 0 && self.sizes[stage] <= left {
                self.block(stage, 1);
                ways += budget::deeper(|| self.count(stage + 1, left - self.sizes[stage]))?;
                self.block(stage, -1);
            }
            if self.allowed[stage] & SKIP == 0 {
                break;
            }
        }
        Ok(ways)
    }

    fn block(&mut self, stage: usize, change: i8) {
        for other in self.marks[stage]
            .iter()
            .flat_map(|mark| &self.needed_by[*mark])
        {
            self.blocks[*other] = self.blocks[*other].wrapping_add_signed(change);
        }
    }
}
