//! Derivatives: what becomes of a node when an entry arrives, when some items can no longer come,
//! and when the member ends.
//!
//! The derivative of a node by an entry has, on the rest of a member, the value that the node has
//! on that entry and the rest. Only the forms that read entries need a rule; any other is rebuilt
//! from the derivatives of its parts. Each is remembered, so a shared part is worked on once.

use super::event::{Event, Field, Happening};
use super::form::{Form, Scan, Until};
use super::node::Node;
use super::store::{Dependence, NEVER, Store};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::Number;
use crate::counting::value::{Exact, Value};

impl Store {
    /// What is left of `node` after an event.
    #[inline]
    pub fn step(&mut self, node: Node, event: Event) -> Node {
        if self.is_settled(node) {
            return node;
        }
        if let Some(known) = self.steps.get(&(node, event)) {
            return *known;
        }
        let next = self.step_once(node, event);
        self.steps.insert((node, event), next);
        next
    }

    /// A step that is not remembered, for a caller that does so itself.
    pub fn step_once(&mut self, node: Node, event: Event) -> Node {
        let earliest = self.info(node).earliest;
        if earliest == NEVER {
            return node;
        }
        if let Some(&Happening::Exhausted(used_up)) = self.events.get_index(event.index()) {
            if self.expiry(node) > used_up {
                return node;
            }
            return budget::deeper(|| self.after_exhaustion(node, event));
        }
        if event == Event::END {
            return budget::deeper(|| self.at_end(node));
        }
        if earliest > 0 && event != Event::IDLE {
            // Every entry has the same effect, so they share one step.
            return self.step(node, Event::IDLE);
        }
        budget::deeper(|| self.after_entry(node, event))
    }

    /// The value for a member that ends here, or none if it fails the condition of a keyed program.
    pub fn finish(&mut self, node: Node) -> Result<Option<Value>> {
        let last = self.step(node, Event::END);
        match self.form(last) {
            Form::Const(Exact(value)) => Ok(Some(value.clone())),
            Form::Fail(fault) => Err(fault.clone()),
            _ => Ok(None),
        }
    }

    /// The event that an entry with these fields arrives.
    pub fn entry(&mut self, fields: impl IntoIterator<Item = (Field, Node)>) -> Event {
        let given = fields.into_iter().filter(|(_, value)| *value != Node::ZERO);
        self.event(Happening::Entry(given.collect()))
    }

    /// Says in which order a model uses the items up, so that a count of one kind is settled as
    /// soon as that kind has gone by.
    pub fn set_schedule(&mut self, items: Vec<Node>) {
        self.schedule = items;
    }

    /// The event that the first so many items of the schedule are used up, unless that is all.
    pub fn exhausted(&mut self, used_up: usize) -> Option<Event> {
        if used_up >= self.schedule.len() {
            return None;
        }
        Some(self.event(Happening::Exhausted(used_up)))
    }

    fn event(&mut self, happening: Happening) -> Event {
        let (index, _) = self.events.insert_full(happening);
        Event(index as u32)
    }

    fn after_entry(&mut self, node: Node, event: Event) -> Node {
        match *self.form(node) {
            Form::Read {
                ahead: 0, field, ..
            } => self.field_of(event, field),
            Form::Read { ahead, field, sure } => self.read(ahead as usize - 1, field, sure),
            Form::Exists(0) => Node::TRUE,
            Form::Exists(ahead) => self.exists(ahead as usize - 1),
            Form::Delay(entries, inner) => self.delay(entries - 1, inner),
            Form::Each(join, body) => {
                let started = self.step(body, event);
                self.join(join, &[started, node])
            }
            Form::Until(until) => self.until_after_entry(node, until, event),
            Form::Scan(scan) => self.scan_after_entry(scan, event),
            _ => self.rebuild(node, &mut |store, part| store.step(part, event)),
        }
    }

    /// The value that an arriving entry has in a field.
    fn field_of(&self, event: Event, field: Field) -> Node {
        let Some(Happening::Entry(fields)) = self.events.get_index(event.index()) else {
            return Node::MISSING;
        };
        let given = fields.iter().find(|(given, _)| *given == field);
        given.map_or(Node::ZERO, |(_, value)| *value)
    }

    /// It either stops at this entry, or starts over at the next.
    fn until_after_entry(&mut self, node: Node, until: Until, event: Event) -> Node {
        let stops = self.step(until.stop, event);
        let mut here = self.step(until.result, event);
        let mut later = node;
        if until.counts {
            here = self.linear(Number::ONE, [(here, Number::ONE)]);
            later = self.linear(Number::ONE, [(later, Number::ONE)]);
        }
        self.choose(stops, here, later)
    }

    fn scan_after_entry(&mut self, scan: Scan, event: Event) -> Node {
        let update = self.step(scan.update, event);
        let total = self.substitute(update, scan.var, scan.total);
        let rest = self.intern(Form::Scan(Scan { total, ..scan }));
        let Some((join, body)) = scan.each else {
            return rest;
        };
        let here = self.substitute(body, scan.var, total);
        self.join(join, &[here, rest])
    }

    /// The value of a node if no more entries come.
    fn at_end(&mut self, node: Node) -> Node {
        match *self.form(node) {
            Form::Read { .. } | Form::Until(_) => Node::MISSING,
            Form::Exists(_) => Node::FALSE,
            Form::Delay(_, inner) => self.step(inner, Event::END),
            Form::Each(join, _)
            | Form::Scan(Scan {
                each: Some((join, _)),
                ..
            }) => self.identity(join),
            Form::Scan(scan) => scan.total,
            _ => self.rebuild(node, &mut |store, part| store.step(part, Event::END)),
        }
    }

    /// For a node that has expired: a view that is the same for all the items that are left becomes
    /// what it is for the last of them.
    fn after_exhaustion(&mut self, node: Node, event: Event) -> Node {
        match self.schedule.last() {
            Some(last) if self.is_sure_view(node) => self.view_at(node, *last),
            _ => self.rebuild(node, &mut |store, part| store.step(part, event)),
        }
    }

    /// Whether a node is a view of an entry that is known to exist.
    fn is_sure_view(&self, node: Node) -> bool {
        let Dependence::View(read) = self.info(node).depends else {
            return false;
        };
        matches!(self.form(read), Form::Read { sure: true, .. })
    }

    /// How much of the schedule must be used up before some view in the node is the same for all
    /// that is left. `usize::MAX` means never.
    fn expiry(&mut self, node: Node) -> usize {
        if let Some(known) = self.expiries.get(&node) {
            return *known;
        }
        let expiry = match self.schedule.last() {
            Some(last) if self.is_sure_view(node) => self.expiry_of_view(node, *last),
            _ => self.first_expiry_of_parts(node),
        };
        self.expiries.insert(node, expiry);
        expiry
    }

    fn expiry_of_view(&mut self, view: Node, last_item: Node) -> usize {
        let lasting = self.view_at(view, last_item);
        let last_to_differ =
            (0..self.schedule.len()).rfind(|at| self.view_at(view, self.schedule[*at]) != lasting);
        last_to_differ.map_or(0, |at| at + 1)
    }

    fn first_expiry_of_parts(&mut self, node: Node) -> usize {
        let mut first = usize::MAX;
        for part in self.form(node).parts() {
            first = first.min(budget::deeper(|| self.expiry(part)));
        }
        first
    }
}
