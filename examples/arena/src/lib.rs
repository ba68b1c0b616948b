//! Arena: two teams shoot it out among walls, and each sees only what its members see. Start with
//! `rules.rs`.

mod bot;
mod fog;
mod frame;
mod info;
mod input;
mod map;
mod rules;
mod scoring;
mod state;
mod tuning;
mod view;

pub use fog::Vision;
pub use frame::{Fallen, SeenBullet, SeenFighter, SeenPickup};
pub use input::{Heading, MAX_AIM};
pub use map::{Map, Pad, PickupKind, Wall};
pub use state::{Arena, Bullet, Fighter};
pub use tuning::*;
pub use view::{Event, Player, View};
