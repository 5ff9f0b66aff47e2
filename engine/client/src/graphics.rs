//! The graphics device, and the picture that the world and the interface are drawn into. A window
//! shows that picture and a screenshot reads it, so the two cannot differ.

use std::io::BufWriter;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use engine_core::{Origin, Problem, files};
use glam::UVec2;
use image::{ImageFormat, RgbImage};

use crate::GraphicsError;
use crate::adapter::{instance, request_adapter};
use crate::render::stopwatch::{self, Stopwatch};
use crate::render::{Frame, Gpu, PICTURE_FORMAT, Renderer, Stats};

/// Draws frames.
pub struct Graphics {
    /// Makes meshes and materials.
    pub gpu: Gpu,
    /// The work of the last frame.
    pub stats: Stats,
    pub(crate) renderer: Renderer,
    /// What the interface is drawn with.
    pub ui: egui::Context,
    /// For the next frame.
    pub(crate) ui_input: egui::RawInput,
    /// From the last frame.
    pub(crate) ui_output: egui::PlatformOutput,
    ui_painter: egui_wgpu::Renderer,
    /// Why the device was lost, once it has been.
    loss: Arc<OnceLock<String>>,
}

impl Graphics {
    /// Graphics with no window, and a picture of this many pixels.
    pub fn offscreen(size: UVec2) -> Result<Self, GraphicsError> {
        Self::new(&request_adapter(&instance(), None)?, size)
    }

    pub(crate) fn new(adapter: &wgpu::Adapter, size: UVec2) -> Result<Self, GraphicsError> {
        let wanted = wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            required_features: adapter.features() & stopwatch::FEATURES,
            ..Default::default()
        };
        let device = pollster::block_on(adapter.request_device(&wanted));
        let (device, queue) = device.map_err(|error| GraphicsError::Device(error.to_string()))?;
        let loss = listen_for_loss(&device);
        let ui_painter = egui_wgpu::Renderer::new(&device, PICTURE_FORMAT, Default::default());
        let gpu = Gpu::new(device, queue);
        let ui = egui::Context::default();
        ui.set_theme(egui::Theme::Dark);
        Ok(Self {
            renderer: Renderer::new(&gpu, size),
            gpu,
            stats: Stats::default(),
            ui,
            ui_input: Default::default(),
            ui_output: Default::default(),
            ui_painter,
            loss,
        })
    }

    /// The adapter's name, and the interface through which it is driven.
    pub fn adapter_name(&self) -> String {
        let info = self.gpu.device.adapter_info();
        format!("{} on {:?}", info.name, info.backend)
    }

    /// Whether the CPU does the drawing, for want of a graphics card or its driver.
    pub fn is_software(&self) -> bool {
        self.gpu.device.adapter_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Fails once the device has been lost. Nothing can be drawn after that.
    pub fn check(&self) -> Result<(), GraphicsError> {
        self.loss.get().map_or(Ok(()), |cause| Err(GraphicsError::Lost(cause.clone())))
    }

    /// Loses the device, as a reset of its driver would, to try what a program does then.
    pub fn lose_device(&self) {
        self.gpu.device.destroy();
        self.finish();
    }

    /// The picture's width and height in pixels.
    pub(crate) fn size(&self) -> UVec2 {
        self.renderer.size()
    }

    /// Draws with the shaders in `folder` from now on, where it has them. On an error the old ones stay.
    pub fn load_shaders(&mut self, folder: &Path) -> Result<(), Problem> {
        self.renderer.load_shaders(&self.gpu, folder)
    }

    /// Draws the world, and the interface over it. With no world, the interface must cover the picture.
    pub fn draw(&mut self, frame: Option<&Frame>, interface: impl FnMut(&mut egui::Ui)) {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let is_timed = frame.is_some_and(|frame| frame.is_timed);
        let mut timer =
            if is_timed { Stopwatch::start(&self.gpu, &mut encoder) } else { Stopwatch::default() };
        if let Some(frame) = frame {
            self.stats = self.renderer.draw(&self.gpu, &mut encoder, frame, &mut timer);
        }

        let mut input = self.ui_input.take();
        let points = self.size().as_vec2() / self.ui.pixels_per_point();
        input
            .screen_rect
            .get_or_insert(egui::Rect::from_min_size(egui::Pos2::ZERO, points.to_array().into()));
        let mut output = self.ui.run_ui(input, interface);
        let Gpu { device, queue, .. } = &self.gpu;
        for (id, changes) in output.textures_delta.set.drain() {
            for change in changes.iter() {
                self.ui_painter.update_texture(device, queue, id, change);
            }
        }
        let shapes = self.ui.tessellate(output.shapes, output.pixels_per_point);
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: self.size().into(),
            pixels_per_point: output.pixels_per_point,
        };
        let uploads = self.ui_painter.update_buffers(device, queue, &mut encoder, &shapes, &screen);
        let mut pass = self.renderer.picture_pass(&mut encoder).forget_lifetime();
        self.ui_painter.render(&mut pass, &shapes, &screen);
        drop(pass);
        timer.lap(&mut encoder, "interface");
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        self.stats.passes = timer.read(&self.gpu).unwrap_or_default();
        for id in output.textures_delta.free.drain() {
            self.ui_painter.free_texture(&id);
        }
        self.ui_output = output.platform_output;
    }

    /// Waits until the device has drawn all that it has been given.
    pub fn finish(&self) {
        let _ = self.gpu.device.poll(wgpu::PollType::wait_indefinitely());
    }

    /// Writes the last picture drawn as a PNG file.
    pub fn save_picture(&self, path: &Path) -> Result<(), Problem> {
        let failed = |cause: String| Origin::file(path).problem(cause);
        let picture = self
            .read_picture()
            .map_err(|error| failed(format!("cannot read the picture: {error}")))?;
        let mut file = BufWriter::new(files::create_png(path)?);
        picture
            .write_to(&mut file, ImageFormat::Png)
            .map_err(|error| failed(format!("cannot write: {error}")))
    }

    fn read_picture(&self) -> Result<RgbImage, Box<dyn std::error::Error>> {
        let Gpu { device, queue, .. } = &self.gpu;
        let picture = self.renderer.picture();
        let row = (picture.width() * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("screenshot"),
            size: u64::from(row) * u64::from(picture.height()),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            picture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            picture.size(),
        );
        queue.submit([encoder.finish()]);
        // A failure to map shows when the range is asked for.
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        device.poll(wgpu::PollType::wait_indefinitely())?;
        let bytes = buffer.get_mapped_range(..)?;
        Ok(RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
            let start = (y * row + x * 4) as usize;
            [bytes[start], bytes[start + 1], bytes[start + 2]].into()
        }))
    }
}

/// wgpu tells of a lost device only through a callback.
fn listen_for_loss(device: &wgpu::Device) -> Arc<OnceLock<String>> {
    let loss = Arc::new(OnceLock::new());
    let noted = loss.clone();
    device.set_device_lost_callback(move |reason, message| {
        noted.get_or_init(|| if message.is_empty() { format!("{reason:?}") } else { message });
    });
    // Whatever is made after a loss is invalid, and is no fault of the code that uses it.
    let noted = loss.clone();
    device.on_uncaptured_error(Arc::new(move |error| {
        assert!(noted.get().is_some(), "wgpu error: {error}");
    }));
    loss
}
