"""The API's calls for games followed live, the ceremony and the projectors."""
