//! `distribute` and `groups`, which are four families as items and boxes are told apart or not.

use std::sync::Arc;

use crate::counting::family::{Boxes, Distributions, Family, Partitions, Solutions};
use crate::counting::measure::{Sort, Term, Test};
use crate::counting::value::{Builder, Collection, Value};
use crate::diagnostic::Problem;
use crate::eval::expression::Want;
use crate::eval::scope::{At, Result, Scope, refuse};
use crate::eval::subject::{Subject, Vocabulary};
use crate::syntax::tree::Expr;

/// What follows `into`.
struct Into {
    names: Arc<Collection>,
    number: i128,
    sizes: Option<Vec<i128>>,
}

impl Scope {
    fn boxes(&self, expr: &Expr) -> Result<Into> {
        let value = self.settle(self.term_as(expr, Want::Members)?, expr.span)?;
        let sizes = match &value {
            Value::List(list)
                if Sort::of(&value).inner() == Sort::Number || list.entries.is_empty() =>
            {
                Some(
                    list.entries
                        .iter()
                        .map(|size| self.size_of(size, expr.span))
                        .collect::<Result<Vec<_>>>()?,
                )
            }
            _ => None,
        };
        let names = sizes
            .as_ref()
            .map_or(value, |sizes| Value::number(sizes.len()))
            .to_collection()
            .at(expr.span)?;
        if let Some(run) = names.runs().iter().find(|run| run.copies > 1) {
            let plain = names.without_copies().brief();
            let help = format!(
                "for a box of a set size write `into {plain} where {} = {}`; for boxes that are alike, `into {} identical`",
                run.first,
                run.copies,
                names.size()
            );
            let problem = Problem::error(
                expr.span,
                format!("the box `{}` is named more than once", run.first),
            );
            return refuse(
                problem
                    .with_help(help)
                    .with_fix(expr.span, format!("{} identical", names.size())),
            );
        }
        Ok(Into {
            number: self.size_of(&Value::Number(names.size()), expr.span)?,
            names,
            sizes,
        })
    }

    pub(super) fn distribute(
        &self,
        items: &Expr,
        identical_items: bool,
        boxes: &Expr,
        identical_boxes: bool,
    ) -> Result<Subject> {
        let into = self.boxes(boxes)?;
        if !identical_items {
            let kind = if identical_boxes {
                Boxes::Identical(into.number)
            } else {
                Boxes::Named(into.number)
            };
            return self.of_items("distribute", items, kind, into);
        }
        let total = self.size(items)?;
        let family: Family = match identical_boxes {
            true => Family::from(Partitions {
                total,
                parts: Some(into.number),
                are_boxes: true,
            }),
            false => Family::from(Solutions::in_boxes(total, into.number)),
        };
        let mut subject = Subject::new(Vocabulary {
            boxes: Some(into.names),
            ..Vocabulary::of("distribute", family)
        });
        if let Some(mut sizes) = into.sizes {
            sizes.sort_by_key(|size| if identical_boxes { -size } else { 0 });
            subject.require(Term::of(
                Test::Equal,
                [
                    Term::Entries(Sort::Number),
                    Term::Const(Value::list(sizes.into_iter().map(Value::number))),
                ],
            ));
            subject
                .clauses
                .push(format!("of sizes {}", self.text(boxes.span)));
        }
        Ok(subject)
    }

    pub(super) fn groups(&self, items: &Expr, into: Option<&Expr>) -> Result<Subject> {
        let Some(expr) = into else {
            let names = Arc::new(Collection::range(
                &1.into(),
                &self.collection(items)?.size(),
            ));
            return self.of_items(
                "groups",
                items,
                Boxes::Groups(None),
                Into {
                    names,
                    number: 0,
                    sizes: None,
                },
            );
        };
        if matches!(self.value(expr)?, Value::Collection(_) | Value::Text(_)) {
            let problem = Problem::error(
                expr.span,
                "groups have no names, so `into` takes how many there are or a list of their sizes",
            );
            return refuse(problem.with_help(format!(
                "for named groups write `distribute {} into {} where min >= 1`; for several numbers of groups, `where size in …`",
                self.text(items.span),
                self.text(expr.span)
            )));
        }
        let into = self.boxes(expr)?;
        self.of_items("groups", items, Boxes::Groups(Some(into.number)), into)
    }

    fn of_items(
        &self,
        base: &'static str,
        expr: &Expr,
        boxes: Boxes,
        into: Into,
    ) -> Result<Subject> {
        let items = self.collection(expr)?;
        let size = self.size_of(&Value::Number(items.size()), expr.span)?;
        let mut order = Builder::default();
        order.splice(&items);
        order.splice(&into.names);
        let vocabulary = Vocabulary::of(
            base,
            Family::from(Distributions::new(items.clone(), size, boxes, into.sizes)),
        );
        Ok(Subject::new(Vocabulary {
            entry: Sort::Number,
            items: Some(items),
            order: Some(Arc::new(order.finish())),
            boxes: Some(into.names),
            ..vocabulary
        }))
    }
}
