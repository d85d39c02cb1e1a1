"""The presentation round: what is shown, in which order, and where the projector is."""
