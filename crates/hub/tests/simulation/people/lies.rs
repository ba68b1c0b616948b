//! What a dishonest client sends.

use serde_json::json;
use shindig_core::Millis;

use super::Tab;
use crate::checks::RequestKind;
use crate::world::{Stage, World};

/// No game or room may accept any of these, from anyone, at any time.
const FALSEHOODS: [(&str, &str); 9] = [
    ("input", r#"{"type":"PP_MOVE","dx":1e39,"dy":0}"#),
    ("input", r#"{"type":"TR_MOVE","dx":50,"dy":0}"#),
    ("input", r#"{"type":"SC_MOVE","dx":0,"jump":true,"seat":0}"#),
    ("input", r#"{"type":"RF_SUBMIT_RANKING","ranking":[1,1,1,1,1,1,1]}"#),
    ("input", r#"{"type":"IC_VOTE","vote":"yes","seat":1}"#),
    ("input", r#"{"type":"IC_EARLY_GUESS","guess":" "}"#),
    ("command", r#"{"type":"kick","member":4000000000}"#),
    ("command", r#"{"type":"setSettings","settings":{"cheat":true}}"#),
    ("command", r#"{"type":"becomeHost"}"#),
];

const NONSENSE: [&str; 6] = [
    "",
    r#"{"seq":"#,
    r#"{"seq":-1,"input":{}}"#,
    r#"{"seq":1,"member":1,"command":{"type":"endMatch"}}"#,
    r#"{"hello":{"protocol":1,"join":{"name":"Again"}}}"#,
    r#"{"ack":4294967295}"#,
];

impl World {
    /// The tick for an input to name, which is now and then not the `honest` one.
    pub fn tick_to_name(&mut self, number: usize, honest: Option<Millis>) -> Option<Millis> {
        if self.stage != Stage::Storm || self.rng.chance(0.97) {
            return honest;
        }
        let present = self.tabs[number].client.match_time(self.agenda.now);
        let off_by = self.span(0..=1000);
        let lies = [Millis::ZERO, present - off_by, present + off_by, Millis(u64::MAX)];
        self.rng.pick(&lies).copied()
    }

    pub fn lie(&mut self, number: usize) {
        let any_game = self.any_game();
        let Tab { client, player, .. } = &self.tabs[number];
        let seat = client.you()["seat"].as_u64().unwrap_or_default();
        match self.rng.below(12) {
            0 => self.say(number, &" ".repeat(17 << 10)),
            1..4 => {
                let nonsense = self.rng.pick(&NONSENSE).unwrap();
                self.say(number, nonsense);
            }
            4..7 => {
                // Well-formed, but out of turn as likely as not.
                let game = player.as_ref().map_or(&**any_game, |one| one.game);
                let blanks = game.blank_inputs();
                let is_playing = player.is_some();
                let input = self.rng.pick(&blanks).unwrap().to_string();
                if is_playing || !game.is_heading(&input) {
                    self.send_input(number, input);
                }
            }
            _ if client.room()["match"]["game"] == "scroll-soul" => {
                // Whoever has this ad open, it is not this player.
                let ad = format!("ad_{}_1", seat ^ 1);
                let click = json!({ "x": 0, "y": 0 });
                let input = json!({ "type": "SC_CLOSE_AD", "adId": ad, "clickPosition": click });
                self.request(number, "input", &input.to_string(), RequestKind::Lie);
            }
            _ => {
                let (field, body) = self.rng.pick(&FALSEHOODS).unwrap();
                self.request(number, field, body, RequestKind::Lie);
            }
        }
    }
}
