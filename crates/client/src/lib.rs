//! One member's side of the protocol, for any game and any kind of room. It owns no socket and
//! reads no clock. `shindig-driver` runs it on real sockets.
//!
//! Tell a [`Client`] what its socket did, call [`Client::advance`] at its [`Client::deadline`],
//! and after each call do what [`Client::poll`] says until that gives `None`.
//!
//! ```
//! use serde_json::json;
//! use shindig_client::{Client, Event, Output};
//! use shindig_core::Millis;
//!
//! let mut client = Client::new(Millis(0), 7, json!({ "name": "Ana" }));
//! assert!(matches!(client.poll(), Some(Output::Dial)));
//!
//! client.opened();
//! assert!(matches!(client.poll(), Some(Output::Send(hello)) if hello.contains("Ana")));
//!
//! client.receive_text(Millis(40), br#"{"welcome":{"epoch":1,"seq":0},"view":[{"turn":3}]}"#)?;
//! assert!(matches!(client.poll(), Some(Output::Event(Event::Online(_)))));
//! assert_eq!(client.view()["turn"], 3);
//! # Ok::<(), shindig_protocol::WireError>(())
//! ```

mod client;
mod clock;
mod code;
mod frame_clock;
mod meter;
mod output;
mod pacer;
mod requests;
mod timer;

pub use client::{Client, Status, Traffic};
pub use code::ClientCode;
pub use output::{Event, Output, RequestId};
