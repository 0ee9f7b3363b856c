//! File names made from the project's names, safe on every file system.
