// Brushes and models: what their materials make of the light. The material is in material.wgsl or gltf.wgsl.

// The low preset draws only so many of the nearest.
const PLAIN_FOOTPRINTS = 3u;
// The share of light that anything but metal mirrors, seen head on.
const SHEEN = 0.04;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) light: vec2f,
    @location(2) normal: vec3f,
    @location(3) colour: vec4f,
    @location(4) uv: vec2f,
    @location(5) @interpolate(flat) chart: vec4f,
    @location(6) @interpolate(flat) instance: u32,
    // The start and length of its face's list of lamps. Interpolated, it could be far off at an edge.
    @location(7) @interpolate(flat) lamps: vec2u,
}

// What a material is at one point.
struct Paint {
    colour: vec4f,
    normal: vec3f,
    roughness: f32,
    metallic: f32,
    sheen: f32,
    // The share of the surroundings' light that arrives.
    occlusion: f32,
    emission: vec3f,
}

struct Surface {
    normal: vec3f,
    to_eye: vec3f,
    diffuse: vec3f,
    specular: vec3f,
    roughness: f32,
}

fn projected(at_rest: Vertex, instance: u32, projection: mat4x4f) -> Point {
    let vertex = morphed(at_rest, instance);
    let to_world = skin(vertex, instance);
    let position = to_world * vec4f(vertex.position, 1.0);
    let normal = turned(vertex.normal, to_world);
    return Point(projection * position, position.xyz, vertex.light, normal, vertex.colour, vertex.uv, vertex.chart, instance, vec2u(vertex.light));
}

@vertex
fn vertex(vertex: Vertex, @builtin(instance_index) instance: u32) -> Point {
    return projected(vertex, instance, globals.view_projection);
}

// The normal `flat`, tilted as a normal map says. The texture's axes are found from how it changes
// across the screen, so a mesh needs no tangents.
fn relief(position: vec3f, uv: vec2f, flat: vec3f, bump: vec3f) -> vec3f {
    let steps = mat2x3f(dpdx(position), dpdy(position));
    let uv_x = dpdx(uv);
    let uv_y = dpdy(uv);
    let handedness = sign(uv_x.x * uv_y.y - uv_x.y * uv_y.x);
    let right = steps * vec2f(uv_y.y, -uv_x.y) * handedness;
    let up = steps * vec2f(uv_y.x, -uv_x.x) * handedness;
    let tilt = right / (length(right) + 1e-20) * bump.x + up / (length(up) + 1e-20) * bump.y;
    return normalize(flat * max(bump.z, 0.05) + tilt);
}

// Stains far larger than a texture, which hide that it repeats.
fn weathering(position: vec3f) -> f32 {
    let place = position.xz + position.y * vec2f(0.13, 0.09);
    return 0.93 + 0.09 * noise(place * 0.23) + 0.05 * noise(place * 0.9);
}

// GGX, for each unit of light that falls on the surface.
fn highlight(surface: Surface, to_light: vec3f, least_roughness: f32) -> vec3f {
    let halfway = normalize(to_light + surface.to_eye);
    let alpha = max(surface.roughness * surface.roughness, least_roughness * least_roughness);
    let peak = max(dot(surface.normal, halfway), 0.0);
    let lobe = alpha / (peak * peak * (alpha * alpha - 1.0) + 1.0);
    let grazing = max(dot(to_light, halfway), 0.3);
    return surface.specular * lobe * lobe / (4.0 * grazing * grazing);
}

// The light that goes to the eye, for each unit that arrives from a direction.
fn reflected(surface: Surface, to_light: vec3f) -> vec3f {
    return (surface.diffuse + highlight(surface, to_light, 0.2)) * max(dot(surface.normal, to_light), 0.0);
}

fn under(surroundings: Surroundings, surface: Surface, mirror: vec3f) -> vec3f {
    let gloss = 1.0 - surface.roughness;
    // There is no picture of the room to mirror: only its colour, darker below the horizon, and the sky.
    let above = smoothstep(-0.1 - surface.roughness, 0.1 + surface.roughness, mirror.y);
    let room = (surroundings.mirrored + globals.ambient) * (0.55 + 0.9 * above);
    let mirrored = mix(room, sky_gradient(mirror), above * saturate(surroundings.sky * 1.3) * gloss);
    let edge_on = pow(1.0 - saturate(dot(surface.normal, surface.to_eye)), 5.0);
    let reflectance = mix(surface.specular, vec3f(1.0), edge_on * gloss * gloss);
    let focus = length(surroundings.direction);
    let glint = highlight(surface, surroundings.direction / (focus + 1e-5), 0.38) * focus;
    return (surface.diffuse + glint) * (surroundings.diffuse + globals.ambient) + reflectance * mirrored;
}

@fragment
fn fragment(point: Point) -> @location(0) vec4f {
    let uvs = vec4f(point.uv, point.light);
    let colour = base_colour(uvs, point.colour.a);
    let to_eye = normalize(globals.eye - point.position);
    if is_sky() {
        return vec4f(sky(-to_eye), 1.0);
    }
    let flat = normalize(point.normal);
    let paint = paint_at(colour, point.colour.rgb, uvs, point.position, flat);
    cut_out(colour);
    var tint = saturate(point.colour.rgb);
    if QUALITY == 2u && LIT_BY != CUBE {
        tint *= weathering(point.position - bones[instances[point.instance].first_bone][3].xyz);
    }
    let albedo = paint.colour.rgb * tint;
    let specular = mix(paint.sheen * tint, albedo, paint.metallic);
    let surface = Surface(paint.normal, to_eye, albedo * (1.0 - paint.metallic), specular, paint.roughness);

    let mirror = reflect(-to_eye, surface.normal);
    var surroundings: Surroundings;
    if LIT_BY == CUBE {
        surroundings = from_cube(point.instance, surface.normal, mirror);
    } else if LIT_BY == LIGHTMAP {
        // With MSAA, a pixel's middle may be far off a face that is seen edge on.
        surroundings = from_lightmap(clamp(point.light, point.chart.xy, point.chart.zw), flat, surface.normal);
    } else {
        surroundings = from_lamps(point.lamps, point.position, surface.normal, point.clip.xy);
    }
    var light = under(surroundings, surface, mirror) * paint.occlusion;
    if LIT_BY != CUBE {
        light *= beside_models(point.position, globals.footprint_count);
    }
    if dot(flat, globals.sun_direction) < 0.0 {
        light += reflected(surface, -globals.sun_direction) * globals.sunlight * sunlit(point.position, flat);
    }
    for (var index = 0u; index < globals.flash_count; index++) {
        let line = globals.flashes[index].position - point.position;
        let distance = max(length(line), 0.01);
        light += reflected(surface, line / distance) * lamp_light(globals.flashes[index], distance);
    }
    for (var index = 0u; index < globals.torch_count; index++) {
        let to_torch = normalize(globals.torches[index].position - point.position);
        light += reflected(surface, to_torch) * torchlight(index, point.position, flat);
    }
    light += paint.emission * instances[point.instance].glow + instances[point.instance].highlight;
    let daylight = saturate(luminance(surroundings.mirrored) + 2.0 * surroundings.sky);
    return vec4f(fogged(light, point.position, daylight), 1.0) * paint.colour.a;
}

// The low preset: every surface is matt.
@fragment
fn plain(point: Point) -> @location(0) vec4f {
    let uvs = vec4f(point.uv, point.light);
    let colour = base_colour(uvs, point.colour.a);
    if is_sky() {
        return vec4f(sky(normalize(point.position - globals.eye)), 1.0);
    }
    let normal = normalize(point.normal);
    let paint = paint_at(colour, point.colour.rgb, uvs, point.position, normal);
    cut_out(colour);
    var light = vec3f(globals.ambient);
    if LIT_BY == CUBE {
        light += cube_light(point.instance, normal) * paint.occlusion;
    } else if LIT_BY == LIGHTMAP {
        light += textureSampleLevel(lightmap, lightmap_sampler, point.light, 0.0).rgb;
    } else {
        light += from_lamps(point.lamps, point.position, normal, point.clip.xy).diffuse;
    }
    let daylight = saturate(2.0 * light.g);
    let lifted = point.position + normal * globals.shadow_texels[WHOLE] * 1.8;
    light += globals.sunlight * saturate(-dot(normal, globals.sun_direction)) * unshadowed(in_shadow_map(lifted, WHOLE), WHOLE);
    if LIT_BY != CUBE {
        light *= beside_models(point.position, min(globals.footprint_count, PLAIN_FOOTPRINTS));
    }
    if globals.flash_count > 0u {
        light += lamp_light(globals.flashes[0], distance(globals.flashes[0].position, point.position)) * 0.5;
    }
    for (var index = 0u; index < globals.torch_count; index++) {
        let facing = dot(normal, normalize(globals.torches[index].position - point.position));
        light += torchlight(index, point.position, normal) * saturate(facing);
    }
    light *= paint.colour.rgb * saturate(point.colour.rgb);
    if LIT_BY == CUBE {
        light += paint.emission * instances[point.instance].glow + instances[point.instance].highlight;
    } else {
        light += paint.emission;
    }
    // Without the sun's haze, and thinning evenly with distance.
    return vec4f(mix(light, globals.horizon * daylight, min(FOG * 0.8 / point.clip.w, 0.5)), 1.0) * paint.colour.a;
}

// A model's lines and points, and what the presets are timed against.
@fragment
fn unlit(point: Point) -> @location(0) vec4f {
    let uvs = vec4f(point.uv, point.light);
    let colour = base_colour(uvs, point.colour.a);
    let alpha = paint_at(colour, point.colour.rgb, uvs, vec3f(), vec3f()).colour.a;
    cut_out(colour);
    return vec4f(colour.rgb * point.colour.rgb, 1.0) * alpha;
}
