//! The `up to` clause.

use std::sync::Arc;

use crate::builtins::FamilyWord;
use crate::counting::board;
use crate::counting::family::Family;
use crate::counting::fault::OrInternal;
use crate::counting::measure::{Op, Term};
use crate::counting::symmetry::{CubePart, GridMotions, Group, Relabeling};
use crate::diagnostic::{Problem, Span};
use crate::eval::grid::Grid;
use crate::eval::scope::Scope;
use crate::eval::stop::{At, Result, refuse};
use crate::eval::subject::{Neighbours, Opposites, Subject, Vocabulary};
use crate::syntax::tree::Symmetry;

/// A group, and its name in the line that says how the question was read.
struct NamedGroup {
    group: Group,
    name: &'static str,
}

impl Scope {
    /// Makes the family count as one the members that the symmetry maps onto each other.
    pub(super) fn add_symmetry(
        &self,
        subject: &mut Subject,
        symmetry: &Symmetry,
        span: Span,
    ) -> Result<()> {
        if subject.query.symmetry.is_some() {
            let message = "this family already has a symmetry, and can have only one";
            let problem = Problem::error(span, message);
            return refuse(match symmetry {
                Symmetry::Relabeling(_) => problem.with_help(
                    "name both at once, as in `words 6 of 2 up to rotation and relabeling`",
                ),
                _ => problem,
            });
        }
        let vocabulary = &subject.vocabulary;
        let (group, name) = match symmetry {
            Symmetry::Relabeling(positions) => {
                self.with_relabeling(vocabulary, positions.as_deref(), span)?
            }
            _ => {
                let NamedGroup { group, name } = self.group_for(vocabulary, symmetry, span)?;
                (group, name.to_owned())
            }
        };
        refuse_wrong_size(&group, &subject.vocabulary.family, span)?;
        let neighbours = neighbours_under(&group, symmetry, vocabulary.neighbours);
        if neighbours == Neighbours::Ring && subject.query.question.condition.has(&is_of_a_line) {
            let message = "the family's own condition is about a line, and does not wrap round";
            let help = "for a ring, write `up to` before `where`";
            self.warn(Problem::warning(span, message).with_help(help));
        }
        Arc::make_mut(&mut subject.vocabulary).neighbours = neighbours;
        subject.query.symmetry = Some(Arc::new(group));
        subject.clauses.push(format!("up to {name}"));
        Ok(())
    }

    /// The group of the positions, if there is one, with every relabeling; and its name.
    fn with_relabeling(
        &self,
        vocabulary: &Vocabulary,
        positions: Option<&Symmetry>,
        span: Span,
    ) -> Result<(Group, String)> {
        const NAME: &str = "relabeling of the items";
        let (pool, minds_copies) = match &vocabulary.family {
            Family::Words(words) => (&words.0, false),
            Family::Arrangements(orders) => (&orders.pool, true),
            _ => {
                let message = "`up to relabeling` applies to `perm`, `words` and `grids`";
                return refuse(Problem::error(span, message));
            }
        };
        let (group, name) = match positions {
            Some(symmetry) => {
                let NamedGroup { group, name } = self.group_for(vocabulary, symmetry, span)?;
                // Only a group of positions can be joined with relabelings.
                let group = match (group, &vocabulary.graph) {
                    (Group::Own(_), Some(named)) => Group::of_vertices(&named.graph).at(span)?,
                    (group, _) => group,
                };
                (group, format!("{name}, and {NAME}"))
            }
            None => (Group::TRIVIAL, NAME.to_owned()),
        };
        let relabeling = Relabeling {
            items: pool.items.clone(),
            minds_copies,
        };
        Ok((Group::Relabeled(Box::new(group), relabeling), name))
    }

    /// What the symmetry means for this family.
    fn group_for(
        &self,
        vocabulary: &Vocabulary,
        symmetry: &Symmetry,
        span: Span,
    ) -> Result<NamedGroup> {
        let family = &vocabulary.family;
        if *symmetry == Symmetry::Board
            && let Some(group) = vocabulary.automorphisms()
        {
            let name = "the graph's automorphisms";
            return Ok(NamedGroup { group, name });
        }
        if matches!(family, Family::Words(_) | Family::Arrangements(_)) {
            if let Neighbours::Grid(grid) = vocabulary.neighbours
                && let Some(group) = group_of_grid(grid, symmetry, span)?
            {
                return Ok(group);
            }
            return self.group_of_positions(family, symmetry, span);
        }
        let is_packing = matches!(vocabulary.word, FamilyWord::Place | FamilyWord::Tilings);
        let (flips, name) = match symmetry {
            Symmetry::Rotation if is_packing => (false, "turns of the board"),
            Symmetry::Board | Symmetry::RotationAndReflection if is_packing => {
                (true, "turns and flips of the board")
            }
            _ => {
                let message = "`up to` applies to `perm`, `words` and `grids`; \
                               and `up to rotation` or `up to symmetry` to `place` and `tilings`";
                return refuse(Problem::error(span, message));
            }
        };
        let group = Group::Board(board::symmetries(family.packing(), flips).at(span)?);
        Ok(NamedGroup { group, name })
    }

    /// The group that moves the positions of a sequence.
    fn group_of_positions(
        &self,
        family: &Family,
        symmetry: &Symmetry,
        span: Span,
    ) -> Result<NamedGroup> {
        let ring = |turns, flips| Group::Ring { turns, flips };
        let cube = |part| Group::cube(part).at(span);
        let (group, name) = match symmetry {
            Symmetry::Rotation => (ring(true, false), "rotation"),
            Symmetry::Reflection => (ring(false, true), "reflection"),
            Symmetry::RotationAndReflection => (ring(true, true), "rotation and reflection"),
            Symmetry::CubeFaces => (
                cube(CubePart::Faces)?,
                "the 24 turns of a cube, on its faces",
            ),
            Symmetry::CubeEdges => (
                cube(CubePart::Edges)?,
                "the 24 turns of a cube, on its edges",
            ),
            Symmetry::CubeVertices => (
                cube(CubePart::Vertices)?,
                "the 24 turns of a cube, on its vertices",
            ),
            Symmetry::Grid { width, height } => (
                Group::grid(
                    self.size(width)?,
                    self.size(height)?,
                    GridMotions::TurnsAndFlips,
                )
                .at(span)?,
                "turns and flips of the grid",
            ),
            Symmetry::Generated(generators) => {
                let motions = self.generators(generators, family.facts().size, span)?;
                (
                    Group::generated(motions).at(span)?,
                    "the group that the given permutations generate",
                )
            }
            Symmetry::Board | Symmetry::Relabeling(_) => {
                let message = "say which symmetry: `rotation`, `reflection`, \
                               `rotation and reflection`, `cube` or `symmetry of 2x3`";
                return refuse(Problem::error(span, message));
            }
        };
        Ok(NamedGroup { group, name })
    }
}

/// The group that turns or flips a grid, if the symmetry is one that does.
fn group_of_grid(grid: Grid, symmetry: &Symmetry, span: Span) -> Result<Option<NamedGroup>> {
    let (motions, name) = match symmetry {
        Symmetry::Rotation => (GridMotions::Turns, "turns of the grid"),
        Symmetry::Reflection => (GridMotions::Mirror, "a flip from left to right"),
        Symmetry::Board | Symmetry::RotationAndReflection => {
            (GridMotions::TurnsAndFlips, "turns and flips of the grid")
        }
        _ => return Ok(None),
    };
    let group = Group::grid(grid.width as i128, grid.height as i128, motions).at(span)?;
    Ok(Some(NamedGroup { group, name }))
}

/// Refuses a group that moves a set number of positions, unless every member has that many.
fn refuse_wrong_size(group: &Group, family: &Family, span: Span) -> Result<()> {
    let Some(positions) = group.positions() else {
        return Ok(());
    };
    if family.facts().size == Some(positions) {
        return Ok(());
    }
    let pool = family
        .pool()
        .or_internal("a family of sequences has a pool");
    let sizes = pool.at(span)?.describe_sizes();
    let message =
        format!("this symmetry moves {positions} positions, but the members have {sizes} entries");
    refuse(Problem::error(span, message))
}

/// Which entries are next to each other, once the group acts on the positions.
fn neighbours_under(group: &Group, symmetry: &Symmetry, before: Neighbours) -> Neighbours {
    match (group.of_positions(), symmetry) {
        _ if matches!(before, Neighbours::Grid(_)) => before,
        (Group::Own(_), _) => before,
        (group, Symmetry::Relabeling(Some(positions))) => {
            neighbours_under(group, positions, before)
        }
        (Group::Ring { turns: true, .. }, _) => Neighbours::Ring,
        (Group::Ring { .. } | Group::Board(_), _) => Neighbours::Line,
        (_, Symmetry::CubeFaces) => Neighbours::Unknown(Opposites::InPairs),
        (_, Symmetry::CubeEdges | Symmetry::CubeVertices | Symmetry::Grid { .. }) => {
            Neighbours::Unknown(Opposites::FromEachEnd)
        }
        _ => Neighbours::Unknown(Opposites::Unknown),
    }
}

fn is_of_a_line(term: &Term) -> bool {
    matches!(term, Term::Apply(Op::Measure(measure), _) if measure.is_of_a_line())
}
