//! The tile ids of a layer, from any of their encodings.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::model::Cells;
use crate::app::import::budget::{Budget, ImportResult, SAVE_AGAIN, refuse, unpack};
use crate::app::import::map::BYTES_OF_A_CELL;
use crate::app::import::notes::quoted;

/// The ids row by row, and exactly as many as the size says.
pub fn ids(
    cells: &Cells,
    compression: &str,
    (width, height): (u32, u32),
    budget: &mut Budget,
) -> ImportResult<Vec<u32>> {
    let count = u64::from(width) * u64::from(height);
    budget.spend(count, BYTES_OF_A_CELL)?;
    let text = match cells {
        Cells::Ids(ids) if ids.len() as u64 == count => return Ok(ids.clone()),
        Cells::Ids(ids) => {
            return refuse(format!("it is {width} × {height} cells, but lists {}. {SAVE_AGAIN}", ids.len()));
        }
        Cells::Base64(text) => text.split_whitespace().collect::<String>(),
    };
    let damaged = |error: &dyn std::fmt::Display| format!("its data is damaged or cut short ({error}). {SAVE_AGAIN}");
    let packed = &STANDARD_NO_PAD.decode(text.trim_end_matches('=')).or_else(|error| refuse(damaged(&error)))?[..];
    let bytes = match compression {
        "" => unpack(packed, count * 4),
        "gzip" => unpack(GzDecoder::new(packed), count * 4),
        "zlib" => unpack(ZlibDecoder::new(packed), count * 4),
        "zstd" => unpack(StreamingDecoder::new(packed).or_else(|error| refuse(damaged(&error)))?, count * 4),
        other => {
            refuse(format!("the compression {} is unknown. Choose another tile layer format in Tiled.", quoted(other)))
        }
    };
    Ok(bytes?.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect())
}
