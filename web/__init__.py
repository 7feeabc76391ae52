"""The site: the project's own Python, run in a browser. docs/site.md has a map of the files."""
