//! Writes `distribute` and `groups`, with the measures and tests that only they have.

use super::collections::of_names;
use super::sort::{Sort, Source, Subject, typed};
use super::writer::Writer;

/// Tests about named boxes. `@` is the name of one, `&` of another, and `#` is an item.
#[rustfmt::skip]
const TESTS_OF_NAMED_BOXES: &[&str] = &[
    "box(#) = @", "box(#) != @", "@ = box(#)", "@ in {box(#), box(#)}", "box(#) in {@, &}",
    "@ in [box(#)]", "[box(#), box(#)] = [@, &]", "box(#) $R box(#)", "box(#) $R @", "@ $R &",
    "any(b_0 in {@, &}: box(#) = b_0 and box(#) = b_0)", "all(b_0 in {@, &}: b_0 $R $s)",
    "any(b_0 in {@, &}: has($K, contents(b_0)))", "sum(b_0 in {@, &}: b_0) $R $s",
    "size(contents(box(#))) $R @", "it[@] $R $s", "it[box(#)] $R $s",
];

const TESTS_OF_BOXES: &[&str] = &[
    "together(#, #)",
    "apart(#, #)",
    "box(#) = box(#)",
    "together($K)",
    "apart($K)",
];

impl Writer<'_> {
    pub fn boxes(&self, room: usize) -> Subject {
        let chance = self.chance;
        let boxes = if room > 30 && chance.one_in(2) { 3 } else { 2 };
        let names = self.new_names(boxes).filter(|_| chance.one_in(2));
        let into = names
            .as_ref()
            .map_or(boxes.to_string(), |names| of_names(names).text);
        if chance.one_in(6) {
            let likeness = if names.is_none() && chance.one_in(2) {
                " identical"
            } else {
                ""
            };
            let text = format!(
                "distribute {} identical into {into}{likeness}",
                chance.between(2, 5)
            );
            let mut subject = Subject::new(text, 6 * boxes, &Sort::Number);
            subject.measures.extend(
                names
                    .iter()
                    .flatten()
                    .map(|name| typed(name, &Sort::Number)),
            );
            return subject;
        }
        let source = self.source(self.items_for(room).min(4));
        let items = &source.text;
        let sizes = format!("[{}, {}]", source.size / 2, source.size.div_ceil(2));
        let text = match chance.below(7) {
            _ if names.is_some() => format!("distribute {items} into {into}"),
            0 => format!("distribute {items} into {into}"),
            1 => format!("distribute {items} into {into} identical"),
            2 => format!("distribute {items} into {sizes}"),
            3 => format!("groups {items} into {sizes}"),
            4 => format!("groups {items} into {into}"),
            _ if source.size > 5 => format!("groups {items} into 2"),
            _ => format!("groups {items}"),
        };
        let mut subject = Subject::new(text, boxes.pow(source.size.min(8) as u32), &Sort::Number);
        subject.add_measures(&["boxes"; 3], &source.sort.list().list());
        self.add_tests_of_boxes(&mut subject, TESTS_OF_BOXES, &source, &[]);
        if let Some(names) = &names {
            for name in names {
                subject.add_measures(&[name.as_str(); 2], &Sort::Number);
                subject.add_measures(&[&format!("contents({name})")], &source.sort.list());
            }
            self.add_tests_of_boxes(&mut subject, TESTS_OF_NAMED_BOXES, &source, names);
        }
        subject
    }

    /// Adds the tests that can be written with these items and names of boxes.
    fn add_tests_of_boxes(
        &self,
        subject: &mut Subject,
        patterns: &[&str],
        source: &Source,
        names: &[String],
    ) {
        for pattern in patterns {
            if pattern.contains('#') && source.items.is_empty() {
                continue;
            }
            let mut items = self.chance.shuffled(&source.items).into_iter().cycle();
            let names = self.chance.shuffled(names);
            let mut text = String::new();
            for sign in pattern.chars() {
                match sign {
                    '#' => text.extend(items.next().map(String::as_str)),
                    '@' => text += names[0],
                    '&' => text += names[1],
                    other => text.push(other),
                }
            }
            subject.add_tests(&[&text], &source.sort);
        }
    }
}
