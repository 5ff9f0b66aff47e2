//! The panel at the side: one NPC's reasons and stats, and the layers of `ai_debug`.

use egui::{Button, DragValue, Label, RichText, ScrollArea, Ui, vec2};
use game_sim::Actor;

use super::Context;
use crate::ui::tool_colours::{ACCENT, WHITE};

/// In points.
const TEXT_SIZE: f32 = 12.5;
const ROW: f32 = 20.0;
const INDENT: f32 = 6.0;

const SWITCHES: [(&str, &str); 10] = [
    ("ai_debug", "Every NPC"),
    ("ai_debug_navmesh", "Navigation mesh"),
    ("ai_debug_cover", "Cover"),
    ("ai_debug_light", "Light"),
    ("ai_debug_noises", "Noises"),
    ("ai_debug_zones", "Zones"),
    ("ai_debug_pvs", "The player's potentially visible set"),
    ("ai_debug_hitboxes", "Hit shapes"),
    ("ai_notarget", "NPCs ignore the player"),
    ("god", "The player takes no damage"),
];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tab {
    #[default]
    Why,
    Stats,
    Layers,
}

pub(super) fn show(ui: &mut Ui, context: &mut Context, tab: &mut Tab) {
    ui.horizontal(|ui| {
        for (other, name) in [(Tab::Why, "Why"), (Tab::Stats, "Stats"), (Tab::Layers, "Layers")] {
            if ui.add_sized(vec2(70.0, ROW), Button::new(name).selected(*tab == other)).clicked() {
                *tab = other;
            }
        }
    });
    let heading = context.subject.map(|npc| context.world.introduce(npc));
    let heading = heading.unwrap_or("Aim at an NPC, or click on one or on its lane.".to_owned());
    ui.add_space(4.0);
    ui.add(Label::new(RichText::new(heading).size(14.0)).truncate());
    ui.add_space(4.0);
    let area = ScrollArea::vertical().id_salt(*tab as u8).auto_shrink(false).animated(false);
    area.show(ui, |ui| match (*tab, context.subject) {
        (Tab::Why, Some(npc)) => reasons(ui, context, npc),
        (Tab::Stats, Some(npc)) => stats(ui, context, npc),
        (Tab::Layers, _) => switches(ui, context),
        _ => {}
    });
}

fn reasons(ui: &mut Ui, context: &Context, npc: &Actor) {
    ui.spacing_mut().interact_size.y = 0.0;
    for section in context.world.explain(npc.id) {
        ui.add_space(3.0);
        ui.label(RichText::new(section.title.to_uppercase()).size(11.0).color(ACCENT));
        for line in &section.lines {
            let depth = line.len() - line.trim_start().len();
            let colour = WHITE.gamma_multiply(if depth > 0 { 0.75 } else { 1.0 });
            ui.horizontal_top(|ui| {
                ui.add_space(INDENT * depth as f32);
                ui.add(
                    Label::new(RichText::new(line.trim_start()).size(TEXT_SIZE).color(colour))
                        .wrap(),
                );
            });
        }
    }
}

fn stats(ui: &mut Ui, context: &mut Context, npc: &Actor) {
    let numbers = context
        .world
        .ai()
        .status(npc.id)
        .into_iter()
        .flat_map(|status| status.definition.numbers());
    for stat in numbers {
        let mut value = stat.value;
        let field = DragValue::new(&mut value).speed(stat.value.max(1.0) / 100.0).range(0.0..=1e6);
        ui.horizontal(|ui| {
            ui.add_sized(vec2(70.0, ROW), field.max_decimals(2).update_while_editing(false));
            ui.label(stat.name).on_hover_text(stat.help);
        });
        if value != stat.value {
            context.commands.push(format!("ai_set #{} {} {value}", npc.id.0, stat.name));
        }
    }
}

fn switches(ui: &mut Ui, context: &mut Context) {
    ui.spacing_mut().interact_size.y = ROW;
    for (variable, words) in SWITCHES {
        let cvar = context.session.registry().find_cvar(variable);
        let mut is_on = cvar.is_some_and(|cvar| cvar.get(context.session.cvars()) == "1");
        if ui.checkbox(&mut is_on, words).on_hover_text(variable).changed() {
            context.commands.push(format!("{variable} {}", u8::from(is_on)));
        }
    }
}
