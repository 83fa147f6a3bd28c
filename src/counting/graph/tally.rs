//! A question about a graph, as some whole numbers to add up for each member, and how those are
//! packed in the 128 bits of a state.
//!
//! A test is a tally of the ways in which it is broken. Where it must hold, that tally may not pass
//! 0, and so takes no bits.

use std::sync::Arc;

use num_bigint::BigUint;

use super::adjacency::Graph;
use crate::counting::fault::{Fault, Result};

#[derive(Clone)]
pub(crate) struct Problem {
    pub graph: Arc<Graph>,
    pub decision: Decision,
    /// No two have the same quantity.
    pub tallies: Vec<Tally>,
}

/// What a member says of each *letter*, which is an edge or a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Decision {
    /// Whether each edge is chosen.
    Edges,
    /// Whether each vertex is chosen.
    Vertices,
    /// Which of so many colours each vertex has.
    Colours(u128),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tally {
    pub quantity: Quantity,
    pub top: u64,
    /// Whether a member that passes the top is dropped. Otherwise its tally stays at the top.
    pub is_strict: bool,
}

/// Those that say "some" are positive if there is one, and tell no more than that.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Quantity {
    /// How many letters are chosen.
    Size,
    Letters(Vec<Amount>),
    /// An amount for each degree that the chosen edges may give a vertex, or for each colour. It is
    /// that of one vertex, or else the sum over them all.
    AtVertex {
        vertex: Option<usize>,
        amounts: Vec<u64>,
    },
    Components,
    SomeCycle,
    SomeOddCycle,
    Triangles,
    /// Two neighbours that are both chosen, or that have one colour.
    SomeClash,
    /// Two chosen vertices that are not neighbours.
    SomeGap,
    Undominated,
    /// A letter that is not decided as its image under this permutation is.
    SomeMismatch(Vec<usize>),
    /// It is 1 if the two vertices have one colour.
    Alike(usize, usize),
    Unlike(usize, usize),
    /// How many colours are used.
    Colours,
}

/// What is added if a letter is chosen, or if it is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Amount {
    pub letter: usize,
    pub if_chosen: bool,
    pub amount: u64,
}

/// The values of all the tallies, in order, with how many members have them. One list of values
/// may come several times.
pub(crate) type Readings = Vec<(Vec<u64>, BigUint)>;

impl Problem {
    /// How many letters there are to decide.
    pub fn letters(&self) -> usize {
        match self.decision {
            Decision::Edges => self.graph.edges().len(),
            Decision::Vertices | Decision::Colours(_) => self.graph.order(),
        }
    }

    /// The most that a quantity may be, if members that pass it are dropped.
    pub fn bound_on(&self, quantity: &Quantity) -> Option<u64> {
        let tally = self.tallies.iter().find(|it| it.quantity == *quantity)?;
        tally.is_strict.then_some(tally.top)
    }

    /// Whether the members are all the proper colourings, and nothing is asked of them.
    pub fn wants_only_proper(&self) -> bool {
        self.tallies.len() == 1 && self.bound_on(&Quantity::SomeClash).is_some()
    }

    /// Whether only spanning trees can be members.
    pub fn wants_trees(&self) -> bool {
        self.bound_on(&Quantity::SomeCycle) == Some(0)
            && self.bound_on(&Quantity::Components) == Some(1)
    }
}

impl Tally {
    /// Whether a member is dropped for this amount alone.
    pub fn refuses(&self, amount: u64) -> bool {
        self.is_strict && amount > self.top
    }
}

/// Hands out the bits of a state.
#[derive(Default)]
pub(super) struct Bits {
    used: u32,
}

impl Bits {
    /// Where a run of so many bits starts. It gives up if the state is full.
    pub fn take(&mut self, bits: usize) -> Result<u32> {
        if bits > (u128::BITS - self.used) as usize {
            return Err(Fault::outgrown());
        }
        let start = if bits == 0 { 0 } else { self.used };
        self.used += bits as u32;
        Ok(start)
    }

    /// A field for the numbers up to `top`.
    pub fn field(&mut self, top: u64, is_strict: bool) -> Result<Field> {
        let bits = bits_for(top);
        Ok(Field {
            shift: self.take(bits as usize)?,
            mask: ((1_u128 << bits) - 1) as u64,
            top,
            is_strict,
        })
    }
}

pub(super) fn bits_for(largest: u64) -> u32 {
    u64::BITS - largest.leading_zeros()
}

/// Where one tally is kept in a state.
#[derive(Clone, Copy)]
pub(super) struct Field {
    shift: u32,
    mask: u64,
    top: u64,
    is_strict: bool,
}

impl Field {
    #[inline]
    pub fn read(self, state: u128) -> u64 {
        (state >> self.shift) as u64 & self.mask
    }

    /// `None` if the member is dropped.
    #[inline]
    pub fn add(self, state: u128, amount: u64) -> Option<u128> {
        let room = self.top - self.read(state);
        if amount > room && self.is_strict {
            return None;
        }
        Some(state + (u128::from(amount.min(room)) << self.shift))
    }

    /// Whether any more would drop the member.
    #[inline]
    pub fn is_full(self, state: u128) -> bool {
        self.is_strict && self.read(state) == self.top
    }
}

/// A problem's tallies, each with its field.
pub(super) struct Fields {
    all: Vec<(Quantity, Field)>,
}

impl Fields {
    pub fn new(problem: &Problem, bits: &mut Bits) -> Result<Fields> {
        let mut all = Vec::new();
        for tally in &problem.tallies {
            let field = bits.field(tally.top, tally.is_strict)?;
            all.push((tally.quantity.clone(), field));
        }
        Ok(Fields { all })
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Quantity, Field)> {
        self.all.iter().map(|(quantity, field)| (quantity, *field))
    }

    pub fn of(&self, wanted: &Quantity) -> Option<Field> {
        let (_, field) = self.iter().find(|(quantity, _)| *quantity == wanted)?;
        Some(field)
    }

    /// The value of each tally.
    pub fn read(&self, state: u128) -> Vec<u64> {
        self.iter().map(|(_, field)| field.read(state)).collect()
    }

    /// Adds to a quantity, if it is tallied.
    pub fn add(&self, state: u128, quantity: &Quantity, amount: u64) -> Option<u128> {
        match self.of(quantity) {
            Some(field) => field.add(state, amount),
            None => Some(state),
        }
    }

    /// Adds two states that hold nothing but tallies.
    pub fn sum(&self, a: u128, b: u128) -> Option<u128> {
        let mut fields = self.all.iter();
        fields.try_fold(a, |state, (_, field)| field.add(state, field.read(b)))
    }

    /// Adds what a vertex gives for its degree or its colour.
    pub fn add_at_vertex(&self, mut state: u128, at: usize, value: usize) -> Option<u128> {
        for (quantity, field) in self.iter() {
            if let Quantity::AtVertex { vertex, amounts } = quantity
                && vertex.is_none_or(|vertex| vertex == at)
            {
                state = field.add(state, amounts[value])?;
            }
        }
        Some(state)
    }
}
