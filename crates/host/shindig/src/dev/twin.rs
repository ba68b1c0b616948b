//! A copy of a trial match that is saved and restored again and again, as a restart would.
//!
//! [`AnyMatch::check_save`] cannot see a field that serde skips. Only what follows from it shows.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde_json::Value;
use shindig_core::{AnyGame, AnyMatch, Difference, ErrorCode, Line, Rejection, To};

/// A comparison reads the whole state and every view, so a large match waits a turn for each this
/// many bytes. A turn then costs the same on average, however large the match grows.
const BYTES_PER_TURN: usize = 4096;

pub(super) struct Twin {
    game: Box<dyn AnyMatch>,
    turns_until_compared: usize,
}

impl Twin {
    pub fn of(original: &dyn AnyMatch, game: &dyn AnyGame) -> Result<Self, Rejection> {
        original.check_save()?;
        Ok(Self { game: game.restore(original.try_save()?.get())?, turns_until_compared: 0 })
    }

    /// Plays the turn that gave the original these journal lines.
    ///
    /// # Errors
    /// If it no longer does as the original does.
    pub fn follow(
        &mut self,
        lines: &str,
        original: &dyn AnyMatch,
        game: &dyn AnyGame,
    ) -> Result<(), Rejection> {
        let follow = || {
            self.play(lines)?;
            self.game.advance(original.now());
            if self.turns_until_compared > 0 && !original.is_over() {
                self.turns_until_compared -= 1;
                return Ok(());
            }
            let bytes = self.compare(original)?;
            if !original.is_over() {
                *self = Self {
                    turns_until_compared: bytes / BYTES_PER_TURN,
                    ..Self::of(original, game)?
                };
            }
            Ok(())
        };
        let followed = catch_unwind(AssertUnwindSafe(follow));
        followed.unwrap_or_else(|_| Err(fault("it panics, and the terminal says where")))
    }

    fn play(&mut self, lines: &str) -> Result<(), Rejection> {
        for line in lines.lines() {
            let Line { at, act, .. } = Line::parse(line).expect("a match writes whole lines");
            let applied = act.map_or(Ok(()), |act| self.game.apply(at, &act));
            applied.map_err(|why| fault(&format!("it refuses an input that it took ({why})")))?;
        }
        Ok(())
    }

    /// Returns how many bytes there were to compare.
    fn compare(&self, original: &dyn AnyMatch) -> Result<usize, Rejection> {
        let pair = [original, &*self.game];
        let mut bytes = 0;
        // The state of a match that is over need not be fit to save.
        if !original.is_over() {
            let saves = [original.try_save()?, self.game.try_save()?];
            bytes +=
                compare("state", "/state/game", saves.each_ref().map(|it| it.get().as_bytes()))?;
        }
        for viewer in (To::PLAYERS | To::AUDIENCE).viewers(original.players().count()) {
            let views = pair.map(|game| {
                let mut json = Vec::new();
                game.write_view(viewer, &mut json);
                json
            });
            bytes += compare("view", "", views.each_ref().map(Vec::as_slice))?;
        }
        Ok(bytes)
    }
}

/// Compares what lies at `pointer` in two JSON texts, and returns the length of one.
fn compare(name: &str, pointer: &str, texts: [&[u8]; 2]) -> Result<usize, Rejection> {
    if texts[0] != texts[1] {
        let parsed = texts.map(|text| serde_json::from_slice::<Value>(text).unwrap_or_default());
        let [one, other] = parsed.each_ref().map(|json| json.pointer(pointer).unwrap_or(json));
        if let Some(Difference { path, values }) = Difference::between(Some(one), Some(other)) {
            let [was, is] = values.map(|value| value.map_or("missing".into(), Value::to_string));
            return Err(fault(&format!("`{name}{path}` is {is:.60} and not {was:.60}")));
        }
    }
    Ok(texts[0].len())
}

fn fault(symptom: &str) -> Rejection {
    ErrorCode::GameError.because(format!(
        "The game would not survive a restart. Once it is saved and restored, {symptom}. Look for a \
         field with #[serde(skip)], or for something that the rules read from outside the state."
    ))
}
