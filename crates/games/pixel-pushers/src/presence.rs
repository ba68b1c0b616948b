//! Players who come and go.

use shindig_core::{Context, Millis, Presence, Seat};
use shindig_physics::Vec2;

use crate::state::{Phase, Tally};
use crate::versions::TEAM_SINCE;
use crate::{PixelPushers, Pusher};

const GHOST_AFTER: Millis = Millis::seconds(10);

/// Whether others must start clear of this seat's pusher.
pub(crate) fn takes_room(seat: Seat, cx: &Context<PixelPushers>) -> bool {
    cx.rules_version < TEAM_SINCE || !cx.players.has_left(seat)
}

impl PixelPushers {
    pub(crate) fn note_presence(&mut self, seat: Seat, change: Presence, cx: &mut Context<Self>) {
        match change {
            Presence::Join => self.add_latecomer(cx),
            Presence::Disconnect => {
                self.world.pushers[seat.index()].heading = Vec2::ZERO;
                self.fading.push((cx.now + GHOST_AFTER, seat));
            }
            Presence::Reconnect => {
                self.fading.retain(|&(_, fading)| fading != seat);
                self.world.pushers[seat.index()].is_ghost = false;
            }
            Presence::Leave => self.make_ghost(seat, cx),
        }
    }

    fn add_latecomer(&mut self, cx: &mut Context<Self>) {
        let came_too_late = cx.rules_version >= TEAM_SINCE && self.is_played_out();
        self.tallies.push(Tally { came_too_late, ..Tally::default() });
        self.world.add(Pusher::default(), self.course(cx.content), |seat| takes_room(seat, cx));
        cx.send_frame();
    }

    pub(crate) fn make_ghost(&mut self, seat: Seat, cx: &mut Context<Self>) {
        self.fading.retain(|&(_, fading)| fading != seat);
        let pusher = &mut self.world.pushers[seat.index()];
        pusher.is_ghost = true;
        pusher.heading = Vec2::ZERO;
        if let Phase::Active { flips, .. } = &mut self.phase {
            flips.excuse(seat, &mut self.tallies, cx);
        }
    }
}
