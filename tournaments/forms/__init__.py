"""The forms of the desk and of the tables. A form reads and converts the input; a service decides."""
