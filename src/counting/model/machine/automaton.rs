//! The states that a condition really reaches, numbered as they are found, so that a move that has
//! been made before is a look in an array.

use std::ops::Range;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::counting::automaton::{Event, LinearTest, Lookahead, Node, Program};
use crate::counting::model::graph::{Edge, Origin};

pub(super) struct Automaton {
    pub program: Program,
    states: Vec<Facts>,
    /// The state of each node that is one.
    numbers: Vec<State>,
    /// For each event, the page of each `PAGE` states in a row.
    page_tables: Vec<Vec<u32>>,
    /// Where each of some states moves on one event.
    pages: Vec<[State; PAGE]>,
    page_table_bytes: usize,
    /// Each test that has come up, with how a lookahead can decide it.
    tests: IndexMap<Node, Option<LinearTest>, FxBuildHasher>,
    /// The tests that can be decided, as places in `tests`, for one state after another.
    uses: Vec<u32>,
    /// What a state becomes when the test at this place in `uses` is decided.
    verdicts: FxHashMap<(u32, bool), State>,
}

/// An event meets only some of the states, so its moves are kept in pages of so many.
const PAGE: usize = 16;

/// The page on which no move is known, which is never written to.
const BLANK_PAGE: u32 = 0;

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

/// A state on its way from some place in a row, where its totals are.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    place: u32,
    pub state: State,
}

impl Placed {
    pub fn new(place: u32, state: State) -> Placed {
        Placed { place, state }
    }

    pub fn place(self) -> usize {
        self.place as usize
    }
}

/// Where the states that take an edge are kept. It is used again for each edge.
#[derive(Default)]
pub(super) struct Transit {
    /// As they are after the entry, for the next edge to go on from.
    after_entry: Vec<Placed>,
    /// Those that reach the edge's end alive.
    pub arrived: Vec<Placed>,
}

/// What is often asked of a state.
struct Facts {
    node: Node,
    reads_next: bool,
    is_settled: bool,
    /// Its part of `Automaton::uses`.
    uses: Range<u32>,
}

/// A test of a state that a lookahead has decided.
struct Verdict {
    /// Its place in `Automaton::uses`.
    at: u32,
    test: Node,
    holds: bool,
}

impl Automaton {
    pub fn new(program: Program) -> Automaton {
        let dead = program.dead;
        let mut automaton = Automaton {
            program,
            states: Vec::new(),
            numbers: Vec::new(),
            page_tables: Vec::new(),
            pages: vec![[State::UNKNOWN; PAGE]],
            page_table_bytes: 0,
            tests: IndexMap::default(),
            uses: Vec::new(),
            verdicts: FxHashMap::default(),
        };
        // The first state is `State::DEAD`.
        automaton.state(dead);
        automaton
    }

    /// Roughly the memory in use.
    pub fn bytes(&self) -> usize {
        const TEST_BYTES: usize = 200;
        const STATE_BYTES: usize = 60;
        let moves = self.page_table_bytes + size_of_val(&self.pages[..]);
        let facts = TEST_BYTES * self.tests.len() + STATE_BYTES * self.states.len();
        self.program.bytes() + moves + facts
    }

    /// The state of a node, which is given the next number if it has none.
    pub fn state(&mut self, node: Node) -> State {
        if self.numbers.len() <= node.index() {
            self.numbers.resize(node.index() + 1, State::UNKNOWN);
        }
        if self.numbers[node.index()] == State::UNKNOWN {
            self.numbers[node.index()] = State(self.states.len() as u32);
            let facts = self.work_out_facts(node);
            self.states.push(facts);
        }
        self.numbers[node.index()]
    }

    fn work_out_facts(&mut self, node: Node) -> Facts {
        let store = &self.program.store;
        let first_use = self.uses.len() as u32;
        for test in store.tests_in(node) {
            let entry = self.tests.entry(test);
            let index = entry.index() as u32;
            if entry.or_insert_with(|| store.linear_test(test)).is_some() {
                self.uses.push(index);
            }
        }
        Facts {
            node,
            reads_next: store.reads_next(node),
            is_settled: store.is_settled(node),
            uses: first_use..self.uses.len() as u32,
        }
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
        while let Some(verdict) = self.first_verdict(state, lookahead) {
            state = self.after_verdict(state, verdict);
        }
        state
    }

    #[inline]
    fn first_verdict(&self, state: State, lookahead: &Lookahead) -> Option<Verdict> {
        for at in self.states[state.index()].uses.clone() {
            let index = self.uses[at as usize] as usize;
            if let Some((&test, Some(linear))) = self.tests.get_index(index)
                && let Some(holds) = linear.verdict(lookahead)
            {
                return Some(Verdict { at, test, holds });
            }
        }
        None
    }

    #[inline]
    fn after_verdict(&mut self, state: State, verdict: Verdict) -> State {
        let Verdict { at, test, holds } = verdict;
        if let Some(known) = self.verdicts.get(&(at, holds)) {
            return *known;
        }
        let node = self.program.store.decide(self.node(state), test, holds);
        let next = self.state(node);
        self.verdicts.insert((at, holds), next);
        next
    }

    /// Takes the states of a row along an edge, and leaves those that arrive in `transit`. The
    /// edges of a state must be followed in their order, with the same `transit`.
    pub fn follow<K>(&mut self, edge: &Edge<K>, row: &[Placed], transit: &mut Transit) {
        let Transit {
            after_entry,
            arrived,
        } = transit;
        match edge.from {
            Origin::Previous => {}
            Origin::All => {
                after_entry.clear();
                after_entry.extend_from_slice(row);
            }
            Origin::Reading | Origin::NotReading => {
                let wanted = edge.from == Origin::Reading;
                let takes_edge =
                    |placed: &&Placed| self.states[placed.state.index()].reads_next == wanted;
                after_entry.clear();
                after_entry.extend(row.iter().filter(takes_edge));
            }
        }
        if let Some(entry) = edge.entry {
            self.step_all(after_entry, entry);
        }
        arrived.clear();
        if edge.to.is_none() {
            return;
        }
        arrived.extend_from_slice(after_entry);
        if let Some(then) = edge.then {
            self.step_all(arrived, then);
        }
    }

    /// Moves each state on an event, and drops those that die.
    fn step_all(&mut self, states: &mut Vec<Placed>, event: Event) {
        if self.page_tables.len() <= event.index() {
            self.page_tables.resize_with(event.index() + 1, Vec::new);
        }
        let mut page_table = std::mem::take(&mut self.page_tables[event.index()]);
        states.retain_mut(|placed| {
            placed.state = self.step(placed.state, event, &mut page_table);
            placed.state != State::DEAD
        });
        self.page_tables[event.index()] = page_table;
    }

    #[inline]
    fn step(&mut self, state: State, event: Event, page_table: &mut Vec<u32>) -> State {
        let page = page_table
            .get(state.index() / PAGE)
            .copied()
            .unwrap_or(BLANK_PAGE);
        match self.pages[page as usize][state.index() % PAGE] {
            State::UNKNOWN => self.first_step(state, event, page_table),
            known => known,
        }
    }

    /// Works out a move, and writes it in its page.
    #[cold]
    fn first_step(&mut self, state: State, event: Event, page_table: &mut Vec<u32>) -> State {
        const SLOT_BYTES: usize = 6;
        let node = self.program.store.step_once(self.node(state), event);
        let next = self.state(node);
        let slot = state.index() / PAGE;
        if page_table.len() <= slot {
            self.page_table_bytes += SLOT_BYTES * (slot + 1 - page_table.len());
            page_table.resize(slot + 1, BLANK_PAGE);
        }
        if page_table[slot] == BLANK_PAGE {
            page_table[slot] = self.pages.len() as u32;
            self.pages.push([State::UNKNOWN; PAGE]);
        }
        self.pages[page_table[slot] as usize][state.index() % PAGE] = next;
        next
    }
}
