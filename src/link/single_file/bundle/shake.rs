//! Drops the declarations that nothing refers to, and the methods whose names nothing mentions.
//!
//! This counts on two habits of the runtime: a declaration at the top of a module has no effect but
//! its value, and outside the player no method is called by a name that is put together.

use std::collections::HashSet;

use swc_ecma_ast::*;
use swc_ecma_visit::{Visit, VisitWith};

use super::graph::declared;
use crate::syntax::mentions::Mentions;
use crate::syntax::nodes::key_name;

/// A page calls the player's methods, and the linker does not see that page's code.
const PUBLIC_FOLDER: &str = "runtime/player/";
/// JavaScript calls these without naming them.
const IMPLICIT: [&str; 8] =
    ["toString", "valueOf", "toJSON", "then", "next", "return", "throw", "handleEvent"];

/// A statement, or a method that has been taken out of the class that a statement declares.
struct Piece {
    statement: usize,
    /// The method's place in its class, and its name.
    method: Option<(usize, String)>,
    declares: Vec<Id>,
    refers_to: HashSet<Id>,
    mentions: Mentions,
}

/// The code that stays, and what that code mentions.
pub fn reachable(
    statements: Vec<(String, Stmt)>,
    roots: &[Id],
    project: &Mentions,
) -> (Vec<ModuleItem>, Mentions) {
    let split =
        |(index, (path, statement)): (usize, &(String, Stmt))| pieces(index, path, statement);
    let mut dead: Vec<_> = statements.iter().enumerate().flat_map(split).collect();
    let (mut bindings, mut runtime) =
        (HashSet::from_iter(roots.iter().cloned()), Mentions::default());
    loop {
        let is_live = |piece: &mut Piece| {
            let is_wanted = |name: &str| project.may_use(name) || runtime.contains(name);
            let is_bound = |binding| HashSet::<Id>::contains(&bindings, binding);
            (piece.declares.is_empty() || piece.declares.iter().any(is_bound))
                && piece.method.as_ref().is_none_or(|(_, name)| is_wanted(name))
        };
        let live: Vec<_> = dead.extract_if(.., is_live).collect();
        if live.is_empty() {
            break;
        }
        for piece in live {
            bindings.extend(piece.refers_to);
            runtime.merge(piece.mentions);
        }
    }

    let dead: HashSet<_> =
        dead.into_iter().map(|it| (it.statement, it.method.map(|(place, _)| place))).collect();
    let mut items = Vec::new();
    for (index, (_, mut statement)) in statements.into_iter().enumerate() {
        if let Stmt::Decl(Decl::Class(declaration)) = &mut statement {
            let mut places = 0..;
            declaration.class.body.retain(|_| !dead.contains(&(index, places.next())));
        }
        items.extend((!dead.contains(&(index, None))).then(|| statement.into()));
    }
    (items, runtime)
}

fn pieces(index: usize, path: &str, statement: &Stmt) -> Vec<Piece> {
    let declares = statement.as_decl().map(declared).unwrap_or_default();
    let (mut rest, mut pieces) = (statement.clone(), Vec::new());
    if let Stmt::Decl(Decl::Class(declaration)) = &mut rest
        && !path.starts_with(PUBLIC_FOLDER)
    {
        for (place, member) in declaration.class.body.iter_mut().enumerate() {
            let name = match member {
                ClassMember::Method(method) => key_name(&method.key),
                ClassMember::PrivateMethod(method) => Some(method.key.name.to_string()),
                _ => None,
            };
            if let Some(name) = name.filter(|name| !IMPLICIT.contains(&&**name)) {
                pieces.push(Piece::new(index, Some((place, name)), &declares, member));
                *member = ClassMember::Empty(EmptyStmt { span: Default::default() });
            }
        }
    }
    pieces.push(Piece::new(index, None, &declares, &rest));
    pieces
}

impl Piece {
    fn new(
        statement: usize,
        method: Option<(usize, String)>,
        declares: &[Id],
        node: &(impl VisitWith<Mentions> + VisitWith<Referred>),
    ) -> Self {
        let mut referred = Referred(HashSet::new());
        node.visit_with(&mut referred);
        let (declares, mentions) = (declares.to_vec(), Mentions::of(node));
        Self { statement, method, declares, refers_to: referred.0, mentions }
    }
}

struct Referred(HashSet<Id>);

impl Visit for Referred {
    fn visit_ident(&mut self, name: &Ident) {
        self.0.insert(name.to_id());
    }
}
