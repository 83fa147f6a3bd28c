//! The families' own formulas, on symbols: how many members or classes there are with no condition.

use super::domain::Domain;
use super::question::{Base, Items};
use crate::counting::algebra::{Expression, Named};
use crate::counting::number::Number;
use crate::counting::symmetry::Group;

/// A sum of more terms than this is left as a `sum`, or as a named number.
pub(super) const MOST_WRITTEN_OUT: i64 = 8;

/// A formula, with the argument for it.
pub(super) struct Counted {
    pub formula: Expression,
    pub method: &'static str,
    pub words: &'static str,
}

pub(super) fn counted(
    formula: Expression,
    method: &'static str,
    words: &'static str,
) -> Option<Counted> {
    Some(Counted {
        formula,
        method,
        words,
    })
}

pub(super) fn call<const N: usize>(function: Named, arguments: [Expression; N]) -> Expression {
    Expression::call(function, arguments.into())
}

/// The number of all the members.
pub(super) fn whole(base: &Base, domain: &mut Domain) -> Option<Counted> {
    match base.clone() {
        Base::Words { length, items } => {
            let words = "Each position takes any of the items, whatever the others have";
            counted(items.different()?.pow(length), "the product rule", words)
        }
        Base::Orders { length, items } => orders(length, items),
        Base::Selections {
            size,
            items,
            with_repeats,
        } => selections(size, &items, with_repeats, domain),
        Base::Solutions {
            coefficients,
            total,
            at_most,
        } if coefficients.iter().all(|coefficient| *coefficient == 1) => {
            domain.assume_at_least(&total, 0)?;
            let unknowns = Number::from(coefficients.len() + usize::from(at_most));
            stars_and_bars(total, unknowns.into(), domain)
        }
        Base::Shares { total, boxes } => stars_and_bars(total, boxes, domain),
        Base::Compositions { total, parts } => compositions(total, parts, domain),
        Base::Distributions {
            items,
            boxes,
            are_named: true,
        } => {
            let words = "Each item goes into any of the boxes";
            counted(boxes.pow(items.number()?), "the product rule", words)
        }
        Base::Distributions { items, boxes, .. } => {
            let items = items.number()?;
            let words = "Add up the ways to split the items into each number of groups";
            let groups = |used| Some(call(Named::Stirling2, [items.clone(), used]));
            counted(sum_up_to(&boxes, &[&items], groups)?, "cases", words)
        }
        Base::Groups { items, groups } => set_partitions(items.number()?, groups),
        Base::Pieces {
            piece,
            number,
            sides,
        } => non_attacking(&piece.name, number, sides),
        _ => None,
    }
}

pub(super) fn orders(length: Option<Expression>, items: Items) -> Option<Counted> {
    let words = "Each position has one item fewer to choose from than the one before";
    match (length, items) {
        (None, Items::Copies(copies)) => {
            let all = Expression::sum(copies.clone()).factorial();
            let alike = Expression::product(copies.into_iter().map(Expression::factorial));
            let words = "Order them all, and divide by the orders of the copies of each";
            counted(all / alike, "the division rule", words)
        }
        (None, items) => counted(items.number()?.factorial(), "the product rule", words),
        (Some(length), items) => {
            let formula = call(Named::Falling, [items.number()?, length]);
            counted(formula, "the product rule", words)
        }
    }
}

pub(super) fn selections(
    size: Option<Expression>,
    items: &Items,
    with_repeats: bool,
    domain: &mut Domain,
) -> Option<Counted> {
    match size {
        None => {
            let formula = Expression::from(2).pow(items.number()?);
            counted(formula, "the product rule", "Each item is in or out")
        }
        Some(size) if with_repeats => stars_and_bars(size, items.different()?, domain),
        Some(size) => {
            let formula = Expression::binomial(items.number()?, size);
            counted(formula, "combinations", "Choose the items, in no order")
        }
    }
}

fn stars_and_bars(stars: Expression, boxes: Expression, domain: &mut Domain) -> Option<Counted> {
    domain.assume_at_least(&boxes, 1)?;
    let bars = boxes - 1.into();
    let places = stars.clone() + bars.clone();
    let chosen = match stars.as_number() {
        Some(_) => stars,
        None => bars,
    };
    let words = "Write the total as stars, with a bar between each two shares, \
                 and choose their places";
    counted(
        Expression::binomial(places, chosen),
        "stars and bars",
        words,
    )
}

pub(super) fn compositions(
    total: Expression,
    parts: Option<Expression>,
    domain: &mut Domain,
) -> Option<Counted> {
    domain.assume_at_least(&total, 1)?;
    let gaps = total - 1.into();
    let formula = match parts {
        Some(parts) => Expression::binomial(gaps, parts - 1.into()),
        None => Expression::from(2).pow(gaps),
    };
    let words = "Write the total as a row of ones, and choose which gaps to cut";
    counted(formula, "stars and bars", words)
}

pub(super) fn set_partitions(items: Expression, groups: Option<Expression>) -> Option<Counted> {
    let formula = match groups {
        Some(groups) => call(Named::Stirling2, [items, groups]),
        None => call(Named::Bell, [items]),
    };
    let words = "These numbers are defined to count the splits of a set into groups";
    counted(formula, "Stirling and Bell numbers", words)
}

fn non_attacking(piece: &str, number: Expression, sides: [Expression; 2]) -> Option<Counted> {
    let [width, height] = sides;
    match piece {
        "stone" => {
            let formula = Expression::binomial(width * height, number);
            counted(formula, "combinations", "Choose so many of the squares")
        }
        "rook" => {
            let files = Expression::binomial(width, number.clone());
            let words = "Choose the files, and then a different rank for each";
            let formula = files * call(Named::Falling, [height, number]);
            counted(formula, "the product rule", words)
        }
        _ => None,
    }
}

/// The classes of all the orders or words, in a row or a ring.
pub(super) fn classes(base: &Base, group: &Group, domain: &mut Domain) -> Option<Counted> {
    let &Group::Ring { turns, flips } = group else {
        return None;
    };
    let length = base.length()?;
    match base {
        Base::Orders { items, .. } => {
            items.number()?;
            domain.assume_at_least(&length, 1 + i64::from(flips) + i64::from(flips && turns))?;
            let orders = match base {
                Base::Orders { length: None, .. } if turns => (length - 1.into()).factorial(),
                _ if turns => whole(base, domain)?.formula / length,
                _ => whole(base, domain)?.formula,
            };
            let words = "No symmetry leaves an order of different items as it is, \
                         so every class has the same size";
            let formula = orders / (1 + i64::from(flips)).into();
            counted(formula, "the division rule", words)
        }
        // For a fixed length, `cells` gives the polynomial.
        Base::Words { items, .. } if length.as_number().is_none() => {
            domain.assume_at_least(&length, 1)?;
            let formula = burnside(length, items.different()?, turns, flips);
            let words = "Average, over the symmetries, the number of words that each leaves alone";
            counted(formula, "Burnside's lemma", words)
        }
        _ => None,
    }
}

/// A symmetry with c cycles leaves colours^c words alone. A turn by k has gcd(k, n) cycles, and
/// half of the flips of a ring have each of the two numbers nearest to (n + 1) / 2.
fn burnside(length: Expression, colours: Expression, turns: bool, flips: bool) -> Expression {
    let half_up = |beads: Expression| colours.clone().pow(call(Named::Ceil, [beads / 2.into()]));
    if !turns {
        return (colours.clone().pow(length.clone()) + half_up(length)) / 2.into();
    }
    let index = Expression::fresh_name(&[&length, &colours]);
    let cycles = call(Named::Gcd, [Expression::name(&index), length.clone()]);
    let fixed = colours.clone().pow(cycles);
    let necklaces = Expression::sum_over(&index, 1.into(), length.clone(), fixed) / length.clone();
    if !flips {
        return necklaces;
    }
    necklaces / 2.into() + (half_up(length.clone()) + half_up(length + 1.into())) / 4.into()
}

/// The sum of a term over `0..last`. The term's formula mentions only what those of `beside` do.
pub(super) fn sum_up_to(
    last: &Expression,
    beside: &[&Expression],
    mut term: impl FnMut(Expression) -> Option<Expression>,
) -> Option<Expression> {
    if let Some(last @ ..=MOST_WRITTEN_OUT) = last.as_integer() {
        let terms = (0..=last).map(|index| term(index.into()));
        return terms.collect::<Option<Vec<_>>>().map(Expression::sum);
    }
    let index = Expression::fresh_name(&[&[last], beside].concat());
    let body = term(Expression::name(&index))?;
    Some(Expression::sum_over(&index, 0.into(), last.clone(), body))
}
