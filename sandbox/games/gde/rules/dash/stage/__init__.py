"""What a level's triggers do during one attempt: they move, turn, hide and count."""
