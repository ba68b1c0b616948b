//! A kind of room of one's own. People queue for tic-tac-toe, and the winner stays on.

mod tic_tac_toe;

use serde::{Deserialize, Serialize};
use shindig::{App, Screens};
use shindig_core::*;
use shindig_lobby::*;

const BREAK: Millis = Millis::seconds(3);

struct WinnerStays {
    /// Knows who is connected, and runs, saves and records the match.
    core: RoomCore,
    state: State,
}

/// All that this kind has to save.
#[derive(Default, Serialize, Deserialize)]
struct State {
    /// During a match, the first two have its seats.
    queue: Vec<Person>,
    next_match_at: Millis,
}

#[derive(Serialize, Deserialize)]
struct Person {
    player: PlayerId,
    member: MemberId,
    name: String,
}

#[derive(Deserialize)]
struct Join {
    name: String,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Command {
    /// Calls off a match that is waiting for someone who has gone.
    Skip,
}

impl RoomKind for WinnerStays {
    const INFO: KindInfo = KindInfo::new("winner-stays");
    type State = State;
    type Join = Join;
    type Command = Command;

    fn open(core: RoomCore) -> Result<Self, Rejection> {
        Ok(Self { core, state: State::default() })
    }

    fn restore(core: RoomCore, state: State, _: Millis) -> Self {
        Self { core, state }
    }

    fn core(&self) -> &RoomCore {
        &self.core
    }

    fn core_mut(&mut self) -> &mut RoomCore {
        &mut self.core
    }

    fn state(&self) -> &State {
        &self.state
    }

    fn on_join(&mut self, _: Millis, player: &PlayerId, join: Join) -> Result<MemberId, Rejection> {
        let queue = &mut self.state.queue;
        if let Some(person) = queue.iter().find(|person| person.player == *player) {
            return Ok(person.member);
        }
        if queue.len() == 16 {
            return Err(ErrorCode::RoomFull.fixed("The queue is full."));
        }
        let member = MemberId(queue.len() as u32);
        queue.push(Person { player: player.clone(), member, name: clean_name(&join.name, 20)? });
        Ok(member)
    }

    fn on_command(&mut self, now: Millis, _: MemberId, _: Command) -> Result<(), Rejection> {
        if self.are_both_here() {
            return Err(Rejection::WRONG_PHASE);
        }
        self.core.end_match(now, End::Aborted)
    }

    fn on_result(&mut self, now: Millis, record: &MatchRecord) {
        if let [winner] = record.results().winners()[..] {
            self.state.queue.swap(0, winner.index());
        }
        self.state.queue[1..].rotate_left(1);
        self.state.next_match_at = now + BREAK;
    }

    /// Runs after every change, and at the time that it last returned.
    fn update(&mut self, now: Millis) -> Option<Millis> {
        if self.core.is_playing() {
            self.core.set_paused(now, !self.are_both_here());
            return None;
        }
        self.state.queue.sort_by_key(|person| !self.core.is_connected(person.member));
        if self.state.next_match_at <= now && self.are_both_here() {
            let players = self.participants().into_iter().map(|seat| seat.name).collect();
            let setup = Setup { players, ..Setup::default() };
            // A server that is stopping or short of disk may refuse.
            if self.core.start_match(now, "tic-tac-toe", setup).is_err() {
                self.state.next_match_at = now + BREAK;
            }
        }
        Some(self.state.next_match_at).filter(|&at| now < at)
    }

    fn room_view(&self) -> impl Serialize {
        let names: Vec<_> = self.state.queue.iter().map(|person| &person.name).collect();
        serde_json::json!({ "queue": names, "match": self.core.play().map(Play::view) })
    }

    fn viewer_of(&self, member: MemberId) -> Viewer {
        match self.state.queue.iter().position(|person| person.member == member) {
            Some(place @ 0..2) if self.core.is_playing() => Viewer::Player(Seat(place as u8)),
            _ => Viewer::Audience,
        }
    }

    fn participants(&self) -> Vec<Participant> {
        let seated = self.state.queue.iter().take(2);
        seated.map(|person| Participant::person(person.player.clone(), &person.name)).collect()
    }

    fn players(&self) -> impl Iterator<Item = &PlayerId> {
        self.state.queue.iter().map(|person| &person.player)
    }
}

impl WinnerStays {
    fn are_both_here(&self) -> bool {
        let is_here = |person: &Person| self.core.is_connected(person.member);
        self.state.queue.get(..2).is_some_and(|both| both.iter().all(is_here))
    }
}

fn main() -> std::process::ExitCode {
    let app = App::new().game::<tic_tac_toe::TicTacToe>(Screens::NONE);
    app.configure(|config| config.room_kinds.register::<WinnerStays>()).run()
}
