//! Fields that can be listed and set by name.

/// A field that can be reached by its name.
pub struct Field<Owner, T> {
    pub name: &'static str,
    pub help: &'static str,
    pub get: fn(&Owner) -> &T,
    pub get_mut: fn(&mut Owner) -> &mut T,
}

/// A table of `Field`s, from names and their help.
macro_rules! fields {
    ($($name:ident: $($help:literal)+,)+) => {
        &[$(Field {
            name: stringify!($name),
            help: concat!($($help),+),
            get: |owner| &owner.$name,
            get_mut: |owner| &mut owner.$name,
        }),+]
    };
}

pub(crate) use fields;
