//! Chooses the matches to play, and runs the checks over them.

use std::collections::BTreeSet;
use std::marker::PhantomData;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};
use shindig_core::{
    Content, Game, Header, Millis, Pack, Registry, Rng, Role, SettingValues, Settings, Setup, Team,
};

use crate::failure::{Check, Failure};
use crate::inputs::Inputs;
use crate::message::Message;
use crate::play::{Fixture, Style, play_match};
use crate::played::Played;
use crate::run::{Run, SharedPack};
use crate::secrecy::Secrecy;
use crate::{Report, Secret, contracts, crowd, keys, probe, results, settings, upgrades};

const DISRUPTIONS_IN_A_MATCH: u64 = 40;

/// The checks for game `G`, with their options. The same options always play the same matches.
pub struct Kit<G: Game> {
    seeds: Range<u64>,
    players: RangeInclusive<u8>,
    settings: SettingValues,
    pack: Option<String>,
    samples: Vec<Value>,
    game: PhantomData<G>,
}

impl<G: Game> Kit<G> {
    /// One seed, every player count or a few of very many, random settings, teams and roles, and the
    /// built-in pack.
    pub fn new() -> Self {
        Self {
            seeds: 0..1,
            players: G::INFO.min_players..=G::INFO.max_players,
            settings: SettingValues::new(),
            pack: None,
            samples: Vec::new(),
            game: PhantomData,
        }
    }

    /// Plays a whole set of matches for each of these seeds.
    pub fn seeds(self, seeds: Range<u64>) -> Self {
        Self { seeds, ..self }
    }

    /// Starts matches with only these numbers of players.
    pub fn players(self, players: RangeInclusive<u8>) -> Self {
        Self { players, ..self }
    }

    /// Fixes a setting that would otherwise be random.
    pub fn set(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.settings.insert(key.into(), value.into());
        self
    }

    /// Plays with this pack, as [`Pack::load`] reads it, in place of the built-in one.
    pub fn pack(self, text: &str) -> Self {
        Self { pack: Some(text.into()), ..self }
    }

    /// Adds sample inputs, typed or as JSON values. In a game without a bot, players send them at
    /// random. In any game they are used as probes, so list whatever the bot never sends.
    pub fn inputs(mut self, inputs: impl IntoIterator<Item = impl Serialize>) -> Self {
        self.samples.extend(inputs.into_iter().map(|input| json!(input)));
        self
    }

    /// Plays an idle, a calm and a rough match at each player count, and makes every [`Check`]
    /// but secrecy and recordings. Older rules are played with the fewest and the most players.
    ///
    /// # Panics
    /// If one fails, with the journal that reproduces it.
    #[track_caller]
    pub fn check(&self) -> Report {
        passed(self.try_check())
    }

    /// Checks that nothing sent to a viewer depends on `secret` before it is revealed, in calm
    /// and rough matches with the fewest and the most players.
    ///
    /// # Panics
    /// If something does, with the first message that differs; or if nothing was compared.
    #[track_caller]
    pub fn check_secret(&self, secret: &Secret<G>) -> Report {
        passed(self.try_check_secret(secret))
    }

    /// Checks that matches recorded earlier still play out as they did, so that no change alters
    /// them without a new rules version. Each is the journal that `sim --record FILE --json` wrote
    /// and the line of results that it printed. Every version that the game plays needs one.
    ///
    /// # Panics
    /// If one differs or is missing, with what to do about it.
    #[track_caller]
    pub fn check_recordings<'a>(
        &self,
        recordings: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Report {
        passed(self.try_check_recordings(recordings))
    }

    /// As [`Self::check_recordings`].
    ///
    /// # Errors
    /// The first failure.
    pub fn try_check_recordings<'a>(
        &self,
        recordings: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<Report, Failure> {
        let mut registry = Registry::new();
        registry.insert(self.load()?.1.game);
        upgrades::check(&G::INFO, &registry, recordings)
    }

    /// As [`Self::check`].
    ///
    /// # Errors
    /// The first failure.
    pub fn try_check(&self) -> Result<Report, Failure> {
        let mut report = Report::default();
        let counts = crowd::player_counts(self.players.clone());
        self.for_each_match(counts, |played, _, fixture, rng| {
            let mut registry = Registry::new();
            registry.insert(fixture.game.clone());
            results::check(&played.ending)?;
            probe::check(played, &fixture.inputs, rng, &mut report)?;
            contracts::check(played, &registry, rng)?;
            keys::check(played)?;
            report.matches += 1;
            report.phases.extend(played.phases.keys().cloned());
            report.compared += played.witnessed.len() as u64;
            report.frames += played.witnessed.iter().filter_map(Message::frame).count() as u64;
            Ok(())
        })?;
        Ok(report)
    }

    /// As [`Self::check_secret`].
    ///
    /// # Errors
    /// The first failure.
    pub fn try_check_secret(&self, secret: &Secret<G>) -> Result<Report, Failure> {
        let mut secrecy = Secrecy::new(secret);
        self.for_each_match(self.extremes(), |played, style, fixture, rng| match style {
            Style::Idle => Ok(()),
            Style::Calm | Style::Rough(_) => secrecy.check(played, &fixture.inputs, rng),
        })?;
        secrecy.finish()
    }

    fn for_each_match(
        &self,
        counts: BTreeSet<u8>,
        mut check: impl FnMut(&Played<G>, Style, &Fixture, &mut Rng) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        settings::check::<G::Settings>()?;
        let (pack, mut fixture) = self.load()?;
        let extremes = self.extremes();
        let versions = G::INFO.rules_versions().rev();
        let rounds =
            versions.flat_map(|version| self.seeds.clone().map(move |seed| (version, seed)));
        for (version, seed) in rounds {
            let rng = &mut Rng::new(seed);
            self.samples.iter().for_each(|sample| fixture.inputs.add(sample.clone(), rng));
            for &count in if version == G::INFO.rules_version { &counts } else { &extremes } {
                let mut play = |style| {
                    let setup =
                        Setup { rules_version: Some(version), ..self.setup(count, &pack, rng) };
                    let mut header = Header::new(&G::INFO, setup);
                    header.content = self.pack.as_ref().map(|_| fixture.game.pack().json.clone());
                    let opening = Run::start(Rc::new(header), pack.clone())?;
                    let played = play_match(opening, style, &mut fixture, rng)?;
                    check(&played, style, &fixture, rng).map(|()| played.ending.game.now())
                };
                play(Style::Idle)?;
                let Millis(length) = play(Style::Calm)?;
                play(Style::Rough(Millis((length / DISRUPTIONS_IN_A_MATCH).max(50))))?;
            }
        }
        if fixture.accepted == 0 {
            let message = "no input was ever accepted; give the game a bot, or the kit inputs";
            return Err(Failure::new(Check::Coverage, message));
        }
        Ok(())
    }

    fn extremes(&self) -> BTreeSet<u8> {
        [*self.players.start(), *self.players.end()].into()
    }

    fn load(&self) -> Result<(SharedPack<G>, Fixture), Failure> {
        let fail = |message| Failure::new(Check::Start, message);
        let text = self.pack.as_deref().or(G::Content::BUILT_IN);
        let text =
            text.ok_or_else(|| fail("there is no built-in pack; give the kit one".into()))?;
        let loaded = Pack::load(text).map_err(|error| fail(error.with_details()))?;
        if let Some(problem) = loaded.skipped.first() {
            return Err(fail(format!("the pack has a bad entry: {problem}")));
        }
        let registry = Registry::new().with::<G>();
        let game = registry.get(G::INFO.id).expect("it was just added");
        let game = game.with_pack(text).map_err(|error| fail(error.with_details()))?.pack;
        let samples = self.samples.clone();
        let inputs = Inputs::default();
        Ok((Arc::new(loaded.pack), Fixture { game, samples, inputs, accepted: 0 }))
    }

    fn setup(&self, count: u8, pack: &Pack<G::Content>, rng: &mut Rng) -> Setup {
        let mut setup = Setup::numbered(rng.seed(), count.into());
        setup.settings = settings::random(&G::Settings::schema(), rng);
        setup.settings.extend(self.settings.clone());
        setup.past.party_round = rng.below(6);
        for _ in 0..setup.past.party_round * 3 {
            setup.past.recent.extend(rng.pick(pack).map(|entry| entry.id().to_owned()));
        }
        // As in a lobby, the teams may be uneven, but none is left empty.
        let teams = G::INFO.teams.len();
        setup.teams = choices(count, teams, rng).map(Team).collect();
        setup.teams.iter_mut().zip(Team::all(teams)).for_each(|(chosen, team)| *chosen = team);
        rng.shuffle(&mut setup.teams);
        setup.roles = choices(count, G::INFO.roles.len(), rng).map(Role).collect();
        setup
    }
}

impl<G: Game> Default for Kit<G> {
    fn default() -> Self {
        Self::new()
    }
}

/// One of so many options for each seat or, a third of the time, none, so that the engine chooses.
fn choices(seats: u8, options: usize, rng: &mut Rng) -> impl Iterator<Item = u8> {
    let choosers = if options > 0 && rng.below(3) > 0 { seats } else { 0 };
    (0..choosers).map(move |_| rng.below(options as u32) as u8)
}

#[track_caller]
fn passed(result: Result<Report, Failure>) -> Report {
    match result {
        Ok(report) => {
            println!("{report}");
            report
        }
        Err(failure) => panic!("{failure}"),
    }
}
