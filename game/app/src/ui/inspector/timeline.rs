//! The history as a lane for each NPC, with buttons that move through it.

use std::ops::RangeInclusive;

use ai::{Event, Happening, Lane, Legend, Mood};
use egui::{
    Align2, Button, Color32, FontId, Painter, Rangef, Rect, ScrollArea, Sense, Ui, pos2, vec2,
};
use game_sim::{TICK, TICK_RATE};

use super::Context;
use crate::ui::tool_colours::{ACCENT, DANGER, FRIEND, INK, SIGN, WHITE};

/// In points.
const LANE_HEIGHT: f32 = 16.0;
const NAME_WIDTH: f32 = 110.0;
const BUTTON: egui::Vec2 = vec2(58.0, 20.0);
/// An entry within this many points of the mouse is described in a tooltip.
const HOVER_REACH: f32 = 4.0;
const SECOND: i64 = TICK_RATE as i64;

const CALM: Color32 = Color32::from_rgb(52, 84, 98);
const SUSPICIOUS: Color32 = Color32::from_rgb(132, 106, 30);
const FIGHTING: Color32 = Color32::from_rgb(128, 48, 38);

/// Ticks, laid from left to right.
#[derive(Clone)]
struct Axis {
    ticks: RangeInclusive<u64>,
    across: Rangef,
}

impl Axis {
    fn x(&self, tick: u64) -> f32 {
        let first = *self.ticks.start();
        let last = *self.ticks.end();
        egui::lerp(
            self.across,
            (tick.clamp(first, last) - first) as f32 / (last - first).max(1) as f32,
        )
    }

    fn tick(&self, x: f32) -> u64 {
        let share = egui::remap_clamp(x, self.across, 0.0..=1.0);
        self.ticks.start() + (share * (self.ticks.end() - self.ticks.start()) as f32).round() as u64
    }
}

pub(super) fn show(ui: &mut Ui, context: &mut Context) {
    let now = context.world.ticks();
    let ticks = context.session.history().unwrap_or(now..=now);
    ui.horizontal(|ui| buttons(ui, context, &ticks));
    let left = ui.max_rect().left() + NAME_WIDTH;
    // The scroll bar has the last few points.
    let axis =
        Axis { ticks, across: Rangef::new(left, (ui.max_rect().right() - 12.0).max(left + 1.0)) };
    let top = ui.cursor().top();
    row(ui, context, &axis, |painter, space| ruler(painter, space, &axis));
    lanes(ui, context, &axis);
    ui.painter().vline(axis.x(now), top..=ui.max_rect().bottom(), (2.0, WHITE));
}

fn buttons(ui: &mut Ui, context: &mut Context, ticks: &RangeInclusive<u64>) {
    let now = context.world.ticks();
    let is_free = context.session.free_camera().is_some();
    let mut press = |words: &str, is_on: bool, help: &str| {
        ui.add_sized(BUTTON, Button::new(words).selected(is_on)).on_hover_text(help).clicked()
    };
    if press(
        if context.is_paused { "Play" } else { "Pause" },
        false,
        "Playing on from the past drops the old future.",
    ) {
        context.commands.push("pause".to_owned());
    }
    for (words, by) in [("-1 s", -SECOND), ("-1 tick", -1), ("+1 tick", 1), ("+1 s", SECOND)] {
        if !press(words, false, "Moves through the history, and steps on past its end.") {
            continue;
        }
        if by > 0 && now == *ticks.end() {
            context.commands.push(format!("step {by}"));
        } else {
            context.seek(now.saturating_add_signed(by).clamp(*ticks.start(), *ticks.end()));
        }
    }
    if press("Camera", is_free, "The movement keys fly it. Hold the right button to look.") {
        context.commands.push("freecam".to_owned());
    }
    if press("Scenario", false, "Writes a script that starts at this moment.") {
        context.commands.push("scenario".to_owned());
    }
    ui.label(format!("  tick {now}, {:.2} s", now as f32 * TICK));
}

/// A row that scrubs when it is pressed right of the names. Returns it, and whether its name was clicked.
fn row(
    ui: &mut Ui,
    context: &mut Context,
    axis: &Axis,
    paint: impl FnOnce(&Painter, Rect),
) -> (egui::Response, bool) {
    let (space, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), LANE_HEIGHT), Sense::CLICK | Sense::DRAG);
    if ui.is_rect_visible(space) {
        paint(ui.painter(), space);
    }
    let pressed =
        ui.input(|input| input.pointer.press_origin()).or(response.interact_pointer_pos());
    let is_on_name = pressed.is_some_and(|point| point.x < axis.across.min);
    if !is_on_name && let Some(point) = response.interact_pointer_pos() {
        context.seek(axis.tick(point.x));
    }
    let is_name_clicked = is_on_name && response.clicked();
    (response, is_name_clicked)
}

fn ruler(painter: &Painter, space: Rect, axis: &Axis) {
    let first = *axis.ticks.start();
    let last = *axis.ticks.end();
    let steps = [1, 2, 5, 10, 30, 60, 120].map(|seconds| seconds * u64::from(TICK_RATE));
    let step = steps.into_iter().find(|step| (last - first) / step < 14).unwrap_or(steps[6]);
    for tick in (first.next_multiple_of(step)..=last).step_by(step as usize) {
        let words = format!("{} s", tick / u64::from(TICK_RATE));
        let x = axis.x(tick);
        painter.vline(x, space.y_range(), (1.0, Color32::GRAY));
        painter.text(
            pos2(x + 3.0, space.center().y),
            Align2::LEFT_CENTER,
            words,
            font(),
            Color32::GRAY,
        );
    }
}

fn lanes(ui: &mut Ui, context: &mut Context, axis: &Axis) {
    let world = context.world;
    let lanes = world.ai().journal.iter().flat_map(|journal| journal.lanes());
    ScrollArea::vertical().id_salt("lanes").auto_shrink(false).animated(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for (npc, lane) in lanes {
            let is_subject = context.subject.is_some_and(|subject| subject.id == npc);
            let paint =
                |painter: &Painter, space| paint_lane(painter, space, axis, lane, is_subject);
            let (response, is_name_clicked) =
                ui.push_id(npc.0, |ui| row(ui, context, axis, paint)).inner;
            if is_name_clicked && world.actor(npc).is_some() {
                context.select(npc);
            }
            if is_subject && context.is_new_subject {
                response.scroll_to_me(None);
            }
            let Some(mouse) = response.hover_pos() else { continue };
            let near = lane
                .entries
                .iter()
                .filter(|entry| (axis.x(entry.tick) - mouse.x).abs() < HOVER_REACH);
            let told = near.map(|entry| {
                format!("{:.2} s: {}", entry.tick as f32 * TICK, world.describe(&entry.happening))
            });
            let told = Vec::from_iter(told.take(12)).join("\n");
            if !told.is_empty() {
                response.on_hover_text_at_pointer(told);
            }
        }
    });
}

fn paint_lane(painter: &Painter, space: Rect, axis: &Axis, lane: &Lane, is_subject: bool) {
    let write = |space: Rect, words: &str, colour| {
        let painter = painter.with_clip_rect(space);
        painter.text(
            space.left_center() + vec2(3.0, -1.0),
            Align2::LEFT_CENTER,
            words,
            font(),
            colour,
        );
    };
    write(
        space.with_max_x(axis.across.min - 4.0),
        &lane.name,
        if is_subject { ACCENT } else { WHITE },
    );

    let ends = lane.phases.iter().skip(1).map(|phase| phase.since).chain([*axis.ticks.end()]);
    for (phase, end) in lane.phases.iter().zip(ends) {
        let Some((state, mood)) = &phase.waking else { continue };
        let bar = Rect::from_x_y_ranges(axis.x(phase.since)..=axis.x(end), space.y_range());
        let colour = match mood {
            Mood::Fighting => FIGHTING,
            Mood::Suspicious => SUSPICIOUS,
            _ => CALM,
        };
        painter.rect_filled(bar, 0.0, colour);
        painter.vline(bar.left(), bar.y_range(), (1.0, INK));
        let words = phase.role.as_ref().unwrap_or(state);
        if bar.width() > 5.5 * words.len() as f32 {
            write(bar, words, WHITE);
        }
    }
    for entry in lane.entries.iter().filter(|entry| axis.ticks.contains(&entry.tick)) {
        let (height, colour) = match entry.happening {
            Happening::Died(_) => (1.0, DANGER),
            Happening::Hurt(_) => (0.25, DANGER),
            Happening::Fired | Happening::Asked(_) => (0.25, SIGN),
            Happening::Did(Event::StateChanged { .. }) => continue,
            _ => (0.25, FRIEND),
        };
        let top = space.bottom() - space.height() * height;
        painter.vline(axis.x(entry.tick), top..=space.bottom(), (2.0, colour));
    }
}

fn font() -> FontId {
    FontId::proportional(11.0)
}
