//! What connections are sent of a long list.

use serde_json::json;

use crate::world::*;

#[test]
fn a_client_is_sent_a_new_length_only_if_it_has_said_that_it_understands_one() {
    let mut world = World::party();
    let older = world.hello("Di", json!({ "truncates": false }));
    world.play(ANA, "sheets", json!({}));
    world.input(ANA, json!(["a", { "Push": [1000, "mark"] }]));
    world.input(ANA, json!(["a", { "Pop": 1 }]));
    let last_patch = |phone: usize| world[phone].all("view").pop().unwrap();
    assert_eq!(last_patch(BO), json!({ "sheets": { "a": { "length": [999] } } }));
    assert!(!last_patch(older).to_string().contains("length"));
    let late = world.hello("TV", json!({ "join": { "role": "screen" } }));
    for phone in [BO, older, late] {
        assert_eq!(world[phone].view["sheets"]["a"], json!(vec![json!([null, "mark"]); 999]));
    }
}
