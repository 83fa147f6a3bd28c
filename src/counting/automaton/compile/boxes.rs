//! Measures of what boxes hold. A box arrives as one entry, marked with how many items of each kind are in it.

use super::super::node::{Field, Form, Join, Node};
use super::Compiler;
use crate::counting::measure::{Measure, Op, Term, Test};

impl Compiler<'_> {
    pub(super) fn of_boxes(
        &mut self,
        measure: Measure,
        list: &Term,
        arguments: &[Term],
    ) -> Option<Node> {
        self.offers(Field::Contents).then_some(())?;
        match (measure, list, arguments) {
            (Measure::ShareBox | Measure::SplitUp, Term::Contents, [kind]) => {
                let (boxes, field) = (self.stream(list)?, self.held(kind)?);
                let held = self.folds.read(0, field, true);
                Some(if measure == Measure::SplitUp {
                    self.fold(&boxes, Join::All, &mut |this, _| {
                        this.folds.test(Test::AtMost, held, Node::ONE)
                    })
                } else {
                    let used = self.count(&boxes, &mut |this, _| {
                        this.folds.test(Test::AtMost, Node::ONE, held)
                    });
                    self.folds.test(Test::AtMost, used, Node::ONE)
                })
            }
            (Measure::BoxOf, Term::Contents, [item, names]) => {
                self.is_ordered = true;
                let (position, names) =
                    (self.at_box_of(item, Node::ZERO, true)?, self.node(names)?);
                Some(self.folds.apply(Op::Index, &[names, position]))
            }
            (
                Measure::ContentsOf,
                Term::Contents,
                [Term::Apply(Op::Measure(Measure::BoxOf), inner), _],
            ) => {
                let contents = self.folds.read(0, Field::Contents, true);
                self.at_box_of(inner.get(1)?, contents, false)
            }
            (Measure::ContentsOf, Term::Contents, [Term::Const(name), Term::Const(names)])
                if self.hoisted.is_none() =>
            {
                self.is_ordered = true;
                let at = usize::try_from(names.to_collection().ok()?.letter_of(name)?)
                    .ok()
                    .filter(|_| self.size.is_some())?;
                Some(self.folds.read(at, Field::Contents, true))
            }
            (Measure::CountOf | Measure::Has | Measure::AllOf, contents, [kind]) => {
                let contents = self.contents(contents)?;
                let field = self.held(kind)?;
                let (held, size) = (
                    self.asking(contents, field),
                    self.asking(contents, Field::Entry),
                );
                Some(match measure {
                    Measure::Has => self.folds.test(Test::AtMost, Node::ONE, held),
                    Measure::AllOf => self.folds.test(Test::Equal, held, size),
                    _ => held,
                })
            }
            _ => None,
        }
    }

    pub(super) fn box_size(&mut self, list: &Term) -> Option<Node> {
        self.contents(list)
            .map(|contents| self.asking(contents, Field::Entry))
    }

    /// The node of a term that is the contents of one box.
    fn contents(&mut self, term: &Term) -> Option<Node> {
        (self.offers(Field::Contents)
            && matches!(
                term,
                Term::Var(_) | Term::Apply(Op::Measure(Measure::ContentsOf), _)
            ))
        .then_some(())?;
        let node = self.node(term)?;
        let read = if let Form::Until { result, .. } = self.folds.form(node) {
            *result
        } else {
            node
        };
        matches!(
            self.folds.form(read),
            Form::Read {
                field: Field::Contents,
                ..
            }
        )
        .then_some(node)
    }

    /// The same box, with another field read from it.
    fn asking(&mut self, contents: Node, field: Field) -> Node {
        self.folds
            .rewrite(contents, &mut |folds, node| match *folds.form(node) {
                Form::Read {
                    ahead,
                    field: Field::Contents,
                    sure,
                } => Some(folds.read(ahead as usize, field, sure)),
                _ => None,
            })
    }

    /// Only an item that was checked when the query was read is a constant here, so it is in exactly one box.
    fn at_box_of(&mut self, item: &Term, result: Node, counts: bool) -> Option<Node> {
        let field = self.held(item).filter(|_| self.hoisted.is_none())?;
        let held = self.folds.read(0, field, true);
        let stop = self.folds.test(Test::AtMost, Node::ONE, held);
        Some(self.folds.store(Form::Until {
            stop,
            result,
            counts,
            sure: true,
        }))
    }

    fn held(&mut self, kind: &Term) -> Option<Field> {
        let kind = kind.constant()?;
        if !self.kinds.contains(kind) {
            self.kinds.push(kind.clone());
        }
        self.kinds
            .iter()
            .position(|known| known == kind)
            .map(Field::Held)
    }
}
