//! Puts a measure in terms of another that is equal to it on this family, and is cheaper to follow.

use itertools::Itertools;

use super::box_binders::by_kinds;
use super::unroll::{over_all_items, over_chosen_items};
use crate::counting::family::Family;
use crate::counting::measure::{Measure, Op, Reduce, Sort, Term, Test, Variable};
use crate::counting::tree::Pool;
use crate::counting::value::{Kind, Value};

pub(super) fn restated(family: &Family, condition: Term) -> Term {
    match family {
        Family::Selections(selections) => {
            let items = &selections.pool.items;
            let mut condition = condition.as_if_sorted();
            if !selections.with_repeats && !items.has_copies() {
                condition = over_chosen_items(items, &condition);
            }
            with_extreme_first(Reduce::Min, &condition)
        }
        Family::Words(words) => match words.0.size() {
            Some(size) => condition.with_slices_by_entries(size),
            None => condition,
        },
        Family::Partitions(_) => with_extreme_first(Reduce::Max, &condition),
        Family::Arrangements(orders) if orders.is_permutations() => {
            let condition = over_all_items(&orders.pool.items, &condition);
            let condition = with_returns_by_cycles(&orders.pool, &condition).unwrap_or(condition);
            with_parity_by_cycles(&orders.pool, &condition).unwrap_or(condition)
        }
        Family::Distributions(distributions) => by_kinds(&distributions.items, &condition),
        _ => condition,
    }
}

/// Where entries are sorted, the first is the `extreme`, and need not be compared with the rest.
fn with_extreme_first(extreme: Reduce, condition: &Term) -> Term {
    let is_extreme_or_constant =
        |side: &Term| side.is_of_entries(extreme) || side.constant().is_some();
    condition.rewrite(&mut |term| match term {
        // A limit on an extreme is a test of each entry, which is better still.
        Term::Apply(Op::Test(Test::Equal | Test::NotEqual | Test::Less | Test::AtMost), sides)
            if sides.iter().all(is_extreme_or_constant) =>
        {
            Some(term.clone())
        }
        Term::Apply(_, arguments) if term.is_of_entries(extreme) => Some(arguments[0].at(1)),
        _ => None,
    })
}

/// `it[it[i]] = i` says that the length of i's cycle divides 2. Said of every i in a permutation of
/// `1..n`, it is a test of the cycle type.
fn with_returns_by_cycles(pool: &Pool, condition: &Term) -> Option<Term> {
    let mut returns = Vec::new();
    let mut others = Vec::new();
    for test in condition.conjuncts() {
        match Return::of(test) {
            Some(found) => returns.push(found),
            None => others.push(test),
        }
    }
    let test = returns
        .iter()
        .map(|found| found.test)
        .all_equal_value()
        .ok()?;
    let steps = returns
        .iter()
        .map(|found| found.steps)
        .all_equal_value()
        .ok()?;
    let numbers = 1..=returns.len() as i128;
    let starts = returns.iter().map(|found| found.start).sorted();
    if !starts.eq(numbers.clone()) || !pool.items.as_written().eq(numbers.map(Value::number)) {
        return None;
    }
    let length = Variable::fresh(Sort::Number);
    let divides = Term::of(
        Test::Divides,
        [Term::Var(length.clone()), Term::number(steps)],
    );
    let claim = if test == Test::Equal {
        divides
    } else {
        divides.negated()
    };
    let lengths = cycle_type(&Term::Entries(Sort::Number), pool);
    let of_cycles = Term::of(
        Reduce::All,
        [Term::Map(vec![(length, lengths)], Box::new(claim))],
    );
    Some(Term::all(
        [of_cycles].into_iter().chain(others.into_iter().cloned()),
    ))
}

/// A test of whether `start` is back after more than one step, such as `it[it[3]] = 3`.
struct Return {
    start: i128,
    test: Test,
    steps: usize,
}

impl Return {
    fn of(term: &Term) -> Option<Return> {
        let Term::Apply(Op::Test(test @ (Test::Equal | Test::NotEqual)), sides) = term else {
            return None;
        };
        let ([start @ Term::Const(_), image] | [image, start]) = &sides[..] else {
            return None;
        };
        let (inner, steps) = image.iterate();
        if steps < 2 || inner != start {
            return None;
        }
        Some(Return {
            start: start.constant()?.to_i128()?,
            test: *test,
            steps,
        })
    }
}

/// A permutation has an even number of inversions just when its size plus its cycles is even. Put
/// that way, its parity can be counted along with its cycles or fixed points.
fn with_parity_by_cycles(pool: &Pool, condition: &Term) -> Option<Term> {
    let reads = |measure: Measure| condition.has(&|term| term.is_of_entries(measure));
    let reads_cycles = reads(Measure::Fixed) || reads(Measure::CycleType);
    if !reads_cycles
        || !reads(Measure::Inversions)
        || !pool.items.as_written().eq(pool.items.items())
    {
        return None;
    }
    Some(condition.rewrite(&mut |term| {
        let Term::Apply(op, sides) = term else {
            return None;
        };
        let at = side_whose_parity_is_read(*op, sides)?;
        let Term::Apply(Op::Measure(Measure::Inversions), list) = &sides[at] else {
            return None;
        };
        let [it @ Term::Entries(_)] = &list[..] else {
            return None;
        };
        let cycles = Term::of(Reduce::Size, [cycle_type(it, pool)]);
        let mut sides = sides.clone();
        sides[at] = Term::of(Op::Add, [Term::number(pool.items.letters()), cycles]);
        Some(Term::Apply(*op, sides))
    }))
}

/// For `x mod 2`, `2 divides x` and `x in even`, which side x is.
fn side_whose_parity_is_read(op: Op, sides: &[Term]) -> Option<usize> {
    let two = Term::number(2);
    match (op, sides) {
        (Op::Modulo, [_, divisor]) if *divisor == two => Some(0),
        (Op::Test(Test::Divides), [divisor, _]) if *divisor == two => Some(1),
        (
            Op::Test(Test::In | Test::NotIn),
            [_, Term::Const(Value::Kind(Kind::Even | Kind::Odd))],
        ) => Some(0),
        _ => None,
    }
}

fn cycle_type(it: &Term, pool: &Pool) -> Term {
    let items = Term::Const(Value::Collection(pool.items.clone()));
    Term::of(Measure::CycleType, [it.clone(), items])
}
