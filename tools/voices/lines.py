"""The bundled bark lines, and where their recordings go."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RECORDINGS = ROOT / "assets/voices"

NPCS = "game/kit/src/npcs"
GUARD = [f"{NPCS}/lines.rs"]
SOLDIER = [*GUARD, f"{NPCS}/grunt/*.rs", f"{NPCS}/sniper.rs", "assets/npcs/drone.ron", "maps/*.map"]
BRAWLER = ["assets/npcs/brawler.ron"]
CIVILIAN = ["assets/npcs/civilian.ron"]
COMPANION = [f"{NPCS}/companion/*.rs", "maps/*.map:words"]

# What a line looks like in each kind of file, or in the kind that follows a colon. In Rust it is any string that is a sentence.
PATTERNS = {
    ".rs": r'"([A-Z][^"]*[.!?])"',
    ".ron": r'text: "([^"]+)"',
    ".map": r'"line" "([^"]+)"',
    "words": r'"words" "([^"]+)"',
}


def file_stem(text):
    """As the game names a recording: "I'm hit!" is im_hit."""
    return "_".join(re.findall(r"[^\W_]+", text.lower().replace("'", "")))


def lines_in(globs):
    """The text of each line in these files, by the stem of its recording."""
    texts = []
    for glob, _, kind in (it.partition(":") for it in globs):
        for path in sorted(ROOT.glob(glob)):
            texts += re.findall(PATTERNS[kind or path.suffix], path.read_text())
    return {file_stem(text): text for text in texts}
