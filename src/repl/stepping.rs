//! A lesson or presentation at the prompt: an empty input takes the next step, and any other is run
//! as usual.

use std::io;
use std::ops::ControlFlow;

use super::layout::{PROMPT, tell};
use super::state::Repl;
use crate::classroom::{Presentation, lessons};
use crate::console;
use crate::render::text::Room;
use crate::session::Source;

/// As wide as the usual prompt.
const STEP_PROMPT: &str = "step> ";

impl Repl<'_> {
    pub(super) fn prompt(&self) -> &'static str {
        if self.presentation.is_some() {
            STEP_PROMPT
        } else {
            PROMPT
        }
    }

    pub(super) fn list_lessons(&self) -> io::Result<()> {
        tell(&lessons::contents())?;
        self.note("`lesson 1` steps through the first")
    }

    /// Obeys `lesson N` or `lesson stop`.
    pub(super) fn start_lesson(&mut self, which: &str) -> io::Result<()> {
        if which == "stop" {
            self.presentation = None;
            return Ok(());
        }
        match lessons::find(which) {
            Ok(lesson) => self.present_lesson(&lesson)?,
            Err(message) => console::show_error(&message),
        }
        Ok(())
    }

    /// A built-in lesson fails to parse only if one of the user's names hides a word in it.
    fn present_lesson(&mut self, lesson: &Source) -> io::Result<()> {
        let errors = match Presentation::of(lesson, self.session.names()) {
            Ok(presentation) => return self.present(presentation),
            Err(errors) => errors,
        };
        for error in &errors {
            console::show_problem(error, lesson);
        }
        self.note("one of your names hides a word of the lesson; `clear names` forgets them")
    }

    /// Starts a presentation, and shows its first step.
    pub(super) fn present(&mut self, presentation: Presentation) -> io::Result<()> {
        self.note("Enter answers and goes on. You can type a query of your own at any step.")?;
        self.presentation = Some(presentation);
        self.step().map(drop)
    }

    /// Answers the query on show, and shows the next. Breaks if this ends a presentation.
    pub(super) fn step(&mut self) -> io::Result<ControlFlow<()>> {
        let Some(mut presentation) = self.presentation.take() else {
            return Ok(ControlFlow::Continue(()));
        };
        if let Some(query) = presentation.take_query() {
            self.run_script(&query)?;
        }
        let Some(cue) = presentation.next_cue(Room::of_screen(), self.palette) else {
            return Ok(ControlFlow::Break(()));
        };
        self.presentation = Some(presentation);
        if !cue.is_empty() {
            tell(&cue)?;
        }
        Ok(ControlFlow::Continue(()))
    }
}
