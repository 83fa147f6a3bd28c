//! The class of one member under a group, and the member that stands for it: the first that meets
//! the condition.
//!
//! Under a small group each function looks at the member's image under every element. A comparison
//! stops at the first entry that differs, so most images are never built. Relabelings and the swaps
//! of twins are too many for that. Where the condition cannot tell them apart, only the least of
//! their images is looked at, which is found by renaming or sorting.

use itertools::{Either, Itertools};

use super::action::TakeImage;
use super::group::Group;
use crate::counting::budget;
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::question::Question;
use crate::counting::tree::Choice;

/// Whether a prefix can go on to the first member of a class.
type PrefixTest<'a> = Box<dyn Fn(&[Choice]) -> bool + 'a>;

impl Group {
    /// Every member of this one's class, some perhaps more than once.
    pub fn class_of(&self, family: &Family, member: &[Choice]) -> Result<Vec<Vec<Choice>>> {
        let reserve = |members: usize| {
            let bytes = members as f64 * size_of_val(member) as f64;
            budget::reserve(bytes, "the members of one class")
        };
        reserve(self.numbered_for(member))?;
        let mut class = Vec::new();
        self.each_image(member, &mut |image| {
            if family.has_image(image)? {
                class.push(image.to_vec());
            }
            reserve(class.len()).map(|()| true)
        })?;
        Ok(class)
    }

    /// Whether a member that meets the condition is the first of its class to do so.
    pub fn is_first(&self, question: &Question, member: &[Choice]) -> Result<bool> {
        if let Group::Own(action) = self
            && let Some(is_first) = action.is_first(question, member)?
        {
            return Ok(is_first);
        }
        let every_image_counts = is_whole(question) && question.is_unconditional();
        let mut is_first = true;
        self.each_rival(question, member, &mut |image| {
            is_first = !every_image_counts && !counts(question, image)?;
            Ok(is_first)
        })?;
        Ok(is_first)
    }

    /// The member that stands for this one's class, if the class counts.
    pub fn first_of(&self, question: &Question, member: &[Choice]) -> Result<Option<Vec<Choice>>> {
        let mut first: Option<Vec<Choice>> = None;
        self.each_candidate(question, member, &mut |image| {
            let is_earlier = first.as_ref().is_none_or(|first| image < first);
            if is_earlier && counts(question, image)? {
                first = Some(image.to_vec());
            }
            Ok(true)
        })?;
        Ok(first)
    }

    /// A test that spares a walk most of the members that are not the first of their class.
    pub fn test_of_prefixes<'a>(&'a self, question: &'a Question) -> Option<PrefixTest<'a>> {
        if let Group::Own(action) = self {
            return Some(Box::new(|prefix| action.may_begin_first(question, prefix)));
        }
        if !self.can_take_least(question) {
            return None;
        }
        match self {
            Group::Relabeled(_, relabeling) => {
                Some(Box::new(|prefix| relabeling.least(prefix) == prefix))
            }
            Group::Large(group) => Some(Box::new(|prefix| {
                // The first choice is the size.
                let letters = |block: &Vec<usize>| {
                    let letters = block.iter().map_while(|at| prefix.get(at + 1));
                    letters.is_sorted()
                };
                group.blocks.iter().all(letters)
            })),
            _ => None,
        }
    }

    /// Whether the least of a member's relabelings, or of the orders of its twins, can stand for
    /// them all.
    fn can_take_least(&self, question: &Question) -> bool {
        let is_kept = match self {
            Group::Relabeled(_, relabeling) => relabeling.keeps(&question.condition),
            Group::Large(_) => self.keeps(&question.condition),
            _ => false,
        };
        is_kept && is_whole(question)
    }

    /// Hands over the candidates that come before the member.
    fn each_rival(&self, question: &Question, member: &[Choice], take: TakeImage) -> Result<()> {
        if !matches!(self, Group::Ring { .. } | Group::Listed(_)) {
            return self.each_candidate(question, member, &mut |image| {
                Ok(image >= member || take(image)?)
            });
        }
        for element in 1..self.numbered_for(member) {
            budget::poll()?;
            let image = || self.image(element, member);
            if image().lt(member.iter().copied()) && !take(&image().collect_vec())? {
                break;
            }
        }
        Ok(())
    }

    /// Hands over some images, among which is the first of the class to meet the condition.
    fn each_candidate(
        &self,
        question: &Question,
        member: &[Choice],
        take: TakeImage,
    ) -> Result<()> {
        match self {
            Group::Relabeled(positions, relabeling) if self.can_take_least(question) => {
                positions.each_image(member, &mut |image| take(&relabeling.least(image)))
            }
            Group::Large(group) if self.can_take_least(question) => {
                self.each_numbered_image(member, &mut |mut image| {
                    group.sort_blocks(&mut image[1..]);
                    take(&image)
                })
            }
            _ => self.each_image(member, take),
        }
    }

    /// Hands over every image of a member, until `take` says false.
    fn each_image(&self, member: &[Choice], take: TakeImage) -> Result<()> {
        match self {
            Group::Own(action) => action.each_image(member, take),
            Group::Relabeled(positions, relabeling) => {
                positions.each_image(member, &mut |image| relabeling.each_image(image, take))
            }
            Group::Large(group) => self.each_numbered_image(member, &mut |mut image| {
                group.sort_blocks(&mut image[1..]);
                while take(&image)? {
                    budget::poll()?;
                    if !group.reorder_blocks(&mut image[1..]) {
                        return Ok(true);
                    }
                }
                Ok(false)
            }),
            _ => self.each_numbered_image(member, &mut |image| take(&image)),
        }
    }

    fn each_numbered_image(
        &self,
        member: &[Choice],
        take: &mut dyn FnMut(Vec<Choice>) -> Result<bool>,
    ) -> Result<()> {
        for element in 0..self.numbered_for(member) {
            budget::poll()?;
            if !take(self.image(element, member).collect())? {
                break;
            }
        }
        Ok(())
    }

    /// How many numbered elements act on a member, whose first choice is its size.
    fn numbered_for(&self, member: &[Choice]) -> usize {
        self.numbered(member.len().saturating_sub(1))
    }

    /// The choices of what an element makes of a member.
    fn image<'a>(&'a self, element: usize, member: &'a [Choice]) -> impl Iterator<Item = Choice> {
        if let Group::Board(elements) = self {
            return Either::Left(elements[element].image(member).into_iter());
        }
        let (size, letters) = member.split_at(member.len().min(1));
        let letter_at = move |at| letters[self.source(element, letters.len(), at)];
        let moved = (0..letters.len()).map(letter_at);
        Either::Right(size.iter().copied().chain(moved))
    }
}

/// Whether no `skip` or `limit` has left out part of the family.
fn is_whole(question: &Question) -> bool {
    !matches!(question.family, Family::Restricted(_))
}

/// Whether an image is in the family and meets the condition.
fn counts(question: &Question, image: &[Choice]) -> Result<bool> {
    Ok(question.family.has_image(image)? && question.holds(image)?)
}
