//! Random small families, each listed in full from its definition.

mod alphabet;
mod boards;
mod boxes;
mod draws;
mod graphs;
mod grids;
mod paths;
mod pool;
mod sums;
mod symmetry;
mod tiles;
mod venn;

use std::collections::HashMap;
use std::rc::Rc;

use super::chance::Chance;
pub use alphabet::{Alphabet, Entry, coordinates, square};
pub use graphs::{Graph, Role};
pub use pool::Pool;

/// Gives none if the family that it drew is too large.
type Generator = fn(&Chance) -> Option<Family>;

/// A family that has many routes of its own comes up more than once.
pub const FAMILIES: &[(&str, Generator)] = &[
    ("perm", draws::perm),
    ("permutations", draws::permutations),
    ("choose", draws::choose),
    ("subsets", draws::subsets),
    ("words", draws::words),
    ("dice", draws::dice),
    ("wide", draws::few_of_many),
    ("necklaces", symmetry::necklaces),
    ("symmetry", symmetry::under_a_group),
    ("relabeling", symmetry::relabeled),
    ("grids", grids::grids),
    ("grids-of-numbers", grids::of_numbers),
    ("venn", venn::venn),
    ("tiles", tiles::tilings),
    ("numbers", sums::numbers),
    ("tuples", sums::tuples),
    ("solutions", sums::solutions),
    ("compositions", sums::compositions),
    ("partitions", sums::partitions),
    ("distribute", boxes::distribute),
    ("identical", boxes::identical),
    ("groups", boxes::groups),
    ("paths", paths::shortest),
    ("walks", paths::walks),
    ("self-avoiding", paths::self_avoiding),
    ("tours", paths::tours),
    ("place", boards::place),
    ("tilings", boards::tilings),
    ("colorings", graphs::colourings),
    ("vertices", graphs::vertex_sets),
    ("subgraphs", graphs::subgraphs),
    ("orders", graphs::orders),
    ("routes", graphs::routes),
];

const MOST_MEMBERS: usize = 1000;

#[derive(Clone, Default)]
pub struct Member {
    pub entries: Vec<Entry>,
    pub printed: String,
    /// In how many ways a real draw gives it.
    pub weight: u64,
    /// The index of the first member that the symmetry maps it onto.
    pub class: usize,
    /// For `distribute` and `groups`, the items in each box.
    pub contents: Vec<Vec<Entry>>,
}

/// A family with no condition, and what a condition on it may speak of.
#[derive(Default)]
pub struct Family {
    pub text: String,
    /// In order, and under a symmetry every member of every class.
    pub members: Vec<Member>,
    pub alphabet: Alphabet,
    /// The collection that the entries are drawn from.
    pub pool: Option<Pool>,
    /// It is `perm` or `words`, so `fixed` has a meaning.
    pub is_sequence: bool,
    pub has_cycles: bool,
    pub has_moves: bool,
    pub has_symmetry: bool,
    pub neighbours: Neighbours,
    /// What the first entries are called: the names of `tuples`, unknowns or boxes.
    pub names: Vec<&'static str>,
    pub boxes: Option<Boxes>,
    pub graph: Option<(Graph, Role)>,
    /// For `grids`, the width and the height.
    pub grid: Option<(usize, usize)>,
    /// If there are any, a condition may speak of nothing else.
    pub counts: Vec<Count>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Neighbours {
    #[default]
    Line,
    Ring,
    Unknown,
}

/// A measure that is particular to one family.
#[derive(Clone)]
pub struct Count {
    pub text: String,
    pub of: Rc<CountOfEntries>,
}

type CountOfEntries = dyn Fn(&[Entry]) -> i64;

impl Count {
    fn new(text: impl ToString, of: impl Fn(&[Entry]) -> i64 + 'static) -> Count {
        Count {
            text: text.to_string(),
            of: Rc::new(of),
        }
    }
}

pub struct Boxes {
    /// None for `n identical`.
    pub items: Option<Pool>,
}

impl Member {
    fn new(entries: Vec<Entry>, printed: String) -> Member {
        Member {
            entries,
            printed,
            weight: 1,
            ..Member::default()
        }
    }
}

impl Family {
    fn new(
        text: String,
        alphabet: Alphabet,
        members: impl IntoIterator<Item = Member>,
    ) -> Option<Family> {
        let members = members.into_iter().take(MOST_MEMBERS + 1).enumerate();
        let members: Vec<Member> = members
            .map(|(class, member)| Member { class, ..member })
            .collect();
        (members.len() <= MOST_MEMBERS).then(|| Family {
            text,
            members,
            alphabet,
            ..Family::default()
        })
    }

    /// Joins the members into classes, which are equally likely. `images` gives the whole class of
    /// a member.
    fn up_to(mut self, symmetry: &str, images: impl Fn(&[Entry]) -> Vec<Vec<Entry>>) -> Family {
        let mut classes = HashMap::new();
        for member in &mut self.members {
            member.class = *classes
                .entry(images(&member.entries).into_iter().min())
                .or_insert(member.class);
            member.weight = 1;
        }
        Family {
            text: format!("{} up to {symmetry}", self.text),
            has_symmetry: true,
            ..self
        }
    }
}

/// Every sequence of each of these lengths whose prefixes all pass, by length and then in
/// dictionary order.
fn sequences(
    lengths: std::ops::RangeInclusive<usize>,
    entries: &[Entry],
    passes: impl Fn(&[Entry]) -> bool,
) -> Option<Vec<Vec<Entry>>> {
    let mut all = Vec::new();
    let mut level = vec![Vec::new()];
    for length in 0..=*lengths.end() {
        if length > 0 {
            let longer = level
                .iter()
                .flat_map(|prefix| entries.iter().map(|entry| [prefix, &[*entry][..]].concat()));
            level = longer.filter(|sequence| passes(sequence)).collect();
        }
        if level.len() > 3 * MOST_MEMBERS {
            return None;
        } else if lengths.contains(&length) {
            all.extend(level.clone());
        }
    }
    Some(all)
}

pub fn copies(entries: &[Entry], item: Entry) -> usize {
    entries.iter().filter(|entry| **entry == item).count()
}
