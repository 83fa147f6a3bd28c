//! `trace F`: the depth-first search, recorded step by step.
//!
//! A plain walk makes the choices. Beside it, each part of the condition has a pruned walk of its own, so that a cut
//! can name the part that made it.

use std::sync::Arc;

use itertools::Itertools;
use num_bigint::BigUint;

use super::picture::{Figure, Outcome, Picture, Trace, TraceLine};
use super::scope::{At, Result, Scope};
use super::subject::Subject;
use crate::counting::family::{Arrangements, Distributions, Family, Selections};
use crate::counting::fault;
use crate::counting::measure::Term;
use crate::counting::query::{Query, Window};
use crate::counting::tree::{Choice, plural};
use crate::counting::value::Value;
use crate::counting::walk::{Step, Walk};
use crate::syntax::tree::Expr;

/// How many lines a trace has off a screen, unless the family has a `limit`.
const PAGE: usize = 40;
/// Even on a small screen, there is room for the whole search for the orders of three items.
const FEWEST_LINES: usize = 22;
/// The rows of a screen that are left for the query, the caption, the headings, the notes and the next prompt.
const SPARE_ROWS: usize = 7;
const MOST_LINES: usize = 5000;
/// Each line repeats the choices so far, so deeper lines would be unreadable.
const DEEPEST: usize = 200;
const MOST_MARKED_ITEMS: usize = 12;

impl Scope {
    pub(super) fn trace(&self, family: &Expr, screen_rows: Option<usize>) -> Result<Picture> {
        let subject = self.subject(family)?;
        let query = self.counted(&subject, family.span);
        let screen = screen_rows.map_or(PAGE, |rows| {
            rows.saturating_sub(SPARE_ROWS).max(FEWEST_LINES)
        });
        let room = if query.window.limit.is_some() {
            MOST_LINES
        } else {
            screen
        };
        Tracer::new(&subject, &query)
            .record(room.min(MOST_LINES))
            .at(family.span)
    }
}

struct Tracer<'a> {
    subject: &'a Subject,
    query: &'a Query,
    family: &'a Family,
    walk: Walk,
    guards: Vec<Guard>,
    /// The letter of each item that can be used up.
    marked: Vec<Choice>,
    lines: Vec<TraceLine>,
    /// For each choice in force: what to call it when it is taken back. One that had no alternative has no line.
    open: Vec<Option<String>>,
    taken_back: Vec<String>,
    found: usize,
    cut: usize,
}

/// One part of the condition.
struct Guard {
    test: Term,
    words: Arc<str>,
    walk: Walk,
}

impl<'a> Tracer<'a> {
    fn new(subject: &'a Subject, query: &'a Query) -> Tracer<'a> {
        let (question, family) = (&query.question, &query.question.family);
        // The whole comes last, for what the family's own clauses require and what no one part rules out.
        let whole = (!question.is_unconditional()).then(|| (question.condition.clone(), "".into()));
        let guard = |(test, words): (Term, Arc<str>)| Guard {
            walk: Walk::pruned(&question.with_condition(test.clone())),
            test,
            words,
        };
        Tracer {
            subject,
            query,
            family,
            walk: Walk::plain(question),
            guards: question
                .wording
                .iter()
                .cloned()
                .chain(whole)
                .map(guard)
                .collect(),
            marked: marked_letters(family).unwrap_or_default(),
            lines: Vec::new(),
            open: Vec::new(),
            taken_back: Vec::new(),
            found: 0,
            cut: 0,
        }
    }

    fn record(mut self, room: usize) -> fault::Result<Picture> {
        let Window { skip, limit } = &self.query.window;
        let is_over =
            (*skip != BigUint::ZERO && !self.descend_to_first()?) || *limit == Some(BigUint::ZERO);
        let mut is_finished = is_over;
        let has_enough = |found: usize| limit.as_ref().is_some_and(|limit| *limit <= found.into());
        while !is_finished
            && self.lines.len() <= room
            && self.open.len() <= DEEPEST
            && !has_enough(self.found)
        {
            match self.walk.step()? {
                Step::Entered => self.enter()?,
                Step::Left => self.leave()?,
                Step::Finished | Step::Cut => is_finished = true,
            }
        }
        let notes = self.notes(is_finished, has_enough(self.found));
        self.link_siblings(is_finished || has_enough(self.found));
        let item = |letter: &Choice| Some(self.family.pool()?.items.item(*letter).brief());
        let trace = Trace {
            items: self.marked.iter().filter_map(item).collect(),
            lines: self.lines,
        };
        let caption = format!("the search for {}", self.subject.reading()?);
        Ok(Picture {
            caption,
            figure: Figure::Trace(trace),
            notes,
        })
    }

    /// Goes straight down to just above the first member that `skip` leaves, if there is one.
    fn descend_to_first(&mut self) -> fault::Result<bool> {
        let Some(member) = self.query.member_at(&BigUint::ZERO)? else {
            return Ok(false);
        };
        for length in 0..member.len().min(DEEPEST + 1) {
            self.walk.seek(&member[..length])?;
            self.add_choice(None)?;
        }
        self.walk.seek(&member).map(|()| true)
    }

    fn enter(&mut self) -> fault::Result<()> {
        let outcome = self.judge()?;
        self.add_choice(outcome)
    }

    fn add_choice(&mut self, outcome: Option<Outcome>) -> fault::Result<()> {
        self.taken_back.clear();
        let action = match self.walk.choices() {
            [] => Some("start".to_owned()),
            _ => {
                let words = self.describe_choice()?;
                self.open.push(words.as_ref().map(|(_, name)| name.clone()));
                words.map(|(action, _)| action)
            }
        };
        match (action, self.lines.last_mut()) {
            (None, Some(start)) => start.outcome = outcome.or(start.outcome.take()),
            (action, _) => {
                let line = TraceLine {
                    outcome,
                    ..self.line(action.unwrap_or_default())?
                };
                self.lines.push(line);
            }
        }
        Ok(())
    }

    /// Steps back that follow one another share a line.
    fn leave(&mut self) -> fault::Result<()> {
        if let Some(last) = self
            .lines
            .last_mut()
            .filter(|last| !last.is_back && last.outcome.is_none())
        {
            last.outcome = Some(Outcome {
                is_member: false,
                words: "dead end: no choice is left".to_owned(),
            });
        }
        let Some(Some(name)) = self.open.pop() else {
            return Ok(());
        };
        self.taken_back.push(name);
        self.lines.pop_if(|last| last.is_back);
        let names = match &self.taken_back[..] {
            [first, _, _, _, .., last] if self.taken_back.len() > 5 => {
                format!("{first}, …, {last}")
            }
            names => names.join(", "),
        };
        let line = self.line(format!("take back {names}"))?;
        self.lines.push(TraceLine {
            depth: line.depth + 1,
            is_back: true,
            ..line
        });
        Ok(())
    }

    fn line(&self, action: String) -> fault::Result<TraceLine> {
        let choices = self.walk.choices();
        let mut letters = choices.iter().skip(1).counts();
        let mut mark = |letter| {
            letters
                .get_mut(letter)
                .filter(|left| **left > 0)
                .map(|left| *left -= 1)
                .is_some()
        };
        let is_blank = self.family.gatherer().is_none()
            && self.subject.entries(choices)?.to_entries()?.is_empty();
        Ok(TraceLine {
            depth: self.open.iter().flatten().count(),
            is_back: false,
            has_sibling: false,
            action,
            so_far: if is_blank || choices.is_empty() {
                String::new()
            } else {
                self.family.print(choices)?
            },
            used: self.marked.iter().map(&mut mark).collect(),
            outcome: None,
        })
    }

    /// The last choice as an action, and as a thing to take back. `None` if it settles the only size that there is.
    fn describe_choice(&self) -> fault::Result<Option<(String, String)>> {
        let Some((state, choice)) = self.walk.last_choice() else {
            return Ok(None);
        };
        let (vocabulary, at) = (&self.subject.vocabulary, self.walk.choices().len() - 1);
        let box_name = |number: Choice| {
            vocabulary
                .boxes
                .as_ref()
                .map(|names| names.item(number).brief())
        };
        if let Some(distributions) = vocabulary.family.downcast::<Distributions>() {
            let item = distributions
                .letters()
                .nth(at)
                .map(|letter| distributions.items.item(letter).brief());
            let (item, noun) = (
                item.unwrap_or_default(),
                if vocabulary.base == "groups" {
                    "group"
                } else {
                    "box"
                },
            );
            return Ok(Some((
                format!(
                    "put {item} in {noun} {}",
                    box_name(choice).unwrap_or_default()
                ),
                item,
            )));
        }
        let Some(entry) = self.family.entry(state, choice)?.as_ref().map(Value::brief) else {
            let is_forced = self.family.next_choice(state, Choice::MIN)? == Some(choice)
                && self.family.next_choice(state, choice + 1)?.is_none();
            return Ok((!is_forced).then(|| (format!("try size {choice}"), "the size".to_owned())));
        };
        Ok(Some(
            match (vocabulary.entry_names.get(at), vocabulary.base) {
                (Some(name), _) => (format!("try {name} = {entry}"), name.to_string()),
                (_, "distribute") => (
                    format!(
                        "put {entry} in box {}",
                        box_name(at as Choice).unwrap_or_default()
                    ),
                    entry,
                ),
                (_, "paths" | "tours") => (
                    format!("{} {entry}", if at == 0 { "stand on" } else { "move to" }),
                    entry,
                ),
                (_, "place" | "tilings") => (format!("place {entry}"), entry),
                _ => (format!("choose {entry}"), entry),
            },
        ))
    }

    /// What becomes of the prefix that has just been entered.
    fn judge(&mut self) -> fault::Result<Option<Outcome>> {
        let (question, choices) = (&self.query.question, self.walk.choices().to_vec());
        let failure = |words| {
            Ok(Some(Outcome {
                is_member: false,
                words,
            }))
        };
        let is_whole = self.walk.is_whole();
        for guard in &mut self.guards {
            if guard.walk.seek(&choices).is_ok() && guard.walk.is_hopeless() {
                self.walk.skip_subtree();
                self.cut += usize::from(!is_whole);
                return failure(if is_whole {
                    guard.rejection()
                } else {
                    format!("cut: {} cannot hold", guard.name())
                });
            }
        }
        if !is_whole {
            return Ok(None);
        } else if !question.holds(&choices)? {
            let fails = |guard: &&Guard| {
                question
                    .measure(&guard.test, &choices)
                    .is_ok_and(|truth| truth == Value::Bool(false))
            };
            return failure(
                self.guards
                    .iter()
                    .find(fails)
                    .map_or("rejected".to_owned(), Guard::rejection),
            );
        }
        let first = self
            .query
            .symmetry
            .as_ref()
            .map(|group| group.first_of(question, &choices))
            .transpose()?
            .flatten();
        if let Some(first) = first.filter(|first| *first != choices) {
            return failure(format!("the same as {}", self.family.print(&first)?));
        }
        self.found += 1;
        Ok(Some(Outcome {
            is_member: true,
            words: format!("member {}", &self.query.window.skip + self.found),
        }))
    }

    /// Where the record breaks off, the choices still in force may yet have siblings.
    fn link_siblings(&mut self, is_complete: bool) {
        let mut continues = vec![!is_complete; DEEPEST + 3];
        for line in self.lines.iter_mut().rev() {
            line.has_sibling = continues[line.depth];
            continues[line.depth] |= !line.is_back;
            continues[line.depth + 1..].fill(false);
        }
    }

    fn notes(&self, is_finished: bool, has_enough: bool) -> Vec<String> {
        let skip = &self.query.window.skip;
        let mut notes = Vec::new();
        if *skip != BigUint::ZERO {
            notes.push(format!(
                "The search for the first {} is left out.",
                plural(skip, "member")
            ));
        }
        let cuts = match self.cut {
            0 => String::new(),
            1 => " and cut 1 branch".to_owned(),
            cut => format!(" and cut {cut} branches"),
        };
        let found = format!("found {}{cuts}", plural(self.found, "member"));
        notes.push(if is_finished {
            format!("The search is over. It {found}.")
        } else if has_enough {
            format!("The search stops at the limit. It {found}.")
        } else if self.open.len() > DEEPEST {
            format!("The search goes on, but a trace follows only {DEEPEST} choices in a row.")
        } else if self.lines.len() > MOST_LINES {
            format!(
                "The search goes on, but a trace stops at {MOST_LINES} lines. To see more, start later with `skip`."
            )
        } else {
            let onward = (self.found > 0).then(|| format!(", or `skip {}` goes on from here", skip + self.found));
            let (more, onward) = (self.found + 10, onward.unwrap_or_default());
            format!("The search goes on; so far it {found}. After the family, `limit {more}` shows more{onward}.")
        });
        notes
    }
}

impl Guard {
    fn name(&self) -> String {
        match &*self.words {
            "" => "the condition".to_owned(),
            words => format!("`{}`", words.split_whitespace().join(" ")),
        }
    }

    fn rejection(&self) -> String {
        format!("fails {}", self.name())
    }
}

/// The letters of a family whose items are used up as they are chosen, if they are few enough to draw.
fn marked_letters(family: &Family) -> Option<Vec<Choice>> {
    let uses_up = family.downcast::<Arrangements>().is_some()
        || family
            .downcast::<Selections>()
            .is_some_and(|selections| !selections.with_repeats);
    let items = &family.pool().filter(|_| uses_up)?.items;
    let letters = items
        .iter()
        .take(MOST_MARKED_ITEMS + 1)
        .map(|item| items.letter_of(&item));
    letters
        .collect::<Option<Vec<_>>>()
        .filter(|letters| letters.len() <= MOST_MARKED_ITEMS)
}
