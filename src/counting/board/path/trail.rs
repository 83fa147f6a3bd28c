//! Follows one prefix after another through a chart, without going back to the root each time.

use super::chart::{Chart, ROOT};
use crate::counting::board::prefix::shared_start;
use crate::counting::tree::Choice;

/// The nodes along the last prefix that a counter was asked about, since the next one will share
/// most of them.
#[derive(Default)]
pub(super) struct Trail {
    choices: Vec<Choice>,
    /// The node after each choice.
    nodes: Vec<usize>,
}

impl Trail {
    /// The node where a prefix ends; `None` if it leaves the chart, which is the same in each call.
    pub fn follow(&mut self, chart: &Chart, prefix: &[Choice]) -> Option<usize> {
        let shared = shared_start(&self.choices, prefix);
        self.choices.truncate(shared);
        self.nodes.truncate(shared);
        let mut node = self.nodes.last().copied().unwrap_or(ROOT);
        for &choice in &prefix[shared..] {
            node = chart.follow(node, choice)?;
            self.choices.push(choice);
            self.nodes.push(node);
        }
        Some(node)
    }
}
