//! Pictures of several members: the first of a family, or those that `nth` or `sample` picks.

use num_bigint::BigUint;

use super::member::panel;
use crate::counting::fault::{self, Fault};
use crate::counting::plan::Index;
use crate::counting::query::{Query, Window};
use crate::counting::tree::{Choice, plural};
use crate::counting::value::Value;
use crate::diagnostic::Span;
use crate::eval::loops::break_if;
use crate::eval::picture::{Figure, Panel, Picture, Shape};
use crate::eval::scope::Scope;
use crate::eval::stop::{At, Result};
use crate::eval::subject::Subject;
use crate::syntax::tree::{Binding, Expr, Verb};

/// However many are asked for, no more members are drawn.
const MOST_PANELS: usize = 200;
/// A taller screen, or none, gets as many members as one of this many rows.
const TALL_SCREEN: usize = 33;
/// About how many squares of boards, or characters of text, look well on a tall screen.
const SQUARES_ON_SCREEN: i128 = 150;
const CHARACTERS_ON_SCREEN: usize = 600;
/// The characters between two members that are shown as text.
const GAP: usize = 3;

/// The members that have been drawn so far.
struct Gallery {
    panels: Vec<Panel>,
    /// There was a member for which there was no room.
    has_more: bool,
}

impl Gallery {
    const EMPTY: Gallery = Gallery {
        panels: Vec::new(),
        has_more: false,
    };

    /// Draws a member, unless the gallery has `room` panels already. It says whether it did.
    fn add(&mut self, subject: &Subject, member: &[Choice], room: usize) -> fault::Result<bool> {
        if self.panels.len() == room {
            self.has_more = true;
            return Ok(false);
        }
        self.panels.push(panel(subject, member)?);
        Ok(true)
    }
}

impl Scope {
    /// The members that `verb` picks on each pass of the `for`. The verb is the whole of `query`.
    pub(super) fn chosen_members(
        &self,
        verb: &Verb,
        query: &Expr,
        table: &[Binding],
    ) -> Result<Picture> {
        let mut gallery = Gallery::EMPTY;
        let flow = self.each_pass(table, &mut |scope| {
            let outcome = scope.nested().add_chosen(&mut gallery, verb, query.span);
            if !gallery.has_more {
                outcome?;
            }
            Ok(break_if(gallery.has_more))
        })?;
        let mut notes = Vec::new();
        if flow.is_break() {
            notes.push(format!("Only the first {MOST_PANELS} are drawn."));
        }
        Ok(Picture {
            caption: self.caption(query, table),
            figure: Figure::Members(gallery.panels),
            notes,
        })
    }

    /// Draws what `nth` or `sample` picks. Only an error can stop a sample, so this fails once the
    /// gallery is full.
    fn add_chosen(&self, gallery: &mut Gallery, verb: &Verb, span: Span) -> Result<()> {
        let mut add = |subject: &Subject, member: &[Choice]| {
            if gallery.add(subject, member, MOST_PANELS)? {
                return Ok(());
            }
            Err(Fault::limit("enough members"))
        };
        match verb {
            Verb::Nth { position, family } => {
                let subject = self.subject(family)?;
                add(&subject, &self.nth(position, &subject, span)?).at(span)
            }
            Verb::Sample(sample) => {
                let subject = self.subject(&sample.family)?;
                let mut take = |member: &[Choice]| add(&subject, member);
                self.sample(sample, &subject, span, &mut take)
            }
            _ => Ok(()),
        }
    }

    /// As many members as a screen holds, or as `limit` asks for.
    pub(super) fn first_members(
        &self,
        subject: &Subject,
        span: Span,
        screen_rows: Option<usize>,
    ) -> Result<Picture> {
        let query = self.counted(subject, span);
        let mut gallery = Gallery::EMPTY;
        let listing = query.visit(&mut |member| {
            let room = match gallery.panels.first() {
                Some(first) if query.window.limit.is_none() => screenful(first, screen_rows),
                _ => MOST_PANELS,
            };
            gallery.add(subject, member, room)
        });
        listing.at(span)?;
        let note = how_many_are_shown(&gallery, &query).at(span)?;
        Ok(Picture {
            caption: subject.reading().at(span)?,
            figure: Figure::Members(gallery.panels),
            notes: vec![note],
        })
    }
}

/// The note under the first members of a family.
fn how_many_are_shown(gallery: &Gallery, query: &Query) -> fault::Result<String> {
    let shown = gallery.panels.len();
    if !gallery.has_more {
        let members = plural(shown, "member");
        if query.window.is_whole() {
            return Ok(format!("{members} in all."));
        }
        let whole = Query {
            window: Window::default(),
            ..query.clone()
        };
        return Ok(match count_if_quick(&whole)? {
            Some(count) => format!("{members} shown, of {}.", Value::number(count).brief()),
            None => format!("{members} shown."),
        });
    }
    let of_all = match count_if_quick(query)? {
        Some(count) => format!(" of {}", Value::number(count).brief()),
        None => String::new(),
    };
    let next = &query.window.skip + shown;
    Ok(format!(
        "The first {shown}{of_all} members; `skip {next}` after the family shows the next."
    ))
}

fn count_if_quick(query: &Query) -> fault::Result<Option<BigUint>> {
    let is_quick = Index::of(&query.question)?.quick_count()?.is_some();
    if !is_quick || query.symmetry.is_some() {
        return Ok(None);
    }
    query.count().map(Some)
}

/// About how many members like this one a screen holds. It is at least two.
fn screenful(panel: &Panel, screen_rows: Option<usize>) -> usize {
    let on_a_tall_screen = match &panel.shape {
        Shape::Route { patch, .. } | Shape::Pieces { patch, .. } | Shape::Tiles { patch, .. } => {
            (SQUARES_ON_SCREEN / patch.area.area().max(1)).clamp(2, 8) as usize
        }
        Shape::Graph(network) => (60 / network.vertices.len()).clamp(2, 12),
        Shape::Grid(rows) => {
            let cells: usize = rows.iter().map(Vec::len).sum();
            (SQUARES_ON_SCREEN as usize / cells.max(1)).clamp(2, 16)
        }
        Shape::Venn(_) => 4,
        Shape::Necklace(_) => 14,
        Shape::Ferrers(_) => 15,
        Shape::StarsAndBars(_) => 21,
        Shape::Text => (CHARACTERS_ON_SCREEN / (panel.printed.len() + GAP)).clamp(4, 24),
    };
    let rows = screen_rows.map_or(TALL_SCREEN, |rows| rows.min(TALL_SCREEN));
    (on_a_tall_screen * rows / TALL_SCREEN).max(2)
}
