//! A bake as a `.light` file: gzip, over postcard, over columns of small differences.

use std::io::{Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use glam::{IVec2, UVec2, Vec3};
use serde::{Deserialize, Serialize};

use super::probes::{Probes, TEXELS_APART};
use super::{Bake, LightCube, Subject, Texel};
use crate::{Origin, Problem, files};

/// Light is stored as its cube root, which spends the steps where the eye sees them. These are the
/// steps to 1 for a texel's light, for a probe's, and for directions and shares.
const STEPS: (f32, f32, f32) = (360.0, 120.0, 15.0);
/// No bake unpacks to more bytes than this.
const LARGEST: u64 = 1 << 29;

/// It comes after the subject's fingerprint, which changes with the format too.
#[derive(Serialize, Deserialize)]
struct Packed {
    size: UVec2,
    spacing: f32,
    offsets: Vec<Option<IVec2>>,
    texels: Columns,
    /// Each one's cell, its sky and then its sides.
    probes: Columns,
}

/// A table in which each figure is given as its difference from the one above.
#[derive(Serialize, Deserialize)]
struct Columns(Vec<Vec<i32>>);

impl Columns {
    fn new<const N: usize>(rows: impl Iterator<Item = [i32; N]>) -> Self {
        let (mut columns, mut last) = (vec![Vec::new(); N], [0; N]);
        for row in rows {
            (0..N).for_each(|it| columns[it].push(row[it].wrapping_sub(last[it])));
            last = row;
        }
        Self(columns)
    }

    fn rows<const N: usize>(&self) -> Option<Vec<[i32; N]>> {
        let (count, mut row) = (self.0.first()?.len(), [0_i32; N]);
        let next = |index: usize| {
            row = std::array::from_fn(|it| row[it].wrapping_add(self.0[it][index]));
            row
        };
        let is_whole = self.0.len() == N && self.0.iter().all(|it| it.len() == count);
        is_whole.then(|| (0..count).map(next).collect())
    }
}

/// Red and blue are kept as their differences from green.
fn pack_light(light: Vec3, steps: f32) -> [i32; 3] {
    let [red, green, blue] = light.to_array().map(|it| (it.min(1e3).cbrt() * steps).round() as i32);
    [red - green, green, blue - green]
}

fn unpack_light(packed: &[i32], steps: f32) -> Vec3 {
    let [red, green, blue] = [0, 1, 2].map(|it| packed[it] as f32);
    let root = Vec3::new(red + green, green, blue + green).max(Vec3::ZERO) / steps;
    root * root * root
}

impl Bake {
    /// The file appears whole or not at all.
    pub fn write(&self, path: &Path) -> Result<(), Problem> {
        let coarse = |it: f32| (it * STEPS.2).round() as i32;
        let texel = |it: &Texel| {
            let ([r, g, b], way) = (pack_light(it.colour, STEPS.0), it.direction);
            [r, g, b, coarse(way.x), coarse(way.y), coarse(way.z), coarse(it.sky)]
        };
        let probe = |(cell, cube): (&[i32; 3], &LightCube)| -> [i32; 22] {
            let sides = cube.sides.map(|it| pack_light(it, STEPS.1));
            let row = [cell, &[coarse(cube.sky)][..], sides.as_flattened()].concat();
            std::array::from_fn(|it| row[it])
        };
        let packed = Packed {
            size: self.size,
            spacing: self.spacing,
            offsets: self.offsets.clone(),
            texels: Columns::new(self.texels.iter().map(texel)),
            probes: Columns::new(self.probes.cubes.iter().map(probe)),
        };
        let bytes = postcard::to_stdvec(&(self.fingerprint, packed));
        let bytes = bytes.map_err(|cause| Origin::file(path).problem(cause))?;
        files::replace(path, |file| {
            let mut packer = GzEncoder::new(file, Compression::default());
            packer.write_all(&bytes).and_then(|()| packer.finish()).map(drop)
        })
    }

    /// `None` if there is no such file, or if it was made for some other subject.
    pub fn read(path: &Path, subject: &Subject) -> Result<Option<Self>, Problem> {
        if !files::exists(path) {
            return Ok(None);
        }
        let damaged = || Origin::file(path).problem("this baked light is damaged: it is not used");
        let (file, mut bytes) = (files::read(path)?, Vec::new());
        GzDecoder::new(&file[..]).take(LARGEST).read_to_end(&mut bytes).map_err(|_| damaged())?;
        let (fingerprint, rest) = postcard::take_from_bytes(&bytes).map_err(|_| damaged())?;
        if subject.fingerprint() != fingerprint {
            return Ok(None);
        }
        let bake = postcard::from_bytes(rest).ok().and_then(|it| Self::unpack(fingerprint, it));
        bake.filter(|it| it.offsets.len() == subject.surfaces.len()).map(Some).ok_or_else(damaged)
    }

    fn unpack(fingerprint: u64, packed: Packed) -> Option<Self> {
        let Packed { size, spacing, offsets, texels, probes } = packed;
        let share = |it: i32| it as f32 / STEPS.2;
        let texel = |row: [i32; 7]| Texel {
            colour: unpack_light(&row, STEPS.0),
            direction: [row[3], row[4], row[5]].map(share).into(),
            sky: share(row[6]),
        };
        let probe = |row: [i32; 22]| {
            let sides = std::array::from_fn(|it| unpack_light(&row[4 + 3 * it..], STEPS.1));
            ([row[0], row[1], row[2]], LightCube { sides, sky: share(row[3]) })
        };
        let texels: Vec<Texel> = texels.rows()?.into_iter().map(texel).collect();
        let cubes = probes.rows()?.into_iter().map(probe).collect();
        let probes = Probes { spacing: spacing * TEXELS_APART, cubes };
        let is_sound = (1..=8192).contains(&size.max_element())
            && texels.len() == size.element_product().max(1) as usize
            && spacing > 0.0;
        is_sound.then_some(Self { size, texels, fingerprint, spacing, offsets, probes })
    }
}
