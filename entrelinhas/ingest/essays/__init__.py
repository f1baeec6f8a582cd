"""From files of essays to stored rows."""
