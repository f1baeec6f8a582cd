"""The exam's rules, which annul an essay, cap its grade or send it to a teacher."""
