//! Where a presentation has got to, and how it takes its next step.

use std::collections::VecDeque;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::question::{Question, Reply, painted};
use super::running_order::{self, Item};
use crate::classroom::exercise::Exercise;
use crate::classroom::html::Tag;
use crate::classroom::prose::Prose;
use crate::classroom::run::run;
use crate::classroom::sheet::{Marked, Rejected, Sheet, Slot, is_markdown, split_at_markers};
use crate::classroom::variants::{settle_draws, single_value};
use crate::diagnostic::{Problem, Span};
use crate::render::sheet::xml_escaped;
use crate::render::style::{Palette, Style};
use crate::render::text::{Line, Room};
use crate::session::{Failure, Session, Source};

pub(crate) struct Presentation {
    sheet: Sheet,
    coming: VecDeque<Item>,
    /// The code that runs without being shown, and has not yet.
    quiet: VecDeque<Span>,
    /// The values in the prose that have been worked out.
    values: FxHashMap<Span, String>,
    prose: Prose,
    /// What Enter is to run.
    waiting: Option<Waiting>,
    /// The errors of the quiet code, which are still to be shown.
    errors: Vec<Problem>,
}

enum Waiting {
    Query(Span),
    Question(Box<Question>),
}

/// What to show before waiting for an input.
pub(crate) struct Cue {
    pub text: String,
    /// Their places are in [`Presentation::source`].
    pub errors: Vec<Problem>,
}

/// What to do when Enter is pressed.
pub(crate) struct Reveal {
    /// The query, if it has been kept back until now.
    pub query: Option<String>,
    pub script: Source,
}

impl Presentation {
    /// A file whose name ends in `.md` or the like is read as Markdown. If it calls `random`, the
    /// session is set to give one variant, which is another each time unless there is a seed.
    pub fn of(
        file: &Source,
        session: &mut Session,
        seed: Option<&BigInt>,
    ) -> Result<Presentation, Rejected> {
        let sheet = if file.name().is_some_and(is_markdown) {
            Sheet::read(file, session.names())?
        } else {
            Sheet::of_script(file, session.names())?
        };
        if let Err(failure) = settle_draws(&sheet, session, seed) {
            let source = sheet.source;
            return Err(Rejected { source, failure });
        }
        let mut coming = running_order::items(&sheet);
        let farewell = Line::of(Style::Aside, "That is the end. Enter leaves it.");
        coming.push_back(Item::Lines(vec![farewell]));
        Ok(Presentation {
            quiet: running_order::quiet_statements(&sheet),
            sheet,
            coming,
            values: FxHashMap::default(),
            prose: Prose::default(),
            waiting: None,
            errors: Vec::new(),
        })
    }

    /// The same without the pauses after tall answers, for output that does not scroll away.
    pub fn without_pauses(mut self) -> Presentation {
        self.coming.retain(|item| !matches!(item, Item::Pause));
        self
    }

    pub fn source(&self) -> &Source {
        &self.sheet.source
    }

    /// Whether an answer is being asked for.
    pub fn is_asking(&self) -> bool {
        matches!(self.waiting, Some(Waiting::Question(_)))
    }

    /// Moves on to the next query or question, and runs the quiet code on the way. None at the end.
    pub fn next_cue(&mut self, session: &mut Session, room: Room, palette: Palette) -> Option<Cue> {
        if self.coming.is_empty() {
            return None;
        }
        self.waiting = None;
        let mut lines = Vec::new();
        while self.waiting.is_none() {
            match self.coming.pop_front() {
                None | Some(Item::Pause) => break,
                Some(item) => self.perform(item, session, &mut lines),
            }
        }
        let text = if lines.is_empty() {
            String::new()
        } else {
            format!("\n{}", painted(&lines, room, palette))
        };
        let errors = std::mem::take(&mut self.errors);
        Some(Cue { text, errors })
    }

    /// Marks an input, if a question is waiting.
    pub fn reply(
        &mut self,
        input: &str,
        session: &mut Session,
        room: Room,
        palette: Palette,
    ) -> Reply {
        let Some(Waiting::Question(question)) = &mut self.waiting else {
            return Reply::Unrelated;
        };
        let reply = question.reply(input, session, room, palette);
        if let Reply::Settled(_) = reply {
            // The query still has to run, since what follows may use `ans`.
            self.quiet.push_front(question.exercise.query);
            self.waiting = None;
        }
        reply
    }

    /// What Enter is to show and run, if anything.
    pub fn reveal(&mut self, room: Room, palette: Palette) -> Option<Reveal> {
        Some(match self.waiting.take()? {
            Waiting::Query(span) => Reveal {
                query: None,
                script: self.sheet.excerpt(span),
            },
            Waiting::Question(question) => Reveal {
                query: Some(painted(&question.query, room, palette)),
                script: self.sheet.excerpt(question.exercise.query),
            },
        })
    }

    /// Adds what an item shows to the lines, and waits if it is a query or a question.
    fn perform(&mut self, item: Item, session: &mut Session, lines: &mut Vec<Line>) {
        match item {
            Item::Tag(tag) => {
                let tag = self.with_slots_spelt_out(&tag, session);
                self.prose.add_tag(Tag(&tag));
            }
            Item::Text(text) => self.prose.add_text(&text),
            Item::Inline(index) => {
                let text = self.slot_as_text(index, session);
                self.prose.add_words(Style::Number, &text);
            }
            Item::Lines(more) => {
                lines.extend(self.prose.take());
                lines.extend(more);
            }
            Item::Query(span) => {
                self.catch_up(span.start, session);
                self.waiting = Some(Waiting::Query(span));
            }
            Item::Question(span, query) => {
                lines.extend(self.prose.take());
                lines.extend(self.ask(span, query, session));
            }
            Item::Pause => {}
        }
    }

    /// Sets a question, and gives the line that asks it. One that has an error is passed over.
    fn ask(&mut self, span: Span, query: Vec<Line>, session: &mut Session) -> Option<Line> {
        self.catch_up(span.start, session);
        let exercise = Exercise::set(&self.sheet, span, session);
        let question = Question::new(self.noting_errors(exercise)?, query);
        let invitation = question.invitation();
        self.waiting = Some(Waiting::Question(Box::new(question)));
        Some(invitation)
    }

    fn with_slots_spelt_out(&mut self, tag: &str, session: &mut Session) -> String {
        let mut spelt = String::new();
        for stretch in split_at_markers(tag) {
            match stretch {
                Marked::Text(text) => spelt += text,
                Marked::Slot(index) => spelt += &xml_escaped(&self.slot_as_text(index, session)),
            }
        }
        spelt
    }

    /// A value, or a formula as its TeX. A value that has an error is `?`.
    fn slot_as_text(&mut self, index: usize, session: &mut Session) -> String {
        match self.sheet.slots.get(index) {
            Some(Slot::Value(span)) => self.catch_up(span.end, session),
            Some(Slot::Formula(formula)) => self.catch_up(formula.span.end, session),
            Some(Slot::Block(_)) | None => {}
        }
        let value_at = |span| {
            self.values
                .get(&span)
                .map_or("?", String::as_str)
                .to_owned()
        };
        self.sheet.slot_as_text(index, &value_at)
    }

    /// Runs the quiet code that starts before an offset.
    fn catch_up(&mut self, offset: usize, session: &mut Session) {
        while let Some(span) = self.quiet.pop_front_if(|span| span.start < offset) {
            let outcome = self.run_quietly(span, session);
            self.noting_errors(outcome);
        }
    }

    fn run_quietly(&mut self, span: Span, session: &mut Session) -> Result<(), Failure> {
        let results = run(session, &self.sheet.excerpt(span))?;
        if self.sheet.values().any(|value| value == span) {
            let value = single_value(results.exhibits.first(), span)?;
            self.values.insert(span, value);
        }
        Ok(())
    }

    /// Keeps the errors for the next cue. Quiet code writes nothing, so it has no other failure.
    fn noting_errors<T>(&mut self, outcome: Result<T, Failure>) -> Option<T> {
        match outcome {
            Ok(value) => return Some(value),
            Err(Failure::Errors(errors)) => self.errors.extend(errors),
            Err(Failure::Output(_)) => {}
        }
        None
    }
}
