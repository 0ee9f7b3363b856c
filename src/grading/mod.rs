//! All that testing a project takes, besides reading files and running JavaScript: scenarios, tests,
//! what a run is asked and what it answers, verdicts and reports. runtime-js/headless and
//! runtime-js/testing are the other side.
//!
//! A [`suite::Suite`] says how to build a project and gives a [`job::Job`]. A [`sitting::Sitting`]
//! hears the run's [`records::Record`]s and makes an [`outcome::Outcome`], which the reports read.

pub mod build;
pub mod coverage;
pub mod generated;
pub mod gradebook;
pub mod html;
pub mod job;
pub mod junit;
pub mod limits;
mod listing;
pub mod outcome;
mod outline;
pub mod profile;
pub mod records;
pub mod scenario;
pub mod sitting;
mod spreadsheet;
pub mod submission;
pub mod suite;
pub mod test_file;
