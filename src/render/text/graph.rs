//! A graph in characters. One that lies on a lattice is drawn. Any other is a line for each vertex,
//! with its neighbours, since slanting lines of characters cannot be followed.

use itertools::Itertools;

use super::line::{Line, centred, widest};
use crate::eval::picture::{Network, Node};
use crate::render::style::Style;

pub(super) fn graph(network: &Network) -> Vec<Line> {
    let names = network.vertices.iter().map(name).collect_vec();
    match lattice_width(network) {
        Some(width) => on_lattice(network, &names, width),
        None => as_list(network, &names),
    }
}

/// `a`, or `[a]` if it is chosen, or `a:red`.
fn name(node: &Node) -> String {
    match (&node.note, node.tint) {
        (Some(note), _) => format!("{}:{note}", node.label),
        (None, Some(_)) => format!("[{}]", node.label),
        (None, None) => node.label.clone(),
    }
}

fn style_of(node: &Node) -> Style {
    node.tint.map_or(Style::Plain, Style::Tint)
}

/// How many vertices a row has, if they stand row by row and only neighbours are joined.
fn lattice_width(network: &Network) -> Option<usize> {
    let vertices = &network.vertices;
    let width = vertices
        .iter()
        .take_while(|node| node.place.1 == 0.0)
        .count();
    let is_in_place =
        |(at, node): (usize, &Node)| node.place == ((at % width) as f64, (at / width) as f64);
    let is_short =
        |from: usize, to: usize| to == from + width || to == from + 1 && !to.is_multiple_of(width);
    let fits = width > 0
        && !network.is_directed
        && vertices.iter().enumerate().all(is_in_place)
        && network
            .links
            .iter()
            .all(|link| is_short(link.from, link.to));
    fits.then_some(width)
}

fn on_lattice(network: &Network, names: &[String], width: usize) -> Vec<Line> {
    let cell = widest(names);
    let is_shown = |from, to| {
        network
            .shown_links()
            .any(|link| (link.from, link.to) == (from, to))
    };
    let link_style = if network.has_chosen_links {
        Style::Number
    } else {
        Style::Aside
    };
    let mut lines = Vec::new();
    for row in &(0..names.len()).chunks(width) {
        let mut across = Line::default();
        let mut down = Line::default();
        for vertex in row {
            let is_joined = !(vertex + 1).is_multiple_of(width) && is_shown(vertex, vertex + 1);
            across.push(
                style_of(&network.vertices[vertex]),
                &centred(&names[vertex], cell),
            );
            across.push(link_style, if is_joined { " ─ " } else { "   " });
            let bar = if is_shown(vertex, vertex + width) {
                "│"
            } else {
                " "
            };
            down.push(link_style, &(centred(bar, cell) + "   "));
        }
        lines.extend([across, down]);
    }
    lines.pop();
    lines
}

fn as_list(network: &Network, names: &[String]) -> Vec<Line> {
    let column = widest(names);
    let mut lines = Vec::new();
    for (vertex, (node, name)) in network.vertices.iter().zip(names).enumerate() {
        let onward = network
            .shown_links()
            .filter(|link| link.from == vertex)
            .map(|link| link.to);
        let back = network
            .shown_links()
            .filter(|link| link.to == vertex && !network.is_directed);
        let neighbours = back.map(|link| link.from).chain(onward);
        let neighbours = neighbours
            .map(|other| &network.vertices[other].label)
            .join(" ");
        let mut line = Line::of(style_of(node), name);
        if !neighbours.is_empty() {
            line.pad_to(column);
            line.push(
                Style::Aside,
                if network.is_directed {
                    " → "
                } else {
                    " ─ "
                },
            );
            line.push(Style::Plain, &neighbours);
        }
        lines.push(line);
    }
    lines
}
