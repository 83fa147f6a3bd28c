//! A drawing as SVG.

use itertools::Itertools;

use super::markup::xml_escaped;
use crate::render::drawing::{Anchor, Drawing, Label, Mark, Paint, Point, TEXT_SIZE};

const TYPEFACES: &str = "DejaVu Sans Mono, Menlo, Consolas, monospace";

/// An image that stands by itself.
pub(super) fn file(drawing: &Drawing) -> String {
    image(drawing, r#" xmlns="http://www.w3.org/2000/svg""#) + "\n"
}

/// An image within a page of HTML.
pub(super) fn inline(drawing: &Drawing) -> String {
    image(drawing, "")
}

/// `attributes` go in the opening tag.
fn image(drawing: &Drawing, attributes: &str) -> String {
    let width = drawing.width.ceil();
    let height = drawing.height.ceil();
    let size = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
    let typeface = format!(r#"font-family="{TYPEFACES}" font-size="{TEXT_SIZE}""#);
    let marks = drawing.marks.iter().map(element).join("\n");
    format!("<svg{attributes} {size} {typeface} stroke-linejoin=\"round\">\n{marks}\n</svg>")
}

fn element(mark: &Mark) -> String {
    match mark {
        Mark::Polygon { corners, paint } => {
            format!("<polygon {} {}/>", points_of(corners), colours_of(paint))
        }
        Mark::Disc {
            centre: (x, y),
            radius,
            paint,
        } => {
            let colours = colours_of(paint);
            format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" {colours}/>"#)
        }
        Mark::Stroke {
            points,
            thickness,
            colour,
        } => {
            let pen = format!(r##"stroke="#{}" stroke-width="{thickness}""##, colour.hex());
            format!(r#"<polyline {} fill="none" {pen}/>"#, points_of(points))
        }
        Mark::Label(label) => text_element(label),
    }
}

fn text_element(label: &Label) -> String {
    let (x, y) = label.baseline();
    let mut attributes = format!(r#"x="{x:.1}" y="{y:.1}""#);
    attributes += match label.anchor {
        Anchor::Start => "",
        Anchor::Middle => r#" text-anchor="middle""#,
        Anchor::End => r#" text-anchor="end""#,
    };
    if label.size != TEXT_SIZE {
        attributes += &format!(r#" font-size="{:.1}""#, label.size);
    }
    // Chromium heeds this only on the text itself.
    if label.text.starts_with(' ') || label.text.contains("  ") {
        attributes += r#" xml:space="preserve""#;
    }
    let colour = label.colour.hex();
    let text = xml_escaped(&label.text);
    format!(r##"<text {attributes} fill="#{colour}">{text}</text>"##)
}

/// The attribute `points`.
fn points_of(points: &[Point]) -> String {
    let mut pairs = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}"));
    format!(r#"points="{}""#, pairs.join(" "))
}

/// The attributes `fill` and `stroke`.
fn colours_of(Paint { fill, outline }: &Paint) -> String {
    format!(r##"fill="#{}" stroke="#{}""##, fill.hex(), outline.hex())
}
