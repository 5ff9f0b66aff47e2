//! The level's brushes and their light, which is baked in the background if need be.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;

use engine_client::render::{Gpu, Item, Layer, LevelMeshes};
use engine_core::animation::Transform;
use engine_core::light::{Bake, Progress, Subject};
use engine_core::{Bounds, Problem};
use game_sim::entity::BrushModel;
use game_sim::{Level, World};
use glam::{Mat4, Vec3};

use super::{FrameTime, ease};

/// Exposure adapts to make the light round the eye this bright, as far as it can.
const TARGET_BRIGHTNESS: f32 = 0.65;
/// The least exposure.
const MIN_EXPOSURE: f32 = 1.22;
/// The greatest exposure.
const MAX_EXPOSURE: f32 = 3.0;
/// How fully exposure adapts, as a power: 0 is not at all, and 1 is wholly.
const ADAPTATION_POWER: f32 = 0.6;
/// Seconds that exposure takes to adapt.
const ADAPTATION_TIME: f32 = 0.6;
/// A move of more metres than this in one tick is a cut, and it adapts at once.
const CUT: f32 = 1.5;
/// Nothing can be made out in less light than this.
const DARK: f32 = 0.002;

pub struct LevelView {
    level: Arc<Level>,
    pub meshes: LevelMeshes,
    is_baked: bool,
    bake_job: Option<BakeJob>,
}

/// A bake under way.
struct BakeJob {
    progress: Arc<Progress>,
    baker: Option<JoinHandle<Option<Baked>>>,
}

/// A finished bake, and the reason if it could not be kept in the cache.
type Baked = (Bake, Option<Problem>);

impl Drop for BakeJob {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl BakeJob {
    fn start(subject: Arc<Subject>, file: Option<PathBuf>) -> Self {
        let progress = Arc::new(Progress::default());
        let watched = progress.clone();
        let baker = std::thread::spawn(move || {
            let bake = Bake::in_background(&subject, &watched)?;
            let problem = file.and_then(|path| bake.write(&path).err());
            Some((bake, problem))
        });
        Self { progress, baker: Some(baker) }
    }
}

impl LevelView {
    /// Builds the view. It also returns a warning for each damaged bake that it passed over, and for whatever it is
    /// drawn without.
    pub fn new(world: &World, cache: Option<&std::path::Path>, gpu: &Gpu) -> (Self, Vec<Problem>) {
        let level = world.level().clone();
        let subject = world.level().subject(world.lighting());
        let (bake, mut warnings) = level.find_bake(&subject, cache);
        warnings.extend(subject.shortfall().map(|cause| level.file.problem(cause)));
        warnings.extend(subject.problems.iter().cloned());
        let is_baked = bake.is_some();
        let meshes = LevelMeshes::new(gpu, subject.into(), bake);
        (Self { level, meshes, is_baked, bake_job: None }, warnings)
    }

    pub fn might_show(&self, eye: Vec3, bounds: engine_core::Bounds) -> bool {
        self.level.visibility.might_show(eye, bounds)
    }

    pub fn is_for(&self, world: &World) -> bool {
        self.level.shares_structure(world.level())
            && self.meshes.subject().lighting == *world.lighting()
    }

    /// Starts a bake if there is none, and takes it up once it is done.
    pub fn keep_baking(
        &mut self,
        eye: Vec3,
        cache: Option<&std::path::Path>,
        gpu: &Gpu,
    ) -> Option<Problem> {
        if self.is_baked {
            return None;
        }
        let subject = self.meshes.subject().clone();
        let start =
            || BakeJob::start(subject.clone(), cache.map(|folder| self.level.cached_bake(folder)));
        let done =
            self.bake_job.get_or_insert_with(start).baker.take_if(|thread| thread.is_finished())?;
        self.is_baked = true;
        self.bake_job = None;
        let (bake, problem) = done.join().ok()??;
        let levels = std::mem::take(&mut self.meshes.levels);
        self.meshes = LevelMeshes::new(gpu, subject, Some(bake));
        self.meshes.levels = levels;
        let dark =
            "it is now baked, and no light reaches here: add a light, or _ambient to worldspawn";
        problem.or((self.meshes.brightness_around(eye) < DARK
            && !self.meshes.subject().lighting.is_for_stealth)
            .then(|| self.level.file.problem(dark)))
    }

    /// From 0 to 1, while a bake is under way.
    pub fn progress(&self) -> Option<f32> {
        self.bake_job.as_ref().map(|job| job.progress.share())
    }
}

/// What changes in the level from tick to tick.
#[derive(Default)]
pub struct LevelMotion {
    /// Where the brush models were at the last two ticks, the older first.
    placements: [Vec<Transform>; 2],
    /// The middle of each, where the map has it.
    middles: Vec<Vec3>,
    /// Where the eye was at the last tick, and its exposure.
    eye: Option<(Vec3, f32)>,
}

impl LevelMotion {
    pub fn new(world: &World) -> Self {
        let middle = |model: &BrushModel| {
            model
                .brushes
                .iter()
                .fold(Bounds::EMPTY, |all, (shape, _)| all.union(shape.bounds()))
                .centre()
        };
        let middles = world.level().models.iter().map(middle).collect();
        Self { placements: [placements(world), placements(world)], middles, eye: None }
    }

    pub fn advance(&mut self, world: &World, level: &LevelMeshes, eye: Vec3) {
        self.placements = [std::mem::take(&mut self.placements[1]), placements(world)];
        self.eye =
            Some((eye, ease(self.exposure(level, eye), exposure_for(level, eye), ADAPTATION_TIME)));
    }

    pub fn exposure(&self, level: &LevelMeshes, eye: Vec3) -> f32 {
        let adapted = self.eye.filter(|(last, _)| last.distance(eye) < CUT);
        adapted.map_or_else(|| exposure_for(level, eye), |(_, exposure)| exposure)
    }

    pub fn items<'a>(&self, level: &'a LevelMeshes, frame_time: FrameTime) -> Vec<Item<'a>> {
        let [before, after] = &self.placements;
        let item = |(index, mesh)| {
            // The first mesh is the still world and the last is scenery; those between move.
            let moves = (1..before.len()).contains(&index);
            let placement = if moves {
                between(before[index], after[index], self.middles[index], frame_time.blend)
            } else {
                Mat4::IDENTITY
            };
            let bones = vec![placement];
            let layer = if moves { Layer::Moving } else { Layer::Still };
            Item { layer, ..Item::new(mesh, bones, Vec3::ZERO) }
        };
        level.meshes.iter().enumerate().map(item).collect()
    }
}

fn exposure_for(level: &LevelMeshes, eye: Vec3) -> f32 {
    let light = level.brightness_around(eye).max(1e-3);
    (TARGET_BRIGHTNESS / light).powf(ADAPTATION_POWER).clamp(MIN_EXPOSURE, MAX_EXPOSURE)
}

fn placements(world: &World) -> Vec<Transform> {
    (0..world.level().models.len()).map(|part| world.placement(part)).collect()
}

/// Blends two placements about a point. About the map's origin, a far door would wobble as it swung.
fn between(from: Transform, to: Transform, middle: Vec3, blend: f32) -> Mat4 {
    if from.rotation == to.rotation {
        return from.lerp(to, blend).matrix();
    }
    let rotation = from.rotation.slerp(to.rotation, blend);
    Mat4::from_rotation_translation(
        rotation,
        from.point(middle).lerp(to.point(middle), blend) - rotation * middle,
    )
}
