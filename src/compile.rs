//! The pipeline from a project to its files.
