//! Where things stand in a RON text. ron gives the meaning and drops the places, which saving and errors both need.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TokenKind {
    LineComment,
    BlockComment,
    /// An identifier or a number.
    Word,
    String,
    Mark(char),
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub kind: TokenKind,
    pub range: Range<usize>,
}

impl Token {
    pub fn is_comment(&self) -> bool {
        matches!(self.kind, TokenKind::LineComment | TokenKind::BlockComment)
    }
}

/// The tokens within `range`, comments included. It takes any text, and an unclosed token runs to the end.
pub(super) fn tokens(text: &str, range: Range<usize>) -> impl Iterator<Item = Token> {
    let mut rest = &text[range.clone()];
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200E}' | '\u{200F}'));
        let start = range.end - rest.len();
        let (kind, length) = first_token(rest)?;
        rest = &rest[length..];
        Some(Token { kind, range: start..start + length })
    })
}

/// The tokens from `start` on that are not comments.
pub(super) fn code(text: &str, start: usize) -> impl Iterator<Item = Token> {
    tokens(text, start..text.len()).filter(|token| !token.is_comment())
}

/// The brackets and commas that are neither in a comment nor in a string, several times quicker than by [`code`].
pub(super) fn marks(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        loop {
            let at = next;
            let byte = *text.as_bytes().get(at)?;
            next += match byte {
                b'"' | b'\'' | b'/' | b'r' => first_token(&text[at..])?.1,
                _ => 1,
            };
            if matches!(byte, b'(' | b'[' | b'{' | b')' | b']' | b'}' | b',') {
                return Some((at, byte));
            }
        }
    })
}

/// What a string token stands for. `None` for any other token, and for a string with a bad escape.
pub(super) fn string_value(token: &str) -> Option<String> {
    ron::from_str(token).ok()
}

fn first_token(text: &str) -> Option<(TokenKind, usize)> {
    let in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.');
    Some(match text.chars().next()? {
        '/' if text.starts_with("//") => (TokenKind::LineComment, text.find(['\r', '\n']).unwrap_or(text.len())),
        '/' if text.starts_with("/*") => (TokenKind::BlockComment, block_comment_length(text.as_bytes())),
        quote @ ('"' | '\'') => (TokenKind::String, string_length(text.as_bytes(), quote as u8)),
        'r' if text[1..].trim_start_matches('#').starts_with('"') => (TokenKind::String, raw_string_length(text)),
        'r' if text.starts_with("r#") => {
            (TokenKind::Word, text[2..].find(|c| !in_word(c)).map_or(text.len(), |end| end + 2))
        }
        first if in_word(first) => (TokenKind::Word, text.find(|c| !in_word(c)).unwrap_or(text.len())),
        mark => (TokenKind::Mark(mark), mark.len_utf8()),
    })
}

fn block_comment_length(bytes: &[u8]) -> usize {
    let mut depth = 1_usize;
    let mut at = 2;
    while depth > 0 && at < bytes.len() {
        match bytes[at..] {
            [b'/', b'*', ..] => {
                depth += 1;
                at += 2;
            }
            [b'*', b'/', ..] => {
                depth -= 1;
                at += 2;
            }
            _ => at += 1,
        }
    }
    at
}

fn string_length(bytes: &[u8], quote: u8) -> usize {
    let mut at = 1;
    while at < bytes.len() && bytes[at] != quote {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(at + 1)
}

fn raw_string_length(text: &str) -> usize {
    let hashes = text[1..].bytes().take_while(|&byte| byte == b'#').count();
    let opener = hashes + 2;
    let closer = format!("\"{}", "#".repeat(hashes));
    text[opener..].find(&closer).map_or(text.len(), |end| opener + end + closer.len())
}

/// One element of a list, or one `name: value` of a struct.
#[derive(Clone, Debug)]
pub(super) struct BlockItem {
    /// From its first token to its last.
    pub body: Range<usize>,
    pub comma: Option<usize>,
    /// Past its comma, and past the comments that finish that line.
    pub end: usize,
}

/// Brackets and the items between them.
#[derive(Clone, Debug)]
pub(super) struct Block {
    pub open: usize,
    /// Past the opening bracket, and past the comments that finish its line.
    pub start: usize,
    pub items: Vec<BlockItem>,
    /// The closing bracket, or the end of a text that lacks it.
    pub close: usize,
}

impl Block {
    /// The name of the file's outer struct, and its fields.
    pub fn root(text: &str) -> Option<(Token, Self)> {
        let mut start = 0;
        // Attributes, such as `#![enable(implicit_some)]`.
        while code(text, start).next()?.kind == TokenKind::Mark('#') {
            start = code(text, start).find(|token| token.kind == TokenKind::Mark(']'))?.range.end;
        }
        let name = code(text, start).next()?;
        let block = Self::within(text, name.range.start..text.len())?;
        Some((name, block))
    }

    /// The first block that opens within `range`.
    pub fn within(text: &str, range: Range<usize>) -> Option<Self> {
        let mut tokens = tokens(text, range.clone()).filter(|token| !token.is_comment());
        let open = tokens.find(|token| matches!(token.kind, TokenKind::Mark('(' | '[' | '{')))?.range.start;
        let mut block = Self { open, start: end_of_line(text, open + 1), items: Vec::new(), close: range.end };
        let mut depth = 0_usize;
        let mut body: Option<Range<usize>> = None;
        let mut finish = |body: Option<Range<usize>>, comma: Option<usize>| {
            if let Some(body) = body {
                let end = end_of_line(text, comma.map_or(body.end, |at| at + 1));
                block.items.push(BlockItem { body, comma, end });
            }
        };
        for Token { kind, range } in tokens {
            match (kind, depth) {
                (TokenKind::Mark(')' | ']' | '}'), 0) => {
                    block.close = range.start;
                    break;
                }
                (TokenKind::Mark(','), 0) => {
                    finish(body.take(), Some(range.start));
                    continue;
                }
                (TokenKind::Mark('(' | '[' | '{'), _) => depth += 1,
                (TokenKind::Mark(')' | ']' | '}'), _) => depth -= 1,
                _ => {}
            }
            body.get_or_insert(range.clone()).end = range.end;
        }
        finish(body, None);
        Some(block)
    }

    /// The index of the field with this name, in any letter case.
    pub fn field(&self, text: &str, name: &str) -> Option<usize> {
        self.items.iter().position(|item| {
            let first = tokens(text, item.body.clone()).next();
            first.is_some_and(|token| text[token.range].trim_start_matches("r#").eq_ignore_ascii_case(name))
        })
    }
}

impl BlockItem {
    /// For a field, what follows its colon.
    pub fn value(&self, text: &str) -> Range<usize> {
        let first = tokens(text, self.body.clone()).filter(|token| !token.is_comment()).nth(2);
        first.map_or(self.body.end, |token| token.range.start)..self.body.end
    }
}

/// The end of the comments that follow `start`, if nothing else does on that line; or else `start`.
fn end_of_line(text: &str, start: usize) -> usize {
    let mut end = start;
    loop {
        let rest = text[end..].trim_start_matches([' ', '\t']);
        if rest.is_empty() || rest.starts_with(['\r', '\n']) {
            return text.len() - rest.len();
        }
        match rest.starts_with('/').then(|| first_token(rest)).flatten() {
            Some((TokenKind::LineComment | TokenKind::BlockComment, length)) => end = text.len() - rest.len() + length,
            _ => return start,
        }
    }
}
