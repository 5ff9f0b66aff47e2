// Unlit things: soft sprites and debug lines. Colours are premultiplied, so one with no alpha glows.

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec4f,
    @location(1) across: vec2f,
}

@vertex
fn vertex(@location(0) position: vec3f, @location(1) colour: vec4f, @location(2) across: vec2f) -> Point {
    return Point(globals.view_projection * vec4f(position, 1.0), colour, across);
}

@fragment
fn fragment(point: Point) -> @location(0) vec4f {
    let inside = saturate(1.0 - dot(point.across, point.across));
    return point.colour * inside * inside;
}

// For the part of a line that is behind something.
@fragment
fn faint(point: Point) -> @location(0) vec4f {
    return point.colour * 0.1;
}
