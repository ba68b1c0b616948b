//! The server's log, kept in memory.

use std::io::{self, Write};
use std::sync::{Mutex, Once};

use serde_json::Value;

static LINES: Mutex<Vec<u8>> = Mutex::new(Vec::new());

struct Memory;

impl Write for Memory {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        LINES.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn keep() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| tracing_subscriber::fmt().json().with_writer(|| Memory).init());
}

/// The fields of the first line that has these words.
pub fn find(words: &str) -> Option<Value> {
    let lines = String::from_utf8(LINES.lock().unwrap().clone()).unwrap();
    let line = lines.lines().find(|line| line.contains(words))?;
    Some(line.parse::<Value>().unwrap()["fields"].take())
}
