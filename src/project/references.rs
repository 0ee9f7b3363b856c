//! Makes every reference to a variable, list or message resolve, as Scratch does on loading.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::json::sort_as_keys;
use super::load::UsedNames;
use super::{Block, Field, Input, List, Message, Monitor, Project, Target, Value, Variable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Variable,
    List,
    Message,
}

impl Kind {
    const ALL: [Self; 3] = [Self::Variable, Self::List, Self::Message];

    pub fn of_field(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.field() == name)
    }

    pub fn field(self) -> &'static str {
        match self {
            Self::Variable => "VARIABLE",
            Self::List => "LIST",
            Self::Message => "BROADCAST_OPTION",
        }
    }

    pub fn of_reporter(opcode: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.reporter() == opcode)
    }

    pub fn reporter(self) -> &'static str {
        match self {
            Self::Variable => "data_variable",
            Self::List => "data_listcontents",
            Self::Message => "event_broadcast_menu",
        }
    }

    pub fn input(self, field: Field) -> Input {
        match self {
            Self::Variable => Input::Variable(field),
            Self::List => Input::List(field),
            Self::Message => Input::Message(field),
        }
    }
}

/// What one target declares. The three kinds share one set of ids.
#[derive(Default)]
struct Scope {
    names: HashMap<String, String>,
    /// The first id with each name.
    ids: HashMap<(Kind, String), String>,
}

impl Scope {
    fn of(target: &Target) -> Self {
        let variables = target.variables.iter().map(|it| (Kind::Variable, &it.id, &it.name));
        let lists = target.lists.iter().map(|it| (Kind::List, &it.id, &it.name));
        let messages = target.messages.iter().map(|it| (Kind::Message, &it.id, &it.name));
        let mut scope = Self::default();
        variables
            .chain(lists)
            .chain(messages)
            .for_each(|(kind, id, name)| scope.add(kind, id, name));
        scope
    }

    fn add(&mut self, kind: Kind, id: &str, name: &str) {
        self.names.insert(id.into(), name.into());
        self.ids.entry((kind, name.into())).or_insert_with(|| id.into());
    }
}

/// What becomes of all the references with one id in one target. `None` leaves that part alone.
struct Repair {
    id: Option<String>,
    name: Option<String>,
}

struct Reconciler {
    /// One for each target, the stage first.
    scopes: Vec<Scope>,
    /// The names in all targets, which a new global must avoid.
    used: HashMap<Kind, UsedNames>,
    made: Vec<(Kind, String, String)>,
}

pub fn reconcile(project: &mut Project) {
    let scopes: Vec<Scope> = project.targets.iter().map(Scope::of).collect();
    let mut used = HashMap::<Kind, UsedNames>::new();
    for (kind, name) in scopes.iter().flat_map(|scope| scope.ids.keys()) {
        used.entry(*kind).or_default().add(name);
    }
    let mut reconciler = Reconciler { scopes, used, made: Vec::new() };
    for (index, target) in project.targets.iter_mut().enumerate() {
        reconciler.target(index, &mut target.blocks);
    }
    let sprites = project.targets.iter().enumerate().skip(1);
    let sprites: HashMap<&str, usize> = sprites.map(|(at, it)| (it.name.as_str(), at)).collect();
    project.monitors.retain_mut(|monitor| {
        let owner = monitor.sprite.as_deref().map_or(Some(&0), |name| sprites.get(name));
        owner.is_some_and(|&owner| reconciler.monitor(owner, monitor))
    });
    declare(&mut project.targets[0], reconciler.made);
}

impl Reconciler {
    fn name_of(&self, owner: usize, id: &str) -> Option<&String> {
        self.scopes[owner].names.get(id).or_else(|| self.scopes[0].names.get(id))
    }

    fn target(&mut self, owner: usize, blocks: &mut [Block]) {
        let mut groups = IndexMap::<String, (Kind, Vec<&mut Field>)>::new();
        for (kind, field) in references(blocks) {
            let Some(id) = &field.id else { continue };
            match groups.get_mut(id) {
                Some((_, fields)) => fields.push(field),
                None => _ = groups.insert(id.clone(), (kind, vec![field])),
            }
        }
        let mut groups: Vec<_> = groups.into_iter().collect();
        sort_as_keys(&mut groups, |(id, _)| id);
        let mut renamed = HashMap::new();
        for (id, (kind, fields)) in groups {
            let repair = match self.name_of(owner, &id) {
                Some(name) => Repair { id: None, name: Some(name.clone()) },
                None => self.adopt(kind, id, fields[0].value.to_string(), &mut renamed),
            };
            for field in fields {
                if repair.id.is_some() {
                    field.id.clone_from(&repair.id);
                }
                if let Some(name) = &repair.name
                    && !matches!(&field.value, Value::Text(shown) if shown == name)
                {
                    field.value = Value::Text(name.clone());
                }
            }
        }
    }

    /// An unknown id means the global of that name, even where the sprite has its own. Failing
    /// that it makes a global, under a name that no target uses; `renamed` remembers those.
    fn adopt(
        &mut self,
        kind: Kind,
        id: String,
        name: String,
        renamed: &mut HashMap<(Kind, String), (String, String)>,
    ) -> Repair {
        let wanted = (kind, name);
        if let Some(global) = self.scopes[0].ids.get(&wanted) {
            return Repair { id: Some(global.clone()), name: None };
        }
        let (id, name) = renamed.entry(wanted).or_insert_with_key(|(_, name)| {
            let name = self.used.entry(kind).or_default().claim(name);
            self.scopes[0].add(kind, &id, &name);
            self.made.push((kind, id.clone(), name.clone()));
            (id, name)
        });
        Repair { id: Some(id.clone()), name: Some(name.clone()) }
    }

    /// Points a monitor at its variable or list. False when there is none.
    fn monitor(&self, owner: usize, monitor: &mut Monitor) -> bool {
        let Some(kind) = Kind::of_reporter(&monitor.opcode) else { return true };
        if self.name_of(owner, &monitor.id).is_none()
            && let Some((_, name)) = monitor.params.first()
            && let Some(id) =
                [owner, 0].iter().find_map(|&at| self.scopes[at].ids.get(&(kind, name.clone())))
        {
            monitor.id.clone_from(id);
        }
        let Some(name) = self.name_of(owner, &monitor.id) else { return false };
        monitor.params = vec![(kind.field().into(), name.clone())];
        if !self.scopes[owner].names.contains_key(&monitor.id) {
            monitor.sprite = None;
        }
        true
    }
}

/// Fields first and then inputs, which is the order in which Scratch comes across them.
fn references(blocks: &mut [Block]) -> Vec<(Kind, &mut Field)> {
    let (mut in_fields, mut in_inputs) = (Vec::new(), Vec::new());
    for Block { fields, inputs, .. } in blocks {
        let named = fields.iter_mut().filter_map(|(name, it)| Some((Kind::of_field(name)?, it)));
        in_fields.extend(named);
        in_inputs.extend(inputs.iter_mut().filter_map(|(_, input)| match input {
            Input::Variable(field) => Some((Kind::Variable, field)),
            Input::List(field) => Some((Kind::List, field)),
            Input::Message(field) => Some((Kind::Message, field)),
            Input::Literal(_) | Input::Block(_) => None,
        }));
    }
    in_fields.append(&mut in_inputs);
    in_fields
}

fn declare(stage: &mut Target, made: Vec<(Kind, String, String)>) {
    for (kind, id, name) in made {
        match kind {
            Kind::Variable => {
                stage.variables.push(Variable {
                    id,
                    name,
                    value: Value::Number(0.0),
                    cloud: false,
                });
            }
            Kind::List => stage.lists.push(List { id, name, items: Default::default() }),
            Kind::Message => stage.messages.push(Message { id, name }),
        }
    }
}
