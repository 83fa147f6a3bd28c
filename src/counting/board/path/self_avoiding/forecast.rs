//! Warns of a search for self-avoiding paths that would never end.
//!
//! It multiplies out the numbers of choices along a few branches, as Knuth's estimate of the size
//! of a backtracking tree does. The branches are fixed, so the warning is the same in every run.

use itertools::Itertools;

use super::position::Position;
use super::remainder::plan_sweep;
use super::tree::SelfAvoiding;
use crate::counting::budget;
use crate::counting::fault::Result;

const PROBES: usize = 12;

/// A search through this many takes years.
const YEARS_OF_POSITIONS: f64 = 1e17;

/// No more of a position's children are looked at.
const MOST_CHILDREN: usize = 64;

/// Reports a forecast if the search would take years. A sweep is far quicker than the estimate, so
/// nothing is said where there can be one.
pub(super) fn warn_if_endless(paths: &SelfAvoiding) -> Result<()> {
    let start = paths.start();
    let Some(first) = paths.first_child(&start)? else {
        return Ok(());
    };
    if plan_sweep(paths, &first).is_some() {
        return Ok(());
    }
    for seed in 0..PROBES {
        if looks_endless(paths, start.clone(), seed)? {
            let notice = "this search would take years: no shortcut is known for paths that \
                          visit no square twice, with so many squares and moves";
            budget::report(|progress| progress.forecast = Some(notice.to_owned()));
            break;
        }
    }
    Ok(())
}

/// Whether the tree would take years if all of it branched like the one branch that `pick` seeds.
fn looks_endless(paths: &SelfAvoiding, mut position: Position, mut pick: usize) -> Result<bool> {
    let mut positions = 1.0;
    while positions < YEARS_OF_POSITIONS {
        budget::poll()?;
        let children = paths.children(&position).take(MOST_CHILDREN);
        let mut children: Vec<Position> = children.try_collect()?;
        if children.is_empty() {
            return Ok(false);
        }
        positions *= children.len() as f64;
        position = children.swap_remove(pick % children.len());
        pick = next_pick(pick);
    }
    Ok(true)
}

/// A linear congruential generator, which is random enough to vary the branches.
fn next_pick(pick: usize) -> usize {
    (5 * pick + 3) % 1009
}
