//! The window and its event loop.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::{UVec2, Vec2, uvec2, vec2};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::{DeviceEvent, DeviceId, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{CursorGrabMode, Fullscreen, Window, WindowId};

use crate::gamepad::Gamepads;
use crate::graphics::request_adapter;
use crate::keys::{button_name, key_name};
use crate::{Graphics, GraphicsError};

/// How long to rest when there is nowhere to draw, since nothing else would slow the loop.
const HIDDEN_REST: Duration = Duration::from_millis(30);

/// Something that the person did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// A key or button, by the name that `bind` takes, went down (true) or up.
    Key(String, bool),
    /// The key left of `1` went down. The interface never sees it.
    ConsoleKey,
    /// Escape, or a gamepad's Start, went down.
    Escape,
    /// The captured mouse moved right and down by this many counts.
    Mouse(Vec2),
    /// Where a gamepad's sticks are, from -1 to 1 to the right and forward. It comes before each frame.
    Sticks {
        /// The left one.
        movement: Vec2,
        /// The right one.
        look: Vec2,
    },
    /// The window gained or lost the keyboard.
    Focus(bool),
}

/// How a window is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Display {
    /// Whether it fills its screen, with no border.
    pub is_fullscreen: bool,
    /// Whether frames wait for the screen's refresh.
    pub has_vsync: bool,
}

/// A program in a window.
pub trait App {
    /// Called for each input, between frames.
    fn input(&mut self, input: Input);

    /// Lets `seconds` of real time pass. `Break` closes the window.
    fn update(&mut self, graphics: &mut Graphics, seconds: f32) -> ControlFlow<()>;

    /// Draws one frame. It is not called while the window is hidden.
    fn draw(&mut self, graphics: &mut Graphics);

    /// Whether the mouse should be captured, for looking around.
    fn wants_mouse(&self) -> bool;

    /// It is asked before each frame.
    fn display(&self) -> Display;
}

/// Opens a window and runs `app` until one of them ends.
pub fn run(title: &str, app: &mut dyn App) -> Result<(), GraphicsError> {
    let mut handler = Handler { title, app, shown: None, error: None };
    EventLoop::new().and_then(|events| events.run_app(&mut handler)).map_err(window_error)?;
    handler.error.map_or(Ok(()), Err)
}

fn window_error(error: impl ToString) -> GraphicsError {
    // winit puts the place in its own source before the cause.
    let message = error.to_string();
    let cause = message.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": "));
    GraphicsError::Window(
        cause.map_or(message.as_str(), |(_, cause)| cause).trim_end_matches('.').to_owned(),
    )
}

struct Handler<'a> {
    title: &'a str,
    app: &'a mut dyn App,
    shown: Option<Shown>,
    error: Option<GraphicsError>,
}

impl ApplicationHandler for Handler<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.shown.is_none() {
            match Shown::open(events, self.title) {
                Ok(shown) => self.shown = Some(shown),
                Err(error) => {
                    self.error = Some(error);
                    events.exit();
                }
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(shown) = &mut self.shown else { return };
        let inputs = translate(&event);
        let is_console_key = matches!(&event, WindowEvent::KeyboardInput { event, .. } if event.physical_key == KeyCode::Backquote);
        let is_typing = matches!(event, WindowEvent::KeyboardInput { .. });
        // Keys pressed for the game must not turn up in a console that opens in the same frame.
        if !(is_console_key || is_typing && self.app.wants_mouse()) {
            let _ = shown.ui.on_window_event(&shown.window, &event);
        }
        inputs.into_iter().for_each(|input| self.app.input(input));
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Occluded(occluded) => shown.is_occluded = occluded,
            WindowEvent::RedrawRequested
                if !events.exiting() && shown.frame(self.app).is_break() =>
            {
                events.exit()
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        let is_captured = self.shown.as_ref().is_some_and(|shown| shown.has_mouse);
        if let (DeviceEvent::MouseMotion { delta: (x, y) }, true) = (event, is_captured) {
            self.app.input(Input::Mouse(vec2(x as f32, y as f32)));
        }
    }

    fn about_to_wait(&mut self, _: &ActiveEventLoop) {
        if let Some(shown) = &self.shown {
            shown.window.request_redraw();
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the display is still connected.
        self.shown = None;
    }
}

fn translate(event: &WindowEvent) -> Vec<Input> {
    match event {
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
            let input = match (event.physical_key, event.state.is_pressed()) {
                (PhysicalKey::Code(KeyCode::Backquote), true) => Some(Input::ConsoleKey),
                (PhysicalKey::Code(KeyCode::Escape), true) => Some(Input::Escape),
                (PhysicalKey::Code(key), is_down) => {
                    key_name(key).map(|name| Input::Key(name, is_down))
                }
                _ => None,
            };
            input.into_iter().collect()
        }
        WindowEvent::MouseInput { button, state, .. } => button_name(*button)
            .map(|name| Input::Key(name.to_owned(), state.is_pressed()))
            .into_iter()
            .collect(),
        WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, lines), .. }
            if *lines != 0.0 =>
        {
            let name = if *lines > 0.0 { "mwheelup" } else { "mwheeldown" };
            [true, false].map(|is_down| Input::Key(name.to_owned(), is_down)).to_vec()
        }
        WindowEvent::Focused(focused) => vec![Input::Focus(*focused)],
        _ => Vec::new(),
    }
}

struct Shown {
    window: Arc<Window>,
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// False until the surface has been configured for the window as it now is.
    is_configured: bool,
    blitter: wgpu::util::TextureBlitter,
    graphics: Graphics,
    ui: egui_winit::State,
    last_frame: Instant,
    is_occluded: bool,
    has_mouse: bool,
    display: Display,
    gamepads: Gamepads,
}

impl Shown {
    fn open(events: &ActiveEventLoop, title: &str) -> Result<Self, GraphicsError> {
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_inner_size(LogicalSize::new(1280, 720));
        let window = Arc::new(events.create_window(attributes).map_err(window_error)?);
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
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
        config.present_mode = wgpu::PresentMode::AutoVsync;
        config.desired_maximum_frame_latency = 1;

        let graphics = Graphics::new(&adapter, size_of_window(&window))?;
        let scale = Some(window.scale_factor() as f32);
        Ok(Self {
            ui: egui_winit::State::new(
                graphics.ui.clone(),
                egui::ViewportId::ROOT,
                &window,
                scale,
                None,
                None,
            ),
            blitter: wgpu::util::TextureBlitter::new(&graphics.gpu.device, config.format),
            window,
            instance,
            surface,
            config,
            is_configured: false,
            graphics,
            last_frame: Instant::now(),
            is_occluded: false,
            has_mouse: false,
            display: Display { is_fullscreen: false, has_vsync: true },
            gamepads: Gamepads::new(),
        })
    }

    fn frame(&mut self, app: &mut dyn App) -> ControlFlow<()> {
        let seconds =
            std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f32();
        // A gamepad is heard by every program at once.
        self.gamepads
            .poll()
            .into_iter()
            .filter(|_| self.window.has_focus())
            .for_each(|it| app.input(it));
        app.update(&mut self.graphics, seconds)?;
        self.show_as(app.display());
        self.capture_mouse(app.wants_mouse() && self.window.has_focus());

        let Some(target) = self.next_target() else {
            std::thread::sleep(HIDDEN_REST);
            return ControlFlow::Continue(());
        };
        self.graphics.ui_input = self.ui.take_egui_input(&self.window);
        app.draw(&mut self.graphics);
        let ui_output = std::mem::take(&mut self.graphics.ui_output);
        if !self.has_mouse {
            self.ui.handle_platform_output(&self.window, ui_output);
        }

        let gpu = &self.graphics.gpu;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let [from, to] = [self.graphics.renderer.picture(), &target.texture]
            .map(|it| it.create_view(&Default::default()));
        self.blitter.copy(&gpu.device, &mut encoder, &from, &to);
        gpu.queue.submit([encoder.finish()]);
        self.window.pre_present_notify();
        gpu.queue.present(target);
        ControlFlow::Continue(())
    }

    /// `None` while the window is minimised, covered, or between sizes.
    fn next_target(&mut self) -> Option<wgpu::SurfaceTexture> {
        use wgpu::CurrentSurfaceTexture::{
            Lost, Occluded, Outdated, Suboptimal, Success, Timeout, Validation,
        };
        let size = size_of_window(&self.window);
        if self.is_occluded || size.min_element() == 0 {
            return None;
        }
        if !self.is_configured || size != uvec2(self.config.width, self.config.height) {
            self.graphics.renderer.resize(&self.graphics.gpu, size);
            (self.config.width, self.config.height) = self.graphics.size().into();
            self.surface.configure(&self.graphics.gpu.device, &self.config);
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

    fn show_as(&mut self, wanted: Display) {
        if std::mem::replace(&mut self.display, wanted) != wanted {
            use wgpu::PresentMode::{AutoNoVsync, AutoVsync};
            self.window
                .set_fullscreen(wanted.is_fullscreen.then_some(Fullscreen::Borderless(None)));
            self.config.present_mode = if wanted.has_vsync { AutoVsync } else { AutoNoVsync };
            self.is_configured = false;
        }
    }

    fn capture_mouse(&mut self, wanted: bool) {
        if wanted != self.has_mouse {
            // X11 can only confine the pointer, and macOS can only lock it.
            let modes: &[_] = if wanted {
                &[CursorGrabMode::Locked, CursorGrabMode::Confined]
            } else {
                &[CursorGrabMode::None]
            };
            self.has_mouse =
                modes.iter().any(|mode| self.window.set_cursor_grab(*mode).is_ok()) && wanted;
            self.window.set_cursor_visible(!self.has_mouse);
        }
    }
}

fn size_of_window(window: &Window) -> UVec2 {
    let size = window.inner_size();
    uvec2(size.width, size.height)
}
