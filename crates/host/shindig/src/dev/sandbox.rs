//! One trial match, which is played a turn at a time.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use shindig_core::{
    AnyGame, Document, Frame, Millis, Output, Rejection, Results, Rng, Seat, Setup, Table, To,
    Viewer,
};
use shindig_protocol::{Shortening, diff_documents};

use super::twin::Twin;

/// The most time that one turn lets pass.
const LONGEST_STEP: Millis = Millis::seconds(60 * 60);

const JOURNAL_FULL: &str = "The journal is full. A party's match would play on, but have no replay. \
                            Send fewer or smaller inputs, or raise limits.journal_bytes.";
const NOT_A_HEADING: &str = "client.steer was given an input for which Game::is_heading is false. In \
                             a party each costs as much as an action, which can flood the connection.";

pub(super) struct Sandbox {
    game: Arc<dyn AnyGame>,
    table: Table,
    twin: Twin,
    bot_rng: Rng,
    /// The big screen and then each seat, with the view that it holds.
    devices: Vec<(Viewer, Option<Document>)>,
    pub journal: String,
    /// `None` once a line has not fitted.
    journal_room: Option<u64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Act {
    /// From `client.send`. The input is JSON text, so that it is measured as the page wrote it.
    Action(Seat, String),
    /// From `client.steer`.
    Heading(Seat, String),
    Bot(Seat, bool),
}

/// What came of a turn.
#[derive(Debug, Default, Serialize)]
pub(super) struct Played {
    now: Millis,
    /// One for each device.
    news: Vec<News>,
    /// Those of every group, each once.
    frames: Vec<Drawn>,
    /// One for each act.
    refusals: Vec<Option<Rejection>>,
    results: Option<Results>,
    /// For the author.
    notes: Vec<&'static str>,
    #[serde(skip)]
    has_output: bool,
}

/// The patch and the events are JSON text, which a device parses so that the objects are its own.
#[derive(Clone, Debug, Default, Serialize)]
struct News {
    patch: Option<String>,
    events: Vec<String>,
    /// Places in [`Played::frames`].
    frames: Vec<usize>,
}

/// A frame as the page's decoder would give it.
#[derive(Debug, Serialize)]
struct Drawn {
    at: Millis,
    values: Vec<i32>,
    tables: Vec<Rows>,
}

#[derive(Debug, Serialize)]
struct Rows {
    ids: Vec<u32>,
    values: Vec<i32>,
}

impl Drawn {
    fn of(frame: &Frame) -> Self {
        let tables = frame.tables.iter();
        let tables = tables.map(|one| Rows { ids: one.ids.clone(), values: one.values.clone() });
        Self { at: frame.at, values: frame.values.clone(), tables: tables.collect() }
    }
}

impl Sandbox {
    pub fn new(
        game: Arc<dyn AnyGame>,
        setup: Setup,
        journal_bytes: u64,
    ) -> Result<Self, Rejection> {
        let table = Table::new(game.start(setup.clone())?, To::PLAYERS | To::AUDIENCE);
        let seats = table.game().players().seats().map(Viewer::Player);
        Ok(Self {
            twin: Twin::of(table.game(), &*game)?,
            bot_rng: Rng::new(setup.seed).stream("bots"),
            devices: [Viewer::Audience].into_iter().chain(seats).map(|one| (one, None)).collect(),
            journal: game.header(setup).to_line(),
            journal_room: Some(journal_bytes),
            table,
            game,
        })
    }

    /// The name of each seat's team, if the game has teams.
    pub fn teams(&self) -> Vec<&'static str> {
        let players = self.table.game().players();
        let teams = players.seats().filter_map(|seat| players.team(seat));
        teams.map(|team| self.game.info().teams[team.index()]).collect()
    }

    /// `elapsed` passes after the acts. With none, time runs until someone is sent something.
    ///
    /// # Errors
    /// If the state would not survive a restart. Nothing is stored here, but a room's match is.
    pub fn play(&mut self, acts: Vec<Act>, elapsed: Option<Millis>) -> Result<Played, Rejection> {
        let mut played =
            Played { news: vec![News::default(); self.devices.len()], ..Played::default() };
        let outcome = self.run(acts, elapsed, &mut played);
        let lines = self.table.game_mut().take_journal();
        self.record(&lines, &mut played);
        outcome?;
        let game = self.table.game();
        self.twin.follow(&lines, game, &*self.game)?;

        for ((viewer, held), news) in self.devices.iter_mut().zip(&mut played.news) {
            let view = self.table.feed().document(*viewer);
            if held.as_ref() != view {
                news.patch = Some(diff_documents(held.as_ref(), view, Shortening::Truncate));
                *held = view.cloned();
            }
        }
        Ok(Played { now: game.now(), results: game.is_over().then(|| game.results()), ..played })
    }

    fn run(
        &mut self,
        acts: Vec<Act>,
        elapsed: Option<Millis>,
        played: &mut Played,
    ) -> Result<(), Rejection> {
        let now = self.table.game().now();
        for act in acts {
            let refusal = self.act(now, act, played).err();
            played.refusals.push(refusal);
            self.advance(now, played);
            self.table.game().check_save()?;
        }
        match elapsed {
            Some(elapsed) => self.advance(now + elapsed.min(LONGEST_STEP), played),
            None => {
                let is_near = |due: &Millis| *due <= now + LONGEST_STEP;
                while !played.has_output
                    && let Some(due) = self.table.deadline().filter(is_near)
                {
                    self.advance(due, played);
                }
            }
        }
        self.table.game().check_save()
    }

    fn act(&mut self, now: Millis, act: Act, played: &mut Played) -> Result<(), Rejection> {
        match act {
            Act::Action(seat, json) => {
                self.table.game_mut().input_json(now, seat, &json)?;
            }
            Act::Heading(seat, json) => {
                played.notes.extend((!self.game.is_heading(&json)).then_some(NOT_A_HEADING));
                self.table.game_mut().input_json(now, seat, &json)?;
            }
            Act::Bot(seat, is_bot) => {
                let bot = self.game.bot(now, seat, Rng::new(self.bot_rng.seed()));
                self.table.set_bot(seat, bot.filter(|_| is_bot));
            }
        }
        Ok(())
    }

    /// Stops at each deadline, since the feed keeps only each group's latest frame.
    fn advance(&mut self, to: Millis, played: &mut Played) {
        self.step(self.table.game().now(), played);
        while let Some(due) = self.table.deadline().filter(|&due| due < to) {
            self.step(due, played);
        }
        self.step(to, played);
    }

    fn step(&mut self, to: Millis, played: &mut Played) {
        let mut has_frame = false;
        self.table.advance_documents(to, &mut |_, output| {
            played.has_output = true;
            match output {
                Output::View(..) => {}
                Output::Event(to, json) => {
                    for ((viewer, _), news) in self.devices.iter().zip(&mut played.news) {
                        news.events.extend(to.contains(*viewer).then(|| json.into()));
                    }
                }
                Output::Frame(_) => has_frame = true,
            }
        });
        if has_frame {
            self.hand_out_frames(played);
        }
    }

    fn hand_out_frames(&self, played: &mut Played) {
        let first = played.frames.len();
        let mut groups = Vec::new();
        for ((viewer, _), news) in self.devices.iter().zip(&mut played.news) {
            let Some(frame) = self.table.feed().frame_for(*viewer) else { continue };
            let known = groups.iter().position(|&group| group == frame.group);
            news.frames.push(first + known.unwrap_or(groups.len()));
            if known.is_none() {
                groups.push(frame.group);
                played.frames.push(Drawn::of(frame));
            }
        }
    }

    /// As in a room, the match plays on when its journal is full.
    fn record(&mut self, lines: &str, played: &mut Played) {
        let Some(room) = self.journal_room else { return };
        self.journal_room = room.checked_sub(lines.len() as u64);
        match self.journal_room {
            Some(_) => self.journal += lines,
            None => played.notes.push(JOURNAL_FULL),
        }
    }
}
