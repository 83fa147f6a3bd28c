//! Chooses the factorials, binomial coefficients and Catalan numbers that spell a term.
//!
//! A term whose ratio to the one before is a product of factors (n + a)^e is a product of
//! Γ(n + a + 1)^e. By Gauss's multiplication formula, (d n + s)! is such a product too, with one a
//! in each class j / d modulo 1. So the classes say which factorials are needed, and their offsets
//! are then chosen to leave the smallest rational function over.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use super::speller::{Speller, with_powers};
use crate::counting::algebra::attempt::{OrDecline, require};
use crate::counting::algebra::expression::{Expression, Named};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::Number;

const STEEPEST: i64 = 12;
const MOST_FACTORIALS: i64 = 16;
const FURTHEST_OFFSET: i64 = 200;
const FURTHEST_IN_BINOMIAL: i64 = 12;

/// The exponent e of each a.
#[derive(Clone, Default)]
pub(super) struct Gammas(pub BTreeMap<Number, i64>);

impl Gammas {
    pub fn add(&mut self, offset: Number, exponent: i64) {
        *self.0.entry(offset).or_insert(0) += exponent;
    }

    fn divided(&self, block: &Block) -> Gammas {
        let mut rest = self.clone();
        for (offset, exponent) in &block.gammas.0 {
            rest.add(offset.clone(), -exponent);
        }
        rest
    }

    /// The exponent of each factor n + a, where the product is a rational function. Γ(n + a + 1)
    /// has the factor n + b for each b up to a in its class.
    pub fn linear_factors(&self) -> Vec<(Number, i64)> {
        let mut factors = Vec::new();
        let mut reached: BTreeMap<Number, (Number, i64)> = BTreeMap::new();
        for (offset, exponent) in self.0.iter().rev() {
            let class = offset - &offset.floor();
            let (next, total) = reached.entry(class).or_insert((offset.clone(), 0));
            while *total != 0 && *next > *offset {
                factors.push((next.clone(), *total));
                *next = &*next - &Number::ONE;
            }
            *next = offset.clone();
            *total += exponent;
        }
        factors
    }

    fn degree(&self) -> i64 {
        self.linear_factors()
            .iter()
            .map(|(_, exponent)| exponent.abs())
            .sum()
    }

    /// How many factorials of each slope there are. Declines if the classes are no such set.
    fn slopes(&self) -> Result<BTreeMap<i64, i64>> {
        let mut classes = Gammas::default();
        for (offset, exponent) in &self.0 {
            require(offset.abs() <= FURTHEST_OFFSET.into())?;
            classes.add(offset - &offset.floor(), *exponent);
        }
        let mut slopes = BTreeMap::new();
        for slope in (1..=STEEPEST).rev() {
            let class = |j: i64| Number::from(j % slope).over(&slope.into());
            let count = classes.0.get(&class(1)?).copied().unwrap_or(0);
            for j in 0..slope {
                classes.add(class(j)?, -count);
            }
            slopes.insert(slope, count);
        }
        require(classes.0.values().all(|count| *count == 0))?;
        require(slopes.values().map(|count| count.abs()).sum::<i64>() <= MOST_FACTORIALS)?;
        Ok(slopes)
    }
}

/// One named factor. Its ratio to the one before is `base` times that of its gammas.
#[derive(Clone)]
struct Block {
    formula: Expression,
    sign: i64,
    gammas: Gammas,
    base: Number,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Factorial { slope: i64 },
    Binomial { top: i64, bottom: i64 },
    Catalan,
    OddFactorial,
}

/// A way to spell a product of gammas: `above / below * rest / base^n`, up to a constant.
pub(super) struct Spelling {
    pub above: Expression,
    pub below: Expression,
    pub base: Number,
    /// A rational function.
    pub rest: Gammas,
}

/// The best spelling of each kind.
pub(super) fn spellings(gammas: &Gammas, speller: Speller) -> Result<Vec<Spelling>> {
    let slopes = gammas.slopes()?;
    let binomials = shapes(&slopes, binomial);
    let central = Shape::Binomial { top: 2, bottom: 1 };
    let as_catalan = |(shape, sign)| {
        (
            if shape == central {
                Shape::Catalan
            } else {
                shape
            },
            sign,
        )
    };
    let catalans = binomials.iter().copied().map(as_catalan).collect();
    let kinds = [
        binomials,
        catalans,
        shapes(&slopes, |_, _| None),
        shapes(&slopes, odd_factorial),
    ];
    kinds
        .iter()
        .dedup()
        .map(|shapes| best(gammas, shapes, speller))
        .collect()
}

/// Takes all the shapes that `next` finds, above and below the line, and then plain factorials.
fn shapes(
    slopes: &BTreeMap<i64, i64>,
    next: impl Fn(&BTreeMap<i64, i64>, i64) -> Option<Shape>,
) -> Vec<(Shape, i64)> {
    let mut left = slopes.clone();
    let mut shapes = Vec::new();
    for sign in [1, -1] {
        while let Some(shape) = next(&left, sign) {
            let used = match shape {
                Shape::Binomial { top, bottom } => vec![(top, 1), (bottom, -1), (top - bottom, -1)],
                _ => vec![(2, 1), (1, -1)],
            };
            for (slope, count) in used {
                *left.entry(slope).or_insert(0) -= sign * count;
            }
            shapes.push((shape, sign));
        }
    }
    for (slope, count) in left.into_iter().rev() {
        let shape = (Shape::Factorial { slope }, count.signum());
        shapes.extend(std::iter::repeat_n(shape, count.unsigned_abs() as usize));
    }
    shapes
}

fn binomial(slopes: &BTreeMap<i64, i64>, sign: i64) -> Option<Shape> {
    let count = |slope| slopes.get(&slope).map_or(0, |count| count * sign);
    let fits = |(top, bottom): &(i64, i64)| {
        let needed = if 2 * bottom == *top { 2 } else { 1 };
        2 * bottom <= *top && count(*top) > 0 && count(*bottom).max(count(top - bottom)) <= -needed
    };
    let (top, bottom) = iproduct!((2..=STEEPEST).rev(), 1..STEEPEST).find(fits)?;
    Some(Shape::Binomial { top, bottom })
}

fn odd_factorial(slopes: &BTreeMap<i64, i64>, sign: i64) -> Option<Shape> {
    let count = |slope| slopes.get(&slope).map_or(0, |count| count * sign);
    (count(2) > 0 && count(1) < 0).then_some(Shape::OddFactorial)
}

/// Chooses the offsets of each shape in turn, twice over, for the least rational function left.
fn best(gammas: &Gammas, shapes: &[(Shape, i64)], speller: Speller) -> Result<Spelling> {
    let furthest = gammas
        .0
        .keys()
        .filter_map(|offset| offset.abs().ceil().to_i64());
    let furthest = furthest.fold(0, i64::max).max(-speller.from);
    let options = shapes
        .iter()
        .map(|(shape, sign)| blocks(*shape, *sign, furthest, speller));
    let options = options.collect::<Result<Vec<Vec<Block>>>>()?;
    let firsts = options.iter().map(|blocks| blocks.first().or_decline());
    let mut chosen = firsts.collect::<Result<Vec<&Block>>>()?;
    let without = |chosen: &[&Block], skipped: usize| {
        let others = chosen
            .iter()
            .enumerate()
            .filter(|(place, _)| *place != skipped);
        others.fold(gammas.clone(), |rest, (_, block)| rest.divided(block))
    };
    for (place, blocks) in options.iter().enumerate().cycle().take(2 * options.len()) {
        budget::poll()?;
        let rest = without(&chosen, place);
        chosen[place] = blocks
            .iter()
            .min_by_key(|block| rest.divided(block).degree())
            .or_decline()?;
    }
    let side = |sign| {
        let blocks = chosen.iter().filter(|block| block.sign == sign);
        with_powers(blocks.map(|block| block.formula.clone()).collect())
    };
    Ok(Spelling {
        above: side(1),
        below: side(-1),
        base: chosen
            .iter()
            .fold(Number::ONE, |base, block| &base * &block.base),
        rest: without(&chosen, chosen.len()),
    })
}

/// The blocks of one shape that are defined from the speller's start, with the simplest first.
fn blocks(shape: Shape, sign: i64, furthest: i64, speller: Speller) -> Result<Vec<Block>> {
    let offsets = |reach: i64| (-reach..=reach).sorted_by_key(|offset| offset.abs());
    let call =
        |function, slope, offset| Expression::call(function, vec![speller.linear(slope, offset)]);
    let mut blocks = Vec::new();
    // Each factorial is a slope, an offset and an exponent.
    let mut offer = |formula, factorials: &[[i64; 3]], scale: Number| -> Result<()> {
        let mut gammas = Gammas::default();
        let mut base = scale.pow(&sign.into())?;
        for [slope, offset, exponent] in factorials.iter().copied() {
            if slope * speller.from + offset < 0 {
                return Ok(());
            }
            base = &base * &Number::from(slope).pow(&(slope * exponent * sign).into())?;
            for j in 0..slope {
                gammas.add(
                    Number::from(offset - j).over(&slope.into())?,
                    exponent * sign,
                );
            }
        }
        blocks.push(Block {
            formula,
            sign,
            gammas,
            base,
        });
        Ok(())
    };
    match shape {
        Shape::Factorial { slope } => {
            for s in offsets(slope * (furthest + 1)) {
                offer(
                    call(Named::Factorial, slope, s),
                    &[[slope, s, 1]],
                    Number::ONE,
                )?;
            }
        }
        Shape::Catalan => {
            for s in offsets(furthest + 1) {
                let factorials = [[2, 2 * s, 1], [1, s, -1], [1, s + 1, -1]];
                offer(call(Named::Catalan, 1, s), &factorials, Number::ONE)?;
            }
        }
        Shape::OddFactorial => {
            for s in offsets(furthest + 1) {
                let formula = call(Named::DoubleFactorial, 2, 2 * s - 1);
                offer(
                    formula,
                    &[[2, 2 * s, 1], [1, s, -1]],
                    Number::ONE.over(&2.into())?,
                )?;
            }
        }
        Shape::Binomial { top, bottom } => {
            let reach = |slope: i64| (slope * (furthest + 1)).min(FURTHEST_IN_BINOMIAL);
            let pairs = iproduct!(offsets(reach(top)), offsets(reach(bottom)));
            for (s, t) in pairs.sorted_by_key(|(s, t)| s.abs() + t.abs()) {
                let formula =
                    Expression::binomial(speller.linear(top, s), speller.linear(bottom, t));
                let factorials = [[top, s, 1], [bottom, t, -1], [top - bottom, s - t, -1]];
                offer(formula, &factorials, Number::ONE)?;
            }
        }
    }
    Ok(blocks)
}
