//! The `up to` clause.

use std::sync::Arc;

use crate::counting::board;
use crate::counting::family::{Arrangements, Words};
use crate::counting::measure::{Measure, Op, Term};
use crate::counting::symmetry::{CubePart, Group};
use crate::diagnostic::{Problem, Span};
use crate::eval::scope::{At, Result, Scope, refuse};
use crate::eval::subject::{Neighbours, Opposites, Subject};
use crate::syntax::tree::{Expr, Symmetry};

impl Scope {
    pub(super) fn add_symmetry(
        &self,
        subject: &mut Subject,
        symmetry: &Symmetry,
        span: Span,
    ) -> Result<()> {
        let (vocabulary, misfit) = (&subject.vocabulary, |message: &str| {
            refuse(Problem::error(span, message))
        });
        let is_sequence = vocabulary.family.downcast::<Words>().is_some()
            || vocabulary.family.downcast::<Arrangements>().is_some();
        let (group, words) = match symmetry {
            _ if subject.query.symmetry.is_some() => {
                return misfit("this family already has a symmetry, and can have only one");
            }
            Symmetry::Rotation | Symmetry::Board | Symmetry::RotationAndReflection
                if matches!(vocabulary.base, "place" | "tilings") =>
            {
                let flips = *symmetry != Symmetry::Rotation;
                (
                    Group::Board(board::symmetries(vocabulary.family.packing(), flips).at(span)?),
                    if flips {
                        "turns and flips of the board"
                    } else {
                        "turns of the board"
                    },
                )
            }
            _ if !is_sequence => {
                return misfit(
                    "`up to` applies to `perm` and `words`; and `up to rotation` or `up to symmetry` to `place` and `tilings`",
                );
            }
            Symmetry::Board => {
                return misfit(
                    "say which symmetry: `rotation`, `reflection`, `rotation and reflection`, `cube` or `symmetry of 2x3`",
                );
            }
            Symmetry::Rotation => (
                Group::Ring {
                    turns: true,
                    flips: false,
                },
                "rotation",
            ),
            Symmetry::Reflection => (
                Group::Ring {
                    turns: false,
                    flips: true,
                },
                "reflection",
            ),
            Symmetry::RotationAndReflection => (
                Group::Ring {
                    turns: true,
                    flips: true,
                },
                "rotation and reflection",
            ),
            Symmetry::CubeFaces => (
                Group::cube(CubePart::Faces).at(span)?,
                "the 24 turns of a cube, on its faces",
            ),
            Symmetry::CubeEdges => (
                Group::cube(CubePart::Edges).at(span)?,
                "the 24 turns of a cube, on its edges",
            ),
            Symmetry::CubeVertices => (
                Group::cube(CubePart::Vertices).at(span)?,
                "the 24 turns of a cube, on its vertices",
            ),
            Symmetry::Grid { width, height } => (
                Group::grid(self.size(width)?, self.size(height)?).at(span)?,
                "turns and flips of the grid",
            ),
            Symmetry::Generated(lists) => (
                self.generated(lists, span)?,
                "the group that the given permutations generate",
            ),
        };
        if let Some(positions) = group
            .positions()
            .filter(|positions| Some(*positions) != vocabulary.family.facts().size)
        {
            let sizes = vocabulary
                .family
                .pool()
                .map(|pool| pool.describe_sizes())
                .unwrap_or_default();
            return misfit(&format!(
                "this symmetry moves {positions} positions, but the members have {sizes} entries"
            ));
        }
        if matches!(group, Group::Ring { turns: true, .. })
            && subject.query.question.condition.has(&is_of_a_line)
        {
            let warning = Problem::warning(
                span,
                "the family's own condition is about a line, and does not wrap round",
            );
            self.warn(warning.with_help("for a ring, write `up to` before `where`"));
        }
        Arc::make_mut(&mut subject.vocabulary).neighbours = match group {
            Group::Ring { turns: true, .. } => Neighbours::Ring,
            Group::Ring { .. } | Group::Board(_) => Neighbours::Line,
            Group::Listed(_) => Neighbours::Unknown(match symmetry {
                Symmetry::CubeFaces => Opposites::InPairs,
                Symmetry::Generated(_) => Opposites::Unknown,
                _ => Opposites::FromEachEnd,
            }),
        };
        subject.query.symmetry = Some(Arc::new(group));
        subject.clauses.push(format!("up to {words}"));
        Ok(())
    }

    fn generated(&self, lists: &[Expr], span: Span) -> Result<Group> {
        let mut generators: Vec<Vec<usize>> = Vec::new();
        for list in lists {
            let entries = self.value(list)?.to_entries().at(list.span)?;
            let size = generators.first().map_or(entries.len(), Vec::len);
            let places: Vec<usize> = entries
                .iter()
                .filter_map(|entry| usize::try_from(entry.to_i128()?).ok()?.checked_sub(1))
                .collect();
            if entries.len() != size || !itertools::sorted(&places).copied().eq(0..size) {
                let problem = Problem::error(
                    list.span,
                    format!("expected each of the positions 1..{size} once"),
                );
                return refuse(problem.with_help(
                    "a symmetry lists where each position goes, so `[2, 3, 4, 1]` turns a square",
                ));
            }
            generators.push(places);
        }
        Group::generated(generators).at(span)
    }
}

fn is_of_a_line(term: &Term) -> bool {
    use Measure::{
        Adjacent, Apart, Ascents, Contains, Descents, Occurrences, Pairs, Runs, Together,
    };
    matches!(
        term,
        Term::Apply(
            Op::Measure(
                Adjacent { ring } | Apart { ring } | Ascents { ring } | Contains { ring } | Descents { ring }
                | Occurrences { ring } | Pairs { ring } | Runs { ring } | Together { ring }
            ),
            _,
        ) if !ring
    )
}
