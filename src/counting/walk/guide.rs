//! Runs the automaton of as much of a condition as can be read entry by entry, so that a walk can
//! turn back early.
//!
//! The automaton's nodes are made as they are met. To keep memory flat they are all forgotten from
//! time to time, and the stretch between two such renewals is an *era*.

use super::situation::Situation;
use crate::counting::automaton::{Node, Program, Reader};
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::measure::Term;
use crate::counting::question::Question;
use crate::counting::tree::Choice;
use crate::counting::value::Value;

/// An era ends when the nodes have grown by this many bytes. In tests it is small, so that small
/// cases meet that too.
const ROOM: usize = if cfg!(test) { 64 << 10 } else { 24 << 20 };

/// An era that used more bytes than this for each step met too few of its nodes twice.
const WASTEFUL_BYTES_PER_STEP: usize = 24;

/// A depth limit lasts this many times as long as the wasteful era before it.
const DEPTH_LIMIT_ERAS: u64 = 30;

pub(super) struct Guide {
    program: Program,
    reader: Reader,
    /// The part of the condition that the automaton follows.
    followed: Term,
    /// Whether that is all of it, so that no member needs another test.
    follows_all: bool,
    era: u32,
    /// The size in bytes at which this era ends.
    room: usize,
    /// How many steps the walk had taken when the era began.
    began: u64,
    /// The longest prefix that has been cut with more below it.
    pub deepest_cut: usize,
    depth_limit: Option<DepthLimit>,
}

/// A node that is met only once costs several times what testing a member does. So after an era of
/// such nodes, the automaton goes no deeper than its cuts did, for a while.
#[derive(Clone, Copy)]
struct DepthLimit {
    depth: usize,
    /// The step of the walk after which the limit is lifted.
    last_step: u64,
}

impl Guide {
    /// The guide for a question, if any of its condition can be read entry by entry.
    pub fn of(question: &Question) -> Option<Guide> {
        let condition = &question.condition;
        if question.is_unconditional() {
            return None;
        }
        if let Some(program) = compile(question, condition) {
            return Some(Guide {
                follows_all: true,
                ..Guide::of_part(program, condition.clone())
            });
        }
        let mut tests = condition.conjuncts();
        tests.retain(|test| compile(question, test).is_some());
        let followed = Term::all(tests.into_iter().cloned());
        if followed == Term::TRUE {
            return None;
        }
        Some(Guide::of_part(compile(question, &followed)?, followed))
    }

    /// A guide that can only rule members out. The rest are then tested against the whole
    /// condition, since a later test may lean on an earlier one, as in `x != 0 and 6 / x = 2`.
    fn of_part(program: Program, followed: Term) -> Guide {
        Guide {
            program,
            reader: Reader::default(),
            followed,
            follows_all: false,
            era: 0,
            room: ROOM,
            began: 0,
            deepest_cut: 0,
            depth_limit: None,
        }
    }

    /// The node before any entry.
    pub fn root(&self) -> Node {
        self.program.root
    }

    /// The number of this era, if a node says all that is left of the condition.
    pub fn era(&self) -> Option<u32> {
        (self.follows_all && self.depth_limit.is_none()).then_some(self.era)
    }

    /// Whether it follows the choice after a prefix of this length.
    #[inline]
    pub fn sees_beyond(&self, length: usize) -> bool {
        self.depth_limit.is_none_or(|limit| length < limit.depth)
    }

    /// Moves a situation's node on by one choice. Its state must still be the one before that
    /// choice.
    #[inline]
    pub fn follow(
        &mut self,
        family: &Family,
        situation: &mut Situation,
        choice: Choice,
    ) -> Result<()> {
        if situation.node == Node::TRUE {
            return Ok(());
        }
        let Situation {
            state,
            node,
            square,
        } = situation;
        let program = &mut self.program;
        if let Some(event) = self.reader.event(program, family, state, choice, square)? {
            *node = program.step(*node, event);
        }
        Ok(())
    }

    /// Whether a member that ends at this node meets the condition, if the node can tell.
    pub fn verdict(&mut self, node: Node) -> Option<bool> {
        match self.program.finish(node) {
            Ok(Some(Value::Bool(false))) => Some(false),
            Ok(Some(Value::Bool(true))) if self.era().is_some() => Some(true),
            _ => None,
        }
    }

    /// Whether the nodes have filled their room, or a depth limit has run out.
    #[inline]
    pub fn is_due_for_renewal(&self, steps: u64) -> bool {
        let has_run_out = |limit: DepthLimit| steps > limit.last_step;
        self.program.bytes() > self.room || self.depth_limit.is_some_and(has_run_out)
    }

    /// Forgets every node, so the walk must follow its prefix again and then call `make_room`.
    pub fn renew(&mut self, question: &Question, steps: u64) {
        let Some(program) = compile(question, &self.followed) else {
            return;
        };
        let length = steps - self.began;
        let was_short = length < (self.room / WASTEFUL_BYTES_PER_STEP) as u64;
        let was_wasteful = was_short && self.depth_limit.is_none();
        self.depth_limit = was_wasteful.then_some(DepthLimit {
            depth: self.deepest_cut,
            last_step: steps + DEPTH_LIMIT_ERAS * length,
        });
        self.program = program;
        self.reader = Reader::default();
        self.era += 1;
        self.began = steps;
    }

    /// Sets the size at which the new era ends, well above what the current prefix alone needs.
    pub fn make_room(&mut self) {
        self.room = ROOM + 2 * self.program.bytes();
    }
}

/// A guess at how much a test leaves to remember. It is infinite if that is the whole member.
pub(crate) fn burden(question: &Question, test: &Term) -> f64 {
    compile(question, test).map_or(f64::INFINITY, |program| program.burden)
}

/// The automaton of a test, if the family's entries come one by one and the test can be read so.
fn compile(question: &Question, test: &Term) -> Option<Program> {
    let family = &question.family;
    if family.gatherer().is_some() {
        return None;
    }
    Program::compile(family, test, None, Reader::offers(family))
}
