//! The level's brushes and their light, which is baked in the background if need be.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;

use engine_client::render::{Gpu, Item, Layer, LevelMeshes};
use engine_core::Problem;
use engine_core::light::{Bake, Progress, Subject};
use game_sim::{Level, World};
use glam::{Mat4, Vec3};

use super::{Moment, ease};

/// The eye makes the light round it this bright, as far as it can: within these limits, and by this power.
const COMFORTABLE: f32 = 0.65;
const EXPOSURES: (f32, f32) = (1.22, 3.0);
const ADAPTATION: f32 = 0.6;
/// Seconds that it takes over that.
const ADAPTING: f32 = 0.6;
/// A move of more metres than this in one tick is a cut, and it adapts at once.
const CUT: f32 = 1.5;
/// Nothing can be made out in less light than this.
const DARK: f32 = 0.002;

pub struct LevelView {
    level: Arc<Level>,
    pub meshes: LevelMeshes,
    is_baked: bool,
    oven: Option<Oven>,
}

/// A bake under way.
struct Oven {
    progress: Arc<Progress>,
    baker: Option<JoinHandle<Option<Baked>>>,
}

/// With the reason, if it could not be kept in the cache.
type Baked = (Bake, Option<Problem>);

impl Drop for Oven {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl Oven {
    fn light(subject: Arc<Subject>, file: Option<PathBuf>) -> Self {
        let progress = Arc::new(Progress::default());
        let watched = progress.clone();
        let baker = std::thread::spawn(move || {
            let bake = Bake::in_background(&subject, &watched)?;
            let problem = file.and_then(|it| bake.write(&it).err());
            Some((bake, problem))
        });
        Self { progress, baker: Some(baker) }
    }
}

impl LevelView {
    /// With any damaged bakes that it passed over, and whatever it is drawn without.
    pub fn new(world: &World, cache: Option<&std::path::Path>, gpu: &Gpu) -> (Self, Vec<Problem>) {
        let (level, subject) = (world.level().clone(), world.level().subject(world.lighting()));
        let (bake, mut warnings) = level.find_bake(&subject, cache);
        warnings.extend(subject.shortfall().map(|cause| level.file.problem(cause)));
        let (is_baked, meshes) = (bake.is_some(), LevelMeshes::new(gpu, subject.into(), bake));
        (Self { level, meshes, is_baked, oven: None }, warnings)
    }

    pub fn might_show(&self, eye: Vec3, bounds: engine_core::Bounds) -> bool {
        self.level.visibility.might_show(eye, bounds)
    }

    pub fn suits(&self, world: &World) -> bool {
        Arc::ptr_eq(&self.level, world.level())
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
        let light = || Oven::light(subject.clone(), cache.map(|it| self.level.cached_bake(it)));
        let done = self.oven.get_or_insert_with(light).baker.take_if(|it| it.is_finished())?;
        (self.is_baked, self.oven) = (true, None);
        let (bake, problem) = done.join().ok()??;
        self.meshes = LevelMeshes::new(gpu, subject, Some(bake));
        let dark =
            "it is now baked, and no light reaches here: add a light, or _ambient to worldspawn";
        problem
            .or((self.meshes.brightness_around(eye) < DARK).then(|| self.level.file.problem(dark)))
    }

    /// From 0 to 1, while a bake is under way.
    pub fn progress(&self) -> Option<f32> {
        self.oven.as_ref().map(|it| it.progress.share())
    }
}

/// What changes in the level from tick to tick.
#[derive(Default)]
pub struct LevelMotion {
    /// The offsets of the brush models at the last two ticks, the older first.
    offsets: [Vec<Vec3>; 2],
    /// Where the eye was at the last tick, and its exposure.
    eye: Option<(Vec3, f32)>,
}

impl LevelMotion {
    pub fn new(world: &World) -> Self {
        Self { offsets: [brush_offsets(world), brush_offsets(world)], eye: None }
    }

    pub fn advance(&mut self, world: &World, level: &LevelMeshes, eye: Vec3) {
        self.offsets = [std::mem::take(&mut self.offsets[1]), brush_offsets(world)];
        self.eye = Some((eye, ease(self.exposure(level, eye), exposure_for(level, eye), ADAPTING)));
    }

    pub fn exposure(&self, level: &LevelMeshes, eye: Vec3) -> f32 {
        let adapted = self.eye.filter(|(last, _)| last.distance(eye) < CUT);
        adapted.map_or_else(|| exposure_for(level, eye), |it| it.1)
    }

    pub fn items<'a>(&self, level: &'a LevelMeshes, moment: Moment) -> Vec<Item<'a>> {
        let [before, after] = &self.offsets;
        let item = |(index, mesh)| {
            // The first mesh is the still world and the last is scenery; those between move.
            let offset = before.get(index).zip(after.get(index)).filter(|_| index != 0);
            let offset = offset.map(|(from, to): (&Vec3, &Vec3)| from.lerp(*to, moment.blend));
            let bones = vec![Mat4::from_translation(offset.unwrap_or_default())];
            let layer = if offset.is_some() { Layer::Moving } else { Layer::Still };
            Item { layer, ..Item::new(mesh, bones, Vec3::ZERO) }
        };
        level.meshes.iter().enumerate().map(item).collect()
    }
}

fn exposure_for(level: &LevelMeshes, eye: Vec3) -> f32 {
    let light = level.brightness_around(eye).max(1e-3);
    (COMFORTABLE / light).powf(ADAPTATION).clamp(EXPOSURES.0, EXPOSURES.1)
}

fn brush_offsets(world: &World) -> Vec<Vec3> {
    world.offsets()[..world.level().models.len()].to_vec()
}
