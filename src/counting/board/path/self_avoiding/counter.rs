//! Counts the self-avoiding paths that extend a prefix.
//!
//! A frontier sweep does it where one can be planned. Otherwise it is a depth-first search that
//! remembers the count of each position, which takes time exponential in the squares.

use std::sync::Arc;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::forecast::warn_if_endless;
use super::position::Position;
use super::remainder::plan_sweep;
use super::tree::{Goal, SelfAvoiding};
use crate::counting::algebra::Polynomial;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};
use crate::counting::tree::{Choice, Counter};

/// The counts of positions are remembered until they take about this many bytes, and then dropped.
const REMEMBERED_BYTES: usize = 200 << 20;

/// What a remembered position takes, without its set of nodes.
const BYTES_PER_POSITION: usize = 200;

pub(crate) struct SelfAvoidingCounter {
    paths: Arc<SelfAvoiding>,
    /// There is no sweep, or only a slow one.
    searches: bool,
    known: FxHashMap<Position, BigUint>,
}

/// How to count from a position.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    SweepIfPossible,
    /// Below a position that had no sweep, planning one each time would cost more than it saves.
    Search,
}

impl SelfAvoidingCounter {
    pub fn new(paths: Arc<SelfAvoiding>) -> SelfAvoidingCounter {
        let searches = match paths.first_child(&paths.start()) {
            Ok(Some(first)) => plan_sweep(&paths, &first).is_none_or(|sweep| sweep.is_slow()),
            // If the query was stopped, the first count will say so.
            Ok(None) | Err(_) => false,
        };
        SelfAvoidingCounter {
            paths,
            searches,
            known: FxHashMap::default(),
        }
    }

    /// The count for the empty prefix.
    fn count_all(&mut self) -> Result<BigUint> {
        let paths = Arc::clone(&self.paths);
        let root = paths.start();
        let starts = paths.chart.start_count();
        let mut children = paths.children(&root);
        let Some(first) = children.next().transpose()? else {
            return Ok(BigUint::ZERO);
        };
        match paths.goal {
            Goal::ClosedTour {
                starts_are_alike: true,
                ..
            } => Ok(self.count(first, Method::SweepIfPossible)? * starts),
            // One sweep serves all starts.
            Goal::Path { .. } | Goal::Tour if starts > 1 => {
                self.count(root.clone(), Method::SweepIfPossible)
            }
            _ => {
                let mut ways = self.count(first, Method::SweepIfPossible)?;
                for child in children {
                    ways += self.count(child?, Method::SweepIfPossible)?;
                }
                Ok(ways)
            }
        }
    }

    /// The ways to finish from a position, of which staying there may be one.
    fn count(&mut self, position: Position, method: Method) -> Result<BigUint> {
        budget::poll()?;
        if position.ahead.is_empty() {
            return Ok(self.paths.is_finished(&position).into());
        }
        if let Some(known) = self.known.get(&position) {
            return Ok(known.clone());
        }
        let ways = if method == Method::SweepIfPossible
            && let Some(sweep) = plan_sweep(&self.paths, &position)
        {
            sweep.count()?
        } else {
            self.search(&position)?
        };
        self.remember(position, ways.clone());
        Ok(ways)
    }

    /// Adds up the ways to finish after each move.
    fn search(&mut self, position: &Position) -> Result<BigUint> {
        let paths = Arc::clone(&self.paths);
        let mut ways = BigUint::from(paths.is_finished(position));
        for child in paths.children(position) {
            ways += budget::deeper(|| self.count(child?, Method::Search))?;
        }
        Ok(ways)
    }

    fn remember(&mut self, position: Position, ways: BigUint) {
        let bytes_each = BYTES_PER_POSITION + position.ahead.bytes();
        if self.known.len() * bytes_each > REMEMBERED_BYTES {
            self.known.clear();
        }
        self.known.insert(position, ways);
    }

    /// The ways to finish after a prefix, by the number of moves from its last square, or from the
    /// first square if it has none. It gives up where there is no sweep.
    fn by_moves(&self, prefix: &[Choice]) -> Result<Polynomial<BigUint>> {
        let paths = &self.paths;
        let position = if prefix.is_empty() && paths.chart.start_count() <= 1 {
            // A sweep from the root would start anywhere.
            paths.first_child(&paths.start())?
        } else {
            paths.position_after(prefix)
        };
        let Some(position) = position else {
            return Ok(Polynomial::zero());
        };
        if position.ahead.is_empty() {
            return Ok(Polynomial::from(vec![paths.is_finished(&position).into()]));
        }
        let sweep = plan_sweep(paths, &position).ok_or_else(Fault::outgrown)?;
        sweep.by_moves()
    }
}

impl Counter for SelfAvoidingCounter {
    fn extending(&mut self, prefix: &[Choice]) -> Result<BigUint> {
        budget::working_on("searching for paths that visit no square twice", None);
        if prefix.is_empty() {
            if self.searches {
                warn_if_endless(&self.paths)?;
            }
            return self.count_all();
        }
        match self.paths.position_after(prefix) {
            Some(position) => self.count(position, Method::SweepIfPossible),
            None => Ok(BigUint::ZERO),
        }
    }

    fn tells_sizes(&self) -> bool {
        !self.paths.goal.is_tour() && !self.searches
    }

    fn by_size(&mut self, prefix: &[Choice]) -> Result<Vec<BigUint>> {
        let squares_so_far = prefix.len().max(1);
        let mut by_size = Polynomial::zero();
        by_size.add_shifted(&self.by_moves(prefix)?, squares_so_far);
        Ok(by_size.into_coefficients())
    }

    fn searches(&self) -> bool {
        self.searches
    }
}
