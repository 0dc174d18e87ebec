"""What the lessons are made of. Their words are in templates/learn."""
