//! Text as editors save it: UTF-8 with or without a byte order mark, and UTF-16.

use super::FileError;

const BYTE_ORDER_MARK: char = '\u{FEFF}';

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Encoding {
    Utf8,
    MarkedUtf8,
    Utf16 { big_endian: bool, marked: bool },
}

impl Encoding {
    /// The text without its byte order mark, and how to write it back the same.
    pub fn decode(bytes: Vec<u8>) -> Result<(String, Self), FileError> {
        // Without a mark UTF-16 still shows: RON begins with an ASCII character, one of whose two bytes is zero.
        let encoding = match bytes[..] {
            [0xFF, 0xFE, ..] => Self::Utf16 { big_endian: false, marked: true },
            [0xFE, 0xFF, ..] => Self::Utf16 { big_endian: true, marked: true },
            [1..=0x7F, 0, ..] => Self::Utf16 { big_endian: false, marked: false },
            [0, 1..=0x7F, ..] => Self::Utf16 { big_endian: true, marked: false },
            [0xEF, 0xBB, 0xBF, ..] => Self::MarkedUtf8,
            _ => Self::Utf8,
        };
        let mut text = match encoding {
            Self::Utf8 | Self::MarkedUtf8 => from_utf8(bytes)?,
            Self::Utf16 { big_endian: true, .. } => from_utf16(&bytes, u16::from_be_bytes)?,
            Self::Utf16 { big_endian: false, .. } => from_utf16(&bytes, u16::from_le_bytes)?,
        };
        if text.starts_with(BYTE_ORDER_MARK) {
            text.remove(0);
        }
        Ok((text, encoding))
    }

    pub fn encode(self, mut text: String) -> Vec<u8> {
        if matches!(self, Self::MarkedUtf8 | Self::Utf16 { marked: true, .. }) {
            text.insert(0, BYTE_ORDER_MARK);
        }
        match self {
            Self::Utf8 | Self::MarkedUtf8 => text.into_bytes(),
            Self::Utf16 { big_endian: true, .. } => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Self::Utf16 { big_endian: false, .. } => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        }
    }
}

fn from_utf8(bytes: Vec<u8>) -> Result<String, FileError> {
    String::from_utf8(bytes).map_err(|error| {
        let bytes = error.as_bytes();
        let offset = error.utf8_error().valid_up_to();
        let cause =
            format!("the byte 0x{:02X} is not UTF-8. If this is the right file, save it as UTF-8.", bytes[offset]);
        FileError::new(cause).at(&String::from_utf8_lossy(bytes), offset)
    })
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, FileError> {
    let broken = |text: &str| FileError::new("this UTF-16 text has half a character here").at(text, text.len());
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(character.map_err(|_| broken(&text))?);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(broken(&text)) }
}
