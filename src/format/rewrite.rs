//! Writing a list or a struct again with some items changed, and the rest of it as it was typed.
//!
//! The new items are written in order. One that comes from an old item is copied with the spaces and comments around it,
//! and a new one takes the indent and the commas of its neighbours. The comments above a removed item stay.

use std::ops::Range;

use super::syntax::{Block, BlockItem, TokenKind, tokens};

/// One item of the new block. The old items that none names are removed.
pub(super) enum ItemEdit {
    Kept(usize),
    /// The old item with new text, which holds none of its comments: those move to lines above it.
    Changed(usize, String),
    /// The old item with the difference between these two texts of it, which are as we write them. Where that is not
    /// worked out first, it is changed to the second.
    Amended(usize, [String; 2]),
    /// The old item with new text that was made from the old, comments included.
    Rewritten(usize, String),
    /// If it has several lines, they end in `\n` and are indented as if it stood at the margin.
    New(String),
}

impl ItemEdit {
    fn old(&self) -> Option<usize> {
        match *self {
            Self::Kept(index) | Self::Changed(index, _) | Self::Amended(index, _) | Self::Rewritten(index, _) => {
                Some(index)
            }
            Self::New(_) => None,
        }
    }
}

/// Where new items go in a block that stands on one line.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    SameLine,
    /// On the same line, for the fields of a struct. The comments of a removed field are still about the struct, and stay.
    Fields,
    OwnLines,
}

/// The text of `range`, with the block within it holding `edits`.
pub(super) fn rewrite(text: &str, range: Range<usize>, block: &Block, edits: Vec<ItemEdit>, layout: Layout) -> String {
    let newline = line_end_of(text);
    let outer_indent = indent_of_line(text, block.open);
    let own_line = block.items.iter().rev().find(|item| starts_line(text, item.body.start));
    let unit = if outer_indent.contains('\t') { "\t" } else { "    " };
    let indent = own_line.map_or(format!("{outer_indent}{unit}"), |item| indent_of_line(text, item.body.start).into());
    let inline = layout != Layout::OwnLines && own_line.is_none();
    let mut out =
        BlockWriter { text, written: String::new(), line_break: format!("{newline}{indent}"), in_comment: false };

    out.push(&text[range.start..block.open]);
    out.copy(block.open..block.start);
    let lead =
        |index: usize| index.checked_sub(1).map_or(block.start, |i| block.items[i].end)..block.items[index].body.start;
    let ends_with_comma = block.items.last().map_or(!inline, |item| item.comma.is_some());
    let mut is_removed = vec![true; block.items.len()];
    for index in edits.iter().filter_map(ItemEdit::old) {
        is_removed[index] = false;
    }
    let remove = |out: &mut BlockWriter, among: Range<usize>| {
        for index in among.filter(|&index| is_removed[index]) {
            out.copy_comments(lead(index));
            if layout == Layout::Fields {
                out.rescue_comments(&block.items[index]);
            }
        }
    };
    let count = edits.len();
    let mut next_old = 0;
    let mut broke_line = false;
    for (position, edit) in edits.into_iter().enumerate() {
        let is_last = position + 1 == count;
        let Some(index) = edit.old() else {
            let ItemEdit::New(new) = edit else { continue };
            let new =
                new.replace('\n', &if inline { format!("{newline}{outer_indent}") } else { out.line_break.clone() });
            broke_line |= !inline;
            let gap = if !inline {
                out.line_break.clone()
            } else if position > 0 {
                " ".into()
            } else {
                String::new()
            };
            out.push(&format!("{gap}{new}{}", if !is_last || ends_with_comma { "," } else { "" }));
            continue;
        };
        remove(&mut out, next_old..index);
        next_old = next_old.max(index + 1);
        let item = &block.items[index];
        let only_spaces = |index| text[lead(index)].bytes().all(|byte| byte == b' ');
        out.copy(lead(if position == 0 && only_spaces(index) && only_spaces(0) { 0 } else { index }));
        match edit {
            ItemEdit::Changed(_, new) | ItemEdit::Amended(_, [_, new]) => {
                out.hoist_comments(item);
                out.push(&new);
            }
            ItemEdit::Rewritten(_, new) => out.push(&new),
            _ => out.push(&text[item.body.clone()]),
        }
        out.finish(item, !is_last || if inline { ends_with_comma } else { item.comma.is_some() });
    }
    remove(&mut out, next_old..block.items.len());

    let closing = block.items.last().map_or(block.start, |item| item.end)..block.close;
    if broke_line && !text[block.open..block.close].contains(['\r', '\n']) {
        out.push(&format!("{newline}{outer_indent}"));
    }
    out.copy(closing);
    out.push(&text[block.close..range.end]);
    out.written
}

struct BlockWriter<'a> {
    text: &'a str,
    written: String,
    /// A line end and the items' indent.
    line_break: String,
    /// What is written ends in a `//` comment, which would swallow anything but a line end.
    in_comment: bool,
}

impl BlockWriter<'_> {
    fn push(&mut self, piece: &str) {
        if piece.is_empty() {
            return;
        }
        if std::mem::take(&mut self.in_comment) && !piece.starts_with(['\r', '\n']) {
            self.written.push_str(&self.line_break);
        }
        self.written.push_str(piece);
    }

    fn copy(&mut self, range: Range<usize>) {
        self.push(&self.text[range.clone()]);
        let last = tokens(self.text, range.clone()).last();
        self.in_comment |=
            last.is_some_and(|token| token.kind == TokenKind::LineComment && token.range.end == range.end);
    }

    /// Keeps the comments above a removed item, since they may head a whole section.
    fn copy_comments(&mut self, range: Range<usize>) {
        if let Some(last) = tokens(self.text, range.clone()).last() {
            self.copy(range.start..last.range.end);
        }
    }

    fn rescue_comments(&mut self, item: &BlockItem) {
        for comment in tokens(self.text, item.body.start..item.end).filter(|token| token.is_comment()) {
            self.push(&self.line_break.clone());
            self.copy(comment.range);
        }
    }

    fn hoist_comments(&mut self, item: &BlockItem) {
        for comment in tokens(self.text, item.body.clone()).filter(|token| token.is_comment()) {
            self.push(&format!("{}{}", &self.text[comment.range], self.line_break));
        }
    }

    /// Copies what follows the item on its line, with or without a comma.
    fn finish(&mut self, item: &BlockItem, with_comma: bool) {
        self.copy(item.body.end..item.comma.unwrap_or(item.body.end));
        self.push(if with_comma { "," } else { "" });
        self.copy(item.comma.map_or(item.body.end, |comma| comma + 1)..item.end);
    }
}

/// The line end of the text's first line.
fn line_end_of(text: &str) -> &'static str {
    let rest = text.find(['\r', '\n']).map_or("", |end| &text[end..]);
    ["\r\n", "\r"].into_iter().find(|&end| rest.starts_with(end)).unwrap_or("\n")
}

fn indent_of_line(text: &str, offset: usize) -> &str {
    let line = text[..offset].rsplit(['\r', '\n']).next().unwrap_or_default();
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

fn starts_line(text: &str, offset: usize) -> bool {
    text[..offset].trim_end_matches([' ', '\t']).ends_with(['\r', '\n'])
}
