//! Constructors for joins. A join is flattened, its constants are merged and its parts are sorted,
//! so that the order in which they came leaves no trace. That is what keeps derivatives finite.

use itertools::Itertools;

use super::form::{Form, Join};
use super::node::{Node, Nodes};
use super::store::Store;
use crate::counting::fault::{OrInternal, Result};
use crate::counting::number::Number;
use crate::counting::value::{Value, arranged, sorted};

impl Store {
    pub(super) fn join(&mut self, join: Join, parts: &[Node]) -> Node {
        if join == Join::Sum {
            return self.linear(Number::ZERO, parts.iter().map(|part| (*part, Number::ONE)));
        }
        if join == Join::Product {
            return self.product(parts);
        }
        let identity = self.identity(join);
        let mut flat = Nodes::new();
        for part in parts.iter().filter(|part| **part != identity) {
            match self.form(*part) {
                Form::Join(inner, parts) if *inner == join => flat.extend_from_slice(parts),
                _ => flat.push(*part),
            }
        }
        let decided = match join {
            Join::All | Join::Any => self.simplify_tests(join, &mut flat),
            _ => self.simplify_values(join, &mut flat),
        };
        if let Some(decided) = decided {
            return decided;
        }
        if join != Join::Chain {
            flat.sort_unstable();
        }
        if !matches!(join, Join::Chain | Join::Bag) {
            flat.dedup();
        }
        match flat[..] {
            [] => identity,
            [only] => only,
            _ => self.intern(Form::Join(join, flat)),
        }
    }

    /// The join of no parts.
    pub(super) fn identity(&mut self, join: Join) -> Node {
        match join {
            Join::All => Node::TRUE,
            Join::Any => Node::FALSE,
            Join::Sum => Node::ZERO,
            Join::Product => Node::ONE,
            Join::Max | Join::Min => Node::NOTHING,
            Join::Chain | Join::Bag | Join::Set => self.constant(Value::list([])),
        }
    }

    /// The join of `body`, started at each entry still to come.
    pub(super) fn each(&mut self, join: Join, body: Node) -> Node {
        let identity = self.identity(join);
        if body == identity {
            return identity;
        }
        let ignores_repeats = matches!(join, Join::All | Join::Any | Join::Max | Join::Min);
        if ignores_repeats && self.is_constant(body) {
            let has_entry = self.exists(0);
            return self.choose(has_entry, body, identity);
        }
        self.intern(Form::Each(join, body))
    }

    /// An extreme that does not exist if it turns out to be of no values.
    pub(super) fn missing_if_empty(&mut self, extreme: Node) -> Node {
        match self.form(extreme) {
            Form::Nothing => Node::MISSING,
            Form::Const(..) | Form::Fail(_) => extreme,
            Form::Join(_, parts) if parts.iter().any(|part| self.is_constant(*part)) => extreme,
            _ => self.intern(Form::MissingIfEmpty(extreme)),
        }
    }

    /// Prunes the parts of an `and` or an `or`, and gives its value if that is decided.
    fn simplify_tests(&mut self, join: Join, parts: &mut Nodes) -> Option<Node> {
        let decisive = Node::truth(join == Join::Any);
        if parts.contains(&decisive) {
            return Some(decisive);
        }
        for part in parts.iter_mut() {
            // A constant that is still here is no truth value, and `not` has the error for it.
            if self.is_constant(*part) {
                *part = self.not(*part);
            }
        }
        if parts.iter().all(|part| self.is_fail(*part)) {
            parts.truncate(1);
            return None;
        }
        let can_hold = self.merge_limits(join, parts);
        if can_hold { None } else { Some(decisive) }
    }

    /// Prunes the parts of an extreme or of a list, and gives its value if that is decided.
    fn simplify_values(&mut self, join: Join, parts: &mut Nodes) -> Option<Node> {
        if let Some(undefined) = self.first_undefined(parts) {
            return Some(undefined);
        }
        if let Err(fault) = self.merge_constants(join, parts) {
            return Some(self.outcome(Err(fault)));
        }
        self.drop_dominated(join, parts);
        None
    }

    /// Replaces the constants by their join, which goes first. In a chain, only those at the front
    /// can be merged.
    fn merge_constants(&mut self, join: Join, parts: &mut Nodes) -> Result<()> {
        let reach = match join {
            Join::Chain => parts
                .iter()
                .take_while(|part| self.is_constant(**part))
                .count(),
            _ => parts.len(),
        };
        let (near, far) = parts.split_at(reach);
        let constants = near
            .iter()
            .filter_map(|part| self.value(*part).cloned())
            .collect_vec();
        if constants.len() < 2 {
            return Ok(());
        }
        let joined = self.join_constants(join, constants)?;
        let mut merged = Nodes::from_elem(self.constant(joined), 1);
        merged.extend(near.iter().copied().filter(|part| !self.is_constant(*part)));
        merged.extend_from_slice(far);
        *parts = merged;
        Ok(())
    }

    fn join_constants(&self, join: Join, constants: Vec<Value>) -> Result<Value> {
        let mut values = if join.is_extreme() {
            constants
        } else {
            concatenate(&constants)?
        };
        if join.is_extreme() {
            values = sorted(values)?;
        } else if join != Join::Chain {
            values = arranged(values, |value| value);
        }
        match join {
            Join::Max => values.pop().or_internal("an extreme has values"),
            Join::Min => values
                .into_iter()
                .next()
                .or_internal("an extreme has values"),
            Join::Set => Ok(Value::list(values.into_iter().dedup())),
            _ => Ok(Value::list(values)),
        }
    }
}

fn concatenate(lists: &[Value]) -> Result<Vec<Value>> {
    let mut all = Vec::new();
    for list in lists {
        let entries = list
            .to_entries()
            .ok()
            .or_internal("only lists are chained")?;
        all.extend_from_slice(&entries);
    }
    Ok(all)
}
