//! Writes families with about as many members as there is room for.

use itertools::Itertools;

use super::collections::of_names;
use super::draft::marked;
use super::sort::{Sort, Source, Subject, typed};
use super::writer::Writer;

const LONGEST_DRAW: usize = 4;

impl Writer<'_> {
    /// A base, perhaps with a condition or a slice.
    pub fn family(&self, room: usize) -> Subject {
        let mut subject = self.base(room);
        if self.chance.one_in(4) {
            let condition = self.inside(&subject).deeper().test();
            subject.text = format!("{} where {condition}", subject.text);
        }
        if self.chance.one_in(20) {
            let slice = self.fill(
                self.chance.pick(&["skip 1", "limit 5", "skip $s limit 9"]),
                &Sort::Number,
            );
            subject.text = format!("({} {slice})", subject.text);
        } else if self.is_closed() && self.chance.one_in(3) {
            subject.text = marked(&format!("({})", subject.text));
        }
        subject
    }

    pub fn base(&self, room: usize) -> Subject {
        match self.chance.below(20) {
            0..=3 => self.without_replacement(room),
            4..=7 => self.with_replacement(room),
            8..=11 => self.tuples(room),
            12..=14 => self.boxes(room),
            15..=16 => self.on_board(room),
            17 => self.of_integers(room),
            _ => self.under_symmetry(room),
        }
    }

    /// The size of a collection whose orders there is room for.
    pub fn items_for(&self, room: usize) -> usize {
        match room {
            ..12 => 3,
            12..100 => 4,
            _ => 5,
        }
    }

    /// The length of sequences, with so many choices at each place, that there is room for.
    pub fn length_for(&self, choices: usize, room: usize) -> usize {
        let longest = room.max(2).ilog(choices.max(2)) as usize;
        (longest + usize::from(choices <= 3) - usize::from(self.chance.one_in(3)).min(longest))
            .clamp(1, LONGEST_DRAW)
    }

    fn without_replacement(&self, room: usize) -> Subject {
        let source = self.source(self.items_for(room));
        let items = &source.text;
        let length = self.length_for(source.size, room).min(source.size.max(1));
        let orders = source.size.pow(length as u32);
        let is_small = source.size <= self.items_for(room);
        match self.chance.below(9) {
            0..=2 if is_small => {
                let mut subject = drawn(
                    format!("perm {items}"),
                    (1..=source.size).product(),
                    &source,
                );
                subject.add_measures(&["fixed"], &Sort::Number);
                if source.items.len() == source.size {
                    subject.add_measures(&["cycles", "max(cycletype)"], &Sort::Number);
                }
                subject
            }
            3 if is_small => drawn(format!("subsets {items}"), 1 << source.size, &source),
            4 => drawn(format!("perm {length} of {items}"), orders, &source),
            5 => drawn(
                format!("choose {length} of {items} with repeats"),
                orders,
                &source,
            ),
            6 => {
                let word = self.chance.pick(&["perm", "choose"]);
                drawn(format!("{word} 1..{length} of {items}"), orders, &source)
            }
            _ => drawn(
                format!("choose {length} of {items}"),
                orders.div_ceil(length),
                &source,
            ),
        }
    }

    fn with_replacement(&self, room: usize) -> Subject {
        let source = self.source_with_chances(self.items_for(room) - 1);
        let items = &source.text;
        let length = self.length_for(source.size, room);
        let size = source.size.pow(length as u32);
        let mut subject = match self.chance.below(10) {
            0 => {
                let mut subject =
                    Subject::new(format!("coins {length}"), 1 << length, &Sort::Letter);
                subject.bare_items = vec!["H".to_owned(), "T".to_owned()];
                subject.add_measures(&["count(heads)"], &Sort::Number);
                subject.add_tests(&["contains(\"HT\")", "it $R \"HTH\""], &Sort::Letter);
                subject
            }
            1 => Subject::new(
                format!("dice {length}d{}", source.size.max(2)),
                size,
                &Sort::Number,
            ),
            2..=3 if source.sort == Sort::Number => {
                drawn(format!("dice {length} of {items}"), size, &source)
            }
            4 => self.functions(length, &source),
            5 => drawn(format!("words 1..{length} of {items}"), size, &source),
            _ => drawn(format!("words {length} of {items}"), size, &source),
        };
        subject.add_tests(&["onto", "highest(1) $R [$X]"], &subject.entries.clone());
        subject
    }

    fn functions(&self, length: usize, values: &Source) -> Subject {
        let size = values.size.pow(length as u32);
        let Some(names) = self.new_names(length) else {
            return drawn(
                format!("functions {length} -> {}", values.text),
                size,
                values,
            );
        };
        let text = format!("functions {} -> {}", of_names(&names).text, values.text);
        let mut subject = drawn(text, size, values);
        subject.measures.extend(
            names
                .iter()
                .map(|name| typed(format!("it[{name}]"), &values.sort)),
        );
        subject
    }

    /// The sources are of one sort or of several, and a later one may mention an earlier name.
    fn tuples(&self, room: usize) -> Subject {
        let first = self.source_with_chances(self.items_for(room));
        let mut subject = drawn(String::new(), 1, &first);
        let mut bindings = Vec::new();
        let mut writer = self.clone();
        let mut source = first.clone();
        for _ in 0..self.length_for(first.size, room).min(3) {
            let variable = typed(self.new_name("x"), &source.sort);
            bindings.push(format!("{} in {}", variable.text, source.text));
            subject.size *= source.size;
            subject.has_unlike_entries |= source.sort != first.sort;
            subject.variables.push(variable.clone());
            writer = writer.with_variable(variable);
            source = writer.next_source(&first);
        }
        subject.text = format!("tuples {}", bindings.join(", "));
        if let [one, other, ..] = &subject.variables[..]
            && let (Sort::Name(_), Sort::Name(_)) = (&one.sort, &other.sort)
        {
            // The sources are joined, so their names have an order.
            let comparison = format!("{} $R {}", one.text, other.text);
            subject.add_tests(&[&comparison], &Sort::Number);
        }
        subject
    }

    fn next_source(&self, first: &Source) -> Source {
        match self.chance.below(3) {
            0 => first.clone(),
            1 if matches!(first.sort, Sort::Name(_)) => self.named_items(2),
            _ => self.source_with_chances(3),
        }
    }

    fn of_integers(&self, room: usize) -> Subject {
        let chance = self.chance;
        let total = room.ilog2() as usize + chance.below(2);
        let parts = chance.between(2, 3);
        let low = chance.pick(&[0, 8, 95]);
        let unknowns = ["a", "b", "c"].map(|stem| self.new_name(stem));
        let [a, b, c] = &unknowns;
        let text = match chance.below(8) {
            0 => format!("compositions {total}"),
            1 => format!("compositions {} into {parts}", total + 1),
            2 => format!("partitions {}", total + 1),
            3 => format!("partitions {} into {parts}", total + 3),
            4 => format!("numbers {low}..{}", low + room.min(40)),
            5 => format!("solutions {a} + 2{b} + {c} <= {}", total - 1),
            _ => format!("solutions {c} + {a} + {parts}*{b} = {total}"),
        };
        let mut subject = Subject::new(text, room, &Sort::Number);
        if subject.text.starts_with("solutions") {
            subject
                .variables
                .extend(unknowns.iter().map(|name| typed(name, &Sort::Number)));
        }
        subject.add_measures(&["value"], &Sort::Number);
        subject
    }

    fn under_symmetry(&self, room: usize) -> Subject {
        let chance = self.chance;
        let source = self.source(3);
        let items = &source.text;
        let length = self.length_for(source.size, room);
        let symmetry = chance.pick(&["rotation", "reflection", "rotation and reflection"]);
        let generator = chance.shuffled(1..=length).iter().join(", ");
        let text = match chance.below(7) {
            0 => format!("necklaces {length} of {items}"),
            1 => format!("bracelets {length} of {items}"),
            2 if source.size <= 4 => format!("necklaces {items}"),
            3 => format!("perm {length} of {items} up to {symmetry}"),
            4 => format!("words {length} of {items} up to [{generator}]"),
            _ => format!("words {length} of {items} up to {symmetry}"),
        };
        drawn(text, source.size.pow(length as u32).div_ceil(2), &source)
    }
}

/// A family whose entries are the items of a source.
fn drawn(text: String, size: usize, source: &Source) -> Subject {
    let mut subject = Subject::new(text, size, &source.sort);
    subject.bare_items.clone_from(&source.items);
    subject
}
