#!/usr/bin/env python3
"""Speaks each bundled bark line that has no recording yet into assets/voices/, through a radio.

    pip install piper-tts scipy soundfile torch transformers
    python3 tools/voices/record.py

No two takes are alike: delete a file to have it spoken again.
"""

import json
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnxruntime
import soundfile
import torch
from huggingface_hub import hf_hub_download
from piper import PiperConfig, PiperVoice, SynthesisConfig
from scipy import signal
from transformers import Wav2Vec2ForCTC, Wav2Vec2Processor

from lines import BRAWLER, CIVILIAN, COMPANION, GUARD, RECORDINGS, SOLDIER, lines_in

RATE = 16_000
# Seconds of speech. With the radio's own noises it is inside the 2.5 s that a bark lasts.
LONGEST = 2.15
# The RMS of every line.
LEVEL = 0.2
# A line is spoken again, up to so many times, until the judge's doubt is this low.
MOST_TAKES = 6
CLEAR = 0.3

JUDGE = "facebook/wav2vec2-base-960h"
JOHN = "en/en_US/john/medium/en_US-john-medium"
LJSPEECH = "en/en_US/ljspeech/medium/en_US-ljspeech-medium"
CORI = "en/en_GB/cori/high/en_GB-cori-high"


@dataclass
class Voice:
    model: str
    sources: list[str]
    # Multiplies every frequency, so that a lower voice is a larger speaker too.
    pitch: float = 1.0
    # A machine's voice flutters and rings at these frequencies, in Hz.
    machine: tuple[float, float] | None = None


VOICES = {
    "sentry": Voice(JOHN, SOLDIER + BRAWLER, pitch=0.96, machine=(52, 140)),
    "warden": Voice(LJSPEECH, SOLDIER, pitch=0.89, machine=(64, 185)),
    "brute": Voice(JOHN, GUARD + BRAWLER, pitch=0.88, machine=(34, 105)),
    "clerk": Voice(LJSPEECH, CIVILIAN, machine=(64, 205)),
    "fitter": Voice(JOHN, CIVILIAN, pitch=1.12, machine=(70, 205)),
    "wren": Voice(CORI, COMPANION),
    "finch": Voice(LJSPEECH, COMPANION),
}

# Spellings for what the models would otherwise spell out or misread.
SPOKEN = {"Hm?": "Hmm?", "Live grenade!": "Lyve grenade!", "Lead on.": "Leed on."}


def load(model):
    weights, config = (
        hf_hub_download("rhasspy/piper-voices", model + it) for it in (".onnx", ".onnx.json")
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return PiperVoice(
        session=onnxruntime.InferenceSession(weights, options),
        config=PiperConfig.from_dict(json.loads(Path(config).read_text(encoding="utf-8"))),
    )


def seconds(duration):
    return np.arange(int(duration * RATE)) / RATE


def trimmed(speech):
    loud = np.flatnonzero(np.abs(speech) > 0.01 * np.abs(speech).max())
    return speech[max(loud[0] - RATE // 50, 0) : loud[-1] + RATE // 25]


def speak(piper, text, pitch, has_run_up):
    """A run-up is a pause before each sentence, which helps some first consonants."""
    rate = round(piper.config.sample_rate * pitch / 50) * 50
    run_up = [",", " "] if has_run_up else []
    sentences = [piper.phonemes_to_ids(run_up + it) for it in piper.phonemize(text)]
    stretch = 1.1 * pitch
    while True:
        style = SynthesisConfig(length_scale=stretch, noise_scale=0.55, noise_w_scale=0.6)
        parts = [piper.phoneme_ids_to_audio(it, style) for it in sentences]
        parts = [trimmed(signal.resample_poly(it / np.abs(it).max(), RATE, rate)) for it in parts]
        speech = np.concatenate([np.pad(it, (0, RATE // 16)) for it in parts])
        if len(speech) <= LONGEST * RATE:
            return speech
        stretch *= 0.9


def mechanise(speech, flutter, ring):
    """Ring modulation, and the comb filter of a metal throat."""
    carrier = np.sin(2 * np.pi * flutter * np.arange(len(speech)) / RATE)
    comb = np.zeros(round(RATE / ring) + 1)
    comb[[0, -1]] = 1, -0.45
    return signal.lfilter([1], comb, speech * (0.7 + 0.3 * carrier))


def band(sound, low, high):
    return signal.sosfilt(signal.butter(2, [low, high], "bandpass", fs=RATE, output="sos"), sound)


def at_level(sound, level):
    return sound * level / np.sqrt(np.mean(sound**2))


def radio(speech, is_machine):
    """Narrow and overdriven, between the chirp of the key and the hiss of the squelch."""
    speech = band(np.tanh(at_level(band(speech, 300, 3600), 0.5)), 220, 4400)
    t = seconds(0.035)
    # A machine's key falls and a friend's rises.
    notes = (1250, 830) if is_machine else (1320, 1760)
    key = [0.09 * np.sin(2 * np.pi * hz * t) * signal.windows.tukey(len(t), 0.4) for hz in notes]
    sound = np.concatenate([*key, np.zeros(RATE // 10), at_level(speech, LEVEL), 0 * seconds(0.09)])
    hiss = np.full(len(sound), 0.004)
    hiss[-len(seconds(0.09)) :] = 0.06 * np.exp(-seconds(0.09) / 0.025)
    noise = at_level(band(np.random.default_rng(0).normal(size=len(sound)), 700, 4400), 1)
    return np.clip(sound + hiss * noise, -0.9, 0.9)


class Judge:
    """Tells a slurred take from a clear one. It is not the recogniser that recognise.py uses."""

    def __init__(self):
        self.processor = Wav2Vec2Processor.from_pretrained(JUDGE)
        self.model = Wav2Vec2ForCTC.from_pretrained(JUDGE, dtype=torch.bfloat16)

    @torch.inference_mode()
    def doubt(self, sound, text):
        """The negative log of the chance that the sound is that text."""
        letters = "".join(f"{word}|" for word in re.findall(r"[A-Z']+", text.upper()))
        labels = torch.tensor(self.processor.tokenizer.convert_tokens_to_ids(list(letters)))
        inputs = self.processor(np.pad(sound, RATE // 8), sampling_rate=RATE, return_tensors="pt")
        chances = self.model(inputs.input_values.bfloat16()).logits[0].float().log_softmax(-1)
        lengths = [len(chances)], [len(labels)]
        return torch.nn.functional.ctc_loss(chances, labels, *lengths, reduction="sum").item()


def best_take(voice, piper, judge, text):
    takes = []
    while len(takes) < MOST_TAKES and all(doubt > CLEAR for doubt, _ in takes):
        speech = speak(piper, SPOKEN.get(text, text), voice.pitch, has_run_up=len(takes) % 2 == 1)
        speech = mechanise(speech, *voice.machine) if voice.machine else speech
        sound = radio(speech, voice.machine is not None)
        takes.append((judge.doubt(sound, text), sound))
    return min(takes, key=lambda take: take[0])


def main():
    torch.set_num_threads(1)
    judge = Judge()
    for name, voice in VOICES.items():
        (RECORDINGS / name).mkdir(parents=True, exist_ok=True)
        piper = load(voice.model)
        for stem, text in lines_in(voice.sources).items():
            path = RECORDINGS / name / f"{stem}.ogg"
            if not path.exists():
                doubt, sound = best_take(voice, piper, judge, text)
                soundfile.write(path, sound, RATE, compression_level=0.7)
                print(f"{name}/{stem}: {len(sound) / RATE:.2f} s, doubt {doubt:.1f}", flush=True)


if __name__ == "__main__":
    main()
