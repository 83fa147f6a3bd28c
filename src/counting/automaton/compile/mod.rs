//! Turns a term into a node, using the fields that a model offers. It declines a term that needs the whole member.

mod boxes;
mod comparison;
mod measures;
mod reduce;
mod stream;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::bounds::Bounds;
use super::node::{Field, Folds, Form, Join, Node, Nodes};
use crate::counting::budget;
use crate::counting::family::Family;
use crate::counting::measure::{Callable, Function, Member, Op, Reduce, Term, Test, Variable};
use crate::counting::value::{Collection, Value};

/// What a model can say of each entry, beyond its class.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Offers<'a> {
    pub fields: &'a [Field],
    /// Equal entries come one after another.
    pub is_grouped: bool,
}

/// A condition, or a key under a condition, ready to be stepped.
pub(crate) struct Program {
    pub folds: Folds,
    pub root: Node,
    pub(super) condition: Node,
    /// The node of a prefix that can lead to no member.
    pub dead: Node,
    fields: BTreeSet<Field>,
    /// The kinds that `Field::Held` counts.
    pub kinds: Vec<Value>,
    /// Whether the order of the entries matters.
    pub is_ordered: bool,
    /// A guess at how many more states it has than one that keeps a single running total.
    pub burden: f64,
    /// How many counts of kinds it keeps side by side.
    pub tallies: usize,
}

struct Compiler<'a> {
    folds: Folds,
    offers: Offers<'a>,
    family: &'a Family,
    size: Option<usize>,
    alphabet: Option<Arc<Collection>>,
    /// Each variable's node, and whether that is relative to a position that moves.
    variables: Vec<(Variable, Node, bool)>,
    /// In a body that starts at each position: the measures of the whole member that it uses, to be bound outside.
    hoisted: Option<Vec<(Node, Node)>>,
    /// Only a remainder is wanted of the term at hand.
    is_for_remainder: bool,
    kinds: Vec<Value>,
    is_ordered: bool,
    burden: f64,
    tallies: usize,
}

impl Program {
    pub fn compile(
        family: &Family,
        order: Option<Arc<Collection>>,
        condition: &Term,
        key: Option<&Term>,
        offers: Offers,
    ) -> Option<Program> {
        let (facts, alphabet) = (family.facts(), family.alphabet());
        let entries = alphabet.as_deref().map_or(
            Bounds {
                may_miss: false,
                ..Bounds::ANYTHING
            },
            Bounds::of_items,
        );
        let folds = Folds::new(order, entries, facts.longest.or(facts.size));
        let mut compiler = Compiler {
            folds,
            offers,
            family,
            size: facts.size,
            alphabet,
            variables: Vec::new(),
            hoisted: None,
            is_for_remainder: false,
            kinds: Vec::new(),
            is_ordered: false,
            burden: 1.0,
            tallies: 0,
        };
        let condition = compiler.node(condition)?;
        let (root, dead) = match key {
            None => (condition, Node::FALSE),
            Some(key) => compiler.node(key).map(|key| {
                (
                    compiler.folds.choose(condition, key, Node::NOTHING),
                    Node::NOTHING,
                )
            })?,
        };
        let Compiler {
            folds,
            kinds,
            is_ordered,
            burden,
            tallies,
            ..
        } = compiler;
        let read = |node| {
            if let Form::Read { field, .. } = folds.form(node) {
                Some(*field)
            } else {
                None
            }
        };
        let fields: BTreeSet<Field> = folds
            .inside(root, |_| false)
            .into_iter()
            .filter_map(read)
            .collect();
        (!fields.contains(&Field::Contents) && !folds.has_overflowed).then_some(Program {
            folds,
            root,
            condition,
            dead,
            fields,
            kinds,
            is_ordered,
            burden,
            tallies,
        })
    }

    /// What is left of `node` after an event.
    #[inline]
    pub fn step(&mut self, node: Node, event: super::Event) -> Node {
        self.folds.step(node, event)
    }

    /// The value for a member that ends at `node`, or none if it fails the condition of a key.
    pub fn finish(&mut self, node: Node) -> crate::counting::fault::Result<Option<Value>> {
        self.folds.finish(node)
    }

    /// Roughly the memory in use.
    pub fn bytes(&self) -> usize {
        self.folds.bytes()
    }

    pub fn reads(&self, field: Field) -> bool {
        self.fields.contains(&field)
    }

    /// The arrival of an entry. Fields that are never read are dropped, so that more events are the same.
    pub fn event(
        &mut self,
        entry: Node,
        marks: impl IntoIterator<Item = (Field, i128)>,
    ) -> super::Event {
        let mut fields: Vec<(Field, Node)> = self
            .reads(Field::Entry)
            .then_some((Field::Entry, entry))
            .into_iter()
            .collect();
        fields.extend(
            marks
                .into_iter()
                .filter(|(field, _)| self.fields.contains(field))
                .map(|(field, mark)| (field, self.folds.number(mark))),
        );
        self.folds.entry(fields)
    }
}

impl Compiler<'_> {
    fn offers(&self, field: Field) -> bool {
        self.offers.fields.contains(&field)
    }

    fn node(&mut self, term: &Term) -> Option<Node> {
        budget::poll().ok()?;
        if self.hoisted.is_some() && self.is_of_whole_member(term) {
            return self.hoist(term);
        }
        budget::deeper(|| match term {
            Term::Const(value) => Some(self.folds.constant(value.clone())),
            Term::Fail(fault) => Some(self.folds.outcome(Err(fault.clone()))),
            Term::Var(var) => self
                .variables
                .iter()
                .rfind(|bound| bound.0.id == var.id)
                .map(|bound| bound.1),
            Term::Entries(_) | Term::Contents => None,
            Term::Map(..) => self
                .reduce(Reduce::List, term)
                .or_else(|| self.closure(term)),
            Term::Call(code, arguments) => self
                .nodes(arguments)
                .map(|arguments| self.call(code.clone(), arguments)),
            Term::Apply(op, arguments) => self
                .special(*op, arguments)
                .or_else(|| self.general(*op, arguments))
                .or_else(|| self.closure(term)),
        })
    }

    /// Whether a term depends on the member, but not on the position at which a body starts.
    fn is_of_whole_member(&self, term: &Term) -> bool {
        let mut used = self.variables_in(term);
        !used.clone().any(|(.., moves)| *moves)
            && (term.reads_member() || used.any(|(_, node, _)| !self.folds.is_settled(*node)))
    }

    fn variables_in(&self, term: &Term) -> impl Iterator<Item = &(Variable, Node, bool)> + Clone {
        self.variables.iter().filter(|(bound, ..)| {
            term.has(&|term| matches!(term, Term::Var(var) if var.id == bound.id))
        })
    }

    fn nodes(&mut self, terms: &[Term]) -> Option<Nodes> {
        terms.iter().map(|term| self.node(term)).collect()
    }

    /// A variable for a measure of the whole member, which runs from the first entry whenever the body starts.
    fn hoist(&mut self, term: &Term) -> Option<Node> {
        let hoisted = self.hoisted.take();
        let value = self.node(term);
        self.hoisted = hoisted;
        let var = self.folds.fresh_var(self.folds.bounds(value?));
        self.hoisted.as_mut()?.push((var, value?));
        self.burden *= 30.0;
        Some(var)
    }

    fn call(&mut self, code: Callable, arguments: Nodes) -> Node {
        self.folds.codes.push(code);
        self.folds.call(self.folds.codes.len() - 1, arguments)
    }

    /// A term that reads only variables, left to the ordinary evaluator.
    fn closure(&mut self, term: &Term) -> Option<Node> {
        if term.reads_member() {
            return None;
        }
        let (ids, used): (Vec<u32>, Vec<Term>) = self
            .variables_in(term)
            .map(|(variable, ..)| (variable.id, Term::Var(variable.clone())))
            .unzip();
        let arguments = self.nodes(&used)?;
        let (term, order) = (term.clone(), self.folds.order.clone());
        let code = move |values: &[Value]| {
            term.evaluate_with(
                &Member::of([]),
                order.as_deref(),
                ids.iter().copied().zip(values.iter().cloned()).collect(),
            )
        };
        Some(self.call(Callable(Arc::new(code)), arguments))
    }

    /// The operators that look into a list of the member's.
    fn special(&mut self, op: Op, arguments: &[Term]) -> Option<Node> {
        match (op, arguments) {
            (Op::Test(test), [a, b]) => self.list_test(test, a, b),
            (Op::Index, [list, index]) => self.index(list, index),
            (Op::Slice, _) => self.reduce(Reduce::List, &Term::of(op, arguments)),
            (Op::Reduce(reduce), [list]) => self.reduce(reduce, list),
            (Op::Measure(measure), [list, rest @ ..]) => self
                .of_boxes(measure, list, rest)
                .or_else(|| self.measure(measure, list, rest)),
            _ => None,
        }
    }

    fn general(&mut self, op: Op, arguments: &[Term]) -> Option<Node> {
        // What reduces a list of the member's has had its try, and a second at each level would be exponential.
        if matches!(
            (op, arguments),
            (Op::Reduce(_), [Term::Map(..) | Term::Apply(Op::List(_), _)])
        ) {
            return None;
        }
        let takes_remainder = matches!(
            op,
            Op::Modulo | Op::Test(Test::Divides) | Op::Function(Function::Gcd)
        );
        let outer = std::mem::replace(&mut self.is_for_remainder, takes_remainder);
        let parts = self.nodes(arguments);
        self.is_for_remainder = outer;
        let parts = parts?;
        Some(match (op, &parts[..]) {
            (Op::Test(test), [a, b]) => self.test(test, *a, *b),
            (Op::Modulo, [a, b]) => self.folds.deep_modulo(*a, *b),
            (Op::Function(Function::Gcd), [open, modulus] | [modulus, open])
                if self.folds.whole_modulus(*open, *modulus).is_some() =>
            {
                let remainder = self.folds.deep_modulo(*open, *modulus);
                self.folds.apply(op, &[remainder, *modulus])
            }
            (Op::And, _) => self.folds.staged(Join::All, &parts),
            (Op::Or, _) => self.folds.staged(Join::Any, &parts),
            (Op::Add, _) => self.folds.staged(Join::Sum, &parts),
            _ => self.folds.apply(op, &parts),
        })
    }
}
