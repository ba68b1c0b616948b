//! A match that bots played, run again without the cost of the bots.

use std::hint::black_box;

use shindig_core::{Act, AnyMatch, Feed, Game, Line, Millis, Registry, Replay, Seat, Setup, To};

use super::Step;

pub struct Recording {
    registry: Registry,
    id: &'static str,
    setup: Setup,
    journal: String,
    inputs: Vec<(Millis, Seat, String)>,
}

impl Recording {
    pub fn of<G: Game>(players: usize) -> Self {
        let registry = Registry::new().with::<G>();
        let id = G::INFO.id;
        let setup = Setup::numbered(7, players);
        let game = registry.get(id).expect("it was just added");
        let mut table = game.bot_table(setup.clone(), To::NOBODY).expect("bots can play it");
        table.advance(Millis::seconds(3600), &mut |_, _| {});
        let lines = table.game_mut().take_journal();
        let input = |line| match Line::parse(line).expect("the engine wrote it") {
            Line { at, act: Some(Act::Input(seat, json)), .. } => Some((at, seat, json.into())),
            _ => None,
        };
        let inputs = lines.lines().filter_map(input).collect();
        let journal = game.header(setup.clone()).to_line() + &lines;
        Self { registry, id, setup, journal, inputs }
    }

    /// The whole journal, pack and checksums included.
    pub fn replay(self) -> Step {
        Box::new(move || {
            black_box(Replay::verify(&self.registry, &self.journal).expect("it replays"));
        })
    }

    /// One tick, with the inputs that came since the last.
    pub fn ticks(self) -> Step {
        let mut game = self.start();
        let mut next = 0;
        Box::new(move || {
            let Some(due) = game.deadline() else { return (game, next) = (self.start(), 0) };
            while self.inputs.get(next).is_some_and(|(at, ..)| *at < due) {
                self.apply(&mut *game, &mut next);
            }
            game.advance(due);
        })
    }

    /// One input, and every player's view as JSON.
    pub fn inputs_with_views(self) -> Step {
        let mut game = self.start();
        let mut feed = Feed::new(To::PLAYERS);
        let mut next = 0;
        Box::new(move || {
            if next == self.inputs.len() {
                game = self.start();
                feed = Feed::new(To::PLAYERS);
                next = 0;
            }
            self.apply(&mut *game, &mut next);
            feed.collect(&mut *game, &mut |output| _ = black_box(output));
        })
    }

    fn start(&self) -> Box<dyn AnyMatch> {
        let game = self.registry.get(self.id).and_then(|game| game.start(self.setup.clone()));
        game.expect("it started before")
    }

    fn apply(&self, game: &mut dyn AnyMatch, next: &mut usize) {
        let (at, seat, json) = &self.inputs[*next];
        game.input_json(*at, *seat, json).expect("it was accepted before");
        *next += 1;
    }
}
