"""What a method is given, and what it gives back. Nothing here knows of people's reviews."""
