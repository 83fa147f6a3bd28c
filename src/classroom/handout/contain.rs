//! Keeps a handout's prose self-contained: images are embedded, comments are dropped, and HTML is shown as text.

use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Tag, TagEnd};

use crate::diagnostic::{Problem, Span};

/// The tags that Markdown has no marks for, and that can do nothing but set text.
const HARMLESS_TAGS: [&str; 6] = ["<br>", "<br/>", "<sub>", "</sub>", "<sup>", "</sup>"];
const IMAGE_TYPES: [(&str, &str); 6] = [
    ("png", "png"),
    ("jpg", "jpeg"),
    ("jpeg", "jpeg"),
    ("gif", "gif"),
    ("webp", "webp"),
    ("svg", "svg+xml"),
];

pub(super) struct Container<'a> {
    folder: &'a Path,
    is_in_comment: bool,
}

impl Container<'_> {
    pub fn new(folder: &Path) -> Container<'_> {
        Container {
            folder,
            is_in_comment: false,
        }
    }

    pub fn admit<'e>(&mut self, event: Event<'e>, span: Span) -> Result<Event<'e>, Problem> {
        Ok(match event {
            Event::InlineHtml(tag) if HARMLESS_TAGS.contains(&&*tag.replace(' ', "")) => {
                Event::InlineHtml(tag)
            }
            Event::Html(html) | Event::InlineHtml(html) => {
                Event::Text(self.outside_comments(&html).into())
            }
            Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
            Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
            Event::Start(Tag::Image {
                link_type,
                dest_url,
                title,
                id,
            }) if !dest_url.starts_with("data:") => {
                let dest_url = self
                    .embedded(&dest_url)
                    .map_err(|message| Problem::error(span, message))?
                    .into();
                Event::Start(Tag::Image {
                    link_type,
                    dest_url,
                    title,
                    id,
                })
            }
            event => event,
        })
    }

    /// A comment may go on over several events.
    fn outside_comments(&mut self, mut html: &str) -> String {
        let mut kept = String::new();
        loop {
            let parts = html.split_once(if self.is_in_comment { "-->" } else { "<!--" });
            if !self.is_in_comment {
                kept += parts.map_or(html, |(before, _)| before);
            }
            let Some((_, after)) = parts else { return kept };
            (html, self.is_in_comment) = (after, !self.is_in_comment);
        }
    }

    fn embedded(&self, address: &str) -> Result<String, String> {
        if address.contains("://") {
            return Err(
                "a handout needs no network, so save this image beside it and give its file name"
                    .to_owned(),
            );
        }
        let path = self
            .folder
            .join(&*percent_decode_str(address).decode_utf8_lossy());
        let extension = path.extension().unwrap_or_default();
        let known = IMAGE_TYPES
            .iter()
            .find(|(known, _)| extension.eq_ignore_ascii_case(known));
        let (_, kind) = known.ok_or("an image must be a PNG, JPEG, GIF, WebP or SVG file")?;
        let bytes = std::fs::read(&path)
            .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        Ok(format!(
            "data:image/{kind};base64,{}",
            STANDARD.encode(bytes)
        ))
    }
}
