//! Permutations under a condition on where most of the items stand, by their inverses.
//!
//! The inverse has an entry for each item, which is its position. Taken in the order in which the
//! condition names them, an item is forgotten once its tests are done, where the permutation itself
//! must keep the position of each item until the others of its tests have come.

use indexmap::IndexSet;
use itertools::Itertools;

use crate::counting::family::{Arrangements, Family};
use crate::counting::fault::Result;
use crate::counting::measure::{Function, Measure, Op, Sort, Term, Test};
use crate::counting::plan::forcing::is_forcing;
use crate::counting::plan::planner::{Answer, Request};
use crate::counting::question::Question;
use crate::counting::tree::Pool;
use crate::counting::value::{Collection, Value, belongs};

const MOST_ITEMS: usize = 500;

pub(in crate::counting::plan) fn answer(request: &Request) -> Result<Option<Answer>> {
    let question = request.question;
    let Family::Arrangements(orders) = &question.family else {
        return Ok(None);
    };
    let fits = |size: &usize| orders.is_permutations() && *size <= MOST_ITEMS;
    let Some(size) = orders.pool.size().filter(fits) else {
        return Ok(None);
    };
    let key = request.key.unwrap_or(&Term::TRUE);
    let terms = [&question.condition, key];
    let has = |test: fn(&Term) -> bool| terms.iter().any(|term| term.has(&test));
    // Items that are only ahead of one another need no positions.
    if request.needs_prefixes || !has(reads_position) || has(orders_positions) {
        return Ok(None);
    }
    let mut inverse = Inverse {
        items: orders.pool.items.items().collect(),
        named: IndexSet::new(),
    };
    let (Some(condition), Some(key)) = (inverse.of(&question.condition), inverse.of(key)) else {
        return Ok(None);
    };
    if !is_forcing() && 2 * inverse.named.len() <= size {
        return Ok(None);
    }
    let positions = Pool {
        items: Collection::range(&1.into(), &size.into()).into(),
        sizes: orders.pool.sizes.clone(),
    };
    let inverses = Question {
        family: Arrangements::new(positions).into(),
        ..question.with_condition(condition)
    };
    Ok(Some(Answer::Rows(request.planner.tally(&inverses, &key)?)))
}

fn reads_position(term: &Term) -> bool {
    matches!(
        term,
        Term::Apply(Op::Measure(Measure::Position | Measure::Opposite), _)
    )
}

fn orders_positions(term: &Term) -> bool {
    matches!(term, Term::Apply(Op::Test(Test::Less | Test::AtMost), sides)
        if sides.iter().all(reads_position))
}

struct Inverse {
    items: Vec<Value>,
    /// The letters that have been named, in the order of their entries in the inverse.
    named: IndexSet<usize>,
}

impl Inverse {
    /// The same term about the inverse, unless it reads more than the positions of single items.
    fn of(&mut self, term: &Term) -> Option<Term> {
        let mut is_whole = true;
        let inverted = term.rewrite(&mut |part| {
            is_whole &= !matches!(part, Term::Entries(_));
            self.of_measure(part)
        });
        is_whole.then_some(inverted)
    }

    fn of_measure(&mut self, term: &Term) -> Option<Term> {
        let size = self.items.len();
        let Term::Apply(Op::Measure(measure), arguments) = term else {
            return None;
        };
        let (list, one, other) = match (measure, &arguments[..]) {
            (Measure::Position, [list, kind]) => return self.position(list, kind),
            (_, [list, one, other]) => (list, one, other),
            _ => return None,
        };
        let gaps = match measure {
            Measure::Opposite if size.is_multiple_of(2) => vec![size / 2],
            Measure::Adjacent { ring: false } => vec![1],
            Measure::Adjacent { ring: true } if size > 1 => vec![1, size - 1],
            _ => return None,
        };
        let back = Term::of(Op::Negate, [self.position(list, one)?]);
        let difference = Term::of(Op::Add, [back, self.position(list, other)?]);
        let distance = Term::of(Function::Abs, [difference]);
        let is_gap = |gap| Term::of(Test::Equal, [distance.clone(), Term::number(gap)]);
        Some(Term::of(Op::Or, gaps.into_iter().map(is_gap).collect_vec()))
    }

    /// Where the one item of a kind stands in a list, which is `it` or an image of it under a
    /// symmetry.
    fn position(&mut self, list: &Term, kind: &Term) -> Option<Term> {
        let kind = kind.constant()?;
        let marks = self.items.iter().map(|item| belongs(item, kind).ok());
        let marks: Vec<bool> = marks.collect::<Option<_>>()?;
        let letters = marks.into_iter().positions(|is_marked| is_marked);
        let (entry, _) = self.named.insert_full(letters.exactly_one().ok()?);
        let position = Term::Entries(Sort::Number).at(entry + 1);
        let image = match list {
            Term::Entries(_) => return Some(position),
            Term::Apply(Op::List(_), image) if image.len() == self.items.len() => image,
            _ => return None,
        };
        let place_of = |position| {
            let is_it = |entry: &Term| entry.position(Some(image.len())) == Some(position);
            Some(Value::number(image.iter().position(is_it)? + 1))
        };
        let places: Vec<Value> = (0..image.len()).map(place_of).collect::<Option<_>>()?;
        let places = Term::Const(Value::list(places));
        Some(Term::of(Op::Index, [places, position]))
    }
}
