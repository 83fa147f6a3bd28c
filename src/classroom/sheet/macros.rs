//! TeX commands that a sheet defines for itself, with `\newcommand`, `\def` and the like. As in
//! Pandoc, a definition may stand in a formula or in the prose. It holds for the whole sheet.

use rustc_hash::FxHashMap;

/// Usual commands that the converter to MathML lacks, each with the nearest thing that it has.
const STAND_INS: [(&str, &str); 7] = [
    ("mbox", r"\text"),
    ("hbox", r"\text"),
    ("cr", r"\\"),
    ("hfill", r"\quad"),
    ("qed", r"\square"),
    ("boxed", r"\underline{\underline{#1}}"),
    ("substack", r"\begin{subarray}{c}#1\end{subarray}"),
];
/// These stop a command that is defined by itself.
const MOST_EXPANSIONS: usize = 1000;
const LONGEST_EXPANSION: usize = 100_000;

pub(in crate::classroom) struct Macros {
    /// By their names, without the backslash.
    definitions: FxHashMap<String, Definition>,
}

struct Definition {
    arguments: usize,
    /// It has `#1` for the first argument.
    body: String,
}

impl Default for Macros {
    fn default() -> Macros {
        let entry = |(name, body): (&str, &str)| {
            let arguments = usize::from(body.contains("#1"));
            let body = body.to_owned();
            (name.to_owned(), Definition { arguments, body })
        };
        Macros {
            definitions: STAND_INS.into_iter().map(entry).collect(),
        }
    }
}

impl Macros {
    /// If a text starts with a definition, keeps that and gives its length.
    pub(super) fn take_definition(&mut self, text: &str) -> Option<usize> {
        let mut tex = Cursor(text);
        let (name, definition) = tex.definition()?;
        self.definitions.insert(name.to_owned(), definition);
        Some(text.len() - tex.0.len())
    }

    /// A formula with each defined command replaced by its meaning. Fails with what is wrong.
    pub fn expanded(&self, formula: &str) -> Result<String, String> {
        let mut text = formula.to_owned();
        let mut done = 0;
        let mut expansions = 0;
        while let Some(distance) = text[done..].find('\\') {
            let start = done + distance;
            let mut tex = Cursor(&text[start..]);
            let name = tex.command().unwrap_or("");
            let Some(definition) = self.definitions.get(name) else {
                done = (text.len() - tex.0.len()).max(start + 1);
                continue;
            };
            expansions += 1;
            if expansions > MOST_EXPANSIONS || text.len() > LONGEST_EXPANSION {
                return Err(format!("`\\{name}` expands without end"));
            }
            let Some(meaning) = definition.applied_to(&mut tex) else {
                return Err(format!("`\\{name}` lacks an argument"));
            };
            let end = text.len() - tex.0.len();
            text.replace_range(start..end, &meaning);
            done = start;
        }
        Ok(text)
    }
}

/// The length of the `\text{…}` that some TeX starts with, if it does.
pub(super) fn text_group_length(text: &str) -> Option<usize> {
    let mut tex = Cursor(text);
    if !matches!(tex.command()?, "text" | "mbox") {
        return None;
    }
    tex.group()?;
    Some(text.len() - tex.0.len())
}

impl Definition {
    /// Reads the arguments, and gives the body with them in place. Spaces keep the parts from
    /// running together into the name of another command.
    fn applied_to(&self, tex: &mut Cursor) -> Option<String> {
        let mut meaning = self.body.clone();
        for number in 1..=self.arguments {
            meaning = meaning.replace(&format!("#{number}"), &format!(" {} ", tex.argument()?));
        }
        Some(format!(" {meaning} "))
    }
}

/// The TeX that is still to be read.
struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    /// A whole definition, and the name that it defines.
    fn definition(&mut self) -> Option<(&'a str, Definition)> {
        let definer = self.command()?;
        self.skip("*");
        let name = Cursor(self.argument()?.trim()).command()?;
        let arguments = match definer {
            "newcommand" | "renewcommand" | "providecommand" => self.count_in_brackets()?,
            "def" => (1..=9).take_while(|n| self.skip(&format!("#{n}"))).count(),
            "DeclareMathOperator" => 0,
            _ => return None,
        };
        let body = match definer {
            "DeclareMathOperator" => format!("\\operatorname{{{}}}", self.group()?),
            _ => self.group()?.to_owned(),
        };
        Some((name, Definition { arguments, body }))
    }

    /// The number in `[2]`, or 0 if there are no brackets.
    fn count_in_brackets(&mut self) -> Option<usize> {
        if !self.skip("[") {
            return Some(0);
        }
        let count = self.letter()?.parse().ok()?;
        self.skip("]").then_some(count)
    }

    /// The name after a backslash: a run of letters, or any one other character.
    fn command(&mut self) -> Option<&'a str> {
        self.0 = self.0.strip_prefix('\\')?;
        match self.0.bytes().take_while(u8::is_ascii_alphabetic).count() {
            0 => self.letter(),
            letters => Some(self.take(letters)),
        }
    }

    /// The inside of a group, or else one command or character.
    fn argument(&mut self) -> Option<&'a str> {
        self.0 = self.0.trim_start();
        let start = self.0;
        if start.starts_with('{') {
            return self.group();
        }
        self.command().or_else(|| self.letter())?;
        Some(&start[..start.len() - self.0.len()])
    }

    /// What lies between a brace and its partner.
    fn group(&mut self) -> Option<&'a str> {
        self.0 = self.0.trim_start().strip_prefix('{')?;
        let inside = self.0;
        let mut depth = 1_usize;
        while depth > 0 {
            match self.letter()? {
                "{" => depth += 1,
                "}" => depth -= 1,
                "\\" => self.0 = &self.0[self.0.ceil_char_boundary(1)..],
                _ => {}
            }
        }
        Some(&inside[..inside.len() - self.0.len() - "}".len()])
    }

    fn letter(&mut self) -> Option<&'a str> {
        let length = self.0.chars().next()?.len_utf8();
        Some(self.take(length))
    }

    /// Passes over these characters if they come next, and says whether they did.
    fn skip(&mut self, expected: &str) -> bool {
        let Some(rest) = self.0.strip_prefix(expected) else {
            return false;
        };
        self.0 = rest;
        true
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.0.split_at(length);
        self.0 = rest;
        taken
    }
}
