"""An analysis as a CSV file or a workbook."""
