#!/usr/bin/env python3
"""Measures how much of assets/voices/ a speech recogniser gets right, told nothing of the lines.

    pip install torch transformers soundfile
    python3 tools/voices/recognise.py [VOICE...]

A line is right if every word is, once Whisper's own normaliser has evened out the spelling.
"""

import sys

import soundfile
import torch
from transformers import WhisperForConditionalGeneration, WhisperProcessor

from lines import BRAWLER, COMPANION, RECORDINGS, SOLDIER, lines_in

MODEL = "openai/whisper-base"


def word_errors(said, heard):
    """The fewest words to add, drop or change."""
    row = list(range(len(heard) + 1))
    for word in said:
        above, row = row, [row[0] + 1]
        for at, other in enumerate(heard):
            row.append(min(row[at] + 1, above[at + 1] + 1, above[at] + (word != other)))
    return row[-1]


def report(name, results):
    right = sum(errors == 0 for errors, _ in results)
    errors, words = map(sum, zip(*results))
    share = f"{right} of {len(results)} lines right ({right / len(results):.0%})"
    print(f"{name}: {share}, word error rate {errors / words:.0%}", flush=True)


def main():
    torch.set_num_threads(1)
    processor = WhisperProcessor.from_pretrained(MODEL)
    model = WhisperForConditionalGeneration.from_pretrained(MODEL)
    texts, everything = lines_in(SOLDIER + BRAWLER + COMPANION), []
    for voice in sys.argv[1:] or sorted(it.name for it in RECORDINGS.iterdir() if it.is_dir()):
        results = []
        for path in sorted((RECORDINGS / voice).glob("*.ogg")):
            sound, rate = soundfile.read(path)
            features = processor(sound, sampling_rate=rate, return_tensors="pt").input_features
            tokens = model.generate(features, language="en", max_new_tokens=16)
            heard = processor.decode(tokens[0], skip_special_tokens=True).strip()
            words = [processor.tokenizer.normalize(it).split() for it in (texts[path.stem], heard)]
            results.append((word_errors(*words), len(words[0])))
            if results[-1][0]:
                print(f"  {voice}: {texts[path.stem]!r} was heard as {heard!r}", flush=True)
        report(voice, results)
        everything += results
    report("all", everything)


if __name__ == "__main__":
    main()
