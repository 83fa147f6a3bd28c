//! One version of an open file, and what has been found out about it so far.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use super::code::Language;
use super::study::{Finding, Study};
use super::text::Text;
use crate::analysis::{Answer, Outcome, Script};
use crate::diagnostic::{Problem, Span};

pub(super) struct Document {
    pub version: i32,
    pub text: Text,
    pub study: Arc<Study>,
    pub stage: Stage,
    /// By where each starts, and whether it is a warning.
    problems: BTreeMap<(usize, bool), Problem>,
    /// Whether the editor has yet to hear of some of them.
    pub has_news: bool,
    /// By the start of the statement.
    answers: BTreeMap<usize, Answer>,
}

/// How far the study of a document has come.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    /// It has not been started.
    Fresh,
    /// The diagnostics are being found.
    Checking,
    /// Each statement is being run for a moment.
    QuickRound,
    /// The statements are being run again, for longer.
    PatientRound,
    /// Nothing more will be found.
    Settled,
}

impl Document {
    pub fn opened(version: i32, text: Text, language: Language) -> Document {
        let study = Study::new(text.content.clone(), language, Arc::default());
        Document::new(version, text, study)
    }

    /// The next version of this document.
    pub fn changed(&self, version: i32, text: Text) -> Document {
        let study = self.study.followed_by(text.content.clone());
        Document::new(version, text, study)
    }

    fn new(version: i32, text: Text, study: Arc<Study>) -> Document {
        Document {
            version,
            text,
            study,
            stage: Stage::Fresh,
            problems: BTreeMap::new(),
            has_news: false,
            answers: BTreeMap::new(),
        }
    }

    pub fn script(&self) -> &Script {
        &self.study.code().script
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.problems.values()
    }

    pub fn answer(&self, statement: Span) -> Option<&Answer> {
        self.answers.get(&statement.start)
    }

    /// Whether waiting would tell nothing more about a statement.
    pub fn is_settled(&self, statement: Span) -> bool {
        self.stage == Stage::Settled
            || self
                .answer(statement)
                .is_some_and(|answer| answer.outcome != Outcome::GivenUp)
    }

    pub fn answers(&self) -> impl Iterator<Item = &Answer> {
        self.answers.values()
    }

    /// Takes in what the study has found.
    pub fn learn(&mut self, finding: Finding) {
        match finding {
            Finding::Checked(problems) => {
                self.stage = Stage::QuickRound;
                self.has_news = true;
                for problem in problems {
                    self.add_problem(problem);
                }
            }
            Finding::Answered(answer) => self.add_answer(answer),
            Finding::QuickRoundOver => self.stage = Stage::PatientRound,
            Finding::Over => self.stage = Stage::Settled,
        }
    }

    /// Keeps an answer and its problems, but adds no error to a statement that has one.
    fn add_answer(&mut self, mut answer: Answer) {
        let Span { start, end } = answer.statement;
        let mut known = self.problems.range((start, false)..=(end, false));
        let has_error = known.any(|(_, problem)| !problem.is_warning);
        for problem in answer.problems.drain(..) {
            if problem.is_warning || !has_error {
                self.add_problem(problem);
            }
        }
        // On a busy machine the second round may give up on what the first answered.
        if answer.outcome != Outcome::GivenUp || !self.answers.contains_key(&start) {
            self.answers.insert(start, answer);
        }
    }

    /// Keeps a problem, unless one of its sort starts at the same place.
    fn add_problem(&mut self, problem: Problem) {
        let key = (problem.span.start, problem.is_warning);
        if let Entry::Vacant(place) = self.problems.entry(key) {
            place.insert(problem);
            self.has_news = true;
        }
    }
}
