"""The template tags for the podium, the prizes on phones, and the desk's choice of projectors."""
