//! Counts the graphs on n vertices up to isomorphism, by their edges and their components.
//!
//! All graphs come from Burnside's lemma over the cycle types of the symmetric group, as Pólya found
//! them, and trees from Otter's formula. A graph is a multiset of connected ones, so the Euler
//! transform leads from those to all, and its inverse leads back.

use itertools::Itertools;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use rustc_hash::FxHashMap;

use crate::counting::budget;
use crate::counting::fault::{OrInternal, Result};
use crate::counting::graph::{Problem, Quantity, Readings};
use crate::counting::number;
use crate::counting::symmetry::motion::each_cycle_type;

/// How many graphs have each number of edges and of components. One that is not tallied stays 0.
#[derive(Clone, Default)]
struct Census(FxHashMap<[usize; 2], BigInt>);

/// The readings of a problem on a complete graph, unless it has a tally with no formula.
pub(super) fn unlabelled_graphs(problem: &Problem) -> Result<Option<Readings>> {
    use Quantity::{Components, Size, SomeCycle};
    let quantities = problem
        .tallies
        .iter()
        .map(|tally| &tally.quantity)
        .collect_vec();
    if !quantities
        .iter()
        .all(|it| matches!(it, Size | Components | SomeCycle))
    {
        return Ok(None);
    }
    let order = problem.graph.order();
    let are_forests = problem.bound_on(&SomeCycle).is_some();
    let tells_cycles = quantities.contains(&&SomeCycle) && !are_forests;
    let by_size = quantities.contains(&&Size) || tells_cycles;
    let by_components = quantities.contains(&&Components) || tells_cycles;
    let census = if are_forests || by_components {
        let connected = match are_forests {
            true => trees(order, by_size)?,
            false => connected_among((0..=order).map(|n| graphs(n, by_size)).try_collect()?)?,
        };
        match problem.bound_on(&Components) {
            Some(0 | 1) => connected[order].marked(1, 1),
            _ => multisets_of(&connected, by_components)?,
        }
    } else {
        graphs(order, by_size)?
    };
    let reading = |([size, components], count): ([usize; 2], BigInt)| {
        let value = |quantity: &&Quantity| match quantity {
            Size => size as u64,
            Components => components as u64,
            _ => u64::from(tells_cycles && size + components != order),
        };
        let count = count
            .to_biguint()
            .or_internal("a count is never negative")?;
        Ok((quantities.iter().map(value).collect(), count))
    };
    census
        .0
        .into_iter()
        .map(reading)
        .collect::<Result<_>>()
        .map(Some)
}

/// The sets that are made of whole cycles of these lengths: for each size from 0, or else in all.
pub(super) fn subsets_of_cycles(lengths: &[usize], by_size: bool) -> Result<Vec<BigUint>> {
    if !by_size {
        return Ok(vec![BigUint::from(1_u8) << lengths.len()]);
    }
    let mut sets = vec![BigUint::from(1_u8)];
    for &length in lengths {
        budget::poll()?;
        sets.resize(sets.len() + length, BigUint::ZERO);
        for size in (length..sets.len()).rev() {
            let (smaller, rest) = sets.split_at_mut(size);
            rest[0] += &smaller[size - length];
        }
    }
    Ok(sets)
}

/// All graphs. It takes a step for each partition of the order.
fn graphs(order: usize, by_size: bool) -> Result<Census> {
    let mut sum = Census::default();
    each_cycle_type(order, &|_| true, &mut |lengths, alike| {
        let fixed = subsets_of_cycles(&cycles_of_edges(lengths), by_size)?;
        for (size, count) in fixed.into_iter().enumerate() {
            *sum.0.entry([size, 0]).or_default() += BigInt::from(count * &alike);
        }
        Ok(())
    })?;
    Ok(sum.over(number::factorial(&order.into())?.into()))
}

/// The lengths of the cycles in which the pairs of vertices move, given those of the vertices.
fn cycles_of_edges(lengths: &[usize]) -> Vec<usize> {
    let mut cycles = Vec::new();
    for (at, &length) in lengths.iter().enumerate() {
        cycles.extend(std::iter::repeat_n(length, (length - 1) / 2));
        // The pairs that lie opposite each other come back after half a turn.
        cycles.extend(length.is_even().then_some(length / 2));
        for other in &lengths[..at] {
            cycles.extend(std::iter::repeat_n(length.lcm(other), length.gcd(other)));
        }
    }
    cycles
}

/// The trees of each order from 0. Otter's formula takes from the rooted trees those that are rooted
/// at an edge whose two halves differ, which leaves one for each tree.
fn trees(most: usize, by_size: bool) -> Result<Vec<Census>> {
    let mut rooted = vec![BigInt::ZERO, BigInt::from(1)];
    let mut sums = vec![BigInt::ZERO];
    let mut trees = vec![Census::default()];
    for order in 1..=most {
        budget::poll()?;
        let halves: BigInt = (1..order).map(|k| &rooted[k] * &rooted[order - k]).sum();
        let alike = if order.is_even() {
            &rooted[order / 2]
        } else {
            &rooted[0]
        };
        let count = &rooted[order] - (halves - alike) / 2_u8;
        let size = if by_size { order - 1 } else { 0 };
        trees.push(Census([([size, 0], count)].into_iter().collect()));
        // A rooted tree is its root, and a multiset of rooted trees.
        sums.push(divisors_of(order).map(|d| &rooted[d] * d).sum());
        let total: BigInt = (1..=order).map(|k| &sums[k] * &rooted[order + 1 - k]).sum();
        rooted.push(total / order);
    }
    Ok(trees)
}

fn divisors_of(number: usize) -> impl Iterator<Item = usize> {
    (1..=number).filter(move |divisor| number.is_multiple_of(*divisor))
}

/// Term k of the logarithmic derivative of the multisets of these: the sum over the divisors d of
/// k of d times the graphs of order d, each taken k / d times over.
fn power_sum(connected: &[Census], k: usize, by_components: bool) -> Result<Census> {
    let mut sum = Census::default();
    for divisor in divisors_of(k).filter(|divisor| *divisor < connected.len()) {
        let copies = connected[divisor].marked(by_components.into(), k / divisor);
        sum.add_product(&copies, &Census::constant(divisor.into()))?;
    }
    Ok(sum)
}

/// The Euler transform, at the last order: n all(n) is the sum of power_sum(k) all(n - k).
fn multisets_of(connected: &[Census], by_components: bool) -> Result<Census> {
    let mut sums = Vec::new();
    let mut all = vec![Census::constant(1.into())];
    for order in 1..connected.len() {
        sums.push(power_sum(connected, order, by_components)?);
        all.push(convolution(&sums, &all)?.over(order.into()));
    }
    all.pop().or_internal("there is a graph with no vertices")
}

/// The same equation, solved for the connected graphs of each order in turn.
fn connected_among(all: Vec<Census>) -> Result<Vec<Census>> {
    let mut sums = Vec::new();
    let mut connected = vec![Census::default()];
    for order in 1..all.len() {
        // With the connected graphs of this order left out, the equation gives the others.
        sums.push(power_sum(&connected, order, false)?);
        let others = convolution(&sums, &all[..order])?.over(order.into());
        let mut own = all[order].clone();
        own.add_product(&others, &Census::constant((-1).into()))?;
        connected.push(own);
        sums[order - 1] = power_sum(&connected, order, false)?;
    }
    Ok(connected)
}

/// The sum of the products of the first of one list and the last of the other, and so on.
fn convolution(forwards: &[Census], backwards: &[Census]) -> Result<Census> {
    let mut sum = Census::default();
    for (a, b) in forwards.iter().zip(backwards.iter().rev()) {
        sum.add_product(a, b)?;
    }
    Ok(sum)
}

impl Census {
    fn constant(count: BigInt) -> Census {
        Census([([0, 0], count)].into_iter().collect())
    }

    /// Each graph, with so many components, taken so many times over.
    fn marked(&self, components: usize, copies: usize) -> Census {
        let marked = |([size, _], count): (&[usize; 2], &BigInt)| {
            ([size * copies, components * copies], count.clone())
        };
        Census(self.0.iter().map(marked).collect())
    }

    fn add_product(&mut self, a: &Census, b: &Census) -> Result<()> {
        for (left, left_count) in &a.0 {
            budget::poll()?;
            for (right, right_count) in &b.0 {
                let both = [left[0] + right[0], left[1] + right[1]];
                *self.0.entry(both).or_default() += left_count * right_count;
            }
        }
        Ok(())
    }

    fn over(self, divisor: BigInt) -> Census {
        Census(
            self.0
                .into_iter()
                .map(|(it, count)| (it, count / &divisor))
                .collect(),
        )
    }
}
