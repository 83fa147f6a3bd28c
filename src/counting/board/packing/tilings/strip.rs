//! Tilings of a strip of any length, as walks in a finite automaton.

use rustc_hash::FxHashSet;

use super::family::Tilings;
use crate::counting::board::ground::Square;
use crate::counting::budget;
use crate::counting::fault::{Fault, Result};

/// The search gives up once it has seen so many profiles.
const MOST_PROFILES: usize = 200_000;

impl Tilings {
    /// A bound on the order of a recurrence with constant coefficients that the numbers of tilings
    /// by these tiles obey, for boards `across` high and 0, 1, 2, … wide.
    ///
    /// It is the number of *profiles*, the sets of later squares that can be covered once some files
    /// are full. A tiling is a walk from the empty profile back to it, with a step for each file.
    pub fn recurrence_order(&self, across: i128) -> Result<usize> {
        let mut seen = FxHashSet::from_iter([(0, Vec::new())]);
        let mut waiting = vec![(0, Vec::new())];
        while let Some((rank, covered)) = waiting.pop() {
            budget::poll()?;
            if seen.len() > MOST_PROFILES {
                return Err(Fault::outgrown());
            }
            for mut covered in self.coverings((0, rank), &covered, across) {
                covered.retain(|square| *square != (0, rank));
                covered.sort_unstable();
                let ends_file = rank + 1 >= across;
                for (file, _) in &mut covered {
                    *file -= i128::from(ends_file);
                }
                let next = (if ends_file { 0 } else { rank + 1 }, covered);
                if seen.insert(next.clone()) {
                    waiting.push(next);
                }
            }
        }
        Ok(seen.iter().filter(|(rank, _)| *rank == 0).count())
    }

    /// Each set of squares that can be covered once this one is.
    fn coverings(&self, first: Square, covered: &[Square], across: i128) -> Vec<Vec<Square>> {
        if covered.contains(&first) {
            return vec![covered.to_vec()];
        }
        let is_open =
            |square: Square| (0..across).contains(&square.1) && !covered.contains(&square);
        let placed = self.pieces.iter().map(|piece| piece.shape.at(first));
        placed
            .filter(|squares| squares.clone().all(is_open))
            .map(|squares| covered.iter().copied().chain(squares).collect())
            .collect()
    }
}
