use std::rc::Rc;

use super::*;
use crate::runtime::Core;

const SCORE: Name = Name(0);
const LIVES: Name = Name(1);
const PRINT: Name = Name(2);

const STAGE: u32 = 1;
const CLASS: u32 = 2;
const CAT: u32 = 3;
const DOG: u32 = 4;
const PROJECT: u32 = 10;
const LIBRARIES: u32 = 11;

fn object(holder: u32, names: &[Name]) -> Rc<Object> {
    let mut declarations = Declarations::default();
    names.iter().zip(0..).for_each(|(&name, slot)| declarations.declare(name, slot));
    Object::new(holder, Rc::new(declarations))
}

fn top_level() -> Activation {
    Activation::new(Chain::empty(Domain::new(PROJECT, None)))
}

fn chain(objects: &[&Rc<Object>]) -> Rc<Chain> {
    let mut activation = top_level();
    objects.iter().for_each(|&object| activation.push(Rc::clone(object)));
    activation.capture()
}

fn holder(place: Option<Place>) -> Option<u32> {
    place.map(|place| place.holder)
}

fn holders(chain: &Chain) -> Vec<u32> {
    chain.scopes().iter().map(|scope| scope.object.holder).collect()
}

#[test]
fn a_stack_pushes_pops_and_is_indexed_from_the_bottom() {
    let mut activation = top_level();
    activation.push(object(CAT, &[]));
    activation.push_with(object(DOG, &[]));
    let at = |index| activation.local(index).map(|scope| (scope.object.holder, scope.with));
    assert_eq!([at(0), at(1), at(2)], [Some((CAT, false)), Some((DOG, true)), None]);
    let popped = [(); 3].map(|()| activation.pop().map(|scope| scope.object.holder));
    assert_eq!(popped, [Some(DOG), Some(CAT), None]);
}

#[test]
fn outer_scopes_are_indexed_from_the_global_one() {
    let mut activation = Activation::new(chain(&[&object(STAGE, &[]), &object(CLASS, &[])]));
    activation.push(object(CAT, &[]));
    let at = |index| activation.outer(index).map(|scope| scope.object.holder);
    assert_eq!([at(0), at(1), at(2)], [Some(STAGE), Some(CLASS), None]);
}

#[test]
fn a_stack_belongs_to_one_activation() {
    let shared = chain(&[&object(STAGE, &[SCORE])]);
    let mut first = Activation::new(Rc::clone(&shared));
    first.push(object(CAT, &[SCORE]));
    assert_eq!(holder(first.find(SCORE)), Some(CAT));
    assert_eq!(holder(Activation::new(shared).find(SCORE)), Some(STAGE));
}

#[test]
fn a_caught_exception_drops_its_scopes_and_leaves_the_chain() {
    let mut activation = Activation::new(chain(&[&object(STAGE, &[LIVES])]));
    activation.push(object(CAT, &[SCORE]));
    let handler = activation.depth();
    activation.push_with(object(DOG, &[SCORE, LIVES]));
    activation.push(object(CLASS, &[SCORE, LIVES]));
    activation.unwind(handler);
    assert_eq!(holder(activation.find(SCORE)), Some(CAT));
    activation.unwind(0);
    assert_eq!(holder(activation.find(LIVES)), Some(STAGE));
}

#[test]
fn a_capture_is_the_outer_chain_and_then_the_stack_as_it_was() {
    let outer = chain(&[&object(STAGE, &[])]);
    let mut activation = Activation::new(Rc::clone(&outer));
    assert!(Rc::ptr_eq(&activation.capture(), &outer), "an empty stack shares the chain");
    activation.push(object(CAT, &[]));
    activation.push_with(object(DOG, &[]));
    let captured = activation.capture();
    activation.unwind(0);
    assert_eq!(holders(&captured), [STAGE, CAT, DOG]);
    assert_eq!(holders(&outer), [STAGE]);
    assert!(Rc::ptr_eq(captured.domain(), outer.domain()));
}

#[test]
fn a_clone_reaches_what_its_class_shares() {
    let mut activation = top_level();
    activation.push(object(STAGE, &[]));
    let scripts = activation.capture_for_class(object(CLASS, &[PRINT]));
    assert_eq!(holders(&scripts), [STAGE, CLASS]);
    let mut clone = Activation::new(scripts);
    clone.push(object(CAT, &[SCORE]));
    assert_eq!(holder(clone.find(PRINT)), Some(CLASS));
}

#[test]
fn a_name_is_sought_in_the_stack_then_the_chain_then_the_domain() {
    let outer = chain(&[&object(STAGE, &[SCORE, LIVES]), &object(CLASS, &[SCORE])]);
    [SCORE, LIVES, PRINT].into_iter().for_each(|name| outer.domain().define(name, 0));
    let mut activation = Activation::new(outer);
    activation.push(object(CAT, &[SCORE]));
    activation.push(object(DOG, &[PRINT, SCORE]));
    assert_eq!(activation.find(SCORE), Some(Place { holder: DOG, slot: 1 }));
    activation.pop();
    assert_eq!(holder(activation.find(SCORE)), Some(CAT));
    activation.pop();
    let found = [SCORE, LIVES, PRINT, Name(9)].map(|name| holder(activation.find(name)));
    assert_eq!(found, [Some(CLASS), Some(STAGE), Some(PROJECT), None]);
}

#[test]
fn a_project_hides_its_libraries_and_a_later_definition_an_earlier() {
    let libraries = Domain::new(LIBRARIES, None);
    let project = Domain::new(PROJECT, Some(Rc::clone(&libraries)));
    libraries.define(PRINT, 0);
    libraries.define(PRINT, 1);
    assert_eq!(project.find(PRINT), Some(Place { holder: LIBRARIES, slot: 1 }));
    project.define(PRINT, 2);
    assert_eq!(holder(project.find(PRINT)), Some(PROJECT));
    assert_eq!(holder(libraries.find(PRINT)), Some(LIBRARIES));
}

#[test]
fn a_name_made_at_run_time_counts_in_a_with_scope_and_no_ordinary_one() {
    let cat = object(CAT, &[]);
    cat.make(SCORE, 0);
    let mut activation = Activation::new(chain(&[&object(STAGE, &[])]));
    activation.push(Rc::clone(&cat));
    assert_eq!((activation.find(SCORE), activation.capture().find(SCORE)), (None, None));
    activation.push_with(cat);
    assert_eq!(holder(activation.find(SCORE)), Some(CAT));
    assert_eq!(holder(activation.capture().find(SCORE)), Some(CAT));
}

#[test]
fn the_global_scope_is_the_bottom_of_the_chain_or_else_of_the_stack() {
    let (stage, cat) = (object(STAGE, &[]), object(CAT, &[]));
    stage.make(SCORE, 0);
    cat.make(LIVES, 0);
    let mut bare = top_level();
    bare.push(Rc::clone(&stage));
    for mut activation in [bare, Activation::new(chain(&[&stage]))] {
        activation.push(Rc::clone(&cat));
        assert_eq!(activation.global().map(|scope| scope.object.holder), Some(STAGE));
        assert_eq!((holder(activation.find(SCORE)), activation.find(LIVES)), (Some(STAGE), None));
    }
}

#[test]
fn a_name_keeps_its_first_place() {
    let cat = object(CAT, &[SCORE, SCORE]);
    cat.make(SCORE, 7);
    assert_eq!(cat.own(SCORE), Some(Place { holder: CAT, slot: 0 }));
}

#[test]
fn a_chain_caches_until_there_is_a_new_global_name() {
    let stage = object(STAGE, &[SCORE]);
    let chain = chain(&[&stage, &object(CLASS, &[])]);
    for _ in 0..2 {
        assert_eq!((holder(chain.find(SCORE)), chain.find(LIVES)), (Some(STAGE), None));
        assert_eq!(chain.cached_answers(), Some(2));
    }
    stage.make(LIVES, 1);
    assert_eq!(holder(chain.find(LIVES)), Some(STAGE));
    assert_eq!(chain.cached_answers(), Some(1));
}

#[test]
fn a_cached_miss_does_not_hide_a_later_definition() {
    let chain = chain(&[&object(STAGE, &[])]);
    assert_eq!(chain.find(PRINT), None);
    chain.domain().define(PRINT, 0);
    assert_eq!(holder(chain.find(PRINT)), Some(PROJECT));
}

#[test]
fn a_chain_with_a_with_scope_has_no_cache() {
    let dog = object(DOG, &[]);
    let mut activation = Activation::new(chain(&[&object(STAGE, &[SCORE])]));
    activation.push_with(Rc::clone(&dog));
    let chain = activation.capture_for_class(object(CLASS, &[]));
    assert_eq!(holder(chain.find(SCORE)), Some(STAGE));
    dog.make(SCORE, 0);
    assert_eq!((holder(chain.find(SCORE)), chain.cached_answers()), (Some(DOG), None));
}

#[test]
fn a_library_function_has_its_own_chain_and_is_told_the_callers_domain() {
    let mut caller = Activation::new(chain(&[&object(STAGE, &[SCORE])]));
    caller.push_with(object(CAT, &[LIVES]));
    let native = caller.call(Chain::empty(Domain::new(LIBRARIES, None)));
    assert_eq!((native.find(SCORE), native.find(LIVES)), (None, None));
    assert_eq!(native.caller_domain().map(|domain| domain.holder), Some(PROJECT));
    assert!(caller.caller_domain().is_none());
}

#[test]
fn the_compiler_resolves_by_id_first_and_then_by_name() {
    let variable = |id, name, value| Declared { kind: Kind::Variable, id, name, value };
    let mut names = Resolver::<_, ()>::default();
    names.add_target([variable("a", "score", "global"), variable("b", "lives", "lives")]);
    names.add_target([
        variable("c", "score", "local"),
        Declared { kind: Kind::List, id: "d", name: "lives", value: "list" },
    ]);
    assert_eq!(names.resolve(1, Kind::Variable, Some("a"), "score"), Some("global"));
    assert_eq!(names.resolve(1, Kind::Variable, Some("gone"), "score"), Some("local"));
    assert_eq!(names.resolve(1, Kind::Variable, None, "lives"), Some("lives"));
    assert_eq!(names.resolve(1, Kind::List, None, "lives"), Some("list"));
    assert_eq!(names.resolve(0, Kind::List, Some("d"), "lives"), None);
    assert_eq!(names.own(1, Kind::Variable, "lives"), None);

    assert_eq!(names.resolve(1, Kind::Variable, Some("e"), "late"), None);
    names.make(0, variable("e", "late", "made on the stage"));
    names.make(1, variable("f", "later", "made on the sprite"));
    assert_eq!(names.resolve(1, Kind::Variable, Some("e"), ""), Some("made on the stage"));
    assert_eq!(names.resolve(1, Kind::Variable, None, "later"), Some("made on the sprite"));
}

#[test]
fn a_released_handle_is_used_again_and_a_chain_outlives_its_parts_handles() {
    let mut core = Core::default();
    let mut call = |name: &str, arguments: &[f64]| {
        let export = EXPORTS.iter().find(|export| export.name == name).unwrap();
        (export.call)(&mut core, arguments)
    };
    let declarations = call("scopes_declarations", &[]);
    call("scopes_declare", &[declarations, 5.0, 8.0]);
    let cat = call("scopes_object", &[CAT.into(), declarations]);
    let domain = call("scopes_domain", &[PROJECT.into(), -1.0]);
    let empty = call("scopes_chain", &[domain]);
    let activation = call("scopes_enter", &[empty, -1.0]);
    call("scopes_push", &[activation, cat, 0.0]);
    let captured = call("scopes_capture", &[activation, -1.0]);
    for handle in [declarations, cat, domain, empty, activation, activation] {
        call("scopes_release", &[handle]);
    }
    assert_eq!(call("scopes_held", &[]), 1.0);
    assert_eq!(call("scopes_find", &[captured, 5.0]), 8.0);
    assert_eq!(call("scopes_find", &[activation, 5.0]), -1.0);
    assert_eq!(call("scopes_declarations", &[]), activation);
}

#[cfg(feature = "compiler")]
#[test]
fn a_targets_custom_block_hides_a_librarys_from_that_target_alone() {
    let mut names = Resolver::<(), _>::default();
    names.define_in_libraries("hop %s", "the library's");
    (0..3).for_each(|_| names.add_target([]));
    names.define(0, "wave", "the stage's");
    names.define(1, "hop %s", "the cat's");

    assert_eq!(names.block(1, "hop %s"), Some("the cat's"));
    assert_eq!(names.block(2, "hop %s"), Some("the library's"));
    assert_eq!(names.library_block("hop %s"), Some("the library's"));
    assert_eq!(names.block(1, "wave"), None);
}
