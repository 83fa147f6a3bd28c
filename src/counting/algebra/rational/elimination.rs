//! Linear dependencies among vectors of polynomials, with polynomials as the multipliers.

use super::ring::Univariate;
use crate::counting::algebra::attempt::{require, spend};
use crate::counting::fault::Result;

/// Elimination is given up once an entry's degree passes this.
const HIGHEST_DEGREE: usize = 160;

/// Bareiss's fraction-free elimination, one vector at a time. Each entry is a minor of the vectors
/// so far, so the division by the pivot before is exact, and degrees grow only linearly.
#[derive(Default)]
pub(crate) struct Eliminator {
    rows: Vec<Row>,
    added: usize,
}

struct Row {
    entries: Vec<Univariate>,
    /// The multipliers of the vectors whose sum the entries are.
    multipliers: Vec<Univariate>,
    pivot: usize,
}

impl Eliminator {
    /// Takes the next vector. If it depends on the earlier ones, gives a multiplier for each
    /// vector so far that makes their sum 0. The last is not 0.
    pub fn add(&mut self, mut entries: Vec<Univariate>) -> Result<Option<Vec<Univariate>>> {
        let mut multipliers = vec![Univariate::zero(); self.added];
        multipliers.push(Univariate::one());
        self.added += 1;
        let mut previous = &Univariate::one();
        for row in &self.rows {
            let pivot = &row.entries[row.pivot];
            require(pivot.degree() <= HIGHEST_DEGREE)?;
            let own = entries
                .get(row.pivot)
                .cloned()
                .unwrap_or_else(Univariate::zero);
            let clear = |targets: &mut Vec<Univariate>, sources: &[Univariate]| -> Result<()> {
                targets.resize(targets.len().max(sources.len()), Univariate::zero());
                for (place, target) in targets.iter_mut().enumerate() {
                    spend(
                        2 * (target.len() + own.len()) * pivot.len(),
                        &pivot.leading(),
                    )?;
                    let taken = sources
                        .get(place)
                        .map_or_else(Univariate::zero, |source| source * &own);
                    *target = (&(&*target * pivot) - &taken).over(previous)?;
                }
                Ok(())
            };
            clear(&mut entries, &row.entries)?;
            clear(&mut multipliers, &row.multipliers)?;
            previous = pivot;
        }
        let nonzero = (0..entries.len()).filter(|place| !entries[*place].is_empty());
        let Some(pivot) = nonzero.min_by_key(|place| entries[*place].degree()) else {
            return Univariate::coprime(&multipliers).map(Some);
        };
        self.rows.push(Row {
            entries,
            multipliers,
            pivot,
        });
        Ok(None)
    }
}
