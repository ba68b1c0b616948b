//! Catches a secret that leaves in an event of the very call that deals it, which is before any
//! fork can change it.
//!
//! A value is secret if the call wrote it, changing the secret alters it, and the viewer's own view
//! does not show it. One match between an event and such a value may be chance, so a field of an
//! event is blamed only if it matched at every deal, with different values.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;
use shindig_core::{Game, Match, Rng, To, Viewer};

use crate::failure::{Check, Failure};
use crate::played::Played;
use crate::run::Run;
use crate::{Fork, Secret};

/// How often in a match each kind of event is looked into.
const LOOKS_AT_A_KIND: usize = 6;
/// A change may draw the same secret again.
const CHANGES_TRIED: usize = 3;
/// Shorter text is too likely to be part of other text by chance.
const SHORTEST_QUOTATION: usize = 3;

/// The texts and numbers in a document, by path.
type Leaves = BTreeMap<String, Value>;

enum Evidence {
    /// The field once held something other than a secret.
    Cleared,
    /// It has held these secrets and nothing else.
    Suspect(Vec<Value>, Failure),
}

/// What is known of each field of each kind of event.
#[derive(Default)]
pub struct Dealing(BTreeMap<String, Evidence>);

impl Dealing {
    pub fn watch<G: Game>(
        &mut self,
        played: &Played<G>,
        secret: &Secret<G>,
        rng: &mut Rng,
    ) -> Result<(), Failure> {
        let mut before = played.opening.clone();
        let mut run = played.opening.clone();
        let mut looks = BTreeMap::<_, usize>::new();
        for (index, moment) in played.moments().iter().enumerate() {
            run.play_unwatched(moment)?;
            for (to, event) in Vec::from_iter(run.game.take_events()) {
                let fields = fields(&event);
                let looked = looks.entry(Vec::from_iter(fields.keys().cloned())).or_default();
                *looked += 1;
                if *looked > LOOKS_AT_A_KIND * run.game.players().count() {
                    continue;
                }
                let is_told =
                    |viewer| To::contains(to, viewer) && secret.hidden_from.contains(viewer);
                for viewer in run.viewers().filter(|&viewer| is_told(viewer)) {
                    let fork = Fork { viewer, original: &before.game, changed: &before.game };
                    let input = moment
                        .input()
                        .and_then(|(seat, json)| Some((seat, serde_json::from_str(json).ok()?)));
                    if !input.is_some_and(|(seat, input)| (secret.is_verdict)(&fork, seat, &input))
                    {
                        // The first moment carries the events of the start, which dealt everything.
                        let before = (index > 0).then_some(&before.game);
                        self.weigh(&run, before, viewer, &fields, secret, rng)?;
                    }
                }
            }
            before.play_unwatched(moment)?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<(), Failure> {
        self.0.into_values().try_for_each(|evidence| match evidence {
            Evidence::Suspect(values, failure) if values.iter().any(|one| *one != values[0]) => {
                Err(failure)
            }
            _ => Ok(()),
        })
    }

    fn weigh<G: Game>(
        &mut self,
        run: &Run<G>,
        before: Option<&Match<G>>,
        viewer: Viewer,
        fields: &BTreeMap<String, Vec<Value>>,
        secret: &Secret<G>,
        rng: &mut Rng,
    ) -> Result<(), Failure> {
        let shown = run.read(|game| Vec::from_iter(leaves(&game.view(viewer)).into_values()))?;
        let mut dealt = run.read(|game| dealt(before, game, viewer, secret, rng))?;
        dealt.retain(|value| !shown.contains(value));
        for (field, values) in fields.iter().filter(|_| !dealt.is_empty()) {
            if let Some(value) = values.iter().find(|&one| dealt.iter().any(|it| quotes(one, it))) {
                let message = format!(
                    "{viewer:?} is sent the secret by the call that deals it: {value} at {field}"
                );
                let first = Evidence::Suspect(Vec::new(), run.fail(Check::Secrecy, message));
                if let Evidence::Suspect(values, _) = self.0.entry(field.clone()).or_insert(first) {
                    values.push(value.clone());
                }
            } else if values.iter().any(|value| !shown.contains(value)) {
                self.0.insert(field.clone(), Evidence::Cleared);
            }
        }
        Ok(())
    }
}

/// The values, new since `before`, that changing the secret alters.
fn dealt<G: Game>(
    before: Option<&Match<G>>,
    game: &Match<G>,
    viewer: Viewer,
    secret: &Secret<G>,
    rng: &mut Rng,
) -> Vec<Value> {
    let change = secret.change_state.as_ref().filter(|_| !(secret.is_revealed)(game, viewer));
    let Some(change) = change else { return Vec::new() };
    // State often refers into the pack, and the spectator's view spells that out.
    let all = |game: &Match<G>| leaves(&(game.game(), game.view(Viewer::Spectator)));
    let old = before.map(all).unwrap_or_default();
    let mut new = all(game);
    new.retain(|path, value| old.get(path) != Some(value));
    let mut dealt = Vec::new();
    for _ in 0..CHANGES_TRIED {
        let mut changed = game.clone();
        change(&mut changed, viewer, rng);
        let changed = all(&changed);
        let altered = new.extract_if(.., |path, value| changed.get(path) != Some(value));
        dealt.extend(altered.map(|(_, value)| value));
    }
    dealt
}

fn quotes(sent: &Value, secret: &Value) -> bool {
    let texts = sent.as_str().zip(secret.as_str().filter(|text| text.len() >= SHORTEST_QUOTATION));
    sent == secret || texts.is_some_and(|(sent, secret)| sent.contains(secret))
}

/// An event's values by field, whatever their place in a list.
fn fields(event: &impl Serialize) -> BTreeMap<String, Vec<Value>> {
    let mut leaves = leaves(event);
    let mut fields = BTreeMap::<_, Vec<_>>::new();
    let kind = leaves.remove(".type").map(|kind| format!(" of {kind}")).unwrap_or_default();
    for (path, value) in leaves {
        let path = path.replace(|c: char| c.is_ascii_digit(), "");
        fields.entry(format!("$.event{path}{kind}")).or_default().push(value);
    }
    fields
}

fn leaves(document: &impl Serialize) -> Leaves {
    let json = serde_json::to_string(document).expect("a game's types serialise as JSON");
    let mut unread = vec![(String::new(), json.parse().unwrap_or_default())];
    let mut leaves = Leaves::new();
    while let Some((path, value)) = unread.pop() {
        match value {
            Value::Object(fields) => {
                unread.extend(fields.into_iter().map(|(key, one)| (format!("{path}.{key}"), one)));
            }
            Value::Array(items) => {
                unread.extend((0..).zip(items).map(|(at, one)| (format!("{path}[{at}]"), one)));
            }
            Value::String(_) | Value::Number(_) => drop(leaves.insert(path, value)),
            Value::Bool(_) | Value::Null => {}
        }
    }
    leaves
}
