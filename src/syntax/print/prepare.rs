//! Readies a module for swc's code generator: spells its literals, and turns spans into markers.

use swc_common::{DUMMY_SP, Span, Spanned, util::take::Take};
use swc_ecma_ast::*;
use swc_ecma_visit::{VisitMut, VisitMutWith};

use super::{Notes, text, tokens};

pub struct Prepare<'a> {
    pub notes: &'a Notes,
}

impl Prepare<'_> {
    /// Puts a marker before each item that has a note. The code generator reports neither spans
    /// nor comments for every kind of node, but it prints every item of a list.
    fn mark<T>(&self, items: &mut Vec<T>, span: impl Fn(&T) -> Span, marker: impl Fn(Ident) -> T) {
        if items.iter().all(|item| self.notes.index_of(span(item)).is_none()) {
            return;
        }
        for item in std::mem::take(items) {
            if let Some(index) =
                self.notes.index_of(span(&item)).filter(|it| !self.notes.words.contains(it))
            {
                items.push(marker(marker_name(index)));
            }
            items.push(item);
        }
    }

    /// What a name is written as if it is marked.
    fn marked(&self, span: Span, name: &str) -> Option<String> {
        let index = self.notes.index_of(span).filter(|index| self.notes.words.contains(index))?;
        Some(format!("{0}{index}{0}{name}", tokens::NOTE_PREFIX))
    }
}

fn marker_name(index: usize) -> Ident {
    format!("{}{index}", tokens::NOTE_PREFIX).into()
}

fn marker_statement(marker: Ident) -> Stmt {
    ExprStmt { span: DUMMY_SP, expr: marker.into() }.into()
}

impl VisitMut for Prepare<'_> {
    fn visit_mut_module_items(&mut self, items: &mut Vec<ModuleItem>) {
        let span = |item: &ModuleItem| match item {
            ModuleItem::ModuleDecl(ModuleDecl::ExportDefaultDecl(export))
                if export.span.is_dummy() =>
            {
                export.decl.span()
            }
            _ => item.span(),
        };
        self.mark(items, span, |marker| marker_statement(marker).into());
        items.retain(|item| !matches!(item, ModuleItem::Stmt(Stmt::Empty(_))));
        items.visit_mut_children_with(self);
    }

    fn visit_mut_stmts(&mut self, statements: &mut Vec<Stmt>) {
        self.mark(statements, Spanned::span, marker_statement);
        statements.retain(|statement| !statement.is_empty());
        statements.visit_mut_children_with(self);
    }

    fn visit_mut_if_stmt(&mut self, statement: &mut IfStmt) {
        if let Some(otherwise) = &mut statement.alt
            && let Some(index) = self.notes.index_of(otherwise.span())
        {
            let body = otherwise.take();
            // A comment has no line of its own between `else` and `if`, so it needs a block.
            **otherwise = if self.notes.notes[index].comments.is_empty() {
                LabeledStmt { span: DUMMY_SP, label: marker_name(index), body }.into()
            } else {
                BlockStmt { stmts: vec![*body], ..Default::default() }.into()
            };
        }
        statement.visit_mut_children_with(self);
    }

    fn visit_mut_ident(&mut self, name: &mut Ident) {
        if let Some(marked) = self.marked(std::mem::take(&mut name.span), &name.sym) {
            name.sym = marked.into();
        }
    }

    fn visit_mut_ident_name(&mut self, name: &mut IdentName) {
        if let Some(marked) = self.marked(std::mem::take(&mut name.span), &name.sym) {
            name.sym = marked.into();
        }
    }

    fn visit_mut_class_members(&mut self, members: &mut Vec<ClassMember>) {
        self.mark(members, Spanned::span, |marker| {
            ClassProp { key: PropName::Ident(marker.into()), ..Default::default() }.into()
        });
        members.visit_mut_children_with(self);
    }

    fn visit_mut_object_lit(&mut self, object: &mut ObjectLit) {
        let span = |property: &PropOrSpread| match property.as_prop().map(|prop| &**prop) {
            Some(Prop::KeyValue(KeyValueProp { key, .. })) => key.span(),
            Some(Prop::Method(MethodProp { key, .. })) => key.span(),
            _ => property.span(),
        };
        self.mark(&mut object.props, span, |marker| Prop::Shorthand(marker).into());
        object.visit_mut_children_with(self);
    }

    fn visit_mut_array_lit(&mut self, array: &mut ArrayLit) {
        self.mark(&mut array.elems, Spanned::span, |marker| Some(Expr::Ident(marker).into()));
        array.visit_mut_children_with(self);
    }

    fn visit_mut_computed_prop_name(&mut self, key: &mut ComputedPropName) {
        key.expr.visit_mut_with(self);
        key.span = tokens::COMPUTED_KEY;
    }

    fn visit_mut_str(&mut self, string: &mut Str) {
        let units: Vec<u16> = string.value.to_ill_formed_utf16().collect();
        string.raw = Some(text::string(&units).into());
        string.span = DUMMY_SP;
    }

    fn visit_mut_number(&mut self, number: &mut Number) {
        number.raw = Some(text::number(number.value).into());
        number.span = DUMMY_SP;
    }

    fn visit_mut_span(&mut self, span: &mut Span) {
        *span = DUMMY_SP;
    }
}
