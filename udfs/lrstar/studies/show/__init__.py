"""An analysis as frames and as cells."""
