// Unlit things: sprites and debug lines. Colours are premultiplied, so one with no alpha glows.
// Each shape is a function of a place `at`, from -1 to 1 each way, and stays within the unit circle
// unless it is a line.

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec4f,
    @location(1) across: vec2f,
    @location(2) clearance: f32,
    // The shape's number, its seed and its age.
    @location(3) @interpolate(flat) form: vec3f,
}

@vertex
fn vertex(
    @location(0) position: vec3f,
    @location(1) colour: vec4f,
    @location(2) across: vec2f,
    @location(3) form: vec4f,
) -> Point {
    return Point(globals.view_projection * vec4f(position, 1.0), colour, across, form.w, form.xyz);
}

// From 1 at `full` to 0 at `none`, whichever is the greater.
fn falling(full: f32, none: f32, value: f32) -> f32 {
    return smoothstep(0.0, 1.0, (value - none) / (full - none));
}

fn speckle(cell: vec2u) -> f32 {
    let mixed = (cell.x * 0x9e3779b1u) ^ (cell.y * 0x85ebca6bu);
    return f32(((mixed ^ (mixed >> 15u)) * 0x2c1b3c6du) >> 8u) / 16777216.0;
}

// Smooth noise from 0 to 1, with about one lump to a unit.
fn mottle(at: vec2f, seed: f32) -> f32 {
    let place = at + 64.0 + seed * vec2f(173.0, 91.0);
    let cell = vec2u(place);
    let share = smoothstep(vec2f(0.0), vec2f(1.0), fract(place));
    let low = mix(speckle(cell), speckle(cell + vec2u(1u, 0u)), share.x);
    return mix(low, mix(speckle(cell + vec2u(0u, 1u)), speckle(cell + 1u), share.x), share.y);
}

// Each finer layer is turned, to hide the grid.
fn billows(at: vec2f, seed: f32) -> f32 {
    let finer = mat2x2f(1.7, 1.3, -1.3, 1.7);
    return 0.55 * mottle(at, seed) + 0.3 * mottle(finer * at, seed) + 0.15 * mottle(finer * finer * at, seed);
}

// Noise that depends only on the direction from the middle.
fn rays(at: vec2f, count: f32, seed: f32) -> f32 {
    return mottle(at / max(length(at), 0.001) * count / 6.28, seed);
}

// Red at a low heat, and through the sprite's own colour to white at 1.
fn burning(colour: vec4f, heat: f32) -> vec4f {
    let white = colour.r * pow(heat, 4.0) * vec3f(0.6, 0.6, 0.45);
    let body = colour.rgb * vec3f(1.0, 0.35 + heat, heat) * (0.3 + heat);
    return vec4f(body + white, colour.a) * falling(0.22, 0.0, heat);
}

fn streak(at: vec2f, colour: vec4f) -> vec4f {
    let along = falling(0.8, -1.0, at.x) * falling(0.8, 1.0, at.x);
    return burning(colour, 0.9 * along * falling(0.0, 1.0, abs(at.y)));
}

fn star(at: vec2f, colour: vec4f, seed: f32) -> vec4f {
    let bent = at + 0.1 * (vec2f(mottle(at * 7.0, seed), mottle(at * 7.0 + 5.0, seed)) - 0.5) * length(at);
    let spikes = pow(1.0 - abs(sin(atan2(bent.y, bent.x) * 3.0 + seed * 40.0)), 1.6);
    let reach = 0.2 + spikes * (0.1 + 0.4 * rays(at, 9.0, seed)) + 0.28 * pow(rays(bent, 55.0, seed), 2.0);
    return burning(colour, saturate(1.0 - length(at) / reach) * (0.5 + 0.9 * billows(at * 8.0, seed)));
}

fn flame(at: vec2f, colour: vec4f, seed: f32) -> vec4f {
    let along = saturate(at.x * 0.5 + 0.5);
    let width = 2.5 * sqrt(along) * (1.0 - along) + 0.001;
    let lick = billows(at * vec2f(3.0, 4.0), seed);
    return burning(colour, saturate(1.0 - abs(at.y) / width - 0.7 * along * lick) * (0.5 + 0.7 * lick));
}

fn smoke(at: vec2f, colour: vec4f, seed: f32, age: f32) -> vec4f {
    let place = at * (2.3 - 0.5 * age) - vec2f(0.0, 0.8 * age);
    let lumps = billows(place, seed);
    let thickness = (1.0 - length(at)) * 1.45 - (1.0 - lumps) * (0.8 + 0.45 * age);
    // Where it thins toward the light, it is the lit side of a lump.
    let relief = lumps - billows(place + vec2f(0.08, 0.22), seed);
    let shade = clamp(0.85 + 0.4 * at.y + relief * 2.0 * (1.0 - 0.6 * age), 0.3, 1.5);
    return vec4f(colour.rgb * shade, colour.a) * falling(0.3 + 0.5 * age, 0.0, thickness);
}

fn fire(at: vec2f, colour: vec4f, seed: f32, age: f32) -> vec4f {
    let swirl = vec2f(mottle(at * 2.0, seed), mottle(at.yx * 2.0 + 9.0, seed)) - 0.5;
    let place = at * (3.2 - age) + swirl - vec2f(0.0, age);
    let lumps = billows(place, seed) + 0.16 * (billows(place * 4.5, seed) - 0.5);
    let thickness = (1.0 - length(at)) * 1.3 - (1.0 - lumps) * 0.7;
    let heat = saturate(thickness * 0.6 + (lumps - 0.5) * 1.1 + 0.55 - age * 1.45);
    let soot = vec3f(0.03) * lumps * colour.a;
    return vec4f(burning(colour, heat).rgb + soot, colour.a) * falling(0.25 + 0.4 * age, 0.0, thickness);
}

fn ring(at: vec2f, seed: f32) -> f32 {
    let radius = length(at);
    return falling(0.9, 0.55, radius) * falling(0.9, 1.0, radius) * (0.4 + 0.6 * rays(at, 50.0, seed));
}

// Lays `top` over `under`, where there is `cover`.
fn over(under: vec4f, top: vec3f, cover: f32) -> vec4f {
    return mix(under, vec4f(top, 1.0), cover);
}

// Lit from above, a pit is dark under its upper lip and bright on its lower one.
fn pit_shade(at: vec2f) -> f32 {
    return 0.8 - 0.5 * at.y / max(length(at), 0.001);
}

fn crater(at: vec2f, chips: vec3f, seed: f32) -> vec4f {
    let radius = length(at);
    let lip = 0.36 + 0.26 * rays(at, 11.0, seed) + 0.08 * rays(at, 34.0, seed);
    let grain = billows(at * 9.0, seed);
    let cracks = falling(0.9, 0.72, rays(at, 46.0, seed)) * falling(0.5, 0.98, radius);
    var mark = vec4f(0.0, 0.0, 0.0, 0.45 * grain * falling(0.4, 1.0, radius) + 0.45 * cracks);
    let slope = pit_shade(at) * (0.55 + 0.8 * grain) * (0.25 + 0.75 * falling(lip, 0.15, radius));
    mark = over(mark, chips * slope, 0.9 * falling(lip - 0.05, lip, radius));
    return over(mark, chips * 0.02, falling(0.15, 0.24, radius + 0.1 * (grain - 0.5)));
}

fn puncture(at: vec2f, bare: vec3f, seed: f32) -> vec4f {
    let radius = length(at);
    let lip = 0.46 + 0.16 * rays(at, 22.0, seed);
    var mark = vec4f(0.0, 0.0, 0.0, 0.65 * falling(0.35, 1.0, radius));
    mark = over(mark, bare * pit_shade(at), falling(lip - 0.06, lip, radius));
    return over(mark, vec3f(0.0), falling(0.25, 0.32, radius));
}

fn crack(at: vec2f, frost: vec3f, seed: f32) -> vec4f {
    let radius = length(at);
    let spokes = falling(0.0, 0.018 / max(radius, 0.01), abs(rays(at, 24.0, seed) - 0.5) * 0.3);
    let rings = falling(0.0, 0.12, abs(fract(radius * 5.0 + rays(at, 12.0, seed)) - 0.5));
    let lines = max(spokes * falling(0.4, 1.0, radius), rings * falling(0.2, 0.6, radius));
    // Some edges catch the light and some are dark, so that it shows against sky and shade alike.
    let edge = frost * (0.1 + 1.3 * mottle(at * 14.0, seed));
    let mark = over(vec4f(0.0), edge, 0.85 * max(lines, falling(0.1, 0.25, radius)));
    return over(mark, vec3f(0.0), falling(0.05, 0.08, radius));
}

fn scorch(at: vec2f, seed: f32) -> f32 {
    let reach = 0.62 + 0.2 * rays(at, 16.0, seed) + 0.18 * rays(at, 70.0, seed);
    return saturate(falling(0.05, reach, length(at)) * (0.65 + 0.6 * billows(at * 7.0, seed)));
}

fn shaft(at: vec2f) -> f32 {
    let along = at.x * 0.5 + 0.5;
    let width = 0.02 + 0.98 * along;
    return falling(0.0, width, abs(at.y)) * falling(0.0, 1.0, along) * 0.2 / (width + 0.15);
}

// In the order of `Shape` in render/overlay.rs.
fn shape(at: vec2f, colour: vec4f, form: vec3f) -> vec4f {
    let seed = form.y;
    switch u32(form.x) {
        case 1u: { return colour * falling(0.0, 1.0, abs(at.y)); }
        case 2u: { return streak(at, colour); }
        case 3u: { return star(at, colour, seed); }
        case 4u: { return flame(at, colour, seed); }
        case 5u: { return smoke(at, colour, seed, form.z); }
        case 6u: { return fire(at, colour, seed, form.z); }
        case 7u: { return colour * ring(at, seed); }
        case 8u: { return crater(at, colour.rgb, seed); }
        case 9u: { return puncture(at, colour.rgb, seed); }
        case 10u: { return crack(at, colour.rgb, seed); }
        case 11u: { return colour * scorch(at, seed); }
        case 12u: { return colour * shaft(at); }
        default: { return colour * pow(falling(0.0, 1.0, length(at)), 2.0); }
    }
}

@fragment
fn fragment(point: Point) -> @location(0) vec4f {
    return shape(point.across, point.colour, point.form) * smoothstep(0.0, 1.0, point.clearance);
}

// For the part of a line that is behind something.
@fragment
fn faint(point: Point) -> @location(0) vec4f {
    return point.colour * 0.1;
}
