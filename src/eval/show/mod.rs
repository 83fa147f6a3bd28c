//! `show F`: chooses the picture that suits a query, and gathers what it needs.

mod chart;
mod heat;
mod member;
mod patch;

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::expression::bare;
use super::picture::{Figure, Panel, Picture, Shape};
use super::scope::{At, Object, Result, Scope, refuse};
use super::subject::Subject;
use crate::counting::fault;
use crate::counting::plan::Index;
use crate::counting::tree::{Choice, plural};
use crate::counting::value::Value;
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::{Binding, Expr, ExprKind, Verb};

/// However many are asked for, no more members are drawn.
const MOST_PANELS: usize = 200;

const EXAMPLES: &str = "for example `show partitions 5`, `show nth 2 of place 8 queens`, `show dice 2d6 by sum` or `show n^2 for n in 1..9`";

impl Scope {
    /// The picture of `query`, under the statement's `for` if it has one.
    pub(super) fn show(
        &self,
        query: &Expr,
        table: &[Binding],
        screen_rows: Option<usize>,
    ) -> Result<Picture> {
        match verb_of(query) {
            Some(Verb::Nth { .. } | Verb::Sample { .. }) => self.chosen_members(query, table),
            Some(Verb::By { .. } | Verb::ProbBy { .. }) => self.chart(query, table),
            _ if !table.is_empty() => self.chart(query, table),
            Some(Verb::List(family)) => {
                self.first_members(&self.nested().subject(family)?, query.span, screen_rows)
            }
            Some(Verb::Count(family)) => self.show(family, table, screen_rows),
            _ => {
                let Object::Family(subject) = self.nested().object(query)? else {
                    let problem =
                        Problem::error(query.span, "`show` draws a family, a member or a table");
                    return refuse(problem.with_help(EXAMPLES));
                };
                match heat::picture(&subject, &self.counted(&subject, query.span)).at(query.span)? {
                    Some(picture) => Ok(picture),
                    None => self.first_members(&subject, query.span, screen_rows),
                }
            }
        }
    }

    fn chosen_members(&self, query: &Expr, table: &[Binding]) -> Result<Picture> {
        let (mut panels, span) = (Vec::new(), query.span);
        let flow = self.each_pass(table, &mut |scope| {
            let (scope, mut is_full) = (scope.nested(), false);
            let mut add = |subject: &Subject, member: &[Choice]| {
                is_full = panels.len() == MOST_PANELS;
                if is_full {
                    return Err(fault::Fault::limit("enough members"));
                }
                member::panel(subject, member).map(|panel| panels.push(panel))
            };
            let added = match verb_of(query) {
                Some(Verb::Nth { position, family }) => {
                    let subject = scope.subject(family)?;
                    add(&subject, &scope.nth(position, &subject, span)?).at(span)
                }
                Some(Verb::Sample {
                    draws,
                    family,
                    seed,
                }) => {
                    let subject = scope.subject(family)?;
                    scope.sample(
                        draws.as_ref(),
                        &subject,
                        seed.as_ref(),
                        span,
                        &mut |member| add(&subject, member),
                    )
                }
                _ => Ok(()),
            };
            if is_full {
                Ok(ControlFlow::Break(()))
            } else {
                added.map(ControlFlow::Continue)
            }
        })?;
        let notes = flow
            .is_break()
            .then(|| format!("Only the first {MOST_PANELS} are drawn."))
            .into_iter()
            .collect();
        Ok(Picture {
            caption: self.words_of(query, table),
            figure: Figure::Members(panels),
            notes,
        })
    }

    fn first_members(
        &self,
        subject: &Subject,
        span: Span,
        screen_rows: Option<usize>,
    ) -> Result<Picture> {
        let query = self.counted(subject, span);
        let (mut panels, mut has_more) = (Vec::new(), false);
        let visit = query.visit(&mut |member| {
            let first = panels.first().filter(|_| query.window.limit.is_none());
            let room = first.map_or(MOST_PANELS, |first| screenful(first, screen_rows));
            has_more = panels.len() == room;
            if !has_more {
                panels.push(member::panel(subject, member)?);
            }
            Ok(!has_more)
        });
        visit.at(span)?;
        let shown = panels.len();
        let note = if has_more {
            let is_quick = Index::of(&query.question)
                .and_then(|mut index| index.quick_count())
                .at(span)?
                .is_some();
            let count = (is_quick && query.symmetry.is_none())
                .then(|| query.count())
                .transpose()
                .at(span)?;
            let count = count
                .map(|count| format!(" of {}", brief(&count)))
                .unwrap_or_default();
            let next = &query.window.skip + shown;
            format!(
                "The first {shown}{count} members; `skip {next}` after the family shows the next."
            )
        } else {
            format!("{} in all.", plural(shown, "member"))
        };
        Ok(Picture {
            caption: subject.reading().at(span)?,
            figure: Figure::Members(panels),
            notes: vec![note],
        })
    }

    /// The query and its `for`, as written but on one line.
    fn words_of(&self, query: &Expr, table: &[Binding]) -> String {
        let span = table
            .last()
            .map_or(query.span, |last| query.span.to(last.source.span));
        itertools::join(self.text(span).split_whitespace(), " ")
    }
}

pub(super) fn verb_of(query: &Expr) -> Option<&Verb> {
    if let ExprKind::Verb(verb) = &bare(query).kind {
        Some(verb)
    } else {
        None
    }
}

/// About how many members like this one a screen holds.
fn screenful(panel: &Panel, screen_rows: Option<usize>) -> usize {
    const TALL: usize = 33;
    let on_a_tall_screen = match &panel.shape {
        Shape::Route { patch, .. }
        | Shape::Pieces { patch, .. }
        | Shape::Dominoes { patch, .. } => (150 / patch.area.area().max(1)).clamp(2, 8) as usize,
        Shape::Necklace(_) => 14,
        Shape::Ferrers(_) => 15,
        Shape::StarsAndBars(_) => 21,
        Shape::Text => (600 / (panel.printed.len() + 3)).clamp(4, 24),
    };
    (on_a_tall_screen * screen_rows.unwrap_or(TALL).min(TALL) / TALL).max(2)
}

fn brief(number: &BigUint) -> String {
    Value::number(number.clone()).brief()
}

/// Where a size lies between 1 and the largest, on a logarithmic scale.
fn warmth(size: &BigUint, largest: &BigUint) -> f64 {
    let logarithm = |number: &BigUint| {
        let dropped = number.bits().saturating_sub(64);
        (u64::try_from(number >> dropped).unwrap_or(u64::MAX).max(1) as f64).log2() + dropped as f64
    };
    logarithm(size) / logarithm(largest).max(2.0)
}
