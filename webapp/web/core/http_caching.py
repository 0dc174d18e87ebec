"""Caching and compression."""

import hashlib
import mimetypes
import re
import zlib
from pathlib import Path

from flask import Flask, Response, current_app, request

_COMPRESS_FROM = 2048  # bytes; less is not worth the time
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_TEXT = ("text/", "application/json", "image/svg")
_IMPORT = re.compile(rb'@import url\("(\w+\.css)"\);')


def digest(folder: Path) -> str:
    """Names a version of the static files. It is a folder in their URLs, which imports inherit."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:10]


def install(app: Flask) -> None:
    # Windows takes these from its registry, which may be wrong, and browsers then refuse the files.
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.after_request(_deliver)


def _deliver(response: Response) -> Response:
    if request.endpoint == "static" and response.status_code < 400:
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        if response.mimetype == "text/css" and response.status_code == 200:
            _inline_imports(response)
    else:
        response.headers.setdefault("Cache-Control", "no-store")

    is_long_text = (response.content_length or 0) >= _COMPRESS_FROM and (
        response.mimetype or ""
    ).startswith(_TEXT)
    if is_long_text and response.status_code != 206:
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            response.direct_passthrough = False
            response.set_data(_gzipped(response.get_data()))
            response.content_encoding = "gzip"
    return response


def _inline_imports(sheet: Response) -> None:
    """Nothing is painted until the last import has come, and they would queue behind scripts."""
    folder = Path(current_app.static_folder or "", "css")
    sheet.direct_passthrough = False
    text = sheet.get_data()
    sheet.set_data(_IMPORT.sub(lambda found: (folder / found[1].decode()).read_bytes(), text))


def _gzipped(data: bytes) -> bytes:
    """A reel of pictures has no repeats, and looking for them would take most of the time."""
    strategy = zlib.Z_HUFFMAN_ONLY if b";base64," in data[:2048] else zlib.Z_DEFAULT_STRATEGY
    packer = zlib.compressobj(1, wbits=16 + zlib.MAX_WBITS, strategy=strategy)
    return packer.compress(data) + packer.flush()
