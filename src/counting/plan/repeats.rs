//! One test of how often each item occurs, put as a test of `shape`. The routes then need not tell
//! the items apart.

use itertools::Itertools;

use crate::counting::family::Family;
use crate::counting::measure::{Measure, Op, Reduce, Sort, Term, Test, Variable};
use crate::counting::question::Question;
use crate::counting::value::{Collection, Value};

/// With fewer items, a count for each is as quick.
const FEWEST_ITEMS: i128 = 4;
/// The test is tried on every count up to the length.
const LONGEST: usize = 10_000;

/// The condition in terms of `shape`, if that leaves it blind to the order of the entries.
pub(super) fn by_shape(question: &Question) -> Option<Term> {
    let longest = match &question.family {
        Family::Words(words) if *words.0.sizes.start() > 0 => words.0.longest()?,
        Family::Numbers(numbers) if numbers.highest.iter().all(|digit| *digit == 9) => {
            numbers.highest.len()
        }
        _ => return None,
    };
    let items = question.family.alphabet()?;
    if longest > LONGEST || items.letters() < FEWEST_ITEMS || question.has_weighted_pool() {
        return None;
    }
    let it = question
        .condition
        .find(&|part| matches!(part, Term::Entries(_)))?;
    let shape = Term::of(Reduce::Shape, [it.clone()]);
    let condition = question.condition.rewrite(&mut |part| {
        let Term::Apply(Op::Reduce(reduce), list) = part else {
            return None;
        };
        let list = list.first()?;
        let of_counts = OfCounts::of_all_items(list, &items)
            .or_else(|| OfCounts::of_used_items(*reduce, list))?;
        of_counts.reduced(*reduce, &shape, longest)
    });
    condition.ignores_order().then_some(condition)
}

/// A list that has the same `body` for the count of each item.
struct OfCounts {
    count: Variable,
    body: Term,
    /// Whether items that do not occur are in it.
    has_zeros: bool,
}

impl OfCounts {
    /// Reads `d in ITEMS: … count(d) …`, which arrives written out.
    fn of_all_items(list: &Term, items: &Collection) -> Option<OfCounts> {
        let Term::Apply(Op::List(_), parts) = list else {
            return None;
        };
        if parts.len() as i128 != items.letters() {
            return None;
        }
        let count = Variable::fresh(Sort::Number);
        let read = |part: &Term| {
            let counted = part.find(&|inner| inner.is_of_entries(Measure::CountOf))?;
            let item = counted_kind(counted)?.constant()?;
            let letter = items.letter_of(item).filter(|_| is_single(item))?;
            Some((letter, with_variable(part, counted, &count)))
        };
        let (letters, bodies): (Vec<i128>, Vec<Term>) =
            parts.iter().map(read).collect::<Option<_>>()?;
        let body = bodies.into_iter().all_equal_value().ok()?;
        letters.iter().all_unique().then_some(OfCounts {
            count,
            body,
            has_zeros: true,
        })
    }

    /// Reads `c in shape: …`, and `x in it: … count(x) …` where repeats in the list do not matter.
    fn of_used_items(reduce: Reduce, list: &Term) -> Option<OfCounts> {
        let Term::Map(sources, body) = list else {
            return None;
        };
        let [(name, source)] = &sources[..] else {
            return None;
        };
        let count = Variable::fresh(Sort::Number);
        let name = Term::Var(name.clone());
        let counted = match source {
            Term::Entries(sort) if sort.is_single() && reduce != Reduce::Count => {
                Term::of(Measure::CountOf, [source.clone(), name])
            }
            _ if source.is_of_entries(Reduce::Shape) => name,
            _ => return None,
        };
        Some(OfCounts {
            body: with_variable(body, &counted, &count),
            count,
            has_zeros: false,
        })
    }

    /// The reduction of the list, for members that have from 1 to `longest` entries.
    fn reduced(self, reduce: Reduce, shape: &Term, longest: usize) -> Option<Term> {
        let greatest = Term::of(Reduce::Max, [shape.clone()]);
        let count = Term::Var(self.count.clone());
        // What a test must be to make no difference.
        let neutral = match reduce {
            Reduce::Max => return (self.body == count).then_some(greatest),
            Reduce::All => true,
            Reduce::Any | Reduce::Count => false,
            _ => return None,
        };
        let closed = self
            .body
            .rewrite(&mut |part| (*part == count).then(|| Term::number(0)));
        if closed.reads_member() || !closed.is_closed() {
            return None;
        }
        let is_neutral = |count: usize| {
            let truth = self.body.evaluate_at(&self.count, Value::number(count));
            Some(truth.ok()?.as_bool().ok()? == neutral)
        };
        if self.has_zeros && !is_neutral(0)? {
            return None;
        }
        let are_neutral: Vec<bool> = (1..=longest).map(is_neutral).collect::<Option<_>>()?;
        let most = are_neutral.iter().take_while(|is| **is).count();
        let is_limit = !are_neutral[most..].contains(&true);
        Some(match reduce {
            Reduce::All if is_limit => Term::of(Test::AtMost, [greatest, Term::number(most)]),
            Reduce::Any if is_limit => Term::of(Test::Less, [Term::number(most), greatest]),
            _ => {
                let sources = vec![(self.count, shape.clone())];
                Term::of(reduce, [Term::Map(sources, Box::new(self.body))])
            }
        })
    }
}

fn counted_kind(count: &Term) -> Option<&Term> {
    match count {
        Term::Apply(_, arguments) => arguments.get(1),
        _ => None,
    }
}

/// Whether an item, as a kind, is only itself.
fn is_single(item: &Value) -> bool {
    Sort::of(item).is_single()
}

fn with_variable(term: &Term, old: &Term, variable: &Variable) -> Term {
    term.rewrite(&mut |part| (part == old).then(|| Term::Var(variable.clone())))
}
