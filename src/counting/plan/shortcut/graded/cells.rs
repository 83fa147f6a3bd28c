//! Reads a term about a permutation as a number of hits on a set of cells. The cells are found by
//! trying the test on each, so any spelling of it will do. That takes n^2 trials for n items.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::measure::{Measure, Member, Op, Reduce, Term, Test, bounds_on};
use crate::counting::value::{Collection, Letter, Value};

#[derive(Clone, PartialEq, Eq)]
pub(in crate::counting::plan::shortcut) struct Cells {
    pub meaning: Meaning,
    pub marked: BTreeSet<(usize, usize)>,
}

/// When the cell (x, y) is hit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::counting::plan::shortcut) enum Meaning {
    /// Position x holds item y.
    Places,
    /// Item y comes straight after item x.
    Links { ring: bool },
}

/// What a term says of its tests. The cells of `All` are where a test fails, and those of the
/// others are where one holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quantifier {
    All,
    Any,
    Count,
}

impl Quantifier {
    /// Whether a cell at which the test has this outcome is marked. `None` if that is an error.
    fn is_hit(self, outcome: Result<Value>) -> Option<bool> {
        budget::poll().ok()?;
        let holds = outcome.ok()?.as_bool().ok()?;
        Some(holds != (self == Quantifier::All))
    }
}

/// A test that looks at one position or at two neighbours, and at nothing else of the member.
pub(super) struct Window {
    start: usize,
    is_pair: bool,
    /// As if the window were the whole member.
    test: Term,
}

/// Reads terms about the permutations of these `size` items, which may have copies.
pub(in crate::counting::plan::shortcut) struct Reader<'a> {
    pub items: &'a Collection,
    pub size: usize,
}

impl Reader<'_> {
    /// The term with `hits` in place of all that reads the member, and the cells if there is any
    /// such part. `None` unless all those parts are about the same cells.
    pub fn restate(&self, term: &Term, hits: &Term) -> Option<(Term, Option<Cells>)> {
        let mut first: Option<Cells> = None;
        let restated = term.rewrite(&mut |part| {
            let (restated, cells) = self.in_terms_of_hits(part, hits)?;
            (*first.get_or_insert_with(|| cells.clone()) == cells).then_some(restated)
        });
        (!restated.reads_member()).then_some((restated, first))
    }

    /// The same for a term that is just a count or a test of the hits on some cells.
    pub fn in_terms_of_hits(&self, term: &Term, hits: &Term) -> Option<(Term, Cells)> {
        let (quantifier, cells) = self.read(term).filter(|_| term.is_closed())?;
        let restated = match quantifier {
            Quantifier::All => Term::of(Test::Equal, [hits.clone(), Term::number(0)]),
            Quantifier::Any => Term::of(Test::NotEqual, [hits.clone(), Term::number(0)]),
            Quantifier::Count => hits.clone(),
        };
        Some((restated, cells))
    }

    fn read(&self, term: &Term) -> Option<(Quantifier, Cells)> {
        if has_no_long_run(term) {
            return Some((Quantifier::All, self.links(Quantifier::All, term, false)?));
        }
        let Term::Apply(op, arguments) = term else {
            return None;
        };
        let quantifier = match op {
            Op::And | Op::Reduce(Reduce::All) | Op::Measure(Measure::Apart { .. }) => {
                Quantifier::All
            }
            Op::Or | Op::Reduce(Reduce::Any) | Op::Measure(Measure::Adjacent { .. }) => {
                Quantifier::Any
            }
            Op::Reduce(Reduce::Count) | Op::Measure(Measure::Fixed) => Quantifier::Count,
            _ => return None,
        };
        let cells = match (*op, &arguments[..]) {
            (
                Op::Measure(Measure::Fixed),
                [Term::Entries(_), Term::Const(Value::Collection(written))],
            ) => self.homes(written),
            (Op::Measure(Measure::Adjacent { ring } | Measure::Apart { ring }), _)
                if term.is_of_entries(*op) =>
            {
                self.links(quantifier, term, ring)
            }
            (Op::And | Op::Or, tests) => self.written_out(quantifier, tests),
            (Op::Reduce(_), [Term::Apply(Op::List(_), tests)]) => {
                self.written_out(quantifier, tests)
            }
            (Op::Reduce(_), [binder]) => self.over_pairs(quantifier, binder),
            _ => None,
        };
        Some((quantifier, cells?))
    }

    /// The places at which the items stand as written.
    fn homes(&self, written: &Collection) -> Option<Cells> {
        let mut marked = BTreeSet::new();
        for (position, item) in written.as_written().enumerate() {
            marked.insert((
                position,
                usize::try_from(self.items.letter_of(&item)?).ok()?,
            ));
        }
        Some(Cells {
            meaning: Meaning::Places,
            marked,
        })
    }

    /// A binder over `pairs`, whose body looks at the pair alone.
    fn over_pairs(&self, quantifier: Quantifier, binder: &Term) -> Option<Cells> {
        let Term::Map(sources, body) = binder else {
            return None;
        };
        let [(pair, Term::Apply(Op::Measure(Measure::Pairs { ring }), list))] = &sources[..] else {
            return None;
        };
        if body.reads_member() || !matches!(list[..], [Term::Entries(_)]) {
            return None;
        }
        self.links_where(quantifier, *ring, |x, y| {
            body.evaluate_at(pair, Value::pair(x, y))
        })
    }

    /// Tests that each look at one position, or the same test of every two neighbours.
    fn written_out(&self, quantifier: Quantifier, tests: &[Term]) -> Option<Cells> {
        let neutral = Term::Const(Value::Bool(quantifier == Quantifier::All));
        let tests = tests.iter().filter(|test| **test != neutral);
        let windows: Vec<Window> = tests.map(|test| self.window(test)).collect::<Option<_>>()?;
        let mut starts = windows.iter().map(|window| window.start);
        if windows.iter().any(|window| window.is_pair) {
            let test = windows
                .iter()
                .map(|window| &window.test)
                .all_equal_value()
                .ok()?;
            if !starts.sorted().eq(0..self.size - 1) {
                return None;
            }
            return self.links(quantifier, test, false);
        }
        // A cell is hit once at most, however many tests mark it.
        if quantifier == Quantifier::Count && !starts.all_unique() {
            return None;
        }
        let mut marked = BTreeSet::new();
        for (window, (item, value)) in
            iproduct!(&windows, self.items.items().enumerate().collect_vec())
        {
            if quantifier.is_hit(window.test.evaluate(&Member::of([value])))? {
                marked.insert((window.start, item));
            }
        }
        Some(Cells {
            meaning: Meaning::Places,
            marked,
        })
    }

    /// The cells of a test that is about a member of two entries.
    fn links(&self, quantifier: Quantifier, test: &Term, ring: bool) -> Option<Cells> {
        self.links_where(quantifier, ring, |x, y| test.evaluate(&Member::of([x, y])))
    }

    /// The cells of a test of two items.
    fn links_where(
        &self,
        quantifier: Quantifier,
        ring: bool,
        test: impl Fn(Value, Value) -> Result<Value>,
    ) -> Option<Cells> {
        let items = self.items.items().collect_vec();
        let mut marked = BTreeSet::new();
        for (x, y) in iproduct!(0..items.len(), 0..items.len()) {
            let can_meet = x != y || self.items.copies(x as Letter) > 1;
            if can_meet && quantifier.is_hit(test(items[x].clone(), items[y].clone()))? {
                marked.insert((x, y));
            }
        }
        Some(Cells {
            meaning: Meaning::Links { ring },
            marked,
        })
    }

    /// The test as a window, if it is one.
    pub(super) fn window(&self, test: &Term) -> Option<Window> {
        let position = |part: &Term| part.position(Some(self.size));
        let mut positions = BTreeSet::new();
        let remainder = test.rewrite(&mut |part| {
            positions.insert(position(part)?);
            Some(Term::TRUE)
        });
        let start = *positions.first()?;
        let end = *positions.last()?;
        if end - start > 1 || remainder.reads_member() {
            return None;
        }
        let test = test.rewrite(&mut |part| {
            let index = position(part)? - start + 1;
            let Term::Apply(_, sides) = part else {
                return None;
            };
            Some(sides.first()?.at(index))
        });
        Some(Window {
            start,
            is_pair: end > start,
            test,
        })
    }
}

/// Whether this is `max(runs) = 1` or `max(runs) < 2`, which says that no two neighbours are equal.
fn has_no_long_run(term: &Term) -> bool {
    matches!(bounds_on(term, Term::is_longest_run), Some((lengths, rest))
        if rest == Term::TRUE && *lengths.start() <= 1 && *lengths.end() == 1)
}
