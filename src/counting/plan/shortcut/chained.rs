//! Comparisons between the names of `tuples` or `solutions`, built into another family by a
//! bijection. `a < b < c` makes tuples a selection, and `x < y` makes y the sum of x, 1 and a new
//! unknown.
//!
//! The other family has the same order only if each smaller entry comes first, so only then does it
//! serve prefixes.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;

use crate::counting::family::{Family, Selections, Solutions, Tuples};
use crate::counting::fault::Result;
use crate::counting::measure::{Op, Sort, Term, Test};
use crate::counting::plan::index::Index;
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::question::Question;
use crate::counting::tied::reading_from;
use crate::counting::tree::{Choice, Counter, Pool};
use crate::counting::value::Value;

/// In steps of a model.
const COST: f64 = 1e5;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let restated = match &request.question.family {
        _ if !request.is_plain_count() => None,
        Family::Tuples(tuples) => as_selection(request, tuples),
        Family::Solutions(solutions) => as_excesses(request, solutions),
        _ => None,
    };
    let Some((question, form)) = restated else {
        return Ok(None);
    };
    // This is asked only now, since setting the models up takes a step for each item.
    if request.is_undercut(COST)? {
        return Ok(None);
    }
    let mut index = Index::planned_by(request.planner, &question)?;
    let searches = request.needs_prefixes && index.searches()?.unwrap_or(true);
    Ok(Some(Answer::counter(Chained {
        index,
        form,
        searches,
    })))
}

struct Chained {
    /// Of the other family.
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

impl Chained {
    /// A prefix as choices of the other family.
    fn respell(&self, prefix: &[Choice]) -> Vec<Choice> {
        let mut choices = prefix.to_vec();
        match &self.form {
            Form::Selection { size } => choices.insert(0, *size),
            Form::Excesses(links) => {
                for link in links.iter().filter(|link| link.larger < prefix.len()) {
                    let least = prefix[link.smaller] + link.gap;
                    choices[link.larger] = prefix[link.larger].saturating_sub(least);
                }
            }
        }
        choices
    }
}

impl Counter for Chained {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        if prefix.is_empty() {
            return self.index.total();
        }
        self.index.extending(&self.respell(prefix))
    }

    fn below(&mut self, prefix: &[Choice], bound: Choice) -> Result<Option<BigUint>> {
        let choices = self.respell(&[prefix, &[bound]].concat());
        let Some((bound, prefix)) = choices.split_last() else {
            return Ok(None);
        };
        self.index.below(prefix, *bound)
    }

    fn searches(&self) -> bool {
        self.searches
    }
}

/// The entry at `smaller`, plus `gap`, is at most that at `larger`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Link {
    smaller: usize,
    larger: usize,
    gap: i128,
}

impl Link {
    /// Reads `<` or `<=` between two of so many entries.
    fn of(test: &Term, size: usize) -> Option<Link> {
        let Term::Apply(Op::Test(test @ (Test::Less | Test::AtMost)), sides) = test else {
            return None;
        };
        let [smaller, larger] = &sides[..] else {
            return None;
        };
        Some(Link {
            smaller: smaller.position(Some(size))?,
            larger: larger.position(Some(size))?,
            gap: i128::from(*test == Test::Less),
        })
    }
}

/// The links of a condition that `take` takes, and the rest of the condition.
fn take_links(
    condition: &Term,
    size: usize,
    mut take: impl FnMut(Link) -> bool,
) -> (Vec<Link>, Term) {
    let mut links = Vec::new();
    let mut rest = Vec::new();
    for test in condition.conjuncts() {
        match Link::of(test, size) {
            Some(link) if take(link) => links.push(link),
            _ => rest.push(test.clone()),
        }
    }
    (links, Term::all(rest))
}

/// Tuples of numbers from one collection, each linked to the next in the same way, are a selection.
fn as_selection(request: &Request, tuples: &Tuples) -> Option<(Question, Form)> {
    let question = request.question;
    let size = tuples.sources.len();
    let source = tuples
        .sources
        .iter()
        .map(|source| &source.items)
        .all_equal_value()
        .ok()?;
    let items = source.constant()?.to_collection().ok()?;
    let are_neighbours = |link: Link| link.smaller.abs_diff(link.larger) == 1;
    let (links, mut rest) = take_links(&question.condition, size, are_neighbours);
    let falls = links
        .iter()
        .map(|link| link.smaller > link.larger)
        .all_equal_value()
        .ok()?;
    let gap = links.iter().map(|link| link.gap).all_equal_value().ok()?;
    let links_all = links.iter().map(|link| link.smaller).unique().count() == size - 1;
    let are_numbers = Sort::of(&Value::Collection(items.clone())).inner() == Sort::Number;
    if !links_all || !are_numbers || falls && request.needs_prefixes {
        return None;
    }
    if falls {
        rest = reading_from(&rest, &(0..size).rev().collect_vec());
    }
    let size = size as Choice;
    let pool = Pool {
        items: Arc::new(items.without_copies()),
        sizes: size..=size,
    };
    let family = Selections::new(pool, gap == 0).into();
    Some((
        Question {
            family,
            ..question.with_condition(rest)
        },
        Form::Selection { size },
    ))
}

/// Solutions whose links form a forest are those of another equation, in the excesses.
fn as_excesses(request: &Request, solutions: &Solutions) -> Option<(Question, Form)> {
    let question = request.question;
    let size = solutions.terms.len();
    let mut forest = Forest {
        link_below: vec![None; size],
    };
    let (links, rest) = take_links(&question.condition, size, |link| {
        let keeps_order = link.smaller < link.larger || !request.needs_prefixes;
        keeps_order && forest.add(link)
    });
    let without_names = rest.rewrite(&mut |part| part.position(Some(size)).map(Term::number));
    if links.is_empty() || without_names.reads_member() {
        return None;
    }
    let family = forest.equation_in_excesses(solutions)?.into();
    let rest = rest.rewrite(&mut |part| Some(forest.unknown(part.position(Some(size))?)));
    Some((
        Question {
            family,
            ..question.with_condition(rest)
        },
        Form::Excesses(links),
    ))
}

/// Links in which each unknown is the larger at most once, with no cycle.
struct Forest {
    link_below: Vec<Option<Link>>,
}

impl Forest {
    /// Adds the link if this stays a forest, and says whether it did.
    fn add(&mut self, link: Link) -> bool {
        let mut lower = self.links_down(link.smaller).chain([link]);
        let closes_cycle = lower.any(|lower| lower.smaller == link.larger);
        if closes_cycle || self.link_below[link.larger].is_some() {
            return false;
        }
        drop(lower);
        self.link_below[link.larger] = Some(link);
        true
    }

    /// The links from an unknown down to one that is larger than no other.
    fn links_down(&self, unknown: usize) -> impl Iterator<Item = Link> {
        std::iter::successors(self.link_below[unknown], |link| {
            self.link_below[link.smaller]
        })
    }

    /// Each unknown holds every excess and gap below it, so its coefficient is added to theirs.
    /// `None` if the gaps alone pass the total.
    fn equation_in_excesses(&self, solutions: &Solutions) -> Option<Solutions> {
        let mut terms = solutions.terms.clone();
        let mut total = solutions.total;
        for (unknown, (_, coefficient)) in solutions.terms.iter().enumerate() {
            for link in self.links_down(unknown) {
                let (_, lower) = &mut terms[link.smaller];
                *lower = lower.checked_add(*coefficient)?;
                total = total.checked_sub(link.gap * coefficient)?;
            }
        }
        (total >= 0).then(|| Solutions::new(terms, total, solutions.at_most))
    }

    /// An unknown of the first equation, as a sum of excesses and gaps.
    fn unknown(&self, unknown: usize) -> Term {
        let excess = |position: usize| Term::Entries(Sort::Number).at(position + 1);
        if self.link_below[unknown].is_none() {
            return excess(unknown);
        }
        let lower = self
            .links_down(unknown)
            .flat_map(|link| [excess(link.smaller), Term::number(link.gap)]);
        Term::Apply(Op::Add, lower.chain([excess(unknown)]).collect())
    }
}
