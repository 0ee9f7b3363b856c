//! Packs a built project into one file.
