//! The room's chat, which also carries its announcements.

use shindig_core::{ErrorCode, Millis, Rejection, Viewer};

use super::state::Chat;
use super::{ChatLine, Party, Role};
use crate::{Limits, MemberId, PartyCode, Room, name};

/// A full line in any script fits. Lines of long emoji scroll away sooner, since the whole chat is
/// in every save and every snapshot.
const BYTES_A_CHARACTER: usize = 3;

/// Enough for a verse, and too few to push the rest of the chat off the screen.
const LINE_BREAKS: usize = 3;

impl ChatLine {
    /// JSON spells a control character in up to six bytes.
    fn json_bytes(&self) -> usize {
        self.text.len() + 5 * self.text.bytes().filter(u8::is_ascii_control).count()
    }
}

impl Party {
    pub(super) fn say(
        &mut self,
        now: Millis,
        sender: MemberId,
        text: String,
    ) -> Result<(), Rejection> {
        let line = self.accept_line(now, sender, text)?;
        self.post(line);
        Ok(())
    }

    /// Checks a message, and counts it against the sender's one allowance for every chat.
    pub(super) fn accept_line(
        &mut self,
        now: Millis,
        sender: MemberId,
        text: String,
    ) -> Result<ChatLine, Rejection> {
        let limits = &self.core.services().limits;
        if !self.may_chat(sender) {
            return Err(PartyCode::ChatClosed.fixed("Chat is closed to you for now."));
        }
        if text.trim().is_empty() || !name::fits(&text, limits.chat_length) {
            let message = format!("A message needs 1 to {} characters.", limits.chat_length);
            return Err(PartyCode::InvalidChat.because(message));
        }
        if line_breaks(&text) > LINE_BREAKS {
            let message = format!("A message can have {} lines at most.", LINE_BREAKS + 1);
            return Err(PartyCode::InvalidChat.because(message));
        }
        let member = self.state.members.get_mut(sender)?;
        let is_recent = |at: &Millis| now - *at < Millis::seconds(60);
        if member.chatted_at.iter().copied().filter(is_recent).count() >= limits.chat_per_minute {
            return Err(ErrorCode::RateLimited.fixed("You are chatting too fast."));
        }
        member.chatted_at.retain(is_recent);
        member.chatted_at.push(now);
        Ok(ChatLine { from: Some(member.name.clone()), text })
    }

    pub(super) fn announce(&mut self, text: impl Into<String>) {
        self.post(ChatLine { from: None, text: text.into() });
    }

    pub(super) fn may_chat(&self, member: MemberId) -> bool {
        let viewer = self.viewer(member);
        let game_allows = self.core.play().filter(|play| !play.is_over()).is_none_or(|play| {
            viewer != Viewer::Spectator && play.ask(|game| game.may_chat(viewer)).unwrap_or(true)
        });
        game_allows && self.state.members.get(member).is_ok_and(|one| one.role != Role::Screen)
    }

    fn post(&mut self, line: ChatLine) {
        let limits = &self.core.services().limits;
        append(&mut self.state.chat, line, limits.chat_kept, limits);
    }
}

/// Adds a line, and drops the oldest until no more than `kept` full ones' worth are left.
pub(super) fn append(chat: &mut Chat, line: ChatLine, kept: usize, limits: &Limits) {
    chat.insert(chat.last_key_value().map_or(0, |(number, _)| number + 1), line);
    let most_bytes = kept * limits.chat_length * BYTES_A_CHARACTER;
    let bytes = |chat: &Chat| chat.values().map(ChatLine::json_bytes).sum::<usize>();
    while chat.len() > kept || chat.len() > 1 && bytes(chat) > most_bytes {
        chat.pop_first();
    }
}

fn line_breaks(text: &str) -> usize {
    const BREAKS: [char; 7] = ['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];
    text.matches(BREAKS).count() - text.matches("\r\n").count()
}
