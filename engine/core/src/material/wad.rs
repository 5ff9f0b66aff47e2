//! WAD files: the texture archives of Quake (WAD2) and Half-Life (WAD3).

use std::path::{Path, PathBuf};

use glam::Vec3;
use image::RgbaImage;

use crate::limits::IMAGE_SIDE;
use crate::{Origin, Problem, files, text};

/// The types of an entry.
const PALETTE: u8 = 0x40;
const TEXTURES: [u8; 2] = [0x43, 0x44];
/// Red, green and blue for each of 256 colours.
const PALETTE_BYTES: usize = 768;
/// In a texture whose name starts with `{`, this colour is a hole.
const CLEAR: u8 = 255;

/// One file, read whole.
#[derive(Debug)]
pub struct Wad {
    path: PathBuf,
    bytes: Vec<u8>,
    /// Each texture's name in lower case, and where in the file it starts.
    pub(super) textures: Vec<(String, usize)>,
    /// The palette that it brings for textures that have none of their own.
    pub(super) palette: Option<Vec<u8>>,
}

impl Wad {
    /// Reads a file, and the list of what is in it.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let bytes = files::read(path)?;
        if !bytes.starts_with(b"WAD2") && !bytes.starts_with(b"WAD3") {
            return Err(Origin::file(path).problem("not a WAD2 or WAD3 file"));
        }
        let mut wad = Self { path: path.to_owned(), bytes, textures: Vec::new(), palette: None };
        wad.read_directory().ok_or_else(|| Origin::file(path).problem("it is cut short"))?;
        Ok(wad)
    }

    fn read_directory(&mut self) -> Option<()> {
        let (entries, _) = self.bytes.get(number(&self.bytes, 8)?..)?.as_chunks::<32>();
        for entry in entries.get(..number(&self.bytes, 4)?)? {
            let start = number(entry, 0)?;
            let name = entry[16..].split(|byte| *byte == 0).next()?;
            if TEXTURES.contains(&entry[12]) {
                self.textures.push((String::from_utf8_lossy(name).to_lowercase(), start));
            } else if entry[12] == PALETTE {
                self.palette = self.bytes.get(start..start + PALETTE_BYTES).map(<[u8]>::to_vec);
            }
        }
        Some(())
    }

    /// The picture of one of its textures. One of a WAD2 file has the colours of `palette`.
    pub(super) fn picture(&self, index: usize, palette: &[u8]) -> Result<RgbaImage, Problem> {
        let (name, start) = &self.textures[index];
        let decode = || {
            let texture = self.bytes.get(*start..)?;
            let side =
                |at| number(texture, at).filter(|side| (1..=IMAGE_SIDE as usize).contains(side));
            let (width, height) = (side(16)?, side(20)?);
            let indices = texture.get(number(texture, 24)?..)?.get(..width * height)?;
            // Its own comes after the smallest of four sizes, and a count of two bytes.
            let own = || texture.get(number(texture, 36)? + (width / 8) * (height / 8) + 2..);
            let (colours, _) =
                if self.bytes.starts_with(b"WAD3") { own()? } else { palette }.as_chunks();
            let pixel = |index: &u8| match colours.get(usize::from(*index)) {
                _ if *index == CLEAR && name.starts_with('{') => Some([0; 4]),
                colour => colour.map(|&[red, green, blue]| [red, green, blue, 255]),
            };
            let pixels: Vec<[u8; 4]> = indices.iter().map(pixel).collect::<Option<_>>()?;
            RgbaImage::from_raw(width as u32, height as u32, pixels.into_flattened())
        };
        decode().ok_or_else(|| {
            Origin::file(&self.path)
                .problem(format!("its texture {} is damaged", text::quote(name)))
        })
    }
}

fn number(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

/// A likeness of Quake's palette, which its WAD files come without. That is made of ramps, and each of these is
/// how many colours one has, with its first, its middle and its last.
pub(super) fn usual_palette() -> Vec<u8> {
    const RAMPS: [(u8, [u32; 3]); 19] = [
        (16, [0x000000, 0x737373, 0xebebeb]),
        (16, [0x0f0b07, 0x4f3b1b, 0x8f6f23]),
        (16, [0x0b0b0f, 0x4b4b6d, 0x8b8bcb]),
        (16, [0x000000, 0x333307, 0x6b6b0f]),
        (16, [0x070000, 0x430000, 0x7f0000]),
        (16, [0x131300, 0x5b4107, 0xaf6723]),
        (16, [0x231307, 0x873f2f, 0xfff31b]),
        (16, [0x0b0700, 0x69452f, 0xe3b397]),
        (16, [0xab8ba3, 0x653f4f, 0x0f0707]),
        (16, [0xbb739f, 0x65374f, 0x0f0707]),
        (16, [0xdbc3bb, 0x735b4d, 0x0f0b07]),
        (16, [0x6f837b, 0x334739, 0x070b07]),
        (16, [0xfff31b, 0x836b05, 0x0b0700]),
        (16, [0x0000ff, 0x2f2f77, 0x0b0b0f]),
        (16, [0x2b0000, 0xad2d0d, 0xf7d38b]),
        (4, [0xa77b3b, 0xbfaf37, 0xe7e357]),
        (3, [0x7fbfff, 0xabe7ff, 0xd7ffff]),
        (5, [0x670000, 0xb30000, 0xff0000]),
        (4, [0xfff393, 0xfffbe3, 0xffffff]),
    ];
    let ramp = |(count, stops): (u8, [u32; 3])| {
        let [first, middle, last] =
            stops.map(|hex| Vec3::from_slice(&hex.to_be_bytes().map(f32::from)[1..]));
        (0..count).flat_map(move |step| {
            let along = 2.0 * f32::from(step) / f32::from(count - 1);
            let colour = if along < 1.0 {
                first.lerp(middle, along)
            } else {
                middle.lerp(last, along - 1.0)
            };
            colour.round().as_u8vec3().to_array()
        })
    };
    RAMPS.into_iter().flat_map(ramp).collect()
}
