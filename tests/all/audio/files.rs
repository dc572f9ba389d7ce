use halfcart::{Mixer, Sound, Xorshift32};

use super::{hertz, listen};

/// Three seconds at 44.1 kHz: 440 Hz at 0.5 on the left, and 660 Hz at 0.25 on the right.
const OGG: &[u8] = include_bytes!("files/tones.ogg");

/// A WAV file. `format` is 1 for integers and 3 for floats.
fn wav(format: u16, channels: u16, rate: u32, bits: u16, data: &[u8]) -> Vec<u8> {
    let (block, length) = (channels * bits / 8, data.len() as u32);
    let parts: [&[u8]; 12] = [
        b"RIFF",
        &(36 + length).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0",
        &format.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(block)).to_le_bytes(),
        &block.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &length.to_le_bytes(),
        data,
    ];
    parts.concat()
}

/// A stereo WAV file with the longer header, which names its speakers.
fn extensible(speakers: u32) -> Vec<u8> {
    let mut bytes = wav(0xfffe, 2, 48_000, 16, &[0, 64, 0, 224].repeat(999));
    let pcm = b"\x01\0\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71";
    bytes.splice(36..36, [&[22, 0, 16, 0], &speakers.to_le_bytes(), &pcm[..]].concat());
    let length = bytes.len() as u32 - 8;
    bytes[4..8].copy_from_slice(&length.to_le_bytes());
    bytes[16] = 40;
    bytes
}

fn played(bytes: &[u8], seconds: f32) -> Vec<[f32; 2]> {
    let mut mixer = Mixer::new();
    mixer.play(&Sound::from_bytes(bytes).unwrap());
    listen(&mut mixer, seconds)
}

#[test]
fn wav_plays_in_every_common_depth() {
    let halves: [(u16, &[u8]); 4] =
        [(1, &[192]), (1, &[0, 64]), (1, &[0, 0, 64]), (3, &0.5_f32.to_le_bytes())];
    for (format, half) in halves {
        let samples = played(&wav(format, 1, 22_050, half.len() as u16 * 8, &half.repeat(2205)), 0.2);
        assert!(samples[10..4790].as_flattened().iter().all(|sample| (sample - 0.5).abs() < 1e-4));
        assert_eq!(samples[4810], [0.0; 2]);
    }
    assert_eq!(played(&wav(1, 2, 48_000, 16, &[0, 64, 0, 224].repeat(999)), 0.01)[9], [0.5, -0.25]);
    assert_eq!(played(&extensible(3), 0.01)[9], [0.5, -0.25]);
}

#[test]
fn ogg_vorbis_plays_from_an_odd_path() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("効果 音.OGG");
    std::fs::write(&path, OGG).unwrap();
    assert_eq!(Sound::load(&path).unwrap().duration(), 3.0);
    let samples = played(OGG, 1.0);
    assert!((hertz(&samples, 0) - 440.0).abs() <= 2.0 && (hertz(&samples, 1) - 660.0).abs() <= 2.0);
}

#[test]
fn a_damaged_sound_is_an_error_that_names_the_file() {
    let good = wav(1, 1, 8000, 16, &[7; 16_000]);
    let mut scratched = OGG.to_vec();
    scratched[OGG.len() * 2 / 3] ^= 0xff;
    let cases: [(&str, &[u8], &str); 9] = [
        ("empty.wav", b"", "damaged"),
        ("words.ogg", b"not a sound at all", "not WAV or Ogg"),
        ("half.wav", &good[..8000], "damaged"),
        ("header.ogg", &OGG[..1000], "damaged"),
        ("cut.ogg", &OGG[..OGG.len() - 500], "damaged"),
        ("scratched.ogg", &scratched, "damaged"),
        ("still.wav", &wav(1, 1, 0, 16, &[0; 64]), "damaged"),
        ("speakers.wav", &extensible(1 << 31), "speaker"),
        ("surround.wav", &wav(1, 6, 8000, 16, &[0; 120]), "mono or stereo"),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes, cause) in cases {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        let message = Sound::load(folder.path().join(name)).expect_err(name).to_string();
        assert!(message.contains(name) && message.contains(cause), "{message}");
    }
    assert!(Sound::load(folder.path().join("absent.wav")).unwrap_err().to_string().contains("absent.wav"));
}

#[test]
fn a_sound_past_the_limit_is_refused_from_its_header() {
    let mut bytes = wav(1, 1, 8000, 8, &[0; 64]);
    bytes[4..8].copy_from_slice(&(36 + (1_u32 << 27)).to_le_bytes());
    bytes[40..44].copy_from_slice(&(1_u32 << 27).to_le_bytes());
    assert!(Sound::from_bytes(&bytes).unwrap_err().to_string().contains("limit"));
}

#[test]
fn a_scrambled_ogg_is_refused_or_whole() {
    let mut random = Xorshift32::new(5);
    for _ in 0..100 {
        let mut bytes = OGG.to_vec();
        let place = random.below(OGG.len() as u32) as usize;
        bytes[place] ^= 1 << random.below(8);
        assert!(Sound::from_bytes(&bytes).ok().is_none_or(|sound| sound.duration() == 3.0), "byte {place}");
    }
}

#[test]
fn a_scrambled_wav_header_is_refused_or_plays_within_range() {
    let mut random = Xorshift32::new(9);
    for _ in 0..2000 {
        let mut bytes = [wav(1, 2, 8000, 16, &[90; 400]), extensible(3)][random.below(2) as usize].clone();
        for _ in 0..2 {
            bytes[random.below(68) as usize] =
                [0, 1, 3, 255, random.below(256) as u8][random.below(5) as usize];
        }
        match Sound::from_bytes(&bytes) {
            Ok(_) => assert!(played(&bytes, 0.002).as_flattened().iter().all(|sample| sample.abs() <= 1.0)),
            Err(error) => assert!(!error.to_string().contains("decoder panicked"), "{bytes:?}"),
        }
    }
}
