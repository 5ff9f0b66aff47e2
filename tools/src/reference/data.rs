//! The page of data files.

use ai::{Documented, ReferenceRow};
use engine_core::material::Material;
use game_sim::{
    BlastStats, BodyStats, Boost, Cloud, Colours, Content, GrenadeStats, Identity, Interface,
    Placement, PlayerStats, Projectile, Weapon, WeaponLook,
};

use super::markdown::{NOTICE, code, table};

/// A name, a default and a meaning.
type Row = [String; 3];

pub fn page(content: &Content) -> String {
    let mut page = format!(
        "# Data files\n\n{NOTICE}\n\nData files are [RON](https://github.com/ron-rs/ron). Paths start from `assets/`, \
         but an encounter and a map's rules lie beside the map. An unknown field is an error. \
         Lengths, times and factors of the player, bodies, weapons, grenades and materials must be from 0 to 100,000.\n"
    );
    let mut section = |title: &str, intro: &str, rows: Vec<Row>| {
        page += &format!("\n## {title}\n\n{intro}\n{}", rows_table(rows));
    };
    section("Game", "`game.ron` names the game and its first map.", declared(Identity::rows()));
    section(
        "Player",
        "`player.ron` holds the player's numbers. Each field may be left out.",
        declared(PlayerStats::default().rows_with_defaults()),
    );
    section(
        "Bodies",
        "`bodies.ron` applies to players and NPCs alike. The file and each field may be left out.",
        declared(BodyStats::default().rows_with_defaults()),
    );
    section(
        "Weapons",
        "`weapons/NAME.ron` defines a weapon, for players and NPCs alike.",
        declared(Weapon::rows()),
    );
    section(
        "Weapon look",
        "The fields of a weapon's `look`. Each may be left out.",
        declared(WeaponLook::default().rows_with_defaults()),
    );
    section(
        "Projectiles",
        "The fields of a weapon's `projectile`. Each may be left out.",
        declared(Projectile::default().rows_with_defaults()),
    );
    section(
        "Blasts",
        "The fields of a projectile's `blast`.",
        declared(BlastStats::default().rows_with_defaults()),
    );
    section(
        "Grenades",
        "`grenades/NAME.ron` defines a kind of grenade. A field is required unless it says what stands in for it.",
        declared(GrenadeStats::rows()),
    );
    section(
        "Clouds",
        "The fields of a grenade's or a projectile's `cloud`.",
        declared(Cloud::default().rows_with_defaults()),
    );
    for (folder, class, rows) in content.class_folders() {
        let mut title = folder.to_owned();
        title[..1].make_ascii_uppercase();
        section(
            &title,
            &format!("`{folder}/NAME.ron` defines the class `{}`.", class.replace('*', "NAME")),
            declared(rows),
        );
    }
    section(
        "Boosts",
        "The fields of an item's `boost`.",
        declared(Boost::default().rows_with_defaults()),
    );
    section(
        "Interface",
        "`interface.ron` sets how the menus and the HUD look. The file and each field may be left out.",
        declared(Interface::rows()),
    );
    section(
        "Colours",
        "The interface's `colours`. Each is red, green and blue, from 0 to 255.",
        declared(Colours::default().rows_with_defaults()),
    );
    section(
        "Placements",
        "Where a widget of the interface's `hud` stands, on a screen 720 points tall.",
        declared(Placement::default().rows_with_defaults()),
    );
    section(
        "Materials",
        "`materials/NAME.ron` describes the image of that name. The file and each field may be left out.",
        material_rows(),
    );
    section(
        "Sound",
        "`sound.ron` assigns voices and times the music. The file and both fields may be left out.",
        written(&SOUND),
    );
    section("Tempos", "Each of the `tempos` in `sound.ron`.", written(&TEMPO));
    section(
        "Aliases",
        "`aliases.ron` maps other games' classes to this game's, as in `{\"monster_*\": \"npc_soldier\"}`. \
         A name may end in `*`, and the longest match wins. An empty class drops the entity with no warning. \
         A class that the game has is never replaced.",
        Vec::new(),
    );
    for npcs in content.npcs.reference() {
        section(npcs.title, npcs.intro, declared(npcs.rows));
    }
    page
}

/// Has a column of defaults only if a row has one.
fn rows_table(rows: Vec<Row>) -> String {
    if rows.iter().all(|[_, default, _]| default.is_empty()) {
        table(["Name", "Meaning"], rows.into_iter().map(|[name, _, help]| [name, help]))
    } else {
        table(["Name", "Default", "Meaning"], rows)
    }
}

fn row(name: &str, default: &str, help: &str) -> Row {
    let default = if default.is_empty() { String::new() } else { code(default) };
    [code(name), default, help.to_owned()]
}

fn declared(rows: Vec<ReferenceRow>) -> Vec<Row> {
    rows.iter().map(|field| row(&field.name, &field.default, &field.help)).collect()
}

fn written(fields: &[(&str, &str)]) -> Vec<Row> {
    fields.iter().map(|(name, help)| row(name, "", help)).collect()
}

fn material_rows() -> Vec<Row> {
    // With no `..` here, a new field does not compile until it is listed.
    let Material { contents, substance, roughness, metallic, glow, opacity, damage, climbable } =
        Material::default();
    let fields: [(&str, &dyn std::fmt::Debug, &str); 8] = [
        (
            "contents",
            &contents,
            "[What its brushes stop](maps.md#materials): `Solid`, `Glass`, `Grate`, `Sky`, `Liquid` or `Nothing`.",
        ),
        (
            "substance",
            &substance,
            "Decides its footsteps and bullet marks: `Concrete`, `Metal`, `Glass` or `Earth`.",
        ),
        ("roughness", &roughness, "0 is a mirror and 1 is chalk."),
        ("metallic", &metallic, "0 is paint and 1 is bare metal."),
        ("glow", &glow, "Light given off, as a multiple of the texture's colour."),
        ("opacity", &opacity, "0 is invisible and 1 is opaque. Multiplies the texture's alpha."),
        ("damage", &damage, "Health that a liquid takes each second from whoever is in it."),
        ("climbable", &climbable, "Whether a brush that has it on any face is a ladder."),
    ];
    fields.iter().map(|(name, default, help)| row(name, &format!("{default:?}"), help)).collect()
}

// game-app reads `sound.ron`, and the tools do not depend on it. A test there checks these two lists.
const SOUND: [(&str, &str); 2] = [
    (
        "voices",
        "For each NPC class, the folders of `assets/voices/` that it speaks from. `\"*\"` stands for any class that is not listed.",
    ),
    (
        "tempos",
        "For each piece of music, its tempo. Such a piece gives way to the next only on a bar line.",
    ),
];
const TEMPO: [(&str, &str); 2] = [
    ("beats_per_minute", "Beats in a minute, from 10 to 1,000. Required."),
    ("beats_per_bar", "Beats in a bar, from 1 to 255. Required."),
];
