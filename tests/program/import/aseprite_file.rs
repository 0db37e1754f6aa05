//! Writes small .aseprite files, by the format's specification.

use super::zlib;

pub const SIDE: u16 = 16;
pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];

pub type Chunk = Vec<u8>;

pub fn words<const N: usize>(values: [u16; N]) -> Vec<u8> {
    values.map(u16::to_le_bytes).concat()
}

pub fn longs<const N: usize>(values: [i32; N]) -> Vec<u8> {
    values.map(i32::to_le_bytes).concat()
}

pub fn string(text: &str) -> Vec<u8> {
    [words([text.len() as u16]), text.into()].concat()
}

/// With its length and kind in front, as the file, a frame and a chunk all have.
pub fn chunk(kind: u16, parts: &[Vec<u8>]) -> Chunk {
    let body = parts.concat();
    [longs([body.len() as i32 + 6]), words([kind]), body].concat()
}

/// Each frame is its milliseconds and its chunks.
pub fn file(bits: u16, frames: &[(u16, Vec<Chunk>)]) -> Vec<u8> {
    let mut header = [words([frames.len() as u16, SIDE, SIDE, bits]), longs([1])].concat();
    header.resize(122, 0);
    let frame = |(duration, chunks): &(u16, Vec<Chunk>)| {
        chunk(0xF1FA, &[words([chunks.len() as u16, *duration, 0, 0, 0]), chunks.concat()])
    };
    chunk(0xA5E0, &[header, frames.iter().flat_map(frame).collect()])
}

/// `kind` is 0 for pictures, 1 for a group and 2 for tiles of tileset 0.
pub fn layer(name: &str, visible: bool, kind: u16, depth: u16) -> Chunk {
    chunk(0x2004, &[words([visible.into(), kind, depth, 0, 0, 0, 255, 0]), string(name), longs([0])])
}

pub fn cel(layer: u16, [x, y]: [u16; 2], opacity: u8, kind: u16, body: &[Vec<u8>]) -> Chunk {
    chunk(0x2005, &[words([layer, x, y]), vec![opacity], words([kind]), vec![0; 7], body.concat()])
}

/// A rectangle of one colour.
pub fn block(layer: u16, [x, y, width, height]: [u16; 4], pixel: &[u8]) -> Chunk {
    cel(layer, [x, y], 255, 2, &[words([width, height]), zlib(&pixel.repeat((width * height).into()))])
}

/// Rows of `r` for red, `b` for blue and `.` for nothing.
pub fn drawing(layer: u16, rows: &[&str]) -> Chunk {
    let pixel = |letter| [RED, BLUE].get("rb".find(letter).unwrap_or(2)).copied().unwrap_or_default();
    let pixels = rows.concat().chars().flat_map(pixel).collect();
    cel(layer, [0, 0], 255, 0, &[words([rows[0].len() as u16, rows.len() as u16]), pixels])
}

/// Each is a name, its first and last frame, its direction and its repeats.
pub fn tags(tags: &[(&str, u16, u16, u8, u16)]) -> Chunk {
    let tag = |&(name, from, to, direction, repeat)| {
        [words([from, to]), vec![direction], words([repeat]), vec![0; 10], string(name)].concat()
    };
    chunk(0x2018, &[words([tags.len() as u16, 0, 0, 0, 0]), tags.iter().flat_map(tag).collect()])
}

/// Each key is a frame and a rectangle.
pub fn slice(name: &str, keys: &[[i32; 5]]) -> Chunk {
    chunk(0x2022, &[longs([keys.len() as i32, 0, 0]), string(name), keys.iter().copied().flat_map(longs).collect()])
}

/// With a nine-patch too, which lies between the two.
pub fn slice_with_pivot(name: &str, key: [i32; 5], pivot: [i32; 2]) -> Chunk {
    chunk(0x2022, &[longs([1, 3, 0]), string(name), longs(key), longs([9; 4]), longs(pivot)])
}

pub fn user_text(text: &str) -> Chunk {
    chunk(0x2020, &[longs([1]), string(text)])
}
