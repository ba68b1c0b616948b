//! What a client reads. Each line is taken as a message from a server, which is applied or refused,
//! and as a document, which the patch from the line before must give exactly.

use serde_json::Value;
use shindig_protocol::{Mirror, diff};

/// A message wraps a document twice, and `serde_json` reads 128 levels.
const MAX_DEPTH: usize = 120;

pub fn check(data: &[u8]) {
    let mut misled = Mirror::default();
    let mut follower = Mirror::default();
    for line in data.split(|&byte| byte == b'\n') {
        _ = misled.text(line);
        let document = serde_json::from_slice::<Value>(line).ok();
        let Some(document) = document.filter(|it| depth(it) <= MAX_DEPTH) else { continue };
        let new = document.to_string();
        let patch = diff(&follower.view.to_string(), &new);
        assert!(patch.len() <= new.len() + 2, "{patch} is longer than sending it whole");
        follower.text(format!(r#"{{"view":{patch}}}"#).as_bytes()).unwrap();
        assert_eq!(follower.view, document, "after {patch}");
    }
    misled.text(br#"{"view":[7]}"#).unwrap();
    assert_eq!(misled.view, 7, "a snapshot mends anything");
}

fn depth(value: &Value) -> usize {
    let deepest = match value {
        Value::Array(items) => items.iter().map(depth).max(),
        Value::Object(fields) => fields.values().map(depth).max(),
        _ => return 0,
    };
    1 + deepest.unwrap_or_default()
}
