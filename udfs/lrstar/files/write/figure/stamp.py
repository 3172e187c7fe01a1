"""The mark in a figure's metadata. Editors keep metadata, so it holds a digest of the file."""

import hashlib
import re
import zlib

FORMATS = (".svg", ".pdf", ".png")
_WORDS = "lrstar figure "
BLANK = _WORDS + "0" * 64
PNG_KEY = "Software"


def stamped(content: bytes) -> bytes:
    """`content` has BLANK in its metadata."""
    return _exchanged(content, BLANK, _WORDS + hashlib.sha256(content).hexdigest())


def is_unchanged_figure(content: bytes) -> bool:
    found = re.search(_WORDS.encode() + rb"[0-9a-f]{64}", content)
    if not found or found[0].decode() == BLANK:
        return False
    return content == stamped(_exchanged(content, found[0].decode(), BLANK))


def _exchanged(content: bytes, old: str, new: str) -> bytes:
    spelled = _png_chunk if content.startswith(b"\x89PNG") else str.encode
    return content.replace(spelled(old), spelled(new), 1)


def _png_chunk(text: str) -> bytes:
    chunk = f"tEXt{PNG_KEY}\0{text}".encode()
    return chunk + zlib.crc32(chunk).to_bytes(4, "big")
