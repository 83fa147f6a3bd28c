//! Pictures of tables, as data: bars for one index, and a triangle for two.

#[derive(Clone, Debug)]
pub(crate) struct Chart {
    /// Of the labels, and of the values.
    pub headings: [String; 2],
    pub bars: Vec<Bar>,
}

impl Chart {
    /// The percentages that stand beside the bars, if there are any.
    pub fn percentages(&self) -> impl Iterator<Item = &String> {
        self.bars.iter().filter_map(|bar| bar.percentage.as_ref())
    }

    /// How far the bars reach to the left of their axis, and to the right.
    pub fn extent(&self) -> (f64, f64) {
        let lengths = self.bars.iter().map(|bar| bar.length);
        let left = lengths.clone().map(|length| -length).fold(0.0, f64::max);
        let right = lengths.fold(0.0, f64::max);
        (left, right)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Bar {
    pub label: String,
    pub value: String,
    /// Such as `16.7%`, if the value is a probability.
    pub percentage: Option<String>,
    /// From -1 to 1, as a share of the longest bar.
    pub length: f64,
}

/// A table with two indices. Its rows are centred if each is longer than the last, and else set in
/// columns.
#[derive(Clone, Debug)]
pub(crate) struct Triangle {
    /// The name of the rows' index, and of the columns'.
    pub headings: [String; 2],
    pub columns: Vec<String>,
    pub rows: Vec<TriangleRow>,
    pub is_centred: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct TriangleRow {
    pub label: String,
    pub entries: Vec<TriangleEntry>,
}

#[derive(Clone, Debug)]
pub(crate) struct TriangleEntry {
    /// Its place among the triangle's columns, from 0.
    pub column: usize,
    pub value: String,
    /// As on a heat map. A zero, or a value that is no number, has none.
    pub warmth: Option<f64>,
}

impl Triangle {
    /// The heading above the rows' labels.
    pub fn corner(&self) -> String {
        let [rows, columns] = &self.headings;
        if self.is_centred {
            rows.clone()
        } else {
            format!("{rows} \\ {columns}")
        }
    }

    /// The headings above the columns, which centred rows do not have.
    pub fn shown_columns(&self) -> &[String] {
        if self.is_centred { &[] } else { &self.columns }
    }

    /// The most entries that stand side by side.
    pub fn breadth(&self) -> usize {
        if self.is_centred {
            self.rows.last().map_or(0, |row| row.entries.len())
        } else {
            self.columns.len()
        }
    }

    /// How many half columns stand to the left of the entry at this place in its row.
    pub fn indent(&self, row: &TriangleRow, at: usize) -> usize {
        if self.is_centred {
            self.breadth() - row.entries.len() + 2 * at
        } else {
            2 * row.entries[at].column
        }
    }
}
