//! Cuts a long range of items at the numbers that some views name. Between two cuts the views see
//! only remainders, so they repeat with a period, and the range need not be laid out.

use std::collections::BTreeSet;
use std::ops::Range;

use itertools::Itertools;
use num_integer::Integer;

use super::form::Form;
use super::node::Node;
use super::store::Store;
use crate::counting::budget;
use crate::counting::measure::{Op, Test};
use crate::counting::number::Number;
use crate::counting::value::{Collection, Kind, Letter, Value};

/// No more items than this are looked at one by one.
pub(super) const MOST_INSPECTED: i128 = 300_000;

/// Consecutive letters on which the views repeat.
pub(super) struct Piece {
    pub letters: Range<Letter>,
    /// No more than `MOST_INSPECTED`.
    pub period: i128,
}

/// Cuts the items into pieces, unless the periods of these add up to too many to inspect.
pub(super) fn pieces(store: &Store, items: &Collection, views: &[Node]) -> Option<Vec<Piece>> {
    let cuts = Cuts::of(store, views);
    let mut pieces = Vec::new();
    for (run, (letters, _)) in items.runs().iter().zip(items.spans()) {
        let length = letters.end - letters.start;
        match (&cuts, &run.first) {
            (Some(cuts), Value::Number(first)) if length > 1 => {
                cuts.cut(letters, first, &run.length, &mut pieces);
            }
            _ if length + pieces.len() as i128 > MOST_INSPECTED => return None,
            _ => pieces.extend(letters.map(Piece::single)),
        }
    }
    let inspected: i128 = pieces.iter().map(|piece| piece.period).sum();
    (inspected <= MOST_INSPECTED).then_some(pieces)
}

impl Piece {
    fn single(letter: Letter) -> Piece {
        Piece {
            letters: letter..letter + 1,
            period: 1,
        }
    }
}

/// Between two neighbouring places, every view repeats with the period.
struct Cuts {
    places: BTreeSet<Number>,
    period: i128,
}

/// A method that adds to the cuts gives `None` if no cuts and no short period will do.
impl Cuts {
    fn of(store: &Store, views: &[Node]) -> Option<Cuts> {
        let mut cuts = Cuts {
            places: BTreeSet::new(),
            period: 1,
        };
        for view in views {
            cuts.add_view(store, *view)?;
        }
        Some(cuts)
    }

    /// Adds the pieces of a run of letters, which stand for so many numbers from `first` up.
    fn cut(
        &self,
        letters: Range<Letter>,
        first: &Number,
        length: &Number,
        pieces: &mut Vec<Piece>,
    ) {
        let places = self.places.range(first + &Number::ONE..first + length);
        let offsets = places.filter_map(|place| (place - first).to_i128());
        let inner_ends = offsets.map(|offset| letters.start + offset);
        let ends = [letters.start]
            .into_iter()
            .chain(inner_ends)
            .chain([letters.end]);
        for (start, end) in ends.tuple_windows() {
            pieces.push(Piece {
                letters: start..end,
                period: self.period.min(end - start),
            });
        }
    }

    fn add_view(&mut self, store: &Store, view: Node) -> Option<()> {
        let form = store.form(view);
        match (form, &form.parts()[..]) {
            // The entry is used in some way that is neither a comparison nor a remainder.
            (Form::Read { .. }, _) => None,
            (Form::Apply(Op::Test(test), _), [entry, other] | [other, entry])
                if is_read(store, *entry) && *test != Test::Divides =>
            {
                self.add_ends_of(store.value(*other)?)
            }
            (Form::Apply(Op::Modulo, _), [inner, modulus]) if is_affine(store, *inner) => {
                self.add_period(store.as_number(*modulus)?.to_i128()?)
            }
            (_, parts) => parts
                .iter()
                .try_for_each(|part| budget::deeper(|| self.add_view(store, *part))),
        }
    }

    fn add_period(&mut self, period: i128) -> Option<()> {
        if !(1..=MOST_INSPECTED).contains(&period) {
            return None;
        }
        self.period = self.period.lcm(&period);
        if self.period > MOST_INSPECTED {
            return None;
        }
        Some(())
    }

    /// Cuts at both ends of every number and range in a value.
    fn add_ends_of(&mut self, value: &Value) -> Option<()> {
        match value {
            Value::Number(number) => self.add_range(number, &Number::ONE),
            Value::Surd(surd) => self.add_range(&surd.floor(), &Number::ONE),
            Value::Collection(items) => {
                for run in items.runs() {
                    if let Ok(first) = run.first.as_number() {
                        self.add_range(first, &run.length);
                    }
                }
            }
            Value::List(list) => {
                for entry in list.entries.iter() {
                    self.add_ends_of(entry)?;
                }
            }
            Value::Kind(Kind::Union(kinds)) => {
                for kind in kinds.iter() {
                    self.add_ends_of(kind)?;
                }
            }
            Value::Kind(Kind::Even | Kind::Odd) => self.add_period(2)?,
            // These hold for all the numbers of a range, or for none.
            Value::Kind(
                Kind::Integer
                | Kind::Vowel
                | Kind::Consonant
                | Kind::Suit(_)
                | Kind::Face(_)
                | Kind::Heads
                | Kind::Tails,
            ) => {}
            Value::Kind(_) => return None,
            // No number equals any other value.
            _ => {}
        }
        Some(())
    }

    fn add_range(&mut self, first: &Number, length: &Number) {
        let first = first.floor();
        self.places.insert(&first + length);
        self.places.insert(first);
    }
}

fn is_read(store: &Store, node: Node) -> bool {
    matches!(store.form(node), Form::Read { .. })
}

/// Whether a node is a constant plus an integer times the entry.
fn is_affine(store: &Store, node: Node) -> bool {
    match store.form(node) {
        Form::Linear(_, terms) => terms
            .iter()
            .all(|(term, factor)| is_read(store, *term) && factor.is_integer()),
        _ => is_read(store, node),
    }
}
