//! A question that is waiting for its answer: what is said to an attempt, `hint` and `solution`.

use itertools::Itertools;

use crate::classroom::exercise::{Exercise, Mark};
use crate::render::style::{Palette, Style};
use crate::render::text::{Line, Room};
use crate::render::{explanation, number};
use crate::session::Session;

/// What comes of an input while a question is waiting.
pub(crate) enum Reply {
    /// It is no answer, and is to be run as usual.
    Unrelated,
    /// Words to show. The question still waits.
    Waiting(String),
    /// Words to show before going on to the next step.
    Settled(String),
    /// The answer is to be shown, as it is for Enter.
    GivenUp,
}

pub(super) struct Question {
    pub exercise: Exercise,
    /// The lines that show its query.
    pub query: Vec<Line>,
    hints_given: usize,
}

impl Question {
    pub fn new(exercise: Exercise, query: Vec<Line>) -> Question {
        Question {
            exercise,
            query,
            hints_given: 0,
        }
    }

    /// The line that asks for the answer.
    pub fn invitation(&self) -> Line {
        let words = if self.exercise.can_be_marked() {
            "Type your answer, `hint` or `solution`. Enter shows the answer."
        } else {
            "Work it out on paper. Enter shows the answer."
        };
        Line::of(Style::Aside, words)
    }

    /// A name of the user's hides the word `hint` or `solution`.
    pub fn reply(&mut self, input: &str, session: &Session, room: Room, palette: Palette) -> Reply {
        let input = input.trim();
        let is = |word: &str| input.eq_ignore_ascii_case(word) && !session.names().is_bound(input);
        if is("hint") {
            return Reply::Waiting(painted(&self.next_hint(), room, palette));
        }
        if is("solution") {
            return self.solution(room, palette);
        }
        let say = |style, words: &str| palette.paint(style, words);
        match self.exercise.mark(input, session) {
            Mark::Right => Reply::Settled(say(Style::Result, &self.praise(input))),
            Mark::NotYet(Some(value)) if value != input => {
                let words = format!("Not yet: that is {}.", number::brief(&value));
                Reply::Waiting(say(Style::Failure, &words))
            }
            Mark::NotYet(_) => Reply::Waiting(say(Style::Failure, "Not yet.")),
            Mark::Interrupted => Reply::Waiting(say(Style::Aside, "interrupted")),
            Mark::NoAttempt => Reply::Unrelated,
        }
    }

    /// It gives the value too, unless that is what was typed.
    fn praise(&self, input: &str) -> String {
        match self.exercise.answer.single_value() {
            Some(value) if value != input => format!("Right: {}.", number::brief(value)),
            _ => "Right.".to_owned(),
        }
    }

    /// The method first, and then one step at a time.
    fn next_hint(&mut self) -> Vec<Line> {
        let hints = explanation::flattened(&self.exercise.hints());
        let Some(hint) = hints.get(self.hints_given) else {
            let words = "There are no more hints. `solution` shows the answer.";
            return vec![Line::of(Style::Aside, words)];
        };
        self.hints_given += 1;
        let hint = format!("Hint {} of {}. {hint}", self.hints_given, hints.len());
        hint.lines()
            .map(|line| Line::of(Style::Plain, line))
            .collect()
    }

    fn solution(&self, room: Room, palette: Palette) -> Reply {
        let Some(worked) = &self.exercise.explanation else {
            return Reply::GivenUp;
        };
        let query = painted(&self.query, room, palette);
        let text = explanation::text(worked, palette, Some(room.text_width()));
        Reply::Settled(format!("{query}\n{}", text.trim_end()))
    }
}

/// Lines as text for the screen, wrapped to fit, and without a last line end.
pub(super) fn painted(lines: &[Line], room: Room, palette: Palette) -> String {
    let wrapped = lines
        .iter()
        .flat_map(|line| line.wrapped(room.text_width()));
    wrapped.map(|line| line.painted(palette)).join("\n")
}
