//! A game's own bot, playing a seat from the far end of a socket.

use serde_json::Value;
use shindig_client::Event;
use shindig_core::{AnyBot, AnyGame, Output, Rng, Seat, To, Viewer};
use shindig_protocol::Mirror;

use super::Tab;
use crate::checks::RequestKind;
use crate::games::game;
use crate::world::World;

pub struct Player {
    pub game: &'static dyn AnyGame,
    bot: Box<dyn AnyBot>,
    /// The match's id, and the seat.
    place: (Value, Seat),
}

impl World {
    pub fn follow_the_match(&mut self, number: usize, event: &Event) {
        let is_new = matches!(event, Event::Changed { .. }) && self.take_seat(number);
        let Tab { client, player: Some(player), .. } = &mut self.tabs[number] else { return };
        let Player { bot, place: (_, seat), .. } = player;
        match event {
            Event::Changed { view, .. } if *view || is_new => {
                let json = serde_json::to_string(client.view()).unwrap();
                bot.see(Output::View(Viewer::Player(*seat), &json.into()));
            }
            Event::Game(event) => bot.see(Output::Event(To::ALL, event.get())),
            // A bot in an action game thinks after each frame.
            Event::Frame { .. } => {
                bot.see(Output::Frame(client.frame()));
                if let Some(input) = bot.deadline().and_then(|_| bot.act(client.frame().at)) {
                    self.send_input(number, input);
                }
            }
            _ => {}
        }
    }

    /// Says whether the tab's place in a match has changed.
    fn take_seat(&mut self, number: usize) -> bool {
        let Tab { client, player, .. } = &mut self.tabs[number];
        let Mirror { room, you, .. } = client.mirror();
        let seat = you["seat"].as_u64().filter(|_| room["phase"] == "PLAYING");
        let place = seat.map(|seat| (room["match"]["id"].clone(), Seat(seat as u8)));
        if place.as_ref() == player.as_ref().map(|player| &player.place) {
            return false;
        }
        *player = place.map(|place| {
            let game = &**game(room["match"]["game"].as_str().unwrap());
            let bot = game.bot(self.agenda.now, place.1, Rng::new(self.rng.seed()));
            Player { game, bot: bot.unwrap(), place }
        });
        true
    }

    /// One in any other game thinks at its own pace.
    pub fn ponder(&mut self, number: usize) {
        let Some(Player { game, bot, .. }) = &mut self.tabs[number].player else { return };
        let now = self.agenda.now;
        let is_due = game.info().frame.is_none() && bot.deadline().is_some_and(|due| due <= now);
        if let Some(input) = is_due.then(|| bot.act(now)).flatten() {
            self.send_input(number, input);
        }
    }

    pub fn send_input(&mut self, number: usize, input: String) {
        let player = self.tabs[number].player.as_ref();
        let is_heading = player.is_some_and(|player| player.game.is_heading(&input));
        let request_kind = if is_heading { RequestKind::Heading } else { RequestKind::Action };
        self.request(number, "input", &input, request_kind);
    }
}
