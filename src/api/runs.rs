//! A family's members in runs that share a head, for a caller that must make each member cheaply.
//!
//! Equal situations of a walk have equal subtrees. So when a small subtree has been walked, the
//! tails of its members are kept. When its situation comes again, the walk passes over it, and the
//! new head is given with the same tails. Most of a long loop then costs the engine nothing.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;
use std::{iter, mem};

use rustc_hash::FxHashMap;

use super::members::Members;
use super::outcome::Diagnostic;
use super::value::Value;
use crate::counting::query::Cursor;
use crate::counting::tree::Choice;
use crate::counting::walk::Situation;

/// With fewer members, a subtree is as quick to walk as to look up.
const FEWEST_MEMBERS: usize = 3;
/// The most members in a subtree that is kept, and the most entries in them all.
const MOST_MEMBERS: usize = 128;
const MOST_ENTRIES: usize = 1 << 16;
/// Only the subtrees of a member's last few choices are likely to be so small.
const LAST_CHOICES: usize = 32;
/// How much is kept at once, in values.
const ROOM: usize = 1 << 18;
/// Walking to a member costs about as much as keeping this many values.
const VALUES_FOR_A_MEMBER: usize = 16;

/// Members that follow one another: the head with each tail in turn, or else the head alone.
#[derive(Clone)]
pub struct Run {
    pub head: Vec<Value>,
    pub tails: Option<Arc<Tails>>,
}

/// The entries that come after a head, for each member of a run.
pub struct Tails {
    /// No other tails from the same iterator have it.
    pub id: u64,
    pub lists: Vec<Vec<Value>>,
    /// How many entries the lists have in all.
    pub entries: usize,
}

/// The iterator over a family's runs. It looks no further ahead than [`Members`] does.
pub struct Runs {
    members: Members,
    memo: Memo,
}

#[derive(Default)]
struct Memo {
    /// The walk's era when it began. Situations of different eras cannot be compared.
    era: Option<u32>,
    /// `None` for a subtree that is too small or too large.
    subtrees: FxHashMap<Situation, Option<Arc<Tails>>>,
    /// The subtrees that the walk is in for the first time, outermost first.
    unfinished: VecDeque<Subtree>,
    /// The latest runs, as far back as those go.
    log: VecDeque<Run>,
    /// The choices of the first member of the last run.
    previous: Vec<Choice>,
    /// In values.
    size: usize,
    /// How many members have come from it.
    recalled: usize,
    last_id: u64,
    /// Whether it has filled its room without paying its way.
    is_abandoned: bool,
}

/// How much of a subtree has been given so far.
struct Subtree {
    situation: Situation,
    depth: usize,
    runs: usize,
    members: usize,
    entries: usize,
}

impl Run {
    /// How many members it has.
    pub fn members(&self) -> usize {
        self.tails.as_ref().map_or(1, |tails| tails.lists.len())
    }

    /// How many entries they have in all.
    fn entries(&self) -> usize {
        let in_tails = self.tails.as_ref().map_or(0, |tails| tails.entries);
        self.head.len() * self.members() + in_tails
    }
}

impl Runs {
    pub fn new(members: Members) -> Runs {
        let memo = Memo::default();
        Runs { members, memo }
    }
}

impl Iterator for Runs {
    type Item = Result<Run, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        let entries = match self.members.next()? {
            Ok(entries) => entries,
            Err(error) => return Some(Err(error)),
        };
        let cursor = self.members.cursor()?;
        Some(Ok(self.memo.run_from(entries, cursor)))
    }
}

impl Memo {
    /// The run that starts at the cursor's member, which has these entries. The cursor is moved to
    /// the end of it.
    fn run_from(&mut self, entries: Vec<Value>, cursor: &mut Cursor) -> Run {
        let mut run = Run {
            head: entries,
            tails: None,
        };
        if self.is_abandoned {
            return run;
        }
        let choices = cursor.choices();
        let depth = choices.len();
        let shared = shared_length(&self.previous, choices);
        choices.clone_into(&mut self.previous);
        self.finish_subtrees_below(shared);
        let era = cursor.era();
        // This also passes over the first member, which after a `skip` starts no subtree.
        if era.is_none() || era != self.era || self.size > ROOM {
            self.begin_again(era);
            return run;
        }
        // The member is the first in each subtree that does not hold the one before it.
        let outermost = depth.saturating_sub(LAST_CHOICES).max(shared + 1);
        self.recall(outermost..depth, &mut run, cursor);
        self.record(&run);
        run
    }

    /// Gives the run the tails of the outermost subtree that is known, among those at these depths.
    /// The new ones around it are begun.
    fn recall(&mut self, depths: Range<usize>, run: &mut Run, cursor: &mut Cursor) {
        for depth in depths {
            let Some(situation) = cursor.situation_at(depth) else {
                return;
            };
            match self.subtrees.get(situation) {
                None => self.unfinished.push_back(Subtree {
                    situation: situation.clone(),
                    depth,
                    runs: 0,
                    members: 0,
                    entries: 0,
                }),
                Some(None) => {}
                Some(Some(tails)) => {
                    if let Some((first, rest)) = tails.lists.split_first()
                        && let Some(head) = run.head.strip_suffix(first.as_slice())
                        && cursor.pass_over(depth, rest.len() as u64)
                    {
                        run.head.truncate(head.len());
                        run.tails = Some(tails.clone());
                        self.recalled = self.recalled.saturating_add(rest.len());
                        return;
                    }
                }
            }
        }
    }

    /// Adds a run to the unfinished subtrees, and gives up those that are now too large.
    fn record(&mut self, run: &Run) {
        for subtree in &mut self.unfinished {
            subtree.runs += 1;
            subtree.members += run.members();
            subtree.entries += run.entries();
        }
        let is_too_large = |subtree: &mut Subtree| {
            subtree.members > MOST_MEMBERS || subtree.entries > MOST_ENTRIES
        };
        while let Some(subtree) = self.unfinished.pop_front_if(is_too_large) {
            self.keep(subtree.situation, None);
        }
        let Some(outermost) = self.unfinished.front() else {
            return self.log.clear();
        };
        self.log.push_back(run.clone());
        self.log.drain(..self.log.len() - outermost.runs);
    }

    /// Keeps the subtrees that the walk has left.
    fn finish_subtrees_below(&mut self, depth: usize) {
        while let Some(subtree) = self.unfinished.pop_back_if(|last| last.depth > depth) {
            let is_worth_keeping = subtree.members >= FEWEST_MEMBERS;
            let tails = is_worth_keeping.then(|| self.tails_of_latest(subtree.runs));
            self.keep(subtree.situation, tails);
        }
    }

    /// The members of so many runs, without the entries that all of them start with.
    ///
    /// Those take in every entry from above their subtree, so the tails depend on it alone.
    fn tails_of_latest(&mut self, count: usize) -> Arc<Tails> {
        let runs = self.log.range(self.log.len() - count..);
        let latest = self.log.back().map_or(&[][..], |run| &run.head);
        let shared = runs.clone().map(|run| shared_length(&run.head, latest));
        let shared = shared.fold(latest.len(), usize::min);
        let mut lists = Vec::new();
        for run in runs {
            let (_, middle) = run.head.split_at(shared);
            match &run.tails {
                Some(tails) => {
                    let joined = |tail: &Vec<Value>| [middle, tail.as_slice()].concat();
                    lists.extend(tails.lists.iter().map(joined));
                }
                None => lists.push(middle.to_vec()),
            }
        }
        self.last_id += 1;
        Arc::new(Tails {
            id: self.last_id,
            entries: lists.iter().map(Vec::len).sum(),
            lists,
        })
    }

    fn keep(&mut self, situation: Situation, tails: Option<Arc<Tails>>) {
        self.size += situation.bytes().div_ceil(size_of::<Value>());
        self.size += tails.as_ref().map_or(0, |tails| tails.entries);
        self.subtrees.insert(situation, tails);
    }

    /// Forgets every subtree.
    fn begin_again(&mut self, era: Option<u32>) {
        let has_paid = self.recalled >= self.size / VALUES_FOR_A_MEMBER;
        *self = Memo {
            era,
            previous: mem::take(&mut self.previous),
            last_id: self.last_id,
            is_abandoned: self.size > ROOM && !has_paid,
            ..Memo::default()
        };
    }
}

/// The length of the longest start that two lists have in common.
fn shared_length<T: PartialEq>(one: &[T], other: &[T]) -> usize {
    iter::zip(one, other).take_while(|(a, b)| a == b).count()
}
