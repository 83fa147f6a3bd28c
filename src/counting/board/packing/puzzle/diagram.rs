//! Records a profile sweep as a decision diagram, so that it can be counted again when some branches
//! are forbidden.

use num_bigint::BigUint;

use super::allowed::Allowed;
use super::profile::{Observer, Profile, Sizes};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::graph::{Layers, Step};

const TABLE: &str = "the table of profiles that finds a member by its place";

pub(super) struct Diagram {
    pub sizes: Sizes,
    layers: Layers<Allowed>,
}

impl Diagram {
    pub fn new(profile: &Profile, sizes: Sizes) -> Result<Diagram> {
        let mut recorder = Recorder {
            edges: Vec::new(),
            current_stage: Vec::new(),
            widths: vec![1],
            bytes: 0.0,
        };
        profile.sweep(sizes, &mut recorder)?;
        let layers = Layers::new(recorder.edges, recorder.widths, TABLE);
        Ok(Diagram { sizes, layers })
    }

    /// Notes that what is allowed at a stage has changed.
    pub fn spoil(&mut self, stage: usize) {
        self.layers.spoil(stage);
    }

    /// How many solutions take only branches that are allowed at their stages.
    pub fn count(&mut self, allowed: &[Allowed]) -> Result<BigUint> {
        self.layers
            .count(|stage, branch| branch.meets(allowed[stage]))
    }
}

/// Writes down the edges of a sweep.
struct Recorder {
    edges: Vec<Vec<Step<Allowed>>>,
    current_stage: Vec<Step<Allowed>>,
    widths: Vec<usize>,
    bytes: f64,
}

impl Observer for Recorder {
    fn edge(&mut self, item: Option<usize>, from: u32, to: u32) {
        let branch = item.map_or(Allowed::NO_ITEM, Allowed::item);
        self.current_stage.push(Step { from, to, branch });
    }

    fn level_done(&mut self, states: usize) -> Result<()> {
        self.bytes += size_of_val(self.current_stage.as_slice()) as f64;
        // The copy has no spare capacity, and the buffer serves the next stage.
        self.edges.push(self.current_stage.drain(..).collect());
        self.widths.push(states);
        budget::reserve(self.bytes, TABLE)
    }
}
