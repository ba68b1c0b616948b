//! The test kit's checks.
