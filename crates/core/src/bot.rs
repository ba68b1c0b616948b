//! Runs a game's bot in a seat, on the JSON that the seat is sent.

use std::sync::Arc;

use crate::{Bot, Document, Frame, Game, Millis, Output, Pack, Rng, Seat, Sight, Viewer, json};

/// How long a bot waits between thoughts in a game without frames: about a person's pace.
const PACE_MS: std::ops::RangeInclusive<i32> = 700..=2200;

/// A bot of any game, in a seat. The same one fills a room, drives a test and generates load.
pub trait AnyBot: Send {
    /// Shows it a piece of a match's output. It ignores the views and events of others. Give it
    /// only [its own group's frames](crate::Feed::frame_for).
    fn see(&mut self, output: Output);
    /// As [`Self::see`], for a view that has not been written out.
    fn see_document(&mut self, output: Output<Document>) {
        output.convert(Document::text, |output| self.see(output));
    }
    /// When it next wants [`Self::act`] called.
    fn deadline(&self) -> Option<Millis>;
    /// Its next input, as JSON.
    fn act(&mut self, now: Millis) -> Option<String>;
}

pub(crate) struct SeatedBot<G: Game> {
    bot: Box<dyn Bot<G>>,
    seat: Seat,
    rng: Rng,
    content: Arc<Pack<G::Content>>,
    view: Option<G::View>,
    /// Views come far more often than a bot thinks, so the latest is read only then.
    unread: Option<Document>,
    frame: Frame,
    due: Option<Millis>,
    thought_at: Option<Millis>,
}

impl<G: Game> SeatedBot<G> {
    pub fn new(now: Millis, seat: Seat, rng: Rng, content: Arc<Pack<G::Content>>) -> Option<Self> {
        let frame = Frame { layout: G::INFO.frame.unwrap_or_default(), ..Frame::default() };
        let bot = G::bot()?;
        let mut seated = Self {
            bot,
            seat,
            rng,
            content,
            view: None,
            unread: None,
            frame,
            due: None,
            thought_at: None,
        };
        seated.schedule(now);
        Some(seated)
    }

    fn schedule(&mut self, now: Millis) {
        self.due = G::INFO.frame.is_none().then(|| now + Millis(self.rng.between(PACE_MS) as u64));
    }
}

impl<G: Game> AnyBot for SeatedBot<G> {
    fn see(&mut self, output: Output) {
        output.convert(|json| json.clone().into(), |output| self.see_document(output));
    }

    fn see_document(&mut self, output: Output<Document>) {
        let me = Viewer::Player(self.seat);
        match output {
            Output::View(viewer, view) if viewer == me => self.unread = Some(view.clone()),
            Output::Event(to, json) if to.contains(me) => {
                self.bot.notice(serde_json::from_str(json).expect("a game can read its own event"));
            }
            Output::Frame(frame) => {
                self.frame.copy_from(frame);
                // Once an instant, or an input that sends a frame would never let time pass.
                self.due = Some(frame.at).filter(|&at| Some(at) > self.thought_at);
            }
            Output::View(..) | Output::Event(..) => {}
        }
    }

    fn deadline(&self) -> Option<Millis> {
        self.due
    }

    fn act(&mut self, now: Millis) -> Option<String> {
        self.schedule(now);
        self.thought_at = Some(now);
        if let Some(json) = self.unread.take().map(|view| view.text()) {
            self.view = Some(serde_json::from_str(&json).expect("a game can read its own view"));
        }
        let Self { seat, frame, content, .. } = self;
        let sight = Sight { now, seat: *seat, view: self.view.as_ref()?, frame, content };
        self.bot.think(&sight, &mut self.rng).map(|input| json::text(&input))
    }
}
