//! A compiled condition: its automaton's first state, and what a model needs to know to feed it.

use std::collections::BTreeSet;

use super::event::{Event, Field};
use super::node::Node;
use super::store::Store;
use crate::counting::fault::Result;
use crate::counting::value::Value;

/// A condition, or a key under a condition, ready to be stepped.
pub(crate) struct Program {
    pub store: Store,
    /// The node before any entry.
    pub root: Node,
    /// The same for the condition alone, without the key.
    pub(super) condition: Node,
    /// The node of a prefix that can lead to no member.
    pub dead: Node,
    /// The fields that it reads.
    pub(super) fields: BTreeSet<Field>,
    /// The kinds that `Field::Held` counts.
    pub kinds: Vec<Value>,
    /// Whether the order of the entries matters.
    pub is_ordered: bool,
    /// A guess at how many times more states it has than one that keeps a single running total.
    pub burden: f64,
    /// How many counts of kinds it keeps side by side.
    pub counters: usize,
}

impl Program {
    /// What is left of `node` after an event.
    #[inline]
    pub fn step(&mut self, node: Node, event: Event) -> Node {
        self.store.step(node, event)
    }

    /// The value for a member that ends at `node`, or none if it fails the condition of a key.
    pub fn finish(&mut self, node: Node) -> Result<Option<Value>> {
        self.store.finish(node)
    }

    /// The node of an item, as `event` takes it.
    pub fn constant(&mut self, value: Value) -> Node {
        self.store.constant(value)
    }

    /// Roughly the memory in use.
    pub fn bytes(&self) -> usize {
        self.store.bytes()
    }

    pub fn reads(&self, field: Field) -> bool {
        self.fields.contains(&field)
    }

    pub fn reads_any(&self, fields: &[Field]) -> bool {
        fields.iter().any(|field| self.reads(*field))
    }

    /// The arrival of an entry, with its other fields. Those that are never read are dropped, so
    /// that more events are the same.
    pub fn event(&mut self, entry: Node, others: impl IntoIterator<Item = (Field, i128)>) -> Event {
        let mut fields = Vec::new();
        if self.reads(Field::Entry) {
            fields.push((Field::Entry, entry));
        }
        for (field, number) in others {
            if self.reads(field) {
                fields.push((field, self.store.number(number)));
            }
        }
        self.store.entry(fields)
    }
}
