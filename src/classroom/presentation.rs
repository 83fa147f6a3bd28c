//! A script shown step by step. This says what to show and what to run; its caller waits for Enter and runs it.

use std::collections::VecDeque;
use std::path::Path;

use itertools::Itertools;

use super::markdown::{self, Piece};
use super::passage::{Passage, is_tall, passages};
use super::prose::Prose;
use crate::diagnostic::{Problem, Span};
use crate::eval::Names;
use crate::render::style::{Palette, Style};
use crate::render::text::{Line, Room};
use crate::session::{self, Source};

pub(crate) struct Presentation {
    source: Source,
    coming: VecDeque<Step>,
    /// The statement that has been shown and is still to be answered.
    asked: Option<Span>,
}

#[derive(Default)]
struct Step {
    cue: Vec<Line>,
    statement: Option<Span>,
}

impl Presentation {
    /// A file whose name ends in `.md` is read as Markdown. Fails with every syntax error.
    pub fn of(file: &Source, names: &Names) -> Result<Presentation, Vec<Problem>> {
        let extension = file
            .name()
            .and_then(|name| Path::new(name).extension())
            .unwrap_or_default();
        let is_markdown = ["md", "markdown"]
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known));
        let source = if is_markdown {
            markdown::as_script(file)
        } else {
            file.clone()
        };
        let (statements, _) = session::parse(source.code(), names)?;
        let pieces = match is_markdown {
            true => markdown::pieces(&source).map(|(piece, _)| piece).collect(),
            false => vec![Piece::Code(0..source.code().len())],
        };
        let (mut coming, mut prose, mut cue) = (VecDeque::new(), Prose::default(), Vec::new());
        for piece in pieces {
            match piece {
                Piece::Prose(event) => prose.add(event),
                Piece::Code(part) => {
                    cue.extend(prose.take());
                    for passage in passages(source.code(), part, &statements) {
                        cue.extend(lines_of(&passage));
                        let Some(statement) = passage.statement else {
                            continue;
                        };
                        coming.push_back(Step {
                            cue: std::mem::take(&mut cue),
                            statement: Some(statement.span),
                        });
                        // The next words would push a tall answer off the screen, so they wait for another Enter.
                        coming.extend(is_tall(statement).then(Step::default));
                    }
                }
            }
        }
        cue.extend(
            prose
                .take()
                .into_iter()
                .chain([Line::of(Style::Aside, "That is the end. Enter leaves it.")]),
        );
        coming.push_back(Step {
            cue,
            statement: None,
        });
        Ok(Presentation {
            source,
            coming,
            asked: None,
        })
    }

    /// The same without the pauses after tall answers, for output that does not scroll away.
    pub fn without_pauses(mut self) -> Presentation {
        self.coming.retain(|step| !step.cue.is_empty());
        self
    }

    /// Moves on, and gives what to show before waiting for Enter.
    pub fn next_cue(&mut self, room: Room, palette: Palette) -> Option<String> {
        let Step { cue, statement } = self.coming.pop_front()?;
        self.asked = statement;
        let lines = cue
            .iter()
            .flat_map(|line| line.wrapped(room.text_width()))
            .map(|line| line.painted(palette));
        Some(lines.map(|line| format!("\n{line}")).join(""))
    }

    /// What Enter is to run.
    pub fn take_query(&mut self) -> Option<Source> {
        let Span { start, end } = self.asked.take()?;
        Some(
            self.source
                .with_code(&(" ".repeat(start) + &self.source.code()[start..end])),
        )
    }
}

fn lines_of(passage: &Passage) -> Vec<Line> {
    let comments = passage.comments.iter().chain(&passage.asides);
    let comments = comments
        .map(|comment| Line::of(Style::Plain, comment.trim_start_matches('#').trim_start()));
    let marks = std::iter::once("» ").chain(std::iter::repeat("  "));
    let query = passage.query.lines().zip(marks);
    comments
        .chain(query.map(|(line, mark)| Line::of(Style::Aside, mark).with(Style::Builtin, line)))
        .collect()
}
