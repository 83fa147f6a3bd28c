//! Follows as much of a condition as can be read entry by entry, so that a walk can turn back early.

use super::Situation;
use crate::counting::automaton::{Node, Program, Reader};
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::measure::Term;
use crate::counting::question::Question;
use crate::counting::tree::Choice;
use crate::counting::value::Value;

/// A walk's memory must stay flat, so the nodes are made afresh when they have grown by this many bytes. In tests
/// it is small, so that small cases meet that too.
const ROOM: usize = if cfg!(test) { 64 << 10 } else { 24 << 20 };

pub(super) struct Guide {
    program: Program,
    reader: Reader,
    followed: Term,
    /// What can only be tested on a whole member.
    rest: Term,
    era: u32,
    room: usize,
    /// How many steps the walk had taken when the era began.
    began: u64,
    /// The longest prefix that has been cut with more below it.
    pub deepest_cut: usize,
    horizon: Option<Horizon>,
}

/// A node that is met only once costs several times what testing a member does. So after an era of such nodes, the guide
/// goes no deeper than its cuts did, for a while.
#[derive(Clone, Copy)]
struct Horizon {
    depth: usize,
    last_step: u64,
}

fn compile(question: &Question, test: &Term) -> Option<Program> {
    let family = &question.family;
    family.gatherer().is_none().then(|| {
        Program::compile(
            family,
            question.order.clone(),
            test,
            None,
            Reader::offers(family),
        )
    })?
}

/// The parts of a condition that cannot be read entry by entry.
fn unfolded(question: &Question) -> Vec<&Term> {
    question
        .condition
        .conjuncts()
        .into_iter()
        .filter(|test| compile(question, test).is_none())
        .collect()
}

/// The parts of a condition that leave the most to remember.
pub(crate) fn hardest(question: &Question) -> Vec<&Term> {
    let burden =
        |test: &Term| compile(question, test).map_or(f64::INFINITY, |program| program.burden);
    itertools::Itertools::max_set_by(question.condition.conjuncts().into_iter(), |a, b| {
        burden(a).total_cmp(&burden(b))
    })
}

impl Guide {
    pub fn of(question: &Question) -> Option<Guide> {
        let guide = |program, followed, rest| Guide {
            program,
            reader: Reader::default(),
            followed,
            rest,
            era: 0,
            room: ROOM,
            began: 0,
            deepest_cut: 0,
            horizon: None,
        };
        if question.is_unconditional() {
            return None;
        } else if let Some(program) = compile(question, &question.condition) {
            return Some(guide(program, question.condition.clone(), Term::TRUE));
        }
        // A later test may lean on an earlier one, as `x != 0 and 6 / x = 2` does, so the whole is tested at the end.
        let rest = unfolded(question);
        let followed = Term::all(
            question
                .condition
                .conjuncts()
                .into_iter()
                .filter(|test| !rest.contains(test))
                .cloned(),
        );
        let program = compile(question, &followed).filter(|_| followed != Term::TRUE)?;
        Some(guide(program, followed, question.condition.clone()))
    }

    pub fn root(&self) -> Node {
        self.program.root
    }

    pub fn era(&self) -> Option<u32> {
        (self.rest == Term::TRUE && self.horizon.is_none()).then_some(self.era)
    }

    /// Whether it follows the choice after a prefix of this length.
    #[inline]
    pub fn sees_beyond(&self, length: usize) -> bool {
        self.horizon.is_none_or(|horizon| length < horizon.depth)
    }

    #[inline]
    pub fn follow(
        &mut self,
        family: &Family,
        situation: &mut Situation,
        choice: Choice,
    ) -> Result<()> {
        if situation.node != Node::TRUE
            && let Some(event) = self.reader.event(
                &mut self.program,
                family,
                &situation.state,
                choice,
                &mut situation.square,
            )?
        {
            situation.node = self.program.folds.step(situation.node, event);
        }
        Ok(())
    }

    /// Whether a member that ends at this node meets the condition, if the node can tell.
    pub fn verdict(&mut self, node: Node) -> Option<bool> {
        match self.program.folds.finish(node) {
            Ok(Some(Value::Bool(holds))) if !holds || self.era().is_some() => Some(holds),
            _ => None,
        }
    }

    #[inline]
    pub fn is_due(&self, steps: u64) -> bool {
        self.program.folds.bytes() > self.room
            || self
                .horizon
                .is_some_and(|horizon| steps > horizon.last_step)
    }

    /// Forgets every node, so the walk must follow its prefix again and then call `make_room`.
    pub fn renew(&mut self, question: &Question, steps: u64) {
        const BYTES_OF_A_STEP: usize = 24;
        const RESPITE: u64 = 30;
        let Some(program) = compile(question, &self.followed) else {
            return;
        };
        let length = steps - self.began;
        let was_wasteful = self.horizon.is_none() && length < (self.room / BYTES_OF_A_STEP) as u64;
        self.horizon = was_wasteful.then_some(Horizon {
            depth: self.deepest_cut,
            last_step: steps + RESPITE * length,
        });
        (self.program, self.reader, self.era, self.began) =
            (program, Reader::default(), self.era + 1, steps);
    }

    pub fn make_room(&mut self) {
        self.room = ROOM + 2 * self.program.folds.bytes();
    }
}
