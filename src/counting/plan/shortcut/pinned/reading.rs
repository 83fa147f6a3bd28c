//! Reads a question as one about a statistic, and about some *facts*: terms that read nothing but
//! the ends, or nothing but the named items.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::partial::Partial;
use super::spelling::read_statistic;
use super::statistic::Statistic;
use crate::counting::family::Family;
use crate::counting::fault::{Fault, Result};
use crate::counting::measure::{Measure, Member, Sort, Term, Variable};
use crate::counting::plan::shortcut::graded::Reader;
use crate::counting::plan::shortcut::restated::Restated;
use crate::counting::question::Question;
use crate::counting::value::Value;

const SIZES: RangeInclusive<usize> = 2..=200;
/// An entry so far from an end is no part of it.
const LONGEST_END: usize = 4;
/// The ends are filled in no more ways than this.
const MOST_FILLINGS: f64 = 5e4;

pub(super) struct Reading {
    /// The item of each letter, and its copies.
    items: Vec<Value>,
    pub copies: Vec<usize>,
    pub statistic: Statistic,
    ends: Ends,
    /// Each is about the member that is made of the two ends alone.
    pub of_ends: Vec<Fact>,
    pub of_named: Vec<Fact>,
    /// It has the variables of the facts too.
    restated: Restated,
}

pub(super) struct Fact {
    pub term: Term,
    variable: Variable,
}

/// How many entries are read at each end.
#[derive(Clone, Copy, Default)]
struct Ends {
    front: usize,
    back: usize,
}

impl Reading {
    pub fn of(question: &Question, key: &Term) -> Option<Reading> {
        let Family::Arrangements(orders) = &question.family else {
            return None;
        };
        let items = &orders.pool.items;
        let is_whole = |size: &usize| items.size() == (*size).into() && SIZES.contains(size);
        let size = orders.pool.size().filter(is_whole)?;
        // The facts are worked out whether or not an earlier test has settled the matter.
        if !orders.strides.is_empty() || question.condition.may_fail() || key.may_fail() {
            return None;
        }
        let copies = (0..items.letters()).map(|letter| items.copies(letter) as usize);
        let mut reading = Reading {
            items: items.items().collect(),
            copies: copies.collect(),
            statistic: Statistic::Nothing,
            ends: Ends::default(),
            of_ends: Vec::new(),
            of_named: Vec::new(),
            restated: Restated {
                statistic: Variable::fresh(Sort::Number),
                condition: Term::TRUE,
                key: Term::TRUE,
            },
        };
        let reader = Reader { items, size };
        reading.restated.condition = reading.restate(&question.condition, &reader);
        reading.restated.key = reading.restate(key, &reader);
        let pins = reading.ends.front + reading.ends.back;
        let fillings = (reading.items.len() as f64).powi(pins as i32);
        let fits = pins <= size && fillings <= MOST_FILLINGS && !reading.restated.reads_member();
        fits.then_some(reading)
    }

    /// The term with variables for the first statistic that is met, and for the facts.
    fn restate(&mut self, term: &Term, reader: &Reader) -> Term {
        let value = Term::Var(self.restated.statistic.clone());
        let term = term.rewrite(&mut |part| {
            let (restated, statistic) = read_statistic(part, &value, reader)?;
            if self.statistic != Statistic::Nothing && self.statistic != statistic {
                return None;
            }
            self.statistic = statistic;
            Some(restated)
        });
        term.rewrite(&mut |part| self.as_fact(part, reader.size))
    }

    /// The variable of a new fact, if the term is one.
    fn as_fact(&mut self, term: &Term, size: usize) -> Option<Term> {
        if !term.reads_member() || !term.is_closed() {
            return None;
        }
        let variable = Variable::fresh(term.sort());
        let fact = |term| Fact {
            term,
            variable: variable.clone(),
        };
        if !term.has(&|part| Ends::read_by(part, size).is_some()) {
            self.of_named.push(fact(term.clone()));
            return Some(Term::Var(variable));
        }
        let mut ends = self.ends;
        let remainder = term.rewrite(&mut |part| {
            ends = ends.and(Ends::read_by(part, size)?);
            Some(Term::TRUE)
        });
        if remainder.reads_member() {
            return None;
        }
        self.ends = ends;
        self.of_ends.push(fact(with_back_from_end(term, size)));
        Some(Term::Var(variable))
    }

    pub fn has_copies(&self) -> bool {
        self.copies.iter().any(|copies| *copies > 1)
    }

    /// A bound on the statistic.
    pub fn largest(&self) -> usize {
        let size = self.copies.iter().sum();
        match self.statistic {
            Statistic::Nothing => 0,
            Statistic::Inversions => size * size / 2,
            _ => size,
        }
    }

    /// The next position of the ends to fill, which is at an edge of the gap.
    pub fn next_pin(&self, partial: &Partial) -> Option<usize> {
        let first = partial.gap.clone().next()?;
        let last = partial.gap.end - 1;
        if first < self.ends.front {
            return Some(first);
        }
        (last + self.ends.back >= partial.entries.len()).then_some(last)
    }

    /// For an order whose ends are filled.
    pub fn facts_of_ends(&self, partial: &Partial) -> Result<Vec<Value>> {
        let front = &partial.entries[..self.ends.front];
        let back = &partial.entries[partial.entries.len() - self.ends.back..];
        let letters = front.iter().chain(back).flatten();
        let member = Member::of(letters.map(|letter| self.items[*letter].clone()));
        let values = self.of_ends.iter().map(|fact| fact.term.evaluate(&member));
        values.try_collect().map_err(Fault::or_outgrown)
    }

    /// The question about the statistic alone, where the facts of the ends and then those of the
    /// named items have these values.
    pub fn given(&self, values: &[Value]) -> Restated {
        let mut value_of = |part: &Term| {
            let mut facts = self.of_ends.iter().chain(&self.of_named).zip(values);
            let (_, value) =
                facts.find(|(fact, _)| matches!(part, Term::Var(own) if *own == fact.variable))?;
            Some(Term::Const(value.clone()))
        };
        Restated {
            statistic: self.restated.statistic.clone(),
            condition: self.restated.condition.rewrite(&mut value_of),
            key: self.restated.key.rewrite(&mut value_of),
        }
    }
}

impl Ends {
    /// What a term reads, if it is an entry near an end, `starts` or `ends`.
    fn read_by(term: &Term, size: usize) -> Option<Ends> {
        let front = |front| Ends { front, back: 0 };
        let back = |back| Ends { front: 0, back };
        let ends = match term.position(Some(size)) {
            Some(position) if is_in_front(position, size) => front(position + 1),
            Some(position) => back(size - position),
            None if term.is_of_entries(Measure::Starts) => front(length_of_run(term)?),
            None if term.is_of_entries(Measure::Ends) => back(length_of_run(term)?),
            None => return None,
        };
        (ends.front + ends.back <= LONGEST_END).then_some(ends)
    }

    fn and(self, other: Ends) -> Ends {
        Ends {
            front: self.front.max(other.front),
            back: self.back.max(other.back),
        }
    }
}

fn is_in_front(position: usize, size: usize) -> bool {
    2 * position < size
}

/// How many entries `starts` or `ends` looks for.
fn length_of_run(test: &Term) -> Option<usize> {
    let Term::Apply(_, arguments) = test else {
        return None;
    };
    Some(arguments.last()?.constant()?.to_entries().ok()?.len())
}

/// The term with each entry counted from its own end, so that the middle can be left out.
fn with_back_from_end(term: &Term, size: usize) -> Term {
    term.rewrite(&mut |part| {
        let position = part.position(Some(size))?;
        let index = if is_in_front(position, size) {
            position as i128 + 1
        } else {
            position as i128 - size as i128
        };
        Some(Term::Entries(part.sort()).at(index))
    })
}
