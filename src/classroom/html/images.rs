//! Embeds a sheet's images, so that a page needs no other file.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::percent_decode_str;

use crate::diagnostic::{Problem, Span};

/// Gives the bytes of an image, by the path that the sheet has for it, or else says why it cannot.
pub(crate) type Images<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

/// The `data:` address of an image. An error is placed where `text` first has the address.
pub(super) fn embedded(address: &str, images: Images, text: &str) -> Result<String, Problem> {
    if address.starts_with("data:") {
        return Ok(address.to_owned());
    }
    let path = percent_decode_str(address).decode_utf8_lossy();
    data_address(&path, images).map_err(|message| {
        let find = |written: &str| {
            let start = text.find(written)?;
            Some(Span::new(start, start + written.len()))
        };
        let span = find(address).or_else(|| find(&path));
        Problem::error(span.unwrap_or(Span::empty_at(0)), message)
    })
}

fn data_address(path: &str, images: Images) -> Result<String, String> {
    if path.contains("://") || path.starts_with("//") {
        let message = "a handout needs no network, so save this image beside it and give its \
                       file name";
        return Err(message.to_owned());
    }
    let kind = kind_of(path).ok_or("an image must be a PNG, JPEG, GIF, WebP or SVG file")?;
    let encoded = STANDARD.encode(images(path)?);
    Ok(format!("data:image/{kind};base64,{encoded}"))
}

/// The second half of the media type.
fn kind_of(path: &str) -> Option<&'static str> {
    let (_, extension) = path.rsplit_once('.')?;
    match extension.to_lowercase().as_str() {
        "png" => Some("png"),
        "jpg" | "jpeg" => Some("jpeg"),
        "gif" => Some("gif"),
        "webp" => Some("webp"),
        "svg" => Some("svg+xml"),
        _ => None,
    }
}
