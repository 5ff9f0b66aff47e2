//! The archetype that would fit a model to the game, from its measurements.

use ai::NpcDefinition;
use engine_core::Bounds;
use engine_core::model::Model;
use game_sim::Character;
use glam::{Quat, Vec3};

/// A body on all fours is made this many metres long.
const BEAST_LENGTH: f32 = 1.9;
/// A gait is never played at more than this multiple of its own rate: the feet had better slide than blur.
const MAX_PLAYBACK_RATE: f32 = 2.0;
/// A gait slower than this, in m/s, says nothing of the way that the model faces.
const CLEAR_GAIT: f32 = 0.2;

/// A model standing idle, without what it holds, as it would be in the game.
struct Figure<'a> {
    model: &'a Model,
    /// In metres from its feet, each after the node that moves it.
    points: Vec<(usize, Vec3)>,
    scale: f32,
    lift: f32,
    /// In degrees.
    facing: f32,
    is_beast: bool,
}

pub fn suggest(character: &Character, path: &str) -> String {
    let model = &character.model;
    let usual = NpcDefinition::default();
    let hidden = model.held_meshes();
    let figure = Figure::of(character, &hidden);
    let name = |node: usize| &model.nodes[node].name;

    let mut overrides = vec![
        format!("model_path: {path:?}"),
        format!("scale: {}", rounded(figure.scale * character.resized)),
    ];
    let size = Bounds::around(figure.points.iter().map(|(_, point)| *point)).size();
    overrides.extend(
        figure
            .is_beast
            .then(|| format!("bounds: (width: {}, height: {:.2})", usual.bounds.width, size.y)),
    );
    let clips = character.stand_ins.iter().map(|(purpose, clip)| format!("{purpose}: {clip:?}"));
    overrides.extend(block("animations: (", clips, ")"));

    let mut rig = Vec::from_iter(
        (figure.facing != 0.0).then(|| format!("facing_degrees: {}", figure.facing)),
    );
    if figure.lift != 0.0 {
        rig.push(format!("lift: {:.2}", figure.lift));
    }
    rig.extend(character.hand.map(|node| format!("hand: {:?}", name(node))));
    rig.extend(character.spine.map(|node| format!("spine: {:?}", name(node))));
    rig.extend(
        (!hidden.is_empty()).then(|| {
            format!("hidden: {:?}", Vec::from_iter(hidden.iter().map(|node| name(*node))))
        }),
    );
    let gaits = [
        (&character.clips.walk_forward, usual.walk_speed),
        (&character.clips.run_forward, usual.run_speed),
    ];
    let speeds = gaits.iter().filter(|gait| !character.speeds.contains_key(gait.0)).filter_map(
        |(name, stated)| {
            let own = model.ground_velocity(model.clip(name)?).length() * figure.scale;
            Some((*name, own.max(stated / MAX_PLAYBACK_RATE)))
        },
    );
    let speeds = std::collections::BTreeMap::from_iter(speeds.rev());
    let joints = character.joints.iter().map(|(ours, theirs)| format!("{ours:?}: {theirs:?}"));
    rig.extend(block("joints: {", joints, "}"));
    // A humanoid's speeds are measured, and this game's own models need no shapes.
    if model.node("weapon").is_none() {
        rig.extend(block(
            "clip_speeds: {",
            speeds.iter().map(|(name, speed)| format!("{name:?}: {speed:.1}")),
            "}",
        ));
    }
    if model.node("weapon").is_none() || !character.joints.is_empty() {
        rig.extend(block("hit_shapes: [", figure.hit_shapes(), "]"));
    }
    overrides.extend(block("rig: (", rig, ")"));

    let is_armed = character.hand.or(model.node("weapon")).is_some();
    let parent = format!("parent: {:?}", if is_armed { "grunt" } else { "brawler" });
    block("(", [parent].into_iter().chain(block("overrides: (", overrides, ")")), ")")
        .unwrap_or_default()
}

impl<'a> Figure<'a> {
    fn of(character: &'a Character, hidden: &[usize]) -> Self {
        let model = &character.model;
        let usual = NpcDefinition::default().bounds;
        let mut pose = model.rest_pose();
        if let Some(idle) = model.clip(&character.clips.idle) {
            pose.blend(idle, 0.0, 1.0);
        }
        let mut points = model.points(&pose);
        points.retain(|(node, _)| !hidden.contains(node));

        let around = Bounds::around(points.iter().map(|(_, point)| *point));
        let size = around.size();
        let length = around.size().with_y(0.0).max_element();
        let is_beast =
            character.spine.is_none() && character.joints.is_empty() && length > size.y * 1.2;
        let scale = Some(if is_beast { BEAST_LENGTH / length } else { usual.height / size.y });
        let scale = scale.filter(|scale| scale.is_finite()).unwrap_or(1.0).clamp(1e-6, 1e4);
        let lift = Some(-around.min.y * scale).filter(|lift| lift.abs() > 0.05).unwrap_or_default();
        let gait = model
            .clip(&character.clips.walk_forward)
            .map_or(Vec3::ZERO, |clip| model.ground_velocity(clip) * scale);
        let quarters = if gait.length() > CLEAR_GAIT {
            (game_sim::libm::atan2f(gait.x, gait.z).to_degrees() / 90.0).round()
        } else {
            0.0
        };
        let facing = (quarters * 90.0).rem_euclid(360.0);
        let turn = Quat::from_rotation_y(-facing.to_radians());
        for point in points.iter_mut() {
            point.1 = turn * point.1 * scale + Vec3::Y * lift;
        }
        Self { model, points, scale, lift, facing, is_beast }
    }

    /// A ball for the head, if a joint is named so, and a capsule along the rest.
    fn hit_shapes(&self) -> Vec<String> {
        let nodes = || self.model.nodes.iter().enumerate();
        let head = nodes()
            .filter(|(_, node)| node.name.to_lowercase().contains("head"))
            .min_by_key(|(_, node)| !node.is_joint);
        let head = head.map(|(node, _)| self.model.under(node));
        let part = |is_head: bool| {
            let own = self
                .points
                .iter()
                .filter(|(node, _)| head.as_ref().is_some_and(|head| head[*node]) == is_head);
            Some(Bounds::around(own.map(|(_, point)| *point))).filter(|bounds| !bounds.is_empty())
        };
        let point = |at: Vec3| format!("(0, {:.2}, {:.2})", at.y, at.z);
        let head = part(true).map(|bounds| {
            format!(
                "(from: {}, radius: {:.2}, damage_factor: 2)",
                point(bounds.centre()),
                bounds.size().element_sum() / 6.0
            )
        });
        let body = part(false).map(|bounds| {
            let size = bounds.size();
            // Arms make a person wide, and legs make a beast tall.
            let (axis, radius, middle) = if self.is_beast {
                (Vec3::Z, size.y * 0.3, bounds.centre() + Vec3::Y * size.y * 0.15)
            } else {
                (Vec3::Y, (size.x.min(size.z) / 2.0).clamp(0.2, 0.4), bounds.centre())
            };
            let half = axis * (size.dot(axis) / 2.0 - radius).max(0.0);
            format!(
                "(from: {}, to: {}, radius: {radius:.2})",
                point(middle - half),
                point(middle + half)
            )
        });
        head.into_iter().chain(body).collect()
    }
}

/// Rounds a value to three significant figures.
fn rounded(value: f32) -> f32 {
    format!("{value:.2e}").parse().unwrap_or(value)
}

/// One item to a line, or nothing if there are none.
fn block(opening: &str, items: impl IntoIterator<Item = String>, closing: &str) -> Option<String> {
    let body = String::from_iter(
        items.into_iter().map(|item| format!("\n    {},", item.replace('\n', "\n    "))),
    );
    (!body.is_empty()).then(|| format!("{opening}{body}\n{closing}"))
}
