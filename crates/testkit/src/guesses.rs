//! Makes up guesses at a secret, since a bot seldom guesses right and never nearly so.

use serde::de::DeserializeOwned;
use serde_json::Value;
use shindig_core::{Seat, Viewer};

use crate::changes::{Change, leaves};

/// A field of a real input that a guess could go in: any text, or an input's only number.
pub struct Slot {
    input: Value,
    pointer: String,
    usual: Value,
}

/// One guess for each copy of a match, both as good as each other.
pub struct Guess {
    pub seat: Seat,
    /// As JSON.
    pub inputs: [String; 2],
    /// The secret that each is aimed at.
    pub answers: [Value; 2],
    /// What each says, unless the viewer is the one who says it.
    pub unknown_to_viewer: Option<[Value; 2]>,
}

impl Slot {
    pub fn all<Input: DeserializeOwned>(inputs: Vec<Value>) -> Vec<Self> {
        let mut slots = Vec::new();
        for input in inputs {
            let numbers = leaves(&input).filter(|(_, value)| value.is_number()).count();
            for (path, usual) in leaves(&input) {
                if path.contains('[') || usual.is_number() && numbers > 1 {
                    continue;
                }
                let slot = Self { input: input.clone(), pointer: path.replace('.', "/"), usual };
                // An enum's tag is text too.
                let is_tag = || serde_json::from_str::<Input>(&slot.filled(&"?".into())).is_err();
                if slot.usual.is_number() || !is_tag() {
                    slots.push(slot);
                }
            }
        }
        slots
    }

    pub fn fits(&self, answer: &Value) -> bool {
        self.usual.is_number() == answer.is_number()
    }

    pub fn filled(&self, value: &Value) -> String {
        let mut input = self.input.clone();
        if let Some(field) = input.pointer_mut(&self.pointer) {
            *field = value.clone();
        }
        input.to_string()
    }

    /// The right guess, some near misses, and the input as it was.
    pub fn guesses(&self, answer: &Change, seat: Seat, viewer: Viewer) -> Vec<Guess> {
        let answers = [answer.from.clone(), answer.to.clone()];
        let is_own = viewer.seat() == Some(seat);
        let mut said = vec![answers.clone(), [self.usual.clone(), self.usual.clone()]];
        said.extend(near_misses(&answer.from).zip(near_misses(&answer.to)).map(<[_; 2]>::from));
        // Whoever says the secret knows it.
        said.retain(|said| !is_own || *said != answers);
        let guess = |said: [Value; 2]| Guess {
            seat,
            inputs: said.each_ref().map(|value| self.filled(value)),
            answers: answers.clone(),
            unknown_to_viewer: (!is_own).then_some(said),
        };
        said.into_iter().map(guess).collect()
    }
}

/// A text with its last letter left out, mistyped, and typed too soon.
fn near_misses(answer: &Value) -> impl Iterator<Item = Value> + use<> {
    let mut stem = answer.as_str().unwrap_or_default().to_owned();
    let ending = stem.pop().zip(stem.pop());
    let misses = ending.map(|(last, before)| {
        let wrong = if last == 'x' { 'z' } else { 'x' };
        [
            format!("{stem}{before}"),
            format!("{stem}{before}{wrong}"),
            format!("{stem}{last}{before}"),
        ]
    });
    misses.into_iter().flatten().map(Value::from)
}
