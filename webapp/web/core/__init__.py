"""What every page relies on: services, the visitor, language, guards and errors."""
