// Shared by every pass that draws the world. The structs match those in render/uniforms.rs.

// 0 low, 1 medium, 2 high.
override QUALITY = 2u;

struct Lamp {
    position: vec3f,
    range: f32,
    colour: vec3f,
    // A spotlight shines along this, out to the angle of this cosine.
    axis: vec3f,
    edge: f32,
}

struct Globals {
    view_projection: mat4x4f,
    clip_to_world: mat4x4f,
    // Into each layer of the shadow map, as in render/shadows.rs, and the width of its texels in metres.
    shadow_projections: array<mat4x4f, 8>,
    shadow_texels: vec4f,
    eye: vec3f,
    ambient: f32,
    sun_direction: vec3f,
    flash_count: u32,
    sunlight: vec3f,
    footprint_count: u32,
    horizon: vec3f,
    exposure: f32,
    zenith: vec3f,
    time: f32,
    // The height at which fog is thickest, in metres.
    fog_floor: f32,
    // The light that is everywhere in a level with no bake.
    fill: f32,
    // 1 by day, and nearly 0 at night.
    day: f32,
    torch_count: u32,
    torches: array<Lamp, 4>,
    flashes: array<Lamp, 4>,
    // The middle and the radius of each soft shadow.
    footprints: array<vec4f, 12>,
}

struct Instance {
    // The light on what faces +X, +Y, +Z, -X, -Y and -Z, each with the share of sky.
    light: array<vec4f, 6>,
    highlight: vec3f,
    first_bone: u32,
    first_morph: u32,
    glow: f32,
}

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) bones: vec4u,
    @location(4) weights: vec4f,
    @location(5) colour: vec4f,
    // Its place in the lightmap, or the start and length of its list in `lamp_lists`. A model's second UV.
    @location(6) light: vec2f,
    // The corners of its face's part of the lightmap. For a model, the first is 1 on the back.
    @location(7) chart: vec4f,
    // The start and the end of its own in `shifts`.
    @location(8) shifts: vec2u,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var<storage> instances: array<Instance>;
@group(0) @binding(2) var<storage> bones: array<mat4x4f>;
@group(0) @binding(3) var<storage> morphs: array<f32>;

// From a vertex's mesh to the world.
fn skin(vertex: Vertex, instance: u32) -> mat4x4f {
    let index = vertex.bones + instances[instance].first_bone;
    if vertex.weights.x == 1.0 {
        return bones[index.x];
    }
    return bones[index.x] * vertex.weights.x + bones[index.y] * vertex.weights.y
        + bones[index.z] * vertex.weights.z + bones[index.w] * vertex.weights.w;
}

fn luminance(colour: vec3f) -> f32 {
    return dot(colour, vec3f(0.2126, 0.7152, 0.0722));
}

// From 0 to 1, the same for the same cell.
fn scatter(cell: vec2f) -> f32 {
    let bits = bitcast<vec2u>(vec2i(cell));
    var mixed = bits.x * 0x2c1b3c6du + bits.y * 0x297a2d39u;
    mixed = (mixed ^ (mixed >> 15u)) * 0x5bd1e995u;
    return f32((mixed ^ (mixed >> 13u)) & 0xffffu) / 65535.0;
}

// Smooth, from 0 to 1, with a bump in each unit square.
fn noise(at: vec2f) -> f32 {
    let cell = floor(at);
    let t = smoothstep(vec2f(0.0), vec2f(1.0), at - cell);
    let low = mix(scatter(cell), scatter(cell + vec2f(1.0, 0.0)), t.x);
    return mix(low, mix(scatter(cell + vec2f(0.0, 1.0)), scatter(cell + 1.0), t.x), t.y);
}
