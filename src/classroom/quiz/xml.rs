//! A tree of XML elements, which is easier to read than the calls that write one.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use crate::render::style::harmless;

const INDENT: usize = 2;

pub(super) struct Element {
    name: &'static str,
    attributes: Vec<(&'static str, String)>,
    /// An element has this or children, and not both.
    text: Option<String>,
    children: Vec<Element>,
}

pub(super) fn element(name: &'static str) -> Element {
    Element {
        name,
        attributes: Vec::new(),
        text: None,
        children: Vec::new(),
    }
}

impl Element {
    pub fn attribute(mut self, name: &'static str, value: &str) -> Element {
        self.attributes.push((name, writable(value)));
        self
    }

    pub fn text(mut self, text: &str) -> Element {
        self.text = Some(writable(text));
        self
    }

    pub fn child(self, child: Element) -> Element {
        self.children([child])
    }

    pub fn children(mut self, children: impl IntoIterator<Item = Element>) -> Element {
        self.children.extend(children);
        self
    }

    /// The file that has this element as its root.
    pub fn document(&self) -> io::Result<Vec<u8>> {
        let mut writer = Writer::new_with_indent(Vec::new(), ' ', INDENT);
        writer.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        self.write(&mut writer)?;
        let mut bytes = writer.into_inner();
        bytes.push(b'\n');
        Ok(bytes)
    }

    fn write(&self, writer: &mut Writer<Vec<u8>>) -> io::Result<()> {
        let attributes = self.attributes.iter();
        let tag = writer
            .create_element(self.name)
            .with_attributes(attributes.map(|(name, value)| (*name, value.as_str())));
        if let Some(text) = &self.text {
            tag.write_text_content(BytesText::new(text))?;
        } else if self.children.is_empty() {
            tag.write_empty()?;
        } else {
            tag.write_inner_content(|writer| {
                self.children
                    .iter()
                    .try_for_each(|child| child.write(writer))
            })?;
        }
        Ok(())
    }
}

/// The text with stand-ins for the characters that XML has no way to write.
fn writable(text: &str) -> String {
    harmless(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
