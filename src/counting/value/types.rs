//! What a value is made of, and when two are equal.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use num_bigint::BigUint;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::text::Text;
use crate::counting::algebra::Surd;
use crate::counting::graph::Graph;
use crate::counting::number::Number;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    Number(Number),
    /// An irrational number.
    Surd(Arc<Surd>),
    Bool(bool),
    Text(Text),
    List(List),
    Collection(Arc<Collection>),
    Kind(Kind),
    /// What does not exist, such as `first` of no entries. It makes the nearest test false.
    Missing,
}

/// A list remembers how it was written, but only its entries and its boxes decide equality.
#[derive(Clone, Debug)]
pub(crate) struct List {
    pub entries: Arc<[Value]>,
    pub style: ListStyle,
    pub(super) bulk: Bulk,
    pub(super) origin: Option<Arc<Origin>>,
}

/// What a list that came from a family knows beyond its entries.
#[derive(Debug)]
pub(super) enum Origin {
    /// It is a member whose entries are the sizes of some boxes. This is the list of what each holds.
    Boxes(Value),
    /// It is all the members, and a real draw gives each in so many ways.
    Family {
        weights: Vec<BigUint>,
        has_chances: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ListStyle {
    /// `[3, 2]`
    Brackets,
    /// `(0,3)`
    Pair,
    /// `a4`
    Square,
    /// `a1-a2`: a tile or an edge. The language takes it to equal its entries in any order.
    Domino,
    /// `[{1, 2}, {3}]`, for a member with boxes.
    Boxes,
}

/// Items with their copies. A range of integers is kept as its ends and never laid out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Collection {
    /// In item order, so the runs of numbers come first.
    pub(super) runs: Vec<Run>,
    /// The letter at which each run starts, and after them the number of letters.
    pub(super) starts: Vec<Letter>,
    /// The run of each item that is no number.
    pub(super) places: FxHashMap<Value, usize>,
    /// The same items in the order written, which `fixed` and `cycles` go by.
    pub(super) written: Vec<Run>,
    /// How much more an item weighs than its copies, where that is not 0.
    pub(super) surplus: FxHashMap<Value, Number>,
    pub(super) has_copies: bool,

    pub(super) bulk: Bulk,
    pub notes: Notes,
}

/// The place of an item among the different items of a collection, from 0.
pub(crate) type Letter = i128;

/// Letters stop here, well short of overflow. Only counts by formula reach beyond.
pub(super) const MOST_LETTERS: Letter = 10_i128.pow(36);

/// Consecutive integers, or one item of any sort, each with the same number of copies.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Run {
    pub first: Value,
    pub length: Number,
    pub copies: i128,
}

/// How a collection was written, where that changes how it is read or printed.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Notes {
    pub is_string: bool,
    /// The items fill a grid with rows of this length, which is not 0.
    pub row_length: Option<usize>,
    /// `men: 4 distinct` makes `men` a kind.
    pub kinds: Vec<(Arc<str>, Arc<Collection>)>,
    /// Some item was written `name: copies`.
    pub counted: bool,
    /// … with neither `identical` nor `distinct`.
    pub ambiguous: bool,
    /// The edges between its letters, if it is a graph.
    pub graph: Option<Arc<Graph>>,
    /// Its weights are chances that were written, as in `{H: 0.75, T: 0.25}`.
    pub has_chances: bool,
    /// One item stands for several that hold the same things with different weights.
    pub has_lost_weights: bool,
    /// The squares of a range such as `b3..b2`. As names they are no items, since the range runs
    /// backwards, but on a board they are.
    pub squares_if_on_board: Vec<Value>,
}

/// What an entry can be tested against, where that is not simply an item or a collection.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Even,
    Odd,
    Prime,
    Composite,
    Square,
    Integer,
    Vowel,
    Consonant,
    Suit(char),
    Face(i64),
    Heads,
    Tails,
    /// Of any of these kinds.
    Union(Arc<[Value]>),
}

/// How deep and how large a value is. Both counts stop at their greatest values.
#[derive(Clone, Copy, Debug, Default)]
// Packed, so that a value is no larger for it.
#[repr(Rust, packed)]
pub(super) struct Bulk {
    pub depth: u8,
    /// Whether it is a member with boxes, or holds one.
    pub has_boxes: bool,
    /// Whether it is a tile or an edge, or holds one.
    pub has_dominoes: bool,
    /// The entries at every level. Lists share their parts, so these can be far more than are held
    /// in memory.
    pub entries: u32,
}

impl From<Collection> for Value {
    fn from(collection: Collection) -> Value {
        Value::Collection(Arc::new(collection))
    }
}

impl List {
    /// What each box holds, if this is a member with boxes.
    pub fn boxes(&self) -> Option<&Value> {
        match self.origin.as_deref()? {
            Origin::Boxes(contents) => Some(contents),
            Origin::Family { .. } => None,
        }
    }
}

impl PartialEq for List {
    fn eq(&self, other: &List) -> bool {
        self.entries == other.entries && self.boxes() == other.boxes()
    }
}

impl Eq for List {}

impl Hash for List {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.entries.hash(state);
        if let Some(boxes) = self.boxes() {
            boxes.hash(state);
        }
    }
}

/// Two collections are equal if they hold the same copies, in whatever order they were written.
/// A bent coin is not a fair one, though.
impl PartialEq for Collection {
    fn eq(&self, other: &Collection) -> bool {
        if std::ptr::eq(self, other) {
            return true;
        }
        let is_in_other = |run: &Run| other.run_holding(&run.first) == Some(run);
        self.runs.len() == other.runs.len()
            && self.runs.iter().all(is_in_other)
            && self.has_edges_of(other)
            && self.has_chances_of(other)
    }
}

impl Eq for Collection {}

impl Hash for Collection {
    /// A sum, since the order of the runs must make no difference.
    fn hash<H: Hasher>(&self, state: &mut H) {
        let hashes = self.runs.iter().map(|run| FxBuildHasher.hash_one(run));
        hashes.fold(0, u64::wrapping_add).hash(state);
    }
}

impl Collection {
    /// Whether the same items have the same shares, where either has written chances.
    fn has_chances_of(&self, other: &Collection) -> bool {
        if !self.notes.has_chances && !other.notes.has_chances {
            return true;
        }
        let total = |items: &Collection| {
            let sizes = items
                .runs
                .iter()
                .map(|run| &run.length * &run.copies.into());
            let weights = sizes.chain(items.surplus.values().cloned());
            weights.fold(Number::ZERO, |total, weight| &total + &weight)
        };
        let weight = |items: &Collection, item: &Value| {
            let copies = Number::from(items.run_holding(item).map_or(0, |run| run.copies));
            &copies + items.surplus.get(item).unwrap_or(&Number::ZERO)
        };
        let (own_total, other_total) = (total(self), total(other));
        let mut weighed = self.surplus.keys().chain(other.surplus.keys());
        weighed.all(|item| &weight(self, item) * &other_total == &weight(other, item) * &own_total)
    }
}
