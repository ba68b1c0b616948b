//! Plays a match for the first time, and checks its output on the way.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;
use shindig_core::{
    Act, AnyBot, AnyGame, Document, Game, Match, Millis, Output, Rng, Seat, To, Viewer,
};

use crate::failure::{Check, Failure, catch};
use crate::inputs::Inputs;
use crate::message::Message;
use crate::played::Played;
use crate::run::{Moment, Run};
use crate::sent::Sent;
use crate::{crowd, probe};

/// A match that is still going after this long is taken never to end.
const LONGEST_MATCH: Millis = Millis::seconds(6 * 60 * 60);
/// Every view is checked for staleness after each of this many moments; later, a sample is.
const MOMENTS_CHECKED_IN_FULL: usize = 60;

/// How the players behave.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Nobody does anything.
    Idle,
    /// Bots play.
    Calm,
    /// Bots play, and about this often somebody comes, goes or sends something odd.
    Rough(Millis),
}

/// What the matches of one check share.
pub struct Fixture {
    pub game: Arc<dyn AnyGame>,
    /// What players send in a game without a bot.
    pub samples: Vec<Value>,
    pub inputs: Inputs,
    pub accepted: u64,
}

pub fn play_match<G: Game>(
    opening: Run<G>,
    style: Style,
    fixture: &mut Fixture,
    rng: &mut Rng,
) -> Result<Played<G>, Failure> {
    let viewers: Vec<_> = opening.viewers().collect();
    let played = Played {
        ending: opening.watched_by(To::ALL),
        journal: opening.header.to_line(),
        witness: *rng.pick(&viewers).expect("there is always an audience"),
        witnessed: Vec::new(),
        phases: BTreeMap::new(),
        opening,
    };
    let mut play =
        Play { played, style, fixture, rng, bots: BTreeMap::new(), phase: String::new() };
    play.run_to_the_end()?;
    Ok(play.played)
}

struct Play<'a, G: Game> {
    played: Played<G>,
    style: Style,
    fixture: &'a mut Fixture,
    rng: &'a mut Rng,
    bots: BTreeMap<Seat, Box<dyn AnyBot>>,
    phase: String,
}

impl<G: Game> Play<'_, G> {
    fn run(&self) -> &Run<G> {
        &self.played.ending
    }

    fn run_to_the_end(&mut self) -> Result<(), Failure> {
        self.step(Moment::wait(Millis::ZERO), false)?;
        let mut disruption_at = self.next_disruption();
        while !self.run().game.is_over() {
            let bots = self.bots.values().map(|bot| bot.deadline());
            let due =
                Millis::earliest(bots.chain([self.run().read(Match::deadline)?, disruption_at]));
            let Some(due) = due.filter(|&due| due <= LONGEST_MATCH) else {
                let message = "the match has not ended and, within 6 hours, will not; \
                               every phase needs a deadline that leads on";
                return Err(self.run().fail(Check::Ending, message));
            };
            let now = due.max(self.run().game.now());
            self.step(Moment::wait(now), false)?;
            self.let_bots_act(now)?;
            if disruption_at.is_some_and(|at| at <= now) {
                self.disrupt(now)?;
                disruption_at = self.next_disruption();
            }
        }
        Ok(())
    }

    fn next_disruption(&mut self) -> Option<Millis> {
        let Style::Rough(Millis(pace)) = self.style else { return None };
        Some(self.run().game.now() + Millis(u64::from(self.rng.below(2 * pace as u32)) + 1))
    }

    fn disrupt(&mut self, now: Millis) -> Result<(), Failure> {
        let game = &self.played.ending.game;
        if self.rng.chance(0.5) {
            let act = probe::coming_or_going(game, 0.05, self.rng);
            return self.step(Moment::act(now, act), false).map(drop);
        }
        let act = Act::Input(probe::any_seat(game, self.rng), self.fixture.inputs.any(self.rng));
        self.step(Moment::act(now, act), true).map(drop)
    }

    fn let_bots_act(&mut self, now: Millis) -> Result<(), Failure> {
        for seat in self.run().game.players().seats() {
            let Some(bot) = self.bots.get_mut(&seat) else { continue };
            if self.played.ending.game.is_over() || bot.deadline().is_none_or(|due| due > now) {
                continue;
            }
            let input = catch(|| bot.act(now)).map_err(|panic| {
                self.run().fail(Check::Panic, format!("the bot in seat {} {panic}", seat.0))
            })?;
            let Some(input) = input else { continue };
            let is_heading = serde_json::from_str(&input).is_ok_and(|it| G::is_heading(&it));
            let is_sampled = !is_heading || self.fixture.accepted < 100 || self.rng.chance(0.02);
            let kept = is_sampled.then(|| serde_json::from_str(&input).unwrap_or_default());
            if self.step(Moment::act(now, Act::Input(seat, input)), is_heading && is_sampled)? {
                self.fixture.accepted += 1;
                kept.into_iter().for_each(|input| self.fixture.inputs.add(input, self.rng));
            }
        }
        Ok(())
    }

    /// Plays one moment, and says whether it was accepted.
    fn step(&mut self, moment: Rc<Moment>, is_suspect: bool) -> Result<bool, Failure> {
        let Self { played, bots, phase, .. } = self;
        let Played { ending: run, witness, witnessed, .. } = played;
        let mut flaw = None;
        let mut is_eventful = false;
        let mut send = |sent: Sent| {
            witnessed.extend(Message::of(moment.at, sent, *witness));
            let unreadable = match sent {
                Sent::Event(_, json) => {
                    is_eventful = true;
                    probe::misread::<G::Event>(json).map(|flaw| format!("in an event, {flaw}"))
                }
                Sent::View(Viewer::Spectator, view) => {
                    *phase = view.read(|whole| phase_of(whole.outline()));
                    probe::misread_view::<G>(view).map(|flaw| format!("in a view, {flaw}"))
                }
                Sent::View(..) | Sent::Frames(_) => None,
            };
            flaw = flaw.take().or(unreadable);
            show_to_bots(bots, sent);
        };
        let outcome = if is_suspect {
            probe::play_checked(run, &moment, &mut send)
        } else {
            run.play(&moment, &mut |_, sent| send(sent))
        };
        // A bot panics on what it cannot read, so this comes first, as the cause.
        if let Some(flaw) = flaw {
            return Err(run.fail(Check::Json, flaw));
        }
        let is_accepted = outcome?.is_none();
        played.journal += &run.written;
        let moments = played.phases.entry(phase.clone()).or_default();
        moments.push(run.history.len() - 1);
        if moments.len().is_power_of_two() {
            run.check_order("state", run.game.game())?;
        }
        let moves_players =
            run.history.len() == 1 || moment.act.is_some() && moment.input().is_none();
        if moves_players {
            self.seat_bots()?;
        }
        self.check_views(moves_players, is_eventful)?;
        Ok(is_accepted)
    }

    fn check_views(&mut self, moves_players: bool, is_eventful: bool) -> Result<(), Failure> {
        let run = &self.played.ending;
        let in_full =
            moves_players || run.history.len() <= MOMENTS_CHECKED_IN_FULL || run.game.is_over();
        let share = if is_eventful { 0.25 } else { 0.01 };
        let players = run.game.players();
        if players.count() > crowd::CHECKED_IN_FULL {
            if !in_full && !self.rng.chance(share) {
                return Ok(());
            }
            let sample = crowd::viewers(players, To::ALL, self.rng);
            return sample.into_iter().try_for_each(|viewer| probe::view_is_fresh(run, viewer));
        }
        let mut sample = run.viewers().filter(|_| in_full || self.rng.chance(share));
        sample.try_for_each(|viewer| probe::view_is_fresh(run, viewer))
    }

    /// Gives each connected seat a bot. One who returns gets a new bot, which starts from the view.
    fn seat_bots(&mut self) -> Result<(), Failure> {
        let run = &self.played.ending;
        let players = run.game.players();
        let now = run.game.now();
        self.bots.retain(|&seat, _| players.is_connected(seat));
        for seat in players.connected().filter(|_| self.style != Style::Idle) {
            if self.bots.contains_key(&seat) {
                continue;
            }
            let viewer = Viewer::Player(seat);
            let rng = Rng::new(self.rng.seed());
            let mut bot = self.fixture.game.bot(now, seat, rng.clone()).unwrap_or_else(|| {
                Box::new(SampleBot { samples: self.fixture.samples.clone(), rng, due: now })
            });
            let view = run.feed.document(viewer).map(|view| Output::View(viewer, view));
            let snapshot = view.into_iter().chain(run.feed.frame_for(viewer).map(Output::Frame));
            run.read(|_| snapshot.for_each(|output| bot.see_document(output)))?;
            self.bots.insert(seat, bot);
        }
        Ok(())
    }
}

fn show_to_bots(bots: &mut BTreeMap<Seat, Box<dyn AnyBot>>, sent: Sent) {
    let seats = match sent {
        Sent::View(Viewer::Player(seat), _) => seat..=seat,
        _ => Seat(0)..=Seat(u8::MAX),
    };
    for (&seat, bot) in bots.range_mut(seats) {
        if let Some(output) = sent.to(Viewer::Player(seat)) {
            bot.see_document(output);
        }
    }
}

fn phase_of(view: &str) -> String {
    #[derive(Deserialize)]
    struct Phased {
        phase: String,
    }
    serde_json::from_str(view).map(|Phased { phase }| phase).unwrap_or_default()
}

/// Stands in for the bot that a game lacks, by sending sample inputs at a person's pace.
struct SampleBot {
    samples: Vec<Value>,
    rng: Rng,
    due: Millis,
}

impl AnyBot for SampleBot {
    fn see(&mut self, _: Output) {}

    fn see_document(&mut self, _: Output<Document>) {}

    fn deadline(&self) -> Option<Millis> {
        Some(self.due)
    }

    fn act(&mut self, now: Millis) -> Option<String> {
        self.due = now + Millis(self.rng.between(200..=2000) as u64);
        self.rng.pick(&self.samples).map(Value::to_string)
    }
}
