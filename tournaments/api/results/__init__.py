"""The API's calls for games, results, rulings and checking sheets."""
