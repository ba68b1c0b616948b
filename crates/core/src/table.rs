//! A match with its feed and the bots that sit at it.

use crate::{AnyBot, AnyMatch, Document, Feed, Millis, Output, Seat, To, Viewer};

/// Runs a match together with its bots, and reports what each viewer is sent.
pub struct Table {
    game: Box<dyn AnyMatch>,
    feed: Feed,
    watched: To,
    bots: Vec<(Seat, Box<dyn AnyBot>)>,
}

impl Table {
    /// A table with no bots, whose output is wanted for the `watched` viewers.
    pub fn new(game: Box<dyn AnyMatch>, watched: To) -> Self {
        Self { game, feed: Feed::new(watched), watched, bots: Vec::new() }
    }

    /// The match.
    pub fn game(&self) -> &dyn AnyMatch {
        &*self.game
    }

    /// The match, to act on. [`Self::advance`] to the time first, and again afterwards.
    pub fn game_mut(&mut self) -> &mut dyn AnyMatch {
        &mut *self.game
    }

    /// What each viewer was last sent.
    pub fn feed(&self) -> &Feed {
        &self.feed
    }

    /// Changes whose output is wanted. A bot's seat always is.
    pub fn watch(&mut self, watched: To) {
        self.watched = watched;
        self.feed.watch(self.bots.iter().fold(watched, |all, &(seat, _)| all | To::seat(seat)));
    }

    /// Hands a seat to a bot or, with `None`, takes it back.
    pub fn set_bot(&mut self, seat: Seat, bot: Option<Box<dyn AnyBot>>) {
        self.bots.retain(|&(taken, _)| taken != seat);
        if let Some(mut bot) = bot {
            let viewer = Viewer::Player(seat);
            let view = self.feed.document(viewer).map(|view| Output::View(viewer, view));
            let frame = self.feed.frame_for(viewer).map(Output::Frame);
            view.into_iter().chain(frame).for_each(|output| bot.see_document(output));
            self.bots.push((seat, bot));
        }
        self.watch(self.watched);
    }

    /// When the match or a bot next does something.
    pub fn deadline(&self) -> Option<Millis> {
        let bots = self.bots.iter().map(|(_, bot)| bot.deadline());
        Millis::earliest(bots.chain([self.game.deadline()])).filter(|_| !self.game.is_over())
    }

    /// Lets time pass and bots play, giving `send` each output with its time.
    pub fn advance(&mut self, to: Millis, send: &mut dyn FnMut(Millis, Output)) {
        self.advance_documents(to, &mut |at, output| {
            output.convert(Document::text, |output| send(at, output));
        });
    }

    /// As [`Self::advance`], at a cost that does not grow with a view's [long lists](crate::LongList).
    pub fn advance_documents(
        &mut self,
        to: Millis,
        send: &mut dyn FnMut(Millis, Output<Document>),
    ) {
        self.collect(send);
        while let Some(due) = self.deadline().filter(|&due| due <= to) {
            self.game.advance(due);
            self.collect(send);
            let now = self.game.now();
            for index in 0..self.bots.len() {
                let (seat, bot) = &mut self.bots[index];
                if bot.deadline().is_some_and(|due| due <= now)
                    && let Some(input) = bot.act(now)
                    // Like a person, a bot may be too late; a refusal changes nothing.
                    && self.game.input_json(now, *seat, &input).is_ok()
                {
                    self.collect(send);
                }
            }
        }
        self.game.advance(to);
    }

    fn collect(&mut self, send: &mut dyn FnMut(Millis, Output<Document>)) {
        let now = self.game.now();
        let mut has_frames = false;
        self.feed.collect_documents(&mut *self.game, &mut |output| {
            match output {
                Output::Frame(_) => has_frames = true,
                _ => self.bots.iter_mut().for_each(|(_, bot)| bot.see_document(output)),
            }
            send(now, output);
        });
        if has_frames {
            self.show_frames();
        }
    }

    fn show_frames(&mut self) {
        for (seat, bot) in &mut self.bots {
            if let Some(frame) = self.feed.frame_for(Viewer::Player(*seat)) {
                bot.see_document(Output::Frame(frame));
            }
        }
    }
}
