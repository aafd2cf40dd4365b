"""The projector's pictures. They are in `theme.SOFA_POINTS`, so that the smallest text has 24 pixels at 720p."""
