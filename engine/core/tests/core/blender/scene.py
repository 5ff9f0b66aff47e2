"""Makes scene.glb with Blender's default export settings, and packed.glb from it.

    pip install bpy && python3 scene.py
    npx gltfpack -cc -i scene.glb -o packed.glb
"""

import math

import bpy

bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.frame_end = 49


def picture(name, size, colour_at):
    image = bpy.data.images.new(name, size, size, alpha=True)
    places = [((x + 0.5) / size, (y + 0.5) / size) for y in range(size) for x in range(size)]
    image.pixels = [channel for place in places for channel in colour_at(*place)]
    image.pack()
    return image


def paint(thing, name, **inputs):
    """Gives a thing a material. Returns its node tree and its shader."""
    material = bpy.data.materials.new(name)
    shader = material.node_tree.nodes["Principled BSDF"]
    for key, value in inputs.items():
        shader.inputs[key.replace("_", " ")].default_value = value
    thing.name = name
    thing.data.materials.append(material)
    return material.node_tree, shader


def texture(tree, image, **settings):
    node = tree.nodes.new("ShaderNodeTexImage")
    node.image = image
    for key, value in settings.items():
        setattr(node, key, value)
    return node


def add(shape, **settings):
    getattr(bpy.ops.mesh, f"primitive_{shape}_add")(**settings)
    return bpy.context.object


def animate(owner, path, keys):
    for frame, value in keys.items():
        setattr(owner, path, value)
        owner.keyframe_insert(path, frame=frame)


def fern(u, v):
    across = abs(u - 0.5)
    is_leaf = across < 0.48 * math.sin(math.pi * v) and (v - across * 0.6) * 6 % 1 < 0.55
    return 0.15, 0.45 + 0.3 * v, 0.1, float(is_leaf or across < 0.025)


paint(add("cube", location=(0, 0, 0.05), scale=(3, 1.6, 0.05)), "ground", Base_Color=(0.35, 0.33, 0.3, 1), Roughness=1)

leaves = picture("fern", 64, fern)
for turn in (0.5, 2.1):
    tree, shader = paint(add("plane", size=1.6, location=(-1.9, 0, 0.9), rotation=(math.pi / 2, 0, turn)), "foliage", Roughness=0.9)
    image, clip = texture(tree, leaves), tree.nodes.new("ShaderNodeMath")
    clip.operation = "ROUND"
    tree.links.new(image.outputs["Color"], shader.inputs["Base Color"])
    tree.links.new(image.outputs["Alpha"], clip.inputs[0])
    tree.links.new(clip.outputs[0], shader.inputs["Alpha"])

tree, shader = paint(add("cube", location=(0, 0.7, 0.9), scale=(0.8, 0.08, 0.5)), "screen", Base_Color=(0.02, 0.02, 0.02, 1), Emission_Strength=1.5)
checks = picture("checks", 16, lambda u, v: (1, 0.45, 0, 1) if (int(u * 16) + int(v * 16)) % 2 else (0, 0.1, 0.5, 1))
tree.links.new(texture(tree, checks, interpolation="Closest").outputs["Color"], shader.inputs["Emission Color"])

pane = add("cube", location=(-0.5, -0.7, 0.7), scale=(0.55, 0.02, 0.6))
paint(pane, "glass", Base_Color=(0.8, 0.95, 1, 1), Roughness=0, Transmission_Weight=1)
veil = add("plane", size=0.8, location=(0.45, -1.1, 0.5), rotation=(math.pi / 2, 0, 0))
paint(veil, "veil", Base_Color=(0, 0.8, 0.2, 1), Alpha=0.4)

for name, place, weight in (("cone", (1.3, -0.6, 0.4), 1), ("pump", (2.3, -0.6, 0.4), 0)):
    box = add("cube", size=0.6, location=place)
    paint(box, name, Base_Color=(0.8, 0.05, 0.05, 1) if weight else (0.05, 0.15, 0.8, 1))
    box.shape_key_add(name="Basis")
    key = box.shape_key_add(name="Tall")
    for point in key.data:
        if point.co.z > 0:
            point.co = (point.co.x * 0.3, point.co.y * 0.3, 1)
    key.value = weight
animate(key, "value", {1: 0, 25: 1, 49: 0})

egg = add("uv_sphere", segments=12, ring_count=8, location=(1.6, 0.6, 1.9))
egg.scale = (-0.7, 0.2, 0.2)
bpy.ops.object.shade_smooth()
paint(egg, "rotor", Base_Color=(0.9, 0.7, 0.1, 1))
animate(egg, "rotation_euler", {1: (0, 0, 0), 25: (0, math.pi / 3, 0), 49: (0, 0, 0)})

scene.frame_set(1)
bpy.ops.export_scene.gltf(filepath="scene.glb")
