//! A match's output, and each viewer's share of it.

use shindig_core::{Document, Feed, Output, To, Viewer};

/// As [`Output`], but with every group's frame in place of the public one.
#[derive(Clone, Copy)]
pub enum Sent<'a> {
    View(Viewer, &'a Document),
    Event(To, &'a str),
    Frames(&'a Feed),
}

impl<'a> Sent<'a> {
    /// What `viewer` gets of it.
    pub fn to(self, viewer: Viewer) -> Option<Output<'a, Document>> {
        match self {
            Self::View(owner, view) => (owner == viewer).then_some(Output::View(owner, view)),
            Self::Event(to, json) => to.contains(viewer).then_some(Output::Event(to, json)),
            Self::Frames(feed) => feed.frame_for(viewer).map(Output::Frame),
        }
    }
}
