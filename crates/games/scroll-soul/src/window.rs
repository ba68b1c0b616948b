//! The part of the course that one viewer is sent.

use serde::{Deserialize, Serialize};

use crate::STAGE;

/// The course exists this far above the highest screen.
pub(crate) const GENERATE_AHEAD: f32 = 400.0;
/// It is dropped this far below the view's bottom edge.
pub(crate) const CULL_BEHIND: f32 = 200.0;
/// More than a jump, so that hopping on the spot sends nothing twice.
const SLACK: f32 = 100.0;

/// Follows a screen in steps. It always covers the screen, and stays clear of the ends of the
/// course, so a view changes when its window moves and not when a tier is added or dropped.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Window(f32);

impl Window {
    /// Keeps up with a screen whose top is at `camera_y`, and says whether that took a step.
    pub fn follow(&mut self, camera_y: f32) -> bool {
        let strayed = (camera_y - self.0).abs() >= SLACK;
        if strayed {
            self.0 = camera_y;
        }
        strayed
    }

    pub fn top(self) -> f32 {
        self.0 - (GENERATE_AHEAD - SLACK)
    }

    pub fn bottom(self) -> f32 {
        self.0 + STAGE.height as f32 + (CULL_BEHIND - SLACK)
    }
}
