//! Joins the link, the runs, the batches and the clock, and reports to the game.

use std::mem::take;

use shindig_core::Millis;

use super::batches::Batches;
use super::clock::Clock;
use super::io::{Effect, Input, Options, Outbox, Outcome};
use super::is_due;
use super::link::Link;
use super::run::Run;
use crate::limits::{check_result, is_id};
use crate::wire::{Pickup, ServerMessage};
use crate::{Code, Connection, RunState, ScoringContext, Snapshot, Status, Surge};

/// How many runs are kept beside the active one.
const QUEUE: usize = 16;

/// One game's connection to the room.
#[derive(Clone, Debug)]
pub struct Client {
    link: Link,
    clock: Clock,
    batches: Batches,
    /// Oldest first.
    runs: Vec<Run>,
    active: Option<String>,
    /// The version and epoch of the newest snapshot.
    newest: Option<(u64, u64)>,
    surge: Option<Surge>,
    /// The connection and player that the rest of the state has been brought in line with.
    connection: Option<Connection>,
    player_tag: Option<String>,
    closed: bool,
    out: Outbox,
}

impl Client {
    /// A client that has begun to connect, and its first effects.
    pub fn new(now: Millis, options: Options) -> (Self, Vec<Effect>) {
        let mut link = Link::new(&options);
        let mut out = Outbox::default();
        if !is_id(&options.game_id) {
            link.close(Some(Code::UnknownGame), &mut out);
        } else if !is_id(&options.rules_version) {
            link.close(Some(Code::BadRulesVersion), &mut out);
        } else {
            link.connect(now, &mut out);
        }
        let mut client = Self {
            link,
            clock: Clock::default(),
            batches: Batches::new(options.nonce),
            runs: options.stored.into_iter().map(Run::restore).collect(),
            active: None,
            newest: None,
            surge: None,
            connection: None,
            player_tag: None,
            closed: false,
            out,
        };
        let effects = client.handle(now, Input::Wake);
        (client, effects)
    }

    /// Takes one input and returns what must now be done.
    pub fn handle(&mut self, now: Millis, input: Input) -> Vec<Effect> {
        if !self.closed {
            let refusal = self.apply(now, input).err();
            if !self.closed {
                self.advance(now, refusal);
            }
        }
        take(&mut self.out.effects)
    }

    /// When to send [`Input::Wake`].
    pub fn deadline(&self) -> Option<Millis> {
        let runs = self.runs.iter().map(|run| run.deadline(&self.link));
        let flush = self.batches.flush_at(&self.link, &self.runs);
        let rest = [self.link.deadline(), flush, self.batches.resend_at()];
        Millis::earliest(runs.chain(rest)).filter(|_| !self.closed)
    }

    /// What a pickup is worth now. Read it once a tick: it only compares numbers.
    pub fn scoring_context(&self, now: Millis) -> ScoringContext<'_> {
        let time = self.clock.server_time(now);
        match &self.surge {
            Some(surge)
                if self.link.is_online()
                    && (surge.starts_at_ms..surge.ends_at_ms).contains(&time) =>
            {
                ScoringContext { multiplier: 2, event_id: Some(&surge.event_id) }
            }
            _ => ScoringContext { multiplier: 1, event_id: None },
        }
    }

    /// The state of the connection and of the active run.
    pub fn status(&self) -> Status {
        self.status_of(self.active_index().map(|index| &self.runs[index]))
    }

    fn apply(&mut self, now: Millis, input: Input) -> Result<(), Code> {
        let link = &mut self.link;
        let out = &mut self.out;
        match input {
            Input::StartRun { run_id, seed } => self.start_run(now, run_id, seed),
            Input::RecordPickup { run_id, pickup_id, base_points } => {
                self.record_pickup(run_id, Pickup { pickup_id, base_points })?;
            }
            Input::FinishRun { run_id, score, duration_ticks } => {
                self.finish_run(now, &run_id, Outcome { score, duration_ticks })?;
            }
            Input::Close => {
                self.flush(now);
                self.link.close(None, &mut self.out);
                self.closed = true;
            }
            Input::Visibility { visible } => link.set_visible(now, visible, out),
            Input::Network { up: true } => link.hurry(now, out),
            Input::Network { up: false } => link.fail(now, out),
            Input::Response { id, message } if link.request == Some(id) => {
                link.answered(now, message, out);
            }
            Input::Response { id, message } => self.run_answered(now, id, message),
            Input::Opened { socket } if link.socket == Some(socket) => link.greet(out),
            Input::Lost { socket } if link.socket == Some(socket) => link.fail(now, out),
            Input::Received { socket, message } if link.socket == Some(socket) => {
                self.received(now, message);
            }
            Input::Opened { .. } | Input::Lost { .. } | Input::Received { .. } | Input::Wake => {}
        }
        Ok(())
    }

    fn start_run(&mut self, now: Millis, id: String, seed: u32) {
        self.flush(now);
        if self.active.as_ref() != Some(&id) {
            self.batches.begin_run();
        }
        self.active = Some(id.clone());
        if let Some(index) = self.active_index() {
            self.runs[index].reported = None;
            return;
        }
        let mut run = Run::new(id, seed, RunState::Registering);
        if !is_id(&run.id) {
            run.reject(Code::BadRunId, &mut self.out);
        }
        self.runs.push(run);
    }

    fn record_pickup(&mut self, run_id: String, pickup: Pickup) -> Result<(), Code> {
        pickup.check()?;
        let run = self.active_index().map(|index| &self.runs[index]);
        let run = run.filter(|run| run.id == run_id).ok_or(Code::UnknownRun)?;
        let in_play = !run.is_over() && run.result.is_none();
        let reachable = matches!(self.link.connection, Connection::Connecting | Connection::Online);
        if in_play && self.batches.is_new(&pickup) && reachable {
            self.batches.add(run_id, pickup);
        }
        Ok(())
    }

    fn finish_run(&mut self, now: Millis, id: &str, result: Outcome) -> Result<(), Code> {
        self.flush(now);
        let run = self.runs.iter_mut().find(|run| run.id == id).ok_or(Code::UnknownRun)?;
        if run.result.is_some() || run.state == RunState::Rejected {
            return Ok(());
        }
        run.result = Some(result);
        run.ended_online = self.link.is_online();
        if let Err(code) = check_result(result.score, result.duration_ticks) {
            run.reject(code, &mut self.out);
        } else if run.state == RunState::Registered {
            run.enter(RunState::Pending, &mut self.out);
            // Even if the socket is down: the page may be about to go.
            run.attempt(now, &self.link, &mut self.out);
        }
        Ok(())
    }

    fn run_answered(&mut self, now: Millis, id: u64, message: Option<ServerMessage>) {
        let Some(run) = self.runs.iter_mut().find(|run| run.request == Some(id)) else { return };
        if let Some(ServerMessage::Error {
            code: Code::SessionExpired | Code::WrongPlayer, ..
        }) = message
        {
            self.link.distrust_session(now);
        }
        run.answered(now, message, &mut self.out);
        if run.state == RunState::Pending {
            self.flush(now);
        }
    }

    fn received(&mut self, now: Millis, message: ServerMessage) {
        match message {
            ServerMessage::Snapshot { snapshot } => self.take_snapshot(now, snapshot),
            ServerMessage::Acknowledged { batch_id, .. }
            | ServerMessage::Error { batch_id: Some(batch_id), .. } => {
                self.batches.acknowledged(&batch_id);
            }
            ServerMessage::Error { code, .. } => self.link.refused(now, code, &mut self.out),
            _ => {}
        }
    }

    fn take_snapshot(&mut self, now: Millis, snapshot: Snapshot) {
        if self.newest.is_some_and(|(version, _)| snapshot.version < version) {
            return;
        }
        self.link.heard(now, snapshot.surge.is_some(), &mut self.out);
        if self.newest.is_some_and(|(_, epoch)| snapshot.progress_epoch != epoch) {
            self.batches.clear();
        }
        let newest = Some((snapshot.version, snapshot.progress_epoch));
        if self.clock.observe(now, snapshot.server_time_ms) || self.newest != newest {
            self.newest = newest;
            self.surge.clone_from(&snapshot.surge);
            self.out.effects.push(Effect::Snapshot { snapshot });
        }
    }

    fn flush(&mut self, now: Millis) {
        let epoch = self.newest.map_or(0, |(_, epoch)| epoch);
        self.batches.flush(now, epoch, &self.link, &self.runs, &mut self.out);
    }

    /// Does what is due, and what follows from the last input.
    fn advance(&mut self, now: Millis, refusal: Option<Code>) {
        self.link.wake(now, &mut self.out);
        let link_changed = self.follow_link();
        self.settle_runs(now);
        self.batches.prune(&self.runs);
        self.batches.resend(now, &mut self.out);
        if is_due(self.batches.flush_at(&self.link, &self.runs), now) {
            self.flush(now);
        }
        let refusal = refusal.or(self.link.refusal.filter(|_| link_changed));
        self.report(link_changed, refusal);
        self.runs.retain(|run| !run.is_over() || self.active.as_ref() == Some(&run.id));
    }

    /// Says whether the connection changed.
    fn follow_link(&mut self) -> bool {
        if self.player_tag != self.link.player_tag {
            let had_player = self.player_tag.is_some();
            self.player_tag.clone_from(&self.link.player_tag);
            if let Some(run) = self.active_index().map(|index| &mut self.runs[index])
                && had_player
                && matches!(run.state, RunState::Registering | RunState::Registered)
            {
                run.enter(RunState::Registering, &mut self.out);
            }
        }
        if self.connection.replace(self.link.connection) == Some(self.link.connection) {
            return false;
        }
        if self.link.is_online() {
            self.runs.iter_mut().for_each(Run::hurry);
        } else {
            self.batches.clear();
            self.clock = Clock::default();
        }
        true
    }

    fn settle_runs(&mut self, now: Millis) {
        let link = &self.link;
        let out = &mut self.out;
        let is_active = |run: &Run| self.active.as_ref() == Some(&run.id);
        for run in &mut self.runs {
            if run.state == RunState::Registering {
                let abandoned = !is_active(run) && run.result.is_none();
                if let Some(code) = link.refusal {
                    run.reject(code, out);
                } else if abandoned || (run.result.is_some() && run.is_out_of_reach(link)) {
                    run.enter(RunState::Local, out);
                }
            }
        }
        let mut queue: Vec<_> =
            self.runs.iter_mut().filter(|run| !is_active(run) && !run.is_over()).collect();
        let excess = queue.len().saturating_sub(QUEUE);
        queue.sort_by_key(|run| run.result.is_some());
        for run in queue.into_iter().take(excess) {
            run.reject(Code::QueueFull, out);
            if run.result.is_none() {
                // Nobody is waiting to hear of a run that was never finished.
                run.reported = Some(run.state);
            }
        }
        for run in &mut self.runs {
            if is_due(run.deadline(link), now) {
                run.wake(now, link, out);
            }
        }
    }

    /// Reports older runs first and the active one last, so that even a game that shows only the
    /// latest status shows the right one.
    fn report(&mut self, link_changed: bool, refusal: Option<Code>) {
        let active = self.active_index();
        let mut news = link_changed || refusal.is_some();
        let mut code = refusal;
        for index in 0..self.runs.len() {
            let run = &mut self.runs[index];
            let state = run.shown_state(&self.link);
            if run.reported.replace(state) == Some(state) {
                continue;
            }
            news = true;
            if Some(index) == active {
                code = code.or(run.code);
            } else {
                let code = run.code;
                let status = self.status_of(Some(&self.runs[index]));
                self.out.effects.push(Effect::Status { status, code });
            }
        }
        if news {
            self.out.effects.push(Effect::Status { status: self.status(), code });
        }
    }

    fn active_index(&self) -> Option<usize> {
        self.runs.iter().position(|run| self.active.as_ref() == Some(&run.id))
    }

    fn status_of(&self, run: Option<&Run>) -> Status {
        Status {
            connection: self.link.connection,
            run_id: run.map(|run| run.id.clone()),
            run_state: run.map_or(RunState::Local, |run| run.shown_state(&self.link)),
        }
    }
}
