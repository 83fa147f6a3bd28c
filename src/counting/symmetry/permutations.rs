//! A group of permutations that is known by its generators, and may be far too large to list.
//!
//! Two points are *twins* if the group has the swap of just those two. The swaps permute each block
//! of twins in every way, and form a normal subgroup. Each element is one of those permutations,
//! and then one *outer* element, which keeps every block in order. Only the outer elements are
//! listed: one for a symmetric group, and k! for k blocks that can change places.

use std::collections::BTreeSet;

use itertools::Itertools;
use num_bigint::BigUint;

use super::motion::{Motion, composed, conjugate, cycles_of, each_cycle_type, with_cycle_type};
use crate::counting::budget;
use crate::counting::fault::{OrInternal, Result};
use crate::counting::number;

pub(crate) struct Permutations {
    pub(super) generators: Vec<Motion>,
    /// Every point is in one, and each is ascending.
    pub(super) blocks: Vec<Vec<usize>>,
    /// In dictionary order, so the identity is first.
    pub(super) outer: Vec<Motion>,
}

/// Takes an element, and how many it stands for.
type TakeClass<'a> = &'a mut dyn FnMut(&Motion, BigUint) -> Result<()>;

/// Takes an element, and says whether to go on.
type TakeElement<'a> = &'a mut dyn FnMut(&Motion) -> Result<bool>;

/// Blocks that an outer element takes round in a cycle.
struct BlockCycle<'a> {
    first: &'a [usize],
    length: usize,
}

impl Permutations {
    /// Lists the outer elements, and starts again whenever one of them gives away two more twins.
    pub fn generated(points: usize, generators: Vec<Motion>) -> Result<Permutations> {
        let mut group = Permutations {
            generators,
            blocks: (0..points).map(|point| vec![point]).collect(),
            outer: Vec::new(),
        };
        while let Some(twins) = group.list_outer(points)? {
            group.join(twins, points);
        }
        Ok(group)
    }

    /// Multiplies each new element by each generator. It stops at one that has a swap as a power,
    /// and gives the two points.
    fn list_outer(&mut self, points: usize) -> Result<Option<[usize; 2]>> {
        const WHAT: &str = "the group that these permutations generate";
        const BYTES_OF_A_POSITION: f64 = 16.0;
        const BYTES_OF_AN_ELEMENT: f64 = 100.0;
        let bytes_each = points as f64 * BYTES_OF_A_POSITION + BYTES_OF_AN_ELEMENT;
        let generators = self.outer_generators();
        let identity: Motion = (0..points).collect();
        let mut elements = BTreeSet::from([identity.clone()]);
        let mut to_multiply = vec![identity];
        while let Some(element) = to_multiply.pop() {
            budget::poll()?;
            budget::reserve(elements.len() as f64 * bytes_each, WHAT)?;
            for generator in &generators {
                let product = composed(&element, generator);
                if !elements.insert(product.clone()) {
                    continue;
                }
                if let Some(twins) = swap_among_powers(&product) {
                    return Ok(Some(twins));
                }
                to_multiply.push(product);
            }
        }
        self.outer = elements.into_iter().collect();
        Ok(None)
    }

    /// Each generator, changed within the blocks so that it keeps them in order.
    fn outer_generators(&self) -> Vec<Motion> {
        let in_order = |generator: &Motion| {
            let mut outer = generator.clone();
            for block in &self.blocks {
                let images = block.iter().map(|point| generator[*point]).sorted();
                for (point, image) in block.iter().zip(images) {
                    outer[*point] = image;
                }
            }
            outer
        };
        self.generators.iter().map(in_order).collect()
    }

    /// Puts two twins in one block, and likewise their images, which are twins too.
    fn join(&mut self, twins: [usize; 2], points: usize) {
        let mut block_of = self.block_of_each(points);
        let mut waiting = vec![twins];
        while let Some(pair) = waiting.pop() {
            let [kept, emptied] = pair.map(|point| block_of[point]);
            if kept == emptied {
                continue;
            }
            for point in std::mem::take(&mut self.blocks[emptied]) {
                block_of[point] = kept;
                self.blocks[kept].push(point);
            }
            let image = |generator: &Motion| pair.map(|point| generator[point]);
            waiting.extend(self.generators.iter().map(image));
        }
        self.blocks.retain(|block| !block.is_empty());
        for block in &mut self.blocks {
            block.sort_unstable();
        }
    }

    fn block_of_each(&self, points: usize) -> Vec<usize> {
        let mut block_of = vec![0; points];
        for (at, block) in self.blocks.iter().enumerate() {
            for point in block {
                block_of[*point] = at;
            }
        }
        block_of
    }

    /// How many elements it has.
    pub fn order(&self) -> Result<BigUint> {
        let mut order = BigUint::from(self.outer.len());
        for block in &self.blocks {
            order *= number::factorial(&block.len().into())?;
        }
        Ok(order)
    }

    /// Hands over every element, until `take` says false.
    pub fn each_element(&self, take: TakeElement) -> Result<()> {
        for outer in &self.outer {
            let mut element = outer.clone();
            loop {
                budget::poll()?;
                if !take(&element)? {
                    return Ok(());
                }
                if !self.reorder_blocks(&mut element) {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Sorts what stands in each block.
    pub(super) fn sort_blocks<T: Copy + Ord>(&self, entries: &mut [T]) {
        for block in &self.blocks {
            let sorted = block.iter().map(|at| entries[*at]).sorted();
            for (at, entry) in block.iter().zip(sorted) {
                entries[*at] = entry;
            }
        }
    }

    /// Goes on to the next way to order what stands in each block, as an odometer does. After the
    /// last, it gives false and leaves them sorted.
    pub(super) fn reorder_blocks<T: Copy + Ord>(&self, entries: &mut [T]) -> bool {
        self.blocks.iter().any(|block| next_order(block, entries))
    }

    /// Hands over elements that between them stand for all, each for some that are conjugate to it.
    ///
    /// Where an outer element takes blocks of m round a cycle of L, only the permutation that comes
    /// back to the first block matters, and only its cycle type. Each comes back in m!^(L - 1) ways.
    pub fn each_class(&self, take: TakeClass) -> Result<()> {
        for (outer, alike) in self.outer_classes()? {
            let mut cycles = self.block_cycles(outer);
            cycles.retain(|cycle| cycle.first.len() > 1);
            each_refinement(outer, alike.into(), &cycles, take)?;
        }
        Ok(())
    }

    /// The classes of the sequences of so many items. Twins leave only a multiset in each block, and
    /// Burnside's lemma for the outer elements does the rest.
    pub(super) fn count_words(&self, items: &BigUint) -> Result<BigUint> {
        let mut total = BigUint::ZERO;
        for (outer, alike) in self.outer_classes()? {
            let mut factors = vec![alike.into()];
            for cycle in self.block_cycles(outer) {
                let size = cycle.first.len();
                factors.push(number::binomial(&(items + size - 1_u8), &size.into())?);
            }
            total += number::product(factors)?;
        }
        Ok(total / self.outer.len())
    }

    /// The conjugacy classes of the outer elements, each as its first element and its size.
    fn outer_classes(&self) -> Result<Vec<(&Motion, usize)>> {
        let generators = self.outer_generators();
        let mut is_seen = vec![false; self.outer.len()];
        let mut classes = Vec::new();
        for (first, element) in self.outer.iter().enumerate() {
            let mut size = 0;
            let mut waiting = vec![first];
            while let Some(at) = waiting.pop() {
                budget::poll()?;
                if std::mem::replace(&mut is_seen[at], true) {
                    continue;
                }
                size += 1;
                for generator in &generators {
                    let place = self
                        .outer
                        .binary_search(&conjugate(&self.outer[at], generator));
                    waiting.push(place.ok().or_internal("a group holds its conjugates")?);
                }
            }
            if size > 0 {
                classes.push((element, size));
            }
        }
        Ok(classes)
    }

    fn block_cycles(&self, outer: &Motion) -> Vec<BlockCycle<'_>> {
        let block_of = self.block_of_each(outer.len());
        let blocks = self.blocks.iter();
        let on_blocks = blocks.map(|block| block_of[outer[block[0]]]).collect_vec();
        let as_cycle = |cycle: Vec<usize>| BlockCycle {
            first: &self.blocks[cycle[0]],
            length: cycle.len(),
        };
        cycles_of(&on_blocks).into_iter().map(as_cycle).collect()
    }
}

/// Hands over the element with each cycle type put into the first block of each of these cycles.
fn each_refinement(
    element: &Motion,
    alike: BigUint,
    cycles: &[BlockCycle],
    take: TakeClass,
) -> Result<()> {
    let Some((BlockCycle { first, length }, others)) = cycles.split_first() else {
        return take(element, alike);
    };
    let orders = number::factorial(&first.len().into())?;
    let alike = alike * number::power(&orders, &(length - 1).into())?;
    each_cycle_type(first.len(), &|_| true, &mut |lengths, ways| {
        let mut refined = element.clone();
        for (point, source) in first.iter().zip(with_cycle_type(lengths)) {
            refined[*point] = element[first[source]];
        }
        each_refinement(&refined, ways * &alike, others, take)
    })
}

/// If a motion has one even cycle, and that of two points, an odd power of it swaps just those.
fn swap_among_powers(motion: &Motion) -> Option<[usize; 2]> {
    let cycles = cycles_of(motion).into_iter();
    let even = cycles.filter(|cycle| cycle.len() % 2 == 0).exactly_one();
    even.ok()?.try_into().ok()
}

/// Puts the entries at these places in the next order by the dictionary. After the last, it gives
/// false and leaves them in the first.
fn next_order<T: Copy + Ord>(places: &[usize], entries: &mut [T]) -> bool {
    let rise = places
        .windows(2)
        .rposition(|pair| entries[pair[0]] < entries[pair[1]]);
    let tail = &places[rise.map_or(0, |rise| rise + 1)..];
    for (front, back) in tail.iter().zip(tail.iter().rev()).take(tail.len() / 2) {
        entries.swap(*front, *back);
    }
    let Some(rise) = rise else {
        return false;
    };
    let larger = tail.partition_point(|place| entries[*place] <= entries[places[rise]]);
    entries.swap(places[rise], tail[larger]);
    true
}
