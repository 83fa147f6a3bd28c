//! A finite graph whose walks of n moves are the members of size n: a transfer matrix.
//!
//! A state is a node of the condition's automaton, with what the family must remember. If the states
//! close, then by Cayley-Hamilton the counts obey a recurrence whose order is their number at most.
//! A sum of the kth powers of a key that grows move by move needs k + 1 copies of each state.

use std::hash::Hash;

use indexmap::IndexSet;
use itertools::Itertools;

use crate::counting::algebra::Recurrent;
use crate::counting::automaton::{Node, Program};
use crate::counting::budget;
use crate::counting::number::Number;
use crate::counting::value::Value;

/// The automaton is taken not to close if the order would pass this.
const HIGHEST_ORDER: usize = 1000;

/// How a family builds a member, with each move adding 1 to its size.
pub(super) trait Builder {
    /// What it remembers, apart from the condition.
    type Place: Copy + Eq + Hash;

    fn start(&self) -> Self::Place;

    fn moves(&self, place: Self::Place) -> Vec<Move<Self::Place>>;

    /// Whether a member may end here.
    fn is_whole(&self, _place: Self::Place) -> bool {
        true
    }
}

pub(super) struct Move<Place> {
    pub to: Place,
    /// The entry that it adds, if any.
    pub entry: Option<Node>,
    /// How many moves it stands for.
    pub weight: Number,
}

impl<Place> Move<Place> {
    pub fn to(to: Place, entry: Option<Node>) -> Move<Place> {
        Move {
            to,
            entry,
            weight: Number::ONE,
        }
    }
}

pub(super) struct Walks {
    /// The first is the start.
    states: Vec<State>,
    /// The power of the key that is added up.
    power: usize,
}

struct State {
    edges: Vec<Edge>,
    /// If a member can end here, what its key gains by that.
    ending: Option<Number>,
}

struct Edge {
    to: usize,
    /// What the key gains.
    gain: Number,
    weight: Number,
}

/// The sums of the powers 0, 1, … of the key so far, over some walks.
type Sums = Vec<Number>;

impl Walks {
    /// Every state that can be reached, unless there are too many. With a `power` above 0, the
    /// program must have a key.
    pub fn explore(builder: &impl Builder, program: &mut Program, power: usize) -> Option<Walks> {
        let mut found = IndexSet::from([(builder.start(), program.root)]);
        let mut states = Vec::new();
        while let Some(&(place, node)) = found.get_index(states.len()) {
            if found.len() * (power + 1) > HIGHEST_ORDER {
                return None;
            }
            let mut edges = Vec::new();
            for Move { to, entry, weight } in builder.moves(place) {
                budget::poll().ok()?;
                let (gain, next) = after(program, node, entry, power);
                if next != program.dead {
                    let (to, _) = found.insert_full((to, next));
                    edges.push(Edge { to, gain, weight });
                }
            }
            let ending = match builder.is_whole(place) {
                true => ending(program, node)?,
                false => None,
            };
            let edges = merged(edges);
            states.push(State { edges, ending });
        }
        // A step that ran out of budget may have left a wrong node.
        budget::poll().ok()?;
        Some(Walks { states, power })
    }

    pub fn states(&self) -> usize {
        self.states.len()
    }

    /// The sum over the members of each size from 0. It costs the order times the edges.
    pub fn sequence(&self) -> Option<Recurrent> {
        let order = self.states.len() * (self.power + 1);
        let nothing = vec![vec![Number::ZERO; self.power + 1]; self.states.len()];
        let mut reached: Vec<Sums> = nothing.clone();
        *reached.first_mut()?.first_mut()? = Number::ONE;
        let mut terms = Vec::new();
        for _ in 0..2 * order {
            let mut total = Number::ZERO;
            let mut next = nothing.clone();
            for (state, sums) in self.states.iter().zip(&reached) {
                if sums.iter().all(Number::is_zero) {
                    continue;
                }
                budget::poll().ok()?;
                if let Some(gain) = &state.ending {
                    total = &total + raised(sums, gain).last()?;
                }
                for edge in &state.edges {
                    for (sum, more) in next
                        .get_mut(edge.to)?
                        .iter_mut()
                        .zip(raised(sums, &edge.gain))
                    {
                        *sum = &*sum + &(&more * &edge.weight);
                    }
                }
            }
            terms.push(total);
            reached = next;
        }
        Recurrent::with_order_at_most(0, order, terms).ok()
    }
}

/// What the key gains by an entry, and the node that is left.
fn after(program: &mut Program, node: Node, entry: Option<Node>, power: usize) -> (Number, Node) {
    let Some(entry) = entry else {
        return (Number::ZERO, node);
    };
    let event = program.event(entry, []);
    let next = program.step(node, event);
    if power == 0 {
        return (Number::ZERO, next);
    }
    program.store.detach_known(next)
}

/// What the key gains if the member ends here, unless the member fails the condition. It declines
/// an error.
fn ending(program: &mut Program, node: Node) -> Option<Option<Number>> {
    match program.finish(node).ok()? {
        Some(Value::Bool(true)) => Some(Some(Number::ZERO)),
        Some(Value::Number(gain)) => Some(Some(gain)),
        // A key that does not exist makes the query an error at that size, so any sum will do.
        None | Some(Value::Bool(false) | Value::Missing) => Some(None),
        Some(_) => None,
    }
}

/// One edge for all those with the same effect.
fn merged(edges: Vec<Edge>) -> Vec<Edge> {
    let sorted = edges
        .into_iter()
        .sorted_by_key(|edge| (edge.to, edge.gain.clone()));
    let merge = |one: Edge, other: Edge| {
        if one.to != other.to || one.gain != other.gain {
            return Err((one, other));
        }
        let weight = &one.weight + &other.weight;
        Ok(Edge { weight, ..one })
    };
    sorted.coalesce(merge).collect()
}

/// The sums once every key has gained so much, by the binomial theorem.
fn raised(sums: &[Number], gain: &Number) -> Sums {
    match sums {
        [ways, keys] => vec![ways.clone(), keys + &(gain * ways)],
        [ways, keys, squares] => {
            let new_keys = keys + &(gain * ways);
            let new_squares = squares + &(gain * &(keys + &new_keys));
            vec![ways.clone(), new_keys, new_squares]
        }
        _ => sums.to_vec(),
    }
}
