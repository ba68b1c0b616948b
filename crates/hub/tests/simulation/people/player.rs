//! A game's own bot, playing a seat from the far end of a socket.

use serde_json::Value;
use shindig_core::{AnyBot, AnyGame, Output, Rng, Seat, To, Viewer};
use shindig_protocol::{Mirror, ServerMessage};

use super::Tab;
use crate::checks::Nature;
use crate::games::game;
use crate::world::World;

pub struct Player {
    pub game: &'static dyn AnyGame,
    bot: Box<dyn AnyBot>,
    /// The match's id, and the seat.
    place: (Value, Seat),
    heading: Option<String>,
}

impl World {
    pub fn follow_the_match(&mut self, number: usize, message: &ServerMessage) {
        let Tab { mirror: Mirror { room, you, view, .. }, player, .. } = &mut self.tabs[number];
        let mut has_new_view = message.view.is_some();
        if message.room.is_some() || message.you.is_some() {
            let seat = you["seat"].as_u64().filter(|_| room["phase"] == "PLAYING");
            let place = seat.map(|seat| (room["match"]["id"].clone(), Seat(seat as u8)));
            if place.as_ref() != player.as_ref().map(|player| &player.place) {
                has_new_view = true;
                *player = place.map(|place| {
                    let game = &**game(room["match"]["game"].as_str().unwrap());
                    let bot = game.bot(self.agenda.now, place.1, Rng::new(self.rng.seed()));
                    Player { game, bot: bot.unwrap(), place, heading: None }
                });
            }
        }
        let Some(Player { bot, place: (_, seat), heading, .. }) = player else { return };
        if has_new_view {
            let json = serde_json::to_string(view).unwrap();
            bot.see(Output::View(Viewer::Player(*seat), &json.into()));
        }
        for event in message.events.iter().flatten() {
            bot.see(Output::Event(To::ALL, event.get()));
        }
        if let Some(heading) = heading.take_if(|_| message.welcome.is_some()) {
            self.send_input(number, heading);
        }
    }

    /// A bot in an action game thinks after each frame.
    pub fn watch(&mut self, number: usize, frame: &[u8]) {
        let Tab { mirror, player, .. } = &mut self.tabs[number];
        mirror.binary(frame).unwrap();
        let Some(Player { bot, .. }) = player else { return };
        bot.see(Output::Frame(&mirror.frame));
        if let Some(input) = bot.deadline().and_then(|_| bot.act(mirror.frame.at)) {
            self.send_input(number, input);
        }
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
        let player = self.tabs[number].player.as_mut();
        match player.filter(|player| player.game.is_heading(&input)) {
            Some(player) => {
                player.heading = Some(input.clone());
                self.request(number, "input", &input, Nature::Heading);
            }
            None => self.request(number, "input", &input, Nature::Action),
        }
    }
}
