//! A lesson or presentation at the prompt: an empty input takes the next step. Any other is marked
//! if a question is waiting, and else is run as usual.

use std::io;
use std::ops::ControlFlow;

use super::layout::{PROMPT, tell};
use super::state::Repl;
use crate::classroom::{Presentation, Rejected, Reply, lessons};
use crate::console;
use crate::render::text::Room;
use crate::session::{Failure, Source};

// These are as wide as the usual prompt.
const STEP_PROMPT: &str = "step> ";
const ANSWER_PROMPT: &str = " ans> ";

impl Repl<'_> {
    pub(super) fn prompt(&self) -> &'static str {
        match &self.presentation {
            Some(_) if self.is_asking() => ANSWER_PROMPT,
            Some(_) => STEP_PROMPT,
            None => PROMPT,
        }
    }

    /// Whether a question is waiting for its answer.
    pub(super) fn is_asking(&self) -> bool {
        let presentation = self.presentation.as_ref();
        presentation.is_some_and(Presentation::is_asking)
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
        let Rejected { source, failure } = match Presentation::of(lesson, self.session, None) {
            Ok(presentation) => return self.present(presentation),
            Err(rejected) => rejected,
        };
        if let Failure::Errors(errors) = failure {
            for error in &errors {
                console::show_problem(error, &source);
            }
        }
        self.note("one of your names hides a word of the lesson; `clear names` forgets them")
    }

    /// Starts a presentation, and shows its first step.
    pub(super) fn present(&mut self, presentation: Presentation) -> io::Result<()> {
        self.note("Enter answers and goes on. You can type a query of your own at any step.")?;
        self.presentation = Some(presentation);
        self.step().map(drop)
    }

    /// Marks an input if a question is waiting, and else runs it. Breaks if this ends a
    /// presentation.
    pub(super) fn answer_or_run(&mut self, input: &str) -> io::Result<ControlFlow<()>> {
        // A Ctrl-C that came too late for the last query is not meant for this one.
        self.session.canceller.reset();
        let reply = match &mut self.presentation {
            Some(shown) => shown.reply(input, self.session, Room::of_screen(), self.palette),
            None => Reply::Unrelated,
        };
        match reply {
            Reply::Unrelated => self.run_script(&Source::new(None, input))?,
            Reply::Waiting(words) => tell(&words)?,
            Reply::Settled(words) => {
                tell(&words)?;
                return self.step();
            }
            Reply::GivenUp => return self.step(),
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Answers the query on show, and shows the next. Breaks if this ends a presentation.
    pub(super) fn step(&mut self) -> io::Result<ControlFlow<()>> {
        let Some(mut presentation) = self.presentation.take() else {
            return Ok(ControlFlow::Continue(()));
        };
        let room = Room::of_screen();
        if let Some(reveal) = presentation.reveal(room, self.palette) {
            if let Some(query) = &reveal.query {
                tell(query)?;
            }
            self.run_script(&reveal.script)?;
        }
        self.session.canceller.reset();
        let Some(cue) = presentation.next_cue(self.session, room, self.palette) else {
            return Ok(ControlFlow::Break(()));
        };
        if !cue.text.is_empty() {
            tell(&cue.text)?;
        }
        console::show_errors(cue.errors, presentation.source());
        self.presentation = Some(presentation);
        Ok(ControlFlow::Continue(()))
    }
}
