//! The trait that a game's rules implement, and the types that it and they both name.

mod bot;
mod context;

use serde::{Serialize, de::DeserializeOwned};

pub use self::bot::{Bot, Sight};
pub(crate) use self::context::Ledger;
pub use self::context::{Context, Plan, Scene};
use crate::{
    Content, Digest, Frame, GameInfo, Millis, PackNote, Past, Presence, Rejection, Results,
    Screens, Seat, Settings, Viewer,
};

/// A game's rules and state, as a deterministic state machine.
///
/// The state is saved as JSON and checksummed with postcard: keep enums in it externally tagged
/// (serde's default), floats finite, a map's keys text or numbers, and `#[serde(flatten)]` out of
/// it. A room stops a match whose state [cannot be saved](crate::Match::check_save).
pub trait Game: Clone + Serialize + DeserializeOwned + Send + 'static {
    /// What the host can change; see [`settings!`](crate::settings!).
    type Settings: Settings;
    /// One entry of the game's content pack.
    type Content: Content;
    /// What a player can send.
    type Input: Clone + Serialize + DeserializeOwned + Send;
    /// Everything that one viewer's screen is drawn from, besides the frame. Name the end of
    /// the running phase `endsAt`: the page then drops a resent input whose moment has passed.
    type View: Serialize + DeserializeOwned + Send;
    /// A moment worth a sound or a toast. No screen may depend on having seen one.
    type Event: Clone + Serialize + DeserializeOwned + Send;

    /// The game's description and policies.
    const INFO: GameInfo;

    /// The screens that every product with this game gets; see [`screens!`](crate::screens!).
    const SCREENS: Screens = Screens::NONE;

    /// Deals a new match at time zero.
    ///
    /// # Errors
    /// If the pack and settings cannot make a match.
    fn start(past: &Past, cx: &mut Context<Self>) -> Result<Self, Rejection>;

    /// Applies a connected player's input.
    ///
    /// # Errors
    /// If it is not allowed. The engine then undoes whatever this call did, except for a
    /// [heading](Self::is_heading), which must be refused before anything is changed.
    fn input(
        &mut self,
        seat: Seat,
        input: Self::Input,
        cx: &mut Context<Self>,
    ) -> Result<(), Rejection>;

    /// When [`Self::wake`] is next due. Read it from the state, so that no timer is ever stale.
    /// With none, the match waits for its players for as long as they take.
    fn deadline(&self) -> Option<Millis> {
        None
    }

    /// The deadline has come. This must move it, clear it or finish the match, as by default.
    fn wake(&mut self, cx: &mut Context<Self>) {
        cx.finish();
    }

    /// What `viewer` may see. A secret leaves only by this, an addressed event or a group's frame.
    fn view(&self, viewer: Viewer, scene: &Scene<Self>) -> Self::View;

    /// The results so far, in any phase, so that a match can be ended from outside.
    fn results(&self, scene: &Scene<Self>) -> Results;

    /// A player came or went. `cx.players` already shows the change.
    fn presence(&mut self, _seat: Seat, _change: Presence, _cx: &mut Context<Self>) {}

    /// The match is being ended from outside: a last chance to change the view and write the log.
    fn stop(&mut self, _cx: &mut Context<Self>) {}

    /// Whether an input is steering that the next one supersedes. A heading is not resent after
    /// a reconnect, and a crash may lose it.
    fn is_heading(_input: &Self::Input) -> bool {
        false
    }

    /// Whether `viewer` may use the room's chat now.
    fn may_chat(&self, _viewer: Viewer) -> bool {
        true
    }

    /// Writes the frame that [`Context::send_frame`] asked for, in the layout of [`Self::INFO`].
    /// It is called for each group that is watched, and writes only what [`Frame::group`] may see.
    fn frame(&self, _frame: &mut Frame) {}

    /// A new computer player, if the game has one.
    fn bot() -> Option<Box<dyn Bot<Self>>> {
        None
    }

    /// What a host should know of their pack: entries that this plan leaves unused, or that bots
    /// cannot play. It is asked whenever the lobby changes, so it should not deal.
    fn review_pack(_plan: &Plan<Self>) -> Vec<PackNote> {
        Vec::new()
    }

    /// Adds long passages of the pack to the log's initial state, as the log is taken. Whatever
    /// [`Context::log_initial_state`] is given goes into every save instead.
    fn quote_content(&self, _initial_state: &mut serde_json::Value, _scene: &Scene<Self>) {}

    /// How the match appears in a player's history.
    fn digest(&self, _scene: &Scene<Self>) -> Digest {
        Digest::default()
    }

    /// Declarations of the game's types for its screens; return `typescript::of_game::<Self>()`.
    fn typescript() -> Option<String> {
        None
    }
}
