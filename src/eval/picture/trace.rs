//! The record of a depth-first search, as data.

#[derive(Clone, Debug)]
pub(crate) struct Trace {
    /// The items that can be used up, once for each copy.
    pub items: Vec<String>,
    pub lines: Vec<TraceLine>,
}

impl Trace {
    /// For each line, and each depth from 1 to its own, whether a trunk goes on down to a later
    /// choice.
    pub fn trunks(&self) -> Vec<Vec<bool>> {
        let mut beside_each_line = Vec::new();
        let mut trunks = Vec::new();
        for line in &self.lines {
            trunks.truncate(line.depth.saturating_sub(1));
            if line.depth > 0 {
                trunks.push(line.has_sibling);
            }
            beside_each_line.push(trunks.clone());
        }
        beside_each_line
    }
}

/// One step forward, or some steps back.
#[derive(Clone, Debug)]
pub(crate) struct TraceLine {
    /// The start has depth 0. A step back has the depth of the last choice that it takes back.
    pub depth: usize,
    pub is_back: bool,
    /// Whether the choice at this depth is followed by another in its place.
    pub has_sibling: bool,
    /// Such as "choose 3" or "take back 3, 2".
    pub action: String,
    /// The choices in force after this step, printed as a member would be.
    pub so_far: String,
    /// For each of the items, whether it is marked after this step.
    pub used: Vec<bool>,
    pub outcome: Option<Outcome>,
}

/// How a branch of the search ends.
#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub is_member: bool,
    pub words: String,
}

impl Outcome {
    /// An end that is no member, for this reason.
    pub fn failure(words: String) -> Outcome {
        Outcome {
            is_member: false,
            words,
        }
    }
}
