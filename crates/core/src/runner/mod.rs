//! Runs one game with its real types.

mod input;
mod presence;
mod read_back;
mod recover;
mod save;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::game::Ledger;
use crate::journal::{Act, Recorder};
use crate::players::Part;
use crate::{
    Checksum, Context, End, ErrorCode, Frame, Game, GameLog, Group, Millis, Outcome, Pack, Players,
    Rejection, Results, Rng, Scene, SettingValues, Settings, Setup, To, Viewer, resolve_settings,
};

/// Zero-length phases may chain, but this many at one instant is a deadline that never moves.
const MAX_WAKES_AT_ONCE: u32 = 1000;

pub(crate) const NO_CONTENT: Rejection =
    ErrorCode::NoContent.fixed("This game has no built-in pack, so it must be given one.");
const OVER: Rejection = ErrorCode::MatchOver.fixed("The match is over.");

/// Spelled out in a field, this would make `derive(Clone)` demand entries that can be cloned.
type SharedPack<G> = Arc<Pack<<G as Game>::Content>>;

/// A match: a pure function of its setup and its timed inputs.
///
/// Each method that takes a time first runs whatever is due up to and including it. A time in
/// the past is taken as now.
#[derive(Clone)]
pub struct Match<G: Game> {
    state: State<G>,
    /// Outside the state, so that a new version alters no checksum by itself.
    rules_version: u32,
    settings: G::Settings,
    content: SharedPack<G>,
    pub(crate) events: Vec<(To, G::Event)>,
    /// Used again for each event.
    pub(crate) event_json: Vec<u8>,
    redraw: To,
    frame_due: bool,
}

/// What [`Match::save`] keeps.
#[derive(Clone, Serialize, Deserialize)]
struct State<G> {
    now: Millis,
    settings: SettingValues,
    players: Players,
    rng: Rng,
    game: G,
    ledger: Ledger,
    frame_at: Option<Millis>,
    recorder: Recorder,
}

impl<G: Game> Match<G> {
    /// Starts a match with the game's built-in pack, which is parsed anew: share one through
    /// [`Self::with_pack`] when starting many.
    ///
    /// # Errors
    /// As [`Self::with_pack`], or `NO_CONTENT` if the built-in pack was not compiled in.
    pub fn new(setup: Setup) -> Result<Self, Rejection> {
        Self::with_pack(setup, Arc::new(Pack::built_in().ok_or(NO_CONTENT)?))
    }

    /// Starts a match.
    ///
    /// # Errors
    /// `RULES_CHANGED`, `PLAYER_COUNT`, `UNKNOWN_TEAM`, `UNKNOWN_ROLE`, `INVALID_SETTING`, or the
    /// game's own refusal.
    pub fn with_pack(setup: Setup, content: Arc<Pack<G::Content>>) -> Result<Self, Rejection> {
        const { G::INFO.assert_valid() };
        let rules_version = setup.rules_version.unwrap_or(G::INFO.rules_version);
        G::INFO.check_rules(G::INFO.id, rules_version)?;
        let min = G::INFO.min_players;
        let max = G::INFO.max_players;
        let count = setup.players.len();
        if !(min.into()..=max.into()).contains(&count) {
            let message =
                format!("{} needs {min} to {max} players, not {count}.", G::INFO.display_name);
            return Err(ErrorCode::PlayerCount.because(message));
        }
        setup.check_teams_and_roles(&G::INFO)?;
        let values = resolve_settings(&G::Settings::schema(), &setup.settings)?;
        let settings = G::Settings::from_resolved(&values);
        let mut players = Players::default();
        for (seat, name) in setup.players.into_iter().enumerate() {
            let team = setup.teams.get(seat).copied();
            let role = setup.roles.get(seat).copied();
            players.add(name, Part { team, role }, &G::INFO);
        }
        let mut rng = Rng::new(setup.seed);
        let mut ledger = Ledger::default();
        let mut events = vec![];
        let mut cx = Context {
            now: Millis::ZERO,
            players: &players,
            settings: &settings,
            content: &content,
            rules_version,
            rng: &mut rng,
            ledger: &mut ledger,
            events: &mut events,
            redraw: To::ALL,
            frame_due: false,
            is_repeat: false,
        };
        let game = G::start(&setup.past, &mut cx)?;
        let now = cx.now;
        let frame_due = cx.frame_due;
        let recorder = Recorder::default();
        let frame_at = frame_due.then_some(now);
        let state = State { now, settings: values, players, rng, game, ledger, frame_at, recorder };
        Ok(Self {
            state,
            rules_version,
            settings,
            content,
            events,
            event_json: Vec::new(),
            redraw: To::ALL,
            frame_due,
        })
    }

    /// The version of the rules with which it began, and under which it stays.
    pub fn rules_version(&self) -> u32 {
        self.rules_version
    }

    /// The match time. It stops at the end.
    pub fn now(&self) -> Millis {
        self.state.now
    }

    /// When something next happens by itself.
    pub fn deadline(&self) -> Option<Millis> {
        self.state.game.deadline().filter(|_| !self.is_over()).map(|due| due.max(self.now()))
    }

    /// Whether the match has ended.
    pub fn is_over(&self) -> bool {
        self.state.ledger.ending.is_some()
    }

    /// Lets time pass. One call or a thousand give the same match.
    pub fn advance(&mut self, to: Millis) {
        let to = to.max(self.now());
        let mut wakes_at_once = 0;
        while let Some(due) = self.deadline().filter(|&due| due <= to) {
            wakes_at_once = if due == self.now() { wakes_at_once + 1 } else { 0 };
            assert!(wakes_at_once < MAX_WAKES_AT_ONCE, "wake must move or clear the deadline");
            self.state.now = due;
            self.call(G::wake);
            if self.is_over() {
                self.record_checksum();
            }
        }
        if !self.is_over() {
            self.state.now = to;
        }
    }

    /// Ends the match from outside.
    ///
    /// # Errors
    /// `MATCH_OVER` if it has ended already, so that there is only ever one ending.
    pub fn end(&mut self, at: Millis, end: End) -> Result<(), Rejection> {
        self.advance_unless_over(at)?;
        self.call(G::stop);
        // A game may turn an early end into an abort, but never the other way round.
        match (&mut self.state.ledger.ending, end) {
            (Some((Outcome::Aborted, _)), _) => {}
            (ending, End::Early) => {
                *ending = Some((Outcome::Completed, Some(ErrorCode::EndedEarly.as_str().into())))
            }
            (ending, End::Aborted) => {
                *ending = Some((Outcome::Aborted, Some(ErrorCode::Aborted.as_str().into())))
            }
        }
        self.record(&Act::End(end), None);
        Ok(())
    }

    /// What `viewer` sees now. A seat that does not exist sees what the audience does.
    pub fn view(&self, viewer: Viewer) -> G::View {
        let stranger = viewer.seat().is_some_and(|seat| seat.index() >= self.players().count());
        self.state.game.view(if stranger { Viewer::Audience } else { viewer }, &self.scene())
    }

    /// Takes the events since the last call, each with its addressees.
    pub fn take_events(&mut self) -> impl Iterator<Item = (To, G::Event)> {
        self.events.drain(..)
    }

    /// Takes the viewers whose view may have changed since the last call.
    pub fn take_redraw(&mut self) -> To {
        std::mem::take(&mut self.redraw)
    }

    /// Writes the frame that anyone may see and returns true, if one has come due since the last call.
    pub fn take_frame(&mut self, frame: &mut Frame) -> bool {
        let due = std::mem::take(&mut self.frame_due);
        if due {
            self.write_frame(Group::Everyone, frame);
        }
        due
    }

    /// Writes a group's frame as the game draws it now. Its entities have the game's own keys and
    /// order, which may tell of what is hidden, so send viewers only what a [`Feed`](crate::Feed) gives.
    ///
    /// # Panics
    /// If the frame is [past a limit](Frame::assert_within_limits).
    #[inline]
    pub fn write_frame(&self, group: Group, frame: &mut Frame) {
        frame.at = self.state.frame_at.unwrap_or_default();
        frame.layout = G::INFO.frame.expect("a game that sends frames has a frame layout");
        frame.group = group;
        frame.clear(G::INFO.entities);
        self.state.game.frame(frame);
        frame.assert_within_limits();
    }

    /// The results: final once the match is over, and provisional until then.
    pub fn results(&self) -> Results {
        let (outcome, reason) = self.state.ledger.ending.clone().unwrap_or_default();
        let mut played = match outcome {
            Outcome::Completed => self.state.game.results(&self.scene()),
            Outcome::Aborted => Results::default(),
        };
        for ranking in played.rankings.iter_mut().filter(|ranking| ranking.team.is_none()) {
            let team = self.players().team(ranking.seat);
            ranking.team =
                team.and_then(|team| G::INFO.teams.get(team.index())).map(|&it| it.into());
        }
        Results { outcome, reason, duration_ms: self.now(), ..played }
    }

    /// The game log so far.
    pub fn log(&self) -> GameLog {
        let mut initial_state = serde_json::json!(self.state.ledger.initial_state);
        self.state.game.quote_content(&mut initial_state, &self.scene());
        GameLog {
            game: G::INFO.id.into(),
            rules_version: self.rules_version,
            players: self.players().names(),
            settings: self.state.settings.clone(),
            initial_state,
            actions: self.state.ledger.actions.clone(),
            final_results: self.results(),
            digest: self.state.game.digest(&self.scene()),
        }
    }

    /// Who is playing.
    pub fn players(&self) -> &Players {
        &self.state.players
    }

    /// The ids of the pack's entries that this match has used.
    pub fn used_content(&self) -> &[String] {
        &self.state.ledger.used_content
    }

    /// The players, settings and pack.
    pub fn scene(&self) -> Scene<'_, G> {
        Scene {
            players: &self.state.players,
            settings: &self.settings,
            content: &self.content,
            rules_version: self.rules_version,
        }
    }

    /// The game's state, secrets and all.
    pub fn game(&self) -> &G {
        &self.state.game
    }

    /// Lets a test arrange a position or change a secret. The journal will no longer replay.
    pub fn game_mut(&mut self) -> &mut G {
        self.redraw = To::ALL;
        &mut self.state.game
    }

    /// A fingerprint of the state and of every accepted input, but not of the clock.
    pub fn checksum(&self) -> Checksum {
        let State { settings, players, rng, game, ledger, recorder, .. } = &self.state;
        Checksum::of(&(recorder.history(), settings, players, rng, game, &ledger.ending))
    }

    /// Takes the journal lines written since the last call. They follow the
    /// [header](crate::Header), and pile up until taken.
    pub fn take_journal(&mut self) -> String {
        self.state.recorder.take()
    }

    fn advance_unless_over(&mut self, at: Millis) -> Result<(), Rejection> {
        self.advance(at);
        if self.is_over() { Err(OVER) } else { Ok(()) }
    }

    fn call<T>(&mut self, call: impl FnOnce(&mut G, &mut Context<G>) -> T) -> T {
        let State { now, players, rng, game, ledger, frame_at, .. } = &mut self.state;
        let mut cx = Context {
            now: *now,
            players,
            settings: &self.settings,
            content: &self.content,
            rules_version: self.rules_version,
            rng,
            ledger,
            events: &mut self.events,
            redraw: To::ALL,
            frame_due: false,
            is_repeat: false,
        };
        let result = call(game, &mut cx);
        self.redraw |= cx.redraw;
        if cx.frame_due {
            self.frame_due = true;
            *frame_at = Some(*now);
        }
        result
    }

    fn record(&mut self, act: &Act<G::Input>, input_json: Option<&str>) {
        let now = self.now();
        self.state.recorder.write(now, act, input_json);
        // An act may make something due at once, and a replay would run that before checking.
        if !self.is_over() {
            self.advance(now);
            if self.is_over() || !self.state.recorder.checksum_is_due(now) {
                return;
            }
        }
        self.record_checksum();
    }

    fn record_checksum(&mut self) {
        let checksum = self.checksum();
        self.state.recorder.write_checksum(self.state.now, checksum);
    }
}
