//! One version of an open file, and what has been found out about it so far.

use std::collections::BTreeMap;
use std::sync::Arc;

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

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Fresh,
    Checking,
    QuickRound,
    PatientRound,
    Settled,
}

impl Document {
    pub fn new(version: i32, text: Text, earlier: Option<&Document>) -> Document {
        let study = Study::new(text.content.clone(), earlier.map(|earlier| &*earlier.study));
        let (problems, answers) = Default::default();
        Document {
            version,
            text,
            study,
            stage: Stage::Fresh,
            problems,
            has_news: false,
            answers,
        }
    }

    pub fn script(&self) -> &Script {
        self.study.script()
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

    pub fn learn(&mut self, finding: Finding) {
        match finding {
            Finding::Checked(problems) => {
                (self.stage, self.has_news) = (Stage::QuickRound, true);
                problems.into_iter().for_each(|problem| self.add(problem));
            }
            Finding::Answered(mut answer) => {
                let Span { start, end } = answer.statement;
                let has_error = self
                    .problems
                    .range((start, false)..=(end, false))
                    .any(|(_, known)| !known.is_warning);
                let news = answer
                    .problems
                    .drain(..)
                    .filter(|problem| problem.is_warning || !has_error);
                news.for_each(|problem| self.add(problem));
                // On a busy machine the second round may give up on what the first answered.
                if answer.outcome != Outcome::GivenUp || !self.answers.contains_key(&start) {
                    self.answers.insert(start, answer);
                }
            }
            Finding::QuickRoundOver => self.stage = Stage::PatientRound,
            Finding::Over => self.stage = Stage::Settled,
        }
    }

    fn add(&mut self, problem: Problem) {
        self.problems
            .entry((problem.span.start, problem.is_warning))
            .or_insert_with(|| {
                self.has_news = true;
                problem
            });
    }
}
