//! Computer players, which see and send exactly what a person would.

use crate::{Frame, Game, Millis, Pack, Rng, Seat};

/// A computer player for `G`. It lives outside the match, and must be able to start from any view.
pub trait Bot<G: Game>: Send {
    /// Decides what to send, if anything. It is called after each frame or, in a game without
    /// frames, every second or two.
    fn think(&mut self, sight: &Sight<G>, rng: &mut Rng) -> Option<G::Input>;

    /// An event addressed to the bot's seat.
    fn notice(&mut self, _event: G::Event) {}
}

/// A bot with no memory is a function.
impl<G: Game, F: FnMut(&Sight<G>, &mut Rng) -> Option<G::Input> + Send> Bot<G> for F {
    fn think(&mut self, sight: &Sight<G>, rng: &mut Rng) -> Option<G::Input> {
        self(sight, rng)
    }
}

/// All that a bot knows.
pub struct Sight<'a, G: Game> {
    /// The match time.
    pub now: Millis,
    /// Its own seat.
    pub seat: Seat,
    /// Its latest view.
    pub view: &'a G::View,
    /// The latest frame of its group, which is empty until one has come.
    pub frame: &'a Frame,
    /// The public pack.
    pub content: &'a Pack<G::Content>,
}
