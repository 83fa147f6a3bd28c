//! Views: the parts of a node that each depend on one entry alone. A node learns nothing of an
//! entry but through its views, so two items that agree on all of them cannot be told apart.

use itertools::Itertools;

use super::form::{Form, Join};
use super::node::Node;
use super::store::{Dependence, Store};

impl Store {
    /// The largest views in a node, each made a view of the next entry.
    pub fn views(&mut self, root: Node) -> Vec<Node> {
        let found = self.outermost(root, |node| self.is_view(node));
        let next_entry = self.next_entry();
        let views = found
            .into_iter()
            .map(|view| self.view_at(view, next_entry))
            .sorted()
            .dedup()
            .collect_vec();
        if views.contains(&next_entry) {
            // The entry itself tells all that the others can.
            return vec![next_entry];
        }
        views
    }

    /// The views that are taken of every entry, and not just at some positions.
    pub fn lasting_views(&mut self, root: Node) -> Vec<Node> {
        let loops = self.outermost(root, |node| self.form(node).is_loop());
        loops
            .into_iter()
            .flat_map(|node| self.views(node))
            .collect()
    }

    /// What a view is for one entry.
    pub(super) fn view_at(&mut self, view: Node, entry: Node) -> Node {
        self.rewrite(view, &mut |store, node| {
            matches!(store.form(node), Form::Read { .. }).then_some(entry)
        })
    }

    /// All that these views can tell of an entry.
    pub fn signature(&mut self, views: &[Node], entry: Node) -> Vec<Node> {
        views
            .iter()
            .map(|view| self.view_at(*view, entry))
            .collect()
    }

    /// The views that a condition needs to hold for every entry.
    pub(super) fn required_views(&self, condition: Node) -> Vec<Node> {
        match self.form(condition) {
            Form::Join(Join::All, parts) => parts
                .iter()
                .flat_map(|part| self.required_views(*part))
                .collect(),
            Form::Each(Join::All, body) if self.reads_next(*body) && self.is_view(*body) => {
                vec![*body]
            }
            _ => Vec::new(),
        }
    }

    fn is_view(&self, node: Node) -> bool {
        matches!(self.info(node).depends, Dependence::View(_))
    }

    /// The largest parts of `root` that are wanted.
    fn outermost(&self, root: Node, is_wanted: impl Fn(Node) -> bool) -> Vec<Node> {
        let reached = self.inside(root, &is_wanted);
        reached
            .into_iter()
            .filter(|node| is_wanted(*node))
            .collect()
    }
}
