//! The class of one member under a group, and the member that stands for it: the first that meets
//! the condition.
//!
//! Each function looks at the member's image under every element. A comparison stops at the first
//! entry that differs, so most images are never built.

use itertools::{Either, Itertools};

use super::group::Group;
use crate::counting::budget;
use crate::counting::family::Family;
use crate::counting::fault::Result;
use crate::counting::question::Question;
use crate::counting::tree::Choice;

impl Group {
    /// Every member of this one's class, some perhaps more than once.
    pub fn class_of(&self, family: &Family, member: &[Choice]) -> Result<Vec<Vec<Choice>>> {
        let bytes = self.order(member.len()) as f64 * size_of_val(member) as f64;
        budget::reserve(bytes, "the members of one class")?;
        let mut class = Vec::new();
        for element in 0..self.order_for(member) {
            let image = self.image(element, member).collect_vec();
            if family.has_image(&image)? {
                class.push(image);
            }
        }
        Ok(class)
    }

    /// Whether a member that meets the condition is the first of its class to do so.
    pub fn is_first(&self, question: &Question, member: &[Choice]) -> Result<bool> {
        let is_whole_family = !matches!(question.family, Family::Restricted(_));
        let every_image_counts = is_whole_family && question.is_unconditional();
        for element in 1..self.order_for(member) {
            budget::poll()?;
            let image = || self.image(element, member);
            let is_earlier = image().lt(member.iter().copied());
            if is_earlier && (every_image_counts || counts(question, &image().collect_vec())?) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The member that stands for this one's class, if the class counts.
    pub fn first_of(&self, question: &Question, member: &[Choice]) -> Result<Option<Vec<Choice>>> {
        let mut first: Option<Vec<Choice>> = None;
        for element in 0..self.order_for(member) {
            budget::poll()?;
            if let Some(first) = &first
                && self.image(element, member).ge(first.iter().copied())
            {
                continue;
            }
            let image = self.image(element, member).collect_vec();
            if counts(question, &image)? {
                first = Some(image);
            }
        }
        Ok(first)
    }

    /// How many elements act on a member, whose first choice is its size.
    fn order_for(&self, member: &[Choice]) -> usize {
        self.order(member.len().saturating_sub(1))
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

/// Whether an image is in the family and meets the condition.
fn counts(question: &Question, image: &[Choice]) -> Result<bool> {
    Ok(question.family.has_image(image)? && question.holds(image)?)
}
