//! The text of the shaders: as built in, or as it has been edited on the disk.

use std::path::Path;

use engine_core::{Origin, Problem, files, text};

macro_rules! built_in {
    ($($file:literal),+) => {
        [$(($file, include_str!(concat!("../../../../shaders/", $file)))),+]
    };
}

const BUILT_IN: [(&str, &str); 12] = built_in!(
    "air.wgsl",
    "bloom.wgsl",
    "common.wgsl",
    "gltf.wgsl",
    "lighting.wgsl",
    "material.wgsl",
    "overlay.wgsl",
    "screen.wgsl",
    "shadow.wgsl",
    "sky.wgsl",
    "surface.wgsl",
    "tone_map.wgsl"
);

/// The files of each module, in order.
pub const SURFACE: &[&str] =
    &["common.wgsl", "air.wgsl", "lighting.wgsl", "material.wgsl", "surface.wgsl"];
pub const GLTF: &[&str] =
    &["common.wgsl", "air.wgsl", "lighting.wgsl", "gltf.wgsl", "surface.wgsl"];
pub const OVERLAY: &[&str] = &["common.wgsl", "overlay.wgsl"];
pub const SHADOW: &[&str] = &["common.wgsl", "shadow.wgsl"];
pub const SKY: &[&str] = &["common.wgsl", "air.wgsl", "sky.wgsl"];
pub const BLOOM: &[&str] = &["screen.wgsl", "bloom.wgsl"];
pub const TONE_MAP: &[&str] = &["common.wgsl", "screen.wgsl", "tone_map.wgsl"];

/// Each file, with its text.
#[derive(Clone)]
pub struct Shaders(Vec<(Origin, String)>);

impl Default for Shaders {
    fn default() -> Self {
        Self(
            BUILT_IN
                .map(|(name, source)| (Origin::file(name), text::decode(source.as_bytes())))
                .into(),
        )
    }
}

impl Shaders {
    /// Reads the shaders in `folder`, and takes the built-in ones for any that it lacks.
    pub fn read(folder: &Path) -> Result<Self, Problem> {
        let mut shaders = Self::default();
        for (file, source) in &mut shaders.0 {
            *file = Origin::file(folder.join(&*file.file));
            if files::exists(&file.file) {
                *source = text::read(&file.file)?;
            }
        }
        Ok(shaders)
    }

    /// The first file whose text is not as `other` has it.
    pub fn changed_from(&self, other: &Self) -> Option<&Origin> {
        self.0.iter().zip(&other.0).find(|(own, other)| own.1 != other.1).map(|(own, _)| &own.0)
    }

    /// Compiles the named files, joined in order, as one module.
    pub fn compile(
        &self,
        device: &wgpu::Device,
        names: &[&str],
    ) -> Result<wgpu::ShaderModule, Problem> {
        let parts = Vec::from_iter(
            names
                .iter()
                .filter_map(|name| self.0.iter().find(|(origin, _)| origin.file.ends_with(name))),
        );
        let whole = String::from_iter(parts.iter().flat_map(|(_, source)| [source, "\n"]));
        let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: names.last().copied(),
            source: wgpu::ShaderSource::Wgsl(whole.into()),
        });
        let Some(error) = pollster::block_on(scope.pop()) else { return Ok(module) };

        let message = pollster::block_on(module.get_compilation_info()).messages.into_iter().next();
        let mut line = message
            .as_ref()
            .and_then(|message| message.location)
            .map_or(u32::MAX, |location| location.line_number);
        let cause = summary(&message.map_or(error.to_string(), |message| message.message));
        for (file, source) in &parts {
            match source.split('\n').count() as u32 {
                length if line <= length => return Err(file.at(line).problem(cause)),
                length => line -= length,
            }
        }
        Err(parts[parts.len() - 1].0.problem(cause))
    }
}

/// The words of one of wgpu's reports, without its drawing of the source, whose line numbers are the whole module's.
pub fn summary(report: &str) -> String {
    let prose =
        report.lines().map(str::trim).filter(|line| !line.is_empty() && !line.contains(['│', '┌']));
    Vec::from_iter(prose.map(|line| line.trim_start_matches("= "))).join(" ")
}

#[cfg(test)]
mod tests {
    use naga::back::{PipelineConstants, hlsl, msl, pipeline_constants};
    use naga::valid::{Capabilities, ValidationFlags, Validator};

    use super::*;

    const MODULES: [&[&str]; 7] = [SURFACE, GLTF, OVERLAY, SHADOW, SKY, BLOOM, TONE_MAP];

    #[test]
    fn every_shader_translates_for_direct3d_and_metal() {
        for (name, _) in BUILT_IN {
            assert!(MODULES.concat().contains(&name), "{name} is in no module");
        }
        for files in MODULES {
            let text = |name| BUILT_IN.iter().find(|file| file.0 == name).unwrap().1;
            let source = String::from_iter(files.iter().copied().map(text));
            let module = naga::front::wgsl::parse_str(&source).unwrap();
            let mut validator = Validator::new(ValidationFlags::all(), Capabilities::default());
            let info = validator.validate(&module).unwrap();
            // Each override is a choice from 0 to 2.
            for value in [0.0, 1.0, 2.0] {
                let names =
                    module.overrides.iter().filter_map(|(_, constant)| constant.name.clone());
                let constants = PipelineConstants::from_iter(names.map(|name| (name, value)));
                let (module, info) =
                    pipeline_constants::process_overrides(&module, &info, None, &constants)
                        .unwrap();

                let mut direct3d = String::new();
                let (options, pipeline) = Default::default();
                let written = hlsl::Writer::new(&mut direct3d, &options, &pipeline)
                    .write(&module, &info, None)
                    .unwrap();
                assert!(written.entry_point_names.iter().all(Result::is_ok), "{files:?}");

                let options = msl::Options { lang_version: (2, 0), ..Default::default() };
                let (_, written) =
                    msl::write_string(&module, &info, &options, &Default::default()).unwrap();
                assert!(written.entry_point_names.iter().all(Result::is_ok), "{files:?}");
            }
        }
    }
}
