// One triangle behind everything.

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) screen: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let screen = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return Corner(vec4f(screen, 0.0, 1.0), screen);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    // Depth 0 is infinitely far, so what comes back is a direction.
    return vec4f(sky(normalize((globals.clip_to_world * vec4f(corner.screen, 0.0, 1.0)).xyz)), 1.0);
}
