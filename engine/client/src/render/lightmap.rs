//! A bake on the graphics device, kept up with the lamps that are on and the doors that are open.

use std::cell::RefCell;

use engine_core::light::{Bake, LightLevels, Texel};
use glam::{UVec2, Vec4};
use half::f16;
use wgpu::{TextureFormat, TextureView};

use super::Gpu;
use super::resources::target;

/// What has changed is sent in squares of this many texels.
const TILE: u32 = 64;

pub struct Lightmap {
    /// The light's colour with the share of sky, and the light's direction.
    pub colours: TextureView,
    pub directions: TextureView,
    /// If the bake has layers: what `colours` holds, and how much of each layer is in that.
    mixed: RefCell<(Vec<Vec4>, Vec<f32>)>,
}

fn halves(colour: &Vec4) -> [f16; 4] {
    colour.max(Vec4::ZERO).to_array().map(f16::from_f32)
}

impl Lightmap {
    pub fn new(gpu: &Gpu, bake: Option<&Bake>) -> Self {
        let nothing = [Texel::default()];
        let (size, texels) =
            bake.map_or((UVec2::ONE, &nothing[..]), |bake| (bake.size, &bake.texels));
        let colours = Vec::from_iter(texels.iter().map(|texel| texel.colour.extend(texel.sky)));
        let direction =
            |texel: &Texel| (texel.direction.extend(0.0) * 127.0).as_i8vec4().to_array();
        let directions = Vec::from_iter(texels.iter().map(direction));
        let layers = bake.map_or(0, |bake| bake.layers.len());
        Self {
            colours: gpu.filled(
                target(size, TextureFormat::Rgba16Float),
                bytemuck::cast_slice(&Vec::from_iter(colours.iter().map(halves))),
            ),
            directions: gpu
                .filled(target(size, TextureFormat::Rgba8Snorm), bytemuck::cast_slice(&directions)),
            mixed: RefCell::new((if layers > 0 { colours } else { Vec::new() }, vec![0.0; layers])),
        }
    }

    /// Costs nothing while no level changes.
    pub fn mix(&self, gpu: &Gpu, bake: &Bake, levels: &LightLevels) {
        let (colours, shown) = &mut *self.mixed.borrow_mut();
        let width = bake.size.x;
        let tiles = (bake.size + TILE - 1) / TILE;
        let mut is_changed = vec![false; tiles.element_product() as usize];
        for (layer, shown) in bake.layers.iter().zip(shown) {
            let level = levels.of(layer.switch);
            let change = level - std::mem::replace(shown, level);
            for (index, light) in layer.texels.iter().take_while(|_| change != 0.0) {
                colours[*index as usize] += (light * change).extend(0.0);
                is_changed[(index / width / TILE * tiles.x + index % width / TILE) as usize] = true;
            }
        }
        for tile in (0..tiles.element_product()).filter(|tile| is_changed[*tile as usize]) {
            let corner = UVec2::new(tile % tiles.x, tile / tiles.x) * TILE;
            let size = (bake.size - corner).min(UVec2::splat(TILE));
            let row = |y: u32| {
                &colours[((corner.y + y) * width + corner.x) as usize..][..size.x as usize]
            };
            let texels = Vec::from_iter((0..size.y).flat_map(row).map(halves));
            let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..self.colours.texture().as_image_copy() },
                bytemuck::cast_slice(&texels),
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(size.x * size_of::<[f16; 4]>() as u32),
                    ..Default::default()
                },
                target(size, TextureFormat::Rgba16Float).size,
            );
        }
    }
}
