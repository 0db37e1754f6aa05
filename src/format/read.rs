//! From text to a level, forgiving letter case and finding the true cause of a failure.

use ron::error::{Error as RonError, Position, SpannedError};

use super::schema::{KEYWORDS, LevelFile, options};
use super::syntax::{Block, Kind, code};
use super::{FileError, VERSION};
use crate::level::{Level, Place};
use crate::text::suggestion;

pub(super) fn level(text: &str) -> Result<Level, FileError> {
    check_opening(text)?;
    let parsed = options().from_str::<LevelFile>(text).or_else(|_| options().from_str(&in_proper_case(text)));
    match parsed {
        Ok(file) if file.version == VERSION => file.into_level().map_err(|error| {
            let offset = locate(text, error.place).unwrap_or_default();
            FileError::new(error.message).at(text, offset)
        }),
        Ok(file) => Err(wrong_version(text, file.version.into())),
        // A newer file may well have unknown fields, and they are not what is wrong with it.
        Err(error) => Err(match stated_version(text) {
            Some(version) if version > VERSION.into() => wrong_version(text, version),
            _ => describe(text, &error),
        }),
    }
}

fn check_opening(text: &str) -> Result<(), FileError> {
    let Some(first) = code(text, 0).next() else {
        return Err(FileError::new("the file is empty. A level begins with `Level(version: 1`."));
    };
    let name = if first.kind == Kind::Mark('#') { Block::root(text).map_or(first, |(name, _)| name) } else { first };
    if text[name.range.clone()].eq_ignore_ascii_case("Level") {
        return Ok(());
    }
    let cause = format!("this is not a level: it begins with {}, not with `Level(`", found(text, name.range.start));
    Err(FileError::new(cause).at(text, name.range.start))
}

/// The text with every field and keyword spelt as the format has it. Nothing changes its place.
fn in_proper_case(text: &str) -> String {
    let mut proper = String::with_capacity(text.len());
    let mut tokens = code(text, 0).peekable();
    while let Some(token) = tokens.next() {
        if token.kind != Kind::Word {
            continue;
        }
        proper.push_str(&text[proper.len()..token.range.start]);
        let word = &text[token.range];
        if tokens.peek().is_some_and(|next| next.kind == Kind::Mark(':')) {
            proper.push_str(&word.to_ascii_lowercase());
        } else {
            proper.push_str(KEYWORDS.iter().find(|keyword| keyword.eq_ignore_ascii_case(word)).unwrap_or(&word));
        }
    }
    proper.push_str(&text[proper.len()..]);
    proper
}

fn stated_version(text: &str) -> Option<u64> {
    let (_, root) = Block::root(text)?;
    text[root.items[root.field(text, "version")?].value(text)].parse().ok()
}

fn wrong_version(text: &str, version: u64) -> FileError {
    let cause = match version > VERSION.into() {
        true => format!(
            "version {version} is newer than this Hitscope, which reads up to version {VERSION}. Update Hitscope."
        ),
        false => format!("there is no version {version}; the first is 1"),
    };
    FileError::new(cause).at(text, locate(text, Place { item: None, field: "version" }).unwrap_or_default())
}

fn locate(text: &str, place: Place) -> Option<usize> {
    let (_, mut block) = Block::root(text)?;
    if let Some(index) = place.item {
        let boxes = Block::within(text, block.items[block.field(text, "boxes")?].body.clone())?;
        block = Block::within(text, boxes.items.get(index)?.body.clone())?;
    }
    Some(block.field(text, place.field).map_or(block.open, |index| block.items[index].value(text).start))
}

fn describe(text: &str, error: &SpannedError) -> FileError {
    // ron leaves a number's sign out of its span.
    let with_sign = |offset: usize| text[..offset].trim_end_matches(['-', '+']).len();
    let (start, end) = (with_sign(offset_of(text, error.span.start)), offset_of(text, error.span.end));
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
        RonError::ExpectedStringEnd => ("this string has no closing quote. Is the file cut short?".into(), start),
        _ if next_token(end) == text.len() && Block::root(text).is_none_or(|(_, root)| root.close == text.len()) => {
            ("the file ends before its brackets are closed. Is it cut short?".into(), text.trim_end().len())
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

/// ron's message in the words of someone who edits a level.
fn plainly(error: &RonError) -> String {
    let mut message = match error {
        RonError::ExpectedFloat => "expected a number".into(),
        RonError::ExpectedInteger => "expected a whole number".into(),
        RonError::ExpectedString => "expected a string in double quotes".into(),
        RonError::ExpectedIdentifier => "expected a field or a keyword".into(),
        RonError::ExpectedStructLikeEnd => "expected a comma or a closing `)`".into(),
        other => other.to_string(),
    };
    message.get_mut(..1).map(str::make_ascii_lowercase);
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

fn offset_of(text: &str, Position { line, col }: Position) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    text[line_start..].char_indices().nth(col.saturating_sub(1)).map_or(text.len(), |(offset, _)| line_start + offset)
}
