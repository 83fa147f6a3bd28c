//! Measures of what boxes hold. A box arrives as one entry, which is its size, with a field for how
//! many items of each kind are in it.

use super::compiler::Compiler;
use crate::counting::automaton::event::Field;
use crate::counting::automaton::form::{Form, Join, Until};
use crate::counting::automaton::node::Node;
use crate::counting::measure::{Measure, Op, Term, Test};
use crate::counting::value::Value;

impl Compiler<'_> {
    pub(super) fn measure_of_boxes(
        &mut self,
        measure: Measure,
        list: &Term,
        arguments: &[Term],
    ) -> Option<Node> {
        if !self.offers(Field::Contents) {
            return None;
        }
        match (measure, list, arguments) {
            (Measure::ShareBox, Term::Contents, [kind]) => self.is_in_one_box(kind),
            (Measure::SplitUp, Term::Contents, [kind]) => self.is_split_up(kind),
            (Measure::BoxOf, Term::Contents, [item, names]) => self.name_of_box(item, names),
            (
                Measure::ContentsOf,
                Term::Contents,
                [Term::Apply(Op::Measure(Measure::BoxOf), box_of), _],
            ) => self.contents_of_box_with(box_of.get(1)?),
            (Measure::ContentsOf, Term::Contents, [Term::Const(name), Term::Const(names)]) => {
                self.contents_of_named_box(name, names)
            }
            (Measure::CountOf | Measure::Has | Measure::AllOf, contents, [kind]) => {
                self.measure_of_one_box(measure, contents, kind)
            }
            _ => None,
        }
    }

    /// The size of a list that is the contents of one box.
    pub(super) fn box_size(&mut self, list: &Term) -> Option<Node> {
        let contents = self.contents(list)?;
        Some(self.field_of_box(contents, Field::Entry))
    }

    /// That at most one box holds any item of a kind.
    fn is_in_one_box(&mut self, kind: &Term) -> Option<Node> {
        let boxes = self.stream(&Term::Contents)?;
        let held = self.held_in_next_box(kind)?;
        let used = self.count(&boxes, &mut |this, _| {
            this.store.test(Test::AtMost, Node::ONE, held)
        });
        Some(self.store.test(Test::AtMost, used, Node::ONE))
    }

    /// That no box holds two items of a kind.
    fn is_split_up(&mut self, kind: &Term) -> Option<Node> {
        let boxes = self.stream(&Term::Contents)?;
        let held = self.held_in_next_box(kind)?;
        Some(self.join_mapped(&boxes, Join::All, &mut |this, _| {
            this.store.test(Test::AtMost, held, Node::ONE)
        }))
    }

    /// The name of the box that holds an item.
    fn name_of_box(&mut self, item: &Term, names: &Term) -> Option<Node> {
        self.is_ordered = true;
        let stop = self.next_box_holds(item)?;
        let position = self.store.intern(Form::Until(Until {
            stop,
            result: Node::ZERO,
            counts: true,
            sure: true,
        }));
        let names = self.node(names)?;
        Some(self.store.apply(Op::Index, &[names, position]))
    }

    fn contents_of_box_with(&mut self, item: &Term) -> Option<Node> {
        let result = self.store.read(0, Field::Contents, true);
        let stop = self.next_box_holds(item)?;
        Some(self.store.intern(Form::Until(Until {
            stop,
            result,
            counts: false,
            sure: true,
        })))
    }

    fn contents_of_named_box(&mut self, name: &Value, names: &Value) -> Option<Node> {
        if self.is_in_loop() {
            return None;
        }
        self.is_ordered = true;
        let letter = names.to_collection().ok()?.letter_of(name)?;
        let ahead = usize::try_from(letter).ok()?;
        let has_every_box = self.size.is_some();
        has_every_box.then(|| self.store.read(ahead, Field::Contents, true))
    }

    /// `count`, `has` or `all` of a kind, in the contents of one box.
    fn measure_of_one_box(
        &mut self,
        measure: Measure,
        contents: &Term,
        kind: &Term,
    ) -> Option<Node> {
        let contents = self.contents(contents)?;
        let field = self.field_for(kind)?;
        let held = self.field_of_box(contents, field);
        let size = self.field_of_box(contents, Field::Entry);
        match measure {
            Measure::CountOf => Some(held),
            Measure::Has => Some(self.store.test(Test::AtMost, Node::ONE, held)),
            Measure::AllOf => Some(self.store.test(Test::Equal, held, size)),
            _ => None,
        }
    }

    /// The node of a term that is the contents of one box.
    fn contents(&mut self, term: &Term) -> Option<Node> {
        let may_be_contents = matches!(
            term,
            Term::Var(_) | Term::Apply(Op::Measure(Measure::ContentsOf), _)
        );
        if !self.offers(Field::Contents) || !may_be_contents {
            return None;
        }
        let node = self.node(term)?;
        let read = match self.store.form(node) {
            Form::Until(until) => until.result,
            _ => node,
        };
        match self.store.form(read) {
            Form::Read {
                field: Field::Contents,
                ..
            } => Some(node),
            _ => None,
        }
    }

    /// The same box, with another field read from it in place of its contents.
    fn field_of_box(&mut self, contents: Node, field: Field) -> Node {
        self.store
            .rewrite(contents, &mut |store, node| match *store.form(node) {
                Form::Read {
                    ahead,
                    field: Field::Contents,
                    sure,
                } => Some(store.read(ahead as usize, field, sure)),
                _ => None,
            })
    }

    /// Only an item that was checked when the query was read is a constant here, so this holds for
    /// exactly one box.
    fn next_box_holds(&mut self, item: &Term) -> Option<Node> {
        let field = self.field_for(item)?;
        if self.is_in_loop() {
            return None;
        }
        let held = self.store.read(0, field, true);
        Some(self.store.test(Test::AtMost, Node::ONE, held))
    }

    /// How many items of a kind the next box holds.
    fn held_in_next_box(&mut self, kind: &Term) -> Option<Node> {
        let field = self.field_for(kind)?;
        Some(self.store.read(0, field, true))
    }

    /// The field that counts a constant kind, which the model is then asked to supply.
    fn field_for(&mut self, kind: &Term) -> Option<Field> {
        let kind = kind.constant()?;
        if let Some(known) = self.kinds.iter().position(|known| known == kind) {
            return Some(Field::Held(known));
        }
        self.kinds.push(kind.clone());
        Some(Field::Held(self.kinds.len() - 1))
    }
}
