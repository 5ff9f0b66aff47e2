// From the scene's unbounded light to the screen's sRGB.

@group(0) @binding(0) var scene: texture_2d<f32>;

const EXPOSURE = 0.95;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

fn encode_srgb(linear: vec3f) -> vec3f {
    return select(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, linear * 12.92, linear < vec3f(0.0031308));
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let light = max(textureLoad(scene, vec2u(pixel.xy), 0).rgb * EXPOSURE, vec3f(0.0));
    // As on film, each channel saturates by itself, so bright colours go toward white.
    let exposed = encode_srgb(1.0 - exp(-light));
    return vec4f(mix(exposed, smoothstep(vec3f(0.0), vec3f(1.0), exposed), 0.3), 1.0);
}
