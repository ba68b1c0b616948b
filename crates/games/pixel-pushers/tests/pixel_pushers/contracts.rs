//! The engine's contracts: replay, restore and refusals.

use shindig_pixel_pushers::PixelPushers;
use shindig_testkit::Kit;

#[test]
fn the_game_passes_the_testkit() {
    Kit::<PixelPushers>::new().set("activeDuration", 45).set("totalLevels", 2).check();
}
