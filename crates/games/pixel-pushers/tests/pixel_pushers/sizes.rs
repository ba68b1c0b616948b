//! Scripts import the sizes from one generated file. A view could not bring them to the history
//! page, which has only the stored log.

use shindig_pixel_pushers::{
    ATTRACTION_RADIUS, BALL_RADIUS, FIELD, PUSHER_RADIUS, WAYPOINT_RADIUS,
};

#[test]
fn the_scripts_have_the_sizes_of_the_rules() {
    let width = FIELD.width;
    let height = FIELD.height;
    let wanted = format!(
        "// Generated from src/sizes.rs. A test of this crate fails, and prints the new text, when \
         they differ.\n\n\
         export const FIELD = {{ width: {width}, height: {height} }};\n\
         export const BALL_RADIUS = {BALL_RADIUS};\n\
         export const PUSHER_RADIUS = {PUSHER_RADIUS};\n\
         export const WAYPOINT_RADIUS = {WAYPOINT_RADIUS};\n\
         export const ATTRACTION_RADIUS = {ATTRACTION_RADIUS};\n"
    );
    let written = include_str!("../../screens/sizes.js");
    assert!(written.lines().eq(wanted.lines()), "screens/sizes.js must be:\n{wanted}");
}
