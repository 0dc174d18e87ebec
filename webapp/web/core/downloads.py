"""Files for the browser to save."""

import re
from io import BytesIO

from flask import Response, send_file


def attachment(data: bytes, name: str, suffix: str, media_type: str) -> Response:
    """Send a download whose file name is made from the words in `name`."""
    stem = "-".join(re.findall(r"\w+", name))[:60] or "lifeboard"
    return send_file(
        BytesIO(data), media_type, as_attachment=True, download_name=f"{stem}.{suffix}"
    )
