//! Explains `prob`, `nth`, `rank`, and the verbs that tally a measure.

use itertools::Itertools;
use num_bigint::BigUint;

use super::Worked;
use crate::counting::explanation::formula::{Formula, number, power, sum};
use crate::counting::explanation::{self, DIRECT, Derivation, Step};
use crate::counting::measure::{Term, Test};
use crate::counting::number::Number;
use crate::counting::query::Query;
use crate::counting::value::Value;
use crate::diagnostic::Span;
use crate::eval::scope::{At, Result, Scope};
use crate::eval::statistics::{Weighing, share};
use crate::eval::subject::Subject;
use crate::syntax::tree::{Expr, Verb};

const MOST_ROWS: usize = 12;
const LIKELY: &str = "equally likely outcomes";

impl Scope {
    pub(super) fn worked_verb(&self, verb: &Verb, expr: &Expr) -> Result<Option<Worked>> {
        let span = expr.span;
        Ok(Some(match verb {
            Verb::Count(counted) => return self.size_of_object(counted, expr),
            Verb::List(family) if self.is_family(family) => self.worked(family)?,
            Verb::Prob {
                family,
                event,
                given,
            } => self.worked_prob(
                &self.drawn(family, given.as_ref())?,
                event,
                given.as_ref(),
                span,
            )?,
            Verb::Nth { position, family } => {
                self.worked_nth(position, &self.subject(family)?, span)?
            }
            Verb::Rank { member, family } => {
                self.worked_rank(member, &self.subject(family)?, span)?
            }
            Verb::Mean { measure, family } => {
                self.worked_moment(verb, measure, &self.subject(family)?, span)?
            }
            Verb::Variance { measure, family } => {
                self.worked_moment(verb, measure, &self.subject(family)?, span)?
            }
            Verb::Distinct { measure, family } => {
                self.worked_distinct(measure, &self.subject(family)?, span)?
            }
            Verb::By { family, key } => {
                self.worked_table(verb, key, &self.subject(family)?, span)?
            }
            Verb::ProbBy { family, key, given } => {
                self.worked_table(verb, key, &self.drawn(family, given.as_ref())?, span)?
            }
            Verb::Sample {
                draws: None,
                family,
                seed,
            } => {
                let (subject, mut drawn) = (self.subject(family)?, Vec::new());
                self.sample(None, &subject, seed.as_ref(), span, &mut |member| {
                    member.clone_into(&mut drawn);
                    Ok(())
                })?;
                let Worked {
                    reading,
                    derivation,
                    ..
                } = self.worked_count(&subject, span)?;
                let derivation = Derivation::of_parts(
                    LIKELY,
                    vec![("Count the members".to_owned(), derivation)],
                    number(0),
                );
                let derivation = Derivation {
                    steps: [
                        derivation.steps,
                        vec![Step::says("Draw one of them, each with the same chance")],
                    ]
                    .concat(),
                    ..derivation
                };
                member(
                    &subject,
                    &drawn,
                    format!("one at random of the {reading}"),
                    derivation,
                )
                .at(span)?
            }
            _ => return Ok(None),
        }))
    }

    /// The query whose members are the equally likely outcomes of a real draw.
    fn outcomes(&self, subject: &Subject, span: Span) -> Result<Query> {
        let query = self.query(subject).unwindowed().at(span)?;
        Ok(if query.symmetry.is_some() {
            query
        } else {
            Query {
                question: query.question.drawn(),
                ..query
            }
        })
    }

    fn worked_prob(
        &self,
        subject: &Subject,
        event: &Expr,
        given: Option<&Expr>,
        span: Span,
    ) -> Result<Worked> {
        let (test, wording) = (
            self.inside(&subject.vocabulary).test(event)?,
            self.wording(subject),
        );
        let (all, mut wanted) = (
            Subject {
                query: self.outcomes(subject, span)?,
                ..subject.clone()
            },
            subject.clone(),
        );
        wanted.query = all.query.clone();
        self.add_condition(&mut wanted, event)?;
        // Under a symmetry the event may differ within a class, which is an error that only the verb itself reports.
        if all
            .query
            .symmetry
            .as_ref()
            .is_some_and(|group| !group.keeps(&test))
        {
            self.query(subject).chances(&test).at(span)?;
        }
        let [possible, favourable] =
            [&all, &wanted].map(|subject| explanation::count(&subject.query, &wording).at(span));
        let (possible, favourable) = (possible?, favourable?);
        let [top, bottom] =
            [&favourable, &possible].map(|part| part.formula.value.clone().unwrap_or(Number::ZERO));
        let value = share(top, &bottom).at(span)?;
        let formula = favourable.formula.clone() / possible.formula.clone();
        let copies = if all.query.question.as_drawn {
            ", taking copies as separate objects as a real draw does"
        } else {
            ""
        };
        let (known, also) = given.map_or((String::new(), ""), |given| {
            (format!(" where {}", self.quoted(given)), " also")
        });
        let parts = vec![
            (
                format!("Count the equally likely outcomes{known}{copies}"),
                possible,
            ),
            (
                format!("Count those where{also} {}", self.quoted(event)),
                favourable,
            ),
        ];
        let derivation = Derivation::of_parts(LIKELY, parts, formula).concluding("Divide");
        let reading = format!(
            "the chance that {}, among {}",
            self.quoted(event),
            subject.reading().at(span)?
        );
        Ok(Worked::new(Value::Number(value), reading, derivation))
    }

    fn worked_nth(&self, position: &Expr, subject: &Subject, span: Span) -> Result<Worked> {
        let choices = self.nth(position, subject, span)?;
        let place = self.natural(position)?;
        let before = &place - 1_u8;
        let derivation = explanation::earlier(&self.query(subject), &choices, &before).at(span)?;
        let [place, before] = [place, before].map(|count| Value::number(count).brief());
        let aim = format!(
            "Member {place} has {before} before it. So at each place, take the last choice that passes over no more than {before} in all"
        );
        let derivation = if derivation.methods.contains(&DIRECT) {
            derivation
        } else {
            derivation.prefaced(aim)
        };
        member(
            subject,
            &choices,
            format!("member {place} of the {}", subject.reading().at(span)?),
            derivation,
        )
        .at(span)
    }

    fn worked_rank(&self, written: &Expr, subject: &Subject, span: Span) -> Result<Worked> {
        let query = self.query(subject);
        let crate::eval::rank::Ranked { choices, rank } = self.rank(written, subject, span)?;
        let derivation = explanation::earlier(&query, &choices, &(&rank - 1_u8)).at(span)?;
        let reading = format!(
            "the place of {} among the {}",
            self.spelling(written),
            subject.reading().at(span)?
        );
        Ok(Worked::new(
            Value::number(rank),
            reading,
            derivation.followed_by("It comes just after all of those", |before| before + 1),
        ))
    }

    fn worked_moment(
        &self,
        verb: &Verb,
        measure: &Expr,
        subject: &Subject,
        span: Span,
    ) -> Result<Worked> {
        let value = self.verb_value(verb, span)?;
        let (is_mean, key) = (
            matches!(verb, Verb::Mean { .. }),
            self.inside(&subject.vocabulary).number(measure)?,
        );
        let name = if is_mean { "mean" } else { "variance" };
        let reading = format!(
            "the {name} of {}, over {}",
            self.spelling(measure),
            subject.reading().at(span)?
        );
        let agrees =
            |derivation: &Derivation| derivation.formula.value.as_ref() == value.as_number().ok();
        let wording = self.wording(subject);
        let by_rule = match is_mean {
            true => explanation::expectation(&subject.query, &key, &wording)
                .or_else(|| explanation::by_elimination(&subject.query, &key, &wording)),
            false => explanation::variance(&subject.query, &key, &wording),
        };
        if let Some(derivation) = by_rule.filter(agrees) {
            return Ok(Worked::new(value, reading, derivation));
        }
        let rows =
            explanation::within_step_limit(|| self.tally(subject, measure, Weighing::AsDrawn).ok())
                .at(span)?;
        let from_table = rows
            .filter(|rows| rows.len() <= MOST_ROWS)
            .and_then(|rows| moment(&rows, &self.spelling(measure), is_mean));
        let derivation = from_table.filter(agrees).unwrap_or_else(|| {
            let words = format!(
                "The rules give no short argument for this. The {name} comes from exact totals over all the members"
            );
            Derivation::new(DIRECT, [Step::says(words)], number(value.as_number().cloned().unwrap_or(Number::ZERO)))
        });
        Ok(Worked::new(value, reading, derivation))
    }

    fn worked_distinct(&self, measure: &Expr, subject: &Subject, span: Span) -> Result<Worked> {
        let values = self
            .tally(subject, measure, Weighing::EachMember)?
            .into_iter()
            .map(|(value, _)| value)
            .collect_vec();
        let reading = format!(
            "the different values of {}, over {}",
            self.spelling(measure),
            subject.reading().at(span)?
        );
        let opening = format!(
            "Work out {} for every member, and keep each value once",
            self.quoted(measure)
        );
        let numbers = values
            .iter()
            .map(Value::to_i128)
            .collect::<Option<Vec<_>>>()
            .unwrap_or_default();
        let derivation = match (
            &numbers[..],
            numbers
                .iter()
                .tuple_windows()
                .map(|(a, b)| b.checked_sub(*a))
                .all_equal_value(),
        ) {
            ([first, _, .., last], Ok(Some(step))) => {
                let words = format!(
                    "The values run from {first} to {last} in steps of {step}, with none missing"
                );
                Derivation::one_step(DIRECT, words, (number(*last) - *first) / step + 1)
            }
            _ => {
                let shown = values
                    .iter()
                    .take(2 * MOST_ROWS)
                    .map(Value::brief)
                    .chain((values.len() > 2 * MOST_ROWS).then(|| "…".to_owned()));
                let words = if values.is_empty() {
                    "There are none".to_owned()
                } else {
                    format!("They are {}, which makes", { shown }.join(", "))
                };
                Derivation::one_step(DIRECT, words, number(values.len()))
            }
        };
        Ok(Worked::new(
            Value::number(values.len()),
            reading,
            derivation.prefaced(opening),
        ))
    }

    /// `by`: each row is a count of its own.
    fn worked_table(
        &self,
        verb: &Verb,
        key: &Expr,
        subject: &Subject,
        span: Span,
    ) -> Result<Worked> {
        let (rows, term) = (
            self.rows(verb, span)?,
            self.inside(&subject.vocabulary).term(key)?,
        );
        let (is_count, wording) = (matches!(verb, Verb::By { .. }), self.wording(subject));
        let query = if is_count {
            self.query(subject).unwindowed().at(span)?
        } else {
            self.outcomes(subject, span)?
        };
        let total = if is_count {
            Number::ONE
        } else {
            query.count().at(span)?.into()
        };
        let (mut cells, mut example) = (Vec::new(), None);
        explanation::within_step_limit(|| {
            for (value, share) in rows
                .iter()
                .take(MOST_ROWS)
                .filter_map(|row| row.first().zip(row.last()?.as_number().ok()))
            {
                let question = query.question.and(&Term::of(
                    Test::Equal,
                    [term.clone(), Term::Const(value.clone())],
                ));
                let count = share * &total;
                let found = explanation::derive(
                    &Query {
                        question,
                        ..query.clone()
                    },
                    &wording,
                    &count,
                )
                .ok()
                .flatten();
                let ways = found
                    .as_ref()
                    .map_or(number(count), |found| found.formula.clone());
                cells.push(vec![
                    value.brief(),
                    (ways / number(total.clone())).working(),
                ]);
                if cells.len() <= rows.len().div_ceil(2).min(3) {
                    example = found.map(|found| {
                        (
                            format!(
                                "For example, count those where {} is {}",
                                self.quoted(key),
                                value.brief()
                            ),
                            found,
                        )
                    });
                }
            }
        })
        .at(span)?;
        let method = if example.is_some() { "cases" } else { DIRECT };
        let mut derivation = Derivation::of_parts(method, example.into_iter().collect(), number(0));
        let divide = if is_count {
            String::new()
        } else {
            format!(
                ", and divide by the {} outcomes",
                Value::Number(total).brief()
            )
        };
        let more = if rows.len() > MOST_ROWS {
            ". The table begins"
        } else {
            ""
        };
        let headings = [
            self.spelling(key),
            (if is_count { "members" } else { "probability" }).to_owned(),
        ];
        derivation.steps.push(
            Step::says(format!("Count the members with each value{divide}{more}"))
                .with_table(headings, cells),
        );
        let reading = format!("{}, by {}", subject.reading().at(span)?, self.spelling(key));
        let value = Value::list(rows.into_iter().map(Value::list));
        Ok(Worked {
            printed: Some(value.brief()),
            ..Worked::new(value, reading, derivation)
        })
    }
}

fn member(
    subject: &Subject,
    choices: &[i128],
    reading: String,
    derivation: Derivation,
) -> crate::counting::fault::Result<Worked> {
    let printed = Some(subject.vocabulary.family.print(choices)?);
    Ok(Worked {
        printed,
        ..Worked::new(subject.entries(choices)?, reading, derivation)
    })
}

/// The mean or the variance, from how often each value occurs.
fn moment(rows: &[(Value, BigUint)], name: &str, is_mean: bool) -> Option<Derivation> {
    let values = rows
        .iter()
        .map(|(value, _)| value.as_number().ok().cloned().map(number))
        .collect::<Option<Vec<_>>>()?;
    if let [only] = &values[..] {
        let words = format!(
            "Every member was checked, and `{name}` is always {}",
            only.text
        );
        return Some(Derivation::one_step(
            DIRECT,
            words,
            if is_mean { only.clone() } else { number(0) },
        ));
    }
    let total = number(rows.iter().map(|(_, weight)| weight).sum::<BigUint>());
    let average =
        |exponent: i128| -> Formula {
            sum(values.iter().zip(rows).map(|(value, (_, weight))| {
                power(value.clone(), exponent) * number(weight.clone())
            })) / total.clone()
        };
    let cells = rows
        .iter()
        .map(|(value, weight)| vec![value.brief(), Value::number(weight.clone()).brief()]);
    let table = Step::says(format!(
        "Count how many of the {} equally likely outcomes give each value",
        total.text
    ))
    .with_table([name, "outcomes"], cells);
    let mean = Derivation::new("a weighted average", [table], average(1))
        .followed_by("Weigh each value by its outcomes, for the mean", |mean| {
            mean
        });
    let words = "The variance is the mean of the squares, less the square of the mean";
    let squared = power(number(mean.formula.value.clone()?), 2);
    Some(if is_mean {
        mean
    } else {
        mean.followed_by(words, |_| average(2) - squared)
    })
}
