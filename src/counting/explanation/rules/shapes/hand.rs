//! Counting the draws with a given pattern of repeats, as for poker hands.
//!
//! The objects fall into classes, such as the faces of cards. A *shape* says how often each class
//! that occurs does so, the most first: 2 + 2 + 1 for two pairs. By the product rule, choose the
//! classes that occur each number of times, then their objects, and then any order.

use itertools::Itertools;

use crate::counting::explanation::derivation::Derivation;
use crate::counting::explanation::draw::Draw;
use crate::counting::explanation::english::{counted, plural};
use crate::counting::explanation::formula::{
    Formula, binomial, factorial, multinomial, number, power, product,
};

/// A draw from classes of objects.
pub(super) struct Hand {
    pub draw: Draw,
    /// How many objects each class has, the most first.
    pub class_sizes: Vec<i128>,
    /// How many objects of a class can be told apart, which is the same for every class.
    pub choices_in_class: i128,
    /// Such as "face".
    pub class_noun: &'static str,
    /// Such as "card".
    pub object_noun: &'static str,
}

impl Hand {
    /// Whether the classes have enough objects for a shape.
    pub fn can_have(&self, shape: &[i128]) -> bool {
        let mut needs = shape.iter().zip(&self.class_sizes);
        self.draw.repeats || needs.all(|(times, size)| times <= size)
    }

    /// Counts the draws that have one of these shapes.
    pub fn of_shapes(&self, shapes: &[Vec<i128>]) -> Derivation {
        match shapes {
            [] => Derivation::impossible("No pattern of repeats meets the condition"),
            [shape] => Derivation::multiplying(self.factors(shape)),
            _ => self.table(shapes),
        }
    }

    /// The sum rule, with a row for each shape.
    fn table(&self, shapes: &[Vec<i128>]) -> Derivation {
        let classes = plural(self.class_noun);
        let then = match (self.draw.is_multiset, self.draw.is_ordered) {
            (true, true) => " from those that have enough copies, and then arrange them".to_owned(),
            (true, false) => " from those that have enough copies".to_owned(),
            (false, true) => ", and then arrange them".to_owned(),
            (false, false) => format!(", and then the {} of each", plural(self.object_noun)),
        };
        let words = format!(
            "Take cases on how the {} split among the {classes}. In each, choose which {classes} \
         appear that many times{then}",
            self.draw.size
        );
        let mut rows = Vec::new();
        for shape in shapes {
            let ways = product(self.factors(shape).into_iter().map(|(_, ways)| ways));
            rows.push((vec![shape.iter().join(" + ")], ways));
        }
        Derivation::tabulating(words, &["split"], rows)
    }

    /// The choices that make a draw of one shape, each as a sentence and its number of ways.
    fn factors(&self, shape: &[i128]) -> Vec<(String, Formula)> {
        let mut factors = Vec::new();
        let mut used = 0;
        for (classes, &times) in shape.iter().dedup_with_count() {
            let classes = classes as i128;
            // Those already used occur more often, so they are among the ones with enough.
            let left = self.classes_with_enough_for(times) - used;
            factors.push(self.choosing_classes(classes, left, times, used > 0));
            factors.extend(self.choosing_objects(classes, times));
            used += classes;
        }
        if self.draw.is_ordered {
            let orders = self.orders(shape);
            if orders.text != "1" {
                factors.push(("Arrange them in a row".to_owned(), orders));
            }
        }
        factors
    }

    /// How many classes can occur so many times.
    fn classes_with_enough_for(&self, times: i128) -> i128 {
        let has_enough = |size: &&i128| self.draw.repeats || **size >= times;
        self.class_sizes.iter().filter(has_enough).count() as i128
    }

    /// Chooses so many of the classes that are `left` to appear so many `times`.
    fn choosing_classes(
        &self,
        classes: i128,
        left: i128,
        times: i128,
        are_others: bool,
    ) -> (String, Formula) {
        let other = if are_others { "other " } else { "" };
        let mut source = format!("the {other}{}", counted(left, self.class_noun));
        if self.classes_with_enough_for(times) < self.class_sizes.len() as i128 {
            source += " with enough copies";
        }
        let times = how_often(times);
        match classes {
            _ if classes == left => (format!("Each of {source} appears {times}"), number(1)),
            1 => (
                format!("Choose which of {source} appears {times}"),
                number(left),
            ),
            _ => (
                format!("Choose which {classes} of {source} appear {times}"),
                binomial(left, classes),
            ),
        }
    }

    /// Draws so many objects from each of the classes that were just chosen, if those can differ.
    fn choosing_objects(&self, classes: i128, times: i128) -> Option<(String, Formula)> {
        let choices = self.choices_in_class;
        if choices == 1 {
            return None;
        }
        let which = if classes == 1 { "that" } else { "each such" };
        let source = format!(
            "the {} of {which} {}",
            counted(choices, self.object_noun),
            self.class_noun
        );
        let (words, ways) = match times {
            1 => (format!("Choose one of {source}"), number(choices)),
            _ if self.draw.repeats => (
                format!("Each time, pick one of {source}"),
                power(choices, times),
            ),
            _ if times == choices => (format!("Take all of {source}"), number(1)),
            _ => (
                format!("Choose {times} of {source}"),
                binomial(choices, times),
            ),
        };
        Some((words, power(ways, classes)))
    }

    /// The ways to put a draw in order. Objects that are picked in turn, or are identical, need
    /// only the places for each class.
    fn orders(&self, shape: &[i128]) -> Formula {
        if self.draw.repeats || self.draw.is_multiset {
            multinomial(shape)
        } else {
            factorial(self.draw.size)
        }
    }
}

fn how_often(times: i128) -> String {
    match times {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{times} times"),
    }
}
