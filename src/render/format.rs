//! The formats that results can be written in. Their comments are the help of `--format`.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "command", derive(clap::ValueEnum))]
pub(crate) enum Format {
    /// The results alone, one a line
    Plain,
    /// A line of JSON for each statement that prints
    Json,
    /// Each query with its answer, and pictures as text
    Markdown,
    /// A whole article, with pictures in TikZ
    Latex,
    /// One image of all the answers and pictures
    Svg,
}
