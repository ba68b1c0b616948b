//! The receiving half of a client.

use serde_json::Value;
use shindig_core::Frame;

use crate::{FrameDecoder, ServerMessage, WireError, apply_patch};

/// What a client knows, rebuilt from the messages of one connection.
#[derive(Clone, Debug, Default)]
pub struct Mirror {
    /// What everyone in the room sees.
    pub room: Value,
    /// What the room tells this member alone.
    pub you: Value,
    /// The game's view.
    pub view: Value,
    /// The latest frame. Its layout is the game's, and is not on the wire.
    pub frame: Frame,
    decoder: FrameDecoder,
}

impl Mirror {
    /// Takes in a text message, and returns it for the parts that are not documents.
    ///
    /// # Errors
    /// If it is malformed.
    pub fn text(&mut self, bytes: &[u8]) -> Result<ServerMessage, WireError> {
        let message: ServerMessage = serde_json::from_slice(bytes)?;
        let documents = [&mut self.room, &mut self.you, &mut self.view];
        for (document, patch) in
            documents.into_iter().zip([&message.room, &message.you, &message.view])
        {
            patch.clone().map(|patch| apply_patch(document, patch)).transpose()?;
        }
        Ok(message)
    }

    /// Takes in a binary message, and returns the low byte of the last `seq` that the server had
    /// dealt with when it sent the frame.
    ///
    /// # Errors
    /// If it is malformed.
    pub fn binary(&mut self, bytes: &[u8]) -> Result<u8, WireError> {
        let (&seq, body) = bytes.split_first().ok_or(WireError::Frame)?;
        self.decoder.decode(body, &mut self.frame)?;
        Ok(seq)
    }
}
