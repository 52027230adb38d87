"""The pages and actions of tournaments: `public` for players, `desk` for staff, and what both share."""
