//! Writes a skinned mesh and its clips as binary glTF.

use glam::{Mat4, Quat, Vec3};
use serde_json::{Value, json};

use super::mesh::{Finish, Mesh, Shell};
use super::occlusion::Occlusion;

// The numbers that glTF gives to types of component.
const BYTE: u32 = 5121;
const SHORT: u32 = 5123;
const FLOAT: u32 = 5126;

/// At rest no joint is rotated.
#[derive(Clone, Copy)]
pub struct Joint {
    pub name: &'static str,
    pub parent: Option<usize>,
    /// In the model's space.
    pub at: Vec3,
}

/// Where a joint is at rest, from its parent.
pub fn rest_offset(joints: &[Joint], joint: usize) -> Vec3 {
    joints[joint].at - joints[joint].parent.map_or(Vec3::ZERO, |parent| joints[parent].at)
}

pub struct Animation {
    pub name: &'static str,
    pub seconds: f32,
    /// The joints that it moves.
    pub joints: Vec<usize>,
    /// Evenly spaced; each has every joint's place relative to its parent.
    pub frames: Vec<Vec<(Vec3, Quat)>>,
}

/// Joint 0 is the root.
pub fn write(mesh: &Mesh, joints: &[Joint], animations: &[Animation]) -> Vec<u8> {
    let mut file = Accessors::default();
    let mut nodes: Vec<Value> = (0..joints.len()).map(|joint| node(joints, joint)).collect();
    nodes.push(json!({"name": "mesh", "mesh": 0, "skin": 0}));
    let inverse_binds: Vec<Mat4> =
        joints.iter().map(|joint| Mat4::from_translation(-joint.at)).collect();
    let occlusion = Occlusion::new(mesh);
    let primitives: Vec<Value> = mesh
        .shells
        .iter()
        .enumerate()
        .map(|(index, shell)| file.primitive(shell, index, &occlusion))
        .collect();
    let mut document = json!({
        "asset": {"version": "2.0", "generator": "sightline-tools"},
        "extensionsUsed": ["KHR_materials_emissive_strength"],
        "scene": 0,
        "scenes": [{"nodes": [0, joints.len()]}],
        "nodes": nodes,
        "meshes": [{"primitives": primitives}],
        "materials": mesh.shells.iter().map(|shell| material(shell.finish)).collect::<Vec<_>>(),
        "skins": [{"joints": (0..joints.len()).collect::<Vec<_>>(), "inverseBindMatrices": file.add(&inverse_binds, "MAT4", FLOAT)}],
    });
    if !animations.is_empty() {
        // A joint that any clip moves off its place gets a place in every clip, so that they blend.
        let slides = |joint| {
            let moving = animations.iter().filter(|animation| animation.joints.contains(&joint));
            let mut places =
                moving.flat_map(|animation| &animation.frames).map(|frame| frame[joint].0);
            places.any(|place| !place.abs_diff_eq(rest_offset(joints, joint), 1e-5))
        };
        let slides: Vec<bool> = (0..joints.len()).map(slides).collect();
        document["animations"] =
            animations.iter().map(|animation| file.animation(animation, &slides)).collect();
    }
    document["accessors"] = file.accessors.into();
    document["bufferViews"] = file.views.into();
    document["buffers"] = json!([{"byteLength": file.bytes.len()}]);

    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |value: usize| (value as u32).to_le_bytes();
    let (json_size, binary_size) = (text.len(), file.bytes.len());
    let total = word(28 + json_size + binary_size);
    [
        b"glTF",
        &word(2),
        &total,
        &word(json_size),
        b"JSON",
        &text[..],
        &word(binary_size),
        b"BIN\0",
        &file.bytes,
    ]
    .concat()
}

fn node(joints: &[Joint], joint: usize) -> Value {
    let mut node = json!({"name": joints[joint].name, "translation": rest_offset(joints, joint)});
    let children: Vec<usize> =
        (0..joints.len()).filter(|&child| joints[child].parent == Some(joint)).collect();
    if !children.is_empty() {
        node["children"] = children.into();
    }
    node
}

fn material(finish: Finish) -> Value {
    let mut material = json!({
        "name": finish.name,
        "pbrMetallicRoughness": {
            "baseColorFactor": Vec3::from(finish.colour).extend(1.0),
            "roughnessFactor": finish.roughness,
            "metallicFactor": finish.metallic,
        },
    });
    if finish.glow > 0.0 {
        material["emissiveFactor"] = json!(finish.colour);
        material["extensions"] =
            json!({"KHR_materials_emissive_strength": {"emissiveStrength": finish.glow}});
    }
    material
}

#[derive(Default)]
struct Accessors {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Accessors {
    fn add<T: bytemuck::Pod>(&mut self, items: &[T], shape: &str, component: u32) -> usize {
        let index = self.accessors.len();
        self.views.push(
            json!({"buffer": 0, "byteOffset": self.bytes.len(), "byteLength": size_of_val(items)}),
        );
        self.accessors.push(json!({"bufferView": index, "count": items.len(), "type": shape, "componentType": component}));
        self.bytes.extend_from_slice(bytemuck::cast_slice(items));
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        index
    }

    fn with_range(&mut self, accessor: usize, min: Value, max: Value) -> usize {
        self.accessors[accessor]["min"] = min;
        self.accessors[accessor]["max"] = max;
        accessor
    }

    fn primitive(&mut self, shell: &Shell, material: usize, occlusion: &Occlusion) -> Value {
        let bounds = engine_core::Bounds::around(shell.positions.iter().copied());
        let positions = self.add(&shell.positions, "VEC3", FLOAT);
        let joints: Vec<[u8; 4]> = shell.joints.iter().map(|&joint| [joint, 0, 0, 0]).collect();
        let weights = self.add(&vec![[u8::MAX, 0, 0, 0]; joints.len()], "VEC4", BYTE);
        let colours = self.add(&occlusion.colours(shell), "VEC4", BYTE);
        self.accessors[weights]["normalized"] = true.into();
        self.accessors[colours]["normalized"] = true.into();
        json!({
            "attributes": {
                "POSITION": self.with_range(positions, json!(bounds.min), json!(bounds.max)),
                "NORMAL": self.add(&shell.normals, "VEC3", FLOAT),
                "JOINTS_0": self.add(&joints, "VEC4", BYTE),
                "COLOR_0": colours,
                "WEIGHTS_0": weights,
            },
            "indices": self.add(&shell.indices, "SCALAR", SHORT),
            "material": material,
        })
    }

    fn animation(&mut self, animation: &Animation, slides: &[bool]) -> Value {
        let last = (animation.frames.len() - 1) as f32;
        let times: Vec<f32> = (0..animation.frames.len())
            .map(|frame| frame as f32 / last * animation.seconds)
            .collect();
        let input = self.add(&times, "SCALAR", FLOAT);
        self.with_range(input, json!([0.0]), json!([animation.seconds]));
        let (mut samplers, mut channels) = (Vec::new(), Vec::new());
        for &joint in &animation.joints {
            let (places, turns): (Vec<Vec3>, Vec<Quat>) =
                animation.frames.iter().map(|frame| frame[joint]).unzip();
            let mut outputs = vec![("rotation", self.add(&turns, "VEC4", FLOAT))];
            if slides[joint] {
                outputs.push(("translation", self.add(&places, "VEC3", FLOAT)));
            }
            for (path, output) in outputs {
                channels.push(
                    json!({"sampler": samplers.len(), "target": {"node": joint, "path": path}}),
                );
                samplers.push(json!({"input": input, "output": output}));
            }
        }
        json!({"name": animation.name, "samplers": samplers, "channels": channels})
    }
}
