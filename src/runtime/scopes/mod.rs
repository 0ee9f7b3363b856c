#[derive(Default)]
pub struct Scopes;

exports! {}
