//! Sorts the colours into classes that a question cannot tell apart.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use indexmap::IndexSet;

use crate::counting::fault::{Fault, Result};
use crate::counting::graph::tally::{Problem, Quantity};

/// A sweep tries each class at each vertex, so it gives up if there are more.
const MOST_CLASSES: usize = 250;

#[derive(Clone)]
pub(crate) struct Palette {
    /// For each colour, its class by the tallies alone. It is empty if there is only one.
    kinds: Arc<[usize]>,
    /// How many colours each of those has.
    sizes: Vec<u128>,
}

#[derive(Clone, Copy)]
pub(super) struct Class {
    pub size: u128,
    /// A colour that adds to the tallies what each of these does.
    pub like: usize,
    /// Its one colour, if that was singled out.
    pub named: Option<u128>,
    /// Whether its colours have been used already.
    pub is_used: bool,
}

impl Palette {
    pub fn of(problem: &Problem, colours: u128) -> Palette {
        let mut columns = Vec::new();
        for tally in &problem.tallies {
            if let Quantity::AtVertex { amounts, .. } = &tally.quantity {
                columns.push(amounts);
            }
        }
        let Some(first) = columns.first() else {
            return Palette {
                kinds: Arc::new([]),
                sizes: vec![colours],
            };
        };
        let mut signatures: IndexSet<Vec<u64>> = IndexSet::new();
        let mut kind_of = |colour: usize| {
            let signature = columns.iter().map(|amounts| amounts[colour]).collect();
            signatures.insert_full(signature).0
        };
        let kinds: Arc<[usize]> = (0..first.len()).map(&mut kind_of).collect();
        let mut sizes = vec![0; signatures.len()];
        for kind in kinds.iter() {
            sizes[*kind] += 1;
        }
        Palette { kinds, sizes }
    }

    /// The colour's class by the tallies alone.
    pub fn kind_of(&self, colour: u128) -> usize {
        if self.kinds.is_empty() {
            0
        } else {
            self.kinds[colour as usize]
        }
    }

    /// Colours that stand for all those below `bound`, each with how many it stands for: each that is
    /// `used` for itself, and one more for each class.
    pub fn representatives(&self, bound: u128, used: &[u128]) -> Vec<(u128, u128)> {
        let used: BTreeSet<u128> = used.iter().copied().filter(|it| *it < bound).collect();
        let mut fresh = (0..bound).filter(|colour| !used.contains(colour));
        let mut of_kind: BTreeMap<usize, (u128, u128)> = BTreeMap::new();
        if self.kinds.is_empty() {
            of_kind.extend(
                fresh
                    .next()
                    .map(|first| (0, (first, bound - used.len() as u128))),
            );
        } else {
            for colour in fresh {
                of_kind.entry(self.kind_of(colour)).or_insert((colour, 0)).1 += 1;
            }
        }
        used.iter()
            .map(|colour| (*colour, 1))
            .chain(of_kind.into_values())
            .collect()
    }

    /// The classes, once each `named` colour has its own, and those `used` are apart from the rest.
    pub(super) fn classes(
        &self,
        named: &BTreeSet<u128>,
        used: &BTreeSet<u128>,
    ) -> Result<Vec<Class>> {
        if named.len() + self.sizes.len() > MOST_CLASSES {
            return Err(Fault::outgrown());
        }
        let mut classes = Vec::new();
        for &colour in named {
            classes.push(Class {
                size: 1,
                like: self.first_of(self.kind_of(colour)),
                named: Some(colour),
                is_used: used.contains(&colour),
            });
        }
        for (kind, size) in self.sizes.iter().enumerate() {
            let is_of_kind = |colour: &&u128| self.kind_of(**colour) == kind;
            let only_used = used.difference(named).filter(is_of_kind).count() as u128;
            let unused = size - used.union(named).filter(is_of_kind).count() as u128;
            for (size, is_used) in [(only_used, true), (unused, false)] {
                classes.push(Class {
                    size,
                    like: self.first_of(kind),
                    named: None,
                    is_used,
                });
            }
        }
        classes.retain(|class| class.size > 0);
        Ok(classes)
    }

    /// With one class no tally looks at the colour, so any number will do.
    fn first_of(&self, kind: usize) -> usize {
        self.kinds
            .iter()
            .take_while(|other| **other != kind)
            .count()
    }
}
