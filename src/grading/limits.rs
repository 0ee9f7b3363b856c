//! How much time and memory a build or a run may take.

use std::time::Duration;

use crate::diagnostic::{Code, Diagnostic};

/// With less, Node cannot load the runtime.
const LEAST_MEGABYTES: f64 = 16.0;

#[derive(Clone, Copy, Default)]
pub struct Limits {
    pub time: Option<Duration>,
    pub megabytes: Option<u32>,
}

impl Limits {
    /// The default for a test: one endless submission must not hold up a class.
    pub const FOR_TESTS: Self = Self { time: Some(Duration::from_secs(30)), megabytes: Some(1024) };

    pub fn timed_out(self) -> Diagnostic {
        let seconds = self.time.unwrap_or_default().as_secs_f64();
        Diagnostic::error(
            Code::Timeout,
            format!("the project was stopped at the time limit of {seconds} s"),
        )
        .hint("Look for a loop that never ends, or allow more time with --timeout.")
    }

    pub fn out_of_memory(self) -> Diagnostic {
        let message = match self.megabytes {
            Some(size) => format!("the project was stopped at the memory limit of {size} MB"),
            None => "the project ran out of memory".to_owned(),
        };
        Diagnostic::error(Code::OutOfMemory, message).hint(
            "Look for a list, a text or a recursion that grows without end, \
             or allow more memory with --max-memory.",
        )
    }

    pub fn timed_out_building(self) -> Diagnostic {
        let seconds = self.time.unwrap_or_default().as_secs_f64();
        let message = format!("building the project was stopped at the time limit of {seconds} s");
        Diagnostic::error(Code::Timeout, message)
            .hint("Look for a very intricate costume, or allow more time with --timeout.")
    }

    pub fn out_of_memory_building(self) -> Diagnostic {
        let message = match self.megabytes {
            Some(size) => {
                format!("building the project was stopped at the memory limit of {size} MB")
            }
            None => "building the project ran out of memory".to_owned(),
        };
        Diagnostic::error(Code::OutOfMemory, message).hint(
            "Look for a very large costume, sound or list, or allow more memory with --max-memory.",
        )
    }
}

/// A number times the worth of the unit that follows it.
fn quantity(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let (_, worth) = units.iter().find(|(name, _)| name.eq_ignore_ascii_case(unit))?;
    Some(number.trim().parse::<f64>().ok()? * worth)
}

pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let units = [("", 1.0), ("ms", 0.001), ("s", 1.0), ("m", 60.0), ("min", 60.0), ("h", 3600.0)];
    let seconds = quantity(text, &units).filter(|seconds| (0.001..1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a time above 0, such as 10, 500ms or 2m")
}

pub fn megabytes(text: &str) -> Result<u32, &'static str> {
    let [m, g] = [1.0, 1024.0];
    let units = [("", m), ("M", m), ("MB", m), ("MiB", m), ("G", g), ("GB", g), ("GiB", g)];
    let size = quantity(text, &units).filter(|size| (LEAST_MEGABYTES..=1048576.0).contains(size));
    size.map(|size| size as u32).ok_or("expected from 16 MB to 1024 GB, such as 256 or 2GB")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_number_is_seconds_or_megabytes() {
        assert_eq!(duration("2.5"), Ok(Duration::from_millis(2500)));
        assert_eq!(duration("500ms"), Ok(Duration::from_millis(500)));
        assert_eq!(duration("2 m"), Ok(Duration::from_secs(120)));
        assert_eq!(megabytes("256"), Ok(256));
        assert_eq!(megabytes("1.5gb"), Ok(1536));
    }

    #[test]
    fn what_is_no_limit_is_refused() {
        for text in ["", "0", "-1", "soon", "5 days", "NaN", "inf", "99999999999999999999"] {
            assert!(duration(text).is_err() && megabytes(text).is_err(), "{text}");
        }
    }
}
