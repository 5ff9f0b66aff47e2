//! Which of glTF's extensions are honoured, which are left out, and which a file is refused for.

use gltf::json::Root;

use super::packing;

pub const WEBP: &str = "EXT_texture_webp";
pub const INSTANCING: &str = "EXT_mesh_gpu_instancing";
const HONOURED: [&str; 8] = [
    WEBP,
    INSTANCING,
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];
/// A file that requires an extension whose name starts like this can be drawn well enough without.
const COSMETIC: [&str; 3] = ["KHR_materials_", "KHR_lights_punctual", "KHR_animation_pointer"];

/// A warning for each extension that is left out, or the reason that the file cannot be drawn.
pub fn check(json: &Root) -> Result<Vec<String>, String> {
    let is_left_out = |name: &&String| {
        !HONOURED.contains(&name.as_str()) && !packing::EXTENSIONS.contains(&name.as_str())
    };
    let is_vital = |name: &&String| !COSMETIC.iter().any(|prefix| name.starts_with(prefix));
    if let Some(name) = json.extensions_required.iter().filter(is_left_out).find(is_vital) {
        let remedy = match name.as_str() {
            "KHR_draco_mesh_compression" => {
                "Draco compression (in Blender, untick Data > Compression)"
            }
            "KHR_texture_basisu" => "KTX2 textures (in gltfpack, leave out -tc and -tu)",
            _ => "that",
        };
        return Err(format!("needs the extension {name}: export it again without {remedy}"));
    }
    let left_out = json.extensions_used.iter().filter(is_left_out);
    Ok(left_out.map(|name| format!("the extension {name} is left out")).collect())
}
