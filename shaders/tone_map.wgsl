// From the scene's unbounded light to the screen's sRGB.

@group(1) @binding(0) var scene: texture_2d<f32>;
@group(1) @binding(1) var scene_sampler: sampler;
@group(2) @binding(0) var bloom: texture_2d<f32>;
@group(2) @binding(1) var bloom_sampler: sampler;

const BLOOM = 0.3;
// The light that comes out at half of white, and the curve's steepness there.
const MIDDLE = 0.68;
const CONTRAST = 1.32;
// The share of light that is lost in the corners.
const VIGNETTE = 0.2;

// An S curve, as film has.
fn develop(light: vec3f) -> vec3f {
    let raised = pow(light / MIDDLE, vec3f(CONTRAST));
    return raised / (raised + 1.0);
}

fn encode_srgb(linear: vec3f) -> vec3f {
    return select(1.055 * pow(linear, vec3f(1.0 / 2.4)) - 0.055, linear * 12.92, linear < vec3f(0.0031308));
}

@fragment
fn fragment(pixel: Pixel) -> @location(0) vec4f {
    var light = textureSampleLevel(scene, scene_sampler, pixel.uv, 0.0).rgb;
    if QUALITY > 0u {
        light += textureSampleLevel(bloom, bloom_sampler, pixel.uv, 0.0).rgb * BLOOM;
    }
    let from_middle = pixel.uv - 0.5;
    light = clamp(light * globals.exposure * (1.0 - 2.0 * VIGNETTE * dot(from_middle, from_middle)), vec3f(1e-6), vec3f(1e4));
    // Channel by channel, bright colours go toward white; by the brightest alone, they keep their hue.
    let peak = max(max(light.r, light.g), light.b);
    let shown = mix(develop(light), light / peak * develop(vec3f(peak)), 0.3 * saturate(2.0 - peak / 3.0));
    // Half a step of noise hides the bands in the sky.
    return vec4f(encode_srgb(shown) + (scatter(pixel.place.xy) - 0.5) / 255.0, 1.0);
}
