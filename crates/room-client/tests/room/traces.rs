//! The written traces, which the browser's client passes too. A line with a `name` creates a
//! client and each line after it is an input. Fields that an expectation leaves out are free.

use serde_json::{Value, from_value, json};
use shindig_room_client::{Client, Millis};

fn fits(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(actual), Value::Object(expected)) => expected
            .iter()
            .all(|(key, expected)| actual.get(key).is_some_and(|actual| fits(actual, expected))),
        (Value::Array(actual), Value::Array(expected)) => {
            actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, e)| fits(a, e))
        }
        _ => actual == expected,
    }
}

#[test]
fn the_client_passes_every_written_trace() {
    for trace in include_str!("../traces.jsonl").split("\n\n") {
        let mut lines = trace.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let head = lines.next().unwrap();
        let name = &head["name"];
        let options = from_value(head["options"].clone()).unwrap();
        let (mut client, effects) = Client::new(Millis::ZERO, options);
        assert!(fits(&json!(effects), &head["effects"]), "{name} began with {effects:?}");
        for step in lines {
            let now = from_value(step["at"].clone()).unwrap();
            let effects = client.handle(now, from_value(step["input"].clone()).unwrap());
            let actual = json!({
                "at": now,
                "input": step["input"],
                "effects": effects,
                "context": client.scoring_context(now),
                "deadline": client.deadline(),
            });
            assert!(fits(&actual, &step), "{name}\nexpected {step}\ngot {actual}");
        }
    }
}
