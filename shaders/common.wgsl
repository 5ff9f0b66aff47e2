// Shared by every pass that draws the world. The structs match those in render/uniforms.rs.

struct Lamp {
    position: vec3f,
    range: f32,
    colour: vec3f,
}

struct Globals {
    view_projection: mat4x4f,
    clip_to_world: mat4x4f,
    // Into each layer of the shadow map: the sun near the camera, the sun over the whole level,
    // and the level from straight above.
    shadow_projections: array<mat4x4f, 3>,
    // The width in metres of a texel of each layer.
    shadow_texels: vec4f,
    eye: vec3f,
    ambient: f32,
    sun_direction: vec3f,
    flash_count: u32,
    sun_colour: vec3f,
    flashes: array<Lamp, 4>,
}

struct Instance {
    // Indices in `lamps`; any that is out of range is no lamp.
    lamps: vec4u,
    highlight: vec3f,
    first_bone: u32,
}

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) bones: vec4u,
    @location(4) weights: vec4f,
    // The start and length of its list in `lamp_lists`.
    @location(5) lamp_list: vec2u,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var<storage> instances: array<Instance>;
@group(0) @binding(2) var<storage> bones: array<mat4x4f>;

const ZENITH = vec3f(0.16, 0.38, 0.95);
const HORIZON = vec3f(0.85, 1.0, 1.2);

// From a vertex's mesh to the world.
fn skin(vertex: Vertex, instance: u32) -> mat4x4f {
    let index = vertex.bones + instances[instance].first_bone;
    if vertex.weights.x == 1.0 {
        return bones[index.x];
    }
    return bones[index.x] * vertex.weights.x + bones[index.y] * vertex.weights.y
        + bones[index.z] * vertex.weights.z + bones[index.w] * vertex.weights.w;
}

fn sky_gradient(direction: vec3f) -> vec3f {
    return mix(HORIZON, ZENITH, 1.0 - exp(-4.0 * max(direction.y, 0.0)));
}

// The gradient with the sun in it.
fn sky(direction: vec3f) -> vec3f {
    let toward_sun = max(dot(direction, -globals.sun_direction), 0.0);
    let glare = 0.5 * pow(toward_sun, 24.0) + 30.0 * smoothstep(0.9993, 0.9997, toward_sun);
    return sky_gradient(direction) + globals.sun_colour * glare;
}
