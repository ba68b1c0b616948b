//! Nobody is sent what they must not know. Secrets are found by their own marks and shapes in
//! whatever is sent, so a leak shows whichever field it comes by.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;
use shindig_lobby::{MatchRecord, PlayerId};
use shindig_protocol::{Mirror, ServerMessage};

use super::{Excuse, Facts, Tap};
use crate::games::CARD_MARK;
use crate::people::COOKIE_MARK;
use crate::store::Write;
use crate::tally::{count, count_many};

/// A card that was shown before the results. Whose it was is known once the log is stored.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Sighting {
    card: usize,
    viewer: Option<u64>,
    /// The seats that had guessed their cards, which are then public.
    solved: Vec<u64>,
}

#[derive(Default)]
pub struct Secrets {
    /// Each with the player who was shown it.
    invitations: BTreeMap<String, PlayerId>,
    /// By the match's id.
    sightings: BTreeMap<String, BTreeSet<Sighting>>,
    /// Each person's.
    rankings_sent: BTreeSet<(usize, String)>,
    /// The order that a seat was dealt, by match, round, seat and the server's life.
    rankings_dealt: BTreeMap<(String, Option<u64>, u64, u32), String>,
    /// The seats that a bot has held, as when too few were left, by match.
    stood_in: BTreeSet<(String, u64)>,
}

impl Secrets {
    pub fn note_input(&mut self, person: usize, json: &str) {
        if let Some((_, rest)) = json.split_once('[') {
            self.rankings_sent.insert((person, format!("[{}]", rest.split(']').next().unwrap())));
        }
    }

    pub fn sent(&mut self, tap: &Tap, text: &str, message: &ServerMessage, around: &Facts) {
        let (Mirror { room, you, .. }, name) = (&tap.mirror, &tap.visitor.name);
        let is_goodbye = message.bye.is_some() && message.room.is_none() && message.view.is_none();
        assert!(tap.is_welcome || is_goodbye, "secrets: {name} is not in, and got {text}");
        assert!(!text.contains(COOKIE_MARK), "secrets: {name} got a cookie in {text}");
        self.check_invitations(tap, text);
        let is_named = |one: &Value| one["id"] == you["member"] && one["spectator"] == true;
        if around.excuses(&tap.visitor, Excuse::Spectates)
            && room["members"].as_array().is_some_and(|members| members.iter().any(is_named))
        {
            return count("secrets: messages for a spectator, who may know");
        }
        match room["match"]["game"].as_str() {
            Some("identity-crisis") => self.note_cards(tap, text),
            Some("ranking-file") => self.check_rankings(tap, message, around),
            Some("scroll-soul") => check_ads(tap, text),
            _ => return,
        }
        if message.view.is_some() && tap.seat().is_none() {
            count("secrets: views for a watcher");
        }
    }

    pub fn stored(&self, write: &Write) {
        for invitation in self.invitations.keys().filter(|_| write.urgent) {
            let is_stored = write.state.as_ref().is_some_and(|state| state.contains(invitation));
            assert!(!is_stored, "secrets: room {} stores its invitation", write.code);
        }
    }

    pub fn settle(&mut self, record: &MatchRecord) {
        let dealt = &record.log.initial_state["identityAssignments"];
        for sighting in self.sightings.remove(&record.id.0).unwrap_or_default() {
            let is_it = |one: &&Value| {
                cards_in(one["assignedIdentity"].as_str().unwrap()).eq([sighting.card])
            };
            let owner = dealt.as_array().unwrap().iter().find(is_it).map(|one| &one["seat"]);
            let may_see = owner.and_then(Value::as_u64).is_some_and(|owner| {
                sighting.solved.contains(&owner) || sighting.viewer.is_some_and(|it| it != owner)
            });
            assert!(may_see, "secrets: {sighting:?} of seat {owner:?}, in {}", record.id);
            count("secrets: cards");
        }
    }

    fn check_invitations(&mut self, tap: &Tap, text: &str) {
        let (Mirror { room, you, .. }, visitor) = (&tap.mirror, &tap.visitor);
        if let Some(invitation) = you["invitation"].as_str() {
            let is_alone = room["players"].as_array().is_some_and(|players| players.len() == 1);
            assert!(is_alone, "secrets: {} has a rival and an invitation", visitor.name);
            self.invitations.entry(invitation.into()).or_insert(visitor.id.clone());
        }
        for (_, owner) in self.invitations.iter().filter(|(secret, _)| text.contains(*secret)) {
            assert_eq!(*owner, visitor.id, "secrets: an invitation went astray in {text}");
            count("secrets: invitations");
        }
    }

    fn note_cards(&mut self, tap: &Tap, text: &str) {
        let view = &tap.mirror.view;
        if view["phase"] == "RESULTS" || !text.contains(CARD_MARK) {
            return;
        }
        let players = view["players"].as_array().into_iter().flatten();
        let solved = players.filter(|player| player["earlyGuess"]["correct"] == true);
        let solved: Vec<_> = solved.filter_map(|player| player["seat"].as_u64()).collect();
        let sighting = |card| Sighting { card, viewer: tap.seat(), solved: solved.clone() };
        let sightings = self.sightings.entry(tap.match_id().unwrap().into()).or_default();
        // A player's own draft of a guess comes back to them, and may name any card.
        let draft = view["myDraft"].as_str().filter(|_| tap.seat().is_some()).unwrap_or_default();
        let text = ["", "["].iter().fold(text.to_owned(), |text, opening| {
            text.replace(&format!(r#""myDraft":{opening}"{draft}""#), "")
        });
        sightings.extend(cards_in(&text).map(sighting));
    }

    /// Before the reveal, the only ranking on a screen is one that its player was dealt or sent.
    fn check_rankings(&mut self, tap: &Tap, message: &ServerMessage, around: &Facts) {
        let (Mirror { room, you, view, .. }, visitor) = (&tap.mirror, &tap.visitor);
        let id = tap.match_id().unwrap();
        let seats = (0..).zip(room["match"]["seats"].as_array().into_iter().flatten());
        let held = seats.filter(|(_, seat)| seat["standIn"] == true);
        self.stood_in.extend(held.map(|(seat, _)| (id.into(), seat)));
        if ["RESULTS_REVEAL", "TRANSITION", "GAME_OVER"].iter().any(|&it| view["phase"] == it) {
            return;
        }
        let events = message.events.iter().flatten();
        let events: Vec<Value> =
            events.map(|one| serde_json::from_str(one.get()).unwrap()).collect();
        let documents = [(room, &message.room), (you, &message.you), (view, &message.view)];
        let changed = documents.into_iter().filter(|(_, patch)| patch.is_some());
        let fields = changed.filter_map(|(document, _)| document.as_object()).flatten();
        // The last match's awards list seats, which can look like a ranking.
        let fields = fields.filter(|(key, _)| !["myRanking", "last"].contains(&key.as_str()));
        let leak = fields.map(|(_, value)| value).chain(&events).find(|one| holds_ranking(one));
        assert_eq!(leak, None, "secrets: {} was sent a ranking", visitor.name);

        let Some(mine) = message.view.as_ref().and(view["myRanking"].as_array()) else { return };
        let seat =
            tap.seat().unwrap_or_else(|| panic!("secrets: {} ranks, unseated", visitor.name));
        let mine = serde_json::to_string(mine).unwrap();
        if !around.excuses(visitor, Excuse::HasStandIn)
            && !self.stood_in.contains(&(id.into(), seat))
            && !self.rankings_sent.contains(&(visitor.person, mine.clone()))
        {
            let key = (id.into(), view["round"].as_u64(), seat, around.life);
            let dealt = self.rankings_dealt.entry(key).or_insert(mine.clone());
            assert_eq!(*dealt, mine, "secrets: {} was sent another's ranking", visitor.name);
        }
        count("secrets: rankings");
    }
}

fn cards_in(text: &str) -> impl Iterator<Item = usize> {
    text.split(CARD_MARK).skip(1).step_by(2).map(|number| number.parse().unwrap())
}

/// Whether each place from 1 to at least 3 is in a list, anywhere inside.
fn holds_ranking(value: &Value) -> bool {
    match value {
        // A match that is waiting for players lists their seats.
        Value::Object(fields) => {
            fields.iter().any(|(key, one)| key != "waiting" && holds_ranking(one))
        }
        Value::Array(items) => {
            let has = |place| items.iter().any(|item| item.as_u64() == Some(place));
            items.len() >= 3 && (1..=items.len() as u64).all(has) || items.iter().any(holds_ranking)
        }
        _ => false,
    }
}

/// An ad's id names its target, who alone may know of it, and even they not what it would do.
fn check_ads(tap: &Tap, text: &str) {
    let view = &tap.mirror.view;
    let name = &tap.visitor.name;
    let targets = text.split("\"ad_").skip(1).map(|rest| rest.split('_').next()?.parse().ok());
    for target in targets.filter(Option::is_some) {
        assert_eq!(target, tap.seat(), "secrets: {name} was sent another's ad in {text}");
    }
    let ads = view["ads"].as_object().into_iter().flatten();
    for (_, ad) in ads.clone() {
        let is_own = ad["targetSeat"].as_u64() == tap.seat();
        assert!(is_own && ad["effect"].is_null(), "secrets: {name} was shown {ad}");
    }
    count_many("secrets: ads", ads.count());
    for (player, seat) in view["players"].as_array().into_iter().flatten().zip(0..) {
        let may_know = view["phase"] == "GAME_OVER" || tap.seat() == Some(seat);
        assert!(may_know || player["adStats"].is_null(), "secrets: {name} was shown {player}");
    }
}
