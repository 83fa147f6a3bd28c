//! Sets of a graph's edges: Cayley's formula, the matrix-tree theorem, pairing off, and the
//! connected graphs.

use itertools::Itertools;
use num_bigint::BigUint;

use crate::counting::explanation::condition::{IT, MeasureTest};
use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::pool;
use crate::counting::explanation::formula::{factorial, number, power, product};
use crate::counting::explanation::method::{PRODUCT_RULE, RECURRENCE};
use crate::counting::explanation::problem::Problem;
use crate::counting::explanation::solver::Solver;
use crate::counting::explanation::step::Step;
use crate::counting::explanation::wording::Wording;
use crate::counting::family::Words;
use crate::counting::graph::TreeCounter;
use crate::counting::measure::{GraphMeasure, Measure, Op, Term, Test};
use crate::counting::number::binomial_row;
use crate::counting::value::{NamedGraph, Value};

/// A larger matrix, or a longer table, is not shown.
const MOST_ROWS: usize = 10;

/// The graph and the measure of each test, if each is a measure that must hold, or must be 1, and
/// nothing else limits which edges are taken.
fn demands(problem: &Problem) -> Option<(NamedGraph, Vec<GraphMeasure>)> {
    let mut graph = None;
    let mut measures = Vec::new();
    for test in &problem.tests {
        let measured = match test {
            Term::Apply(Op::Test(Test::Equal), sides) if sides.last() == Some(&Term::number(1)) => {
                sides.first()?
            }
            _ => test,
        };
        let Term::Apply(Op::Graph(measure), arguments) = measured else {
            return None;
        };
        let [Term::Entries(_), Term::Const(value)] = &arguments[..] else {
            return None;
        };
        graph = value.to_graph();
        measures.push(*measure);
    }
    let named = graph.filter(|it| !it.graph.is_directed)?;
    let edges = named.graph.edges().len() as i128;
    let pool = problem.family.pool()?;
    let is_any_set_of_edges = pool.items.letters() == edges && pool.sizes == (0..=edges);
    is_any_set_of_edges.then_some((named, measures))
}

/// The graph, if the tests ask just for its spanning trees.
fn spanned_graph(problem: &Problem) -> Option<NamedGraph> {
    use GraphMeasure::{Components, Forest};
    let (named, measures) = demands(problem)?;
    let is_tree = matches!(measures[..], [Forest, Components] | [Components, Forest]);
    is_tree.then_some(named)
}

/// Says why the trees on so many vertices are as many as their codes.
fn about_codes(order: i128) -> String {
    format!(
        "Remove the smallest leaf and write down its neighbour, until two vertices are left. \
         That gives a list of {} of the {order} vertices, repeats allowed, which is the tree's \
         Prüfer code. Each such list comes from exactly one tree",
        order - 2
    )
}

/// The vertex, from 0, whose degree a term is.
fn vertex_of_degree(term: &Term) -> Option<usize> {
    let Term::Apply(Op::Index, sides) = term else {
        return None;
    };
    let [Term::Apply(Op::Graph(GraphMeasure::Degrees), _), index] = &sides[..] else {
        return None;
    };
    usize::try_from(index.constant()?.to_i128()?)
        .ok()?
        .checked_sub(1)
}

/// A degree, or a comparison of degrees and numbers, in terms of the counts in a Prüfer code.
fn in_the_code(term: &Term, vertices: &[Value]) -> Option<Term> {
    let one_less = |side: &Term| match vertex_of_degree(side) {
        Some(vertex) => {
            let vertex = Term::Const(vertices.get(vertex)?.clone());
            Some(Term::of(Measure::CountOf, [IT, vertex]))
        }
        None => {
            let degree = side.constant()?.to_i128()?;
            (degree > 0).then(|| Term::number(degree - 1))
        }
    };
    match term {
        Term::Apply(
            Op::Test(test @ (Test::Equal | Test::NotEqual | Test::Less | Test::AtMost)),
            sides,
        ) => {
            let sides: Vec<Term> = sides.iter().map(one_less).collect::<Option<_>>()?;
            Some(Term::of(*test, sides))
        }
        _ if vertex_of_degree(term).is_some() => {
            Some(Term::of(Op::Add, [one_less(term)?, Term::number(1)]))
        }
        _ => None,
    }
}

/// Trees of a complete graph under tests of degrees, which are tests of counts in the Prüfer code.
pub fn trees_by_degrees(solver: &Solver, problem: &Problem) -> Option<Derivation> {
    let is_degree = |part: &Term| vertex_of_degree(part).is_some();
    let (of_degrees, rest) = problem.partition_tests(|test| test.has(&is_degree));
    if of_degrees.is_empty() || MeasureTest::of(&of_degrees, is_degree).is_none() {
        return None;
    }
    let named = spanned_graph(&problem.with(rest))?;
    let order = named.graph.order();
    if !named.graph.is_complete() || order < 3 {
        return None;
    }
    let vertices = (0..order).map(|vertex| named.name(vertex)).collect_vec();
    let restated = |test: &Term| test.rewrite(&mut |part| in_the_code(part, &vertices));
    let tests = of_degrees.iter().map(restated).collect_vec();
    let pool = pool(vertices, order as i128 - 2);
    let wording = Wording {
        noun: "vertex",
        items: Some(pool.items.clone()),
        repeats: true,
        taken: solver.wording.taken.clone(),
        method: solver.wording.method,
        ..Wording::default()
    };
    let codes = problem.with_family(Words(pool), tests);
    let words = format!(
        "A vertex is written down one time fewer than its degree, once for each of its edges but the last. So count the lists \
         where {}",
        wording.clauses(&codes.tests)
    );
    let derivation = solver.solve_in(wording, &codes)?.prefaced(words);
    Some(
        derivation
            .prefaced(about_codes(order as i128))
            .under_method("Prüfer codes"),
    )
}

pub fn spanning_trees(_: &Solver, problem: &Problem) -> Option<Derivation> {
    let named = spanned_graph(problem)?;
    let graph = &named.graph;
    let order = graph.order() as i128;
    if graph.components() != 1 {
        return Some(Derivation::impossible(
            "The graph is not connected, so no tree spans it",
        ));
    }
    if graph.is_complete() && order >= 2 {
        let words = about_codes(order);
        return Some(Derivation::one_step(
            "Cayley's formula",
            words,
            power(order, order - 2),
        ));
    }
    if graph.degrees().iter().all(|degree| *degree == 2) {
        let words = "The graph is one cycle, so leave out any one of its edges";
        return Some(Derivation::one_step(PRODUCT_RULE, words, number(order)));
    }
    let count = TreeCounter::default()
        .count(graph.order(), &[], graph.edges())
        .ok()?;
    let formula = number(count);
    let steps = [
        laplacian(&named),
        Step::gives(
            "Strike out any one row and its column, and take the determinant",
            &formula,
        ),
    ];
    Some(Derivation::new("the matrix-tree theorem", steps, formula))
}

fn laplacian(named: &NamedGraph) -> Step {
    let graph = &named.graph;
    let step = Step::says(
        "Write the matrix that has each vertex's degree on its diagonal, and -1 for each two \
         vertices that are adjacent",
    );
    if graph.order() > MOST_ROWS {
        return step;
    }
    let entry = |row: usize, column: usize| match graph.are_adjacent(row, column) {
        _ if row == column => graph.degree(row).to_string(),
        true => "-1".to_owned(),
        false => "0".to_owned(),
    };
    let vertices = 0..graph.order();
    let row = |row: usize| {
        let entries = vertices.clone().map(|column| entry(row, column));
        [named.name(row).brief()]
            .into_iter()
            .chain(entries)
            .collect_vec()
    };
    let names = vertices.clone().map(|vertex| named.name(vertex).brief());
    step.with_table(
        ["vertex".to_owned()].into_iter().chain(names),
        vertices.clone().map(row),
    )
}

pub fn perfect_matchings(_: &Solver, problem: &Problem) -> Option<Derivation> {
    use GraphMeasure::{Matching, Perfect};
    let (named, measures) = demands(problem)?;
    if !matches!(
        measures[..],
        [Perfect] | [Matching, Perfect] | [Perfect, Matching]
    ) {
        return None;
    }
    let order = named.graph.order() as i128;
    if order % 2 == 1 {
        let words = format!("Each edge pairs off two vertices, and {order} is odd");
        return Some(Derivation::impossible(words));
    }
    if named.graph.is_complete() {
        let words =
            "The first vertex chooses a partner, then the first that is left does, and so on";
        let formula = product((1..=order / 2).rev().map(|pairs| number(2 * pairs - 1)));
        return Some(Derivation::one_step(PRODUCT_RULE, words, formula));
    }
    let (near, far) = named.graph.complete_sides()?;
    if near != far {
        let words =
            format!("Each edge joins the two sides, but they have {near} and {far} vertices");
        return Some(Derivation::impossible(words));
    }
    let words = "Each vertex of one side in turn chooses a partner that is left on the other";
    Some(Derivation::one_step(
        PRODUCT_RULE,
        words,
        factorial(near as i128),
    ))
}

pub fn connected_graphs(_: &Solver, problem: &Problem) -> Option<Derivation> {
    let (named, measures) = demands(problem)?;
    let order = named.graph.order();
    let fits = measures == [GraphMeasure::Components] && named.graph.is_complete();
    if !fits || !(1..=MOST_ROWS).contains(&order) {
        return None;
    }
    let all = |order: usize| BigUint::from(1_u8) << (order * order.saturating_sub(1) / 2);
    let mut connected: Vec<BigUint> = Vec::new();
    let mut rows = Vec::new();
    let mut others = BigUint::ZERO;
    for n in 1..=order {
        let companions = binomial_row(n - 1).ok()?;
        others = (1..n)
            .map(|k| &companions[k - 1] * &connected[k - 1] * all(n - k))
            .sum();
        connected.push(all(n) - &others);
        let cells = [&BigUint::from(n), &all(n), &others, &connected[n - 1]];
        rows.push(cells.map(BigUint::to_string).to_vec());
    }
    let words = "There are 2^C(n, 2) graphs in all. In one that is not connected, vertex 1 lies in a \
                 component of k < n vertices: choose the other k - 1, a connected graph on those k, \
                 and any graph on the rest";
    let table = Step::says(words).with_table(["n", "all", "not connected", "connected"], rows);
    let pairs = (order * (order - 1) / 2) as i128;
    let formula = power(2_i128, pairs) - number(others);
    Some(Derivation::new(RECURRENCE, [table], formula).concluding("Subtract"))
}
