//! The stage, the sprites and their clones, and the order in which their scripts start.

use super::threads::Handle;
use super::{SheetId, TargetId};

const STAGE: TargetId = 0;

#[derive(Clone, Copy, Default)]
pub struct Script {
    /// The thread that the script last started.
    pub thread: Handle,
    /// What an edge hat's condition was when it was last asked.
    pub was_true: bool,
}

#[derive(Default)]
pub struct Target {
    pub sheet: SheetId,
    pub scripts: Vec<Script>,
}

#[derive(Default)]
pub struct Targets {
    all: Vec<Target>,
    /// From back to front. It follows the layers, but a bubble has no place in it.
    pub order: Vec<TargetId>,
    clones: u32,
    pub clone_limit: u32,
}

impl Targets {
    pub fn get(&self, id: TargetId) -> &Target {
        &self.all[id as usize]
    }

    pub fn scripts_mut(&mut self, id: TargetId) -> &mut [Script] {
        &mut self.all[id as usize].scripts
    }

    pub fn add(&mut self, id: TargetId, sheet: SheetId, scripts: usize) {
        self.put(id, Target { sheet, scripts: vec![Script::default(); scripts] });
        self.order.push(id);
    }

    /// Puts a clone directly behind its parent, unless there are too many.
    pub fn add_clone(&mut self, id: TargetId, parent: TargetId) -> bool {
        if self.clones >= self.clone_limit {
            return false;
        }
        self.clones += 1;
        let Target { sheet, scripts } = self.get(parent);
        let scripts = scripts.iter().map(|&script| Script { thread: Handle::default(), ..script });
        self.put(id, Target { sheet: *sheet, scripts: scripts.collect() });
        self.order.insert(self.position(parent).unwrap_or_else(|| self.back()), id);
        true
    }

    pub fn remove_clone(&mut self, id: TargetId) {
        if let Some(position) = self.position(id) {
            self.order.remove(position);
            self.clones -= 1;
        }
    }

    /// Moves a sprite forward by `count` places, which may be negative or infinite.
    pub fn shift(&mut self, id: TargetId, count: f64) {
        let Some(position) = self.position(id) else { return };
        self.order.remove(position);
        let wanted = position as f64 + count;
        let index = if wanted <= 0.0 { self.back() } else { wanted as usize };
        self.order.insert(index.min(self.order.len()), id);
    }

    pub fn forget_edges(&mut self) {
        let scripts = self.all.iter_mut().flat_map(|target| &mut target.scripts);
        scripts.for_each(|script| script.was_true = false);
    }

    /// The hindmost place. It is in front of the stage, until a move by a fraction has taken a
    /// sprite past that.
    fn back(&self) -> usize {
        usize::from(self.order.first() == Some(&STAGE))
    }

    fn position(&self, id: TargetId) -> Option<usize> {
        self.order.iter().position(|&other| other == id)
    }

    fn put(&mut self, id: TargetId, target: Target) {
        if self.all.len() <= id as usize {
            self.all.resize_with(id as usize + 1, Target::default);
        }
        self.all[id as usize] = target;
    }
}
