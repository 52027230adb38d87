"""The downloads, and the desk's pages that preview and import files."""
