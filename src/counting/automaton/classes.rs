//! Sorts the items into classes that a condition cannot tell apart. A long range is cut at the places that the
//! condition names, and by the remainders that it takes, so it is never laid out.

use std::collections::BTreeSet;
use std::ops::Range;

use indexmap::IndexSet;
use itertools::Itertools;
use num_integer::Integer;

use super::Program;
use super::node::{Dependence, Field, Folds, Form, Join, Node};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::measure::{Op, Test};
use crate::counting::number::Number;
use crate::counting::value::{Collection, Kind, Letter, Value};

pub(crate) struct Classes {
    /// One item of each class, which stands for it.
    pub entries: Vec<Node>,
    /// The classes that no member can hold.
    pub barred: Vec<bool>,
    /// In order of their letters.
    pub stretches: Vec<Stretch>,
}

/// Consecutive letters with the same number of copies, whose classes repeat a pattern.
pub(crate) struct Stretch {
    pub letters: Range<Letter>,
    pub copies: i128,
    pub pattern: Vec<usize>,
}

/// No more items than this are looked at one by one.
const MOST_CELLS: i128 = 300_000;

/// Between two neighbouring places, a view repeats with the period.
struct Cuts {
    places: BTreeSet<Number>,
    period: i128,
}

impl Classes {
    /// The classes, unless there would be too many to find.
    pub fn of(program: &mut Program, items: &Collection) -> Result<Option<Classes>> {
        let views = program.folds.views(program.root);
        Classes::by(program, items, views)
    }

    /// A class for each item.
    pub fn one_each(program: &mut Program, items: &Collection) -> Result<Option<Classes>> {
        let whole = program.folds.read(0, Field::Entry, true);
        Classes::by(program, items, vec![whole])
    }

    fn by(program: &mut Program, items: &Collection, views: Vec<Node>) -> Result<Option<Classes>> {
        let folds = &mut program.folds;
        let mut cuts = Cuts {
            places: BTreeSet::new(),
            period: 1,
        };
        let cuts = views
            .iter()
            .try_for_each(|view| folds.cut(*view, &mut cuts))
            .map(|()| cuts);
        let Some(pieces) = pieces(items, cuts.as_ref()) else {
            return Ok(None);
        };
        let (mut signatures, mut entries, mut stretches) =
            (IndexSet::new(), Vec::new(), Vec::<Stretch>::new());
        for (letters, period) in pieces {
            let mut pattern = Vec::new();
            for letter in letters.clone().take(period as usize) {
                budget::poll()?;
                let entry = folds.constant(items.item(letter));
                let (class, is_new) = signatures.insert_full(folds.looks(&views, entry));
                entries.extend(is_new.then_some(entry));
                pattern.push(class);
            }
            pattern.truncate(if pattern.iter().all_equal() {
                1
            } else {
                pattern.len()
            });
            let copies = items.copies(letters.start);
            match stretches.last_mut() {
                Some(last)
                    if pattern.len() == 1 && last.pattern == pattern && last.copies == copies =>
                {
                    last.letters.end = letters.end
                }
                _ => stretches.push(Stretch {
                    letters,
                    copies,
                    pattern,
                }),
            }
        }
        let demands = folds.demands(program.condition);
        let barred = entries
            .iter()
            .map(|entry| {
                demands
                    .iter()
                    .any(|view| folds.look(*view, *entry) == Node::FALSE)
            })
            .collect();
        Ok(Some(Classes {
            entries,
            barred,
            stretches,
        }))
    }

    pub fn class_of(&self, letter: Letter) -> usize {
        let at = self
            .stretches
            .partition_point(|stretch| stretch.letters.end <= letter);
        self.stretches.get(at).map_or(0, |stretch| {
            stretch.pattern
                [((letter - stretch.letters.start) % stretch.pattern.len() as i128) as usize]
        })
    }

    /// Each class and number of copies, with how many letters from `from` on have them. A pair may come up again.
    pub fn supply(&self, from: Letter) -> impl Iterator<Item = ((usize, i128), i128)> {
        self.stretches.iter().flat_map(move |stretch| {
            let period = stretch.pattern.len() as i128;
            stretch
                .pattern
                .iter()
                .zip(stretch.letters.start..)
                .map(move |(class, first)| {
                    let below = |bound: Letter| ((bound - first).max(0) + period - 1) / period;
                    (
                        (*class, stretch.copies),
                        below(stretch.letters.end) - below(from.min(stretch.letters.end)),
                    )
                })
        })
    }

    /// The runs of letters of one class in item order, unless there are too many.
    pub fn in_order(&self) -> Option<Vec<(Range<Letter>, usize, i128)>> {
        let runs = self.stretches.iter().flat_map(|stretch| {
            let length = if stretch.pattern.len() == 1 {
                stretch.letters.end - stretch.letters.start
            } else {
                1
            };
            let starts = std::iter::successors(Some(stretch.letters.start), move |start| {
                Some(start + length)
            })
            .take_while(|start| *start < stretch.letters.end);
            starts.map(move |start| (start..start + length, self.class_of(start), stretch.copies))
        });
        Some(runs.take(MOST_CELLS as usize).collect_vec())
            .filter(|runs| runs.len() < MOST_CELLS as usize)
    }
}

/// The ranges of letters in which classes repeat, each with its period.
fn pieces(items: &Collection, cuts: Option<&Cuts>) -> Option<Vec<(Range<Letter>, i128)>> {
    let mut pieces = Vec::new();
    for (run, (letters, _)) in items.runs().iter().zip(items.spans()) {
        match (cuts, &run.first) {
            (Some(cuts), Value::Number(first)) if letters.end - letters.start > 1 => {
                let places = cuts
                    .places
                    .range(first + &Number::ONE..first + &run.length)
                    .filter_map(|place| (place - first).to_i128());
                let ends = [0]
                    .into_iter()
                    .chain(places)
                    .map(|offset| letters.start + offset)
                    .chain([letters.end]);
                pieces.extend(
                    ends.tuple_windows()
                        .map(|(start, end)| (start..end, cuts.period.min(end - start))),
                );
            }
            _ if letters.end - letters.start + pieces.len() as i128 > MOST_CELLS => return None,
            _ => pieces.extend(letters.map(|letter| (letter..letter + 1, 1))),
        }
    }
    (pieces.iter().map(|piece| piece.1).sum::<i128>() <= MOST_CELLS).then_some(pieces)
}

impl Folds {
    /// The largest parts of a node that each depend on one entry alone.
    pub fn views(&mut self, root: Node) -> Vec<Node> {
        let is_view = |node| matches!(self.info(node).depends, Dependence::View(_));
        let views = self
            .inside(root, is_view)
            .into_iter()
            .filter(|node| is_view(*node))
            .collect_vec();
        let hole = self.read(0, Field::Entry, true);
        let views = views
            .into_iter()
            .map(|view| self.look(view, hole))
            .sorted()
            .dedup()
            .collect_vec();
        if views.contains(&hole) {
            vec![hole]
        } else {
            views
        }
    }

    /// The views that are taken of every entry, and not just at some positions.
    pub fn lasting_views(&mut self, root: Node) -> Vec<Node> {
        let lasts = |node| {
            matches!(
                self.form(node),
                Form::Each(..) | Form::Until { .. } | Form::Scan { .. }
            )
        };
        let lasting = self
            .inside(root, lasts)
            .into_iter()
            .filter(|node| lasts(*node))
            .collect_vec();
        lasting
            .into_iter()
            .flat_map(|node| self.views(node))
            .collect()
    }

    /// All that these views can tell of an entry.
    pub fn looks(&mut self, views: &[Node], entry: Node) -> Vec<Node> {
        views.iter().map(|view| self.look(*view, entry)).collect()
    }

    /// The views that a condition needs to hold for every entry.
    fn demands(&self, condition: Node) -> Vec<Node> {
        match self.form(condition) {
            Form::Join(Join::All, parts) => {
                parts.iter().flat_map(|part| self.demands(*part)).collect()
            }
            Form::Each(Join::All, view)
                if self.info(*view).earliest == 0
                    && matches!(self.info(*view).depends, Dependence::View(_)) =>
            {
                vec![*view]
            }
            _ => Vec::new(),
        }
    }

    fn cut(&self, view: Node, cuts: &mut Cuts) -> Option<()> {
        let is_entry = |node: &Node| matches!(self.form(*node), Form::Read { .. });
        let is_affine = |node: &Node| {
            is_entry(node)
                || matches!(self.form(*node), Form::Linear(_, terms) if terms.iter().all(|(term, factor)| is_entry(term) && factor.is_integer()))
        };
        let form = self.form(view);
        match (form, &form.parts()[..]) {
            (Form::Read { .. }, _) => None,
            (Form::Apply(Op::Test(test), _), [entry, other] | [other, entry])
                if is_entry(entry) && *test != Test::Divides =>
            {
                cuts.around(self.value(*other)?)
            }
            (Form::Apply(Op::Modulo, _), [inner, modulus]) if is_affine(inner) => {
                cuts.repeat(self.as_number(*modulus)?.to_i128()?)
            }
            (_, parts) => parts
                .iter()
                .try_for_each(|part| budget::deeper(|| self.cut(*part, cuts))),
        }
    }
}

impl Cuts {
    fn repeat(&mut self, period: i128) -> Option<()> {
        self.period = self
            .period
            .lcm(&Some(period).filter(|period| (1..=MOST_CELLS).contains(period))?);
        (self.period <= MOST_CELLS).then_some(())
    }

    /// Cuts at both ends of every number and range in a value.
    fn around(&mut self, value: &Value) -> Option<()> {
        match value {
            Value::Number(number) => self
                .places
                .extend([number.floor(), &number.floor() + &Number::ONE]),
            Value::Collection(items) => {
                for (run, first) in items
                    .runs()
                    .iter()
                    .filter_map(|run| Some((run, run.first.as_number().ok()?.floor())))
                {
                    self.places.extend([&first + &run.length, first]);
                }
            }
            Value::List(list) => list
                .entries
                .iter()
                .try_for_each(|entry| self.around(entry))?,
            Value::Kind(Kind::Union(kinds)) => {
                kinds.iter().try_for_each(|kind| self.around(kind))?
            }
            Value::Kind(Kind::Even | Kind::Odd) => self.repeat(2)?,
            Value::Kind(Kind::Prime | Kind::Composite | Kind::Square) => return None,
            _ => {}
        }
        Some(())
    }
}
