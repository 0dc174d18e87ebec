"""HashLife, the engine for long jumps and huge patterns."""
