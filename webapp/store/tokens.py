"""The secret part of a link. Pupils copy it from a screen, so no two letters look alike."""

import hashlib
import secrets

_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"

LINK_LENGTH = 12  # 59 bits
KEY_LENGTH = 24  # 118 bits


def new_token(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def id_for(*request: object, nonce: str) -> str:
    """Make an id that is the same when a form is sent twice, and otherwise new."""
    asked = repr((request, nonce or secrets.token_hex()))
    return hashlib.sha256(asked.encode()).hexdigest()[:16]
