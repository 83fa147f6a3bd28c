//! Conditions on a permutation that mark a few places, a few pairs of neighbours, or the returns of
//! `it[it[i]]`.

use itertools::Itertools;

use super::compound::at;
use super::lists::Passes;
use super::{Entry, Maker, Phrase, Test, of_entries, pairs, phrase};

impl Maker<'_> {
    pub(super) fn test_of_cells(&self) -> Option<Test> {
        let form = self.chance.below(5);
        let wanted = self.chance.below(4);
        let (one, other) = (self.marks(form)?, self.marks(form)?);
        let hits = |marks: Vec<bool>| marks.into_iter().filter(|mark| *mark).count();
        Some(match self.chance.below(5) {
            0 => phrase(format!("count({one}) = {wanted}"), move |it| {
                hits(one.of(it)) == wanted
            }),
            1 => phrase(format!("count({one}) >= {wanted}"), move |it| {
                hits(one.of(it)) >= wanted
            }),
            2 => phrase(format!("all({one})"), move |it| {
                !one.of(it).contains(&false)
            }),
            3 => phrase(format!("not any({one})"), move |it| hits(one.of(it)) == 0),
            _ => phrase(
                format!("not any({one}) and count({other}) = 0"),
                move |it| hits(one.of(it)) + hits(other.of(it)) == 0,
            ),
        })
    }

    fn marks(&self, form: usize) -> Option<Passes> {
        let relation = self.sparse_relation();
        let ring = self.ring()?;
        Some(match form {
            0 | 1 => of_entries(
                format!("(u, v) in pairs: {}", relation.about("u", "v")),
                move |it| {
                    pairs(it, ring)
                        .iter()
                        .map(|pair| relation.of(pair))
                        .collect()
                },
            ),
            2 => of_entries(
                format!(
                    "i in {}: {}",
                    self.places(1),
                    relation.about("it[i]", "it[i + 1]")
                ),
                move |it| {
                    it.iter()
                        .copied()
                        .tuple_windows()
                        .map(|pair| relation.of(&pair))
                        .collect()
                },
            ),
            3 => of_entries(
                format!("i in {}: {}", self.places(0), relation.about("i", "it[i]")),
                move |it| {
                    (1..)
                        .zip(it.iter().copied())
                        .map(|pair| relation.of(&pair))
                        .collect()
                },
            ),
            _ => {
                let steps = self.chance.below(3) + 2;
                let is_back = self.chance.one_in(2);
                let image = format!("{}i{}", "it[".repeat(steps), "]".repeat(steps));
                let sign = if is_back { "=" } else { "!=" };
                of_entries(
                    format!("i in {}: {image} {sign} i", self.places(0)),
                    move |it| {
                        let image = |start| (0..steps).try_fold(start, |place, _| at(it, place));
                        (1..=it.len() as Entry)
                            .map(|i| image(i).is_some_and(|end| (end == i) == is_back))
                            .collect()
                    },
                )
            }
        })
    }

    fn sparse_relation(&self) -> Phrase<(Entry, Entry), bool> {
        let gap = self.chance.between(1, 3);
        let (sign, is_equal) = self.chance.pick(&[("=", true), ("!=", false)]);
        type Side = (&'static str, fn(Entry, Entry) -> Entry);
        let sides: [Side; 5] = [
            ("abs(@ - $)", |a, b| (a - b).abs()),
            ("$ - @", |a, b| b - a),
            ("@ + $ - 4", |a, b| a + b - 4),
            ("2 * @ - $", |a, b| 2 * a - b),
            ("min(@, $)", Entry::min),
        ];
        let (text, side) = self.chance.pick(&sides);
        phrase(
            format!("{text} {sign} {gap}"),
            move |&(a, b): &(Entry, Entry)| (side(a, b) == gap) == is_equal,
        )
    }
}
