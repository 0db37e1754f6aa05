//! Strips and numbered pictures.

use std::io::Cursor;

use hitscope::{Character, End};
use image::{ImageFormat, Rgba, RgbaImage, imageops};

use super::{Folder, says};
use crate::hitscope;

pub fn png(pixels: &RgbaImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    pixels.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// A figure of 6 by 8 pixels, whose red tells it from others.
pub fn figure(id: u8) -> RgbaImage {
    RgbaImage::from_pixel(6, 8, Rgba([id, 99, 0, 255]))
}

/// Cells with a figure in their middle, 3 pixels above their lower edge. An id of 0 leaves its cell empty.
pub fn grid((width, height): (u32, u32), rows: &[&[u8]]) -> RgbaImage {
    let mut pixels = RgbaImage::new(width * rows[0].len() as u32, height * rows.len() as u32);
    for (row, ids) in (1..).zip(rows) {
        for (column, &id) in (0..).zip(*ids).filter(|&(_, &id)| id > 0) {
            let x = column * width + width / 2 - 3;
            imageops::replace(&mut pixels, &figure(id), x.into(), (row * height - 11).into());
        }
    }
    pixels
}

pub fn strip(cell: (u32, u32), ids: &[u8]) -> Vec<u8> {
    png(&grid(cell, &[ids]))
}

pub fn single(id: u8) -> Vec<u8> {
    strip((16, 16), &[id])
}

/// An imported character with its sheet.
pub struct Imported {
    pub character: Character,
    sheet: RgbaImage,
}

impl Folder {
    pub(super) fn imported(&self, stem: &str) -> Imported {
        let sheet = image::open(self.path(&format!("out/{stem}.sheet.png"))).unwrap().into_rgba8();
        Imported { character: self.character(stem), sheet }
    }
}

impl Imported {
    pub fn clip(&self, name: &str) -> &hitscope::Clip {
        self.character.clips.iter().find(|clip| clip.name == name).expect(name)
    }

    pub fn pixels(&self, clip: &str, frame: usize) -> RgbaImage {
        let rect = self.clip(clip).frames[frame].cell.unwrap().rect;
        imageops::crop_imm(&self.sheet, rect.x as u32, rect.y as u32, rect.w, rect.h).to_image()
    }

    /// Each clip with the ids of its figures, as in "Idle 1 2, Run 3".
    pub fn shown(&self) -> String {
        let of_clip = |clip: &hitscope::Clip| {
            let ids = (0..clip.frames.len()).map(|frame| format!(" {}", self.pixels(&clip.name, frame)[(0, 0)][0]));
            format!("{}{}", clip.name, ids.collect::<String>())
        };
        self.character.clips.iter().map(of_clip).collect::<Vec<_>>().join(", ")
    }

    /// Where the drawn pixels of a frame begin, from the pivot.
    pub fn corner(&self, clip: &str, frame: usize) -> [f32; 2] {
        let (x, y) = self.clip(clip).frames[frame].cell.unwrap().offset;
        [x as f32 - self.character.pivot.x, y as f32 - self.character.pivot.y]
    }

    pub fn ticks(&self, clip: &str) -> Vec<u32> {
        self.clip(clip).frames.iter().map(|frame| frame.ticks).collect()
    }
}

fn strips(cell: (u32, u32)) -> Folder {
    let files: [(_, &[u8]); 4] = [("Attack1", &[1, 2]), ("Attack2", &[3, 4]), ("Idle", &[5, 6, 7]), ("Take Hit", &[8])];
    files.iter().fold(Folder::new(), |folder, (name, ids)| folder.with(&format!("hero/{name}.png"), strip(cell, ids)))
}

const STRIPS: &str = "Idle 5 6 7, Attack1 1 2, Attack2 3 4, Take Hit 8";

#[test]
fn each_strip_is_a_clip_whatever_the_shape_of_its_cells() {
    for cell in [(32, 32), (16, 32), (48, 20), (50, 37)] {
        let folder = strips(cell);
        says(
            &folder.import("hero", &[]),
            &[&format!("cell size of 3 strips ({}x{})", cell.0, cell.1), "pivot", "rate"],
        );
        let hero = folder.imported("hero");
        assert_eq!((&*hero.shown(), hero.character.cell_size), (STRIPS, Some(cell)));
        assert_eq!((hero.corner("Idle", 2), hero.ticks("Idle")), ([-3.0, -8.0], vec![6; 3]));
        assert_eq!((&hero.clip("Idle").end, &hero.clip("Attack1").end), (&End::Loop(0), &End::Hold));
    }
}

#[test]
fn columns_and_grids_are_read_in_order_without_their_padding() {
    let folder = Folder::new()
        .with("hero/fall.png", png(&grid((24, 16), &[&[1], &[2], &[3]])))
        .with("hero/spin.png", png(&grid((24, 16), &[&[4, 5, 6], &[7, 8, 0]])));
    says(&folder.import("hero", &[]), &["\"spin\"", "they are empty"]);
    assert_eq!(folder.imported("hero").shown(), "fall 1 2 3, spin 4 5 6 7 8");
    folder.import("hero/spin.png", &[]);
    assert_eq!(folder.imported("spin").shown(), "spin 1 4 5 6, spin 2 7 8");
    folder.import("hero/spin.png", &["--group", "file", "--force", "--fresh"]);
    assert_eq!(folder.imported("spin").shown(), "spin 4 5 6 7 8");
}

#[test]
fn a_name_settles_how_its_strip_is_cut() {
    let folder = Folder::new()
        .with("hero/blink_strip4.png", strip((20, 16), &[1, 0, 2, 0]))
        .with("hero/pair (32x16).png", strip((16, 16), &[3, 3, 4, 4]));
    says(&folder.import("hero", &[]), &["20x16", "32x16", "the name says so"]);
    assert_eq!(folder.imported("hero").shown(), "blink_strip4 1 0 2 0, pair (32x16) 3 4");
}

#[test]
fn numbered_pictures_are_frames_in_numeric_order_among_clutter() {
    let names = [
        "walk/left/1.png",
        "walk/left/2.PNG",
        "walk/left/10.png",
        "Run (9).png",
        "Run (11).png",
        "idle_000.png",
        "7.png",
    ];
    let folder =
        (1..).zip(names).fold(Folder::new(), |folder, (id, name)| folder.with(&format!("hero/{name}"), single(id)));
    for clutter in [".DS_Store", "._Run (9).png", "walk/Thumbs.db", "__MACOSX/walk/1.png", "notes.txt", "hero.psd"] {
        folder.put(&format!("hero/{clutter}"), "clutter");
    }
    says(&folder.import("hero", &[]), &["Skipped 1 file (\"hero.psd\")"]);
    assert_eq!(folder.imported("hero").shown(), "idle 6, hero 7, Run 4 5, walk/left 1 2 3");
}

#[test]
fn frames_and_strips_of_different_sizes_stand_on_one_pivot() {
    let mut floating = RgbaImage::new(64, 64);
    imageops::replace(&mut floating, &figure(5), 10, 30);
    let folder = Folder::new()
        .with("hero/grow1.png", png(&figure(1)))
        .with("hero/grow2.png", png(&RgbaImage::from_pixel(20, 30, Rgba([2, 0, 0, 255]))))
        .with("hero/idle.png", strip((16, 16), &[3, 4, 3]))
        .with("hero/pose.png", png(&floating));
    folder.import("hero", &[]);
    let hero = folder.imported("hero");
    assert_eq!(hero.shown(), "idle 3 4 3, grow 1 2, pose 5");
    assert_eq!([hero.corner("grow", 0), hero.corner("idle", 1), hero.corner("pose", 0)], [[-3.0, -8.0]; 3]);
    assert_eq!(hero.corner("grow", 1), [-10.0, -30.0]);
}

#[test]
fn several_files_make_one_character_named_by_what_they_share() {
    let folder = strips((16, 16)).with("bat_fly.png", strip((16, 16), &[1, 2, 3])).with("bat_rest.png", single(4));
    let path = |name: &str| folder.path(name).to_string_lossy().into_owned();
    folder.import("hero/Idle.png", &[&path("hero/Attack1.png"), &path("hero/Idle.png")]);
    assert_eq!(folder.imported("hero").shown(), "Idle 5 6 7, Attack1 1 2");
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_hitscope"));
    command.args(["import", "bat_rest.png", "bat_fly.png", "--out", "out"]).current_dir(folder.path(""));
    assert!(command.output().unwrap().status.success());
    assert_eq!(folder.imported("bat").shown(), "bat_fly 1 2 3, bat_rest 4");

    folder.put("cave.tmx", "<map/>");
    says(&folder.refusal("bat_fly.png", &[&path("cave.tmx")]), &["cave.tmx", "by itself"]);
    says(&folder.refusal("bat_fly.png", &[&path("gone.png")]), &["gone.png", "cannot read"]);
}

#[test]
fn flags_correct_the_guesses_and_are_remembered_until_auto() {
    let folder = Folder::new().with("hero/run.png", strip((16, 16), &[1, 2, 3, 4]));
    folder.import("hero", &["--cell", "32x16", "--fps", "12"]);
    assert!(!folder.import("hero", &["--force"]).contains("cell size"));
    assert_eq!((&*folder.imported("hero").shown(), folder.imported("hero").ticks("run")), ("run 1 3", vec![5, 5]));
    folder.import("hero", &["--force", "--cell", "auto"]);
    assert_eq!(folder.imported("hero").ticks("run"), [5; 4]);
    says(&folder.import("hero", &["--force", "--fresh", "--cell", "24x16"]), &["whole cells do not fill it"]);
    assert_eq!(folder.imported("hero").ticks("run"), [6; 2]);

    for flags in [["--cell", "0x4"], ["--cell", "wide"], ["--fps", "0"], ["--fps", "NaN"], ["--group", "colour"]] {
        says(&folder.refusal("hero", &flags), &[flags[0]]);
    }
    folder.put("one.air", "[Begin Action 0]\n0, 0, 0, 0, 1\n");
    says(&folder.refusal("one.air", &["--fps", "8"]), &["one.air", "for pictures and atlases"]);
}

#[test]
fn the_grouping_can_be_chosen() {
    let folder =
        Folder::new().with("hero/a/x1.png", single(1)).with("hero/a/x2.png", single(2)).with("hero/a/y.png", single(3));
    for (by, clips) in [("file", "a/x1 1, a/x2 2, a/y 3"), ("name", "a/x 1 2, a/y 3"), ("folder", "a 1 2 3")] {
        folder.import("hero", &["--group", by, "--force", "--fresh"]);
        assert_eq!(folder.imported("hero").shown(), clips);
    }
}

#[test]
fn an_imports_own_files_are_never_read_as_art() {
    let folder = strips((16, 16));
    let import_into = |out: &str| {
        let done = hitscope(["import".into(), folder.path("hero"), "--force".into(), "--out".into(), folder.path(out)]);
        says(&done.out, &["4 clips, 8 frames"]);
    };
    for out in ["hero", "hero", "hero/made", "hero"] {
        import_into(out);
    }
    says(&folder.refusal("hero/hero.sheet.png", &[]), &["the sheet that an import made"]);
    for name in ["hero/hero.ron", "hero/hero.imported"] {
        std::fs::remove_file(folder.path(name)).unwrap();
    }
    import_into("hero");
}

#[test]
fn a_jpeg_is_cut_by_its_flat_background() {
    let mut pixels = RgbaImage::from_pixel(160, 32, Rgba([255; 4]));
    imageops::overlay(&mut pixels, &grid((40, 32), &[&[1, 2, 3, 4]]), 0, 0);
    let mut jpeg = Cursor::new(Vec::new());
    image::DynamicImage::from(pixels).into_rgb8().write_to(&mut jpeg, ImageFormat::Jpeg).unwrap();
    let jpeg = jpeg.into_inner();
    let folder = Folder::new().with("run.jpg", &jpeg).with("cut.jpg", &jpeg[..jpeg.len() - 40]);
    says(&folder.import("run.jpg", &[]), &["4 frames", "40x32"]);
    says(&folder.refusal("cut.jpg", &[]), &["cut.jpg", "cut short"]);
}

#[test]
fn damaged_pictures_are_refused_by_name() {
    let good = strip((16, 16), &[1, 2, 3]);
    for (bytes, cause) in [(&good[..good.len() / 2], "cut short"), (b"", "empty"), (b"version 1", "does not start as")]
    {
        let folder = strips((16, 16)).with("hero/deep/Bad.png", bytes);
        says(&folder.refusal("hero", &[]), &["Bad.png", cause]);
        says(&folder.refusal("hero/deep/Bad.png", &[]), &["Bad.png", cause]);
    }
    says(&Folder::new().with("hero/notes.txt", "").refusal("hero", &[]), &["hero", "holds no PNG"]);
}

#[test]
fn too_many_pixels_or_frames_are_refused() {
    let mut huge = single(1);
    huge[16..24].copy_from_slice(&[0, 0, 200, 0, 0, 0, 200, 0]);
    let mut crc = flate2::Crc::new();
    crc.update(&huge[12..29]);
    huge[29..33].copy_from_slice(&crc.sum().to_be_bytes());
    let folder = Folder::new().with("huge.png", huge).with("fine.png", strip((128, 128), &[1]));
    says(&folder.refusal("huge.png", &[]), &["huge.png", "51200 × 51200", "limit"]);
    says(&folder.refusal("fine.png", &["--cell", "1"]), &["fine.png", "limit of 10,000"]);
}
