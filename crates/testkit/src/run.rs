//! A match that remembers what was done to it, so that any failure comes with its journal.

use std::rc::Rc;
use std::sync::Arc;

use serde::Serialize;
use shindig_core::{
    Act, AnyMatch, Checksum, Feed, Frame, Game, Header, Match, Millis, Output, Pack, Rejection,
    Seat, To, Viewer,
};

use crate::failure::{Check, Failure, catch};
use crate::message::{Body, Message};
use crate::sent::Sent;
use crate::{frames, unordered};

pub type SharedPack<G> = Arc<Pack<<G as Game>::Content>>;

/// One step of a match: an act or, without one, the passing of time.
#[derive(Clone, Debug)]
pub struct Moment {
    pub at: Millis,
    pub act: Option<Act<String>>,
}

impl Moment {
    pub fn wait(at: Millis) -> Rc<Self> {
        Rc::new(Self { at, act: None })
    }

    pub fn act(at: Millis, act: Act<String>) -> Rc<Self> {
        Rc::new(Self { at, act: Some(act) })
    }

    pub fn input(&self) -> Option<(Seat, &str)> {
        match &self.act {
            Some(Act::Input(seat, json)) => Some((*seat, json)),
            _ => None,
        }
    }

    /// Its journal line. The engine's own journal leaves out what it refused or never finished.
    pub fn line(&self) -> Option<String> {
        Some(self.borrowed_act()?.to_line(self.at))
    }

    fn borrowed_act(&self) -> Option<Act<&str>> {
        Some(match self.act.as_ref()? {
            Act::Input(seat, json) => Act::Input(*seat, json.as_str()),
            &Act::Presence(seat, change) => Act::Presence(seat, change),
            Act::Join(name) => Act::Join(name.clone()),
            &Act::End(end) => Act::End(end),
        })
    }
}

/// Cloning a run forks the match.
#[derive(Clone)]
pub struct Run<G: Game> {
    pub game: Match<G>,
    pub feed: Feed,
    pub header: Rc<Header>,
    pub history: Vec<Rc<Moment>>,
    /// The journal lines that the engine wrote during the last moment.
    pub written: String,
    pack: SharedPack<G>,
}

impl<G: Game> Run<G> {
    pub fn start(header: Rc<Header>, pack: SharedPack<G>) -> Result<Self, Failure> {
        let fail = |check, message| Failure { check, message, journal: header.to_line() };
        let game = catch(|| Match::with_pack(header.setup(), pack.clone()))
            .map_err(|panic| fail(Check::Panic, format!("starting {panic}")))?
            .map_err(|refusal| fail(Check::Start, format!("it would not start: {refusal}")))?;
        Ok(Self {
            game,
            feed: Feed::default(),
            header,
            history: Vec::new(),
            written: String::new(),
            pack,
        })
    }

    pub fn started_again(&self) -> Result<Self, Failure> {
        Self::start(self.header.clone(), self.pack.clone())
    }

    /// A fork whose output is drawn for `watched` alone.
    pub fn watched_by(&self, watched: impl Into<To>) -> Self {
        let mut fork = self.clone();
        fork.feed.watch(watched.into());
        fork
    }

    /// The same, once `viewer` has been sent the view as it is now, and the frame that later ids
    /// follow on from.
    pub fn joined_by(&self, viewer: Viewer) -> Result<Self, Failure> {
        let mut fork = self.watched_by(viewer);
        fork.play(&Moment::wait(self.game.now()), &mut |_, _| {})?;
        Ok(fork)
    }

    pub fn fail(&self, check: Check, message: impl AsRef<str>) -> Failure {
        let lines = self.history.iter().filter_map(|moment| moment.line());
        Failure {
            check,
            message: format!("at {} ms, {}", self.game.now().0, message.as_ref()),
            journal: [self.header.to_line()].into_iter().chain(lines).collect(),
        }
    }

    /// Reads from the match, turning a panic into a failure.
    pub fn read<T>(&self, read: impl FnOnce(&Match<G>) -> T) -> Result<T, Failure> {
        catch(|| read(&self.game)).map_err(|panic| self.fail(Check::Panic, panic))
    }

    pub fn checksum(&self) -> Result<Checksum, Failure> {
        self.read(Match::checksum)
    }

    /// Fails if `value` would be written in another order by another run.
    pub fn check_order(&self, name: &str, value: &impl Serialize) -> Result<(), Failure> {
        unordered::flaw(name, value).map_or(Ok(()), |flaw| Err(self.fail(Check::Replay, flaw)))
    }

    /// A newly drawn view.
    pub fn view(&self, viewer: Viewer) -> Result<String, Failure> {
        self.read(|game| serde_json::to_string(&game.view(viewer)).expect("a view is JSON"))
    }

    pub fn viewers(&self) -> impl Iterator<Item = Viewer> + use<G> {
        To::ALL.viewers(self.game.players().count())
    }

    /// Plays a moment as a host would, stopping at each deadline. Gives the refusal, if any.
    pub fn play(
        &mut self,
        moment: &Rc<Moment>,
        send: &mut dyn FnMut(Millis, Sent),
    ) -> Result<Option<Rejection>, Failure> {
        self.history.push(moment.clone());
        let Self { game, feed, written, .. } = self;
        let mut collect = |game: &mut Match<G>| {
            let now = game.now();
            let mut has_frames = false;
            feed.collect_documents(game, &mut |output| match output {
                Output::View(viewer, view) => send(now, Sent::View(viewer, view)),
                Output::Event(to, json) => send(now, Sent::Event(to, json)),
                Output::Frame(_) => has_frames = true,
            });
            if has_frames {
                send(now, Sent::Frames(feed));
            }
        };
        let outcome = catch(|| {
            collect(game);
            while let Some(due) = game.deadline().filter(|&due| due <= moment.at) {
                game.advance(due);
                collect(game);
            }
            let refusal = apply(game, moment);
            collect(game);
            *written = game.take_journal();
            refusal
        });
        outcome.map_err(|panic| self.fail(Check::Panic, panic))
    }

    /// Plays a moment in one step of time, drawing nothing.
    pub fn play_unwatched(&mut self, moment: &Rc<Moment>) -> Result<(), Failure> {
        self.history.push(moment.clone());
        catch(|| drop(apply(&mut self.game, moment)))
            .map_err(|panic| self.fail(Check::Panic, panic))
    }

    /// Plays a moment, and gives everything that `viewer` is sent.
    pub fn show(&mut self, moment: &Rc<Moment>, viewer: Viewer) -> Result<Vec<Message>, Failure> {
        let mut sent = Vec::new();
        let was_over = self.game.is_over();
        let refusal =
            self.play(moment, &mut |at, output| sent.extend(Message::of(at, output, viewer)))?;
        let at = self.game.now();
        if moment.input().is_some_and(|(seat, _)| viewer.sees_secrets_of(seat)) {
            sent.extend(refusal.map(|refusal| Message { at, body: Body::Rejected(refusal) }));
        }
        if self.game.is_over() && !was_over {
            sent.push(Message { at, body: Body::Results(self.read(Match::results)?.into()) });
        }
        Ok(sent)
    }

    /// What `viewer` would be sent on connecting now. The frame is a newly drawn one, as it is after
    /// a restart or when nobody else of their group is there.
    pub fn snapshot(&self, viewer: Viewer) -> Result<Vec<Message>, Failure> {
        let may_chat = self.read(|game| game.may_chat(viewer))?;
        let mut bodies = vec![Body::View(self.view(viewer)?.into()), Body::MayChat(may_chat)];
        if self.feed.frame().is_some() {
            let group = G::INFO.frame_sharing.group_of(viewer, self.game.players());
            let mut frame = Frame::default();
            self.read(|game| game.write_frame(group, &mut frame))?;
            bodies.push(Body::Frame(frames::as_first_seen(frame)));
        }
        Ok(bodies.into_iter().map(|body| Message { at: self.game.now(), body }).collect())
    }

    /// Replaces the match with what comes back from saving it. The feed stays, so that entities
    /// keep their ids and can be compared with those of a match that was not restored.
    pub fn save_and_restore(&mut self) -> Result<(), Failure> {
        self.check_order("state", self.game.game())?;
        let restored = self.read(|game| Match::restore(&game.save(), self.pack.clone()))?;
        let fail = |finding: String| {
            let cause = self.game.check_save().err().map(|fault| format!("\n{}", fault.message));
            self.fail(Check::Restore, finding + &cause.unwrap_or_default())
        };
        let restored = restored.map_err(|refusal| fail(refusal.message.into()))?;
        if self.checksum()? != restored.checksum() {
            return Err(fail("restoring the match changed it".into()));
        }
        self.game = restored;
        // A restored match offers its frame again, for those who reconnect.
        catch(|| self.game.take_frame(&mut Default::default()))
            .map(drop)
            .map_err(|panic| self.fail(Check::Panic, panic))
    }
}

fn apply(game: &mut dyn AnyMatch, moment: &Moment) -> Option<Rejection> {
    game.advance(moment.at);
    game.apply(moment.at, &moment.borrowed_act()?).err()
}
