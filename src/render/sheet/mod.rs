//! Results as a document: for slides, problem sheets and handouts.
//!
//! A run is first gathered into exhibits, one for each statement. Each format then writes those.

mod exhibit;
mod gather;
pub(crate) mod html;
mod latex;
mod markdown;
mod markup;
mod poster;
mod svg;

pub(crate) use exhibit::Exhibit;
#[cfg(test)]
pub(crate) use exhibit::Part;
pub(crate) use gather::Gatherer;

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
