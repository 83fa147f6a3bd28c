//! Counts placements, each kind of piece by the method that suits it.
//!
//! | Pieces | Method |
//! |---|---|
//! | Stones, or a single piece | A binomial coefficient |
//! | Rooks and bishops | Rook numbers |
//! | Queens, unless the board is narrow or huge | Backtracking with bit masks |
//! | The rest | A profile sweep |

use std::sync::Arc;

use num_bigint::BigUint;

use super::family::{Kind, Placements};
use super::partial::Partial;
use super::{queens, rooks};
use crate::counting::board::ground::{Square, square_of};
use crate::counting::board::packing::puzzle::Solver;
use crate::counting::fault::{OrInternal, Result};
use crate::counting::number::{binomial, power};
use crate::counting::tree::{Choice, Counter};

/// A table by size is offered only if it has about this many rows at most.
const MOST_SIZES: i128 = 10_000;

pub(super) struct PlacementCounter {
    family: Arc<Placements>,
    /// Built on first use.
    solver: Option<Solver>,
}

impl PlacementCounter {
    pub fn new(family: Arc<Placements>) -> PlacementCounter {
        PlacementCounter {
            family,
            solver: None,
        }
    }

    /// The number of pieces if it is known, and the choices that are squares.
    fn size_and_squares<'a>(&self, prefix: &'a [Choice]) -> (Option<u64>, &'a [Choice]) {
        match (self.family.number, prefix) {
            (None, [size, squares @ ..]) => (u64::try_from(*size).ok(), squares),
            (number, squares) => (number, squares),
        }
    }

    /// The ways to finish, if a formula gives them whatever square comes first.
    fn by_formula(&self, partial: &Partial) -> Result<Option<BigUint>> {
        let family = &self.family;
        let is_single_piece = partial.placed.is_empty() && partial.left == Some(1);
        if family.kind == Kind::Stones || is_single_piece {
            return self.without_attacks(partial).map(Some);
        }
        let is_whole = family.sieve.passes_all() && family.board.avoided().is_empty();
        match partial.left {
            Some(left) if family.kind == Kind::Rooks && is_whole => {
                rooks::on_whole_board(family.size, partial, left).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// The ways to finish if any of the later squares will do.
    fn without_attacks(&self, partial: &Partial) -> Result<BigUint> {
        let open = self.count_squares_from(partial.first)?;
        match partial.left {
            Some(left) => binomial(&open, &left.into()),
            None => power(&2_u8.into(), &open),
        }
    }

    /// How many squares from `first` on may hold a piece. Only a sieve makes it list them.
    fn count_squares_from(&self, first: Square) -> Result<BigUint> {
        if self.family.sieve.passes_all() {
            return Ok(self.family.board.free_from(first).unsigned_abs().into());
        }
        Ok(self.family.squares_from(first)?.len().into())
    }

    fn new_solver(&self) -> Result<Solver> {
        Ok(Solver::new(self.family.puzzle(std::convert::identity)?))
    }

    fn by_solver(&mut self, size: Option<u64>, squares: &[Choice]) -> Result<BigUint> {
        let solver = match self.solver.take() {
            Some(solver) => solver,
            None => self.new_solver()?,
        };
        self.solver.insert(solver).extending(size, squares)
    }
}

impl Counter for PlacementCounter {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        let family = &self.family;
        let (size, squares) = self.size_and_squares(prefix);
        let partial = Partial::new(family, size, squares);
        if partial.left == Some(0) {
            return Ok(BigUint::from(1_u8));
        }
        if size.is_some_and(|size| i128::from(size) > family.most()) {
            return Ok(BigUint::ZERO);
        }
        if let Some(ways) = self.by_formula(&partial)? {
            return Ok(ways);
        }
        match family.kind {
            Kind::Rooks => rooks::count_rooks(family, &partial),
            Kind::Bishops => rooks::count_bishops(family, &partial),
            Kind::Queens if queens::suits(family) => queens::count(family, &partial),
            _ => self.by_solver(size, squares),
        }
    }

    /// All the ways to finish, less those that start at the bound or after it.
    fn below(&mut self, prefix: &[Choice], bound: Choice) -> Result<Option<BigUint>> {
        let (size, squares) = self.size_and_squares(prefix);
        let mut partial = Partial::new(&self.family, size, squares);
        if partial.left.is_none_or(|left| left == 0) {
            return Ok(None);
        }
        let Some(all) = self.by_formula(&partial)? else {
            return Ok(None);
        };
        partial.first = partial.first.max(square_of(bound.max(0)));
        let from_bound = self.by_formula(&partial)?;
        Ok(from_bound.map(|from_bound| all - from_bound))
    }

    fn tells_sizes(&self) -> bool {
        self.family.number.is_none() && self.family.most() <= MOST_SIZES
    }

    fn by_size(&mut self, prefix: &[Choice]) -> Result<Vec<BigUint>> {
        if let Some(&size) = prefix.first() {
            let size = usize::try_from(size).or_internal("a table by size is short")?;
            let mut counts = vec![BigUint::ZERO; size];
            counts.push(self.extending(prefix)?);
            return Ok(counts);
        }
        if matches!(self.family.kind, Kind::Kings | Kind::Knights)
            && let Some(counts) = self.new_solver()?.by_size()?
        {
            return Ok(counts);
        }
        let sizes = 0..=self.family.most();
        sizes.map(|size| self.extending(&[size])).collect()
    }

    /// On a wide board a sweep is as slow as a search.
    fn searches(&self) -> bool {
        let widest_quick_board = match self.family.kind {
            Kind::Queens | Kind::Knights => 8,
            Kind::Kings | Kind::Bishops => 16,
            Kind::Rooks | Kind::Stones => return false,
        };
        let (width, height) = self.family.size;
        width.min(height) > widest_quick_board
    }
}
