// Brushes and models, lit by the sun, the sky and lamps.

struct Material {
    colour: vec4f,
    emission: vec3f,
    glow: f32,
    roughness: f32,
    metallic: f32,
    is_sky: u32,
}

@group(1) @binding(0) var<storage> lamps: array<Lamp>;
@group(1) @binding(1) var<storage> lamp_lists: array<u32>;
@group(1) @binding(2) var shadow_map: texture_depth_2d_array;
@group(1) @binding(3) var shadow_sampler: sampler_comparison;

@group(2) @binding(0) var<uniform> material: Material;
@group(2) @binding(1) var colour_texture: texture_2d<f32>;
@group(2) @binding(2) var colour_sampler: sampler;

const SUN_STRENGTH = 2.6;
const LAMP_STRENGTH = 1.5;
const SKY_LIGHT = vec3f(0.22, 0.32, 0.52);
const GROUND_LIGHT = vec3f(0.36, 0.3, 0.24);
// How far around a point, in metres, a roof or wall takes away its skylight.
const SHELTER_RADIUS = 2.2;
// The share of light that a metre of air replaces with the sky's.
const HAZE = 0.0016;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) @interpolate(flat) lamp_list: vec2u,
    @location(4) @interpolate(flat) instance: u32,
}

struct Surface {
    position: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    diffuse: vec3f,
    specular: vec3f,
}

@vertex
fn vertex(vertex: Vertex, @builtin(instance_index) instance: u32) -> Point {
    let to_world = skin(vertex, instance);
    let position = to_world * vec4f(vertex.position, 1.0);
    let normal = (to_world * vec4f(vertex.normal, 0.0)).xyz;
    return Point(globals.view_projection * position, position.xyz, normal, vertex.uv, vertex.lamp_list, instance);
}

// The light that goes to the eye, for each unit that arrives from a direction. The highlight is GGX.
fn reflected(surface: Surface, to_light: vec3f) -> vec3f {
    let halfway = normalize(to_light + surface.to_eye);
    let alpha = max(material.roughness * material.roughness, 0.03);
    let peak = max(dot(surface.normal, halfway), 0.0);
    let lobe = alpha / (peak * peak * (alpha * alpha - 1.0) + 1.0);
    let grazing = max(dot(to_light, halfway), 0.3);
    let highlight = lobe * lobe / (4.0 * grazing * grazing);
    return (surface.diffuse + surface.specular * highlight) * max(dot(surface.normal, to_light), 0.0);
}

fn lamp_light(surface: Surface, lamp: Lamp) -> vec3f {
    let line = lamp.position - surface.position;
    let distance = max(length(line), 0.01);
    let near = max(1.0 - distance / lamp.range, 0.0);
    // A little wraps round, in place of the light that would bounce.
    let wrap = surface.diffuse * 0.25 * saturate(dot(surface.normal, line / distance) * 4.0);
    return (reflected(surface, line / distance) + wrap) * lamp.colour * near * sqrt(near) * LAMP_STRENGTH;
}

// A point's place in a layer of the shadow map: where to sample, and its depth.
fn in_shadow_map(position: vec3f, layer: u32) -> vec3f {
    let clip = (globals.shadow_projections[layer] * vec4f(position, 1.0)).xyz;
    return vec3f(clip.xy * vec2f(0.5, -0.5) + 0.5, clip.z);
}

fn unshadowed(place: vec3f, layer: u32) -> f32 {
    return textureSampleCompareLevel(shadow_map, shadow_sampler, place.xy, layer, place.z);
}

fn sunlit(surface: Surface) -> f32 {
    let near = in_shadow_map(surface.position, 0u);
    let layer = select(1u, 0u, all(abs(near.xy - 0.5) < vec2f(0.49)));
    // Lifted off the surface, so that it does not shade itself.
    let place = in_shadow_map(surface.position + surface.normal * globals.shadow_texels[layer] * 2.0, layer);
    let step = 0.6 / f32(textureDimensions(shadow_map).x);
    var lit = 0.0;
    for (var tap = 0u; tap < 4u; tap++) {
        let offset = vec2f(f32(tap & 1u), f32(tap >> 1u)) * 2.0 - 1.0;
        lit += unshadowed(place + vec3f(offset * step, 0.0), layer);
    }
    return lit / 4.0;
}

// The share of the air in front of a point that has open sky above it.
fn open_sky(surface: Surface, pixel: vec2f) -> f32 {
    const TAPS = 12u;
    const GOLDEN_ANGLE = 2.39996;
    // Each pixel of a 2 by 2 block turns the pattern, which trades banding for fine grain.
    let turn = dot(vec2f(vec2u(pixel) & vec2u(1u)), vec2f(3.1416, 1.5708));
    var open = 0.0;
    for (var tap = 0u; tap < TAPS; tap++) {
        let reach = SHELTER_RADIUS * (f32(tap) + 0.5) / f32(TAPS);
        let angle = f32(tap) * GOLDEN_ANGLE + turn;
        var offset = vec3f(cos(angle), 0.7, sin(angle)) * reach;
        offset -= surface.normal * 2.0 * min(dot(offset, surface.normal), 0.0);
        open += unshadowed(in_shadow_map(surface.position + surface.normal * 0.15 + offset, 2u), 2u);
    }
    return open / f32(TAPS);
}

@fragment
fn fragment(point: Point) -> @location(0) vec4f {
    let colour = textureSample(colour_texture, colour_sampler, point.uv) * material.colour;
    let to_eye = normalize(globals.eye - point.position);
    if material.is_sky != 0u {
        return vec4f(sky(-to_eye), 1.0);
    }
    let normal = normalize(point.normal);
    let specular = mix(vec3f(0.04), colour.rgb, material.metallic);
    let surface = Surface(point.position, normal, to_eye, colour.rgb * (1.0 - material.metallic), specular);

    let outdoors = open_sky(surface, point.clip.xy);
    // Walls that face different ways get different amounts, or a shaded room would have no shape.
    let everywhere = globals.ambient * (1.0 + dot(normal, vec3f(0.14, 0.2, 0.07)));
    let skylight = mix(GROUND_LIGHT, SKY_LIGHT, normal.y * 0.5 + 0.5) * outdoors;
    let mirrored = sky_gradient(reflect(-to_eye, normal)) * outdoors * 0.6 + everywhere;
    let rim = pow(1.0 - saturate(dot(normal, to_eye)), 4.0) * (1.0 - material.roughness) * 0.4;
    var light = surface.diffuse * (everywhere + skylight) + (specular + rim) * mirrored;

    if dot(normal, globals.sun_direction) < 0.0 {
        light += reflected(surface, -globals.sun_direction) * globals.sun_colour * SUN_STRENGTH * sunlit(surface);
    }
    for (var entry = 0u; entry < point.lamp_list.y; entry++) {
        light += lamp_light(surface, lamps[lamp_lists[point.lamp_list.x + entry]]);
    }
    let instance = instances[point.instance];
    for (var slot = 0u; slot < 4u && instance.lamps[slot] < arrayLength(&lamps); slot++) {
        light += lamp_light(surface, lamps[instance.lamps[slot]]);
    }
    for (var flash = 0u; flash < globals.flash_count; flash++) {
        light += lamp_light(surface, globals.flashes[flash]);
    }
    light += material.emission + colour.rgb * material.glow + instance.highlight;

    let haze = 1.0 - exp(-HAZE * distance(globals.eye, point.position));
    return vec4f(mix(light, HORIZON * mix(0.15, 1.0, outdoors), haze), 1.0) * colour.a;
}
