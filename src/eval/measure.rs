//! The names of a condition that speak of the member, each lowered to a term.

use std::sync::Arc;

use super::call::of_any_list;
use super::scope::{At, Frame, Result, Scope, refuse};
use super::subject::{Neighbours, Vocabulary};
use crate::builtins::{self, Category};
use crate::counting::family::Arrangements;
use crate::counting::measure::{Measure, Op, Reduce, Term};
use crate::counting::value::{Collection, Value};
use crate::diagnostic::{Problem, Span};
use crate::syntax::tree::Expr;

/// One use of a measure.
struct Use<'a> {
    scope: &'a Scope,
    frame: &'a Frame,
    vocabulary: &'a Vocabulary,
    word: &'a str,
    span: Span,
}

impl Scope {
    /// The measure of this lower-case name, or none if there is none that takes these arguments.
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
            let problem = Problem::error(
                span,
                format!("`{word}` speaks of one member, so it belongs after `where` or `by`"),
            );
            return refuse(problem.with_help(format!(
                "for example, `{}`; for a name of your own, start with `let {word} = …`",
                builtin.example
            )));
        };
        let measure = Use {
            scope: self,
            frame,
            vocabulary: &frame.vocabulary,
            word: builtin.name,
            span,
        };
        match arguments {
            None => measure.alone(),
            Some(arguments) => measure.with(arguments),
        }
    }
}

impl Use<'_> {
    fn alone(&self) -> Result<Option<Term>> {
        let (scope, span, it) = (self.scope, self.span, self.scope.entries_of(self.frame)?);
        let of_it = |measure: Measure| scope.apply(measure, [it.clone()], span);
        let size = self.vocabulary.family.facts().size;
        Ok(Some(match self.word {
            "it" => it,
            "first" => scope.apply(Op::Index, [it, Term::number(1)], span)?,
            "last" => scope.apply(Op::Index, [it, Term::number(-1)], span)?,
            "size" if size.is_some() => Term::number(size.unwrap_or_default()),
            "pairs" => of_it(Measure::Pairs { ring: self.ring()? })?,
            "runs" => of_it(Measure::Runs { ring: self.ring()? })?,
            "descents" => of_it(Measure::Descents { ring: self.ring()? })?,
            "ascents" => of_it(Measure::Ascents { ring: self.ring()? })?,
            "sums" => scope.of_list(Measure::Sums.into(), it, span)?,
            "inversions" => of_it(Measure::Inversions)?,
            "onto" => scope.apply(Measure::Onto, [it, self.drawn_from(true)?], span)?,
            "fixed" => scope.apply(
                Measure::Fixed,
                [
                    it,
                    self.drawn_from(!matches!(self.vocabulary.base, "choose" | "subsets"))?,
                ],
                span,
            )?,
            "cycletype" => self.cycle_type(it)?,
            "cycles" => scope.apply(Reduce::Size, [self.cycle_type(it)?], span)?,
            "boxes" => self.contents()?,
            "moves" | "steps" | "turns" if !matches!(self.vocabulary.base, "paths" | "tours") => {
                return self.misfit("`paths` and `tours`");
            }
            "moves" if size.is_some() => Term::number(size.unwrap_or_default().saturating_sub(1)),
            "moves" => scope.apply(Reduce::Size, [of_it(Measure::Steps)?], span)?,
            "steps" => of_it(Measure::Steps)?,
            "turns" => of_it(Measure::Turns)?,
            word => {
                return of_any_list(word)
                    .map(|op| scope.of_list(op, it, span))
                    .transpose();
            }
        }))
    }

    fn with(&self, arguments: &[Expr]) -> Result<Option<Term>> {
        let (scope, span, it) = (self.scope, self.span, self.scope.entries_of(self.frame)?);
        let kinds = || {
            arguments
                .iter()
                .map(|argument| scope.kind(argument, &it))
                .collect::<Result<Vec<_>>>()
        };
        let (measure, rest) = match (self.word, arguments) {
            ("together" | "apart", [_, ..]) if self.vocabulary.boxes.is_some() => {
                return self.of_boxes(arguments).map(Some);
            }
            ("box" | "contents", [_]) => return self.of_boxes(arguments).map(Some),
            ("together", [_, ..]) => (
                Measure::Together { ring: self.ring()? },
                vec![scope.kind_or_items(self.word, arguments, &it, span)?],
            ),
            ("apart", [_, ..]) => (
                Measure::Apart { ring: self.ring()? },
                vec![scope.kind_or_items(self.word, arguments, &it, span)?],
            ),
            ("pos", [_]) => (Measure::Position, kinds()?),
            ("runs", [_]) => (Measure::Runs { ring: self.ring()? }, kinds()?),
            ("before", [_, _]) => (Measure::Before, kinds()?),
            ("adjacent", [_, _]) => (Measure::Adjacent { ring: self.ring()? }, kinds()?),
            ("opposite", [one, other]) => {
                let kinds = kinds()?;
                scope.warn_of_opposite(one, other, span);
                (Measure::Opposite, kinds)
            }
            ("contains", [run]) => (
                Measure::Contains { ring: self.ring()? },
                vec![scope.pattern(self.word, run, span)?],
            ),
            ("occurrences", [run]) => (
                Measure::Occurrences { ring: self.ring()? },
                vec![scope.pattern(self.word, run, span)?],
            ),
            ("starts", [run]) => (Measure::Starts, vec![scope.pattern(self.word, run, span)?]),
            ("ends", [run]) => (Measure::Ends, vec![scope.pattern(self.word, run, span)?]),
            ("avoids", [run]) => (Measure::Avoids, vec![scope.pattern(self.word, run, span)?]),
            _ => return Ok(None),
        };
        scope
            .apply(measure, [vec![it], rest].concat(), span)
            .map(Some)
    }

    fn of_boxes(&self, arguments: &[Expr]) -> Result<Term> {
        let (contents, span) = (self.contents()?, self.span);
        let names = Term::Const(Value::Collection(
            self.vocabulary.boxes.clone().unwrap_or_default(),
        ));
        let scope = self.scope.with_mood(|mood| {
            (mood.names_boxes, mood.prefers_items) = (true, self.word != "contents")
        });
        if self.word == "contents" {
            let name = scope.term(&arguments[0])?;
            scope.check_box_name(&arguments[0], &name)?;
            return scope.apply(Measure::ContentsOf, [contents, name, names], span);
        }
        let kind = scope.kind_or_items(self.word, arguments, &Term::Contents, span)?;
        if let (Some(kind), Some(items)) = (kind.constant(), &self.vocabulary.items) {
            let held = Measure::CountOf
                .apply(
                    &Value::Collection(items.clone()),
                    std::slice::from_ref(kind),
                    None,
                )
                .at(span)?
                .to_i128();
            let text = scope.text(arguments[0].span);
            match (self.word, held) {
                ("box", Some(0)) => {
                    return refuse(Problem::error(
                        span,
                        format!("`{text}` is none of the items, which are {}", items.brief()),
                    ));
                }
                ("box", Some(2..)) => {
                    let problem = Problem::error(
                        span,
                        format!("`{text}` has copies or is several items, so it has no one box"),
                    );
                    return refuse(problem.with_help(format!(
                        "count them in a box with `count({text}, contents(…))`"
                    )));
                }
                _ => {}
            }
        }
        match self.word {
            "box" => scope.apply(Measure::BoxOf, [contents, kind, names], span),
            "together" => scope.apply(Measure::ShareBox, [contents, kind], span),
            _ => scope.apply(Measure::SplitUp, [contents, kind], span),
        }
    }

    fn contents(&self) -> Result<Term> {
        match &self.frame.member {
            _ if !self.vocabulary.has_contents() => {
                self.misfit("`distribute` and `groups` of items that can be told apart")
            }
            Some(member) => Ok(Term::Const(member.contents.clone())),
            None => Ok(Term::Contents),
        }
    }

    fn ring(&self) -> Result<bool> {
        match self.vocabulary.neighbours {
            Neighbours::Unknown(_) => refuse(
                Problem::error(
                    self.span,
                    format!(
                        "`{}` needs entries in a row or a ring, and under this symmetry they are in neither",
                        self.word
                    ),
                )
                .with_help("name the positions that touch, as in `it[1] != it[3]`"),
            ),
            neighbours => Ok(neighbours == Neighbours::Ring),
        }
    }

    fn drawn_from(&self, fits: bool) -> Result<Term> {
        let items: Option<Arc<Collection>> = self
            .vocabulary
            .family
            .pool()
            .filter(|_| fits)
            .map(|pool| pool.items.clone());
        match items {
            Some(items) => Ok(Term::Const(Value::Collection(items))),
            None if self.word == "onto" && self.vocabulary.boxes.is_some() => refuse(
                Problem::error(
                    self.span,
                    "`onto` speaks of the entries, which here are the sizes of the boxes",
                )
                .did_you_mean("min >= 1"),
            ),
            None => self.misfit(if self.word == "onto" {
                "`perm`, `words` and `choose`"
            } else {
                "`perm` and `words`"
            }),
        }
    }

    fn cycle_type(&self, it: Term) -> Result<Term> {
        if !self
            .vocabulary
            .family
            .downcast::<Arrangements>()
            .is_some_and(Arrangements::is_permutations)
        {
            return self.misfit("`perm` of all of a collection without copies");
        }
        self.scope
            .apply(Measure::CycleType, [it, self.drawn_from(true)?], self.span)
    }

    fn misfit<T>(&self, families: &str) -> Result<T> {
        refuse(Problem::error(
            self.span,
            format!(
                "`{}` has no meaning for this family; it is for {families}",
                self.word
            ),
        ))
    }
}
