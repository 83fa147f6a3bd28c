//! Reads a term about a permutation as a number of hits on a set of cells. The cells are found by trying the test, so
//! any spelling of it will do.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use crate::counting::budget;
use crate::counting::measure::{Measure, Member, Op, Reduce, Term, Test};
use crate::counting::question::Question;
use crate::counting::value::{Collection, Value};

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Cells {
    pub meaning: Meaning,
    pub marked: BTreeSet<(usize, usize)>,
}

/// When the cell (x, y) is hit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// Position x holds item y.
    Places,
    /// Item y comes straight after item x.
    Links { ring: bool },
}

pub(super) struct Reader<'a> {
    pub question: &'a Question,
    pub items: &'a Collection,
}

impl Reader<'_> {
    /// The term with `hits` in place of all that reads the member, and the cells if there is any such part.
    pub fn restate(&self, term: &Term, hits: &Term) -> Option<(Term, Option<Cells>)> {
        let mut found: Option<Cells> = None;
        let restated = term.rewrite(&mut |part| {
            let (reduce, cells) = self.read(part).filter(|_| part.is_closed())?;
            (*found.get_or_insert_with(|| cells.clone()) == cells).then(|| match reduce {
                Reduce::All => Term::of(Test::Equal, [hits.clone(), Term::number(0)]),
                Reduce::Any => Term::of(Test::NotEqual, [hits.clone(), Term::number(0)]),
                _ => hits.clone(),
            })
        });
        (!restated.reads_member()).then_some((restated, found))
    }

    /// Whether the term is `all`, `any` or `count`, and its cells. Those of `all` are where its test fails.
    fn read(&self, term: &Term) -> Option<(Reduce, Cells)> {
        let Term::Apply(op, arguments) = term else {
            return None;
        };
        match (*op, &arguments[..]) {
            (
                Op::Measure(Measure::Fixed),
                [Term::Entries(_), Term::Const(Value::Collection(written))],
            ) => {
                let homes = written
                    .as_written()
                    .map(|item| Some(self.items.letter_of(&item)? as usize));
                let marked = homes
                    .enumerate()
                    .map(|(at, home)| Some((at, home?)))
                    .collect::<Option<_>>()?;
                Some((
                    Reduce::Count,
                    Cells {
                        meaning: Meaning::Places,
                        marked,
                    },
                ))
            }
            (Op::Measure(Measure::Adjacent { ring }), _) if term.is_of_entries(*op) => {
                self.links(Reduce::Any, term, ring)
            }
            (Op::Measure(Measure::Apart { ring }), _) if term.is_of_entries(*op) => {
                self.links(Reduce::All, term, ring)
            }
            (Op::Reduce(reduce @ (Reduce::All | Reduce::Any | Reduce::Count)), [list]) => {
                match list {
                    Term::Apply(Op::List(_), tests) => self.written_out(reduce, tests),
                    Term::Map(sources, body) if !body.reads_member() => {
                        let [(pair, Term::Apply(Op::Measure(Measure::Pairs { ring }), it))] =
                            &sources[..]
                        else {
                            return None;
                        };
                        matches!(it[..], [Term::Entries(_)]).then_some(())?;
                        let one_pair = vec![(
                            pair.clone(),
                            Term::of(Measure::Pairs { ring: false }, it.clone()),
                        )];
                        self.links(
                            reduce,
                            &Term::of(Reduce::Any, [Term::Map(one_pair, body.clone())]),
                            *ring,
                        )
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// Tests that each look at one position, or the same test of every two neighbours.
    fn written_out(&self, reduce: Reduce, tests: &[Term]) -> Option<(Reduce, Cells)> {
        let tests = tests
            .iter()
            .filter(|test| **test != Term::Const(Value::Bool(reduce == Reduce::All)));
        let windows: Vec<Window> = tests.map(|test| self.window(test)).collect::<Option<_>>()?;
        if windows.iter().any(|window| window.is_pair) {
            let starts = windows.iter().map(|window| window.start).sorted();
            let test = windows
                .iter()
                .map(|window| &window.test)
                .all_equal_value()
                .ok()?;
            return starts
                .eq(0..self.size() - 1)
                .then(|| self.links(reduce, test, false))?;
        }
        (reduce != Reduce::Count || windows.iter().map(|window| window.start).all_unique())
            .then_some(())?;
        let mut marked = BTreeSet::new();
        for (window, item) in iproduct!(&windows, 0..self.size()) {
            marked.extend(
                self.is_hit(reduce, &window.test, &[item])?
                    .then_some((window.start, item)),
            );
        }
        Some((
            reduce,
            Cells {
                meaning: Meaning::Places,
                marked,
            },
        ))
    }

    /// `test` is about a member of two entries.
    fn links(&self, reduce: Reduce, test: &Term, ring: bool) -> Option<(Reduce, Cells)> {
        let mut marked = BTreeSet::new();
        for (x, y) in iproduct!(0..self.size(), 0..self.size()).filter(|(x, y)| x != y) {
            marked.extend(self.is_hit(reduce, test, &[x, y])?.then_some((x, y)));
        }
        Some((
            reduce,
            Cells {
                meaning: Meaning::Links { ring },
                marked,
            },
        ))
    }

    fn is_hit(&self, reduce: Reduce, test: &Term, letters: &[usize]) -> Option<bool> {
        budget::poll().ok()?;
        let member = Member::of(
            letters
                .iter()
                .map(|letter| self.items.item(*letter as i128)),
        );
        Some(
            test.evaluate(&member, self.question.order.as_deref())
                .ok()?
                .as_bool()
                .ok()?
                != (reduce == Reduce::All),
        )
    }

    pub fn size(&self) -> usize {
        self.items.letters() as usize
    }

    /// A test that looks at one position or at two neighbours, and at nothing else of the member.
    pub fn window(&self, test: &Term) -> Option<Window> {
        let position = |part: &Term| part.position(Some(self.size()));
        let mut positions = BTreeSet::new();
        let rest = test.rewrite(&mut |part| {
            position(part)
                .map(|at| positions.insert(at))
                .and(Some(Term::TRUE))
        });
        let (start, end) = (*positions.first()?, *positions.last()?);
        let test = test.rewrite(&mut |part| {
            let place = Term::number(position(part)? - start + 1);
            Some(part.rewrite(&mut |inner| inner.constant().map(|_| place.clone())))
        });
        (end - start < 2 && !rest.reads_member()).then_some(Window {
            start,
            is_pair: end > start,
            test,
        })
    }
}

pub(super) struct Window {
    start: usize,
    is_pair: bool,
    /// As if the window were the whole member.
    test: Term,
}
