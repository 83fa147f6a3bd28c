//! Where a query may have no value, though its formula has one.
//!
//! An argument takes for granted that a size is not negative and that a divisor is not 0. So it notes
//! each such operand, and the query is tried for real where one first comes to 0 or falls below it.

use std::cmp::Ordering;
use std::sync::Arc;

use itertools::Itertools;
use num_integer::Integer;

use super::domain::{Domain, Size};
use crate::counting::algebra::Expression;
use crate::counting::number::Number;

/// An operand that is not linear is watched for so many values, and then at twice the distance so
/// many times.
const VALUES_WATCHED: i64 = 200;
const DOUBLINGS: u32 = 5;

impl Domain {
    pub fn note_operand(&mut self, operand: &Expression) {
        let lowers = |part: &Expression| {
            matches!(part, Expression::Call(..))
                || part.as_number().is_some_and(Number::is_negative)
        };
        let can_fall = operand.as_number().is_none() && operand.contains(&lowers);
        if can_fall && !self.operands.contains(operand) {
            self.operands.push(operand.clone());
        }
    }

    /// Notes the operands inside a sum as they are at the two ends of its index.
    pub fn note_at_ends(&mut self, inside: Vec<Expression>, index: &str, ends: [&Expression; 2]) {
        for (operand, end) in inside.iter().cartesian_product(ends) {
            self.note_operand(&operand.substitute(index, end));
        }
    }

    /// The values of the name in this place at which to try the query, with the other names at
    /// their least. They come in order.
    pub fn doubtful_values(&self, place: usize) -> Vec<i64> {
        let mut others = self.names().iter().zip(self.least_values()).collect_vec();
        let (name, &from) = others.remove(place);
        let in_one_name = |operand: &Expression| {
            let fix = |operand: Expression, (other, least): &(&Arc<str>, &i64)| {
                operand.substitute(other, &Expression::from(**least))
            };
            others.iter().fold(operand.clone(), fix)
        };
        let operands = self.operands.iter().map(in_one_name);
        let values = operands.flat_map(|operand| crossings(&operand, name, from));
        values.filter(|n| *n >= from).sorted().dedup().collect()
    }
}

/// Where an operand comes to 0, or is negative next to where it is not.
fn crossings(operand: &Expression, name: &str, from: i64) -> Vec<i64> {
    match Size::of(operand, name) {
        Some(Size { slope: 0, .. }) => Vec::new(),
        Some(Size { slope, offset }) => {
            let root = Integer::div_floor(&-offset, &slope);
            vec![root - 1, root, root + 1]
        }
        None => watched_crossings(|n| Some(operand.at(name, n).ok()?.cmp(&Number::ZERO)), from),
    }
}

/// The same from the sign at each n, as far as it is watched.
fn watched_crossings(sign_at: impl Fn(i64) -> Option<Ordering>, from: i64) -> Vec<i64> {
    let near = from..from + VALUES_WATCHED;
    let far = (0..DOUBLINGS).map(|doubled| from + (VALUES_WATCHED << doubled));
    let signs = near.chain(far).map_while(|n| Some((n, sign_at(n)?)));
    let mut crossings = Vec::new();
    for ((mut before, old), (mut after, new)) in signs.tuple_windows() {
        if old == new {
            continue;
        }
        while after - before > 1 {
            let middle = before.midpoint(after);
            if sign_at(middle) == Some(old) {
                before = middle;
            } else {
                after = middle;
            }
        }
        crossings.extend([before, after, after + 1]);
    }
    crossings
}
