//! The archetype that would fit a model to the game, from its measurements.

use ai::NpcDefinition;
use engine_core::Bounds;
use engine_core::model::Model;
use game_sim::Character;
use glam::{Quat, Vec3};

/// A body on all fours is made this many metres long.
const BEAST_LENGTH: f32 = 1.9;
/// A gait is never played at more than this multiple of its own rate: the feet had better slide than blur.
const MOST_HURRY: f32 = 2.0;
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
    let (model, usual) = (&character.model, NpcDefinition::default());
    let hidden = held_meshes(model);
    let figure = Figure::of(character, &hidden);
    let name = |node: usize| &model.nodes[node].name;

    let mut overrides =
        vec![format!("model_path: {path:?}"), format!("scale: {}", rounded(figure.scale))];
    let size = Bounds::around(figure.points.iter().map(|it| it.1)).size();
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
    rig.extend((figure.lift != 0.0).then(|| format!("lift: {:.2}", figure.lift)));
    rig.extend(character.hand.map(|it| format!("hand: {:?}", name(it))));
    rig.extend(character.spine.map(|it| format!("spine: {:?}", name(it))));
    rig.extend(
        (!hidden.is_empty())
            .then(|| format!("hidden: {:?}", Vec::from_iter(hidden.iter().map(|it| name(*it))))),
    );
    let gaits = [
        (&character.clips.walk_forward, usual.walk_speed),
        (&character.clips.run_forward, usual.run_speed),
    ];
    let speeds = gaits.iter().filter(|it| !character.speeds.contains_key(it.0)).filter_map(
        |(name, stated)| {
            let own = model.ground_velocity(model.clip(name)?).length() * figure.scale;
            Some((*name, own.max(stated / MOST_HURRY)))
        },
    );
    let speeds = std::collections::BTreeMap::from_iter(speeds.rev());
    // This game's own skeleton needs none of the rest.
    if model.node("weapon").is_none() {
        rig.extend(block(
            "clip_speeds: {",
            speeds.iter().map(|(name, it)| format!("{name:?}: {it:.1}")),
            "}",
        ));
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
        let (model, usual) = (&character.model, NpcDefinition::default().bounds);
        let mut pose = model.rest_pose();
        model.clip(&character.clips.idle).into_iter().for_each(|it| pose.blend(it, 0.0, 1.0));
        let mut points = model.points(&pose);
        points.retain(|it| !hidden.contains(&it.0));

        let around = Bounds::around(points.iter().map(|it| it.1));
        let (size, length) = (around.size(), around.size().with_y(0.0).max_element());
        let is_beast = character.spine.is_none() && length > size.y * 1.2;
        let scale = Some(if is_beast { BEAST_LENGTH / length } else { usual.height / size.y });
        let scale = scale.filter(|it| it.is_finite()).unwrap_or(1.0).clamp(1e-6, 1e4);
        let lift = Some(-around.min.y * scale).filter(|it| it.abs() > 0.05).unwrap_or_default();
        let gait = model
            .clip(&character.clips.walk_forward)
            .map_or(Vec3::ZERO, |it| model.ground_velocity(it) * scale);
        let quarters = if gait.length() > CLEAR_GAIT {
            (gait.x.atan2(gait.z).to_degrees() / 90.0).round()
        } else {
            0.0
        };
        let facing = (quarters * 90.0).rem_euclid(360.0);
        let turn = Quat::from_rotation_y(-facing.to_radians());
        points.iter_mut().for_each(|it| it.1 = turn * it.1 * scale + Vec3::Y * lift);
        Self { model, points, scale, lift, facing, is_beast }
    }

    /// A ball for the head, if a joint is named so, and a capsule along the rest.
    fn hit_shapes(&self) -> Vec<String> {
        let nodes = || self.model.nodes.iter().enumerate();
        let head = nodes()
            .filter(|(_, it)| it.name.to_lowercase().contains("head"))
            .min_by_key(|(_, it)| !it.is_joint);
        let head = head.map(|(node, _)| self.model.under(node));
        let part = |is_head: bool| {
            let own = self
                .points
                .iter()
                .filter(|it| head.as_ref().is_some_and(|head| head[it.0]) == is_head);
            Some(Bounds::around(own.map(|it| it.1))).filter(|it| !it.is_empty())
        };
        let point = |it: Vec3| format!("(0, {:.2}, {:.2})", it.y, it.z);
        let head = part(true).map(|it| {
            format!(
                "(from: {}, radius: {:.2}, damage_factor: 2)",
                point(it.centre()),
                it.size().element_sum() / 6.0
            )
        });
        let body = part(false).map(|it| {
            let size = it.size();
            // Arms make a person wide, and legs make a beast tall.
            let (axis, radius, middle) = match self.is_beast {
                true => (Vec3::Z, size.y * 0.3, it.centre() + Vec3::Y * size.y * 0.15),
                false => (Vec3::Y, (size.x.min(size.z) / 2.0).clamp(0.2, 0.4), it.centre()),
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

/// The rigid meshes that hang from a joint that is there only to hold things.
fn held_meshes(model: &Model) -> Vec<usize> {
    let is_holder = |node: usize| {
        let name = model.nodes[node].name.to_lowercase();
        ["slot", "socket", "attach"].iter().any(|it| name.contains(it))
    };
    let mut held = Vec::from_iter(
        model
            .parts
            .iter()
            .map(|it| it.node)
            .filter(|it| model.nodes[*it].parent.is_some_and(is_holder)),
    );
    held.dedup();
    if model.parts.iter().all(|it| held.contains(&it.node)) { Vec::new() } else { held }
}

/// To three figures.
fn rounded(value: f32) -> f32 {
    format!("{value:.2e}").parse().unwrap_or(value)
}

/// One item to a line, or nothing if there are none.
fn block(opening: &str, items: impl IntoIterator<Item = String>, closing: &str) -> Option<String> {
    let body = String::from_iter(
        items.into_iter().map(|it| format!("\n    {},", it.replace('\n', "\n    "))),
    );
    (!body.is_empty()).then(|| format!("{opening}{body}\n{closing}"))
}
