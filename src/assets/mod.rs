//! Costumes and sounds, made ready for the player and for collisions.
