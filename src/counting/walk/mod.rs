//! The depth-first search of a family's tree, as a cursor. Its memory is the depth.

mod estimate;
mod guide;

use super::automaton::Node;
use super::board::Square;
use super::budget;
use super::fault::Result;
use super::question::Question;
use crate::counting::tree::{Choice, State};
use guide::Guide;
pub(crate) use guide::hardest;

pub(crate) struct Walk {
    pub question: Question,
    guide: Option<Guide>,
    /// One for the root, and one for each choice.
    frames: Vec<Frame>,
    choices: Vec<Choice>,
    /// The walk ends rather than take back one of the first so many choices.
    floor: usize,
    has_begun: bool,
    /// How many choices have been tried.
    pub steps: u64,
}

#[derive(Clone)]
struct Frame {
    situation: Situation,
    /// The least choice that is still to be tried.
    next: Choice,
}

/// A place in the tree. If the guide follows the whole condition, equal situations have equal subtrees.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Situation {
    state: State,
    node: Node,
    square: Option<Square>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// The walk has come to a new prefix.
    Entered,
    /// A choice was tried, and the condition cannot hold after it.
    Cut,
    /// The last choice was taken back.
    Left,
    Finished,
}

impl Walk {
    /// A walk that visits every member, and tests each with the ordinary evaluator.
    pub fn plain(question: &Question) -> Walk {
        let root = Frame {
            situation: Situation {
                state: question.family.root(),
                node: Node::TRUE,
                square: None,
            },
            next: Choice::MIN,
        };
        Walk {
            question: question.clone(),
            guide: None,
            frames: vec![root],
            choices: Vec::new(),
            floor: 0,
            has_begun: false,
            steps: 0,
        }
    }

    /// A walk that turns back as soon as the condition can no longer hold.
    pub fn pruned(question: &Question) -> Walk {
        let mut walk = Walk {
            guide: Guide::of(question),
            ..Walk::plain(question)
        };
        walk.frames[0].situation.node = walk.guide.as_ref().map_or(Node::TRUE, Guide::root);
        walk
    }

    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    pub fn situation(&self) -> &Situation {
        &self.frames[self.choices.len()].situation
    }

    /// The state in which the last choice was made, and that choice.
    pub fn last_choice(&self) -> Option<(&State, Choice)> {
        self.choices.last().map(|choice| {
            (
                &self.frames[self.choices.len() - 1].situation.state,
                *choice,
            )
        })
    }

    /// Whether equal situations have equal subtrees, and which numbering of situations is in use.
    pub fn era(&self) -> Option<u32> {
        self.guide
            .as_ref()
            .map_or(self.question.is_unconditional().then_some(0), Guide::era)
    }

    /// Starts again at a path of the tree, as if everything before it had been walked. The next step enters it.
    pub fn seek(&mut self, prefix: &[Choice]) -> Result<()> {
        self.frames.truncate(1);
        self.choices.clear();
        (self.frames[0].next, self.has_begun) = (Choice::MIN, false);
        self.frames[0].situation.node = self.guide.as_ref().map_or(Node::TRUE, Guide::root);
        for choice in prefix {
            budget::poll()?;
            let situation = self.after(*choice)?;
            self.push(*choice, situation);
        }
        Ok(())
    }

    /// Walks only what starts with `prefix`.
    pub fn confine(&mut self, prefix: &[Choice]) -> Result<()> {
        self.floor = prefix.len();
        self.seek(prefix)
    }

    #[inline]
    fn after(&mut self, choice: Choice) -> Result<Situation> {
        let frame = &mut self.frames[self.choices.len()];
        frame.next = choice + 1;
        // `from_slice` copies at once, where `clone` goes item by item.
        let mut situation = Situation {
            state: State::from_slice(&frame.situation.state),
            ..frame.situation
        };
        if self
            .guide
            .as_ref()
            .is_some_and(|guide| !guide.sees_beyond(self.choices.len()))
        {
            situation.node = Node::TRUE;
        }
        self.follow(situation, choice)
    }

    #[inline]
    fn follow(&mut self, mut situation: Situation, choice: Choice) -> Result<Situation> {
        if let Some(guide) = &mut self.guide {
            guide.follow(&self.question.family, &mut situation, choice)?;
        }
        self.question.family.advance(&mut situation.state, choice)?;
        Ok(situation)
    }

    fn push(&mut self, choice: Choice, situation: Situation) {
        self.frames.push(Frame {
            situation,
            next: Choice::MIN,
        });
        self.choices.push(choice);
    }

    pub fn step(&mut self) -> Result<Step> {
        if !std::mem::replace(&mut self.has_begun, true) {
            return Ok(Step::Entered);
        }
        budget::poll()?;
        if let Some(guide) = self.guide.as_mut().filter(|guide| guide.is_due(self.steps)) {
            guide.renew(&self.question, self.steps);
            let next = self.frames[self.choices.len()].next;
            self.seek(&self.choices.clone())?;
            (self.frames[self.choices.len()].next, self.has_begun) = (next, true);
            self.guide.iter_mut().for_each(Guide::make_room);
        }
        let frame = &self.frames[self.choices.len()];
        let is_open = frame.next != Choice::MAX && frame.situation.node != Node::FALSE;
        let choice = if is_open {
            self.question
                .family
                .next_choice(&frame.situation.state, frame.next)?
        } else {
            None
        };
        let Some(choice) = choice else {
            if self.choices.len() <= self.floor {
                return Ok(Step::Finished);
            }
            self.frames.pop();
            self.choices.pop();
            return Ok(Step::Left);
        };
        self.steps += 1;
        let situation = self.after(choice)?;
        if situation.node == Node::FALSE {
            if let Some(guide) = self
                .guide
                .as_mut()
                .filter(|guide| guide.deepest_cut <= self.choices.len())
                && self
                    .question
                    .family
                    .next_choice(&situation.state, Choice::MIN)?
                    .is_some()
            {
                guide.deepest_cut = self.choices.len() + 1;
            }
            return Ok(Step::Cut);
        }
        self.push(choice, situation);
        Ok(Step::Entered)
    }

    /// Whether the condition is sure to hold for every member that starts with this prefix.
    pub fn is_sure(&self) -> bool {
        self.situation().node == Node::TRUE && self.era().is_some()
    }

    /// Passes over everything below this prefix.
    pub fn skip_subtree(&mut self) {
        self.frames[self.choices.len()].next = Choice::MAX;
    }

    /// Whether this prefix is a member of the family, whatever the condition says.
    pub fn is_whole(&self) -> bool {
        self.question.family.is_member(&self.situation().state)
    }

    /// Whether it is known that nothing from this prefix down meets the condition.
    pub fn is_hopeless(&self) -> bool {
        self.situation().node == Node::FALSE
    }

    /// Whether this prefix is a member that meets the condition.
    pub fn is_member(&mut self) -> Result<bool> {
        let situation = &self.frames[self.choices.len()].situation;
        if !self.question.family.is_member(&situation.state) {
            return Ok(false);
        }
        match self
            .guide
            .as_mut()
            .and_then(|guide| guide.verdict(situation.node))
        {
            Some(verdict) => Ok(verdict),
            None => self.question.holds(&self.choices),
        }
    }

    /// Moves to the next member, and says if there is one. It gives up, with `None`, once `steps` has reached `patience`.
    pub fn advance_within(&mut self, patience: u64) -> Result<Option<bool>> {
        while self.steps < patience {
            match self.step()? {
                Step::Entered if self.is_member()? => return Ok(Some(true)),
                Step::Finished => return Ok(Some(false)),
                _ => {}
            }
        }
        Ok(None)
    }

    pub fn advance(&mut self) -> Result<bool> {
        Ok(self.advance_within(u64::MAX)? == Some(true))
    }
}
