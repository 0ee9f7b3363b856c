//! What is due at a later time: the end of a timed bubble or of a sound.

/// JavaScript keeps what to do for each ticket.
pub type Ticket = u32;

/// The earliest comes last, and of two that are due together, the one that was set first.
#[derive(Default)]
pub struct Alarms(Vec<(f64, Ticket)>);

impl Alarms {
    pub fn set(&mut self, due: f64, ticket: Ticket) {
        let index = self.0.partition_point(|&(other, _)| other > due);
        self.0.insert(index, (due, ticket));
    }

    pub fn cancel(&mut self, ticket: Ticket) {
        self.0.retain(|&(_, other)| other != ticket);
    }

    pub fn take_due(&mut self, now: f64) -> Option<Ticket> {
        self.0.pop_if(|(due, _)| *due <= now).map(|(_, ticket)| ticket)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
