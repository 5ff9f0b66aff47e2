//! Showing the picture in a window.

use std::sync::Arc;

use glam::{UVec2, uvec2};
use wgpu::PresentMode::{AutoNoVsync, AutoVsync};
use winit::window::Window;

use crate::adapter::{instance, request_adapter};
use crate::{Graphics, GraphicsError};

/// Frames that may be on their way to the screen. With fewer, the CPU and the GPU would take turns.
const FRAME_LATENCY: u32 = 2;

pub struct Screen {
    window: Arc<Window>,
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// False until the surface has been configured for the window as it now is.
    is_configured: bool,
    blitter: wgpu::util::TextureBlitter,
}

impl Screen {
    /// Also returns graphics that can draw for it.
    pub fn new(window: Arc<Window>) -> Result<(Self, Graphics), GraphicsError> {
        let instance = instance();
        let surface =
            instance.create_surface(window.clone()).map_err(|_| GraphicsError::NoAdapter)?;
        let adapter = request_adapter(&instance, Some(&surface))?;
        let mut config =
            surface.get_default_config(&adapter, 1, 1).ok_or(GraphicsError::NoAdapter)?;
        // The picture is already in sRGB, and must not be encoded again.
        let formats = surface.get_capabilities(&adapter).formats;
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        config.format =
            formats.into_iter().find(|format| plain.contains(format)).unwrap_or(config.format);
        config.present_mode = AutoVsync;
        config.desired_maximum_frame_latency = FRAME_LATENCY;

        let graphics = Graphics::new(&adapter, size_of_window(&window))?;
        let blitter = wgpu::util::TextureBlitter::new(&graphics.gpu.device, config.format);
        Ok((Self { window, instance, surface, config, is_configured: false, blitter }, graphics))
    }

    pub fn set_vsync(&mut self, has_vsync: bool) {
        self.config.present_mode = if has_vsync { AutoVsync } else { AutoNoVsync };
        self.is_configured = false;
    }

    /// Fits the picture to the window, and returns where to show it next. `None` while the window
    /// is minimised or between sizes.
    pub fn acquire(&mut self, graphics: &mut Graphics) -> Option<wgpu::SurfaceTexture> {
        use wgpu::CurrentSurfaceTexture::{
            Lost, Occluded, Outdated, Suboptimal, Success, Timeout, Validation,
        };
        let size = size_of_window(&self.window);
        if size.min_element() == 0 {
            return None;
        }
        if !self.is_configured || size != uvec2(self.config.width, self.config.height) {
            graphics.renderer.resize(&graphics.gpu, size);
            (self.config.width, self.config.height) = graphics.size().into();
            self.surface.configure(&graphics.gpu.device, &self.config);
            self.is_configured = true;
        }
        match self.surface.get_current_texture() {
            Success(target) => return Some(target),
            Suboptimal(target) => {
                self.is_configured = false;
                return Some(target);
            }
            Timeout | Occluded => {}
            Outdated | Validation => self.is_configured = false,
            Lost => {
                self.surface = self.instance.create_surface(self.window.clone()).ok()?;
                self.is_configured = false;
            }
        }
        None
    }

    pub fn present(&self, graphics: &Graphics, target: wgpu::SurfaceTexture) {
        let gpu = &graphics.gpu;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let [from, to] = [graphics.renderer.picture(), &target.texture]
            .map(|texture| texture.create_view(&Default::default()));
        self.blitter.copy(&gpu.device, &mut encoder, &from, &to);
        gpu.queue.submit([encoder.finish()]);
        // On Wayland, this holds the next frame back until the screen refreshes.
        if self.config.present_mode == AutoVsync {
            self.window.pre_present_notify();
        }
        gpu.queue.present(target);
    }
}

fn size_of_window(window: &Window) -> UVec2 {
    let size = window.inner_size();
    uvec2(size.width, size.height)
}
