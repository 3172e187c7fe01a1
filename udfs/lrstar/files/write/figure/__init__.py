"""The forest plot as an svg, pdf or png file. matplotlib loads only when one is drawn."""
