//! The names that are bound at the place where the parser is reading.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub(in crate::syntax) struct BoundNames {
    /// The names that `let` has bound.
    globals: FxHashSet<Arc<str>>,
    /// The names bound within the statement, outermost first.
    locals: Vec<Arc<str>>,
    /// How often each name is among the locals, so that a look-up does not search them.
    local_counts: FxHashMap<Arc<str>, usize>,
}

impl BoundNames {
    pub fn contains(&self, name: &str) -> bool {
        let is_local = self.local_counts.get(name).is_some_and(|&count| count > 0);
        is_local || self.globals.contains(name)
    }

    pub fn add_global(&mut self, name: Arc<str>) {
        self.globals.insert(name);
    }

    pub fn add_local(&mut self, name: Arc<str>) {
        *self.local_counts.entry(name.clone()).or_default() += 1;
        self.locals.push(name);
    }

    pub fn number_of_locals(&self) -> usize {
        self.locals.len()
    }

    /// Forgets all but the `kept` outermost locals.
    pub fn truncate_locals(&mut self, kept: usize) {
        for name in self.locals.drain(kept..) {
            if let Some(count) = self.local_counts.get_mut(&name) {
                *count -= 1;
            }
        }
    }

    /// Each local once, innermost first.
    pub fn visible_locals(&self) -> Vec<Arc<str>> {
        self.locals.iter().rev().unique().cloned().collect()
    }
}
