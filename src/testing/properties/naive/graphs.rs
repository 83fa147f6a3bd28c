//! The families on a random small graph, each listed from its definition.

use itertools::Itertools;

use super::{Alphabet, Chance, Entry, Family, Member, Neighbours, sequences};

/// Its vertices are numbered from 1.
#[derive(Clone)]
pub struct Graph {
    pub order: Entry,
    /// Sorted. In a graph that is not directed, the lesser end is first.
    pub edges: Vec<(Entry, Entry)>,
    is_directed: bool,
}

/// What the entries of a member are.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Places in the list of edges.
    Edges,
    Vertices,
    Colours,
    Route,
}

impl Graph {
    fn random(chance: &Chance, most_vertices: usize, is_directed: bool) -> Graph {
        let order = chance.size(most_vertices).max(1) as Entry;
        let side = chance.between(1, order);
        let kind = chance.below(8);
        let is_edge = |&(a, b): &(Entry, Entry)| match kind {
            _ if a == b || a > b && !(is_directed && kind >= 5) => false,
            0 | 1 => true,
            2 => a <= side && side < b,
            3 => b == a + 1 || (a, b) == (1, order),
            _ => chance.one_in(2),
        };
        Graph {
            order,
            edges: (1..=order)
                .cartesian_product(1..=order)
                .filter(is_edge)
                .collect(),
            is_directed,
        }
    }

    /// Its edges come in any order, and either way round.
    fn text(&self, chance: &Chance) -> String {
        let edges = self.edges.iter().map(|(a, b)| match self.is_directed {
            true => format!("{a}->{b}"),
            false if chance.one_in(2) => format!("{b}-{a}"),
            false => format!("{a}-{b}"),
        });
        let parts = chance.shuffled(edges.chain(self.vertices().iter().map(Entry::to_string)));
        let word = if self.is_directed { "digraph" } else { "graph" };
        format!("{word}(\"{}\")", parts.join(" "))
    }

    pub fn vertices(&self) -> Vec<Entry> {
        (1..=self.order).collect()
    }

    pub fn leads(&self, from: Entry, to: Entry) -> bool {
        self.place_of(from, to).is_some()
    }

    fn place_of(&self, from: Entry, to: Entry) -> Option<usize> {
        let is_it =
            |edge: &(Entry, Entry)| *edge == (from, to) || !self.is_directed && *edge == (to, from);
        self.edges.iter().position(is_it)
    }

    /// The same vertices, with the edges at these places.
    pub fn keeping(&self, places: &[Entry]) -> Graph {
        Graph {
            edges: places.iter().map(|at| self.edges[*at as usize]).collect(),
            ..self.clone()
        }
    }

    /// What each automorphism makes of a member.
    fn images(&self, role: Role, entries: &[Entry]) -> Vec<Vec<Entry>> {
        let image = |motion: Vec<Entry>| {
            let moved = |vertex: Entry| motion[vertex as usize - 1];
            let edges = self
                .edges
                .iter()
                .map(|(a, b)| self.place_of(moved(*a), moved(*b)));
            let edges: Vec<usize> = edges.collect::<Option<_>>()?;
            let entries = entries.iter().copied();
            Some(match role {
                Role::Edges => entries
                    .map(|at| edges[at as usize] as Entry)
                    .sorted()
                    .collect(),
                Role::Vertices => entries.map(moved).sorted().collect(),
                Role::Colours => motion.iter().zip(entries).sorted().map(|it| it.1).collect(),
                Role::Route => entries.map(moved).collect(),
            })
        };
        let motions = (1..=self.order).permutations(self.order as usize);
        motions.filter_map(image).collect()
    }

    /// The family of these members, now and then up to symmetry.
    fn family(
        self,
        chance: &Chance,
        role: Role,
        text: String,
        members: Vec<Vec<Entry>>,
    ) -> Option<Family> {
        let alphabet = match role {
            Role::Edges => {
                Alphabet::Names(self.edges.iter().map(|(a, b)| format!("{a}-{b}")).collect())
            }
            _ => Alphabet::Numbers,
        };
        let print = |entries: &[Entry]| match role {
            Role::Edges | Role::Vertices => alphabet.braces(entries),
            Role::Route if !text.starts_with("orders") => alphabet.join(entries, "-"),
            _ => alphabet.join(entries, " "),
        };
        let members = members
            .iter()
            .map(|it| Member::new(it.clone(), print(it)))
            .collect_vec();
        let mut family = Family::new(text, alphabet, members)?;
        if self.order <= 5 && chance.one_in(3) {
            family = family.up_to("symmetry", |entries| self.images(role, entries));
        }
        family.graph = Some((self, role));
        Some(family)
    }

    /// How many edges meet each vertex.
    pub fn degrees(&self) -> Vec<i128> {
        let degree = |vertex| {
            self.edges
                .iter()
                .filter(|(a, b)| *a == vertex || *b == vertex)
                .count()
        };
        (1..=self.order)
            .map(|vertex| degree(vertex) as i128)
            .collect()
    }

    /// How many parts these vertices fall into.
    pub fn components(&self, vertices: &[Entry]) -> usize {
        let mut parts = vertices.iter().map(|vertex| vec![*vertex]).collect_vec();
        for (a, b) in &self.edges {
            let (met, others): (Vec<_>, Vec<_>) = parts
                .into_iter()
                .partition(|it| it.contains(a) || it.contains(b));
            let joins = vertices.contains(a) && vertices.contains(b);
            parts = others;
            parts.extend(if joins { vec![met.concat()] } else { met });
        }
        parts.len()
    }

    pub fn is_forest(&self) -> bool {
        self.edges.len() + self.components(&self.vertices()) == self.order as usize
    }
}

fn sets(sizes: std::ops::RangeInclusive<usize>, items: &[Entry]) -> Vec<Vec<Entry>> {
    sizes
        .flat_map(|size| items.iter().copied().combinations(size))
        .collect()
}

pub fn colourings(chance: &Chance) -> Option<Family> {
    let graph = Graph::random(chance, 6, false);
    let colours = chance.between(1, 5);
    let size = graph.order as usize;
    let is_proper = |so_far: &[Entry]| {
        let last = so_far.len() as Entry;
        let mut earlier = (1..last).zip(so_far);
        earlier.all(|(vertex, colour)| !graph.leads(vertex, last) || Some(colour) != so_far.last())
    };
    let members = sequences(size..=size, &(1..=colours).collect_vec(), is_proper)?;
    let text = format!("colorings {} with {colours}", graph.text(chance));
    graph.family(chance, Role::Colours, text, members)
}

pub fn vertex_sets(chance: &Chance) -> Option<Family> {
    let graph = Graph::random(chance, 8, false);
    let size = chance.size(4);
    let (text, sizes) = match chance.one_in(3) {
        true => (
            format!("choose {size} of {}", graph.text(chance)),
            size..=size,
        ),
        false => (
            format!("subsets {}", graph.text(chance)),
            0..=graph.order as usize,
        ),
    };
    let members = sets(sizes, &graph.vertices());
    graph.family(chance, Role::Vertices, text, members)
}

pub fn subgraphs(chance: &Chance) -> Option<Family> {
    let graph = Graph::random(chance, 6, false);
    let edges = graph.edges.len();
    if edges > 10 {
        return None;
    }
    let word = chance.pick(&["subgraphs", "subgraphs", "trees", "matchings"]);
    let mut members = sets(0..=edges, &(0..edges as Entry).collect_vec());
    members.retain(|places| {
        let part = graph.keeping(places);
        match word {
            "trees" => part.is_forest() && part.components(&part.vertices()) == 1,
            "matchings" => part.degrees().iter().all(|degree| *degree <= 1),
            _ => true,
        }
    });
    let text = format!("{word} {}", graph.text(chance));
    graph.family(chance, Role::Edges, text, members)
}

pub fn orders(chance: &Chance) -> Option<Family> {
    let graph = Graph::random(chance, 6, true);
    let is_in_order = |order: &Vec<Entry>| {
        order
            .iter()
            .array_combinations()
            .all(|[early, late]| !graph.leads(*late, *early))
    };
    let all = (1..=graph.order).permutations(graph.order as usize);
    let members = all.filter(is_in_order).collect();
    let text = format!("orders {}", graph.text(chance));
    graph.family(chance, Role::Route, text, members)
}

pub fn routes(chance: &Chance) -> Option<Family> {
    let graph = Graph::random(chance, 6, chance.one_in(3));
    let order = graph.order as usize;
    let [from, to] = [(); 2].map(|()| chance.between(1, graph.order));
    let moves = chance.size(4);
    let kind = chance.below(6);
    let is_tour = kind >= 4;
    let is_from_anywhere = kind > 0 && chance.one_in(3);
    let may_repeat = matches!(kind, 1 | 2);
    let follows = |route: &[Entry]| match route {
        [.., before, last] => {
            graph.leads(*before, *last) && (may_repeat || route.iter().all_unique())
        }
        _ => is_from_anywhere || route == [from],
    };
    let (ending, lengths) = match kind {
        0 => (String::new(), 1..=order),
        1 => (format!(" in {moves} moves"), moves + 1..=moves + 1),
        2 => (format!(" within {moves} moves"), 1..=moves + 1),
        3 => (" any length".to_owned(), 1..=order),
        4 => (String::new(), order..=order),
        _ => (" closed".to_owned(), order..=order),
    };
    let mut members = sequences(lengths, &graph.vertices(), follows)?;
    members.retain(|route| match kind {
        4 => true,
        5 => graph.leads(route[order - 1], route[0]),
        _ => route.last() == Some(&to),
    });
    if kind == 0 {
        members = members.into_iter().min_set_by_key(Vec::len);
    }
    members.sort();
    let on = graph.text(chance);
    let text = match (is_tour, is_from_anywhere) {
        (true, true) => format!("tours on {on}{ending}"),
        (true, false) => format!("tours on {on} from {from}{ending}"),
        (false, true) => format!("paths anywhere -> {to} on {on}{ending}"),
        (false, false) => format!("paths {from} -> {to} on {on}{ending}"),
    };
    let mut family = graph.family(chance, Role::Route, text, members)?;
    if kind == 5 {
        family.neighbours = Neighbours::Ring;
    }
    Some(family)
}
