//! Comparisons between the names of `tuples` or `solutions`, built into another family. `a < b < c` makes tuples a
//! selection, and `x < y` makes y the sum of x, 1 and a new unknown.

use std::sync::Arc;

use itertools::{Either, Itertools};
use num_bigint::BigUint;

use super::Index;
use crate::counting::family::Family;
use crate::counting::family::{Selections, Solutions, Tuples};
use crate::counting::fault::Result;
use crate::counting::measure::{Op, Sort, Term, Test};
use crate::counting::question::Question;
use crate::counting::tied::reading_from;
use crate::counting::tree::{Choice, Counter, Pool};

pub(super) struct Chained {
    index: Index,
    form: Form,
    searches: bool,
}

enum Form {
    Selection {
        size: Choice,
    },
    /// Each unknown that is the larger in a link is what it has beyond the smaller and the gap.
    Excesses(Vec<Link>),
}

/// The entry at `smaller`, plus `gap`, is at most that at `larger`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Link {
    smaller: usize,
    larger: usize,
    gap: i128,
}

impl Chained {
    /// The other family has the same order only if each smaller entry comes first.
    pub fn of(question: &Question, needs_prefixes: bool) -> Result<Option<Chained>> {
        let family = &question.family;
        let found = match (family.downcast::<Tuples>(), family.downcast::<Solutions>()) {
            (Some(tuples), _) => as_selection(question, tuples, needs_prefixes),
            (_, Some(solutions)) => as_excesses(question, solutions, needs_prefixes),
            _ => None,
        };
        let Some((question, form)) = found else {
            return Ok(None);
        };
        let mut index = Index::of(&question)?;
        let searches = needs_prefixes && index.searches()?.unwrap_or(true);
        Ok(Some(Chained {
            index,
            form,
            searches,
        }))
    }

    fn respell(&self, prefix: &[Choice]) -> Vec<Choice> {
        let mut choices = prefix.to_vec();
        match &self.form {
            Form::Selection { size } => choices.insert(0, *size),
            Form::Excesses(links) => links
                .iter()
                .filter(|link| link.larger < prefix.len())
                .for_each(|link| {
                    choices[link.larger] =
                        prefix[link.larger].saturating_sub(prefix[link.smaller] + link.gap);
                }),
        }
        choices
    }
}

impl Counter for Chained {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        if prefix.is_empty() {
            self.index.total()
        } else {
            self.index.extending(&self.respell(prefix))
        }
    }

    fn below(&mut self, prefix: &[Choice], bound: Choice) -> Result<Option<BigUint>> {
        let choices = self.respell(&[prefix, &[bound]].concat());
        choices
            .split_last()
            .map_or(Ok(None), |(bound, prefix)| self.index.below(prefix, *bound))
    }

    fn searches(&self) -> bool {
        self.searches
    }
}

/// The links in a condition that `keep` takes, and the rest of it.
fn links(
    question: &Question,
    size: usize,
    mut keep: impl FnMut(&Link) -> bool,
) -> (Vec<Link>, Term) {
    let link = |test: &Term| {
        let Term::Apply(Op::Test(test @ (Test::Less | Test::AtMost)), sides) = test else {
            return None;
        };
        let (smaller, larger) = sides
            .iter()
            .map(|side| side.position(Some(size)))
            .collect_tuple()?;
        Some(Link {
            smaller: smaller?,
            larger: larger?,
            gap: (*test == Test::Less).into(),
        })
    };
    let (links, rest): (Vec<Link>, Vec<Term>) = question
        .condition
        .conjuncts()
        .into_iter()
        .partition_map(|test| {
            link(test)
                .filter(&mut keep)
                .map_or_else(|| Either::Right(test.clone()), Either::Left)
        });
    (links, Term::all(rest))
}

fn as_selection(
    question: &Question,
    tuples: &Tuples,
    needs_prefixes: bool,
) -> Option<(Question, Form)> {
    let size = tuples.sources.len();
    let items = tuples
        .sources
        .iter()
        .all_equal_value()
        .ok()?
        .constant()?
        .to_collection()
        .ok()?;
    let (links, rest) = links(question, size, |link| {
        link.smaller.abs_diff(link.larger) == 1
    });
    let (falls, gap) = links
        .iter()
        .map(|link| (link.smaller > link.larger, link.gap))
        .all_equal_value()
        .ok()?;
    let is_whole = links.iter().map(|link| link.smaller).unique().count() == size - 1;
    let are_numbers = Sort::of(&(*items).clone().into()).inner() == Sort::Number;
    (is_whole && are_numbers && !(falls && needs_prefixes)).then_some(())?;
    let rest = if falls {
        reading_from(&rest, &(0..size).rev().collect_vec())
    } else {
        rest
    };
    let size = size as Choice;
    let family = Selections::new(
        Pool {
            items: Arc::new(items.without_copies()),
            sizes: size..=size,
        },
        gap == 0,
    );
    Some((
        Question {
            family: Family::from(family),
            ..question.with_condition(rest)
        },
        Form::Selection { size },
    ))
}

fn as_excesses(
    question: &Question,
    solutions: &Solutions,
    needs_prefixes: bool,
) -> Option<(Question, Form)> {
    let size = solutions.terms.len();
    let mut below: Vec<Option<Link>> = vec![None; size];
    // The links from an unknown down to one that is larger than no other.
    let down = |below: &[Option<Link>], from: usize| {
        std::iter::successors(below[from], |link| below[link.smaller]).collect_vec()
    };
    let (links, rest) = links(question, size, |link| {
        let loops = down(&below, link.smaller)
            .iter()
            .chain([link])
            .any(|lower| lower.smaller == link.larger);
        let fits = below[link.larger].is_none()
            && !loops
            && (link.smaller < link.larger || !needs_prefixes);
        below[link.larger] = below[link.larger].or(fits.then_some(*link));
        fits
    });
    let (mut terms, mut total) = (solutions.terms.clone(), solutions.total);
    for (unknown, (_, coefficient)) in solutions.terms.iter().enumerate() {
        for link in down(&below, unknown) {
            terms[link.smaller].1 = terms[link.smaller].1.checked_add(*coefficient)?;
            total = total.checked_sub(link.gap * coefficient)?;
        }
    }
    let entry = |at: usize| {
        Term::of(
            Op::Index,
            [Term::Entries(Sort::Number), Term::number(at + 1)],
        )
    };
    let whole = |at: usize| {
        let lower = down(&below, at)
            .into_iter()
            .flat_map(|link| [entry(link.smaller), Term::number(link.gap)]);
        if below[at].is_none() {
            entry(at)
        } else {
            Term::Apply(Op::Add, lower.chain([entry(at)]).collect())
        }
    };
    let reads_names_alone = !rest
        .rewrite(&mut |part| part.position(Some(size)).map(Term::number))
        .reads_member();
    (!links.is_empty() && reads_names_alone && total >= 0).then_some(())?;
    let rest = rest.rewrite(&mut |part| part.position(Some(size)).map(whole));
    let family = Family::from(Solutions::new(terms, total, solutions.at_most));
    Some((
        Question {
            family,
            ..question.with_condition(rest)
        },
        Form::Excesses(links),
    ))
}
