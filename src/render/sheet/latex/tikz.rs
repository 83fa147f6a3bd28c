//! A drawing as a TikZ picture, shrunk if need be to fit a page.

use itertools::Itertools;

use super::escape::typewritten;
use crate::render::drawing::{Anchor, Colour, Drawing, Mark, Point};

const POINTS_TO_A_PIXEL: f64 = 0.7;
/// The room on a page, in points.
const PAGE: Point = (480.0, 600.0);
/// TeX's typewriter face is narrower than those of screens, so it can be larger in the same room.
const TYPE_SCALE: f64 = 1.1;

pub(super) fn picture(drawing: &Drawing) -> String {
    let scale = POINTS_TO_A_PIXEL
        .min(PAGE.0 / drawing.width)
        .min(PAGE.1 / drawing.height);
    let frame = format!(
        "\\useasboundingbox (0,0) rectangle {};",
        point(&(drawing.width, drawing.height), scale)
    );
    let marks = drawing
        .marks
        .iter()
        .map(|mark| command(mark, scale))
        .join("\n");
    let options = "x=1pt, y=-1pt, baseline=0pt, inner sep=0pt, line join=round";
    format!("\\begin{{tikzpicture}}[{options}]\n{frame}\n{marks}\n\\end{{tikzpicture}}")
}

fn command(mark: &Mark, scale: f64) -> String {
    let path = |points: &[Point]| points.iter().map(|at| point(at, scale)).join(" -- ");
    let paint = |fill: &Colour, outline: &Colour| {
        format!("\\filldraw[fill={}, draw={}]", rgb(fill), rgb(outline))
    };
    match mark {
        Mark::Polygon {
            corners,
            fill,
            outline,
        } => format!("{} {} -- cycle;", paint(fill, outline), path(corners)),
        Mark::Disc {
            centre,
            radius,
            fill,
            outline,
        } => {
            format!(
                "{} {} circle[radius={:.1}pt];",
                paint(fill, outline),
                point(centre, scale),
                radius * scale
            )
        }
        Mark::Stroke {
            points,
            thickness,
            colour,
        } => {
            format!(
                "\\draw[draw={}, line width={:.2}pt] {};",
                rgb(colour),
                thickness * scale,
                path(points)
            )
        }
        Mark::Label {
            at: (x, y),
            anchor,
            text,
            size,
            colour,
        } => {
            let anchor = match anchor {
                Anchor::Start => "base west",
                Anchor::Middle => "base",
                Anchor::End => "base east",
            };
            let (baseline, text) = (point(&(*x, y + 0.35 * size), scale), typewritten(text));
            let size = (size * scale * TYPE_SCALE / 10.0).max(0.01);
            format!(
                "\\node[anchor={anchor}, scale={size:.2}, text={}] at {baseline} {{\\texttt{{{text}}}}};",
                rgb(colour)
            )
        }
    }
}

fn point((x, y): &Point, scale: f64) -> String {
    format!("({:.1},{:.1})", x * scale, y * scale)
}

fn rgb(Colour([red, green, blue]): &Colour) -> String {
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}
