//! An NPC's body as it is drawn: any glTF model, fitted by its archetype and by its own names. The simulation never
//! reads it, but for the length of a scripted clip.

mod guess;
mod humanoid;

use std::collections::BTreeMap;

use ai::{NpcAnimationConfig, NpcDefinition};
use engine_core::assets::GameFolder;
use engine_core::model::Model;
use engine_core::{Origin, Problem, files, text};
use glam::Vec3;

/// The purposes that are laid over any gait, and so must leave the legs alone.
const UPPER_BODY: [&str; 13] = [
    "takedown",
    "weapon_low",
    "weapon_ready",
    "fists_ready",
    "flinch",
    "recoil",
    "reload",
    "draw",
    "holster",
    "melee",
    "punch",
    "throw",
    "look_",
];
/// The purposes that may carry the body off its spot.
const FALLS: [&str; 2] = ["death", "down"];
/// A clip that goes fewer metres than this stays in place.
const MIN_STRIDE: f32 = 0.1;
/// The box that is drawn for a model that cannot be read, in metres.
const STAND_IN_SIZE: Vec3 = Vec3::new(0.5, 1.7, 0.4);

/// A model, ready to be animated as an NPC.
#[non_exhaustive]
pub struct Character {
    /// The model, which faces +Z and whose clips stay in place. It is not yet scaled.
    pub model: Model,
    /// What it is drawn at: the archetype's `scale`, over [`resized`](Self::resized).
    pub scale: f32,
    /// What the file's size was multiplied by, in giving a humanoid our skeleton.
    pub resized: f32,
    /// Each joint of that skeleton that it has, with its own name for it.
    pub joints: Vec<(&'static str, String)>,
    /// More clips for getting about, each with whether it is crouched.
    pub gaits: Vec<(String, bool)>,
    /// The clip of `model` for each purpose, stand-ins included; empty for none.
    pub clips: NpcAnimationConfig,
    /// Each purpose that the archetype left without a clip, with the one of the file that stands in.
    pub stand_ins: Vec<(String, String)>,
    /// The speed that a clip shows, in the model's units a second, where that is known.
    pub speeds: BTreeMap<String, f32>,
    /// The joint that holds its weapon, unless it has a `weapon` node.
    pub hand: Option<usize>,
    /// The joint that turns its upper body, unless it has a `weapon` node.
    pub spine: Option<usize>,
    /// What was left out or guessed.
    pub warnings: Vec<Problem>,
}

impl AsRef<Model> for Character {
    fn as_ref(&self) -> &Model {
        &self.model
    }
}

/// Makes the problem for a name that the model lacks, at the place where that name was written.
type Blame<'a> = &'a dyn Fn(&str, String) -> Problem;

impl Character {
    /// Reads the files that a definition names. A humanoid takes the clips that it lacks from the model `library`.
    pub fn read(
        folder: &GameFolder,
        definition: &NpcDefinition,
        library: &str,
        blame: Blame,
    ) -> Result<Self, Problem> {
        let file = Origin::file(folder.asset(&definition.model_path));
        let (model, warnings) =
            Model::read_or_stand_in(&file.file, STAND_IN_SIZE / definition.scale);
        let mut character = Self::bare(model, definition.scale, warnings);
        if character.model.is_stand_in {
            return Ok(character);
        }
        let rig = &definition.rig;
        let model = &mut character.model;
        for name in &rig.hidden {
            let node = model.node(name).ok_or_else(|| unknown_node(model, name, blame))?;
            model.hide(node);
        }
        if model.parts.is_empty() {
            return Err(blame(&definition.model_path, "all of its meshes are hidden".to_owned()));
        }
        // Clips that are matched by name are turned and raised with it. A humanoid stands up by itself.
        let is_humanoid = character.make_humanoid(definition, blame)?;
        let has_all_clips = character.add_clip_files(folder, &rig.clip_files, blame)?;
        if character.joints.is_empty() {
            character.model.reseat(-rig.facing_degrees.to_radians(), rig.lift / definition.scale);
        }
        if is_humanoid {
            character.assign_humanoid_clips(definition, &folder.asset(library));
        } else {
            let guesses = guess::joints(&character.model);
            character.hand = character.joint(rig.hand.as_deref(), guesses.hand, blame)?;
            character.spine = character.joint(rig.spine.as_deref(), guesses.spine, blame)?;
            character.assign_clips(definition);
        }
        if has_all_clips {
            character.check_named_clips(definition, blame)?;
        }
        if definition.locomotion == ai::Locomotion::Walk
            && let Some(warning) = character.describe_stand_ins()
        {
            character.warnings.push(file.problem(warning));
        }
        character.fit_clips(is_humanoid);
        for (clip, speed) in &rig.clip_speeds {
            character.speeds.insert(clip.clone(), speed / character.scale);
        }
        Ok(character)
    }

    /// A body with no clip for any purpose.
    fn bare(model: Model, scale: f32, warnings: Vec<Problem>) -> Self {
        let mut clips = NpcAnimationConfig::default();
        for (purpose, _) in NpcAnimationConfig::default().clips() {
            clips.set(purpose, "");
        }
        let (joints, gaits, stand_ins, speeds) = Default::default();
        Self {
            model,
            scale,
            resized: 1.0,
            joints,
            gaits,
            clips,
            stand_ins,
            speeds,
            hand: None,
            spine: None,
            warnings,
        }
    }

    /// Returns whether all could be read.
    fn add_clip_files(
        &mut self,
        folder: &GameFolder,
        names: &[String],
        blame: Blame,
    ) -> Result<bool, Problem> {
        let warned = self.warnings.len();
        for name in names {
            let path = folder.asset(name);
            let retargeted = engine_core::humanoid::clips_for(&self.model, &path);
            match retargeted.and_then(|clips| self.model.add_clips(&path, clips)) {
                Ok(()) => {}
                Err(Problem { origin, cause }) if files::exists(&path) => {
                    self.warnings.push(origin.problem(format!("{cause}; its clips are left out")));
                }
                Err(problem) => return Err(blame(name, problem.to_string())),
            }
        }
        Ok(self.warnings.len() == warned)
    }

    /// The joint that an archetype names, or else the one that was `guessed`.
    fn joint(
        &self,
        name: Option<&str>,
        guessed: Option<usize>,
        blame: Blame,
    ) -> Result<Option<usize>, Problem> {
        match name {
            None => Ok(guessed),
            Some("") => Ok(None),
            Some(name) => self
                .model
                .joint(name)
                .map(Some)
                .ok_or_else(|| unknown_node(&self.model, name, blame)),
        }
    }

    /// A clip that is asked for by name must exist.
    fn check_named_clips(&self, definition: &NpcDefinition, blame: Blame) -> Result<(), Problem> {
        for (purpose, wanted) in definition.animations.clips() {
            if wanted != purpose && !wanted.is_empty() {
                self.check_clip(wanted, blame)?;
            }
        }
        definition.rig.clip_speeds.keys().try_for_each(|clip| self.check_clip(clip, blame))
    }

    /// Chooses a clip for each purpose. A missing one is guessed.
    fn assign_clips(&mut self, definition: &NpcDefinition) {
        for (purpose, wanted) in definition.animations.clips() {
            self.clips.set(purpose, wanted);
        }
        let is_missing =
            |(_, clip): &(&str, &str)| !clip.is_empty() && self.model.clip(clip).is_none();
        for purpose in Vec::from_iter(
            definition.animations.clips().filter(is_missing).map(|(purpose, _)| purpose),
        ) {
            // With no spine it would take the legs too, for as long as the weapon is up.
            let is_possible = self.spine.is_some() || !purpose.starts_with("weapon_");
            let near =
                if is_possible { guess::clip(purpose, &self.model, &self.clips) } else { None };
            self.clips.set(purpose, near.as_deref().unwrap_or_default());
            if let Some(clip) = near {
                self.stand_ins.push((purpose.to_owned(), clip));
            }
        }
    }

    fn describe_stand_ins(&self) -> Option<String> {
        let (purposes, clips): (Vec<_>, Vec<_>) = self
            .stand_ins
            .iter()
            .map(|(purpose, clip)| (purpose.as_str(), text::quote(clip)))
            .unzip();
        match &purposes[..] {
            _ if self.model.clips.is_empty() => {
                Some("it has no clips, so it never moves a limb".to_owned())
            }
            [] => None,
            _ => Some(format!(
                "no clip named {}: played {} instead",
                purposes.join(", "),
                clips.join(", ")
            )),
        }
    }

    /// Strips the root motion from each clip, and limits the upper body's clips to its joints.
    fn fit_clips(&mut self, is_humanoid: bool) {
        let (waist, hips) = if is_humanoid {
            (self.model.node("chest"), self.model.node("hips"))
        } else {
            (self.spine, None)
        };
        let upper = waist.map(|waist| self.model.under(waist));
        for (purpose, name) in
            self.clips.clone().clips().filter(|(purpose, _)| !FALLS.contains(purpose))
        {
            let Some(index) = self.model.clips.iter().position(|clip| clip.name() == name) else {
                continue;
            };
            let travel = self.model.strip_root_motion(index).length();
            let clip = &self.model.clips[index];
            if travel > MIN_STRIDE {
                self.speeds.insert(name.to_owned(), travel / clip.duration());
            }
            if let Some(upper) = &upper
                && hips.is_none_or(|hips| clip.moves(hips))
                && UPPER_BODY.iter().any(|prefix| purpose.starts_with(prefix))
            {
                let part = clip.part(format!("{name} (as {purpose})"), upper);
                self.clips.set(purpose, part.name());
                self.model.clips.push(part);
            }
        }
    }

    fn check_clip(&self, name: &str, blame: Blame) -> Result<(), Problem> {
        let known = self.model.clips.iter().map(|clip| clip.name());
        self.model.clip(name).map(drop).ok_or_else(|| blame(name, ai::unknown("clip", name, known)))
    }
}

fn unknown_node(model: &Model, name: &str, blame: Blame) -> Problem {
    blame(name, ai::unknown("node", name, model.nodes.iter().map(|node| &*node.name)))
}
