"""The lessons' pictures. Each function takes a lesson's numbers and returns a raster.Buffer."""
