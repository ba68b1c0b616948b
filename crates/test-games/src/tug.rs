//! A family of tugs of war that differ in their teams and roles. Each pull scores for a whole team.

use serde::{Deserialize, Serialize};
use shindig_core::*;

const TUG: GameInfo = GameInfo {
    teams: &["Red", "Blue"],
    roles: &["Puller", "Anchor"],
    team_chat: true,
    join_in_progress_policy: LateJoin::JoinImmediately,
    ..GameInfo::new("tug", "Tug", 1, 12)
};

const FAMILY: [GameInfo; 3] = [
    TUG,
    GameInfo {
        id: "three-way",
        teams: &["Green", "Gold", "Red"],
        roles: &[],
        team_chat: false,
        ..TUG
    },
    GameInfo { id: "free-for-all", teams: &[], team_chat: false, ..TUG },
];

/// Adds the whole family.
pub fn added_to(registry: Registry) -> Registry {
    registry.with::<Tug<0>>().with::<Tug<1>>().with::<Tug<2>>()
}

/// Who has pulled, in order.
#[derive(Clone, Serialize, Deserialize)]
pub struct Tug<const KIND: usize = 0>(Vec<Seat>);

impl<const KIND: usize> Game for Tug<KIND> {
    type Settings = ();
    type Content = ();
    type Input = ();
    /// Each seat's team and role.
    type View = Vec<(Option<Team>, Option<Role>)>;
    type Event = Seat;
    const INFO: GameInfo = FAMILY[KIND];

    fn start(_: &Past, _: &mut Context<Self>) -> Result<Self, Rejection> {
        Ok(Self(Vec::new()))
    }

    fn input(&mut self, seat: Seat, (): (), cx: &mut Context<Self>) -> Result<(), Rejection> {
        self.0.push(seat);
        if let Some(team) = cx.players.team(seat) {
            cx.emit(cx.players.teammates(team), seat);
        }
        Ok(())
    }

    fn view(&self, _: Viewer, Scene { players, .. }: &Scene<Self>) -> Self::View {
        players.seats().map(|seat| (players.team(seat), players.role(seat))).collect()
    }

    fn results(&self, Scene { players, .. }: &Scene<Self>) -> Results {
        let pulls = |team| self.0.iter().filter(|&&seat| players.team(seat) == team).count();
        Results::by_score(players.seats().map(|seat| pulls(players.team(seat)) as i32))
    }

    fn bot() -> Option<Box<dyn Bot<Self>>> {
        Some(Box::new(Idler))
    }
}

struct Idler;

impl<const KIND: usize> Bot<Tug<KIND>> for Idler {
    fn think(&mut self, _: &Sight<Tug<KIND>>, _: &mut Rng) -> Option<()> {
        None
    }
}
