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

fn turned(normal: vec3f, to_world: mat4x4f) -> vec3f {
    return (to_world * vec4f(normal, 0.0)).xyz;
}

fn is_sky() -> bool {
    return LIT_BY != CUBE && material.is_sky != 0u;
}

// These take no `Point`: a software rasteriser would then interpolate all of it, used or not.
// `uvs` is both sets of texture coordinates, and `alpha` and `tint` are the vertices' colour.
fn base_colour(uvs: vec4f, alpha: f32) -> vec4f {
    return textureSample(colour_texture, material_sampler, uvs.xy) * material.colour;
}

fn paint_at(colour: vec4f, tint: vec3f, uvs: vec4f, position: vec3f, flat: vec3f) -> Paint {
    var normal = flat;
    var roughness = material.roughness;
    if QUALITY > 0u && material.has_relief != 0u {
        let texel = textureSample(relief_texture, material_sampler, uvs.xy);
        normal = relief(position, uvs.xy, normal, texel.xyz * 2.0 - 1.0);
        roughness *= texel.a;
    }
    let emission = material.emission + colour.rgb * material.glow;
    return Paint(colour, normal, roughness, material.metallic, SHEEN, 1.0, emission);
}

fn cut_out(colour: vec4f) {}
