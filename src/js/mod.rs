//! The front end for edited JavaScript.
