//! The states that a condition really reaches, numbered as they are found, so that a move is a look in an array.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::counting::automaton::{Event, LinearTest, Lookahead, Node, Program};
use crate::counting::model::{Edge, Origin};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State(u32);

impl State {
    /// No member follows from it.
    pub const DEAD: State = State(0);
    const UNKNOWN: State = State(u32::MAX);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Some of the states of a row, each with its place there.
pub(super) type Picked = Vec<(u32, State)>;

/// An event meets only some of the states, so its moves are kept in pages of so many.
const PAGE: usize = 16;

pub(super) struct Automaton {
    pub program: Program,
    states: Vec<Facts>,
    /// The state of each node that is one.
    numbers: Vec<State>,
    /// For each event, the page of each run of states. Page 0 stays blank.
    indexes: Vec<Vec<u32>>,
    pages: Vec<[State; PAGE]>,
    index_bytes: usize,
    /// Each test that has come up, with how an lookahead can decide it.
    watches: IndexMap<Node, Option<LinearTest>, FxBuildHasher>,
    /// The watches of one state after another.
    watched: Vec<u32>,
    verdicts: FxHashMap<(u32, bool), State>,
}

struct Facts {
    node: Node,
    heeds_next: bool,
    is_settled: bool,
    watched: Range<u32>,
}

impl Automaton {
    pub fn new(program: Program) -> Automaton {
        let dead = program.dead;
        let mut automaton = Automaton {
            program,
            states: Vec::new(),
            numbers: Vec::new(),
            indexes: Vec::new(),
            pages: vec![[State::UNKNOWN; PAGE]],
            index_bytes: 0,
            watches: IndexMap::default(),
            watched: Vec::new(),
            verdicts: FxHashMap::default(),
        };
        automaton.state(dead);
        automaton
    }

    /// Roughly the memory in use.
    pub fn bytes(&self) -> usize {
        let moves = self.index_bytes + size_of_val(&self.pages[..]);
        self.program.folds.bytes() + moves + 200 * self.watches.len() + 60 * self.states.len()
    }

    pub fn state(&mut self, node: Node) -> State {
        if self.numbers.len() <= node.index() {
            self.numbers.resize(node.index() + 1, State::UNKNOWN);
        }
        if self.numbers[node.index()] == State::UNKNOWN {
            self.numbers[node.index()] = State(self.states.len() as u32);
            let (store, first) = (&self.program.folds, self.watched.len() as u32);
            for test in store.tests_in(node) {
                let entry = self.watches.entry(test);
                let at = entry.index() as u32;
                self.watched.extend(
                    entry
                        .or_insert_with(|| store.linear_test(test))
                        .as_ref()
                        .map(|_| at),
                );
            }
            let (heeds_next, is_settled) = (store.reads_next(node), store.is_settled(node));
            self.states.push(Facts {
                node,
                heeds_next,
                is_settled,
                watched: first..self.watched.len() as u32,
            });
        }
        self.numbers[node.index()]
    }

    pub fn node(&self, state: State) -> Node {
        self.states[state.index()].node
    }

    /// Whether no entry can change the state any more.
    pub fn is_settled(&self, state: State) -> bool {
        self.states[state.index()].is_settled
    }

    /// The state with every test decided that can be, given what is still to come.
    #[inline]
    pub fn decided(&mut self, mut state: State, lookahead: &Lookahead) -> State {
        loop {
            let verdict = |at: u32| {
                let (test, watch) = self.watches.get_index(self.watched[at as usize] as usize)?;
                Some((at, *test, watch.as_ref()?.verdict(lookahead)?))
            };
            let Some((at, test, holds)) =
                self.states[state.index()].watched.clone().find_map(verdict)
            else {
                return state;
            };
            state = self.verdicts.get(&(at, holds)).copied().unwrap_or_else(|| {
                let node = self.program.folds.decide(self.node(state), test, holds);
                let next = self.state(node);
                *self.verdicts.entry((at, holds)).or_insert(next)
            });
        }
    }

    /// Takes the states of a row along an edge, and leaves those that arrive in `arrived`.
    /// `chain` holds them as they are after the entry, for the next edge to go on from.
    pub fn follow<K>(
        &mut self,
        edge: &Edge<K>,
        row: &Picked,
        chain: &mut Picked,
        arrived: &mut Picked,
    ) {
        match edge.from {
            Origin::Chain => {}
            Origin::All => chain.clone_from(row),
            heed => {
                let is_taken = |state: State| {
                    self.states[state.index()].heeds_next == (heed == Origin::Heedful)
                };
                chain.clear();
                chain.extend(row.iter().filter(|(_, state)| is_taken(*state)));
            }
        }
        edge.entry.inspect(|entry| self.step_all(chain, *entry));
        arrived.clear();
        if edge.to.is_some() {
            arrived.extend_from_slice(chain);
            edge.then.inspect(|then| self.step_all(arrived, *then));
        }
    }

    fn step_all(&mut self, states: &mut Picked, event: Event) {
        if self.indexes.len() <= event.index() {
            self.indexes.resize_with(event.index() + 1, Vec::new);
        }
        let mut index = std::mem::take(&mut self.indexes[event.index()]);
        states.retain_mut(|(_, state)| {
            let page = index.get(state.index() / PAGE).copied().unwrap_or(0);
            *state = match self.pages[page as usize][state.index() % PAGE] {
                State::UNKNOWN => self.first_step(*state, event, &mut index),
                known => known,
            };
            *state != State::DEAD
        });
        self.indexes[event.index()] = index;
    }

    #[cold]
    fn first_step(&mut self, state: State, event: Event, index: &mut Vec<u32>) -> State {
        let node = self.program.folds.step_once(self.node(state), event);
        let (next, run) = (self.state(node), state.index() / PAGE);
        if index.len() <= run {
            self.index_bytes += 6 * (run + 1 - index.len());
            index.resize(run + 1, 0);
        }
        if index[run] == 0 {
            index[run] = self.pages.len() as u32;
            self.pages.push([State::UNKNOWN; PAGE]);
        }
        self.pages[index[run] as usize][state.index() % PAGE] = next;
        next
    }
}
