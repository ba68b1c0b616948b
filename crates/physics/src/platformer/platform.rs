//! Things to stand on.

/// A one-way platform: a body passes through from below and lands from above. It keeps its
/// height, but may move sideways, change its width or vanish.
pub trait Platform {
    /// The y of its surface.
    fn top(&self) -> f32;
    /// The x of its middle at the end of `tick`.
    fn centre(&self, tick: u32) -> f32;
    /// Its width at the end of `tick`. With none, it holds nobody.
    fn width(&self, tick: u32) -> f32;
}

/// A platform that never changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ledge {
    /// The x of its middle.
    pub centre: f32,
    /// The y of its surface.
    pub top: f32,
    /// From end to end.
    pub width: f32,
}

impl Platform for Ledge {
    fn top(&self) -> f32 {
        self.top
    }

    fn centre(&self, _: u32) -> f32 {
        self.centre
    }

    fn width(&self, _: u32) -> f32 {
        self.width
    }
}
