//! The picture of a graph, perhaps with a member on it, as data.

#[derive(Clone, Debug)]
pub(crate) struct Network {
    pub vertices: Vec<Node>,
    pub links: Vec<Link>,
    pub is_directed: bool,
    /// Whether the member is some of the edges, so that the others are only its background.
    pub has_chosen_links: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub label: String,
    /// Across and down, from 0. No two vertices are much less than 1 apart.
    pub place: (f64, f64),
    /// Its colour as a kind of bead, if it has one or is chosen.
    pub tint: Option<usize>,
    /// Its colour in words, or its turn in an order.
    pub note: Option<String>,
}

/// An edge, between vertices by their places in the list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub from: usize,
    pub to: usize,
    pub is_chosen: bool,
}

impl Network {
    /// The edges that a picture in characters draws.
    pub fn shown_links(&self) -> impl Iterator<Item = &Link> {
        self.links
            .iter()
            .filter(|link| link.is_chosen || !self.has_chosen_links)
    }
}
