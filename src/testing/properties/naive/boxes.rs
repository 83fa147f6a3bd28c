//! `distribute` and `groups`.

use std::collections::HashSet;

use indexmap::IndexMap;
use itertools::Itertools;

use super::{Alphabet, Boxes, Chance, Entry, Family, Member, Pool, sequences};

const NAMES: [&str; 4] = ["top", "mid", "low", "bin"];

/// What follows `into`.
struct Into {
    text: String,
    boxes: usize,
    names: Vec<&'static str>,
    is_unnamed: bool,
    sizes: Option<Vec<Entry>>,
}

impl Into {
    fn any(chance: &Chance, items: usize) -> Into {
        let boxes = chance.size(4);
        let numbered = Into {
            text: boxes.to_string(),
            boxes,
            names: Vec::new(),
            is_unnamed: false,
            sizes: None,
        };
        match chance.below(8) {
            0 | 1 => Into {
                text: format!("{{{}}}", NAMES[..boxes].join(", ")),
                names: NAMES[..boxes].into(),
                ..numbered
            },
            2 | 3 => Into {
                text: format!("{boxes} identical"),
                is_unnamed: true,
                ..numbered
            },
            4 if boxes > 0 => Into::sizes(chance, vec![0; boxes], items),
            5 if boxes > 0 => {
                let named = Into::sizes(chance, vec![0; boxes], items);
                Into {
                    text: format!("{} identical", named.text),
                    is_unnamed: true,
                    ..named
                }
            }
            _ => numbered,
        }
    }

    /// Adds to these sizes until they hold the items, or now and then one too many.
    fn sizes(chance: &Chance, mut sizes: Vec<Entry>, items: usize) -> Into {
        let boxes = sizes.len();
        let total = items as i64 + i64::from(chance.one_in(12));
        (sizes.iter().sum()..total).for_each(|_| sizes[chance.below(boxes)] += 1);
        Into {
            text: Alphabet::Numbers.list(&sizes),
            boxes,
            names: Vec::new(),
            is_unnamed: false,
            sizes: Some(sizes),
        }
    }

    fn admits(&self, sizes: &[Entry]) -> bool {
        let same = |wanted: &Vec<Entry>| {
            if self.is_unnamed {
                wanted.iter().sorted().eq(sizes.iter().sorted())
            } else {
                wanted == sizes
            }
        };
        self.sizes.as_ref().is_none_or(same)
    }
}

pub fn identical(chance: &Chance) -> Option<Family> {
    let items = chance.size(12);
    let into = Into::any(chance, items);
    let total = items as i64;
    let fits = |it: &[Entry]| {
        it.iter().sum::<i64>() <= total && (!into.is_unnamed || it.is_sorted_by(|a, b| a >= b))
    };
    let all = sequences(into.boxes..=into.boxes, &(0..=total).collect_vec(), fits)?;
    let all = all
        .into_iter()
        .filter(|sizes| sizes.iter().sum::<i64>() == total && into.admits(sizes));
    let members = all.map(|sizes| Member::new(sizes.clone(), Alphabet::Numbers.join(&sizes, " ")));
    let family = Family::new(
        format!("distribute {items} identical into {}", into.text),
        Alphabet::Numbers,
        members,
    )?;
    Some(Family {
        names: into.names,
        boxes: Some(Boxes { items: None }),
        ..family
    })
}

pub fn distribute(chance: &Chance) -> Option<Family> {
    let pool = Pool::any(chance, chance.size(6));
    let into = Into::any(chance, pool.written.len());
    let members = shares(&pool, &into)?;
    with_contents(
        format!("distribute {} into {}", pool.text, into.text),
        members,
        pool,
        into,
    )
}

pub fn groups(chance: &Chance) -> Option<Family> {
    let pool = Pool::any(chance, chance.size(7));
    let items = pool.written.len();
    let groups = chance.size(4);
    let unnamed = |text, boxes| Into {
        text,
        boxes,
        names: Vec::new(),
        is_unnamed: true,
        sizes: None,
    };
    let into = match chance.below(4) {
        0 if groups > 0 => Into {
            is_unnamed: true,
            ..Into::sizes(chance, vec![1; groups], items)
        },
        1 => unnamed(groups.to_string(), groups),
        _ => unnamed(String::new(), items),
    };
    let mut members = shares(&pool, &into)?;
    for member in &mut members {
        member.entries.retain(|size| *size > 0);
        member.contents.retain(|group| !group.is_empty());
    }
    members.retain(|member| into.text.is_empty() || member.entries.len() == into.boxes);
    let clause = if into.text.is_empty() {
        String::new()
    } else {
        format!(" into {}", into.text)
    };
    with_contents(format!("groups {}{clause}", pool.text), members, pool, into)
}

/// Tries every box for every copy, in dictionary order, and keeps the first of the ways that look
/// alike.
fn shares(pool: &Pool, into: &Into) -> Option<Vec<Member>> {
    let items = pool.written.iter().copied().sorted().collect_vec();
    // Unnamed boxes are opened in turn, so that each split of the separate copies comes up once.
    let opens_in_turn = |boxes: &[Entry]| {
        boxes.iter().collect::<HashSet<_>>().len() as i64 > boxes[boxes.len() - 1]
    };
    let choices = (0..into.boxes as Entry).collect_vec();
    let mut members: IndexMap<Vec<Vec<Entry>>, Member> = IndexMap::new();
    for boxes in sequences(items.len()..=items.len(), &choices, |boxes| {
        !into.is_unnamed || opens_in_turn(boxes)
    })? {
        let held = |name| {
            items
                .iter()
                .zip(&boxes)
                .filter(|(_, at)| *at == name)
                .map(|(item, _)| *item)
                .collect_vec()
        };
        let contents = choices.iter().map(held).collect_vec();
        let entries = contents
            .iter()
            .map(|held| held.len() as Entry)
            .collect_vec();
        if into.admits(&entries) {
            let look = if into.is_unnamed {
                contents.iter().cloned().sorted().collect()
            } else {
                contents.clone()
            };
            members
                .entry(look)
                .or_insert(Member {
                    entries,
                    contents,
                    ..Member::default()
                })
                .weight += 1;
        }
    }
    Some(members.into_values().collect())
}

fn with_contents(text: String, members: Vec<Member>, pool: Pool, into: Into) -> Option<Family> {
    let print = |member: &Member| {
        if member.contents.is_empty() {
            "()".to_owned()
        } else {
            member
                .contents
                .iter()
                .map(|held| pool.alphabet.braces(held))
                .join(" ")
        }
    };
    let members = members.into_iter().map(|member| Member {
        printed: print(&member),
        ..member
    });
    let family = Family::new(text, Alphabet::Numbers, members)?;
    Some(Family {
        names: into.names,
        boxes: Some(Boxes { items: Some(pool) }),
        ..family
    })
}
