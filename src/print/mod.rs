//! Prints an swc module as source for people.
