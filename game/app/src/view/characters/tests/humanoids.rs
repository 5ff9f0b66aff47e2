//! Other people's rigs, with our clips.

use super::steering::steer_at_random;
use super::*;

#[test]
#[ignore = "needs SIGHTLINE_SAMPLES"]
fn from_only_its_path_a_humanoid_stands_aims_crouches_runs_and_falls() {
    for file in [
        "KayKit_Knight.glb",
        "RobotExpressive.glb",
        "RiggedFigure.gltf",
        "kenney_soldier/character-soldier.glb",
    ] {
        let studio = Studio::new(&sample(file), Some("smg"));
        let extent = |take: &Take| {
            let skin = studio.model.skin(&take.nodes());
            let parts =
                studio.model.parts.iter().filter(|part| !studio.anatomy.held.contains(&part.node));
            let heights = parts
                .flat_map(|part| &part.vertices)
                .map(|vertex| skin[vertex.main_bone()].transform_point3(vertex.position).y);
            heights.fold([f32::MAX, f32::MIN], |[low, high], y| [low.min(y), high.max(y)])
        };
        let mut take = studio.take(|actor| actor.weapon_ready = true);
        let [low, high] = extent(take.wait(30));
        assert!(
            low.abs() < 0.06 && (1.5..1.85).contains(&high),
            "{file} stands from {low} to {high}"
        );
        let gun = take.gun().unwrap();
        let [left, right] =
            ["hand.l", "hand.r"].map(|name| gun.inverse().transform_point3(take.at(name)));
        assert!(gun.z_axis.truncate().angle_between(Vec3::Z) < 0.02, "{file}");
        assert!(
            right.length() < 0.15 && left.with_z(0.0).length() < 0.15,
            "{file}: {left}, {right}"
        );
        take.actor.is_crouching = true;
        assert!(extent(take.wait(60))[1] < high * 0.75, "{file}");

        let [slide, ..] = steer_at_random(&studio, 0);
        println!("{file}: feet slide at {:.1}%", slide * 100.0);
        assert!(slide < 0.1);

        let mut take = studio.take(|_| {});
        take.die(Some(Hit::of_shot(Vec3::new(0.0, 1.2, 9.0), Vec3::Y * 1.2, 30.0)));
        let [low, _] = extent(take.wait(215));
        assert!(
            low > -0.15 && take.at("head").y < 0.6,
            "{file} lies from {low}, with its head at {}",
            take.at("head")
        );
    }
}
