//! Results as a document: for slides, problem sheets and handouts.
//!
//! A run is first gathered into exhibits, one for each statement. Each format then writes those.

mod exhibit;
mod gather;
pub(crate) mod html;
mod latex;
mod markdown;
mod markup;
pub(crate) mod mathml;
mod poster;
pub(crate) mod screen;
mod svg;
mod tex;

pub(crate) use exhibit::{Exhibit, Part};
pub(crate) use gather::Gatherer;
pub(crate) use markup::{is_decimal, is_number, is_symbolic, xml_escaped};

use super::format::Format;

/// How a format writes a whole document, if it is one that does.
pub(crate) fn writer(format: Option<Format>) -> Option<fn(&[Exhibit]) -> String> {
    match format? {
        Format::Plain | Format::Json => None,
        Format::Markdown => Some(markdown::document),
        Format::Latex => Some(latex::document),
        Format::Svg => Some(poster::document),
    }
}
