//! One permutation, its cycles, and the cycle types of all the permutations of some points.

use num_bigint::BigUint;
use num_traits::Zero;

use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number;

/// For each position, the one that its entry comes from.
pub(crate) type Motion = Vec<usize>;

/// `outer` at each value of `inner`.
pub(super) fn composed(outer: &[usize], inner: &[usize]) -> Motion {
    inner.iter().map(|at| outer[*at]).collect()
}

/// The same motion, on points that `renaming` has renamed.
pub(super) fn conjugate(motion: &[usize], renaming: &[usize]) -> Motion {
    let mut renamed = vec![0; motion.len()];
    for (point, image) in motion.iter().enumerate() {
        renamed[renaming[point]] = renaming[*image];
    }
    renamed
}

/// Each cycle from its least point, in the order of those. A point that stays is a cycle too.
pub(crate) fn cycles_of(motion: &[usize]) -> Vec<Vec<usize>> {
    let mut is_seen = vec![false; motion.len()];
    let mut cycles = Vec::new();
    for start in 0..motion.len() {
        let mut cycle = Vec::new();
        let mut point = start;
        while !is_seen[point] {
            is_seen[point] = true;
            cycle.push(point);
            point = motion[point];
        }
        if !cycle.is_empty() {
            cycles.push(cycle);
        }
    }
    cycles
}

/// A motion whose cycles have these lengths, each on the next points.
pub(super) fn with_cycle_type(lengths: &[usize]) -> Motion {
    let mut motion = Motion::new();
    for length in lengths {
        let first = motion.len();
        motion.extend((1..=*length).map(|step| first + step % length));
    }
    motion
}

/// Takes the lengths of some cycles, and how many permutations have them.
pub(crate) type TakeType<'a> = &'a mut dyn FnMut(&[usize], BigUint) -> Result<()>;

/// Sorts the permutations of so many points by their cycles of the lengths that matter, and hands
/// over each kind.
///
/// With m_d cycles of each such length d, and r points in the other cycles, they number
/// n! / (r! Π d^m_d m_d!) times the permutations of r points in which no length matters.
pub(crate) fn each_cycle_type(
    points: usize,
    matters: &dyn Fn(usize) -> bool,
    take: TakeType,
) -> Result<()> {
    let mut types = CycleTypes {
        of_rest: without_lengths(points, matters)?,
        chosen: Vec::new(),
        take,
    };
    let lengths: Vec<usize> = (1..=points).filter(|length| matters(*length)).collect();
    types.extend(&lengths, points, 1_u8.into())
}

struct CycleTypes<'a> {
    /// For each number of points, their permutations in which no length matters.
    of_rest: Vec<BigUint>,
    chosen: Vec<usize>,
    take: TakeType<'a>,
}

impl CycleTypes<'_> {
    /// Adds cycles of these lengths on the points that are left. The chosen ones can be made in so
    /// many ways.
    fn extend(&mut self, lengths: &[usize], mut left: usize, mut ways: BigUint) -> Result<()> {
        budget::poll()?;
        let fitting = &lengths[..lengths.partition_point(|length| *length <= left)];
        let Some((&length, shorter)) = fitting.split_last() else {
            if self.of_rest[left].is_zero() {
                return Ok(());
            }
            return (self.take)(&self.chosen, ways * &self.of_rest[left]);
        };
        let before = self.chosen.len();
        loop {
            budget::deeper(|| self.extend(shorter, left, ways.clone()))?;
            if left < length {
                break;
            }
            self.chosen.push(length);
            let alike = self.chosen.len() - before;
            ways = ways * number::falling(&left.into(), &length.into())? / (length * alike);
            left -= length;
        }
        self.chosen.truncate(before);
        Ok(())
    }
}

/// For 0 to `points` points, the permutations with no cycle of a length that matters. They are
/// counted by the cycle of the last point.
fn without_lengths(points: usize, matters: &dyn Fn(usize) -> bool) -> Result<Vec<BigUint>> {
    let mut counts = vec![BigUint::from(1_u8)];
    for size in 1..=points {
        budget::poll()?;
        // Horner's rule, from the longest cycle down.
        let mut count = BigUint::ZERO;
        for (rest, ways) in counts.iter().enumerate() {
            count *= rest;
            if !matters(size - rest) {
                count += ways;
            }
        }
        counts.push(count);
    }
    Ok(counts)
}
