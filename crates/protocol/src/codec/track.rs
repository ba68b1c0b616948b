//! What both ends know of one number.

/// A number that is expected to change as much as it did last time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Track {
    pub value: i32,
    pub slope: i32,
}

impl Track {
    pub fn still(value: i32) -> Self {
        Self { value, slope: 0 }
    }

    /// Moves on to `value`, and returns the surprise.
    pub fn follow(&mut self, value: i32) -> i32 {
        let surprise = value.wrapping_sub(self.expected());
        self.step(surprise);
        surprise
    }

    pub fn step(&mut self, surprise: i32) {
        self.slope = self.slope.wrapping_add(surprise);
        self.value = self.expected();
    }

    pub fn expected(self) -> i32 {
        self.value.wrapping_add(self.slope)
    }
}
