//! Suggests the file that a wrong path was meant to name.

use crate::diagnostic::nearest;

/// The hint for a path that is none of `paths`.
pub fn for_missing_file<'a>(path: &str, paths: impl Iterator<Item = &'a str>) -> String {
    let mut paths: Vec<_> = paths.collect();
    paths.sort_unstable();
    let lacks_ending = |it: &&str| it.rsplit_once('.').is_some_and(|(stem, _)| stem == path);
    let has_its_ending = |it: &&str| it.rsplit('.').next() == path.rsplit('.').next();
    let near = paths.iter().copied().find(lacks_ending);
    match near.or_else(|| nearest(path, paths.into_iter().filter(has_its_ending))) {
        Some(near) => format!("Did you mean {near}?"),
        None => "Check the path and its letter case, or put the file there.".to_owned(),
    }
}
