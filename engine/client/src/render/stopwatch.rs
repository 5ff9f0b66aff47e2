//! The time that the device takes over each pass.

use wgpu::{BufferUsages, CommandEncoder, Features};

use super::Gpu;

pub const FEATURES: Features =
    Features::TIMESTAMP_QUERY.union(Features::TIMESTAMP_QUERY_INSIDE_ENCODERS);
const MAX_TIMESTAMPS: u32 = 8;

/// The work of one frame.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// Draw calls of meshes, in all passes.
    pub draws: u32,
    /// Triangles in those calls.
    pub triangles: u64,
    /// The milliseconds of each pass, if the frame was timed and the device can tell.
    pub passes: Vec<(&'static str, f32)>,
}

/// Times the passes of one frame. The default does nothing.
#[derive(Default)]
pub struct Stopwatch {
    queries: Option<wgpu::QuerySet>,
    passes: Vec<&'static str>,
}

impl Stopwatch {
    pub fn start(Gpu { device, .. }: &Gpu, encoder: &mut CommandEncoder) -> Self {
        let descriptor = wgpu::QuerySetDescriptor {
            label: None,
            ty: wgpu::QueryType::Timestamp,
            count: MAX_TIMESTAMPS,
        };
        let queries =
            device.features().contains(FEATURES).then(|| device.create_query_set(&descriptor));
        if let Some(queries) = &queries {
            encoder.write_timestamp(queries, 0);
        }
        Self { queries, passes: Vec::new() }
    }

    /// The pass of this name has just ended.
    pub fn lap(&mut self, encoder: &mut CommandEncoder, pass: &'static str) {
        if let Some(queries) = &self.queries {
            self.passes.push(pass);
            encoder.write_timestamp(queries, self.passes.len() as u32);
        }
    }

    /// Waits for the frame, which has been submitted.
    pub fn read(self, Gpu { device, queue, .. }: &Gpu) -> Option<Vec<(&'static str, f32)>> {
        let queries = self.queries?;
        let count = self.passes.len() as u32 + 1;
        let buffer = |usage| {
            let size = u64::from(count * wgpu::QUERY_SIZE);
            device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size,
                usage,
                mapped_at_creation: false,
            })
        };
        let resolved = buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC);
        let readable = buffer(BufferUsages::COPY_DST | BufferUsages::MAP_READ);
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.resolve_query_set(&queries, 0..count, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, None);
        queue.submit([encoder.finish()]);
        readable.map_async(wgpu::MapMode::Read, .., |_| {});
        device.poll(wgpu::PollType::wait_indefinitely()).ok()?;

        let bytes = readable.get_mapped_range(..).ok()?;
        let marks = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(u64::from_ne_bytes));
        let time = |[start, end]: &[u64; 2]| {
            end.saturating_sub(*start) as f32 * queue.get_timestamp_period() / 1e6
        };
        Some(self.passes.into_iter().zip(marks.array_windows().map(time)).collect())
    }
}
