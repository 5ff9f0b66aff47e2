//! An NPC's body as it is drawn: any glTF model, fitted by its archetype and by its own names. The simulation never
//! reads it, but for the length of a scripted clip.

mod guess;

use std::collections::BTreeMap;

use ai::{NpcAnimationConfig, NpcDefinition};
use engine_core::assets::GameFolder;
use engine_core::model::Model;
use engine_core::{Origin, Problem, files, text};
use glam::Vec3;

/// The purposes that are laid over any gait, and so must leave the legs alone.
const UPPER_BODY: [&str; 12] = [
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
    /// Reads the files that a definition names.
    pub fn read(
        folder: &GameFolder,
        definition: &NpcDefinition,
        blame: Blame,
    ) -> Result<Self, Problem> {
        let file = Origin::file(folder.asset(&definition.model_path));
        let (mut model, mut warnings) =
            Model::read_or_stand_in(&file.file, STAND_IN_SIZE / definition.scale);
        if model.is_stand_in {
            return Ok(Self::stand_in(model, warnings));
        }
        let rig = &definition.rig;
        let mut has_all_clips = true;
        for name in &rig.clip_files {
            let path = folder.asset(name);
            match model.add_clips(&path) {
                Ok(()) => {}
                Err(problem) if files::exists(&path) => {
                    warnings.push(
                        problem
                            .origin
                            .problem(format!("{}; its clips are left out", problem.cause)),
                    );
                    has_all_clips = false;
                }
                Err(problem) => return Err(blame(name, problem.to_string())),
            }
        }
        for name in &rig.hidden {
            let node = model.node(name).ok_or_else(|| unknown_node(&model, name, blame))?;
            model.hide(node);
        }
        if model.parts.is_empty() {
            return Err(blame(&definition.model_path, "all of its meshes are hidden".to_owned()));
        }
        model.reseat(-rig.facing_degrees.to_radians(), rig.lift / definition.scale);

        let guesses = guess::joints(&model);
        let [hand, spine] =
            [(&rig.hand, guesses.hand), (&rig.spine, guesses.spine)].map(|joint| match joint {
                (None, guessed) => Ok(guessed),
                (Some(name), _) if name.is_empty() => Ok(None),
                (Some(name), _) => {
                    model.joint(name).map(Some).ok_or_else(|| unknown_node(&model, name, blame))
                }
            });

        let mut character = Self {
            hand: hand?,
            spine: spine?,
            model,
            clips: NpcAnimationConfig::default(),
            stand_ins: Vec::new(),
            speeds: BTreeMap::new(),
            warnings,
        };
        if has_all_clips {
            character.check_named_clips(definition, blame)?;
        }
        character.assign_clips(definition);
        if definition.locomotion == ai::Locomotion::Walk
            && let Some(warning) = character.describe_stand_ins()
        {
            character.warnings.push(file.problem(warning));
        }
        character.fit_clips();
        for (clip, speed) in &rig.clip_speeds {
            character.speeds.insert(clip.clone(), speed / definition.scale);
        }
        Ok(character)
    }

    /// The body for a model that cannot be read, which has none of the clips and joints that its archetype names.
    fn stand_in(model: Model, warnings: Vec<Problem>) -> Self {
        let mut clips = NpcAnimationConfig::default();
        for (purpose, _) in NpcAnimationConfig::default().clips() {
            clips.set(purpose, "");
        }
        let (stand_ins, speeds) = Default::default();
        Self { model, clips, stand_ins, speeds, hand: None, spine: None, warnings }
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
    fn fit_clips(&mut self) {
        let upper = self.spine.map(|spine| self.model.under(spine));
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
