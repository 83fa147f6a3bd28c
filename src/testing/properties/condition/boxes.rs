//! Conditions on which items the boxes of `distribute` and `groups` hold.

use itertools::Itertools;

use super::{Entry, Kind, Maker, Member, Phrase, Quantity, Test, phrase};
use crate::testing::properties::naive::Pool;

fn held(member: &Member, kind: &Kind) -> Vec<usize> {
    member
        .contents
        .iter()
        .map(|items| items.iter().filter(|item| kind.of(item)).count())
        .collect()
}

impl Maker<'_> {
    fn boxed_items(&self) -> Option<&Pool> {
        self.family.boxes.as_ref()?.items.as_ref()
    }

    fn boxed_kind(&self) -> Option<Kind> {
        self.boxed_items()
            .and_then(|pool| self.kind_of(&pool.alphabet, &pool.items(), Some(pool)))
    }

    /// The name of a box that every member has, and its place from 0.
    fn a_box(&self) -> Option<(String, usize)> {
        let fewest = self
            .family
            .members
            .iter()
            .map(|member| member.contents.len())
            .min()
            .filter(|fewest| *fewest > 0)?;
        let place = self.chance.below(fewest);
        Some((
            self.family
                .names
                .get(place)
                .map_or((place + 1).to_string(), |name| name.to_string()),
            place,
        ))
    }

    /// `box(x)` of an item without copies, as a place from 0.
    fn box_of_an_item(&self) -> Option<Phrase<Member, usize>> {
        let pool = self.boxed_items()?;
        let single: Vec<Entry> = pool
            .written
            .iter()
            .copied()
            .sorted()
            .dedup_with_count()
            .filter(|it| it.0 == 1)
            .map(|it| it.1)
            .collect();
        let item = *self.chance.try_pick(&single)?;
        Some(phrase(
            format!("box({})", pool.alphabet.write(item)),
            move |member: &Member| {
                member
                    .contents
                    .iter()
                    .position(|items| items.contains(&item))
                    .expect("each item is in a box")
            },
        ))
    }

    pub(super) fn box_measure(&self) -> Option<Quantity> {
        let kind = self.boxed_kind()?;
        Some(match self.chance.below(5) {
            0 => {
                let (name, place) = self.a_box()?;
                phrase(format!("size(contents({name}))"), move |it: &Member| {
                    Some(it.contents[place].len() as i128)
                })
            }
            1 | 2 => {
                let (name, place) = self.a_box()?;
                phrase(format!("count({kind}, contents({name}))"), move |it| {
                    Some(held(it, &kind)[place] as i128)
                })
            }
            3 if self.family.names.is_empty() => {
                let place = self.box_of_an_item()?;
                phrase(place.text.clone(), move |it| Some(place.of(it) as i128 + 1))
            }
            _ => phrase(format!("count(b in boxes: has({kind}, b))"), move |it| {
                Some(held(it, &kind).iter().filter(|held| **held > 0).count() as i128)
            }),
        })
    }

    pub(super) fn box_test(&self) -> Option<Test> {
        let pool = self.boxed_items()?;
        let company = self.company(&pool.alphabet, &pool.items(), Some(pool))?;
        Some(match self.chance.below(7) {
            0 | 1 => phrase(format!("together({company})"), move |it| {
                held(it, &company).iter().filter(|held| **held > 0).count() <= 1
            }),
            2 | 3 => phrase(format!("apart({company})"), move |it| {
                held(it, &company).iter().all(|held| *held <= 1)
            }),
            4 => {
                let (one, other) = (self.box_of_an_item()?, self.box_of_an_item()?);
                phrase(format!("{one} != {other}"), move |it| {
                    one.of(it) != other.of(it)
                })
            }
            5 => {
                let found = self.box_of_an_item()?;
                let (name, place) = self.a_box()?;
                phrase(format!("{found} = {name}"), move |it| found.of(it) == place)
            }
            _ => {
                let kind = self.boxed_kind()?;
                let (sign, holds) = self.relation();
                phrase(
                    format!("all(b in boxes: count({kind}, b) {sign} 1)"),
                    move |it| held(it, &kind).iter().all(|held| holds(*held as i128, 1)),
                )
            }
        })
    }
}
