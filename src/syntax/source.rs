//! One JavaScript file, parsed, with the means to point into it.

use std::ops::Range;

use swc_common::{BytePos, GLOBALS, Globals, Mark, Span, Spanned, SyntaxContext};
use swc_ecma_ast::*;
use swc_ecma_parser::error::Error;
use swc_ecma_parser::{EsSyntax, Parser, StringInput, Syntax};
use swc_ecma_transforms_base::resolver;
use swc_ecma_visit::{VisitMut, VisitMutWith};

use super::nodes::is_part;
use super::{causes, nesting};
use crate::diagnostic::{Code, Diagnostic, Label};

const MAX_BYTES: usize = 200 << 20;
/// A code frame shows no more of a line than this many characters on each side of the place.
const FRAME_REACH: usize = 200;

/// The text of a file, without its byte-order mark.
pub struct Text {
    pub path: String,
    pub code: String,
    pub has_byte_order_mark: bool,
    line_starts: Vec<usize>,
}

pub struct Source {
    pub text: Text,
    /// Two identifiers name the same binding if their `Id`s are equal.
    pub module: Module,
    /// The context of names that the file does not declare.
    pub unresolved: SyntaxContext,
    pub top_level: SyntaxContext,
}

/// The bytes of [`Text::code`] that a span covers.
pub fn range(span: Span) -> Range<usize> {
    span.lo.0 as usize - 1..span.hi.0 as usize - 1
}

impl Text {
    pub fn decode(path: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        if bytes.len() > MAX_BYTES {
            let message = format!("{path} is larger than {} MiB", MAX_BYTES >> 20);
            return Err(Diagnostic::error(Code::FileTooLarge, message));
        }
        let text = str::from_utf8(bytes).map_err(|error| {
            let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
            Diagnostic::error(Code::NotUtf8, format!("line {line} of {path} is not UTF-8"))
                .hint("Save the file as UTF-8.")
        })?;
        let code = text.strip_prefix('\u{FEFF}').unwrap_or(text);
        let breaks = code.match_indices('\n').map(|(at, _)| at + 1);
        Ok(Self {
            path: path.to_owned(),
            code: code.to_owned(),
            has_byte_order_mark: code.len() < text.len(),
            line_starts: [0].into_iter().chain(breaks).collect(),
        })
    }

    pub fn of(&self, node: &impl Spanned) -> &str {
        &self.code[range(node.span())]
    }

    pub fn label(&self, span: Span, message: impl Into<String>) -> Label {
        self.label_bytes(range(span), message)
    }

    /// The word at a position as engines give it: both counted from 0, the column in UTF-16 units.
    pub fn label_at(&self, line: usize, column: usize) -> Option<Label> {
        let line_start = *self.line_starts.get(line)?;
        let (text, mut units) = (self.code[line_start..].lines().next()?, 0);
        let mut letters = text.char_indices().skip_while(|(_, letter)| {
            units += letter.len_utf16();
            units <= column || letter.is_whitespace()
        });
        let (start, first) = letters.next().or_else(|| text.char_indices().last())?;
        let word = text[start..].find(|it| !is_part(it)).unwrap_or(text.len() - start);
        let start = line_start + start;
        Some(self.label_bytes(start..start + word.max(first.len_utf8()), ""))
    }

    pub fn label_bytes(&self, bytes: Range<usize>, message: impl Into<String>) -> Label {
        let start = self.code.floor_char_boundary(bytes.start);
        let line = self.line_starts.partition_point(|&line_start| line_start <= start);
        let line_end = self.line_starts.get(line).copied().unwrap_or(self.code.len());
        let before = &self.code[self.line_starts[line - 1]..start];
        let rest = self.code[start..line_end].trim_end_matches(['\r', '\n']);
        let rest: String = rest.chars().take(FRAME_REACH).collect();
        Label {
            file: self.path.clone(),
            line,
            column: before.chars().count() + 1,
            length: rest.char_indices().take_while(|(at, _)| start + at < bytes.end).count(),
            source: format!("{before}{rest}"),
            message: message.into(),
        }
    }

    /// The line ending that the file's first line has.
    pub fn newline(&self) -> &'static str {
        let first_line = &self.code[..self.line_starts.get(1).copied().unwrap_or(0)];
        if first_line.ends_with("\r\n") { "\r\n" } else { "\n" }
    }
}

impl Source {
    /// Needs a large stack. A `yield` in a function with no `*` is an error.
    pub fn parse(path: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        Self::read(path, bytes, false)
    }

    /// As `parse`, but a function may yield before it has been given its `*`.
    pub fn parse_edited(path: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        Self::read(path, bytes, true)
    }

    fn read(path: &str, bytes: &[u8], allow_stray_yields: bool) -> Result<Self, Diagnostic> {
        let text = Text::decode(path, bytes)?;
        if let Err(at) = nesting::check(&text.code) {
            return Err(Diagnostic::error(Code::NestingTooDeep, "the code is nested too deeply")
                .label(text.label_bytes(at..at + 1, "the limit is passed here"))
                .hint(format!("Brackets may nest {} deep.", nesting::MAX_BRACKETS)));
        }
        let mut parsed = parse_module(&text.code);
        let is_at_yield = |error: &Error| text.code.get(range(error.span())) == Some("yield");
        if allow_stray_yields
            && parsed.as_ref().is_err_and(|it| !it.span().is_dummy() && is_at_yield(it))
        {
            parsed = parse_module(&disguise_yields(&text.code));
            parsed.iter_mut().for_each(|module| module.visit_mut_with(&mut DisguisedYields));
        }
        let mut module = parsed.map_err(|error| syntax_error(&text, &error))?;
        let Contexts { unresolved, top_level } = resolve(&mut module);
        Ok(Self { text, module, unresolved, top_level })
    }

    /// The lines of the JSDoc block before the node that starts at `position`, without their stars.
    pub fn doc(&self, position: BytePos) -> Vec<String> {
        let mut before = self.text.code[..position.0 as usize - 1].trim_end();
        while let Some((rest, line)) = before.rsplit_once('\n')
            && line.trim_start().starts_with("//")
        {
            before = rest.trim_end();
        }
        let block = before.strip_suffix("*/").and_then(|before| before.rsplit_once("/**"));
        let inside = block.map(|(_, it)| it).filter(|it| !it.contains("*/")).unwrap_or_default();
        let lines = inside.lines().map(|line| line.trim().trim_start_matches('*').trim_start());
        lines.filter(|line| !line.is_empty()).map(str::to_owned).collect()
    }
}

/// See the fields of the same names in [`Source`].
pub struct Contexts {
    pub unresolved: SyntaxContext,
    pub top_level: SyntaxContext,
}

/// Gives each name in a module the context of its declaration. It can be done only once.
pub fn resolve(module: &mut Module) -> Contexts {
    let [unresolved, top_level] = GLOBALS.set(&Globals::new(), || {
        let marks = [Mark::new(), Mark::new()];
        module.visit_mut_with(&mut resolver(marks[0], marks[1], false));
        marks.map(|mark| SyntaxContext::empty().apply_mark(mark))
    });
    Contexts { unresolved, top_level }
}

fn parse_module(code: &str) -> Result<Module, Error> {
    let input = StringInput::new(code, BytePos(1), BytePos(code.len() as u32 + 1));
    let syntax = Syntax::Es(EsSyntax { import_attributes: true, ..Default::default() });
    let mut parser = Parser::new(syntax, input, None);
    let module = parser.parse_module()?;
    parser.take_errors().into_iter().min_by_key(|error| error.span().lo).map_or(Ok(module), Err)
}

fn syntax_error(text: &Text, error: &Error) -> Diagnostic {
    let span = error.span();
    let end = text.code.trim_end().len();
    let bytes = if span.is_dummy() || range(span).start > end { end..end } else { range(span) };
    let message = match text.code.get(bytes.clone()) {
        Some("yield") => "`yield` is used outside a generator".into(),
        _ => error.kind().msg(),
    };
    let Some(cause) = causes::find(&text.code, bytes.start, &message) else {
        let hint =
            "Look here, and just before, for a missing or extra bracket, quote, comma or word.";
        return Diagnostic::error(Code::SyntaxError, message)
            .label(text.label_bytes(bytes, ""))
            .hint(hint);
    };
    Diagnostic::error(Code::SyntaxError, cause.message)
        .label(text.label_bytes(cause.bytes, ""))
        .hint(cause.hint)
}

/// A name as long as `yield`, so that every position stays as it is.
const DISGUISE: &str = "$ield";

/// Makes a name of `yield;` and a product of `yield* a`, which parse in any function.
fn disguise_yields(code: &str) -> String {
    let mut disguised = code.to_owned();
    for (at, word) in code.match_indices("yield") {
        let (before, after) = (&code[..at], code[at + word.len()..].trim_start_matches(' '));
        let is_part = before.ends_with(|c: char| c.is_alphanumeric() || "_$.".contains(c));
        if !is_part && after.starts_with(['*', ';', '}', '\r', '\n']) {
            disguised.replace_range(at..at + word.len(), DISGUISE);
        }
    }
    disguised
}

struct DisguisedYields;

impl VisitMut for DisguisedYields {
    fn visit_mut_expr(&mut self, expr: &mut Expr) {
        let span = expr.span();
        match expr {
            Expr::Bin(BinExpr { op: BinaryOp::Mul, left, right, .. })
                if left.is_ident_ref_to(DISGUISE) =>
            {
                *expr = YieldExpr { span, arg: Some(std::mem::take(right)), delegate: true }.into();
            }
            Expr::Ident(name) if name.sym == DISGUISE => {
                *expr = YieldExpr { span, arg: None, delegate: false }.into();
            }
            _ => {}
        }
        expr.visit_mut_children_with(self);
    }
}
