//! Which rooms there are, and who goes to each.

use shindig_duel::{Account, Duel, Secret};
use shindig_hub::Room;
use shindig_lobby::{Party, PlayerId, RoomCode, Roster};

use super::Tab;
use crate::agenda::Event;
use crate::checks::Excuse;
use crate::games::{OWN_PACK, settings};
use crate::tally::{count, trace};
use crate::world::World;

const ROOMS_AT_ONCE: usize = 2;

/// Every cookie starts with this, and nothing else has it.
pub const COOKIE_MARK: char = '^';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Party,
    Roster,
    Duel,
}

pub struct KnownRoom {
    pub code: RoomCode,
    pub is_deserted: bool,
    /// The latest that a duellist has passed on.
    pub invitation: Option<Secret>,
}

/// What someone has come for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Player,
    Watcher,
    Screen,
    /// Uses the name and number of this tab, and has no invitation.
    Stranger(usize),
}

/// A person in one browser.
#[derive(Clone, Debug)]
pub struct Visitor {
    pub person: usize,
    pub name: String,
    pub part: Part,
    pub id: PlayerId,
    pub room: RoomCode,
    pub kind: Kind,
}

pub struct Person {
    pub known_room: usize,
    visitor: Visitor,
}

impl Visitor {
    /// Whose cookie it is.
    pub fn person_of(id: &PlayerId) -> usize {
        id.as_str().split(COOKIE_MARK).nth(1).unwrap().parse().unwrap()
    }

    /// Whether no room of this kind may let them in.
    pub fn is_uninvited(&self) -> bool {
        matches!(self.part, Part::Stranger(_)) && self.kind != Kind::Party
    }

    fn account(&self) -> Account {
        Account { id: self.id.clone(), label: self.name.clone() }
    }
}

impl World {
    pub fn keep_rooms_open(&mut self) {
        let Some(hub) = &self.server.hub else { return };
        let is_lively = |one: &&KnownRoom| !one.is_deserted && hub.room(one.code).is_some();
        for _ in self.known_rooms.iter().filter(is_lively).count()..ROOMS_AT_ONCE {
            self.open_room();
        }
    }

    /// Opens a tab for someone who has none.
    pub fn arrive(&mut self, person: usize) {
        if !self.tabs.iter().any(|tab| tab.is_open && tab.visitor.person == person) {
            self.open_tab(person);
        }
    }

    pub fn open_tab(&mut self, person: usize) {
        let Person { known_room, visitor } = &self.people[person];
        if !self.known_rooms[*known_room].is_deserted {
            self.tabs.push(Tab::new(self.agenda.now, self.tabs.len(), visitor.clone()));
            self.later(0..=300, Event::Wake(self.tabs.len() - 1));
            self.later(300..=1000, Event::Glance(self.tabs.len() - 1));
        }
    }

    /// A tab has been told to stop. Most people try again.
    pub fn turn_away(&mut self, tab: usize, code: &str) {
        self.close_tab(tab);
        let Visitor { person, part, .. } = self.tabs[tab].visitor;
        match code {
            "ROOM_CLOSED" | "ROOM_NOT_FOUND" => {}
            _ if matches!(part, Part::Stranger(_)) => {}
            "KICKED" => self.lose_cookie(person),
            _ => self.later(500..=6000, Event::Arrive(person)),
        }
    }

    /// The old browser is put away, and may be opened again.
    pub fn lose_cookie(&mut self, person: usize) {
        let visitor = &mut self.people[person].visitor;
        if visitor.kind != Kind::Party {
            return;
        }
        visitor.id = format!("{}{COOKIE_MARK}", visitor.id.as_str()).into();
        self.checks.excuse(&visitor.name, Excuse::LosesSeat);
        for tab in 0..self.tabs.len() {
            if self.tabs[tab].visitor.person == person {
                self.put_away(tab);
            }
        }
        self.open_tab(person);
    }

    pub fn send_stranger(&mut self, victim: usize) {
        let Visitor { person, name, kind, .. } = self.tabs[victim].visitor.clone();
        let stranger = self.cast(self.people[person].known_room, kind, Part::Stranger(victim));
        self.people[stranger].visitor.name = name;
    }

    pub fn desert(&mut self, known_room: usize) {
        self.known_rooms[known_room].is_deserted = true;
        for tab in 0..self.tabs.len() {
            if self.people[self.tabs[tab].visitor.person].known_room == known_room {
                self.close_tab(tab);
            }
        }
    }

    /// What a duel's page asks of the server before it connects. A stranger can only guess.
    pub fn accept_invitation(&mut self, tab: usize) {
        let visitor = &self.tabs[tab].visitor;
        if visitor.kind != Kind::Duel || self.tabs[tab].has_been_welcome {
            return;
        }
        let told = self.known_rooms[self.people[visitor.person].known_room].invitation.clone();
        let invitation = told.filter(|_| !visitor.is_uninvited());
        let hash = invitation.unwrap_or(Secret::from(visitor.room.as_str())).hash();
        let account = visitor.account();
        self.with_room(visitor.room, |duel: &mut Duel, now| duel.accept(now, &account, &hash));
    }

    fn open_room(&mut self) {
        let code = RoomCode::draw(&mut self.rng);
        let services = self.server.services.clone();
        self.known_rooms.push(KnownRoom { code, is_deserted: false, invitation: None });
        let known_room = self.known_rooms.len() - 1;
        let game = self.any_game();
        let kind = match self.rng.below(20) {
            0..4 => Kind::Duel,
            4..6 => Kind::Roster,
            _ => Kind::Party,
        };
        let players = match kind {
            Kind::Duel => 2,
            Kind::Roster => game.info().min_players.into(),
            Kind::Party if self.rng.chance(0.06) => self.rng.between(4..=17),
            Kind::Party => self.rng.between(2..=3),
        };
        trace!(self, "room {code} opens: a {kind:?} for {players}");
        let players: Vec<_> =
            (0..players).map(|_| self.cast(known_room, kind, Part::Player)).collect();
        let mut visitors = players.into_iter().map(|person| &self.people[person].visitor);
        let room: Box<dyn Room> = match kind {
            Kind::Duel => {
                let opener = visitors.next().unwrap().account();
                Box::new(Duel::new(code, services, "token-race", &opener, "first"))
            }
            Kind::Roster => {
                let settings = settings(&**game, &mut self.rng);
                let roster = Roster { settings, ..Roster::new(game.info().id) };
                let roster =
                    visitors.fold(roster, |all, one| all.player(one.id.clone(), &one.name));
                // Refused while the store is failing.
                let Ok((party, _)) = Party::for_roster(code, services, &roster) else { return };
                Box::new(party)
            }
            Kind::Party => {
                let mut party = Party::new(code, services);
                if self.rng.chance(0.3) {
                    party.set_pack(OWN_PACK.clone());
                }
                for part in [Part::Watcher, Part::Screen] {
                    if self.rng.chance(0.25) {
                        self.cast(known_room, kind, part);
                    }
                }
                Box::new(party)
            }
        };
        count(&format!("rooms: {kind:?}"));
        let room = self.sabotage.into_iter().fold(room, |room, bug| bug.wrap(room));
        self.server.hub.as_mut().expect("it is up").host(self.agenda.now, code, room).unwrap();
    }

    /// Some players come so late that a match has begun.
    fn cast(&mut self, known_room: usize, kind: Kind, part: Part) -> usize {
        let person = self.people.len();
        let room = self.known_rooms[known_room].code;
        let name = format!("{}{person}", if part == Part::Watcher { 'W' } else { 'P' });
        let id = format!("{COOKIE_MARK}{person}").into();
        self.people
            .push(Person { known_room, visitor: Visitor { person, name, part, id, room, kind } });
        let latest = if self.rng.chance(0.15) { 40_000 } else { 500 };
        self.later(0..=latest, Event::Arrive(person));
        person
    }
}
