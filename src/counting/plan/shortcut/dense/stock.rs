//! A family as a stock of items, each of which may be taken up to some number of times.

use crate::counting::family::{Family, Selections, Solutions};
use crate::counting::measure::{Measure, Member, Op, Reduce, Sort, Term, Test, bounds_on};
use crate::counting::plan::forcing::is_forcing;
use crate::counting::plan::narrow::ForAll;
use crate::counting::question::Question;
use crate::counting::value::{Collection, Value};

/// No more different items than this are gone through.
const MOST_ITEMS: i128 = 2_000_000;

pub(super) struct Stock {
    pub items: Vec<Item>,
    /// What the family and the question ask of the items that are taken.
    pub condition: Term,
    /// Each order of those items is another member.
    pub is_ordered: bool,
}

pub(super) struct Item {
    pub value: Value,
    /// How often it may be taken, unless that is as often as the totals allow.
    pub copies: Option<i128>,
}

const IT: Term = Term::Entries(Sort::Unknown);

impl Stock {
    pub fn of(question: &Question, key: &Term) -> Option<Stock> {
        let condition = &question.condition;
        match &question.family {
            Family::Selections(selections) => Stock::of_selections(selections, condition, key),
            Family::Partitions(family) if !family.are_boxes => {
                Stock::of_parts(family.total, family.parts, condition, false)
            }
            Family::Compositions(family) => {
                Stock::of_parts(family.total, family.parts, condition, true)
            }
            Family::Solutions(solutions) if key.constant().is_some() => {
                Stock::of_unknowns(solutions, condition)
            }
            _ => None,
        }
    }

    /// An unknown between bounds is so many copies of its coefficient, beyond those that it must have.
    fn of_unknowns(solutions: &Solutions, condition: &Term) -> Option<Stock> {
        /// A model takes fewer bounds by inclusion and exclusion, however large the total is.
        const FEWEST_BOUNDS: usize = 12;
        let tests = condition.conjuncts();
        if solutions.unknowns > MOST_ITEMS || tests.len() < FEWEST_BOUNDS && !is_forcing() {
            return None;
        }
        let unknowns = solutions.unknowns as usize;
        let mut ranges = vec![0..=solutions.total; unknowns];
        for test in tests {
            let position = *test.positions(unknowns)?.first()?;
            let (own, _) = bounds_on(test, |term| term.position(Some(unknowns)) == Some(position))?;
            let range = &mut ranges[position];
            *range = *range.start().max(own.start())..=*range.end().min(own.end());
        }
        let mut left = solutions.total;
        let mut items = Vec::new();
        for (position, range) in ranges.into_iter().enumerate() {
            if range.is_empty() {
                return None;
            }
            let coefficient = solutions.terms.get(position).map_or(1, |(_, times)| *times);
            left = left.checked_sub(range.start().checked_mul(coefficient)?)?;
            items.push(Item {
                value: Value::number(coefficient),
                copies: Some(range.end() - range.start()),
            });
        }
        let test = if solutions.at_most {
            Test::AtMost
        } else {
            Test::Equal
        };
        Some(Stock {
            items,
            condition: Term::of(test, [Term::of(Reduce::Sum, [IT]), Term::number(left)]),
            is_ordered: false,
        })
    }

    fn of_selections(selections: &Selections, condition: &Term, key: &Term) -> Option<Stock> {
        let pool = &selections.pool;
        let has_every_size =
            *pool.sizes.start() == 0 && pool.items.size() <= (*pool.sizes.end()).into();
        // With few entries and no bound on it, a sum reaches little of its axis.
        let suits = condition.has(&is_sum) || has_every_size && key.has(&is_sum);
        if pool.items.letters() > MOST_ITEMS || !suits {
            return None;
        }
        let item = |letter| Item {
            value: pool.items.item(letter),
            copies: (!selections.with_repeats).then(|| pool.items.copies(letter)),
        };
        let mut tests = Vec::new();
        if selections.with_repeats || !has_every_size {
            let size = Term::of(Reduce::Size, [IT]);
            tests.push(Term::of(
                Test::AtMost,
                [Term::number(*pool.sizes.start()), size.clone()],
            ));
            tests.push(Term::of(
                Test::AtMost,
                [size, Term::number(*pool.sizes.end())],
            ));
        }
        let mut stock = Stock {
            items: (0..pool.items.letters()).map(item).collect(),
            condition: Term::all(tests),
            is_ordered: false,
        };
        stock.require(condition, false)?;
        Some(stock)
    }

    fn of_parts(
        total: i128,
        parts: Option<i128>,
        condition: &Term,
        is_ordered: bool,
    ) -> Option<Stock> {
        if !(1..=MOST_ITEMS).contains(&total) {
            return None;
        }
        let is =
            |reduce, number| Term::of(Test::Equal, [Term::of(reduce, [IT]), Term::number(number)]);
        let size = parts.map(|parts| is(Reduce::Size, parts));
        let item = |value| Item {
            value,
            copies: None,
        };
        let bounds = bounds_on(condition, |term| term.is_of_entries(Reduce::Max));
        let largest = bounds.map_or(total, |(bounds, _)| total.min(*bounds.end()));
        let all = Collection::range(&1.into(), &largest.into());
        let items = match listed_parts(condition) {
            Some(listed) => listed
                .items()
                .filter(|part| all.contains(part))
                .map(item)
                .collect(),
            None => all.items().map(item).collect(),
        };
        let mut stock = Stock {
            items,
            condition: Term::all([is(Reduce::Sum, total)].into_iter().chain(size)),
            is_ordered,
        };
        stock.require(condition, true)?;
        Some(stock)
    }

    /// Adds a condition. Its tests of each entry take items out of the stock, and so do its limits
    /// on `max` and `min` if every member has an entry. `None` if one of them is an error.
    fn require(&mut self, condition: &Term, is_never_empty: bool) -> Option<()> {
        let mut tests = vec![self.condition.clone()];
        for test in condition.conjuncts() {
            if test.is_of_entries(Reduce::Unique) && !self.is_ordered {
                for item in &mut self.items {
                    item.copies = Some(1);
                }
            } else if is_of_each_entry(test) || is_never_empty && limits_extreme(test) {
                self.keep_passing(test)?;
            } else {
                tests.push(test.clone());
            }
        }
        self.condition = Term::all(tests);
        Some(())
    }

    fn keep_passing(&mut self, test: &Term) -> Option<()> {
        for item in std::mem::take(&mut self.items) {
            let alone = Member::of([item.value.clone()]);
            if test.evaluate(&alone).ok()?.as_bool().ok()? {
                self.items.push(item);
            }
        }
        Some(())
    }
}

/// Whether this is `sum`, of the entries or by a binder. Counts alone are the models' work.
fn is_sum(term: &Term) -> bool {
    matches!(term, Term::Apply(Op::Reduce(Reduce::Sum), _))
}

/// The collection in a test `all(S)`, which saves trying every number as a part.
fn listed_parts(condition: &Term) -> Option<&Collection> {
    condition
        .conjuncts()
        .into_iter()
        .find_map(|test| match test {
            Term::Apply(Op::Measure(Measure::AllOf), arguments) => match &arguments[..] {
                [Term::Entries(_), Term::Const(Value::Collection(parts))]
                    if parts.letters() <= MOST_ITEMS =>
                {
                    Some(&**parts)
                }
                _ => None,
            },
            _ => None,
        })
}

fn is_of_each_entry(test: &Term) -> bool {
    ForAll::of(test)
        .is_some_and(|each| matches!(each.list, Term::Entries(_)) && !each.claim.reads_member())
}

/// Whether the test is only an upper limit on `max`, or a lower one on `min`.
fn limits_extreme(test: &Term) -> bool {
    let allowed =
        |extreme| bounds_on(test, |term| term.is_of_entries(extreme)).map(|(range, _)| range);
    allowed(Reduce::Max).is_some_and(|range| *range.start() == i128::MIN)
        || allowed(Reduce::Min).is_some_and(|range| *range.end() == i128::MAX)
}
