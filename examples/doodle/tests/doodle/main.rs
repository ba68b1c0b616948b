//! Doodle's rules by hand, under the test kit, and through the real program's sockets.

mod bots;
mod drawing;
mod guessing;
mod kit;
mod play;
mod sockets;
mod turns;
