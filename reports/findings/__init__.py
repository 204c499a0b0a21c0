"""Works out what a course has to say on a question, as plain data."""
