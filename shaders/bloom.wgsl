// The steps of render/bloom.rs.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var source_sampler: sampler;

// Light glows as it passes this, and none glows more than the second, or a glint would flicker.
const THRESHOLD = 1.7;
const BRIGHTEST = 14.0;
// The share of each level's glow that comes from the wider ones.
const SPREAD = 0.62;

// The mean of four samples, each this many texels out along a diagonal.
fn around(uv: vec2f, texels: f32) -> vec3f {
    let step = texels / vec2f(textureDimensions(source));
    var sum = vec3f(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        let side = vec2f(f32(corner & 1u), f32(corner >> 1u)) * 2.0 - 1.0;
        sum += textureSampleLevel(source, source_sampler, uv + side * step, 0.0).rgb;
    }
    return sum / 4.0;
}

@fragment
fn pick(pixel: Pixel) -> @location(0) vec4f {
    let light = around(pixel.uv, 0.9);
    let peak = max(max(light.r, light.g), light.b);
    let glow = light * smoothstep(0.5 * THRESHOLD, 2.0 * THRESHOLD, peak) * min(1.0, BRIGHTEST / peak);
    // A NaN would spread over the whole picture.
    return vec4f(select(vec3f(0.0), glow, peak > 0.0 && peak < 6e4), 1.0);
}

@fragment
fn shrink(pixel: Pixel) -> @location(0) vec4f {
    return vec4f(around(pixel.uv, 1.0), 1.0);
}

@fragment
fn grow(pixel: Pixel) -> @location(0) vec4f {
    return vec4f(around(pixel.uv, 0.7), 1.0) * SPREAD;
}
