//! Turns a match's changes into what each viewer is sent.

mod frames;
mod numbering;

use std::sync::Arc;

use self::frames::LatestFrames;
use crate::{AnyMatch, Document, Frame, To, Viewer};

const USUAL_VIEW_BYTES: usize = 1000;

/// Something to send. `V` is the form of a view: its whole text, or a [`Document`].
#[derive(Debug)]
pub enum Output<'a, V = Arc<str>> {
    /// A viewer's view, as JSON, because its bytes changed.
    View(Viewer, &'a V),
    /// An event, as JSON.
    Event(To, &'a str),
    /// The frame that anyone may see. A game's [other groups](crate::Sharing) have a new one too,
    /// which [`Feed::frame_for`] gives.
    Frame(&'a Frame),
}

impl<V> Clone for Output<'_, V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<V> Copy for Output<'_, V> {}

impl<V> Output<'_, V> {
    /// Gives it to `send` with any view in another form.
    pub(crate) fn convert<W>(self, form: impl FnOnce(&V) -> W, send: impl FnOnce(Output<W>)) {
        match self {
            Self::View(viewer, view) => send(Output::View(viewer, &form(view))),
            Self::Event(to, json) => send(Output::Event(to, json)),
            Self::Frame(frame) => send(Output::Frame(frame)),
        }
    }
}

/// Remembers what each viewer last saw, so that a view goes out only when its bytes change and
/// traffic gives nothing away.
#[derive(Clone, Debug, Default)]
pub struct Feed {
    watched: To,
    unseen: To,
    views: Vec<Option<Document>>,
    frames: LatestFrames,
}

impl Feed {
    /// A feed for these viewers. The others' views are never drawn.
    pub fn new(watched: To) -> Self {
        Self { watched, unseen: watched, ..Self::default() }
    }

    /// Changes who is watched, from the next [`Self::collect`].
    pub fn watch(&mut self, watched: To) {
        self.unseen |= watched.without(self.watched);
        for viewer in self.watched.without(watched).viewers(self.views.len()) {
            if let Some(view) = self.views.get_mut(viewer.index()) {
                *view = None;
            }
        }
        self.watched = watched;
    }

    /// The last view that a watched viewer was sent.
    pub fn view(&self, viewer: Viewer) -> Option<Arc<str>> {
        self.document(viewer).map(Document::text)
    }

    /// The same, in a form that is cheap to keep.
    pub fn document(&self, viewer: Viewer) -> Option<&Document> {
        self.views.get(viewer.index())?.as_ref()
    }

    /// The last frame that anyone may see.
    pub fn frame(&self) -> Option<&Frame> {
        self.frame_for(Viewer::Audience)
    }

    /// The last frame of a watched viewer's group.
    pub fn frame_for(&self, viewer: Viewer) -> Option<&Frame> {
        self.frames.get(viewer)
    }

    /// Gives `send` everything new since the last call: events, then views, then the frame.
    pub fn collect(&mut self, game: &mut dyn AnyMatch, send: &mut dyn FnMut(Output)) {
        self.collect_documents(game, &mut |output| output.convert(Document::text, &mut *send));
    }

    /// As [`Self::collect`], at a cost that does not grow with a view's [long lists](crate::LongList).
    pub fn collect_documents(
        &mut self,
        game: &mut dyn AnyMatch,
        send: &mut dyn FnMut(Output<Document>),
    ) {
        game.take_events_json(self.watched, &mut |to, json| send(Output::Event(to, json)));
        let unseen = std::mem::take(&mut self.unseen);
        let stale = game.take_redraw() | unseen;
        if stale.overlaps(self.watched) {
            self.redraw(game, stale, send);
        }
        if let Some(frame) = self.frames.take(game, self.watched) {
            send(Output::Frame(frame));
        } else if unseen.overlaps(self.watched) {
            self.frames.draw_missing(game, self.watched);
        }
    }

    fn redraw(&mut self, game: &dyn AnyMatch, stale: To, send: &mut dyn FnMut(Output<Document>)) {
        let seats = game.players().count();
        self.views.resize(Viewer::count(seats), None);
        let mut previous = None::<Document>;
        let mut json = Vec::with_capacity(USUAL_VIEW_BYTES);
        for viewer in stale.viewers(seats).filter(|&viewer| self.watched.contains(viewer)) {
            let lists = game.write_outline(viewer, &mut json);
            let kept = &mut self.views[viewer.index()];
            if kept.as_ref().is_some_and(|view| view.is(&json, &lists)) {
                continue;
            }
            let mut view = Document::new(str::from_utf8(&json).expect("JSON is UTF-8"), lists);
            send(Output::View(viewer, &view));
            if let Some(previous) = &previous {
                view.share_with(previous);
            }
            previous = Some(kept.insert(view).clone());
        }
    }
}
