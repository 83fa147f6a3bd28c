//! Runs a sheet again and again, until it has come out in enough different ways.
//!
//! The runs share one seeded lottery, which never repeats a run, and they are kept in the order in
//! which they come. So asking for more variants never changes the earlier ones.

use itertools::Itertools;
use num_bigint::BigInt;
use rustc_hash::FxHashSet;

use super::run::{Results, draw_from, run};
use super::sheet::{Role, Sheet};
use crate::diagnostic::{Problem, Span};
use crate::eval::{Draw, FALSE_ASSERTION, RandomSource};
use crate::host;
use crate::render::sheet::{Exhibit, Part};
use crate::session::{Failure, Session};
use crate::syntax::tree::{Statement, StatementKind};

/// The search ends after this many runs in a row that were ruled out or gave nothing new.
const MOST_FRUITLESS_RUNS: usize = 10_000;

/// The different variants of a sheet that were found.
pub(crate) struct Variants {
    /// There is at least one.
    pub(super) found: Vec<Variant>,
    /// Each place has at most one.
    pub warnings: Vec<Problem>,
    /// Whether there are certainly no others.
    is_complete: bool,
}

/// One run of a sheet.
pub(super) struct Variant {
    pub draws: Vec<Draw>,
    /// One for each statement, in order.
    exhibits: Vec<Exhibit>,
}

impl Variants {
    /// Finds as many as are wanted, or all that there are. Fails at the first error that is not a
    /// false `assert` in a hidden block, and if those rule out every variant.
    pub fn draw(
        sheet: &Sheet,
        session: &Session,
        seed: &BigInt,
        wanted: usize,
    ) -> Result<Variants, Failure> {
        let randomness = RandomSource::seeded(seed);
        let mut search = Search::new(sheet);
        while search.found.len() < wanted.max(1)
            && search.fruitless_runs < MOST_FRUITLESS_RUNS
            && !randomness.is_exhausted()
        {
            let mut session = session.clone();
            draw_from(randomness.clone(), &mut session);
            let outcome = run(&mut session, &sheet.source);
            search.consider(outcome, randomness.finish_run())?;
        }
        search.finish(randomness.is_exhausted())
    }

    /// What to tell a teacher who wanted more than there are.
    pub fn shortage(&self, wanted: usize) -> Option<String> {
        let found = self.found.len();
        if found >= wanted {
            return None;
        }
        let fact = match (found, self.is_complete) {
            (1, true) => "the sheet has only 1 variant".to_owned(),
            (_, true) => format!("the sheet has only {found} different variants"),
            (1, false) => "only 1 variant was found".to_owned(),
            (_, false) => format!("only {found} different variants were found"),
        };
        Some(format!(
            "{fact}, but {wanted} are wanted; for more, give `random` more to draw from"
        ))
    }
}

impl Variant {
    /// Fails if an expression in the prose gave no single value.
    pub fn new(
        sheet: &Sheet,
        draws: Vec<Draw>,
        exhibits: Vec<Exhibit>,
    ) -> Result<Variant, Failure> {
        let variant = Variant { draws, exhibits };
        for span in sheet.values() {
            single_value(variant.exhibit_in(span), span)?;
        }
        Ok(variant)
    }

    /// The draws that are made within a span.
    pub fn draws_in(&self, span: Span) -> impl Iterator<Item = &Draw> {
        let draws = self.draws.iter();
        draws.filter(move |draw| (span.start..span.end).contains(&draw.span.start))
    }

    /// What the first statement within a span gave.
    pub fn exhibit_in(&self, span: Span) -> Option<&Exhibit> {
        let is_before = |exhibit: &Exhibit| exhibit.span.start < span.start;
        let exhibit = self
            .exhibits
            .get(self.exhibits.partition_point(is_before))?;
        (exhibit.span.start < span.end).then_some(exhibit)
    }

    /// The value of an expression in the prose.
    pub fn value_at(&self, span: Span) -> String {
        // A variant in which a value is missing is never kept.
        let value = self.exhibit_in(span).and_then(Exhibit::single_value);
        value.unwrap_or("?").to_owned()
    }
}

struct Search<'a> {
    sheet: &'a Sheet,
    found: Vec<Variant>,
    /// What each variant that was found shows. Different draws may come to the same sheet.
    seen: FxHashSet<Vec<String>>,
    warnings: Vec<Problem>,
    fruitless_runs: usize,
    /// The error of the last run that an `assert` ruled out.
    last_rejection: Option<Problem>,
}

impl<'a> Search<'a> {
    fn new(sheet: &'a Sheet) -> Search<'a> {
        Search {
            sheet,
            found: Vec::new(),
            seen: FxHashSet::default(),
            warnings: unseeded_samples(sheet),
            fruitless_runs: 0,
            last_rejection: None,
        }
    }

    /// Keeps a run if it is a new variant. Fails if it has an error that should stop the search.
    fn consider(
        &mut self,
        outcome: Result<Results, Failure>,
        draws: Vec<Draw>,
    ) -> Result<(), Failure> {
        self.fruitless_runs += 1;
        match outcome {
            Ok(results) => self.keep_if_new(results, draws),
            Err(Failure::Errors(errors)) => {
                for mut error in errors {
                    let is_rejection = !draws.is_empty() && rules_out(self.sheet, &error);
                    name_draws(&mut error, self.sheet, &draws);
                    if !is_rejection {
                        return Err(Failure::Errors(vec![error]));
                    }
                    self.last_rejection = Some(error);
                }
                Ok(())
            }
            Err(other) => Err(other),
        }
    }

    fn keep_if_new(&mut self, results: Results, draws: Vec<Draw>) -> Result<(), Failure> {
        let Results { exhibits, warnings } = results;
        let variant = Variant::new(self.sheet, draws, exhibits)?;
        let mut appearance = self.draws_on_show(&variant);
        if appearance.is_empty() {
            self.warnings.extend(variant.draws.first().map(unseen_draw));
            appearance.extend(variant.exhibits.iter().filter_map(Exhibit::on_one_line));
        }
        if self.seen.insert(appearance) {
            self.found.push(variant);
            self.warnings.extend(warnings);
            self.fruitless_runs = 0;
        }
        Ok(())
    }

    /// All that students see of the draws: the values in the prose, and what a block on show drew.
    fn draws_on_show(&self, variant: &Variant) -> Vec<String> {
        let values = self.sheet.values().map(|span| variant.value_at(span));
        let blocks = self.sheet.blocks(Role::Shown);
        let draws = blocks.flat_map(|block| variant.draws_in(block.code));
        values
            .chain(draws.map(|draw| draw.value.to_string()))
            .collect()
    }

    fn finish(self, is_complete: bool) -> Result<Variants, Failure> {
        if self.found.is_empty()
            && let Some(mut error) = self.last_rejection
        {
            let runs = self.fruitless_runs;
            error.help = Some(format!(
                "the assertions ruled out all {runs} variants that were tried; \
                 weaken them, or change what is drawn"
            ));
            return Err(Failure::Errors(vec![error]));
        }
        let warnings = self.warnings.into_iter();
        Ok(Variants {
            found: self.found,
            warnings: warnings.unique_by(|warning| warning.span).collect(),
            is_complete,
        })
    }
}

/// The value that an expression in the prose gave. Fails if it gave a listing, a table or a picture.
pub(super) fn single_value(exhibit: Option<&Exhibit>, span: Span) -> Result<String, Failure> {
    if let Some(Part::Value(value)) = exhibit.and_then(|exhibit| exhibit.parts.first()) {
        return Ok(value.clone());
    }
    let problem = Problem::error(span, "only a single value can stand in a sentence");
    let help = "put a listing, a table, a picture or an explanation in a `ways` block";
    Err(Failure::Errors(vec![problem.with_help(help)]))
}

fn unseen_draw(draw: &Draw) -> Problem {
    Problem::warning(
        draw.span,
        "the students' page does not show what this draws",
    )
    .with_help("put it in the question, as in `{ways} n` between backticks")
}

/// Whether an error is a false `assert` in a hidden block.
fn rules_out(sheet: &Sheet, error: &Problem) -> bool {
    let mut hidden = sheet.blocks(Role::Hidden);
    error.message.starts_with(FALSE_ASSERTION)
        && hidden.any(|block| (block.code.start..block.code.end).contains(&error.span.start))
}

/// Adds the values that were drawn to an error's message.
fn name_draws(error: &mut Problem, sheet: &Sheet, draws: &[Draw]) {
    if draws.is_empty() {
        return;
    }
    let describe = |draw: &Draw| format!("{} = {}", name_of(draw, sheet), draw.value.brief());
    let values = draws.iter().map(describe).join(", ");
    error.message += &format!(", in the variant with {values}");
}

/// `n` for the draw in `let n = random(…)`, and for any other the call as it is written.
pub(super) fn name_of(draw: &Draw, sheet: &Sheet) -> String {
    let name_given = |statement: &Statement| match &statement.kind {
        StatementKind::Let { name, value } if value.span == draw.span => {
            Some(name.text.to_string())
        }
        _ => None,
    };
    let name = sheet.statements.iter().find_map(name_given);
    name.unwrap_or_else(|| draw.call.clone())
}

/// Finds a variant that no `assert` rules out, and makes the session's draws repeat it. With no
/// seed, it is another each time.
pub(super) fn settle_draws(
    sheet: &Sheet,
    session: &mut Session,
    seed: Option<&BigInt>,
) -> Result<(), Failure> {
    if !sheet.mentions(Span::new(0, sheet.source.code().len()), "random") {
        return Ok(());
    }
    let seed = seed.cloned().unwrap_or_else(|| host::entropy().into());
    let variants = Variants::draw(sheet, session, &seed, 1)?;
    draw_from(RandomSource::replaying(&variants.found[0].draws), session);
    Ok(())
}

/// A warning for each `sample` with no seed that the questions depend on. The students' copy and
/// the key would disagree if they were made one after the other.
fn unseeded_samples(sheet: &Sheet) -> Vec<Problem> {
    let hidden = sheet.blocks(Role::Hidden).map(|block| block.code);
    let statements = hidden
        .chain(sheet.values())
        .flat_map(|span| sheet.statements_in(span));
    let is_unseeded =
        |span: &Span| sheet.mentions(*span, "sample") && !sheet.mentions(*span, "seed");
    let warning = |span| {
        Problem::warning(span, "`sample` ignores `--seed`, so this changes each time")
            .with_help("write `random(F)` for one member of F, or add `seed random(10^9)`")
    };
    let spans = statements.map(|statement| statement.span);
    spans.filter(is_unseeded).map(warning).collect()
}
