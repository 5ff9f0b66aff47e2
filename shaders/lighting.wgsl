// The light that arrives at a surface.

// As `LitBy` in render/mesh.rs.
override LIT_BY: u32;
// On one face of a level with no bake, as in render/direct.rs.
const MAX_LAMPS = 24u;
const CUBE = 0u;
const LIGHTMAP = 1u;

@group(1) @binding(0) var<storage> lamps: array<Lamp>;
@group(1) @binding(1) var<storage> lamp_lists: array<u32>;
@group(1) @binding(2) var shadow_map: texture_depth_2d_array;
@group(1) @binding(3) var shadow_sampler: sampler_comparison;
@group(1) @binding(4) var lightmap: texture_2d<f32>;
@group(1) @binding(5) var lightmap_directions: texture_2d<f32>;
@group(1) @binding(6) var lightmap_sampler: sampler;
@group(1) @binding(7) var torch_map: texture_depth_2d_array;

// The layers of the shadow map.
const CLOSE = 0u;
const NEAR = 1u;
const WHOLE = 2u;
const ABOVE = 3u;
const FIRST_TORCH = 4u;
const GOLDEN_ANGLE = 2.39996;
// As in engine/core/src/light/mod.rs.
const LAMP_STRENGTH = 1.5;
const CONE_SOFTNESS = 0.6;
// As in render/direct.rs.
const GROUND_LIGHT = vec3f(0.36, 0.3, 0.24);
const SKY_LIGHT = vec3f(0.22, 0.32, 0.52);
// How far around a point, in metres, a roof or wall takes away its skylight where there is no bake.
const SHELTER_RADIUS = 2.2;
// The share of light that is lost in the middle of a footprint.
const FOOTPRINT_DEPTH = 0.6;

// All light but the sun's and the flashes' and torches'.
struct Surroundings {
    // What white gives back, and what a dull mirror does.
    diffuse: vec3f,
    mirrored: vec3f,
    // The way that it mostly comes from; longer, up to 1, the more it comes from only there.
    direction: vec3f,
    // The share of the view that is sky.
    sky: f32,
}

fn lamp_light(lamp: Lamp, distance: f32) -> vec3f {
    let near = max(1.0 - distance / lamp.range, 0.0);
    return lamp.colour * near * sqrt(near) * LAMP_STRENGTH;
}

fn within_cone(lamp: Lamp, to_lamp: vec3f) -> f32 {
    return smoothstep(0.0, 1.0, (dot(-to_lamp, lamp.axis) - lamp.edge) / ((1.0 - lamp.edge) * CONE_SOFTNESS));
}

// The light from a torch on a point that faces it.
fn torchlight(index: u32, position: vec3f, normal: vec3f) -> vec3f {
    let torch = globals.torches[index];
    let line = torch.position - position;
    let reach = length(line);
    let within = within_cone(torch, line / reach);
    if within == 0.0 || reach > torch.range {
        return vec3f(0.0);
    }
    // Lifted by a few texels, so that it does not shade itself.
    let clip = globals.shadow_projections[FIRST_TORCH + index] * vec4f(position + normal * (0.01 + reach * 0.005), 1.0);
    let place = vec3f(clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5, clip.z / clip.w);
    let taps = select(4u, 1u, QUALITY == 0u);
    var lit = 0.0;
    for (var tap = 0u; tap < taps; tap++) {
        let offset = (vec2f(f32(tap & 1u), f32(tap >> 1u)) - 0.5) / f32(textureDimensions(torch_map).x);
        lit += textureSampleCompareLevel(torch_map, shadow_sampler, place.xy + offset, index, place.z);
    }
    return lamp_light(torch, reach) * within * lit / f32(taps);
}

fn cube_light(instance: u32, facing: vec3f) -> vec3f {
    let side = select(vec3u(3u, 4u, 5u), vec3u(0u, 1u, 2u), facing >= vec3f(0.0));
    let light = &instances[instance].light;
    return mat3x3f(light[side.x].rgb, light[side.y].rgb, light[side.z].rgb) * (facing * facing);
}

fn from_cube(instance: u32, normal: vec3f, mirror: vec3f) -> Surroundings {
    let light = &instances[instance].light;
    let toward = vec3f(luminance(light[0].rgb), luminance(light[1].rgb), luminance(light[2].rgb));
    let away = vec3f(luminance(light[3].rgb), luminance(light[4].rgb), luminance(light[5].rgb));
    let direction = (toward - away) / (length(max(toward, away)) + 1e-5);
    return Surroundings(cube_light(instance, normal), cube_light(instance, mirror), direction, light[0].a);
}

// `flat` is the face's normal, and `normal` the same with its relief.
fn from_lightmap(place: vec2f, flat: vec3f, normal: vec3f) -> Surroundings {
    let light = textureSampleLevel(lightmap, lightmap_sampler, place, 0.0);
    let direction = textureSampleLevel(lightmap_directions, lightmap_sampler, place, 0.0).xyz;
    // Even light from all sides leans two thirds of the way along the normal.
    let lean = direction - flat * 0.62;
    // Relief would vanish in even light, so a little of it is taken to come from above.
    let shaped = max(1.0 + dot(normal - flat, lean * 2.2 + vec3f(0.15, 0.4, 0.1)), 0.0);
    return Surroundings(light.rgb * shaped, light.rgb, lean + flat * length(lean) * 0.7, light.a);
}

// For a level with no bake.
fn from_lamps(list: vec2u, position: vec3f, normal: vec3f, pixel: vec2f) -> Surroundings {
    let sky = open_sky(position, normal, pixel);
    // Walls that face different ways get different amounts, or a shaded room would have no shape.
    var light = globals.fill * (1.0 + dot(normal, vec3f(0.14, 0.2, 0.07)))
        + mix(GROUND_LIGHT, SKY_LIGHT, normal.y * 0.5 + 0.5) * sky * globals.day;
    for (var entry = 0u; entry < min(list.y, MAX_LAMPS); entry++) {
        let lamp = lamps[lamp_lists[list.x + entry]];
        let to_lamp = normalize(lamp.position - position);
        let facing = dot(normal, to_lamp);
        // A little wraps round, in place of the light that would bounce.
        light += lamp_light(lamp, distance(lamp.position, position)) * within_cone(lamp, to_lamp) * (saturate(facing) + 0.25 * saturate(facing * 4.0));
    }
    return Surroundings(light, light, vec3f(0.0), sky);
}

// The share of light that the models nearby leave to a point.
fn beside_models(position: vec3f, count: u32) -> f32 {
    var left = 1.0;
    for (var index = 0u; index < count; index++) {
        let footprint = globals.footprints[index];
        let line = (position - footprint.xyz) / footprint.w;
        let inside = saturate(1.0 - dot(line, line));
        left *= 1.0 - FOOTPRINT_DEPTH * inside * inside;
    }
    return left;
}

// A point's place in a layer of the shadow map: where to sample, and its depth.
fn in_shadow_map(position: vec3f, layer: u32) -> vec3f {
    let clip = (globals.shadow_projections[layer] * vec4f(position, 1.0)).xyz;
    return vec3f(clip.xy * vec2f(0.5, -0.5) + 0.5, clip.z);
}

fn unshadowed(place: vec3f, layer: u32) -> f32 {
    return textureSampleCompareLevel(shadow_map, shadow_sampler, place.xy, layer, place.z);
}

fn is_within(position: vec3f, layer: u32) -> bool {
    return all(abs(in_shadow_map(position, layer).xy - 0.5) < vec2f(0.49));
}

// The share of the sun that a point sees.
fn sunlit(position: vec3f, normal: vec3f) -> f32 {
    var layer = select(WHOLE, NEAR, is_within(position, NEAR));
    if QUALITY == 2u && is_within(position, CLOSE) {
        layer = CLOSE;
    }
    let side = QUALITY + 1u;
    // Lifted off the surface, so that it does not shade itself.
    let lift = globals.shadow_texels[layer] * (1.2 + 0.6 * f32(side));
    let place = in_shadow_map(position + normal * lift, layer);
    let step = 1.1 / f32(textureDimensions(shadow_map).x);
    var lit = 0.0;
    for (var tap = 0u; tap < side * side; tap++) {
        let offset = vec2f(f32(tap % side), f32(tap / side)) - f32(QUALITY) / 2.0;
        lit += unshadowed(place + vec3f(offset * step, 0.0), layer);
    }
    return lit / f32(side * side);
}

// The share of the air in front of a point that has open sky above it.
fn open_sky(position: vec3f, normal: vec3f, pixel: vec2f) -> f32 {
    let taps = select(12u, 3u, QUALITY == 0u);
    // Each pixel of a 2 by 2 block turns the pattern, which trades banding for fine grain.
    let turn = dot(vec2f(vec2u(pixel) & vec2u(1u)), vec2f(3.1416, 1.5708));
    var open = 0.0;
    for (var tap = 0u; tap < taps; tap++) {
        let reach = SHELTER_RADIUS * (f32(tap) + 0.125 + turn / 6.2832) / f32(taps);
        let angle = f32(tap) * GOLDEN_ANGLE + turn;
        var offset = vec3f(cos(angle), 0.7, sin(angle)) * reach;
        offset -= normal * 2.0 * min(dot(offset, normal), 0.0);
        open += unshadowed(in_shadow_map(position + normal * 0.15 + offset, ABOVE), ABOVE);
    }
    return open / f32(taps);
}
