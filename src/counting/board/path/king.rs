//! The king's shortest paths on an empty board.
//!
//! Every move gains one square along the longer side, and drifts by -1, 0 or 1 along the other. Without edges the count
//! is therefore a coefficient of (1 + x + x²)^moves. Paths that cross an edge are taken away by reflection.

use num_bigint::{BigInt, BigUint};

use super::formula::choose;
use crate::counting::board::ground::{Board, Square};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::{check_digits, ratio_sum};

/// The stretch that a king crosses, turned so that it runs lengthwise.
struct Strip {
    moves: i128,
    /// Across the strip, from 1 if it has edges.
    from: i128,
    to: i128,
    breadth: Option<i128>,
}

impl Strip {
    fn new(board: &Board, from: Square, to: Square) -> Strip {
        let (dx, dy) = ((to.0 - from.0).abs(), (to.1 - from.1).abs());
        if dx >= dy {
            Strip {
                moves: dx,
                from: from.1,
                to: to.1,
                breadth: board.size.map(|(_, height)| height),
            }
        } else {
            Strip {
                moves: dy,
                from: from.0,
                to: to.0,
                breadth: board.size.map(|(width, _)| width),
            }
        }
    }

    /// The drifts to the end's mirror images that are in reach. Those after an odd number of reflections count against.
    fn images(&self) -> Vec<(i128, i8)> {
        let Some(breadth) = self.breadth else {
            return vec![(self.to - self.from, 1)];
        };
        let (period, moves) = (2 * (breadth + 1), self.moves);
        let repeated = |(drift, sign): (i128, i8)| {
            let first = (drift + moves).rem_euclid(period) - moves;
            (0..)
                .map(move |turn| (first + turn * period, sign))
                .take_while(move |(drift, _)| *drift <= moves)
        };
        [(self.to - self.from, 1), (-self.to - self.from, -1)]
            .into_iter()
            .flat_map(repeated)
            .collect()
    }
}

/// Whether the strip is so narrow that adding up its squares beats adding up its reflections.
pub(super) fn is_cramped(board: &Board, from: Square, to: Square) -> bool {
    let strip = Strip::new(board, from, to);
    strip
        .breadth
        .is_some_and(|breadth| (2..=32).contains(&breadth) && strip.moves > 4 * breadth)
}

/// The coefficient of x^k in (1 + x + x²)^n, for k up to n + 1.
fn trinomial(n: i128, k: i128) -> Result<BigInt> {
    // The sum is over the number s of backward diagonals, which go with near + s forward ones.
    let near = (n - k).abs();
    if near > n {
        return Ok(BigInt::ZERO);
    }
    let ratio = |s: u64| {
        let (s, straight) = (i128::from(s), n - near - 2 * i128::from(s));
        (
            (straight * (straight - 1)).unsigned_abs().into(),
            ((near + s + 1) * (s + 1)).unsigned_abs().into(),
        )
    };
    budget::poll()?;
    ratio_sum(&choose(n, near)?, ((n - near) / 2 + 1) as u64, ratio).map(BigInt::from)
}

/// The coefficients of x^k and x^(k+1) in the nth power, from which their neighbours follow in one step.
#[derive(Clone)]
struct Cursor {
    n: i128,
    k: i128,
    here: BigInt,
    next: BigInt,
}

impl Cursor {
    fn raise_k(&mut self) {
        let (n, k) = (self.n, self.k + 1);
        let beyond = (&self.next * (n - k) + &self.here * (2 * n - k + 1)) / (k + 1);
        (self.k, self.here) = (k, std::mem::replace(&mut self.next, beyond));
    }

    fn lower_k(&mut self) {
        let (n, k) = (self.n, self.k);
        let before = (&self.next * (k + 1) - &self.here * (n - k)) / (2 * n - k + 1);
        (self.k, self.next) = (k - 1, std::mem::replace(&mut self.here, before));
    }

    fn lower_n(&mut self) {
        let below =
            |at: &Cursor| (&at.here * (2 * (2 * at.n - at.k)) - &at.next * (at.k + 1)) / (3 * at.n);
        let here = below(self);
        self.raise_k();
        *self = Cursor {
            n: self.n - 1,
            k: self.k - 1,
            here,
            next: below(self),
        };
    }

    fn moved_to(mut self, n: i128, k: i128) -> Cursor {
        (k..self.k).for_each(|_| self.lower_k());
        (self.k..k).for_each(|_| self.raise_k());
        (n..self.n).for_each(|_| self.lower_n());
        self
    }
}

/// Remembers the coefficients of the last question, since a descent asks next about a neighbouring square.
#[derive(Default)]
pub(super) struct King {
    cursors: Vec<Cursor>,
}

impl King {
    pub fn shortest_paths(
        &mut self,
        board: &Board,
        from: Square,
        to: Square,
        is_descent: bool,
    ) -> Result<BigUint> {
        let strip = Strip::new(board, from, to);
        if strip.breadth == Some(1) {
            return Ok(1_u8.into());
        }
        check_digits(((strip.moves - (strip.to - strip.from).abs()) / 2) as f64 * 2_f64.log10())?;
        let (old, mut total) = (std::mem::take(&mut self.cursors), BigInt::ZERO);
        for (drift, sign) in strip.images() {
            let (n, k) = (strip.moves, strip.moves - drift.abs());
            if !is_descent {
                total += trinomial(n, k)? * sign;
                continue;
            }
            let cursor = match old
                .iter()
                .find(|old| (n..n + 4).contains(&old.n) && (old.k - k).abs() < 8)
            {
                Some(near) => near.clone().moved_to(n, k),
                None => Cursor {
                    n,
                    k,
                    here: trinomial(n, k)?,
                    next: trinomial(n, k + 1)?,
                },
            };
            total += &cursor.here * sign;
            self.cursors.push(cursor);
        }
        Ok(total.into_parts().1)
    }
}
