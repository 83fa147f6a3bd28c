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
        let how = match (self.draw.is_multiset, self.draw.is_ordered) {
            (true, true) => " from those with enough copies and then their places",
            (true, false) => " from those with enough copies",
            (false, true) => " and then their places",
            (false, false) => " and then the items of each",
        };
        let words = format!(
            "List the patterns of repeats, where 2 + 1 means a pair and a single. For each, \
             choose the {}{how}",
            plural(self.class_noun)
        );
        let mut rows = Vec::new();
        for shape in shapes {
            let ways = product(self.factors(shape).into_iter().map(|(_, ways)| ways));
            rows.push((vec![shape.iter().join(" + ")], ways));
        }
        Derivation::tabulating(words, &["pattern"], rows)
    }

    /// The choices that make a draw of one shape, each as a sentence and its number of ways.
    fn factors(&self, shape: &[i128]) -> Vec<(String, Formula)> {
        let mut factors = Vec::new();
        let mut used = 0;
        for (classes, &times) in shape.iter().dedup_with_count() {
            let classes = classes as i128;
            // Those already used occur more often, so they are among the ones with enough.
            let left = self.classes_with_enough_for(times) - used;
            let ways = binomial(left, classes) * power(self.ways_within_class(times), classes);
            let other = if used > 0 { "other " } else { "" };
            let words = format!(
                "Choose {classes} of the {left} {other}{} to occur {}{}",
                plural(self.class_noun),
                how_often(times),
                self.choosing_objects(classes, times)
            );
            factors.push((words, ways));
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

    /// The ways to draw so many objects of one class.
    fn ways_within_class(&self, times: i128) -> Formula {
        match self.choices_in_class {
            1 => number(1),
            choices if self.draw.repeats => power(choices, times),
            choices => binomial(choices, times),
        }
    }

    /// The end of a sentence, which says how `times` objects are drawn from each of the classes.
    fn choosing_objects(&self, classes: i128, times: i128) -> String {
        let objects = counted(self.choices_in_class, self.object_noun);
        if self.choices_in_class == 1 {
            String::new()
        } else if self.draw.repeats {
            format!(", with {objects} to pick from each time")
        } else if classes == 1 {
            format!(", and {times} of its {objects}")
        } else {
            format!(", and for each {times} of its {objects}")
        }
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
