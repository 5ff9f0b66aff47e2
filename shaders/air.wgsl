// The sky, and the fog between the eye and what it sees.

// The share of light that a metre of air replaces, at the level's floor; and the height in metres
// over which that falls to a third.
const FOG = 0.0022;
const FOG_HEIGHT = 28.0;
// How far the clouds drift in a second, in their own widths.
const WIND = vec2f(0.006, 0.002);
// With less of the day's light than this, the sun is a moon.
const NIGHT = 0.15;

fn sky_gradient(direction: vec3f) -> vec3f {
    return mix(globals.horizon, globals.zenith, 1.0 - exp(-4.0 * max(direction.y, 0.0)));
}

fn sun_haze(direction: vec3f) -> vec3f {
    return globals.sunlight * 0.14 * pow(max(dot(direction, -globals.sun_direction), 0.0), 8.0);
}

// From 0 to about 1, with detail at every scale.
fn billows(place: vec2f, octaves: u32) -> f32 {
    var at = place;
    var sum = 0.0;
    var share = 0.5;
    for (var octave = 0u; octave < octaves; octave++) {
        sum += noise(at) * share;
        at = mat2x2f(1.7, 1.2, -1.2, 1.7) * at + 3.7;
        share *= 0.5;
    }
    return sum + share;
}

fn with_clouds(clear: vec3f, direction: vec3f) -> vec3f {
    let place = direction.xz / (direction.y + 0.14) * 1.1 + WIND * globals.time;
    let thickness = billows(place, 3u + QUALITY);
    // A cloud is bright where it thins toward the sun.
    let lit = saturate(0.62 + 4.0 * (thickness - billows(place - globals.sun_direction.xz * 0.22, 3u)));
    let cloud = globals.horizon * 0.72 + globals.sunlight * 0.42 * lit;
    return mix(clear, cloud, smoothstep(0.53, 0.7, thickness) * smoothstep(0.02, 0.22, direction.y));
}

// Two ranges, the nearer one lower and darker.
fn with_mountains(behind: vec3f, direction: vec3f) -> vec3f {
    let around = normalize(direction.xz + 1e-6);
    var seen = behind;
    for (var range = 0.0; range < 2.0; range += 1.0) {
        let ridge = billows(around * (3.1 - range) + 11.0 * range, 5u);
        let height = (0.5 - 0.26 * range) * ridge * ridge + 0.01;
        // Gullies run down from the ridge, and the snow lies lower in them.
        let gully = billows(around * 26.0 + direction.y * vec2f(41.0, -29.0) + 5.0 * range, 3u);
        let snow = smoothstep(0.0, 0.012, direction.y - 0.17 + 0.17 * gully - 0.03 * range);
        let rock = globals.horizon * vec3f(0.42, 0.5, 0.6) * (1.0 - 0.4 * range) * (0.7 + 0.6 * gully);
        let slope = mix(rock, globals.horizon * 0.8 + globals.sunlight * 0.4 * gully, snow) * (0.3 + 0.7 * saturate(globals.day));
        let hazed = mix(globals.horizon * (0.3 + 0.7 * saturate(globals.day)), slope, smoothstep(-0.08, 0.05, direction.y));
        seen = mix(hazed, seen, smoothstep(-0.0012, 0.0012, direction.y - height));
    }
    return seen;
}

fn moon_and_stars(direction: vec3f) -> vec3f {
    let moon = smoothstep(0.99895, 0.99905, dot(direction, -globals.sun_direction));
    // At most one star to each square of a grid on the dome.
    let place = direction.xz / (1.0 + abs(direction.y)) * 110.0;
    let seas = smoothstep(0.35, 0.65, billows(place * 0.7, 3u));
    let cell = floor(place);
    let middle = cell + 0.25 + 0.5 * vec2f(scatter(cell + 7.0), scatter(cell + 19.0));
    let star = pow(scatter(cell), 30.0) * (1.0 - smoothstep(0.03, 0.2, distance(place, middle)));
    return mix(vec3f(star * 0.5 * saturate(direction.y * 4.0)), vec3f(0.9, 0.93, 1.0) * (0.45 + 0.5 * seas), moon);
}

fn sky(direction: vec3f) -> vec3f {
    var seen = sky_gradient(direction);
    if globals.day < NIGHT {
        // The eye has adapted to the dark, so a sky as bright as its light would look like dusk.
        seen = seen * 0.3 + moon_and_stars(direction);
    } else {
        seen += globals.sunlight * smoothstep(0.9994, 0.9997, dot(direction, -globals.sun_direction)) * 14.0;
    }
    if QUALITY > 0u && direction.y > 0.0 {
        seen = with_clouds(seen, direction);
    }
    if QUALITY > 0u && direction.y < 0.42 {
        seen = with_mountains(seen, direction);
    }
    return seen + sun_haze(direction);
}

// `daylight` is from 0 to 1: fog in a dark room is dark.
fn fogged(light: vec3f, position: vec3f, daylight: f32) -> vec3f {
    let line = position - globals.eye;
    let height = max((position.y + globals.eye.y) / 2.0 - globals.fog_floor, 0.0);
    let thickness = 1.0 - exp(-FOG * length(line) * exp(-height / FOG_HEIGHT));
    return mix(light, (globals.horizon + sun_haze(normalize(line))) * daylight, thickness);
}
