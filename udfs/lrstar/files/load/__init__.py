"""From a file to grids of cells. This step knows file formats, and nothing of studies."""
