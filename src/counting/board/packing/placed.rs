//! Counts placements, each kind of piece by the method that suits it.

use std::sync::Arc;

use num_bigint::BigUint;

use super::placements::{Kind, Placements};
use super::solver::Solver;
use super::{queens, rooks};
use crate::counting::board::ground::{Square, square_of};
use crate::counting::fault::Result;
use crate::counting::number::{binomial, power};
use crate::counting::tree::{Choice, Counter};

pub(super) struct PlacementCounter {
    family: Arc<Placements>,
    solver: Option<Solver>,
}

/// A prefix, read.
pub(super) struct Partial {
    pub placed: Vec<Square>,
    /// No piece to come stands before this square.
    pub first: Square,
    /// How many are to come, if that is fixed.
    pub left: Option<u64>,
}

impl Placements {
    /// The squares where a piece could still go.
    pub(super) fn open_squares(&self, partial: &Partial) -> Result<impl Iterator<Item = Square>> {
        let squares = self.squares()?;
        let later = squares[squares.partition_point(|square| *square < partial.first)..]
            .iter()
            .copied();
        Ok(later.filter(|square| {
            !partial
                .placed
                .iter()
                .any(|piece| self.attacks(*piece, *square))
        }))
    }
}

impl PlacementCounter {
    pub fn new(family: Arc<Placements>) -> PlacementCounter {
        PlacementCounter {
            family,
            solver: None,
        }
    }

    /// The size, and the choices that are squares.
    fn split<'a>(&self, prefix: &'a [Choice]) -> (Option<u64>, &'a [Choice]) {
        match (self.family.number, prefix) {
            (None, [size, squares @ ..]) => (u64::try_from(*size).ok(), squares),
            (number, squares) => (number, squares),
        }
    }

    fn partial(&self, prefix: &[Choice]) -> Partial {
        let (size, squares) = self.split(prefix);
        let placed: Vec<Square> = squares.iter().copied().map(square_of).collect();
        let first = placed
            .last()
            .map_or((1, 1), |last| self.family.after(*last));
        Partial {
            left: size.map(|size| size.saturating_sub(placed.len() as u64)),
            placed,
            first,
        }
    }

    /// The ways to finish, if a formula gives them whatever square comes first.
    fn by_formula(&self, partial: &Partial) -> Result<Option<BigUint>> {
        let family = &self.family;
        if family.kind == Kind::Stones || (partial.placed.is_empty() && partial.left == Some(1)) {
            let open = if family.sieve.passes_all() {
                family.board.free_from(partial.first).unsigned_abs()
            } else {
                let squares = family.squares()?;
                (squares.len() - squares.partition_point(|square| *square < partial.first)) as u128
            };
            let open = BigUint::from(open);
            return partial
                .left
                .map_or_else(
                    || power(&2_u8.into(), &open),
                    |left| binomial(&open, &left.into()),
                )
                .map(Some);
        }
        let is_whole = family.sieve.passes_all() && family.board.avoided().is_empty();
        match partial.left {
            Some(left) if family.kind == Kind::Rooks && is_whole => {
                rooks::on_whole_board(family.size, partial, left).map(Some)
            }
            _ => Ok(None),
        }
    }
}

impl Counter for PlacementCounter {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let (family, partial, (size, squares)) =
            (&self.family, self.partial(prefix), self.split(prefix));
        if partial.left == Some(0) || size.is_some_and(|size| i128::from(size) > family.most()) {
            return Ok((partial.left == Some(0)).into());
        }
        if let Some(ways) = self.by_formula(&partial)? {
            return Ok(ways);
        }
        match family.kind {
            Kind::Rooks => return rooks::rooks(family, &partial),
            Kind::Bishops => return rooks::bishops(family, &partial),
            Kind::Queens if queens::suits(family) => return queens::count(family, &partial),
            _ => {}
        }
        let solver = match &mut self.solver {
            Some(solver) => solver,
            None => self
                .solver
                .insert(Solver::new(family.puzzle(|square| square)?)),
        };
        solver.extending(size, squares)
    }

    fn below(&mut self, prefix: &[Choice], bound: Choice) -> Result<Option<BigUint>> {
        let mut partial = self.partial(prefix);
        if partial.left.is_none_or(|left| left == 0) {
            return Ok(None);
        }
        let Some(all) = self.by_formula(&partial)? else {
            return Ok(None);
        };
        partial.first = partial.first.max(square_of(bound.max(0)));
        Ok(self
            .by_formula(&partial)?
            .map(|from_bound| all - from_bound))
    }

    fn tells_sizes(&self) -> bool {
        self.family.number.is_none() && self.family.most() <= 10_000
    }

    fn by_size(&mut self, prefix: &[Choice]) -> Result<Vec<BigUint>> {
        if let Some(size) = prefix.first() {
            return Ok([
                vec![BigUint::ZERO; *size as usize],
                vec![self.extending(prefix)?],
            ]
            .concat());
        } else if matches!(self.family.kind, Kind::Kings | Kind::Knights)
            && let Some(counts) = Solver::new(self.family.puzzle(|square| square)?).by_size()?
        {
            return Ok(counts);
        }
        (0..=self.family.most())
            .map(|size| self.extending(&[size]))
            .collect()
    }

    /// On a wide board a sweep is as slow as a search.
    fn searches(&self) -> bool {
        let (width, height) = self.family.size;
        match self.family.kind {
            Kind::Queens | Kind::Knights => width.min(height) > 8,
            Kind::Kings | Kind::Bishops => width.min(height) > 16,
            Kind::Rooks | Kind::Stones => false,
        }
    }
}
