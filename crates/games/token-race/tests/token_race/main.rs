//! Token Race, played through the engine as a host would.

mod bots;
mod fairness;
mod motion;
mod presence;
mod round;
mod tokens;
