//! A bake as a `.light` file: gzip, over postcard, over columns of small differences.

use std::io::{Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use glam::{IVec2, UVec2, Vec3};
use serde::{Deserialize, Serialize};

use super::probes::{Probes, TEXELS_APART};
use super::{Bake, Layer, LightCube, Subject, Switch, Texel};
use crate::{Origin, Problem, files};

/// Light is stored as its cube root, which spends the steps where the eye sees them. These are the
/// steps from 0 to 1 for a texel's light and for a probe's.
const TEXEL_STEPS: f32 = 360.0;
const PROBE_STEPS: f32 = 120.0;
/// The steps from 0 to 1 for a direction or a share of sky.
const SHARE_STEPS: f32 = 15.0;
/// No bake unpacks to more bytes than this.
const MAX_UNPACKED_BYTES: u64 = 1 << 29;

/// The body of the file. It follows the subject's fingerprint, which changes with the format too.
#[derive(Serialize, Deserialize)]
struct Packed {
    size: UVec2,
    spacing: f32,
    offsets: Vec<Option<IVec2>>,
    texels: Columns,
    /// Each probe's cell, its sky and then its sides.
    probes: Columns,
}

/// The light of one switch. Any number of these follow the body.
#[derive(Serialize, Deserialize)]
struct PackedLayer {
    switch: Switch,
    /// Each texel's index and light, and each probe's cell and sides.
    texels: Columns,
    probes: Columns,
}

/// A table in which each figure is given as its difference from the one above.
#[derive(Serialize, Deserialize)]
struct Columns(Vec<Vec<i32>>);

impl Columns {
    fn new<const N: usize>(rows: impl Iterator<Item = [i32; N]>) -> Self {
        let (mut columns, mut last) = (vec![Vec::new(); N], [0; N]);
        for row in rows {
            for column in 0..N {
                columns[column].push(row[column].wrapping_sub(last[column]));
            }
            last = row;
        }
        Self(columns)
    }

    fn rows<const N: usize>(&self) -> Option<Vec<[i32; N]>> {
        let (count, mut row) = (self.0.first()?.len(), [0_i32; N]);
        let next = |index: usize| {
            row = std::array::from_fn(|column| row[column].wrapping_add(self.0[column][index]));
            row
        };
        let is_whole = self.0.len() == N && self.0.iter().all(|column| column.len() == count);
        is_whole.then(|| (0..count).map(next).collect())
    }
}

/// Red and blue are kept as their differences from green.
fn pack_light(light: Vec3, steps: f32) -> [i32; 3] {
    let [red, green, blue] =
        light.to_array().map(|channel| (libm::cbrtf(channel.min(1e3)) * steps).round() as i32);
    [red - green, green, blue - green]
}

fn unpack_light(packed: &[i32], steps: f32) -> Vec3 {
    let [red, green, blue] = [0, 1, 2].map(|channel| packed[channel] as f32);
    let root = Vec3::new(red + green, green, blue + green).max(Vec3::ZERO) / steps;
    root * root * root
}

impl Bake {
    /// Writes a `.light` file, which appears whole or not at all.
    pub fn write(&self, path: &Path) -> Result<(), Problem> {
        let coarse = |value: f32| (value * SHARE_STEPS).round() as i32;
        let texel = |texel: &Texel| {
            let [r, g, b] = pack_light(texel.colour, TEXEL_STEPS);
            let way = texel.direction;
            [r, g, b, coarse(way.x), coarse(way.y), coarse(way.z), coarse(texel.sky)]
        };
        let probe = |(cell, cube): (&[i32; 3], &LightCube)| -> [i32; 22] {
            let sides = cube.sides.map(|side| pack_light(side, PROBE_STEPS));
            let row = [cell, &[coarse(cube.sky)][..], sides.as_flattened()].concat();
            std::array::from_fn(|column| row[column])
        };
        let packed = Packed {
            size: self.size,
            spacing: self.spacing,
            offsets: self.offsets.clone(),
            texels: Columns::new(self.texels.iter().map(texel)),
            probes: Columns::new(self.probes.cubes.iter().map(probe)),
        };
        let bytes = postcard::to_stdvec(&(self.fingerprint, packed)).and_then(|body| {
            self.layers
                .iter()
                .try_fold(body, |bytes, layer| postcard::to_extend(&self.pack_layer(layer), bytes))
        });
        let bytes = bytes.map_err(|cause| Origin::file(path).problem(cause))?;
        files::replace(path, |file| {
            let mut packer = GzEncoder::new(file, Compression::default());
            packer.write_all(&bytes).and_then(|()| packer.finish()).map(drop)
        })
    }

    /// Reads a `.light` file. `None` if there is none, or if it was made for another subject.
    pub fn read(path: &Path, subject: &Subject) -> Result<Option<Self>, Problem> {
        if !files::exists(path) {
            return Ok(None);
        }
        let damaged = || Origin::file(path).problem("this baked light is damaged: it is not used");
        let (file, mut bytes) = (files::read(path)?, Vec::new());
        GzDecoder::new(&file[..])
            .take(MAX_UNPACKED_BYTES)
            .read_to_end(&mut bytes)
            .map_err(|_| damaged())?;
        let (fingerprint, rest) = postcard::take_from_bytes(&bytes).map_err(|_| damaged())?;
        if subject.fingerprint() != fingerprint {
            return Ok(None);
        }
        let (packed, mut rest) = postcard::take_from_bytes(rest).map_err(|_| damaged())?;
        let bake = Self::unpack(fingerprint, packed);
        let mut bake =
            bake.filter(|bake| bake.offsets.len() == subject.surfaces.len()).ok_or_else(damaged)?;
        while !rest.is_empty() {
            let (layer, after) = postcard::take_from_bytes(rest).map_err(|_| damaged())?;
            bake.unpack_layer(layer).ok_or_else(damaged)?;
            rest = after;
        }
        Ok(Some(bake))
    }

    fn pack_layer(&self, Layer { switch, texels }: &Layer) -> PackedLayer {
        let texel = |(index, light): &(u32, Vec3)| {
            let [r, g, b] = pack_light(*light, TEXEL_STEPS);
            [*index as i32, r, g, b]
        };
        let probes = self.probes.switched.iter().filter_map(|(cell, added)| -> Option<[i32; 21]> {
            let (_, sides) = added.iter().find(|(its, _)| its == switch)?;
            [cell, sides.map(|side| pack_light(side, PROBE_STEPS)).as_flattened()]
                .concat()
                .try_into()
                .ok()
        });
        PackedLayer {
            switch: *switch,
            texels: Columns::new(texels.iter().map(texel)),
            probes: Columns::new(probes),
        }
    }

    fn unpack_layer(&mut self, PackedLayer { switch, texels, probes }: PackedLayer) -> Option<()> {
        for row in probes.rows::<21>()? {
            let sides = std::array::from_fn(|side| unpack_light(&row[3 + 3 * side..], PROBE_STEPS));
            self.probes.switched.entry([row[0], row[1], row[2]]).or_default().push((switch, sides));
        }
        let texel = |row: [i32; 4]| {
            let index =
                u32::try_from(row[0]).ok().filter(|index| (*index as usize) < self.texels.len())?;
            Some((index, unpack_light(&row[1..], TEXEL_STEPS)))
        };
        let texels = texels.rows()?.into_iter().map(texel).collect::<Option<_>>()?;
        self.layers.push(Layer { switch, texels });
        Some(())
    }

    fn unpack(fingerprint: u64, packed: Packed) -> Option<Self> {
        let Packed { size, spacing, offsets, texels, probes } = packed;
        let share = |steps: i32| steps as f32 / SHARE_STEPS;
        let texel = |row: [i32; 7]| Texel {
            colour: unpack_light(&row, TEXEL_STEPS),
            direction: [row[3], row[4], row[5]].map(share).into(),
            sky: share(row[6]),
        };
        let probe = |row: [i32; 22]| {
            let sides = std::array::from_fn(|side| unpack_light(&row[4 + 3 * side..], PROBE_STEPS));
            ([row[0], row[1], row[2]], LightCube { sides, sky: share(row[3]) })
        };
        let texels: Vec<Texel> = texels.rows()?.into_iter().map(texel).collect();
        let cubes = probes.rows()?.into_iter().map(probe).collect();
        let probes = Probes { spacing: spacing * TEXELS_APART, cubes, ..Probes::default() };
        let is_valid = (1..=8192).contains(&size.max_element())
            && texels.len() == size.element_product().max(1) as usize
            && spacing > 0.0;
        is_valid.then_some(Self {
            size,
            texels,
            layers: Vec::new(),
            fingerprint,
            spacing,
            offsets,
            probes,
        })
    }
}
