//! Arena's rules by hand, with its bots, and under the test kit.

mod bots;
mod fog;
mod kit;
mod map;
mod moving;
mod pickups;
mod play;
mod presence;
mod results;
mod shooting;
mod sight;
