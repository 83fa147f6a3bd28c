//! `distribute` and `groups`: every box is tried for every copy, and ways that look alike merge.

use indexmap::IndexMap;
use itertools::Itertools;

use super::arithmetic::{self, whole};
use super::collections::collection_of;
use super::integers::{family_of, sums};
use super::scope::Scope;
use super::sequences::sequences;
use super::stop::{Result, unsettled};
use super::value::{Collection, Family, Form, Member, Traits, Value};
use crate::syntax::tree::Operand;

struct Boxes {
    /// Their names or numbers.
    labels: Vec<Value>,
    /// The sizes that they must have, if these were written.
    sizes: Option<Vec<usize>>,
    are_identical: bool,
}

impl Scope {
    pub fn boxes(&self, operands: &[Operand]) -> Result<Family> {
        match operands {
            [
                items,
                Operand::Flag(true),
                into,
                Operand::Flag(are_identical),
            ] => {
                let boxes = Boxes::new(&self.operand(into)?, *are_identical)?;
                boxes.of_identical_items(self.operand(items)?.to_size()?)
            }
            [
                items,
                Operand::Flag(false),
                into,
                Operand::Flag(are_identical),
            ] => Boxes::new(&self.operand(into)?, *are_identical)?.of_items(self.pool(items)?),
            [items, Operand::Absent] => {
                let pool = self.pool(items)?;
                let boxes = Boxes::new(&Value::count(pool.copies().len()), true)?;
                Ok(without_empty_boxes(boxes.of_items(pool)?))
            }
            [items, into] => {
                let boxes = Boxes::new(&self.operand(into)?, true)?;
                let mut family = boxes.of_items(self.pool(items)?)?;
                family
                    .members
                    .retain(|member| !member.entries.iter().any(is_empty));
                Ok(family)
            }
            _ => unsettled("boxes that the reference lacks"),
        }
    }
}

impl Boxes {
    fn new(into: &Value, are_identical: bool) -> Result<Boxes> {
        let (labels, sizes) = match into {
            Value::List(sizes, _) => {
                let sizes: Vec<usize> = sizes.iter().map(Value::to_size).try_collect()?;
                ((1..=sizes.len()).map(Value::count).collect(), Some(sizes))
            }
            _ => (collection_of(into)?.copies(), None),
        };
        Ok(Boxes {
            labels,
            sizes,
            are_identical,
        })
    }

    fn allow(&self, sizes: &[usize]) -> bool {
        match &self.sizes {
            Some(wanted) if self.are_identical => wanted.iter().sorted().eq(sizes.iter().sorted()),
            Some(wanted) => wanted == sizes,
            None => true,
        }
    }

    fn traits(&self, pool: Collection) -> Traits {
        Traits {
            pool,
            boxes: self.labels.clone(),
            ..Traits::default()
        }
    }

    fn of_identical_items(&self, items: usize) -> Result<Family> {
        let mut members = sums(items, self.labels.len(), 0)?;
        members.retain(|sizes| !self.are_identical || sizes.iter().rev().is_sorted());
        members.retain(|sizes| self.allow(sizes));
        Ok(family_of(self.traits(Collection::default()), members))
    }

    fn of_items(&self, pool: Collection) -> Result<Family> {
        if pool.has_chances {
            return unsettled("items with chances in boxes");
        }
        let copies_of = |item: usize| vec![item; pool.items[item].copies];
        let copies = (0..pool.items.len()).flat_map(copies_of).collect_vec();
        // Identical boxes are numbered as they are first used.
        let may_follow = |placed: &[usize], next| {
            !self.are_identical || next <= placed.iter().max().map_or(0, |last| last + 1)
        };
        let mut alike: IndexMap<Vec<Vec<usize>>, Vec<Vec<Vec<usize>>>> = IndexMap::new();
        for placing in sequences(self.labels.len(), copies.len(), may_follow)? {
            let mut contents = vec![Vec::new(); self.labels.len()];
            for (item, place) in copies.iter().zip(placing) {
                contents[place].push(*item);
            }
            if !self.allow(&contents.iter().map(Vec::len).collect_vec()) {
                continue;
            }
            let mut look = contents.clone();
            if self.are_identical {
                look.sort();
            }
            alike.entry(look).or_default().push(contents);
        }
        let members = alike
            .values()
            .map(|ways| member(&ways[0], ways.len(), &pool))
            .collect_vec();
        Ok(Family::new(self.traits(pool), members))
    }
}

/// The member with these items in its boxes, which a real draw gives in so many ways.
fn member(contents: &[Vec<usize>], ways: usize, pool: &Collection) -> Member {
    let weights = contents
        .iter()
        .flatten()
        .map(|item| pool.items[*item].weight);
    let weight = arithmetic::product(weights.chain([whole(ways)]));
    let listed =
        |items: &Vec<usize>| Value::list(items.iter().map(|item| pool.items[*item].value.clone()));
    Member {
        form: Form::Boxes(contents.iter().map(listed).collect()),
        ..Member::new(
            contents
                .iter()
                .map(|items| Value::count(items.len()))
                .collect(),
            weight,
        )
    }
}

fn is_empty(size: &Value) -> bool {
    size.to_size() == Ok(0)
}

/// Drops the boxes that were not used, which come last.
fn without_empty_boxes(mut family: Family) -> Family {
    for member in &mut family.members {
        let member = std::rc::Rc::make_mut(member);
        let used = member.entries.iter().filter(|size| !is_empty(size)).count();
        member.entries = member.entries[..used].into();
        if let Form::Boxes(contents) = &mut member.form {
            *contents = contents[..used].into();
        }
    }
    family
}
