"""What Kurve and Tron share: corner lists and their pages, collision, rounds and scoring."""
