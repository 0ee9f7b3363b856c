#[derive(Default)]
pub struct Stage;

exports! {}
