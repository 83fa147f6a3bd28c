//! What becomes of a node when an entry arrives, when some entries can no longer come, and when the member ends.

use smallvec::SmallVec;

use super::node::{Dependence, Field, Folds, Form, Join, Node};
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::number::Number;
use crate::counting::value::{Exact, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Event(u32);

impl Event {
    /// Any entry, for a node that is not yet due.
    const IDLE: Event = Event(u32::MAX);
    const END: Event = Event(u32::MAX - 1);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Happening {
    /// A field that is left out is 0.
    Entry(SmallVec<[(Field, Node); 3]>),
    /// The first so many of the sequence will not come again.
    Gone(usize),
}

impl Folds {
    /// The arrival of an entry with these fields.
    pub fn entry(&mut self, fields: impl IntoIterator<Item = (Field, Node)>) -> Event {
        Event(
            self.events
                .insert_full(Happening::Entry(
                    fields
                        .into_iter()
                        .filter(|field| field.1 != Node::ZERO)
                        .collect(),
                ))
                .0 as u32,
        )
    }

    /// Says in which order a model passes the entries for good, so that a count of one kind is settled once it is passed.
    pub fn set_sequence(&mut self, entries: Vec<Node>) {
        self.sequence = entries;
    }

    pub fn gone(&mut self, passed: usize) -> Option<Event> {
        (passed < self.sequence.len())
            .then(|| Event(self.events.insert_full(Happening::Gone(passed)).0 as u32))
    }

    /// Whether no entry can change the node any more.
    pub fn is_settled(&self, node: Node) -> bool {
        self.info(node).earliest == u32::MAX
    }

    /// Whether it matters to the node what the next entry is.
    pub fn heeds_next(&self, node: Node) -> bool {
        self.info(node).earliest == 0
    }

    /// Whether the entries still to come may arrive in any order.
    pub fn ignores_order(&self, node: Node) -> bool {
        let is_placed = |node: Node, ahead| match *self.form(node) {
            Form::Read { ahead: read, .. } => Some(read) != ahead,
            Form::Each(..) | Form::Exists(_) => ahead.is_some(),
            ref form => matches!(
                form,
                Form::Delay(..) | Form::Until { .. } | Form::Scan { .. }
            ),
        };
        self.inside(node, |part| matches!(self.form(part), Form::Each(..)))
            .into_iter()
            .all(|part| match *self.form(part) {
                Form::Each(join, body) => {
                    join != Join::Chain
                        && !self
                            .inside(body, |_| false)
                            .into_iter()
                            .any(|inner| is_placed(inner, Some(0)))
                }
                _ => !is_placed(part, None),
            })
    }

    /// The work of making steps so far, in units of one step that is already known.
    pub fn effort(&self) -> u64 {
        30 * self.reworked
    }

    #[inline]
    pub fn step(&mut self, node: Node, event: Event) -> Node {
        if self.is_settled(node) {
            return node;
        }
        self.steps.get(&(node, event)).copied().unwrap_or_else(|| {
            let next = self.step_once(node, event);
            self.steps.insert((node, event), next);
            next
        })
    }

    /// A step that is not remembered, for a caller that does so itself.
    pub fn step_once(&mut self, node: Node, event: Event) -> Node {
        let earliest = self.info(node).earliest;
        match self.events.get_index(event.index()) {
            _ if earliest == u32::MAX => node,
            Some(&Happening::Gone(passed)) => {
                if self.expiry(node) > passed {
                    node
                } else {
                    budget::deeper(|| self.pass(node, event))
                }
            }
            _ if event == Event::END => budget::deeper(|| self.end(node)),
            _ if earliest > 0 && event != Event::IDLE => self.step(node, Event::IDLE),
            _ => budget::deeper(|| self.advance(node, event)),
        }
    }

    fn advance(&mut self, node: Node, event: Event) -> Node {
        match *self.form(node) {
            Form::Read {
                ahead: 0, field, ..
            } => match self.events.get_index(event.0 as usize) {
                Some(Happening::Entry(fields)) => fields
                    .iter()
                    .find(|given| given.0 == field)
                    .map_or(Node::ZERO, |given| given.1),
                _ => Node::MISSING,
            },
            Form::Exists(0) => Node::TRUE,
            Form::Read { ahead, field, sure } => self.read(ahead as usize - 1, field, sure),
            Form::Exists(ahead) => self.exists(ahead as usize - 1),
            Form::Delay(entries, inner) => self.delay(entries - 1, inner),
            Form::Each(join, body) => {
                let started = self.step(body, event);
                self.join(join, &[started, node])
            }
            Form::Until {
                stop,
                result,
                counts,
                ..
            } => {
                let (stops, result) = (self.step(stop, event), self.step(result, event));
                let [now, later] = [result, node].map(|outcome| {
                    if counts {
                        self.linear(Number::ONE, [(outcome, Number::ONE)])
                    } else {
                        outcome
                    }
                });
                self.choose(stops, now, later)
            }
            Form::Scan {
                total,
                var,
                update,
                each,
            } => {
                let pending = self.step(update, event);
                let total = self.substitute(pending, var, total);
                let rest = self.store(Form::Scan {
                    total,
                    var,
                    update,
                    each,
                });
                each.map_or(rest, |(join, body)| {
                    let now = self.substitute(body, var, total);
                    self.join(join, &[now, rest])
                })
            }
            _ => self.rebuild(node, &mut |folds, part| folds.step(part, event)),
        }
    }

    fn end(&mut self, node: Node) -> Node {
        match *self.form(node) {
            Form::Read { .. } | Form::Until { .. } => Node::MISSING,
            Form::Exists(_) => Node::FALSE,
            Form::Delay(_, inner) => self.step(inner, Event::END),
            Form::Each(join, _)
            | Form::Scan {
                each: Some((join, _)),
                ..
            } => self.identity(join),
            Form::Scan { total, .. } => total,
            _ => self.rebuild(node, &mut |folds, part| folds.step(part, Event::END)),
        }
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

    fn is_sure_view(&self, node: Node) -> bool {
        matches!(self.info(node).depends, Dependence::View(read) if matches!(self.form(read), Form::Read { sure: true, .. }))
    }

    fn pass(&mut self, node: Node, event: Event) -> Node {
        match self.sequence.last() {
            Some(last) if self.is_sure_view(node) => self.look(node, *last),
            _ => self.rebuild(node, &mut |folds, part| folds.step(part, event)),
        }
    }

    /// How much of the sequence must be gone before some view in the node is the same for all that is left.
    fn expiry(&mut self, node: Node) -> usize {
        if let Some(known) = self.expiries.get(&node) {
            return *known;
        }
        let expiry = match self.sequence.last().copied() {
            Some(last) if self.is_sure_view(node) => {
                let lasting = self.look(node, last);
                (0..self.sequence.len())
                    .rfind(|at| self.look(node, self.sequence[*at]) != lasting)
                    .map_or(0, |at| at + 1)
            }
            _ => self
                .form(node)
                .parts()
                .into_iter()
                .map(|part| budget::deeper(|| self.expiry(part)))
                .min()
                .unwrap_or(usize::MAX),
        };
        self.expiries.insert(node, expiry);
        expiry
    }
}
