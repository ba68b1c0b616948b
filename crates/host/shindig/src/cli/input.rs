//! Reads the files that commands are given.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};

pub(super) fn read_text(path: &Path, limit: u64) -> Result<String> {
    Ok(encoding_rs::UTF_8.decode(&read_bytes(path, limit)?).0.into_owned())
}

/// Reads a file, or standard input for `-`, refusing one of more than `limit` bytes.
fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = match path.to_str() {
        Some("-") => std::io::stdin().take(limit + 1).read_to_end(&mut bytes),
        _ => {
            std::fs::File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        }
    };
    let length = read.with_context(|| format!("cannot read {}", path.display()))?;
    anyhow::ensure!(
        length as u64 <= limit,
        "{} is larger than {} MiB",
        path.display(),
        limit >> 20
    );
    Ok(bytes)
}

pub(super) fn read_pack(path: &Path) -> Result<Vec<u8>> {
    read_bytes(path, shindig_core::Pack::<()>::MAX_BYTES as u64)
}
