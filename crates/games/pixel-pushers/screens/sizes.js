// Generated from src/sizes.rs. A test of this crate fails, and prints the new text, when they differ.

export const FIELD = { width: 600, height: 400 };
export const BALL_RADIUS = 20;
export const PUSHER_RADIUS = 15;
export const WAYPOINT_RADIUS = 30;
export const ATTRACTION_RADIUS = 80;
