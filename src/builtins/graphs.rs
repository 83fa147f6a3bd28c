//! The words for graphs, other than those that start a family.

use super::row::Builtin;
use super::row::Category::{Binder, Constant, Function, Measure};

const OF_VERTICES: &[&str] = &["subsets", "choose"];
const OF_EDGES: &[&str] = &["subgraphs", "graphs", "trees", "matchings"];
const OF_BOTH: &[&str] = &[
    "subsets",
    "choose",
    "subgraphs",
    "graphs",
    "trees",
    "matchings",
];

pub(super) const ROWS: &[Builtin] = &[
    Function
        .row(
            "graph",
            "graph(EDGES)",
            "The graph with these edges, given as a text or as pairs.",
            r#"graph("a-b b-c d")"#,
        )
        .inserts("graph(<EDGES>)"),
    Function
        .row(
            "digraph",
            "digraph(ARCS)",
            "The directed graph with these arcs, given as a text or as pairs.",
            r#"digraph("a->b b->c")"#,
        )
        .inserts("digraph(<ARCS>)"),
    Function
        .row(
            "graph6",
            "graph6(TEXT)",
            "The graph that a text in nauty's format stands for.",
            r#"graph6("IheA@GUAo")"#,
        )
        .inserts("graph6(<TEXT>)"),
    Function
        .row(
            "complete",
            "complete(n) | complete(m, n)",
            "The graph with every edge on n vertices, or between m vertices and n others.",
            "trees complete(5)",
        )
        .inserts("complete(<n>)"),
    Function
        .row(
            "cycle",
            "cycle(n)",
            "The graph of n vertices in a ring.",
            "colorings cycle(5) with 3",
        )
        .inserts("cycle(<n>)"),
    Function
        .row(
            "path",
            "path(n)",
            "The graph of n vertices in a row.",
            "matchings path(6)",
        )
        .inserts("path(<n>)"),
    Function
        .row(
            "star",
            "star(n)",
            "The graph that joins vertex 1 to each of n leaves.",
            "matchings star(4)",
        )
        .inserts("star(<n>)"),
    Function
        .row(
            "wheel",
            "wheel(n)",
            "The graph that joins vertex 1 to each vertex of a rim of n.",
            "trees wheel(4)",
        )
        .inserts("wheel(<n>)"),
    Function
        .row(
            "grid",
            "grid(w, h)",
            "The graph of h rows of w vertices, numbered row by row.",
            "trees grid(3, 2)",
        )
        .inserts("grid(<w>, <h>)"),
    Function
        .row(
            "hypercube",
            "hypercube(d)",
            "The graph of the corners and edges of a cube in d dimensions.",
            "trees hypercube(3)",
        )
        .inserts("hypercube(<d>)"),
    Function
        .row(
            "vertices",
            "vertices(G)",
            "The collection of a graph's vertices.",
            "vertices(star(3))",
        )
        .inserts("vertices(<G>)"),
    Function
        .row(
            "edges",
            "edges(G)",
            "The collection of a graph's edges, each a pair of vertices.",
            "edges(cycle(4))",
        )
        .inserts("edges(<G>)"),
    Function
        .row(
            "degree",
            "degree(G, v)",
            "How many edges meet the vertex v.",
            "degree(wheel(5), 1)",
        )
        .inserts("degree(<G>, <v>)"),
    Function
        .row(
            "complement",
            "complement(G)",
            "The graph with just the edges that G lacks.",
            "complement(path(4))",
        )
        .inserts("complement(<G>)"),
    Function
        .row(
            "chromatic",
            "chromatic(G)",
            "The fewest colours with which neighbours can differ.",
            "chromatic(petersen)",
        )
        .inserts("chromatic(<G>)"),
    Function
        .row(
            "isomorphic",
            "isomorphic(G, H)",
            "Whether the graphs are the same but for the names of their vertices.",
            "isomorphic(cycle(4), grid(2, 2))",
        )
        .inserts("isomorphic(<G>, <H>)"),
    Binder
        .row(
            "graph",
            "graph(u, v in S: TEST)",
            "The graph on S that joins each two different items that pass.",
            "graph(u, v in 1..6: gcd(u, v) = 1)",
        )
        .inserts("graph(<u>, <v> in <S>: <TEST>)"),
    Binder
        .row(
            "digraph",
            "digraph(u, v in S: TEST)",
            "The directed graph on S with an arc from u to each other v that passes.",
            "digraph(u, v in 1..6: u divides v)",
        )
        .inserts("digraph(<u>, <v> in <S>: <TEST>)"),
    Constant.row(
        "petersen",
        "petersen",
        "The Petersen graph, with 10 vertices and 15 edges.",
        "trees petersen",
    ),
    Measure
        .row(
            "independent",
            "independent",
            "No two of the vertices are neighbours.",
            "subsets cycle(5) where independent",
        )
        .only(OF_VERTICES),
    Measure
        .row(
            "clique",
            "clique",
            "Every two of the vertices are neighbours.",
            "choose 3 of wheel(5) where clique",
        )
        .only(OF_VERTICES),
    Measure
        .row(
            "dominating",
            "dominating",
            "Every other vertex has a neighbour among these.",
            "subsets path(4) where dominating",
        )
        .only(OF_VERTICES),
    Measure
        .row(
            "components",
            "components",
            "How many connected parts the member has.",
            "graphs 4 by components",
        )
        .only(OF_BOTH),
    Measure
        .row(
            "connected",
            "connected",
            "The member has exactly one component.",
            "graphs 4 where connected",
        )
        .only(OF_BOTH),
    Measure
        .row(
            "degrees",
            "degrees",
            "The list of how many of the member's edges meet each vertex.",
            "graphs 5 where max(degrees) <= 2",
        )
        .only(OF_EDGES),
    Measure
        .row(
            "degree",
            "degree(v)",
            "How many of the member's edges meet the vertex v.",
            "trees complete(5) by degree(1)",
        )
        .only(OF_EDGES)
        .inserts("degree(<v>)"),
    Measure
        .row(
            "forest",
            "forest",
            "The edges form no cycle.",
            "graphs 4 where forest",
        )
        .only(OF_EDGES),
    Measure
        .row(
            "tree",
            "tree",
            "The edges join all the vertices, and form no cycle.",
            "graphs 4 where tree",
        )
        .only(OF_EDGES),
    Measure
        .row(
            "matching",
            "matching",
            "No two of the edges meet.",
            "graphs 4 where matching",
        )
        .only(OF_EDGES),
    Measure
        .row(
            "perfect",
            "perfect",
            "Exactly one of the edges meets each vertex.",
            "matchings petersen where perfect",
        )
        .only(OF_EDGES),
    Measure
        .row(
            "bipartite",
            "bipartite",
            "The edges form no cycle of odd length.",
            "graphs 4 where bipartite",
        )
        .only(OF_EDGES),
    Measure
        .row(
            "triangles",
            "triangles",
            "How many triangles the edges form.",
            "graphs 4 by triangles",
        )
        .only(OF_EDGES),
];
