//! Lowers a measure in a condition to a term about the member, by the form that it has in the
//! table of measures.

use super::grid::Lines;
use super::measure::{Form, Operator, form_of};
use super::scope::{Frame, Scope};
use super::stop::{At, Result, refuse};
use super::subject::{Neighbours, Vocabulary};
use crate::builtins::{self, Category, FamilyWord};
use crate::counting::family::Family;
use crate::counting::measure::{Measure, Op, Reduce, Term};
use crate::counting::value::{Collection, ListStyle, Value};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::Expr;

impl Scope {
    /// The measure of this lower-case name, or none if there is none that takes these arguments.
    /// A bare name has no list of arguments at all.
    pub fn measure(
        &self,
        word: &str,
        arguments: Option<&[Expr]>,
        span: Span,
    ) -> Result<Option<Term>> {
        let Some(builtin) = builtins::find_in(Category::Measure, word) else {
            return Ok(None);
        };
        let Some(frame) = &self.frame else {
            return refuse(outside_condition(word, builtin.example, span));
        };
        if frame.vocabulary.takes_as_graph_word(builtin.name) {
            return self.graph_measure(frame, builtin.name, arguments, span);
        }
        let it = self.entries_of(frame)?;
        let Some(form) = form_of(builtin.name) else {
            return Ok(None);
        };
        let mention = Mention {
            scope: self,
            frame,
            vocabulary: &frame.vocabulary,
            it,
            word: builtin.name,
            span,
        };
        match arguments {
            None => mention.alone(form),
            Some(arguments) => mention.with_arguments(form, arguments),
        }
    }
}

fn outside_condition(word: &str, example: &str, span: Span) -> Problem {
    let message = format!("`{word}` speaks of one member, so it belongs after `where` or `by`");
    let help =
        format!("for example, `{example}`; for a name of your own, start with `let {word} = …`");
    Problem::error(span, message).with_help(help)
}

/// One mention of a measure in a condition.
struct Mention<'a> {
    scope: &'a Scope,
    frame: &'a Frame,
    vocabulary: &'a Vocabulary,
    /// The member's entries.
    it: Term,
    word: &'a str,
    span: Span,
}

impl Mention<'_> {
    /// The measure as a bare name, or none if it needs arguments.
    fn alone(&self, form: Form) -> Result<Option<Term>> {
        self.scope.warn_of_equal_tiles(self.word, self.span);
        let term = match form {
            Form::It => self.it.clone(),
            Form::Entry(position) => self.of_entries(Op::Index, [Term::number(position)])?,
            Form::Size => self.size()?,
            Form::OfAnyList(measure) => self.of_entries_alone(measure)?,
            Form::Reduction(reduce) => self.of_entries_alone(reduce)?,
            Form::OfMember(operator) | Form::WithOptionalKind(operator) => {
                self.of_entries_alone(self.resolve(operator)?)?
            }
            Form::OfRoute(measure) => {
                self.check_route()?;
                self.of_entries_alone(measure)?
            }
            Form::OfGrid(lines) => self.of_grid(lines)?,
            Form::Moves => self.moves()?,
            Form::Onto => self.onto()?,
            Form::Fixed => self.fixed_points()?,
            Form::CycleType => self.cycle_type()?,
            Form::Cycles => self.size_of(self.cycle_type()?)?,
            Form::Boxes => self.contents()?,
            Form::Reordering(_)
            | Form::Extremes(_)
            | Form::Counting(_)
            | Form::WithKind(_)
            | Form::WithTwoKinds(_)
            | Form::WithPattern(_)
            | Form::WithItems { .. }
            | Form::BoxOf
            | Form::ContentsOf => return Ok(None),
        };
        Ok(Some(term))
    }

    /// The measure as a call, or none if it does not take so many arguments.
    fn with_arguments(&self, form: Form, arguments: &[Expr]) -> Result<Option<Term>> {
        let scope = self.scope;
        let term = match (form, arguments) {
            (Form::WithKind(operator) | Form::WithOptionalKind(operator), [kind]) => {
                let measure = self.resolve(operator)?;
                let term = scope.kind(kind, &self.it)?;
                if matches!(measure, Measure::Runs { .. }) {
                    scope.warn_of_mixed_runs(kind, &term, self.span);
                }
                self.of_entries(measure, [term])?
            }
            (Form::WithTwoKinds(operator), [one, other]) => {
                let measure = self.resolve(operator)?;
                let kinds = [scope.kind(one, &self.it)?, scope.kind(other, &self.it)?];
                if measure == Measure::Opposite {
                    scope.warn_of_opposite(one, other, self.span);
                }
                if matches!(measure, Measure::Adjacent { .. }) {
                    scope.warn_of_neighbours_in_list(self.word, self.span);
                }
                self.of_entries(measure, kinds)?
            }
            (Form::WithPattern(operator), [pattern]) => {
                let measure = self.resolve(operator)?;
                let pattern = scope.pattern(self.word, measure, pattern, self.span)?;
                let is_long = |run: &Value| run.to_entries().is_ok_and(|run| run.len() > 1);
                if measure.is_of_a_line() && pattern.constant().is_some_and(is_long) {
                    scope.warn_of_neighbours_in_list(self.word, self.span);
                }
                self.of_entries(measure, [pattern])?
            }
            (Form::WithItems { in_boxes, .. }, [_, ..]) if self.vocabulary.boxes.is_some() => {
                let contents = self.contents()?;
                let kind = self.items_in_boxes(in_boxes, arguments)?;
                scope.apply(in_boxes, [contents, kind], self.span)?
            }
            (Form::WithItems { in_row, .. }, [_, ..]) => {
                let measure = self.resolve(in_row)?;
                scope.warn_of_neighbours_in_list(self.word, self.span);
                let kind =
                    scope.kind_or_items(self.word, measure, arguments, &self.it, self.span)?;
                self.of_entries(measure, [kind])?
            }
            (Form::BoxOf, [_]) => {
                let contents = self.contents()?;
                let item = self.items_in_boxes(Measure::BoxOf, arguments)?;
                scope.apply(
                    Measure::BoxOf,
                    [contents, item, self.box_names()],
                    self.span,
                )?
            }
            (Form::Extremes(end), [how_many]) => {
                scope.extremes(end, how_many, self.it.clone(), self.span)?
            }
            (Form::ContentsOf, [name]) => self.contents_of(name)?,
            _ => return Ok(None),
        };
        Ok(Some(term))
    }

    /// The operator, applied to the entries and then these arguments.
    fn of_entries<const N: usize>(&self, op: impl Into<Op>, rest: [Term; N]) -> Result<Term> {
        let arguments: Vec<Term> = std::iter::once(self.it.clone()).chain(rest).collect();
        self.scope.apply(op, arguments, self.span)
    }

    /// The operator, applied to the entries, which must be numbers if it needs them.
    fn of_entries_alone(&self, op: impl Into<Op>) -> Result<Term> {
        self.scope.of_list(op.into(), self.it.clone(), self.span)
    }

    fn size_of(&self, list: Term) -> Result<Term> {
        self.scope.apply(Reduce::Size, [list], self.span)
    }

    /// The core's measure, for a row or a ring as this family has it.
    fn resolve(&self, operator: Operator) -> Result<Measure> {
        match operator {
            Operator::Plain(measure) => Ok(measure),
            Operator::Neighbourly(measure_for) => self.is_ring().map(measure_for),
        }
    }

    fn is_ring(&self) -> Result<bool> {
        match self.vocabulary.neighbours {
            Neighbours::Line => Ok(false),
            Neighbours::Ring => Ok(true),
            Neighbours::Grid(_) => {
                let message = format!(
                    "`{}` needs entries in a row or a ring, and these are in a grid",
                    self.word
                );
                let help = "for cells that touch write `any((a, b) in neighbours: …)`, \
                            and for each row `all(r in rows: …)`";
                refuse(Problem::error(self.span, message).with_help(help))
            }
            Neighbours::Unknown(_) => {
                let message = format!(
                    "`{}` needs entries in a row or a ring, \
                     and under this symmetry they are in neither",
                    self.word
                );
                let help = "name the positions that touch, as in `it[1] != it[3]`";
                refuse(Problem::error(self.span, message).with_help(help))
            }
        }
    }

    /// The list of a grid's lines, each as the list of its entries.
    fn of_grid(&self, lines: Lines) -> Result<Term> {
        let Neighbours::Grid(grid) = self.vocabulary.neighbours else {
            return self.refuse_as_only_for("`grids`");
        };
        let entry = |position: &usize| self.of_entries(Op::Index, [Term::number(position + 1)]);
        let mut all = Vec::new();
        for line in grid.positions(lines).at(self.span)? {
            let entries = line.iter().map(entry).collect::<Result<Vec<_>>>()?;
            all.push(
                self.scope
                    .apply(Op::List(lines.style()), entries, self.span)?,
            );
        }
        self.scope
            .apply(Op::List(ListStyle::Brackets), all, self.span)
    }

    /// `size`, which is a constant if all members have the same.
    fn size(&self) -> Result<Term> {
        match self.vocabulary.family.facts().size {
            Some(size) => Ok(Term::number(size)),
            None => self.size_of(self.it.clone()),
        }
    }

    /// `moves`, which is a constant if all routes have the same length.
    fn moves(&self) -> Result<Term> {
        self.check_route()?;
        match self.vocabulary.family.facts().size {
            Some(squares) => Ok(Term::number(squares.saturating_sub(1))),
            None => self.size_of(self.of_entries_alone(Measure::Steps)?),
        }
    }

    /// Refuses a family whose members are not routes on a board.
    fn check_route(&self) -> Result<()> {
        match self.vocabulary.word {
            FamilyWord::Paths | FamilyWord::Tours => Ok(()),
            _ => self.refuse_as_only_for("`paths` and `tours`"),
        }
    }

    /// The collection that the entries are drawn from, if they are.
    fn pool(&self) -> Option<Term> {
        let pool = self.vocabulary.family.pool()?;
        Some(Term::Const(Value::Collection(pool.items.clone())))
    }

    fn onto(&self) -> Result<Term> {
        match self.pool() {
            Some(pool) => self.of_entries(Measure::Onto, [pool]),
            None if self.vocabulary.boxes.is_some() => {
                let message = "`onto` speaks of the entries, which here are the sizes of the boxes";
                refuse(Problem::error(self.span, message).did_you_mean("min >= 1"))
            }
            None => self.refuse_as_only_for("`perm`, `words` and `choose`"),
        }
    }

    /// `fixed`, which has no meaning for a selection, since that has no positions.
    fn fixed_points(&self) -> Result<Term> {
        let is_selection = matches!(
            self.vocabulary.word,
            FamilyWord::Choose | FamilyWord::Subsets
        );
        if let (Some(domain), Some(values)) = (&self.vocabulary.domain, &self.vocabulary.items) {
            self.scope.warn_of_fixed_between(domain, values, self.span);
        }
        match self.pool() {
            Some(pool) if !is_selection => self.of_entries(Measure::Fixed, [pool]),
            _ => self.refuse_as_only_for("`perm` and `words`"),
        }
    }

    fn cycle_type(&self) -> Result<Term> {
        match (&self.vocabulary.family, self.pool()) {
            (Family::Arrangements(arrangements), Some(pool)) if arrangements.is_permutations() => {
                self.of_entries(Measure::CycleType, [pool])
            }
            _ => self.refuse_as_only_for("`perm` of all of a collection without copies"),
        }
    }

    /// `boxes`: the list of what each box holds.
    fn contents(&self) -> Result<Term> {
        if !self.vocabulary.has_contents() {
            let families = "`distribute` and `groups` of items that can be told apart";
            return self.refuse_as_only_for(families);
        }
        Ok(match &self.frame.member {
            Some(member) => Term::Const(member.contents.clone()),
            None => Term::Contents,
        })
    }

    /// The collection of the boxes' names, which is empty if they have none.
    fn box_names(&self) -> Term {
        match &self.vocabulary.boxes {
            Some(names) => Term::Const(Value::Collection(names.clone())),
            None => Term::Const(Collection::default().into()),
        }
    }

    /// `contents(NAME)`, where a box wins over an item of the same name.
    fn contents_of(&self, name: &Expr) -> Result<Term> {
        let contents = self.contents()?;
        let scope = self.scope.naming_boxes();
        let term = scope.term(name)?;
        scope.check_box_name(name, &term)?;
        let arguments = [contents, term, self.box_names()];
        scope.apply(Measure::ContentsOf, arguments, self.span)
    }

    /// The items that a measure looks for in the boxes, as one kind. An item wins over a box of the
    /// same name.
    fn items_in_boxes(&self, measure: Measure, arguments: &[Expr]) -> Result<Term> {
        let scope = self.scope.with_mood(|mood| {
            mood.names_boxes = true;
            mood.prefers_items = true;
        });
        let kind =
            scope.kind_or_items(self.word, measure, arguments, &Term::Contents, self.span)?;
        let (Some(value), Some(items)) = (kind.constant(), &self.vocabulary.items) else {
            return Ok(kind);
        };
        let all = Value::Collection(items.clone());
        let matching = Measure::CountOf.apply(&all, std::slice::from_ref(value));
        let matching = matching.at(self.span)?.to_i128();
        let text = scope.text_of_each(arguments);
        match (measure, matching) {
            (Measure::BoxOf, Some(0)) => {
                let message = format!("`{text}` is none of the items, which are {}", items.brief());
                refuse(Problem::error(self.span, message))
            }
            (Measure::BoxOf, Some(2..)) => {
                let message =
                    format!("`{text}` has copies or is several items, so it has no one box");
                let help = format!("count them in a box with `count({text}, contents(…))`");
                refuse(Problem::error(self.span, message).with_help(help))
            }
            _ => Ok(kind),
        }
    }

    fn refuse_as_only_for<T>(&self, families: &str) -> Result<T> {
        let word = self.word;
        let message = format!("`{word}` has no meaning for this family; it is for {families}");
        refuse(Problem::error(self.span, message))
    }
}
