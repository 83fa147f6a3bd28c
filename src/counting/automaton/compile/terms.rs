//! Compiles any term, by handing it to the first rule that takes it.

use std::sync::Arc;

use super::compiler::{BURDEN_OF_A_VARIABLE, Binding, Compiler, Hoisted};
use crate::counting::automaton::form::Join;
use crate::counting::automaton::node::{Node, Nodes};
use crate::counting::budget;
use crate::counting::measure::{Callable, Function, Member, Op, Reduce, Term, Test};
use crate::counting::value::Value;

impl Compiler<'_> {
    pub(super) fn node(&mut self, term: &Term) -> Option<Node> {
        budget::poll().ok()?;
        if self.is_in_loop() && self.is_loop_invariant(term) {
            return self.hoist(term);
        }
        budget::deeper(|| self.node_in_place(term))
    }

    pub(super) fn nodes(&mut self, terms: &[Term]) -> Option<Nodes> {
        terms.iter().map(|term| self.node(term)).collect()
    }

    fn node_in_place(&mut self, term: &Term) -> Option<Node> {
        match term {
            Term::Const(value) => Some(self.store.constant(value.clone())),
            Term::Fail(fault) => Some(self.store.outcome(Err(fault.clone()))),
            Term::Var(var) => {
                let binding = self
                    .variables
                    .iter()
                    .rfind(|binding| binding.variable.id == var.id)?;
                Some(binding.node)
            }
            Term::Entries(_) | Term::Contents => None,
            Term::Map(..) => self
                .reduce(Reduce::List, term)
                .or_else(|| self.closure(term)),
            Term::Call(callable, arguments) => {
                let arguments = self.nodes(arguments)?;
                Some(self.call(callable.clone(), arguments))
            }
            Term::Apply(op, arguments) => self
                .list_operator(*op, arguments)
                .or_else(|| self.value_operator(*op, arguments))
                .or_else(|| self.closure(term)),
        }
    }

    /// Whether a term depends on the member, but not on the entry at which a loop's body starts.
    fn is_loop_invariant(&self, term: &Term) -> bool {
        if self.bindings_in(term).any(|binding| binding.moves) {
            return false;
        }
        term.reads_member()
            || self
                .bindings_in(term)
                .any(|binding| !self.store.is_settled(binding.node))
    }

    /// The variables in scope that a term uses.
    fn bindings_in(&self, term: &Term) -> impl Iterator<Item = &Binding> {
        self.variables.iter().filter(|binding| {
            let id = binding.variable.id;
            term.has(&|part| matches!(part, Term::Var(var) if var.id == id))
        })
    }

    /// Compiles a term outside the loop, and gives the variable that stands for it inside.
    fn hoist(&mut self, term: &Term) -> Option<Node> {
        let hoisted = self.hoisted.take();
        let value = self.node(term);
        self.hoisted = hoisted;
        let value = value?;
        let var = self.store.fresh_var(self.store.bounds(value));
        self.hoisted.as_mut()?.push(Hoisted { var, value });
        self.burden *= BURDEN_OF_A_VARIABLE;
        Some(var)
    }

    fn call(&mut self, callable: Callable, arguments: Nodes) -> Node {
        let index = self.store.callables.len();
        self.store.callables.push(callable);
        self.store.call(index, arguments)
    }

    /// A term that reads only variables, left to the ordinary evaluator.
    fn closure(&mut self, term: &Term) -> Option<Node> {
        if term.reads_member() {
            return None;
        }
        let mut ids = Vec::new();
        let mut used = Vec::new();
        for binding in self.bindings_in(term) {
            ids.push(binding.variable.id);
            used.push(Term::Var(binding.variable.clone()));
        }
        let arguments = self.nodes(&used)?;
        let term = term.clone();
        let evaluate = move |values: &[Value]| {
            let bound = ids.iter().copied().zip(values.iter().cloned());
            term.evaluate_with(&Member::of([]), bound.collect())
        };
        Some(self.call(Callable(Arc::new(evaluate)), arguments))
    }

    /// An operator that looks into a list made from the member.
    pub(super) fn list_operator(&mut self, op: Op, arguments: &[Term]) -> Option<Node> {
        match (op, arguments) {
            (Op::Test(test), [left, right]) => self.list_test(test, left, right),
            (Op::Index, [list, index]) => self.index(list, index),
            (Op::Slice, _) => self.reduce(Reduce::List, &Term::of(op, arguments)),
            (Op::Reduce(reduce), [list]) => self.reduce(reduce, list),
            (Op::Measure(measure), [list, rest @ ..]) => self
                .measure_of_boxes(measure, list, rest)
                .or_else(|| self.measure(measure, list, rest)),
            _ => None,
        }
    }

    /// Any operator, on the nodes of its arguments.
    fn value_operator(&mut self, op: Op, arguments: &[Term]) -> Option<Node> {
        // `list_operator` has had its try at these, and a second at each level is exponential.
        if let (Op::Reduce(_), [Term::Map(..) | Term::Apply(Op::List(_), _)]) = (op, arguments) {
            return None;
        }
        let was_for_remainder = self.is_for_remainder;
        self.is_for_remainder = matches!(
            op,
            Op::Modulo | Op::Test(Test::Divides) | Op::Function(Function::Gcd)
        );
        let parts = self.nodes(arguments);
        self.is_for_remainder = was_for_remainder;
        Some(self.apply(op, &parts?))
    }

    /// Applies an operator, by the rules that are too dear to repeat at every step.
    fn apply(&mut self, op: Op, parts: &[Node]) -> Node {
        match (op, parts) {
            (Op::Test(test), [left, right]) => self.test(test, *left, *right),
            (Op::Modulo, [dividend, modulus]) => self.store.deep_modulo(*dividend, *modulus),
            // gcd(x, m) = gcd(x mod m, m).
            (Op::Function(Function::Gcd), [open, modulus] | [modulus, open])
                if self.store.integer_modulus(*open, *modulus).is_some() =>
            {
                let remainder = self.store.deep_modulo(*open, *modulus);
                self.store.apply(op, &[remainder, *modulus])
            }
            (Op::And, _) => self.store.staged_join(Join::All, parts),
            (Op::Or, _) => self.store.staged_join(Join::Any, parts),
            (Op::Add, _) => self.store.staged_join(Join::Sum, parts),
            _ => self.store.apply(op, parts),
        }
    }
}
