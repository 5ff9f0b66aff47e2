//! The widgets of the HUD, each of which `assets/interface.ron` may move or hide.

use egui::{Align2, Color32, FontId, Rect, vec2};
use game_sim::{Actor, HeldWeapon};

use super::crosshair;
use super::keys::Keys;
use crate::canvas::Canvas;
use crate::extensions::Hud;
use crate::view::Overlay;

/// A gauge with less than this share left turns red.
const LOW: f32 = 0.3;
const MAX_COMPANIONS: usize = 6;
const MAX_BOSSES: usize = 3;
/// The widths of a gauge and of a boss's bar, at the canvas's reference size.
const GAUGE_WIDTH: f32 = 196.0;
const BOSS_WIDTH: f32 = 400.0;

pub fn draw(hud: &Hud, overlay: &Overlay) {
    let Hud { canvas, session, world, player } = *hud;
    let content = &world.level().content;
    let colours = canvas.colours;
    crosshair::hits_taken(canvas, overlay);
    health(hud);
    let companions = overlay.friends.iter().filter_map(|friend| {
        let colour = friend.health.map_or(colours.danger, |_| colours.friend);
        Some(Meter {
            name: &friend.name,
            note: session.tr(friend.doing?),
            share: friend.health.unwrap_or(0.0),
            colour,
        })
    });
    meters(hud, "companions", GAUGE_WIDTH, companions.take(MAX_COMPANIONS).collect());
    let bosses = world.awake().filter_map(|npc| {
        let name = npc
            .title
            .as_deref()
            .filter(|_| world.ai().status(npc.id).is_some_and(|status| status.is_in_combat))?;
        Some(Meter {
            name,
            note: String::new(),
            share: npc.hp / npc.max_hp,
            colour: colours.danger,
        })
    });
    meters(hud, "boss", BOSS_WIDTH, bosses.take(MAX_BOSSES).collect());
    // Where there is an objective, killing everyone is not it.
    if overlay.notes.is_empty() {
        hostiles_left(hud);
    }
    if player.hp <= 0.0 {
        return;
    }
    if world.lighting().is_for_stealth {
        light_meter(hud);
    }
    let boosts = player
        .boosts
        .iter()
        .map(|(name, boost)| format!("{}  {}", session.tr(name), boost.duration.ceil()));
    label(hud, "boosts", &Vec::from_iter(boosts).join("\n"));
    if player.inventory.grenades > 0 {
        let kind = session.tr(player.inventory.grenade_name(content));
        label(hud, "grenades", &format!("{kind}  {}", player.inventory.grenades));
    }
    let held = player.inventory.current();
    if let Some(held) = held {
        weapon(hud, held);
    }
    if session.content().interface.placement("crosshair").is_some() {
        match held {
            Some(held) => crosshair::draw(
                canvas,
                held.spread(&content.weapons[&held.name]),
                1.0 - held.aim,
                overlay.hit_mark,
            ),
            None => crosshair::dot(canvas),
        }
    }
}

/// Draws the objectives and the notices, which a game keeps even with a HUD of its own. Returns the spaces that they took.
pub fn messages(canvas: &Canvas, overlay: &Overlay, keys: Keys) -> Vec<Rect> {
    let Canvas { painter, screen, scale, colours, .. } = *canvas;
    let interface = &keys.session.content().interface;
    let panel = |widget: &str, lines: Vec<String>, size: f32, width: f32| {
        let place = interface.placement(widget).filter(|_| !lines.is_empty())?;
        let words = canvas.fit(
            &lines.join("\n"),
            FontId::proportional(size),
            colours.text,
            screen.size() * vec2(width, 0.25),
        );
        let padding = vec2(14.0, 7.0) * scale;
        let space = canvas.place(place, words.size() + padding * 2.0);
        painter.rect_filled(space, 0.0, colours.shade);
        painter.galley(space.min + padding, words, colours.text);
        Some(space)
    };
    let objectives =
        panel("objectives", overlay.notes.iter().map(|note| keys.say(note)).collect(), 18.0, 0.29);
    if let Some(space) = objectives {
        painter.rect_filled(space.with_max_x(space.left() + 4.0 * scale), 0.0, colours.accent);
    }
    let notices = panel(
        "notice",
        overlay.notices.iter().map(|notice| keys.fill_in(notice)).collect(),
        22.0,
        0.6,
    );
    objectives.into_iter().chain(notices).collect()
}

/// Paints the backing of a widget of a size, in points. `None` if it is hidden.
fn backing(Hud { canvas, session, .. }: &Hud, widget: &str, size: egui::Vec2) -> Option<Rect> {
    let space = canvas.place(session.content().interface.placement(widget)?, size);
    canvas.painter.rect_filled(space, 5.0, canvas.colours.shade);
    Some(space)
}

fn health(hud: &Hud) {
    let Hud { canvas, session, world, player } = *hud;
    let number = format!("{:.0}", player.hp.ceil());
    let inside =
        gauge(hud, "health", &number, &session.tr("Health"), player.hp / player.max_hp, None);
    if let Some((inside, shield)) = inside.zip(player.inventory.shield) {
        let space = inside
            .with_max_y(inside.top() + 5.0 * canvas.scale)
            .translate(vec2(0.0, -5.0 * canvas.scale));
        canvas.bar(
            space,
            shield.charge / world.level().content.player.shield,
            canvas.colours.friend,
        );
    }
}

fn weapon(hud: &Hud, held: &HeldWeapon) {
    let weapon = &hud.world.level().content.weapons[&held.name];
    let progress = held.reloading.map(|left| 1.0 - left / weapon.reload_duration);
    let note = match progress {
        Some(_) => hud.session.tr("Reloading"),
        None => format!("{}  /  {}", hud.session.tr(&held.name), held.reserve.unwrap_or(0)),
    };
    let left = held.rounds as f32 / weapon.magazine.max(1) as f32;
    gauge(hud, "weapon", &held.rounds.to_string(), &note, left, progress);
}

/// A number over a bar that shows the share that is `left`, or any `progress` toward filling it. Returns its inside.
fn gauge(
    hud: &Hud,
    widget: &str,
    number: &str,
    note: &str,
    left: f32,
    progress: Option<f32>,
) -> Option<Rect> {
    let canvas = hud.canvas;
    let Canvas { scale, colours, .. } = *canvas;
    let inside =
        backing(hud, widget, vec2(GAUGE_WIDTH, 64.0) * scale)?.shrink2(vec2(14.0, 11.0) * scale);
    let colour = if left < LOW { colours.danger } else { colours.text };
    let figure = canvas.text(
        inside.left_bottom() - vec2(0.0, 6.0 * scale),
        Align2::LEFT_BOTTOM,
        number,
        36.0,
        colour,
    );
    let beside =
        inside.with_min_x(figure.right() + 8.0 * scale).with_max_y(inside.bottom() - 11.0 * scale);
    canvas.text_in(beside, Align2::RIGHT_BOTTOM, &note.to_uppercase(), 14.0, colours.text);
    canvas.bar(inside.with_min_y(inside.bottom() - 4.0 * scale), progress.unwrap_or(left), colour);
    Some(inside)
}

/// A bar that is full when the dark does nothing to hide the player.
fn light_meter(hud: &Hud) {
    let Hud { canvas, player, .. } = *hud;
    let Some(space) = backing(hud, "light", vec2(GAUGE_WIDTH * 0.6, 22.0) * canvas.scale) else {
        return;
    };
    let share = if player.has_torch_on { 1.0 } else { ai::visibility_in(player.light) };
    let colour = canvas.colours.friend.lerp_to_gamma(canvas.colours.sign, share);
    let inside = space.shrink(9.0 * canvas.scale);
    let radius = 5.0 * canvas.scale;
    canvas.painter.circle(
        inside.left_center() + vec2(radius / 2.0, 0.0),
        radius,
        colour.gamma_multiply(share),
        (canvas.scale, colour),
    );
    canvas.bar(inside.with_min_x(inside.left() + 3.0 * radius), share, colour);
}

fn hostiles_left(hud: &Hud) {
    let Hud { session, world, player, .. } = *hud;
    let is_hostile = |actor: &&Actor| world.are_enemies(actor, player) && !actor.is_harmless();
    let text = match world.actors().filter(is_hostile).count() {
        0 if world.corpses().any(|corpse| is_hostile(&corpse)) => session.tr("Area clear"),
        0 => return,
        alive => format!("{}  {alive}", session.tr("Hostiles")),
    };
    label(hud, "hostiles", &text);
}

/// A few words in capitals.
fn label(hud: &Hud, widget: &str, text: &str) {
    let canvas = hud.canvas;
    let room = vec2(GAUGE_WIDTH, 120.0) * canvas.scale;
    let words =
        canvas.fit(&text.to_uppercase(), FontId::proportional(14.0), canvas.colours.text, room);
    let padding = vec2(14.0, 4.0) * canvas.scale;
    if !text.is_empty()
        && let Some(space) = backing(hud, widget, words.size() + padding * 2.0)
    {
        canvas.painter.galley(space.min + padding, words, canvas.colours.text);
    }
}

/// Somebody's name and health.
struct Meter<'a> {
    name: &'a str,
    note: String,
    share: f32,
    colour: Color32,
}

fn meters(hud: &Hud, widget: &str, width: f32, meters: Vec<Meter>) {
    let canvas = hud.canvas;
    let row = vec2(width, 36.0) * canvas.scale;
    if meters.is_empty() {
        return;
    }
    let Some(all) = backing(hud, widget, row * vec2(1.0, meters.len() as f32)) else { return };
    for (Meter { name, note, share, colour }, index) in meters.into_iter().zip(0_u8..) {
        let space = Rect::from_min_size(all.min + vec2(0.0, row.y * f32::from(index)), row);
        let inside = space.shrink2(vec2(14.0, 5.0) * canvas.scale);
        let (line, bar) = inside.split_top_bottom_at_y(inside.bottom() - 4.0 * canvas.scale);
        let note = canvas.text_in(
            line.with_min_x(line.left() + line.width() * 0.4),
            Align2::RIGHT_TOP,
            &note.to_uppercase(),
            14.0,
            colour,
        );
        let name = hud.session.tr(name).to_uppercase();
        canvas.text_in(
            line.with_max_x(note.left() - 6.0 * canvas.scale),
            Align2::LEFT_TOP,
            &name,
            14.0,
            canvas.colours.text,
        );
        canvas.bar(bar, share, colour);
    }
}
