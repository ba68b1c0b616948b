//! What people do between moves: hosts keep the evening going, and anyone may chat.

use serde_json::{Value, json};
use shindig_protocol::Mirror;

use super::{Kind, Part, Tab};
use crate::agenda::Event;
use crate::checks::{Excuse, RequestKind};
use crate::games::settings;
use crate::world::{Stage, World};

/// A member's name, without the number that the room adds to tell two apart.
fn name_of(member: &Value) -> &str {
    member["name"].as_str().unwrap().split(' ').next().unwrap()
}

fn members(room: &Value) -> &[Value] {
    room["members"].as_array().map_or(&[], Vec::as_slice)
}

fn is_host(tab: &Tab) -> bool {
    let Mirror { room, you, .. } = tab.client.mirror();
    !room["host"].is_null() && room["host"] == you["member"]
}

impl World {
    pub fn glance(&mut self, number: usize) {
        let Tab { is_open: true, visitor, .. } = &self.tabs[number] else { return };
        let part = visitor.part;
        let kind = visitor.kind;
        self.later(400..=1600, Event::Glance(number));
        if matches!(part, Part::Stranger(_)) && self.rng.chance(0.1) {
            return self.close_tab(number);
        }
        if !self.tabs[number].is_welcome() {
            return;
        }
        self.release(number);
        self.ponder(number);
        // Most wait for an answer before they press anything else.
        if self.tabs[number].is_waiting() && (self.stage != Stage::Storm || self.rng.chance(0.9)) {
            return;
        }
        match kind {
            Kind::Duel => self.duel(number),
            Kind::Party if is_host(&self.tabs[number]) => self.host(number),
            Kind::Party
                if self.tabs[number].client.you()["mayResume"] == true && self.rng.chance(0.2) =>
            {
                self.command(number, json!({ "type": "pause", "paused": false }));
            }
            Kind::Party | Kind::Roster => {}
        }
        if kind != Kind::Duel && self.stage == Stage::Storm {
            self.take_part(number);
        }
    }

    /// Done by the room's host if it is theirs to do.
    pub fn act_on_a_whim(&mut self, number: usize) {
        let Tab { visitor, client, .. } = &self.tabs[number];
        let room = visitor.room;
        let member = self.rng.pick(members(client.room())).cloned();
        let is_its_host = |tab: &Tab| tab.is_welcome() && tab.visitor.room == room && is_host(tab);
        let host = self.tabs.iter().position(is_its_host).filter(|_| self.rng.chance(0.7));
        let Some((host, member)) = host.zip(member) else {
            if self.rng.chance(0.4) {
                self.checks.excuse(&visitor.name, Excuse::LosesSeat);
                self.request(number, "command", "{}", RequestKind::Chat);
                self.command(number, json!({ "type": "leave" }));
            }
            return;
        };
        match self.rng.below(20) {
            0 => self.command(host, json!({ "type": "endMatch" })),
            1 => self.command(host, json!({ "type": "abort" })),
            2 => self.command(host, json!({ "type": "addBot" })),
            3 => self.command(host, json!({ "type": "lock", "locked": true })),
            4..7 => self.command(host, json!({ "type": "pause", "paused": true })),
            7..9 => self.command_at(host, "kick", &member, Some(Excuse::LosesSeat)),
            9..11 => self.command_at(host, "handOver", &member, None),
            11..14 if name_of(&member).starts_with('W') => {
                self.command_at(host, "seat", &member, Some(Excuse::Plays))
            }
            _ => self.command_at(host, "nameSpectator", &member, Some(Excuse::Spectates)),
        }
    }

    fn command_at(&mut self, host: usize, command: &str, member: &Value, excuse: Option<Excuse>) {
        if let Some(excuse) = excuse {
            self.checks.excuse(name_of(member), excuse);
        }
        let command = json!({ "type": command, "member": member["id"] });
        self.request(host, "command", &command.to_string(), RequestKind::AtMember);
    }

    fn take_part(&mut self, number: usize) {
        let Mirror { room, view, .. } = self.tabs[number].client.mirror();
        if self.rng.chance(0.01) {
            self.request(number, "command", "{}", RequestKind::Chat);
        } else if room["phase"] == "INSTRUCTIONS" {
            self.command(number, json!({ "type": "ready" }));
        } else if let Some(candidate) = room["candidates"].get(0) {
            self.command(number, json!({ "type": "vote", "game": candidate["game"] }));
        } else if let Some(mine) = view["myRanking"].as_array().filter(|_| self.rng.chance(0.1)) {
            // The bot only ever submits, but people drag things about first.
            let mut ranking = mine.clone();
            self.rng.shuffle(&mut ranking);
            let input = json!({ "type": "RF_UPDATE_RANKING", "ranking": ranking });
            self.send_input(number, input.to_string());
        }
    }

    fn host(&mut self, number: usize) {
        let room = self.tabs[number].client.room();
        let players = || members(room).iter().filter(|member| member["role"] == "player");
        let here = || players().filter(|member| member["connected"] == true);
        let dropped = players().find(|member| member["connected"] == false);
        let is_slow = self.rng.chance(0.7);
        let has_enough = here().count() >= 3;
        if let Some(dropped) = dropped.filter(|_| self.stage == Stage::Storm && !is_slow) {
            // A player with a watcher's name may be a stranger who took it, and was seated.
            let name = Some(name_of(dropped)).filter(|name| !name.starts_with('W'));
            if let Some(twin) = here().find(|member| Some(name_of(member)) == name) {
                let command =
                    json!({ "type": "giveBack", "from": dropped["id"], "to": twin["id"] });
                return self.request(
                    number,
                    "command",
                    &command.to_string(),
                    RequestKind::AtMember,
                );
            }
            if room["phase"] == "PLAYING" && self.rng.chance(0.1) {
                let dropped = dropped.clone();
                return self.command_at(number, "standIn", &dropped, Some(Excuse::HasStandIn));
            }
        }
        let command = match room["phase"].as_str().unwrap() {
            _ if room["locked"] == true && !is_slow => json!({ "type": "lock", "locked": false }),
            "PLAYING" if is_slow || room["match"]["paused"] != "host" => return,
            "PLAYING" => json!({ "type": "pause", "paused": false }),
            "WAITING" | "ROUND_RESULTS" if self.stage != Stage::Storm => return,
            "WAITING" | "ROUND_RESULTS" => match self.rng.below(30) {
                _ if !has_enough => json!({ "type": "addBot" }),
                0 => json!({ "type": "callVote" }),
                1 => json!({ "type": "endParty" }),
                _ => return self.start_a_match(number),
            },
            _ if is_slow => return,
            _ => json!({ "type": "skip" }),
        };
        self.command(number, command);
    }

    fn start_a_match(&mut self, host: usize) {
        let game = self.any_game();
        let settings = settings(&**game, &mut self.rng);
        self.command(host, json!({ "type": "pickGame", "game": game.info().id }));
        self.command(host, json!({ "type": "setSettings", "settings": settings }));
        self.command(host, json!({ "type": "start" }));
    }

    fn duel(&mut self, number: usize) {
        let Tab { client, visitor, .. } = &self.tabs[number];
        let Mirror { room, you, .. } = client.mirror();
        let me = &room["players"][you["seat"].as_u64().unwrap() as usize];
        let invitation = you["invitation"].as_str();
        if let Some(invitation) = invitation {
            self.known_rooms[self.people[visitor.person].known_room].invitation =
                Some(invitation.into());
        }
        if room["players"][1].is_null() && invitation.is_none() {
            self.command(number, json!({ "type": "newInvitation" }));
        } else if room["phase"] != "PLAYING" && me["ready"] != (self.stage == Stage::Storm) {
            self.command(number, json!({ "type": "ready", "ready": self.stage == Stage::Storm }));
        }
    }
}
