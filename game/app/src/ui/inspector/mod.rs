//! The inspector and the timeline. They change the game only by console commands.

mod panel;
mod timeline;

use ai::EntityId;
use egui::{Color32, CornerRadius, Id, Rect, Sense, Ui, UiBuilder, vec2};
use engine_client::render::Camera;
use game_sim::{Actor, Line, Session, World};

use crate::canvas::Canvas;
use crate::ui::tool_colours::{ACCENT, DANGER, INK, WHITE};
use panel::Tab;

/// In points.
const PANEL_WIDTH: f32 = 400.0;
const TIMELINE_HEIGHT: f32 = 176.0;
const MARGIN: f32 = 8.0;
/// A click within this many points of an NPC's chest is on it.
const CLICK_REACH: f32 = 40.0;
const BACKGROUND: Color32 = Color32::from_rgba_premultiplied(13, 16, 21, 240);

#[derive(Default)]
pub struct Inspector {
    tab: Tab,
    /// With none selected, the last NPC that was under the crosshair.
    subject: Option<EntityId>,
    /// Whether a number is being typed, so that keys are not the game's.
    pub is_typing: bool,
    /// What the console last printed while it had the mouse.
    pub last_line: Option<Line>,
}

/// What each part reads, and where it puts its commands.
struct Context<'a> {
    session: &'a Session,
    world: &'a World,
    subject: Option<&'a Actor>,
    /// Whether the subject has just become so.
    is_new_subject: bool,
    is_paused: bool,
    commands: Vec<String>,
}

impl Context<'_> {
    fn select(&mut self, npc: EntityId) {
        self.commands.push(format!("ai_select #{}", npc.0));
    }

    fn seek(&mut self, tick: u64) {
        if tick != self.world.ticks() {
            self.commands.push(format!("seek {tick}"));
        }
    }
}

impl Inspector {
    /// Returns the commands to run. Without the mouse it only shows.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        camera: Camera,
        is_paused: bool,
        has_mouse: bool,
    ) -> Vec<String> {
        let Some(world) = session.world() else { return Vec::new() };
        let subject = session.inspected().or(self.subject.and_then(|id| world.actor(id)));
        let subject_id = subject.map(|npc| npc.id);
        let is_new_subject = subject_id != self.subject;
        self.subject = subject_id;
        let mut context =
            Context { session, world, subject, is_new_subject, is_paused, commands: Vec::new() };

        let screen = ui.max_rect();
        let (rest, side) =
            screen.split_left_right_at_x(screen.right() - PANEL_WIDTH.min(screen.width() / 2.0));
        let (scene, foot) =
            rest.split_top_bottom_at_y(rest.bottom() - TIMELINE_HEIGHT.min(rest.height() / 2.0));
        let click = ui.interact(scene, Id::unique("scene"), Sense::CLICK);
        if click.clicked()
            && let Some(point) = click.interact_pointer_pos()
            && let Some(npc) =
                nearest_on_screen(world, &Canvas::new(ui, Some(camera), session), point)
        {
            context.select(npc);
        }
        if has_mouse && let Some(Line { text, is_warning }) = &self.last_line {
            let at = scene.center_bottom() - vec2(0.0, MARGIN);
            let font = egui::FontId::proportional(14.0);
            let words = text.lines().next().unwrap_or_default();
            let colour = if *is_warning { DANGER } else { WHITE };
            Canvas::new(ui, None, session).plate(at, words, font, colour, &mut Vec::new());
        }
        plate(ui, side, |ui| panel::show(ui, &mut context, &mut self.tab));
        // In play, the HUD is there.
        if has_mouse || session.is_replaying() || session.free_camera().is_some() {
            plate(ui, foot, |ui| timeline::show(ui, &mut context));
        }
        self.is_typing = has_mouse && ui.ctx().text_edit_focused();
        if has_mouse { context.commands } else { Vec::new() }
    }
}

fn nearest_on_screen(world: &World, canvas: &Canvas, point: egui::Pos2) -> Option<EntityId> {
    let npcs = world
        .actors()
        .filter(|actor| !actor.is_player() && world.is_drawn(actor, canvas.camera.position));
    let gaps = npcs.filter_map(|npc| {
        let gap = [npc.chest(), npc.head()]
            .map(|at| canvas.project(at).map(|place| place.distance(point)));
        Some((gap.into_iter().flatten().reduce(f32::min)?, npc.id))
    });
    gaps.filter(|pair| pair.0 < CLICK_REACH).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
}

/// A dark plate, in the game's colours, that holds `contents`.
fn plate(ui: &mut Ui, space: Rect, contents: impl FnOnce(&mut Ui)) {
    ui.painter().rect_filled(space, 0.0, BACKGROUND);
    let inside = space.shrink(MARGIN.min(space.size().min_elem() / 2.0));
    let mut ui = ui.new_child(UiBuilder::new().max_rect(inside));
    ui.set_clip_rect(space);
    let style = ui.style_mut();
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(4.0, 2.0);
    style.visuals.selection.bg_fill = ACCENT;
    style.visuals.selection.stroke.color = INK;
    let widgets = &mut style.visuals.widgets;
    for look in [
        &mut widgets.noninteractive,
        &mut widgets.inactive,
        &mut widgets.hovered,
        &mut widgets.active,
    ] {
        look.fg_stroke.color = WHITE;
        look.corner_radius = CornerRadius::ZERO;
    }
    contents(&mut ui);
}
