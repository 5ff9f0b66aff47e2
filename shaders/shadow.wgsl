// Depth alone, into one layer of the shadow map.

override LAYER: u32;

@vertex
fn vertex(vertex: Vertex, @builtin(instance_index) instance: u32) -> @builtin(position) vec4f {
    return globals.shadow_projections[LAYER] * (skin(vertex, instance) * vec4f(vertex.position, 1.0));
}
