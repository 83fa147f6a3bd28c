//! Prose as finished HTML with gaps for its slots. It is made once, and filled for each variant.

use super::images::{Images, embedded};
use super::prose::{Reader, prose_as_html};
use super::tokens::{Tag, Token, decoded, tokens};
use crate::classroom::sheet::{Marked, Node, Sheet, split_at_markers};
use crate::diagnostic::Problem;
use crate::render::sheet::xml_escaped;

pub(in crate::classroom) struct Template {
    pub reader: Reader,
    pub pieces: Vec<Piece>,
}

pub(in crate::classroom) enum Piece {
    Html(String),
    /// The index of a slot.
    Slot(usize),
    /// The same within an attribute, where only text can stand.
    SlotAsText(usize),
}

impl Template {
    /// Fails if an image cannot be embedded.
    pub fn of<'a>(
        sheet: &Sheet,
        nodes: impl IntoIterator<Item = &'a Node>,
        reader: Reader,
        images: Images,
    ) -> Result<Template, Problem> {
        let mut template = Template {
            reader,
            pieces: Vec::new(),
        };
        for token in tokens(&prose_as_html(sheet, nodes, reader)) {
            match token {
                Token::Text(text) => template.add(text, Piece::Slot),
                Token::Tag(tag) => {
                    let tag = with_image_embedded(tag, images, sheet.source.text())?;
                    template.add(&tag, Piece::SlotAsText);
                }
            }
        }
        Ok(template)
    }

    /// Adds some HTML, with a `gap` for each marker in it.
    fn add(&mut self, html: &str, gap: fn(usize) -> Piece) {
        for stretch in split_at_markers(html) {
            match (stretch, self.pieces.last_mut()) {
                (Marked::Slot(index), _) => self.pieces.push(gap(index)),
                (Marked::Text(more), Some(Piece::Html(last))) => *last += more,
                (Marked::Text(more), _) => self.pieces.push(Piece::Html(more.to_owned())),
            }
        }
    }
}

/// `text` is the sheet's, for placing an error.
fn with_image_embedded(tag: Tag, images: Images, text: &str) -> Result<String, Problem> {
    let Some(address) = tag.attribute("src") else {
        return Ok(tag.0.to_owned());
    };
    let data = xml_escaped(&embedded(&decoded(address), images, text)?);
    let written = format!(" src=\"{address}\"");
    Ok(tag.0.replacen(&written, &format!(" src=\"{data}\""), 1))
}
