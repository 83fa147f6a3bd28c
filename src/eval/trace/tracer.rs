//! Walks a family's tree, and writes a line for each step forward or back.

use num_bigint::BigUint;

use super::action::last_action;
use super::judge::Judge;
use super::marks::Marks;
use crate::counting::fault::Result;
use crate::counting::query::Query;
use crate::counting::tree::plural;
use crate::counting::walk::{Step, Walk};
use crate::eval::picture::{Figure, Outcome, Picture, Trace, TraceLine};
use crate::eval::subject::Subject;

pub(super) const MOST_LINES: usize = 5000;
/// Each line repeats the choices so far, so deeper lines would be unreadable.
const DEEPEST: usize = 200;
/// If more choices than this are taken back at once, only the first and the last are named.
const MOST_NAMED: usize = 5;
/// How many more members the note at the end offers to show.
const MORE_MEMBERS: usize = 10;

pub(super) struct Tracer<'a> {
    subject: &'a Subject,
    query: &'a Query,
    walk: Walk,
    judge: Judge<'a>,
    marks: Marks,
    lines: Vec<TraceLine>,
    /// For each choice in force: what to call it when it is taken back. One that had no
    /// alternative has no line, and no name.
    open: Vec<Option<String>>,
    /// The names of the choices taken back since the last step forward.
    taken_back: Vec<String>,
}

/// Why a trace ends.
#[derive(Clone, Copy)]
enum Ending {
    SearchIsOver,
    /// It has found as many members as `limit` asks for.
    AtLimit,
    TooDeep,
    OutOfRoom,
}

impl<'a> Tracer<'a> {
    pub fn new(subject: &'a Subject, query: &'a Query) -> Tracer<'a> {
        Tracer {
            subject,
            query,
            walk: Walk::plain(&query.question),
            judge: Judge::new(query),
            marks: Marks::of(&query.question.family),
            lines: Vec::new(),
            open: Vec::new(),
            taken_back: Vec::new(),
        }
    }

    /// Follows the search until it ends, or has filled more than `room` lines.
    pub fn record(mut self, room: usize) -> Result<Picture> {
        let ending = self.search(room)?;
        let notes = self.notes(ending);
        let goes_on = matches!(ending, Ending::TooDeep | Ending::OutOfRoom);
        link_siblings(&mut self.lines, goes_on);
        Ok(Picture {
            caption: format!("the search for {}", self.subject.reading()?),
            figure: Figure::Trace(Trace {
                items: self.marks.labels,
                lines: self.lines,
            }),
            notes,
        })
    }

    fn search(&mut self, room: usize) -> Result<Ending> {
        let window = &self.query.window;
        if window.skip != BigUint::ZERO && !self.descend_to_first()? {
            return Ok(Ending::SearchIsOver);
        }
        if window.limit == Some(BigUint::ZERO) {
            return Ok(Ending::SearchIsOver);
        }
        loop {
            if let Some(ending) = self.reason_to_stop(room) {
                return Ok(ending);
            }
            match self.walk.step()? {
                Step::Entered => {
                    let outcome = self.judge.outcome(&mut self.walk)?;
                    self.step_forward(outcome)?;
                }
                Step::Left => self.step_back()?,
                Step::Finished | Step::Cut => return Ok(Ending::SearchIsOver),
            }
        }
    }

    fn reason_to_stop(&self, room: usize) -> Option<Ending> {
        let limit = self.query.window.limit.as_ref();
        if limit.is_some_and(|limit| *limit <= self.judge.found.into()) {
            Some(Ending::AtLimit)
        } else if self.open.len() > DEEPEST {
            Some(Ending::TooDeep)
        } else if self.lines.len() > room {
            Some(Ending::OutOfRoom)
        } else {
            None
        }
    }

    /// Goes straight down to just above the first member that `skip` leaves, and says whether there
    /// is one.
    fn descend_to_first(&mut self) -> Result<bool> {
        let Some(member) = self.query.member_at(&BigUint::ZERO)? else {
            return Ok(false);
        };
        for length in 0..member.len().min(DEEPEST + 1) {
            self.walk.seek(&member[..length])?;
            self.step_forward(None)?;
        }
        self.walk.seek(&member)?;
        Ok(true)
    }

    /// Records the choice that the walk has just made, or its start, and what came of it.
    fn step_forward(&mut self, outcome: Option<Outcome>) -> Result<()> {
        self.taken_back.clear();
        if self.walk.choices().is_empty() {
            return self.add_line("start".to_owned(), outcome);
        }
        let family = &self.query.question.family;
        if let Some(action) = last_action(&self.walk, family, &self.subject.vocabulary)? {
            self.open.push(Some(action.name));
            return self.add_line(action.words, outcome);
        }
        // The choice was forced, so what came of it goes on the line before.
        self.open.push(None);
        if let Some(before) = self.lines.last_mut()
            && outcome.is_some()
        {
            before.outcome = outcome;
        }
        Ok(())
    }

    /// Records that the walk has taken back a choice. Such steps in a row share a line.
    fn step_back(&mut self) -> Result<()> {
        if let Some(last) = self.lines.last_mut()
            && !last.is_back
            && last.outcome.is_none()
        {
            last.outcome = Some(Outcome::failure("dead end: no choice is left".to_owned()));
        }
        let Some(Some(name)) = self.open.pop() else {
            return Ok(());
        };
        self.taken_back.push(name);
        self.lines.pop_if(|last| last.is_back);
        let names = match &self.taken_back[..] {
            [first, .., last] if self.taken_back.len() > MOST_NAMED => {
                format!("{first}, …, {last}")
            }
            names => names.join(", "),
        };
        let mut line = self.line(format!("take back {names}"))?;
        line.depth += 1;
        line.is_back = true;
        self.lines.push(line);
        Ok(())
    }

    fn add_line(&mut self, action: String, outcome: Option<Outcome>) -> Result<()> {
        let mut line = self.line(action)?;
        line.outcome = outcome;
        self.lines.push(line);
        Ok(())
    }

    /// A line for the place where the walk stands.
    fn line(&self, action: String) -> Result<TraceLine> {
        Ok(TraceLine {
            depth: self.open.iter().flatten().count(),
            is_back: false,
            has_sibling: false,
            action,
            so_far: self.printed_so_far()?,
            used: self.marks.used_by(self.walk.choices()),
            outcome: None,
        })
    }

    /// The choices in force, printed as a member would be, or nothing if they make no entry yet.
    fn printed_so_far(&self) -> Result<String> {
        let family = &self.query.question.family;
        let choices = self.walk.choices();
        let has_no_entries =
            family.gatherer().is_none() && self.subject.entries(choices)?.to_entries()?.is_empty();
        if has_no_entries || choices.is_empty() {
            return Ok(String::new());
        }
        family.print(choices)
    }

    /// What was left out before the trace, and how it ended.
    fn notes(&self, ending: Ending) -> Vec<String> {
        let mut notes = Vec::new();
        let skip = &self.query.window.skip;
        if *skip != BigUint::ZERO {
            let skipped = plural(skip, "member");
            notes.push(format!("The search for the first {skipped} is left out."));
        }
        let summary = self.summary();
        notes.push(match ending {
            Ending::SearchIsOver => format!("The search is over. It {summary}."),
            Ending::AtLimit => format!("The search stops at the limit. It {summary}."),
            Ending::TooDeep => {
                format!("The search goes on, but a trace follows only {DEEPEST} choices in a row.")
            }
            Ending::OutOfRoom if self.lines.len() > MOST_LINES => format!(
                "The search goes on, but a trace stops at {MOST_LINES} lines. \
                 To see more, start later with `skip`."
            ),
            Ending::OutOfRoom => {
                let advice = self.how_to_see_more();
                format!("The search goes on; so far it {summary}. After the family, {advice}.")
            }
        });
        notes
    }

    /// Such as "found 2 members and cut 1 branch".
    fn summary(&self) -> String {
        let members = plural(self.judge.found, "member");
        match self.judge.cut {
            0 => format!("found {members}"),
            1 => format!("found {members} and cut 1 branch"),
            cut => format!("found {members} and cut {cut} branches"),
        }
    }

    fn how_to_see_more(&self) -> String {
        let found = self.judge.found;
        let mut advice = format!("`limit {}` shows more", found + MORE_MEMBERS);
        if found > 0 {
            let next = &self.query.window.skip + found;
            advice += &format!(", or `skip {next}` goes on from here");
        }
        advice
    }
}

/// Sets `has_sibling` on each line, in one pass from the last. If the search `goes_on` past the
/// record, the choices still in force may yet have siblings.
fn link_siblings(lines: &mut [TraceLine], goes_on: bool) {
    let deepest = lines.iter().map(|line| line.depth).fold(0, usize::max);
    // For each depth, whether a later choice is made there under the same parent.
    let mut has_later = vec![goes_on; deepest + 1];
    for line in lines.iter_mut().rev() {
        line.has_sibling = has_later[line.depth];
        has_later[line.depth] |= !line.is_back;
        has_later[line.depth + 1..].fill(false);
    }
}
