//! The tiles of `tilings`: a named set, drawings, or braces that give those colours.

use std::sync::Arc;

use crate::counting::board::{Shape, Tile};
use crate::counting::fault::{Fault, OrInternal};
use crate::counting::value::Value;
use crate::diagnostic::{Problem, Span};
use crate::eval::braces::is_of_tiles;
use crate::eval::scope::Scope;
use crate::eval::stop::{At, Result, refuse};
use crate::eval::written::bare;
use crate::syntax::tree::{Element, Expr, ExprKind, Operand};

impl Scope {
    pub(super) fn tiles(&self, operand: &Operand, base: Span) -> Result<Vec<Tile>> {
        let expr = match operand {
            Operand::Items(expr) => expr,
            Operand::Word(name) => {
                let shapes = Shape::named(&name.text).or_internal("a set of tiles has shapes");
                return Ok(coloured(shapes.at(name.span)?, None));
            }
            _ => return Err(Fault::internal("tiles are a word or an argument")).at(base),
        };
        let elements = match &bare(expr).kind {
            ExprKind::Braces(elements) => elements,
            ExprKind::Name(name) if self.is_bound(name) => {
                return tiles_in(&self.value(expr)?, expr.span);
            }
            _ => return Ok(coloured(self.shapes(expr)?, None)),
        };
        let mut tiles = Vec::new();
        for Element { item, copies } in elements {
            tiles.extend(match copies {
                None => self.tiles(&Operand::Items(item.clone()), base)?,
                Some((drawn, _)) => {
                    let colour = colour_of(item)?;
                    coloured(self.shapes(drawn)?, Some(colour))
                }
            });
        }
        Ok(tiles)
    }

    /// One shape or several. What is written out is taken apart, so that an error has its place.
    fn shapes(&self, expr: &Expr) -> Result<Vec<Shape>> {
        let parts: Vec<&Expr> = match &bare(expr).kind {
            ExprKind::Name(name) if !self.is_bound(name) => {
                return match Shape::named(&name.to_lowercase()) {
                    Some(shapes) => Ok(shapes),
                    None => refuse(not_a_tile(name, expr.span)),
                };
            }
            ExprKind::Braces(elements) if elements.iter().all(|it| it.copies.is_none()) => {
                elements.iter().map(|element| &element.item).collect()
            }
            ExprKind::List(parts) => parts.iter().collect(),
            _ => return shapes_in(&self.value(expr)?, expr.span),
        };
        let mut shapes = Vec::new();
        for part in parts {
            shapes.extend(self.shapes(part)?);
        }
        Ok(shapes)
    }
}

/// The tiles of a value, in which a pair of a name and some tiles gives those a colour.
fn tiles_in(value: &Value, span: Span) -> Result<Vec<Tile>> {
    if let Value::List(pair) = value
        && let [name @ Value::Text(colour), drawn] = &pair.entries[..]
        && !is_of_tiles(name)
    {
        return Ok(coloured(shapes_in(drawn, span)?, Some(colour.to_arc())));
    }
    let Value::Collection(parts) = value else {
        return Ok(coloured(shapes_in(value, span)?, None));
    };
    let mut tiles = Vec::new();
    for part in parts.as_written() {
        tiles.extend(tiles_in(&part, span)?);
    }
    Ok(tiles)
}

/// The shapes of a drawing, a set's name, or a collection or list of those.
fn shapes_in(value: &Value, span: Span) -> Result<Vec<Shape>> {
    let parts = match value {
        Value::List(_) | Value::Collection(_) => value.to_entries().at(span)?.to_vec(),
        _ => vec![value.clone()],
    };
    let mut shapes = Vec::new();
    for part in parts {
        let Value::Text(text) = &part else {
            return refuse(not_a_tile(&part.brief(), span));
        };
        match Shape::named(text) {
            Some(named) => shapes.extend(named),
            None => shapes.push(Shape::drawn(text).at(span)?),
        }
    }
    Ok(shapes)
}

fn coloured(shapes: Vec<Shape>, colour: Option<Arc<str>>) -> Vec<Tile> {
    let tile = |shape| Tile {
        shape,
        colour: colour.clone(),
    };
    shapes.into_iter().map(tile).collect()
}

/// What stands before the colon in `red: "##"`.
fn colour_of(name: &Expr) -> Result<Arc<str>> {
    let ExprKind::Name(colour) = &name.kind else {
        let message = "expected the name of a colour, as in `{red: \"##\"}`";
        let help = "there may be any number of each tile; to set it, name the tile and write \
                    `where count(red) = 2`";
        return refuse(Problem::error(name.span, message).with_help(help));
    };
    Ok(colour.clone())
}

fn not_a_tile(found: &str, span: Span) -> Problem {
    Problem::error(span, format!("expected a tile, but found `{found}`")).with_help(
        "draw it in quotes, as in \"##/#.\", or write `dominoes`, `trominoes`, `tetrominoes` \
         or `pentominoes`",
    )
}
