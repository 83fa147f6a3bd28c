//! Constructors that simplify, for logic, lists and time. Arithmetic has its own file.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::node::{Dependence, Field, Folds, Form, Join, Node, Nodes};
use crate::counting::budget;
use crate::counting::measure::{Op, Reduce};
use crate::counting::number::Number;
use crate::counting::value::{Value, sort};

impl Folds {
    pub(super) fn read(&mut self, ahead: usize, field: Field, sure: bool) -> Node {
        self.offset(ahead).map_or(Node::MISSING, |ahead| {
            self.store(Form::Read { ahead, field, sure })
        })
    }

    pub(super) fn exists(&mut self, ahead: usize) -> Node {
        let offset = self
            .offset(ahead)
            .filter(|ahead| i128::from(*ahead) < self.longest);
        offset.map_or(Node::FALSE, |ahead| self.store(Form::Exists(ahead)))
    }

    fn offset(&mut self, ahead: usize) -> Option<u32> {
        let offset = u32::try_from(ahead)
            .ok()
            .filter(|offset| *offset < u32::MAX / 2);
        self.has_overflowed |= offset.is_none() && (ahead as i128) < self.longest;
        offset
    }

    pub(super) fn delay(&mut self, entries: u32, node: Node) -> Node {
        if entries == 0 || self.info(node).earliest == u32::MAX {
            node
        } else {
            self.store(Form::Delay(entries, node))
        }
    }

    pub(super) fn not(&mut self, node: Node) -> Node {
        match *self.form(node) {
            Form::Apply(Op::Not, ref inner) => inner[0],
            Form::Each(join @ (Join::All | Join::Any), body) => {
                let body = self.not(body);
                self.each(
                    if join == Join::All {
                        Join::Any
                    } else {
                        Join::All
                    },
                    body,
                )
            }
            _ => self.plain(Op::Not, smallvec![node]),
        }
    }

    pub(super) fn and(&mut self, a: Node, b: Node) -> Node {
        self.join(Join::All, &[a, b])
    }

    pub(super) fn or(&mut self, a: Node, b: Node) -> Node {
        self.join(Join::Any, &[a, b])
    }

    pub(super) fn choose(&mut self, test: Node, then: Node, otherwise: Node) -> Node {
        match (test, then, otherwise) {
            (Node::TRUE, ..) => then,
            (Node::FALSE, ..) => otherwise,
            // Any other constant is no truth value, and `not` has the error for it.
            _ if self.info(test).depends == Dependence::Constant => self.not(test),
            _ if then == otherwise => then,
            (_, _, Node::FALSE) => self.and(test, then),
            (_, Node::TRUE, _) => self.or(test, otherwise),
            (_, Node::FALSE, _) | (_, _, Node::TRUE) => {
                let denied = self.not(test);
                self.choose(denied, otherwise, then)
            }
            _ => self.store(Form::If(test, then, otherwise)),
        }
    }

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

    pub(super) fn join(&mut self, join: Join, parts: &[Node]) -> Node {
        match join {
            Join::Sum => {
                return self.linear(Number::ZERO, parts.iter().map(|part| (*part, Number::ONE)));
            }
            Join::Product => return self.product(parts),
            _ => {}
        }
        let (identity, mut flat) = (self.identity(join), Nodes::new());
        for part in parts.iter().filter(|part| **part != identity) {
            match self.form(*part) {
                Form::Join(inner, parts) if *inner == join => flat.extend_from_slice(parts),
                _ => flat.push(*part),
            }
        }
        if let Join::All | Join::Any = join {
            let decisive = if join == Join::All {
                Node::FALSE
            } else {
                Node::TRUE
            };
            if flat.contains(&decisive) {
                return decisive;
            }
            flat.iter_mut().for_each(|part| {
                *part = if self.value(*part).is_some() {
                    self.not(*part)
                } else {
                    *part
                }
            });
            if flat.iter().all(|part| self.is_fail(*part)) {
                flat.truncate(1);
            } else if !self.merge_limits(join, &mut flat) {
                return decisive;
            }
        } else if let Some(spoiled) = self.spoiled(&flat) {
            return spoiled;
        } else {
            flat = self.merge_constants(join, flat);
            self.drop_outdone(join, &mut flat);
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
            _ => self.store(Form::Join(join, flat)),
        }
    }

    /// The first part that is an error or does not exist.
    pub(super) fn spoiled(&self, parts: &[Node]) -> Option<Node> {
        parts
            .iter()
            .copied()
            .find(|part| *part == Node::MISSING || self.is_fail(*part))
    }

    fn merge_constants(&mut self, join: Join, mut parts: Nodes) -> Nodes {
        let known = if join == Join::Chain {
            parts
                .iter()
                .take_while(|part| self.value(**part).is_some())
                .count()
        } else {
            parts.len()
        };
        let mut values: Vec<Value> = parts[..known]
            .iter()
            .filter_map(|part| self.value(*part).cloned())
            .collect();
        if values.len() < 2 {
            return parts;
        }
        parts = parts
            .iter()
            .enumerate()
            .filter(|(at, part)| *at >= known || self.value(**part).is_none())
            .map(|(_, part)| *part)
            .collect();
        if !matches!(join, Join::Max | Join::Min) {
            values = values
                .iter()
                .flat_map(|list| list.to_entries().unwrap_or_default().to_vec())
                .collect();
        }
        if join != Join::Chain {
            sort(&mut values, |value| value, self.order.as_deref());
        }
        let merged = match join {
            Join::Max => values.pop().unwrap_or(Value::Missing),
            Join::Min => values.swap_remove(0),
            Join::Set => Value::list(values.into_iter().dedup()),
            _ => Value::list(values),
        };
        parts.insert(0, self.constant(merged));
        parts
    }

    /// A join of many parts that wait for different entries, nested so that a step touches only those that are due.
    pub(super) fn staged(&mut self, join: Join, parts: &[Node]) -> Node {
        const FEW: usize = 6;
        if parts.len() <= FEW || join == Join::Chain {
            return self.join(join, parts);
        }
        let due = |part: &Node| {
            Some(self.info(*part).earliest)
                .filter(|due| *due != u32::MAX)
                .unwrap_or(0)
        };
        let mut stages = parts
            .iter()
            .map(|part| (due(part), *part))
            .into_group_map()
            .into_iter()
            .sorted()
            .collect_vec();
        let (mut later, mut later_due) = (
            self.identity(join),
            stages.last().map_or(0, |stage| stage.0),
        );
        while let Some((due, mut stage)) = stages.pop() {
            stage
                .iter_mut()
                .for_each(|part| *part = self.shift(*part, -i64::from(due)));
            stage.push(self.delay(later_due - due, later));
            (later, later_due) = (self.join(join, &stage), due);
        }
        self.delay(later_due, later)
    }

    /// The same question about entries so many places later, or earlier if none of them matters before then.
    pub(super) fn shift(&mut self, node: Node, places: i64) -> Node {
        let moved = |ahead: u32| (i64::from(ahead) + places) as u32;
        self.rewrite(node, &mut |folds, node| match *folds.form(node) {
            _ if places == 0 || folds.info(node).earliest == u32::MAX => Some(node),
            Form::Read { ahead, field, sure } => {
                Some(folds.read(moved(ahead) as usize, field, sure))
            }
            Form::Exists(ahead) => Some(folds.exists(moved(ahead) as usize)),
            Form::Delay(entries, inner) => Some(folds.delay(moved(entries), inner)),
            Form::Each(..) | Form::Until { .. } | Form::Scan { .. } => {
                Some(folds.delay(moved(0), node))
            }
            _ => None,
        })
    }

    pub(super) fn each(&mut self, join: Join, body: Node) -> Node {
        let identity = self.identity(join);
        match join {
            _ if body == identity => identity,
            Join::All | Join::Any | Join::Max | Join::Min if self.value(body).is_some() => {
                let some = self.exists(0);
                self.choose(some, body, identity)
            }
            _ => self.store(Form::Each(join, body)),
        }
    }

    pub(super) fn settle(&mut self, node: Node) -> Node {
        match self.form(node) {
            Form::Nothing => Node::MISSING,
            Form::Const(..) | Form::Fail(_) => node,
            Form::Join(_, parts) if parts.iter().any(|part| self.value(*part).is_some()) => node,
            _ => self.store(Form::Settle(node)),
        }
    }

    pub(super) fn bind(&mut self, var: Node, value: Node, body: Node) -> Node {
        if self.info(body).vars & self.info(var).vars == 0 {
            body
        } else if self.info(value).depends == Dependence::Constant {
            self.substitute(body, var, value)
        } else {
            self.store(Form::Let { var, value, body })
        }
    }

    pub(super) fn substitute(&mut self, node: Node, var: Node, value: Node) -> Node {
        let bit = self.info(var).vars;
        self.rewrite(node, &mut |folds, node| {
            if node == var {
                Some(value)
            } else {
                (folds.info(node).vars & bit == 0).then_some(node)
            }
        })
    }

    /// What a view is for one entry.
    pub(super) fn look(&mut self, view: Node, entry: Node) -> Node {
        self.rewrite(view, &mut |folds, node| {
            matches!(folds.form(node), Form::Read { .. }).then_some(entry)
        })
    }

    pub(super) fn apply(&mut self, op: Op, parts: &[Node]) -> Node {
        // An entry that does not exist takes the whole list with it.
        let list = |part: &Node| match self.form(*part) {
            Form::Apply(Op::List(_), entries)
                if !entries.iter().any(|entry| self.may_miss(*entry)) =>
            {
                Some(entries)
            }
            _ => None,
        };
        match (op, parts) {
            (Op::Add, _) => self.join(Join::Sum, parts),
            (Op::Multiply, _) => self.product(parts),
            (Op::And, _) => self.join(Join::All, parts),
            (Op::Or, _) => self.join(Join::Any, parts),
            (Op::Not, [inner]) => self.not(*inner),
            (Op::If, [test, then, otherwise]) => self.choose(*test, *then, *otherwise),
            (Op::Negate, [inner]) => self.linear(Number::ZERO, [(*inner, Number::from(-1))]),
            (Op::Divide, [a, b])
                if self.as_number(*b).is_some_and(|divisor| !divisor.is_zero()) =>
            {
                let reciprocal = self.plain(Op::Divide, smallvec![Node::ONE, *b]);
                self.product(&[*a, reciprocal])
            }
            (Op::Modulo, [a, b]) => self.modulo(*a, *b),
            (Op::Test(test), [a, b]) => self.test(test, *a, *b),
            (Op::Part { part, parts }, [whole])
                if list(whole).is_some_and(|entries| entries.len() == parts) =>
            {
                list(whole).map_or(*whole, |entries| entries[part])
            }
            (Op::Index, [whole, index])
                if list(whole).is_some()
                    && self.as_number(*index).is_some_and(Number::is_integer) =>
            {
                let places = Value::list(
                    list(whole)
                        .iter()
                        .flat_map(|entries| 0..entries.len())
                        .map(Value::number),
                );
                let place = op
                    .apply(
                        &[
                            places,
                            self.value(*index).cloned().unwrap_or(Value::Missing),
                        ],
                        None,
                    )
                    .ok()
                    .and_then(|place| place.to_i128());
                place
                    .zip(list(whole))
                    .map_or(Node::MISSING, |(place, entries)| entries[place as usize])
            }
            (Op::Reduce(Reduce::Unique), [bag]) if self.has_twins(*bag) => Node::FALSE,
            _ => self.plain(op, parts.into()),
        }
    }

    fn has_twins(&self, bag: Node) -> bool {
        let Form::Join(Join::Bag, parts) = self.form(bag) else {
            return false;
        };
        parts
            .iter()
            .filter_map(|part| self.value(*part)?.to_entries().ok())
            .any(|known| known.windows(2).any(|pair| pair[0] == pair[1]))
    }

    /// An operator with no rule of its own, but that it is worked out on constants.
    pub(super) fn plain(&mut self, op: Op, parts: Nodes) -> Node {
        if let Some(values) = parts
            .iter()
            .map(|part| self.value(*part).cloned())
            .collect::<Option<SmallVec<[Value; 3]>>>()
        {
            return self.outcome(op.apply(&values, self.order.as_deref()));
        }
        match self.spoiled(&parts) {
            Some(Node::MISSING) if op.is_test() => Node::FALSE,
            Some(spoiled) => spoiled,
            None => self
                .by_cases(op, &parts)
                .unwrap_or_else(|| self.store(Form::Apply(op, parts))),
        }
    }

    /// Takes an operator into the branches of its one open part, so that a branch that is known keeps only the result.
    fn by_cases(&mut self, op: Op, parts: &[Node]) -> Option<Node> {
        let open = parts
            .iter()
            .positions(|part| self.value(*part).is_none())
            .exactly_one()
            .ok()?;
        let (inner, line) = match self.form(parts[open]) {
            Form::Linear(constant, terms) if terms.len() == 1 => {
                (terms[0].0, Some((constant.clone(), terms[0].1.clone())))
            }
            _ => (parts[open], None),
        };
        let Form::If(test, then, otherwise) = *self.form(inner) else {
            return None;
        };
        self.value(then).or(self.value(otherwise))?;
        let [then, otherwise] = [then, otherwise].map(|branch| {
            let mut parts = Nodes::from(parts);
            parts[open] = line.clone().map_or(branch, |(constant, factor)| {
                self.linear(constant, [(branch, factor)])
            });
            budget::deeper(|| self.apply(op, &parts))
        });
        Some(self.choose(test, then, otherwise))
    }

    pub(super) fn call(&mut self, code: usize, parts: Nodes) -> Node {
        match parts
            .iter()
            .map(|part| self.value(*part).cloned())
            .collect::<Option<Vec<Value>>>()
        {
            Some(values) => self.outcome(self.codes[code].call(&values)),
            None => parts
                .iter()
                .copied()
                .find(|part| self.is_fail(*part))
                .unwrap_or_else(|| self.store(Form::Call(code, parts))),
        }
    }

    /// A node of the same form with each part changed. A branch that is not taken is left alone.
    pub(super) fn rebuild(
        &mut self,
        node: Node,
        change: &mut impl FnMut(&mut Folds, Node) -> Node,
    ) -> Node {
        let form = self.form(node).clone();
        self.reworked += 1;
        if let Form::If(test, then, otherwise) = form {
            let test = change(self, test);
            let [then, otherwise] =
                [(then, Node::FALSE), (otherwise, Node::TRUE)].map(|(branch, unused)| {
                    if test == unused {
                        branch
                    } else {
                        change(self, branch)
                    }
                });
            return self.choose(test, then, otherwise);
        }
        let before = form.parts();
        self.reworked += before.len() as u64 / 3;
        let parts: Nodes = before.iter().map(|part| change(self, *part)).collect();
        match form {
            _ if parts == before => node,
            Form::Delay(entries, _) => self.delay(entries, parts[0]),
            Form::Settle(_) => self.settle(parts[0]),
            Form::Each(join, _) => self.each(join, parts[0]),
            Form::Linear(constant, terms) => self.linear(
                constant,
                parts.into_iter().zip(terms.into_iter().map(|term| term.1)),
            ),
            Form::Join(join, _) => self.join(join, &parts),
            Form::Apply(op, _) => self.apply(op, &parts),
            Form::Call(code, _) => self.call(code, parts),
            Form::Until { counts, sure, .. } => self.store(Form::Until {
                stop: parts[0],
                result: parts[1],
                counts,
                sure,
            }),
            Form::Let { var, .. } => self.bind(var, parts[0], parts[1]),
            Form::Scan { var, each, .. } => self.store(Form::Scan {
                total: parts[0],
                var,
                update: parts[1],
                each: each.map(|(join, _)| (join, parts[2])),
            }),
            _ => node,
        }
    }

    /// Replaces each outermost part that `replace` has a node for.
    pub(super) fn rewrite(
        &mut self,
        node: Node,
        replace: &mut impl FnMut(&mut Folds, Node) -> Option<Node>,
    ) -> Node {
        fn visit(
            folds: &mut Folds,
            node: Node,
            done: &mut FxHashMap<Node, Node>,
            replace: &mut impl FnMut(&mut Folds, Node) -> Option<Node>,
        ) -> Node {
            if let Some(known) = done.get(&node).copied().or_else(|| replace(folds, node)) {
                return known;
            }
            let result = budget::deeper(|| {
                folds.rebuild(node, &mut |folds, part| visit(folds, part, done, replace))
            });
            done.insert(node, result);
            result
        }
        visit(self, node, &mut FxHashMap::default(), replace)
    }
}
