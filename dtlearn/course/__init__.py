"""What a teacher sets: practice problems, homework, exams and the website."""
