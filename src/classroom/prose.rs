//! Markdown prose as lines for a terminal.

use pulldown_cmark::{Event, Tag, TagEnd};

use crate::render::style::Style;
use crate::render::text::Line;

/// Takes the events of a document one by one. Each line is a whole paragraph, still to be folded.
#[derive(Default)]
pub(super) struct Prose {
    lines: Vec<Line>,
    paragraph: Line,
    /// How many headings and emphases are open.
    emphasis: usize,
    /// For each open list, the number of its next item, if it has numbers.
    lists: Vec<Option<u64>>,
    is_verbatim: bool,
    is_hidden: bool,
}

impl Prose {
    pub fn add(&mut self, event: Event) {
        match event {
            Event::Start(Tag::MetadataBlock(_)) => self.is_hidden = true,
            Event::End(TagEnd::MetadataBlock(_)) => self.is_hidden = false,
            Event::Start(Tag::Heading { .. } | Tag::Strong | Tag::Emphasis) => self.emphasis += 1,
            Event::End(TagEnd::Strong | TagEnd::Emphasis) => self.emphasis -= 1,
            Event::End(TagEnd::Heading(_)) => {
                self.emphasis -= 1;
                self.end_paragraph();
            }
            Event::Start(Tag::List(first)) => {
                self.end_paragraph();
                self.lists.push(first);
            }
            Event::End(TagEnd::List(_)) => drop(self.lists.pop()),
            Event::Start(Tag::Item) => {
                let number = self
                    .lists
                    .last_mut()
                    .and_then(|next| next.replace((*next)? + 1));
                self.paragraph.push(
                    Style::Heading,
                    &number.map_or("- ".to_owned(), |number| format!("{number}. ")),
                );
            }
            Event::Start(Tag::CodeBlock(_)) => self.is_verbatim = true,
            Event::End(TagEnd::CodeBlock) => {
                self.is_verbatim = false;
                self.lines.push(Line::default());
            }
            Event::End(TagEnd::TableCell) => self.paragraph.push(Style::Aside, " | "),
            Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::TableHead | TagEnd::TableRow) => {
                self.end_paragraph()
            }
            Event::Text(_) if self.is_hidden => {}
            Event::Text(text) if self.is_verbatim => {
                self.lines.extend(
                    text.lines()
                        .map(|line| Line::of(Style::Plain, &format!("    {line}"))),
                );
            }
            Event::Text(text) => {
                self.paragraph.push(
                    if self.emphasis > 0 {
                        Style::Heading
                    } else {
                        Style::Plain
                    },
                    &text,
                );
            }
            Event::Code(code) => self.paragraph.push(Style::Number, &code),
            Event::SoftBreak | Event::HardBreak => self.paragraph.push(Style::Plain, " "),
            _ => {}
        }
    }

    /// The lines since the last time.
    pub fn take(&mut self) -> Vec<Line> {
        self.end_paragraph();
        std::mem::take(&mut self.lines)
    }

    fn end_paragraph(&mut self) {
        if self.paragraph.width() > 0 {
            self.lines
                .extend([std::mem::take(&mut self.paragraph), Line::default()]);
        }
    }
}
