//! A match whose game is known only at run time, speaking JSON.

use serde_json::value::RawValue;

use crate::long_list::{count_lists, set_aside};
use crate::{
    Act, AnyList, Checksum, End, ErrorCode, Frame, Game, GameInfo, GameLog, Group, Match, Millis,
    Players, Presence, Rejection, Results, Seat, To, Viewer, json,
};

/// How much an accepted input matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputKind {
    /// It must apply exactly once, and survive a crash once acknowledged.
    Action,
    /// Steering that the next one supersedes; see [`Game::is_heading`].
    Heading,
}

/// A [`Match`] of any game. Methods without a comment are those of `Match`.
#[allow(missing_docs)]
pub trait AnyMatch: Send {
    /// The game's description.
    fn info(&self) -> &GameInfo;
    /// Applies an input written as JSON.
    ///
    /// # Errors
    /// `INPUT_TOO_LARGE`, `INVALID_INPUT` or the game's refusal.
    fn input_json(&mut self, at: Millis, seat: Seat, json: &str) -> Result<InputKind, Rejection>;
    /// Appends a view as JSON.
    fn write_view(&self, viewer: Viewer, out: &mut Vec<u8>);
    /// Replaces `out` with the [outline](crate::Excerpt::outline) of a view, and gives its long lists.
    fn write_outline(&self, viewer: Viewer, out: &mut Vec<u8>) -> Vec<AnyList>;
    /// Takes the pending events, and gives those that anyone in `watched` gets to `each` as JSON.
    fn take_events_json(&mut self, watched: To, each: &mut dyn FnMut(To, &str));
    /// See [`Game::may_chat`].
    fn may_chat(&self, viewer: Viewer) -> bool;

    fn rules_version(&self) -> u32;
    fn now(&self) -> Millis;
    fn deadline(&self) -> Option<Millis>;
    fn is_over(&self) -> bool;
    fn advance(&mut self, to: Millis);
    fn presence(&mut self, at: Millis, seat: Seat, change: Presence) -> Result<(), Rejection>;
    fn join(&mut self, at: Millis, name: &str) -> Result<Seat, Rejection>;
    fn end(&mut self, at: Millis, end: End) -> Result<(), Rejection>;
    fn take_redraw(&mut self) -> To;
    fn take_frame(&mut self, frame: &mut Frame) -> bool;
    fn write_frame(&self, group: Group, frame: &mut Frame);
    fn take_journal(&mut self) -> String;
    fn players(&self) -> &Players;
    fn used_content(&self) -> &[String];
    fn results(&self) -> Results;
    fn log(&self) -> GameLog;
    fn checksum(&self) -> Checksum;
    fn save_raw(&self) -> Box<RawValue>;
    fn try_save(&self) -> Result<Box<RawValue>, Rejection>;
    fn check_save(&self) -> Result<(), Rejection>;

    /// Does what a journal line says.
    ///
    /// # Errors
    /// If the match refuses it.
    fn apply(&mut self, at: Millis, act: &Act<&str>) -> Result<(), Rejection> {
        match *act {
            Act::Input(seat, json) => self.input_json(at, seat, json).map(drop),
            Act::Presence(seat, change) => self.presence(at, seat, change),
            Act::Join(ref name) => self.join(at, name).map(drop),
            Act::End(end) => self.end(at, end),
        }
    }
}

/// Writes trait methods that call the inherent ones of the same name.
macro_rules! forward {
    ($(fn $name:ident($this:ident: $receiver:ty $(, $argument:ident: $type:ty)*) $(-> $result:ty)?;)*) => {
        $(fn $name($this: $receiver $(, $argument: $type)*) $(-> $result)? {
            Match::$name($this $(, $argument)*)
        })*
    };
}

impl<G: Game> AnyMatch for Match<G> {
    fn info(&self) -> &GameInfo {
        const { &G::INFO }
    }

    fn input_json(&mut self, at: Millis, seat: Seat, json: &str) -> Result<InputKind, Rejection> {
        self.advance(at);
        let limit = G::INFO.max_input_bytes;
        if json.len() > limit as usize {
            let message = format!("An input may be at most {limit} bytes.");
            return Err(ErrorCode::InputTooLarge.because(message));
        }
        let input = serde_json::from_str(json).map_err(|error| {
            Rejection::invalid(format!("The input is malformed: {}.", json::reason(&error)))
        })?;
        let kind = if G::is_heading(&input) { InputKind::Heading } else { InputKind::Action };
        self.input_with_json(at, seat, input, Some(json)).map(|()| kind)
    }

    fn write_view(&self, viewer: Viewer, out: &mut Vec<u8>) {
        json::write(&self.view(viewer), out);
    }

    fn write_outline(&self, viewer: Viewer, out: &mut Vec<u8>) -> Vec<AnyList> {
        let view = self.view(viewer);
        out.clear();
        let ((), lists) = set_aside(|| json::write(&view, out));
        if lists.is_empty() || lists.len() == count_lists(&out) {
            lists.iter().for_each(AnyList::serialise_items);
            return lists;
        }
        // The view has raw JSON with a tab in it, or passed a list through a serialiser of its own.
        out.clear();
        json::write(&view, out);
        Vec::new()
    }

    fn take_events_json(&mut self, watched: To, each: &mut dyn FnMut(To, &str)) {
        for (to, event) in self.events.drain(..).filter(|(to, _)| to.overlaps(watched)) {
            self.event_json.clear();
            json::write(&event, &mut self.event_json);
            each(to, str::from_utf8(&self.event_json).expect("JSON is UTF-8"));
        }
    }

    fn may_chat(&self, viewer: Viewer) -> bool {
        self.game().may_chat(viewer)
    }

    forward! {
        fn rules_version(self: &Self) -> u32;
        fn now(self: &Self) -> Millis;
        fn deadline(self: &Self) -> Option<Millis>;
        fn is_over(self: &Self) -> bool;
        fn advance(self: &mut Self, to: Millis);
        fn presence(self: &mut Self, at: Millis, seat: Seat, change: Presence) -> Result<(), Rejection>;
        fn join(self: &mut Self, at: Millis, name: &str) -> Result<Seat, Rejection>;
        fn end(self: &mut Self, at: Millis, end: End) -> Result<(), Rejection>;
        fn take_redraw(self: &mut Self) -> To;
        fn take_frame(self: &mut Self, frame: &mut Frame) -> bool;
        fn write_frame(self: &Self, group: Group, frame: &mut Frame);
        fn take_journal(self: &mut Self) -> String;
        fn players(self: &Self) -> &Players;
        fn used_content(self: &Self) -> &[String];
        fn results(self: &Self) -> Results;
        fn log(self: &Self) -> GameLog;
        fn checksum(self: &Self) -> Checksum;
        fn save_raw(self: &Self) -> Box<RawValue>;
        fn try_save(self: &Self) -> Result<Box<RawValue>, Rejection>;
        fn check_save(self: &Self) -> Result<(), Rejection>;
    }
}
