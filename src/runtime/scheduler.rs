#[derive(Default)]
pub struct Scheduler;

exports! {}
