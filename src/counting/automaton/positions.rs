//! Constructors that say when a node reads its entries, and the test of whether that matters.

use itertools::Itertools;

use super::event::Field;
use super::form::{Form, Join};
use super::node::Node;
use super::store::{NEVER, Store};

/// A node looks less far ahead than this, so that the sum of two distances fits.
const FURTHEST_AHEAD: u32 = u32::MAX / 2;

/// A join of no more parts than this is not worth nesting.
const FEW_PARTS: usize = 6;

impl Store {
    /// A field of the entry so many after the next. It is `sure` if that entry is known to exist.
    pub(super) fn read(&mut self, ahead: usize, field: Field, sure: bool) -> Node {
        match self.distance(ahead) {
            Some(ahead) => self.intern(Form::Read { ahead, field, sure }),
            None => Node::MISSING,
        }
    }

    /// The next entry, where there is known to be one.
    pub(super) fn next_entry(&mut self) -> Node {
        self.read(0, Field::Entry, true)
    }

    /// Whether there is an entry so many after the next.
    pub(super) fn exists(&mut self, ahead: usize) -> Node {
        match self.distance(ahead) {
            Some(ahead) if i128::from(ahead) < self.longest => self.intern(Form::Exists(ahead)),
            _ => Node::FALSE,
        }
    }

    /// A distance as a node holds it. If it is too far and a member can be that long, the store is
    /// marked as unusable.
    fn distance(&mut self, ahead: usize) -> Option<u32> {
        let distance = u32::try_from(ahead)
            .ok()
            .filter(|distance| *distance < FURTHEST_AHEAD);
        self.has_overflowed |= distance.is_none() && (ahead as i128) < self.longest;
        distance
    }

    /// `node`, started after so many entries.
    pub(super) fn delay(&mut self, entries: u32, node: Node) -> Node {
        if entries == 0 || self.is_settled(node) {
            return node;
        }
        self.intern(Form::Delay(entries, node))
    }

    /// The same question about entries so many places later, or earlier if none of them matters
    /// before then.
    pub(super) fn shift(&mut self, node: Node, places: i64) -> Node {
        self.rewrite(node, &mut |store, part| store.shift_part(part, places))
    }

    /// Shifts a node that holds a position itself. `None` leaves it to its parts.
    fn shift_part(&mut self, node: Node, places: i64) -> Option<Node> {
        if places == 0 || self.is_settled(node) {
            return Some(node);
        }
        let moved = |ahead: u32| (i64::from(ahead) + places) as u32;
        match *self.form(node) {
            Form::Read { ahead, field, sure } => {
                Some(self.read(moved(ahead) as usize, field, sure))
            }
            Form::Exists(ahead) => Some(self.exists(moved(ahead) as usize)),
            Form::Delay(entries, inner) => Some(self.delay(moved(entries), inner)),
            Form::Each(..) | Form::Until(_) | Form::Scan(_) => Some(self.delay(moved(0), node)),
            _ => None,
        }
    }

    /// A join of many parts that wait for different entries, nested so that a step touches only
    /// those that are due. With one part for each of n positions, that makes n steps cost n, not
    /// n².
    pub(super) fn staged_join(&mut self, join: Join, parts: &[Node]) -> Node {
        if parts.len() <= FEW_PARTS || join == Join::Chain {
            return self.join(join, parts);
        }
        let by_due = parts
            .iter()
            .copied()
            .into_group_map_by(|part| self.due(*part));
        let stages = by_due.into_iter().sorted().collect_vec();
        let mut later = self.identity(join);
        let mut later_due = stages.last().map_or(0, |(due, _)| *due);
        for (due, mut stage) in stages.into_iter().rev() {
            for part in &mut stage {
                *part = self.shift(*part, -i64::from(due));
            }
            stage.push(self.delay(later_due - due, later));
            later = self.join(join, &stage);
            later_due = due;
        }
        self.delay(later_due, later)
    }

    /// After how many entries a part is first needed. One that reads none is needed at once.
    fn due(&self, part: Node) -> u32 {
        match self.info(part).earliest {
            NEVER => 0,
            earliest => earliest,
        }
    }

    /// Whether the entries still to come may arrive in any order. They may if they are read only by
    /// commutative joins over every entry, whose bodies see that entry alone.
    pub fn ignores_order(&self, node: Node) -> bool {
        let outermost = self.inside(node, |part| matches!(self.form(part), Form::Each(..)));
        outermost.into_iter().all(|part| match *self.form(part) {
            Form::Each(join, body) => join != Join::Chain && self.sees_own_entry_only(body),
            Form::Read { .. } | Form::Delay(..) | Form::Until(_) | Form::Scan(_) => false,
            _ => true,
        })
    }

    fn sees_own_entry_only(&self, body: Node) -> bool {
        self.all_inside(body)
            .into_iter()
            .all(|part| match self.form(part) {
                Form::Read { ahead, .. } => *ahead == 0,
                Form::Exists(_) | Form::Delay(..) => false,
                form => !form.is_loop(),
            })
    }
}
