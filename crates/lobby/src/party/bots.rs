//! Bots that the host adds as players.

use shindig_core::Rejection;

use super::places::NO_PLACE;
use super::{Party, Role};
use crate::name::Names;

const BOT_NAMES: [&str; 16] = [
    "Widget", "Gizmo", "Sprocket", "Bolt", "Dynamo", "Rivet", "Tinker", "Cog", "Flywheel", "Nut",
    "Piston", "Lever", "Magneto", "Axle", "Hinge", "Zipper",
];

impl Party {
    /// Adds as many of `count` as there are places for, and refuses if there is none.
    pub(super) fn add_bots(&mut self, count: u8) -> Result<(), Rejection> {
        let mut names = Names::of(self.state.members.iter().map(|member| &*member.name));
        for added in 0..count {
            if !self.free_a_place(Role::Player) {
                return if added == 0 { Err(NO_PLACE) } else { Ok(()) };
            }
            let name = names.take(self.next_bot_name(), self.limits().name_length);
            self.state.members.add(None, name, Role::Player);
        }
        Ok(())
    }

    pub(super) fn remove_bots(&mut self) -> Result<(), Rejection> {
        let bots = self.state.members.iter().filter(|member| member.is_bot());
        Vec::from_iter(bots.map(|bot| bot.id)).into_iter().try_for_each(|id| self.kick(id))
    }

    /// The first that nobody has, and after that each in turn, to be given a number.
    fn next_bot_name(&self) -> &'static str {
        let members = &self.state.members;
        let is_free = |name: &&str| members.iter().all(|member| member.name != *name);
        let bots = members.iter().filter(|member| member.is_bot()).count();
        BOT_NAMES.into_iter().find(is_free).unwrap_or(BOT_NAMES[bots % BOT_NAMES.len()])
    }
}
