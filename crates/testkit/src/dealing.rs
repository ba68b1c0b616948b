//! Catches a secret that leaves in an event of the very call that deals it, which is before any
//! fork can change it.
//!
//! A value is secret if the call wrote it, changing the secret alters it, and the viewer's own view
//! does not show it. One match between an event and such a value may be chance, so a field of an
//! event is blamed only if it matched at every deal, with different values.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;
use shindig_core::{Game, Match, Rng, Viewer};

use crate::changes::{SHORTEST_QUOTATION, changes, leaves, state_and_view, to_json};
use crate::failure::{Check, Failure};
use crate::played::Played;
use crate::run::Run;
use crate::{Fork, Secret, crowd};

/// How often in a match each kind of event is looked into.
const LOOKS_AT_A_KIND: usize = 6;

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
        if secret.change_state.is_none() {
            return Ok(());
        }
        let mut before = played.opening.clone();
        let mut run = played.opening.clone();
        let mut looks = BTreeMap::<_, usize>::new();
        for (index, moment) in played.moments().iter().enumerate() {
            run.play_unwatched(moment)?;
            for (to, event) in Vec::from_iter(run.game.take_events()) {
                let mut fields = fields(&event);
                let looked = looks.entry(Vec::from_iter(fields.keys().cloned())).or_default();
                *looked += 1;
                if *looked
                    > LOOKS_AT_A_KIND * run.game.players().count().min(crowd::CHECKED_IN_FULL)
                {
                    continue;
                }
                let told = to.without(to.without(secret.hidden_from));
                for viewer in crowd::viewers(run.game.players(), told, rng) {
                    fields.retain(|field, _| !matches!(self.0.get(field), Some(Evidence::Cleared)));
                    if fields.is_empty() {
                        break;
                    }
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
        let view = run.read(|game| to_json(&game.view(viewer)))?;
        let shown: Vec<_> = leaves(&view).map(|(_, value)| value).collect();
        // A number that the view shows too can be neither blamed nor cleared.
        if fields.values().flatten().all(|value| value.is_number() && shown.contains(value)) {
            return Ok(());
        }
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
    let document = state_and_view(game, Viewer::Spectator);
    let mut hidden = secret.hidden_values(game, &document, viewer, Viewer::Spectator, rng);
    if let Some(before) = before.filter(|_| !hidden.is_empty()) {
        let written = changes(&document, &state_and_view(before, Viewer::Spectator));
        hidden.retain(|value| written.iter().any(|new| new.starts_as(value)));
    }
    hidden.into_iter().map(|value| value.from).collect()
}

fn quotes(sent: &Value, secret: &Value) -> bool {
    let texts = sent.as_str().zip(secret.as_str().filter(|text| text.len() >= SHORTEST_QUOTATION));
    sent == secret || texts.is_some_and(|(sent, secret)| sent.contains(secret))
}

/// An event's values by field, whatever their place in a list.
fn fields(event: &impl Serialize) -> BTreeMap<String, Vec<Value>> {
    let mut leaves: BTreeMap<_, _> = leaves(&to_json(event)).collect();
    let mut fields = BTreeMap::<_, Vec<_>>::new();
    let kind = leaves.remove(".type").map(|kind| format!(" of {kind}")).unwrap_or_default();
    for (path, value) in leaves {
        let path = path.replace(|c: char| c.is_ascii_digit(), "");
        fields.entry(format!("$.event{path}{kind}")).or_default().push(value);
    }
    fields
}
