//! What is fuzzed. Each target takes any bytes, and panics if something does not hold.

mod frames;
mod journals;
mod packs;
mod patches;
mod websocket;
mod wire;

use crate::heap::within_kib;

pub struct Target {
    pub name: &'static str,
    check: fn(&[u8]),
    /// How much of the heap one input may take.
    kib: usize,
    /// Whether its inputs are words and lines, which a mutation should mostly keep whole.
    pub is_text: bool,
}

pub const TARGETS: [Target; 6] = [
    Target { name: "frames", check: frames::check, kib: 16 << 10, is_text: false },
    Target { name: "journals", check: journals::check, kib: 8 << 10, is_text: true },
    Target { name: "packs", check: packs::check, kib: 8 << 10, is_text: true },
    Target { name: "patches", check: patches::check, kib: 4 << 10, is_text: true },
    Target { name: "websocket", check: websocket::check, kib: 256, is_text: false },
    Target { name: "wire", check: wire::check, kib: 8 << 10, is_text: true },
];

impl Target {
    /// Aborts the process if the input finds a fault.
    pub fn try_input(&self, input: &[u8]) {
        within_kib(self.kib, || (self.check)(input));
    }
}
