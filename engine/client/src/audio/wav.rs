//! Mends the lengths in a WAV file. A program that writes to a pipe, or is stopped, leaves them as
//! 0, as a huge number, or as they were after its first block; and many just add them up wrongly.

const HEADER: usize = 12;
const CHUNK_HEADER: usize = 8;

/// The same sound with only its format and its samples, and true lengths. `None` if it is no WAV.
pub fn mended(file: &[u8]) -> Option<Vec<u8>> {
    if file.get(8..HEADER)? != b"WAVE" {
        return None;
    }
    let mut format = None;
    let mut rest = &file[HEADER..];
    let samples = loop {
        let (name, length, body) = chunk(rest)?;
        match name {
            b"data" => break samples(body, length),
            b"fmt " => format = body.get(..length),
            _ => {}
        }
        rest = unpadded(body.get(length..)?);
    };
    let contents = [b"WAVE".to_vec(), written(b"fmt ", format?), written(b"data", samples)];
    Some(written(b"RIFF", &contents.concat()))
}

/// The name and the stated length of the chunk that `bytes` start with, and all that follows those.
fn chunk(bytes: &[u8]) -> Option<(&[u8; 4], usize, &[u8])> {
    let (name, rest) = bytes.split_first_chunk()?;
    let (length, body) = rest.split_first_chunk()?;
    Some((name, u32::from_le_bytes(*length) as usize, body))
}

/// A chunk of odd length should be followed by a zero, but not every program writes it.
fn unpadded(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(&[0]).unwrap_or(bytes)
}

/// The stated `length` is believed if the file ends there, or goes on with something other than sound.
fn samples(body: &[u8], length: usize) -> &[u8] {
    let Some((stated, after)) = body.split_at_checked(length) else { return body };
    let after = unpadded(after);
    let is_chunk = chunk(after).is_some_and(|(name, length, _)| {
        name.iter().all(|letter| (b' '..=b'~').contains(letter)) && length < 1 << 24
    });
    let is_tag = after.starts_with(b"ID3") || after.starts_with(b"TAG");
    if after.len() < CHUNK_HEADER || is_chunk || is_tag { stated } else { body }
}

fn written(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    let padding: &[u8] = if body.len().is_multiple_of(2) { &[] } else { &[0] };
    [name, &(body.len() as u32).to_le_bytes()[..], body, padding].concat()
}
