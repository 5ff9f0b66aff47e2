// The material of a brush, or of a model that has only plain colours. gltf.wgsl has the same functions for other models.

struct Material {
    colour: vec4f,
    emission: vec3f,
    glow: f32,
    roughness: f32,
    metallic: f32,
    is_sky: u32,
    has_relief: u32,
}

@group(2) @binding(0) var<uniform> material: Material;
@group(2) @binding(1) var colour_texture: texture_2d<f32>;
@group(2) @binding(2) var relief_texture: texture_2d<f32>;
@group(2) @binding(3) var material_sampler: sampler;

fn morphed(vertex: Vertex, instance: u32) -> Vertex {
    return vertex;
}

fn is_sky() -> bool {
    return LIT_BY != CUBE && material.is_sky != 0u;
}

fn base_colour(point: Point) -> vec4f {
    return textureSample(colour_texture, material_sampler, point.uv) * material.colour;
}

fn paint_at(point: Point, colour: vec4f) -> Paint {
    var normal = normalize(point.normal);
    var roughness = material.roughness;
    if QUALITY > 0u && material.has_relief != 0u {
        let texel = textureSample(relief_texture, material_sampler, point.uv);
        normal = relief(point.position, point.uv, normal, texel.xyz * 2.0 - 1.0);
        roughness *= texel.a;
    }
    let emission = material.emission + colour.rgb * material.glow;
    return Paint(colour, normal, roughness, material.metallic, SHEEN, 1.0, emission);
}

fn cut_out(colour: vec4f) {}
