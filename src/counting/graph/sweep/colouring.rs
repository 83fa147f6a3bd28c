//! The sweep that colours vertices.
//!
//! Of the frontier it keeps only the *pattern*: the class of each vertex's colour, and which
//! vertices share one. A vertex takes a colour that is on the frontier, or else any of the others
//! of a class, all in one step. So 1,000 colours cost no more than 10.
//!
//! Vertices that must have one colour are merged into a *node*. Nodes whose colours are given are
//! not swept at all, and only restrict their neighbours.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;

use super::palette::{Class, Palette};
use super::schedule::{Row, Schedule, Seating};
use super::stages::{Planned, Stages, Successor};
use crate::counting::fault::{Fault, Result, unless_outgrown};
use crate::counting::graph::adjacency::Graph;
use crate::counting::graph::order::{Side, narrow_order};
use crate::counting::graph::sets::Sets;
use crate::counting::graph::tally::{Bits, Field, Fields, Problem, Quantity};

/// A cell holds a *label* from 1, which stands for one colour, or 0 if it is empty.
const LABELS: usize = 256;

pub(crate) struct ColouringSweep {
    fields: Fields,
    used_colours: Option<Field>,
    row: Row,
    shades: Vec<Shade>,
    /// For each label, the place of its shade.
    shade_of: Vec<u8>,
    steps: Vec<Step>,
    /// For each vertex, the stage of its node, unless its colour is given.
    pub stage_of: Vec<Option<usize>>,
    start: Option<u128>,
}

/// A class of colours, in a state. Its labels are consecutive, and are used in order of the slots.
struct Shade {
    class: Class,
    first_label: u32,
    /// How many of its colours have been used, if that matters.
    used: Option<Field>,
}

#[derive(Default)]
struct Step {
    slot: Option<u32>,
    /// To the nodes behind, by their slots.
    links: Vec<(u32, Watch)>,
    /// For each shade, the tallies that it adds to, unless it is ruled out here.
    amounts: Vec<Option<u128>>,
    leaving: u128,
}

/// Two vertices or nodes whose colours are compared.
#[derive(Clone, Copy)]
struct Link {
    ends: [usize; 2],
    watch: Watch,
}

/// Adds 1 to a tally if two colours are alike, or if they are not.
#[derive(Clone, Copy)]
struct Watch {
    if_alike: bool,
    field: Field,
}

impl Watch {
    #[inline]
    fn apply(self, state: u128, are_alike: bool) -> Option<u128> {
        if are_alike != self.if_alike {
            return Some(state);
        }
        self.field.add(state, 1)
    }
}

/// The nodes, and what is known of them before the sweep.
struct Nodes {
    node_of: Vec<usize>,
    /// Those that are given come first, since they have the first vertices.
    given: Vec<u128>,
    /// Whether no node is given two colours.
    is_consistent: bool,
    count: usize,
    links: Vec<Link>,
}

impl Nodes {
    fn of(problem: &Problem, fields: &Fields, prefix: &[u128]) -> Nodes {
        let mut links = links_of(&problem.graph, fields);
        let mut merged = Sets::new(problem.graph.order());
        for Link { ends, watch } in &links {
            if !watch.if_alike && watch.field.is_full(0) {
                merged.join(ends[0], ends[1]);
            }
        }
        let count = merged.count;
        let node_of = merged.numbered();
        let mut given = Vec::new();
        let mut is_consistent = true;
        for (node, colour) in node_of.iter().zip(prefix) {
            match given.get(*node) {
                Some(earlier) => is_consistent &= earlier == colour,
                None => given.push(*colour),
            }
        }
        for link in &mut links {
            link.ends = link.ends.map(|vertex| node_of[vertex]);
            link.ends.sort_unstable();
        }
        Nodes {
            node_of,
            given,
            is_consistent,
            count,
            links,
        }
    }

    /// A node's number among those that are not given.
    fn free(&self, node: usize) -> Option<usize> {
        node.checked_sub(self.given.len())
    }

    /// The links among the free nodes.
    fn graph(&self) -> Graph {
        let ends = |link: &Link| self.free(link.ends[0]).zip(self.free(link.ends[1]));
        Graph::new(
            self.count - self.given.len(),
            self.links.iter().filter_map(ends),
        )
    }

    /// The given colours that a free node is compared with.
    fn bordering_colours(&self) -> BTreeSet<u128> {
        let crossing = self
            .links
            .iter()
            .filter(|it| self.free(it.ends[1]).is_some());
        crossing
            .filter_map(|it| self.given.get(it.ends[0]).copied())
            .collect()
    }

    /// The tallies of all that needs no sweep.
    fn start(&self, fields: &Fields) -> Option<u128> {
        if !self.is_consistent {
            return None;
        }
        let used = self.given.iter().unique().count();
        let mut state = fields.add(0, &Quantity::Colours, used as u64)?;
        for (vertex, node) in self.node_of.iter().enumerate() {
            if let Some(colour) = self.given.get(*node) {
                state = fields.add_at_vertex(state, vertex, *colour as usize)?;
            }
        }
        for &Link {
            ends: [a, b],
            watch,
        } in &self.links
        {
            if a == b || b < self.given.len() {
                state = watch.apply(state, self.given.get(a) == self.given.get(b))?;
            }
        }
        Some(state)
    }
}

fn links_of(graph: &Graph, fields: &Fields) -> Vec<Link> {
    let mut links = Vec::new();
    for (quantity, field) in fields.iter() {
        let link = |a, b, if_alike| Link {
            ends: [a, b],
            watch: Watch { if_alike, field },
        };
        match quantity {
            Quantity::Alike(a, b) => links.push(link(*a, *b, true)),
            Quantity::Unlike(a, b) => links.push(link(*a, *b, false)),
            Quantity::SomeClash => {
                links.extend(graph.edges().iter().map(|it| link(it.0, it.1, true)))
            }
            Quantity::SomeMismatch(images) => {
                links.extend(images.iter().enumerate().map(|(a, b)| link(a, *b, false)));
            }
            _ => {}
        }
    }
    links
}

impl ColouringSweep {
    /// The first vertices have the colours of `prefix`. Each `named` colour is a branch of its own,
    /// and they are numbered in order.
    pub fn plan(
        problem: &Problem,
        palette: &Palette,
        prefix: &[u128],
        mut named: BTreeSet<u128>,
    ) -> Result<Planned<ColouringSweep>> {
        const GROWTH: f64 = 3.0;
        let mut bits = Bits::default();
        let fields = Fields::new(problem, &mut bits)?;
        let nodes = Nodes::of(problem, &fields, prefix);
        named.extend(nodes.bordering_colours());
        let mut used = BTreeSet::new();
        if fields.of(&Quantity::Colours).is_some() {
            used.extend(prefix);
        }
        let classes = palette.classes(&named, &used)?;
        let graph = Arc::new(nodes.graph());
        let order = narrow_order(&graph, Side::Behind, GROWTH)?;
        let schedule = Schedule::of_vertices(graph, order.vertices);
        let sweep = ColouringSweep::new(&nodes, &schedule, classes, fields, bits);
        Ok(Planned {
            width: order.width,
            outcome: unless_outgrown(sweep)?,
        })
    }

    fn new(
        nodes: &Nodes,
        schedule: &Schedule,
        classes: Vec<Class>,
        fields: Fields,
        mut bits: Bits,
    ) -> Result<ColouringSweep> {
        let lifetimes = schedule.until_last_neighbour();
        let seating = Seating::of(&lifetimes);
        let used_colours = fields.of(&Quantity::Colours);
        let mut shades = Vec::new();
        let mut shade_of = vec![0];
        for class in classes {
            let most_used = class.size.min(nodes.count as u128) as u64;
            let is_counted = used_colours.is_some() && !class.is_used;
            let first_label = shade_of.len();
            let labels = class.size.min(u128::from(seating.needed) + 1) as usize;
            if first_label + labels > LABELS {
                return Err(Fault::outgrown());
            }
            shade_of.resize(first_label + labels, shades.len() as u8);
            shades.push(Shade {
                class,
                first_label: first_label as u32,
                used: is_counted
                    .then(|| bits.field(most_used, true))
                    .transpose()?,
            });
        }
        let stage_of = |node: &usize| Some(schedule.stages[nodes.free(*node)?]);
        let mut sweep = ColouringSweep {
            row: seating.row(shade_of.len() as u64 - 1, &mut bits)?,
            start: nodes.start(&fields),
            stage_of: nodes.node_of.iter().map(stage_of).collect(),
            steps: Vec::new(),
            fields,
            used_colours,
            shades,
            shade_of,
        };
        for &node in &schedule.letters {
            sweep.steps.push(Step {
                slot: seating.slots[node],
                amounts: vec![Some(0); sweep.shades.len()],
                ..Step::default()
            });
        }
        for (lifetime, slot) in lifetimes.iter().zip(&seating.slots) {
            if let Some(slot) = *slot {
                sweep.steps[lifetime.end].leaving |= sweep.row.placed(slot, sweep.row.largest());
            }
        }
        sweep.add_vertices();
        sweep.add_links(nodes, schedule, &seating);
        Ok(sweep)
    }

    /// Notes what each free vertex adds to the tallies for each shade.
    fn add_vertices(&mut self) {
        for (vertex, stage) in self.stage_of.iter().enumerate() {
            let Some(stage) = *stage else { continue };
            for (amounts, shade) in self.steps[stage].amounts.iter_mut().zip(&self.shades) {
                let add = |so_far| self.fields.add_at_vertex(so_far, vertex, shade.class.like);
                *amounts = amounts.and_then(add);
            }
        }
    }

    /// Gives each link to the later of its nodes.
    fn add_links(&mut self, nodes: &Nodes, schedule: &Schedule, seating: &Seating) {
        for &Link { ends, watch } in &nodes.links {
            match ends.map(|node| nodes.free(node)) {
                [Some(a), Some(b)] if a != b => {
                    let (first, last) = (schedule.stages[a], schedule.stages[b]);
                    let earlier = if first < last { a } else { b };
                    let link = seating.slots[earlier].map(|slot| (slot, watch));
                    self.steps[first.max(last)].links.extend(link);
                }
                [None, Some(free)] => {
                    let colour = Some(nodes.given[ends[0]]);
                    let step = &mut self.steps[schedule.stages[free]];
                    for (amounts, shade) in step.amounts.iter_mut().zip(&self.shades) {
                        *amounts =
                            amounts.and_then(|it| watch.apply(it, shade.class.named == colour));
                    }
                }
                _ => {}
            }
        }
    }

    /// The state once the node has the colour of this label.
    #[inline]
    fn coloured(&self, step: &Step, mut state: u128, label: u32) -> Option<u128> {
        for &(slot, watch) in &step.links {
            state = watch.apply(state, self.row.get(state, slot) == label)?;
        }
        state &= !step.leaving;
        if let Some(slot) = step.slot {
            state |= self.row.placed(slot, label);
        }
        let has_patterns = self.shade_of.len() > self.shades.len() + 1;
        Some(if has_patterns {
            self.renumbered(state)
        } else {
            state
        })
    }

    /// The same pattern, with each shade's labels used in order.
    fn renumbered(&self, mut state: u128) -> u128 {
        let mut new_labels = [0_u8; LABELS];
        let mut given_out = [0_u8; LABELS];
        for slot in 0..self.row.cells {
            let label = self.row.get(state, slot) as usize;
            if label != 0 && new_labels[label] == 0 {
                let shade = usize::from(self.shade_of[label]);
                new_labels[label] = self.shades[shade].first_label as u8 + given_out[shade];
                given_out[shade] += 1;
            }
            state = self.row.set(state, slot, new_labels[label].into());
        }
        state
    }

    /// How many colours of a shade are on the frontier.
    fn present(&self, state: u128, shade: usize) -> u32 {
        let labels = (0..self.row.cells).map(|slot| self.row.get(state, slot));
        let is_of_shade = |label: &u32| usize::from(self.shade_of[*label as usize]) == shade;
        let first = self.shades[shade].first_label;
        labels
            .filter(is_of_shade)
            .fold(first, |next, label| next.max(label + 1))
            - first
    }
}

impl Stages for ColouringSweep {
    fn stages(&self) -> usize {
        self.steps.len()
    }

    fn start(&self) -> Option<u128> {
        self.start
    }

    fn spread(&self, stage: usize, state: u128, mut take: impl FnMut(Successor)) {
        let step = &self.steps[stage];
        for (place, (shade, amounts)) in self.shades.iter().zip(&step.amounts).enumerate() {
            let Some(state) = amounts.and_then(|amounts| self.fields.sum(state, amounts)) else {
                continue;
            };
            let mut offer = |state: Option<u128>, nth: u32, ways: u128| {
                let state = state.filter(|_| ways > 0);
                if let Some(state) =
                    state.and_then(|it| self.coloured(step, it, shade.first_label + nth))
                {
                    let branch = place as u32;
                    take(Successor {
                        state,
                        branch,
                        ways,
                    });
                }
            };
            let present = self.present(state, place);
            for nth in 0..present {
                offer(Some(state), nth, 1);
            }
            let size = shade.class.size;
            let used = shade.used.map_or(size, |used| used.read(state).into());
            offer(Some(state), present, used - u128::from(present));
            if let Some((of_shade, of_all)) = shade.used.zip(self.used_colours) {
                let counted = of_shade.add(state, 1).and_then(|it| of_all.add(it, 1));
                offer(counted, present, size - used);
            }
        }
    }

    fn read(&self, state: u128) -> Vec<u64> {
        self.fields.read(state)
    }
}
