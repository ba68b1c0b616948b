//! Turns a match's changes into what each viewer is sent.

use std::sync::Arc;

use crate::{AnyMatch, Document, Frame, Seat, To, Viewer};

const USUAL_VIEW_BYTES: usize = 1000;

/// Something to send. `V` is the form of a view: its whole text, or a [`Document`].
#[derive(Debug)]
pub enum Output<'a, V = Arc<str>> {
    /// A viewer's view, as JSON, because its bytes changed.
    View(Viewer, &'a V),
    /// An event, as JSON.
    Event(To, &'a str),
    /// A frame, for everyone.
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
    frame: Option<Frame>,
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
            if let Some(view) = self.views.get_mut(slot(viewer)) {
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
        self.views.get(slot(viewer))?.as_ref()
    }

    /// The last frame.
    pub fn frame(&self) -> Option<&Frame> {
        self.frame.as_ref()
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
        let stale = game.take_redraw() | std::mem::take(&mut self.unseen);
        if stale.overlaps(self.watched) {
            self.redraw(game, stale, send);
        }
        let had_frame = self.frame.is_some();
        let frame = self.frame.get_or_insert_default();
        if game.take_frame(frame) {
            send(Output::Frame(frame));
        } else if !had_frame {
            self.frame = None;
        }
    }

    fn redraw(&mut self, game: &dyn AnyMatch, stale: To, send: &mut dyn FnMut(Output<Document>)) {
        let seats = game.players().count();
        self.views.resize(slot(Viewer::Player(Seat(0))) + seats, None);
        let mut previous = None::<Document>;
        let mut json = Vec::with_capacity(USUAL_VIEW_BYTES);
        for viewer in stale.viewers(seats).filter(|&viewer| self.watched.contains(viewer)) {
            let lists = game.write_outline(viewer, &mut json);
            let kept = &mut self.views[slot(viewer)];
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

fn slot(viewer: Viewer) -> usize {
    match viewer {
        Viewer::Audience => 0,
        Viewer::Spectator => 1,
        Viewer::Player(seat) => 2 + seat.index(),
    }
}
