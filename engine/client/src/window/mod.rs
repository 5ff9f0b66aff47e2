//! The window and its event loop.

mod gamepad;
mod input;
mod keys;
mod layout;
mod screen;

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::vec2;
use image::RgbaImage;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::KeyCode;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{CursorGrabMode, Fullscreen, Icon, Window, WindowId};

use crate::{Graphics, GraphicsError};
use gamepad::Gamepads;
pub use input::Input;
use input::Translator;
use screen::Screen;

/// How long to sleep when there is nowhere to draw, since nothing else would slow the loop.
const HIDDEN_SLEEP: Duration = Duration::from_millis(30);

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
    /// Called once, when the window has opened.
    fn start(&mut self, graphics: &Graphics, is_x11: bool);

    /// Called for each input, between frames.
    fn input(&mut self, input: Input);

    /// Lets `seconds` of real time pass. `Break` closes the window, and is the answer once the
    /// device [is lost](Graphics::check).
    fn update(&mut self, graphics: &mut Graphics, seconds: f32) -> ControlFlow<()>;

    /// Draws one frame. It is not called while the window is hidden.
    fn draw(&mut self, graphics: &mut Graphics);

    /// Whether the mouse should be captured, for looking around.
    fn wants_mouse(&self) -> bool;

    /// It is asked before each frame.
    fn display(&self) -> Display;
}

/// Opens a window and runs `app` until one of them ends.
pub fn run(title: &str, icon: Option<RgbaImage>, app: &mut dyn App) -> Result<(), GraphicsError> {
    let icon =
        icon.and_then(|image| Icon::from_rgba(image.to_vec(), image.width(), image.height()).ok());
    let mut handler = Handler { title, icon, app, shown: None, error: None };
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
    icon: Option<Icon>,
    app: &'a mut dyn App,
    shown: Option<OpenWindow>,
    error: Option<GraphicsError>,
}

impl ApplicationHandler for Handler<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.shown.is_some() {
            return;
        }
        match OpenWindow::open(events, self.title, self.icon.take()) {
            Ok(shown) => {
                self.app.start(&shown.graphics, shown.is_x11);
                for label in layout::labels() {
                    self.app.input(label);
                }
                self.shown = Some(shown);
            }
            Err(error) => {
                self.error = Some(error);
                events.exit();
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(shown) = &mut self.shown else { return };
        shown.dispatch(&event, self.app);
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Occluded(occluded) => shown.is_occluded = occluded,
            WindowEvent::RedrawRequested if !events.exiting() => {
                match catch_unwind(AssertUnwindSafe(|| shown.frame(self.app))) {
                    Ok(ControlFlow::Continue(())) => {}
                    Ok(ControlFlow::Break(())) => events.exit(),
                    // wgpu and egui panic at a buffer of a lost device. The next update deals with it.
                    Err(_) if shown.graphics.check().is_err() => {}
                    Err(panic) => resume_unwind(panic),
                }
            }
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let Some(shown) = &self.shown
            && shown.has_mouse
            && let DeviceEvent::MouseMotion { delta: (x, y) } = event
        {
            // X11 reports each movement twice: to winit's grab, and to its listener on the root window.
            let copies = if shown.is_x11 { 2.0 } else { 1.0 };
            self.app.input(Input::Mouse(vec2(x as f32, y as f32) / copies));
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

/// An open window.
struct OpenWindow {
    window: Arc<Window>,
    screen: Screen,
    graphics: Graphics,
    ui: egui_winit::State,
    translator: Translator,
    gamepads: Gamepads,
    last_frame: Instant,
    display: Display,
    is_x11: bool,
    is_occluded: bool,
    has_mouse: bool,
}

impl OpenWindow {
    fn open(
        events: &ActiveEventLoop,
        title: &str,
        icon: Option<Icon>,
    ) -> Result<Self, GraphicsError> {
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_window_icon(icon)
            .with_inner_size(LogicalSize::new(1280, 720));
        let window = Arc::new(events.create_window(attributes).map_err(window_error)?);
        let (screen, graphics) = Screen::new(window.clone())?;
        let scale = Some(window.scale_factor() as f32);
        let context = graphics.ui.clone();
        let handle = window.window_handle().map_err(window_error)?.as_raw();
        Ok(Self {
            ui: egui_winit::State::new(context, egui::ViewportId::ROOT, &window, scale, None, None),
            window,
            screen,
            graphics,
            translator: Translator::default(),
            gamepads: Gamepads::new(),
            last_frame: Instant::now(),
            display: Display { is_fullscreen: false, has_vsync: true },
            is_x11: matches!(handle, RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)),
            is_occluded: false,
            has_mouse: false,
        })
    }

    /// Gives an event to the interface and to the app.
    fn dispatch(&mut self, event: &WindowEvent, app: &mut dyn App) {
        match event {
            // In some layouts it is an accent, which would wait for the next letter.
            WindowEvent::KeyboardInput { event, .. }
                if event.physical_key == KeyCode::Backquote =>
            {
                self.window.reset_dead_keys();
            }
            // Keys pressed for the game must not turn up in a console that opens in the same frame.
            WindowEvent::KeyboardInput { .. } if app.wants_mouse() => {}
            _ => _ = self.ui.on_window_event(&self.window, event),
        }
        for input in self.translator.translate(event, self.window.scale_factor()) {
            app.input(input);
        }
    }

    fn frame(&mut self, app: &mut dyn App) -> ControlFlow<()> {
        let seconds =
            std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f32();
        for input in self.gamepads.poll() {
            // A gamepad is heard by every program at once.
            if self.window.has_focus() {
                app.input(input);
            }
        }
        app.update(&mut self.graphics, seconds)?;
        self.show_as(app.display());
        self.capture_mouse(app.wants_mouse() && self.window.has_focus());

        let target = if self.is_occluded { None } else { self.screen.acquire(&mut self.graphics) };
        let Some(target) = target else {
            std::thread::sleep(HIDDEN_SLEEP);
            return ControlFlow::Continue(());
        };
        self.graphics.ui_input = self.ui.take_egui_input(&self.window);
        app.draw(&mut self.graphics);
        let mut ui_output = std::mem::take(&mut self.graphics.ui_output);
        if self.has_mouse {
            ui_output.cursor_icon = egui::CursorIcon::None;
        }
        // An input method would swallow the console key, in the layouts where that is an accent.
        ui_output.ime = None;
        self.ui.handle_platform_output(&self.window, ui_output);
        self.screen.present(&self.graphics, target);
        ControlFlow::Continue(())
    }

    fn show_as(&mut self, wanted: Display) {
        if std::mem::replace(&mut self.display, wanted) != wanted {
            self.window
                .set_fullscreen(wanted.is_fullscreen.then_some(Fullscreen::Borderless(None)));
            self.screen.set_vsync(wanted.has_vsync);
        }
    }

    fn capture_mouse(&mut self, wanted: bool) {
        if wanted == self.has_mouse {
            return;
        }
        let grab = |mode| self.window.set_cursor_grab(mode).is_ok();
        if wanted {
            // macOS locks the pointer wherever it is, even over another program. Wayland refuses to move it.
            let size = self.window.inner_size();
            let middle = PhysicalPosition::new(size.width / 2, size.height / 2);
            let _ = self.window.set_cursor_position(middle);
            // X11 can only confine it.
            self.has_mouse = grab(CursorGrabMode::Locked) || grab(CursorGrabMode::Confined);
        } else {
            grab(CursorGrabMode::None);
            self.has_mouse = false;
        }
        self.window.set_cursor_visible(!self.has_mouse);
    }
}
