//! Where the vertices of a graph go in its picture.
//!
//! The graphs that have a customary picture get it, and a digraph with no cycle is set in layers.
//! Any other is laid out by stress majorization, so that distances on the page follow those in it.

use std::f64::consts::TAU;

use itertools::Itertools;

use crate::counting::graph::{Graph, Standard};

/// Across, and down.
type Place = (f64, f64);

/// Each starts from 0, and no two are much less than 1 apart.
pub(super) fn places(graph: &Graph) -> Vec<Place> {
    let places = in_layers(graph)
        .or_else(|| customary(graph))
        .unwrap_or_else(|| by_stress(graph));
    let least = |side: fn(&Place) -> f64| places.iter().map(side).fold(f64::INFINITY, f64::min);
    let (left, top) = (least(|place| place.0), least(|place| place.1));
    places.iter().map(|(x, y)| (x - left, y - top)).collect()
}

fn customary(graph: &Graph) -> Option<Vec<Place>> {
    let order = graph.order();
    let is = |standard: Standard| standard.graph().is_ok_and(|it| it.edges() == graph.edges());
    if graph.is_complete() || is(Standard::Cycle(order)) {
        return Some(ring(order, ring_radius(order)));
    }
    let mut widths = (1..=order)
        .rev()
        .filter(|width| order.is_multiple_of(*width));
    if let Some(width) = widths.find(|width| is(Standard::Grid(*width, order / width))) {
        let place = |vertex| ((vertex % width) as f64, (vertex / width) as f64);
        return Some((0..order).map(place).collect());
    }
    if is(Standard::Star(order - 1)) || is(Standard::Wheel(order - 1)) {
        return Some(
            [
                vec![(0.0, 0.0)],
                ring(order - 1, ring_radius(order - 1).max(1.2)),
            ]
            .concat(),
        );
    }
    if order == 10 && is(Standard::Petersen) {
        return Some([ring(5, 2.0), ring(5, 1.0)].concat());
    }
    if order == 8 && is(Standard::Hypercube(3)) {
        let square = |half: f64| [(-half, -half), (half, -half), (-half, half), (half, half)];
        return Some([square(1.4), square(0.6)].concat());
    }
    graph.complete_sides()?;
    let sides = (0..order).map(|vertex| usize::from(graph.are_adjacent(0, vertex)));
    Some(in_rows(graph, &sides.collect_vec(), 2.0))
}

/// Clockwise from the top.
fn ring(count: usize, radius: f64) -> Vec<Place> {
    let place = |at: usize| {
        let (sine, cosine) = (TAU * at as f64 / count as f64).sin_cos();
        (radius * sine, -radius * cosine)
    };
    (0..count).map(place).collect()
}

fn ring_radius(count: usize) -> f64 {
    (1.15 * count as f64 / TAU).max(0.8)
}

/// Each vertex is one layer below the lowest that has an arc to it.
fn in_layers(graph: &Graph) -> Option<Vec<Place>> {
    if !graph.is_directed || graph.has_directed_cycle() {
        return None;
    }
    let mut layers = vec![0; graph.order()];
    for _ in 0..graph.order() {
        for &(tail, head) in graph.edges() {
            layers[head] = layers[head].max(layers[tail] + 1);
        }
    }
    Some(in_rows(graph, &layers, 1.2))
}

/// Centres each row, in the order of the mean place of each vertex's neighbours above it.
fn in_rows(graph: &Graph, row_of: &[usize], spacing: f64) -> Vec<Place> {
    let mut places = vec![(0.0, 0.0); row_of.len()];
    for row in row_of.iter().copied().sorted().dedup() {
        let pull = |vertex: usize| {
            let above = graph
                .neighbours(vertex)
                .iter()
                .filter(|it| row_of[**it] < row);
            let across: Vec<f64> = above.map(|it| places[*it].0).collect();
            across.iter().sum::<f64>() / across.len().max(1) as f64
        };
        let vertices = row_of.iter().positions(|other| *other == row);
        let vertices = vertices
            .sorted_by(|a, b| pull(*a).total_cmp(&pull(*b)))
            .collect_vec();
        for (at, vertex) in vertices.iter().enumerate() {
            let across = at as f64 - (vertices.len() - 1) as f64 / 2.0;
            places[*vertex] = (1.2 * across, row as f64 * spacing);
        }
    }
    places
}

/// Each vertex moves in turn to where the others would have it, the near ones counting most. It
/// starts from a spiral, which no symmetry of the graph can leave stuck.
fn by_stress(graph: &Graph) -> Vec<Place> {
    const ROUNDS: usize = 200;
    const GOLDEN_ANGLE: f64 = 2.399_963;
    const MOST_STRETCH: f64 = 2.5;
    let wanted = distances(graph);
    let on_spiral = |at: usize| {
        let (sine, cosine) = (GOLDEN_ANGLE * at as f64).sin_cos();
        let radius = (at as f64 + 0.5).sqrt();
        (radius * sine, radius * cosine)
    };
    let mut places = (0..graph.order()).map(on_spiral).collect_vec();
    for vertex in (0..graph.order()).cycle().take(ROUNDS * graph.order()) {
        let here = places[vertex];
        let mut sum = (0.0, 0.0);
        let mut weights = 0.0;
        for (there, wanted) in places
            .iter()
            .zip(&wanted[vertex])
            .filter(|(_, it)| **it > 0.0)
        {
            let stretch = wanted / apart(here, *there).max(1e-6);
            let weight = wanted.powi(-2);
            sum.0 += weight * (there.0 + stretch * (here.0 - there.0));
            sum.1 += weight * (there.1 + stretch * (here.1 - there.1));
            weights += weight;
        }
        if weights > 0.0 {
            places[vertex] = (sum.0 / weights, sum.1 / weights);
        }
    }
    let gaps = places
        .iter()
        .array_combinations()
        .map(|[a, b]| apart(*a, *b));
    let scale = (1.0 / gaps.fold(1.0, f64::min)).min(MOST_STRETCH);
    places.iter().map(|(x, y)| (x * scale, y * scale)).collect()
}

fn apart(a: Place, b: Place) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

/// The fewest edges between each two vertices, by Floyd and Warshall's method. Those in different
/// components are taken to be a little farther apart than any others.
fn distances(graph: &Graph) -> Vec<Vec<f64>> {
    let order = graph.order();
    let direct = |a: usize, b: usize| match graph.are_adjacent(a, b) {
        _ if a == b => 0.0,
        true => 1.0,
        false => f64::INFINITY,
    };
    let row = |a| (0..order).map(|b| direct(a, b)).collect_vec();
    let mut distances = (0..order).map(row).collect_vec();
    for (via, a, b) in itertools::iproduct!(0..order, 0..order, 0..order) {
        distances[a][b] = distances[a][b].min(distances[a][via] + distances[via][b]);
    }
    let finite = distances
        .iter()
        .flatten()
        .copied()
        .filter(|it| it.is_finite());
    let beyond = finite.fold(1.0, f64::max) + 0.5;
    distances
        .iter_mut()
        .flatten()
        .for_each(|it| *it = it.min(beyond));
    distances
}
