//! Scopes for JavaScript, which knows each part by a handle. Releasing a handle frees its part as
//! soon as no chain or stack holds it. A wrong handle gives `NONE`, never a trap.

use std::rc::Rc;

use super::{Activation, Chain, Declarations, Domain, Name, Object, Place, Scope};
use crate::runtime::Core;

const NONE: i32 = -1;

enum Part {
    Free,
    Declarations(Rc<Declarations>),
    Object(Rc<Object>),
    Domain(Rc<Domain>),
    Chain(Rc<Chain>),
    Activation(Activation),
}

#[derive(Default)]
pub struct Scopes {
    parts: Vec<Part>,
    free: Vec<u32>,
}

macro_rules! getters {
    ($($name:ident: $variant:ident,)*) => {$(
        fn $name(&self, handle: u32) -> Option<Rc<$variant>> {
            match self.parts.get(handle as usize)? {
                Part::$variant(part) => Some(Rc::clone(part)),
                _ => None,
            }
        }
    )*};
}

impl Scopes {
    getters! {
        declarations: Declarations,
        object: Object,
        domain: Domain,
        chain: Chain,
    }

    fn activation(&mut self, handle: u32) -> Option<&mut Activation> {
        match self.parts.get_mut(handle as usize)? {
            Part::Activation(activation) => Some(activation),
            _ => None,
        }
    }

    #[inline(never)]
    fn hold(&mut self, part: Option<Part>) -> i32 {
        let Some(part) = part else { return NONE };
        let handle = self.free.pop().unwrap_or_else(|| {
            self.parts.push(Part::Free);
            self.parts.len() as u32 - 1
        });
        self.parts[handle as usize] = part;
        handle as i32
    }
}

/// Gives the slot, and leaves the holder as result 0.
fn report(core: &mut Core, place: Option<Place>) -> i32 {
    let Some(Place { holder, slot }) = place else { return NONE };
    core.results[0] = holder.into();
    slot as i32
}

fn holder(scope: Option<&Scope>) -> i32 {
    scope.map_or(NONE, |scope| scope.object.holder as i32)
}

exports! {
    fn scopes_declarations(core) -> i32 {
        core.scopes.hold(Some(Part::Declarations(Rc::default())))
    }

    /// Declarations are closed once an object has them.
    fn scopes_declare(core, declarations: u32, name: u32, slot: u32) {
        if let Some(Part::Declarations(shared)) = core.scopes.parts.get_mut(declarations as usize)
            && let Some(declarations) = Rc::get_mut(shared)
        {
            declarations.declare(Name(name), slot);
        }
    }

    fn scopes_object(core, holder: u32, declarations: u32) -> i32 {
        let declared = core.scopes.declarations(declarations);
        core.scopes.hold(declared.map(|declared| Part::Object(Object::new(holder, declared))))
    }

    fn scopes_domain(core, holder: u32, parent: u32) -> i32 {
        let domain = Domain::new(holder, core.scopes.domain(parent));
        core.scopes.hold(Some(Part::Domain(domain)))
    }

    /// Adds a name to an object or a domain.
    fn scopes_define(core, part: u32, name: u32, slot: u32) {
        match core.scopes.parts.get(part as usize) {
            Some(Part::Object(object)) => object.make(Name(name), slot),
            Some(Part::Domain(domain)) => domain.define(Name(name), slot),
            _ => {}
        }
    }

    fn scopes_chain(core, domain: u32) -> i32 {
        let chain = core.scopes.domain(domain).map(Chain::empty);
        core.scopes.hold(chain.map(Part::Chain))
    }

    /// Makes an activation. The root of a thread has `NONE` for its `caller`.
    fn scopes_enter(core, chain: u32, caller: u32) -> i32 {
        let entered = core.scopes.chain(chain).map(|chain| match core.scopes.activation(caller) {
            Some(caller) => caller.call(chain),
            None => Activation::new(chain),
        });
        core.scopes.hold(entered.map(Part::Activation))
    }

    /// Gives the depth before the push, which `scopes_unwind` takes to undo it.
    fn scopes_push(core, activation: u32, object: u32, with: bool) -> i32 {
        let Some((object, activation)) =
            core.scopes.object(object).zip(core.scopes.activation(activation))
        else {
            return NONE;
        };
        let depth = activation.depth();
        if with { activation.push_with(object) } else { activation.push(object) }
        depth as i32
    }

    fn scopes_unwind(core, activation: u32, depth: u32) {
        if let Some(activation) = core.scopes.activation(activation) {
            activation.unwind(depth as usize);
        }
    }

    /// Makes the chain of a class, or of a function when `class` is `NONE`.
    fn scopes_capture(core, activation: u32, class: u32) -> i32 {
        let class = core.scopes.object(class);
        let chain = core.scopes.activation(activation).map(|activation| match class {
            Some(class) => activation.capture_for_class(class),
            None => activation.capture(),
        });
        core.scopes.hold(chain.map(Part::Chain))
    }

    /// Searches an activation, a chain, a domain, or an object alone.
    fn scopes_find(core, part: u32, name: u32) -> i32 {
        let place = match core.scopes.parts.get(part as usize) {
            Some(Part::Activation(activation)) => activation.find(Name(name)),
            Some(Part::Chain(chain)) => chain.find(Name(name)),
            Some(Part::Domain(domain)) => domain.find(Name(name)),
            Some(Part::Object(object)) => object.own(Name(name)),
            Some(Part::Free | Part::Declarations(_)) | None => None,
        };
        report(core, place)
    }

    fn scopes_local(core, activation: u32, index: u32) -> i32 {
        holder(core.scopes.activation(activation).and_then(|found| found.local(index as usize)))
    }

    fn scopes_outer(core, activation: u32, index: u32) -> i32 {
        holder(core.scopes.activation(activation).and_then(|found| found.outer(index as usize)))
    }

    fn scopes_caller_domain(core, activation: u32) -> i32 {
        let domain = core.scopes.activation(activation).and_then(|found| found.caller_domain());
        domain.map_or(NONE, |domain| domain.holder as i32)
    }

    fn scopes_release(core, handle: u32) {
        if let Some(part) = core.scopes.parts.get_mut(handle as usize)
            && !matches!(part, Part::Free)
        {
            *part = Part::Free;
            core.scopes.free.push(handle);
        }
    }

    /// How many handles are in use.
    fn scopes_held(core) -> u32 {
        (core.scopes.parts.len() - core.scopes.free.len()) as u32
    }
}
