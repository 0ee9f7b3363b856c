//! Text with places where it may break, in groups that break as one, and its rendering.
//!
//! A group knows its width on one line, and a look past its end stops at the margin, so rendering
//! takes linear time.

use swc_common::Span;

use super::{Note, Places, Word, text};

pub const WIDTH: usize = 100;
/// Deeper code is not indented further, or the size of the output would be quadratic in depth.
const MAX_INDENT: usize = 120;
/// The columns that a line may use however far it is indented.
const MIN_ROOM: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Break {
    /// A space, or a new line if its group is broken.
    Space,
    /// Nothing, or a new line if its group is broken.
    Soft,
    /// A space, or a new line if the next item would not fit.
    Fill,
    /// Always a new line. It breaks every group around it.
    Hard,
    /// As `Hard`, with one empty line.
    Blank,
}

enum Op<'a> {
    Text(&'a str, usize),
    /// Text that appears only if its group is broken.
    IfBroken(&'static str),
    Break(Break),
    Comments(&'a Note),
    /// What follows belongs to the node with this note.
    Owner(Option<Span>),
    /// The text just before was a marked name of this many characters.
    Word(Span, usize),
    Open(Group),
    Close,
    /// Indents up to the matching `Dedent`, if its group is broken.
    Indent,
    Dedent,
}

#[derive(Clone, Copy, Default)]
struct Group {
    whole: Extent,
    /// If this much fits, the group stays unbroken and leaves breaking to the groups after it.
    head: Option<Extent>,
}

/// From a group's start to the op `end`.
#[derive(Clone, Copy, Default)]
struct Extent {
    end: usize,
    /// `None` if it can never be on one line.
    width: Option<usize>,
}

#[derive(Clone, Copy, Default)]
struct Position {
    op: usize,
    width: usize,
    hard_breaks: usize,
}

#[derive(Default)]
pub struct Doc<'a> {
    ops: Vec<Op<'a>>,
    width: usize,
    hard_breaks: usize,
    open: Vec<Position>,
    /// While above 0, as in a template literal, nothing breaks unless it must.
    pub unbroken: usize,
    owner: Option<Span>,
}

impl<'a> Doc<'a> {
    pub fn text(&mut self, text: &'a str) {
        let width = text::width(text);
        self.width += width;
        self.ops.push(Op::Text(text, width));
    }

    pub fn if_broken(&mut self, text: &'static str) {
        if self.unbroken == 0 {
            self.ops.push(Op::IfBroken(text));
        }
    }

    pub fn line(&mut self, kind: Break) {
        match kind {
            Break::Space | Break::Fill if self.unbroken > 0 => return self.text(" "),
            Break::Soft if self.unbroken > 0 => return,
            Break::Space | Break::Fill => self.width += 1,
            Break::Soft => {}
            Break::Hard | Break::Blank => self.hard_breaks += 1,
        }
        self.ops.push(Op::Break(kind));
    }

    /// The note's comments, each line of them ended.
    pub fn comments(&mut self, note: &'a Note) {
        if note.doc.is_some() || note.disabled.is_some() || !note.comments.is_empty() {
            self.hard_breaks += 1;
            self.ops.push(Op::Comments(note));
        }
    }

    pub fn owner(&self) -> Option<Span> {
        self.owner
    }

    pub fn set_owner(&mut self, owner: Option<Span>) {
        if std::mem::replace(&mut self.owner, owner) != owner {
            self.ops.push(Op::Owner(owner));
        }
    }

    pub fn marked_word(&mut self, text: &'a str, span: Span) {
        self.text(text);
        self.ops.push(Op::Word(span, text.chars().count()));
    }

    pub fn open(&mut self) {
        let Self { width, hard_breaks, .. } = *self;
        self.open.push(Position { op: self.ops.len(), width, hard_breaks });
        self.ops.push(Op::Open(Group::default()));
    }

    /// Ends the head of the innermost open group here.
    pub fn end_head(&mut self) {
        let (group, head) = self.innermost();
        group.head = Some(head);
    }

    pub fn close(&mut self) {
        let (group, whole) = self.innermost();
        group.whole = whole;
        self.open.pop();
        self.ops.push(Op::Close);
    }

    pub fn indent(&mut self) {
        self.ops.push(Op::Indent);
    }

    pub fn dedent(&mut self) {
        self.ops.push(Op::Dedent);
    }

    /// The innermost open group, and its extent so far.
    fn innermost(&mut self) -> (&mut Group, Extent) {
        let start = *self.open.last().expect("a group is open");
        let width = (self.hard_breaks == start.hard_breaks).then(|| self.width - start.width);
        let extent = Extent { end: self.ops.len(), width };
        let Op::Open(group) = &mut self.ops[start.op] else { unreachable!() };
        (group, extent)
    }

    pub fn render(&self) -> (String, Places) {
        let out = String::with_capacity(self.width * 3 / 2);
        let mut renderer = Renderer { ops: &self.ops, out, ..Default::default() };
        (0..self.ops.len()).for_each(|at| renderer.step(at));
        renderer.new_line();
        (renderer.out, renderer.places)
    }
}

#[derive(Default)]
struct Renderer<'a> {
    ops: &'a [Op<'a>],
    out: String,
    /// 0 until the line has text, and so its indentation.
    column: usize,
    indents: Vec<usize>,
    /// For each open group, whether it is broken.
    broken: Vec<bool>,
    /// Groups that end before this op are known to fit.
    flat_until: usize,
    owner: Option<Span>,
    places: Places,
}

impl Renderer<'_> {
    fn step(&mut self, at: usize) {
        let broken = self.broken.last().is_none_or(|&broken| broken);
        match self.ops[at] {
            Op::Text(text, width) => self.write(text, width),
            Op::IfBroken(text) if broken => self.write(text, text.len()),
            Op::Break(Break::Space | Break::Soft) if broken => self.new_line(),
            Op::Break(Break::Fill) if broken && !self.fits(1, at + 1) => self.new_line(),
            Op::Break(Break::Space | Break::Fill) => self.write(" ", 1),
            Op::Break(Break::Soft) | Op::IfBroken(_) => {}
            Op::Break(Break::Hard) => self.new_line(),
            Op::Break(Break::Blank) => {
                self.new_line();
                if !self.out.is_empty() && !self.out.ends_with("\n\n") {
                    self.out.push('\n');
                    self.places.lines.push(None);
                }
            }
            Op::Comments(note) => self.comments(note),
            Op::Owner(owner) => self.owner = owner,
            Op::Word(span, length) => {
                let so_far = self.out.chars().rev().take_while(|&it| it != '\n').count();
                let (line, column) = (self.places.lines.len(), so_far - length + 1);
                self.places.words.push(Word { span, line, column, length });
            }
            Op::Open(group) => self.open(group),
            Op::Close => drop(self.broken.pop()),
            Op::Indent => {
                let indent = self.indent() + if broken { 2 } else { 0 };
                self.indents.push(indent.min(MAX_INDENT));
            }
            Op::Dedent => drop(self.indents.pop()),
        }
    }

    fn open(&mut self, group: Group) {
        self.broken.push(false);
        if group.whole.end < self.flat_until {
            return;
        }
        let fits = |extent: &Extent| extent.width.is_some_and(|width| self.fits(width, extent.end));
        match Some(group.whole).filter(fits).or_else(|| group.head.filter(fits)) {
            Some(extent) => self.flat_until = extent.end,
            None => *self.broken.last_mut().expect("just pushed") = true,
        }
    }

    /// Whether the line has room for `width`, and then for all from op `from` to the next break.
    fn fits(&self, width: usize, from: usize) -> bool {
        let margin = self.margin();
        let mut column = self.column.max(self.indent()) + width;
        let (mut enclosing, mut unopened) = (self.broken.len(), 0);
        for op in &self.ops[from..] {
            if column > margin {
                break;
            }
            let can_break = unopened > 0 || enclosing == 0 || self.broken[enclosing - 1];
            match *op {
                Op::Text(_, width) => column += width,
                Op::IfBroken(text) if can_break => column += text.len(),
                Op::Break(Break::Hard | Break::Blank) | Op::Comments(_) => break,
                Op::Break(_) if can_break => break,
                Op::Break(Break::Space | Break::Fill) => column += 1,
                Op::Open(_) => unopened += 1,
                Op::Close if unopened > 0 => unopened -= 1,
                Op::Close => enclosing -= 1,
                Op::Break(Break::Soft) | Op::IfBroken(_) | Op::Indent | Op::Dedent => {}
                Op::Owner(_) | Op::Word(..) => {}
            }
        }
        column <= margin
    }

    fn comments(&mut self, note: &Note) {
        let room = self.margin() - self.indent();
        let comments = note.comments.iter().flat_map(|text| text::line_comments(text, room));
        let code = note.disabled.iter().flat_map(|text| text::line_comments(text, usize::MAX));
        let doc = note.doc.iter().flat_map(|text| text::doc_comment(text, room));
        for line in comments.chain(code).chain(doc) {
            self.write(&line, line.len());
            self.new_line();
        }
    }

    fn indent(&self) -> usize {
        self.indents.last().copied().unwrap_or(0)
    }

    fn margin(&self) -> usize {
        WIDTH.max(self.indent() + MIN_ROOM)
    }

    fn write(&mut self, text: &str, width: usize) {
        if self.column == 0 {
            self.column = self.indent();
            self.out.extend(std::iter::repeat_n(' ', self.column));
        } else {
            // A line such as `} else if (a) {` belongs to the last node that has text on it.
            self.places.lines.pop();
        }
        self.places.lines.push(self.owner);
        self.out.push_str(text);
        self.column += width;
    }

    fn new_line(&mut self) {
        if self.column > 0 {
            self.out.push('\n');
            self.column = 0;
        }
    }
}
