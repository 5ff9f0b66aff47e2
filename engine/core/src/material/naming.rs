//! What a material with no side file is taken to be, by the customs of other games' maps.

use super::{Contents, Material};

/// A liquid with one of these words in its name takes this much health each second.
const HARMFUL: [(&str, f32); 2] = [("lava", 60.0), ("slime", 10.0)];

/// Materials that mean something only to an editor, a compiler or another game's monsters.
const TOOL_MATERIALS: [&str; 16] = [
    "aaatrigger",
    "antiportal",
    "areaportal",
    "botclip",
    "clip_mon",
    "clusterportal",
    "donotenter",
    "hint",
    "hintskip",
    "lightgrid",
    "missileclip",
    "monsterclip",
    "nodrawnonsolid",
    "nodrop",
    "origin",
    "trigger",
];

/// The back and the edges of a sheet in Quake 3.
pub const SHEET_EDGE: &str = "common/nodraw";
/// An upright sheet with one of these in its name is meant to bar the way.
const BARRIERS: [&str; 8] =
    ["barrier", "fence", "girder", "glass", "grat", "grid", "grill", "wall"];

/// Quake 2's content bits, with the word for each liquid.
const LIQUID_BITS: [(u32, &str); 3] = [(1 << 3, "lava"), (1 << 4, "slime"), (1 << 5, "water")];
const PLAYER_CLIP: u32 = 1 << 16;
const LADDER: u32 = 1 << 29;
/// Mist, an area portal, a clip for monsters, and an origin.
const NOTHING_BITS: u32 = 1 << 6 | 1 << 15 | 1 << 17 | 1 << 24;

/// Guesses a material from its name. One that has an image is never taken for a Quake 3 shader.
pub fn by_name(path: &str, has_image: bool) -> Material {
    let name = base_name(path);
    let contents = match name {
        _ if TOOL_MATERIALS.contains(&name) => Contents::Nothing,
        _ if name.starts_with(['*', '#', '!']) => Contents::Liquid,
        _ if name.starts_with("sky") => Contents::Sky,
        _ if name.starts_with('{') || name.ends_with("clip") => Contents::Grate,
        _ if has_image || name == path => Contents::Solid,
        _ => shader_contents(&path[..path.len() - name.len()], name),
    };
    // A grate's image has holes of its own.
    let is_faint = contents == Contents::Liquid || contents == Contents::Grate && !has_image;
    let opacity = if is_faint { 0.7 } else { 1.0 };
    let (damage, climbable) = (damage_of(name), name.contains("ladder"));
    Material { contents, opacity, damage, climbable, ..Material::default() }
}

/// A material as a face's content bits change it.
pub fn with_flags(mut material: Material, flags: u32) -> Material {
    if let Some((_, liquid)) = LIQUID_BITS.iter().find(|(bit, _)| flags & bit != 0) {
        material.contents = Contents::Liquid;
        material.damage = material.damage.max(damage_of(liquid));
    } else if flags & PLAYER_CLIP != 0 {
        material.contents = Contents::Grate;
    } else if flags & NOTHING_BITS != 0 {
        material.contents = Contents::Nothing;
    }
    material.climbable |= flags & LADDER != 0;
    material
}

/// Quake 3 says what a shader is in a file that its maps come without, so this guesses from the words of its path.
/// The last word counts most: `toxic_slime` is a liquid, and `slime_wall` is not.
fn shader_contents(folder: &str, name: &str) -> Contents {
    let mut words =
        name.split(|letter: char| !letter.is_alphabetic()).filter(|word| word.len() > 1);
    let last = words.next_back().unwrap_or_default();
    let first = words.next().unwrap_or(last);
    let is_in = |folders: &[&str]| folders.iter().any(|known| folder.contains(known));
    let is_effect =
        |word: &str| ["flame", "flare", "beam"].iter().any(|effect| word.contains(effect));
    let is_fog = |word: &str| word.starts_with("fog") || word.ends_with("fog");
    if is_fog(first) || is_fog(last) || is_in(&["fogs"]) || is_in(&["sfx"]) && is_effect(first) {
        Contents::Nothing
    } else if is_in(&["skies", "_sky", "skybox"]) || last.ends_with("sky") || last == "skybox" {
        Contents::Sky
    } else if is_in(&["liquid"]) || LIQUID_BITS.iter().any(|&(_, liquid)| liquid == last) {
        Contents::Liquid
    } else {
        Contents::Solid
    }
}

pub fn is_barrier(name: &str) -> bool {
    BARRIERS.iter().any(|word| name.contains(word))
}

fn damage_of(name: &str) -> f32 {
    HARMFUL.iter().find(|(word, _)| name.contains(word)).map_or(0.0, |&(_, damage)| damage)
}

/// Other games keep their materials in other folders.
pub fn base_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

/// Whether a face is neither drawn nor says what fills its brush.
pub fn is_skipped(name: &str) -> bool {
    name.ends_with("skip") || matches!(base_name(name), "caulk" | "nodraw" | "null")
}
