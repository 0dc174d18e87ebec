"""The Flask app: `core` serves every page, and each other module is one feature."""
