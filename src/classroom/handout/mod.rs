//! Handouts: a sheet as pages of HTML, with the answers in place or left blank.

mod block;
mod class_set;
mod filler;
mod key_table;

pub(crate) use class_set::{ClassSet, is_page_name};
pub(super) use filler::Filler;

use super::html::{Images, Reader, Template};
use super::sheet::Sheet;
use super::variants::Variants;
use crate::diagnostic::Problem;
use crate::render::sheet::html;

/// A page, and what its author should be told.
pub(crate) struct Page {
    pub html: String,
    pub warnings: Vec<Problem>,
}

/// The page of the first variant. Fails if an image cannot be embedded.
pub(crate) fn page(
    sheet: &Sheet,
    variants: &Variants,
    reader: Reader,
    images: Images,
) -> Result<Page, Problem> {
    let template = Template::of(sheet, sheet.prose.whole(), reader, images)?;
    let mut filler = Filler::new(sheet);
    let body = filler.fill(&template, &variants.found[0]);
    Ok(Page {
        html: html::page(sheet.title_or("Handout"), &body),
        warnings: filler.warnings,
    })
}
