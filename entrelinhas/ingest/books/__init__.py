"""From files of books to stored rows."""
