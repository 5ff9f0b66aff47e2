//! The files that make a folder a macOS application.

use std::io::Cursor;

use anyhow::Result;
use game_sim::Identity;
use image::imageops::{FilterType, resize};
use image::{ImageFormat, RgbaImage};

/// `Contents/Info.plist`.
pub fn info(Identity { name, title, .. }: &Identity) -> String {
    let entries = [
        ("CFBundlePackageType", "APPL"),
        ("CFBundleExecutable", name),
        ("CFBundleIdentifier", &format!("games.{}", name.replace('_', "-"))),
        ("CFBundleName", title),
        ("CFBundleShortVersionString", crate::game().version),
        ("CFBundleVersion", crate::game().version),
        ("CFBundleIconFile", "icon.icns"),
        ("LSApplicationCategoryType", "public.app-category.action-games"),
    ];
    let entries = String::from_iter(entries.map(|(key, value)| {
        let value = value.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        format!("  <key>{key}</key><string>{value}</string>\n")
    }));
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>\n{entries}  \
         <key>NSHighResolutionCapable</key><true/>\n</dict>\n</plist>\n"
    )
}

/// An ICNS file with one picture, which the system scales.
pub fn icns(icon: &RgbaImage) -> Result<Vec<u8>> {
    let mut png = Cursor::new(Vec::new());
    resize(icon, 512, 512, FilterType::Lanczos3).write_to(&mut png, ImageFormat::Png)?;
    let chunk =
        |tag: &[u8], body: &[u8]| [tag, &(body.len() as u32 + 8).to_be_bytes(), body].concat();
    // ic09 is the tag for 512 pixels square.
    Ok(chunk(b"icns", &chunk(b"ic09", png.get_ref())))
}
