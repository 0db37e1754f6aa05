//! From text to a level or a character, forgiving letter case and finding the true cause of a failure.

use std::borrow::Cow;
use std::sync::Arc;

use ron::error::{Error as RonError, Position, SpannedError};

use super::schema::{CharacterFile, CharacterLoader, KEYWORDS, LevelFile, options};
use super::syntax::{Block, Token, TokenKind, code, marks, string_value, tokens};
use super::{FileError, SINGLE_BACKSLASH, VERSION};
use crate::character::Character;
use crate::level::{Level, References};
use crate::support::limits::{DEEPEST_NESTING, MAX_BOXES};
use crate::support::text::{grouped, offset_at, suggestion};
use crate::validate::InvalidData;

#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "there is one for each open file")]
pub(crate) enum Content {
    Level(Level),
    Character(Arc<Character>),
}

pub(super) fn content(
    text: &str,
    characters: &mut CharacterLoader,
    references: References,
) -> Result<Content, FileError> {
    let text = &with_line_feeds(text);
    convert(text, characters, references).map_err(|error| FileError::merge_conflict(text).unwrap_or(error))
}

/// Editors end a line at a lone carriage return and ron does not, so a `//` comment would swallow the next line.
/// Strings stay as they are, and so does every offset.
fn with_line_feeds(text: &str) -> Cow<'_, str> {
    let mut lone_returns = text
        .match_indices('\r')
        .map(|(offset, _)| offset)
        .filter(|offset| !text[offset + 1..].starts_with('\n'))
        .peekable();
    if lone_returns.peek().is_none() {
        return text.into();
    }
    let mut strings = code(text, 0).filter(|token| token.kind == TokenKind::String).peekable();
    let mut fixed = text.to_owned();
    for offset in lone_returns {
        while strings.next_if(|string| string.range.end <= offset).is_some() {}
        if strings.peek().is_none_or(|string| offset < string.range.start) {
            fixed.replace_range(offset..=offset, "\n");
        }
    }
    fixed.into()
}

/// Refuses lists that are too long or too deep, before ron spends time and memory on them.
fn check_brackets(text: &str) -> Result<(), FileError> {
    // For each open bracket, where it is and its commas so far.
    let mut open = Vec::new();
    for (offset, mark) in marks(text) {
        match (mark, open.last_mut()) {
            (b'(' | b'[' | b'{', _) => open.push((offset, 0)),
            (b',', Some((_, commas))) => *commas += 1,
            _ => {
                open.pop();
            }
        }
        let cause = match open.last() {
            _ if open.len() > DEEPEST_NESTING => format!("brackets are nested past the limit of {DEEPEST_NESTING}"),
            Some(&(_, commas)) if commas > MAX_BOXES => {
                format!("this list is longer than the limit of {}", grouped(MAX_BOXES))
            }
            _ => continue,
        };
        return Err(FileError::new(cause).at(text, open.last().map_or(offset, |&(start, _)| start)));
    }
    Ok(())
}

fn convert(text: &str, characters: &mut CharacterLoader, references: References) -> Result<Content, FileError> {
    let is_level = is_level(text)?;
    check_brackets(text)?;
    let converted = if is_level {
        parse(text, |file: &LevelFile| file.version)?.into_level(characters, references).map(Content::Level)
    } else {
        parse(text, |file: &CharacterFile| file.version)?
            .into_character()
            .map(|character| Content::Character(character.into()))
    };
    converted.map_err(|error| FileError::new(&error.message).at(text, locate(text, &error).unwrap_or_default()))
}

fn parse<F: serde::de::DeserializeOwned>(text: &str, version: fn(&F) -> u32) -> Result<F, FileError> {
    match options().from_str(text).or_else(|_| options().from_str(&tidied(text))) {
        Ok(file) if version(&file) == VERSION => Ok(file),
        Ok(file) => Err(wrong_version(text, version(&file).into())),
        // A newer file may well have unknown fields, and they are not what is wrong with it.
        Err(error) => Err(match stated_version(text) {
            Some(version) if version > VERSION.into() => wrong_version(text, version),
            _ => describe(text, &error),
        }),
    }
}

/// Whether the text is a level's. False means a character's, and any other text is an error.
pub(super) fn is_level(text: &str) -> Result<bool, FileError> {
    let Some(first) = code(text, 0).next() else {
        return Err(FileError::new("the file is empty. A level begins with `Level(version: 1`."));
    };
    let name =
        if first.kind == TokenKind::Mark('#') { Block::root(text).map_or(first, |(name, _)| name) } else { first };
    if let Some(kind) =
        ["Level", "Character"].iter().position(|kind| kind.eq_ignore_ascii_case(&text[name.range.clone()]))
    {
        return Ok(kind == 0);
    }
    let cause = format!(
        "this is not a level or a character: it begins with {}, not with `Level(` or `Character(`",
        found(text, name.range.start)
    );
    Err(FileError::new(cause).at(text, name.range.start))
}

/// The text with every field and keyword spelt as the format has it, and with plain spaces for those of print, such as
/// the no-break one. Nothing changes its line or column.
fn tidied(text: &str) -> String {
    let mut proper = String::with_capacity(text.len());
    let mut copied = 0;
    let plain = |c: char| if c.is_whitespace() && !c.is_ascii() { ' ' } else { c };
    let mut tokens = code(text, 0).peekable();
    while let Some(token) = tokens.next() {
        proper.extend(text[copied..token.range.start].chars().map(plain));
        copied = token.range.end;
        let word = &text[token.range];
        if token.kind != TokenKind::Word {
            proper.push_str(word);
            continue;
        }
        // Where the colon is mistyped or missing, the error is to be about that.
        let follows_a_field =
            |next: &Token| matches!(next.kind, TokenKind::Mark(':' | '=') | TokenKind::Word | TokenKind::String);
        if tokens.peek().is_some_and(follows_a_field) {
            proper.push_str(&word.to_ascii_lowercase());
        } else {
            proper
                .push_str(KEYWORDS.iter().copied().find(|keyword| keyword.eq_ignore_ascii_case(word)).unwrap_or(word));
        }
    }
    proper.extend(text[copied..].chars().map(plain));
    proper
}

fn stated_version(text: &str) -> Option<u64> {
    let (_, root) = Block::root(text)?;
    text[root.items[root.field(text, "version")?].value(text)].parse().ok()
}

fn wrong_version(text: &str, version: u64) -> FileError {
    let cause = if version > VERSION.into() {
        format!("version {version} is newer than this Hitscope, which reads up to version {VERSION}. Update Hitscope.")
    } else {
        format!("there is no version {version}; the first is 1")
    };
    let error = InvalidData::new("version", cause);
    FileError::new(&error.message).at(text, locate(text, &error).unwrap_or_default())
}

/// The offset of the unknown name, or else of the field's value, or else of the item that lacks the field.
fn locate(text: &str, error: &InvalidData) -> Option<usize> {
    let (_, mut block) = Block::root(text)?;
    for &(list, index) in &error.path {
        let list = Block::within(text, block.items[block.field(text, list)?].body.clone())?;
        block = Block::within(text, list.items.get(index)?.body.clone())?;
    }
    let Some(field) = block.field(text, error.field) else { return Some(block.open) };
    let value = block.items[field].value(text);
    let name = error.unknown_name.as_ref().and_then(|name| {
        tokens(text, value.clone()).find(|token| string_value(&text[token.range.clone()]).as_ref() == Some(name))
    });
    Some(name.map_or(value.start, |token| token.range.start))
}

fn describe(text: &str, error: &SpannedError) -> FileError {
    // ron leaves a number's sign out of its span.
    let with_sign = |offset: usize| text[..offset].trim_end_matches(['-', '+']).len();
    let [start, end] = [error.span.start, error.span.end].map(|Position { line, col }| offset_at(text, line, col));
    let start = with_sign(start);
    let next_token = |from| code(text, from).next().map_or(text.len(), |token| token.range.start);
    let unknown = |what: &str, found: &str, known: &[&str]| match suggestion(found, known.iter().copied()) {
        near if near.is_empty() => format!("there is no {what} {found:?}. There are: {}.", known.join(", ")),
        near => format!("there is no {what} {found:?}.{near}"),
    };
    let (cause, offset) = match &error.code {
        RonError::NoSuchStructField { expected, found, .. } => (unknown("field", found, expected), start),
        RonError::NoSuchEnumVariant { expected, found, outer } => {
            (unknown(outer.as_deref().unwrap_or("word"), found, expected), start)
        }
        RonError::MissingStructField { field, .. } => (format!("the field `{field}` is missing before here"), end),
        RonError::DuplicateStructField { field, .. } => (format!("the field `{field}` is given twice"), start),
        RonError::Message(message) => (message.clone(), start),
        _ if let Some(offset) = single_backslash(text, end) => (SINGLE_BACKSLASH.into(), offset),
        RonError::ExpectedStringEnd => ("this string has no closing quote. Is the file cut short?".into(), start),
        _ if next_token(end) == text.len() && Block::root(text).is_none_or(|(_, root)| root.close == text.len()) => {
            ("the file ends before its brackets are closed. Is it cut short?".into(), text.trim_end().len())
        }
        _ if let Some(offset) = fraction_for_whole_number(text, end) => {
            (format!("expected a whole number, at {}", found(text, with_sign(offset))), with_sign(offset))
        }
        RonError::IntegerOutOfBounds => {
            (format!("{} is out of range for this whole number", found(text, start)), start)
        }
        code @ (RonError::InvalidValueForType { .. } | RonError::ExpectedDifferentLength { .. }) => {
            (plainly(code), start)
        }
        code => (format!("{}, at {}", plainly(code), found(text, end)), next_token(end)),
    };
    FileError::new(cause).at(text, offset)
}

/// The first backslash that starts no escape, in the first string that does not end before `offset`.
fn single_backslash(text: &str, offset: usize) -> Option<usize> {
    let string = code(text, 0).find(|token| token.range.end >= offset)?;
    let typed = &text[string.range.clone()];
    if !typed.starts_with('"') || string_value(typed).is_some() {
        return None;
    }
    let mut characters = typed.char_indices();
    while let Some((at, _)) = characters.find(|&(_, character)| character == '\\') {
        if !characters.next().is_some_and(|(_, escaped)| "\\\"'nrt0".contains(escaped)) {
            return Some(string.range.start + at);
        }
    }
    None
}

/// Where a number starts, if ron stopped within it. It does so at the point of `10.0` when it wants a whole number.
fn fraction_for_whole_number(text: &str, offset: usize) -> Option<usize> {
    let number = code(text, 0).find(|token| token.range.end > offset)?.range;
    let stopped_after_digits = text.get(number.start..offset)?.parse::<u64>().is_ok();
    (stopped_after_digits && text[number.clone()].parse::<f64>().is_ok()).then_some(number.start)
}

/// ron's message in the words of someone who edits a level.
fn plainly(error: &RonError) -> String {
    let mut message = match error {
        RonError::ExpectedFloat => "expected a number".into(),
        RonError::ExpectedInteger => "expected a whole number".into(),
        RonError::ExpectedString => "expected a string in double quotes".into(),
        RonError::ExpectedIdentifier => "expected a field or a keyword".into(),
        RonError::ExpectedMapColon => "expected a colon (`:`) between the name and its value".into(),
        RonError::ExpectedStructLikeEnd => "expected a comma or a closing `)`".into(),
        other => other.to_string(),
    };
    if let Some(first_letter) = message.get_mut(..1) {
        first_letter.make_ascii_lowercase();
    }
    message
}

/// The text that stands at an offset, up to the next bracket or comma, to be quoted.
fn found(text: &str, offset: usize) -> String {
    let Some(token) = code(text, offset).next() else { return "the end of the file".into() };
    let mut characters = text[token.range.start..].chars();
    let first = characters.next();
    let rest = characters.take_while(|c| !c.is_whitespace() && !"()[]{},".contains(*c)).take(30);
    format!("`{}`", first.into_iter().chain(rest).collect::<String>())
}
