//! Reads a glTF accessor as floats, however it is stored: plain, quantized, interleaved or sparse.

use gltf::Accessor;
use gltf::accessor::DataType;
use gltf::accessor::sparse::IndexType;
use gltf::buffer::View;

use super::document::Document;

/// How one number is stored.
#[derive(Clone, Copy)]
struct Encoding {
    kind: DataType,
    /// Whether the largest integer means 1.
    is_normalized: bool,
}

impl Document {
    /// The items of an accessor, which must have `N` numbers each. A float holds any index that the limits allow.
    pub fn numbers<const N: usize>(&self, accessor: &Accessor) -> Result<Vec<[f32; N]>, String> {
        let (index, count) = (accessor.index(), accessor.count());
        self.count_items(count.saturating_mul(N.div_ceil(4)))?;
        if accessor.dimensions().multiplicity() != N {
            return Err(format!("accessor {index} has the wrong type for its use"));
        }
        let items = self.with_sparse_items(accessor).filter(|items| !items.is_empty());
        items.ok_or_else(|| format!("accessor {index} is empty or reaches beyond its buffer"))
    }

    /// Like [`numbers`](Self::numbers), but an accessor that is not there has no items.
    pub fn optional<const N: usize>(
        &self,
        accessor: Option<Accessor>,
    ) -> Result<Vec<[f32; N]>, String> {
        accessor.map_or(Ok(Vec::new()), |accessor| self.numbers(&accessor))
    }

    fn with_sparse_items<const N: usize>(&self, accessor: &Accessor) -> Option<Vec<[f32; N]>> {
        let encoding =
            Encoding { kind: accessor.data_type(), is_normalized: accessor.normalized() };
        let mut items = match accessor.view() {
            Some(view) => self.items(&view, accessor.offset(), accessor.count(), encoding)?,
            None => vec![[0.0; N]; accessor.count()],
        };
        let Some(sparse) = accessor.sparse() else { return Some(items) };
        let (indices, values) = (sparse.indices(), sparse.values());
        let kind = match indices.index_type() {
            IndexType::U8 => DataType::U8,
            IndexType::U16 => DataType::U16,
            IndexType::U32 => DataType::U32,
        };
        let count = sparse.count().min(items.len());
        let whole = Encoding { kind, is_normalized: false };
        let places = self.items(&indices.view(), indices.offset(), count, whole)?;
        let values = self.items(&values.view(), values.offset(), count, encoding)?;
        for ([place], value) in places.into_iter().zip(values) {
            *items.get_mut(place as usize)? = value;
        }
        Some(items)
    }

    fn items<const N: usize>(
        &self,
        view: &View,
        offset: usize,
        count: usize,
        encoding: Encoding,
    ) -> Option<Vec<[f32; N]>> {
        let bytes = self.bytes(view)?.get(offset..)?;
        let size = encoding.kind.size();
        let stride = view.stride().unwrap_or(N * size);
        let item = |index: usize| {
            let item = bytes.get(index.checked_mul(stride)?..)?.get(..N * size)?;
            Some(std::array::from_fn(|slot| encoding.number(&item[slot * size..])))
        };
        (0..count).map(item).collect()
    }
}

impl Encoding {
    fn number(self, bytes: &[u8]) -> f32 {
        let two = || [bytes[0], bytes[1]];
        let four = || [bytes[0], bytes[1], bytes[2], bytes[3]];
        let (value, largest) = match self.kind {
            DataType::I8 => (f32::from(bytes[0].cast_signed()), 127.0),
            DataType::U8 => (f32::from(bytes[0]), 255.0),
            DataType::I16 => (f32::from(i16::from_le_bytes(two())), 32_767.0),
            DataType::U16 => (f32::from(u16::from_le_bytes(two())), 65_535.0),
            DataType::U32 => return u32::from_le_bytes(four()) as f32,
            DataType::F32 => return f32::from_le_bytes(four()),
        };
        if self.is_normalized { (value / largest).max(-1.0) } else { value }
    }
}
