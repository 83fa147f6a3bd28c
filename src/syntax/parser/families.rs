//! Families: each base but those on boards, and the clauses that follow any of them.

use super::scope::normalized;
use super::unexpected::slip_for;
use super::{Context, Parse, Parser, Stance};
use crate::builtins::Builtin;
use crate::diagnostic::Span;
use crate::syntax::lexer::TokenKind;
use crate::syntax::tree::{Base, Expr, ExprKind, Family, Relation, Symmetry, Verb};

const CLAUSES: &[&str] = &["up", "where", "skip", "limit"];

const EQUATIONS: &[(&str, Relation)] = &[
    ("=", Relation::Equal),
    ("<=", Relation::AtMost),
    ("<", Relation::Less),
];

impl Parser<'_> {
    /// The family whose keyword comes next.
    pub(super) fn family(&mut self, keyword: &'static Builtin) -> Parse<Expr> {
        let start = self.position;
        self.advance();
        let context = Context {
            form: Some(keyword),
            family_start: start,
            ..self.context
        };
        let base = self.within(context, |parser| parser.base(keyword.name))?;
        self.warn_of_misread_argument(start, &base);
        self.clauses(start, plain_family(base, self.span_from(start)))
    }

    /// Makes a family of an operand that could name one, if a clause follows it.
    pub(super) fn given_family(&mut self, start: usize, operand: Expr) -> Parse<Expr> {
        let could_be_family = matches!(
            operand.kind,
            ExprKind::Name(_) | ExprKind::Call(..) | ExprKind::Group(_) | ExprKind::Index(..)
        );
        if could_be_family
            && self.context.stance == Stance::Free
            && (CLAUSES.iter().any(|clause| self.at(clause)) || self.at("by"))
        {
            return self.nested(|parser| parser.clauses(start, as_family(operand)));
        }
        Ok(operand)
    }

    /// An S, an N or the like, which is read at the level of `..`.
    pub(super) fn argument(&mut self) -> Parse<Expr> {
        self.with_stance(Stance::Argument(self.position), Self::range)
    }

    fn argument_then(&mut self, word: &'static str) -> Parse<Expr> {
        let argument = self.argument()?;
        self.expect(word).map(|()| argument)
    }

    fn base(&mut self, name: &str) -> Parse<Base> {
        Ok(match name {
            "perm" => self
                .optional_size()
                .map(|(size, items)| Base::Perm { size, items })?,
            "choose" => Base::Choose {
                size: self.argument_then("of")?,
                items: self.argument()?,
                with_repeats: self
                    .after("with", |parser| parser.expect("repeats"))?
                    .is_some(),
            },
            "subsets" => Base::Subsets {
                items: self.argument()?,
            },
            "words" => Base::Words {
                size: self.argument_then("of")?,
                items: self.argument()?,
            },
            "dice" => self.dice()?,
            "coins" => Base::Coins {
                coins: self.argument()?,
            },
            "functions" => {
                let from = self.argument()?;
                self.arrow()?;
                Base::Functions {
                    from,
                    to: self.argument()?,
                }
            }
            "necklaces" | "bracelets" => {
                self.optional_size().map(|(size, items)| Base::Necklaces {
                    size,
                    items,
                    flips: name == "bracelets",
                })?
            }
            "numbers" => Base::Numbers {
                range: self.argument()?,
            },
            "tuples" => Base::Tuples {
                bindings: self.scoped(|parser| parser.bindings(Self::argument))?,
            },
            "solutions" => self.scoped(Self::equation)?,
            "compositions" => Base::Compositions {
                total: self.argument()?,
                parts: self.after("into", Self::argument)?,
            },
            "partitions" => Base::Partitions {
                total: self.argument()?,
                parts: self.after("into", Self::argument)?,
            },
            "distribute" => Base::Distribute {
                items: self.argument()?,
                identical_items: self.eat("identical"),
                boxes: self.expect("into").and_then(|()| self.argument())?,
                identical_boxes: self.eat("identical"),
            },
            "groups" => Base::Groups {
                items: self.argument()?,
                into: self.after("into", Self::argument)?,
            },
            "paths" => self.paths()?,
            "tours" => self.tours()?,
            "place" => self.place()?,
            "tilings" => self.tilings()?,
            _ => return Err(self.unexpected("a family")),
        })
    }

    /// `[k of] S`
    fn optional_size(&mut self) -> Parse<(Option<Expr>, Expr)> {
        let first = self.argument()?;
        Ok(match self.after("of", Self::argument)? {
            Some(items) => (Some(first), items),
            None => (None, first),
        })
    }

    pub(super) fn arrow(&mut self) -> Parse<()> {
        if self.eat("->") || self.eat("to") {
            Ok(())
        } else {
            Err(self.unexpected("`->`"))
        }
    }

    fn dice(&mut self) -> Parse<Base> {
        let letter = self.past(self.position);
        let has_sides = self.digits_after(letter, "d").is_some()
            || (self.is(letter, "d")
                && self.starts_operand(letter + 1)
                && !self.is(letter + 1, "choose"));
        if has_sides && !self.is(letter + 1, "of") {
            return Ok(Base::Dice {
                dice: self.dimension()?,
                sides: self.dimension_after("d")?,
            });
        }
        Ok(Base::Dice {
            dice: self.argument_then("of")?,
            sides: self.argument()?,
        })
    }

    fn equation(&mut self) -> Parse<Base> {
        self.declare_unknowns();
        let left = self.argument()?;
        let relation = self
            .eat_one_of(EQUATIONS)
            .ok_or_else(|| self.unexpected("`=`, `<=` or `<`"))?;
        Ok(Base::Solutions {
            left,
            relation,
            right: self.argument()?,
        })
    }

    /// The unknowns are declared before they are read, so that `2C` is a product there and no card.
    fn declare_unknowns(&mut self) {
        let is_in_sum =
            |&position: &usize| !EQUATIONS.iter().any(|(sign, _)| self.is(position, sign));
        let end = self
            .level_from(self.position)
            .take_while(is_in_sum)
            .last()
            .map_or(0, |last| self.past(last));
        for position in self.position..end {
            // A keyword here may belong to a coefficient in brackets.
            if self.is_unknown_word(position) || (self.is(position, "C") && !self.is_call(position))
            {
                self.scope.declare(&normalized(self.text(position)));
            }
        }
    }

    fn clauses(&mut self, start: usize, mut family: Family) -> Parse<Expr> {
        self.within(
            Context {
                form: None,
                family_start: start,
                ..self.context
            },
            |parser| {
                let symmetry_start = parser.position;
                family.symmetry = parser.after("up", |parser| {
                    Ok((parser.symmetry()?, parser.span_from(symmetry_start)))
                })?;
                family.conditions = parser
                    .about(&family.base, "where", Self::conditions)?
                    .unwrap_or_default();
                family.skip = parser.after("skip", Self::argument)?;
                family.limit = parser.after("limit", Self::argument)?;
                if family.skip.is_none() {
                    family.skip = parser.after("skip", Self::argument)?;
                }
                if parser.current().is_among(CLAUSES, parser.source) {
                    return Err(parser.clause_out_of_order(start));
                }
                let span = parser.span_from(start);
                Ok(match parser.about(&family.base, "by", Self::expression)? {
                    Some(key) => parser.finish(
                        start,
                        ExprKind::Verb(
                            Verb::By {
                                family: as_expr(family, span),
                                key,
                            }
                            .into(),
                        ),
                    ),
                    None => as_expr(family, span),
                })
            },
        )
    }

    fn conditions(&mut self) -> Parse<Vec<Expr>> {
        let mut conditions = vec![self.expression()?];
        while self.eat("where") {
            conditions.push(self.expression()?);
        }
        Ok(conditions)
    }

    /// If `word` comes next, reads what it says about a member of `base`.
    pub(super) fn about<T>(
        &mut self,
        base: &Base,
        word: &'static str,
        part: fn(&mut Self) -> Parse<T>,
    ) -> Parse<Option<T>> {
        let among_boxes =
            self.context.among_boxes || matches!(base, Base::Distribute { .. } | Base::Given(_));
        let context = Context {
            stance: Stance::Enclosed,
            in_condition: true,
            among_boxes,
            form: None,
            ..self.context
        };
        self.after(word, |parser| {
            let result = parser.scoped(|parser| {
                parser.scope.declare_names_of(base);
                parser.within(context, part)
            });
            parser.offer_base(base);
            result
        })
    }

    fn symmetry(&mut self) -> Parse<Symmetry> {
        self.expect("to")?;
        if self.is(self.position, "[")
            || self.is(self.position, "(")
            || self.is_bound(self.position)
        {
            let is_ours = |parser: &Self| {
                parser.is(parser.position + 1, "[") || parser.is_bound(parser.position + 1)
            };
            return self
                .separated_while(is_ours, Self::postfixed)
                .map(Symmetry::Generated);
        }
        if self.eat_either("rotation", "rotations") {
            self.and_also("reflection", "reflections", Symmetry::Rotation)
        } else if self.eat_either("reflection", "reflections") {
            self.and_also("rotation", "rotations", Symmetry::Reflection)
        } else if self.eat("symmetry") {
            let size = self.after("of", Self::board_size)?;
            Ok(
                size.map_or(Symmetry::Board, |(width, height)| Symmetry::Grid {
                    width,
                    height,
                }),
            )
        } else if self.eat("cube") {
            let parts = [
                ("faces", Symmetry::CubeFaces),
                ("edges", Symmetry::CubeEdges),
                ("vertices", Symmetry::CubeVertices),
            ];
            Ok(parts
                .into_iter()
                .find(|(word, _)| self.eat(word))
                .map_or(Symmetry::CubeFaces, |(_, part)| part))
        } else {
            Err(self
                .unexpected("`rotation`, `reflection`, `symmetry`, `cube` or a list of positions"))
        }
    }

    /// The `and reflection` of `rotation and reflection`. Any other `and` is the operator.
    fn and_also(&mut self, other: &'static str, alias: &str, alone: Symmetry) -> Parse<Symmetry> {
        let next = self.position + 1;
        let is_meant = self.token(next).kind == TokenKind::Word
            && slip_for(self.text(next), [other]).is_some();
        if !(self.at("and") && (is_meant || self.cursor == Some(next))) {
            return Ok(alone);
        }
        self.advance();
        if !self.eat_either(other, alias) {
            return Err(self.unexpected(&format!("`{other}`")));
        }
        Ok(Symmetry::RotationAndReflection)
    }
}

fn plain_family(base: Base, base_span: Span) -> Family {
    Family {
        base,
        base_span,
        symmetry: None,
        conditions: Vec::new(),
        skip: None,
        limit: None,
    }
}

pub(super) fn as_family(expr: Expr) -> Family {
    let span = expr.span;
    match expr.kind {
        ExprKind::Family(family) => *family,
        _ => plain_family(Base::Given(expr), span),
    }
}

/// A given family with no clause is just what was given.
pub(super) fn as_expr(family: Family, span: Span) -> Expr {
    match family {
        Family {
            base: Base::Given(given),
            symmetry: None,
            conditions,
            skip: None,
            limit: None,
            ..
        } if conditions.is_empty() => given,
        _ => Expr {
            kind: ExprKind::Family(family.into()),
            span,
        },
    }
}
