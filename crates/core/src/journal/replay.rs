//! Runs a journal and shows what one viewer got.

use std::sync::Arc;

use super::{Act, Header, Line, numbered_lines};
use crate::{
    AnyMatch, Document, End, Feed, Frame, Millis, Output, Registry, Rejection, Seat, To, Viewer,
};

/// Nine hours at 30 ticks a second. A match that wakes so often with no act is taken never to end.
const MAX_WAKES_IN_A_ROW: u32 = 1_000_000;

/// A journal that cannot be run, or that does not match its checksums.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct JournalError {
    /// The line, from 1.
    pub line: usize,
    /// What is wrong with it.
    pub message: String,
}

/// One thing that the viewer of a [`Replay`] got. `V` is the form of a view, as in [`Output`].
#[derive(Debug)]
pub enum Shown<'a, V = Arc<str>> {
    /// A changed view, as JSON.
    View(&'a V),
    /// An event, as JSON.
    Event(&'a str),
    /// A frame of the viewer's group.
    Frame(&'a Frame),
    /// A refusal of a line, which only the seat that sent it and the spectator get.
    Rejected(Option<Seat>, &'a Rejection),
}

/// A match being run from its journal, a line at a time.
pub struct Replay {
    game: Box<dyn AnyMatch>,
    feed: Feed,
    viewer: Option<Viewer>,
    last_at: Millis,
    verified: u32,
    passed_over: u32,
}

impl Replay {
    /// Runs a whole journal, showing nothing, and returns the finished match.
    ///
    /// # Errors
    /// The first line that is malformed or whose checksum differs.
    pub fn verify(registry: &Registry, journal: &str) -> Result<Box<dyn AnyMatch>, JournalError> {
        Ok(Self::run_documents(registry, journal, None, |_, _| {})?.game)
    }

    /// Runs a whole journal, showing what `viewer` got and when. After the last line, time runs
    /// until the match ends; one that would wait or tick for ever is ended early.
    ///
    /// # Errors
    /// The first line that is malformed or whose checksum differs.
    pub fn run(
        registry: &Registry,
        journal: &str,
        viewer: Option<Viewer>,
        mut show: impl FnMut(Millis, Shown),
    ) -> Result<Self, JournalError> {
        Self::run_documents(registry, journal, viewer, |at, shown| match shown {
            Shown::View(view) => show(at, Shown::View(&view.text())),
            Shown::Event(json) => show(at, Shown::Event(json)),
            Shown::Frame(frame) => show(at, Shown::Frame(frame)),
            Shown::Rejected(seat, why) => show(at, Shown::Rejected(seat, why)),
        })
    }

    /// As [`Self::run`], at a cost that does not grow with a view's [long lists](crate::LongList).
    ///
    /// # Errors
    /// As [`Self::run`].
    pub fn run_documents(
        registry: &Registry,
        journal: &str,
        viewer: Option<Viewer>,
        mut show: impl FnMut(Millis, Shown<Document>),
    ) -> Result<Self, JournalError> {
        let mut lines = numbered_lines(journal);
        let empty = JournalError { line: 1, message: "the journal is empty".into() };
        let (header, line) = lines.next().ok_or(empty)?;
        let game = start(registry, header).map_err(|message| JournalError { line, message })?;
        let feed = Feed::new(viewer.map_or(To::NOBODY, To::from));
        let mut replay =
            Self { game, feed, viewer, last_at: Millis::ZERO, verified: 0, passed_over: 0 };
        replay.collect(&mut show);
        for (text, line) in lines {
            replay.step(text, &mut show).map_err(|message| JournalError { line, message })?;
        }
        replay.advance(None, &mut show);
        if replay.game.end(replay.game.now(), End::Early).is_ok() {
            replay.collect(&mut show);
        }
        Ok(replay)
    }

    /// The finished match.
    pub fn game(&self) -> &dyn AnyMatch {
        &*self.game
    }

    /// How many of the journal's checksums were compared, all of which held.
    pub fn verified(&self) -> u32 {
        self.verified
    }

    /// How many were not, because the game has [changed shape](crate::GameInfo::reshaped_in) since.
    pub fn passed_over(&self) -> u32 {
        self.passed_over
    }

    fn step(
        &mut self,
        text: &str,
        show: &mut impl FnMut(Millis, Shown<Document>),
    ) -> Result<(), String> {
        let Line { at, act, checksum } = Line::parse(text)?;
        if at < self.last_at {
            return Err(format!("time goes back from {} to {}", self.last_at.0, at.0));
        }
        self.last_at = at;
        self.advance(Some(at), show);
        if self.game.deadline().is_some_and(|due| due <= at) {
            return Err(format!("{} ms is more than {MAX_WAKES_IN_A_ROW} steps away", at.0));
        }
        if let Some(act) = act {
            if let Err(rejection) = self.game.apply(at, &act) {
                let seat = match act {
                    Act::Input(seat, _) | Act::Presence(seat, _) => Some(seat),
                    Act::Join(_) | Act::End(_) => None,
                };
                let sender = seat.map_or(To::NOBODY, To::seat) | To::SPECTATOR;
                if self.viewer.is_some_and(|viewer| sender.contains(viewer)) {
                    show(at, Shown::Rejected(seat, &rejection));
                }
            }
            self.collect(show);
        }
        let Some(recorded) = checksum else { return Ok(()) };
        // The copy of the journal that the match writes as it replays is of no use.
        self.game.take_journal();
        if !self.game.info().has_shape_of(self.game.rules_version()) {
            self.passed_over += 1;
            return Ok(());
        }
        let actual = self.game.checksum();
        if actual != recorded {
            return Err(format!(
                "checksum mismatch at {} ms: recorded {recorded}, replayed {actual}; \
                 the journal was changed above this line, or the game with no new rules version",
                at.0
            ));
        }
        self.verified += 1;
        Ok(())
    }

    fn advance(&mut self, to: Option<Millis>, show: &mut impl FnMut(Millis, Shown<Document>)) {
        for _ in 0..MAX_WAKES_IN_A_ROW {
            let due = self.game.deadline().filter(|&due| to.is_none_or(|to| due <= to));
            let Some(due) = due else { return };
            self.game.advance(due);
            self.collect(show);
        }
    }

    fn collect(&mut self, show: &mut impl FnMut(Millis, Shown<Document>)) {
        let now = self.game.now();
        let mut has_frames = false;
        self.feed.collect_documents(&mut *self.game, &mut |output| match output {
            Output::View(_, json) => show(now, Shown::View(json)),
            Output::Event(_, json) => show(now, Shown::Event(json)),
            Output::Frame(_) => has_frames = true,
        });
        if has_frames && let Some(frame) = self.viewer.and_then(|one| self.feed.frame_for(one)) {
            show(now, Shown::Frame(frame));
        }
    }
}

fn start(registry: &Registry, header: &str) -> Result<Box<dyn AnyMatch>, String> {
    let header = Header::parse(header)?;
    let message = |rejection: Rejection| rejection.to_string();
    let mut game = registry.get(&header.game).map_err(message)?.clone();
    // Before the pack, which other rules may spell in another way.
    if let Some(version) = header.rules_version {
        game.info().check_rules(&header.game, version).map_err(message)?;
    }
    if let Some(content) = &header.content {
        game = game.with_pack(content.get()).map_err(|error| error.with_details())?.pack;
    }
    game.start(header.setup()).map_err(message)
}
