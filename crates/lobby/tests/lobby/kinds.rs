//! What a kind of room gets without asking, shown by one that does the least that it can.

use shindig_core::{ErrorCode, Millis, Outcome, Rejection, Seat, SettingValues, Setup, Viewer};
use shindig_lobby::{
    Edition, EditionId, KindInfo, Limits, MatchRecord, MemberId, Participant, Party, Placement,
    PlayerId, Room, RoomCode, RoomCore, RoomKind, RoomKinds, SavedRoom,
};

use crate::evening::{code, services};

const NOW: Millis = Millis::ZERO;

/// Plays one match after another, with these settings, for as long as it has two members.
struct Endless {
    core: RoomCore,
    state: (Vec<PlayerId>, SettingValues),
    results: usize,
}

impl RoomKind for Endless {
    const INFO: KindInfo = KindInfo::new("endless");
    type State = (Vec<PlayerId>, SettingValues);
    type Join = ();
    type Command = ();

    fn restore(core: RoomCore, state: Self::State, _: Millis) -> Self {
        Self { core, state, results: 0 }
    }

    fn core(&self) -> &RoomCore {
        &self.core
    }

    fn core_mut(&mut self) -> &mut RoomCore {
        &mut self.core
    }

    fn state(&self) -> &Self::State {
        &self.state
    }

    fn on_join(&mut self, _: Millis, player: &PlayerId, (): ()) -> Result<MemberId, Rejection> {
        self.state.0.push(player.clone());
        Ok(MemberId(self.state.0.len() as u32 - 1))
    }

    fn on_result(&mut self, _: Millis, _: &MatchRecord) {
        self.results += 1;
    }

    fn update(&mut self, now: Millis) -> Option<Millis> {
        let setup =
            Setup { settings: self.state.1.clone(), ..Setup::numbered(0, self.state.0.len()) };
        let _ = self.core.start_match(now, "plain", setup);
        None
    }

    fn room_view(&self) -> impl serde::Serialize {}

    fn viewer_of(&self, member: MemberId) -> Viewer {
        Viewer::Player(Seat(member.0 as u8))
    }

    fn participants(&self) -> Vec<Participant> {
        self.players().map(|player| Participant::person(player.clone(), "Someone")).collect()
    }

    fn players(&self) -> impl Iterator<Item = &PlayerId> {
        self.state.0.iter()
    }
}

fn empty(fault: &str) -> Endless {
    let core = RoomCore::new(Endless::INFO, "KQ7M2X".parse().unwrap(), services(Limits::default()));
    let settings = [("fault".to_owned(), fault.into())].into_iter().collect();
    Endless::restore(core, (Vec::new(), settings), NOW)
}

fn fill(mut room: Endless) -> Endless {
    for name in ["Ana", "Bo"] {
        room.admit(NOW, &name.into(), "null").unwrap();
    }
    room
}

fn no_packs(_: &EditionId) -> Option<Edition> {
    None
}

#[test]
fn its_match_is_drawn_hears_of_drops_and_is_recorded_once() {
    let mut room = fill(empty("none"));
    let sees = |room: &Endless| room.play().unwrap().feed().view(Viewer::Audience).unwrap();
    room.dropped(NOW, MemberId(1));
    assert!(sees(&room).contains(r#""connected":[0]"#), "{}", sees(&room));

    let first = room.play().unwrap().id().clone();
    room.advance(Millis::seconds(301));
    let finished = room.checkpoint().1.finished;
    assert_eq!((finished.len(), &finished[0].id, room.results), (1, &first, 1));
    assert!(!finished[0].unranked && finished[0].participants[1].player == Some("Bo".into()));
    assert_ne!(*room.play().unwrap().id(), first);
}

#[test]
fn it_is_restored_by_name_once_it_is_registered() {
    let mut room = fill(empty("none"));
    let text = serde_json::to_string(&room.checkpoint().0).unwrap();
    let saved: SavedRoom = serde_json::from_str(&text).unwrap();
    let services = services(Limits::default());
    let packs = |id: &EditionId| services.edition(&id.game).ok().cloned();

    let refusal = RoomKinds::default().restore(NOW, &saved, &services, &packs).err().unwrap();
    assert!(refusal.code == "UNKNOWN_KIND" && refusal.message.contains("endless"), "{refusal}");
    assert_eq!(code(saved.restore::<Party>(NOW, services.clone(), &packs)), "CORRUPT_SAVE");

    let kinds = RoomKinds::default().with::<Endless>().with::<Endless>();
    let restored = kinds.restore(NOW, &saved, &services, &packs).unwrap();
    assert_eq!(restored.play().unwrap().id(), room.play().unwrap().id());
    assert_eq!(code(kinds.open("endless", room.core.code(), &services)), "FORBIDDEN");
}

#[test]
fn a_match_that_cannot_be_restored_is_recorded_as_aborted() {
    let mut room = fill(empty("none"));
    let saved = room.checkpoint().0;
    let mut restored: Endless = saved.restore(NOW, services(Limits::default()), &no_packs).unwrap();
    let record = restored.checkpoint().1.finished.remove(0);
    assert_eq!((&record.id, restored.results), (room.play().unwrap().id(), 1));
    assert_eq!(record.log.final_results.reason.unwrap(), "RULES_CHANGED");
}

#[test]
fn it_closes_when_it_is_unused_or_deserted() {
    let limits = Limits::default();
    let mut unused = empty("none");
    unused.advance(limits.unused_wait);
    assert!(unused.core.is_closed() && unused.deadline().is_none());

    let mut deserted = fill(empty("none"));
    (0..2).for_each(|member| deserted.dropped(NOW, MemberId(member)));
    deserted.advance(limits.empty_wait - Millis(1));
    assert!(!deserted.core.is_closed());
    deserted.advance(limits.empty_wait);
    assert_eq!(code(deserted.admit(limits.empty_wait, &"Cy".into(), "null")), "ROOM_CLOSED");
    let last = deserted.checkpoint().1.finished.pop().unwrap();
    assert_eq!(last.log.final_results.outcome, Outcome::Aborted);
}

#[test]
fn its_matches_need_the_hosts_permit() {
    let mut room = empty("none");
    room.set_match_permit(Box::new(|| Err(ErrorCode::RateLimited.fixed("Not now."))));
    assert!(fill(room).play().is_none());
}

#[test]
fn matches_that_end_as_they_start_do_not_hold_up_the_host() {
    let mut room = fill(empty("view"));
    room.advance(Millis::seconds(10));
    assert!((10..=30).contains(&room.results), "{}", room.results);
    assert_eq!(room.checkpoint().1.finished.len(), room.results);
}

#[test]
fn a_code_tells_where_its_room_belongs() {
    let mut rng = shindig_core::Rng::new(1);
    for placement in [Placement::AnyNode, Placement::OneNode].repeat(500) {
        let code = RoomCode::draw_for(placement, &mut rng);
        assert_eq!(code.as_str().parse::<RoomCode>().unwrap().placement(), placement);
    }
}
