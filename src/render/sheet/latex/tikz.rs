//! A drawing as a TikZ picture, shrunk if need be to fit a page.

use itertools::Itertools;

use super::escape::typewritten;
use crate::render::drawing::{Anchor, Colour, Drawing, Label, Mark, Paint, Point};

const POINTS_TO_A_PIXEL: f64 = 0.7;
// The room on a page, and the size of its type, in points.
const PAGE_WIDTH: f64 = 480.0;
const PAGE_HEIGHT: f64 = 600.0;
const TYPE_SIZE: f64 = 10.0;
/// TeX's typewriter face is narrower than those of screens, so it can be larger in the same room.
const TYPE_SCALE: f64 = 1.1;
/// TikZ cannot scale by 0.
const SMALLEST_SCALE: f64 = 0.01;
const OPTIONS: &str = "x=1pt, y=-1pt, baseline=0pt, inner sep=0pt, line join=round";

pub(super) fn picture(drawing: &Drawing) -> String {
    let scale = POINTS_TO_A_PIXEL
        .min(PAGE_WIDTH / drawing.width)
        .min(PAGE_HEIGHT / drawing.height);
    let far_corner = coordinates((drawing.width, drawing.height), scale);
    let frame = format!("\\useasboundingbox (0,0) rectangle {far_corner};");
    let marks = drawing.marks.iter();
    let commands = marks.map(|mark| command(mark, scale)).join("\n");
    format!("\\begin{{tikzpicture}}[{OPTIONS}]\n{frame}\n{commands}\n\\end{{tikzpicture}}")
}

/// `scale` is in points to a pixel.
fn command(mark: &Mark, scale: f64) -> String {
    match mark {
        Mark::Polygon { corners, paint } => {
            format!("{} {} -- cycle;", filldraw(paint), path(corners, scale))
        }
        Mark::Disc {
            centre,
            radius,
            paint,
        } => {
            let centre = coordinates(*centre, scale);
            let radius = radius * scale;
            format!("{} {centre} circle[radius={radius:.1}pt];", filldraw(paint))
        }
        Mark::Stroke {
            points,
            thickness,
            colour,
        } => {
            let width = thickness * scale;
            let pen = format!("draw={}, line width={width:.2}pt", rgb(colour));
            format!("\\draw[{pen}] {};", path(points, scale))
        }
        Mark::Label(label) => node(label, scale),
    }
}

fn node(label: &Label, scale: f64) -> String {
    let anchor = match label.anchor {
        Anchor::Start => "base west",
        Anchor::Middle => "base",
        Anchor::End => "base east",
    };
    let size = (label.size * scale * TYPE_SCALE / TYPE_SIZE).max(SMALLEST_SCALE);
    let colour = rgb(&label.colour);
    let at = coordinates(label.baseline(), scale);
    let text = typewritten(&label.text);
    format!(
        "\\node[anchor={anchor}, scale={size:.2}, text={colour}] at {at} {{\\texttt{{{text}}}}};"
    )
}

fn filldraw(Paint { fill, outline }: &Paint) -> String {
    format!("\\filldraw[fill={}, draw={}]", rgb(fill), rgb(outline))
}

fn path(points: &[Point], scale: f64) -> String {
    points.iter().map(|at| coordinates(*at, scale)).join(" -- ")
}

fn coordinates((x, y): Point, scale: f64) -> String {
    format!("({:.1},{:.1})", x * scale, y * scale)
}

fn rgb(Colour([red, green, blue]): &Colour) -> String {
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}
