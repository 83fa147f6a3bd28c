//! The depth-first search as a cursor, which its caller moves one step at a time. Its memory is the
//! depth.

use super::guide::Guide;
use super::situation::Situation;
use crate::counting::automaton::Node;
use crate::counting::budget;
use crate::counting::fault::Result;
use crate::counting::question::Question;
use crate::counting::tree::{Choice, State};

pub(crate) struct Walk {
    pub question: Question,
    /// The automaton that prunes the walk, if there is one.
    guide: Option<Guide>,
    /// One for the root, and one for each choice.
    frames: Vec<Frame>,
    /// The current prefix.
    choices: Vec<Choice>,
    /// The walk ends rather than take back one of the first so many choices.
    floor: usize,
    /// Whether the prefix that the walk starts at has been entered.
    has_begun: bool,
    /// How many choices have been tried.
    pub steps: u64,
}

#[derive(Clone)]
struct Frame {
    situation: Situation,
    /// The least choice that is still to be tried, or `Choice::MAX` if none is.
    next: Choice,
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
        Walk::guided_by(None, question)
    }

    /// A walk that turns back as soon as the condition can no longer hold.
    pub fn pruned(question: &Question) -> Walk {
        Walk::guided_by(Guide::of(question), question)
    }

    fn guided_by(guide: Option<Guide>, question: &Question) -> Walk {
        let situation = Situation {
            state: question.family.root(),
            node: guide.as_ref().map_or(Node::TRUE, Guide::root),
            square: None,
        };
        let next = Choice::MIN;
        Walk {
            question: question.clone(),
            guide,
            frames: vec![Frame { situation, next }],
            choices: Vec::new(),
            floor: 0,
            has_begun: false,
            steps: 0,
        }
    }

    /// Moves to the next member, and says if there is one.
    pub fn advance(&mut self) -> Result<bool> {
        Ok(self.advance_within(u64::MAX)? == Some(true))
    }

    /// The same, but it gives up, with `None`, once `steps` has reached `step_limit`.
    pub fn advance_within(&mut self, step_limit: u64) -> Result<Option<bool>> {
        while self.steps < step_limit {
            match self.step()? {
                Step::Entered if self.is_member()? => return Ok(Some(true)),
                Step::Finished => return Ok(Some(false)),
                _ => {}
            }
        }
        Ok(None)
    }

    /// Tries the next choice after the current prefix, or takes the last one back if none is left.
    pub fn step(&mut self) -> Result<Step> {
        if !self.has_begun {
            self.has_begun = true;
            return Ok(Step::Entered);
        }
        budget::poll()?;
        let is_due = |guide: &Guide| guide.is_due_for_renewal(self.steps);
        if self.guide.as_ref().is_some_and(is_due) {
            self.renew_guide()?;
        }
        let Some(choice) = self.untried_choice()? else {
            return Ok(self.leave());
        };
        self.steps += 1;
        let situation = self.try_choice(choice)?;
        if situation.node == Node::FALSE {
            self.note_cut(&situation.state)?;
            return Ok(Step::Cut);
        }
        self.enter(choice, situation);
        Ok(Step::Entered)
    }

    /// Starts again at a path of the tree, as if everything before it had been walked. The next
    /// step enters it.
    pub fn seek(&mut self, prefix: &[Choice]) -> Result<()> {
        self.frames.truncate(1);
        self.choices.clear();
        self.has_begun = false;
        let node = self.guide.as_ref().map_or(Node::TRUE, Guide::root);
        let root = self.frame_mut();
        root.next = Choice::MIN;
        root.situation.node = node;
        for choice in prefix {
            budget::poll()?;
            let situation = self.try_choice(*choice)?;
            self.enter(*choice, situation);
        }
        Ok(())
    }

    /// Starts again, and walks only what starts with `prefix`.
    pub fn confine(&mut self, prefix: &[Choice]) -> Result<()> {
        self.floor = prefix.len();
        self.seek(prefix)
    }

    /// Passes over everything below this prefix.
    pub fn skip_subtree(&mut self) {
        self.frame_mut().next = Choice::MAX;
    }

    /// Goes back to the first so many choices, and passes over everything else below them.
    pub fn skip_subtree_at(&mut self, depth: usize) {
        self.frames.truncate(depth + 1);
        self.choices.truncate(depth);
        self.skip_subtree();
    }

    /// The situation after the first so many choices.
    pub fn situation_at(&self, depth: usize) -> Option<&Situation> {
        Some(&self.frames.get(depth)?.situation)
    }

    /// The current prefix.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    pub fn situation(&self) -> &Situation {
        &self.frame().situation
    }

    /// The state in which the last choice was made, and that choice.
    pub fn last_choice(&self) -> Option<(&State, Choice)> {
        let (last, earlier) = self.choices.split_last()?;
        Some((&self.frames[earlier.len()].situation.state, *last))
    }

    /// A number that changes whenever the automaton's nodes are numbered afresh. While it stays the
    /// same, equal situations have equal subtrees. `None` if they need not.
    pub fn era(&self) -> Option<u32> {
        match &self.guide {
            Some(guide) => guide.era(),
            None => self.question.is_unconditional().then_some(0),
        }
    }

    /// Whether the condition is sure to hold for every member that starts with this prefix.
    pub fn is_sure(&self) -> bool {
        self.situation().node == Node::TRUE && self.era().is_some()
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
        if !self.is_whole() {
            return Ok(false);
        }
        let node = self.situation().node;
        match self.guide.as_mut().and_then(|guide| guide.verdict(node)) {
            Some(verdict) => Ok(verdict),
            None => self.question.holds(&self.choices),
        }
    }

    #[inline]
    fn frame(&self) -> &Frame {
        &self.frames[self.choices.len()]
    }

    #[inline]
    fn frame_mut(&mut self) -> &mut Frame {
        &mut self.frames[self.choices.len()]
    }

    /// The least choice after the current prefix that is still worth trying.
    #[inline]
    fn untried_choice(&self) -> Result<Option<Choice>> {
        let Frame { situation, next } = self.frame();
        if *next == Choice::MAX || situation.node == Node::FALSE {
            return Ok(None);
        }
        self.question.family.next_choice(&situation.state, *next)
    }

    /// Marks a choice as tried, and gives the situation that it leads to.
    #[inline]
    fn try_choice(&mut self, choice: Choice) -> Result<Situation> {
        let frame = self.frame_mut();
        frame.next = choice + 1;
        // `from_slice` copies at once, where `clone` goes item by item.
        let mut situation = Situation {
            state: State::from_slice(&frame.situation.state),
            ..frame.situation
        };
        if let Some(guide) = &self.guide
            && !guide.sees_beyond(self.choices.len())
        {
            situation.node = Node::TRUE;
        }
        self.follow(situation, choice)
    }

    /// Moves any situation on by one choice, in the automaton and in the family's tree.
    #[inline]
    pub(super) fn follow(&mut self, mut situation: Situation, choice: Choice) -> Result<Situation> {
        if let Some(guide) = &mut self.guide {
            guide.follow(&self.question.family, &mut situation, choice)?;
        }
        self.question.family.advance(&mut situation.state, choice)?;
        Ok(situation)
    }

    #[inline]
    fn enter(&mut self, choice: Choice, situation: Situation) {
        let next = Choice::MIN;
        self.frames.push(Frame { situation, next });
        self.choices.push(choice);
    }

    /// Takes the last choice back, unless the walk is confined to it.
    #[inline]
    fn leave(&mut self) -> Step {
        if self.choices.len() <= self.floor {
            return Step::Finished;
        }
        self.frames.pop();
        self.choices.pop();
        Step::Left
    }

    /// Tells the guide how deep its cuts go. A cut at a leaf saves nothing, so it does not count.
    #[inline]
    fn note_cut(&mut self, state: &State) -> Result<()> {
        let depth = self.choices.len() + 1;
        let family = &self.question.family;
        if let Some(guide) = &mut self.guide
            && guide.deepest_cut < depth
            && family.next_choice(state, Choice::MIN)?.is_some()
        {
            guide.deepest_cut = depth;
        }
        Ok(())
    }

    /// Has the guide forget its nodes, and follows the current prefix again to make those that are
    /// still needed.
    #[cold]
    fn renew_guide(&mut self) -> Result<()> {
        if let Some(guide) = &mut self.guide {
            guide.renew(&self.question, self.steps);
        }
        let next = self.frame().next;
        self.seek(&self.choices.clone())?;
        self.frame_mut().next = next;
        self.has_begun = true;
        if let Some(guide) = &mut self.guide {
            guide.make_room();
        }
        Ok(())
    }
}
