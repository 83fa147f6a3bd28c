//! A family under at most one test, by its own formula or the known distribution of a measure.
//!
//! These are the only routes that take several open names, or the index of a sum.

use super::bases::{
    Counted, MOST_WRITTEN_OUT, call, classes, compositions, counted, orders, selections,
    set_partitions, sum_up_to, whole,
};
use super::domain::Domain;
use super::known::Known;
use super::question::{Base, Items, OpenQuestion};
use crate::counting::algebra::{Condition, Expression, Named, Relation};
use crate::counting::measure::{Measure, Op, Reduce, Term, Test, Trend};
use crate::counting::number::Number;
use crate::counting::value::Value;

pub(super) fn prove(question: &OpenQuestion, domain: &mut Domain) -> Option<Known> {
    if !question.is_plain_count() {
        return None;
    }
    let found = match (&question.symmetry, question.is_unconditional()) {
        (None, true) => whole(&question.base, domain)?,
        (None, false) => meeting(question, &question.condition, domain)?,
        (Some(group), true) => classes(&question.base, group, domain)?,
        (Some(_), false) => return None,
    };
    domain.because(found.method, format!("{}: {}", found.words, found.formula));
    Some(Known::Formula(found.formula))
}

/// The number of the members that pass one test.
fn meeting(question: &OpenQuestion, test: &Term, domain: &mut Domain) -> Option<Counted> {
    if let Some(denied) = test.denied() {
        let others = meeting(question, denied, domain)?;
        return complement(question, others, domain);
    }
    match test {
        Term::Apply(Op::Test(test), sides) => compared(question, *test, sides, domain),
        _ => with_property(&question.base, test, domain),
    }
}

fn complement(question: &OpenQuestion, others: Counted, domain: &mut Domain) -> Option<Counted> {
    let words = format!("{}: {}", others.words, others.formula);
    domain.because(others.method, words);
    let formula = whole(&question.base, domain)?.formula - others.formula;
    counted(formula, "the complement", "Take those from all the members")
}

/// A test such as `onto`, which takes no argument.
fn with_property(base: &Base, test: &Term, domain: &mut Domain) -> Option<Counted> {
    let Base::Words { length, items } = base.clone() else {
        return None;
    };
    let is_trend = |trends: [Trend; 2]| {
        let mut measures = trends.into_iter().map(Measure::Trend);
        measures.any(|measure| test.is_of_entries(measure))
    };
    if test.is_of_entries(Measure::Onto) {
        return onto(length, items.different()?, domain);
    }
    if test.is_of_entries(Reduce::Unique) {
        return orders(Some(length), items);
    }
    if test.is_of_entries(Measure::Palindrome) {
        let formula = items
            .different()?
            .pow(call(Named::Ceil, [length / 2.into()]));
        return counted(
            formula,
            "the product rule",
            "The first half settles the rest",
        );
    }
    if is_trend([Trend::Increasing, Trend::Decreasing]) {
        return selections(Some(length), &items, false, domain);
    }
    if is_trend([Trend::Nondecreasing, Trend::Nonincreasing]) {
        return selections(Some(length), &items, true, domain);
    }
    None
}

fn onto(length: Expression, values: Expression, domain: &mut Domain) -> Option<Counted> {
    let Some(values @ 1..=MOST_WRITTEN_OUT) = values.as_integer() else {
        let groups = call(Named::Stirling2, [length, values.clone()]);
        let words = "Split the positions into a group for each value, and hand out the values";
        return counted(values.factorial() * groups, "Stirling numbers", words);
    };
    domain.assume_at_least(&length, 1)?;
    let term = |missing: i64| {
        let choices = Expression::binomial(values.into(), missing.into());
        let ways = Expression::from(-1).pow(missing) * choices.evaluate(&[]).ok()?.into();
        Some(ways * Expression::from(values - missing).pow(length.clone()))
    };
    let terms: Vec<Expression> = (0..values).map(term).collect::<Option<_>>()?;
    let words = "Take away those that miss one value, put back those that miss two, and so on";
    counted(Expression::sum(terms), "inclusion-exclusion", words)
}

/// A comparison of a measure with a number that is the same for every member.
fn compared(
    question: &OpenQuestion,
    test: Test,
    sides: &[Term],
    domain: &mut Domain,
) -> Option<Counted> {
    let [left, right] = sides else {
        return None;
    };
    let (measure, limit, is_measure_first) = match question.formula_of(right) {
        Some(limit) => (left, limit, true),
        None => (right, question.formula_of(left)?, false),
    };
    if !Base::is_whole(&limit) {
        return None;
    }
    let found = match (test, is_measure_first) {
        (Test::Equal | Test::NotEqual, _) => with_value(&question.base, measure, limit, domain)?,
        (Test::AtMost, true) | (Test::Less, false) => up_to(question, measure, &limit, domain)?,
        (Test::Less, true) | (Test::AtMost, false) => {
            up_to(question, measure, &(limit - 1.into()), domain)?
        }
        _ => return None,
    };
    match test {
        Test::Equal => Some(found),
        Test::AtMost | Test::Less if is_measure_first => Some(found),
        _ => complement(question, found, domain),
    }
}

/// The members in which a measure, which is never negative, is at most `limit`.
fn up_to(
    question: &OpenQuestion,
    measure: &Term,
    limit: &Expression,
    domain: &mut Domain,
) -> Option<Counted> {
    let base = &question.base;
    // It mentions all that the base does, so that the index is given a name of its own.
    let sample = with_value(base, measure, limit.clone(), &mut domain.clone())?;
    let term = |value| Some(with_value(base, measure, value, domain)?.formula);
    let formula = sum_up_to(limit, &[&sample.formula], term)?;
    counted(formula, "cases", "Add up the members with each value")
}

/// The members in which a measure has this value, which may be any integer.
fn with_value(
    base: &Base,
    measure: &Term,
    value: Expression,
    domain: &mut Domain,
) -> Option<Counted> {
    let is_size = measure.is_of_entries(Reduce::Size);
    match base.clone() {
        Base::Selections {
            size: None, items, ..
        } if is_size => selections(Some(value), &items, false, domain),
        Base::Compositions { total, parts: None } if is_size => {
            compositions(total, Some(value), domain)
        }
        Base::Groups {
            items,
            groups: None,
        } if is_size => set_partitions(items.number()?, Some(value)),
        Base::Words { length, items } if measure.is_of_entries(Reduce::Distinct) => {
            let values = call(Named::Falling, [items.different()?, value.clone()]);
            let words = "Split the positions into so many groups, and give each its own value";
            let formula = call(Named::Stirling2, [length, value]) * values;
            counted(formula, "Stirling numbers", words)
        }
        Base::Words {
            length,
            items: Items::Fixed(items),
        } if measure.is_of_entries(Measure::CountOf) => {
            let Term::Apply(_, arguments) = measure else {
                return None;
            };
            let kind = std::slice::from_ref(arguments.get(1)?.constant()?);
            let letters = Value::from(items.without_copies());
            let marked = Measure::CountOf.apply(&letters, kind).ok()?;
            let marked = marked.as_number().ok()?;
            let unmarked = &Number::from(items.different()) - marked;
            binomial_term(length, value, marked, &unmarked)
        }
        Base::Orders {
            length: None,
            items: items @ Items::Range(..),
        } => permutations_with(items.number()?, measure, value, domain),
        _ => None,
    }
}

fn binomial_term(
    length: Expression,
    times: Expression,
    marked: &Number,
    unmarked: &Number,
) -> Option<Counted> {
    if marked.is_zero() || unmarked.is_zero() {
        return None;
    }
    let mut factors = vec![Expression::binomial(length.clone(), times.clone())];
    for (choices, places) in [(marked, times.clone()), (unmarked, length - times)] {
        if *choices != Number::ONE {
            factors.push(Expression::from(choices.clone()).pow(places));
        }
    }
    let words = "Choose the positions that are of the kind, and then fill in all the positions";
    counted(Expression::product(factors), "the product rule", words)
}

fn permutations_with(
    size: Expression,
    measure: &Term,
    value: Expression,
    domain: &mut Domain,
) -> Option<Counted> {
    if measure.is_of_entries(Measure::Fixed) {
        let moved = call(Named::Derangements, [size.clone() - value.clone()]);
        let mut formula = Expression::binomial(size.clone(), value.clone()) * moved;
        if domain
            .attempt(|domain| domain.assume_at_least(&(size.clone() - value.clone()), 0))
            .is_none()
        {
            let fits = Condition::Compare(value, Relation::AtMost, size);
            formula = Expression::choice(fits, formula, 0.into());
        }
        let words = "Choose the items that stay, and move every one of the others";
        return counted(formula, "derangements", words);
    }
    let words = "These numbers are defined to count the permutations by that measure";
    let line = [
        Measure::Descents { ring: false },
        Measure::Ascents { ring: false },
    ];
    if line.into_iter().any(|steps| measure.is_of_entries(steps)) {
        domain.assume_at_least(&size, 1)?;
        return counted(
            call(Named::Eulerian, [size, value]),
            "Eulerian numbers",
            words,
        );
    }
    if is_number_of_cycles(measure) {
        return counted(
            call(Named::Stirling1, [size, value]),
            "Stirling numbers",
            words,
        );
    }
    None
}

pub(super) fn is_number_of_cycles(measure: &Term) -> bool {
    let Term::Apply(Op::Reduce(Reduce::Size), lists) = measure else {
        return false;
    };
    matches!(&lists[..], [list] if list.is_of_entries(Measure::CycleType))
}
