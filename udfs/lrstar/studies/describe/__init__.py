"""An analysis in words, written once for every interface."""
