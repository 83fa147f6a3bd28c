//! `distribute` and `groups`, which are four families as items and boxes are told apart or not.

use std::cmp::Reverse;
use std::sync::Arc;

use super::operands::Operands;
use crate::builtins::FamilyWord;
use crate::counting::family::{Boxes, Distributions, Family, Partitions, Solutions};
use crate::counting::measure::{Sort, Term, Test};
use crate::counting::value::{Collection, Value};
use crate::diagnostic::{Problem, Span};
use crate::eval::object::Want;
use crate::eval::scope::Scope;
use crate::eval::stop::{At, Result, refuse};
use crate::eval::subject::{Subject, Vocabulary};
use crate::syntax::tree::Expr;

/// The boxes or groups that the items go into.
struct Destination {
    names: Arc<Collection>,
    number: i128,
    /// How many items each holds, if that is given.
    sizes: Option<Vec<i128>>,
}

impl Scope {
    /// `distribute items [identical] into boxes [identical]`
    pub(super) fn distribute(&self, operands: &mut Operands) -> Result<Subject> {
        let items = operands.expr()?;
        let are_items_identical = operands.flag()?;
        let boxes = operands.expr()?;
        let are_boxes_identical = operands.flag()?;
        if are_items_identical {
            return self.distribute_identical(items, boxes, are_boxes_identical);
        }
        let destination = self.destination(boxes)?;
        let boxes = if are_boxes_identical {
            Boxes::Identical(destination.number)
        } else {
            Boxes::Named(destination.number)
        };
        self.distribute_distinct(FamilyWord::Distribute, items, boxes, destination)
    }

    /// With identical items a member is only how many each box holds: a solution of a sum, or a
    /// partition if the boxes are identical too.
    fn distribute_identical(
        &self,
        items: &Expr,
        boxes: &Expr,
        are_boxes_identical: bool,
    ) -> Result<Subject> {
        let destination = self.destination(boxes)?;
        let total = self.size(items)?;
        let family = if are_boxes_identical {
            Family::from(Partitions {
                total,
                parts: Some(destination.number),
                are_boxes: true,
            })
        } else {
            Family::from(Solutions::in_boxes(total, destination.number))
        };
        let mut vocabulary = Vocabulary::new(FamilyWord::Distribute, family);
        vocabulary.boxes = Some(destination.names);
        let mut subject = Subject::new(vocabulary);
        if let Some(mut sizes) = destination.sizes {
            if are_boxes_identical {
                // A partition has its largest part first.
                sizes.sort_by_key(|&size| Reverse(size));
            }
            let sizes = Term::Const(Value::list(sizes.into_iter().map(Value::number)));
            subject.require(Term::of(Test::Equal, [Term::Entries(Sort::Number), sizes]));
            subject
                .clauses
                .push(format!("of sizes {}", self.text(boxes.span)));
        }
        Ok(subject)
    }

    /// `groups items [into groups]`
    pub(super) fn groups(&self, items: &Expr, into: Option<&Expr>) -> Result<Subject> {
        let Some(groups) = into else {
            return self.any_number_of_groups(items);
        };
        if matches!(self.value(groups)?, Value::Collection(_) | Value::Text(_)) {
            return refuse(self.named_groups(items, groups));
        }
        let destination = self.destination(groups)?;
        let boxes = Boxes::Groups(Some(destination.number));
        self.distribute_distinct(FamilyWord::Groups, items, boxes, destination)
    }

    /// There are at most as many groups as items.
    fn any_number_of_groups(&self, items: &Expr) -> Result<Subject> {
        let most = self.collection(items)?.size();
        let destination = Destination {
            names: Arc::new(Collection::range(&1.into(), &most)),
            number: 0,
            sizes: None,
        };
        self.distribute_distinct(FamilyWord::Groups, items, Boxes::Groups(None), destination)
    }

    /// The error for `groups 6 into {a, b}`.
    fn named_groups(&self, items: &Expr, groups: &Expr) -> Problem {
        let message =
            "groups have no names, so `into` takes how many there are or a list of their sizes";
        let help = format!(
            "for named groups write `distribute {} into {} where min >= 1`; \
             for several numbers of groups, `where size in …`",
            self.text(items.span),
            self.text(groups.span)
        );
        Problem::error(groups.span, message).with_help(help)
    }

    /// The ways to put each of some distinct items in a box.
    fn distribute_distinct(
        &self,
        word: FamilyWord,
        source: &Expr,
        boxes: Boxes,
        destination: Destination,
    ) -> Result<Subject> {
        let items = self.collection(source)?;
        let size = self.size_of(&Value::Number(items.size()), source.span)?;
        let family = Distributions::new(items.clone(), size, boxes, destination.sizes);
        Ok(Subject::new(Vocabulary {
            entry: Sort::Number,
            items: Some(items),

            boxes: Some(destination.names),
            ..Vocabulary::new(word, family.into())
        }))
    }

    /// What follows `into`: how many boxes there are, their names, or a list of their sizes.
    fn destination(&self, expr: &Expr) -> Result<Destination> {
        let value = self.settle(self.term_as(expr, Want::Members)?, expr.span)?;
        let sizes = self.listed_sizes(&value, expr.span)?;
        let boxes = match &sizes {
            Some(sizes) => Value::number(sizes.len()),
            None => value,
        };
        let names = boxes.to_collection().at(expr.span)?;
        refuse_repeated_box(&names, expr.span)?;
        refuse_chances(&names, expr.span)?;
        Ok(Destination {
            number: self.size_of(&Value::Number(names.size()), expr.span)?,
            names,
            sizes,
        })
    }

    /// The entries of a list of numbers. Any other value gives no sizes.
    fn listed_sizes(&self, value: &Value, span: Span) -> Result<Option<Vec<i128>>> {
        let Value::List(list) = value else {
            return Ok(None);
        };
        if Sort::of(value).inner() != Sort::Number && !list.entries.is_empty() {
            return Ok(None);
        }
        let sizes = list.entries.iter().map(|size| self.size_of(size, span));
        sizes.collect::<Result<_>>().map(Some)
    }
}

/// Refuses `into {a: 2, b: 3}`, where the numbers were most likely meant as sizes.
fn refuse_repeated_box(names: &Collection, span: Span) -> Result<()> {
    let Some(run) = names.runs().iter().find(|run| run.copies > 1) else {
        return Ok(());
    };
    let name = &run.first;
    let alike = format!("{} identical", names.size());
    let help = format!(
        "for a box of a set size write `into {} where {name} = {}`; \
         for boxes that are alike, `into {alike}`",
        names.without_copies().brief(),
        run.copies,
    );
    let problem = Problem::error(span, format!("the box `{name}` is named more than once"));
    refuse(problem.with_help(help).with_fix(span, alike))
}

/// Refuses boxes or sets that have chances, which no draw would follow.
pub(super) fn refuse_chances(names: &Collection, span: Span) -> Result<()> {
    if !names.notes.has_chances {
        return Ok(());
    }
    let problem = Problem::error(
        span,
        "chances are for items that are drawn, and not for boxes",
    );
    refuse(problem.with_help("draw a box for each item, as in `words 4 of {a: 3/4, b: 1/4}`"))
}
