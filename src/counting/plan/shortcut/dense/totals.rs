//! The totals that a question reads, as the axes of a table, and each item as a step across it.

use std::ops::Range;

use indexmap::IndexMap;
use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;

use super::stock::{Item, Stock};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::measure::{Measure, Member, Op, Reduce, Sort, Term, Test, Variable};
use crate::counting::number::Number;
use crate::counting::plan::safety::is_sum_over_entries;
use crate::counting::value::Value;

const MOST_AXES: usize = 4;
const MOST_CELLS: i128 = 30_000_000;

pub(super) struct Totals {
    /// The first runs along memory. It is the one that wraps round, or else the longest.
    axes: Vec<Axis>,
    pub steps: Vec<Step>,
    pub is_ordered: bool,
    /// No count has more binary digits than this.
    pub bits: f64,
    /// The key, and what the axes leave unsaid of the condition, with a variable for each total.
    condition: Term,
    key: Term,
}

struct Axis {
    variable: Variable,
    /// The total times this is a whole number, which is its place on the axis.
    scale: Number,
    /// The places that the condition allows. The table runs from 0 to their end.
    allowed: Range<usize>,
    /// How far each item of the stock moves along it.
    moves: Vec<i128>,
    /// Whether a place is the remainder of the total by the length of the axis.
    wraps: bool,
}

/// An item that fits in the table.
pub(super) struct Step {
    /// How far it moves along each axis.
    pub moves: Vec<usize>,
    /// How often it may be taken, unless that is more than the table has room for.
    pub copies: Option<usize>,
}

/// The cells whose members have one key.
pub(super) struct Group {
    pub key: Result<Value>,
    pub cells: Vec<Range<usize>>,
}

impl Totals {
    /// `None` unless the question reads only a few totals, to which no item adds less than 0. If
    /// it `may_wrap`, one total may be read only for its remainder.
    pub fn of(stock: &Stock, key: &Term, may_wrap: bool) -> Result<Option<Totals>> {
        let mut measures: Vec<(Term, Variable)> = Vec::new();
        let mut restate = |part: &Term| {
            let measure = as_total(part)?;
            if !measures.iter().any(|(known, _)| *known == measure) {
                measures.push((measure.clone(), Variable::fresh(Sort::Number)));
            }
            let (_, variable) = measures.iter().find(|(known, _)| *known == measure)?;
            Some(Term::Var(variable.clone()))
        };
        let condition = stock.condition.rewrite(&mut restate);
        let key = key.rewrite(&mut restate);
        let both = Term::of(Op::And, [condition.clone(), key.clone()]);
        let wrapped = wrapped_total(&both).filter(|_| may_wrap && !stock.is_ordered);
        // A model keeps only the remainder of a total, where that is all that is read.
        let is_beyond = wrapped.is_none() && both.has(&|part| as_remainder(part).is_some());
        if is_beyond || both.reads_member() || !(1..=MOST_AXES).contains(&measures.len()) {
            return Ok(None);
        }
        let mut tests = condition.conjuncts();
        let mut axes = Vec::new();
        for (measure, variable) in measures {
            axes.push(match wrapped {
                Some((total, period)) if *total == variable => {
                    Axis::wrapping(&measure, variable, stock, period)
                }
                _ => Axis::of(&measure, variable, stock, &mut tests),
            });
            budget::poll()?;
        }
        let condition = Term::all(tests.into_iter().cloned());
        let axes: Option<Vec<Axis>> = axes.into_iter().collect();
        Ok(axes.and_then(|axes| Totals::along(axes, stock, condition, key)))
    }

    fn along(mut axes: Vec<Axis>, stock: &Stock, condition: Term, key: Term) -> Option<Totals> {
        axes.sort_by_key(|axis| std::cmp::Reverse((axis.wraps, axis.allowed.end)));
        let wraps = axes.first()?.wraps;
        let cells: f64 = axes.iter().map(|axis| axis.allowed.end as f64).product();
        if cells > MOST_CELLS as f64 {
            return None;
        }
        let mut steps = Vec::new();
        let mut bits = 0.0;
        for (at, item) in stock.items.iter().enumerate() {
            let rooms = axes.iter().filter_map(|axis| axis.room_for(at));
            // An item that moves along no axis would need a pass of another kind.
            let room = rooms.min().or(item.copies.filter(|_| wraps))?;
            if room > 0 {
                let copies = item.copies.filter(|copies| *copies < room);
                let copies = copies.or(wraps.then_some(room));
                bits += (copies.unwrap_or(room) as f64 + 1.0).log2();
                steps.push(Step {
                    moves: axes.iter().map(|axis| axis.moves[at] as usize).collect(),
                    copies: copies.map(usize::try_from).transpose().ok()?,
                });
            }
        }
        // A composition of n has at most n bits, and the table has an axis as long as n.
        let longest = axes.first()?.allowed.end as f64;
        let bits = if stock.is_ordered {
            longest
        } else {
            bits.min(bits_of_partitions(&axes))
        };
        Some(Totals {
            axes,
            steps,
            is_ordered: stock.is_ordered,
            bits,
            condition,
            key,
        })
    }

    /// How many places each axis has.
    pub fn lengths(&self) -> Vec<usize> {
        self.axes.iter().map(|axis| axis.allowed.end).collect()
    }

    pub fn cells(&self) -> usize {
        self.lengths().into_iter().product()
    }

    /// Roughly the additions that fill one table.
    pub fn work(&self) -> f64 {
        let passes = |step: &Step| step.copies.filter(|_| self.wraps()).unwrap_or(1) as f64;
        self.cells() as f64 * self.steps.iter().map(passes).sum::<f64>()
    }

    /// Whether the first axis wraps round. Each step then says how often it may be taken.
    pub fn wraps(&self) -> bool {
        self.axes.iter().any(|axis| axis.wraps)
    }

    pub fn has_fractions(&self) -> bool {
        self.axes.iter().any(|axis| axis.scale != Number::ONE)
    }

    /// The cells that meet the condition, by their key.
    pub fn cells_by_key(&self) -> Result<Vec<Group>> {
        let mut groups: IndexMap<Result<Value>, Vec<Range<usize>>> = IndexMap::new();
        let allowed = self.axes.iter().rev().map(|axis| axis.allowed.clone());
        for places in allowed.multi_cartesian_product() {
            budget::poll()?;
            let Some(key) = self.key_at(&places).transpose() else {
                continue;
            };
            let lengths = self.axes.iter().rev().map(|axis| axis.allowed.end);
            let cell = lengths
                .zip(places)
                .fold(0, |cell, (length, place)| cell * length + place);
            let cells = groups.entry(key).or_default();
            match cells.last_mut() {
                Some(last) if last.end == cell => last.end += 1,
                _ => cells.push(cell..cell + 1),
            }
        }
        Ok(groups
            .into_iter()
            .map(|(key, cells)| Group { key, cells })
            .collect())
    }

    /// The key at these places, from the last axis to the first, if they meet the condition.
    fn key_at(&self, places: &[usize]) -> Result<Option<Value>> {
        if let (Some(key), true) = (self.key.constant(), self.condition == Term::TRUE) {
            return Ok(Some(key.clone()));
        }
        let mut values = Vec::new();
        for (axis, place) in self.axes.iter().rev().zip(places) {
            let total = Number::from(*place).over(&axis.scale)?;
            values.push((axis.variable.id, Value::Number(total)));
        }
        let nothing = Member::of([]);
        if !self
            .condition
            .evaluate_with(&nothing, values.clone())?
            .as_bool()?
        {
            return Ok(None);
        }
        self.key.evaluate_with(&nothing, values).map(Some)
    }
}

/// Where the items move by different amounts along an axis of length n, a member is a partition of
/// less than n, and those have fewer than 3.71 sqrt(n) + log n bits. Otherwise it says nothing.
fn bits_of_partitions(axes: &[Axis]) -> f64 {
    let tells_items_apart =
        |axis: &&Axis| axis.moves.iter().all(|by| *by > 0) && axis.moves.iter().all_unique();
    let lengths = axes
        .iter()
        .filter(|axis| !axis.wraps)
        .filter(tells_items_apart)
        .map(|axis| axis.allowed.end as f64);
    lengths
        .map(|n| 3.71 * n.sqrt() + n.log2())
        .fold(f64::INFINITY, f64::min)
}

/// The term, without the sort of `it`, if it adds up a number that depends on each entry alone.
fn as_total(term: &Term) -> Option<Term> {
    let is_total = is_sum_over_entries(term)
        || term.is_of_entries(Reduce::Sum)
        || term.is_of_entries(Reduce::Size)
        || term.is_of_entries(Measure::CountOf);
    let mut unsorted =
        |part: &Term| matches!(part, Term::Entries(_)).then_some(Term::Entries(Sort::Unknown));
    is_total.then(|| term.rewrite(&mut unsorted))
}

/// The number and the constant in `x mod m` or `m divides x`.
fn as_remainder(term: &Term) -> Option<(&Term, &Value)> {
    let Term::Apply(op, sides) = term else {
        return None;
    };
    match (op, &sides[..]) {
        (Op::Modulo, [number, modulus]) | (Op::Test(Test::Divides), [modulus, number]) => {
            Some((number, modulus.constant()?))
        }
        _ => None,
    }
}

/// The total of which a term reads only one remainder, with the divisor, if it takes no other.
fn wrapped_total(term: &Term) -> Option<(&Variable, usize)> {
    let first = as_remainder(term.find(&|part| as_remainder(part).is_some())?)?;
    let (total @ Term::Var(variable), period) = first else {
        return None;
    };
    let period = period
        .to_i128()
        .filter(|it| (1..=MOST_CELLS).contains(it))?;
    let rest = term.rewrite(&mut |part| (as_remainder(part) == Some(first)).then_some(Term::TRUE));
    let reads_more = rest.has(&|part| part == total || as_remainder(part).is_some());
    (!reads_more).then_some((variable, period as usize))
}

impl Axis {
    /// The axis of the remainders of a total of integers.
    fn wrapping(measure: &Term, variable: Variable, stock: &Stock, period: usize) -> Option<Axis> {
        let move_of = |item: &Item| {
            let amount = measure.evaluate(&Member::of([item.value.clone()])).ok()?;
            let amount = amount.as_integer().ok()?;
            amount.modulo(&period.into()).ok()?.to_i128()
        };
        Some(Axis {
            variable,
            scale: Number::ONE,
            allowed: 0..period,
            moves: stock.items.iter().map(move_of).collect::<Option<_>>()?,
            wraps: true,
        })
    }

    /// The axis of one total. The tests that only bound it are taken out of `tests`.
    fn of(
        measure: &Term,
        variable: Variable,
        stock: &Stock,
        tests: &mut Vec<&Term>,
    ) -> Option<Axis> {
        let mut amounts = Vec::new();
        let mut scale = BigInt::from(1);
        for item in &stock.items {
            let amount = measure.evaluate(&Member::of([item.value.clone()])).ok()?;
            let amount = amount
                .as_number()
                .ok()
                .filter(|amount| !amount.is_negative())?;
            if !amount.is_integer() {
                scale = scale.lcm(amount.to_ratio().denom());
                i64::try_from(&scale).ok()?;
            }
            amounts.push(amount.clone());
        }
        let scale = Number::from(scale);
        let moves: Vec<i128> = amounts
            .iter()
            .map(|amount| (amount * &scale).to_i128())
            .collect::<Option<_>>()?;
        let reach = stock
            .items
            .iter()
            .zip(&moves)
            .map(|(item, by)| by.saturating_mul(item.copies.unwrap_or(i128::MAX)));
        let mut allowed = 0..reach.fold(1, i128::saturating_add);
        tests.retain(|test| match places_allowed(test, &variable, &scale) {
            Some(places) => {
                allowed = allowed.start.max(places.start)..allowed.end.min(places.end);
                false
            }
            None => true,
        });
        if allowed.is_empty() || allowed.end > MOST_CELLS {
            return None;
        }
        let allowed = allowed.start as usize..allowed.end as usize;
        Some(Axis {
            variable,
            scale,
            allowed,
            moves,
            wraps: false,
        })
    }

    /// How many copies of an item fit along it, unless there is no end to that.
    fn room_for(&self, item: usize) -> Option<i128> {
        if self.wraps {
            return None;
        }
        (self.allowed.end as i128 - 1).checked_div(self.moves[item])
    }
}

/// The places that a test allows, if it only compares the variable with a constant.
fn places_allowed(test: &Term, variable: &Variable, scale: &Number) -> Option<Range<i128>> {
    let Term::Apply(Op::Test(test), sides) = test else {
        return None;
    };
    let (bound, is_upper) = match &sides[..] {
        [Term::Var(side), Term::Const(Value::Number(bound))] if side == variable => (bound, true),
        [Term::Const(Value::Number(bound)), Term::Var(side)] if side == variable => (bound, false),
        _ => return None,
    };
    let place = bound * scale;
    let first_from = place.ceil().to_i128()?;
    let first_beyond = place.floor().to_i128()?.checked_add(1)?;
    match (test, is_upper) {
        (Test::Equal, _) => Some(first_from..first_beyond),
        (Test::Less, true) => Some(0..first_from),
        (Test::AtMost, true) => Some(0..first_beyond),
        (Test::Less, false) => Some(first_beyond..i128::MAX),
        (Test::AtMost, false) => Some(first_from..i128::MAX),
        _ => None,
    }
}
