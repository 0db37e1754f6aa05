//! Aseprite's own file: its frames, and the chunks in them that are not pixels.

use super::bytes::Bytes;
use super::painting::{Cel, Layer, Painting};
use super::pixels::Decoder;
use super::sprite::{Art, Key, Slice, SourceFrame, Sprite, Tag};
use super::user_data;
use crate::collision::Data;
use crate::geometry::PixelRect;
use crate::import::budget::{Budget, Outcome};
use crate::import::remarks::{Remarks, quoted};

const FILE_MAGIC: u16 = 0xA5E0;
const FRAME_MAGIC: u16 = 0xF1FA;
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_HAVE_OPACITY: u32 = 2;

mod chunk {
    pub const OLD_PALETTE: u16 = 0x0004;
    pub const OLD_PALETTE_OF_6_BITS: u16 = 0x0011;
    pub const LAYER: u16 = 0x2004;
    pub const CEL: u16 = 0x2005;
    pub const CEL_EXTRA: u16 = 0x2006;
    pub const TAGS: u16 = 0x2018;
    pub const PALETTE: u16 = 0x2019;
    pub const USER_DATA: u16 = 0x2020;
    pub const SLICE: u16 = 0x2022;
    pub const TILESET: u16 = 0x2023;
}

pub fn is_one(file: &[u8]) -> bool {
    file.get(4..6) == Some(&FILE_MAGIC.to_le_bytes())
}

/// Whom the next chunk of user data is about.
#[derive(Clone, Copy)]
enum Subject {
    Tag(usize),
    LastSlice,
    LastLayer,
    /// On the layer of this index.
    Cel(usize),
    Other,
}

struct Reading<'a, 'b> {
    flags: u32,
    painting: Painting,
    /// The latest layer at each depth of groups.
    branch: Vec<usize>,
    tags: Vec<Tag>,
    slices: Vec<Slice>,
    subject: Subject,
    decoder: Decoder,
    remarks: Remarks,
    budget: &'a mut Budget<'b>,
}

pub fn read(file: &[u8], name: &str, budget: &mut Budget) -> Outcome<Sprite> {
    budget.advise(super::EXPORT_INSTEAD);
    let file = &mut Bytes::new(file);
    let header = &mut Bytes::new(file.take(128)?);
    let count = usize::from(header.skip(6)?.word()?);
    let canvas = (header.word()?.into(), header.word()?.into());
    if count == 0 || canvas.0 == 0 || canvas.1 == 0 {
        return header.damaged("the sprite has no frames or no size");
    }
    let (depth, flags, speed) = (header.word()?, header.dword()?, header.word()?);
    let Some(decoder) = Decoder::new(depth, header.skip(8)?.byte()?) else {
        return header.damaged(&format!("{depth} bits a pixel is no colour mode of Aseprite's"));
    };
    let mut remarks = Remarks::default();
    let [pixel_width, pixel_height] = header.skip(5)?.array()?;
    if pixel_width != pixel_height && pixel_width.min(pixel_height) > 0 {
        let why = "its pixels are not square, but its pictures and boxes are measured as if they were";
        remarks.approximated(
            "the pixel ratio of sprite",
            why,
            format!("{}, {pixel_width}:{pixel_height}", quoted(name)),
        );
    }
    let (painting, branch, tags, slices) = Default::default();
    let mut reading =
        Reading { flags, painting, branch, tags, slices, subject: Subject::Other, decoder, remarks, budget };
    let mut frames = Vec::new();
    for number in 0..count {
        reading.budget.advance(number, count)?;
        let duration = file.part().and_then(|mut frame| reading.frame(&mut frame));
        let duration = duration.map_err(|error| error.within(format!("frame {number}")))?;
        let milliseconds = if duration == 0 { speed } else { duration }.into();
        frames.push(SourceFrame { number, milliseconds, tag: None });
    }
    let Reading { painting, tags, slices, remarks, .. } = reading;
    Ok(Sprite {
        name: name.into(),
        canvas,
        frames,
        is_atlas: false,
        tags,
        slices,
        art: Art::Painted(painting),
        remarks,
    })
}

impl Reading<'_, '_> {
    /// Returns its duration.
    fn frame(&mut self, frame: &mut Bytes) -> Outcome<u16> {
        if frame.word()? != FRAME_MAGIC {
            return frame.damaged("no frame starts where one should");
        }
        let (old_count, duration, count) = (frame.word()?, frame.word()?, frame.skip(2)?.dword()?);
        self.painting.frames.push(Vec::new());
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            self.chunk(&mut frame.part()?)?;
        }
        Ok(duration)
    }

    fn chunk(&mut self, bytes: &mut Bytes) -> Outcome {
        let subject = std::mem::replace(&mut self.subject, Subject::Other);
        match bytes.word()? {
            chunk::OLD_PALETTE => self.decoder.old_palette(bytes, 255),
            chunk::OLD_PALETTE_OF_6_BITS => self.decoder.old_palette(bytes, 63),
            chunk::PALETTE => self.decoder.palette(bytes),
            chunk::TILESET => self.decoder.tileset(bytes, self.budget),
            chunk::LAYER => self.layer(bytes),
            chunk::CEL => self.cel(bytes),
            chunk::CEL_EXTRA => {
                self.subject = subject;
                Ok(())
            }
            chunk::TAGS => self.tags(bytes),
            chunk::SLICE => self.slice(bytes),
            chunk::USER_DATA => self.user_data(bytes, subject),
            _ => Ok(()),
        }
    }

    fn layer(&mut self, bytes: &mut Bytes) -> Outcome {
        const VISIBLE: u16 = 1;
        const BACKGROUND: u16 = 8;
        const REFERENCE: u16 = 64;
        const GROUP: u16 = 1;
        const TILEMAP: u16 = 2;
        let (flags, kind, depth) = (bytes.word()?, bytes.word()?, bytes.word()?);
        let (blend_mode, opacity, name) = (bytes.skip(4)?.word()?, bytes.byte()?, bytes.skip(3)?.string()?);
        self.branch.truncate(depth.into());
        let parent = self.branch.last().copied();
        let group = parent.map(|parent| &self.painting.layers[parent]);
        let has_opacity = self.flags & if kind == GROUP { GROUPS_HAVE_OPACITY } else { LAYERS_HAVE_OPACITY } != 0;
        let opacity = match flags & (VISIBLE | REFERENCE) {
            VISIBLE if has_opacity && flags & BACKGROUND == 0 => opacity,
            VISIBLE => 255,
            _ => 0,
        };
        let opacity = super::painting::times(opacity, group.map_or(255, |group| group.opacity));
        if blend_mode != 0 && opacity > 0 {
            self.remarks.approximated("the blend mode of layer", "the pictures are blended normally", quoted(&name));
        }
        let tileset = (kind == TILEMAP).then(|| bytes.dword()).transpose()?;
        self.branch.push(self.painting.layers.len());
        self.painting.layers.push(Layer {
            name,
            parent,
            opacity,
            is_background: flags & BACKGROUND != 0,
            tileset,
            data: Data::new(),
        });
        self.subject = Subject::LastLayer;
        Ok(())
    }

    fn cel(&mut self, bytes: &mut Bytes) -> Outcome {
        let (layer, x, y, opacity) =
            (usize::from(bytes.word()?), bytes.short()?.into(), bytes.short()?.into(), bytes.byte()?);
        let (kind, z_index) = (bytes.word()?, bytes.short()?);
        let Some(owner) = self.painting.layers.get(layer) else { return bytes.damaged("a cel is on no layer") };
        self.subject = Subject::Cel(layer);
        let image = match (kind, bytes.skip(5)?) {
            (0 | 2, bytes) => self.decoder.image(bytes, kind == 2, owner.is_background, self.budget)?.into(),
            (1, bytes) => {
                let cels = self.painting.frames.get(usize::from(bytes.word()?));
                let linked = cels.into_iter().flatten().find(|cel| cel.layer == layer);
                let Some(linked) = linked else {
                    return bytes.damaged("a cel is linked to one that does not come before it");
                };
                linked.image.clone()
            }
            (_, bytes) => {
                let tiled = owner
                    .tileset
                    .filter(|_| kind == 3)
                    .map(|tileset| self.decoder.tilemap(bytes, tileset, self.budget));
                let Some(image) = tiled.transpose()?.flatten() else {
                    self.remarks.skipped(
                        "the picture of cel",
                        "its tiles are in another file, or it is of an unknown kind",
                        quoted(&owner.name),
                    );
                    return Ok(());
                };
                image.into()
            }
        };
        if let Some(cels) = self.painting.frames.last_mut() {
            cels.push(Cel { layer, z_index, x, y, opacity, image });
        }
        Ok(())
    }

    fn tags(&mut self, bytes: &mut Bytes) -> Outcome {
        self.subject = Subject::Tag(self.tags.len());
        let count = bytes.word()?;
        bytes.skip(8)?;
        for _ in 0..count {
            let (from, to, direction, repeat) =
                (bytes.word()?.into(), bytes.word()?.into(), bytes.byte()?, bytes.word()?.into());
            let (reverse, ping_pong) = (matches!(direction, 1 | 3), matches!(direction, 2 | 3));
            self.tags.push(Tag {
                name: bytes.skip(10)?.string()?,
                note: String::new(),
                data: Data::new(),
                from,
                to,
                reverse,
                ping_pong,
                repeat,
            });
        }
        Ok(())
    }

    fn slice(&mut self, bytes: &mut Bytes) -> Outcome {
        const NINE_PATCH: u32 = 1;
        const PIVOT: u32 = 2;
        let (count, flags, name) = (bytes.dword()?, bytes.dword()?, bytes.skip(4)?.string()?);
        let mut key = || {
            let frame = bytes.dword()? as usize;
            let rect = PixelRect::new(bytes.long()?, bytes.long()?, bytes.dword()?, bytes.dword()?);
            bytes.skip(if flags & NINE_PATCH == 0 { 0 } else { 16 })?;
            Ok(Key { frame, rect, pivot: if flags & PIVOT == 0 { None } else { Some((bytes.long()?, bytes.long()?)) } })
        };
        self.slices.push(Slice {
            name,
            note: String::new(),
            data: Data::new(),
            keys: (0..count).map(|_| key()).collect::<Outcome<_>>()?,
        });
        self.subject = Subject::LastSlice;
        Ok(())
    }

    fn user_data(&mut self, bytes: &mut Bytes, subject: Subject) -> Outcome {
        let (name, note, data) = match subject {
            Subject::Tag(index) => {
                self.subject = Subject::Tag(index + 1);
                let Some(tag) = self.tags.get_mut(index) else { return Ok(()) };
                (&tag.name, Some(&mut tag.note), Some(&mut tag.data))
            }
            Subject::LastSlice => {
                let Some(slice) = self.slices.last_mut() else { return Ok(()) };
                (&slice.name, Some(&mut slice.note), Some(&mut slice.data))
            }
            Subject::LastLayer => {
                let Some(layer) = self.painting.layers.last_mut() else { return Ok(()) };
                (&layer.name, None, Some(&mut layer.data))
            }
            Subject::Cel(layer) => (&self.painting.layers[layer].name, None, None),
            Subject::Other => return Ok(()),
        };
        let found = user_data::read(bytes, self.budget).map_err(|error| error.within(quoted(name)))?;
        if found.has_foreign_properties {
            self.remarks.skipped(
                "the properties of extension",
                "only the user's own are read",
                format!("on {}", quoted(name)),
            );
        }
        if let Some(note) = note {
            *note = found.text;
        }
        if let Some(data) = data {
            *data = found.properties;
        } else if !found.properties.is_empty() {
            let why = "only those of slices, layers and tags are read";
            self.remarks.skipped("the properties of cel", why, format!("on {}", quoted(name)));
        }
        Ok(())
    }
}
