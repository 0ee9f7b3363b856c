//! Guesses what a misspelt name was meant to be.

/// The first of the candidates that are nearest to `name`, if a third of its letters or fewer differ.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 100;
    let name: String = name.to_lowercase().chars().take(LONGEST).collect();
    let length = name.chars().count();
    let most = length.div_ceil(3);
    let similar = candidates.into_iter().filter(|it| it.chars().count().abs_diff(length) <= most);
    let ranked = similar.map(|it| (strsim::osa_distance(&name, &it.to_lowercase()), it));
    ranked.min_by_key(|it| it.0).filter(|it| it.0 <= most && it.0 < length).map(|it| it.1)
}
