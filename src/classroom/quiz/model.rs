//! A quiz as every format needs it: questions in HTML, with their keys and their feedback.

use super::key::Key;
use super::outline::{Outline, outlines};
use crate::classroom::exercise::Exercise;
use crate::classroom::handout::Filler;
use crate::classroom::html::{Images, Reader, Template};
use crate::classroom::run::{draw_from, run};
use crate::classroom::sheet::Sheet;
use crate::classroom::variants::{Variant, Variants};
use crate::diagnostic::{Problem, Span};
use crate::eval::RandomSource;

use crate::session::{Failure, Session};

pub(crate) struct Quiz {
    pub(super) title: String,
    /// For each answer block, its different versions. A student is to get one from each pool.
    pub(super) pools: Vec<Vec<Question>>,
    pub warnings: Vec<Problem>,
}

pub(super) struct Question {
    /// HTML.
    pub text: String,
    pub key: Key,
    /// HTML.
    pub feedback: String,
}

/// What the versions of a question have in common.
struct Pattern {
    query: Span,
    text: Template,
    solution: Template,
}

impl Quiz {
    /// Fails if the sheet has no answer block, or an image that cannot be embedded.
    pub fn of(
        sheet: &Sheet,
        variants: &Variants,
        session: &Session,
        images: Images,
    ) -> Result<Quiz, Failure> {
        let patterns = patterns(sheet, images).map_err(|error| Failure::Errors(vec![error]))?;
        let mut filler = Filler::new(sheet);
        let mut pools: Vec<Vec<Question>> = patterns.iter().map(|_| Vec::new()).collect();
        for variant in &variants.found {
            let exercises = exercises(sheet, variant, &patterns, session)?;
            for ((pool, pattern), exercise) in pools.iter_mut().zip(&patterns).zip(&exercises) {
                let question = question(pattern, exercise, variant, &mut filler);
                if pool.iter().all(|earlier| earlier.text != question.text) {
                    pool.push(question);
                }
            }
        }
        let mut warnings = filler.warnings;
        for (pool, pattern) in pools.iter().zip(&patterns) {
            if pool.iter().any(|version| matches!(version.key, Key::Essay)) {
                let message =
                    "a course system cannot mark this answer, so you will do that by hand";
                warnings.push(Problem::warning(pattern.query, message));
            }
        }
        Ok(Quiz {
            title: sheet.title_or("Quiz").to_owned(),
            pools,
            warnings,
        })
    }
}

/// The name of a question's pool. `place` counts from 0.
pub(super) fn pool_name(place: usize) -> String {
    format!("Question {}", place + 1)
}

/// The name of one version in a pool. Both count from 0.
pub(super) fn question_name(place: usize, version: usize, pool: &[Question]) -> String {
    match pool {
        [_] => pool_name(place),
        _ => format!("{}, variant {}", pool_name(place), version + 1),
    }
}

fn patterns(sheet: &Sheet, images: Images) -> Result<Vec<Pattern>, Problem> {
    let outlines = outlines(sheet);
    if outlines.is_empty() {
        let problem = Problem::error(Span::empty_at(0), "this sheet has no questions for a quiz");
        return Err(problem.with_help("put the query that answers each in a `ways answer` block"));
    }
    let pattern = |outline: Outline| {
        if outline.prose.is_empty() {
            let problem = Problem::error(outline.query, "this answer has no question before it");
            return Err(problem.with_help("a rule or a heading starts a new question"));
        }
        Ok(Pattern {
            query: outline.query,
            text: Template::of(sheet, outline.prose, Reader::Student, images)?,
            solution: Template::of(sheet, outline.solution, Reader::Teacher, images)?,
        })
    };
    outlines.into_iter().map(pattern).collect()
}

/// Runs a variant again, and stops at each question to have it explained with the names as they
/// then are.
fn exercises(
    sheet: &Sheet,
    variant: &Variant,
    patterns: &[Pattern],
    session: &Session,
) -> Result<Vec<Exercise>, Failure> {
    let mut session = session.clone();
    draw_from(RandomSource::replaying(&variant.draws), &mut session);
    let mut exercises = Vec::new();
    let mut done = 0;
    for Pattern { query, .. } in patterns {
        run(&mut session, &sheet.excerpt(Span::new(done, query.start)))?;
        let exercise = Exercise::set(sheet, *query, &session)?;
        let first_time = variant.exhibit_in(*query);
        if exercise.answer.on_one_line() != first_time.and_then(|answer| answer.on_one_line()) {
            let problem = Problem::error(*query, "this answer changes from one run to the next");
            let help = "give each `sample` a seed, or draw with `random`";
            return Err(Failure::Errors(vec![problem.with_help(help)]));
        }
        exercises.push(exercise);
        done = query.start;
    }
    Ok(exercises)
}

fn question(
    pattern: &Pattern,
    exercise: &Exercise,
    variant: &Variant,
    filler: &mut Filler,
) -> Question {
    let (key, advice) = Key::of(&exercise.answer);
    let mut text = filler.fill(&pattern.text, variant);
    if let Some(advice) = advice {
        text += &format!("<p><em>{advice}</em></p>");
    }

    Question {
        text,
        key,
        feedback: filler.fill(&pattern.solution, variant) + &exercise.solution_as_html(),
    }
}
