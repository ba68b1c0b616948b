//! What travels between a Shindig server and its clients: JSON messages that patch three
//! documents, and binary frames.
//!
//! ```
//! use serde_json::json;
//! use shindig_protocol::{apply_patch, diff};
//!
//! let before = r#"{"phase":"RANKING","submitted":1,"items":["tea","coffee"]}"#;
//! let after = r#"{"phase":"RANKING","submitted":2,"items":["tea","coffee"]}"#;
//! let patch = diff(before, after);
//! assert_eq!(patch, r#"{"submitted":[2]}"#);
//!
//! let mut view = serde_json::from_str(before)?;
//! apply_patch(&mut view, serde_json::from_str(&patch)?)?;
//! assert_eq!(view["submitted"], json!(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod codec;
mod message;
mod mirror;
mod patch;

pub use codec::{FrameDecoder, FrameEncoder};
pub use message::{
    Allowance, ClientMessage, Envelope, Hello, Pong, Refusal, ServerMessage, Welcome,
};
pub use mirror::Mirror;
pub use patch::{Shortening, apply_patch, diff, diff_documents};

/// The version of the wire protocol, which a client states in its [`Hello`].
pub const VERSION: u32 = 1;

/// What a message and its WebSocket frame add to an input, at most.
pub const WRAPPING_BYTES: usize = 64;

/// Something that a correct server would not have sent.
#[derive(Debug, thiserror::Error)]
pub enum WireError {
    /// A text message was not a [`ServerMessage`].
    #[error("malformed message: {0}")]
    Message(#[from] serde_json::Error),
    /// A patch did not fit its document.
    #[error("a patch does not fit its document")]
    Patch,
    /// A binary message was cut short, too long, or a delta with no key frame before it.
    #[error("malformed frame")]
    Frame,
}
