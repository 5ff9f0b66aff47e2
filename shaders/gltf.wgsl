// All that a glTF file can ask of a mesh: textures, cut-outs, glass, morphs and uneven scale. It has
// the functions of material.wgsl, which is quicker. The structs match those in render/uniforms.rs.

// As `Slot` in engine/core/src/model/material.rs.
const COLOUR = 0u;
const EMISSION = 1u;
const RELIEF = 2u;
const METAL_ROUGHNESS = 3u;
const OCCLUSION = 4u;
const TRANSMISSION = 5u;

struct Mapping {
    axes: vec4f,
    offset: vec2f,
    is_second_set: u32,
    is_used: u32,
}

struct GltfMaterial {
    colour: vec4f,
    emission: vec3f,
    cutoff: f32,
    roughness: f32,
    metallic: f32,
    transmission: f32,
    relief: f32,
    occlusion: f32,
    is_blended: u32,
    is_unlit: u32,
    mappings: array<Mapping, 6>,
}

struct Shift {
    position: vec3f,
    morph: u32,
    normal: vec3f,
}

@group(2) @binding(0) var<uniform> material: GltfMaterial;
@group(2) @binding(1) var<storage> shifts: array<Shift>;
@group(2) @binding(2) var colour_texture: texture_2d<f32>;
@group(2) @binding(3) var colour_sampler: sampler;
@group(2) @binding(4) var emission_texture: texture_2d<f32>;
@group(2) @binding(5) var emission_sampler: sampler;
@group(2) @binding(6) var relief_texture: texture_2d<f32>;
@group(2) @binding(7) var relief_sampler: sampler;
@group(2) @binding(8) var metal_texture: texture_2d<f32>;
@group(2) @binding(9) var metal_sampler: sampler;
@group(2) @binding(10) var occlusion_texture: texture_2d<f32>;
@group(2) @binding(11) var occlusion_sampler: sampler;
@group(2) @binding(12) var transmission_texture: texture_2d<f32>;
@group(2) @binding(13) var transmission_sampler: sampler;

fn morphed(vertex: Vertex, instance: u32) -> Vertex {
    var moved = vertex;
    let side = 1.0 - 2.0 * vertex.chart.x;
    for (var index = vertex.shifts.x; index < vertex.shifts.y; index++) {
        let weight = morphs[instances[instance].first_morph + shifts[index].morph];
        moved.position += shifts[index].position * weight;
        moved.normal += shifts[index].normal * weight * side;
    }
    return moved;
}

// Under uneven scale a normal leans the other way from the surface. This is the inverse transpose, but for its length.
fn turned(normal: vec3f, to_world: mat4x4f) -> vec3f {
    let x = to_world[0].xyz;
    let y = to_world[1].xyz;
    let z = to_world[2].xyz;
    return mat3x3f(cross(y, z), cross(z, x), cross(x, y)) * normal * select(1.0, -1.0, dot(x, cross(y, z)) < 0.0);
}

fn is_sky() -> bool {
    return false;
}

fn uv_in(slot: u32, uvs: vec4f) -> vec2f {
    let mapping = material.mappings[slot];
    let uv = select(uvs.xy, uvs.zw, mapping.is_second_set != 0u);
    return mapping.axes.xy * uv.x + mapping.axes.zw * uv.y + mapping.offset;
}

// White, if the material has no such texture.
fn texel(slot: u32, uvs: vec4f, image: texture_2d<f32>, filtering: sampler) -> vec4f {
    if material.mappings[slot].is_used == 0u {
        return vec4f(1.0);
    }
    return textureSample(image, filtering, uv_in(slot, uvs));
}

fn base_colour(uvs: vec4f, alpha: f32) -> vec4f {
    return texel(COLOUR, uvs, colour_texture, colour_sampler) * material.colour * vec4f(1.0, 1.0, 1.0, alpha);
}

fn paint_at(colour: vec4f, tint: vec3f, uvs: vec4f, position: vec3f, flat: vec3f) -> Paint {
    let alpha = select(1.0, colour.a, material.is_blended != 0u);
    var normal = flat;
    if material.is_unlit != 0u {
        // Black, rough metal gives back no light at all.
        return Paint(vec4f(vec3f(0.0), alpha), normal, 1.0, 1.0, 0.0, 1.0, colour.rgb * tint);
    }
    if QUALITY > 0u && material.mappings[RELIEF].is_used != 0u {
        let bump = texel(RELIEF, uvs, relief_texture, relief_sampler).xyz * 2.0 - 1.0;
        normal = relief(position, uv_in(RELIEF, uvs), normal, bump * vec3f(vec2f(material.relief), 1.0));
    }
    let finish = texel(METAL_ROUGHNESS, uvs, metal_texture, metal_sampler);
    let roughness = material.roughness * finish.g;
    let metallic = material.metallic * finish.b;
    let occlusion = mix(1.0, texel(OCCLUSION, uvs, occlusion_texture, occlusion_sampler).r, material.occlusion);
    let emission = material.emission * texel(EMISSION, uvs, emission_texture, emission_sampler).rgb;

    // Glass is blended. It cannot stain or blur what is behind it, so a deep colour or a rough surface
    // hides more. It shows only its hue, and its reflections and its glow keep their whole strength.
    let glass = material.transmission * texel(TRANSMISSION, uvs, transmission_texture, transmission_sampler).r;
    let clarity = saturate(glass * (1.0 - metallic) * (1.0 - 0.5 * roughness));
    let paleness = saturate(min(min(colour.r, colour.g), colour.b));
    let opacity = 1.0 - clarity * (0.55 + 0.4 * paleness);
    let hue = mix(colour.rgb, (colour.rgb - paleness) * 0.5, clarity);
    return Paint(vec4f(hue, alpha * opacity), normal, roughness, metallic, SHEEN / opacity, occlusion, emission / opacity);
}

// Call it after the last texture is sampled, which needs the neighbouring pixels.
fn cut_out(colour: vec4f) {
    if colour.a < material.cutoff {
        discard;
    }
}

// Like shadow.wgsl, for what is morphed or cut out.
override LAYER = 0u;

@vertex
fn shadow_vertex(vertex: Vertex, @builtin(instance_index) instance: u32) -> Point {
    return projected(vertex, instance, globals.shadow_projections[LAYER]);
}

@fragment
fn shadow_fragment(point: Point) {
    cut_out(base_colour(vec4f(point.uv, point.light), point.colour.a));
}
