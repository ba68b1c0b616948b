//! Runs [`shindig_client::Client`] on real WebSockets. A [`Driver`] is one member, with calls that
//! block. A [`Connection`] never blocks, so that one thread can run thousands.
//!
//! ```
//! use serde_json::json;
//! use shindig_driver::Driver;
//!
//! # let listener = std::net::TcpListener::bind("127.0.0.1:0")?;
//! # let server = listener.local_addr()?;
//! # std::thread::spawn(move || {
//! #     let mut socket = tungstenite::accept(listener.accept().unwrap().0).unwrap();
//! #     for reply in [r#"{"welcome":{"epoch":1,"seq":0}}"#, r#"{"view":[{"turn":1}],"ack":1}"#] {
//! #         socket.read().unwrap();
//! #         socket.send(reply.into()).unwrap();
//! #     }
//! #     while socket.read().is_ok() {}
//! # });
//! let url = format!("ws://{server}/api/rooms/KQ7M2X/socket");
//! let mut ana = Driver::join(url, json!({ "name": "Ana" }))?;
//! ana.command(json!({ "type": "start" }))?;
//! ana.wait_until(|ana| !ana.view().is_null())?;
//! assert_eq!(ana.view()["turn"], 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod connection;
mod driver;
mod endpoint;
mod error;
mod socket;

pub use connection::Connection;
pub use driver::Driver;
pub use endpoint::Endpoint;
pub use error::Error;
pub use shindig_client::{Client, Event, RequestId, Status, Traffic};
