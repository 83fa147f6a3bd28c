//! Isomorphisms and automorphisms, by refinement and search.
//!
//! Each vertex gets a *tag* that no isomorphism can change: a hash of its own tag and its
//! neighbours', over and over, until that tells no more vertices apart. Where some are still
//! alike, one is singled out, and each of the others is tried as its image. A map is always
//! checked in the end, so a clash of hashes costs only time.

use itertools::Itertools;

use super::adjacency::Graph;
use super::order::scrambled;
use super::sets::Sets;
use crate::counting::budget;
use crate::counting::fault::Result;

pub(crate) fn are_isomorphic(a: &Graph, b: &Graph) -> Result<bool> {
    let outline = |graph: &Graph| (graph.is_directed, graph.order(), graph.edges().len());
    if outline(a) != outline(b) {
        return Ok(false);
    }
    Ok(a == b || isomorphism(&Tagged::of(a)?, &Tagged::of(b)?)?.is_some())
}

/// Permutations of the vertices that generate all the automorphisms.
///
/// Vertices are singled out until all differ. Then, from the last back, each is mapped to every
/// vertex like it that the generators so far do not reach, with the earlier ones held still.
pub(crate) fn automorphisms(graph: &Graph) -> Result<Vec<Vec<usize>>> {
    let mut chain = Vec::new();
    let mut tagged = Tagged::of(graph)?;
    while let Some(cell) = tagged.smallest_cell() {
        let bytes = chain.len() as f64 * graph.order() as f64 * 24.0;
        budget::reserve(bytes, "the search for this graph's symmetries")?;
        let next = tagged.singling_out(cell[0])?;
        chain.push((std::mem::replace(&mut tagged, next), cell));
    }
    let mut generators = Vec::new();
    let mut orbits = Sets::new(graph.order());
    for (before, cell) in chain.into_iter().rev() {
        for &image in &cell[1..] {
            if orbits.leader(image) == orbits.leader(cell[0]) {
                continue;
            }
            let swap = transposition(graph.order(), cell[0], image);
            let found = match maps_onto(graph, &swap, graph) {
                true => Some(swap),
                false => isomorphism(&tagged, &before.singling_out(image)?)?,
            };
            for (vertex, image) in found.iter().flatten().enumerate() {
                orbits.join(vertex, *image);
            }
            generators.extend(found);
        }
        tagged = before;
    }
    Ok(generators)
}

/// The image of each vertex, under some isomorphism that keeps the tags.
fn isomorphism(from: &Tagged, onto: &Tagged) -> Result<Option<Vec<usize>>> {
    let in_order = from.vertices_by_tag();
    let their_images = onto.vertices_by_tag();
    let mut pairs = in_order.iter().zip(&their_images);
    if !pairs.all(|(a, b)| from.tags[*a] == onto.tags[*b]) {
        return Ok(None);
    }
    // Where the vertices that are still alike are interchangeable, any such map will do.
    let mut images = vec![0; in_order.len()];
    for (vertex, image) in in_order.into_iter().zip(their_images) {
        images[vertex] = image;
    }
    if maps_onto(from.graph, &images, onto.graph) {
        return Ok(Some(images));
    }
    let Some(cell) = from.smallest_cell() else {
        return Ok(None);
    };
    let narrower = from.singling_out(cell[0])?;
    let mut tried: Vec<usize> = Vec::new();
    for image in onto.tags.iter().positions(|tag| *tag == from.tags[cell[0]]) {
        let is_twin = |other: &usize| {
            maps_onto(
                onto.graph,
                &transposition(images.len(), image, *other),
                onto.graph,
            )
        };
        if tried.last().is_some_and(is_twin) {
            continue;
        }
        let target = onto.singling_out(image)?;
        if let Some(found) = budget::deeper(|| isomorphism(&narrower, &target))? {
            return Ok(Some(found));
        }
        tried.push(image);
    }
    Ok(None)
}

fn transposition(order: usize, a: usize, b: usize) -> Vec<usize> {
    let mut images = (0..order).collect_vec();
    images.swap(a, b);
    images
}

/// The two graphs have equally many edges.
fn maps_onto(from: &Graph, images: &[usize], onto: &Graph) -> bool {
    let mut edges = from.edges().iter();
    edges.all(|&(a, b)| onto.place_of((images[a], images[b])).is_some())
}

struct Tagged<'a> {
    graph: &'a Graph,
    tags: Vec<u64>,
}

impl<'a> Tagged<'a> {
    fn of(graph: &'a Graph) -> Result<Tagged<'a>> {
        let tags = vec![0; graph.order()];
        Tagged { graph, tags }.refined()
    }

    fn singling_out(&self, vertex: usize) -> Result<Tagged<'a>> {
        let mut tags = self.tags.clone();
        tags[vertex] = scrambled(!tags[vertex]);
        Tagged { tags, ..*self }.refined()
    }

    fn refined(mut self) -> Result<Tagged<'a>> {
        let mut cells = 0;
        loop {
            budget::poll()?;
            let mut sums = self.tags.clone();
            let direction = u64::from(self.graph.is_directed);
            for &(tail, head) in self.graph.edges() {
                sums[tail] = sums[tail].wrapping_add(scrambled(self.tags[head]));
                sums[head] = sums[head].wrapping_add(scrambled(self.tags[tail] ^ direction));
            }
            self.tags = sums.into_iter().map(scrambled).collect();
            let now = self.tags.iter().sorted_unstable().dedup().count();
            if now <= std::mem::replace(&mut cells, now) {
                return Ok(self);
            }
        }
    }

    fn vertices_by_tag(&self) -> Vec<usize> {
        let vertices = 0..self.tags.len();
        vertices
            .sorted_by_key(|vertex| self.tags[*vertex])
            .collect()
    }

    /// The fewest vertices that share a tag, if any do.
    fn smallest_cell(&self) -> Option<Vec<usize>> {
        let vertices = self.vertices_by_tag();
        let cells = vertices.chunk_by(|a, b| self.tags[*a] == self.tags[*b]);
        let shared = cells.filter(|cell| cell.len() > 1);
        shared.min_by_key(|cell| cell.len()).map(<[usize]>::to_vec)
    }
}
