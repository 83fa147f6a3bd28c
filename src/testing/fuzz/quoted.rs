//! Queries about what is written in quotes and has a reader of its own: edge lists, graph6 and
//! tiles.

use itertools::Itertools;

use super::noise::with_slips;
use crate::testing::properties::chance::Chance;

#[rustfmt::skip]
const VERTICES: &[&str] = &[
    "a", "b", "c", "d", "e", "1", "2", "3", "4", "0", "01", "1.5", "a1", "é", "数", "it", "of",
    "18446744073709551616",
];
const SEPARATORS: &[&str] = &[" ", " ", ", ", ";", "\n", "\r\n", "\t"];

/// `@` stands for the graph.
#[rustfmt::skip]
const ABOUT_A_GRAPH: &[&str] = &[
    "@", "show @", "edges(@)", "complement(@)", "chromatic(@)", "isomorphic(@, cycle(4))",
    "check colorings @ with 3", "check colorings @ with 2 up to symmetry", "check trees @",
    "check subsets @ where dominating", "check subgraphs @ where forest", "check orders @",
    "check matchings @ up to isomorphism", "check tours on @ closed", "explain trees @",
    "check paths 1 -> 2 on @ any length", "explain colorings @ with 4",
    "show sample trees @ seed 1", "formula colorings @ with n for n",
];

/// `@` stands for the tiles.
#[rustfmt::skip]
const ABOUT_TILES: &[&str] = &[
    "check tilings @ on 3x4", "check tilings @ on 3x3 avoid b2", "show tilings @ on 4x2",
    "check tilings @ on 4x2 up to symmetry", "explain tilings @ on 2x5",
    "recurrence tilings @ on (n)x2 for n",
];

pub fn query(chance: &Chance) -> String {
    let quote = |text: String| format!("\"{}\"", with_slips(text, chance));
    let edges = |links: &[&str]| quote(edge_list(links, chance));
    let graph = match chance.below(6) {
        0 | 1 => format!("graph({})", edges(&["-", "-", " - ", "--", "–"])),
        2 => format!("digraph({})", edges(&["->", "->", " -> ", "→"])),
        3 | 4 => format!("graph6({})", quote(graph6(chance))),
        _ => {
            let tiles = format!("{{{}, {}}}", quote(tile(chance)), quote(tile(chance)));
            return chance.pick(ABOUT_TILES).replace('@', &tiles);
        }
    };
    chance.pick(ABOUT_A_GRAPH).replace('@', &graph)
}

/// Chains of up to three different vertices. An edge may come twice.
fn edge_list(links: &[&str], chance: &Chance) -> String {
    let chain = || {
        let vertices = chance.shuffled(VERTICES.iter().copied());
        vertices[..=chance.below(3)].join(chance.pick(links))
    };
    let chains = std::iter::repeat_with(chain).take(chance.below(6));
    chains.collect_vec().join(chance.pick(SEPARATORS))
}

/// The number of vertices in any of its three forms, and then the matrix, six bits to a character.
fn graph6(chance: &Chance) -> String {
    let character = |bits: usize| char::from(b'?' + bits as u8);
    let order = chance.below(9);
    let mut text = chance
        .pick(&["", "", ">>graph6<<", "~??", "~~?????"])
        .to_owned();
    text.push(character(order));
    let cells = order * order.saturating_sub(1) / 2;
    for first in (0..cells).step_by(6) {
        let padding = (first + 6).saturating_sub(cells);
        text.push(character((chance.below(64) >> padding) << padding));
    }
    text
}

fn tile(chance: &Chance) -> String {
    let row = |_| chance.pick(&["#", "#", "##", "##", "###", "#.", ".#", "#.#", ".", ""]);
    (0..=chance.below(3)).map(row).join("/")
}
